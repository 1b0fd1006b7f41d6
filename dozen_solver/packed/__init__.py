"""The packed board that kernels work on, and move generation."""

"""Grading answers to Dozen, which `notation.moves` parses. Only `solvable` may need numba."""

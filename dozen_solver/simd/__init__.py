"""Vectors, atomics and a dense layer for numba. Nothing here knows about Dozen."""

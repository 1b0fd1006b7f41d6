"""All numba code. A kernel takes arrays, allocates nothing and does a bounded piece of work."""

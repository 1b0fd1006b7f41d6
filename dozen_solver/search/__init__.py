"""The Python that steers the search kernels: budgets, threads and Ctrl-C."""

"""Beam search: each kernel lies beside the Python that steers it."""

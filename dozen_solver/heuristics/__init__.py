"""Estimates that guide the beam. They prove nothing: the bounds are in ``proofs``."""

"""The trainer that makes the shipped weights. It needs the ``train`` extra."""

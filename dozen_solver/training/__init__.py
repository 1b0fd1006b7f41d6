"""The trainer that makes the shipped weights."""

"""MOVED to rules."""

from .rules import Cost as Cost

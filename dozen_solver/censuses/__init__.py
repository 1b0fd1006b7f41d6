"""A census: many seeded deals, each solved under a repeatable budget, in a resumable folder."""

from .report import CensusReport, read_census
from .run import census

__all__ = ["CensusReport", "census", "read_census"]

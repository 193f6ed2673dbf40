"""A season's standings and results, from any number of games."""

from ._result_rows import results
from ._standings import Standing, standings

__all__ = ["Standing", "results", "standings"]

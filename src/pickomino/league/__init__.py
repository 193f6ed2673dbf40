"""A season's standings and results, from any number of games."""

from ._result_rows import results
from ._standings import Season, Standing, standings

__all__ = ["Season", "Standing", "results", "standings"]

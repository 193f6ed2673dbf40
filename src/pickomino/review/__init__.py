"""A game's review: who was ahead, which moves threw it away, and how much was luck."""

from .._extras import needs

with needs("ai"):
    from ._analysis import analyse
    from ._figures import CostlyMove, Decision, Grade, Performance, Total
    from ._many_games import costliest, html, totals
    from ._report import Report

__all__ = [
    "CostlyMove",
    "Decision",
    "Grade",
    "Performance",
    "Report",
    "Total",
    "analyse",
    "costliest",
    "html",
    "totals",
]

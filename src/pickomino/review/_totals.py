"""Each player's figures over many games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import fsum
from typing import final

import attrs

from .._core.support.arguments import instance
from .._core.support.immutable import FrozenMap
from ..league._players import Players
from ._figures import GRADES, Grade, Performance
from ._report import Report


@final
@attrs.frozen(kw_only=True)
class Total:
    """One player's :class:`Performance` over many games."""

    name: str
    """The player's name."""
    games: int
    """How many of the games they were in."""
    decisions: int
    """How many decisions they had."""
    error_rate: float
    """The mean loss of all those decisions; 0 if they had none."""
    luck: float
    """The sum of their luck in each game."""
    net_luck: float
    """The sum of their net luck in each game."""
    grades: Mapping[Grade, int]
    """How many of their decisions have each grade; read-only."""


def totals(reports: Iterable[Report]) -> tuple[Total, ...]:
    """Each player's figures, in the order in which they first appear.

    Spellings count as one player where they do in :func:`pickomino.league.standings`.

    >>> from pickomino import review
    >>> games = [new_game(["Ann", "Bob"]), new_game(["Cy", "Ann"])]
    >>> [(each.name, each.games) for each in review.totals(map(review.analyse, games))]
    [('Ann', 2), ('Bob', 1), ('Cy', 1)]
    """
    players, played = Players(None), list[tuple[str, Performance]]()
    for number, report in enumerate(reports, start=1):
        names = instance(report, Report, "a report").record.game.names
        players.meet_at_one_table(names, number)
        played += zip(names, report.players, strict=True)
    by_name: defaultdict[str, list[Performance]] = defaultdict(list)
    for spelling, performance in played:
        by_name[players.name_of(spelling)].append(performance)
    return tuple(_total(name, games) for name, games in by_name.items())


def _total(name: str, games: list[Performance]) -> Total:
    decisions = sum(game.decisions for game in games)
    loss = fsum(game.error_rate * game.decisions for game in games)
    return Total(
        name=name,
        games=len(games),
        decisions=decisions,
        error_rate=loss / decisions if decisions else 0.0,
        luck=fsum(game.luck for game in games),
        net_luck=fsum(game.net_luck for game in games),
        grades=FrozenMap({grade: sum(game.grades[grade] for game in games) for grade in GRADES}),
    )

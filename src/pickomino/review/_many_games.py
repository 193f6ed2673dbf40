"""Reviews of many games: each player's totals, and the costliest moves of all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import fsum

from .._core.support.arguments import at_least, instance, integer, sequence, shown, suggestion
from .._core.support.immutable import FrozenMap
from .._core.values.errors import PickominoError
from ..league._players import Players
from . import _page
from ._figures import (
    GRADES,
    OBJECTIVES,
    CostlyMove,
    Performance,
    ReviewObjective,
    Total,
    worst_first,
)
from ._report import Report


def totals(reports: Iterable[Report]) -> tuple[Total, ...]:
    """Add up each player's figures over many games, in the order in which the players appear.

    Chances and worms do not add up. So games under house rules have totals of their own, which
    come after the others. Spellings count as one player where they do in
    :func:`pickomino.league.standings`.

    >>> from pickomino import review
    >>> games = [new_game(["Ann", "Bob"]), new_game(["Cy", "Ann"])]
    >>> [(each.name, each.games) for each in review.totals(map(review.analyse, games))]
    [('Ann', 2), ('Bob', 1), ('Cy', 1)]
    """
    players = Players(None)
    played = [
        (spelling, report.objective, performance)
        for _, report in _numbered(reports, players)
        for spelling, performance in zip(report.record.game.names, report.players, strict=True)
    ]
    grouped: dict[tuple[str, ReviewObjective], list[Performance]] = defaultdict(list)
    for spelling, objective, performance in played:
        grouped[players.name_of(spelling), objective].append(performance)
    rows = [_add_up(name, objective, games) for (name, objective), games in grouped.items()]
    return tuple(sorted(rows, key=lambda row: OBJECTIVES.index(row.objective)))


def costliest(
    reports: Iterable[Report], count: int = 5, *, player: str | None = None
) -> tuple[CostlyMove, ...]:
    """Return the moves that gave up most in any of the games, the worst first.

    Losses in chances and in worms do not compare. So there are up to ``count`` moves from games
    without house rules, and after them up to ``count`` from games with house rules.

    >>> from pickomino import review
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> lost = Game.from_state(behind, names=["Ann", "Bob"]).apply(Take(21))
    >>> reports = map(review.analyse, [new_game(["Ann", "Cy"]), lost])
    >>> (move,) = review.costliest(reports, player="ann")
    >>> move.game, move.decision.position
    (2, 'stacks=- / 29 36, grill=21, kept=33WWW')

    :param player: a name, to get that player's moves alone. Spellings count as in :func:`totals`.
    :raises PickominoError: if no player of any game has that name.
    """
    count = at_least(count, 0, "the count")
    if player is not None:
        instance(player, str, "the player")
    players, spellings, moves = Players(None), dict[str, None](), []
    for number, report in _numbered(reports, players):
        for seat, spelling in enumerate(report.record.game.names):
            spellings[spelling] = None
            for decision in report.costliest(count, player=seat):
                moves.append(CostlyMove(game=number, record=report.record, decision=decision))
    if player is not None:
        own = _spellings_of(player, list(spellings), players)
        moves = [move for move in moves if move.record.game.names[move.decision.player] in own]
    moves.sort(key=lambda move: worst_first(move.decision))
    listed = []
    for objective in OBJECTIVES:
        listed += [move for move in moves if move.decision.objective == objective][:count]
    return tuple(listed)


def html(
    reports: Iterable[Report], *, player: str | None = None, numbers: Iterable[int] | None = None
) -> str:
    """Return the :func:`totals` and the :func:`costliest` moves of many games as one HTML page.

    >>> from pickomino import review
    >>> review.html([review.analyse(new_game(2))])
    '<!doctype html>...'

    :param player: a name, to list that player's costliest moves alone.
    :param numbers: the number by which the page calls each game. By default they count from 1.
    """
    reports = list(reports)
    if numbers is None:
        numbers = range(1, len(reports) + 1)
    numbers = [integer(each, "a game's number") for each in sequence(numbers, "the numbers")]
    if len(numbers) != len(reports):
        raise PickominoError(f"{len(reports)} reports need as many numbers, not {len(numbers)}")
    moves = costliest(reports, player=player)
    body = _page.body_for_many_games(totals(reports), moves, player, numbers)
    return _page.whole_page("Review", body)


def _numbered(reports: Iterable[Report], players: Players) -> Iterator[tuple[int, Report]]:
    """Yield each report with its number from 1, and make its players' names known to `players`."""
    for number, report in enumerate(reports, start=1):
        players.meet_at_one_table(instance(report, Report, "a report").record.game.names, number)
        yield number, report


def _spellings_of(name: str, spellings: list[str], players: Players) -> set[str]:
    """Return those of the spellings that `players` takes for the same player as `name`.

    Raise `PickominoError` if there is none.
    """
    players.meet_at_one_table([name], game=0)
    own = {each for each in spellings if players.name_of(each) == players.name_of(name)}
    if not own:
        names = dict.fromkeys(map(players.name_of, spellings))
        hint = f": {suggestion(name, names)}" if names else ""
        raise PickominoError(f"no player is named {shown(name)}{hint}")
    return own


def _add_up(name: str, objective: ReviewObjective, games: list[Performance]) -> Total:
    """Return one player's luck, grades and mean loss per decision, over all these games.

    `objective` says whether the figures are chances of winning or worms of lead.
    """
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
        objective=objective,
    )

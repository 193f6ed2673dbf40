"""Many games, in batches, on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from itertools import count

import attrs

from .. import records
from .._core.support.arguments import at_least, instance, sequence, wrong_type
from .._core.support.names import to_names
from .._core.support.position import to_player_count
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules, to_rules
from .._core.values.seeded import to_seed
from ..bots import Bot
from ._play import MAX_TURNS, deal, name_of, play_out, to_bots
from ._results import Result, Tally

_LARGEST_BATCH = 50
_BATCHES_IN_FLIGHT = 256  # Enough for a cluster, yet a bound on memory.


@attrs.frozen
class _Contest:
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int = attrs.field(repr=False)
    rules: Rules
    max_turns: int
    keeps_games: bool


def tournament(
    bots: Iterable[Bot | str],
    *,
    games: int,
    seed: int,
    names: Iterable[str] | None = None,
    rules: Rules | str = "standard",
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_turns: int = MAX_TURNS,
    save: str | os.PathLike[str] | None = None,
) -> Result:
    """Play games between 2 to 7 bots, who move on by one seat after each game.

    >>> from pickomino import arena
    >>> result = arena.tournament(["greedy", "random"], games=20, seed=1)
    >>> result.win_rates[0] > 0.9, result.unfinished
    (True, 0)

    :param seed: fixes the dice and the bots' generators, and so the result.
    :param names: what the result, errors and saved games call the bots; by default, as their
        functions are named.
    :param executor: where to run the games; by default, here. The result does not depend on it.
    :param progress: called after each batch with the number of games done so far.
    :param max_turns: a game that lasts longer is stopped and counted as unfinished.
    :param save: write the games to this file, as :func:`pickomino.records.write` does.
    :raises BotError: for the first game in which a bot fails.
    """
    entrants = to_bots(bots)
    total = Tally(to_player_count(len(entrants)))
    contest = _Contest(
        entrants,
        tuple(map(name_of, entrants)) if names is None else _to_names(names, len(entrants)),
        to_seed(seed),
        to_rules(rules),
        at_least(max_turns, 0, "max_turns"),
        save is not None,
    )
    batches = _batches(at_least(games, 1, "games"))
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    if executor is None:
        tallies = (_play_batch(contest, batch) for batch in batches)
    else:
        tallies = _spread(instance(executor, Executor, "the executor"), contest, batches)

    def counted() -> Iterator[Game]:
        for tally in tallies:
            total.add(tally)
            yield from tally.kept
            if progress is not None:
                progress(total.games)

    with closing(tallies):
        if save is None:
            deque(counted(), maxlen=0)
        else:
            records.write(counted(), save)
    return total.result(contest.names)


def _to_names(names: Iterable[str], bots: int) -> tuple[str, ...]:
    """Each must do for a player's name. Two bots may have the same."""
    checked = tuple(to_names([name], 1)[0] for name in sequence(names, "the names"))
    if len(checked) != bots:
        raise PickominoError(f"{bots} bots need as many names, not {len(checked)}")
    return checked


def _batches(games: int) -> Iterator[range]:
    size = min(_LARGEST_BATCH, 1 + games // 32)  # A short tournament is spread out too.
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _spread(
    executor: Executor, contest: _Contest, batches: Iterator[range]
) -> Generator[Tally, None, None]:
    waiting: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(_play_batch, contest, batch))
            if len(waiting) == _BATCHES_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_batch(contest: _Contest, numbers: range) -> Tally:
    players = len(contest.bots)
    tally, in_records = Tally(players), _told_apart(contest.names) if contest.keeps_games else None
    for number in numbers:
        seating = [(seat - number) % players for seat in range(players)]
        seated = [in_records[bot] for bot in seating] if in_records else players
        game, rng = deal(seated, contest.rules, f"{contest.seed}:{number}")
        bots = [contest.bots[bot] for bot in seating]
        names = [contest.names[bot] for bot in seating]
        game = play_out(game, bots, rng, contest.max_turns, f"game {number + 1}", names=names)
        tally.count(game, seating)
        if contest.keeps_games:
            tally.kept.append(game)
    return tally


def _told_apart(names: tuple[str, ...]) -> list[str]:
    """Twins are numbered, with numbers that give no other bot's name."""
    apart: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in count(1))
        free = (each for each in numbered if each not in names and each not in apart)
        apart.append(next(free) if names.count(name) > 1 else name)
    return apart

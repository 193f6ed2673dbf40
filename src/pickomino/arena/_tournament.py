"""Many games, in batches, on any executor."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing

import attrs

from .. import records
from .._core.support.arguments import at_least, instance, wrong_type
from .._core.support.position import to_player_count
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
    seed: int = attrs.field(repr=False)
    rules: Rules
    max_turns: int
    keeps_games: bool


def tournament(
    bots: Iterable[Bot | str],
    *,
    games: int,
    seed: int,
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
    :param executor: where to run the games; by default, here. The result does not depend on it.
    :param progress: called after each batch with the number of games done so far.
    :param max_turns: a game that lasts longer is stopped and counted as unfinished.
    :param save: write the games to this file, as :func:`pickomino.records.write` does.
    :raises BotError: for the first game in which a bot fails.
    """
    contest = _Contest(
        to_bots(bots),
        to_seed(seed),
        to_rules(rules),
        at_least(max_turns, 0, "max_turns"),
        save is not None,
    )
    total = Tally(to_player_count(len(contest.bots)))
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
    return total.result(tuple(map(name_of, contest.bots)))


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
    tally, names = Tally(players), _names(contest.bots) if contest.keeps_games else None
    for number in numbers:
        seating = [(seat - number) % players for seat in range(players)]
        seated = [names[bot] for bot in seating] if names else players
        game, rng = deal(seated, contest.rules, f"{contest.seed}:{number}")
        bots = [contest.bots[bot] for bot in seating]
        game = play_out(game, bots, rng, contest.max_turns, f"game {number + 1}")
        tally.count(game, seating)
        if contest.keeps_games:
            tally.kept.append(game)
    return tally


def _names(bots: tuple[Bot, ...]) -> list[str]:
    """For records. Twins are numbered."""
    names = list(map(name_of, bots))
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]

"""Plays a tournament's games in batches, in this process or on any executor."""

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
from .._core.values.state import State
from ..bots import Bot
from ._play import MAX_TURNS, name_of, play_turns, seeded_game_and_generator, to_bots
from ._results import Result, Tally

_LARGEST_BATCH = 50
_BATCHES_IN_FLIGHT = 256  # Enough for a cluster, yet a bound on memory.


@attrs.frozen
class _Settings:
    """What a worker needs to know to play any game of a tournament."""

    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    seed: int = attrs.field(repr=False)
    start: State
    max_turns: int
    keeps_games: bool


def tournament(
    bots: Iterable[Bot | str],
    *,
    games: int,
    seed: int,
    names: Iterable[str] | None = None,
    rules: Rules | str | None = None,
    start: State | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_turns: int = MAX_TURNS,
    save: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
) -> Result:
    """Play games between 2 to 7 bots, who move on by one seat after each game.

    >>> from pickomino import arena
    >>> result = arena.tournament(["greedy", "random"], games=20, seed=1)
    >>> result.win_rates[0] > 0.9, result.unfinished
    (True, 0)

    :param seed: fixes the dice and the bots' generators, and so the result.
    :param names: what the result, errors and saved games call the bots; by default, as their
        functions are named.
    :param rules: the rules of the games. By default they are those of ``start``, or the standard
        rules.
    :param start: play every game from this position, each with its own dice. The result's
        ``seat_win_rates`` are then the winning chances there, when these bots play.
    :param executor: where to run the games; by default, here. The result does not depend on it.
    :param progress: called after each batch with the number of games done so far.
    :param max_turns: a game that lasts longer is stopped and counted as unfinished.
    :param save: write the games to this file, as :func:`pickomino.records.write` does.
    :param overwrite: let ``save`` replace a file that has content.
    :raises pickomino.records.OverwriteError: before any game is played, if ``save`` names a file
        that has content and ``overwrite`` is false.
    :raises BotError: for the first game in which a bot fails.
    """
    entrants = to_bots(bots)
    total = Tally(to_player_count(len(entrants)))
    settings = _Settings(
        entrants,
        tuple(map(name_of, entrants)) if names is None else _checked_names(names, len(entrants)),
        to_seed(seed),
        _start_of_each_game(start, rules, len(entrants)),
        at_least(max_turns, 0, "max_turns"),
        save is not None,
    )
    batches = _batches(at_least(games, 1, "games"))
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    if executor is None:
        tallies = (_play_batch(settings, batch) for batch in batches)
    else:
        tallies = _play_on_executor(instance(executor, Executor, "the executor"), settings, batches)

    def play_and_count() -> Iterator[Game]:
        """Play the tournament's batches of games, add each to its tally and report progress.

        Yield the games played, if they are to be saved.
        """
        for tally in tallies:
            total.add(tally)
            yield from tally.games_to_save
            if progress is not None:
                progress(total.games)

    with closing(tallies):
        if save is None:
            deque(play_and_count(), maxlen=0)
        else:
            records.write(play_and_count(), save, overwrite=overwrite)
    return total.result(settings.names)


def _start_of_each_game(start: State | None, rules: Rules | str | None, players: int) -> State:
    """Return the position that a tournament's games begin at: `start`, or else a new game's.

    Raise an error if `start` has another number of seats than `players`, or differs from any
    `rules` that are given.
    """
    if start is None:
        return State.initial(players, rules="standard" if rules is None else rules)
    seats = len(instance(start, State, "the start").stacks)
    if seats != players:
        raise PickominoError(f"the start has {seats} players, so give as many bots, not {players}")
    if rules is not None and to_rules(rules) != start.rules:
        raise PickominoError("the start has rules of its own: leave out rules=, or give the same")
    return start


def _checked_names(names: Iterable[str], bots: int) -> tuple[str, ...]:
    """Return the bots' names, one for each bot and each valid as a player's name.

    Two bots may have the same name.
    """
    checked = tuple(to_names([name], 1)[0] for name in sequence(names, "the names"))
    if len(checked) != bots:
        raise PickominoError(f"{bots} bots need as many names, not {len(checked)}")
    return checked


def _batches(games: int) -> Iterator[range]:
    """Split the games' numbers, counted from 0, into ranges that one worker plays at a time."""
    size = min(_LARGEST_BATCH, 1 + games // 32)  # A short tournament is spread out too.
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _play_on_executor(
    executor: Executor, settings: _Settings, batches: Iterator[range]
) -> Generator[Tally, None, None]:
    """Play each range of a tournament's game numbers on the executor, and yield tallies in order.

    A tally sums a range's wins, worms and turns. Only a limited number of ranges are submitted at
    once, and those that still wait are cancelled if the generator is closed.
    """
    waiting: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(_play_batch, settings, batch))
            if len(waiting) == _BATCHES_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_batch(settings: _Settings, numbers: range) -> Tally:
    """Play the tournament games with these numbers, and return a tally of wins, worms and turns.

    A game's number fixes its dice and how the bots in `settings` are seated.
    """
    players = len(settings.bots)
    tally = Tally(players)
    player_names = _distinct_names(settings.names)
    for number in numbers:
        seating = [(seat - number) % players for seat in range(players)]
        seated = [player_names[bot] for bot in seating] if settings.keeps_games else None
        game, rng = seeded_game_and_generator(settings.start, f"{settings.seed}:{number}", seated)
        bots = [settings.bots[bot] for bot in seating]
        names = [settings.names[bot] for bot in seating]
        game = play_turns(game, bots, rng, settings.max_turns, f"game {number + 1}", names=names)
        tally.count(game, seating)
        if settings.keeps_games:
            tally.games_to_save.append(game)
    return tally


def _distinct_names(names: tuple[str, ...]) -> list[str]:
    """Return the names with a number added to each repeated one, so that no two are equal."""
    distinct: list[str] = []
    for name in names:
        if names.count(name) == 1:
            distinct.append(name)
        else:
            numbered = (f"{name} {number}" for number in count(1))
            distinct.append(next(each for each in numbered if each not in (*names, *distinct)))
    return distinct

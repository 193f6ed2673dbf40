"""pickomino simulate"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext

import attrs

import pickomino as pk
from pickomino import arena, bots

from ._arguments import add_json, add_rules, count, file_name, rules_in, seed
from ._saving import new_file
from ._signals import signals_as_one_interrupt
from ._terminal import Screen, progress

_MOST_JOBS = 61  # What a pool may have on Windows.

EXAMPLES = """examples:
  pickomino simulate expert turn_optimal --games 2000 --jobs 2
  pickomino simulate greedy greedy random --rules quick --seed 7 --json
  pickomino simulate expert greedy --games 100 --save games.txt.gz
  pickomino simulate greedy greedy --plugin rules.py --option house_rules=ninth-die"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"2 to 7 of {', '.join(bots.BOTS)}, or a plugin's")
    add("--games", type=count, default=1000, metavar="N", help="default %(default)s")
    add("--seed", type=seed, default=0, metavar="S", help="fixes the result; default %(default)s")
    add("--jobs", type=count, default=1, metavar="J", help="processes, up to one a core; default 1")
    add("--save", type=file_name, metavar="FILE", help="write the games there as an archive")
    add_rules(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.save == "-":
        raise pk.PickominoError("the games are saved to a file, not to standard output")
    try:
        with (
            signals_as_one_interrupt(),
            new_file(arguments.save) if arguments.save else nullcontext() as draft,
            _executor(arguments.jobs) as executor,
            progress("Playing", arguments.games) as show,
        ):
            result = arena.tournament(
                map(arguments.plugins.bot, arguments.bots),
                games=arguments.games,
                seed=arguments.seed,
                rules=rules_in(arguments),
                executor=executor,
                progress=show,
                save=draft,
            )
    except BrokenExecutor:
        raise pk.PickominoError("a worker process was ended from outside") from None
    if arguments.json:
        print(json.dumps(attrs.asdict(result)))
    else:
        _report(result)


def _executor(jobs: int) -> AbstractContextManager[Executor | None]:
    if jobs == 1:
        return nullcontext()
    # Spawned, since the progress bar runs a thread. Ctrl-C is for this process to handle.
    return ProcessPoolExecutor(
        min(jobs, os.cpu_count() or 1, _MOST_JOBS),
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )


def _report(result: arena.Result) -> None:
    figures = result.names, result.wins, result.win_rates, result.intervals, result.mean_scores
    rows = [
        (name, f"{wins:.1f}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}", f"{score:.2f}")
        for name, wins, rate, (low, high), score in zip(*figures, strict=True)
    ]
    screen = Screen()
    screen.columns(("bot", "wins", "win rate", "95% interval", "mean worms"), rows)
    screen.say()
    by_seat = [
        (str(seat), f"{wins:.1f}", f"{wins / result.games:.1%}")
        for seat, wins in enumerate(result.seat_wins, start=1)
    ]
    screen.columns(("seat", "wins", "win rate"), by_seat)
    screen.say()
    screen.say(
        f"Games: {result.games}, unfinished: {result.unfinished},"
        f" mean length: {result.mean_turns:.1f} turns"
    )

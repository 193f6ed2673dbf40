"""pickomino play: setting a game up, and keeping it whatever ends it."""

from __future__ import annotations

import argparse
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pickomino as pk
from pickomino import bots

from ._arguments import add_rules, load, refuse_beside, rules_in, seed
from ._match import Match, seat_names
from ._saving import SaveFile, can_be_rewritten

_SIGNALS = {"SIGINT", "SIGHUP", "SIGTERM"}

NAME = "play"
SUMMARY = "play with people and bots"
EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino play greedy Ann Bob --rules quick --option steal=forced --hints
  pickomino play Ann Bob --manual-dice --save friday.txt
  pickomino play --resume friday.txt

An unfinished game is saved when you leave, even by Ctrl-C."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "seats",
        nargs="*",
        metavar="SEAT",
        help=f"2 to 7 people's names or bots ({', '.join(bots.BOTS)}); default Player expert",
    )
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--seed", type=seed, metavar="S", help="fixes the dice")
    dice.add_argument("--manual-dice", action="store_true", help="type in what real dice show")
    add("--hints", action="store_true", help="show the odds at every choice")
    add("--save", type=Path, metavar="FILE", help="keep the game in this file; .txt for text")
    add("--resume", metavar="FILE", help="go on from a record; - for standard input")
    add_rules(parser)


def run(arguments: argparse.Namespace) -> None:
    game, file = _new(arguments) if arguments.resume is None else _resumed(arguments)
    if arguments.save:
        file.choose(arguments.save, game)
    match = Match(game, file, hints=arguments.hints)
    worth_keeping = True
    with _signals_as_one_interrupt() as disarm:
        try:
            with suppress(EOFError):
                match.play()
        except BrokenPipeError:
            worth_keeping = match.has_people() or bool(arguments.save or arguments.resume)
            raise
        finally:
            disarm()
            if worth_keeping:
                file.close(match.game)


def _new(arguments: argparse.Namespace) -> tuple[pk.Game, SaveFile]:
    game = pk.new_game(
        seat_names(arguments.seats or ["Player", "expert"]),
        rules=rules_in(arguments),
        seed=arguments.seed,
        manual_dice=arguments.manual_dice,
    )
    return game, SaveFile()


def _resumed(arguments: argparse.Namespace) -> tuple[pk.Game, SaveFile]:
    refuse_beside(arguments, "--resume", "seed", "manual_dice", "rules", "option")
    if arguments.seats:
        arguments.parser.error("--resume takes the seats from the record")
    game, path = load(arguments.resume), Path(arguments.resume)
    return game, SaveFile(path if can_be_rewritten(path, game) else None)


@contextmanager
def _signals_as_one_interrupt() -> Iterator[Callable[[], None]]:
    """A closed terminal or a `kill` acts as Ctrl-C, and no later signal cuts the saving short."""
    armed = True

    def disarm() -> None:
        nonlocal armed
        armed = False

    def interrupt(*_: object) -> None:
        if armed:
            disarm()
            raise KeyboardInterrupt

    with ExitStack() as restore:
        for number in signal.Signals:
            if number.name in _SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, interrupt))
        yield disarm

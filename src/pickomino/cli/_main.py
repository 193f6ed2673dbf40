"""Choosing the command, and turning failures into messages and exit codes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

import pickomino as pk

from . import _odds, _play, _replay, _review, _rule, _simulate, _stats
from ._arguments import Parser
from ._terminal import complain, explain, is_closed_pipe, prepare_streams

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141  # The last two as a shell reports them.

_EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino replay game.json
  pickomino review game.json
  pickomino rule --kept WWWW33 --stack 22 --stack 26 "take 25"
  pickomino odds --kept WW44 --thrown 445W
  pickomino simulate expert greedy --games 1000

Each command has its own --help."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code.

    >>> from pickomino import cli
    >>> cli.main(["odds", "--kept", "44455WW", "--stack", "29", "--json"])
    {"objective": "worms", "choices": [{"action": "take 32", ...
    0

    :param argv: the arguments; by default, those of the process.
    :raises SystemExit: after ``--help``, ``--version`` or a usage error.
    """
    if not prepare_streams():
        complain("pickomino: standard output is closed")
        return _FAILED
    try:
        try:
            arguments = _parsed(argv)
            arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (pk.PickominoError, OSError) as error:
        if is_closed_pipe(error):
            # Python flushes once more as it exits, and would report that failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        complain(f"pickomino: {explain(error)}")
        return _FAILED
    return 0


def _parsed(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse fills a list of words only once, and `rule` has options between them.
    if hasattr(arguments, "words") and not any(word.startswith("-") for word in rest):
        arguments.words += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="pickomino", description="Play and study the dice game Pickomino.", epilog=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"pickomino {pk.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (_play, _replay, _odds, _simulate, _rule, _review, _stats):
        subparser = commands.add_parser(
            command.NAME, help=command.SUMMARY, description=command.SUMMARY, epilog=command.EXAMPLES
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser

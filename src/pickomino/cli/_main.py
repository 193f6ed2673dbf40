"""Choosing the command, and turning failures into messages and exit codes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

import pickomino as pk

from . import _odds, _play, _replay, _simulate
from ._arguments import Parser
from ._terminal import complain, explain, tolerate_any_text

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141  # The last two as a shell reports them.

_EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino replay game.json
  pickomino odds --kept WW44 --thrown 445W
  pickomino simulate expert greedy --games 1000

Each command has its own --help."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code.

    :param argv: the arguments; by default, those of the process.
    :raises SystemExit: after ``--help``, ``--version`` or a usage error.
    """
    tolerate_any_text()
    try:
        try:
            arguments = _parser().parse_args(argv)
            arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits, and would report that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (pk.PickominoError, OSError) as error:
        complain(f"pickomino: {explain(error)}")
        return _FAILED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="pickomino", description="Play and study the dice game Pickomino.", epilog=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"pickomino {pk.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (_play, _replay, _odds, _simulate):
        subparser = commands.add_parser(
            command.NAME, help=command.SUMMARY, description=command.SUMMARY, epilog=command.EXAMPLES
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    return parser

"""Choosing the command, and turning failures into messages and exit codes."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Container, Sequence
from importlib import import_module

import pickomino as pk

from ._arguments import Parser, add_plugin_option
from ._plugins import load_plugins
from ._terminal import is_closed_pipe, prepare_streams, print_error, print_to_stderr

_FAILED = 1
# A shell reports these two codes for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141

# Each command has a module of its name, such as `_play`. In it, `add_arguments(parser)` declares
# the command's options, `run(arguments)` does its job, and `EXAMPLES` is the end of its help.
_COMMANDS = {
    "play": "play with people and bots",
    "replay": "check a record and tell it turn by turn",
    "odds": "rate each choice in a position",
    "simulate": "run a tournament between bots, or play a position out many times",
    "rule": "settle whether an action is allowed, and what follows",
    "rulebook": "print the rules in force, to read out at the table",
    "review": "show who was ahead, the costliest moves, and how much was luck",
    "serve": "open the online table, for friends and bots in their browsers",
    "tables": "list, remove or back up the tables of a server",
    "stats": "sum up each player's games",
    "cases": "print test cases for a port of the rules, as JSON lines",
}

_EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino replay game.json
  pickomino review game.json
  pickomino rule --kept WWWW33 --stack 22 --stack 26 "take 25"
  pickomino rule --total 26 --stack 30 --stack 26
  pickomino rulebook --rules quick
  pickomino odds --kept WW44 --thrown 445W
  pickomino odds --position "stacks=22 / 26, kept=33WWWW"
  pickomino stats season.xlsx
  pickomino simulate expert greedy --games 1000
  pickomino serve --lan
  pickomino play --plugin my_rules.py --option house_rules=fat-worms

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
        print_to_stderr("pickomino: standard output is closed")
        return _FAILED
    try:
        try:
            arguments = _parse_arguments(sys.argv[1:] if argv is None else argv)
            arguments.plugins = load_plugins(arguments.plugin)
            arguments.run(arguments)
        finally:
            _flush_output()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (pk.PickominoError, OSError, ModuleNotFoundError) as error:
        if is_closed_pipe(error):
            return _PIPE_CLOSED
        print_error(error)
        return _FAILED
    return 0


def _flush_output() -> None:
    """Write out what is left of the output, or drop it and raise if a pipe or disk refuses it."""
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, and would report that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # Only the chosen command is imported, so that none waits for what another needs.
    parser = _parser([word for word in argv if word in _COMMANDS][:1])
    arguments, rest = parser.parse_known_args(argv)
    # argparse fills a list of words only once, but a user may put options between them.
    if hasattr(arguments, "words") and not any(word.startswith("-") for word in rest):
        arguments.words += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def _parser(chosen: Container[str] = _COMMANDS) -> argparse.ArgumentParser:
    """Return the argument parser of the `pickomino` program.

    It lists every subcommand, but only those named in `chosen` are imported and get their options.
    """
    parser = Parser(
        prog="pickomino", description="Play and study the dice game Pickomino.", epilog=_EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"pickomino {pk.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name in chosen:
            command = import_module(f"._{name}", __package__)
            command.add_arguments(subparser)
            add_plugin_option(subparser)
            subparser.epilog = command.EXAMPLES
            subparser.set_defaults(run=command.run, parser=subparser)
    return parser

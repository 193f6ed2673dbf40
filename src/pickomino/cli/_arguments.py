"""Arguments that several commands share."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Any, NoReturn

import pickomino as pk
from pickomino import records

from ._terminal import harmless


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break with the next option added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", choices=pk.PRESETS, metavar="PRESET", help="one of %(choices)s; default standard"
    )
    parser.add_argument(
        "--option",
        action="append",
        metavar="NAME=VALUE",
        help="change a rule, as in steal=forced or 'tiles=8:1 11:2'; may be repeated",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def rules_in(arguments: argparse.Namespace) -> pk.Rules:
    """Options are written as in a text record's header, so that reader does the work."""
    header = " ".join(", ".join([arguments.rules or "standard", *(arguments.option or [])]).split())
    try:
        return records.loads(f"players: A, B\nrules: {header}").state.rules
    except pk.ParseError as error:
        raise pk.PickominoError(f"--option: {str(error).partition(': ')[2]}") from None


def refuse_beside(arguments: argparse.Namespace, given: str, *names: str) -> None:
    for name in names:
        if (value := getattr(arguments, name)) is not None and value is not False:
            arguments.parser.error(f"--{name.replace('_', '-')} cannot be combined with {given}")


def load(file: str) -> pk.Game:
    try:
        return records.load(sys.stdin.buffer if file == "-" else file)
    except pk.ParseError as error:
        raise pk.ParseError(f"{'standard input' if file == '-' else file}: {error}") from None


def count(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,11}", text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,100}", text):
        raise argparse.ArgumentTypeError("expected a whole number from 0 up")
    return int(text)

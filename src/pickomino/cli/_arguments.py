"""Arguments that several commands share."""

from __future__ import annotations

import argparse
import re
from typing import Any, NoReturn

import pickomino as pk

from ._terminal import printable, shortened


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break with the next option added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(shortened(message, 300)))


def add_rules(parser: argparse.ArgumentParser, default: str = "standard") -> None:
    parser.add_argument(
        "--rules",
        choices=pk.PRESETS,
        metavar="PRESET",
        help=f"one of %(choices)s; default {default}",
    )
    parser.add_argument(
        "--option",
        action="append",
        metavar="NAME=VALUE",
        help="change a rule, as in steal=forced or 'tiles=8:1 11:2'; may be repeated",
    )


def add_json(parser: Any) -> None:
    """Takes a parser, or a group of its arguments."""
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def rules_in(arguments: argparse.Namespace) -> pk.Rules:
    try:
        return pk.parse_rules(", ".join([arguments.rules or "standard", *(arguments.option or [])]))
    except pk.ParseError as error:
        raise pk.PickominoError(f"--option: {error}") from None


def refuse_beside(arguments: argparse.Namespace, given: str, *names: str) -> None:
    for name in names:
        if (value := getattr(arguments, name)) is not None and value is not False:
            arguments.parser.error(f"--{name.replace('_', '-')} cannot be combined with {given}")


def file_name(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("expected a file's name, not nothing")
    return text


def count(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,11}", text):
        limit = "from 1 up to 999,999,999,999"
        raise argparse.ArgumentTypeError(f"expected a whole number {limit}, not {text!r}")
    return int(text.lstrip("0"))


def seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,100}", text):
        raise argparse.ArgumentTypeError("expected a whole number from 0 up to 2**256 - 1")
    return int(text)

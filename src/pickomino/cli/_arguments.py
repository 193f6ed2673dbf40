"""Arguments that several commands share."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Any, NoReturn

import pickomino as pk

from ._terminal import complain, printable, shortened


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
        help="change a rule, as in steal=forced, 'tiles=8:1 11:2' or house_rules=NAME;"
        " may be repeated",
    )


def add_plugins(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        type=file_name,
        metavar="MODULE",
        help="a module or .py file with HOUSE_RULES or BOTS; may be repeated",
    )


def add_json(parser: Any) -> None:
    """Takes a parser, or a group of its arguments."""
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def rules_in(arguments: argparse.Namespace) -> pk.Rules:
    settings = [arguments.rules or "standard"]
    chosen: list[str] = []
    for option in arguments.option or ():
        if found := re.fullmatch("house[-_]rules=([^=]*)", option):  # Each adds to the others.
            chosen += found[1].replace(",", " ").split()
        else:
            settings.append(option)
    if chosen:
        settings.append(f"house_rules={' '.join(chosen)}")
    given = arguments.plugins.house_rules
    try:
        rules = pk.parse_rules(", ".join(settings), house_rules=given)
    except pk.ParseError as error:
        raise pk.PickominoError(f"--option: {error}") from None
    if given and not rules.house_rules and sys.stderr.isatty():
        names = ", ".join(rule.name for rule in given)
        complain(f"No house rule is in force. --option house_rules=NAME takes {names}.")
    return rules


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

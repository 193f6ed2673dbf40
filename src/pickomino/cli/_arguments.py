"""The options that several commands share, and the checks on their values."""

from __future__ import annotations

import argparse
import re
import sys
from typing import Any, NoReturn

import pickomino as pk

from ._terminal import escape_controls, print_to_stderr, shorten


class Parser(argparse.ArgumentParser):
    """An argument parser that takes no abbreviations, and quotes bad input safely."""

    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break with the next option added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)

    def error(self, message: str) -> NoReturn:
        super().error(escape_controls(shorten(message, 300)))


def add_rules_options(parser: argparse.ArgumentParser, default: str = "standard") -> None:
    """Add `--rules` and `--option`. `default` is what the help says holds without them."""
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


def add_plugin_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        type=parse_file_name,
        metavar="MODULE",
        help="a module or .py file with HOUSE_RULES or BOTS; may be repeated",
    )


def add_json_option(parser_or_group: Any) -> None:
    parser_or_group.add_argument("--json", action="store_true", help="print JSON for programs")


def add_language_option(parser: argparse.ArgumentParser, applies_to: str = "the output") -> None:
    parser.add_argument(
        "--language",
        type=_language_without_region,
        choices=pk.LANGUAGES,
        default="en",
        metavar="CODE",
        help=f"the language of {applies_to}: one of %(choices)s; default en",
    )


def chosen_rules(arguments: argparse.Namespace, base: pk.Rules | str = "standard") -> pk.Rules:
    """Return the preset that `--rules` names, or else `base`, as changed by each `--option`."""
    changes = _join_house_rules(arguments.option or [])
    changed = {_option_name(each) for change in changes for each in re.split("[,;]", change)}
    preset, *settings = pk.format_rules(arguments.rules or base).split(", ")
    unchanged = [setting for setting in settings if _option_name(setting) not in changed]
    available = arguments.plugins.house_rules
    try:
        rules = pk.parse_rules(", ".join([preset, *unchanged, *changes]), house_rules=available)
    except pk.ParseError as error:
        raise pk.PickominoError(f"--option: {error}") from None
    if available and not rules.house_rules and sys.stderr.isatty():
        names = ", ".join(rule.name for rule in available)
        print_to_stderr(f"No house rule is in force. --option house_rules=NAME takes {names}.")
    return rules


def _join_house_rules(options: list[str]) -> list[str]:
    """Return the `--option` values, with all that start with `house_rules=` merged into one.

    For example, "house_rules=a" and "house_rules=b,c" become a last item "house_rules=a b c".
    """
    others, lists = [], []
    for option in options:
        if found := re.fullmatch("house[-_]rules=([^=]*)", option):
            lists.append(found[1].replace(",", " "))
        else:
            others.append(option)
    return [*others, f"house_rules={' '.join(lists)}"] if lists else others


def _option_name(setting: str) -> str:
    """Return "flip_returned" for a setting such as "Flip-returned=yes"."""
    return "_".join(setting.partition("=")[0].lower().replace("-", " ").split())


def given_options(arguments: argparse.Namespace, *names: str) -> list[str]:
    """Return those of the named options that the user gave, spelled as in `--manual-dice`."""
    values = {name: getattr(arguments, name) for name in names}
    # A seed of 0 equals False, so these tests are by identity.
    given = [name for name, value in values.items() if value is not None and value is not False]
    return [f"--{name.replace('_', '-')}" for name in given]


def refuse_combination(arguments: argparse.Namespace, other: str, *names: str) -> None:
    """Exit with a usage error if the user gave one of the options in `names`.

    `names` are attributes of `arguments`, such as "kept". The message says that the option cannot
    be combined with `other`, which is a text such as "--total".
    """
    for option in given_options(arguments, *names):
        arguments.parser.error(f"{option} cannot be combined with {other}")


def refuse_without(arguments: argparse.Namespace, missing: str, *names: str) -> None:
    """Exit with a usage error such as "--overwrite needs --save" if one of `names` was given.

    `names` are attributes of `arguments`, such as "overwrite". `missing` is the text for what they
    need, which the caller has found to be absent.
    """
    for option in given_options(arguments, *names):
        arguments.parser.error(f"{option} needs {missing}")


def parse_file_name(text: str) -> str:
    """Return the text as it is, and refuse it if it is empty."""
    if not text:
        raise argparse.ArgumentTypeError("expected a file's name, not nothing")
    return text


def parse_positive_number(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,11}", text):
        limit = "from 1 up to 999,999,999,999"
        raise argparse.ArgumentTypeError(f"expected a whole number {limit}, not {text!r}")
    return int(text.lstrip("0"))


def parse_seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,100}", text):
        raise argparse.ArgumentTypeError("expected a whole number from 0 up to 2**256 - 1")
    return int(text)


def _language_without_region(tag: str) -> str:
    """Return "de" for a tag such as "de_AT" or "de-AT"."""
    return re.split("[-_.]", tag.lower())[0]

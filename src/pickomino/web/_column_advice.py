"""The advice to leave out a spreadsheet's column, without the flags that only a command takes."""

from __future__ import annotations

import re
import shlex
from typing import Any

import pickomino as pk

_ADVICE = re.compile(r".*holds something else, leave it out: (?P<flags>--.+)", re.DOTALL)


def describe_without_flags(error: pk.ParseError, language: str) -> str:
    """Return the error's sentence in the language, without any command-line flags at its end."""
    sentence, advice = error.describe(language), _ADVICE.fullmatch(str(error))
    return sentence.removesuffix(advice["flags"]).rstrip(": \xa0") if advice else sentence


def advised_arguments(error: Exception) -> dict[str, Any] | None:
    """Return the arguments for `records.scan` that leave out the column that an error blames.

    They include the earlier answers about the file. Return `None` if the error blames no column.
    """
    advice = _ADVICE.fullmatch(str(error))
    if advice is None:
        return None
    try:
        words = iter(shlex.split(advice["flags"]))
    except ValueError:  # The words came from a cell that the error quotes.
        return None
    arguments: dict[str, Any] = {"sheets": [], "rows": [], "columns": {}}
    for word in words:
        flag, _, value = word.partition("=")
        value = value or next(words, "")
        if flag == "--column":
            name, _, role = value.rpartition("=")
            arguments["columns"][name] = role
        elif flag in ("--sheet", "--rows"):
            arguments["sheets" if flag == "--sheet" else "rows"].append(value)
    return {name: given for name, given in arguments.items() if given}

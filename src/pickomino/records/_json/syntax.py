"""Parsing JSON text into plain data, within the limits of a record."""

from __future__ import annotations

import json
import re

from ..._core.values.errors import ParseError
from .._errors import SEVERAL_GAMES, parse_error_at, place_of_offset
from .._limits import MAX_ACTIONS, MAX_BRACKETS, MAX_DIGITS, MAX_NESTING, TOO_MANY_ACTIONS

START = re.compile(r"[\s\ufeff]*+(?=\{)")
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?')
# What a word processor makes of quotes, spaces and line ends.
_TYPESET = str.maketrans("“”„\xa0\u202f\v\x85\u2028\u2029\ufeff", '"""' + " " * 7)


class JsonObject(dict[str, object]):
    """A JSON object that remembers a repeated key, so that a later check can refuse it by path."""

    repeated: str | None = None

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        for key, value in pairs:
            if key in self:
                self.repeated = key
            self[key] = value


def parse(text: str) -> object:
    """Return the plain data in a JSON text, or raise `ParseError` with the place of the fault."""
    check_limits(text)
    try:
        return json.loads(text, object_pairs_hook=JsonObject, parse_int=_parse_integer)
    except RecursionError:
        raise parse_error_at("$", f"the JSON is nested more than {MAX_NESTING} deep") from None
    except json.JSONDecodeError as error:
        rest = text[error.pos :].strip(" \n")
        if rest and ord(rest[0]) in _TYPESET:
            return parse(text.translate(_TYPESET))
        cause: str | ParseError
        if not rest or error.msg.startswith("Unterminated"):
            cause = "the JSON breaks off; the file may be cut off"
        elif error.msg == "Extra data" and rest[0] == "{":
            cause = SEVERAL_GAMES
        else:
            cause = f"this is not valid JSON ({error.msg.removesuffix(' at')})"
        raise parse_error_at(
            place_of_offset(text, min(error.pos, len(text.rstrip()))), cause
        ) from None


def check_limits(text: str) -> None:
    """Refuse JSON with so many commas or brackets that parsing would cost much time or memory."""
    if text.count(",") > MAX_ACTIONS + MAX_BRACKETS:
        raise parse_error_at("$", TOO_MANY_ACTIONS)
    if (
        _count_opening_brackets(text) > MAX_BRACKETS
        and _count_opening_brackets(_STRING.sub("", text)) > MAX_BRACKETS
    ):
        raise parse_error_at("$", "there are more lists and objects than any record has")


def _count_opening_brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _parse_integer(digits: str) -> int:
    """Return the number that JSON's digits give, and refuse one that is too long."""
    if len(digits) > MAX_DIGITS:
        raise parse_error_at("$", f"a number has more than {MAX_DIGITS} digits")
    return int(digits)

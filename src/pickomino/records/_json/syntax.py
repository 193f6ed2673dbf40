"""JSON text to plain data, within the limits."""

from __future__ import annotations

import json
import re

from .._failures import SEVERAL_GAMES, Place, failure
from .._limits import MAX_ACTIONS, MAX_DIGITS, MAX_NESTING, TOO_MANY_ACTIONS

# More than a record has of commas outside its history, or of brackets and numbers.
_MAX_OTHER_PARTS = 10_000

# Skips strings and punctuation, up to the next bracket or run of digits.
_NEXT_PART = re.compile(r'(?:[^][{}"0-9]++|"(?:[^"\\]++|\\.?)*+"?)*+([][{}]|[0-9]*)')
_NEXT_RECORD = re.compile(r'\n(?:(?=\{\s*+"format")|(?<=\}\n)\n*+(?=[^\s",}\]]))')
_TYPESET = dict.fromkeys(map(ord, "“”„"), '"') | dict.fromkeys(map(ord, "\xa0\u202f"), " ")


class JsonObject(dict[str, object]):
    """An object that remembers a repeated key, for whoever knows its path."""

    repeated: str | None = None

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        for key, value in pairs:
            if key in self:
                self.repeated = key
            self[key] = value


def parse(text: str) -> object:
    _check_limits(text)
    try:
        return json.loads(text, object_pairs_hook=JsonObject)
    except json.JSONDecodeError as error:
        rest = text[error.pos :]
        if rest and ord(rest[0]) in _TYPESET:  # A word processor has been at it.
            return parse(text.translate(_TYPESET))
        if not rest or error.msg.startswith("Unterminated"):
            cause = "the JSON breaks off; the file may be cut off"
        elif error.msg == "Extra data" and rest.startswith("{"):
            cause = SEVERAL_GAMES
        else:
            cause = f"this is not valid JSON ({error.msg.removesuffix(' at')})"
        raise failure(Place(text, error.pos), cause) from None


def end_of_object(text: str, start: int) -> int | None:
    """Where the next record starts. It goes by lines, so a damaged one does not hide the next."""
    found = _NEXT_RECORD.search(text, start)
    return found.end() if found else None


def check_commas(text: str) -> None:
    if text.count(",") > MAX_ACTIONS + _MAX_OTHER_PARTS:
        raise failure("$", TOO_MANY_ACTIONS)


def _check_limits(text: str) -> None:
    """Refuse what would cost the JSON parser much time, memory or stack."""
    check_commas(text)
    depth = 0
    for count, match in enumerate(_NEXT_PART.finditer(text)):
        part = match[1]
        depth += (part in {"[", "{"}) - (part in {"]", "}"})
        if depth == 0 and part == "}":
            return  # The parser stops here too.
        if depth > MAX_NESTING:
            cause = f"the JSON is nested more than {MAX_NESTING} deep"
        elif len(part) > MAX_DIGITS:
            cause = f"a number has more than {MAX_DIGITS} digits"
        elif count > _MAX_OTHER_PARTS:
            cause = "there are more lists and numbers than any record has"
        else:
            continue
        raise failure(Place(text, match.start(1)), cause)

"""The values of a text record's headers: players, rules and start."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from .._core.arguments import shown, suggestion
from .._core.dice import Dice
from .._core.errors import ParseError
from .._core.rules import CHOICES, Rules, to_rules
from .._core.state import State
from ._failures import failure, located
from ._lines import Line, parts
from ._quoting import NAME, name_in
from ._replay import whole_number

_LISTED_NAME = re.compile(NAME, re.VERBOSE)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NOTHING = ("-", "\u2013", "\u2014")  # Word processors lengthen a lone hyphen.


def names(line: Line, index: int) -> list[str]:
    found, separators = [], set()
    while line.text[index:].partition("#")[0].replace(";", ",").replace(",", "").strip():
        match = _LISTED_NAME.match(line.text, index)
        assert match  # A bare name may be empty.
        found.append(located(line.at(index), name_in, match))
        separators.add(line.text[index - 1])
        index, after = match.end() + 1, line.text[match.end() : match.end() + 1]
        if after == ":" or {",", ";"} <= separators:
            cause = "it is unclear where a name ends: put quotes round one that holds , ; or :"
            raise failure(line.at(match.end()), cause)
        if after == "#":
            break
    return found


def rules(line: Line, index: int) -> Rules:
    given = list(parts(line, index))
    preset = Rules()
    if given and "=" not in given[0][0]:
        name, at = given.pop(0)
        preset = located(line.at(at), to_rules, name.lower())
    readers = {
        option: _truth if values == (False, True) else str.lower
        for option, values in CHOICES.items()
    }
    options = _settings(line, given, {"dice": _number, "tiles": _tiles, **readers})
    return located(line.at(index), Rules, **attrs.asdict(preset, recurse=False) | options)


def position(line: Line, index: int, usual: State) -> State:
    readers = {
        "grill": _numbers,
        "stacks": _stacks,
        "player": _number,
        "kept": Dice,
        "thrown": Dice,
        "rolling": _truth,
    }
    given = _settings(line, parts(line, index), readers)
    given.setdefault("stacks", usual.stacks)
    return located(line.at(index), State.setup, rules=usual.rules, **given)


def _settings(
    line: Line, given: Iterable[tuple[str, int]], readers: Mapping[str, Callable[[str], object]]
) -> dict[str, Any]:
    settings = {}
    for text, index in given:
        name, equals, value = text.partition("=")
        key = "_".join(name.lower().replace("-", " ").split())
        if not equals:
            raise failure(line.at(index), "expected a setting in the form name=value")
        if key not in readers:
            raise failure(
                line.at(index), f"unknown setting {shown(key)}: {suggestion(key, readers)}"
            )
        if key in settings:
            raise failure(line.at(index), f"{key} is given twice")
        settings[key] = located(line.at(index), readers[key], value.strip())
    return settings


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ParseError("the value must be true or false")
    return _TRUTH[text.lower()]


def _number(text: str) -> int:
    return whole_number(text, "the value")


def _numbers(text: str) -> list[int]:
    if not text.strip():
        raise ParseError("write '-' for no tiles")
    return [] if text.strip() in _NOTHING else [whole_number(t, "a tile") for t in text.split()]


def _stacks(text: str) -> list[list[int]]:
    return list(map(_numbers, text.split("/")))


def _tiles(text: str) -> dict[int, int]:
    tiles: dict[int, int] = {}
    for pair in " ".join(text.split()).replace(" :", ":").replace(": ", ":").split():
        number, _, worms = pair.partition(":")
        tile = whole_number(number, "a tile's number")
        if tile in tiles:
            raise ParseError(f"tile {shown(tile)} is given twice")
        tiles[tile] = whole_number(worms, "a tile's worms, after its number and a colon,")
    return tiles

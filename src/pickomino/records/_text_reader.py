"""The layout of a text record: a title, headers, turns and a closing line."""

from __future__ import annotations

import difflib
import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

import attrs

from .._core.arguments import shown, suggestion
from .._core.game import Game, new_game
from .._core.rules import Rules
from . import _headers
from ._failures import Place, failure, located
from ._limits import MAX_TITLE_LINES
from ._lines import Line, lines_of, without_comment
from ._replay import check_version, read_seed, whole_number
from ._turns import NUMBERED, Scorekeeper

# Each header's line, and the index of its value there.
_Headers: TypeAlias = dict[str, tuple[Line, int]]

_KEYS = ("version", "players", "rules", "seed", "start")
_OPTIONS = tuple(attrs.fields_dict(Rules))
_TITLE_KEYS = ("pickomino", "heckmeck", "regenwormen")
_KEYED = re.compile(r"([^:=#]*+)[:=]\s*+")
_WORD = re.compile(r"[^\W\d]+")
_STEP = re.compile(r"(?i)\b(?:roll|keep|take|steal|bust|[1-6w]{5,}+|[1-6w]++\s++[1-6w])\b")


def read(record: str) -> Game:
    if not record.strip():
        raise failure(Place(record, 0), "the record is empty")
    headers, body = _split(lines_of(record))
    if "players" not in headers:
        first = next(body, None)
        where = first.at() if first else Place(record, len(record))
        raise failure(where, "a header like 'players: Ann, Bob' must come first")
    scorekeeper, closed = Scorekeeper(_start(headers)), False
    for line in body:
        if closed:
            raise failure(line.at(), "nothing may follow 'end': move that to the bottom")
        closed = _is_end(line)
        if not closed:
            _check_is_turn(line)
            scorekeeper.note_turn(line)
    if "version" in headers and not closed:
        cause = "the file is cut off: a record with a version header closes with a line 'end'"
        raise failure(Place(record, len(record)), cause)
    return scorekeeper.game


def _split(lines: Iterator[Line]) -> tuple[_Headers, Iterator[Line]]:
    """The headers, and the lines after them."""
    headers: _Headers = {}
    for count, line in enumerate(lines):
        if line.text.startswith("{"):
            raise failure(line.at(), "nothing may stand before a JSON record")
        if not headers and _is_title(line):
            if count == MAX_TITLE_LINES:
                raise failure(line.at(), f"no header follows {MAX_TITLE_LINES} lines of title")
        elif NUMBERED.match(line.text) or _is_end(line):
            return headers, itertools.chain([line], lines)
        else:
            key, index = _header(line)
            if key in headers:
                raise failure(line.at(), f"the header {key!r} is given twice")
            headers[key] = line, index
            if key == "version":  # At once, since a newer version may have other headers.
                version = located(line.at(index), whole_number, _value(line, index), "the version")
                located(line.at(index), check_version, version)
    return headers, lines


def _is_title(line: Line) -> bool:
    """Whether skipping the line is safe, since it cannot be meant as a header or a turn."""
    text = without_comment(line.text).lower()
    if NUMBERED.match(text):
        return not _STEP.search(text)
    if keyed := _KEYED.match(text):
        key = keyed[1].strip()
        if key in _TITLE_KEYS:
            return True
        words = _WORD.findall(key)
        return words != [key] and not _resembles(["_".join(words), *words], _KEYS + _OPTIONS)
    return not _resembles(_WORD.findall(text)[:1], _KEYS)


def _resembles(words: list[str], keys: tuple[str, ...]) -> bool:
    return any(difflib.get_close_matches(word, keys, cutoff=0.75) for word in words)


def _header(line: Line) -> tuple[str, int]:
    """A header's key and the index of its value. No message quotes the value."""
    keyed = _KEYED.match(line.text)
    words = _WORD.findall((keyed[1] if keyed else line.text).lower())
    key = "_".join(words if keyed else words[:1])
    if keyed and keyed[1].rstrip().lower() in _KEYS:
        return key, keyed.end()
    if key in _KEYS:
        cause = f"write this header as '{key}: ...'"
    elif key in _OPTIONS:
        cause = f"an option belongs in the rules header, as in 'rules: {key}=...'"
    elif keyed or _resembles([key], _KEYS):
        cause = f"unknown header {shown(key)}: {suggestion(key, _KEYS)}"
    else:
        cause = "expected a header, or a turn that starts with its number, like '1.'"
    raise failure(line.at(), f"{cause} (a title or a remark can go after a '#')")


def _value(line: Line, index: int) -> str:
    return without_comment(line.text[index:]).strip().rstrip(",;")


def _start(headers: _Headers) -> Game:
    rules = _headers.rules(*headers["rules"]) if "rules" in headers else Rules()
    line, index = headers["players"]
    names = _headers.names(line, index)
    start = located(line.at(index), new_game, names, rules=rules).state
    seed = None
    if "seed" in headers:
        line, index = headers["seed"]
        seed = located(line.at(index), read_seed, _value(line, index))
    if "start" in headers:
        line, index = headers["start"]
        start = _headers.position(line, index, start)
    manual = seed is None
    return located(
        line.at(index), Game.from_state, start, names=names, seed=seed, manual_dice=manual
    )


def _is_end(line: Line) -> bool:
    return line.text[0] in "eE" and _value(line, 0).lower().removesuffix(".") == "end"


def _check_is_turn(line: Line) -> None:
    if not NUMBERED.match(line.text):
        keyed = _KEYED.match(line.text)
        if keyed and keyed[1].rstrip().lower() in _KEYS:
            raise failure(line.at(), "headers must come before the turns")
        raise failure(line.at(), "a turn is one line that starts with its number, like '2.'")

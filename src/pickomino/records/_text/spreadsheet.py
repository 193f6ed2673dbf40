"""Spreadsheets with a row of column names, rewritten as the lines of the text form."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from .._limits import MAX_LINE_LENGTH
from .._record import USUAL_TAGS
from .lines import Raw, kind_of, line_of
from .players import listed
from .quoting import loosely, quoted
from .tidy import cells_of, margin_of, tidied_steps
from .words import GAME_HEADERS, is_player, is_steps

# Of several columns for the mover or the number, the first listed here counts.
_MOVER = ("name", "player")
_NUMBER = ("turn", "no", "nr", "round")
_DICE = ("dice", "throw")
_STEPS = ("step", "move", "action", "result", "ending")
_COMMENT = ("comment", "note")
_KNOWN = {*_MOVER, *_NUMBER, *_DICE, *_STEPS, *_COMMENT, "tile"}
_HEADERS = {key: key for key in ("players", "rules", *USUAL_TAGS)} | {"start position": "start"}
_ROWS_FOR_A_ROUND = 30

_SUSPECT = re.compile(r"(?![0-9]++\. )(?:(?![{\[#])[^,;\t|]*+[,;\t|]|(?i:.{0,50}players))")
_WHOLE_NUMBER = re.compile(r"(?:[^\W\d]++ |[#(])?([0-9]{1,9})(?:[.,]0++|[.):])?")
# `stats --csv` puts an apostrophe before text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?='*+(?:[\t\r\n]|\s*+[-+=@]))")


class _Row(NamedTuple):
    line: int
    game: str
    headers: dict[str, str]
    name: str
    turn: str
    comments: list[str]


def as_text(lines: Iterator[Raw]) -> Iterator[Raw]:
    """Other lines, such as headers, scores and comments, may stand among the rows."""
    has_players = False
    for raw in lines:
        if _SUSPECT.match(raw[1]):
            if table := _table_named_by(raw, has_players=has_players):
                yield from _written(_rows(table, chain([raw], lines)), has_players=has_players)
                return
            has_players = has_players or _kind(raw) == "players"
        yield raw


def _table_named_by(raw: Raw, *, has_players: bool) -> _Table | None:
    if raw[1].startswith("players: "):
        return None
    text = _without_margin(raw[1]).partition(" #")[0].rstrip()
    for delimiter in "\t;|,":
        if delimiter in text and not text.startswith(("[", "#")):
            table = _Table(cells_of(text.rstrip(delimiter), delimiter), delimiter, raw[0])
            if table.is_named(has_players=has_players):
                return table
    return None


def _rows(table: _Table, lines: Iterator[Raw]) -> Iterator[_Row | Raw]:
    while raw := next(lines, None):
        if other := _table_named_by(raw, has_players=True):
            table = other
            if comment := raw[1].partition(" #")[2]:
                yield raw[0], f"#{comment}"
            continue
        lines, ahead = tee(lines)  # A cell may have several lines.
        texts = chain([first := _without_margin(raw[1])], (text for _, text in ahead))
        reader = csv.reader(texts, delimiter=table.delimiter, skipinitialspace=True, strict=True)
        try:
            row, length = table.row(raw, next(reader, [])), reader.line_num
        except csv.Error:  # A stray quote must not take the rows below it along.
            row, length = table.row(raw, cells_of(first.rstrip(), table.delimiter)), 1
        for _ in range(length - 1 if row else 0):
            next(lines)
        yield row or raw


def _written(items: Iterator[_Row | Raw], *, has_players: bool) -> Iterator[Raw]:
    first = None  # The first row of the game.
    while item := next(items, None):
        if not isinstance(item, _Row):
            if _kind(item) == "players":
                first, has_players = None, True
            yield item
            continue
        if not first or item.game not in ("", first.game):
            headers = dict(item.headers)
            if has_players and not first:
                headers.pop("players", None)
            else:
                items, ahead = tee(items)
                names = _first_round(item, islice(ahead, _ROWS_FOR_A_ROUND))
                headers = {"players": listed(names)} | headers
                del ahead  # Or it would hold all the rows to come.
                yield item.line, "\n"
            first = item
        else:  # A change is an error, which the reader will report.
            headers = {
                key: value
                for key, value in item.headers.items()
                if key in GAME_HEADERS and loosely(value) != loosely(first.headers.get(key, ""))
            }
        for key, value in headers.items():
            yield (
                item.line,
                f"{key}: {value}" if key in GAME_HEADERS else f"[{key} {quoted(value)}]",
            )
        yield item.line, item.turn
        yield from ((item.line, f"# {comment}") for comment in item.comments)


def _first_round(first: _Row, later: Iterator[_Row | Raw]) -> list[str]:
    names: list[str] = []
    for row in (item for item in chain([first], later) if isinstance(item, _Row)):
        if not row.name or is_player(row.name, names) or row.game not in ("", first.game):
            break
        names.append(row.name)
    return names


class _Table:
    def __init__(self, cells: list[str], delimiter: str, line: int) -> None:
        self.delimiter, self._line = delimiter, line
        self._names = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
        self._kinds = list(map(_column_kind, self._names))
        self._mover, self._number = self._columns(*_MOVER)[:1], self._columns(*_NUMBER)[:1]
        self._steps = [*sorted(self._columns(*_DICE)), *sorted(self._columns(*_STEPS))]
        self._steps += self._columns("tile")

    def is_named(self, *, has_players: bool) -> bool:
        """Two names of columns are enough, but above the players they could be a title."""
        is_plain = has_players or bool(self._steps and self._mover)
        return is_plain and len(self._columns(*_KNOWN)) > 1 and ":" not in self._names[0]

    def row(self, raw: Raw, cells: list[str]) -> _Row | None:
        if sum(bool(cell.strip()) for cell in cells) < 2 or raw[1].lstrip().startswith("# "):
            return None
        last = len(self._names) - 1
        overflow = self.delimiter.join(cells[last:]).rstrip(self.delimiter)
        cells = [_GUARD.sub("", cell) for cell in (*(cells + [""] * last)[:last], overflow)]
        comments = [cells[index] for index in self._columns(*_COMMENT)]
        for index in self._steps:
            cells[index], _, comment = cells[index].partition("#")
            comments.append(comment)
        name, given, game = (
            " ".join(cells[each[0]].partition(" # ")[0].split()) if each else ""
            for each in (self._mover, self._number, self._columns("game"))
        )
        number, steps = _WHOLE_NUMBER.fullmatch(given), _joined([cells[n] for n in self._steps])
        is_turn = is_steps(steps) or _kind(raw) in ("TURN", "OTHER")
        # A number is only a check, so a turn can do without one that reads "N/A".
        is_numbered = not given or number or (is_steps(steps) and " " not in given and name)
        if not (self._steps and is_turn and is_numbered) or is_steps(name):
            return None
        headers = {
            _HEADERS[column]: cells[index]
            for index, column in enumerate(self._names)
            if column in _HEADERS and index not in self._mover + self._number and cells[index]
        }
        turn = (f"{number[1]}. " if number else "") + (f"{quoted(name)}: " if name else "") + steps
        comments = [line for comment in comments for line in comment.split("\n") if line]
        return _Row(raw[0], game and f"{game} of table {self._line}", headers, name, turn, comments)

    def _columns(self, *kinds: str) -> list[int]:
        return [index for kind in kinds for index, each in enumerate(self._kinds) if each == kind]


def _without_margin(text: str) -> str:
    """Empty cells are no margin."""
    text = text.lstrip("\ufeff")
    return text if text.startswith(tuple(",;\t")) else text[margin_of(text) :]


def _kind(raw: Raw) -> str:
    text = line_of(raw, (), typed=True).text[:MAX_LINE_LENGTH]
    return text and kind_of(text, (), typed=True)


def _column_kind(name: str) -> str:
    """A column's name without a plural, and without the number of a step."""
    word = name.strip("*.")
    if (step := word.rstrip("0123456789 ")) in (*_DICE, *_STEPS) and len(word) < len(step) + 4:
        return step
    return word.removesuffix("s")


def _joined(cells: list[str]) -> str:
    steps = ""
    for cell in filter(None, map(str.strip, cells)):
        number = _WHOLE_NUMBER.fullmatch(cell) if cell[0].isdigit() else None
        step = number[1] if number else cell.replace("\n", ",").replace("|", ",")
        if not (len(step) == 2 and steps.lower().endswith((f"take {step}", f"steal {step}"))):
            steps += f", {step}" if steps else step
    return tidied_steps(steps)

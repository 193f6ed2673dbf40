"""Where one game ends in a file of several.

A game surely runs to its last turn, or to its players if it has none. The lines from there to
the next game's players are *loose*, and the first blank line among them parts the two games.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_TITLE_LINES, TOO_LARGE
from . import players, titles
from .lines import Line, Raw, kind_of, line_of
from .words import GAME_HEADERS, as_turn, is_player, resembles

_MOST_MISFITS = 2000  # This and the next bound the time that a damaged file costs.
_GAMES_SKIPPED = 4
_BELOW_A_TITLE = (*GAME_HEADERS, "TURN", "RESULT")
_JSON = re.compile(r'[\s\ufeff]*+\{\s*+(?:["“”„]|$)')
_WRITTEN_TURN = re.compile(r"[0-9]++\. ")
_OPENING = re.compile(r"\{|[Vv]ersion:|[Pp]layers:")
# None of these can stand inside a JSON record, so a damaged one does not hide the next.
_AFTER_JSON = re.compile(r'\}\s*+[^\s,}]|[^:]\s*+\{|.\{"format"|.(?!null|true|false)[^\W\d]')
_AFTER_A_RECORD = re.compile(r'\}\s*+(?=\{\s*+"\w++"\s*+:)')
_BEFORE_A_RECORD = re.compile(r'\{"format": "pickomino-game", "version": \d')
# Until a game's encoding is known, a byte that is not UTF-8 is a surrogate.
_LEGIBLE = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


class Found(NamedTuple):
    lines: list[Raw]
    fault: ParseError | None = None
    """One that is known without reading the lines."""
    turns: int = 0


def games(source: Iterator[Raw]) -> Iterator[Found]:
    rest: list[Raw] = []
    unclear = None
    while True:
        game, ahead = _Game(), iter(rest)
        try:
            end = game.take(chain(ahead, source))
            is_lost = end is None
            rest = _skipped(source) if is_lost else [*game.lines[end:], *ahead]
        except ParseError as damage:  # Of the file itself, which ends here.
            last = game.lines[-1:] or [(1, "")]
            if game.is_closed():
                yield Found(game.lines)
                game.lines = [(number + text.count("\n"), "") for number, text in last]
            yield Found(game.lines or last, damage)
            return
        lines, fault, unclear = game.lines[:end], unclear or game.unclear, game.unclear
        if game.is_json:
            yield from _json_records(lines)
        elif is_lost and not lines:  # Blank lines without end.
            yield Found([(1, "")], ParseError(TOO_LARGE))
        elif game.kinds or is_lost:
            yield Found(lines, fault, game.turns)
        if not rest:
            return


def has_players(lines: list[Raw]) -> bool:
    game = _Game()
    game.take(iter(lines))
    return game.is_json or "players" in game.kinds


class _Game:
    def __init__(self) -> None:
        self.lines: list[Raw] = []
        self.kinds: set[str] = set()  # Of the lines that fit this game.
        self.is_json = self._is_in_its_turns = False
        self._is_spaced = False  # Whether a blank line stood above its last turn.
        self.unclear: ParseError | None = None
        self._names: tuple[str, ...] = ()
        self._sure = self.turns = self._faults = 0  # Counts of lines.
        self._gaps: list[int] = []  # The indexes of the loose lines that are blank,
        self._headers: dict[int, str] = {}  # of those that would fit this game,
        self._misfits: dict[int, str] = {}  # and of those that would not, with their kinds.

    def take(self, source: Iterator[Raw]) -> int | None:
        """Take lines until the game's end shows, and return it; `None` past the limits."""
        lines, size = self.lines, 0
        for raw in source:
            lines.append(raw)
            text, count = raw[1], len(lines)
            if self._is_in_its_turns and self._sure == count - 1 and _WRITTEN_TURN.match(text):
                self._sure, self.turns = count, self.turns + 1
            elif (end := self._end_before(raw)) is not None:
                return end
            size += len(text)
            if size > MAX_BYTES or count > 2 * MAX_LINES or self._faults > _MOST_MISFITS:
                return None
        return self._end_of_text(len(lines))

    def is_closed(self) -> bool:
        return self.lines[-1][1].endswith("}\n") if self.is_json else "END" in self.kinds

    def _is_cut_off(self) -> bool:
        """So far: a record with a version must go on to its `end`."""
        return "version" in self.kinds and "END" not in self.kinds

    def _end_before(self, raw: Raw) -> int | None:
        index, text = len(self.lines) - 1, raw[1]
        if self.is_json:
            above = self.lines[self._sure - 1][1]
            if above[-1] == "\n" and _AFTER_JSON.match(above.rstrip()[-1] + text[:100]):
                return index
            self._sure = self._sure if text.isspace() else index + 1
            return None
        if text.startswith("#") and not text[1:2].isdigit():
            return None
        if _JSON.match(text) and index:
            return self._end_of_text(index)
        if _JSON.match(text):
            self.is_json, self._sure = True, 1
            return None
        line = self._line(text)
        if line.text:
            return self._end_at(index, line.text)
        if line.comment is None and not index:
            self.lines.pop()
        elif line.comment is None:
            self._keep_damaged_play()
            self._gaps.append(index)
        return None

    def _line(self, text: str) -> Line:
        text = text[: 2 * MAX_LINE_LENGTH]
        legible = text if text.isascii() else text.translate(_LEGIBLE)
        return line_of((0, legible), self._names, typed=True)

    def _end_at(self, index: int, text: str) -> int | None:
        kind, kinds, gaps = self._kind_of(text), self.kinds, self._gaps
        is_written = self._is_cut_off()
        has_body = bool(kinds & {"TURN", "RESULT"})
        if "END" in kinds and kind != "RESULT":
            return gaps[0] if gaps else self._sure
        if kind in ("players", "version") and (kind in kinds or has_body):
            self._misfits[index] = kind
            return self._end_above_an_opening(index, kind)
        if kind == "TURN" and gaps and not is_written and self._restarts(text):
            return gaps[0]
        if kind == "ROUND":  # It could head a round of this game, or be the next one's title.
            return None
        if kind == "OTHER" and kinds.isdisjoint(_BELOW_A_TITLE):
            kinds.add(kind)  # A title.
            self._faults += 1
        elif kind == "OTHER" or (not kind.isupper() and (kind in kinds or has_body)):
            if gaps and not (has_body or is_written or "players" in kinds):
                return gaps[-1]  # What is above it is the stump of a game.
            self._misfits[index] = kind
            self._faults += 1
        elif kind.isupper() or kind == "players":
            self._names = players.possible_names(text) if kind == "players" else self._names
            self._count(kind, index)
        elif not self._misfits:
            kinds.add(kind)
            self._headers[index] = kind
        return None

    def _kind_of(self, text: str) -> str:
        """Where a title can stand, a line that could be one is OTHER."""
        kind = kind_of(text, self._names, typed=True)
        may_be_a_title = "END" in self.kinds or (self._gaps and not self._is_cut_off())
        if kind.isupper() and self.kinds.isdisjoint(_BELOW_A_TITLE) and titles.is_title(text):
            kind = "OTHER"
        elif kind in ("TURN", "RESULT") and may_be_a_title:
            kind = kind if titles.could_be_play(text, self._names) else "OTHER"
        return (titles.mistyped_opening(text) or kind) if kind == "OTHER" else kind

    def _keep_damaged_play(self) -> None:
        """At the end of a paragraph. If it is one line, it need not be the next game's title."""
        if len(self._gaps) != 1 or not self._names:
            return
        below = [index for index in (*self._headers, *self._misfits) if index > self._gaps[0]]
        if len(below) == 1 and below == list(self._misfits):
            text = self._line(self.lines[below[0]][1]).text
            names, turns = self._names, self.turns
            # Only where the turns stand alone is a mere likeness enough.
            is_alike = (
                turns and self._is_spaced and titles.could_be_damaged_play(text, names, turns)
            )
            if is_alike or titles.is_damaged_play(text, names, turns):
                self._count("TURN", below[0])

    def _count(self, kind: str, index: int) -> None:
        """The game surely runs to this line."""
        self.kinds.add(kind)
        self._is_in_its_turns, self._is_spaced = kind == "TURN", bool(self._gaps)
        self.turns += int(self._is_in_its_turns)
        self._sure, self._gaps, self._headers, self._misfits = index + 1, [], {}, {}

    def _end_above_an_opening(self, index: int, kind: str) -> int:
        gaps, (misfit, its_kind) = self._gaps, next(iter(self._misfits.items()))
        if self._is_cut_off():  # Anything may be its last line.
            return index if kind == "version" or not gaps else gaps[-1]
        if not gaps:
            return min(n for n, each in self._misfits.items() if each != "OTHER")
        fitting = [n for n in self._headers if n > gaps[0]]
        later = [gap for gap in gaps if fitting and fitting[0] < gap < misfit]
        if later and its_kind == "OTHER" and self._headers[fitting[-1]] in _BELOW_A_TITLE:
            return later[-1]
        if later:
            self.unclear = _unclear_from(self.lines[fitting[0]][0])
        return gaps[0]

    def _end_of_text(self, end: int) -> int:
        """Below a blank line, what does not fit this game is a broken one of its own."""
        self._keep_damaged_play()
        has_strays = self._gaps and max(self._misfits, default=0) > self._gaps[0]
        return self._gaps[0] if has_strays and not self._is_cut_off() else end

    def _restarts(self, text: str) -> bool:
        """A game that has lost its players header shows by its first turn."""
        turn, names = as_turn(text, self._names), self._names
        is_foreign = turn.name and not (is_player(turn.name, names) or resembles(turn.name, names))
        is_late = self.turns >= max(len(names), 2)
        is_new = self._misfits or is_late or (is_foreign and not self._is_spaced)
        return bool(self.turns and turn.number == 1 and is_new)


def _unclear_from(line: int) -> ParseError:
    return ParseError(
        Phrase(
            "the lines from line {line} could belong to the game above or below: leave "
            "one blank line between the games, and none among a game's headers",
            line=line,
        )
    )


def _json_records(lines: list[Raw]) -> Iterator[Found]:
    record: list[Raw] = []
    for number, text in lines:
        start, cuts = 0, [found.end() for found in _AFTER_A_RECORD.finditer(text)]
        for cut in sorted([*cuts, *(found.start() for found in _BEFORE_A_RECORD.finditer(text))]):
            if text[start:cut].strip("\ufeff \t"):
                yield Found([*record, (number, text[start:cut])])
                record, start = [], cut
        record.append((number, text[start:]))
    yield Found(record)


def _skipped(source: Iterator[Raw]) -> list[Raw]:
    """Past a game that is too large: the first lines of the next, if it comes soon enough."""
    above: list[Raw] = []
    size = 0
    for count, raw in enumerate(source):
        if _OPENING.match(raw[1]):
            return [*above, raw]
        if raw[1].isspace():
            above = [raw]
        elif 0 < len(above) <= MAX_TITLE_LINES:
            above.append(raw)
        else:
            above = []
        size += len(raw[1])
        if size > _GAMES_SKIPPED * MAX_BYTES or count > _GAMES_SKIPPED * MAX_LINES:
            break
    return []

"""The layout of one game in text: headers, turns, closing lines and the comments among them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import attrs

from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.values.house_rule import HouseRule
from ..._core.words.language import Phrase
from .._failures import Place, failure
from .._limits import MAX_ASIDES, MAX_LINE_LENGTH
from .._record import SURROGATE, Record, count_turns
from .headers import PLAYERS_FIRST, Headers
from .lines import TAG, Line, Raw, kind_of, limited, line_of, numbered
from .quoting import QUOTED, unquoted
from .results import Closing
from .turns import Scorekeeper
from .words import as_turn, round_in

_VERSION_HEADER = re.compile(r"(?i)\ufeff?\s*+version\s*+[:=](?![,;])")
_ESCAPED_COMMENT = re.compile(rf"({QUOTED})\s*+")


def read(lines: list[Raw], house_rules: Sequence[HouseRule]) -> Record:
    """Where the players header has two meanings, the turns decide."""
    reader = _Reader(lines)
    try:
        return reader.record(house_rules)
    except ParseError as first:
        if not reader.headers.has_another_reading:
            raise
        try:
            return _Reader(lines, reading=1).record(house_rules)
        except ParseError as second:
            raise max(first, second, key=lambda error: error.line or 0) from None


def read_names(lines: list[Raw], house_rules: Sequence[HouseRule]) -> Sequence[str]:
    reader = _Reader(lines)
    reader.read_headers(up_to_the_players=True)
    if reader.headers.has_another_reading:
        with suppress(ParseError):
            return read(lines, house_rules).game.names
    return reader.headers.names


def read_tags(lines: list[Raw]) -> dict[str, str]:
    reader = _Reader(lines)
    reader.read_headers()
    return reader.tags()


def apply_steps(game: Game, text: str) -> Game:
    keeper = Scorekeeper(game)
    for raw in limited(numbered([text])):
        line = _checked(line_of(raw, (), typed=False))
        keeper.note(line, as_turn(line.text, game.names, typed=False))
    return keeper.game


class _Reader:
    def __init__(self, lines: list[Raw], reading: int = 0) -> None:
        self._lines = lines
        self._typed = not any(_VERSION_HEADER.match(text) for _, text in lines)
        self._comments: defaultdict[int, list[str]] = defaultdict(list)
        self.headers = Headers(typed=self._typed, reading=reading)

    def tags(self) -> dict[str, str]:
        return {_storable(key): _storable(text) for key, text in self.headers.tags().items()}

    def record(self, house_rules: Sequence[HouseRule]) -> Record:
        body, names = self.read_headers(), self.headers.names
        keeper = Scorekeeper(self.headers.start(house_rules), by_round=self._typed)
        try:
            return self._record(body, names, keeper)
        except ParseError as error:
            error.game = keeper.game
            raise

    def _record(self, body: list[Raw], names: Sequence[str], keeper: Scorekeeper) -> Record:
        closing, closed, asides = Closing(version=self.headers.version), False, 0
        for raw in body:
            if not (closed or closing.has_begun()) and keeper.note_written_turn(*raw):
                asides = 0
                continue
            line, turns = _checked(line_of(raw, names, typed=self._typed)), keeper.lines
            if line.text:
                closed = self._read_body_line(line, keeper, closing, closed=closed)
            if line.comment is not None:
                self._note_comment(line.comment, keeper.lines)
            asides = 0 if keeper.lines > turns else asides + bool(line.text)
            if asides > MAX_ASIDES:
                raise failure(
                    line.at(), Phrase("over {most} lines in a row hold no turn", most=MAX_ASIDES)
                )
        if self.headers.version and not closed:
            cause = Phrase(
                "the file is cut off: a record with a version header closes with a line 'end'"
            )
            raise failure(self._end(), cause)

        if keeper.lines in self._comments and count_turns(keeper.game) < keeper.lines:
            self._comments[keeper.lines - 1] += self._comments.pop(keeper.lines)  # An empty turn.
        comments = {turn: _storable("\n".join(lines)) for turn, lines in self._comments.items()}
        record, tags = closing.record(keeper.game), self.tags()
        return attrs.evolve(record, tags=tags, comments=comments) if tags or comments else record

    def read_headers(self, *, up_to_the_players: bool = False) -> list[Raw]:
        """Returns the lines after them."""
        headers, comments, body = self.headers, [], []
        for index, raw in enumerate(self._lines):
            line = _checked(line_of(raw, headers.names, typed=self._typed))
            if headers.names and line.text and self._kind(line).isupper():
                body = self._lines[index:]
                break
            comments.append(headers.add(line) if line.text else line.comment)
            if up_to_the_players and headers.names:
                break
        if not headers.names:
            is_empty = all(text.isspace() for _, text in self._lines)
            raise (
                failure(Place(1, 1), Phrase("the record is empty"))
                if is_empty
                else failure(self._end(), PLAYERS_FIRST)
            )
        for comment in filter(None, comments):
            self._note_comment(comment, 0)
        return body

    def _read_body_line(
        self, line: Line, keeper: Scorekeeper, closing: Closing, *, closed: bool
    ) -> bool:
        """Returns whether the record is closed now."""
        kind, turn = self._kind(line), as_turn(line.text, self.headers.names, typed=self._typed)
        if kind == "RESULT":
            closing.add(line, turn, keeper.game)
        elif closed:
            raise failure(line.at(), Phrase("nothing may follow 'end': move that to the bottom"))
        elif kind == "TURN":
            closing.check_before_a_turn(line, keeper.game)
            keeper.note_turn(line, turn)
        elif kind == "ROUND":
            keeper.check_round(line, round_in(line.text) or 0)
        elif not kind.isupper():
            raise failure(line.at(), Phrase("headers must come before the turns"))
        elif kind != "END" and not keeper.lines:
            raise failure(line.at(), self.headers.what_is_wrong(line.text))
        elif kind != "END":
            raise failure(
                line.at(),
                Phrase(
                    "expected a turn like '2. Bob: take 24' (a remark can go after a '#', and the"
                    " next game's title below a blank line)"
                ),
            )
        return closed or kind == "END"

    def _kind(self, line: Line) -> str:
        return kind_of(line.text[:MAX_LINE_LENGTH], self.headers.names, typed=self._typed)

    def _note_comment(self, comment: str, turn: int) -> None:
        if (self.headers.version or 0) > 1 and (escaped := _ESCAPED_COMMENT.fullmatch(comment)):
            with suppress(ParseError):
                self._comments[turn] += [unquoted(escaped[1])]
                return
        if comment.strip():
            self._comments[turn].append(comment.strip())

    def _end(self) -> Place:
        number, text = next(raw for raw in reversed(self._lines) if not raw[1].isspace())
        return Place(number, len(text.rstrip()) + 1)


def _checked(line: Line) -> Line:
    if len(line.text) > MAX_LINE_LENGTH and not TAG.fullmatch(line.text):
        raise failure(
            line.at(), Phrase("the line is over {most:,} characters long", most=MAX_LINE_LENGTH)
        )
    return line


def _storable(text: str) -> str:
    return SURROGATE.sub("\ufffd", text)

"""The layout of one game in text: headers, turns, closing lines and the comments among them."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from .._failures import Place, failure, located
from .._record import SURROGATE, Record, count_turns
from . import remarks, scores, tidy
from .headers import PLAYERS_FIRST, Headers, header_in
from .keys import END, PLAIN_STEPS, ROUND
from .lines import NUMBERED, TAG, Line, lines_of
from .quoting import LABEL, QUOTED, loosely, unquoted
from .turns import Scorekeeper

_VERSION_HEADER = re.compile(r"(?im)^[^\S\n]*+version[^\S\n]*+[:=](?![,;])")
_MOST_ASIDES = 20  # Lines such as scores and headings.
_ESCAPED_COMMENT = re.compile(rf"({QUOTED})\s*+")
_OPENS_WITH_A_STEP = re.compile(r"(?i)(?:roll|throw|take|steal|bust|[1-6w ]{7,})\b")


def read(text: str) -> Record:
    if not text.strip():
        raise failure(Place(text, 0), "the record is empty")
    return _Reader(text).record()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._typed = text, not _VERSION_HEADER.search(text)
        self._headers = Headers(typed=self._typed)
        self._comments: defaultdict[int, list[str]] = defaultdict(list)

    def record(self) -> Record:
        body = self._read_headers(lines_of(self._text, tidy.any_line if self._typed else None))
        keeper, closed = Scorekeeper(self._headers.start(), by_round=self._typed), False
        asides = 0
        for line in body:
            turns = keeper.lines
            if closed and line.text and not scores.is_scores(line.text, keeper.game.names):
                raise failure(line.at(), "nothing may follow 'end': move that to the bottom")
            if END.fullmatch(line.text):
                closed = True
            elif line.text:
                self._read_body_line(line, keeper)
            if line.comment is not None:
                self._note_comment(line, keeper.lines)
            asides = 0 if keeper.lines > turns else asides + bool(line.text)
            if asides > _MOST_ASIDES:
                raise failure(line.at(), f"over {_MOST_ASIDES} lines in a row hold no turn")
        if self._headers.version and not closed:
            cause = "the file is cut off: a record with a version header closes with a line 'end'"
            raise failure(Place(self._text, len(self._text)), cause)

        if keeper.lines in self._comments and count_turns(keeper.game) < keeper.lines:
            self._comments[keeper.lines - 1] += self._comments.pop(keeper.lines)  # An empty turn.
        comments = {turn: _storable("\n".join(lines)) for turn, lines in self._comments.items()}
        tags = {_storable(key): _storable(text) for key, text in self._headers.all_tags().items()}
        return Record(keeper.game, tags=tags, comments=comments)

    def _read_headers(self, lines: Iterator[Line]) -> Iterator[Line]:
        """Returns the lines after them."""
        headers, commented = self._headers, []
        for line in lines:
            if headers.names and line.text and self._opens_the_body(line.text):
                lines = itertools.chain([line], lines)
                break
            if (line := headers.add(line) if line.text else line).comment is not None:
                commented.append(line)
        if "players" not in headers:
            raise failure(Place(self._text, len(self._text)), PLAYERS_FIRST)
        for title in headers.titles if self._typed else ():
            remarks.check_title(title, rules_are_given="rules" in headers)
        for line in commented:
            self._note_comment(line, 0)
        return lines

    def _opens_the_body(self, text: str) -> bool:
        names = self._headers.names
        if header_in(text)[0] or TAG.match(text):
            return self._typed and remarks.is_turn(text, names)  # A player may be called "Date".
        tidied = tidy.turn_line(text, names) if self._typed else text
        is_other = END.fullmatch(text) or scores.is_scores(text, names)
        return bool(is_other or not tidied or self._is_turn(tidied))

    def _read_body_line(self, line: Line, keeper: Scorekeeper) -> None:
        names = keeper.game.names
        text = tidy.turn_line(line.text, names) if self._typed else line.text
        if NUMBERED.match(line.text):
            keeper.note_turn(line._replace(text=text))
        elif heading := ROUND.fullmatch(line.text):
            keeper.check_round(line, int(heading[1]))
        elif scores.is_scores(line.text, names) and not remarks.is_turn(line.text, names):
            located(line.at(), scores.check, line.text, keeper.game)
        elif self._is_turn(text):
            keeper.note_turn(line._replace(text=text))
        elif header_in(text)[0] or TAG.match(text):
            raise failure(line.at(), "headers must come before the turns")
        elif text:
            cause = "expected a turn like '2. Bob: take 24' (a remark can go after a '#')"
            raise failure(line.at(), cause)

    def _is_turn(self, text: str) -> bool:
        """A typed turn needs no number."""
        if NUMBERED.match(text) or not self._typed:
            return bool(NUMBERED.match(text))
        if not (label := LABEL.match(text)):
            return bool(_OPENS_WITH_A_STEP.match(text) or PLAIN_STEPS.fullmatch(text))
        name = loosely(" ".join((label["bare"] or "").split()))
        is_player = not name or name in map(loosely, self._headers.names)
        return is_player or bool(PLAIN_STEPS.fullmatch(text, label.end()))

    def _note_comment(self, line: Line, turn: int) -> None:
        comment = line.comment or ""
        if self._typed:
            hints_count = turn == 0 and "rules" not in self._headers
            remarks.check_comment(line, self._headers.names, hints_count=hints_count)
        if self._headers.version == 2 and (escaped := _ESCAPED_COMMENT.fullmatch(comment)):
            self._comments[turn].append(located(line.at(len(line.text)), unquoted, escaped[1]))
        elif comment.strip():
            self._comments[turn].append(comment.strip())


def _storable(text: str) -> str:
    return SURROGATE.sub("\ufffd", text)

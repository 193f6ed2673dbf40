"""Putting the lines of one game into its draft."""

from __future__ import annotations

import re
from contextlib import suppress

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._building.draft import Draft, PlacedText, ResultLine, TurnLine
from .._errors import Place
from .._limits import MAX_REPEATED, TOO_LONG_TO_REPEAT
from . import error_hints
from .line_kinds import GAME_HEADERS, GAME_OR_TITLE, Line, LineKind
from .players import parse_players
from .quoting import QUOTED, unquoted
from .score_lists import StatedScores

_IN_QUOTES = re.compile(rf"({QUOTED})\s*+")


class DraftBuilder:
    """A game or a heading, while its lines come in."""

    def __init__(self, draft: Draft, *, is_saved: bool = False) -> None:
        self.draft, self.is_saved = draft, is_saved
        self.heading: DraftBuilder | None = None
        self.is_ended = self.is_spaced = self.has_scores = self.has_result = False
        self._titles: list[str] = []
        self.remarks: list[Line] = []  # Titles and tags, which may speak of rules.
        self.size = 0  # Of the titles and tags.
        self.is_used = False  # Of a heading, once a game has taken it.
        self._has_gap = False
        self._last = Place(draft.line)
        self.scores_line: Line | None = None  # The one below its last turn.

    @property
    def has_only_headers(self) -> bool:
        """Whether it is typed, and has its players and no more than headers."""
        return "players" in self.draft.headers and not (self._has_body() or self.is_saved)

    @property
    def stated_scores(self) -> StatedScores | None:
        """The players and the final scores of a typed game, if a line states them."""
        line = self.scores_line
        if self.is_saved or not (line and isinstance(line.item, ResultLine)):
            return None
        return StatedScores(self.draft.names, line.item.text)

    @property
    def awaits_end(self) -> bool:
        return self.is_saved and not self.is_ended

    def lacks(self, opening: Line, loose: list[list[Line]]) -> bool:
        """Whether this `players` or `version` line is the game's own, and opens no other."""
        if opening.key == "version":
            return self.has_only_headers and len(loose) == 1
        headers = self.draft.headers
        is_near = len(loose) == 1 or not (any(loose) or self.draft.fault)
        return self.is_saved and "players" not in headers and not self._has_body() and is_near

    def room_for(self, lines: list[Line]) -> int:
        """How many of these lines come before a header that cannot be this game's."""
        given = {*self.draft.headers, *self.draft.tags}
        for index, line in enumerate(lines):
            if line.kind in (LineKind.HEADER, LineKind.TAG) and (
                self._has_body() or line.key in given
            ):
                return index
            given.add(line.key)
        return len(lines)

    def could_own(self, paragraph: list[Line]) -> bool:
        """Whether it could as well hold the last headers of this game."""
        kinds = {line.kind for line in paragraph} - {LineKind.COMMENT}
        return (
            bool(kinds)
            and LineKind.PROSE not in kinds
            and self.room_for(paragraph) == len(paragraph)
        )

    def add(self, line: Line) -> None:
        line = _with_its_number_sign(line) if line.kind is LineKind.TAG else line
        draft, kind = self.draft, line.kind
        if line.fault:
            draft.fail(line.at, line.fault)
        if line.item:
            self._add_item(line)
        elif kind is LineKind.HEADER or kind is LineKind.TAG:
            self._add_header(line)
        elif kind is LineKind.END:
            self.is_ended = self.has_result = True
        elif kind is LineKind.PROSE and not draft.fault:
            draft.fail(line.at, error_hints.explain_stray_prose(line.text, draft))
        if line.comment is not None:
            self._add_comment(line.comment)
        self._last = line.at

    def add_turn(self, turn: TurnLine) -> None:
        self.add(Line(LineKind.TURN, turn.at, turn))

    def add_own(self, paragraphs: list[list[Line]]) -> None:
        """Lines below the opening one, where no title can stand."""
        for index, paragraph in enumerate(paragraphs):
            self._has_gap |= index > 0
            for line in paragraph:
                self.add(line)

    def add_above(self, paragraphs: list[list[Line]]) -> None:
        """Lines above the opening one, where prose at the top of a paragraph is a title."""
        for paragraph in paragraphs:
            is_at_the_top = True
            for line in paragraph:
                is_at_the_top &= line.kind in (LineKind.PROSE, LineKind.COMMENT)
                if is_at_the_top and line.kind is LineKind.PROSE:
                    self._add_title(line)
                elif line.kind is LineKind.PROSE:
                    self.draft.fail(
                        line.at, line.fault or error_hints.explain_prose_among_headers(line.text)
                    )
                else:
                    self.add(line)

    def add_above_a_table(self, lines: list[Line]) -> None:
        """All but headers are its title, even "Stand: 12.1." or the upper of two rows of names."""
        for line in lines:
            are_names = line.key in ("date", "round") and not re.search("[0-9:]", line.text)
            holds_scores = line.kind is LineKind.RESULT or line.fault is GAME_OR_TITLE
            if holds_scores and not isinstance(line.fault, UnicodeError):
                self._add_title(line._replace(fault=None))
            elif line.kind is LineKind.PROSE or are_names:
                self._add_title(line)
            else:
                self.add(line)

    def add_without_players(self, lines: list[Line]) -> None:
        self.draft.line = lines[0].at.line if lines else self.draft.line
        blamed = error_hints.pick_prose_to_blame(lines)
        self.add_above([[line] for line in lines if line is not blamed])
        if blamed:
            self.add(blamed._replace(item=None))

    def finished(self) -> Draft:
        draft = self.draft
        draft.tags = self.own_tags()
        if self.heading:
            self._inherit(self.heading)
        if not (draft.names or draft.fault):
            draft.fail(draft.body[0].at if draft.body else self._last, error_hints.PLAYERS_FIRST)
        if len(draft.names) == 1 and not draft.fault:
            draft.fail(Place(draft.line), error_hints.only_player(draft.names[0]))
        if self.awaits_end:
            draft.fail(
                max([self._last, *(item.at for item in draft.body[-1:])]), error_hints.CUT_OFF
            )
        for line in () if self.is_saved else self.remarks:
            if cause := error_hints.explain_if_it_suggests_rules(
                line, rules_are_given="rules" in draft.headers
            ):
                draft.fail(line.at, cause)
        return draft

    def _inherit(self, heading: DraftBuilder) -> None:
        draft, above = self.draft, heading.draft
        if not heading.is_used:
            given = {key: value for key, value in above.headers.items() if key != "players"}
            draft.headers = given | draft.headers
            if above.comments:
                draft.comments[0] = above.comments[0] + draft.comments.get(0, [])
        elif heading.size > MAX_REPEATED:
            draft.fail(Place(draft.line), TOO_LONG_TO_REPEAT)
            return
        elif "rules" in above.headers and "rules" not in draft.headers:
            draft.fail(Place(draft.line), error_hints.explain_missing_rules(above.headers["rules"]))
        draft.tags = heading.own_tags() | draft.tags
        draft.fault = above.fault or draft.fault
        self.remarks += heading.remarks
        heading.is_used = True

    def own_tags(self) -> dict[str, str]:
        tags = self.draft.tags
        lines = self._titles + ([tags["title"]] if "title" in tags else [])
        return tags | ({"title": "\n".join(lines)} if lines else {})

    def _has_body(self) -> bool:
        return bool(self.draft.turns or self.draft.body or self.has_result)

    def _add_item(self, line: Line) -> None:
        assert line.item
        if self.is_ended and line.kind is not LineKind.RESULT:
            self.draft.fail(line.at, Phrase("nothing may follow 'end': move that to the bottom"))
        if type(line.item) is TurnLine:
            self.is_spaced |= self._has_gap and self.draft.turns > 0
            self._has_gap = self.has_scores = self.has_result = False
            self.scores_line = None
        elif line.kind is LineKind.RESULT:
            self.has_result = True
            if line.key == "scores":
                self.has_scores, self.scores_line = True, line
            if line.date and self.draft.tags.setdefault("date", line.date) != line.date:
                self.draft.fail(line.at, _tag_given_twice("date"))
        self.draft.add(line.item)

    def _add_title(self, line: Line) -> None:
        line = _with_its_number_sign(line)
        if line.fault:
            self.draft.fail(line.at, line.fault)
        self._titles.append(line.text.rstrip(",; \t").strip())
        self.size += len(line.text)
        self.remarks.append(line)
        if line.comment is not None:
            self._add_comment(line.comment)

    def _add_header(self, line: Line) -> None:
        draft, key = self.draft, line.key
        if self._has_body():
            draft.fail(line.at, Phrase("headers must come before the turns"))
        elif line.kind is LineKind.TAG:
            self._add_tag(line)
        elif key in draft.headers:
            draft.fail(line.at, Phrase("the header {key} is given twice", key=repr(key)))
        else:
            index = line.text.rfind(line.value) if line.value else len(line.text)
            draft.headers[key] = PlacedText(line.value, line.at.after(index))
            self.is_saved |= key == "version"
            if key in ("players", "version") and "players" in draft.headers:
                self.read_players()

    def read_players(self) -> None:
        text, at = self.draft.headers["players"]
        try:
            self.draft.names = parse_players(text, typed=not self.is_saved)
        except ParseError as error:
            self.draft.fail(at.after((error.column or 1) - 1), error)

    def _add_tag(self, line: Line) -> None:
        draft, key, value = self.draft, line.key, line.value
        if key in draft.tags:
            draft.fail(line.at, _tag_given_twice(key))
        if not self.is_saved and key.lower() in GAME_HEADERS:
            draft.fail(line.at, error_hints.explain_header_spelling(key.lower()))
        is_title = key == "title" and not (self.is_saved or line.text.startswith("["))
        literal = _in_quotes(value) if is_title else None
        draft.tags[key] = value if literal is None else literal
        self.size += len(line.text)
        if literal is None:
            self.remarks.append(line)

    def _add_comment(self, comment: str) -> None:
        """From version 2, a quoted string directly after the `#` gives a line exactly."""
        version = self.draft.headers.get("version")
        exact = _in_quotes(comment) if version and version.text != "1" else None
        if exact is not None or comment.strip():
            self.draft.add_comment(comment.strip() if exact is None else exact)


def _tag_given_twice(key: str) -> Phrase:
    return Phrase("the tag {key} is given twice", key=shown(key))


def _with_its_number_sign(line: Line) -> Line:
    """In a title or a tag, the `#` of "Game #3", "C#" or a web address starts no comment."""
    words, comment = line.text, line.comment
    if comment is None or words[:1] in "[" or (words[-1].isspace() and not comment[:1].isdigit()):
        return line
    text = f"{words}#{comment}".rstrip(",; \t")
    return line._replace(text=text, value=text[words.rfind(line.value) :].strip(), comment=None)


def _in_quotes(text: str) -> str | None:
    with suppress(ParseError):
        if found := _IN_QUOTES.fullmatch(text):
            return unquoted(found[1])
    return None

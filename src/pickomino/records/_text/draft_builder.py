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
    """Fills the draft of one game, or of a heading above several, as its lines come in."""

    def __init__(self, draft: Draft, *, is_saved: bool = False) -> None:
        """Prepare to fill `draft`, the parsed but unplayed form of a game, line by line.

        `is_saved` says that the game has a `version` header, so a program wrote it and no person.
        """
        self.draft, self.is_saved = draft, is_saved
        self.heading: DraftBuilder | None = None  # The lines above that hold for several games.
        self.is_ended = False  # Whether it has had its line `end`.
        self.has_gaps_between_turns = False
        # These three speak of what stands below its last turn.
        self.has_result = False
        self.has_scores = False
        self.scores_line: Line | None = None
        self.remarks: list[Line] = []  # Titles and tags, which must not pass for rules.
        self.size = 0  # The number of characters in its titles and tags.
        self.is_used = False  # Whether it is a heading that a game has taken.
        self._titles: list[str] = []
        self._has_gap = False  # Whether a blank line has come since its last turn.
        self._last = Place(draft.line)  # Where its latest line starts.

    @property
    def has_only_headers(self) -> bool:
        """Whether the game is typed, and has its `players` but no turn or result yet."""
        return "players" in self.draft.headers and not (self._has_turn_or_result() or self.is_saved)

    @property
    def stated_scores(self) -> StatedScores | None:
        """The players and the final scores of a typed game, if a line states them."""
        line = self.scores_line
        if self.is_saved or not (line and isinstance(line.item, ResultLine)):
            return None
        return StatedScores(self.draft.names, line.item.text)

    @property
    def awaits_end(self) -> bool:
        """Whether the game has a `version` header, and has not yet had its line `end`."""
        return self.is_saved and not self.is_ended

    def owns_opening_line(self, opening: Line, loose: list[list[Line]]) -> bool:
        """Return whether a `players` or `version` line continues this game's headers.

        If not, it starts the next game. `loose` has the paragraphs of unassigned lines between this
        game and `opening`, so more than one means that a blank line parts them.
        """
        if opening.key == "version":
            return self.has_only_headers and len(loose) == 1
        headers = self.draft.headers
        is_near = len(loose) == 1 or not (any(loose) or self.draft.fault)
        return (
            self.is_saved
            and "players" not in headers
            and not self._has_turn_or_result()
            and is_near
        )

    def count_lines_it_can_own(self, lines: list[Line]) -> int:
        """Return how many of these lines, from the first, can still belong to this game.

        The count stops at a header or tag that the game already has, or at any header or tag if the
        game has a turn or result.
        """
        given = {*self.draft.headers, *self.draft.tags}
        for index, line in enumerate(lines):
            is_a_header = line.kind in (LineKind.HEADER, LineKind.TAG)
            if is_a_header and (self._has_turn_or_result() or line.key in given):
                return index
            given.add(line.key)
        return len(lines)

    def could_be_last_headers(self, paragraph: list[Line]) -> bool:
        """Return whether a paragraph has headers but no prose, and this game could take it."""
        kinds = {line.kind for line in paragraph} - {LineKind.COMMENT}
        return (
            bool(kinds)
            and LineKind.PROSE not in kinds
            and self.count_lines_it_can_own(paragraph) == len(paragraph)
        )

    def add(self, line: Line) -> None:
        """Put a line and its comment in the draft, or note a fault if it cannot stand here."""
        line = _rejoin_number_sign(line) if line.kind is LineKind.TAG else line
        draft, kind = self.draft, line.kind
        if line.fault:
            draft.fail(line.at, line.fault)
        if line.item:
            self._add_to_body(line)
        elif kind is LineKind.HEADER or kind is LineKind.TAG:
            self._add_header_or_tag(line)
        elif kind is LineKind.END:
            self.is_ended = self.has_result = True
        elif kind is LineKind.PROSE and not draft.fault:
            draft.fail(line.at, error_hints.explain_stray_prose(line.text, draft))
        if line.comment is not None:
            self._add_comment(line.comment)
        self._last = line.at

    def add_turn(self, turn: TurnLine) -> None:
        self.add(Line(LineKind.TURN, turn.at, turn))

    def add_below_opening(self, paragraphs: list[list[Line]]) -> None:
        """Add to this game's draft the lines that stand below its `players` or `version` line.

        Free text among them is stored as the draft's parse error.
        """
        for index, paragraph in enumerate(paragraphs):
            self._has_gap |= index > 0
            for line in paragraph:
                self.add(line)

    def add_above_opening(self, paragraphs: list[list[Line]]) -> None:
        """Add to this game's draft the lines that stand above its `players` or `version` line.

        Free text at the top of a paragraph becomes the title. Elsewhere it is stored as the draft's
        parse error.
        """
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
        """Add the lines above a table. All but headers and comments become its title."""
        for line in lines:
            # The upper of two rows of column names may start with "Date" or "Round".
            are_names = line.key in ("date", "round") and not re.search("[0-9:]", line.text)
            holds_scores = line.kind is LineKind.RESULT or line.fault is GAME_OR_TITLE
            if holds_scores and not isinstance(line.fault, UnicodeError):
                self._add_title(line._replace(fault=None))
            elif line.kind is LineKind.PROSE or are_names:
                self._add_title(line)
            else:
                self.add(line)

    def add_without_players(self, lines: list[Line]) -> None:
        """Add to the draft the lines above the first turn of a game that has no `players` header.

        The line of free text that is most likely a mistyped header is stored as the draft's parse
        error. Other free text becomes the title.
        """
        self.draft.line = lines[0].at.line if lines else self.draft.line
        blamed = error_hints.pick_prose_to_blame(lines)
        self.add_above_opening([[line] for line in lines if line is not blamed])
        if blamed:
            self.add(blamed._replace(item=None))

    def finish(self) -> Draft:
        """Complete and return the draft of this game, after its last line has been added.

        It inherits the tags and headers of a heading above several games. A parse error is stored
        in it, not raised, if it lacks players or a required `end`, or if a title or tag looks like
        rules.
        """
        draft = self.draft
        draft.tags = self.own_tags()
        if self.heading:
            self._inherit(self.heading)
        if not (draft.names or draft.fault):
            draft.fail(draft.body[0].at if draft.body else self._last, error_hints.PLAYERS_FIRST)
        if len(draft.names) == 1 and not draft.fault:
            draft.fail(Place(draft.line), error_hints.only_player(draft.names[0]))
        if self.awaits_end:
            last_place = max([self._last, *(item.at for item in draft.body[-1:])])
            draft.fail(last_place, error_hints.CUT_OFF)
        if not self.is_saved:
            has_rules = "rules" in draft.headers
            for line in self.remarks:
                cause = error_hints.explain_if_it_suggests_rules(line, rules_are_given=has_rules)
                if cause:
                    draft.fail(line.at, cause)
        return draft

    def _inherit(self, heading: DraftBuilder) -> None:
        """Copy into this game's draft the tags of `heading`, the lines above a group of games.

        Only the first game below the heading gets its headers and comments too. A later game gets a
        parse error if it lacks the `rules` that the heading has, or if the heading is too long.
        """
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
        """Return the draft's tags, with all its title lines joined as the tag `title`."""
        tags = self.draft.tags
        lines = self._titles + ([tags["title"]] if "title" in tags else [])
        return tags | ({"title": "\n".join(lines)} if lines else {})

    def _has_turn_or_result(self) -> bool:
        return bool(self.draft.turns or self.draft.body or self.has_result)

    def _add_to_body(self, line: Line) -> None:
        """Add a line's turn, round or result to the draft's body."""
        assert line.item
        if self.is_ended and line.kind is not LineKind.RESULT:
            self.draft.fail(line.at, Phrase("nothing may follow 'end': move that to the bottom"))
        if type(line.item) is TurnLine:
            self.has_gaps_between_turns |= self._has_gap and self.draft.turns > 0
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
        """Append a line's text to the game's title, and keep its comment or error."""
        line = _rejoin_number_sign(line)
        if line.fault:
            self.draft.fail(line.at, line.fault)
        self._titles.append(line.text.rstrip(",; \t").strip())
        self.size += len(line.text)
        self.remarks.append(line)
        if line.comment is not None:
            self._add_comment(line.comment)

    def _add_header_or_tag(self, line: Line) -> None:
        """Store a header or tag in the draft, or an error if it is repeated or below a turn."""
        draft, key = self.draft, line.key
        if self._has_turn_or_result():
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
        """Set the draft's names from its `players` header, or note the fault in that header."""
        text, at = self.draft.headers["players"]
        try:
            self.draft.names = parse_players(text, typed=not self.is_saved)
        except ParseError as error:
            self.draft.fail(at.after((error.column or 1) - 1), error)

    def _add_tag(self, line: Line) -> None:
        """Store a tag in the draft, with a parse error if it is repeated or may mean a header."""
        draft, key, value = self.draft, line.key, line.value
        if key in draft.tags:
            draft.fail(line.at, _tag_given_twice(key))
        if not self.is_saved and key.lower() in GAME_HEADERS:
            draft.fail(line.at, error_hints.explain_header_spelling(key.lower()))
        is_title = key == "title" and not (self.is_saved or line.text.startswith("["))
        literal = _unquote_whole(value) if is_title else None
        draft.tags[key] = value if literal is None else literal
        self.size += len(line.text)
        if literal is None:
            self.remarks.append(line)

    def _add_comment(self, comment: str) -> None:
        """Add a line of comment to the draft's latest turn, or to the game if it has no turn yet.

        It is trimmed, and dropped if blank. From version 2 of the format, a comment that is one
        quoted string is stored exactly as quoted.
        """
        version = self.draft.headers.get("version")
        exact = _unquote_whole(comment) if version and version.text != "1" else None
        if exact is not None or comment.strip():
            self.draft.add_comment(comment.strip() if exact is None else exact)


def _tag_given_twice(key: str) -> Phrase:
    return Phrase("the tag {key} is given twice", key=shown(key))


def _rejoin_number_sign(line: Line) -> Line:
    """Return a title or tag with its comment put back, if the `#` is as in "Game #3" or "C#"."""
    words, comment = line.text, line.comment
    if comment is None or not words or words.startswith("["):
        return line
    if words[-1].isspace() and not comment[:1].isdigit():
        return line
    text = f"{words}#{comment}".rstrip(",; \t")
    return line._replace(text=text, value=text[words.rfind(line.value) :].strip(), comment=None)


def _unquote_whole(text: str) -> str | None:
    """Return the words of a text that is one quoted string, or `None` for any other text."""
    with suppress(ParseError):
        if found := _IN_QUOTES.fullmatch(text):
            return unquoted(found[1])
    return None

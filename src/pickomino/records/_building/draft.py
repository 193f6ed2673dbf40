"""A game as it is written down, in text or in a table, before it is replayed."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import attrs

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._errors import Place, parse_error_at


class PlacedText(NamedTuple):
    """A header's value or a table's cell, and where it starts."""

    text: str
    at: Place


class TurnLine(NamedTuple):
    """A line that holds a turn, split into its number, its mover's name and its steps.

    The two indexes say where in the line the name and the steps start.
    """

    at: Place
    number: int | None
    name: str | None
    steps: str
    name_index: int = 0
    steps_index: int = 0


class RoundLine(NamedTuple):
    """A line such as "Round 2"."""

    at: Place
    number: int


class ResultLine(NamedTuple):
    """A line that states the `scores`, the `winner`, the `places` or who has `resigned`."""

    at: Place
    key: str
    text: str


@attrs.define
class NotedResult:
    """A result in a table. Its lists go by seat, and 0 is no place or no tile."""

    at: Place
    scores: list[int] = attrs.Factory(list)
    places: list[int] = attrs.Factory(list)
    tiles: list[int] = attrs.Factory(list)
    winners: list[PlacedText] = attrs.Factory(list)
    is_resigned: bool = False


BodyItem: TypeAlias = TurnLine | RoundLine | ResultLine | NotedResult


@attrs.define
class Draft:
    """The headers, tags, comments and body of one game, which starts on that line of its file."""

    line: int
    sheet: str | None = None
    headers: dict[str, PlacedText] = attrs.Factory(dict)
    names: tuple[str, ...] = ()
    tags: dict[str, str] = attrs.Factory(dict)
    comments: dict[int, list[str]] = attrs.Factory(dict)
    body: list[BodyItem] = attrs.Factory(list)
    turns: int = 0
    fault: ParseError | None = None
    """The earliest fault that shows without a replay."""
    unread_text: str = ""
    """A saved game's whole text, if only its names, tags and number of turns have been read."""

    @property
    def is_typed(self) -> bool:
        """Whether a person typed the game, which shows in its having no `version` header."""
        return "version" not in self.headers

    def add(self, item: BodyItem) -> None:
        """Append a parsed turn, round or result line to this game's `body`, and count the turns.

        Once the draft has a parse error, turns are still counted, but nothing is appended.
        """
        self.turns += type(item) is TurnLine
        if not self.fault:
            self.body.append(item)

    def add_comment(self, text: str) -> None:
        """Add a line of comment to the latest turn, or to the whole game if it has no turn yet."""
        self.comments.setdefault(self.turns, []).append(text)

    def fail(self, at: Place, cause: Phrase | ValueError) -> None:
        """Store `cause` as this draft's one parse error, located at `at`, without raising it.

        An error that is already stored for the same or an earlier line is kept instead.
        """
        if not self.fault or at.line < (self.fault.line or 0):
            self.fault = parse_error_at(at, cause)

"""A game as it is written down, in text or in a table, before it is replayed."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import attrs

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._errors import Place, parse_error_at


class PlacedText(NamedTuple):
    text: str
    at: Place


class TurnLine(NamedTuple):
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
    """A closing line, such as the scores."""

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
    line: int
    sheet: str | None = None
    headers: dict[str, PlacedText] = attrs.Factory(dict)
    names: tuple[str, ...] = ()
    tags: dict[str, str] = attrs.Factory(dict)
    comments: dict[int, list[str]] = attrs.Factory(dict)
    body: list[BodyItem] = attrs.Factory(list)
    turns: int = 0
    fault: ParseError | None = None
    """The first that shows without a replay."""

    @property
    def is_typed(self) -> bool:
        return "version" not in self.headers

    def add(self, item: BodyItem) -> None:
        self.turns += type(item) is TurnLine
        if self.body and type(self.body[0]) is NotedResult:
            self.fail(item.at, Phrase("this is no row of the table above"))
        if not self.fault:
            self.body.append(item)

    def add_comment(self, text: str) -> None:
        """It belongs to the last turn, or else to the whole game."""
        self.comments.setdefault(self.turns, []).append(text)

    def fail(self, at: Place, cause: Phrase | ValueError) -> None:
        if not self.fault or at.line < (self.fault.line or 0):
            self.fault = parse_error_at(at, cause)

"""What was found in one table: its games, what was left out, and any doubt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import attrs

from ...._core.words.language import Phrase
from ..doubts import Answer, DoubtError, new_doubt
from ..left_out import LeftOut, Reason
from .cells import Content
from .table import Column, Table


class Shape(Enum):
    ROW_FOR_EACH_PLAYER = auto()
    PAIRS = auto()
    LISTS = auto()
    COLUMN_FOR_EACH_PLAYER = auto()
    COLUMN_FOR_EACH_GAME = auto()
    STANDINGS = auto()
    NONE = auto()


class Fault(NamedTuple):
    """Something wrong in a table that costs one game alone."""

    line: int
    cause: Phrase
    column: Column | None = None
    """The column without which there would not be this fault, if there is one."""


@attrs.define
class NotedGame:
    """One game as a table gives it, whatever the table's shape. The lists go by seat."""

    line: int
    names: list[str] = attrs.Factory(list)
    scores: list[int] = attrs.Factory(list)
    places: Sequence[int] = ()
    """Empty if the table has no places, and otherwise 0 for a player who has none."""
    tiles: Sequence[int] = ()
    """Each player's highest tile, noted in the same way as the places."""
    winners: Sequence[tuple[int, str]] = ()
    """The line and the text of each cell that names a winner."""
    marked: Sequence[int] = ()
    """The seats whose scores have a star or a trophy, which parts a tie for the most worms."""
    is_resigned: bool = False
    headers: dict[str, str] = attrs.Factory(dict)
    """Its rules and tags, by the keys of the text form."""
    comments: Sequence[str] = ()
    fault: Fault | None = None

    def fail(self, line: int, cause: Phrase, column: Column | None = None) -> None:
        """Store why this game is invalid and at which row, unless an earlier fault is stored.

        Nothing is raised. If a `column` is given, the error will advise leaving it out.
        """
        self.fault = self.fault or Fault(line, cause, column)


def sums_up(last: NotedGame, games: Sequence[NotedGame]) -> bool:
    """Return whether each score in `last` is that player's sum over two or more `games`."""
    return len(games) > 1 and sums_by_player([last]) == sums_by_player(games)


def has_the_highest(last: NotedGame, games: Sequence[NotedGame]) -> bool:
    """Return whether each score in `last` is that player's best in two or more `games`."""
    highest: Counter[str] = Counter()
    for game in games:
        highest |= sums_by_player([game])
    return len(games) > 1 and sums_by_player([last]) == highest


def sums_by_player(games: Iterable[NotedGame]) -> Counter[str]:
    sums: Counter[str] = Counter()
    for game in games:
        sums.update(dict(zip(game.names, game.scores, strict=True)))
    return sums


@attrs.define(eq=False)
class Reading:
    """The outcome of reading one table."""

    table: Table
    is_only_table: bool
    """Whether the file has no other table."""
    has_names: bool = True
    """Whether it has a row of names of its own."""
    shape: Shape = Shape.NONE
    games: list[NotedGame] = attrs.Factory(list)
    left_out: list[LeftOut] = attrs.Factory(list)
    doubt: DoubtError | None = None
    """The doubt to ask first, if there are any."""
    has_games_the_other_way: bool = False
    """Whether it would have a possible game if the players were along its other edge."""
    may_hold_places: list[tuple[Table, Column, str]] = attrs.Factory(list)
    """The columns that were read as worms without being named so, and the kind to confirm each."""

    @property
    def sheet(self) -> str | None:
        return self.table.grid.sheet

    @property
    def heading(self) -> str:
        """The last line of text above the table, or "" if there is none."""
        grid, block = self.table.grid, self.table.block
        if block.heading:
            return " ".join(block.heading[-1].filled)
        return grid.line_above if block.first_row == grid.rows[0].number else ""

    @property
    def titles(self) -> list[str]:
        """The name of the table's sheet and the line of text above the table, where these exist."""
        return [title for title in (self.sheet, self.heading) if title]

    @property
    def is_given(self) -> bool:
        """Whether the user's option `rows` says to read the table's first row."""
        return self.table.block.first_row in self.table.grid.given_rows

    def ask(self, line: int, question: Phrase, *answers: Answer, first: bool = False) -> None:
        """Store a question for the user about row `line` in `self.doubt`, as an unraised error.

        Only one question is kept. If there is one already, the new one is dropped, unless `first`
        is true, in which case it replaces the old one.
        """
        if first or not self.doubt:
            self.doubt = new_doubt(self.sheet, line, question, answers)

    def leave_out_column(self, table: Table, column: Column, reason: Reason) -> None:
        """Add a report to `self.left_out` that this column was not read. The table is unchanged."""
        self.left_out.append(table.report_column(column, reason))

    def leave_out_rows(self, table: Table, indexes: Iterable[int], reason: Reason) -> None:
        """Add reports to `self.left_out` that these rows were not read. The table is unchanged."""
        self.left_out += table.report_rows(indexes, reason)

    def leave_out_unread_columns(self, table: Table, read: Iterable[Column]) -> None:
        """Add to `self.left_out` each column outside `read` that has numbers or is ignored."""
        read = set(read)
        for column in table.columns:
            if column not in read and column.kind == "ignore":
                self.leave_out_column(table, column, "caller")
            elif column not in read and (column.number_count or column.contents[Content.LIST]):
                is_a_summary = column.kind in ("total", "tally")
                self.leave_out_column(table, column, "summary" if is_a_summary else "extra")

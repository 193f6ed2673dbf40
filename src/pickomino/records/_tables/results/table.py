"""A table of results as named columns, and the options that refer to its rows and columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import attrs

from ...._core.support.arguments import shown
from ...._core.words.language import Phrase
from ..._text.quoting import tidy_name
from ..choices import Choices, letters_of
from ..left_out import LeftOut, Reason
from ..words import LABEL_KINDS, NAME_KINDS, SCORE_KINDS, is_word_for, meanings_of, parts_of
from .blocks import Block, used_positions
from .cells import (
    LOWEST_TILE,
    Content,
    content_of,
    has_digit,
    is_a_ditto_mark,
    is_a_possible_score,
    score_in,
)
from .grid import Grid, name_key

# A name of several known words, such as "total worms", has the first of these that fits.
_KINDS_BY_STRENGTH = (
    *("total", "other", "tally", "place", "tile", *SCORE_KINDS, "winner", "date"),
    *("comment", "game", "round", "table", "period", "first name", "name"),
)


@attrs.define(slots=False, eq=False)
class Column:
    """One column of a table."""

    name: str
    position: int
    """Its position in the sheet, where A is 0. In a turned table, it is the number of a row."""
    cells: list[str]
    kind: str = ""
    """What it holds: one of `words.KINDS`, "player", "ignore", or "" if that is unknown."""
    is_given: bool = False
    """Whether the caller has said what it holds."""
    player: str = attrs.Factory(lambda self: self.name, takes_self=True)
    """The name of the player whose column it is, such as "Ann" for the column "Ann worms"."""
    header: str = attrs.Factory(lambda self: self.name, takes_self=True)
    """Its name in the sheet, for messages and options. It is "Ann G2" where `name` is "Ann"."""

    @cached_property
    def values(self) -> Counter[str]:
        """How often each filled cell occurs."""
        return Counter(filter(None, self.cells))

    @cached_property
    def contents(self) -> Counter[Content]:
        """How many of the column's filled cells are scores, dates, text and so on."""
        contents: Counter[Content] = Counter()
        for cell, uses in self.values.items():
            contents[content_of(cell)] += uses
        return contents

    @property
    def number_count(self) -> int:
        return self.contents[Content.SCORE] + self.contents[Content.NUMBER]

    @property
    def holds_words(self) -> bool:
        """Whether the column has more cells of text than of numbers and dates."""
        return self.contents[Content.TEXT] > self.number_count + self.contents[Content.DATE]

    @property
    def holds_numbers(self) -> bool:
        return self.number_count > 0 and not self.holds_words

    @property
    def holds_possible_scores(self) -> bool:
        """Whether at least half of the column's numbers could be a player's worms."""
        possible = sum(uses for cell, uses in self.values.items() if is_a_possible_score(cell))
        return 0 < self.number_count <= 2 * possible


@attrs.define(slots=False, eq=False)
class Table:
    """A block as columns of equal length. A row is known by its index in those columns."""

    grid: Grid
    block: Block
    columns: list[Column]
    row_numbers: list[int]
    """Each row's number in the sheet. In a turned table, it is the position of a column."""
    gaps: list[bool]
    """A flag for each row that says whether an empty row stands above it."""
    turned_from: Table | None = None
    """The table as it stands in the sheet, if this one has its rows and columns swapped."""

    @classmethod
    def from_block(cls, grid: Grid, block: Block) -> Table:
        """Return the cells of one table in a sheet as named columns, each with its likely kind."""
        columns = []
        for position in used_positions([*([block.names] if block.names else []), *block.rows]):
            name = tidy_name(block.names.cell(position).strip(" :*")) if block.names else ""
            cells = [row.cells[position] if position < len(row.cells) else "" for row in block.rows]
            given_kind = grid.given_kind(name, position) if grid.choices.columns else ""
            columns.append(new_column(name, position, cells, given_kind))
        numbers = [row.number for row in block.rows]
        return cls(grid, block, columns, numbers, [row.follows_a_gap for row in block.rows])

    def of_kind(self, *kinds: str) -> list[Column]:
        """Return the columns of these kinds, such as "date" or "" (unknown), kind by kind."""
        return [column for kind in kinds for column in self.columns if column.kind == kind]

    def with_rows(self, indexes: Sequence[int]) -> Table:
        """Return the table with these rows alone. A row that is removed counts as a gap."""
        columns = [
            attrs.evolve(column, cells=[column.cells[index] for index in indexes])
            for column in self.columns
        ]
        kept = {-1, *indexes}
        return attrs.evolve(
            self,
            columns=columns,
            row_numbers=[self.row_numbers[index] for index in indexes],
            gaps=[self.gaps[index] or index - 1 not in kept for index in indexes],
        )

    def with_columns(self, columns: Sequence[Column]) -> Table:
        return attrs.evolve(self, columns=list(columns))

    def turned(self, names: Sequence[str], games: Sequence[Column]) -> Table:
        """Return a transposed table, with a column for each player and a row for each game.

        `names` has the player of each row of this table, and `games` are its columns of scores.
        """
        labels = Column("", self.block.first_row, [column.name for column in games])
        labels.kind = "date" if labels.contents[Content.DATE] * 2 > len(games) else "game"
        columns = [labels]
        for index, (name, number) in enumerate(zip(names, self.row_numbers, strict=True)):
            given_kind = "player" if number in self.grid.given_rows else ""
            cells = [column.cells[index] for column in games]
            columns.append(new_column(name, number, cells, given_kind))
        positions = [column.position for column in games]
        return Table(self.grid, self.block, columns, positions, [False] * len(games), self)

    # The methods below speak of rows and columns as they stand in the sheet. In a turned table,
    # they pass the matter on to the original, with the two swapped.

    def line_of(self, index: int) -> int:
        """Return the sheet's row number for the game at `index`.

        If the sheet has a column for each game, that is the number of the header row.
        """
        return self.block.first_row if self.turned_from else self.row_numbers[index]

    def line_of_column(self, column: Column) -> int:
        """Return the number of the sheet's row that holds this column's name."""
        return column.position if self.turned_from else self.block.first_row

    def is_row_given(self, index: int) -> bool:
        """Return whether the user's options say explicitly to read the table's row at `index`."""
        if self.turned_from:
            return self.turned_from.column_at(self.row_numbers[index]).is_given
        return self.row_numbers[index] in self.grid.given_rows

    def is_hidden(self, column: Column) -> bool:
        hidden = () if self.turned_from else self.grid.hidden_columns
        return any(column.position in run for run in hidden)

    def column_at(self, position: int) -> Column:
        return self._columns_by_position[position]

    @cached_property
    def _columns_by_position(self) -> dict[int, Column]:
        return {column.position: column for column in self.columns}

    @cached_property
    def _uses_of_names(self) -> Counter[object]:
        return Counter(name_key(column.header) for column in self.columns)

    def column_in_words(self, column: Column) -> Phrase:
        """Return words such as "the column 'Rounds'", for use in a question."""
        if self.turned_from:
            return _row_in_words(column.position, column.name)
        if not column.name:
            return Phrase("column {letters}", letters=letters_of(column.position))
        return Phrase("the column {column}", column=shown(column.header))

    def row_in_words(self, index: int, label: str) -> Phrase:
        """Return words such as "the row 'Final'", for use in a question."""
        if original := self.turned_from:
            return original.column_in_words(original.column_at(self.row_numbers[index]))
        return _row_in_words(self.row_numbers[index], label)

    def choices_for_columns(self, columns: Iterable[Column], kind: str) -> Choices:
        """Return the user's reading options, extended to say what these columns hold.

        `kind` is such as "player", "worms" or "ignore".
        """
        if self.turned_from:
            numbers = [column.position for column in columns]
            return self._choices_for_sheet_rows(numbers, "ignore" if kind == "ignore" else "read")
        return self.choices_for_kinds(dict.fromkeys(columns, kind))

    def choices_for_kinds(self, kinds: Mapping[Column, str]) -> Choices:
        """Return the user's reading options, extended to give each of these columns its kind."""
        return self.grid.choices.with_columns({self._key_for(c): kind for c, kind in kinds.items()})

    def choices_for_rows(self, indexes: Iterable[int], role: str) -> Choices:
        """Return the user's reading options, extended to "read" or "ignore" (`role`) these rows."""
        numbers = [self.row_numbers[index] for index in indexes]
        if original := self.turned_from:
            kind = "ignore" if role == "ignore" else "worms"
            return original.choices_for_columns(map(original.column_at, numbers), kind)
        return self._choices_for_sheet_rows(numbers, role)

    def report_column(self, column: Column, reason: Reason) -> LeftOut:
        """Return a `LeftOut` that says that this column was not read, and why."""
        if self.turned_from:
            return LeftOut(reason, self.grid.sheet, (column.position, column.position))
        return LeftOut(reason, self.grid.sheet, column=column.header or letters_of(column.position))

    def report_rows(self, indexes: Iterable[int], reason: Reason) -> list[LeftOut]:
        """Return a `LeftOut` with this reason for each unbroken range of the rows at `indexes`."""
        numbers = [self.row_numbers[index] for index in indexes]
        if original := self.turned_from:
            return [original.report_column(original.column_at(n), reason) for n in numbers]
        return self.grid.report_rows(numbers, reason)

    def _choices_for_sheet_rows(self, numbers: Iterable[int], role: str) -> Choices:
        """Return the user's reading options, extended to "read" or "ignore" these row numbers."""
        columns = self.block.columns if role == "ignore" else None
        return self.grid.choices.with_rows(self.grid.row_choices(numbers, role, columns))

    def _key_for(self, column: Column) -> str:
        """Return how the option `columns` can name this column: by its header, or by letters."""
        name = column.header
        is_unique = self._uses_of_names[name_key(name)] == 1
        if name and name.isprintable() and is_unique and not name.startswith("$"):
            return name
        return self.grid.key_for_letters(column.position)


def new_column(name: str, position: int, cells: list[str], given_kind: str) -> Column:
    """Return a column with its kind, such as "date" or "worms", guessed from its header and cells.

    `given_kind` is what the user has said that it holds. Unless it is "", it replaces the guess.
    """
    column = Column(name, position, cells, is_given=bool(given_kind))
    if given_kind == "player" and _holds_only_names(column):
        given_kind = "name"  # "player" is also a name for the column of names.
    column.kind = given_kind or _kind_by_name(column)
    is_about_games = column.kind in (*LABEL_KINDS, "site") or column.contents[Content.DATE]
    if (
        is_about_games
        and column.contents[Content.TEXT]
        and any(map(is_a_ditto_mark, column.values))
    ):
        return attrs.evolve(column, cells=_without_ditto_marks(cells))
    return column


def _without_ditto_marks(cells: Sequence[str]) -> list[str]:
    """Return the cells, with each ditto mark replaced by the last filled cell above it."""
    written_out, above = [], ""
    for cell in cells:
        written_out.append(above if above and is_a_ditto_mark(cell) else cell)
        above = written_out[-1] or above
    return written_out


def is_label_of_a_game(name: str) -> bool:
    """Return whether this is a date, a number, or a name such as "Game 2" or "G2"."""
    if content_of(name) in (Content.DATE, Content.SCORE, Content.NUMBER):
        return True
    kinds, rest, number = parts_of(name)
    is_of_a_game = not kinds.isdisjoint([*LABEL_KINDS, *SCORE_KINDS, "turn"]) or len(rest) <= 2
    return number is not None and is_of_a_game and kinds.isdisjoint([*NAME_KINDS, "total", "place"])


def _holds_only_names(column: Column) -> bool:
    """Return whether the column has no number, and has a capitalised word that is no score."""
    has_a_name = any(cell[0].isupper() and not is_word_for("score", cell) for cell in column.values)
    return has_a_name and column.holds_words and not column.number_count


def _kind_by_name(column: Column) -> str:
    """Return what a column holds to judge by its header, such as "date", or "" if unknown."""
    meanings = meanings_of(column.name)
    if "site" in meanings and column.holds_words and not any(map(has_digit, column.values)):
        return "site"  # The Dutch "plaats" is both a site and a place.
    if "start" in meanings and not any("=" in cell for cell in column.values):
        return "other"  # It holds each player's seat, and not the position of the tiles.
    if meanings[:1] == ("tile",) and _counts_tiles(column):
        return "other"
    if meanings:
        return "" if meanings[0] == "unsure" else meanings[0]
    kinds, rest, number = parts_of(column.name)
    if rest or (number is not None and kinds.isdisjoint([*NAME_KINDS, *SCORE_KINDS, "place"])):
        return "total" if "total" in kinds and not rest else ""
    kinds |= {"name"} if "players" in kinds else set()
    if "name" in kinds and column.holds_words:
        kinds -= {"tally"}  # "Who played" has names, where "Games played" has numbers.
    kind = next((kind for kind in _KINDS_BY_STRENGTH if kind in kinds), "")
    # Above scores, "Player 1" is the name of a player.
    return "" if kind == "name" and column.holds_numbers else kind


def _counts_tiles(column: Column) -> bool:
    """Return whether a column of tiles has numbers that are all too low to be tiles."""
    numbers = [number for number in map(score_in, column.values) if number is not None]
    return any(numbers) and max(numbers) < LOWEST_TILE


def _row_in_words(number: int, label: str) -> Phrase:
    if label:
        return Phrase("the row {label}", label=shown(label))
    return Phrase("row {row}", row=number)

"""The cells of a worksheet or a CSV file, and what the caller has said about them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from ...._core.words.language import Phrase
from ..._text.quoting import comparable_name
from ..choices import Choices, RowChoice, kind_meant_by, letters_of
from ..left_out import LeftOut, Reason
from ..words import LABEL_KINDS, meanings_of, words_in
from .cells import has_numbers, is_a_list, is_a_possible_score, is_counting

MAX_ROWS = 500_000
MAX_CELLS = 10_000_000
MAX_CHARACTERS = 2**27
TOO_LARGE = Phrase(
    "a table of results may have {rows:,} rows, {cells:,} cells and {size} MiB at most: split the"
    " file",
    rows=MAX_ROWS,
    cells=MAX_CELLS,
    size=MAX_CHARACTERS // 2**20,
)


class Row(NamedTuple):
    number: int
    cells: list[str]
    """The cells from column A, without white space at their ends."""
    follows_a_gap: bool = False
    line: str = ""
    """The row as it stands in a CSV file."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def cell_count(self) -> int:
        """The number of cells that are filled."""
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        """The row as one line: as it stands in a CSV file, or its filled cells joined by tabs."""
        return self.line or "\t".join(self.filled).replace("\n", " ")

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


@attrs.define(slots=False, eq=False)
class Grid:
    """The rows of one worksheet or CSV file that may hold tables of results."""

    sheet: str | None
    rows: list[Row]
    """The rows that are not empty."""
    choices: Choices
    hidden_columns: Sequence[range] = ()
    comments: list[tuple[int, str]] = attrs.Factory(list)
    """The number and the text of each line that starts with `# `."""
    is_one_of_several: bool = False
    """Whether other sheets are read too, so that an option must name this one."""
    line_above: str = ""
    """The last line of text before the rows of a CSV file."""

    def rows_to_read(self) -> tuple[list[Row], list[LeftOut]]:
        """Return the sheet's rows without those that the user ignores, and reports of those."""
        rows = list(map(_with_label_and_number_joined, self.rows))
        if not _has_scores_in_cells_of_their_own(rows):
            rows = list(map(_with_named_scores_joined, rows))
        choices = self.choices.rows_on(self.sheet)
        if not choices:
            return rows, []
        kept, ignored = [], []
        for row in rows:
            rest = self._without_ignored_cells(row, choices)
            if rest is not row:
                ignored.append(row.number)
            if any(rest.cells):
                kept.append(rest)
        return kept, self.report_rows(ignored, "caller")

    def report_rows(self, numbers: Iterable[int], reason: Reason) -> list[LeftOut]:
        """Return a `LeftOut` with this reason for each range of consecutive row numbers."""
        return [LeftOut(reason, self.sheet, run) for run in runs_of(numbers)]

    @cached_property
    def given_rows_of_names(self) -> frozenset[int]:
        """The numbers of the rows that the user has declared to be header rows, as 3 in `3-14`."""
        return frozenset(c.first for c in self.choices.rows_on(self.sheet) if c.role == "table")

    @cached_property
    def given_rows(self) -> frozenset[int]:
        """The numbers of the sheet's rows that the user's option `rows` says to read."""
        wanted = [c for c in self.choices.rows_on(self.sheet) if c.role != "ignore"]
        return frozenset(
            row.number
            for row in (self.rows if wanted else ())
            if any(choice.first <= row.number <= choice.last for choice in wanted)
        )

    def given_kind(self, name: str, position: int) -> str:
        """Return what the user's option `columns` says that a column holds, such as "worms", or "".

        The column is matched by its header `name`, or by the letters of its `position` (0 is A).
        """
        letters, prefix = letters_of(position), f"{self.sheet}!" if self.sheet else ""
        kind = ""
        for key, role in self.choices.columns.items():
            bare_key = key.removeprefix(prefix)
            is_its_letter = bare_key.upper() == f"${letters}" or (
                bare_key.upper() == letters and comparable_name(letters) not in self._short_cells
            )
            if is_its_letter or (name and name_key(bare_key) == name_key(name)):
                kind = kind_meant_by(role)
        return kind

    def key_for_letters(self, position: int) -> str:
        """Return a key for the option `columns` that names this position alone (0 is column A).

        It is such as "C", or "$C" if a cell reads "C", or "May!C" if there are several sheets.
        """
        letters = letters_of(position)
        key = f"${letters}" if comparable_name(letters) in self._short_cells else letters
        return f"{self.sheet}!{key}" if self.is_one_of_several else key

    def row_choices(
        self, numbers: Iterable[int], role: str, columns: range | None = None
    ) -> list[RowChoice]:
        """Return a value for the option `rows` for each range of these row numbers on this sheet.

        `role` is "read", "ignore" or "table". `columns` limits the choices to those positions.
        """
        sheet = self.sheet if self.is_one_of_several else None
        return [RowChoice(sheet, first, last, role, columns) for first, last in runs_of(numbers)]

    @cached_property
    def _short_cells(self) -> frozenset[str]:
        """The cells that could be taken for a column's letters, such as a player named "A"."""
        cells = {cell for row in self.rows for cell in row.cells if len(cell) <= 3}
        return frozenset(map(comparable_name, cells))

    def _without_ignored_cells(self, row: Row, choices: Sequence[RowChoice]) -> Row:
        """Return the row with any cells emptied that the user wants ignored."""
        is_a_title = row.number < min(self.given_rows_of_names, default=0) and not (
            has_numbers(row.cells)
        )
        if not is_a_title and self.choices.leaves_out_row(self.sheet, row.number):
            return row._replace(cells=[])
        for choice in choices:
            if choice.role == "ignore" and choice.first <= row.number <= choice.last:
                ignored = choice.columns or range(len(row.cells))
                cells = ["" if n in ignored else cell for n, cell in enumerate(row.cells)]
                row = row._replace(cells=cells, line="")
        return row


def runs_of(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and the last of each run of consecutive numbers."""
    present = set(numbers)
    firsts = sorted(number for number in present if number - 1 not in present)
    lasts = sorted(number for number in present if number + 1 not in present)
    return zip(firsts, lasts, strict=True)


def name_key(name: str) -> object:
    """Return a key that is equal for all spellings of a header, such as `GameID` and `game_id`."""
    return words_in(name) or comparable_name(name)


def _has_scores_in_cells_of_their_own(rows: Iterable[Row]) -> bool:
    """Return whether the rows have possible scores, other than in one column that counts from 1."""
    positions, numbers = set(), []
    for row in rows:
        for position, cell in enumerate(row.cells[1:]):
            if is_a_possible_score(cell):
                positions.add(position)
                numbers.append(cell)
        if len(positions) > 1 or (numbers and numbers[0] != "1"):
            return True
    return not is_counting(numbers)


def _with_named_scores_joined(row: Row) -> Row:
    """Make one list of a row's cells such as "Ann 8" and "Bob 5", in the first of those cells."""
    positions = [
        n
        for n, cell in enumerate(row.cells)
        if is_a_list(f"{cell}, {cell}") and not is_a_list(cell)
    ]
    if len(positions) < 2:
        return row
    cells = ["" if n in positions else cell for n, cell in enumerate(row.cells)]
    cells[positions[0]] = ", ".join(row.cells[position] for position in positions)
    return row._replace(cells=cells)


def _with_label_and_number_joined(row: Row) -> Row:
    """Make one cell of a row that has only "Round" and "2", so that 2 is not taken for a score."""
    if row.cell_count != 2:
        return row
    label, number = row.filled
    is_a_label = not label.isdigit() and set(meanings_of(label)[:1]) & set(LABEL_KINDS)
    if not (is_a_label and re.fullmatch(r"[0-9]++\.?", number)):
        return row
    cells = [""] * row.cells.index(label) + [f"{label} {number}"]
    return row._replace(cells=cells, line=row.text)

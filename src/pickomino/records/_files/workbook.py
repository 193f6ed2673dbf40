"""Read the worksheets of an .xlsx file as rows of texts."""

from __future__ import annotations

import datetime
import io
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._extras import needs
from .workbook_survey import MAX_BYTES, MAX_ROWS, TOO_LARGE, Survey, unescaped

UNCOMPUTED = Phrase(
    "a formula has no stored value: open the workbook in a spreadsheet program and save it again"
)
MAX_CELLS = 10_000_000
"""The limit for all sheets that are read. An empty cell counts if another is to its right."""

_ZIP_MARK, _XLS_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BLOCK_SIZE = 2**16
_DAYS_IN_A_YEAR = 366
_WIDEST_NUMBER = 100

_Values = dict[int, object]
"""The values of one row by their column, where column A is 1."""


class ErrorValue(str):
    """A cell in which a formula failed, such as `#N/A`."""


class Uncomputed(ErrorValue):
    """A formula that was saved without its value, as programs other than spreadsheets do."""


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    rows: list[tuple[int, list[str]]] | None
    """The number and the cells of each row that is not empty; `None` if the sheet was not read."""
    hidden_columns: Sequence[range] = ()


class _MergedRange(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def is_workbook(head: bytes) -> bool:
    """Return whether a file that starts with these bytes is a zip file or an old .xls file."""
    return head.startswith((_ZIP_MARK, _XLS_MARK))


def read_worksheets(file: IO[bytes], is_wanted: Callable[[str, bool], bool]) -> list[Worksheet]:
    """Return every worksheet, with the rows of those that are wanted.

    `is_wanted` is given each sheet's name and whether that sheet is hidden.
    """
    from .workbook_package import copy_of_cells  # It is slow to import, and other files need none.

    content = _read_within_limit(file)
    if content.startswith(_XLS_MARK):
        raise ParseError(
            Phrase("this is an .xls file, or has a password: save it as .xlsx without one")
        )
    with _errors_as_damage():
        copy, listed_sheets = copy_of_cells(content, is_wanted)
    with needs("sheets"):
        import openpyxl
    with _errors_as_damage(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # It warns of styles and of dates.
        book = openpyxl.load_workbook(copy, read_only=True, data_only=True)
        copied_sheets, reader = iter(book.worksheets), _RowReader(book.epoch)
        return [
            Worksheet(name, hidden, reader.rows(next(copied_sheets), survey), survey.hidden_columns)
            if survey
            else Worksheet(name, hidden, None)
            for name, hidden, survey in listed_sheets
        ]


def _read_within_limit(file: IO[bytes]) -> bytes:
    # A zip file is read from its end, and a stream may be unable to seek.
    content = io.BytesIO()
    while block := file.read(_BLOCK_SIZE):
        content.write(block)
        if content.tell() > MAX_BYTES:
            raise ParseError(TOO_LARGE)
    return content.getvalue()


@contextmanager
def _errors_as_damage() -> Iterator[None]:
    """Turn any error in the block into a `ParseError` that calls the workbook damaged."""
    try:
        yield
    except ParseError:
        raise
    except Exception as error:  # Between them, zipfile and openpyxl raise a dozen kinds.
        raise ParseError(
            Phrase("this is no .xlsx workbook, or it is cut off or damaged")
        ) from error


class _RowReader:
    """Turns openpyxl's rows into texts, and counts the cells of all sheets against the limit."""

    def __init__(self, epoch: datetime.datetime) -> None:
        """Start counting cells at 0. `epoch` is the workbook's day zero for dates."""
        self._epoch = epoch
        self._cell_count = 0

    def rows(self, sheet: Any, survey: Survey) -> list[tuple[int, list[str]]]:
        """Return the number and the cell texts of each filled row of an openpyxl worksheet.

        `survey` supplies the sheet's merged ranges and its formulas without a value.
        """
        from openpyxl.utils import range_boundaries

        corners: list[Any] = [range_boundaries(cells) for cells in survey.merged_ranges]
        rows = self._with_merged_values(
            self._values(sheet, survey), map(_MergedRange._make, corners)
        )
        return [(number, _as_cells(values)) for number, values in rows if values]

    def _values(self, sheet: Any, survey: Survey) -> Iterator[tuple[int, _Values]]:
        """Yield each row's number and its values by column, from an openpyxl worksheet.

        The formulas that `survey` found to have no stored value become `Uncomputed`.
        """
        from openpyxl.utils import coordinate_to_tuple

        uncomputed: defaultdict[int, _Values] = defaultdict(dict)
        for number, column in map(coordinate_to_tuple, survey.uncomputed_cells):
            uncomputed[number][column] = Uncomputed("=")
        sheet.reset_dimensions()  # Each row then ends at its own last cell.
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if number > MAX_ROWS:
                raise ParseError(TOO_LARGE)
            if cells:
                self._count_cells(len(cells))
                values = {c.column: self._value_of(c) for c in cells if c.value not in (None, "")}
                yield number, values | uncomputed.pop(number, {})

    def _value_of(self, cell: Any) -> object:
        """Return an openpyxl cell's value, or an `ErrorValue` if its formula failed.

        A small whole number that is only formatted as a date is returned as that number.
        """
        if cell.data_type == "e":
            return ErrorValue(cell.value)
        if isinstance(cell.value, datetime.datetime | datetime.time):
            from openpyxl.utils.datetime import to_excel

            # Nobody means 9 January 1900. That is the number 9, in a cell formatted as a date.
            days = to_excel(cell.value, self._epoch)  # type: ignore[no-untyped-call]
            if 0 <= days <= _DAYS_IN_A_YEAR and days == int(days):
                return int(days)
        return cell.value

    def _with_merged_values(
        self, rows: Iterable[tuple[int, _Values]], merged_ranges: Iterable[_MergedRange]
    ) -> Iterator[tuple[int, _Values]]:
        """Repeat each merged value in all rows of its range, and a number in all columns too."""
        ranges_below = sorted(merged_ranges, key=lambda merged: -merged.top)
        current: list[tuple[_MergedRange, object]] = []
        for number, values in rows:
            while ranges_below and ranges_below[-1].top <= number:
                merged = ranges_below.pop()
                if merged.top == number and merged.left in values:
                    current.append((merged, values[merged.left]))
            current = [(merged, value) for merged, value in current if number <= merged.bottom]
            for merged, value in () if _only_heightens_a_game(values, current) else current:
                # Text across several columns, or a number across very many, is a title.
                is_repeated = (
                    isinstance(value, int | float) and merged.right - merged.left < _WIDEST_NUMBER
                )
                right = merged.right if is_repeated else merged.left
                self._count_cells(right)
                values.update(dict.fromkeys(range(merged.left, right + 1), value))
            yield number, values

    def _count_cells(self, count: int) -> None:
        """Add to the number of cells read, and raise `ParseError` if the workbook has too many."""
        self._cell_count += count
        if self._cell_count > MAX_CELLS:
            raise ParseError(TOO_LARGE)


def _only_heightens_a_game(own: _Values, merged: Sequence[tuple[_MergedRange, object]]) -> bool:
    """Return whether a sheet's row has no number of its own, but two merged ones side by side.

    `own` are the row's values by column, and `merged` the merged ranges that cover it, with their
    values. Such a row is the lower half of a game's row, and must not repeat its scores.
    """
    columns = {cells.left for cells, value in merged if isinstance(value, int | float)}
    has_neighbours = any(column + 1 in columns for column in columns)
    return has_neighbours and not any(isinstance(value, int | float) for value in own.values())


def _as_cells(values: _Values) -> list[str]:
    cells = [""] * max(values)
    for column, value in values.items():
        cells[column - 1] = _as_text(value)
    return cells


def _as_text(value: object) -> str:
    match value:
        case ErrorValue():
            return value
        case str():
            return _with_plain_line_ends(unescaped(value)) if "_x" in value else value
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.15g}"  # A spreadsheet shows no more digits, so its 8 may be 7.999…
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case _:
            return str(value)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")

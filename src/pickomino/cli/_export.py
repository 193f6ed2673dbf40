"""Writing a grid of figures as CSV, as a workbook or as a page. In each, text stays text."""

from __future__ import annotations

import argparse
import codecs
import csv
import html
import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple, TypeAlias

import attrs

import pickomino as pk

from ._terminal import escape_controls

Cell: TypeAlias = int | float | str | None

# The characters that a terminal obeys or XML cannot hold. Tabs and line breaks are neither.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
# The places where a spreadsheet would start a formula, whichever separator it expects. Text that
# has apostrophes there gets one more, so that a reader can always take one off again.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\n]))(?=(?:['"]|[^\S\t\n])*+[-+=@])""")
# In a workbook, "_x0041_" stands for "A". To mean itself, it needs its first "_" written that way.
_ESCAPE_START = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_MOST_WORKSHEET_ROWS = 2**20
_LONGEST_WORKBOOK_TEXT = 2**15 - 1
_WORKBOOK_FORMATS = {".2f": "0.00", ".1%": "0.0%"}
_PAGE_STYLE = """
:root { color-scheme: light dark; font-family: system-ui, sans-serif }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: .25rem; overflow-wrap: anywhere }
p { margin-top: 0 }
div { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .5rem .6rem; text-align: right }
thead th { border-bottom: 2px solid; vertical-align: bottom }
tbody tr:nth-child(even) { background: #8882 }
.text { text-align: left; unicode-bidi: isolate }
tbody th { width: 1ch }
"""


class Column(NamedTuple):
    heading: str
    format: str = ""
    """How the column's numbers are shown to people, as for `format`. A column of text has none."""


@attrs.frozen
class Grid:
    """Rows of figures under a title and headings, such as the standings of a season."""

    title: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Cell]]
    language: str = "en"
    subtitle: str = ""
    """A line under the title. Only a page shows it."""
    ranks: Sequence[int] = ()
    """The rank of each row, if they have ranks. Only a page shows them."""

    @classmethod
    def from_dicts(cls, title: str, dicts: Iterator[dict[str, Any]]) -> Grid:
        """Return a grid with a row for each dict, and the first dict's keys as its headings."""
        first = next(dicts, None)
        if first is None:
            return cls(title, [], [])
        rows = (list(row.values()) for row in itertools.chain([first], dicts))
        return cls(title, [Column(key) for key in first], rows)

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def format_row(self, row: Sequence[Cell]) -> list[str]:
        """Return the cells as people read them, with a decimal comma unless in English."""
        return [self._format_cell(*pair) for pair in zip(row, self.columns, strict=True)]

    def _format_cell(self, cell: Cell, column: Column) -> str:
        if cell is None:
            return "-" if column.format else ""
        if isinstance(cell, str):
            return _escape_unsafe(cell)
        figure = format(cell, column.format)
        return figure if self.language == "en" else figure.replace(".", ",")


def parse_export_name(name: str) -> str:
    """Return a file's name as it is, and refuse it unless it ends in .csv, .xlsx or .html."""
    if _suffix_of(name) not in (".csv", ".xlsx", ".html"):
        raise argparse.ArgumentTypeError(f"expected a .csv, .xlsx or .html file, not {name!r}")
    return name


def write_grid(grid: Grid, file: IO[bytes], name: str) -> None:
    """Write the grid to the open file, in the form that the suffix of its name asks for."""
    match _suffix_of(name):
        case ".csv":
            # Excel takes a file for UTF-8 only if it starts with a byte order mark.
            _write_csv(grid, codecs.getwriter("utf-8-sig")(file))
        case ".xlsx":
            _write_workbook(grid, file)
        case _:
            _write_page(grid, file)


def print_csv(grid: Grid) -> None:
    """Print the grid as CSV, which is in UTF-8 unless it goes to a terminal."""
    if sys.stdout.isatty():
        rows = (
            [escape_controls(cell) if isinstance(cell, str) else cell for cell in row]
            for row in grid.rows
        )
        grid = attrs.evolve(grid, rows=rows)
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    _write_csv(grid, sys.stdout)


def _write_page(grid: Grid, file: IO[bytes]) -> None:
    """Write the grid as an HTML page that needs no other file and runs no script."""
    file.writelines(f"{line}\n".encode() for line in _page_lines(grid))


def _suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def _write_csv(grid: Grid, file: IO[str] | codecs.StreamWriter) -> None:
    if grid.columns:
        csv.writer(file, lineterminator="\n").writerow(grid.headings)
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_csv_cell, row) for row in grid.rows)


def _csv_cell(cell: Cell) -> Cell:
    """Return a cell's value as it is written to CSV.

    Text has its control characters spelled out, and gets an apostrophe before anything that a
    spreadsheet would run as a formula. A float such as 3.0 becomes an int.
    """
    if isinstance(cell, str):
        return _FORMULA_START.sub("'", _escape_unsafe(cell))
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _write_workbook(grid: Grid, file: IO[bytes]) -> None:
    """Write the grid as a workbook of one sheet, whose bold headings stay in view."""
    from openpyxl import Workbook  # Imported here, so that other forms are written sooner.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(grid.title)
    sheet.freeze_panes = "A2"
    headings = [_workbook_cell(sheet, column.heading, column) for column in grid.columns]
    for number, cell in enumerate(headings, start=1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = max(len(cell.value) + 3, 14)
    try:
        sheet.append(headings)
        for row in rows_that_fit_a_worksheet(grid.rows):
            sheet.append(
                [_workbook_cell(sheet, *pair) for pair in zip(row, grid.columns, strict=True)]
            )
        sheet.close()
    except BaseException:
        # openpyxl streams the sheet to a temporary file. Left open on a full disk, that stream
        # would fail once more when it is collected, and Python would print a traceback.
        with suppress(Exception):
            sheet.close()
        raise
    # For the same reason, the zip archive is put together in memory, where that cannot fail.
    archive = io.BytesIO()
    book.save(archive)
    file.write(archive.getvalue())


def rows_that_fit_a_worksheet(rows: Iterable[Sequence[Cell]]) -> Iterator[Sequence[Cell]]:
    """Yield the rows unchanged, and raise `PickominoError` once they pass Excel's row limit.

    One row of the worksheet is reserved for the headings.
    """
    for number, row in enumerate(rows, start=2):
        if number > _MOST_WORKSHEET_ROWS:
            raise pk.PickominoError(
                f"a worksheet holds {_MOST_WORKSHEET_ROWS:,} rows: write a .csv file"
            )
        yield row


def _workbook_cell(sheet: Any, value: Cell, column: Column) -> Any:
    """Return what openpyxl needs to store text as text, or a number in its column's format."""
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, str):
        text = _ESCAPE_START.sub("_x005F_", _escape_unsafe(value))
        if len(text) > _LONGEST_WORKBOOK_TEXT:  # openpyxl would cut it short without a word.
            raise pk.PickominoError(
                f"a cell holds {_LONGEST_WORKBOOK_TEXT:,} characters: write a .csv file"
            )
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error.
        return cell
    if column.format in _WORKBOOK_FORMATS:
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = _WORKBOOK_FORMATS[column.format]
        return cell
    return value


def _page_lines(grid: Grid) -> Iterator[str]:
    """Yield the lines of HTML of a page that shows the grid."""
    title, subtitle = html.escape(grid.title), html.escape(_escape_unsafe(grid.subtitle))
    alignments = ["" if column.format else ' class="text"' for column in grid.columns]
    yield f'<!doctype html>\n<html lang="{grid.language}">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>{_PAGE_STYLE}</style>"
    yield f"<h1>{title}</h1>\n<p>{subtitle}</p>"
    yield '<div tabindex="0"><table>\n<thead><tr>'
    if grid.ranks:
        yield '<th scope="col">#</th>'
    for alignment, heading in zip(alignments, grid.headings, strict=True):
        yield f'<th scope="col"{alignment}>{html.escape(heading[:1].upper() + heading[1:])}</th>'
    yield "</tr></thead>\n<tbody>"
    for index, row in enumerate(grid.rows):
        rank = f'<th scope="row">{grid.ranks[index]}</th>' if grid.ranks else ""
        texts = zip(alignments, map(html.escape, grid.format_row(row)), strict=True)
        cells = "".join(f"<td{alignment}>{text}</td>" for alignment, text in texts)
        yield f"<tr>{rank}{cells}</tr>"
    yield "</tbody>\n</table></div>\n</html>"


def _escape_unsafe(text: str) -> str:
    """Return the text with control characters spelled out, except for tabs and line breaks."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)

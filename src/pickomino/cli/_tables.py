"""A table as CSV, as a workbook or as a page. In each of them, text stays text."""

from __future__ import annotations

import codecs
import csv
import html
import io
import itertools
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any, NamedTuple, TypeAlias

import attrs

import pickomino as pk

from ._terminal import printable

Cell: TypeAlias = int | float | str | None

# What a terminal obeys or XML cannot hold. Tabs and line breaks are neither.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
# Where a spreadsheet would start a formula, whichever separator it expects. Text that has
# apostrophes there gets one more, so that a reader can take one off again.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\n]))(?=(?:['"]|[^\S\t\n])*+[-+=@])""")
_MOST_ROWS, _LONGEST_TEXT = 2**20, 2**15 - 1  # Of a worksheet, and of its cells.
_WORKBOOK_FORMATS = {".2f": "0.00", ".1%": "0.0%"}
_STYLE = """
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
    """How a number is shown to people, as for `format`."""


@attrs.frozen
class Table:
    title: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Cell]]
    language: str = "en"
    subtitle: str = ""
    ranks: Sequence[int] = ()
    """Of the rows. Only a page shows them, and the subtitle."""

    @classmethod
    def of_dicts(cls, title: str, dicts: Iterator[dict[str, Any]]) -> Table:
        first = list(itertools.islice(dicts, 1))
        columns = [Column(key) for row in first for key in row]
        return cls(title, columns, (list(row.values()) for row in itertools.chain(first, dicts)))

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def texts(self, row: Sequence[Cell]) -> list[str]:
        """The cells as people read them."""
        return [self._text(*pair) for pair in zip(row, self.columns, strict=True)]

    def _text(self, cell: Cell, column: Column) -> str:
        if cell is None:
            return "-" if column.format else ""
        if isinstance(cell, str):
            return _without_controls(cell)
        figure = format(cell, column.format)
        return figure if self.language == "en" else figure.replace(".", ",")


def print_csv(table: Table) -> None:
    if sys.stdout.isatty():
        rows = ([printable(c) if isinstance(c, str) else c for c in row] for row in table.rows)
        table = attrs.evolve(table, rows=rows)
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    _write_csv(table, sys.stdout)


def write_csv(table: Table, file: IO[bytes]) -> None:
    # Excel takes a file for UTF-8 only if it starts with the mark.
    _write_csv(table, codecs.getwriter("utf-8-sig")(file))


def _write_csv(table: Table, file: IO[str] | codecs.StreamWriter) -> None:
    if table.columns:
        csv.writer(file, lineterminator="\n").writerow(table.headings)
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_csv_cell, row) for row in table.rows)


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _FORMULA.sub("'", _without_controls(cell))
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def write_workbook(table: Table, file: IO[bytes]) -> None:
    from openpyxl import Workbook  # Here, so that other forms are written sooner.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(table.title)
    sheet.freeze_panes = "A2"
    headings = [_workbook_cell(sheet, column.heading, column) for column in table.columns]
    for number, cell in enumerate(headings, start=1):
        cell.font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = max(len(cell.value) + 3, 14)
    try:
        sheet.append(headings)
        for number, row in enumerate(table.rows, start=2):
            if number > _MOST_ROWS:
                raise pk.PickominoError(f"a worksheet holds {_MOST_ROWS:,} rows: write a .csv file")
            sheet.append(
                [_workbook_cell(sheet, *pair) for pair in zip(row, table.columns, strict=True)]
            )
    finally:
        book.save(file)  # Nothing else removes the draft that openpyxl keeps.


def _workbook_cell(sheet: Any, value: Cell, column: Column) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, str):
        if len(text := _without_controls(value)) > _LONGEST_TEXT:
            raise pk.PickominoError(f"a cell holds {_LONGEST_TEXT:,} characters: write a .csv file")
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error.
    elif column.format in _WORKBOOK_FORMATS:
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = _WORKBOOK_FORMATS[column.format]
    else:
        return value
    return cell


def write_page(table: Table, file: IO[bytes]) -> None:
    """It needs no other file and runs no script."""
    file.writelines(f"{line}\n".encode() for line in _page(table))


def _page(table: Table) -> Iterator[str]:
    title, subtitle = html.escape(table.title), html.escape(_without_controls(table.subtitle))
    aligned = ["" if column.format else ' class="text"' for column in table.columns]
    yield f'<!doctype html>\n<html lang="{table.language}">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>\n<p>{subtitle}</p>"
    yield '<div tabindex="0"><table>\n<thead><tr>'
    if table.ranks:
        yield '<th scope="col">#</th>'
    for alignment, heading in zip(aligned, table.headings, strict=True):
        yield f'<th scope="col"{alignment}>{html.escape(heading[:1].upper() + heading[1:])}</th>'
    yield "</tr></thead>\n<tbody>"
    for index, row in enumerate(table.rows):
        rank = f'<th scope="row">{table.ranks[index]}</th>' if table.ranks else ""
        texts = zip(aligned, map(html.escape, table.texts(row)), strict=True)
        cells = "".join(f"<td{alignment}>{text}</td>" for alignment, text in texts)
        yield f"<tr>{rank}{cells}</tr>"
    yield "</tbody>\n</table></div>\n</html>"


def _without_controls(text: str) -> str:
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)

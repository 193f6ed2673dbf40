"""The worksheets of an .xlsx file, as rows of texts.

openpyxl's own rows are padded to the farthest cell of the sheet, and tell neither merged cells
nor formulas without a value. So the rows are walked here, and its parser reads each cell.
That takes a few of its private names, which is why the extra holds it to one minor version.
"""
# ruff: noqa: SLF001

from __future__ import annotations

import datetime
import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._extras import needs

UNCOMPUTED = Phrase(
    "a formula has no stored value: open the workbook in a spreadsheet program and save it again"
)
MAX_CELLS = 10_000_000  # Of a sheet, with the empty ones that have another to their right.

_ZIP_MARK, _XLS_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


class Uncomputed(str):
    """A formula that was saved without its value, as programs other than spreadsheets do."""


class Worksheet(NamedTuple):
    name: str
    rows: Iterator[tuple[int, list[str]]]
    """Each row that is not empty: its number, and its cells from column A."""


class _Merged(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def is_workbook(head: bytes) -> bool:
    """Also for the kinds that are refused, so that they get their own message."""
    return head.startswith((_ZIP_MARK, _XLS_MARK))


def worksheets(file: IO[bytes]) -> Iterator[Worksheet]:
    from . import workbook_survey as survey  # Here, so that other files are opened sooner.

    content = survey.whole(file)
    if content.startswith(_XLS_MARK):
        raise ParseError(
            Phrase("this is an .xls file, or has a password: save it as .xlsx without one")
        )
    with _reporting_damage():
        merged = survey.merged_cells(content)
    with needs("sheets"):
        import openpyxl
    with _reporting_damage(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # Of styles and the like.
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    sheet: Any
    for sheet in book.worksheets:
        yield Worksheet(sheet.title, _rows(sheet, merged[sheet._worksheet_path]))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except ParseError:
        raise
    except Exception as error:  # Between them, zipfile and openpyxl raise a dozen kinds.
        raise ParseError(
            Phrase("this is no .xlsx workbook, or it is cut off or damaged")
        ) from error


def _rows(sheet: Any, merged: list[str]) -> Iterator[tuple[int, list[str]]]:
    from openpyxl.utils import range_boundaries

    with _reporting_damage():
        ranges: list[Any] = [range_boundaries(each) for each in merged]
        for number, values in _spread(_values(sheet), map(_Merged._make, ranges)):
            if values:
                yield number, [_text(values.get(column)) for column in range(1, max(values) + 1)]


def _values(sheet: Any) -> Iterator[tuple[int, dict[int, object]]]:
    """Each row's number, and the values that it has by their column."""
    from openpyxl.worksheet._reader import WorkSheetParser
    from openpyxl.xml.functions import iterparse

    book = sheet.parent
    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats
        )
        for _, row in iterparse(source):
            if row.tag != f"{_MAIN}row":
                continue
            number, cells = parser.parse_row(row)
            for cell, element in zip(cells, row, strict=True):
                is_formula = element.find(f"{_MAIN}f") is not None
                if is_formula and cell["value"] is None and cell["data_type"] != "str":
                    cell["value"] = Uncomputed("=")
            row.clear()
            parser.row_dimensions.clear()
            yield number, {c["column"]: c["value"] for c in cells if c["value"] not in (None, "")}


def _spread(
    rows: Iterable[tuple[int, dict[int, object]]], merged: Iterable[_Merged]
) -> Iterator[tuple[int, dict[int, object]]]:
    """A merged value holds for each of its rows. Only a number holds for each column too, since
    text across columns is a title."""
    from .workbook_survey import TOO_LARGE

    below = sorted(merged, key=lambda area: -area.top)
    current: list[tuple[_Merged, object]] = []
    cells = 0
    for number, values in rows:
        while below and below[-1].top <= number:
            area = below.pop()
            if area.top == number and area.left in values:
                current.append((area, values[area.left]))
        current = [(area, value) for area, value in current if number <= area.bottom]
        cells += max(values, default=0) + sum(area.right for area, _ in current)
        if cells > MAX_CELLS:
            raise ParseError(TOO_LARGE)
        for area, value in current:
            right = area.right if isinstance(value, int | float) else area.left
            values.update(dict.fromkeys(range(area.left, right + 1), value))
        yield number, values


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.replace("_x000D_", "") if "_x" in value else value  # Excel's CR.
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.15g}"  # A spreadsheet shows no more, so its 8 may be 7.999…
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case _:
            return str(value)

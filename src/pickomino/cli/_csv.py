"""Flat rows as CSV that is safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
import sys
from collections.abc import Iterable

from ._terminal import printable

# Text that starts with apostrophes gets one more, so that a reader can take one off again.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-+=@])")


def write_csv(rows: Iterable[dict[str, int | str | None]], *, for_excel: bool) -> None:
    to_terminal = sys.stdout.isatty()
    if isinstance(sys.stdout, io.TextIOWrapper) and not to_terminal:
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    # All text is quoted, so that a spreadsheet that splits at semicolons keeps it in one cell.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for count, row in enumerate(rows):
        if not count:
            print(("\ufeff" if for_excel else "") + ",".join(row))
        writer.writerow([_cell(value, to_terminal) for value in row.values()])


def _cell(value: int | str | None, to_terminal: bool) -> int | str | None:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value) if to_terminal else value
    return f"'{text}" if _FORMULA.match(value) else text

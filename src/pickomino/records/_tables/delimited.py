"""Split the lines of a CSV file into cells, at commas, semicolons, tabs or bars."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._text.lines import LINE_ENDS, MARGIN, NumberedLine

DELIMITERS = "\t;|,"

_LONGEST_ROW = 2**17  # The csv module takes no longer cell.
# `stats` puts an apostrophe before text that a spreadsheet would run as a formula.
_FORMULA_GUARD = re.compile(r"""(?:^|(?<=[;\t\n]))'(?=(?:['"]|[^\S\t\n]){,99}+[-+=@])""")
_BROKEN = Phrase(
    "a quote in this row does not close, or the row is too long, so none below it can be read"
)


def without_margin(text: str) -> str:
    """Return the line without the quote marks or the time and sender that mail or a chat adds."""
    text = text.lstrip("\ufeff")
    # A leading dash or comma is left alone, since it may be a cell.
    margin = MARGIN.match(text) if text.startswith((">", "\u200e", "[")) else None
    return text[margin.end() :] if margin else text


def split_row(text: str, below: Iterable[NumberedLine], delimiter: str) -> list[str]:
    """Return the cells of a row. If the line leaves a quote open, it takes lines from `below`."""
    if len(text) > _LONGEST_ROW:
        raise ParseError(_BROKEN)
    is_open = text.count('"') % 2 == 1
    lines = _lines_of_a_row(text, below) if is_open else [text.rstrip(LINE_ENDS)]
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_open))
    except csv.Error:
        raise ParseError(_BROKEN) from None
    return [_FORMULA_GUARD.sub("", cell) for cell in cells] if "'" in text or is_open else cells


def _lines_of_a_row(first: str, below: Iterable[NumberedLine]) -> Iterator[str]:
    """Yield the first line and those below it, until together they pass the limit for a row."""
    size = len(first)
    yield first
    for _, text in below:
        if (size := size + len(text)) > _LONGEST_ROW:
            return
        yield text

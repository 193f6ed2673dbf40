"""The cells of CSV, with commas, semicolons, tabs or bars between them."""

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
_GUARD = re.compile(r"""(?:^|(?<=[;\t\n]))'(?=(?:['"]|[^\S\t\n]){,99}+[-+=@])""")
_BROKEN = Phrase(
    "a quote in this row does not close, or the row is too long, so none below it can be read"
)


def without_margin(text: str) -> str:
    """Empty cells are no margin, and nor is the dash of a player who did not play."""
    text = text.lstrip("\ufeff")
    margin = MARGIN.match(text) if text.startswith((">", "\u200e", "[")) else None
    return text[margin.end() :] if margin else text


def row_in(text: str, below: Iterable[NumberedLine], delimiter: str) -> list[str]:
    """Where a line leaves a quote open, its cell runs on into the lines below."""
    if len(text) > _LONGEST_ROW:
        raise ParseError(_BROKEN)
    is_open = text.count('"') % 2 == 1
    lines = _lines_from(text, below) if is_open else [text.rstrip(LINE_ENDS)]
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_open))
    except csv.Error:
        raise ParseError(_BROKEN) from None
    return [_GUARD.sub("", cell) if "'" in cell else cell for cell in cells]


def _lines_from(first: str, below: Iterable[NumberedLine]) -> Iterator[str]:
    size = len(first)
    yield first
    for _, text in below:
        if (size := size + len(text)) > _LONGEST_ROW:
            return
        yield text

"""Splitting a text into lines, and removing what chats, mail, Markdown and spreadsheets add."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias, TypeVar

from .quoting import BEFORE_COMMENT

NumberedLine: TypeAlias = tuple[int, str]
"""A line's number in the file, and its text. A run of blank lines counts as one line."""

LINE_ENDS = "\n\v\x85\u2028\u2029"
_LINE = re.compile(f"[\\s,;]*[{LINE_ENDS}]|[^{LINE_ENDS}]++[{LINE_ENDS}]?")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
MARGIN = re.compile(
    rf"""(?x) (?: [\s,;]*+ (?: [>{_INVISIBLE}] | [-*•\u2013]\  ) )*+
    (?: \s*+ (?: \[(?:{_DATE},?\s)?{_TIME}(?:,\s{_DATE})?\] | {_DATE},?\s{_TIME}\s- ) \s*+
        (?: <[^>\#]++> | (?P<sender> [^:\#]++ (?:\#[0-9]++)? : ) ) )?"""
)
"""What may stand before a line's own text: quote marks, bullets, a chat's time and sender."""
DECORATION = re.compile(r"""```\w*+\s*+|"?sep=.?[\s",;]*+|[-=_*~|:+\u2013\u2014\s,;]*+""")
"""A whole line that says nothing: a code fence, Excel's `sep=`, or a drawn rule."""
_FIRST_CELL = re.compile(r'(?:"(?:[^"]|"")*+" *+|[^,;\t":]*+(?::(?!\t))?)([,;\t]|$)')


_T = TypeVar("_T")


class Lookahead(Iterable[_T]):
    """An iterator whose next items can be seen or put back. Each loop goes on from the last."""

    def __init__(self, source: Iterator[_T]) -> None:
        self._source = source
        self._peeked: deque[_T] = deque()

    def __iter__(self) -> Iterator[_T]:
        while item := self._peeked.popleft() if self._peeked else next(self._source, None):
            yield item

    def peek(self, count: int) -> list[_T]:
        """Return up to that many of the next items, without using them up."""
        self._peeked.extend(islice(self._source, max(0, count - len(self._peeked))))
        return list(islice(self._peeked, count))

    def put_back(self, items: list[_T]) -> None:
        """Make these items come next, in their order."""
        self._peeked.extendleft(reversed(items))

    def close(self) -> None:
        """Drop all remaining items, so that every loop ends."""
        self._source, self._peeked = iter(()), deque()


class TextLines(Lookahead[NumberedLine]):
    """The numbered lines of a text, where a pattern can also pass over many lines at once."""

    def __init__(self, blocks: Iterable[str]) -> None:
        """Take the text in blocks that each end with a whole line."""
        super().__init__(self._split(blocks))
        self._block, self._offset, self._number = "", 0, 1

    def match_upcoming(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the pattern at the start of the unread text, without using any of it up.

        Only the block of text in memory is matched. Return `None` if lines were peeked or put back.
        """
        return None if self._peeked else pattern.match(self._block, self._offset)

    def skip(self, upcoming: re.Match[str]) -> None:
        """Pass over the whole lines that `match_upcoming` has matched, which end in "\\n"."""
        self._offset = upcoming.end()
        self._number += upcoming[0].count("\n")

    def _split(self, blocks: Iterable[str]) -> Iterator[NumberedLine]:
        """Yield each line in the blocks of text with its number, keeping the read position on self.

        Lines that `skip` passes over in the meantime are not yielded.
        """
        for block in blocks:
            self._block, self._offset = block, 0
            while line := _LINE.match(block, self._offset):
                number, text = self._number, line[0]
                self._offset = line.end()
                self._number += _count_line_ends(text)
                yield number, text


def numbered_lines(blocks: Iterable[str], first: int = 1) -> Iterator[NumberedLine]:
    """Yield each line of a text with its number. Each block must end with a whole line."""
    number = first
    for block in blocks:
        for text in map(re.Match.group, _LINE.finditer(block)):
            yield number, text
            number += _count_line_ends(text)


def _count_line_ends(line: str) -> int:
    """Return how many line ends the text has. It is one line, or a run of blank lines."""
    return line.count("\n") if line[-1] == "\n" else int(line[-1] in LINE_ENDS)


def split_off_comment(text: str) -> tuple[str, str | None]:
    """Return the text before a line's `#`, and the comment after it, or `None` if it has none."""
    before = BEFORE_COMMENT.match(text) if "#" in text else None
    if not before or before.end() == len(text):
        return text, None
    return before[0], text[before.end() + 1 :]


def strip_markdown(text: str) -> str:
    """Return a line without bold marks and a table's bars, or "" if it is only a drawn rule."""
    text = text.rstrip(_INVISIBLE)
    if DECORATION.fullmatch(text):
        return ""
    if text.startswith("|"):
        text = "\t".join(cell.strip() for cell in text.split("|")).strip()
    is_bold = text.startswith("**") or ":**" in text or "**:" in text
    return text.replace("**", "") if is_bold else text


def unquoted_cells(text: str) -> tuple[list[str], str]:
    """Return the filled cells of a row that has CSV's quotes, and the delimiter between them.

    Any other text comes back as a single cell, with no delimiter.
    """
    first = _FIRST_CELL.match(text) if '"' in text else None
    if not first:
        return [text], ""
    delimiter = first[1] or ","
    return [cell for cell in split_cells(text, delimiter) if cell.strip()] or [""], delimiter


def split_cells(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line of CSV."""
    return next(
        csv.reader([line.rstrip(LINE_ENDS)], delimiter=delimiter, skipinitialspace=True), []
    )

"""The lines of a text record."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ._failures import Place, failure
from ._limits import MAX_LINE_LENGTH

_CONTENT = re.compile(r"^[^\S\n]*+([^\s#].*)", re.MULTILINE)


class Line(NamedTuple):
    """A line that is neither blank nor a comment, without its indentation."""

    text: str
    record: str
    offset: int

    def at(self, index: int = 0) -> Place:
        return Place(self.record, self.offset + index)


def lines_of(record: str) -> Iterator[Line]:
    for match in _CONTENT.finditer(record):
        line = Line(match[1], record, match.start(1))
        if len(line.text) > MAX_LINE_LENGTH:
            raise failure(line.at(), f"the line is over {MAX_LINE_LENGTH:,} characters long")
        yield line


def without_comment(text: str) -> str:
    return text.partition("#")[0]


def parts(line: Line, start: int) -> Iterator[tuple[str, int]]:
    """What stands between commas or semicolons from `start` on, each with its index."""
    for part in without_comment(line.text[start:]).replace(";", ",").split(","):
        if text := part.lstrip():
            yield text.rstrip(), start + len(part) - len(text)
        start += len(part) + 1

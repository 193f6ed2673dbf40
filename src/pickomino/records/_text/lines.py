"""The lines of a text record, each parted from its comment."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._failures import Place, failure
from .._limits import MAX_LINE_LENGTH, MAX_LINES, TOO_MANY_LINES
from .quoting import NAME, QUOTED

NUMBERED = re.compile(r"([0-9]{1,9})\s*+[.):]")
KEYED = re.compile(r"([^:=#]*+)[:=]\s*+")
TAG = re.compile(rf"\[\s*+(?:(?P<bare>[\w-]++)|(?P<key>{QUOTED}))\s*+(?P<value>{QUOTED})\s*+\]")

_CONTENT = re.compile(r"^(?![,;\t ]*+$)[^\S\n]*+(\S.*)", re.MULTILINE)
_FIELD = re.compile(NAME, re.VERBOSE)


class Line(NamedTuple):
    """A line that is not blank, without its indentation."""

    text: str
    """What stands before the comment."""
    comment: str | None
    """What follows the `#`."""
    record: str
    offset: int

    def at(self, index: int = 0) -> Place:
        return Place(self.record, self.offset + index)


def lines_of(record: str, tidy: Callable[[str], str] | None = None) -> Iterator[Line]:
    for count, match in enumerate(_CONTENT.finditer(record)):
        text, offset = match[1], match.start(1)
        if count == MAX_LINES:
            raise failure(Place(record, offset), TOO_MANY_LINES)
        if len(text) <= MAX_LINE_LENGTH:
            tidied = tidy(text) if tidy else text
            text = tidied.lstrip()
            offset += len(tidied) - len(text)
        elif not (text[0] == "#" or TAG.fullmatch(text)):
            cause = f"the line is over {MAX_LINE_LENGTH:,} characters long"
            raise failure(Place(record, offset), cause)
        if "#" in text and (end := _start_of_comment(text)) < len(text):
            yield Line(text[:end], text[end + 1 :], record, offset)
        elif text:
            yield Line(text, None, record, offset)


def _start_of_comment(text: str) -> int:
    """A `#` inside a quoted name or a tag is none."""
    index = 0
    if lead := TAG.match(text) or NUMBERED.match(text) or KEYED.match(text):
        is_quoted_name = lead.re is KEYED and not text[0].isalnum()
        index = 0 if is_quoted_name else lead.end()
    while (field := _FIELD.match(text, index)) and text[field.end() : field.end() + 1] not in "#":
        index = field.end() + 1
    assert field  # A bare name may be empty.
    return field.end()

"""Finding where one JSON record ends in a file of several, even if it is damaged."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._core.values.errors import ParseError

OPENING = re.compile(r'[\s\ufeff]*+\{\s*+(?:["“”„]|$)')
# None of these can stand inside a record, so a damaged one does not hide the next.
_AFTER_JSON = re.compile(r'\}\s*+[^\s,}]|[^:]\s*+\{|.\{"format"|.(?!null|true|false)[^\W\d]')
_AFTER_A_RECORD = re.compile(r'\}\s*+(?=\{\s*+"\w++"\s*+:)')
_BEFORE_A_RECORD = re.compile(r'\{"format": "pickomino-game", "version": \d')


class JsonText(NamedTuple):
    """The text of one JSON record, the line on which it starts, and any fault already known."""

    line: int
    text: str
    fault: ParseError | None = None


def record_ends_between(above: str, line: str) -> bool:
    """Return whether a JSON record must end after the line `above`, given the line that follows."""
    return above[-1] == "\n" and bool(_AFTER_JSON.match(above.rstrip()[-1] + line[:100]))


def split_records(line: int, text: str) -> Iterator[JsonText]:
    """Yield each JSON record in a text that starts on that line. Several may share a line."""
    start, cuts = 0, [found.end() for found in _AFTER_A_RECORD.finditer(text)]
    cuts += [found.start() for found in _BEFORE_A_RECORD.finditer(text)]
    for cut in [*sorted(cuts), len(text)]:
        if (record := text[start:cut]).strip("\ufeff \t\n"):
            yield JsonText(line, record)
            line, start = line + record.count("\n"), cut

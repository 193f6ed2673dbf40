"""The list of names in the players header."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ..._core.table import MAX_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._failures import failure, located
from .lines import Line
from .quoting import NAME, QUOTED, name_in, quoted, written
from .words import header_in

_LISTED = re.compile(NAME, re.VERBOSE)
_WORDS_ALONE = re.compile(r"\w++(?: \w++)*+(?:, \w++(?: \w++)*+)*+", re.ASCII)
_JOINT = re.compile(
    r"(?:^|\s++)(?:and|And|AND|und|en|et|vs\.?|v\.|versus|[+/])\s++|\s*+&\s++|\s&| *+\t\s*+"
)


def listed(names: Iterable[str]) -> str:
    """A list that has one reading."""
    return ", ".join(quoted(name) if _JOINT.search(name) else written(name) for name in names)


def names_in(line: Line, index: int) -> list[str]:
    if _WORDS_ALONE.fullmatch(line.text, index):  # The usual list needs no grammar.
        return line.text[index:].split(", ")
    found, separators = [], set()
    while line.text[index:].replace(";", ",").replace(",", "").strip():
        match = _LISTED.match(line.text, index)
        assert match  # A bare name may be empty.
        found.append(located(line.at(index), name_in, match))
        separators.add(line.text[index - 1])
        index = match.end() + 1
        if line.text[match.end() : index] == ":" or {",", ";"} <= separators:
            cause = Phrase(
                "it is unclear where a name ends: put quotes round one that holds , ; or :"
            )
            raise failure(line.at(match.end()), cause)
    return found


@lru_cache(maxsize=2**8)
def possible_names(header: str) -> tuple[str, ...]:
    """The players by any reading of the header."""
    names: list[str] = []
    index = header_in(header)[1]
    for reading in readings(Line(header, None, 0, 0), index):
        with suppress(ParseError):
            names += names_in(reading, index)[:MAX_PLAYERS]
    return tuple(dict.fromkeys(names))


def readings(line: Line, index: int) -> list[Line]:
    """What a typed list may mean, the likelier first: "Ann, Bob and Cy" is three players or two."""
    head, value = line.text[:index], line.text[index:].rstrip(",; \t")
    if re.fullmatch(QUOTED, value):  # All in one cell of a spreadsheet.
        return readings(line._replace(text=f"{head} {value[1:-1]}"), index + 1)
    bare = re.sub(QUOTED, lambda name: "x" * len(name[0]), value)
    separator = ";" if ";" in bare else ","
    last = bare.rfind(separator) + 1
    joints = list(_JOINT.finditer(bare[last:]))
    for joint in joints:
        filling = separator if joint.start() else ""  # There is one already in ", and Cy".
        start, end = last + joint.start(), last + joint.end()
        value = value[:start] + filling.ljust(end - start) + value[end:]
    parted = line._replace(text=head + value)
    if not joints or not last:
        return [parted]
    has_teams = (
        len(joints) > 1 or "\t" in joints[0][0] or _JOINT.search(bare[:last].replace("\t", " "))
    )
    return [line, parted] if has_teams else [parted, line]

"""The list of names in the players header."""

from __future__ import annotations

import re

from ..._core.support.arguments import shown
from .._failures import failure, located
from .lines import Line
from .quoting import NAME, name_in

_LISTED = re.compile(NAME, re.VERBOSE)
_JOINED = re.compile(r"(?:^|\s++)(?:and|And|AND|und|en|et|vs\.?|v\.|versus|[+/])\s++|\s*+&\s++|\s&")
_IN_QUOTES = re.compile(r'["“„«][^"“”„«»]*+["”“»]')
_UNCLEAR = "it is unclear where a name ends"


def names(line: Line, index: int) -> list[str]:
    found, separators = [], set()
    while line.text[index:].replace(";", ",").replace(",", "").strip():
        match = _LISTED.match(line.text, index)
        assert match  # A bare name may be empty.
        found.append(located(line.at(index), name_in, match))
        separators.add(line.text[index - 1])
        index = match.end() + 1
        if line.text[match.end() : index] == ":" or {",", ";"} <= separators:
            cause = f"{_UNCLEAR}: put quotes round one that holds , ; or :"
            raise failure(line.at(match.end()), cause)
    return found


def typed_names(line: Line, index: int) -> list[str]:
    """As `names`, but tabs and words such as "and" also part them."""
    found = names(_with_commas(line, index), index)
    if len(found) == 1 and re.search("[,;]", found[0]):  # All in one cell of a spreadsheet.
        found = names(_with_commas(line._replace(text=" " * index + found[0]), index), index)
    if len(found) == 1:
        raise failure(line.at(index), "a game needs 2 to 7 players: put commas between their names")
    for name in found:
        if _is_garbled(name) and f'"{name}"' not in line.text:
            cause = f"the name {shown(name)} was garbled by a wrong encoding: type it again"
            raise failure(line.at(index), f"{cause}, or put it in quotes if it is meant")
    return found


def _with_commas(line: Line, index: int) -> Line:
    value = line.text[index:].rstrip()
    bare = _IN_QUOTES.sub(lambda quoted: "x" * len(quoted[0]), value)
    items = list(re.finditer(r"[^,;\s](?:[^,;]*[^,;\s])?", bare))
    cuts = []
    for item in items:
        if f"{' '.join(item[0].split())}:" in line.record:  # The turns show that it is one name.
            continue
        gaps = list(re.finditer(r" *+\t\s*+", item[0]))
        if joints := list(_JOINED.finditer(item[0].replace("\t", " "))):
            gaps = [g for g in gaps if not any(j.start() <= g.start() < j.end() for j in joints)]
        if len(items) > 1 and (gaps or (joints and item is not items[-1]) or joints[1:]):
            cause = f"{_UNCLEAR}: put commas between all players, and quotes round a name like"
            raise failure(line.at(index + item.start()), f'{cause} "Bob and Cy"')
        cuts += [(item.start(), cut) for cut in (*gaps, *joints)]
    separator = ";" if ";" in bare else ","
    for start, cut in cuts:
        filling = (separator if cut.start() else "").ljust(len(cut[0]))  # None in ", and Cy".
        value = value[: start + cut.start()] + filling + value[start + cut.end() :]
    return line._replace(text=line.text[:index] + value)


def _is_garbled(name: str) -> bool:
    """It has lost a character, or is UTF-8 that was once read as Windows-1252."""
    try:
        return "\ufffd" in name or name.encode("windows-1252").decode() != name
    except UnicodeError:
        return False

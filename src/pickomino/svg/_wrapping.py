"""Breaking words into lines, since SVG cannot. Widths are guessed, as the viewer picks the font."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

_JOINER = "\u200d"
_FLAG_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")
# Joiners, the vowels and finals of decomposed Korean, skin tones, and the tags of regional flags.
_ATTACHED = re.compile("[\u200c\u200d\u1160-\u11ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


def wrapped(words: str, ems: float) -> Iterator[str]:
    """Yield the words as lines at most `ems` wide, broken at a space where there is one."""
    line: list[str] = []
    for symbol in _split_into_symbols(" ".join(words.split())):
        line.append(symbol)
        if sum(map(_guess_width, line)) <= ems:
            continue
        if " " in line:
            space = max(place for place, each in enumerate(line) if each == " ")
            full, line = line[:space], line[space + 1 :]
        else:
            full, line = line[:-1], line[-1:]
        yield "".join(full)
    yield "".join(line)


def _split_into_symbols(words: str) -> list[str]:
    """Split text into what a reader sees as single characters, such as whole emoji."""
    symbols: list[str] = []
    for character in words:
        if symbols and _belongs_to_symbol(symbols[-1], character):
            symbols[-1] += character
        else:
            symbols.append(character)
    return symbols


def _belongs_to_symbol(symbol: str, character: str) -> bool:
    """Return whether the character continues the symbol before it, as an accent does."""
    is_mark = unicodedata.category(character).startswith("M") or _ATTACHED.match(character)
    completes_a_flag = _FLAG_LETTER.fullmatch(symbol) and _FLAG_LETTER.match(character)
    return bool(is_mark or completes_a_flag or symbol.endswith(_JOINER))


def _guess_width(symbol: str) -> float:
    """Return a guess at the symbol's width in ems, wide enough for bold text in common fonts."""
    character = symbol[0]
    if character in "MWmw@%&#" or unicodedata.east_asian_width(character) in "WF":
        return 1.25
    if character in " fijlrtI.,:;!'":
        return 0.5
    if not character.isascii():
        return 1.25 if character > "\uffff" else 1.1
    return 0.85 if character.isupper() else 0.72

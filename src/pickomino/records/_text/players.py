"""The list of names in the `players` header."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from ..._core.table import MAX_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.settings import error_at
from .quoting import NAME, QUOTED, name_from_match, quoted, quoted_if_needed

_NAME = re.compile(NAME, re.VERBOSE)
_WORD_BETWEEN_NAMES = re.compile(
    r"(?:^|(?<!\s)\s++)(?:and|And|AND|und|en|et|vs\.?|v\.|versus|[+/])\s++"
    r"|(?<!\s)\s*+&\s++|\s&|(?<! ) *+\t\s*+"
)


def format_players(names: Iterable[str]) -> str:
    """Return the names joined by commas, with quotes round any that would be misread without.

    One such name is "Ann and Bob", which would otherwise be read as two players.
    """
    return ", ".join(
        quoted(name) if _WORD_BETWEEN_NAMES.search(name) else quoted_if_needed(name)
        for name in names
    )


@lru_cache(maxsize=2**8)
def parse_players(text: str, *, typed: bool) -> tuple[str, ...]:
    """Return the two to seven names in a `players` header's value.

    Typed names may also be parted by words such as "and". An error's column counts in this text.
    """
    text = (_replace_words_between_names(text) if typed else text).rstrip(",; \t")
    names: list[str] = []
    index, separators = 0, set()
    while index < len(text) and len(names) <= MAX_PLAYERS:
        match = _NAME.match(text, index)
        assert match  # A bare name may be empty.
        try:
            names.append(name_from_match(match))
        except ParseError as error:
            raise error_at(index, error) from None
        index = match.end() + 1
        separators.add(text[match.end() : index])
        if ":" in separators or {",", ";"} <= separators:
            cause = Phrase(
                "it is unclear where a name ends: put quotes round one that holds , ; or :"
            )
            raise error_at(match.end(), cause)
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise error_at(0, Phrase("a game needs 2 to 7 players: put commas between their names"))
    return tuple(names)


def _replace_words_between_names(text: str) -> str:
    """Return a list of names with separators for "and", "vs" and the like, at the same length.

    If the list has commas already, only a single such word before the last name is replaced.
    """
    if re.fullmatch(QUOTED, text):  # All in one cell of a spreadsheet.
        text = f" {text[1:-1]}"
    bare = re.sub(rf"(?<!\\){QUOTED}", lambda name: "x" * len(name[0]), text)
    separator = ";" if ";" in bare else ","
    last = bare.rfind(separator) + 1
    joints = list(_WORD_BETWEEN_NAMES.finditer(bare[last:]))
    if last and (len(joints) != 1 or "\t" in joints[0][0] or _has_name_like_a_team(bare[:last])):
        return text
    for joint in joints[: MAX_PLAYERS + 1]:
        filling = separator if joint.start() else ""  # There is one already in ", and Cy".
        start, end = last + joint.start(), last + joint.end()
        text = text[:start] + filling.ljust(end - start) + text[end:]
    return text


def _has_name_like_a_team(text: str) -> bool:
    """Return whether a list of names holds a word such as "and", as in "Ann and Bob, Cy"."""
    return bool(_WORD_BETWEEN_NAMES.search(text.replace("\t", " ")))

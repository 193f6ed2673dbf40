"""Names and other quoted words in the text form.

Editors change spaces, quotes and the composition of accents unasked. So the reader evens
those out, and the writer escapes any that really belong to a name.
"""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase

_DOUBLE = '"“”„«»'
_SINGLE = "'\u2018\u2019\u201a"
_APOSTROPHES = dict.fromkeys(map(ord, _SINGLE), "'")

NAME = rf"""\s*+(?:
    [{_DOUBLE}] (?P<double> (?:[^\\]|\\.)*? ) [{_DOUBLE}] (?= \s*+ (?:[,;:]|$) )
  | [{_SINGLE}] (?P<single> (?:[^\\{_SINGLE}]|\\.)*+ ) [{_SINGLE}] (?= \s*+ (?:[,;:]|$) )
  | (?P<bare> [^,;:]*+ )
)\s*+"""
LABEL = re.compile(f"{NAME}:", re.VERBOSE)
QUOTED = rf"[{_DOUBLE}](?:[^\\{_DOUBLE}]|\\.)*+[{_DOUBLE}]"
# A `#` is text where a name or a tag has it in quotes.
BEFORE_COMMENT = re.compile(
    rf"""(?x) (?: (?<![\w\\]) {QUOTED}
                | (?: (?<=[,;:]) | ^ \s*+ (?: \w++ \s*+ [=.)] )? ) \s*+
                  [{_SINGLE}] (?:[^\#{_SINGLE}]|\#\S)*+ [{_SINGLE}] (?= \s*+ (?:[,;:\#]|$) )
                | [^\#] )*+"""
)

_ESCAPE = re.compile(rf"\\(?:([{_DOUBLE}])|(\\)|u\{{([0-9a-f]{{1,6}})\}})?", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(rf"[,;:#\\{_DOUBLE}]|^[{_SINGLE} ]|  | $")


def quoted_if_needed(name: str) -> str:
    """Return a name as the text form writes it: bare if that reads back exactly, or else quoted."""
    composed = unicodedata.is_normalized("NFC", name)
    if composed and name.isprintable() and not _NEEDS_QUOTES.search(name):
        return name
    return quoted(name)


def quoted(text: str) -> str:
    """Return the text in double quotes, with escapes for whatever would not read back exactly."""
    composed = unicodedata.is_normalized("NFC", text)
    return '"' + "".join([_escaped(character, composed) for character in text]) + '"'


def _escaped(character: str, composed: bool) -> str:
    """Return a character as it is written in quotes. `composed` says that its text is in NFC."""
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable() and (character.isascii() or (composed and character not in _DOUBLE)):
        return character
    return f"\\u{{{ord(character):x}}}"


def name_from_match(match: re.Match[str]) -> str:
    """Return the player's name in a regex match with the groups "bare", "double" and "single".

    A quoted name has its escapes resolved, and a bare one its spacing tidied. Raise `ParseError` if
    an opening double quote is never closed.
    """
    if match["bare"] is None:
        return _resolve_escapes(match["double"] or match["single"] or "")
    if match["bare"].startswith(tuple(_DOUBLE)):
        raise ParseError(Phrase("a name that opens with a quote must close with one"))
    return tidy_name(match["bare"])


def tidy_name(text: str) -> str:
    """Return a name with its accents composed, and with single spaces between its words."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def unquoted(text: str) -> str:
    """Return a quoted string without its two outer quotes, and with its escapes resolved."""
    return _resolve_escapes(text[1:-1])


def _resolve_escapes(text: str) -> str:
    """Return quoted text with accents composed, plain spaces, and its escapes resolved."""
    return _ESCAPE.sub(
        _character_for_escape, re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    )


def _character_for_escape(escape: re.Match[str]) -> str:
    quote, backslash, code = escape.groups()
    if code and int(code, 16) <= sys.maxunicode:
        return chr(int(code, 16))
    if quote or backslash:
        return backslash or '"'
    raise ParseError(
        Phrase("in quotes, a backslash must start \\\", \\\\ or a character's code like \\u{{e9}}")
    )


@lru_cache(maxsize=2**10)
def comparable_name(name: str) -> str:
    """Return a form of a name that ignores letter case, spacing and the style of apostrophes."""
    plain = unicodedata.normalize("NFKD", name.upper().casefold()).translate(_APOSTROPHES)
    return " ".join(plain.replace("i\u0307", "i").split()).strip("*:")  # The dot of a Turkish İ.


def is_among(name: str | None, names: Iterable[str]) -> bool:
    """Return whether a name is one of these, whatever its letter case, spacing and apostrophes."""
    return name is not None and comparable_name(name) in map(comparable_name, names)

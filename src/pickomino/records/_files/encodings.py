"""From the bytes that a file or a caller holds to text with plain line ends.

Decoding never fails. It marks each bad byte with a surrogate, and `Decoder.checked` looks at
those one game at a time, so that a damaged game in an archive costs no other.
"""

from __future__ import annotations

import codecs
import io
import re

from ..._core.support.arguments import instance, shown, wrong_type
from ..._core.values.errors import PickominoError
from .._failures import Place, failure
from .._limits import check_size
from .._record import SURROGATE

# UTF-32 comes first, since its mark starts with UTF-16's.
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_LINE_ENDS = ("\v", "\x85", "\u2028", "\u2029")
_MARK_BAD_BYTES = "pickomino.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: ("\udc80", error.end))

# What another legacy encoding looks like when it is read as Windows-1252.
_UPPER, _LOWER = "À-ÖØ-ÞŠŽŒŸ", "ß-öø-ÿšžœ"
_LETTER = f"[A-Za-z{_UPPER}{_LOWER}]"
_RARE = "[ƒ†‡\u02c6‰•\u02dc¢£¤¥¦§¨¬¯±³µ¶\xb8¹¼½¾\xd7÷]"
_GARBLED = re.compile(
    f"""
      {_RARE} (?={_LETTER}) | (?<={_LETTER}) {_RARE}     # a rare sign at a letter
    | (?<={_LETTER}) [\u201a\u201e]                      # an opening quote after one
    | (?<={_LETTER}) [\u2018“”…€™\u2039\u203a] (?=[a-z]) # punctuation inside a word
    | (?<=[a-z]) [\u2013\u2014] (?=[a-z])
    | (?<=[a-z]) [{_UPPER}] | (?<=[A-Z]) [{_UPPER}] (?=[a-z])
    | (?<=[b-df-hj-np-tv-zB-DF-HJ-NP-TV-Z]) š (?=[b-df-hj-np-tv-z])
    | (?<!{_LETTER}) [{_UPPER}{_LOWER}]{{3,}}+ (?![A-Za-z]) # a word of accented letters alone
    """,
    re.VERBOSE,
)
_UNOPENED_QUOTE = re.compile(f"(?<={_LETTER})\u2018")
_CURE = "name its encoding, as in encoding='mac_roman', or save it as UTF-8"


class Decoder:
    """Decodes one source, block by block. Without an encoding, its first bytes decide."""

    def __init__(self, first_block: str | bytes, encoding: str | None) -> None:
        self._is_text = isinstance(first_block, str)
        if isinstance(first_block, str):
            self._encoding, decoder = None, None
        else:
            self._encoding = encoding or _plain_to_see(first_block)
            errors = _MARK_BAD_BYTES if self._encoding else "surrogateescape"
            decoder = codecs.getincrementaldecoder(self._encoding or "utf-8")(errors)
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)

    def decode(self, block: str | bytes, *, final: bool) -> str:
        try:
            text = self._decoder.decode(block, final)
        except UnicodeError:  # UTF-16 and UTF-32 without their mark, and stateful encodings.
            raise failure(Place("", 0), f"this is not {self._encoding} text") from None
        for line_end in _OTHER_LINE_ENDS:
            text = text.replace(line_end, "\n")
        return text

    def checked(self, text: str) -> str:
        """One game's text, as Windows-1252 if it is plainly that and not UTF-8."""
        text = text.lstrip("\ufeff")
        if self._is_text or text.isascii() or not (bad := SURROGATE.search(text)):
            return text
        # If the fault comes after good UTF-8, reading it all as Windows-1252 would garble that.
        if self._encoding is None and text[: bad.start()].isascii():
            return _as_windows_1252(text.encode(errors="surrogateescape"))
        name = self._encoding or "utf-8"
        cause = f"this is not {name} text: the file is cut off, damaged or of mixed encodings"
        raise failure(Place(text, bad.start()), cause)


def to_text(content: str | bytes, encoding: str | None = None) -> str:
    if not isinstance(content, str | bytes | bytearray):
        raise wrong_type("a record", "a str or bytes", content)
    check_size(content)
    decoder = Decoder(content, to_encoding(encoding))
    return decoder.checked(decoder.decode(content, final=True))


def to_encoding(encoding: str | None) -> str | None:
    if encoding is not None:
        instance(encoding, str, "the encoding")
        try:
            b"\0\0\0\0".decode(encoding, _MARK_BAD_BYTES)
        except (LookupError, ValueError):
            raise PickominoError(f"there is no text encoding {shown(encoding)}") from None
    return encoding


def _plain_to_see(data: bytes) -> str | None:
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:
        # In UTF-16, half of each ASCII character is a zero byte.
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return None


def _as_windows_1252(data: bytes) -> str:
    text = data.decode("windows-1252", _MARK_BAD_BYTES)
    odd = SURROGATE.search(text) or _GARBLED.search(text)
    if not odd and "\u201a" not in text:  # German closes a quote with what English opens one.
        odd = _UNOPENED_QUOTE.search(text)
    if odd:
        raise failure(Place(text, odd.start()), f"this is neither UTF-8 nor Windows-1252: {_CURE}")
    return text

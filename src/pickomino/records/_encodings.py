"""From what a file or a caller holds to text with plain line ends."""

from __future__ import annotations

import codecs

from .._core.arguments import wrong_type
from .._core.errors import ParseError
from ._failures import Place, failure
from ._limits import MAX_BYTES

# UTF-32 comes first, since its mark starts with UTF-16's.
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_LINE_ENDS = ("\r\n", "\r", "\v", "\x85", "\u2028", "\u2029")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ParseError(f"the record is too large: the limit is {MAX_BYTES // 2**20} MiB")


def to_text(content: str | bytes) -> str:
    if not isinstance(content, str | bytes | bytearray):
        raise wrong_type("a record", "a str or bytes", content)
    check_size(len(content))
    if isinstance(content, str):
        check_size(len(content.encode(errors="replace")))
    else:
        content = _decoded(content)
    return _plain(content)


def _plain(text: str) -> str:
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff")


def _decoded(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _plain(data[: error.start].decode(encoding))
        cause = f"this is not {encoding} text: the file is cut off, damaged or of mixed encodings"
        raise failure(Place(before, len(before)), cause) from None


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:
        # In UTF-16, half of each ASCII character is a zero byte.
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        # If the fault comes after good UTF-8, reading it all as Windows-1252 would garble that.
        if data[: error.start].isascii():
            return "windows-1252"
    return "utf-8"

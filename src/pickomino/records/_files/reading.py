"""Read a file or a stream block by block, unpack it if it is gzip, and decode it as text."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import IO, Any, TypeAlias

from ..._core.support.arguments import instance, shown, wrong_type
from ..._core.values.errors import ParseError, PickominoError
from ..._core.words.language import Phrase
from .._errors import NotTextError, parse_error_at, place_of_offset
from .._limits import MAX_BYTES, check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_BLOCK = 2**16
_GZIP_MARK = b"\x1f\x8b"
_HEAD_SIZE = 8  # So many bytes show gzip, a workbook or the encoding.
# PNG, JPEG, GIF, HEIC as phones save it, WebP, and PDF.
_PICTURE_OR_PDF = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\0\0\0.ftyp|RIFF...\0|%PDF-", re.DOTALL
)


class Peeked(io.RawIOBase):
    """A stream that shows its first bytes in `head` before they are read, even from a pipe."""

    def __init__(self, stream: Any) -> None:
        head = stream.read(_HEAD_SIZE)
        # An unbuffered stream may give less than is asked for.
        while 0 < len(head) < _HEAD_SIZE and (more := stream.read(_HEAD_SIZE)):
            head += more
        self.head, self._stream = head, stream

    def read(self, size: int) -> Any:  # type: ignore[override]
        """Return at most `size` bytes or characters. Every read has a limit, so it is required."""
        block, self.head = self.head[:size], self.head[size:]
        return block or self._stream.read(size)


@contextmanager
def opened(source: Source) -> Iterator[Peeked]:
    """Provide a path or an open file as a stream whose first bytes can be seen in `head`.

    On leaving the context, a file that was opened here is closed, and any other stays open.
    """
    # `Path` is avoided, because it would tidy `old.json/` into another file's name.
    with nullcontext(source) if hasattr(source, "read") else open(os.fspath(source), "rb") as file:
        yield Peeked(file)


def blocks(stream: Peeked, limit: int | None = None) -> Iterator[Any]:
    """Yield a stream's content, gunzipped if need be, in blocks of bytes or text.

    It stops after `limit` bytes or characters in all.
    """
    # `read1` returns all that comes before any damage, and only then raises.
    read = gzip.GzipFile(fileobj=stream).read1 if stream.head[:2] == _GZIP_MARK else stream.read
    size = 0
    try:
        while block := read(_BLOCK if limit is None else min(_BLOCK, limit - size)):
            size += len(block)
            yield block
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise ParseError(Phrase("the gzip file is cut off or damaged")) from None


def whole(source: Source) -> bytes:
    """Return all the unpacked bytes of a file that is no larger than one record may be."""
    with opened(source) as stream:
        parts = list(blocks(stream, MAX_BYTES + 1))
    if parts and isinstance(parts[0], str):
        raise TypeError("open the file in binary mode, so that its encoding can be told")
    check_size(content := b"".join(parts))
    return content


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that Python does not know as a text encoding."""
    if encoding is not None:
        try:
            b"\0\0\0\0".decode(instance(encoding, str, "the encoding"), "ignore")
        except (LookupError, ValueError):
            raise PickominoError(f"there is no text encoding {shown(encoding)}") from None


def to_text(content: str | bytes, encoding: str | None = None) -> str:
    """Return one record's content as text, with plain line ends and no byte order mark."""
    if not isinstance(content, str | bytes | bytearray):
        raise wrong_type("a record", "a str or bytes", content)
    check_size(content)
    check_encoding(encoding)
    text = content if isinstance(content, str) else _decoded(content, encoding)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes, encoding: str | None) -> str:
    """Decode the bytes, or raise an error that names the line and column of the first bad one."""
    if picture := error_for_a_picture(content):
        raise picture
    codec = encoding or json.detect_encoding(content)
    try:
        return content.decode(codec)
    except UnicodeError as error:
        before = content[: getattr(error, "start", 0)].decode(codec, "ignore").lstrip("\ufeff")
        raise parse_error_at(place_of_offset(before, len(before)), not_text(encoding)) from None


def whole_lines(parts: Iterable[Any], encoding: str | None) -> Iterator[str]:
    """Decode the blocks, and yield texts that end where a line ends.

    A byte that does not decode becomes a lone surrogate, so that only its own game is lost.
    """
    decoder, rest, block = None, "", ""
    try:
        for block in parts:
            decoder = decoder or _decoder(block, encoding)
            lines, line_end, start = decoder.decode(block).rpartition("\n")
            if line_end or len(rest) > MAX_BYTES:
                yield rest + lines + line_end
                rest = ""
            rest += start
        yield rest + (decoder.decode(block[:0], True) if decoder else "")
    except UnicodeError:
        raise not_text(encoding) from None


def not_text(encoding: str | None) -> ParseError:
    """Return the error for a file whose bytes are not in this encoding."""
    return NotTextError(
        Phrase(
            "the file is not {encoding} text: save it as UTF-8, or name its encoding, which for"
            " Excel in western Europe is cp1252",
            encoding=encoding or "UTF-8",
        )
    )


def _decoder(first_block: str | bytes, encoding: str | None) -> io.IncrementalNewlineDecoder:
    """Return a decoder for the file that starts with this block. It also makes line ends plain."""
    if isinstance(first_block, str):
        return io.IncrementalNewlineDecoder(None, translate=True)
    codec = codecs.getincrementaldecoder(encoding or json.detect_encoding(first_block))
    return io.IncrementalNewlineDecoder(codec("surrogateescape"), translate=True)


def error_for_a_picture(content: bytes) -> ParseError | None:
    """Return an error if these are the first bytes of a picture or a PDF file, or else `None`."""
    cause = Phrase("this is a picture or a PDF file: type the games as text or into a spreadsheet")
    return ParseError(cause) if _PICTURE_OR_PDF.match(content) else None

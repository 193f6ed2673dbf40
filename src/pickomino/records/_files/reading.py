"""The content of a file or a stream, block by block, unpacked if it is gzip."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections.abc import Generator
from contextlib import nullcontext
from typing import IO, Any, TypeAlias

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._limits import MAX_BYTES, check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_BLOCK = 2**16
_GZIP_MARK = b"\x1f\x8b"
_ENOUGH_TO_TELL = 256  # Bytes that show gzip or the encoding.


def blocks(source: Source, limit: int | None = None) -> Generator[Any, None, None]:
    """Bytes, or the characters of a text stream, up to the limit."""
    # Not through `Path`, which would tidy `old.json/` into another file's name.
    with nullcontext(source) if hasattr(source, "read") else open(os.fspath(source), "rb") as file:
        stream, size = _Peeked(file), 0
        # `read1` gives all that precedes a fault first.
        read = gzip.GzipFile(fileobj=stream).read1 if stream.head[:2] == _GZIP_MARK else stream.read
        try:
            while block := read(_BLOCK if limit is None else min(_BLOCK, limit - size)):
                size += len(block)
                yield block
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ParseError(Phrase("the gzip file is cut off or damaged")) from None


def whole(source: Source) -> bytes:
    parts = list(blocks(source, MAX_BYTES + 1))
    if parts and isinstance(parts[0], str):
        raise TypeError("open the file in binary mode, so that its encoding can be told")
    check_size(content := b"".join(parts))
    return content


class _Peeked(io.RawIOBase):
    """A stream whose first bytes can be looked at, though a pipe cannot seek."""

    def __init__(self, stream: Any) -> None:
        head = stream.read(_ENOUGH_TO_TELL)
        # An unbuffered stream may give less than is asked for.
        while 0 < len(head) < _ENOUGH_TO_TELL and (more := stream.read(_ENOUGH_TO_TELL)):
            head += more
        self.head, self._stream = head, stream

    def read(self, size: int = -1) -> Any:
        block, self.head = self.head[:size], self.head[size:]
        return block or self._stream.read(size)

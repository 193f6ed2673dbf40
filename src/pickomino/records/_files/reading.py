"""The content of a file or a stream, block by block, unpacked if it is gzip."""

from __future__ import annotations

import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from ..._core.values.errors import ParseError
from .._limits import MAX_BYTES, check_size

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_GZIP_MARK = b"\x1f\x8b"
_ENOUGH_TO_TELL = 256  # Bytes that show gzip or the encoding.


@contextmanager
def opened(source: Source) -> Iterator[Callable[[int], Any]]:
    """Gives a function that reads up to so many bytes, or characters of a text stream."""
    if hasattr(source, "read"):
        yield _unpacked(source)
        return
    # Not through `Path`, which would tidy `old.json/` into another file's name.
    with open(os.fspath(source), "rb") as file:
        yield _unpacked(file)


def whole(source: Source) -> bytes:
    """Up to the size limit."""
    with opened(source) as read:
        data = bytearray()
        while block := read(min(2**20, MAX_BYTES + 1 - len(data))):
            if isinstance(block, str):
                raise TypeError("open the file in binary mode, so that its encoding can be told")
            data += block
    check_size(content := bytes(data))
    return content


def _unpacked(stream: Any) -> Callable[[int], Any]:
    head = stream.read(_ENOUGH_TO_TELL)
    # An unbuffered stream may give less than is asked for.
    while 0 < len(head) < _ENOUGH_TO_TELL and (more := stream.read(_ENOUGH_TO_TELL - len(head))):
        head += more
    rewound = _Rewound(head, stream)
    if head[:2] != _GZIP_MARK:
        return rewound.read
    packed = gzip.GzipFile(fileobj=rewound)

    def read(size: int) -> bytes:
        try:
            return bytes(packed.read1(size))  # All that precedes a fault is given first.
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ParseError("the gzip file is cut off or damaged") from None

    return read


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: Any, stream: Any) -> None:
        self._head, self._stream = head, stream

    def read(self, size: int = -1) -> Any:
        block, self._head = self._head[:size], self._head[size:]
        return block or self._stream.read(size)

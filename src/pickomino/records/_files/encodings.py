"""From bytes to text."""

from __future__ import annotations

import codecs
import io
import logging
from collections.abc import Iterable, Iterator
from typing import Any

from ..._core.support.arguments import instance, shown, wrong_type
from ..._core.values.errors import ParseError, PickominoError
from ..._core.words.language import Phrase
from .._failures import failure, place_in
from .._limits import MAX_BYTES, check_size
from .._record import SURROGATE

LEGACY = "cp1252"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", LEGACY)
_WIDE = ("utf-16", "utf-32")
_GUESSED = (
    "this is not UTF-8, so it was read as Windows-1252: if a name looks wrong,"
    " give the file's encoding, as in encoding='cp1250'"
)


class Decoder:
    """For one file. The games of an archive may come from many, each in an encoding of its own."""

    def __init__(self, encoding: str | None) -> None:
        if encoding is not None:
            try:
                b"\0\0\0\0".decode(instance(encoding, str, "the encoding"), "ignore")
            except (LookupError, ValueError):
                raise PickominoError(f"there is no text encoding {shown(encoding)}") from None
        self._named, self._has_warned = encoding, False
        self._of_stream: str | None = None

    def whole_lines(self, blocks: Iterable[Any]) -> Iterator[str]:
        """A byte that does not decode becomes a surrogate, so that it costs one game alone."""
        decoder, rest, block = None, "", ""
        try:
            for block in blocks:
                decoder = decoder or self._stream_decoder(block)
                lines, line_end, start = decoder.decode(block).rpartition("\n")
                if line_end or len(rest) > MAX_BYTES:
                    yield rest + lines + line_end
                    rest = ""
                rest += start
            yield rest + (decoder.decode(block[:0], True) if decoder else "")
        except UnicodeError:
            raise ParseError(_not_text(self._of_stream)) from None

    def encoding_of(self, data: bytes) -> str:
        """Refuses bytes that are not in it."""
        encoding = self._named or _detected(data)
        try:
            data.decode(encoding)
        except UnicodeError as error:
            before = data[: getattr(error, "start", 0)].decode(encoding, "ignore")
            raise _not_text_after(before, encoding) from None
        if encoding == LEGACY and not (self._named or self._has_warned):
            self._has_warned = True
            logging.getLogger("pickomino.records").warning(_GUESSED)
        return encoding

    def own_encoding(self, game: str) -> str | None:
        """Of a game that is not UTF-8 in a stream that is; `None` for one that has decoded."""
        if not self._of_stream or game.isascii() or not (stray := SURROGATE.search(game)):
            return None
        if self._of_stream == "utf-8" and not self._named:
            own = self.encoding_of(game.encode(errors="surrogateescape"))
            if not own.startswith(_WIDE):  # Those were parted into lines at the wrong bytes.
                return own
        raise _not_text_after(game[: stray.start()], self._of_stream)

    def _stream_decoder(self, first_block: str | bytes) -> io.IncrementalNewlineDecoder:
        if isinstance(first_block, str):
            return io.IncrementalNewlineDecoder(None, translate=True)
        found = self._named or _detected(first_block)
        self._of_stream = found if self._named or found.startswith(_WIDE) else "utf-8"
        decoder = codecs.getincrementaldecoder(self._of_stream)("surrogateescape")
        return io.IncrementalNewlineDecoder(decoder, translate=True)


def to_text(content: str | bytes, encoding: str | None = None) -> str:
    if not isinstance(content, str | bytes | bytearray):
        raise wrong_type("a record", "a str or bytes", content)
    check_size(content)
    decoder = Decoder(encoding)
    text = content if isinstance(content, str) else content.decode(decoder.encoding_of(content))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(encoding: str | None) -> Phrase:
    return Phrase(
        "this is not {encoding} text: the file is cut off, damaged or in another encoding",
        encoding=encoding,
    )


def _not_text_after(before: str, encoding: str) -> ParseError:
    before = before.lstrip("\ufeff")
    return failure(place_in(before, len(before)), _not_text(encoding))


def _detected(data: bytes) -> str:
    import chardet  # Only bytes need it.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"

"""A first pass through a workbook, which refuses what would cost openpyxl much time or memory."""

from __future__ import annotations

import io
import zipfile
from contextlib import suppress
from typing import IO
from xml.parsers import expat

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase

MAX_BYTES = 64 * 2**20  # Packed or unpacked.
MAX_ROWS = 2**20  # Of a sheet, as in Excel; and as many texts in all.
MAX_HELD = 200_000  # Elements that are in memory at once, such as styles and one row's cells.
TOO_LARGE = Phrase("the workbook is too large: save its tables as CSV")

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

_BLOCK = 2**16
# By a part's first element, those that are let go once they are read.
_ROWS = {f"{MAIN} worksheet": f"{MAIN} row", f"{MAIN} sst": f"{MAIN} si"}


def whole(file: IO[bytes]) -> bytes:
    """A zip file is read from its end, and a stream may not seek."""
    content = io.BytesIO()
    while block := file.read(_BLOCK):
        content.write(block)
        if content.tell() > MAX_BYTES:
            raise ParseError(TOO_LARGE)
    return content.getvalue()


def merged_cells(content: bytes) -> dict[str, list[str]]:
    """For each part of the file, ranges such as `A2:A4`. A sheet lists them below its rows."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if "mimetype" in archive.namelist():
            raise ParseError(Phrase("this is an OpenDocument file, such as .ods: save it as .xlsx"))
        # zipfile unpacks no more than a part's stated size.
        if sum(part.file_size for part in parts) > MAX_BYTES:
            raise ParseError(TOO_LARGE)
        return {part.filename: _Survey(archive.read(part)).merged for part in parts}


class _Survey:
    def __init__(self, part: bytes) -> None:
        self.merged: list[str] = []
        self._row: str | None = None
        self._rows = self._held = self._held_before_row = 0
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        with suppress(expat.ExpatError):  # A picture; or damage, which openpyxl will meet too.
            parser.Parse(part, True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self._held:
            self._row = _ROWS.get(name)
        elif name == self._row:
            self._rows, self._held_before_row = self._rows + 1, self._held
        elif name == f"{MAIN} mergeCell":
            self.merged.append(attributes["ref"])
        self._held += 1
        if self._held > MAX_HELD or self._rows > MAX_ROWS:
            raise ParseError(TOO_LARGE)

    def _end(self, name: str) -> None:
        if name == self._row:
            self._held = self._held_before_row

    def _doctype(self, name: str, system: str | None, public: str | None, is_inline: bool) -> None:
        if is_inline:
            raise ValueError("entities could unpack to any size")

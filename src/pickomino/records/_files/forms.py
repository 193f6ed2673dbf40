"""The form that a file's name asks for: text or JSON, and packed with gzip or not."""

from __future__ import annotations

import gzip
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import IO, NamedTuple

from ..._core.values.errors import PickominoError

_SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


class FileForm(NamedTuple):
    """How the records in a file are stored."""

    is_text: bool
    is_packed: bool

    @contextmanager
    def reading(self, file: IO[bytes]) -> Iterator[IO[str]]:
        """Read a file of this form as text from its start, and leave it open afterwards."""
        file.seek(0)
        content = gzip.GzipFile(fileobj=file, mode="rb") if self.is_packed else file
        text = io.TextIOWrapper(content, encoding="utf-8-sig")
        try:
            yield text
        finally:
            text.detach()

    def write(self, file: IO[bytes], texts: Iterable[str]) -> None:
        """Write the texts to the file in UTF-8, packed if this form is. No texts give no bytes."""
        remaining = iter(texts)
        first = next(remaining, "")
        if not first:
            return
        # Without a name and a time in gzip's header, the same games give the same bytes.
        with gzip.GzipFile("", "wb", 6, file, 0) if self.is_packed else nullcontext(file) as out:
            out.write(first.encode())
            out.writelines(text.encode() for text in remaining)

    def encode(self, text: str) -> bytes:
        """Return the text as UTF-8 bytes, compressed with gzip if this file form is packed."""
        file = io.BytesIO()
        self.write(file, [text])
        return file.getvalue()


def form_for_name(name: str) -> FileForm:
    """Return the form that a file name's suffixes ask for, and refuse a spreadsheet's name."""
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    if suffix in _SPREADSHEET_SUFFIXES:
        raise PickominoError(
            f"{name} would be a spreadsheet, which holds no whole record: end the name in .txt or"
            " .json, or write the rows that records.rows or league.results give"
        )
    return FileForm(is_text=suffix == ".txt", is_packed=name.lower().endswith(".gz"))

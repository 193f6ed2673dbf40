"""The form that a file's name asks for."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterable
from contextlib import nullcontext
from typing import IO, NamedTuple

from ..._core.values.errors import PickominoError

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


class Form(NamedTuple):
    is_text: bool
    is_packed: bool

    def open(self, name: str) -> IO[str]:
        """A file that is in this form, for reading."""
        opener = gzip.open if self.is_packed else open
        return opener(name, "rt", encoding="utf-8-sig")

    def write(self, file: IO[bytes], texts: Iterable[str]) -> None:
        # Without a name and a time in gzip's header, the same games give the same bytes.
        with gzip.GzipFile("", "wb", 6, file, 0) if self.is_packed else nullcontext(file) as out:
            out.writelines(text.encode() for text in texts)


def form_of(name: str) -> Form:
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    if suffix in _SPREADSHEETS:
        raise PickominoError(
            f"{name} would be a spreadsheet, which holds no whole record: end the name in .txt or"
            " .json, or write the rows that records.rows or league.results give"
        )
    return Form(is_text=suffix == ".txt", is_packed=name.lower().endswith(".gz"))

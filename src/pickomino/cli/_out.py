"""The file that `stats --out` writes."""

from __future__ import annotations

import argparse
import os
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress

import pickomino as pk
from pickomino import records

from ._language import translated
from ._tables import Table, write_csv, write_page, write_workbook

_WRITERS = {".csv": write_csv, ".xlsx": write_workbook, ".html": write_page}


def out_file(name: str) -> str:
    if _suffix(name) not in _WRITERS:
        raise argparse.ArgumentTypeError(f"expected a .csv, .xlsx or .html file, not {name!r}")
    return name


def check_out(name: str, files_read: Sequence[str]) -> None:
    for file in files_read:
        with suppress(OSError):  # One of the two is not there.
            read = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
            if os.path.samestat(read, os.stat(name)):
                raise pk.PickominoError(f"{name} is among the files to read: choose another name")


def write_out(table: Table, name: str) -> None:
    """It replaces what this command wrote earlier, but no other file of games."""
    if os.path.isfile(name) and _holds_games(name) and not _is_ours(_headings_in(name)):
        raise pk.PickominoError(f"{name} holds games, which would be lost: choose another name")
    with records.replacing(name, overwrite=True) as file:
        _WRITERS[_suffix(name)](table, file)


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def _holds_games(name: str) -> bool:
    # Any bytes are Latin-1, and the names need not come out right.
    with suppress(pk.ParseError):
        return any(entry.names for entry in records.scan(name, encoding="latin-1"))
    return False


def _is_ours(headings: Sequence[object]) -> bool:
    if headings[:3] in (["game", "name", "seat"], ["game", "turn", "seat"]):
        return True
    return any(translated("mean place", language) in headings for language in pk.LANGUAGES)


def _headings_in(name: str) -> Sequence[object]:
    with open(name, "rb") as file:
        if not zipfile.is_zipfile(file):
            file.seek(0)
            return file.readline().decode("utf-8-sig", "replace").strip().split(",")
        from openpyxl import load_workbook  # Here, so that other forms are written sooner.

        sheets = load_workbook(file, read_only=True).worksheets
        return list(next(sheets[0].values, ())) if len(sheets) == 1 else []

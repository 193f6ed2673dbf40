"""The options that say how to read a file, and above all what a spreadsheet's cells mean."""

from __future__ import annotations

import argparse
from typing import Any

from pickomino import records

from ._arguments import parse_positive_number
from ._terminal import quote_for_shell

READING_OPTIONS = ("game", "encoding", "sheet", "rows", "column")


def add_reading_options(parser: argparse.ArgumentParser, *, several_files: bool = False) -> None:
    """Add the options for reading a file. A command for `several_files` has no `--game`."""
    # Not every command has these options.
    parser.set_defaults(options_by_file={}, current_file=None, game=None, language="en", files=())
    add = parser.add_argument_group("reading a file").add_argument
    if not several_files:
        add("--game", type=parse_positive_number, metavar="N", help="that game of an archive")
    add("--encoding", help="the encoding of a file that is not UTF-8, such as cp1252")
    add(
        "--sheet",
        action=_AppendForCurrentFile,
        metavar="NAME",
        help="read this worksheet alone, hidden or not; may be repeated",
    )
    add(
        "--rows",
        action=_AppendForCurrentFile,
        metavar="ROWS",
        help="a spreadsheet's row of names and its last row, as in 3-14, or what to do with one"
        " row, as in 7=ignore or March!7=read; may be repeated",
    )
    add(
        "--column",
        action=_AppendForCurrentFile,
        type=_parse_column,
        metavar="NAME=KIND",
        help="what the column with that name or letter holds: player, ignore, or a kind such as"
        " worms or date; may be repeated",
    )
    if several_files:
        add(
            "--for",
            action=_StartOptionsForFile,
            metavar="FILE",
            help="the --sheet, --rows and --column that follow are for this file alone",
        )


def spreadsheet_arguments(arguments: argparse.Namespace, path: str) -> dict[str, Any]:
    """Return the `sheets`, `rows` and `columns` with which `records.scan` is to read this file."""
    options = arguments.options_by_file.get(path, arguments)
    # An answer repeats the options that were already given, and may be pasted after them.
    return {
        "sheets": list(dict.fromkeys(options.sheet)) if options.sheet else None,
        "rows": list(dict.fromkeys(options.rows)) if options.rows else None,
        "columns": dict(options.column) if options.column else None,
    }


def options_for_answer(arguments: argparse.Namespace, path: str, answer: records.Answer) -> str:
    """Return the command-line options that tell how to read an ambiguous spreadsheet at `path`.

    They are the flags of `answer`, which is one possible reading. "--for PATH" is put before them
    if the command reads several files, or already has a `--for` with that path.
    """
    if len(arguments.files) > 1 or path in arguments.options_by_file:
        return f"{quote_for_shell(['--for', path])} {answer.flags}"
    return answer.flags


class _StartOptionsForFile(argparse.Action):
    """The action of `--for FILE`, which gives that file an empty set of spreadsheet options."""

    def __call__(self, parser: Any, namespace: Any, path: Any, option: Any = None) -> None:
        """Handle `--for PATH`: make later `--sheet`, `--rows` and `--column` apply to that file."""
        options = argparse.Namespace(sheet=None, rows=None, column=None)
        namespace.options_by_file = {**namespace.options_by_file, path: options}
        namespace.current_file = path


class _AppendForCurrentFile(argparse.Action):
    """Adds a value to the options of the file after the last `--for`, or else of all files."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: Any = None) -> None:
        """Append an option's value to its list for the last `--for` file, or else for all files."""
        options = namespace.options_by_file.get(namespace.current_file, namespace)
        setattr(options, self.dest, [*(getattr(options, self.dest) or ()), value])


def _parse_column(text: str) -> tuple[str, str]:
    """Split a `--column` value such as "Rounds=ignore" into the column and how to read it."""
    column, _, kind = text.rpartition("=")
    if not (column and kind):
        raise argparse.ArgumentTypeError(f"expected a column like Rounds=ignore, not {text!r}")
    return column, kind

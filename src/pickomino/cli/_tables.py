"""`pickomino tables`, with which a server's owner lists, removes and backs up online tables."""

from __future__ import annotations

import argparse
import datetime
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from ._arguments import add_json_option, parse_file_name, refuse_combination, refuse_without
from ._output_file import OutputFile, add_overwrite_option
from ._signals import interrupt_on_first_signal
from ._terminal import Screen, print_to_stderr

# Each function imports `web` for itself, so that --help works without the extra.
if TYPE_CHECKING:
    from pickomino import web

EXAMPLES = """examples:
  pickomino tables
  pickomino tables --data club.sqlite --unused-since 2026-01-01
  pickomino tables --unused-since 2026-01-01 --remove --archive old-games.jsonl
  pickomino tables --backup copy.sqlite

Nothing is deleted without --remove, and for that the server must be stopped."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--data",
        type=parse_file_name,
        default="pickomino-tables-8000.sqlite",
        metavar="FILE",
        help="the server's database; default %(default)s",
    )
    add(
        "--unused-since",
        type=_parse_date,
        metavar="DATE",
        help="only the tables that were last used before that day, as in 2026-01-31",
    )
    add("--remove", action="store_true", help="delete those tables, once their games are archived")
    add("--archive", type=parse_file_name, metavar="FILE", help="where --remove writes their games")
    add(
        "--backup",
        type=parse_file_name,
        metavar="FILE",
        help="copy the database there, which is safe while the server runs",
    )
    add_overwrite_option(parser, "--archive or --backup")
    add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino tables`: list, remove or back up the game tables in a server's database."""
    _check_usage(arguments)
    if arguments.backup:
        _back_up(arguments)
        return
    tables = _remove_tables(arguments) if arguments.remove else _list_tables(arguments)
    if arguments.json:
        print(json.dumps({"tables": list(map(_table_as_data, tables))}))
        return
    screen = Screen()
    if tables:
        _print_tables(screen, tables)
        screen.print_line()
    screen.print_line(_closing_line(tables, arguments))


def _check_usage(arguments: argparse.Namespace) -> None:
    """Exit with a usage error if the options do not go together."""
    if arguments.backup:
        refuse_combination(arguments, "--backup", "unused_since", "remove", "archive", "json")
    elif not arguments.remove:
        refuse_without(arguments, "--remove", "archive")
        refuse_without(arguments, "--archive or --backup", "overwrite")
    elif not (arguments.unused_since and arguments.archive):
        arguments.parser.error("--remove needs --unused-since DATE and --archive FILE")


def _list_tables(arguments: argparse.Namespace) -> list[web.StoredTable]:
    """Return the game tables in a server's database, or those last used before `--unused-since`."""
    from pickomino import web

    tables, day = web.list_tables(arguments.data), arguments.unused_since
    if day is None:
        return tables
    return [table for table in tables if table.last_used and table.last_used.date() < day]


def _remove_tables(arguments: argparse.Namespace) -> list[web.StoredTable]:
    """Delete the game tables unused since `--unused-since` from a server's database.

    Their games are first written to the `--archive` file. Return the tables that were deleted.
    """
    from pickomino import web

    archive = OutputFile(arguments.archive, arguments, [arguments.data])
    with interrupt_on_first_signal(), archive.rewording_refusals():
        return web.remove_tables(
            arguments.data,
            unused_since=arguments.unused_since,
            archive=archive.path,
            overwrite=archive.overwrite,
            house_rules=arguments.plugins.house_rules,
        )


def _back_up(arguments: argparse.Namespace) -> None:
    """Copy the database to the file that `--backup` names."""
    from pickomino import web

    copy = OutputFile(arguments.backup, arguments, [arguments.data])
    with interrupt_on_first_signal(), copy.rewording_refusals():
        web.back_up(arguments.data, copy.path, overwrite=copy.overwrite)
    print_to_stderr(f"Written to {copy.path}")


def _print_tables(screen: Screen, tables: Sequence[web.StoredTable]) -> None:
    rows = [
        [
            table.key,
            f"{table.last_used:%Y-%m-%d %H:%M}" if table.last_used else "damaged",
            str(table.finished_games),
            "yes" if table.is_running else "no",
            ", ".join(table.names),
        ]
        for table in tables
    ]
    headings = ["table", "last used", "games", "playing", "players"]
    screen.print_columns(headings, rows, text_columns=(0, 1, 3, 4))


def _closing_line(tables: Sequence[web.StoredTable], arguments: argparse.Namespace) -> str:
    """Return the last line of `pickomino tables`, on how many tables were listed or removed.

    With `--unused-since`, it also says how to delete them, or where their games were archived.
    """
    count = "1 table" if len(tables) == 1 else f"{len(tables)} tables"
    if not arguments.unused_since:
        return f"{arguments.data} has {count}."
    which = f"{count} unused since {arguments.unused_since}"
    if not tables:
        return f"No table has been unused since {arguments.unused_since}, so nothing is changed."
    if not arguments.remove:
        return f"Found {which}. To delete what is listed, add: --remove --archive old-games.jsonl"
    if any(table.finished_games or table.is_running for table in tables):
        return f"Removed {which}. The games are in {arguments.archive}."
    return f"Removed {which}. There were no games, so no archive was written."


def _table_as_data(table: web.StoredTable) -> dict[str, object]:
    """Return a table's fields as values that JSON can hold."""
    last_used = table.last_used.isoformat(timespec="seconds") if table.last_used else None
    return attrs.asdict(table) | {"last_used": last_used}


def _parse_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a date like 2026-01-31, not {text!r}") from None

"""pickomino stats"""

from __future__ import annotations

import argparse
import csv
import io
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

import pickomino as pk
from pickomino import records

from ._arguments import add_json
from ._sources import Source, add_source_options
from ._terminal import Screen, printable, progress

EXAMPLES = """examples:
  pickomino stats season.txt
  pickomino stats 2025.txt.gz 2026.txt --csv > turns.csv

Wins, places and worms count finished games alone."""

# Text that starts with apostrophes gets one more, so that a reader can take one off again.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-+=@])")

_COLUMNS = {
    "games": "d",
    "finished": "d",
    "wins": ".6g",
    "mean_place": ".2f",
    "mean_worms": ".2f",
    "bust_rate": ".1%",
    "steals": "d",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="records or archives")
    form = parser.add_mutually_exclusive_group()
    add_json(form)
    form.add_argument("--csv", action="store_true", help="print a row for each turn instead")
    parser.add_argument("--excel", action="store_true", help="mark the CSV as UTF-8, for Excel")
    add_source_options(parser, game=False)


def run(arguments: argparse.Namespace) -> None:
    if arguments.excel and not arguments.csv:
        arguments.parser.error("--excel needs --csv")
    sources: list[Source] = []
    games = _games(arguments, sources)
    if arguments.csv:
        _write_csv(records.rows(games), for_excel=arguments.excel)
    elif arguments.json:
        print(json.dumps({"players": _totals(games)}))
    else:
        rows = [
            [each["name"]]
            + [
                "-" if each[key] is None else format(each[key], form)
                for key, form in _COLUMNS.items()
            ]
            for each in _totals(games)
        ]
        Screen().columns(["player", *(key.replace("_", " ") for key in _COLUMNS)], rows)
    for source in sources:
        source.check()


def _games(arguments: argparse.Namespace, sources: list[Source]) -> Iterator[records.Record]:
    done = 0
    with progress("Reading") as show:
        for file in arguments.files:
            sources.append(Source(file, arguments.encoding))
            for _, record in sources[-1]:
                yield record
                show(done := done + 1)


def _totals(games: Iterable[records.Record]) -> list[dict[str, Any]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    wins: defaultdict[str, float] = defaultdict(float)
    for record in games:
        game = record.game
        for name in game.names:
            counts[name]["games"] += 1
        for row in records.rows([record]):
            counts[str(row["name"])].update(["turns", str(row["ending"])])
        for seat, place in _places(game.state).items():
            counts[game.names[seat]].update(finished=1, places=place, worms=game.scores()[seat])
            wins[game.names[seat]] += (place == 1) / len(game.winners())
    return [
        {
            "name": name,
            "games": count["games"],
            "finished": count["finished"],
            "wins": wins[name],
            "mean_place": _mean(count["places"], count["finished"]),
            "mean_worms": _mean(count["worms"], count["finished"]),
            "bust_rate": _mean(count["bust"], count["turns"]),
            "steals": count["steal"],
        }
        for name, count in sorted(counts.items(), key=lambda item: -wins[item[0]])
    ]


def _places(state: pk.State) -> dict[int, int]:
    """By seat, in a finished game. The next place goes to who would win without those above."""
    places: dict[int, int] = {}
    while ahead := set(state.winners()) - set(places):
        places |= dict.fromkeys(sorted(ahead), len(places) + 1)
        stacks = [() if seat in places else stack for seat, stack in enumerate(state.stacks)]
        state = attrs.evolve(state, stacks=stacks)
    return places


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None


def _write_csv(rows: Iterable[dict[str, int | str | None]], *, for_excel: bool) -> None:
    to_terminal = sys.stdout.isatty()
    if isinstance(sys.stdout, io.TextIOWrapper) and not to_terminal:
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    # All text is quoted, so that a spreadsheet that splits at semicolons keeps it in one cell.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for count, row in enumerate(rows):
        if not count:
            print(("\ufeff" if for_excel else "") + ",".join(row))
        writer.writerow([_cell(value, to_terminal) for value in row.values()])


def _cell(value: int | str | None, to_terminal: bool) -> int | str | None:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value) if to_terminal else value
    return f"'{text}" if _FORMULA.match(value) else text

"""pickomino stats"""

from __future__ import annotations

import argparse
import json
import math
from collections.abc import Iterator, Sequence

import attrs

import pickomino as pk
from pickomino import league, records

from ._arguments import add_json, refuse_beside
from ._language import add_language, translated
from ._out import check_out, out_file, write_out
from ._sources import Source, add_source_options
from ._tables import Column, Table, print_csv
from ._terminal import Screen, complain, progress

EXAMPLES = """examples:
  pickomino stats season.xlsx
  pickomino stats season.txt --points 5,3,1 --points 7,5,3,1 --same Bobby=Bob
  pickomino stats season.xlsx --language de --out standings.html
  pickomino stats season.txt --results --out results.xlsx
  pickomino stats 2025.txt.gz 2026.txt --csv > turns.csv

Wins, places, worms and points count the games that have a result."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="records, archives or spreadsheets")
    add(
        "--points",
        action="append",
        type=_points,
        metavar="LIST",
        help="the points for each place, as in 7,5,3,1; once for each size of table",
    )
    add(
        "--same",
        action="append",
        type=_spelling,
        metavar="OTHER=NAME",
        help="another spelling of a player's name; may be repeated",
    )
    form = parser.add_mutually_exclusive_group()
    add_json(form)
    form.add_argument("--csv", action="store_true", help="print a row for each turn instead")
    form.add_argument(
        "--results", action="store_true", help="print CSV with a row for each player of each game"
    )
    add(
        "--out",
        type=out_file,
        metavar="FILE",
        help="write the standings, or those rows, to a .csv, .xlsx or .html file",
    )
    add_source_options(parser, game=False)
    add_language(parser, "of the standings, and of the faults in the files")


def run(arguments: argparse.Namespace) -> None:
    points, same = _checked_options(arguments)
    if arguments.out:
        check_out(arguments.out, arguments.files)
    season = _Season(arguments)
    if arguments.csv:
        _give(Table.of_dicts("Turns", records.rows(season)), arguments)
        season.tell_what_turns_leave_out()
    elif arguments.results:
        rows = league.results(season, same=same, with_rules=True)
        _give(Table.of_dicts("Results", rows), arguments)
    else:
        standings = league.standings(season, points=points or None, same=same)
        _give_standings(standings, season, arguments)
    for other in same:
        if _folded(other) not in season.folded_names:
            complain(f"pickomino: --same: nobody is named {other!r}")
    for source in season.sources:
        source.check()


class _Season:
    """The games of all the files, and what is noticed on the one way through them."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self.sources: list[Source] = []
        self.folded_names: set[str] = set()
        self.games = 0
        self.title = ""  # If every game has the same.
        self._without_turns: list[range] = []
        self._given_up: list[range] = []

    def __iter__(self) -> Iterator[records.Record]:
        with progress("Reading") as show:
            for file in self._arguments.files:
                self.sources.append(source := Source(file, self._arguments))
                for _, record in source:
                    self._notice(record)
                    yield record
                    show(self.games)

    def tell_what_turns_leave_out(self) -> None:
        for runs, what in [
            (self._without_turns, "it leaves out"),
            (self._given_up, "it does not say who gave up in"),
        ]:
            if runs:
                complain(
                    f"pickomino: --csv has turns alone, so {what} {_games(runs)}:"
                    " --results has every result"
                )

    def _notice(self, record: records.Record) -> None:
        self.games += 1
        self.folded_names.update(map(_folded, record.game.names))
        title = record.tags.get("title") or record.tags.get("event", "")
        self.title = title if self.games == 1 or title == self.title else ""
        if not self._arguments.csv:
            return
        if not any(isinstance(action, pk.Ending) for action in record.game.history):
            _add_number(self._without_turns, self.games)
        elif record.resigned is not None or record.forfeited:
            _add_number(self._given_up, self.games)


def _add_number(runs: list[range], number: int) -> None:
    start = runs.pop().start if runs and runs[-1].stop == number else number
    runs.append(range(start, number + 1))


def _games(runs: Sequence[range]) -> str:
    """As in "games 1, 2, 5 to 9"."""
    parts = (f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"{'games' if sum(map(len, runs)) > 1 else 'game'} {', '.join(parts)}"


def _folded(name: str) -> str:
    return "".join(name.casefold().split())


def _give(table: Table, arguments: argparse.Namespace) -> None:
    if arguments.out:
        write_out(table, arguments.out)
    else:
        print_csv(table)


def _give_standings(
    standings: Sequence[league.Standing], season: _Season, arguments: argparse.Namespace
) -> None:
    if arguments.json:
        print(json.dumps({"players": [attrs.asdict(row) for row in standings]}))
        return
    language, columns = arguments.language, _columns(arguments.language)
    if not arguments.points:
        del columns["points"]
    is_page = (arguments.out or "").lower().endswith(".html")
    if is_page and all(row.bust_rate is None for row in standings):  # No turn is written down.
        del columns["bust_rate"], columns["steals"]
    games = translated("Games: {count}", language, count=season.games)
    table = Table(
        translated("Standings", language),
        list(columns.values()),
        [[getattr(row, key) for key in columns] for row in standings],
        language,
        subtitle=f"{season.title} · {games}" if season.title else games,
        ranks=_ranks(standings),
    )
    if arguments.out:
        write_out(table, arguments.out)
    else:
        Screen().columns(table.headings, [table.texts(row) for row in table.rows])


def _columns(language: str) -> dict[str, Column]:
    return {
        "name": Column(translated("player", language)),
        "points": Column(translated("points", language), ".8g"),
        "games": Column(translated("games", language), "d"),
        "finished": Column(translated("finished", language), "d"),
        "wins": Column(translated("wins", language), ".6g"),
        "mean_place": Column(translated("mean place", language), ".2f"),
        "mean_worms": Column(translated("mean worms", language), ".2f"),
        "bust_rate": Column(translated("bust rate", language), ".1%"),
        "steals": Column(translated("steals", language), "d"),
    }


def _ranks(standings: Sequence[league.Standing]) -> list[int]:
    """Players with equal points and wins share one."""
    first: dict[tuple[float, float], int] = {}
    return [first.setdefault((row.points, row.wins), n) for n, row in enumerate(standings, start=1)]


def _checked_options(
    arguments: argparse.Namespace,
) -> tuple[dict[int, list[float]], dict[str, str]]:
    if arguments.json:
        refuse_beside(arguments, "--json", "out")
    if arguments.csv:
        refuse_beside(arguments, "--csv", "points", "same")
    if arguments.results:
        refuse_beside(arguments, "--results", "points")
    lists, pairs = arguments.points or [], set(arguments.same or [])
    points, same = {len(each): each for each in lists}, dict(sorted(pairs))
    if len(points) < len(lists):
        arguments.parser.error("--points is given twice for one size of table")
    if len(same) < len(pairs):
        arguments.parser.error("--same gives two names for one spelling")
    return points, same


def _points(text: str) -> list[float]:
    try:
        points = list(map(float, text.replace(",", " ").split()))
    except ValueError:
        points = []
    if not (2 <= len(points) <= 7 and all(map(math.isfinite, points))):
        raise argparse.ArgumentTypeError(f"expected 2 to 7 numbers like 7,5,3,1, not {text!r}")
    return points


def _spelling(text: str) -> tuple[str, str]:
    other, _, name = text.partition("=")
    if not (other and name):
        raise argparse.ArgumentTypeError(f"expected two spellings like Bobby=Bob, not {text!r}")
    return other, name

"""pickomino stats"""

from __future__ import annotations

import argparse
import json
import math
import unicodedata
from collections.abc import Iterable, Iterator

import attrs

from pickomino import league, records

from ._arguments import add_json, refuse_beside
from ._csv import write_csv
from ._language import add_language
from ._sources import Source, add_source_options
from ._terminal import Screen, complain, progress

EXAMPLES = """examples:
  pickomino stats season.txt
  pickomino stats season.txt --points 5,3,1 --points 7,5,3,1 --same bob=Bob
  pickomino stats season.txt --results > results.csv
  pickomino stats 2025.txt.gz 2026.txt --csv > turns.csv

Wins, places, worms and points count the games that have a result."""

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
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="records or archives")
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
    add("--excel", action="store_true", help="mark the CSV as UTF-8, for Excel")
    add_source_options(parser, game=False)
    add_language(parser, "of the faults in the files")


def run(arguments: argparse.Namespace) -> None:
    points, same = _checked_options(arguments)
    sources: list[Source] = []
    names: dict[str, None] = {}  # In the order in which they appear.
    games = _games(arguments, sources, names)
    if arguments.csv:
        write_csv(records.rows(games), for_excel=arguments.excel)
    elif arguments.results:
        write_csv(league.results(games, same=same), for_excel=arguments.excel)
    else:
        rows = league.standings(games, points=points or None, same=same)
        if arguments.json:
            print(json.dumps({"players": [attrs.asdict(row) for row in rows]}))
        else:
            _show(rows, {"points": ".8g"} | _COLUMNS if points else _COLUMNS)
    _warn_of_spellings(names, same)
    for source in sources:
        source.check()


def _checked_options(
    arguments: argparse.Namespace,
) -> tuple[dict[int, list[float]], dict[str, str]]:
    if arguments.excel and not (arguments.csv or arguments.results):
        arguments.parser.error("--excel needs --csv or --results")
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


def _games(
    arguments: argparse.Namespace, sources: list[Source], names: dict[str, None]
) -> Iterator[records.Record]:
    done = 0
    with progress("Reading") as show:
        for file in arguments.files:
            sources.append(Source(file, arguments.encoding, language=arguments.language))
            for _, record in sources[-1]:
                names.update(dict.fromkeys(record.game.names))
                yield record
                show(done := done + 1)


def _show(rows: Iterable[league.Standing], columns: dict[str, str]) -> None:
    cells = [
        [row.name, *(_figure(getattr(row, key), form) for key, form in columns.items())]
        for row in rows
    ]
    Screen().columns(["player", *(key.replace("_", " ") for key in columns)], cells)


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _warn_of_spellings(names: dict[str, None], same: dict[str, str]) -> None:
    for other in same:
        if other not in names:
            complain(f"pickomino: --same: nobody is named {other!r}")
    first_by_look: dict[str, str] = {}
    for name in dict.fromkeys(same.get(name, name) for name in names):
        look = "".join(unicodedata.normalize("NFKC", name).casefold().split())
        if (first := first_by_look.setdefault(look, name)) != name:
            cure = f'if they are one, add --same "{name}={first}"'
            complain(f"pickomino: {first!r} and {name!r} count as two players: {cure}")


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
        raise argparse.ArgumentTypeError(f"expected two spellings like bob=Bob, not {text!r}")
    return other, name

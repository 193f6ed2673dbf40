"""pickomino review"""

from __future__ import annotations

import argparse
import html
import json
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, get_args

import pickomino as pk
from pickomino import review

from ._arguments import add_json, file_name
from ._sources import Source, add_source_options
from ._terminal import Screen, complain, progress

EXAMPLES = """examples:
  pickomino review friday.txt
  pickomino review season.txt --game 3 --html review.html
  pickomino review season.txt

An archive gives each player's totals."""

_GRADES = get_args(review.Grade)
_CHART_WIDTH, _CHART_HEIGHT = 64, 11


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    form = parser.add_mutually_exclusive_group()
    add_json(form)
    form.add_argument("--html", type=file_name, metavar="FILE", help="write a page to this file")
    add_source_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.html and os.path.isfile(arguments.html):
        _check_is_a_review(arguments.html)
    source = Source(arguments.file, arguments.encoding, arguments.game)
    if source.is_archive:
        with progress("Reviewing") as show:
            players = _totals(_reports(source, show))
        data, page = {"players": players}, None
    else:
        report = review.analyse(source.only())
        players = _totals([report])
        data, page = _as_data(report, players), report.html

    if arguments.json:
        print(json.dumps(data))
    elif arguments.html:
        content = page() if page else _totals_page(players)
        with open(arguments.html, "w", encoding="utf-8") as file:
            file.write(content)
        complain(f"Written to {arguments.html}")
    elif source.is_archive:
        Screen().columns(*_table(players))
    else:
        _show(Screen(), report, players)
    source.check()


def _reports(source: Source, show: Callable[[int], None]) -> Iterator[review.Report]:
    for done, record in source:
        yield review.analyse(record)
        show(done)


def _check_is_a_review(path: str) -> None:
    with open(path, "rb") as file:
        start = file.read(200)
    if start and b'content="pickomino"' not in start:
        raise pk.PickominoError(f"{path} already exists and is no review: choose another name")


def _totals(reports: Iterable[review.Report]) -> list[dict[str, Any]]:
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for report in reports:
        for name, player in zip(report.record.game.names, report.players, strict=True):
            decisions = sum(player.grades.values())
            figures: Any = {"luck": player.luck, "loss": player.error_rate * decisions}
            sums[name].update(figures | dict(player.grades), games=1, decisions=decisions)
    return [
        {
            "name": name,
            "games": each["games"],
            "decisions": each["decisions"],
            "error_rate": each["loss"] / max(each["decisions"], 1),
            "luck": each["luck"],
            "grades": {grade: each[grade] for grade in _GRADES},
        }
        for name, each in sums.items()
    ]


def _table(players: list[dict[str, Any]]) -> tuple[list[str], list[list[str]]]:
    rows = [
        [each["name"], str(each["games"]), f"{each['error_rate']:.2%}", f"{each['luck']:+z.0%}"]
        + [str(count) for count in each["grades"].values()]
        for each in players
    ]
    return ["player", "games", "error rate", "luck", *_GRADES], rows


def _totals_page(players: list[dict[str, Any]]) -> str:
    heading, rows = _table(players)
    lines = ["".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in (heading, *rows)]
    return (
        '<!doctype html>\n<meta charset="utf-8"><meta name="generator" content="pickomino">'
        "<title>Review</title><style>td { padding: 0.2rem 0.6rem; font-family: sans-serif }</style>"
        f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>\n"
    )


def _as_data(report: review.Report, players: list[dict[str, Any]]) -> dict[str, Any]:
    def as_data(decision: review.Decision) -> dict[str, object]:
        figures = {
            key: getattr(decision, key) for key in ("ply", "turn", "player", "loss", "grade")
        }
        return figures | {"played": str(decision.played), "best": str(decision.best)}

    return {
        "players": players,
        "chances": report.chances,
        "decisions": list(map(as_data, report.decisions)),
        "costliest": [as_data(each) | {"reasons": each.reasons()} for each in report.costliest()],
    }


def _show(screen: Screen, report: review.Report, players: list[dict[str, Any]]) -> None:
    names, comments = report.record.game.names, report.record.comments
    screen.remark(report.record.tags.get("title"))
    screen.remark(comments.get(0))
    screen.say("The chance of winning after each turn", "bold")
    for line in _chart(report.chances):
        screen.say(line)
    screen.say("      " + "  ".join(f"{seat} {name}" for seat, name in enumerate(names, start=1)))
    screen.say()
    screen.columns(*_table(players))
    for each in report.costliest():
        screen.say()
        who = names[each.player]
        screen.say(f"Turn {each.turn}: {who} gave up {each.loss:.1%} ({each.grade})", "bold")
        screen.position(each.state, names, indent="  ")
        for label, reason in zip(("Played", "Best was"), each.reasons(), strict=True):
            screen.say(f"  {label} {reason}")
        screen.remark(comments.get(each.turn), "  ")


def _chart(chances: Sequence[Sequence[float]]) -> list[str]:
    """Each player is their seat's number, from 1, and a * is several."""
    width = min(len(chances), _CHART_WIDTH)
    grid = [[" "] * width for _ in range(_CHART_HEIGHT)]
    for column in range(width):
        turn = round(column * (len(chances) - 1) / max(width - 1, 1))
        for seat, chance in enumerate(chances[turn], start=1):
            row = grid[round((1 - chance) * (_CHART_HEIGHT - 1))]
            row[column] = str(seat) if row[column] == " " else "*"
    labels = {0: "100%", _CHART_HEIGHT // 2: "50%", _CHART_HEIGHT - 1: "0%"}
    lines = [
        f"{labels.get(place, ''):>4} |{''.join(row)}".rstrip() for place, row in enumerate(grid)
    ]
    return [*lines, f"     +{'-' * width} turn {len(chances) - 1}"]

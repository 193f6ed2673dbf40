"""pickomino review"""

from __future__ import annotations

import argparse
import html
import json
import os
from collections.abc import Callable, Iterator, Sequence
from typing import get_args

import attrs

import pickomino as pk
from pickomino import records, review

from ._arguments import add_json, file_name
from ._signals import signals_as_one_interrupt
from ._sources import Source, add_source_options
from ._terminal import Screen, complain, progress

EXAMPLES = """examples:
  pickomino review friday.txt
  pickomino review friday.txt --player Ann
  pickomino review season.txt --game 3 --html review.html
  pickomino review season.txt

An archive gives each player's totals."""

_GRADES = get_args(review.Grade)
_CHART_WIDTH, _STRIP_HEIGHT = 64, 4
_MEANINGS = (
    "Error rate: the chance of winning given up in an average decision; - for no decisions.",
    "Own luck: what the player's own throws did to their chance.",
    "Net luck: what everyone's throws did to it. Over the table, it adds up to zero.",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    parser.add_argument("--player", metavar="NAME", help="list this player's costliest moves alone")
    form = parser.add_mutually_exclusive_group()
    add_json(form)
    form.add_argument("--html", type=file_name, metavar="FILE", help="write a page to this file")
    add_source_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.html:
        _check_can_be_replaced(arguments.html)
    source = Source(arguments.file, arguments)
    left_out: list[int] = []
    if source.is_archive:
        if arguments.player is not None:
            raise pk.PickominoError("--player lists the moves of one game: pick it with --game")
        with progress("Reviewing") as show:
            report, seat, players = None, None, review.totals(_reports(source, show, left_out))
    else:
        report = review.analyse(source.only())
        seat, players = _seat(arguments.player, report), review.totals([report])

    if left_out and not players:
        raise pk.PickominoError("none of the games could be reviewed")
    if arguments.json:
        print(json.dumps(_as_data(players, report, seat)))
    elif arguments.html:
        content = report.html(player=seat) if report else _totals_page(players)
        _check_can_be_replaced(arguments.html)  # A file may have appeared meanwhile.
        with signals_as_one_interrupt(), records.replacing(arguments.html, overwrite=True) as file:
            file.write(content.encode())
        complain(f"Written to {arguments.html}")
    elif report:
        _show(Screen(), report, seat)
    else:
        _show_totals(Screen(), players)
    source.check()
    if left_out:
        raise pk.PickominoError(f"{len(left_out)} of the games could not be reviewed")


def _reports(
    source: Source, show: Callable[[int], None], left_out: list[int]
) -> Iterator[review.Report]:
    for number, record in source:
        if record.noted_scores is None:
            try:
                yield review.analyse(record)
            except pk.PickominoError as error:  # House rules in one game cost no other its review.
                complain(f"pickomino: game {number}: {error}")
                left_out.append(number)
        show(number)


def _check_can_be_replaced(path: str) -> None:
    if not os.path.isfile(path):
        return
    with open(path, "rb") as file:
        start = file.read(200)
    if start and not (start.startswith(b"<!doctype html>") and b'content="pickomino"' in start):
        raise pk.PickominoError(f"{path} already exists and is no review: choose another name")


def _seat(name: str | None, report: review.Report) -> int | None:
    names = report.record.game.names
    if name is None:
        return None
    if name not in names:
        raise pk.PickominoError(f"--player: no seat is named {name!r}, only {', '.join(names)}")
    return names.index(name)


def _table(players: Sequence[review.Total]) -> tuple[list[str], list[list[str]]]:
    rows = [
        [
            each.name,
            str(each.games),
            f"{each.error_rate:.2%}" if each.decisions else "-",
            f"{each.luck:+z.0%}",
            f"{each.net_luck:+z.0%}",
            *map(str, each.grades.values()),
        ]
        for each in players
    ]
    return ["player", "games", "error rate", "own luck", "net luck", *_GRADES], rows


def _totals_page(players: Sequence[review.Total]) -> str:
    heading, rows = _table(players)
    lines = ["".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in (heading, *rows)]
    return (
        '<!doctype html>\n<meta charset="utf-8"><meta name="generator" content="pickomino">'
        "<title>Review</title>"
        "<style>body { font-family: sans-serif } td { padding: 0.2rem 0.6rem }</style>"
        f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
        f"<p>{'<br>'.join(_MEANINGS)}</p>\n"
    )


def _as_data(
    players: Sequence[review.Total], report: review.Report | None, seat: int | None
) -> dict[str, object]:
    totals = [attrs.asdict(each) | {"grades": dict(each.grades)} for each in players]
    if report is None:
        return {"players": totals}
    result = report.record.result
    return {
        "players": totals,
        "result": result and attrs.asdict(result),
        "stand_in_turns": report.record.stand_in_turns,
        "chances": report.chances,
        "decisions": list(map(_decision_as_data, report.decisions)),
        "costliest": [
            _decision_as_data(each) | {"reasons": each.reasons()}
            for each in report.costliest(player=seat)
        ],
    }


def _decision_as_data(decision: review.Decision) -> dict[str, object]:
    figures = {key: getattr(decision, key) for key in ("ply", "turn", "player", "loss", "grade")}
    return figures | {"played": str(decision.played), "best": str(decision.best)}


def _show(screen: Screen, report: review.Report, seat: int | None) -> None:
    names, comments = report.record.game.names, report.record.comments
    screen.remark(report.record.tags.get("title"))
    screen.remark(comments.get(0))
    screen.say(" ".join(report.outcome()))
    screen.say("The chance of winning after each turn", "bold")
    for line in _chart(report.chances, names):
        screen.say(line)
    screen.say()
    _show_totals(screen, review.totals([report]))
    costliest = report.costliest(player=seat)
    for each in costliest:
        screen.say()
        who = names[each.player]
        screen.say(f"Turn {each.turn}: {who} gave up {each.loss:.1%} ({each.grade})", "bold")
        screen.position(each.state, names, indent="  ")
        for label, reason in zip(("Played", "Best was"), each.reasons(), strict=True):
            screen.say(f"  {label} {reason}")
        screen.remark(comments.get(each.turn), "  ")
    if not costliest:
        screen.say()
        screen.say("No costly moves.")
    elif seat is None:
        screen.say()
        screen.say("For one player's costliest moves, add --player NAME.")


def _show_totals(screen: Screen, players: Sequence[review.Total]) -> None:
    screen.columns(*_table(players))
    screen.say()
    for meaning in _MEANINGS:
        screen.say(meaning)


def _chart(chances: Sequence[Sequence[float]], names: Sequence[str]) -> Iterator[str]:
    """A strip for each player. A long game shows only some of its turns."""
    turns, width = len(chances) - 1, min(len(chances), _CHART_WIDTH)
    shown = [chances[round(column * turns / max(width - 1, 1))] for column in range(width)]
    for seat, name in enumerate(names):
        yield f"{name}: {chances[0][seat]:.0%} to {chances[-1][seat]:.0%}"
        yield from _strip([each[seat] for each in shown])
    yield f"     +{'-' * width} turn {turns}"


def _strip(chances: Sequence[float]) -> Iterator[str]:
    """A column of dots for each chance, two to a row."""
    heights = [round(chance * 2 * _STRIP_HEIGHT) for chance in chances]
    labels = {_STRIP_HEIGHT - 1: "100%", 0: "0%"}
    for row in reversed(range(_STRIP_HEIGHT)):
        cells = "".join(_dots(height - 2 * row) for height in heights)
        yield f"{labels.get(row, ''):>4} |{cells}".rstrip()


def _dots(count: int) -> str:
    if count <= 0:
        return " "
    return "." if count == 1 else ":"

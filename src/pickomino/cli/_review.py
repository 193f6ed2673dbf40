"""pickomino review"""

from __future__ import annotations

import argparse
import html
import json
from collections.abc import Callable, Iterator, Sequence
from typing import get_args

import attrs

import pickomino as pk
from pickomino import review

from ._arguments import add_json_option, parse_file_name, refuse_without
from ._output_file import OutputFile, add_overwrite_option
from ._record_files import RecordFile, add_reading_options
from ._terminal import Screen, print_to_stderr, progress_bar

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
    add_json_option(form)
    form.add_argument(
        "--html", type=parse_file_name, metavar="FILE", help="write a page to this file"
    )
    add_overwrite_option(parser, "--html")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if not arguments.html:
        refuse_without(arguments, "--html", "overwrite")
    output = OutputFile(arguments.html, arguments, [arguments.file]) if arguments.html else None
    source = RecordFile(arguments.file, arguments)
    left_out: list[int] = []
    if source.is_archive:
        if arguments.player is not None:
            raise pk.PickominoError("--player lists the moves of one game: pick it with --game")
        with progress_bar("Reviewing") as show:
            report, seat, players = None, None, review.totals(_reports(source, show, left_out))
    else:
        report = review.analyse(source.single_game())
        seat, players = _seat(arguments.player, report), review.totals([report])

    if left_out and not players:
        raise pk.PickominoError("none of the games could be reviewed")
    if arguments.json:
        print(json.dumps(_as_data(players, report, seat)))
    elif output:
        content = report.html(player=seat) if report else _totals_page(players)
        if not players:
            raise output.nothing_to_write()
        if source.skipped_games or left_out:
            output.check_can_take_partial_result()
        with output.open() as file:
            file.write(content.encode())
        print_to_stderr(f"Written to {arguments.html}")
    elif report:
        _show(Screen(), report, seat)
    else:
        _show_totals(Screen(), players)
    source.fail_if_games_were_skipped()
    if left_out:
        raise pk.PickominoError(f"{len(left_out)} of the games could not be reviewed")


def _reports(
    source: RecordFile, show: Callable[[int], None], left_out: list[int]
) -> Iterator[review.Report]:
    for number, record in source.games():
        if record.noted_scores is None:
            try:
                yield review.analyse(record)
            except pk.PickominoError as error:  # House rules in one game cost no other its review.
                print_to_stderr(f"pickomino: game {number}: {error}")
                left_out.append(number)
        show(number)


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
    screen.print_comment(report.record.tags.get("title"))
    screen.print_comment(comments.get(0))
    screen.print_line(" ".join(report.outcome()))
    screen.print_line("The chance of winning after each turn", "bold")
    for line in _chart(report.chances, names):
        screen.print_line(line)
    screen.print_line()
    _show_totals(screen, review.totals([report]))
    costliest = report.costliest(player=seat)
    for each in costliest:
        screen.print_line()
        who = names[each.player]
        screen.print_line(f"Turn {each.turn}: {who} gave up {each.loss:.1%} ({each.grade})", "bold")
        screen.print_position(each.state, names, indent="  ")
        for label, reason in zip(("Played", "Best was"), each.reasons(), strict=True):
            screen.print_line(f"  {label} {reason}")
        screen.print_comment(comments.get(each.turn), "  ")
    if not costliest:
        screen.print_line()
        screen.print_line("No costly moves.")
    elif seat is None:
        screen.print_line()
        screen.print_line("For one player's costliest moves, add --player NAME.")


def _show_totals(screen: Screen, players: Sequence[review.Total]) -> None:
    screen.print_columns(*_table(players))
    screen.print_line()
    for meaning in _MEANINGS:
        screen.print_line(meaning)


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

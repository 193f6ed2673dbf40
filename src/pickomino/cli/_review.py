"""`pickomino review`, which shows who was ahead, the costliest moves, and how much was luck."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import attrs

import pickomino as pk
from pickomino import records, review

from .._core.support.names import visible_form
from ._arguments import add_json_option, parse_file_name, refuse_without
from ._output_file import OutputFile, add_overwrite_option
from ._reading_options import add_reading_options
from ._record_files import RecordFile
from ._terminal import Screen, print_to_stderr, progress_bar

EXAMPLES = """examples:
  pickomino review friday.txt
  pickomino review friday.txt --player Ann
  pickomino review season.txt
  pickomino review season.txt --player Ann
  pickomino review season.txt --game 3 --html review.html

An archive gives each player's totals, and with --player that player's costliest
moves over all its games."""

_CHART_WIDTH = 64
_ROWS_IN_A_STRIP = 4


class _Unit(NamedTuple):
    """How the figures of a review are printed, which are either chances or worms."""

    error_rate_format: str
    luck_format: str
    meanings: tuple[str, ...]


_UNIT_BY_OBJECTIVE = {
    "win": _Unit(
        ".2%",
        "+z.0%",
        (
            "Error rate: the chance of winning given up in an average decision; - for none.",
            "Own luck: what the player's own throws did to their chance.",
            "Net luck: what everyone's throws did to it. Over all players, it adds up to zero.",
        ),
    ),
    "standing": _Unit(
        ".3f",
        "+z.1f",
        (
            "Under house rules there are no chances of winning, so these are worms of lead.",
            "Error rate: the lead given up in an average decision; - for none.",
            "Own luck: what the player's own throws did to their lead.",
            "Net luck: what everyone's throws did to it. Over all players, it adds up to zero.",
        ),
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    parser.add_argument("--player", metavar="NAME", help="list this player's costliest moves")
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--html", type=parse_file_name, metavar="FILE", help="write a page there")
    add_overwrite_option(parser, "--html")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino review`: grade the moves in a file's games, as text, JSON or an HTML page."""
    if not arguments.html:
        refuse_without(arguments, "--html", "overwrite")
    output = OutputFile(arguments.html, arguments, [arguments.file]) if arguments.html else None
    file = RecordFile(arguments.file, arguments)
    if file.is_archive:
        _review_archive(file, arguments, output)
    else:
        _review_game(file.single_game(), arguments, output)


def _review_game(
    record: records.Record, arguments: argparse.Namespace, output: OutputFile | None
) -> None:
    """Print or write the review of one game, in the form that the options ask for."""
    seat = None if arguments.player is None else _seat_of(arguments.player, record.game.names)
    report = review.analyse(record)
    if arguments.json:
        print(json.dumps(_report_as_data(report, seat)))
    elif output:
        _write_page(output, report.html(player=seat))
    else:
        _print_report(Screen(), report, seat)


def _review_archive(
    file: RecordFile, arguments: argparse.Namespace, output: OutputFile | None
) -> None:
    """Print or write each player's totals over many games, and one player's costliest moves."""
    by_number, failures = _analyse_games(file)
    numbers, reports, player = list(by_number), list(by_number.values()), arguments.player
    if not reports:
        if output:
            raise output.nothing_to_write()
        raise pk.PickominoError("none of the games has turns that could be reviewed")
    totals = review.totals(reports)
    moves = [] if player is None else review.costliest(reports, player=player)
    # `costliest` counts the reports, but games are called by their numbers in the file.
    moves = [attrs.evolve(move, game=numbers[move.game - 1]) for move in moves]
    if arguments.json:
        data = {"players": list(map(_total_as_data, totals))}
        if player is not None:
            data["costliest"] = [
                {"game": move.game, **_costly_decision_as_data(move.decision)} for move in moves
            ]
        print(json.dumps(data))
    elif output:
        if file.skipped_games or failures:
            output.check_can_take_partial_result()
        _write_page(output, review.html(reports, player=player, numbers=numbers))
    else:
        _print_archive(Screen(), totals, moves, player)
    file.fail_if_games_were_skipped()
    if failures:
        raise pk.PickominoError(f"{failures} of the games could not be reviewed")


def _analyse_games(file: RecordFile) -> tuple[dict[int, review.Report], int]:
    """Return a report on each game with turns, by its number, and how many games failed.

    The reports hold only the players' figures and their costliest moves.
    """
    reports, failures = {}, 0
    with progress_bar("Reviewing") as show_progress:
        for number, record in file.games():
            if record.noted_scores is None:
                try:
                    reports[number] = _without_details(review.analyse(record))
                except pk.PickominoError as error:  # A rule that fails costs only its own game.
                    print_to_stderr(f"pickomino: game {number}: {error}")
                    failures += 1
            show_progress(number)
    return reports, failures


def _without_details(report: review.Report) -> review.Report:
    """Return the report without its charts and its harmless decisions, which saves memory."""
    seats = range(len(report.players))
    costliest = [each for seat in seats for each in report.costliest(player=seat)]
    return attrs.evolve(report, decisions=tuple(costliest), chances=(), leads=())


def _seat_of(name: str, names: Sequence[str]) -> int:
    """Return the seat of the player with that name, whose case and spacing need not match."""
    if name in names:
        return names.index(name)
    alike = [seat for seat, each in enumerate(names) if visible_form(each) == visible_form(name)]
    if len(alike) != 1:
        raise pk.PickominoError(f"--player: no seat is named {name!r}, only {', '.join(names)}")
    return alike[0]


def _write_page(output: OutputFile, page: str) -> None:
    with output.open() as file:
        file.write(page.encode())
    print_to_stderr(f"Written to {output.path}")


def _report_as_data(report: review.Report, seat: int | None) -> dict[str, object]:
    """Return one game's review as a dict for JSON: totals, result, chart values and decisions.

    With a `seat`, the list "costliest" has only that player's moves.
    """
    result = report.record.result
    return {
        "objective": report.objective,
        "players": list(map(_total_as_data, review.totals([report]))),
        "result": attrs.asdict(result) if result else None,
        "stand_in_turns": report.record.stand_in_turns,
        "chances": report.chances,
        "leads": report.leads,
        "decisions": list(map(_decision_as_data, report.decisions)),
        "costliest": list(map(_costly_decision_as_data, report.costliest(player=seat))),
    }


def _total_as_data(total: review.Total) -> dict[str, object]:
    return attrs.asdict(total) | {"grades": dict(total.grades)}


def _decision_as_data(decision: review.Decision) -> dict[str, object]:
    return {
        "ply": decision.ply,
        "turn": decision.turn,
        "player": decision.player,
        "loss": decision.loss,
        "grade": decision.grade,
        "played": str(decision.played),
        "best": str(decision.best),
        "position": decision.position,
        "forfeited": decision.forfeited,
        "objective": decision.objective,
        "throws_away_game": decision.throws_away_game,
    }


def _costly_decision_as_data(decision: review.Decision) -> dict[str, object]:
    """Return a decision's fields, and what to expect from the played move and from the best."""
    return _decision_as_data(decision) | {"reasons": decision.reasons()}


def _print_report(screen: Screen, report: review.Report, seat: int | None) -> None:
    """Print one game's outcome, chart, figures and costliest moves, or those of one seat."""
    record = report.record
    screen.print_comment(record.tags.get("title"))
    screen.print_comment(record.comments.get(0))
    screen.print_line(" ".join(report.outcome()))
    charted = "The chance of winning" if report.objective == "win" else "The lead in worms"
    screen.print_line(f"{charted} after each turn", "bold")
    for line in _chart_lines(report):
        screen.print_line(line)
    screen.print_line()
    _print_totals(screen, review.totals([report]), report.objective)
    costliest = report.costliest(player=seat)
    for decision in costliest:
        _print_decision(screen, record, decision, f"Turn {decision.turn}")
    _print_next_steps(screen, has_moves=bool(costliest), is_for_one_player=seat is not None)


def _print_archive(
    screen: Screen,
    totals: Sequence[review.Total],
    moves: Sequence[review.CostlyMove],
    player: str | None,
) -> None:
    """Print the review of many games: a table of the players' totals, and the costly `moves`.

    Games under house rules, which are measured in worms and not in winning chances, get a section
    of their own. `player` is the name given with `--player`, and only selects the closing hint.
    """
    objectives = list(dict.fromkeys(total.objective for total in totals))
    for objective in objectives:
        if objective != objectives[0]:
            screen.print_line()
            screen.print_line("The games under house rules", "bold")
        _print_totals(screen, [each for each in totals if each.objective == objective], objective)
        for move in moves:
            if move.decision.objective == objective:
                when = f"Game {move.game}, turn {move.decision.turn}"
                _print_decision(screen, move.record, move.decision, when)
    if player is None:
        screen.print_line()
        screen.print_line("For one player's costliest moves, add --player NAME.")
    else:
        _print_next_steps(screen, has_moves=bool(moves), is_for_one_player=True)


def _print_totals(screen: Screen, totals: Sequence[review.Total], objective: str) -> None:
    """Print a table of each player's games, error rate, luck and move grades, with a legend.

    `objective` sets the unit: winning chances for "win", and otherwise worms.
    """
    unit = _UNIT_BY_OBJECTIVE[objective]
    rows = [
        [
            total.name,
            str(total.games),
            format(total.error_rate, unit.error_rate_format) if total.decisions else "-",
            format(total.luck, unit.luck_format),
            format(total.net_luck, unit.luck_format),
            *map(str, total.grades.values()),
        ]
        for total in totals
    ]
    headings = ["player", "games", "error rate", "own luck", "net luck", *get_args(review.Grade)]
    screen.print_columns(headings, rows)
    screen.print_line()
    for meaning in unit.meanings:
        screen.print_line(meaning)


def _print_decision(
    screen: Screen, record: records.Record, decision: review.Decision, when: str
) -> None:
    """Print a costly move with its position and the best move. `when` starts its heading."""
    names, (played, best) = record.game.names, decision.reasons()
    screen.print_line()
    screen.print_line(
        f"{when}: {names[decision.player]} {decision.describe_loss()} ({decision.grade})", "bold"
    )
    screen.print_position(decision.state, names, indent="  ", forfeited=decision.forfeited)
    screen.print_line(f"  Position: {decision.position}")
    if decision.forfeited:  # A line does not say who has left.
        options = " ".join(f"--forfeited {seat + 1}" for seat in decision.forfeited)
        screen.print_line(f"  Give it with: {options}")
    screen.print_line(f"  Played {played}")
    screen.print_line(f"  Best was {best}")
    screen.print_comment(record.comments.get(decision.turn), "  ")


def _print_next_steps(screen: Screen, *, has_moves: bool, is_for_one_player: bool) -> None:
    """Print the hint that ends a review: how to try a listed move again with `pickomino play`.

    Unless `is_for_one_player`, also suggest `--player`. If `has_moves` is false, print only "No
    costly moves."
    """
    screen.print_line()
    if not has_moves:
        screen.print_line("No costly moves.")
        return
    screen.print_line('To try a move again, give its line to: pickomino play --position "LINE"')
    if not is_for_one_player:
        screen.print_line("For one player's costliest moves, add --player NAME.")


def _chart_lines(report: review.Report) -> Iterator[str]:
    """Yield the lines of a chart with a strip for each player, of their chances or their leads."""
    if report.objective == "win":
        by_turn, lowest, highest, style = report.chances, 0.0, 1.0, ".0%"
    else:
        by_turn, style = report.leads, "+z.3g"
        highest = max(1, round(max(abs(lead) for leads in by_turn for lead in leads)))
        lowest = -highest
    # A long game shows only some of its turns, evenly spread.
    turns, width = len(by_turn) - 1, min(len(by_turn), _CHART_WIDTH)
    shown = [by_turn[round(column * turns / max(width - 1, 1))] for column in range(width)]
    labels = format(float(lowest), style), format(float(highest), style)
    for seat, name in enumerate(report.record.game.names):
        yield f"{name}: {float(by_turn[0][seat]):{style}} to {float(by_turn[-1][seat]):{style}}"
        shares = [(figures[seat] - lowest) / (highest - lowest) for figures in shown]
        yield from _strip_lines(shares, *labels)
    yield f"     +{'-' * width} turn {turns}"


def _strip_lines(shares: Sequence[float], bottom_label: str, top_label: str) -> Iterator[str]:
    """Yield the lines of one strip, from the top. Each share from 0 to 1 is a column of dots."""
    heights = [round(share * 2 * _ROWS_IN_A_STRIP) for share in shares]  # A row holds two dots.
    labels = {_ROWS_IN_A_STRIP - 1: top_label, 0: bottom_label}
    for row in reversed(range(_ROWS_IN_A_STRIP)):
        cells = "".join(_character_for_dots(height - 2 * row) for height in heights)
        yield f"{labels.get(row, ''):>4} |{cells}".rstrip()


def _character_for_dots(count: int) -> str:
    """Return a space for no dots, "." for one, and ":" for two or more."""
    if count <= 0:
        return " "
    return "." if count == 1 else ":"

"""`pickomino stats`, which sums up each player's games, or exports them as rows."""

from __future__ import annotations

import argparse
import json
import math
from collections.abc import Iterator, Sequence

import attrs

import pickomino as pk
from pickomino import league, records

from .._core.support.names import visible_form
from .._core.words.language import Phrase
from ._arguments import add_json_option, add_language_option, refuse_combination, refuse_without
from ._export import Column, Grid, parse_export_name, print_csv, write_grid
from ._output_file import OutputFile, add_overwrite_option
from ._reading_options import add_reading_options
from ._record_files import RecordFile
from ._terminal import Screen, print_to_stderr, progress_bar

EXAMPLES = """examples:
  pickomino stats season.xlsx
  pickomino stats season.txt --points 5,3,1 --points 7,5,3,1 --same Bobby=Bob
  pickomino stats season.xlsx --language de --out standings.html --overwrite
  pickomino stats season.xlsx --sheet 2026 --column Rounds=ignore
  pickomino stats season.txt --results --out results.xlsx
  pickomino stats 2025.txt.gz 2026.txt --csv > turns.csv

Wins, places, worms and points count the games that have a result."""

# Each field of a `league.Standing` that is shown, with its heading and the format of its numbers.
_STANDINGS_COLUMNS = {
    "name": (Phrase("player"), ""),
    "points": (Phrase("points"), ".8g"),
    "games": (Phrase("games"), "d"),
    "finished": (Phrase("finished"), "d"),
    "wins": (Phrase("wins"), ".6g"),
    "mean_place": (Phrase("mean place"), ".2f"),
    "mean_worms": (Phrase("mean worms"), ".2f"),
    "bust_rate": (Phrase("bust rate"), ".1%"),
    "steals": (Phrase("steals"), "d"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="records, archives or spreadsheets")
    add(
        "--points",
        action="append",
        type=_parse_points,
        metavar="LIST",
        help="the points for each place, as in 7,5,3,1; once for each number of players",
    )
    add(
        "--same",
        action="append",
        type=_parse_two_spellings,
        metavar="OTHER=NAME",
        help="another spelling of a player's name; may be repeated",
    )
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--csv", action="store_true", help="print CSV with a row for each turn")
    form.add_argument(
        "--results", action="store_true", help="print CSV with a row for each player of each game"
    )
    add(
        "--out",
        type=parse_export_name,
        metavar="FILE",
        help="write the standings, or those rows, to a .csv, .xlsx or .html file",
    )
    add_overwrite_option(parser, "--out")
    add_language_option(parser, "the standings, and of the faults in the files")
    add_reading_options(parser, several_files=True)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino stats`: print or export the standings, results or turns of saved games."""
    _check_usage(arguments)
    points, same = _points_by_player_count(arguments), _names_by_spelling(arguments)
    output = OutputFile(arguments.out, arguments, arguments.files) if arguments.out else None
    season = _Season(arguments)
    if arguments.csv:
        try:
            _export(Grid.from_dicts("Turns", records.rows(season)), season, output)
        finally:  # This also explains why there may have been nothing to write.
            season.warn_of_what_turns_leave_out()
    elif arguments.results:
        rows = league.results(season, same=same, with_rules=True)
        _export(Grid.from_dicts("Results", rows), season, output)
    else:
        standings = league.standings(season, points=points or None, same=same)
        grid = _standings_grid(standings, season, arguments)
        if arguments.json:
            print(json.dumps({"players": [attrs.asdict(row) for row in standings]}))
        elif output:
            _export(grid, season, output)
        else:
            Screen().print_columns(grid.headings, [grid.format_row(row) for row in grid.rows])
    for spelling in same:
        if visible_form(spelling) not in season.simplified_names:
            print_to_stderr(f"pickomino: --same: nobody is named {spelling!r}")
    for file in season.files:
        file.fail_if_games_were_skipped()


class _Season:
    """The games of all the files. They can be iterated once, which fills in the attributes."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        """Prepare to read and count the games in `arguments.files`. No file is opened yet."""
        self._arguments = arguments
        self.files: list[RecordFile] = []
        self.game_count = 0
        self.simplified_names: set[str] = set()
        """The players' names, without letter case or spaces."""
        self.title = ""
        """The title or event that all the games share, if there is one."""
        self._games_without_turns: list[range] = []
        self._games_given_up: list[range] = []

    def __iter__(self) -> Iterator[records.Record]:
        """Yield the record of each readable game in the command's files, under a progress bar."""
        with progress_bar("Reading") as show_progress:
            for path in self._arguments.files:
                file = RecordFile(path, self._arguments)
                self.files.append(file)
                for _, record in file.games():
                    self._take_note_of(record)
                    yield record
                    show_progress(self.game_count)

    def warn_of_what_turns_leave_out(self) -> None:
        """Print to stderr the numbers of the games whose result is missing from the `--csv` export.

        That export has only a row for each finished turn, so it omits a game without turns, and
        does not show who resigned or forfeited. Nothing is printed if no such game was read.
        """
        for runs, loss in [
            (self._games_without_turns, "it leaves out"),
            (self._games_given_up, "it does not say who gave up in"),
        ]:
            if runs:
                print_to_stderr(
                    f"pickomino: --csv has turns alone, so {loss} {_format_game_numbers(runs)}:"
                    " --results has every result"
                )

    def _take_note_of(self, record: records.Record) -> None:
        """Count a game, store its players' names, and keep a title only if all games share it.

        With `--csv`, also store its number for a later warning if it has no finished turn, or if
        someone resigned or forfeited.
        """
        self.game_count += 1
        self.simplified_names.update(map(visible_form, record.game.names))
        title = record.tags.get("title") or record.tags.get("event", "")
        self.title = title if self.game_count == 1 or title == self.title else ""
        if not self._arguments.csv:
            return
        if not any(isinstance(action, pk.Ending) for action in record.game.history):
            _add_to_runs(self._games_without_turns, self.game_count)
        elif record.resigned is not None or record.forfeited:
            _add_to_runs(self._games_given_up, self.game_count)


def _add_to_runs(runs: list[range], number: int) -> None:
    """Extend the last run of numbers if this one follows it, or else start a new run."""
    if runs and runs[-1].stop == number:
        runs[-1] = range(runs[-1].start, number + 1)
    else:
        runs.append(range(number, number + 1))


def _format_game_numbers(runs: Sequence[range]) -> str:
    """Return a text such as "games 1, 2, 5 to 9"."""
    parts = (f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)
    return f"{'games' if sum(map(len, runs)) > 1 else 'game'} {', '.join(parts)}"


def _export(grid: Grid, season: _Season, output: OutputFile | None) -> None:
    """Write a grid of the season to the output file, or print it as CSV if there is none."""
    if output is None:
        print_csv(grid)
        return
    if not (season.game_count and grid.columns):
        raise output.nothing_to_write()
    with output.open() as file:
        write_grid(grid, file, output.path)
        # Rows are read as they are written, so only now are all the faulty games known.
        if any(each.skipped_games for each in season.files):
            output.check_can_take_partial_result()


def _standings_grid(
    standings: Sequence[league.Standing], season: _Season, arguments: argparse.Namespace
) -> Grid:
    """Return the league standings as a table to print or export, in the language of the options.

    The points column is left out without `--points`. An HTML page also leaves out busts and steals
    if no game has turns. `season` gives the title and number of games for the subtitle.
    """
    language, columns = arguments.language, dict(_STANDINGS_COLUMNS)
    if not arguments.points:
        del columns["points"]
    is_page = (arguments.out or "").lower().endswith(".html")
    if is_page and all(row.bust_rate is None for row in standings):  # No turn is written down.
        del columns["bust_rate"], columns["steals"]
    games = Phrase("Games: {count}", count=season.game_count).say(language)
    return Grid(
        Phrase("Standings").say(language),
        [Column(heading.say(language), format) for heading, format in columns.values()],
        [[getattr(row, field) for field in columns] for row in standings],
        language,
        subtitle=f"{season.title} · {games}" if season.title else games,
        ranks=_ranks(standings),
    )


def _ranks(standings: Sequence[league.Standing]) -> list[int]:
    """Return a rank from 1 for each row of sorted standings, as in 1, 2, 2, 4.

    Players share a rank if their points, wins, mean place and mean worms are all equal.
    """
    rank_by_merit: dict[object, int] = {}
    return [
        rank_by_merit.setdefault((row.points, row.wins, row.mean_place, row.mean_worms), number)
        for number, row in enumerate(standings, start=1)
    ]


def _check_usage(arguments: argparse.Namespace) -> None:
    """Exit with a usage error if the options do not go together."""
    if arguments.json:
        refuse_combination(arguments, "--json", "out")
    if arguments.csv:
        refuse_combination(arguments, "--csv", "points", "same")
    if arguments.results:
        refuse_combination(arguments, "--results", "points")
    if not arguments.out:
        refuse_without(arguments, "--out", "overwrite")
    for path in arguments.options_by_file:
        if path not in arguments.files:
            arguments.parser.error(f"--for {path}: that is not among the files to read")


def _points_by_player_count(arguments: argparse.Namespace) -> dict[int, list[float]]:
    """Return the lists that `--points` gave, each under its length."""
    lists = arguments.points or []
    by_count = {len(points): points for points in lists}
    if len(by_count) < len(lists):
        arguments.parser.error("--points is given twice for one size of table")
    return by_count


def _names_by_spelling(arguments: argparse.Namespace) -> dict[str, str]:
    """Return the name that each spelling given with `--same` stands for."""
    pairs = set(arguments.same or [])
    names = dict(sorted(pairs))
    if len(names) < len(pairs):
        arguments.parser.error("--same gives two names for one spelling")
    return names


def _parse_points(text: str) -> list[float]:
    """Return the points for each place in a list such as "7,5,3,1"."""
    try:
        points = list(map(float, text.replace(",", " ").split()))
    except ValueError:
        points = []
    if not (2 <= len(points) <= 7 and all(map(math.isfinite, points))):
        raise argparse.ArgumentTypeError(f"expected 2 to 7 numbers like 7,5,3,1, not {text!r}")
    return points


def _parse_two_spellings(text: str) -> tuple[str, str]:
    """Return the two sides of a text such as "Bobby=Bob"."""
    other, _, name = text.partition("=")
    if not (other and name):
        raise argparse.ArgumentTypeError(f"expected two spellings like Bobby=Bob, not {text!r}")
    return other, name

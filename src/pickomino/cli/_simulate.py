"""`pickomino simulate`, which runs a tournament between bots, or plays a position out."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext

import attrs

import pickomino as pk
from pickomino import arena, bots

from ._arguments import (
    add_json_option,
    chosen_rules,
    parse_file_name,
    parse_positive_number,
    parse_seed,
    refuse_without,
)
from ._output_file import OutputFile, add_overwrite_option
from ._position import (
    Position,
    add_position_options,
    check_can_be_played_on,
    chosen_position,
    format_position,
    is_position_given,
    position_file,
    separate_file,
)
from ._reading_options import READING_OPTIONS
from ._signals import interrupt_on_first_signal
from ._terminal import Screen, progress_bar, quote_for_shell

_MOST_JOBS = 61  # A pool may have no more on Windows.

EXAMPLES = """examples:
  pickomino simulate expert turn_optimal --games 2000 --jobs 2
  pickomino simulate greedy greedy random --rules quick --seed 7 --json
  pickomino simulate expert greedy --games 100 --save games.txt.gz
  pickomino simulate greedy greedy --plugin rules.py --option house_rules=ninth-die
  pickomino simulate --position "stacks=- / 29 36, grill=21 22 30"
  pickomino simulate friday.txt greedy --turn 4

From a position, the wins by seat are each player's chance of winning."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="[FILE] BOT",
        help=f"a record or state to start from, if any, and 2 to 7 of {', '.join(bots.BOTS)}, or"
        " a plugin's bots; from a position, one bot may play all seats; default expert",
    )
    add(
        "--games", type=parse_positive_number, default=1000, metavar="N", help="default %(default)s"
    )
    add(
        "--seed",
        type=parse_seed,
        default=0,
        metavar="S",
        help="fixes the result; default %(default)s",
    )
    add(
        "--jobs",
        type=parse_positive_number,
        default=1,
        metavar="J",
        help="processes, up to one a core; default 1",
    )
    add("--save", type=parse_file_name, metavar="FILE", help="write the games there as an archive")
    add_overwrite_option(parser, "--save")
    add_json_option(parser)
    add_position_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino simulate`: play many games between bots, and print their win rates."""
    path, bot_names = separate_file(arguments.words, arguments)
    output = None
    if arguments.save:
        file_read = position_file(arguments, path)
        output = OutputFile(arguments.save, arguments, [file_read] if file_read else [])
    else:
        refuse_without(arguments, "--save", "overwrite")
    position = None
    if is_position_given(arguments, path):
        position = chosen_position(arguments, path, len(bot_names))
        check_can_be_played_on(position)
        _check_nobody_has_forfeited(position)
        start = position.state
        if len(bot_names) < 2:
            bot_names = (bot_names or ["expert"]) * len(start.stacks)
    else:
        refuse_without(arguments, "a record", *READING_OPTIONS)
        if not bot_names:
            arguments.parser.error("name the bots, or give a position")
        start = pk.State.initial(len(bot_names), rules=chosen_rules(arguments))
    result = _run_tournament(arguments, bot_names, start, output)
    if arguments.json:
        data = attrs.asdict(result) | {
            "seat_win_rates": result.seat_win_rates,
            "seat_intervals": result.seat_intervals,
            "position": format_position(start),
        }
        print(json.dumps(data))
    else:
        _print_result(Screen(), result, position)


def _check_nobody_has_forfeited(position: Position) -> None:
    """Raise an error if a seat has forfeited, since a tournament would count its wins."""
    if position.forfeited:
        name = position.as_game().names[position.forfeited[0]]
        line = quote_for_shell(["--position", format_position(position.state)])
        raise pk.PickominoError(
            f"{name} can no longer win this game, which a simulation cannot allow for."
            f" To play it out as if everyone could win, give {line}"
        )


def _run_tournament(
    arguments: argparse.Namespace, bot_names: list[str], start: pk.State, output: OutputFile | None
) -> arena.Result:
    """Play the games under a progress bar, and save them if there is an output file."""
    try:
        with (
            interrupt_on_first_signal(),
            output.rewording_refusals() if output else nullcontext(),
            _executor_for(arguments.jobs) as executor,
            progress_bar("Playing", arguments.games) as show_progress,
        ):
            return arena.tournament(
                map(arguments.plugins.find_bot, bot_names),
                games=arguments.games,
                seed=arguments.seed,
                start=start,
                executor=executor,
                progress=show_progress,
                save=arguments.save,
                overwrite=arguments.overwrite,
            )
    except BrokenExecutor:
        raise pk.PickominoError("a worker process was ended from outside") from None


def _executor_for(jobs: int) -> AbstractContextManager[Executor | None]:
    """Return a context that gives a pool of so many processes, or None for a single job."""
    if jobs == 1:
        return nullcontext()
    return ProcessPoolExecutor(
        min(jobs, os.cpu_count() or 1, _MOST_JOBS),
        multiprocessing.get_context("spawn"),  # Forking is unsafe beside the progress bar's thread.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is for this process to handle.
    )


def _print_result(screen: Screen, result: arena.Result, position: Position | None) -> None:
    """Print the wins by bot and by seat, after the position if the games started from one."""
    seats: Sequence[str] = [str(seat + 1) for seat in range(len(result.names))]
    if position:
        seats = position.as_game().names
        screen.print_position(position.state, seats)
        screen.print_line()
    # The bots move on by one seat after each game, so copies of one bot tell nothing of a position.
    if not position or len(set(result.names)) > 1:
        wins = _format_wins(result.wins, result.win_rates, result.intervals)
        bot_rows = [
            (name, *figures, f"{score:.2f}")
            for name, figures, score in zip(result.names, wins, result.mean_scores, strict=True)
        ]
        screen.print_columns(("bot", "wins", "win rate", "95% interval", "mean worms"), bot_rows)
        screen.print_line()
    wins = _format_wins(result.seat_wins, result.seat_win_rates, result.seat_intervals)
    rows = [(seat, *figures) for seat, figures in zip(seats, wins, strict=True)]
    screen.print_columns(("seat", "wins", "win rate", "95% interval"), rows)
    screen.print_line()
    if position and len(set(result.names)) == 1:
        screen.print_line(f"Every seat was played by {result.names[0]}.")
    elif position:
        screen.print_line("The bots moved on by one seat after each game.")
    screen.print_line(
        f"Games: {result.games}, unfinished: {result.unfinished},"
        f" mean length: {result.mean_turns:.1f} turns"
    )


def _format_wins(
    wins: Sequence[float], rates: Sequence[float], intervals: Sequence[tuple[float, float]]
) -> list[tuple[str, str, str]]:
    """Return three cells for each bot or seat: its wins, its win rate and that rate's interval."""
    return [
        (f"{won:.1f}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}")
        for won, rate, (low, high) in zip(wins, rates, intervals, strict=True)
    ]

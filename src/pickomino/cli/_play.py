"""`pickomino play`, which sets up a game in the terminal and keeps it whatever ends it."""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress

import pickomino as pk
from pickomino import bots, records

from ._arguments import (
    chosen_rules,
    parse_file_name,
    parse_seed,
    refuse_combination,
    refuse_without,
)
from ._autosave import Autosave, holds_only_what_we_would_write
from ._dialogue import Dialogue
from ._output_file import OutputFile, add_overwrite_option
from ._position import (
    POSITION_OPTIONS,
    Position,
    add_position_options,
    check_can_be_played_on,
    check_seat_count,
    chosen_position,
    is_position_given,
    position_file,
    separate_file,
)
from ._reading_options import READING_OPTIONS
from ._record_files import RecordFile
from ._seats import Seating, assign_seats, give_seats_to_people, read_seating, record_with_seating
from ._signals import interrupt_on_first_signal
from ._terminal import is_closed_pipe

EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino play greedy Ann Bob --rules quick --option steal=forced --hints
  pickomino play --score-sheet Ann Bob --save friday.txt
  pickomino play --resume friday.txt
  pickomino play friday.txt --turn 8
  pickomino play Ann expert --position "stacks=- / 29 36, grill=21 22"
  pickomino play Ann expert --plugin my_rules.py --option house_rules=fat-worms

An unfinished game is saved after each move, so you can leave in any way.
A game from a position has fresh dice, and leaves the position's file alone."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "words",
        nargs="*",
        metavar="[FILE] SEAT",
        help="a record or state to start from, if any, and 2 to 7 people's names or bots"
        f" ({', '.join(bots.BOTS)}); default Player expert, or the record's players",
    )
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--seed", type=parse_seed, metavar="S", help="fixes the dice")
    dice.add_argument("--manual-dice", action="store_true", help="type in what real dice show")
    dice.add_argument(
        "--score-sheet", action="store_true", help="keep score at a real table, one entry a turn"
    )
    add("--hints", action="store_true", help="rate the moves at every choice")
    add("--person", action="append", default=[], metavar="SEAT", help="a person with a bot's name")
    add(
        "--save",
        type=parse_file_name,
        metavar="FILE",
        help="keep the game in this file; .txt for text",
    )
    add_overwrite_option(parser, "--save")
    add(
        "--resume",
        type=parse_file_name,
        metavar="FILE",
        help="go on with a saved game; - for standard input",
    )
    add_position_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino play`: start or resume a game, play it in the terminal, and save it."""
    if not arguments.save:
        refuse_without(arguments, "--save", "overwrite")
    path, seats = separate_file(arguments.words, arguments)
    own_file = None
    if arguments.resume is not None and arguments.turn is not None and path is None:
        path, arguments.resume = arguments.resume, None  # To go back is to start from a position.
    if arguments.resume is None:
        record = _new_game(arguments, path, seats)
        file_read = position_file(arguments, path)
    else:
        record = _resumed_game(arguments)
        file_read = arguments.resume
        if file_read != "-" and holds_only_what_we_would_write(file_read, record):
            own_file = file_read
        seating = give_seats_to_people(read_seating(record), record.game.names, arguments.person)
        record = record_with_seating(record, seating)
    bots_by_seat = [
        arguments.plugins.find_bot(bot) if bot else None for bot in read_seating(record)
    ]
    autosave = Autosave(record, own_file, arguments.plugin)
    if arguments.save and not autosave.is_saving_to(arguments.save):
        output = OutputFile(arguments.save, arguments, [file_read] if file_read else [])
        autosave.save_as(output.path, record.game, overwrite=output.overwrite)
    dialogue = Dialogue(record, bots_by_seat, autosave, always_hint=arguments.hints)
    _play_and_save(dialogue, autosave, has_file=bool(arguments.save or arguments.resume))


def _play_and_save(dialogue: Dialogue, autosave: Autosave, *, has_file: bool) -> None:
    """Play a game in the terminal, and save it afterwards, even after Ctrl-C or an error.

    `has_file` says that the user gave `--save` or `--resume`. Without it, a game among bots alone
    gets no final save if it stopped because the output pipe was closed.
    """
    is_worth_saving = True
    with interrupt_on_first_signal() as ignore_signals:
        try:
            with suppress(EOFError):
                dialogue.play()
            sys.stdout.flush()
        except OSError as error:
            # Whoever pipes a game between bots into `head` does not want a file of it.
            is_worth_saving = dialogue.has_people() or has_file or not is_closed_pipe(error)
            raise
        finally:
            ignore_signals()
            if is_worth_saving:
                autosave.finish(dialogue.game, offer_review=dialogue.has_people())


def _new_game(arguments: argparse.Namespace, path: str | None, seats: list[str]) -> records.Record:
    """Return the record of an unplayed game, set up from the options of `pickomino play`.

    It starts at the position in the file at `path` or in the options, or else at the usual opening.
    `seats` are the names of people and bots on the command line, if any.
    """
    if is_position_given(arguments, path):
        position = chosen_position(arguments, path, len(seats))
        check_can_be_played_on(position)
    else:
        refuse_without(arguments, "a record", *READING_OPTIONS)
        position = Position(pk.State.initial(len(seats) or 2, rules=chosen_rules(arguments)))
    names, seating = _players(arguments, position, seats)
    game = pk.Game.from_state(
        position.state,
        names=names,
        seed=arguments.seed,
        manual_dice=arguments.manual_dice or arguments.score_sheet,
        optional_dice=arguments.score_sheet,
    )
    tags = {"forfeits_before_start": str(len(position.forfeited))} if position.forfeited else {}
    record = records.Record(game, tags=tags, forfeited=position.forfeited)
    return record_with_seating(record, seating)


def _players(
    arguments: argparse.Namespace, position: Position, seats: list[str]
) -> tuple[list[str], Seating]:
    """Return the players' names, and for each seat the name of its bot, or None for a person.

    They come from `seats`, the names on the command line, or else from the position's record. With
    neither, the mover is a person called "Player" and the others are expert bots.
    """
    if not seats and position.record:
        names = list(position.record.game.names)
        people = names if arguments.score_sheet else arguments.person
        return names, give_seats_to_people(read_seating(position.record), names, people)
    if not seats:
        if arguments.score_sheet:
            arguments.parser.error("--score-sheet needs the players' names")
        seats = ["expert"] * len(position.state.stacks)
        seats[position.state.player] = "Player"
    check_seat_count(position.state, len(seats), "seats")
    people = seats if arguments.score_sheet else arguments.person
    return assign_seats(seats, people, arguments.plugins.bots)


def _resumed_game(arguments: argparse.Namespace) -> records.Record:
    """Return the record that `--resume` names, and refuse the options that would change it."""
    refuse_combination(arguments, "--resume", "seed", "manual_dice", "score_sheet")
    refuse_combination(arguments, "--resume", "rules", "option", *POSITION_OPTIONS)
    if arguments.words:
        arguments.parser.error("--resume takes the seats from the record")
    record = RecordFile(arguments.resume, arguments).single_game()
    if record.resigned is not None:
        raise pk.PickominoError(f"{record.game.names[record.resigned]} has resigned this game")
    return record

"""pickomino play: setting a game up, and keeping it whatever ends it."""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress

import pickomino as pk
from pickomino import bots, records

from ._arguments import add_rules, file_name, refuse_beside, rules_in, seed
from ._match import Match
from ._saving import SaveFile, can_be_rewritten
from ._seats import new_seats, seated, seating_of, with_people
from ._signals import signals_as_one_interrupt
from ._sources import Source, add_source_options
from ._terminal import is_closed_pipe

EXAMPLES = """examples:
  pickomino play Ann expert
  pickomino play greedy Ann Bob --rules quick --option steal=forced --hints
  pickomino play --score-sheet Ann Bob --save friday.txt
  pickomino play --resume friday.txt
  pickomino play Ann expert --plugin my_rules.py --option house_rules=fat-worms

An unfinished game is saved after each move, so you can leave in any way."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "seats",
        nargs="*",
        metavar="SEAT",
        help=f"2 to 7 people's names or bots ({', '.join(bots.BOTS)}); default Player expert",
    )
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--seed", type=seed, metavar="S", help="fixes the dice")
    dice.add_argument("--manual-dice", action="store_true", help="type in what real dice show")
    dice.add_argument(
        "--score-sheet", action="store_true", help="keep score at a real table, one entry a turn"
    )
    add("--hints", action="store_true", help="rate the moves at every choice")
    add("--person", action="append", default=[], metavar="SEAT", help="a person with a bot's name")
    add("--save", type=file_name, metavar="FILE", help="keep the game in this file; .txt for text")
    add(
        "--resume", type=file_name, metavar="FILE", help="go on from a record; - for standard input"
    )
    add_rules(parser)
    add_source_options(parser)


def run(arguments: argparse.Namespace) -> None:
    record, path = (_new(arguments), None) if arguments.resume is None else _resumed(arguments)
    seating = [arguments.plugins.bot(name) if name else None for name in seating_of(record)]
    file = SaveFile(record, path, arguments.plugin)
    if arguments.save:
        file.choose(arguments.save, record.game)
    match = Match(record.game, seating, file, hints=arguments.hints)
    worth_keeping = True
    with signals_as_one_interrupt() as disarm:
        try:
            with suppress(EOFError):
                match.play()
            sys.stdout.flush()
        except OSError as error:
            is_wanted = match.has_people() or bool(arguments.save or arguments.resume)
            worth_keeping = is_wanted or not is_closed_pipe(error)
            raise
        finally:
            disarm()
            if worth_keeping:
                file.close(match.game, for_review=match.has_people())


def _new(arguments: argparse.Namespace) -> records.Record:
    for name in ("game", "encoding"):
        if getattr(arguments, name):
            arguments.parser.error(f"--{name} needs --resume")
    if arguments.score_sheet and not arguments.seats:
        arguments.parser.error("--score-sheet needs the players' names")
    seats = arguments.seats or ["Player", "expert"]
    people = seats if arguments.score_sheet else arguments.person
    names, seating = new_seats(seats, people, arguments.plugins.bots)
    game = pk.new_game(
        names,
        rules=rules_in(arguments),
        seed=arguments.seed,
        manual_dice=arguments.manual_dice or arguments.score_sheet,
        optional_dice=arguments.score_sheet,
    )
    return seated(records.Record(game), seating)


def _resumed(arguments: argparse.Namespace) -> tuple[records.Record, str | None]:
    """The record, and its file if the game may be saved there."""
    refuse_beside(arguments, "--resume", "seed", "manual_dice", "score_sheet", "rules", "option")
    if arguments.seats:
        arguments.parser.error("--resume takes the seats from the record")
    path = arguments.resume
    record = Source(path, arguments).only()
    if record.resigned is not None:
        raise pk.PickominoError(f"{record.game.names[record.resigned]} has resigned this game")
    seating = with_people(seating_of(record), record.game.names, arguments.person)
    return seated(record, seating), path if path != "-" and can_be_rewritten(path, record) else None

"""A position given on the command line, for `odds` and `rule`."""

from __future__ import annotations

import argparse
import re

import attrs

import pickomino as pk
from pickomino import records

from ._arguments import add_rules, count, refuse_beside, rules_in
from ._language import translated
from ._sources import Source, add_source_options, turn_starts


def add_position(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--turn", type=count, metavar="N", help="the start of that turn, not the record's end")
    add("--kept", metavar="DICE", help="the dice kept so far, as in WW44")
    add("--thrown", metavar="DICE", help="the throw on the table")
    add("--rethrown", type=count, metavar="N", help="the re-throws used in this turn so far")
    add(
        "--stack",
        action="append",
        type=_tiles,
        metavar="TILES",
        help="a stack from bottom to top, or - if empty; once for each player, the mover first",
    )
    add("--grill", type=_tiles, metavar="TILES", help="the face-up tiles; default all in no stack")
    add_rules(parser)
    add_source_options(parser)


def position_in(arguments: argparse.Namespace, file: str | None) -> records.Record:
    """A game with manual dice that starts there. A record's optional dice and forfeits stay."""
    forfeited: tuple[int, ...] = ()
    if file is None:
        state, optional_dice = _table(arguments), False
        seats = range(1, len(state.stacks) + 1)
        names = tuple(
            translated("Player {number}", arguments.language, number=seat) for seat in seats
        )
    else:
        refuse_beside(arguments, "a record", "stack", "grill", "rules", "option")
        record = Source(file, arguments).only(turn=arguments.turn)
        game, forfeited = record.game, record.forfeited
        state = game.state if arguments.turn is None else _start_of_turn(game, arguments.turn)
        names, optional_dice = game.names, game.optional_dice
    if arguments.kept is not None or arguments.thrown is not None:
        kept = state.kept if arguments.kept is None else arguments.kept
        state = attrs.evolve(state, kept=kept, thrown=arguments.thrown or "", rolling=False)
    if arguments.rethrown:
        state = attrs.evolve(state, rethrown=arguments.rethrown)
    game = pk.Game.from_state(state, names=names, manual_dice=True, optional_dice=optional_dice)
    return records.Record(game, forfeited=forfeited)


def check_has_choices(state: pk.State) -> None:
    if state.is_terminal():
        raise pk.PickominoError("the game is over, so there is nothing to choose")
    if state.is_chance():
        raise pk.PickominoError("the dice are rolling: give their throw with --thrown")


def _table(arguments: argparse.Namespace) -> pk.State:
    for name in ("turn", "game", "encoding"):
        if getattr(arguments, name):
            arguments.parser.error(f"--{name} needs a record")
    stacks = arguments.stack or []
    while len(stacks) < 2:
        stacks.append([])
    return pk.State.setup(stacks, grill=arguments.grill, rules=rules_in(arguments))


def _start_of_turn(game: pk.Game, number: int) -> pk.State:
    starts = turn_starts(game)
    if number > len(starts):
        raise pk.PickominoError(
            f"there is no turn {number}: the record goes up to turn {len(starts)}"
        )
    return starts[number - 1]


def _tiles(text: str) -> list[int]:
    numbers = [] if text == "-" else text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
        raise argparse.ArgumentTypeError(f"expected tiles like 22,30 or - for none, not {text!r}")
    return list(map(int, numbers))

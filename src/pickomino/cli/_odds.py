"""pickomino odds"""

from __future__ import annotations

import argparse
import json
import re

import attrs

import pickomino as pk
from pickomino import odds

from ._arguments import add_json, add_rules, count, load, refuse_beside, rules_in
from ._terminal import Screen

NAME = "odds"
SUMMARY = "rate each choice in a position"
EXAMPLES = """examples:
  pickomino odds --kept WW44 --thrown 445W
  pickomino odds --kept WWW44 --stack 22 --stack 24,26 --objective lead
  pickomino odds game.json
  pickomino odds game.json --turn 3 --kept WWW --thrown 12555"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a record with the table; - for standard input")
    add("--turn", type=count, metavar="N", help="the start of that turn, not the record's end")
    add("--kept", metavar="DICE", help="the dice kept so far, as in WW44")
    add("--thrown", metavar="DICE", help="the throw on the table")
    add(
        "--stack",
        action="append",
        type=_tiles,
        metavar="TILES",
        help="a stack from bottom to top, or - if empty; once for each player, the mover first",
    )
    add("--grill", type=_tiles, metavar="TILES", help="the face-up tiles; default all in no stack")
    add(
        "--objective",
        choices=["worms", "lead"],
        default="worms",
        help="play for worms (the default) or for the lead over the others",
    )
    add_rules(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    state, names = _table(arguments) if arguments.file is None else _recorded(arguments)
    if arguments.kept is not None or arguments.thrown is not None:
        kept = state.kept if arguments.kept is None else arguments.kept
        state = attrs.evolve(state, kept=kept, thrown=arguments.thrown or "", rolling=False)
    if state.is_terminal():
        raise pk.PickominoError("the game is over, so there is nothing to choose")
    if state.is_chance():
        raise pk.PickominoError("the dice are rolling: give their throw with --thrown")

    advice = odds.advise(state, arguments.objective)
    if arguments.json:
        print(
            json.dumps({"objective": arguments.objective, "choices": list(map(_as_data, advice))})
        )
        return
    screen = Screen()
    screen.table(pk.Game.from_state(state, names=names, manual_dice=True))
    screen.say()
    screen.advice(advice, arguments.objective)


def _table(arguments: argparse.Namespace) -> tuple[pk.State, None]:
    if arguments.turn:
        arguments.parser.error("--turn needs a record")
    stacks = arguments.stack or []
    stacks += [[]] * (2 - len(stacks))
    return pk.State.setup(stacks, grill=arguments.grill, rules=rules_in(arguments)), None


def _recorded(arguments: argparse.Namespace) -> tuple[pk.State, tuple[str, ...]]:
    refuse_beside(arguments, "a record", "stack", "grill", "rules", "option")
    game = load(arguments.file)
    if arguments.turn is None:
        return game.state, game.names
    starts = [turn.before for turn in game.turns()]
    if arguments.turn > len(starts):
        raise pk.PickominoError(f"there is no turn {arguments.turn}: the record has {len(starts)}")
    return starts[arguments.turn - 1], game.names


def _tiles(text: str) -> list[int]:
    numbers = [] if text == "-" else text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
        raise argparse.ArgumentTypeError(f"expected tiles like 22,30 or - for none, not {text!r}")
    return list(map(int, numbers))


def _as_data(advice: odds.Advice) -> dict[str, object]:
    return {
        "action": str(advice.action),
        "value": advice.value,
        "bust_chance": advice.bust_chance,
        "outcomes": {str(ending): chance for ending, chance in advice.outcomes.items()},
    }

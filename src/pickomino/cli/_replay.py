"""pickomino replay"""

from __future__ import annotations

import argparse
import json

import pickomino as pk
from pickomino import records

from ._arguments import add_json, load
from ._terminal import Screen

NAME = "replay"
SUMMARY = "check a record and tell it turn by turn"
EXAMPLES = """examples:
  pickomino replay friday.txt
  pickomino replay - --json < game.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a JSON or text record; - for standard input")
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    game = load(arguments.file)
    if arguments.json:
        print(json.dumps(_as_data(game)))
        return
    screen = Screen()
    for turn in game.turns():
        screen.say(f"Turn {turn.number}: {game.names[turn.player]}", "bold")
        screen.events(turn.events, game.names)
    screen.say()
    screen.table(game)
    if not game.is_terminal():
        screen.say("The game is not over.")


def _as_data(game: pk.Game) -> dict[str, object]:
    turns = [
        {
            "number": turn.number,
            "player": turn.player,
            "actions": list(map(str, turn.actions)),
            "events": list(map(records.event_to_dict, turn.events)),
            "scores": turn.after.scores(),
        }
        for turn in game.turns()
    ]
    return {
        "players": game.names,
        "turns": turns,
        "state": records.state_to_dict(game.state),
        "finished": game.is_terminal(),
        "scores": game.scores(),
        "winners": game.winners(),
    }

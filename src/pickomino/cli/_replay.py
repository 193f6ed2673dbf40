"""pickomino replay"""

from __future__ import annotations

import argparse
import json

import pickomino as pk
from pickomino import records

from ._arguments import add_json
from ._sources import Source, add_source_options
from ._terminal import Screen

EXAMPLES = """examples:
  pickomino replay friday.txt
  pickomino replay season.txt --game 3
  pickomino replay - --json < game.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    add_json(parser)
    add_source_options(parser)


def run(arguments: argparse.Namespace) -> None:
    source, screen = Source(arguments.file, arguments.encoding, arguments.game), Screen()
    for number, record in source:
        if arguments.json:
            notes = {"tags": dict(record.tags), "comments": dict(record.comments)}
            print(json.dumps(_as_data(record.game) | notes))
            continue
        if source.is_archive:
            screen.say(f"Game {number}", "bold underline")
        _tell(screen, record)
        if source.is_archive:
            screen.say()
    source.check()


def _tell(screen: Screen, record: records.Record) -> None:
    game = record.game
    for key, value in record.tags.items():
        screen.say(f"{key}: {' / '.join(value.splitlines())}")
    screen.remark(record.comments.get(0))
    for turn in game.turns():
        screen.say(f"Turn {turn.number}: {game.names[turn.player]}", "bold")
        screen.events(turn.events, game.names)
        screen.remark(record.comments.get(turn.number), "  ")
        scores = zip(game.names, turn.after.scores(), strict=True)
        screen.say(f"  Score: {', '.join([f'{name} {score}' for name, score in scores])}")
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

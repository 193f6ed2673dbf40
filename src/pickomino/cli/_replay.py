"""pickomino replay"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import attrs

import pickomino as pk
from pickomino import records

from ._arguments import add_json
from ._ending import by_name, show_ending, true_events
from ._language import add_language, translated
from ._sources import Source, add_source_options
from ._terminal import Screen

EXAMPLES = """examples:
  pickomino replay friday.txt
  pickomino replay season.txt --game 3 --language de
  pickomino replay - --json < game.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    add_json(parser)
    add_source_options(parser)
    add_language(parser)


def run(arguments: argparse.Namespace) -> None:
    source = Source(arguments.file, arguments)
    if arguments.json:
        for _, record in source:
            print(json.dumps(_as_data(record)))
    else:
        screen = Screen(arguments.language)
        for number, record in source.games(partial(_show_sound_part, screen, source)):
            with _framed(screen, source, number):
                _tell(screen, record)
    source.check()


@contextmanager
def _framed(screen: Screen, source: Source, number: int) -> Iterator[None]:
    if source.is_archive:
        screen.say(translated("Game {number}", screen.language, number=number), "bold underline")
    yield
    if source.is_archive:
        screen.say()


def _show_sound_part(screen: Screen, source: Source, number: int, game: pk.Game) -> None:
    with _framed(screen, source, number):
        _tell_turns(screen, records.Record(game))
        screen.say(translated("The table before the fault:", screen.language), "bold")
        screen.table(game)


def _tell(screen: Screen, record: records.Record) -> None:
    for key, value in record.tags.items():
        screen.say(f"{key}: {' / '.join(value.splitlines())}")
    screen.remark(record.comments.get(0))
    if record.noted_scores is None:
        _tell_turns(screen, record)
    show_ending(screen, record)


def _tell_turns(screen: Screen, record: records.Record) -> None:
    names, language = record.game.names, screen.language
    for turn in record.game.turns():
        mover, scores = names[turn.player], by_name(names, turn.after.scores())
        screen.say(
            translated("Turn {number}: {name}", language, number=turn.number, name=mover), "bold"
        )
        screen.events(true_events(turn.events, record), names)
        screen.remark(record.comments.get(turn.number), "  ")
        screen.say("  " + translated("Score: {scores}", language, scores=scores))
    screen.say()


def _as_data(record: records.Record) -> dict[str, object]:
    game, result = record.game, record.result
    turns = [
        {
            "number": turn.number,
            "player": turn.player,
            "actions": list(map(str, turn.actions)),
            "events": list(map(records.event_to_dict, true_events(turn.events, record))),
            "scores": turn.after.scores(),
        }
        for turn in game.turns()
    ]
    return {
        "players": game.names,
        "turns": turns,
        "state": records.state_to_dict(game.state),
        "finished": result is not None,
        "scores": result.scores if result else game.scores(),
        "winners": result.winners() if result else (),
        "tags": dict(record.tags),
        "comments": dict(record.comments),
        "result": result and attrs.asdict(result),
    }

"""pickomino rule"""

from __future__ import annotations

import argparse
import json
import os
import textwrap
from collections.abc import Sequence

import pickomino as pk
from pickomino import records, referee

from ._arguments import add_json
from ._position import add_position, check_has_choices, position_in
from ._terminal import Screen

_WIDTH = 78

NAME = "rule"
SUMMARY = "settle whether an action is allowed, and what follows"
EXAMPLES = """examples:
  pickomino rule --kept WWWW33 --stack 22 --stack 26 "take 25"
  pickomino rule --kept WWWWW --thrown WWW --stack 36 bust
  pickomino rule game.json --turn 3 --kept WWW44

With no action, it rules on every way to go on."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="[FILE] ACTION",
        help="a record with the table, if any, and an action such as 'take 25'",
    )
    add_position(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    words = list(arguments.words)
    state, names = position_in(arguments, words.pop(0) if words and _is_a_file(words[0]) else None)
    if not words:
        check_has_choices(state)
    actions = [pk.parse_action(" ".join(words))] if words else state.legal_actions()
    cases = [(action, *_rulings(state, action, names)) for action in actions]
    if arguments.json:
        rulings = [
            {"action": str(action), **_as_data(ruling)}
            | {"otherwise": {preset: _as_data(other) for preset, other in others.items()}}
            for action, ruling, others in cases
        ]
        print(json.dumps({"rulings": rulings}))
        return
    screen = Screen()
    screen.position(state, names)
    for action, ruling, others in cases:
        verdict = "allowed" if ruling.legal else "not allowed"
        screen.say()
        screen.say(f"{action}: {verdict}, by {', '.join(ruling.rules)}", "bold")
        _paragraph(screen, ruling.text)
        if words and ruling.after:
            screen.say("  After it:")
            screen.position(ruling.after, names, indent="    ")
        for preset, other in others.items():
            _paragraph(screen, f"Under {preset}: {other.text}")


def _is_a_file(word: str) -> bool:
    try:
        pk.parse_action(word)
    except pk.ParseError:
        return word == "-" or "." in word or os.sep in word or os.path.exists(word)
    return False


def _rulings(
    state: pk.State, action: pk.Action, names: Sequence[str] | None
) -> tuple[referee.Ruling, dict[str, referee.Ruling]]:
    """Under the state's rules, and under each preset that rules otherwise."""
    ruling = referee.explain(state, action, names=names)
    return ruling, {
        preset: other
        for preset, other in referee.compare(state, action, names=names).items()
        if _outcome(other) != _outcome(ruling)
    }


def _outcome(ruling: referee.Ruling) -> object:
    return ruling.after and (ruling.after.grill, ruling.after.stacks, ruling.after.winners())


def _paragraph(screen: Screen, text: str) -> None:
    for line in textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    "):
        screen.say(line)


def _as_data(ruling: referee.Ruling) -> dict[str, object]:
    return {
        "legal": ruling.legal,
        "reason": ruling.reason,
        "rules": ruling.rules,
        "text": ruling.text,
        "events": list(map(records.event_to_dict, ruling.events)),
        "after": ruling.after and records.state_to_dict(ruling.after),
    }

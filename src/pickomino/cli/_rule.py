"""pickomino rule"""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Mapping
from typing import NamedTuple

import pickomino as pk
from pickomino import records, referee

from ._arguments import add_json
from ._language import add_language, translated
from ._moves import offer
from ._position import add_position, check_has_choices, position_in
from ._result import result_as_data, show_result
from ._terminal import Screen

EXAMPLES = """examples:
  pickomino rule --kept WWWW33 --stack 22 --stack 26 "take 25"
  pickomino rule --kept WWWWW --thrown WWW --stack 36 bust
  pickomino rule game.json --turn 3 --kept WWW44
  pickomino rule sheet.txt "steal 25" --language de
  pickomino rule --stack 25,26 --stack 21,22,27 --grill -

With no action, it rules on every way to go on, or on who has won."""


class _Case(NamedTuple):
    """An action's ruling, and the presets and single options that would rule otherwise."""

    action: pk.Action
    ruling: referee.Ruling
    presets: Mapping[str, referee.Ruling]
    options: Mapping[str, referee.Ruling]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="[FILE] ACTION",
        help="a record with the table, if any, and an action such as 'take 25'",
    )
    add_position(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    words, language = list(arguments.words), arguments.language
    file = words.pop(0) if words and _is_a_file(words[0]) else None
    record = position_in(arguments, file)
    game = record.game
    if not words and game.is_terminal():
        if arguments.json:
            print(json.dumps({"rulings": [], "result": result_as_data(record, language)}))
        else:
            show_result(Screen(language), record)
        return
    if not words:
        check_has_choices(game.state)
    actions = [_action_meant(game, " ".join(words), language)] if words else game.legal_actions()
    cases = [_case(game, action, language) for action in actions]
    if arguments.json:
        print(json.dumps({"rulings": list(map(_case_as_data, cases))}))
        return
    screen = Screen(language)
    screen.table(game)
    for case in cases:
        _show(screen, case, game, with_table=bool(words))


def _is_a_file(word: str) -> bool:
    try:
        pk.parse_action(word)
    except pk.ParseError:
        return word == "-" or "." in word or os.sep in word or os.path.exists(word)
    return False


def _action_meant(game: pk.Game, words: str, language: str) -> pk.Action:
    """In any words that `play` reads. An illegal action gets a ruling too."""
    try:
        return pk.parse_move(game, words)
    except pk.IllegalActionError as error:
        return error.action
    except pk.ParseError as error:
        raise pk.ParseError(error.describe(language)) from None


def _case(game: pk.Game, action: pk.Action, language: str) -> _Case:
    ruling = referee.explain(game, action, language=language)
    presets = {
        preset: other
        for preset, other in referee.compare(game, action, language=language).items()
        if _outcome(other) != _outcome(ruling)
    }
    return _Case(action, ruling, presets, referee.alternatives(game, action, language=language))


def _outcome(ruling: referee.Ruling) -> object:
    if ruling.after is None:
        return None
    return ruling.after.grill, ruling.after.stacks, ruling.after.winners()


def _show(screen: Screen, case: _Case, game: pk.Game, *, with_table: bool) -> None:
    ruling, language = case.ruling, screen.language
    ids = ", ".join(ruling.rules)
    if ruling.legal:
        verdict = translated("allowed, by {rules}", language, rules=ids)
    else:
        verdict = translated("not allowed, by {rules}", language, rules=ids)
    screen.say()
    screen.say(f"{case.action}: {verdict}", "bold")
    screen.paragraph(ruling.text, "  ", "    ")
    if with_table and ruling.after:
        screen.say("  " + translated("After it:", language))
        screen.position(ruling.after, game.names, indent="    ")
    if not (ruling.legal or game.is_terminal() or game.is_chance()):
        moves = offer(game.legal_actions())
        screen.paragraph(
            translated("Allowed instead: {moves}", language, moves=moves), "  ", "    "
        )
    rules_by_text: dict[str, list[str]] = {}
    for rules, other in {**case.presets, **case.options}.items():
        rules_by_text.setdefault(other.text, []).append(rules)
    for text, alike in rules_by_text.items():
        words = translated("Under {rules}: {ruling}", language, rules=", ".join(alike), ruling=text)
        screen.paragraph(words, "  ", "    ")


def _case_as_data(case: _Case) -> dict[str, object]:
    return {
        "action": str(case.action),
        **_as_data(case.ruling),
        "otherwise": {preset: _as_data(other) for preset, other in case.presets.items()},
        "alternatives": {option: _as_data(other) for option, other in case.options.items()},
    }


def _as_data(ruling: referee.Ruling) -> dict[str, object]:
    return {
        "legal": ruling.legal,
        "reason": ruling.reason,
        "rules": ruling.rules,
        "text": ruling.text,
        "events": list(map(records.event_to_dict, ruling.events)),
        "after": records.state_to_dict(ruling.after) if ruling.after else None,
    }

"""`pickomino rule`, which asks the referee whether an action is allowed, and what follows."""

from __future__ import annotations

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import pickomino as pk
from pickomino import records, referee

from .._core.words.language import Phrase
from ._arguments import add_json_option, add_language_option
from ._moves import format_moves
from ._position import (
    add_players_option,
    add_position_options,
    check_has_choices,
    chosen_position,
    format_position,
)
from ._rule_places import places_as_data, print_places
from ._terminal import Screen

EXAMPLES = """examples:
  pickomino rule --kept WWWW33 --stack 22 --stack 26 "take 25"
  pickomino rule --kept WWWWW --thrown WWW --stack 36 bust
  pickomino rule --position "stacks=22 / 26, kept=33WWWW" --rules quick
  pickomino rule game.json --turn 3 --kept WWW44
  pickomino rule sheet.txt "steal 25" --language de
  pickomino rule --stack 25,26 --stack 21,22,27 --grill -

With no action, it rules on every way to go on, or on who has won."""


class _Case(NamedTuple):
    """An action with its ruling, and the rulings of the presets and single options that differ."""

    action: pk.Action
    ruling: referee.Ruling
    by_preset: Mapping[str, referee.Ruling]
    by_option: Mapping[str, referee.Ruling]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="[FILE] ACTION",
        help="a record or state, if any, and an action such as 'take 25'",
    )
    add_players_option(parser)
    add_language_option(parser)
    add_json_option(parser)
    add_position_options(parser)


def run(arguments: argparse.Namespace) -> None:
    words, language = list(arguments.words), arguments.language
    path = words.pop(0) if words and _is_a_file_name(words[0]) else None
    position = chosen_position(arguments, path, len(arguments.players or ()))
    game = position.as_game(arguments.players, language)
    record = records.Record(game, forfeited=position.forfeited)
    asks_for_places = game.is_terminal() and not words
    if words:
        actions = [_action_meant(game, " ".join(words), language)]
    elif asks_for_places:
        actions = []
    else:
        check_has_choices(game.state)
        actions = list(game.legal_actions())
    cases = [_ask_referee(game, action, language) for action in actions]
    line = format_position(game.state)
    if arguments.json:
        data: dict[str, object] = {"position": line, "rulings": list(map(_case_as_data, cases))}
        if asks_for_places:
            data["result"] = places_as_data(record, language)
        print(json.dumps(data))
        return
    screen = Screen(language)
    screen.print_position(game.state, game.names, forfeited=record.forfeited)
    screen.print_line(Phrase("Position: {line}", line=line))
    for case in cases:
        _print_case(screen, case, game, with_position_after=bool(words))
    if asks_for_places:
        print_places(screen, record)


def _is_a_file_name(word: str) -> bool:
    """Return whether the command's first word names a file, and is not the start of an action."""
    try:
        pk.parse_action(word)
    except pk.ParseError:
        return word == "-" or "." in word or os.sep in word or os.path.exists(word)
    return False


def _action_meant(game: pk.Game, words: str, language: str) -> pk.Action:
    """Return the action that the words name, whether it is legal or not."""
    try:
        return pk.parse_move(game, words)
    except pk.IllegalActionError as error:
        return error.action
    except pk.ParseError as error:
        raise pk.ParseError(error.describe(language)) from None


def _ask_referee(game: pk.Game, action: pk.Action, language: str) -> _Case:
    """Return the ruling on the action, with those of the presets and options that differ."""
    ruling = referee.explain(game, action, language=language)
    by_preset = {
        preset: other
        for preset, other in referee.compare(game, action, language=language).items()
        if _consequences(other) != _consequences(ruling)
    }
    return _Case(action, ruling, by_preset, referee.alternatives(game, action, language=language))


def _consequences(ruling: referee.Ruling) -> object:
    """Return a value that is equal for two rulings if they leave the same tiles and winners."""
    if ruling.after is None:
        return None
    return ruling.after.grill, ruling.after.stacks, ruling.after.winners()


def _print_case(screen: Screen, case: _Case, game: pk.Game, *, with_position_after: bool) -> None:
    """Print a ruling, what follows or is allowed instead, and the rules that would differ."""
    ruling, language = case.ruling, screen.language
    if ruling.legal:
        verdict = Phrase("allowed, by {rules}", rules=list(ruling.rules))
    else:
        verdict = Phrase("not allowed, by {rules}", rules=list(ruling.rules))
    screen.print_line()
    screen.print_line(f"{case.action}: {verdict.say(language)}", "bold")
    screen.print_paragraph(ruling.text, "  ", "    ")
    if with_position_after and ruling.after:
        screen.print_line("  " + Phrase("After it:").say(language))
        screen.print_position(ruling.after, game.names, indent="    ")
        line_after = Phrase("Position: {line}", line=format_position(ruling.after))
        screen.print_line("    " + line_after.say(language))
    if not (ruling.legal or game.is_terminal() or game.is_chance()):
        moves = format_moves(game)
        screen.print_paragraph(Phrase("Allowed instead: {moves}", moves=moves), "  ", "    ")
    rules_by_text: defaultdict[str, list[str]] = defaultdict(list)
    for rules, other in {**case.by_preset, **case.by_option}.items():
        rules_by_text[other.text].append(rules)
    for text, alike in rules_by_text.items():
        screen.print_paragraph(
            Phrase("Under {rules}: {ruling}", rules=alike, ruling=text), "  ", "    "
        )


def _case_as_data(case: _Case) -> dict[str, object]:
    """Return what `--json` prints for one action."""
    return {
        "action": str(case.action),
        **_ruling_as_data(case.ruling),
        "otherwise": {preset: _ruling_as_data(other) for preset, other in case.by_preset.items()},
        "alternatives": {name: _ruling_as_data(other) for name, other in case.by_option.items()},
    }


def _ruling_as_data(ruling: referee.Ruling) -> dict[str, object]:
    """Return a ruling's fields as values that JSON can hold."""
    return {
        "legal": ruling.legal,
        "reason": ruling.reason,
        "rules": ruling.rules,
        "text": ruling.text,
        "events": list(map(records.event_to_dict, ruling.events)),
        "after": records.state_to_dict(ruling.after) if ruling.after else None,
        "position_after": format_position(ruling.after) if ruling.after else None,
    }

"""`pickomino rule`, which asks the referee whether an action is allowed, and what follows."""

from __future__ import annotations

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import attrs

import pickomino as pk
from pickomino import records, referee

from .._core.words.language import Phrase
from ._arguments import (
    add_json_option,
    add_language_option,
    parse_positive_number,
    refuse_combination,
)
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
  pickomino rule --total 26 --stack 30 --stack 26 --players Ann,Bob
  pickomino rule --stack 22,30 bust
  pickomino rule --thrown 1223455W "keep one 5"
  pickomino rule --position "stacks=22 / 26, kept=33WWWW" --rules quick
  pickomino rule game.json --turn 3 --kept WWW44
  pickomino rule sheet.txt "steal 25" --language de
  pickomino rule --stack 25,26 --stack 21,22,27 --grill -

With no action, it rules on every way to go on, or on who has won."""


class _Case(NamedTuple):
    """An action with its ruling, and the rulings of the presets and single options that differ."""

    name: str
    """The action in words, such as "take 25"."""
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
    parser.add_argument(
        "--total",
        type=parse_positive_number,
        metavar="N",
        help="the mover has this total and a worm, with whatever dice",
    )
    add_players_option(parser)
    add_language_option(parser)
    add_json_option(parser)
    add_position_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino rule`: print whether a move is allowed in a position, and by which rules.

    Without a move, do so for each legal one, or explain the places if the game is over.
    """
    words, language = list(arguments.words), arguments.language
    path = words.pop(0) if words and _is_a_file_name(words[0]) else None
    position = chosen_position(arguments, path, len(arguments.players or ()))
    has_made_up_dice = arguments.total is not None
    if has_made_up_dice:
        refuse_combination(arguments, "--total", "kept", "thrown")
        position = attrs.evolve(position, state=_state_with_total(position.state, arguments))
    game = position.as_game(arguments.players, language)
    record = records.Record(game, forfeited=position.forfeited)
    # Whether the player may roll again depends on the real dice.
    allowed = [
        action
        for action in game.legal_actions()
        if isinstance(action, pk.Ending) or not has_made_up_dice
    ]
    asks_for_places = game.is_terminal() and not words
    if words:
        cases = [_ask_referee(record, " ".join(words), language)]
        if has_made_up_dice and not isinstance(cases[0].ruling.action, pk.Ending):
            cause = Phrase("that depends on the dice: give them with --kept in place of --total")
            raise pk.PickominoError(cause.say(language))
    else:
        if not asks_for_places:
            check_has_choices(game.state)
        cases = [_ask_referee(record, action, language) for action in allowed]
    if arguments.json:
        data: dict[str, object] = {
            "position": format_position(game.state),
            "rulings": list(map(_case_as_data, cases)),
        }
        if asks_for_places:
            data["result"] = places_as_data(record, language)
        print(json.dumps(data))
        return
    screen = Screen(language)
    _print_disputed_position(screen, record, has_made_up_dice=has_made_up_dice)
    for case in cases:
        _print_case(screen, case, game, allowed, with_position_after=bool(words))
    if asks_for_places:
        print_places(screen, record)


def _is_a_file_name(word: str) -> bool:
    """Return whether the command's first word names a file, and is not the start of an action."""
    try:
        pk.parse_action(word)
    except pk.ParseError:
        return word == "-" or "." in word or os.sep in word or os.path.exists(word)
    return False


def _state_with_total(state: pk.State, arguments: argparse.Namespace) -> pk.State:
    """Return the state with made-up dice that include a worm and have the total of `--total`."""
    try:
        with_total = referee.state_with_total(state, arguments.total)
    except pk.HouseRuleError:
        raise  # That is no fault of the total's.
    except pk.PickominoError as error:
        raise pk.PickominoError(f"--total: {error.describe(arguments.language)}") from None
    return attrs.evolve(with_total, rethrown=state.rethrown)


def _ask_referee(record: records.Record, move: pk.Action | str, language: str) -> _Case:
    """Return the ruling on `move`, an action or typed words, in the record's last position.

    With it come the rulings under each preset or single option that would change the outcome.
    """
    try:
        ruling = referee.explain(record, move, language=language)
    except pk.ParseError as error:
        raise pk.ParseError(error.describe(language)) from None
    by_preset = {
        preset: other
        for preset, other in referee.compare(record, move, language=language).items()
        if _consequences(other) != _consequences(ruling)
    }
    # "keep one 5" is refused where "keep 5" is allowed, so it keeps its own words.
    name = str(move if ruling.reason == "must_keep_all" else ruling.action)
    return _Case(name, ruling, by_preset, referee.alternatives(record, move, language=language))


def _consequences(ruling: referee.Ruling) -> object:
    """Return a value that is equal for two rulings if they leave the same tiles and winners."""
    if ruling.after is None:
        return None if ruling.if_bust is None else ruling.verdict
    return ruling.after.grill, ruling.after.stacks, ruling.after.winners()


def _print_disputed_position(
    screen: Screen, record: records.Record, *, has_made_up_dice: bool
) -> None:
    """Print the record's position and its line. Of made-up dice, only the total is shown."""
    state, names = record.game.state, record.game.names
    line = format_position(state)
    if has_made_up_dice:
        screen.print_position(attrs.evolve(state, kept=""), names, forfeited=record.forfeited)
        screen.print_line(Phrase("Total: {total}, with a worm", total=state.total))
        screen.print_line(Phrase("Position, with made-up dice: {line}", line=line))
    else:
        screen.print_position(state, names, forfeited=record.forfeited)
        screen.print_line(Phrase("Position: {line}", line=line))


def _print_case(
    screen: Screen,
    case: _Case,
    game: pk.Game,
    allowed: Sequence[pk.Action],
    *,
    with_position_after: bool,
) -> None:
    """Print whether a move is allowed and why, and the rulings that other rules would give.

    For an illegal move, list the `allowed` ones. With `with_position_after`, also print the
    position that a legal move leads to.
    """
    ruling, language = case.ruling, screen.language
    if ruling.legal:
        verdict = Phrase("allowed, by {rules}", rules=list(ruling.rules))
    else:
        verdict = Phrase("not allowed, by {rules}", rules=list(ruling.rules))
    screen.print_line()
    screen.print_line(f"{case.name}: {verdict.say(language)}", "bold")
    screen.print_paragraph(ruling.text, "  ", "    ")
    if with_position_after and ruling.after:
        screen.print_line("  " + Phrase("After it:").say(language))
        screen.print_position(ruling.after, game.names, indent="    ")
        line_after = Phrase("Position: {line}", line=format_position(ruling.after))
        screen.print_line("    " + line_after.say(language))
    if not (ruling.legal or game.is_terminal() or game.is_chance()):
        moves = format_moves(game.state, allowed)
        screen.print_paragraph(Phrase("Allowed instead: {moves}", moves=moves), "  ", "    ")
    rules_by_text: defaultdict[str, list[str]] = defaultdict(list)
    for rules, other in {**case.by_preset, **case.by_option}.items():
        rules_by_text[other.text].append(rules)
    for text, alike in rules_by_text.items():
        screen.print_paragraph(
            Phrase("Under {rules}: {ruling}", rules=alike, ruling=text), "  ", "    "
        )


def _case_as_data(case: _Case) -> dict[str, object]:
    """Return a move's ruling, and those under other presets and options, as a dict for JSON."""
    return {
        "action": case.name,
        **_ruling_as_data(case.ruling),
        "otherwise": {preset: _ruling_as_data(other) for preset, other in case.by_preset.items()},
        "alternatives": {name: _ruling_as_data(other) for name, other in case.by_option.items()},
    }


def _ruling_as_data(ruling: referee.Ruling) -> dict[str, object]:
    """Return a ruling's fields as values that JSON can hold."""
    if_bust = ruling.if_bust
    return {
        "legal": ruling.legal,
        "reason": ruling.reason,
        "rules": ruling.rules,
        "text": ruling.text,
        "verdict": ruling.verdict,
        "position": ruling.position,
        "events": list(map(records.event_to_dict, ruling.events)),
        "if_bust": None if if_bust is None else list(map(records.event_to_dict, if_bust)),
        "after": records.state_to_dict(ruling.after) if ruling.after else None,
        "position_after": format_position(ruling.after) if ruling.after else None,
    }

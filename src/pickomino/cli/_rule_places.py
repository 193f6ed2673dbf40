"""What `pickomino rule` says of a finished game: the places, and the rules that decide them."""

from __future__ import annotations

from typing import cast, get_args

import attrs

import pickomino as pk
from pickomino import records, referee

from .._core.words.language import Phrase
from ._ending import format_places
from ._terminal import Screen


def print_places(screen: Screen, record: records.Record) -> None:
    """Print the places with their reasons, and the places that another tie-break would give."""
    language, names = screen.language, record.game.names
    places = format_places(names, _result_of(record).places)
    rule_ids = list(_deciding_rules(record.game.state, language))
    screen.print_line()
    screen.print_line(Phrase("Places, by {rules}: {places}", rules=rule_ids, places=places), "bold")
    screen.print_paragraph(_explain_result(record, language), "  ", "    ")
    for setting, other in _under_other_tie_breaks(record).items():
        other_places = format_places(names, _result_of(other).places)
        ruling = f"{other_places}. {_explain_result(other, language)}"
        screen.print_paragraph(
            Phrase("Under {rules}: {ruling}", rules=setting, ruling=ruling), "  ", "    "
        )


def places_as_data(record: records.Record, language: str) -> dict[str, object]:
    """Return a finished game's scores, places, winners and deciding rules as a dict for JSON.

    Under "alternatives", it has the same for each tie-break that would change a place.
    """
    alternatives = {
        setting: _result_as_data(other, language)
        for setting, other in _under_other_tie_breaks(record).items()
    }
    return _result_as_data(record, language) | {"alternatives": alternatives}


def _result_as_data(record: records.Record, language: str) -> dict[str, object]:
    """Return a finished game's scores, places and winners, and the rules that decide them."""
    result = _result_of(record)
    return {
        "scores": result.scores,
        "places": result.places,
        "winners": result.winners(),
        "rules": list(_deciding_rules(record.game.state, language)),
        "text": _explain_result(record, language),
    }


def _result_of(record: records.Record) -> records.Result:
    """Return the result of a game that is known to be over."""
    return cast(records.Result, record.result)


def _explain_result(record: records.Record, language: str) -> str:
    """Return a paragraph that says how the game ended, and quotes the rules that decide it."""
    sentences = list(record.outcome(language))
    for rule_id, wording in _deciding_rules(record.game.state, language).items():
        sentences.append(f"{wording.removesuffix('.')} ({rule_id})")
    return " ".join(f"{sentence}." for sentence in sentences)


def _deciding_rules(state: pk.State, language: str) -> dict[str, str]:
    """Return the wording of each rule in force that bears on this game's places, by its id."""
    rule_ids = ["E2"]
    if len(set(state.scores())) < len(state.stacks):  # There is a tie.
        rule_ids += ["E3", "V10"]
    if len(state.stacks) > 2:
        rule_ids.append("E4")
    rule_ids += [rule.name for rule in state.rules.house_rules if _changes_scores_or_places(rule)]
    book = referee.rule_book(state.rules, language=language)
    return {rule_id: book[rule_id] for rule_id in rule_ids if rule_id in book}


def _changes_scores_or_places(rule: pk.HouseRule) -> bool:
    """Return whether the house rule overrides the method `scores` or `places`."""
    kind = type(rule)
    return kind.scores != pk.HouseRule.scores or kind.places != pk.HouseRule.places


def _under_other_tie_breaks(record: records.Record) -> dict[str, records.Record]:
    """Return the same finished game under each tie-break that changes a place, by its setting."""
    game, others = record.game, {}
    for tie_break in get_args(pk.TieBreakOption):
        state = attrs.evolve(game.state, rules=attrs.evolve(game.state.rules, tie_break=tie_break))
        other = attrs.evolve(record, game=pk.Game.from_state(state, names=game.names))
        if other.result != record.result:
            others[f"tie_break={tie_break}"] = other
    return others

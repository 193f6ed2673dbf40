"""Who has won a finished game and by which rules, for `pickomino rule`."""

from __future__ import annotations

from typing import cast, get_args

import attrs

import pickomino as pk
from pickomino import records, referee

from ._ending import by_place, resignations, won_by
from ._language import translated
from ._terminal import Screen


def show_result(screen: Screen, record: records.Record) -> None:
    language, names = screen.language, record.game.names
    screen.table(record.game)
    screen.say()
    places = by_place(names, _result(record).places)
    ids = ", ".join(_deciding_rules(record.game.state, language))
    screen.say(
        translated("Places, by {rules}: {places}", language, rules=ids, places=places), "bold"
    )
    screen.paragraph(_text(record, language), "  ", "    ")
    for setting, other in _alternatives(record).items():
        ruling = f"{by_place(names, _result(other).places)}. {_text(other, language)}"
        words = translated("Under {rules}: {ruling}", language, rules=setting, ruling=ruling)
        screen.paragraph(words, "  ", "    ")


def result_as_data(record: records.Record, language: str) -> dict[str, object]:
    others = {name: _as_data(other, language) for name, other in _alternatives(record).items()}
    return _as_data(record, language) | {"alternatives": others}


def _as_data(record: records.Record, language: str) -> dict[str, object]:
    result = _result(record)
    return {
        "scores": result.scores,
        "places": result.places,
        "winners": result.winners(),
        "rules": list(_deciding_rules(record.game.state, language)),
        "text": _text(record, language),
    }


def _result(record: records.Record) -> records.Result:
    return cast(records.Result, record.result)  # The game is over.


def _text(record: records.Record, language: str) -> str:
    game, rules = record.game, _deciding_rules(record.game.state, language)
    if record.forfeited or game.state.rules.house_rules:
        said = [*resignations(record, language), won_by(game.names, _result(record), language)]
    else:
        over = pk.events.GameOver(scores=game.scores(), winners=game.winners())
        said = [over.describe(game.names, language)]
    said += [f"{sentence.removesuffix('.')} ({id})" for id, sentence in rules.items()]
    return " ".join(f"{sentence}." for sentence in said)


def _deciding_rules(state: pk.State, language: str) -> dict[str, str]:
    """The rules in force on scores, on ties if there are any, and on places."""
    wanted = ["E2"]
    if len(set(state.scores())) < len(state.stacks):
        wanted += ["E3", "V10"]
    if len(state.stacks) > 2:
        wanted.append("E4")
    wanted += [rule.name for rule in state.rules.house_rules if _has_a_say(type(rule))]
    book = referee.rule_book(state.rules, language=language)
    return {id: book[id] for id in wanted if id in book}


def _has_a_say(rule: type[pk.HouseRule]) -> bool:
    return (rule.scores, rule.places) != (pk.HouseRule.scores, pk.HouseRule.places)


def _alternatives(record: records.Record) -> dict[str, records.Record]:
    """The same end under each other way to break a tie, where that changes a place."""
    game, others = record.game, {}
    for tie_break in get_args(pk.TieBreakOption):
        state = attrs.evolve(game.state, rules=attrs.evolve(game.state.rules, tie_break=tie_break))
        other = attrs.evolve(record, game=pk.Game.from_state(state, names=game.names))
        if other.result != record.result:
            others[f"tie_break={tie_break}"] = other
    return others

"""Who has won a finished game and by which rules, for `pickomino rule`."""

from __future__ import annotations

from typing import get_args

import attrs

import pickomino as pk
from pickomino import referee

from ._language import translated
from ._terminal import Screen


def show_result(screen: Screen, game: pk.Game) -> None:
    language = screen.language
    screen.table(game)
    screen.say()
    places = ", ".join(_places(game))
    ids = ", ".join(_deciding_rules(game.state, language))
    screen.say(
        translated("Places, by {rules}: {places}", language, rules=ids, places=places), "bold"
    )
    screen.paragraph(_text(game, language), "  ", "    ")
    for setting, other in _alternatives(game).items():
        ruling = f"{', '.join(_places(other))}. {_text(other, language)}"
        words = translated("Under {rules}: {ruling}", language, rules=setting, ruling=ruling)
        screen.paragraph(words, "  ", "    ")


def result_as_data(game: pk.Game, language: str) -> dict[str, object]:
    others = {setting: _as_data(other, language) for setting, other in _alternatives(game).items()}
    return _as_data(game, language) | {"alternatives": others}


def _as_data(game: pk.Game, language: str) -> dict[str, object]:
    return {
        "scores": game.scores(),
        "places": game.state.places(),
        "winners": game.winners(),
        "rules": list(_deciding_rules(game.state, language)),
        "text": _text(game, language),
    }


def _places(game: pk.Game) -> list[str]:
    by_place = sorted(zip(game.state.places(), game.names, strict=True), key=lambda pair: pair[0])
    return [f"{place}. {name}" for place, name in by_place]


def _text(game: pk.Game, language: str) -> str:
    over = pk.events.GameOver(scores=game.scores(), winners=game.winners())
    rules = _deciding_rules(game.state, language)
    cited = [f"{sentence.removesuffix('.')} ({id})." for id, sentence in rules.items()]
    return " ".join([f"{over.describe(game.names, language)}.", *cited])


def _deciding_rules(state: pk.State, language: str) -> dict[str, str]:
    """The rule on scores, and where any are equal, whichever rule on ties is in force."""
    has_tie = len(set(state.scores())) < len(state.stacks)
    wanted = ("E2", "E3", "V10") if has_tie else ("E2",)
    book = referee.rule_book(state.rules, language=language)
    return {id: book[id] for id in wanted if id in book}


def _alternatives(game: pk.Game) -> dict[str, pk.Game]:
    """The same end under each other way to break a tie, where that changes a place."""
    others = {}
    for tie_break in get_args(pk.TieBreakOption):
        state = attrs.evolve(game.state, rules=attrs.evolve(game.state.rules, tie_break=tie_break))
        if state.places() != game.state.places():
            other = pk.Game.from_state(state, names=game.names, manual_dice=True)
            others[f"tie_break={tie_break}"] = other
    return others

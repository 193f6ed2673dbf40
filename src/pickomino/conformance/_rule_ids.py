"""Finds the ids of the rules that decide a case. The referee names most of them."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .. import referee
from .._core.values.actions import Action, Bust, Ending, Roll, Steal, Take
from .._core.values.rules import CHOICES, OPTIONS, changed_options
from .._core.values.state import Phase, State

_SECTIONS = "STCBEV"


def deciding_rules(state: State) -> list[str]:
    """Return the ids, such as "C2", of the rules that a test case of this state exercises.

    They are those that decide its legal actions and their results, or a finished game's scores and
    places. They come in the manual's order.
    """
    usual = _rules_of_the_result(state) if state.is_terminal() else _rules_of_the_actions(state)
    found = {*usual, *_deciding_options(state)}
    return sorted(found, key=lambda rule: (_SECTIONS.index(rule[0]), int(rule[1:])))


def _rules_of_the_result(state: State) -> Iterator[str]:
    """Yield the ids of the rules that decide a finished game's scores and places."""
    yield from ("S2", "E1", "E2", "E4")
    if len(set(state.scores())) < len(state.stacks):
        yield "E3"


def _rules_of_the_actions(state: State) -> Iterator[str]:
    """Yield the ids of the rules that allow the legal actions and forbid plausible illegal ones."""
    legal = state.legal_actions()
    for action in {*legal, *_tempting_actions(state)}:
        yield from referee.explain(state, action).rules
    # A ruling takes these for granted, and a port cannot.
    if any(isinstance(action, Ending) for action in legal):
        yield "S1"
    if state.is_chance() or (state.phase is Phase.DECIDE and state.has_worm):
        yield "S3"
    if len(state.grill) == 1:
        yield "E1"


def _tempting_actions(state: State) -> list[Action]:
    """Return the actions that a faulty port might offer in this state, legal or not."""
    if state.phase is Phase.DECIDE and state.kept:
        return [Roll(), Steal(state.total), Take(state.total), Bust()]
    return []


def _deciding_options(state: State) -> Iterator[str]:
    """Yield the ids of the options that matter in this state.

    Unusual dice and tiles always matter. Another option matters if its standard value would change
    an answer.
    """
    for name in changed_options(state.rules):
        if name not in CHOICES or _answers(_with_standard_option(state, name)) != _answers(state):
            yield str(OPTIONS[name].id)


def _with_standard_option(state: State, option: str) -> State:
    """Return the state under rules in which that option has its standard value."""
    rules = attrs.evolve(state.rules, **{option: OPTIONS[option].default})
    return attrs.evolve(state, rules=rules)


def _answers(state: State) -> object:
    """Return the grill and stacks after each legal action, or the places if the game is over."""
    after = {action: state.apply(action) for action in state.legal_actions()}
    tiles = {action: (each.grill, each.stacks) for action, each in after.items()}
    return tiles or state.places()

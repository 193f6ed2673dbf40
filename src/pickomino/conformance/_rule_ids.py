"""Which rules decide a case. The referee names most of them."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from .. import referee
from .._core.values.actions import Action, Bust, Ending, Roll, Steal, Take
from .._core.values.rules import CHOICES, OPTIONS, changed_options
from .._core.values.state import Phase, State

_SECTIONS = "STCBEV"


def deciding_rules(state: State) -> list[str]:
    """Their ids, in the manual's order."""
    usual = _for_the_result(state) if state.is_terminal() else _for_the_actions(state)
    found = {*usual, *_deciding_options(state)}
    return sorted(found, key=lambda rule: (_SECTIONS.index(rule[0]), int(rule[1:])))


def _for_the_result(state: State) -> Iterator[str]:
    yield from ("S2", "E1", "E2", "E4")
    if len(set(state.scores())) < len(state.stacks):
        yield "E3"


def _for_the_actions(state: State) -> Iterator[str]:
    legal = state.legal_actions()
    for action in {*legal, *_tempting(state)}:
        yield from referee.explain(state, action).rules
    # A ruling takes these for granted, and a port cannot.
    if any(isinstance(action, Ending) for action in legal):
        yield "S1"
    if state.is_chance() or (state.phase is Phase.DECIDE and state.has_worm):
        yield "S3"
    if len(state.grill) == 1:
        yield "E1"


def _tempting(state: State) -> list[Action]:
    """What a faulty port might offer. The rule that refuses it decides the case too."""
    if state.phase is Phase.DECIDE and state.kept:
        return [Roll(), Steal(state.total), Take(state.total), Bust()]
    return []


def _deciding_options(state: State) -> Iterator[str]:
    """Other dice and tiles always count, and another option where it changes an answer."""
    for name in changed_options(state.rules):
        if name not in CHOICES or _answers(_without(state, name)) != _answers(state):
            yield str(OPTIONS[name].id)


def _without(state: State, option: str) -> State:
    rules = attrs.evolve(state.rules, **{option: OPTIONS[option].default})
    return attrs.evolve(state, rules=rules)


def _answers(state: State) -> object:
    after = {action: state.apply(action) for action in state.legal_actions()}
    tables = {action: (each.grill, each.stacks) for action, each in after.items()}
    return tables or state.places()

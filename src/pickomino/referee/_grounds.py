"""Which rules a legal action rests on.

Nothing here states a rule again. The usual rules are read off the action's events, and an
option counts where the events would differ without it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

import attrs

from .. import events as ev
from .._core import table
from .._core.values.actions import Action, Roll, Steal
from .._core.values.rules import CHOICES, OPTIONS, changed_options
from .._core.values.state import State

_BUSTS: dict[ev.BustReason, tuple[str, ...]] = {
    "dead_throw": ("T3",),
    "no_worm": ("C1", "C6"),
    "declined_steal": ("C4", "C6"),
    "no_tile": ("C6",),
}


def grounds(state: State, action: Action, events: tuple[ev.Event, ...]) -> list[str]:
    if isinstance(action, Roll):
        return ["T4", "T1"] if state.kept else ["T1"]
    options = list(_deciding_options(state, action, events))
    usual = [rule for event in events for rule in _usual(state, event, events, options)]
    return list(dict.fromkeys([*usual, *options]))


def _deciding_options(state: State, action: Action, events: tuple[ev.Event, ...]) -> Iterator[str]:
    for option in changed_options(state.rules):
        if option in CHOICES:
            rules = attrs.evolve(state.rules, **{option: OPTIONS[option].default})
            without = attrs.evolve(state, rules=rules)
            if action not in without.legal_actions() or without.events(action) != events:
                yield str(OPTIONS[option].id)


def _usual(
    state: State, event: ev.Event, events: tuple[ev.Event, ...], options: list[str]
) -> tuple[str, ...]:
    match event:
        case ev.Rolled():
            return ("T1",)
        case ev.Kept():
            return ("T2",)
        case ev.Took():
            passed_up = any(isinstance(action, Steal) for action in state.legal_actions())
            return table.rule_for_taking(state.rules), *["C4"] * passed_up, "C1", "C5"
        case ev.Stole():
            return "C3", *["V4"] * (state.rules.steal == "forced"), "C1", "C5"
        case ev.Busted():
            nothing_moves = not any(isinstance(each, ev.Returned | ev.Flipped) for each in events)
            return *_BUSTS[event.reason], *["B3"] * (nothing_moves and "V9" not in options)
        case ev.Returned():
            return "B1", "B2"
        case ev.Flipped():
            return ()  # By B2 after a return, and otherwise by an option.
        case ev.GameOver():
            is_tie = event.scores.count(max(event.scores)) > 1
            tie_rule = "V10" if state.rules.tie_break == "shared" else "E3"
            return "E1", "E2", *[tie_rule] * is_tie
        case _:
            assert_never(event)

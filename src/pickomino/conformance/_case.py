"""Writes a state and the library's answers for it in the form of the conformance file."""

from __future__ import annotations

from typing import Any

from .. import records
from .._core.values.rules import OPTIONS, PRESETS, Rules
from .._core.values.state import State
from ._rule_ids import deciding_rules

_POSITION_KEYS = ("grill", "stacks", "player", "kept", "thrown", "rolling")


def case_of(state: State, name: str) -> dict[str, Any]:
    """Return a conformance case of that name: the state, its legal actions and their results."""
    preset = min(
        PRESETS, key=lambda preset: len(_options_that_differ(PRESETS[preset], state.rules))
    )
    options = records.rules_to_dict(state.rules)
    legal = state.legal_actions()
    return {
        "name": name,
        "rule_ids": deciding_rules(state),
        "preset": preset,
        "options": {
            option: options[option] for option in _options_that_differ(PRESETS[preset], state.rules)
        },
        "position": _position(state),
        "legal": [str(action) for action in legal],
        "results": {str(action): _position(state.apply(action)) for action in legal},
        "scores": list(state.scores()),
        "winners": list(state.winners()),
        "places": list(state.places()),
    }


def _options_that_differ(preset: Rules, rules: Rules) -> list[str]:
    """Return the names of the options in which the rules differ from the preset."""
    return [name for name in OPTIONS if getattr(rules, name) != getattr(preset, name)]


def _position(state: State) -> dict[str, object]:
    """Return the state's tiles, dice and mover as plain data, without its rules."""
    written = records.state_to_dict(state)
    return {key: written[key] for key in _POSITION_KEYS}

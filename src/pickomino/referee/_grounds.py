"""Which rules a ruling rests on.

Nothing here states a rule again. The usual rules are read off the action's events, and an
option or a house rule counts where the events would differ without it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

import attrs

from .. import events as ev
from .._core import house_answers, table
from .._core.support import internal
from .._core.usual_answers import USUAL_ANSWERS
from .._core.values.actions import Action, Ending, Roll, Steal, Throw
from .._core.values.errors import IllegalActionError, PickominoError
from .._core.values.game import Game
from .._core.values.house_rule import HouseRule
from .._core.values.rules import CHOICES, OPTIONS, Rules, changed_options
from .._core.values.state import State

_Events = tuple[ev.Event, ...]

_BUSTS: dict[ev.BustReason, tuple[str, ...]] = {
    "dead_throw": ("T3",),
    "no_worm": ("C1", "C6"),
    "declined_steal": ("C4", "C6"),
    "declined_tile": (),
    "no_tile": ("C6",),
    "not_recorded": (),
}


@attrs.frozen
class _Suspended(HouseRule):
    """Stands in for a house rule, to see what would happen without it.

    The dice on the table rest on the rule's `dice` and `rethrows`, so those stay.
    """

    name: str
    text: str
    rule: HouseRule

    def dice(self, state: State, usual: int) -> int:
        return self.rule.dice(state, usual)

    def rethrows(self, state: State, usual: int) -> int:
        return self.rule.rethrows(state, usual)

    def total(self, state: State, usual: int) -> int:
        """Overriding this stops `Rules` from refusing tiles that only the real rule can reach."""
        return usual


def under(rules: Rules, game: Game) -> Game:
    """A game at the same position under other rules. It has no seed, so it gives no dice away."""
    state = attrs.evolve(game.state, rules=rules)
    return Game.from_state(
        state, names=game.names, manual_dice=True, optional_dice=game.optional_dice
    )


def grounds_for_allowing(game: Game, action: Action, events: _Events) -> list[str]:
    state = game.state
    if isinstance(action, Roll) and state.thrown:
        return [*_rules_on_the_dice(state, action), "T1"]
    if isinstance(action, Roll | Throw):
        rolls_on = ["T4"] if isinstance(action, Roll) and state.kept else []
        return [*rolls_on, "T1", *_rules_on_the_dice(state, action)]
    others = _without_each_option(state.rules) | _without_each_house_rule(state.rules)
    deciding = [rule for rule in others if _events_under(others[rule], game, action) != events]
    granting = _rule_that_grants(state, action)
    usual = [
        rule for event in events for rule in _usual_rules_for(state, event, deciding, granting)
    ]
    return list(dict.fromkeys([*usual, *deciding]))


def grounds_for_refusing(game: Game, error: IllegalActionError) -> list[str]:
    others = _without_each_house_rule(game.state.rules)
    deciding = [r for r in others if _events_under(others[r], game, error.action) is not None]
    if error.reason in ("wrong_dice_count", "no_dice_left", "must_keep", "dead_throw"):
        deciding += _rules_on_the_dice(game.state, error.action)
    return list(dict.fromkeys([str(error.rule), *deciding]))


def _rules_on_the_dice(state: State, action: Action) -> list[str]:
    """The house rules that let a throw be discarded, or that change how many dice are rolled."""
    if not isinstance(action, Roll | Throw):
        return []
    if state.thrown:
        changes = house_answers.changes("rethrows", state, USUAL_ANSWERS.rethrows(state))
    else:
        changes = house_answers.changes("dice", state, USUAL_ANSWERS.dice(state))
    return [change.rule.name for change in changes]


def _rule_that_grants(state: State, action: Action) -> str | None:
    if not isinstance(action, Ending) or state.thrown:
        return None
    rule = house_answers.rule_adding_or_removing(state, action)
    return None if rule is None else rule.name


def _without_each_option(rules: Rules) -> dict[str, Rules]:
    return {
        str(OPTIONS[name].id): attrs.evolve(rules, **{name: OPTIONS[name].default})
        for name in changed_options(rules)
        if name in CHOICES
    }


def _without_each_house_rule(rules: Rules) -> dict[str, Rules]:
    without = {}
    for place, rule in enumerate(rules.house_rules):
        house_rules = list(rules.house_rules)
        house_rules[place] = _Suspended(rule.name, rule.text, rule)
        without[rule.name] = attrs.evolve(rules, house_rules=house_rules)
    return without


def _events_under(rules: Rules, game: Game, action: Action) -> _Events | None:
    """None if the action is illegal there, or a house rule cannot do without what was changed."""
    try:
        return under(rules, game).apply(action).last_events
    except PickominoError:
        return None


def _usual_rules_for(
    state: State, event: ev.Event, deciding: list[str], granting: str | None
) -> Iterator[str]:
    match event:
        case ev.Kept():
            yield "T2"
        case ev.Took() | ev.Stole() if granting:
            yield from (granting, "C5")
        case ev.Took():
            yield table.rule_for_taking(state.rules)
            if any(isinstance(action, Steal) for action in state.legal_actions()):
                yield "C4"
            yield from ("C1", "C5")
        case ev.Stole():
            yield "C3"
            if state.rules.steal == "forced":
                yield "V4"
            yield from ("C1", "C5")
        case ev.Busted():
            yield from [granting] if granting else _BUSTS[event.reason]
            stack, claim = state.stacks[state.player], internal.claim(state)
            is_free = table.penalty(state.rules, state.grill, stack, claim) == (None, None)
            if is_free and "V9" not in deciding:
                yield "B3"
        case ev.Returned():
            yield from ("B1", "B2")
        case ev.Rolled() | ev.Rethrew() | ev.Flipped():
            pass  # A throw has its grounds above. A tile is turned by B2, or else by an option.
        case ev.Ruled() | ev.StatusChanged():
            yield event.rule
        case ev.GameOver(rule=str(rule)):
            yield from ("E1", rule)
        case ev.GameOver():
            yield from ("E1", "E2")
            if event.scores.count(max(event.scores)) > 1:
                yield "V10" if state.rules.tie_break == "shared" else "E3"
        case _:
            assert_never(event)

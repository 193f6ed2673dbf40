"""Finding the ids of the rules that a ruling rests on.

No rule is stated again here. The usual rules are read off the action's events. An option or a
house rule counts if the events would be different without it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import assert_never

from .. import events as ev
from .._core import house_answers, table
from .._core.support import internal
from .._core.usual_answers import USUAL_ANSWERS
from .._core.values.actions import Action, Ending, Roll, Steal, Throw
from .._core.values.errors import IllegalActionError, PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from ._other_rules import game_under, without_each_house_rule, without_each_option
from ._without_dice import BustCost, cost_of_a_bust

_Events = tuple[ev.Event, ...]

_RULES_FOR_A_BUST: dict[ev.BustReason, tuple[str, ...]] = {
    "dead_throw": ("T3",),
    "no_worm": ("C1", "C6"),
    "declined_steal": ("C4", "C6"),
    "declined_tile": (),
    "no_tile": ("C6",),
    "not_recorded": (),
}


def grounds_for_allowing(
    game: Game, action: Action, events: _Events, forfeited: Collection[int]
) -> list[str]:
    """Return the ids of the rules that allow a legal action, and that cause its `events`.

    `forfeited` lists the seats that gave up, which do not count in a tie for the win.
    """
    state = game.state
    if isinstance(action, Roll) and state.thrown:
        return [*_house_rules_on_the_dice(state, action), "T1"]
    if isinstance(action, Roll | Throw):
        rolls_on = ["T4"] if isinstance(action, Roll) and state.kept else []
        return [*rolls_on, "T1", *_house_rules_on_the_dice(state, action)]
    others = without_each_option(state.rules) | without_each_house_rule(state.rules)
    deciding = [rule for rule in others if _events_under(others[rule], game, action) != events]
    granting = _house_rule_that_grants(state, action)
    usual = [
        rule
        for event in events
        for rule in _rules_behind(event, state, deciding, granting, forfeited)
    ]
    return list(dict.fromkeys([*usual, *deciding]))


def grounds_for_refusing(game: Game, error: IllegalActionError) -> list[str]:
    """Return the id of the rule that forbids the action, and of house rules with a part in it."""
    if error.reason == "must_keep_all":  # No house rule can change how dice are kept.
        return [str(error.rule)]
    others = without_each_house_rule(game.state.rules)
    deciding = [r for r in others if _events_under(others[r], game, error.action) is not None]
    if error.reason in ("wrong_dice_count", "no_dice_left", "must_keep", "dead_throw"):
        deciding += _house_rules_on_the_dice(game.state, error.action)
    return list(dict.fromkeys([str(error.rule), *deciding]))


def grounds_for_the_cost(game: Game, cost: BustCost, forfeited: Collection[int]) -> list[str]:
    """Return the ids of the rules that decide what a bust would cost in the turn to come.

    `cost` holds the events that the bust would cause. `forfeited` lists the seats that gave up,
    which do not count in a tie for the win.
    """
    state, options = game.state, without_each_option(game.state.rules)
    deciding = [
        option
        for option, rules in options.items()
        if cost_of_a_bust(game_under(rules, game).state) != cost
    ]
    usual = [
        rule for event in cost.events for rule in _rules_behind(event, state, [], None, forfeited)
    ]
    if not cost.events:
        usual = ["B3"]
    return list(
        dict.fromkeys([*usual, *deciding, *(rule.name for rule in cost.rules_reading_dice)])
    )


def _house_rules_on_the_dice(state: State, action: Action) -> list[str]:
    """Return the house rules that allow a re-throw here, or that change the number of dice."""
    if not isinstance(action, Roll | Throw):
        return []
    if state.thrown:
        changes = house_answers.changes("rethrows", state, USUAL_ANSWERS.rethrows(state))
    else:
        changes = house_answers.changes("dice", state, USUAL_ANSWERS.dice(state))
    return [change.rule.name for change in changes]


def _house_rule_that_grants(state: State, action: Action) -> str | None:
    """Return the name of the house rule that added this legal ending, or None."""
    if not isinstance(action, Ending) or state.thrown:
        return None
    rule = house_answers.rule_adding_or_removing(state, action)
    return None if rule is None else rule.name


def _events_under(rules: Rules, game: Game, action: Action) -> _Events | None:
    """Return the action's events under other rules, or None if it cannot be played there."""
    try:
        return game_under(rules, game).apply(action).last_events
    except PickominoError:  # It is illegal there, or a house rule needs what was taken away.
        return None


def _rules_behind(
    event: ev.Event,
    state: State,
    deciding: list[str],
    granting: str | None,
    forfeited: Collection[int],
) -> Iterator[str]:
    """Yield the ids of the rules that cause one event of an action in this state.

    :param deciding: the options and house rules without which the events would differ.
    :param granting: the house rule that added the action to the legal endings, if any did.
    """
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
            yield from [granting] if granting else _RULES_FOR_A_BUST[event.reason]
            stack, claim = state.stacks[state.player], internal.claim(state)
            is_free = table.penalty(state.rules, state.grill, stack, claim) == (None, None)
            if is_free and "V9" not in deciding:
                yield "B3"
        case ev.Returned():
            yield from ("B1", "B2")
        case ev.Rolled() | ev.Rethrew() | ev.Flipped():
            pass  # Rolls have their grounds above. A tile is turned by B2, or else by an option.
        case ev.Ruled() | ev.StatusChanged():
            yield event.rule
        case ev.GameOver(rule=str(rule)):
            yield from ("E1", rule)
        case ev.GameOver():
            yield from ("E1", "E2")
            scores = [score for seat, score in enumerate(event.scores) if seat not in forfeited]
            if scores.count(max(scores, default=0)) > 1:
                yield "V10" if state.rules.tie_break == "shared" else "E3"
        case _:
            assert_never(event)

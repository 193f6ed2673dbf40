"""Telling what a legal action does, as events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

from .. import house_answers, table
from ..usual_answers import USUAL_ANSWERS
from ..values import events as ev
from ..values.actions import Action, Bust, Ending, Keep, Roll, Steal, Take, Throw
from ..values.house_rule import one_line_text
from .house_rule_events import events_under_house_rules, status_changes

if TYPE_CHECKING:
    from ..values.state import State


def events_of(
    before: State, action: Action, after: State, *, with_statuses: bool = True
) -> tuple[ev.Event, ...]:
    """Return the events of a legal action, given the states before and after it.

    Without `with_statuses`, those that report changes to house rules' status texts are left out.
    """
    happened = tuple(_usual_events(before, action))
    if before.rules.house_rules and isinstance(action, Ending):
        if before.rules._answers.rules_overriding("after"):
            happened = tuple(events_under_house_rules(before, action, happened))
        if with_statuses and before.rules._answers.rules_overriding("status"):
            happened += tuple(status_changes(before, after))
    return (*happened, game_over_event(after)) if after.is_terminal() else happened


def _usual_events(state: State, action: Action) -> Iterator[ev.Event]:
    """Yield the events of a legal action, leaving out what house rules do once a turn has ended."""
    player = state.player
    match action:
        case Roll():
            if state.thrown:
                yield ev.Rethrew(player=player, dice=state.thrown)
        case Throw():
            yield ev.Rolled(player=player, dice=action.dice)
        case Keep():
            yield ev.Kept(player=player, face=action.face, count=state.thrown.count(action.face))
        case Take():
            yield ev.Took(player=player, tile=action.tile)
        case Steal():
            victim = table.holder(state.stacks, action.tile)
            assert victim is not None
            yield ev.Stole(player=player, tile=action.tile, victim=victim)
        case Bust():
            yield from _bust_events(state)
        case _:
            assert_never(action)


def _bust_events(state: State) -> Iterator[ev.Event]:
    """Yield the mover's `Busted` event, then `Returned` and `Flipped` for any tiles that move."""
    player, total = state.player, state.rules._answers.claim(state)
    yield ev.Busted(player=player, reason=_bust_reason(state))
    returned, flipped = table.penalty(state.rules, state.grill, state.stacks[player], total)
    if returned is not None:
        yield ev.Returned(player=player, tile=returned)
    if flipped is not None:
        yield ev.Flipped(player=player, tile=flipped)


def _bust_reason(state: State) -> ev.BustReason:
    """Return the code for why the mover busts in this state, such as "dead_throw" or "no_worm"."""
    if state.thrown:
        return "dead_throw"
    if not state.kept:
        return "not_recorded"
    open_to_the_player = set(map(type, state.legal_actions()))
    if Steal in open_to_the_player:
        return "declined_steal"
    if Take in open_to_the_player:  # Only a house rule offers a bust beside a tile.
        return "declined_tile"
    return "no_tile" if state.has_worm else "no_worm"


def game_over_event(state: State) -> ev.GameOver:
    """Return a finished game's last event, which names any house rule that chose the winners."""
    rule = sentence = None
    for change in house_answers.changes("places", state, USUAL_ANSWERS.places(state)):
        if table.winners(change.answer) != table.winners(change.usual):
            rule, sentence = change.rule.name, one_line_text(change.rule)
    return ev.GameOver(scores=state.scores(), winners=state.winners(), rule=rule, sentence=sentence)

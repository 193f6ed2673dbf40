"""What a legal action does, told as events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

from .. import house, table
from ..values import events as ev
from ..values.actions import Action, Bust, Ending, Keep, Roll, Steal, Take, Throw

if TYPE_CHECKING:
    from ..values.state import State


def events_of(before: State, action: Action, after: State) -> tuple[ev.Event, ...]:
    happened = tuple(_effects(before, action))
    if before.rules.house_rules and isinstance(action, Ending):
        happened += tuple(_house_rule_events(before, action))
    if after.is_terminal():
        return (*happened, ev.GameOver(scores=after.scores(), winners=after.winners()))
    return happened


def _effects(state: State, action: Action) -> Iterator[ev.Event]:
    player = state.player
    match action:
        case Roll():
            pass
        case Throw():
            yield ev.Rolled(player=player, dice=action.dice)
        case Keep():
            yield ev.Kept(player=player, face=action.face, count=state.thrown.count(action.face))
        case Take():
            yield ev.Took(player=player, tile=action.tile)
        case Steal():
            victim = table.victim(state.rules, state.stacks, player, action.tile)
            assert victim is not None
            yield ev.Stole(player=player, tile=action.tile, victim=victim)
        case Bust():
            yield from _bust(state)
        case _:
            assert_never(action)


def _bust(state: State) -> Iterator[ev.Event]:
    player, total = state.player, state._claim()
    yield ev.Busted(player=player, reason=_bust_reason(state))
    returned, flipped = table.penalty(state.rules, state.grill, state.stacks[player], total)
    if returned is not None:
        yield ev.Returned(player=player, tile=returned)
    if flipped is not None:
        yield ev.Flipped(player=player, tile=flipped)


def _bust_reason(state: State) -> ev.BustReason:
    if state.thrown:
        return "dead_throw"
    if not state.kept:
        return "not_recorded"
    if not state.has_worm:
        return "no_worm"
    could_steal = any(isinstance(action, Steal) for action in state.legal_actions())
    return "declined_steal" if could_steal else "no_tile"


def _house_rule_events(state: State, ending: Ending) -> Iterator[ev.Ruled]:
    usual = state._usually_ended_by(ending)
    for rule, after in zip(
        state.rules.house_rules, house.states_after(state, ending, usual), strict=True
    ):
        if _tiles_scores_and_mover(after) != _tiles_scores_and_mover(usual):
            yield ev.Ruled(player=state.player, rule=rule.name)
        usual = after


def _tiles_scores_and_mover(state: State) -> object:
    """Notes are left out: a rule that only remembers something has not acted yet."""
    return state.grill, state.stacks, state.scores(), state.player

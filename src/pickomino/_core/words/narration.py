"""What a legal action does, told as events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

from .. import table
from ..values import events as ev
from ..values.actions import Action, Bust, Keep, Roll, Steal, Take, Throw

if TYPE_CHECKING:
    from ..values.state import State


def events_of(before: State, action: Action, after: State) -> tuple[ev.Event, ...]:
    happened = tuple(_effects(before, action))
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
    player, total = state.player, table.claim(state.kept)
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

"""What a legal action does, told as events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

from .. import house_answers, table
from ..usual_answers import USUAL_ANSWERS
from ..values import events as ev
from ..values.actions import Action, Bust, Ending, Keep, Roll, Steal, Take, Throw
from .house_rule_events import as_ruled

if TYPE_CHECKING:
    from ..values.state import State


def events_of(before: State, action: Action, after: State) -> tuple[ev.Event, ...]:
    happened = _effects(before, action)
    if before.rules._answers.rules_on("after") and isinstance(action, Ending):
        happened = as_ruled(before, action, happened)
    return (*happened, _game_over(after)) if after.is_terminal() else tuple(happened)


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
            victim = table.holder(state.stacks, action.tile)
            assert victim is not None
            yield ev.Stole(player=player, tile=action.tile, victim=victim)
        case Bust():
            yield from _bust(state)
        case _:
            assert_never(action)


def _bust(state: State) -> Iterator[ev.Event]:
    player, total = state.player, state.rules._answers.claim(state)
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
    open_to_the_player = set(map(type, state.legal_actions()))
    if Steal in open_to_the_player:
        return "declined_steal"
    if Take in open_to_the_player:  # Only a house rule offers a bust beside a tile.
        return "declined_tile"
    return "no_tile" if state.has_worm else "no_worm"


def _game_over(state: State) -> ev.GameOver:
    rule = None
    for change in house_answers.changes("places", state, USUAL_ANSWERS.places(state)):
        if table.winners(change.answer) != table.winners(change.usual):
            rule = change.rule.name
    return ev.GameOver(scores=state.scores(), winners=state.winners(), rule=rule)

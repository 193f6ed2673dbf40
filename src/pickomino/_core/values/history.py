"""A game's history, as turns and events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import final

import attrs

from ..legality import starts_a_turn
from ..support.hooks import notebook_picture
from ..words.narration import events_of
from .actions import Action, Ending
from .events import Event
from .state import State


@final
@attrs.frozen
class Turn:
    """One player's turn, as :meth:`Game.turns` gives it."""

    number: int
    """Its place in the game, from 1."""
    player: int
    """The seat that played it."""
    before: State
    """The state before its first action."""
    actions: tuple[Action, ...]
    """Its actions, throws included. A turn without dice has only its ending, which
    :meth:`State.end_turn` plays."""
    events: tuple[Event, ...]
    """What those actions did."""
    after: State
    """The state after its last action."""
    ply: int = attrs.field(kw_only=True)
    """The ply at which it starts, as :meth:`Game.at` takes it."""
    _names: tuple[str, ...] = attrs.field(kw_only=True, eq=False, repr=False)

    def _repr_svg_(self) -> str:
        caption = [event.describe(self._names) for event in self.events]
        return notebook_picture(self.after, self._names, caption)


def turns_of(
    start: State, history: Iterable[Action], names: tuple[str, ...], *, with_statuses: bool = True
) -> Iterator[Turn]:
    """Replay the history from `start`, and yield each turn with its events and states.

    `names` are the players' names by seat. Without `with_statuses`, the events that report changes
    to house rules' status texts are left out.
    """
    before, ply = start, 0
    for number, actions in enumerate(split_turns(history), start=1):
        events, after = events_and_state_after(before, actions, with_statuses=with_statuses)
        yield Turn(number, before.player, before, actions, events, after, ply=ply, names=names)
        before, ply = after, ply + len(actions)


def split_turns(history: Iterable[Action]) -> Iterator[tuple[Action, ...]]:
    """Yield the actions of each turn, including those of an unfinished last turn."""
    actions: list[Action] = []
    for action in history:
        actions.append(action)
        if isinstance(action, Ending):
            yield tuple(actions)
            actions = []
    if actions:
        yield tuple(actions)


def events_and_state_after(
    state: State, played: Iterable[Action], *, with_statuses: bool = True
) -> tuple[tuple[Event, ...], State]:
    """Replay the actions from `state`, and return their events and the final state.

    A whole turn may be given by its take, steal or bust alone. Without `with_statuses`, the events
    that report changes to house rules' status texts are left out.
    """
    events: list[Event] = []
    for action in played:
        if isinstance(action, Ending) and starts_a_turn(state):
            after = state.end_turn(action)
        else:
            after = state.apply(action)
        events += events_of(state, action, after, with_statuses=with_statuses)
        state = after
    return tuple(events), state

"""The end of a turn as house rules leave it, told as events that lead to the table after it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import TYPE_CHECKING, TypeAlias

from .. import house_answers
from ..values import events as ev
from ..values.actions import Ending

if TYPE_CHECKING:
    from ..values.state import State

# Where each tile is. Those of one stack come in its order, from the bottom.
_Layout: TypeAlias = dict[int, ev.TilePlace]


def as_ruled(before: State, ending: Ending, usual_events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """The usual events that no rule undid, and then one for each rule that acted."""
    usual = before._usually_ended_by(ending)
    changes = list(house_answers.changes("after", before, usual, ending))
    told, final = _layout(before), _layout(changes[-1].answer if changes else usual)
    undone: set[int] = set()
    for event in usual_events:
        move = _move_in(event)
        if move is None:
            yield event
        elif move.tile in undone or final[move.tile] == move.source:
            undone.add(move.tile)
        else:
            _play(told, [move])
            yield event
    for change in changes:
        # Until a rule has put an undone tile back, it only seems to have moved.
        wanted = {
            tile: place
            for tile, place in _layout(change.answer).items()
            if tile not in undone or place == final[tile]
        }
        moves = tuple(_moves(told, wanted))
        _play(told, moves)
        if _in_sight(change.answer) != _in_sight(change.usual):
            yield ev.Ruled(player=before.player, rule=change.rule.name, moves=moves)


def _in_sight(state: State) -> object:
    """Notes are left out: a rule that only remembers something has not acted yet."""
    return state.grill, state.stacks, state.player, state.scores(), state.places()


def _layout(state: State) -> _Layout:
    layout: _Layout = {tile: seat for seat, stack in enumerate(state.stacks) for tile in stack}
    layout.update((tile, "grill") for tile in state.grill)
    layout.update((tile, "face_down") for tile in state.face_down)
    return layout


def _move_in(event: ev.Event) -> ev.TileMove | None:
    match event:
        case ev.Took():
            return ev.TileMove(event.tile, "grill", event.player)
        case ev.Stole():
            return ev.TileMove(event.tile, event.victim, event.player)
        case ev.Returned():
            return ev.TileMove(event.tile, event.player, "grill")
        case ev.Flipped():
            return ev.TileMove(event.tile, "grill", "face_down")
    return None


def _play(layout: _Layout, moves: Iterable[ev.TileMove]) -> None:
    for move in moves:
        del layout[move.tile]  # So that it comes last, which is on top.
        layout[move.tile] = move.target


def _moves(layout: _Layout, wanted: _Layout) -> Iterator[ev.TileMove]:
    """The fewest that lead from one to the other, where a tile can only go on top of a stack."""
    for place in dict.fromkeys(wanted.values()):
        now, then = _tiles_at(place, layout), _tiles_at(place, wanted)
        if isinstance(place, int):
            moved = _above_what_stays(now, then)
        else:
            moved = [tile for tile in then if tile not in now]
        yield from (ev.TileMove(tile, layout[tile], place) for tile in moved)


def _tiles_at(place: ev.TilePlace, layout: _Layout) -> list[int]:
    return [tile for tile in layout if layout[tile] == place]


def _above_what_stays(old_stack: list[int], new_stack: list[int]) -> list[int]:
    """The bottom of the new stack stays as far as the old one has its tiles in that order."""
    rest_of_old = iter(old_stack)  # Each search goes on from where the last one ended.
    return list(dropwhile(lambda tile: tile in rest_of_old, new_stack))

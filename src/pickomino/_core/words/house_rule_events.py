"""The events that tell what house rules did as a turn ended."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeAlias

from .. import house_answers
from ..values import events as ev
from ..values.actions import Ending
from ..values.house_rule import one_line_text

if TYPE_CHECKING:
    from ..values.state import State

# The place of each tile. The tiles of one stack come in that stack's order, from the bottom.
_Layout: TypeAlias = dict[int, ev.TilePlace]


def events_under_house_rules(
    before: State, ending: Ending, usual_events: Iterable[ev.Event]
) -> Iterator[ev.Event]:
    """Yield the events of a turn's ending when house rules may change its outcome.

    First come the `usual_events`, those of the rule book, less any tile move that a house rule
    undid. Then comes a `Ruled` event for each house rule that made a visible change. Together they
    lead from the tiles in `before` to the tiles after the ending.
    """
    usual = before._after_usual_ending(ending)
    changes = list(house_answers.changes("after", before, usual, ending))
    # `told` is where a reader of the events so far believes each tile to be.
    told, final = _layout(before), _layout(changes[-1].answer if changes else usual)
    undone: set[int] = set()
    untold_stack_tile = None  # A tile whose move to or from a stack was undone.
    for event in usual_events:
        move = _tile_move_in(event)
        if move is None:
            yield event
        elif move.tile in undone or final[move.tile] == move.source:
            undone.add(move.tile)
            if not isinstance(event, ev.Flipped):
                untold_stack_tile = move.tile
        else:
            _apply_moves(told, [move])
            yield event
    for change in changes:
        layout = _layout(change.answer)
        # Until some rule has put an undone tile back, the reader must not see it move.
        wanted = {
            tile: place
            for tile, place in layout.items()
            if tile not in undone or place == final[tile]
        }
        moves = tuple(_moves_between(told, wanted))
        _apply_moves(told, moves)
        gains = _score_changes(change.usual, change.answer)
        if untold_stack_tile in wanted:
            # This rule puts the tile back. The reader never saw it move, so that gains nothing.
            untold = _score_changes(before, usual)
            gains = tuple(gain + more for gain, more in zip(gains, untold, strict=True))
            untold_stack_tile = None
        if _what_players_see(change.answer) != _what_players_see(change.usual):
            yield _ruled(before.player, change, moves, gains)


def status_changes(before: State, after: State) -> Iterator[ev.StatusChanged]:
    """Yield an event for each house rule's status text that a turn has changed.

    The texts at the start of the turn that `before` is in are compared with those in `after`.
    """
    old, new = _status_texts(before._turn_start()), _status_texts(after)
    for rule, seat in old | new:
        was, now = old.get((rule, seat)), new.get((rule, seat))
        if was != now:
            yield ev.StatusChanged(player=before.player, rule=rule, seat=seat, old=was, new=now)


def _status_texts(state: State) -> dict[tuple[str, int | None], str]:
    """Return the text of each status, keyed by the name of its rule and its seat."""
    return {(status.rule, status.seat): status.text for status in state.statuses()}


def _ruled(
    player: int,
    change: house_answers.Change[State],
    moves: tuple[ev.TileMove, ...],
    gains: tuple[int, ...],
) -> ev.Ruled:
    """Return the `Ruled` event that tells how one house rule changed the end of `player`'s turn.

    `change` holds the rule, and the next state without and with it. `moves` are the tiles that it
    moved, and `gains` is the change in each seat's score.
    """
    usual, answer = change.usual, change.answer
    picks_the_mover = answer.player != usual.player and not answer.is_terminal()
    return ev.Ruled(
        player=player,
        rule=change.rule.name,
        moves=moves,
        gains=gains if any(gains) else (),
        next_player=answer.player if picks_the_mover else None,
        skipped=_skipped_seats(usual, answer) if picks_the_mover else (),
        sentence=one_line_text(change.rule),
    )


def _skipped_seats(usual: State, answer: State) -> tuple[int, ...]:
    """Return the seats that miss a turn because a house rule changed who moves next.

    `usual` is the next turn's start without the rule, and `answer` is the same with it.
    """
    players = len(usual.stacks)
    passed = (answer.player - usual.player) % players
    # To pass nearly every seat is to move again or to reverse the order, and nobody misses a turn.
    if passed > 1 and passed >= players - 2:
        return ()
    return tuple((usual.player + step) % players for step in range(passed))


def _score_changes(earlier: State, later: State) -> tuple[int, ...]:
    return tuple(new - old for old, new in zip(earlier.scores(), later.scores(), strict=True))


def _what_players_see(state: State) -> object:
    """Return the tiles, the mover, the scores and the places, in a form that can be compared."""
    # The notes are left out, since a rule that only writes one has not acted yet.
    mover = None if state.is_terminal() else state.player
    return state.grill, state.stacks, mover, state.scores(), state.places()


def _layout(state: State) -> _Layout:
    """Return where each tile lies: in a seat's stack, on the grill or face down."""
    layout: _Layout = {tile: seat for seat, stack in enumerate(state.stacks) for tile in stack}
    layout.update((tile, "grill") for tile in state.grill)
    layout.update((tile, "face_down") for tile in state.face_down)
    return layout


def _tile_move_in(event: ev.Event) -> ev.TileMove | None:
    """Return the tile, source and target of a take, steal, return or flip event, or else None."""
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


def _apply_moves(layout: _Layout, moves: Iterable[ev.TileMove]) -> None:
    """Move the tiles within `layout`, which is changed in place."""
    for move in moves:
        del layout[move.tile]  # The tile then comes last in the dict, which is on top of a stack.
        layout[move.tile] = move.target


def _moves_between(layout: _Layout, wanted: _Layout) -> Iterator[ev.TileMove]:
    """Yield the fewest tile moves that turn `layout` into `wanted`.

    Both map each tile to where it lies: a seat's stack, the grill or face down. A tile can join a
    stack only at its top.
    """
    for place in dict.fromkeys(wanted.values()):
        now, then = _tiles_at(place, layout), _tiles_at(place, wanted)
        if isinstance(place, int):
            moved = _tiles_to_put_on_top(now, then)
        else:
            moved = [tile for tile in then if tile not in now]
        yield from (ev.TileMove(tile, layout[tile], place) for tile in moved)


def _tiles_at(place: ev.TilePlace, layout: _Layout) -> list[int]:
    return [tile for tile in layout if layout[tile] == place]


def _tiles_to_put_on_top(old_stack: list[int], new_stack: list[int]) -> list[int]:
    """Return the upper part of the new stack, from the first tile that cannot stay where it was.

    The tiles below it are in the old stack too, and in the same order.
    """
    rest_of_old = old_stack
    for height, tile in enumerate(new_stack):
        if tile not in rest_of_old:
            return new_stack[height:]
        rest_of_old = rest_of_old[rest_of_old.index(tile) + 1 :]
    return []

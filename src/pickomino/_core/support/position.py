"""Converting and checking the parts of a position that a caller sets up."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING

from ..table import MAX_PLAYERS, MIN_PLAYERS
from ..values.errors import InvalidStateError, PickominoError
from ..words.language import Counted, Phrase
from .arguments import collection, instance, integer, integer_in, integers, sequence, shown

if TYPE_CHECKING:
    from ..values.state import State


def to_player_count(count: object, error: type[PickominoError] = PickominoError) -> int:
    """Return the count as an `int`, or raise `error` unless it is from 2 to 7."""
    return integer_in(count, MIN_PLAYERS, MAX_PLAYERS, Phrase("the number of players"), error)


def to_grill(grill: Iterable[int]) -> tuple[int, ...]:
    """Return the tiles as a tuple of plain integers, in rising order."""
    return tuple(sorted(integers(collection(grill, "the grill"), "a tile")))


def to_stacks(stacks: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    """Return the stacks as tuples of plain integers, in the order given."""
    stacks = sequence(stacks, "the stacks")
    return tuple([integers(sequence(stack, "a stack"), "a tile") for stack in stacks])


def to_seat(player: int) -> int:
    """Return the mover's seat as a plain `int`, in any range, or raise a `TypeError`."""
    return integer(player, "the player")


def to_rethrown(count: int) -> int:
    """Return the number of re-throws used as a plain `int`, or raise a `TypeError`."""
    return integer(count, "rethrown")


def check_position(state: State) -> None:
    """Raise an `InvalidStateError` if the position contradicts itself."""
    instance(state.rolling, bool, "rolling")
    players = to_player_count(len(state.stacks), InvalidStateError)
    integer_in(state.player, 0, players - 1, Phrase("the player's seat"), InvalidStateError)
    contradiction = (
        _contradiction_in_tiles(state)
        or _contradiction_in_dice(state)
        or _contradiction_in_rethrows(state)
    )
    if contradiction:
        raise InvalidStateError(contradiction)


def _contradiction_in_tiles(state: State) -> Phrase | None:
    """Return a sentence about a tile that is unknown or is there twice, or None."""
    known, unseen = state.rules.tiles, set(state.rules.tiles)
    for tile in chain(state.grill, *state.stacks):
        if tile in unseen:
            unseen.remove(tile)
        elif tile not in known:
            return Phrase("these rules have no tile {tile}", tile=shown(tile))
        else:
            return Phrase("tile {tile} is on the table more than once", tile=tile)
    return None


def _contradiction_in_dice(state: State) -> Phrase | None:
    """Return an error sentence if the state's dice are impossible, as when too many are kept.

    Return None if they are possible.
    """
    if not _has_dice_in_play(state):
        return None
    if state.is_terminal():
        return Phrase("the grill is empty, so the game is over and no dice can be in play")
    if state.dice_left < 0:
        return Phrase(
            "{kept} dice are kept, but the game has {all}",
            kept=len(state.kept),
            all=len(state.kept) + state.dice_left,
        )
    if state.thrown and state.rolling:
        return Phrase("the dice cannot be both rolling and thrown")
    if state.thrown and len(state.thrown) != state.dice_left:
        return Phrase(
            "the throw has {dice}, but {left}",
            dice=Counted("{count} die", "{count} dice", count=len(state.thrown)),
            left=Counted("{count} is not kept", "{count} are not kept", count=state.dice_left),
        )
    if state.rolling and not state.dice_left:
        return Phrase("all dice are kept, so none can be rolling")
    return None


def _contradiction_in_rethrows(state: State) -> Phrase | None:
    """Return an error sentence if `state.rethrown` is impossible in this turn, or else None."""
    if not state.rethrown:
        return None
    most = state.rethrown + state.rethrows_left if _has_dice_in_play(state) else 0
    if 0 < state.rethrown <= most:
        return None
    return Phrase(
        "rethrown cannot be {given}: this turn can have had {most} at most",
        given=shown(state.rethrown),
        most=most,
    )


def _has_dice_in_play(state: State) -> bool:
    return bool(state.kept or state.thrown or state.rolling)

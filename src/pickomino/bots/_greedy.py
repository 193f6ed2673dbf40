"""The rule of thumb by which the bot `greedy` plays."""

from __future__ import annotations

from functools import lru_cache

from .._core import table
from .._core.support.internal import choices, dice_from_tally, faces_of, is_overridden, tally_of
from .._core.values.actions import BUST, KEEPS, ROLL, Action, Keep, Steal, Take
from .._core.values.dice import Face
from .._core.values.state import State


def greedy_action(state: State) -> Action:
    """Return the greedy bot's move: it keeps the most points, and stops at the first tile.

    After a throw, that is the best keep. Otherwise it is a take or steal if one is legal, or else a
    roll, or else the bust.
    """
    legal = choices(state)
    if type(legal[-1]) is Keep:
        worms_first = len(faces_of(state.kept)) >= 2  # That is, from the third throw on.
        for keep in _keeps_best_first(tally_of(state.thrown), worms_first):
            for action in legal:
                if action is keep:  # `keep in legal` would compare actions, which is slow.
                    can_rethrow = legal[0] is ROLL
                    if can_rethrow and state.apply(keep).legal_actions() == (BUST,):
                        return ROLL
                    return keep
    for action in legal:
        if type(action) is Steal or type(action) is Take:
            return _best_tile_or_roll(state) if state.rules.house_rules else action
    return legal[0]


@lru_cache(maxsize=2**13)
def _keeps_best_first(tally_of_throw: int, worms_first: bool) -> list[Keep]:
    """Return a keep for each face of a throw: those with more points first, and 1s and 2s last.

    `tally_of_throw` is the throw's count of each face, packed into one integer. With `worms_first`,
    keeping worms comes before all others.
    """
    thrown = dice_from_tally(tally_of_throw)

    def merit(face: Face) -> tuple[bool, bool, int, Face]:
        points = face.points * thrown.count(face)
        return worms_first and face is Face.WORM, face.points > 2, points, face

    return [KEEPS[face] for face in sorted(faces_of(thrown), key=merit, reverse=True)]


def _best_tile_or_roll(state: State) -> Action:
    """Return the take or steal that scores most, or roll on if each would rob a partner.

    Where a house rule decides the places, the tile that gives the best place comes first.
    """
    legal, mover = choices(state), state.player
    tiles = [action for action in legal if isinstance(action, Steal | Take)]
    if not is_overridden(state.rules, "places"):
        return max(tiles, key=lambda tile: state.apply(tile).scores()[mover])

    def merit(tile: Take | Steal) -> tuple[int, int]:
        after = state.apply(tile)
        return -after.places()[mover], after.scores()[mover]

    from_others = [tile for tile in tiles if not _robs_a_partner(state, tile)]
    if not from_others and legal[0] is ROLL:
        return ROLL
    return max(from_others or tiles, key=merit)


def _robs_a_partner(state: State, tile: Take | Steal) -> bool:
    """Return whether this steals from a seat that shares the mover's place before and after it."""
    victim = table.holder(state.stacks, tile.tile)
    if victim is None:
        return False
    after = state.apply(tile)
    if after.is_terminal():  # Then only the final place counts.
        return False
    both_times = (state.places(), after.places())
    return all(places[victim] == places[state.player] for places in both_times)

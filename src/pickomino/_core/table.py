"""The rules for seats, for winning and losing tiles, and for the score.

Each docstring ends with the ids that the manual gives to the rules that the function states.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from .values.actions import BUST, Bust, Ending, Steal, Take
from .values.dice import Dice, Face

if TYPE_CHECKING:
    from .values.rules import Rules

Tiles: TypeAlias = tuple[int, ...]
Stacks: TypeAlias = tuple[Tiles, ...]

MIN_PLAYERS = 2
MAX_PLAYERS = 7

_WORM = Face.WORM  # Looking a member up on its enum is slow.
# Each `Take` is made once. Making it anew would slow the turn solver by 4%, and by 24% under
# `any_lower`.
take = cache(Take)


def next_player(stacks: Stacks, player: int) -> int:
    """Return the seat that moves next: turns go round in seat order (S1)."""
    return (player + 1) % len(stacks)


def claim(kept: Dice) -> int:
    """Return the total that counts towards a tile, which is 0 if no worm is kept (C1)."""
    return kept.total if _WORM in kept._faces else 0


def claims(rules: Rules) -> range:
    """Return the range of totals that the dice can make with a worm among them (C1)."""
    return range(_WORM.points, rules.dice * _WORM.points + 1)


def within_reach(grill: Tiles, total: int) -> Tiles:
    """Return the grill tiles that do not exceed the total (C2)."""
    return grill[: bisect_right(grill, total)]


def takeable(rules: Rules, grill: Tiles, total: int) -> Tiles:
    """Return the grill tiles that a player with this total may take (C2, V3).

    Usually that is the highest tile within reach. Under the option `take` it is every tile within
    reach, highest first, or only the tile that equals the total.
    """
    if rules.take == "best":
        return within_reach(grill, total)[-1:]
    if rules.take == "any_lower":
        return within_reach(grill, total)[::-1]
    return (total,) if total in grill else ()


def rule_for_taking(rules: Rules) -> str:
    """Return the id of the rule that says which grill tile may be taken, "C2" or "V3"."""
    return "C2" if rules.take == "best" else "V3"


def holder(stacks: Stacks, tile: int) -> int | None:
    """Return the seat whose stack holds the tile, or None if it is in no stack."""
    return next((seat for seat, stack in enumerate(stacks) if tile in stack), None)


def victim(rules: Rules, stacks: Stacks, player: int, total: int) -> int | None:
    """Return the rival from whom the player can steal with this total, or None (C3, V4, V5)."""
    if rules.steal != "never":
        for stack in stacks:
            if total in stack:
                seat = stacks.index(stack)
                exposed = stack[-1] == total or rules.steal_from == "anywhere"
                return seat if exposed and seat != player else None
    return None


def endings(
    rules: Rules, grill: Tiles, stacks: Stacks, player: int, total: int
) -> tuple[Ending, ...]:
    """Return how a player who stops may end the turn. A total of 0 means no worm (C1)."""
    if not total:
        return (BUST,)
    can_steal = victim(rules, stacks, player, total) is not None
    return steal_take_or_bust(rules, grill, total, can_steal)


def steal_take_or_bust(
    rules: Rules, grill: Tiles, total: int, can_steal: bool
) -> tuple[Ending, ...]:
    """Return the endings for a total with a worm: any steal, then the takes or else a bust.

    A steal is optional unless the rules force it (C4, V4). A player may bust only if no grill tile
    can be taken (C6).
    """
    tiles = takeable(rules, grill, total)
    take_or_bust = tuple(map(take, tiles)) if tiles else (BUST,)
    if not can_steal:
        return take_or_bust
    if rules.steal == "forced":
        return (Steal(total),)
    return (Steal(total), *take_or_bust)


def in_order(endings: Iterable[Ending]) -> tuple[Ending, ...]:
    """Sort endings as legal actions are listed: steals, takes, each highest first, then a bust."""

    def rank(ending: Ending) -> tuple[int, int]:
        """Return a sort key that puts steals before takes before a bust, and higher tiles first."""
        if isinstance(ending, Bust):
            return 2, 0
        return (0 if isinstance(ending, Steal) else 1), -ending.tile

    return tuple(sorted(endings, key=rank))


def can_end(rules: Rules, grill: Tiles, stacks: Stacks, player: int, ending: Ending) -> bool:
    """Return whether `player`'s whole turn may be entered as just this take, steal or bust.

    A take or a steal may if some dice lead to it. A bust may unless its cost depends on the dice.
    """
    if isinstance(ending, Bust):
        return not rules.penalty_needs_worm  # Under V9, only the dice say what a bust costs.
    totals = claims(rules)
    enough = range(max(ending.tile, totals.start), totals.stop)
    return any(ending in endings(rules, grill, stacks, player, total) for total in enough)


def possible_endings(rules: Rules, grill: Tiles, stacks: Stacks, player: int) -> tuple[Ending, ...]:
    """Return every ending that some dice lead to, in the order of legal actions."""
    every = in_order(
        [*(Steal(tile) for stack in stacks for tile in stack), *map(take, grill), BUST]
    )
    return tuple(ending for ending in every if can_end(rules, grill, stacks, player, ending))


def after_win(grill: Tiles, stacks: Stacks, player: int, tile: int) -> tuple[Tiles, Stacks]:
    """Return the grill and the stacks once the won tile is on top of the player's stack (C5)."""
    rest = list(stacks) if tile in grill else [_without(stack, tile) for stack in stacks]
    rest[player] += (tile,)
    return _without(grill, tile), tuple(rest)


def penalty(rules: Rules, grill: Tiles, stack: Tiles, total: int) -> tuple[int | None, int | None]:
    """Return the tile that a bust gives back and the tile that it turns face down (B1, B2, V9).

    Either is None if there is no such tile. `total` is 0 if the player has kept no worm.
    """
    if rules.penalty_needs_worm and not total:
        return None, None
    returned = _returned(rules, stack)
    return returned, _flipped(rules, grill, returned)


def _returned(rules: Rules, stack: Tiles) -> int | None:
    """Return the tile that a bust gives back, usually the top one, or None (B1, B3, V6)."""
    if not stack or rules.give_back == "nothing":
        return None
    return max(stack) if rules.give_back == "highest" else stack[-1]


def _flipped(rules: Rules, grill: Tiles, returned: int | None) -> int | None:
    """Return the tile that a bust turns face down, or None (B2, B3, V7, V8).

    It is the highest grill tile. Usually none is turned if that tile has just been returned, or if
    no tile was returned.
    """
    if returned is None:
        return grill[-1] if rules.flip_without_return else None
    highest = max(grill[-1], returned)
    return highest if highest != returned or rules.flip_returned else None


def after_bust(
    rules: Rules, grill: Tiles, stacks: Stacks, player: int, total: int
) -> tuple[Tiles, Stacks]:
    """Return the grill and the stacks after `player` busts: a tile goes back, one turns (B1, B2).

    `total` is that of the kept dice, or 0 if no worm is among them.
    """
    returned, flipped = penalty(rules, grill, stacks[player], total)
    if returned is not None:
        grill = tuple(sorted((*grill, returned)))
        stacks = (*stacks[:player], _without(stacks[player], returned), *stacks[player + 1 :])
    if flipped is not None:
        grill = _without(grill, flipped)
    return grill, stacks


def tiles_can_be_lost(rules: Rules) -> bool:
    """Return whether a steal or a bust can take a tile from a stack under these rules (V4, V6)."""
    return rules.steal != "never" or rules.give_back != "nothing"


def scores(rules: Rules, stacks: Stacks) -> tuple[int, ...]:
    """Return each seat's score, which is the worms on its whole stack (E2)."""
    worms = rules.tiles
    return tuple([sum([worms[tile] for tile in stack]) for stack in stacks])


def places(rules: Rules, stacks: Stacks, scores: tuple[int, ...]) -> tuple[int, ...]:
    """Return each seat's place: by score, and among equals by highest tile (E2, E3, E4, V10)."""
    ranks = [
        (score, max(stack, default=0) if rules.tie_break == "highest_tile" else 0)
        for score, stack in zip(scores, stacks, strict=True)
    ]
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)


def winners(places: tuple[int, ...]) -> tuple[int, ...]:
    """Return the seats in first place (E2)."""
    return tuple(seat for seat, place in enumerate(places) if place == 1)


def _without(tiles: Tiles, tile: int) -> Tiles:
    """Return the tiles without this one, in the same order."""
    if tile not in tiles:
        return tiles
    place = tiles.index(tile)
    return tiles[:place] + tiles[place + 1 :]

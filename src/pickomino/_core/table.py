"""The table's rules: seats, winning and losing tiles, and the score."""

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
# Making each anew would slow the turn solver by 4%, and by 24% under `any_lower`.
take = cache(Take)


def next_player(stacks: Stacks, player: int) -> int:
    """S1: turns go round in seat order."""
    return (player + 1) % len(stacks)


def claim(kept: Dice) -> int:
    """C1: the total that counts towards a tile, which is nothing without a worm."""
    return kept.total if _WORM in kept._faces else 0


def claims(rules: Rules) -> range:
    """C1: every total that the dice can make with a worm among them."""
    return range(_WORM.points, rules.dice * _WORM.points + 1)


def within_reach(grill: Tiles, total: int) -> Tiles:
    """C2: the grill tiles that do not exceed the total."""
    return grill[: bisect_right(grill, total)]


def takeable(rules: Rules, grill: Tiles, total: int) -> Tiles:
    """C2, V3: the highest grill tile within the total; or all of them, falling; or its equal."""
    if rules.take == "best":
        return within_reach(grill, total)[-1:]
    if rules.take == "any_lower":
        return within_reach(grill, total)[::-1]
    return (total,) if total in grill else ()


def rule_for_taking(rules: Rules) -> str:
    """The id of the rule that `takeable` follows."""
    return "C2" if rules.take == "best" else "V3"


def holder(stacks: Stacks, tile: int) -> int | None:
    """The seat in whose stack the tile lies."""
    return next((seat for seat, stack in enumerate(stacks) if tile in stack), None)


def victim(rules: Rules, stacks: Stacks, player: int, total: int) -> int | None:
    """C3, V4, V5: the other player whose tile of exactly this total can be stolen."""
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
    """C1: the endings of a player who stops on this claim. Without a worm, it is a bust."""
    if not total:
        return (BUST,)
    can_steal = victim(rules, stacks, player, total) is not None
    return steal_take_or_bust(rules, grill, total, can_steal)


def steal_take_or_bust(
    rules: Rules, grill: Tiles, total: int, can_steal: bool
) -> tuple[Ending, ...]:
    """C4, C6, V4: a player who stops may steal, or else takes, or else busts."""
    tiles = takeable(rules, grill, total)
    take_or_bust = tuple(map(take, tiles)) if tiles else (BUST,)
    if not can_steal:
        return take_or_bust
    if rules.steal == "forced":
        return (Steal(total),)
    return (Steal(total), *take_or_bust)


def in_order(endings: Iterable[Ending]) -> tuple[Ending, ...]:
    """As legal actions are listed: steals, then takes, each by falling tile, and then the bust."""

    def rank(ending: Ending) -> tuple[int, int]:
        return (2, 0) if isinstance(ending, Bust) else (isinstance(ending, Take), -ending.tile)

    return tuple(sorted(endings, key=rank))


def can_end(rules: Rules, grill: Tiles, stacks: Stacks, player: int, ending: Ending) -> bool:
    """Whether some dice lead to the ending. Under V9 a bust needs its dice, which set its cost."""
    if isinstance(ending, Bust):
        return not rules.penalty_needs_worm
    totals = claims(rules)
    enough = range(max(ending.tile, totals.start), totals.stop)
    return any(ending in endings(rules, grill, stacks, player, total) for total in enough)


def possible_endings(rules: Rules, grill: Tiles, stacks: Stacks, player: int) -> tuple[Ending, ...]:
    """Every ending that some dice lead to, in the order of legal actions."""
    every = in_order(
        [*(Steal(tile) for stack in stacks for tile in stack), *map(take, grill), BUST]
    )
    return tuple(ending for ending in every if can_end(rules, grill, stacks, player, ending))


def after_win(grill: Tiles, stacks: Stacks, player: int, tile: int) -> tuple[Tiles, Stacks]:
    """C5: a won tile leaves its place and goes on top of the player's stack."""
    rest = list(stacks) if tile in grill else [_without(stack, tile) for stack in stacks]
    rest[player] += (tile,)
    return _without(grill, tile), tuple(rest)


def penalty(rules: Rules, grill: Tiles, stack: Tiles, total: int) -> tuple[int | None, int | None]:
    """V9: the tile that a bust returns and the one that it turns, if it costs anything."""
    if rules.penalty_needs_worm and not total:
        return None, None
    returned = _returned(rules, stack)
    return returned, _flipped(rules, grill, returned)


def _returned(rules: Rules, stack: Tiles) -> int | None:
    """B1, B3, V6: the player's top tile, or their highest, if they have one to return."""
    if not stack or rules.give_back == "nothing":
        return None
    return max(stack) if rules.give_back == "highest" else stack[-1]


def _flipped(rules: Rules, grill: Tiles, returned: int | None) -> int | None:
    """B2, B3, V7, V8: the highest grill tile, unless that or nothing was returned."""
    if returned is None:
        return grill[-1] if rules.flip_without_return else None
    highest = max(grill[-1], returned)
    return highest if highest != returned or rules.flip_returned else None


def after_bust(
    rules: Rules, grill: Tiles, stacks: Stacks, player: int, total: int
) -> tuple[Tiles, Stacks]:
    """B1, B2: the returned tile goes to the grill, and then the turned one leaves it."""
    returned, flipped = penalty(rules, grill, stacks[player], total)
    if returned is not None:
        grill = tuple(sorted((*grill, returned)))
        stacks = (*stacks[:player], _without(stacks[player], returned), *stacks[player + 1 :])
    if flipped is not None:
        grill = _without(grill, flipped)
    return grill, stacks


def tiles_can_be_lost(rules: Rules) -> bool:
    """V4, V6: only a steal or a bust takes a tile from a stack."""
    return rules.steal != "never" or rules.give_back != "nothing"


def scores(rules: Rules, stacks: Stacks) -> tuple[int, ...]:
    """E2: a score is the worms on the whole stack."""
    worms = rules.tiles
    return tuple([sum([worms[tile] for tile in stack]) for stack in stacks])


def places(rules: Rules, stacks: Stacks, scores: tuple[int, ...]) -> tuple[int, ...]:
    """E2, E3, E4, V10: a higher score comes first, and among equals the highest tile."""
    ranks = [
        (score, max(stack, default=0) if rules.tie_break == "highest_tile" else 0)
        for score, stack in zip(scores, stacks, strict=True)
    ]
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)


def winners(places: tuple[int, ...]) -> tuple[int, ...]:
    """E2: the seats in first place."""
    return tuple(seat for seat, place in enumerate(places) if place == 1)


def _without(tiles: Tiles, tile: int) -> Tiles:
    if tile not in tiles:
        return tiles
    place = tiles.index(tile)
    return tiles[:place] + tiles[place + 1 :]

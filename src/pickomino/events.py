"""What an action does, as frozen records for logs, animations and sounds."""

from __future__ import annotations

from typing import Literal, TypeAlias

import attrs

from ._core.dice import Dice, Face

__all__ = [
    "Busted",
    "Event",
    "Flipped",
    "GameOver",
    "Kept",
    "Returned",
    "Rolled",
    "Stole",
    "Took",
]

_BustReason: TypeAlias = Literal["dead_throw", "no_worm", "declined_steal", "no_tile"]


@attrs.frozen(kw_only=True)
class Rolled:
    """The player's roll came up as ``dice``."""

    player: int
    dice: Dice


@attrs.frozen(kw_only=True)
class Kept:
    """The player set aside ``count`` dice showing ``face``."""

    player: int
    face: Face
    count: int


@attrs.frozen(kw_only=True)
class Took:
    """The player took ``tile`` from the grill."""

    player: int
    tile: int


@attrs.frozen(kw_only=True)
class Stole:
    """The player took ``tile`` from the stack of seat ``victim``."""

    player: int
    tile: int
    victim: int


@attrs.frozen(kw_only=True)
class Busted:
    """The turn failed; ``reason`` is the first of its four values that fits."""

    player: int
    reason: _BustReason


@attrs.frozen(kw_only=True)
class Returned:
    """After a bust, the player put ``tile`` back on the grill."""

    player: int
    tile: int


@attrs.frozen(kw_only=True)
class Flipped:
    """After the player's bust, ``tile`` was turned face down for good."""

    player: int
    tile: int


@attrs.frozen(kw_only=True)
class GameOver:
    """The grill is empty. ``scores`` are by seat and ``winners`` are seats."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = Rolled | Kept | Took | Stole | Busted | Returned | Flipped | GameOver

"""What an action does, as frozen records for logs, animations and sounds."""

from __future__ import annotations

from collections.abc import Sequence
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

_BUSTS: dict[_BustReason, str] = {
    "dead_throw": "the throw shows only kept faces",
    "no_worm": "no worm was kept",
    "declined_steal": "the steal was passed up",
    "no_tile": "no tile is within reach",
}


@attrs.frozen(kw_only=True)
class Rolled:
    """The player's roll came up as ``dice``."""

    player: int
    dice: Dice

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} throws {self.dice}"


@attrs.frozen(kw_only=True)
class Kept:
    """The player set aside ``count`` dice showing ``face``."""

    player: int
    face: Face
    count: int

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} keeps {str(self.face) * self.count}"


@attrs.frozen(kw_only=True)
class Took:
    """The player took ``tile`` from the grill."""

    player: int
    tile: int

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} takes {self.tile}"


@attrs.frozen(kw_only=True)
class Stole:
    """The player took ``tile`` from the stack of seat ``victim``."""

    player: int
    tile: int
    victim: int

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} steals {self.tile} from {names[self.victim]}"


@attrs.frozen(kw_only=True)
class Busted:
    """The turn failed; ``reason`` is the first of its four values that fits."""

    player: int
    reason: _BustReason

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} busts: {_BUSTS[self.reason]}"


@attrs.frozen(kw_only=True)
class Returned:
    """After a bust, the player put ``tile`` back on the grill."""

    player: int
    tile: int

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} returns {self.tile}"


@attrs.frozen(kw_only=True)
class Flipped:
    """After the player's bust, ``tile`` was turned face down for good."""

    player: int
    tile: int

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        return f"{names[self.player]} turns {self.tile} face down"


@attrs.frozen(kw_only=True)
class GameOver:
    """The grill is empty. ``scores`` are by seat and ``winners`` are seats."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def describe(self, names: Sequence[str]) -> str:
        """A sentence for a log, given the players' names by seat."""
        who = " and ".join(names[seat] for seat in self.winners)
        verb = "wins" if len(self.winners) == 1 else "share the win"
        score = self.scores[self.winners[0]]
        return f"{who} {verb} with {score} {'worm' if score == 1 else 'worms'}"


Event: TypeAlias = Rolled | Kept | Took | Stole | Busted | Returned | Flipped | GameOver

"""What an action does, as frozen records for logs, animations and sounds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Literal, TypeAlias

import attrs

from ..support.hooks import PydanticField
from ..words.language import Phrase, listed, worms
from .dice import Dice, Face

BustReason: TypeAlias = Literal[
    "dead_throw", "no_worm", "declined_steal", "no_tile", "not_recorded"
]

BUST_CAUSES: dict[BustReason, Phrase] = {
    "dead_throw": Phrase("the throw shows only kept faces"),
    "no_worm": Phrase("no worm was kept"),
    "declined_steal": Phrase("the steal was passed up"),
    "no_tile": Phrase("no tile is within reach"),
}


@attrs.frozen(kw_only=True)
class Rolled(PydanticField):
    """The player's roll came up as ``dice``."""

    type: ClassVar[str] = "rolled"
    player: int
    dice: Dice

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat.

        >>> events.Rolled(player=0, dice=Dice("445W")).describe(["Ann", "Bob"], "de")
        'Ann würfelt 445W'
        """
        return Phrase("{name} throws {dice}", name=names[self.player], dice=self.dice).say(language)


@attrs.frozen(kw_only=True)
class Kept(PydanticField):
    """The player set aside ``count`` dice showing ``face``."""

    type: ClassVar[str] = "kept"
    player: int
    face: Face
    count: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        dice = str(self.face) * self.count
        return Phrase("{name} keeps {dice}", name=names[self.player], dice=dice).say(language)


@attrs.frozen(kw_only=True)
class Took(PydanticField):
    """The player took ``tile`` from the grill."""

    type: ClassVar[str] = "took"
    player: int
    tile: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        return Phrase("{name} takes {tile}", name=names[self.player], tile=self.tile).say(language)


@attrs.frozen(kw_only=True)
class Stole(PydanticField):
    """The player took ``tile`` from the stack of seat ``victim``."""

    type: ClassVar[str] = "stole"
    player: int
    tile: int
    victim: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        name, victim = names[self.player], names[self.victim]
        words = Phrase(
            "{name} steals {tile} from {victim}", name=name, tile=self.tile, victim=victim
        )
        return words.say(language)


@attrs.frozen(kw_only=True)
class Busted(PydanticField):
    """The turn failed; ``reason`` is the first :class:`BustReason` that fits."""

    type: ClassVar[str] = "busted"
    player: int
    reason: BustReason

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        name = names[self.player]
        if self.reason == "not_recorded":
            return Phrase("{name} busts", name=name).say(language)
        return Phrase("{name} busts: {cause}", name=name, cause=BUST_CAUSES[self.reason]).say(
            language
        )


@attrs.frozen(kw_only=True)
class Returned(PydanticField):
    """After a bust, the player put ``tile`` back on the grill."""

    type: ClassVar[str] = "returned"
    player: int
    tile: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        return Phrase("{name} returns {tile}", name=names[self.player], tile=self.tile).say(
            language
        )


@attrs.frozen(kw_only=True)
class Flipped(PydanticField):
    """After the player's bust, ``tile`` was turned face down for good."""

    type: ClassVar[str] = "flipped"
    player: int
    tile: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        words = Phrase("{name} turns {tile} face down", name=names[self.player], tile=self.tile)
        return words.say(language)


@attrs.frozen(kw_only=True)
class Ruled(PydanticField):
    """As the player's turn ended, the house rule of this name changed tiles, scores or mover."""

    type: ClassVar[str] = "ruled"
    player: int
    rule: str

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        name = names[self.player]
        words = Phrase("The house rule {rule} applies to {name}", rule=self.rule, name=name)
        return words.say(language)


@attrs.frozen(kw_only=True)
class GameOver(PydanticField):
    """The grill is empty. ``scores`` are by seat and ``winners`` are seats."""

    type: ClassVar[str] = "game_over"
    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        who, best = listed([names[seat] for seat in self.winners]), max(self.scores)
        if len(self.winners) > 1:
            words = Phrase("{names} share the win with {worms}", names=who, worms=worms(best))
        elif self.scores.count(best) > 1:
            words = Phrase(
                "{name} wins with {worms}: the highest tile breaks the tie",
                name=who,
                worms=worms(best),
            )
        else:
            words = Phrase("{name} wins with {worms}", name=who, worms=worms(best))
        return words.say(language)


Event: TypeAlias = Rolled | Kept | Took | Stole | Busted | Returned | Flipped | Ruled | GameOver

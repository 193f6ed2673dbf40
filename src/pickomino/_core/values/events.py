"""What an action does, as frozen records for logs, animations and sounds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar, Literal, NamedTuple, TypeAlias

import attrs

from ..support.hooks import PydanticField
from ..words.language import Phrase, listed, worms
from .dice import Dice, Face

BustReason: TypeAlias = Literal[
    "dead_throw", "no_worm", "declined_steal", "declined_tile", "no_tile", "not_recorded"
]

BUST_CAUSES: dict[BustReason, Phrase] = {
    "dead_throw": Phrase("the throw shows only kept faces"),
    "no_worm": Phrase("no worm was kept"),
    "declined_steal": Phrase("the steal was passed up"),
    "declined_tile": Phrase("the tile was passed up"),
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


TilePlace: TypeAlias = int | Literal["grill", "face_down"]


class TileMove(NamedTuple):
    """A tile's way from one place to another: ``"grill"``, ``"face_down"`` or a seat's stack."""

    tile: int
    """Its number."""
    source: TilePlace
    """Where it was."""
    target: TilePlace
    """Where it went. In a stack it goes on top, even from lower down in the same one."""


@attrs.frozen(kw_only=True)
class Ruled(PydanticField):
    """As the player's turn ended, the house rule of this name changed the outcome.

    It changed the tiles, the scores, the places or the mover. ``moves`` has the tiles that it
    moved, in order. A usual event that it undid is left out, and is no move.
    """

    type: ClassVar[str] = "ruled"
    player: int
    rule: str
    moves: tuple[TileMove, ...] = ()

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        name = names[self.player]
        if not self.moves:
            words = Phrase("The house rule {rule} applies to {name}", rule=self.rule, name=name)
            return words.say(language)
        moves = [
            _going_to(target, " ".join(str(move.tile) for move in alike), names)
            for target, alike in groupby(self.moves, lambda move: move.target)
        ]
        words = Phrase(
            "The house rule {rule} applies to {name}: {moves}",
            rule=self.rule,
            name=name,
            moves=moves,
        )
        return words.say(language)


def _going_to(target: TilePlace, tiles: str, names: Sequence[str]) -> Phrase:
    if target == "grill":
        return Phrase("{tiles} to the grill", tiles=tiles)
    if target == "face_down":
        return Phrase("{tiles} face down", tiles=tiles)
    return Phrase("{tiles} to {name}", tiles=tiles, name=names[target])


@attrs.frozen(kw_only=True)
class GameOver(PydanticField):
    """The grill is empty. ``scores`` are by seat and ``winners`` are seats.

    Where a house rule chose other winners than the scores would, ``rule`` is its name. That only
    words the sentence, and is not compared.
    """

    type: ClassVar[str] = "game_over"
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    rule: str | None = attrs.field(default=None, eq=False, repr=False)

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """A sentence for a log, given the players' names by seat."""
        who, score = listed([names[seat] for seat in self.winners]), self.scores[self.winners[0]]
        if self.rule is not None and len(self.winners) > 1:
            words = Phrase("{names} win by the house rule {rule}", names=who, rule=self.rule)
        elif self.rule is not None:
            words = Phrase("{name} wins by the house rule {rule}", name=who, rule=self.rule)
        elif len(self.winners) > 1:
            words = Phrase("{names} share the win with {worms}", names=who, worms=worms(score))
        elif score == max(self.scores) and self.scores.count(score) > 1:
            words = Phrase(
                "{name} wins with {worms}: the highest tile breaks the tie",
                name=who,
                worms=worms(score),
            )
        else:
            words = Phrase("{name} wins with {worms}", name=who, worms=worms(score))
        return words.say(language)


Event: TypeAlias = Rolled | Kept | Took | Stole | Busted | Returned | Flipped | Ruled | GameOver

"""What an action does, as frozen records for logs, animations and sounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, Literal, NamedTuple, TypeAlias

import attrs

from ..support.hooks import PydanticField
from ..words.language import Counted, Phrase, listed, quoting, worms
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
        """Return a sentence for a log, given the players' names by seat.

        >>> events.Rolled(player=0, dice=Dice("445W")).describe(["Ann", "Bob"], "de")
        'Ann würfelt 445W'
        """
        return Phrase("{name} throws {dice}", name=names[self.player], dice=self.dice).say(language)


@attrs.frozen(kw_only=True)
class Rethrew(PydanticField):
    """The player used a re-throw to discard the throw ``dice``. A :class:`Rolled` follows."""

    type: ClassVar[str] = "rethrew"
    player: int
    dice: Dice

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
        return uses_a_rethrow(names[self.player]).say(language)


def uses_a_rethrow(name: str) -> Phrase:
    """Return the sentence of a `Rethrew` event for the player with this name."""
    return Phrase("{name} uses a re-throw", name=name)


@attrs.frozen(kw_only=True)
class Kept(PydanticField):
    """The player set aside ``count`` dice showing ``face``."""

    type: ClassVar[str] = "kept"
    player: int
    face: Face
    count: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
        dice = str(self.face) * self.count
        return Phrase("{name} keeps {dice}", name=names[self.player], dice=dice).say(language)


@attrs.frozen(kw_only=True)
class Took(PydanticField):
    """The player took ``tile`` from the grill."""

    type: ClassVar[str] = "took"
    player: int
    tile: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
        return Phrase("{name} takes {tile}", name=names[self.player], tile=self.tile).say(language)


@attrs.frozen(kw_only=True)
class Stole(PydanticField):
    """The player took ``tile`` from the stack of seat ``victim``."""

    type: ClassVar[str] = "stole"
    player: int
    tile: int
    victim: int

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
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
        """Return a sentence for a log, given the players' names by seat."""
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
        """Return a sentence for a log, given the players' names by seat."""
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
        """Return a sentence for a log, given the players' names by seat."""
        words = Phrase("{name} turns {tile} face down", name=names[self.player], tile=self.tile)
        return words.say(language)


TilePlace: TypeAlias = int | Literal["grill", "face_down"]


class TileMove(NamedTuple):
    """A tile's move between two places, each ``"grill"``, ``"face_down"`` or a seat's stack."""

    tile: int
    """Its number."""
    source: TilePlace
    """Where it was."""
    target: TilePlace
    """Where it went. In a stack it goes on top, even from lower down in the same one."""


@attrs.frozen(kw_only=True)
class Ruled(PydanticField):
    """A house rule changed the tiles, scores, places or next mover as the player's turn ended.

    A usual event that the rule undid is left out of the turn's events. It then counts neither as
    one of the ``moves`` nor among the ``gains``. Two of these events are equal if their
    ``player``, ``rule`` and ``moves`` are.
    """

    type: ClassVar[str] = "ruled"
    player: int
    rule: str
    """The name of the house rule."""
    moves: tuple[TileMove, ...] = ()
    """The tiles that the rule moved, in order."""
    gains: tuple[int, ...] = attrs.field(default=(), eq=False)
    """The worms that each seat gained, or lost if negative. It is empty if no score changed."""
    next_player: int | None = attrs.field(default=None, eq=False)
    """The seat that moves next, if the rule chose it. For an extra turn it is ``player``."""
    skipped: tuple[int, ...] = attrs.field(default=(), eq=False)
    """The seats that miss a turn."""
    sentence: str | None = attrs.field(default=None, eq=False, repr=False)
    """The rule's ``text``, which :meth:`describe` quotes."""

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
        effects = [*self._tiles_moved(names), *self._worms_gained(names), *self._turn_order(names)]
        if effects:
            words = Phrase("{effects}, by the house rule {rule}", effects=effects, rule=self.rule)
        else:
            name = names[self.player]
            words = Phrase("The house rule {rule} applies to {name}", rule=self.rule, name=name)
        return quoting(words, self.sentence).say(language)

    def _tiles_moved(self, names: Sequence[str]) -> Iterator[Phrase]:
        """Yield phrases such as "21 and 22 go to Bob" for the tiles that a house rule moved."""
        for target, moves in groupby(self.moves, lambda move: move.target):
            yield _tiles_going_to(target, [move.tile for move in moves], names)

    def _worms_gained(self, names: Sequence[str]) -> Iterator[Phrase]:
        """Yield a phrase such as "Ann gains 2 worms" for each score that a house rule changed."""
        for seat, gain in enumerate(self.gains):
            if gain > 0:
                yield Phrase("{name} gains {worms}", name=names[seat], worms=worms(gain))
            elif gain < 0:
                yield Phrase("{name} loses {worms}", name=names[seat], worms=worms(-gain))

    def _turn_order(self, names: Sequence[str]) -> Iterator[Phrase]:
        """Yield phrases such as "Bob misses a turn" for a house rule's change to who moves next."""
        for seat in self.skipped:
            yield Phrase("{name} misses a turn", name=names[seat])
        if self.next_player == self.player:
            yield Phrase("{name} moves again", name=names[self.player])
        elif self.next_player is not None:
            yield Phrase("{name} moves next", name=names[self.next_player])


def _tiles_going_to(target: TilePlace, tiles: Sequence[int], names: Sequence[str]) -> Phrase:
    """Return words such as "21 and 22 go to Bob"."""
    count, numbers = len(tiles), listed([str(tile) for tile in tiles])
    if target == "grill":
        return Counted(
            "{tiles} goes to the grill", "{tiles} go to the grill", count=count, tiles=numbers
        )
    if target == "face_down":
        return Counted(
            "{tiles} is turned face down",
            "{tiles} are turned face down",
            count=count,
            tiles=numbers,
        )
    name = names[target]
    return Counted(
        "{tiles} goes to {name}", "{tiles} go to {name}", count=count, tiles=numbers, name=name
    )


@attrs.frozen(kw_only=True)
class StatusChanged(PydanticField):
    """During the player's turn, a text that a house rule shows appeared, changed or went away."""

    type: ClassVar[str] = "status_changed"
    player: int
    rule: str
    """The name of the house rule."""
    seat: int | None = None
    """The seat that the text is about, or ``None`` if it is about the whole table."""
    old: str | None = None
    """The text as the turn began, or ``None`` if there was none."""
    new: str | None = None
    """The text now, or ``None`` if it has gone."""

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
        name = None if self.seat is None else names[self.seat]
        if self.new is None and name is None:
            words = Phrase("No longer: {status}", status=self.old)
        elif self.new is None:
            words = Phrase("No longer for {name}: {status}", name=name, status=self.old)
        elif name is None:
            words = Phrase("Now: {status}", status=self.new)
        else:
            words = Phrase("Now for {name}: {status}", name=name, status=self.new)
        return words.say(language)


@attrs.frozen(kw_only=True)
class GameOver(PydanticField):
    """The grill is empty. ``scores`` are by seat and ``winners`` are seats.

    If a house rule chose other winners than the scores would give, ``rule`` is its name and
    ``sentence`` is its text. Both serve only :meth:`describe`, and are not compared.
    """

    type: ClassVar[str] = "game_over"
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    rule: str | None = attrs.field(default=None, eq=False, repr=False)
    sentence: str | None = attrs.field(default=None, eq=False, repr=False)

    def describe(self, names: Sequence[str], language: str = "en") -> str:
        """Return a sentence for a log, given the players' names by seat."""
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
        return quoting(words, self.sentence).say(language)


Event: TypeAlias = (
    Rolled
    | Rethrew
    | Kept
    | Took
    | Stole
    | Busted
    | Returned
    | Flipped
    | Ruled
    | StatusChanged
    | GameOver
)

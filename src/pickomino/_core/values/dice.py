"""Faces and handfuls of dice (S3)."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator
from functools import cache, total_ordering
from typing import final

from ..support.arguments import collection, integer_in, shown
from ..support.hooks import PydanticField
from ..support.immutable import Opaque
from ..words.language import Phrase
from .errors import ParseError

SYMBOLS = "12345W"
MAX_DICE = 12

# A tally counts each face in one hexadecimal digit, so that the dice of a game
# can be added, picked out and looked up as plain integers.
_TALLY_BASE = 16


@total_ordering
class Face(PydanticField, enum.Enum):
    """A side of a die. Faces are ordered, the worm last, but are not numbers.

    >>> str(Face.WORM), Face.WORM.points, Face.WORM > Face.FIVE
    ('W', 5, True)
    """

    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    WORM = 6

    def __init__(self, number: int) -> None:
        self._symbol = SYMBOLS[number - 1]
        self._points = min(number, 5)
        self._unit = _TALLY_BASE ** (number - 1)  # The tally of one such die.
        self._mask = self._unit * (_TALLY_BASE - 1)  # Picks this face's digit out of a tally.

    @property
    def points(self) -> int:
        """What one such die adds to the total; a worm counts 5."""
        return self._points

    def __lt__(self, other: Face) -> bool:
        return self.value < other.value if isinstance(other, Face) else NotImplemented

    def __str__(self) -> str:
        return self._symbol

    def __repr__(self) -> str:
        return f"Face.{self.name}"

    # Members are unique, and Enum's own hash is a slow Python call.
    __hash__ = object.__hash__

    @classmethod
    def _missing_(cls, value: object) -> Face:
        return to_face(value)  # type: ignore[arg-type]


_FACE_OF = {str(face): face for face in Face} | {"w": Face.WORM, "6": Face.WORM}


def to_face(face: Face | int | str) -> Face:
    """Return the face that a `Face`, a number from 1 to 6 or a symbol such as "W" stands for."""
    if isinstance(face, Face):
        return face
    if not isinstance(face, str):
        return Face(integer_in(face, 1, 6, "a face"))
    if face.strip() not in _FACE_OF:
        raise ParseError(
            Phrase("{face} is not a face: use 1 to 5, or W for the worm", face=shown(face))
        )
    return _FACE_OF[face.strip()]


@final
class Dice(Opaque, PydanticField):
    """An unordered handful of dice, from text or from faces and the numbers 1 to 6.

    >>> dice = Dice("w4 54")
    >>> str(dice), len(dice), dice.count(4), dice.total
    ('445W', 4, 2, 18)
    >>> dice == Dice([4, 4, 5, Face.WORM])
    True
    """

    __slots__ = ("_faces", "_size", "_tally", "_text", "_total")
    __match_args__ = ("_as_text",)

    # The turn solver fills these slots with stand-ins that notice what a house rule reads. So no
    # slot's value is given to a caller without being converted to a plain `int` or `str`.
    _text: str
    _size: int
    _tally: int
    _faces: frozenset[Face]
    _total: int

    def __init__(self, dice: Dice | str | Iterable[Face | int | str] = "") -> None:
        given = "".join(dice.split()) if isinstance(dice, str) else collection(dice, "dice")
        faces = list(map(to_face, given))
        # The symbols sort as the faces do.
        object.__setattr__(self, "_text", "".join(sorted([face._symbol for face in faces])))
        object.__setattr__(self, "_size", len(faces))
        object.__setattr__(self, "_tally", sum([face._unit for face in faces]))
        object.__setattr__(self, "_faces", _interned(frozenset(faces)))
        object.__setattr__(self, "_total", sum([face._points for face in faces]))

    @property
    def total(self) -> int:
        """The sum of the dice's points."""
        return int(self._total)

    @property
    def _as_text(self) -> str:
        return str(self)

    def count(self, face: Face | int | str) -> int:
        """Return how many of the dice show ``face``.

        >>> Dice("445W").count(4)
        2
        """
        return self._text.count(to_face(face)._symbol)

    def __contains__(self, face: Face | int | str) -> bool:
        return to_face(face) in self._faces

    def __iter__(self) -> Iterator[Face]:
        return (_FACE_OF[symbol] for symbol in self._text)

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Dice) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return str(self._text)

    def __repr__(self) -> str:
        return f"Dice({self._text!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Dice, (self._text,)


@cache  # 64 sets at most.
def _interned(faces: frozenset[Face]) -> frozenset[Face]:
    """Return the one shared object that is equal to this set of faces."""
    return faces  # Sharing saves memory, and lets caches match a set by identity.


@cache  # 18,564 handfuls of up to 12 dice at most.
def dice_from_tally(tally: int) -> Dice:
    """Return the `Dice` encoded in `tally`, whose hexadecimal digits each count one face's dice."""
    return Dice("".join([face._symbol * (tally // face._unit % _TALLY_BASE) for face in Face]))


def to_dice(dice: Dice | str | Iterable[Face | int | str]) -> Dice:
    """Return the argument as `Dice`, converting text or a list of faces."""
    if isinstance(dice, Dice):
        return dice
    return NO_DICE if isinstance(dice, str) and not dice else Dice(dice)


NO_DICE = Dice()

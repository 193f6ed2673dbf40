"""The six actions, their labels, and reading an action from its text."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, assert_never, cast, final

import attrs

from ..support.arguments import instance, integer_in, shown, suggestion
from ..support.hooks import PydanticField
from ..words.language import Counted, Phrase
from .dice import Dice, Face, to_dice, to_face
from .errors import ParseError, PickominoError

if TYPE_CHECKING:
    from .state import State

_MAX_TILE_DIGITS = 3


def _to_tile(tile: int) -> int:
    return integer_in(tile, 1, 10**_MAX_TILE_DIGITS - 1, "a tile")


class _Action(PydanticField):
    __slots__ = ()

    def describe(self, language: str = "en") -> str:
        """Return the words for the action's button, in one of the :data:`LANGUAGES`.

        :func:`parse_move` reads them. :meth:`State.label` also knows when a roll is a re-throw.

        >>> Take(24).describe(), Take(24).describe("de")
        ('Take 24', '24 nehmen')
        """
        return label(cast("Action", self)).say(language)


@final
@attrs.frozen
class Roll(_Action):
    """Roll the dice that are not kept.

    >>> State.initial(2).apply(Roll()).rolling
    True
    """

    def __str__(self) -> str:
        return "roll"


@final
@attrs.frozen
class Throw(_Action):
    """The dice that a roll comes up as. This is chance's move, and not the player's.

    >>> State.initial(2).apply(Roll()).apply(Throw("1122335W")).thrown
    Dice('1122335W')
    """

    dice: Dice = attrs.field(converter=to_dice)

    def __str__(self) -> str:
        return f"throw {self.dice}"

    @dice.validator
    def _has_dice(self, _: object, dice: Dice) -> None:
        if not dice:
            raise PickominoError(Phrase("a throw needs at least one die"))


@final
@attrs.frozen
class Keep(_Action):
    """Set aside all thrown dice of one face.

    >>> State.setup([[], []], thrown="1122335W").apply(Keep(3)).kept
    Dice('33')
    """

    face: Face = attrs.field(converter=to_face)

    def __str__(self) -> str:
        return f"keep {self.face}"


@final
@attrs.frozen
class Take(_Action):
    """End the turn with a tile from the grill.

    >>> State.setup([[], []], kept="WWWW4").apply(Take(24)).stacks
    ((24,), ())
    """

    tile: int = attrs.field(converter=_to_tile)

    def __str__(self) -> str:
        return f"take {self.tile}"


@final
@attrs.frozen
class Steal(_Action):
    """End the turn with a tile from another player's stack.

    >>> State.setup([[], [24]], kept="WWWW4").apply(Steal(24)).stacks
    ((24,), ())
    """

    tile: int = attrs.field(converter=_to_tile)

    def __str__(self) -> str:
        return f"steal {self.tile}"


@final
@attrs.frozen
class Bust(_Action):
    """End the turn with no tile, and pay the penalty.

    >>> State.setup([[24], []], kept="1").apply(Bust()).face_down
    (36,)
    """

    def __str__(self) -> str:
        return "bust"


Ending: TypeAlias = Take | Steal | Bust
Action: TypeAlias = Roll | Throw | Keep | Ending

# Everyone shares these objects, since `apply` finds a legal action fastest by identity.
ROLL = Roll()
BUST = Bust()
KEEPS = {face: Keep(face) for face in Face}

_EXAMPLES = {
    "roll": "roll",
    "throw": "throw 445W",
    "keep": "keep W",
    "take": "take 24",
    "steal": "steal 21",
    "bust": "bust",
}


def label(action: Action) -> Phrase:
    """Return the words for the action's button, such as "Take 24"."""
    match action:
        case Keep():
            return Phrase("Keep {face}", face=action.face)
        case Roll():
            return Phrase("Roll")
        case Throw():
            return Phrase("Throw {dice}", dice=action.dice)
        case Take():
            return Phrase("Take {tile}", tile=action.tile)
        case Steal():
            return Phrase("Steal {tile}", tile=action.tile)
        case Bust():
            return Phrase("Bust")
        case _:
            assert_never(action)


def rethrow_label(left: int) -> Phrase:
    """Return the words for the button of a re-throw, when the mover has `left` of them."""
    return Counted("Re-throw (only {count} left)", "Re-throw ({count} left)", count=left)


def label_in(state: State, action: Action) -> Phrase:
    """Return the words for the action's button in this state, where a roll may be a re-throw."""
    if isinstance(action, Roll) and state.thrown and state.rethrows_left:
        return rethrow_label(state.rethrows_left)
    return label(action)


def parse_action(text: str) -> Action:
    """Read what ``str(action)`` writes, in any letter case and spacing.

    >>> parse_action("Take 24")
    Take(tile=24)

    :raises ParseError: if the text is not an action.
    """
    verb, *rest = instance(text, str, "an action's text").lower().split() or [""]
    match verb, rest:
        case "roll", []:
            return ROLL
        case "bust", []:
            return BUST
        case "throw", [_, *_]:
            return Throw("".join(rest))
        case "keep", [face]:
            return KEEPS[to_face(face)]
        case "take", [number] if _is_tile(number):
            return Take(int(number))
        case "steal", [number] if _is_tile(number):
            return Steal(int(number))
    if verb in _EXAMPLES:
        hint = Phrase("write it like {example}", example=repr(_EXAMPLES[verb]))
    else:
        hint = suggestion(verb, _EXAMPLES)
    raise ParseError(Phrase("{text} is not an action: {hint}", text=shown(text), hint=hint))


def _is_tile(text: str) -> bool:
    """Return whether the text is a number from 1 to 999 in plain digits."""
    return text.isascii() and text.isdigit() and len(text) <= _MAX_TILE_DIGITS and int(text) > 0

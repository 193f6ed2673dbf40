"""The errors that the package raises."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar, overload

from ..support.immutable import FrozenMap
from ..words.language import Phrase, Untranslated

if TYPE_CHECKING:
    from .actions import Action
    from .game import Game

_Error = TypeVar("_Error", bound="PickominoError")

Reason: TypeAlias = Literal[
    "game_over",
    "seeded_dice",
    "not_rolling",
    "wrong_dice_count",
    "throw_pending",
    "face_already_kept",
    "face_not_thrown",
    "must_keep_all",
    "dead_throw",
    "must_keep",
    "nothing_thrown",
    "must_roll",
    "dice_needed",
    "no_dice_left",
    "all_faces_kept",
    "no_worm",
    "stealing_off",
    "own_tile",
    "tile_not_held",
    "total_not_exact",
    "tile_covered",
    "steal_forced",
    "not_on_grill",
    "total_too_low",
    "higher_tile_available",
    "tile_available",
    "house_rule",
]


class PickominoError(ValueError):
    """A bad value, and the base of every error below."""

    _sentence: Phrase | None = None

    def __init__(self, *args: object) -> None:
        if args and isinstance(args[0], Phrase):
            self._sentence, args = args[0], (args[0].say(),)
        super().__init__(*args)

    def describe(self, language: str = "en") -> str:
        """Return the cause in words for a player, in one of the :data:`LANGUAGES`.

        A cause that only a programmer can meet has no translation, and stays in English.

        >>> try:
        ...     State.setup([[21], [21]])
        ... except PickominoError as error:
        ...     print(error.describe("en"))
        tile 21 is on the table more than once
        """
        return self._sentence.say(language) if self._sentence else str(self)


class IllegalActionError(PickominoError):
    """An action that is not among the legal actions.

    >>> try:
    ...     State.setup([[], []], kept="WWWW3").apply(Take(21))
    ... except IllegalActionError as error:
    ...     print(error.reason, error.rule, error.details)
    higher_tile_available C2 {'total': 23, 'instead': 23}
    """

    action: Action
    """The action that was refused."""
    reason: Reason
    """A stable code for the cause, such as ``"no_worm"``."""
    rule: str | None = None
    """The id of the rule that forbids the action, or the name of a house rule; ``None`` for
    ``"seeded_dice"``."""
    details: Mapping[str, int | str] = FrozenMap({})
    """The values that the sentence names, ready for JSON; read-only."""

    @overload
    def __init__(self, message: str, action: Action, reason: Reason) -> None: ...
    @overload
    def __init__(self, message: IllegalActionError) -> None: ...

    def __init__(
        self,
        message: str | IllegalActionError,
        action: Action | None = None,
        reason: Reason | None = None,
    ) -> None:
        super().__init__(str(message))
        # Frameworks raise a worker's error again as `type(error)(error)`.
        if isinstance(message, IllegalActionError):
            vars(self).update(vars(message))
        elif action is None or reason is None:
            raise TypeError("an IllegalActionError needs its action and its reason")
        if action is not None and reason is not None:
            self.action, self.reason = action, reason

    def describe(self, language: str = "en") -> str:
        """Return the refusal as a sentence in one of the :data:`LANGUAGES`.

        >>> try:
        ...     new_game(2).apply(Bust())
        ... except IllegalActionError as error:
        ...     print(error.describe("nl"))
        opgeven kan niet: een beurt begint met een worp
        """
        return super().describe(language)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.action, self.reason), vars(self)


class InvalidRulesError(PickominoError):
    """An option out of range, or an unknown preset."""


class InvalidStateError(PickominoError):
    """A position that contradicts itself."""


class HouseRuleError(PickominoError):
    """A house rule's method raised an error or gave a bad answer. The cause is chained."""

    # The name of each rule and method that the error has passed through on its way up.
    _asked: frozenset[tuple[str, str]] = frozenset()


class ParseError(PickominoError):
    """Text that cannot be read as dice, a face, an action, rules or a record."""

    line: int | None = None
    """The line of the fault, from 1; ``None`` where there is no place."""
    column: int | None = None
    """Its column, from 1; ``None`` where there is no place."""
    game: Game | None = None
    """The record's game up to the fault, or ``None`` if the fault comes before its turns."""

    def describe(self, language: str = "en") -> str:
        """Return the fault and its place in words for a player, in one of the :data:`LANGUAGES`.

        >>> try:
        ...     Dice("447")
        ... except ParseError as error:
        ...     print(error.describe("de"))
        '7' ist kein Symbol: schreib 1 bis 5, oder W für den Wurm
        """
        return sentence_of(self).say(language)


def sentence_of(cause: str | Phrase | Exception) -> Phrase:
    """Return a message or an exception as a `Phrase` to show to players.

    A `Phrase` is returned as it is, and an exception gives the translatable sentence that it
    carries. Anything else has its text wrapped as `Untranslated`.
    """
    if isinstance(cause, Phrase):
        return cause
    return getattr(cause, "_sentence", None) or Untranslated(str(cause))


def reworded(error: _Error, message: str, sentence: Phrase | None = None) -> _Error:
    """Replace the error's message in place, and return the same error.

    `message` is what `str(error)` gives. `sentence`, if given, replaces the translatable words that
    `error.describe` shows to players.
    """
    error.args, error._sentence = (message,), sentence or error._sentence
    return error


# With this, a traceback shows the public name by which the error can be caught.
for _error in (PickominoError, *PickominoError.__subclasses__()):
    _error.__module__ = "pickomino"

"""The errors that the package raises."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .actions import Action


class PickominoError(ValueError):
    """A bad value, and the base of every error below."""


class IllegalActionError(PickominoError):
    """An action that is not among the legal actions.

    :ivar action: the action that was refused.
    :ivar reason: a stable code for the cause, such as ``"no_worm"``.
    """

    def __init__(self, message: str, action: Action, reason: str) -> None:
        super().__init__(message)
        self.action = action
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.action, self.reason), vars(self)


class InvalidRulesError(PickominoError):
    """An option out of range, or an unknown preset."""


class InvalidStateError(PickominoError):
    """A position that contradicts itself."""


class ParseError(PickominoError):
    """Text that cannot be read as dice, a face, an action or a record."""


# Tracebacks then show the name to catch.
for _error in (PickominoError, *PickominoError.__subclasses__()):
    _error.__module__ = "pickomino"

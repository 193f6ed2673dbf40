"""Replaying a record's actions through the rules."""

from __future__ import annotations

from .._core.actions import Action, Roll, Throw
from .._core.errors import ParseError
from .._core.game import Game
from .._core.seeded import to_seed
from ._limits import MAX_DIGITS, VERSION


class Replay:
    """A game under way. With a seed, the throws in the record are checked, not applied."""

    __slots__ = ("_seeded", "awaits_throw", "game")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.awaits_throw = game.is_chance()
        self._seeded = game.seed is not None

    def play(self, action: Action) -> None:
        if not (self._seeded and type(action) is Throw and self.awaits_throw):
            self.game = self.game.apply(action)
        elif action.dice != self.game.state.thrown:
            raise ParseError(f"the throw {action.dice} is not the one that the seed gives")
        self.awaits_throw = type(action) is Roll


def whole_number(text: str, what: str) -> int:
    """No message quotes the text, which may be a seed."""
    if not (text.isascii() and text.isdigit()):
        raise ParseError(f"{what} must be a whole number, in digits alone")
    if len(text) > MAX_DIGITS:
        raise ParseError(f"{what} has more than {MAX_DIGITS} digits")
    return int(text)


def read_seed(text: str) -> int:
    return to_seed(whole_number(text, "the seed"))


def check_version(version: int) -> None:
    if version != VERSION:
        which = f"version {version}" if 0 <= version < 1000 else "that version"
        hint = "; upgrade pickomino" if version > VERSION else ""
        raise ParseError(f"this release reads version {VERSION}, not {which}{hint}")

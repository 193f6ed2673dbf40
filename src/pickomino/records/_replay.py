"""Replaying a record's actions through the rules."""

from __future__ import annotations

from .._core.values.actions import Action, Roll, Throw
from .._core.values.errors import ParseError
from .._core.values.game import Game
from .._core.values.seeded import to_seed
from .._core.words.language import Phrase
from .._core.words.settings import whole_number


class Replay:
    """A game that is being replayed. With a seed, the record's throws are checked, not applied."""

    __slots__ = ("_seeded", "awaits_throw", "game")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.awaits_throw = game.is_chance()
        self._seeded = game.seed is not None

    def play(self, *actions: Action) -> None:
        """Apply the actions in order, and refuse a throw that differs from the seed's."""
        for action in actions:
            if not (self.awaits_throw and self._seeded and type(action) is Throw):
                self.game = self.game.apply(action)
            elif action.dice != self.game.state.thrown:
                raise ParseError(
                    Phrase("the throw {dice} is not the one that the seed gives", dice=action.dice)
                )
            self.awaits_throw = type(action) is Roll


def read_seed(text: str) -> int:
    """Return the seed that a text of digits gives. No error quotes the text."""
    return to_seed(whole_number(text, Phrase("the seed")))

"""The error with which a room refuses a request, and a sentence for each reason."""

from __future__ import annotations

from typing import Literal, TypeAlias

from .._core.values.errors import PickominoError
from .._core.words.language import Phrase

RoomReason: TypeAlias = Literal[
    "not_the_host",
    "not_seated",
    "not_your_seat",
    "not_your_turn",
    "bots_turn",
    "bots_seat",
    "no_such_seat",
    "seat_given_up",
    "not_started",
    "already_started",
    "game_over",
    "too_few_players",
    "table_full",
    "bad_name",
    "name_taken",
    "unknown_bot",
    "stale_version",
    "stale_seats",
]

_SENTENCES: dict[RoomReason, Phrase] = {
    "not_the_host": Phrase("only the host can do that"),
    "not_seated": Phrase("you have no seat in this game"),
    "not_your_seat": Phrase("that seat is not yours"),
    "not_your_turn": Phrase("it is not your turn"),
    "bots_turn": Phrase("a bot is to move"),
    "bots_seat": Phrase("that seat belongs to a bot"),
    "no_such_seat": Phrase("there is no such seat"),
    "seat_given_up": Phrase("that seat has been given up for this game"),
    "not_started": Phrase("the game has not started"),
    "already_started": Phrase("the game is under way"),
    "game_over": Phrase("the game has ended"),
    "too_few_players": Phrase("a game needs at least two players who are here"),
    "table_full": Phrase("all seats are taken"),
    "bad_name": Phrase("that name is blank, too long, or has a control character"),
    "name_taken": Phrase("someone at the table has that name, or one like it"),
    "unknown_bot": Phrase("there is no such bot"),
    "stale_version": Phrase("the game has moved on"),
    "stale_seats": Phrase("the seats have changed meanwhile"),
}


class RoomError(PickominoError):
    """A request that a room refuses. An illegal move is an ``IllegalActionError`` instead.

    >>> from pickomino import rooms
    >>> try:
    ...     rooms.Room().join("a", "Ann", now=0).start("a", now=0)
    ... except rooms.RoomError as error:
    ...     print(error.reason)
    too_few_players
    """

    reason: RoomReason
    """A stable code for the cause, such as ``"not_your_turn"``."""

    def __init__(self, reason: RoomReason) -> None:
        super().__init__(reason)
        self.reason = reason

    def describe(self, language: str = "en") -> str:
        """Return the refusal as a sentence in one of the :data:`~pickomino.LANGUAGES`.

        >>> from pickomino import rooms
        >>> rooms.RoomError("not_your_turn").describe("de")
        'du bist nicht am Zug'
        """
        return _SENTENCES[self.reason].say(language)

    def __str__(self) -> str:
        """Return the reason why the room refused the request, as an English sentence."""
        return self.describe()


RoomError.__module__ = "pickomino.rooms"  # Tracebacks then show the name to catch.

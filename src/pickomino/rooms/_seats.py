"""Seats, and the names and bots that they may have."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from random import Random
from typing import final

import attrs
from attrs.validators import instance_of, optional

from .._core.support.arguments import instance
from .._core.support.names import check_names
from .._core.values.errors import PickominoError
from .._core.values.state import State
from ..bots import BOTS
from ._errors import RoomError

_A_CHOICE = State.setup([[], []], kept="WWWW111")


def to_bot(bot: str) -> str:
    if instance(bot, str, "a bot's name") not in BOTS:
        raise RoomError("unknown_bot")
    return bot


def playable_bot(bot: str) -> str:
    """A bot that lacks its extra says so now, and not in the middle of a game."""
    BOTS[to_bot(bot)](_A_CHOICE, Random(0))
    return bot


@final
@attrs.frozen(kw_only=True)
class Seat:
    """A place at the table."""

    id: int = attrs.field(validator=instance_of(int))
    """It never changes, and no other seat of the room ever gets it."""
    name: str = attrs.field(validator=instance_of(str))
    """The player's name."""
    owner: str | None = attrs.field(default=None, validator=optional(instance_of(str)))
    """The member who may move it; ``None`` for a bot's own seat."""
    bot: str | None = attrs.field(default=None, converter=attrs.converters.optional(to_bot))
    """The bot that plays it now, perhaps for its owner."""
    has_resigned: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether its owner has given up this game."""
    has_left: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether it stays only because this game needs it. The next start drops it."""

    def __attrs_post_init__(self) -> None:
        if self.owner is None and self.bot is None:
            raise PickominoError("a seat needs an owner or a bot")


def check_name(name: str, beside: Iterable[Seat]) -> None:
    if not _can_be_told_apart([name]):
        raise RoomError("bad_name")
    if not _can_be_told_apart([*(seat.name for seat in beside), name]):
        raise RoomError("name_taken")


def name_for_a_bot(beside: Iterable[Seat]) -> str:
    """One that reads the same in every language."""
    taken = [seat.name for seat in beside]
    names = (f"Robo {number}" for number in itertools.count(1))
    return next(name for name in names if all(_can_be_told_apart([each, name]) for each in taken))


def _can_be_told_apart(names: list[str]) -> bool:
    try:
        check_names(names)
    except PickominoError:
        return False
    return True

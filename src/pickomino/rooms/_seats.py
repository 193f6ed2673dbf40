"""Seats, and the names that they may have."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import final

import attrs
from attrs.validators import instance_of, optional

from .._core.support.names import check_names
from .._core.values.errors import PickominoError
from ._errors import RoomError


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
    bot: str | None = attrs.field(default=None, validator=optional(instance_of(str)))
    """The bot that plays it now, perhaps for its owner."""
    has_resigned: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether its owner has given up this game."""
    has_left: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether it stays only because this game needs it. The next start drops it."""
    was_removed: bool = attrs.field(default=False, validator=instance_of(bool))
    """Whether it was left at the host's word, so that its owner cannot return to it."""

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

"""Who sits where. A seat named after one of our bots is that bot, unless a tag says otherwise."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from typing import TypeAlias

import attrs

import pickomino as pk
from pickomino import bots, records

Seating: TypeAlias = list[str | None]
"""By seat, the name of its bot, or None for a person."""

_TAG, _PERSON = "bots", "-"


def new_seats(
    seats: Sequence[str], people: Sequence[str], known: Container[str]
) -> tuple[list[str], Seating]:
    """The names, in which twins among the bots are numbered, and the seating."""
    seating = with_people([seat if seat in known else None for seat in seats], seats, people)
    names = [
        f"{bot} {seating[: place + 1].count(bot)}" if bot and seats.count(bot) > 1 else seats[place]
        for place, bot in enumerate(seating)
    ]
    pk.check_names(names)
    return names, seating


def with_people(seating: Seating, names: Sequence[str], people: Sequence[str]) -> Seating:
    """For each of `people`, the first bot of that name gives way to a person."""
    seating = list(seating)
    for person in people:
        if person not in names:
            raise pk.PickominoError(f"--person: no seat is named {person!r}")
        for seat, name in enumerate(names):
            if name == person and seating[seat]:
                seating[seat] = None
                break
    return seating


def seating_of(record: records.Record) -> Seating:
    tagged = record.tags.get(_TAG, "").split()
    if len(tagged) == len(record.game.names):
        return [None if bot == _PERSON else bot for bot in tagged]
    names = [re.sub(r" \d$", "", name) for name in record.game.names]
    on_a_sheet = record.game.optional_dice
    return [name if name in bots.BOTS and not on_a_sheet else None for name in names]


def seated(record: records.Record, seating: Seating) -> records.Record:
    """With a tag, where the names alone would mislead."""
    if seating_of(record) == seating:
        return record
    tags = {**record.tags, _TAG: " ".join(bot or _PERSON for bot in seating)}
    return attrs.evolve(record, tags=tags)

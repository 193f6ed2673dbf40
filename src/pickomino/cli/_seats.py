"""Which seats of a game in the terminal belong to bots.

A seat that is named after one of the package's bots is that bot. Where the names alone would
mislead, the record has a tag `bots` with a word for each seat: a bot's name, or "-" for a person.
"""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from typing import TypeAlias

import attrs

import pickomino as pk
from pickomino import bots, records

Seating: TypeAlias = list[str | None]
"""A list with the name of the bot in each seat, or None where a person sits."""

_BOTS_TAG = "bots"
_PERSON = "-"


def assign_seats(
    seats: Sequence[str], people: Sequence[str], bot_names: Container[str]
) -> tuple[list[str], Seating]:
    """Return the players' names and the seating for the seats that the user listed.

    A seat among the `bot_names` is a bot, unless it is among the `people`. A bot whose name is
    listed more than once gets a number, as in "greedy 1" and "greedy 2".
    """
    seating = give_seats_to_people(
        [seat if seat in bot_names else None for seat in seats], seats, people
    )
    names = list(seats)
    for seat, bot in enumerate(seating):
        if bot and seats.count(bot) > 1:
            names[seat] = f"{bot} {seating[: seat + 1].count(bot)}"
    pk.check_names(names)
    return names, seating


def give_seats_to_people(seating: Seating, names: Sequence[str], people: Sequence[str]) -> Seating:
    """Return a new seating, in which each of the `people` replaces the first bot of their name."""
    seating = list(seating)
    for person in people:
        if person not in names:
            raise pk.PickominoError(f"--person: no seat is named {person!r}")
        for seat, name in enumerate(names):
            if name == person and seating[seat]:
                seating[seat] = None
                break
    return seating


def read_seating(record: records.Record) -> Seating:
    """Return which bot plays each seat of a record, going by its `bots` tag or else its names."""
    names = record.game.names
    tagged = record.tags.get(_BOTS_TAG, "").split()
    if len(tagged) == len(names):
        return [None if bot == _PERSON else bot for bot in tagged]
    if record.game.optional_dice:  # A score sheet is kept by people, whatever they are called.
        return [None] * len(names)
    without_numbers = [re.sub(r" \d$", "", name) for name in names]
    return [name if name in bots.BOTS else None for name in without_numbers]


def record_with_seating(record: records.Record, seating: Seating) -> records.Record:
    """Return the record, with a `bots` tag that says which bot or person plays each seat.

    The record comes back unchanged if its tag or its players' names already give this seating.
    """
    if read_seating(record) == seating:
        return record
    tags = {**record.tags, _BOTS_TAG: " ".join(bot or _PERSON for bot in seating)}
    return attrs.evolve(record, tags=tags)

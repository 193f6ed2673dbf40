"""Rooms for tests. A person is known by their name in lower case. Seats have the ids 1, 2, ..."""

import contextlib
from random import Random

import pytest

import pickomino as pk
from pickomino.rooms import Room, RoomError

# Every bust costs a tile of the grill, so the game ends however badly it is played.
SHORT = pk.Rules(dice=6, tiles=dict.fromkeys(range(6, 14), 1), flip_without_return=True)


def seated(*names, **settings):
    room = Room(away_after=60, **settings)
    for name in names:
        room = room.join(name.lower(), name, now=0)
    return room


def playing(*names, seed=42, **settings):
    return seated(*names, **settings).start("ann", now=0, seed=seed)


def played_out(room, now=0):
    """People bust wherever they can, so whoever has a bot wins."""
    rng = Random(0)
    for _ in range(2000):
        if not room.mover:
            return room
        if room.bot_to_move:
            room = room.tick(now=now, rng=rng)
        else:
            legal = room.game.legal_actions()
            action = pk.Bust() if pk.Bust() in legal else legal[0]
            room = room.move(room.mover.owner, action, now=now)
    raise AssertionError("the game does not end")


@contextlib.contextmanager
def refused(reason):
    with pytest.raises(RoomError) as caught:
        yield
    assert caught.value.reason == reason

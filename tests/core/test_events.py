import pytest

import pickomino as pk
from pickomino import Dice, Face
from pickomino.events import Busted, Flipped, GameOver, Kept, Returned, Rolled, Stole, Took

NAMES = ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("position", "action", "expected"),
    [
        ({}, "roll", {}),
        (
            {"kept": "44WW", "rolling": True},
            "throw 445W",
            {Rolled(player=1, dice=Dice("445W")): "Bob throws 445W"},
        ),
        (
            {"kept": "55WW", "thrown": "445W"},
            "keep 4",
            {Kept(player=1, face=Face.FOUR, count=2): "Bob keeps 44"},
        ),
        (
            {"stacks": [[], [], [21]], "kept": "1WWWW"},
            "steal 21",
            {Stole(player=1, tile=21, victim=2): "Bob steals 21 from Cy"},
        ),
        (
            {"grill": [21], "kept": "1WWWW"},
            "take 21",
            {
                Took(player=1, tile=21): "Bob takes 21",
                GameOver(scores=(0, 1, 0), winners=(1,)): "Bob wins with 1 worm",
            },
        ),
        (
            {"stacks": [[], [22], []], "kept": "1", "thrown": "1111111"},
            "bust",
            {
                Busted(player=1, reason="dead_throw"): "Bob busts: the throw shows only kept faces",
                Returned(player=1, tile=22): "Bob returns 22",
                Flipped(player=1, tile=36): "Bob turns 36 face down",
            },
        ),
        (
            {"stacks": [[], [36], [25]], "kept": "55555"},
            "bust",
            {
                Busted(player=1, reason="no_worm"): "Bob busts: no worm was kept",
                Returned(player=1, tile=36): "Bob returns 36",
            },
        ),
        (
            {"stacks": [[21], [], []], "kept": "1WWWW"},
            "bust",
            {Busted(player=1, reason="declined_steal"): "Bob busts: the steal was passed up"},
        ),
        (
            {
                "stacks": [[25], [], [26]],
                "grill": [30],
                "kept": "W",
                "rules": pk.Rules(flip_without_return=True, tie_break="shared"),
            },
            "bust",
            {
                Busted(player=1, reason="no_tile"): "Bob busts: no tile is within reach",
                Flipped(player=1, tile=30): "Bob turns 30 face down",
                GameOver(scores=(2, 0, 2), winners=(0, 2)): "Ann and Cy share the win with 2 worms",
            },
        ),
    ],
)
def test_events_and_their_sentences(position, action, expected):
    state = pk.State.setup(**{"stacks": [[], [], []], "player": 1} | position)
    happened = state.events(pk.parse_action(action))
    assert happened == tuple(expected)
    assert [event.describe(NAMES) for event in happened] == list(expected.values())
    assert all(isinstance(event, pk.events.Event) for event in happened)

import copy
import weakref

import attrs
import numpy as np
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Phase, State, testing
from pickomino._core.support import internal

from helpers import played, refused


def test_a_position_reached_equals_the_same_set_up():
    state = State.initial(2)
    for action in ["roll", "throw 1111WWWW", "keep W", "roll", "throw 1123"]:
        state = state.apply(pk.parse_action(action))
    set_up = State.setup([(), np.array([], int)], kept=[6] * 4, thrown="3211", player=np.int8(0))
    assert state == set_up
    assert hash(state) == hash(set_up)


@given(testing.states())
def test_states_are_frozen_and_copy_for_free(state):
    assert copy.copy(state) is copy.deepcopy(state) is weakref.ref(state)()
    assert attrs.evolve(state) == state
    for field in attrs.fields(State):
        with pytest.raises(AttributeError):
            setattr(state, field.name, None)


@pytest.mark.parametrize(
    ("position", "phase"),
    [
        ({}, Phase.DECIDE),
        ({"kept": "W"}, Phase.DECIDE),
        ({"rolling": True}, Phase.THROW),
        ({"thrown": "11111111"}, Phase.KEEP),
        ({"grill": []}, Phase.OVER),
    ],
)
def test_phases(position, phase):
    state = State.setup([[], []], **position)
    assert state.phase is phase
    assert state.is_chance() is (phase is Phase.THROW)
    assert state.is_terminal() is (phase is Phase.OVER)


def test_tiles_left_out_of_a_given_grill_are_face_down():
    state = State.setup([[36, 21], []], grill={30, 22})
    assert (state.grill, state.stacks) == ((22, 30), ((36, 21), ()))
    assert state.face_down == (*range(23, 30), *range(31, 36))


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"stacks": [[]]}, "the number of players must be from 2 to 7, not 1"),
        ({"player": 2}, "the player's seat must be from 0 to 1, not 2"),
        ({"player": -1}, "the player's seat must be from 0 to 1, not -1"),
        ({"stacks": [[20], []]}, "these rules have no tile 20"),
        ({"stacks": [[21], [21]]}, "tile 21 is on the table more than once"),
        ({"stacks": [[21], []], "grill": [21]}, "tile 21 is on the table more than once"),
        ({"kept": "1" * 9}, "9 dice are kept, but the game has 8"),
        ({"kept": "1", "thrown": "22"}, "the throw has 2 dice, but 7 are not kept"),
        ({"kept": "1", "thrown": "2"}, "the throw has 1 die, but 7 are not kept"),
        ({"kept": "1" * 7, "thrown": "22"}, "the throw has 2 dice, but 1 is not kept"),
        ({"thrown": "1" * 8, "rolling": True}, "the dice cannot be both rolling and thrown"),
        ({"kept": "1" * 8, "rolling": True}, "all dice are kept, so none can be rolling"),
        *(
            (
                {"grill": [], **d},
                "the grill is empty, so the game is over and no dice can be in play",
            )
            for d in ({"kept": "1"}, {"thrown": "1" * 8}, {"rolling": True})
        ),
    ],
)
def test_contradictions_are_refused_by_setup_and_by_evolve(position, message):
    with refused(pk.InvalidStateError, message):
        State.setup(**{"stacks": [[], []]} | position)
    with refused(pk.InvalidStateError, message):
        attrs.evolve(State.setup([[], []], grill=[36]), **position)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"stacks": 2}, "the stacks must be a list, not int"),
        ({"stacks": [21, 22]}, "a stack must be a list, not int"),
        ({"stacks": [{21, 22}, []]}, "a stack must be a list, not set"),
        ({"stacks": [[21.0], []]}, "a tile must be an integer, not float"),
        ({"grill": "21"}, "the grill must be a list, not str"),
        ({"grill": ["21"]}, "a tile must be an integer, not str"),
        ({"player": True}, "the player must be an integer, not bool"),
        ({"rethrown": False}, "rethrown must be an integer, not bool"),
        ({"rethrown": 1.0}, "rethrown must be an integer, not float"),
        ({"rolling": 1}, "rolling must be a bool, not int"),
    ],
)
def test_wrong_types(position, message):
    with refused(TypeError, message):
        State.setup(**{"stacks": [[], []]} | position)


def test_the_picture_in_mid_turn():
    state = State.setup([[21], [30, 22], []], grill=range(23, 29), kept="WW44", thrown="445W")
    assert str(state).splitlines() == [
        "Grill: 23 24 25 26 27 28",
        "Face down: 29 31 32 33 34 35 36",
        "> Player 1 (1 worm): 21",
        "  Player 2 (4 worms): 30 22",
        "  Player 3 (0 worms): -",
        "Kept: 44WW (total 18)",
        "Thrown: 445W",
    ]
    assert repr(state) == (
        "<State standard KEEP player=0 kept=44WW thrown=445W tiles_left=6 scores=(1, 4, 0)>"
    )


def test_the_picture_wraps_and_shows_rolling_dice():
    rules = pk.Rules(tiles=dict.fromkeys(range(10, 34), 1))
    state = State.setup([[], []], player=1, kept="1", rolling=True, rules=rules)
    assert str(state).splitlines() == [
        "Grill: 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30",
        "  31 32 33",
        "  Player 1 (0 worms): -",
        "> Player 2 (0 worms): -",
        "Kept: 1 (total 1)",
        "Rolling: 7 of 8 dice",
    ]
    assert repr(state).startswith("<State custom THROW player=1 kept=1 tiles_left")


def test_the_picture_at_the_end():
    state = State.setup([[], []], grill=[], rules=pk.Rules(tiles={21: 1}))
    assert str(pk.Game.from_state(state, names=["Ann", "Bob"])).splitlines() == [
        "Grill: -",
        "Face down: 21",
        "  Ann (0 worms): -",
        "  Bob (0 worms): -",
        "Won by: Ann, Bob",
    ]


def test_a_state_carries_no_trace_of_its_game():
    state = played(pk.new_game(["Ann", "Bob"], seed=987654321), 40).state
    assert attrs.asdict(state, recurse=False).keys() == {
        *("rules", "grill", "stacks", "player", "kept", "thrown", "rolling", "notes", "rethrown")
    }


def test_the_internal_interface_steps_as_the_public_one_does():
    state = pk.State.setup([[], []], kept="WWWW4")
    after = state.apply(pk.Take(24))
    assert internal.next_turn(state, after.grill, after.stacks) == after
    assert internal.turn_start(state) == pk.State.initial(2)

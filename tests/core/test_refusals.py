import pickle
import re

import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Rules, State, testing

from helpers import ROOT, invariants, refused

HELD = {"stacks": [[23], [22, 26]]}
REFUSALS = [
    ({"grill": []}, "roll", "game_over", "the game is over"),
    (
        {"rolling": True},
        "roll",
        "throw_pending",
        "the dice are rolling, so their throw comes first",
    ),
    ({}, "keep 1", "nothing_thrown", "no throw lies on the table"),
    ({}, "bust", "must_roll", "a turn begins with a roll"),
    ({"kept": "12345W"}, "roll", "all_faces_kept", "all six faces have been kept"),
    ({"kept": "11111111"}, "roll", "no_dice_left", "no dice are left"),
    ({}, "throw 11111111", "not_rolling", "the dice have not been rolled"),
    ({"rolling": True}, "throw 11", "wrong_dice_count", "the roll is of 8 dice, not 2"),
    (
        {"kept": "44WW", "thrown": "445W"},
        "keep 4",
        "face_already_kept",
        "4 has been kept already this turn",
    ),
    ({"kept": "44WW", "thrown": "445W"}, "keep 1", "face_not_thrown", "the throw 445W shows no 1"),
    (
        {"kept": "44WW", "thrown": "445W"},
        "bust",
        "must_keep",
        "a face of the throw 445W must be kept first",
    ),
    (
        {"kept": "WWWWW", "thrown": "WWW"},
        "take 25",
        "dead_throw",
        "the throw WWW shows only kept faces, so it is a bust",
    ),
    ({"kept": "55554"}, "take 24", "no_worm", "no worm has been kept"),
    (
        {**HELD, "kept": "WWWWW1", "rules": Rules(steal="forced")},
        "take 25",
        "steal_forced",
        "these rules make you steal 26",
    ),
    ({**HELD, "kept": "WWWW3"}, "take 23", "not_on_grill", "23 is not face up on the grill"),
    ({"kept": "WWWW3"}, "take 24", "total_too_low", "the total is only 23"),
    ({"kept": "WWWW3"}, "take 22", "higher_tile_available", "a total of 23 takes 23"),
    ({**HELD, "kept": "WWWWW1"}, "take 21", "higher_tile_available", "a total of 26 takes 25"),
    ({**HELD, "kept": "WWWW3"}, "bust", "tile_available", "21 can be taken from the grill"),
    (
        {"kept": "WWWW3", "rules": "brettspielwelt"},
        "bust",
        "tile_available",
        "23 can be taken from the grill",
    ),
    (
        {**HELD, "kept": "WWWWW1", "rules": Rules(steal="never")},
        "steal 26",
        "stealing_off",
        "these rules allow no stealing",
    ),
    ({**HELD, "kept": "WWWW3"}, "steal 23", "own_tile", "23 is your own tile"),
    ({**HELD, "kept": "WWWW4"}, "steal 24", "tile_not_held", "no player holds 24"),
    (
        {**HELD, "kept": "WWWW4"},
        "steal 26",
        "total_not_exact",
        "a steal needs exactly 26, and the total is 24",
    ),
    ({**HELD, "kept": "WWWW2"}, "steal 22", "tile_covered", "22 is covered by another tile"),
]
MANUAL = (ROOT / "docs" / "errors.md").read_text("utf-8")
DOCUMENTED = set(re.findall(r"^\| `([a-z_]+)` \|", MANUAL, re.MULTILINE))


@pytest.mark.parametrize(("position", "text", "reason", "cause"), REFUSALS)
def test_refusal(position, text, reason, cause):
    state, action = State.setup(**{"stacks": [[], []]} | position), pk.parse_action(text)
    for attempt in (state.apply, state.events, pk.Game.from_state(state, manual_dice=True).apply):
        with refused(pk.IllegalActionError, f"cannot {text}: {cause}") as caught:
            attempt(action)
        assert (caught.value.action, caught.value.reason) == (action, reason)


def test_a_seeded_game_refuses_chosen_dice():
    cause = "this game throws its own dice; real ones need manual_dice=True"
    with refused(pk.IllegalActionError, f"cannot throw WWWWWWWW: {cause}") as caught:
        pk.new_game(2).apply(pk.Throw("W" * 8))
    assert caught.value.reason == "seeded_dice"


def test_the_manual_lists_exactly_these_reasons():
    assert {reason for _, _, reason, _ in REFUSALS} | {"seeded_dice"} == DOCUMENTED


@given(testing.states())
def test_every_illegal_action_has_a_listed_reason(state):
    for action in set(invariants.candidates(state)) - set(state.legal_actions()):
        with pytest.raises(pk.IllegalActionError, match=f"^cannot {action}: ") as caught:
            state.apply(action)
        assert caught.value.reason in DOCUMENTED


@pytest.mark.parametrize("value", [State.initial(2), pk.new_game(2)])
@pytest.mark.parametrize("action", ["roll", pk.Roll, None])
def test_what_is_no_action_is_a_type_error(value, action):
    kind = type(action).__name__
    with refused(
        TypeError, f"an action must be a Roll, Throw, Keep, Take, Steal or Bust, not {kind}"
    ):
        value.apply(action)


@pytest.mark.parametrize(
    "error",
    [
        pk.PickominoError("why"),
        pk.InvalidRulesError("why"),
        pk.InvalidStateError("why"),
        pk.ParseError("why"),
        pk.IllegalActionError("why", pk.Take(24), "no_worm"),
    ],
)
def test_errors_are_value_errors_and_pickle(error):
    error.add_note("a note")
    twin = pickle.loads(pickle.dumps(error))
    assert isinstance(twin, pk.PickominoError)
    assert isinstance(twin, ValueError)
    assert (type(twin), str(twin), vars(twin)) == (type(error), "why", vars(error))

import pickle
import re
import typing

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
    ({**HELD, "kept": "WWWW3"}, "take 23", "not_on_grill", "23 is your own tile"),
    (
        {"stacks": [[], []], "grill": [21], "kept": "WWWW3"},
        "take 23",
        "not_on_grill",
        "23 is not face up on the grill",
    ),
    (
        {**HELD, "kept": "WWWWW1"},
        "take 26",
        "not_on_grill",
        "26 is in another player's stack, so steal it instead",
    ),
    (
        {"kept": "WWWW4", "rules": Rules(take="exact")},
        "take 21",
        "total_not_exact",
        "these rules need exactly 21, and the total is 24",
    ),
    (
        {"kept": "WWWW4", "rules": Rules(take="exact")},
        "take 25",
        "total_too_low",
        "the total is only 24",
    ),
    (
        {"kept": "WWWW444", "rolling": True},
        "throw 11",
        "wrong_dice_count",
        "the roll is of 1 die, not 2",
    ),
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
DOCUMENTED = set(re.findall(r"^\| `([a-z_]+)` \|", MANUAL.partition("| code |")[2], re.MULTILINE))
RULE_OF_TAKING = {"not_on_grill", "total_too_low", "total_not_exact"}
RULE_OF = {
    reason: rule
    for rule, reasons in {
        "T1": "not_rolling wrong_dice_count throw_pending must_roll",
        "T2": "face_already_kept face_not_thrown must_keep nothing_thrown",
        "T3": "dead_throw",
        "T5": "no_dice_left all_faces_kept",
        "C1": "no_worm",
        "C2": "not_on_grill total_too_low higher_tile_available",
        "C3": "own_tile tile_not_held total_not_exact tile_covered",
        "C6": "tile_available",
        "E1": "game_over",
        "V4": "stealing_off steal_forced",
    }.items()
    for reason in reasons.split()
}


@pytest.mark.parametrize(("position", "text", "reason", "cause"), REFUSALS)
def test_refusal(position, text, reason, cause):
    state, action = State.setup(**{"stacks": [[], []]} | position), pk.parse_action(text)
    for attempt in (state.apply, state.events, pk.Game.from_state(state, manual_dice=True).apply):
        with refused(pk.IllegalActionError, f"cannot {text}: {cause}") as caught:
            attempt(action)
        assert (caught.value.action, caught.value.reason) == (action, reason)
    error = pickle.loads(pickle.dumps(caught.value))
    about_taking = isinstance(action, pk.Take) and reason in RULE_OF_TAKING
    assert error.rule == ("V3" if about_taking and state.rules.take != "best" else RULE_OF[reason])
    assert sorted(map(str, error.details.values())) == sorted(re.findall(r"\b[0-9W]+\b", cause))
    assert len({error.describe(language) for language in pk.LANGUAGES}) == 4
    assert error.describe() == str(error)


def test_a_seeded_game_refuses_chosen_dice():
    cause = "this game throws its own dice; real ones need manual_dice=True"
    with refused(pk.IllegalActionError, f"cannot throw WWWWWWWW: {cause}") as caught:
        pk.new_game(2).apply(pk.Throw("W" * 8))
    assert (caught.value.reason, caught.value.rule) == ("seeded_dice", None)


def test_the_manual_lists_exactly_these_reasons():
    tested_elsewhere = {"seeded_dice", "dice_needed", "house_rule", "must_keep_all"}
    assert {reason for _, _, reason, _ in REFUSALS} | tested_elsewhere == DOCUMENTED
    assert set(typing.get_args(pk.Reason)) == DOCUMENTED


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


def test_details_are_named_and_read_only():
    with pytest.raises(pk.IllegalActionError) as caught:
        State.setup([[], [26]], kept="WWWWW1").apply(pk.Take(21))
    assert caught.value.details == {"total": 26, "instead": 25}
    with pytest.raises(TypeError):
        caught.value.details["total"] = 0


def test_a_framework_can_raise_a_refusal_again():
    with pytest.raises(pk.IllegalActionError) as caught:
        pk.new_game(2).apply(pk.Bust())
    again = type(caught.value)(caught.value)
    assert (str(again), vars(again)) == (str(caught.value), vars(caught.value))


def test_a_refusal_of_ones_own():
    error = pk.IllegalActionError("why", pk.Roll(), "no_worm")
    assert (error.rule, error.details, error.describe("de")) == (None, {}, "why")
    for partly in ({}, {"action": pk.Roll()}, {"reason": "no_worm"}):
        with refused(TypeError, "an IllegalActionError needs its action and its reason"):
            pk.IllegalActionError("why", **partly)

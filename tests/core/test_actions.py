import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk

from helpers import refused

TEXTS = {
    "roll": pk.Roll(),
    "throw 445W": pk.Throw("w454"),
    "keep W": pk.Keep(6),
    "take 1": pk.Take(1),
    "take 24": pk.Take(np.int64(24)),
    "steal 999": pk.Steal(999),
    "bust": pk.Bust(),
}


@pytest.mark.parametrize(("text", "action"), TEXTS.items())
def test_text_round_trip(text, action):
    assert str(action) == text
    assert isinstance(action, pk.Action)
    assert pk.parse_action(text) == pk.parse_action(f" {text.upper()}\t") == action
    assert hash(pickle.loads(pickle.dumps(action))) == hash(action)


def test_a_throw_may_be_spaced_out():
    assert pk.parse_action("throw 4 4 5 6") == pk.Throw("445W")


def test_kinds_differ_and_match():
    assert pk.Take(21) != pk.Steal(21)
    assert pk.Roll() != pk.Bust()
    match pk.Take(np.int64(24)):
        case pk.Take(tile):
            assert type(tile) is int


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("", "choose from roll, throw, keep, take, steal, bust"),
        ("stael 21", "did you mean 'steal'?"),
        ("roll 3", "write it like 'roll'"),
        ("bust 3", "write it like 'bust'"),
        ("throw", "write it like 'throw 445W'"),
        ("keep 4 4", "write it like 'keep W'"),
        ("take", "write it like 'take 24'"),
        ("take 0", "write it like 'take 24'"),
        ("take 1000", "write it like 'take 24'"),
        ("take \u0662\u0664", "write it like 'take 24'"),
        ("steal -1", "write it like 'steal 21'"),
        ("x" * 30, "choose from roll, throw, keep, take, steal, bust"),
    ],
)
def test_unreadable_text(text, hint):
    with refused(pk.ParseError, f"{text!r} is not an action: {hint}"):
        pk.parse_action(text)


def test_long_text_is_cut_in_the_message():
    with pytest.raises(pk.ParseError, match=r"^'x{30}'\.\.\. is not"):
        pk.parse_action("x" * 31)


@given(st.text() | st.from_regex(r"(throw|keep|take|steal) .{0,4}", fullmatch=True))
def test_any_text_is_an_action_or_a_parse_error(text):
    try:
        action = pk.parse_action(text)
    except pk.ParseError:
        return
    assert pk.parse_action(str(action)) == action


@pytest.mark.parametrize(
    ("make", "argument", "error", "message"),
    [
        (pk.Take, 0, pk.PickominoError, "a tile must be from 1 to 999, not 0"),
        (pk.Steal, 1000, pk.PickominoError, "a tile must be from 1 to 999, not 1000"),
        (pk.Take, "24", TypeError, "a tile must be an integer, not str"),
        (pk.Throw, "", pk.PickominoError, "a throw needs at least one die"),
        (pk.parse_action, b"roll", TypeError, "an action's text must be a str, not bytes"),
    ],
)
def test_bad_arguments(make, argument, error, message):
    with refused(error, message):
        make(argument)


def test_blank_text_gets_the_list_of_verbs():
    verbs = "roll, throw, keep, take, steal, bust"
    with refused(pk.ParseError, f"' ' is not an action: choose from {verbs}"):
        pk.parse_action(" ")


@pytest.mark.parametrize("language", pk.LANGUAGES)
@pytest.mark.parametrize(
    ("label", "action", "dice"),
    [
        ("Roll", pk.Roll(), {}),
        ("Throw 45W", pk.Throw("W45"), {"kept": "11223", "rolling": True}),
        ("Keep W", pk.Keep("W"), {"kept": "11223", "thrown": "45W"}),
        ("Take 23", pk.Take(23), {"kept": "WWWW4"}),
        ("Steal 24", pk.Steal(24), {"kept": "WWWW4"}),
        ("Bust", pk.Bust(), {"kept": "1"}),
    ],
)
def test_an_action_has_a_label_that_reads_back(label, action, dice, language):
    assert action.describe() == label
    assert pk.parse_move(pk.State.setup([[], [24]], **dice), action.describe(language)) == action

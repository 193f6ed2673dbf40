import enum
import pickle

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import Dice, Face

from helpers import referee, refused


def test_faces_are_ordered_but_are_no_numbers():
    assert [(str(face), face.points) for face in sorted(set(Face))] == [
        *zip("12345W", [1, 2, 3, 4, 5, 5], strict=True)
    ]
    assert Face.FIVE < Face.WORM
    assert not Face.WORM < Face.WORM
    assert repr(Face.WORM) == "Face.WORM"
    assert not issubclass(Face, enum.IntEnum)
    with pytest.raises(TypeError):
        _ = Face.ONE < 2


@pytest.mark.parametrize("worm", [Face.WORM, "W", "w", " w ", "6", 6, np.int8(6)])
def test_every_way_to_write_the_worm(worm):
    assert Face(worm) is pk.Keep(worm).face is Face.WORM
    assert Dice([worm]) == Dice("W")
    assert Dice("5WW").count(worm) == 2
    assert worm in Dice("W")
    assert worm not in Dice("5")


@given(st.text("12345W", max_size=14), st.data())
def test_dice_are_an_unordered_handful(text, data):
    dice = Dice(text)
    shuffled = Dice(" ".join(data.draw(st.permutations(text))).lower())
    assert dice == shuffled == Dice(dice) == Dice(iter(dice)) == pickle.loads(pickle.dumps(dice))
    assert hash(dice) == hash(shuffled)
    assert str(dice) == "".join(map(str, dice)) == referee.in_order(text)
    assert (len(dice), dice.total) == (len(text), referee.points(text))
    assert dice != Dice(text + "1")


def test_repr_and_no_dice():
    assert repr(Dice("W454")) == "Dice('445W')"
    assert len(Dice()) == 0


@pytest.mark.parametrize(
    ("dice", "error", "message"),
    [
        ("447", pk.ParseError, "'7' is not a face: use 1 to 5, or W for the worm"),
        (["44"], pk.ParseError, "'44' is not a face: use 1 to 5, or W for the worm"),
        ("\x1b", pk.ParseError, "'\\x1b' is not a face: use 1 to 5, or W for the worm"),
        ([0], pk.PickominoError, "a face must be from 1 to 6, not 0"),
        ([7], pk.PickominoError, "a face must be from 1 to 6, not 7"),
        ([10**9], pk.PickominoError, "a face must be from 1 to 6, not a number that large"),
        ([1 - 10**9], pk.PickominoError, "a face must be from 1 to 6, not -999999999"),
        ([True], TypeError, "a face must be an integer, not bool"),
        ([np.True_], TypeError, f"a face must be an integer, not {np.bool_.__name__}"),
        ([1.0], TypeError, "a face must be an integer, not float"),
        (445, TypeError, "dice must be a list, not int"),
        (b"\x01", TypeError, "dice must be a list, not bytes"),
        ({4: 2}, TypeError, "dice must be a list, not dict"),
    ],
)
def test_bad_dice(dice, error, message):
    with refused(error, message):
        Dice(dice)


@pytest.mark.parametrize(("value", "name"), [(pk.Dice("W"), "total"), (pk.Rules().tiles, "_view")])
def test_dice_and_tiles_are_frozen(value, name):
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, name, 0)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        delattr(value, name)


def test_dice_equal_dice_alone():
    assert {pk.Dice("4W"), pk.Dice("w4"), pk.Dice("4")} == {pk.Dice("4"), pk.Dice("4W")}
    assert pk.Dice("4") != "4"
    assert hash(pk.Dice("4")) != hash(pk.Dice("5"))


def test_dice_match_by_their_text():
    match pk.Dice("W4"):
        case pk.Dice(text):
            assert text == "4W"
        case _:
            pytest.fail("no match")

import copy
import pickle

import attrs
import numpy as np
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Rules, testing
from pickomino._core import table

from helpers import refused


@given(testing.rules())
def test_rules_are_values(rules):
    for twin in (pickle.loads(pickle.dumps(rules)), eval(repr(rules)), copy.copy(rules)):
        assert twin == rules
        assert hash(twin) == hash(rules)


def test_tiles_are_a_sorted_read_only_copy():
    given_tiles = {30: 2, np.int16(7): np.int16(1)}
    rules = Rules(tiles=given_tiles)
    given_tiles[8] = 1
    assert list(rules.tiles.items()) == [(7, 1), (30, 2)]
    assert rules.tiles == {7: 1, 30: 2}
    assert hash(rules.tiles) != hash(Rules(tiles={7: 1, 30: 3}).tiles)
    assert repr(attrs.evolve(rules, dice=6)) == "Rules(dice=6, tiles={7: 1, 30: 2})"
    for mapping in (rules.tiles, pk.PRESETS):
        with pytest.raises(TypeError):
            mapping[7] = 2
    with pytest.raises(AttributeError):
        rules.dice = 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"take": "bets"}, "take cannot be 'bets': did you mean 'best'?"),
        ({"steal": "NEVER"}, "steal cannot be 'NEVER': did you mean 'never'?"),
        ({"give_back": "x"}, "give_back cannot be 'x': choose from top, highest, nothing"),
        ({"dice": 13}, "dice must be from 1 to 12, not 13"),
        ({"tiles": {}}, "tiles must hold at least one tile"),
        ({"tiles": {0: 1}}, "a tile's number must be from 1 to 60, not 0"),
        ({"tiles": {21: 0}}, "a tile's worms must be from 1 to 99, not 0"),
        ({"tiles": {21: 100}}, "a tile's worms must be from 1 to 99, not 100"),
        ({"tiles": {41: 1}}, "tile 41 is out of reach: dice=8 makes 40 at most"),
        (
            {"dice": 7},
            "tile 36 is out of reach: dice=7 makes 35 at most;"
            " the standard tiles need 8 dice, so give tiles too",
        ),
    ],
)
def test_bad_options(options, message):
    with refused(pk.InvalidRulesError, message):
        Rules(**options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dice": 8.0}, "dice must be an integer, not float"),
        ({"tiles": [21]}, "tiles must be a Mapping, not list"),
        ({"take": 1}, "take must be a str, not int"),
        ({"flip_returned": 1}, "flip_returned must be a bool, not int"),
    ],
)
def test_options_of_the_wrong_type(options, message):
    with refused(TypeError, message):
        Rules(**options)


def test_unknown_presets_and_tiles():
    with refused(pk.InvalidRulesError, "there is no preset 'qiuck': did you mean 'quick'?"):
        pk.new_game(2, rules="qiuck")
    with refused(TypeError, "rules must be a Rules or a preset's name, not dict"):
        pk.new_game(2, rules={})
    with refused(pk.PickominoError, "these rules have no tile 20"):
        Rules().worms(20)
    with refused(TypeError, "a tile must be an integer, not float"):
        Rules().worms(21.0)


@pytest.mark.parametrize("steal", ["optional", "forced", "never"])
@pytest.mark.parametrize("give_back", ["top", "highest", "nothing"])
def test_tiles_can_be_lost_exactly_where_some_action_takes_one(steal, give_back):
    rules = pk.Rules(steal=steal, give_back=give_back)
    stolen = pk.Steal(21) in pk.State.setup([[], [21]], kept="WWWW1", rules=rules).legal_actions()
    returned = not pk.State.setup([[21], []], kept="1", rules=rules).apply(pk.Bust()).stacks[0]
    assert table.tiles_can_be_lost(rules) == (stolen or returned)


def test_other_rules_hash_differently():
    assert len({hash(rules) for rules in pk.PRESETS.values()}) == len(pk.PRESETS)

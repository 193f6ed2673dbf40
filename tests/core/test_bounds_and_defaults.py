"""The ends of each range, which random examples may miss, and values that are public."""

import pytest

import pickomino as pk


@pytest.mark.parametrize("seed", [0, 2**256 - 1])
def test_the_lowest_and_highest_seed(seed):
    assert pk.new_game(2, seed=seed).seed == seed


def test_every_tile_number_can_be_taken_and_the_highest_stolen():
    rules = pk.Rules(dice=12, tiles=dict.fromkeys(range(1, 61), 1), take="any_lower")
    state = pk.State.setup([[], []], kept="W" * 12, rules=rules)
    assert state.legal_actions() == tuple(map(pk.Take, range(60, 0, -1)))
    assert pk.Steal(60) in pk.State.setup([[], [60]], kept="W" * 12, rules=rules).legal_actions()


def test_the_constructor_has_the_defaults_and_conversions_of_setup():
    table = {"rules": "quick", "grill": [22, 21], "stacks": [[], [30]]}
    assert pk.State(**table) == pk.State.setup(**table)
    assert pk.State(**table, kept="WW44", thrown="445W").thrown == pk.Dice("445W")


def test_a_phase_is_found_by_its_name_in_lower_case():
    assert [pk.Phase(name) for name in ("decide", "throw", "keep", "over")] == list(pk.Phase)


def test_what_dice_derive_is_no_part_of_a_positional_pattern():
    def unpack(dice):
        match dice:
            case pk.Dice(first, second):
                return first, second

    with pytest.raises(TypeError, match="positional"):
        unpack(pk.Dice("445W"))

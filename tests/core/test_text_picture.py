"""The table as text."""

import pickomino as pk


def test_a_game_of_one_die_rolls_in_the_singular():
    state = pk.State.initial(2, rules=pk.Rules(dice=1, tiles={5: 1})).apply(pk.Roll())
    assert str(state).endswith("\nRolling: 1 of 1 die")

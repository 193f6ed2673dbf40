"""What counts as a number among a caller's arguments."""

import pickomino as pk

from helpers import refused


def test_a_boolean_of_numpy_1_is_no_integer_though_it_acts_as_an_index():
    old_boolean = type("bool_", (), {"__index__": lambda self: 1})()
    with refused(TypeError, "a tile must be an integer, not bool_"):
        pk.Take(old_boolean)

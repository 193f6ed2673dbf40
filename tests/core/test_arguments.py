"""The types of a caller's arguments."""

import pickomino as pk

from helpers import refused


def test_a_boolean_of_numpy_1_is_no_integer_though_it_acts_as_an_index():
    old_boolean = type("bool_", (), {"__index__": lambda self: 1})()
    with refused(TypeError, "a tile must be an integer, not bool_"):
        pk.Take(old_boolean)


def test_the_house_rules_that_a_text_may_name_are_a_list():
    with refused(TypeError, "house_rules must be a list, not str"):
        pk.parse_rules("standard", house_rules="fat-worms")

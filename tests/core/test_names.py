import pytest

import pickomino as pk

from helpers import refused


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bob", "bob"),
        ("Bob", "Bob "),
        ("Mary Ann", "MaryAnn"),
        ("Bob", "B\u200bob\ufe0f"),
        ("Zoë", "ZOE\u0308"),
        ("Strauß", "STRAUSS"),
        ("Bob", "\U0001d401ob"),
    ],
)
def test_names_that_are_too_alike_are_refused_by_the_check_but_not_by_a_game(one, other):
    with refused(pk.PickominoError, f"the names {one!r} and {other!r} are too alike to tell apart"):
        pk.check_names([one, "Cy", other])
    assert pk.new_game([one, other]).names == (one, other)


@pytest.mark.parametrize("name", ["\u200b", "\u3164 \u2800", "\xad\U000e0041"])
def test_a_name_must_show(name):
    with refused(pk.PickominoError, f"the name {name!r} has no visible character"):
        pk.check_names([name])


def test_the_check_also_refuses_what_a_game_would():
    assert pk.check_names(["Zoë", "Zoe", "Bob 1", "Bob 2", "蟲"]) is None
    with refused(pk.PickominoError, "two players are named 'Bob'"):
        pk.check_names(["Bob", "Bob"])
    with refused(pk.PickominoError, "a name cannot be blank"):
        pk.check_names([" "])
    with refused(TypeError, "the names must be a list, not str"):
        pk.check_names("Bob")

import pytest
from hypothesis import given

import pickomino as pk
from pickomino import testing

from helpers import refused


@given(testing.rules())
def test_any_rules_come_back_equal(rules):
    assert pk.parse_rules(pk.format_rules(rules)) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("", pk.Rules()),
        (" Quick ;STEAL = Forced,", pk.Rules(flip_returned=True, steal="forced")),
        ("give-back=nothing, take=exact", pk.Rules(give_back="nothing", take="exact")),
        ("jesta, flip returned=no, penalty_needs_worm=false", pk.Rules()),
    ],
)
def test_reading(text, rules):
    assert pk.parse_rules(text) == rules


def test_writing():
    assert pk.format_rules("jesta") == "jesta"
    rules = pk.Rules(dice=2, tiles={7: 1, 9: 2}, flip_returned=True)
    assert pk.format_rules(rules) == "standard, dice=2, tiles=7:1 9:2, flip_returned=true"


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("  qiuck", 3, "there is no preset 'qiuck': did you mean 'quick'?"),
        ("quick, #, steal=bogus", 8, "expected a setting in the form name=value"),
        ("quick, 22", 8, "expected a setting in the form name=value"),
        ("dice=9, x2", 9, "expected a setting in the form name=value"),
        ("steal=never Dice = 7", 1, "a comma is missing before dice"),
        ("tiles=21:1,22:2", 12, "a comma ends a setting: separate its tiles with spaces"),
        ("steal=nevr", 1, "steal cannot be 'nevr': did you mean 'never'?"),
    ],
)
def test_faults_have_a_place(text, column, message):
    with refused(pk.ParseError, message) as caught:
        pk.parse_rules(text)
    assert (caught.value.line, caught.value.column) == (1, column)


def test_other_parse_errors_have_none():
    with pytest.raises(pk.ParseError) as caught:
        pk.parse_action("tkae")
    assert (caught.value.line, caught.value.column) == (None, None)


def test_wrong_type():
    with refused(TypeError, "the rules' text must be a str, not Rules"):
        pk.parse_rules(pk.Rules())

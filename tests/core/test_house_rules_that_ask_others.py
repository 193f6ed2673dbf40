"""Which house rule is named when the stack runs out while several are being asked."""

import pytest

import pickomino as pk

from helpers.house import house_rule, under


def take_24(rules):
    return pk.State.setup([[], []], kept="WWWW4", rules=rules).apply(pk.Take(24))


def test_of_two_rules_that_ask_each_other_without_end_one_is_named():
    def deep(state, ending, usual, frames=100):  # So that the stack runs out here.
        return deep(state, ending, usual, frames - 1) if frames else usual

    ping = house_rule("ping", after=lambda state, ending, usual: usual.scores() and usual)
    pong = house_rule("pong", scores=lambda state, usual: take_24(state.rules) and usual)
    with pytest.raises(pk.PickominoError, match=r"'p[io]ng' failed in \w+: it calls itself"):
        take_24(under(house_rule("sound", after=deep), ping, pong))


def test_a_rule_that_only_asks_an_endless_one_is_not_named():
    def forever(state, usual):
        return forever(state, usual)

    asking = house_rule("asking", has_worm=lambda state, usual: state.total > 0)
    with pytest.raises(pk.PickominoError, match="'endless' failed in total: it calls itself"):
        take_24(under(asking, house_rule("endless", total=forever)))

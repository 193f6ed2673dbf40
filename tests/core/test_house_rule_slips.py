"""A house rule that would load and do nothing is refused, but its own helpers are allowed."""

from functools import cache, cached_property

import attrs
import pytest
from house_rules import TwoTeams

import pickomino as pk

from helpers import refused
from helpers.house import house_rule, under


class Named(pk.HouseRule):
    name = "named"
    text = "A rule under test."


def with_members(base=Named, **members):
    return type("Mine", (base,), members)()


def like_a_method(self, state, usual):
    return usual


def slip(name, fix):
    return refused(
        pk.InvalidRulesError,
        f"Mine.{name} does nothing: {fix} If it is the rule's own, call it _{name}",
    )


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("score", "scores"),
        ("Scores", "scores"),
        ("get_scores", "scores"),
        ("place", "places"),
        ("allow", "allows"),
        ("allowed", "allows"),
        ("ending", "endings"),
        ("rethrow", "rethrows"),
        ("re_throws", "rethrows"),
        ("hasWorm", "has_worm"),
        ("die", "dice"),
        ("totla", "total"),
        ("after_turn", "after"),
        ("statuses", "status"),
        ("worht", "worth"),
    ],
)
def test_a_misspelt_method(written, meant):
    with slip(written, f"did you mean the method {meant!r}?"):
        under(with_members(**{written: like_a_method}))


def test_a_misspelt_method_beside_a_right_one_or_over_an_inherited_one():
    with slip("score", "did you mean the method 'scores'?"):
        under(with_members(total=like_a_method, score=lambda self, state: state.scores()))
    with slip("score", "did you mean the method 'scores'?"):
        under(with_members(TwoTeams, score=like_a_method))
    with slip("rethrow", "did you mean the method 'rethrows'?"):
        under(with_members(rethrow=1))


def test_a_rule_whose_only_method_has_an_unknown_name():
    methods = (
        "dice, rethrows, total, has_worm, allows, endings, after, scores, places, status, worth"
    )
    with slip("points", f"a house rule's methods are {methods}."):
        under(with_members(points=like_a_method))


@pytest.mark.parametrize(
    ("written", "option", "value"),
    [
        ("steal", "steal", "never"),
        ("steal", "steal", False),
        ("steals", "steal", "never"),
        ("flip_returned", "flip_returned", True),
        ("tiles", "tiles", {21: 1}),
    ],
)
def test_an_option_as_an_attribute(written, option, value):
    fix = f"{option} is an option, so write Rules({option}={value!r}, house_rules=[Mine()])."
    with slip(written, fix):
        under(with_members(**{written: value}))


def test_an_option_as_a_field_in_a_rule_that_reads_the_real_option():
    @attrs.frozen
    class Mine(Named):
        steal: str = "never"

        def allows(self, state, ending):
            return state.rules.steal != "forced"

    with slip("steal", "steal is an option, so write Rules(steal='never', house_rules=[Mine()])."):
        under(Mine())


@attrs.frozen
class WithOwnNames(Named):
    tiles: tuple = (21, 22)
    take: int = 1
    score: int = 2
    flip_returned: int = 1
    steal: str = "never"
    give_back = "top"
    SCORE = 3
    players = 4

    def scores(self, state, usual):
        return [self.place(seat) for seat in range(len(usual))]

    @staticmethod
    def place(seat):
        return seat

    @property
    def says_never(self):
        return self.steal == "never"

    @classmethod
    @cache
    def returns_the_top(cls):
        return cls.give_back == "top"

    def tie_break(self, state):
        return 0

    def total_pot(self, state):
        return 0

    def scores_with_bonus(self, state, usual):
        return usual

    def bonus(self, state, usual):
        return usual

    def _allow(self, state, ending):
        return True


class WithCachedProperty(Named):
    steal = "never"

    @cached_property
    def says_never(self):
        return self.steal == "never"


@pytest.mark.parametrize("rule", [WithOwnNames(), WithCachedProperty(), house_rule()])
def test_a_rules_own_fields_constants_and_helpers_are_allowed(rule):
    assert under(rule).house_rules == (rule,)

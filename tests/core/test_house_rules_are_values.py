"""A house rule cannot change, and equals only a rule that does the same."""

import copy
import dataclasses
import functools
import pickle
import random
from fractions import Fraction

import attrs
import pytest

import pickomino as pk

from helpers import refused
from helpers.house import house_rule, under


class Plain(pk.HouseRule):
    name = "plain"
    text = "A rule under test."
    bonus = 1


@attrs.frozen
class Holding(Plain):
    held: object = 1


class Inheriting(Holding):
    pass


@attrs.frozen(slots=False, eq=False)
class Unslotted(Plain):
    held: int = 1


class Caching(Plain):
    @functools.cached_property
    def table(self):
        return [1]


@attrs.frozen
class FrozenCaching(Holding):
    @functools.cached_property
    def table(self):
        return [self.held]


class WithAnAttribute(Plain):
    def __init__(self):
        self.bonus = 2


class WithASlot(Plain):
    __slots__ = ("count",)


class Smuggling(Holding):
    def __init__(self):
        super().__init__()
        object.__setattr__(self, "bonus", 2)


@attrs.define(unsafe_hash=True)
class Thawed(Plain):
    held: int = 1


@attrs.define
class Unhashable(Plain):
    pass


@attrs.frozen
class Ignoring(Plain):
    held: int = attrs.field(default=1, eq=False)


@attrs.frozen
class Blurring(Plain):
    held: int = attrs.field(default=1, eq=bool)


@dataclasses.dataclass(frozen=True)
class OfDataclasses(Plain):
    held: int = 1


@attrs.frozen
class Hiding(Plain):
    dice: int = 9


NO_FIELD = "is no field of a frozen attrs class"


@pytest.mark.parametrize(
    ("rule", "flaw"),
    [
        (WithAnAttribute(), f"WithAnAttribute.bonus {NO_FIELD}"),
        (WithASlot(), f"WithASlot.count {NO_FIELD}"),
        (Smuggling(), f"Smuggling.bonus {NO_FIELD}"),
        (OfDataclasses(), f"OfDataclasses.held {NO_FIELD}"),
        (Thawed(), "Thawed.held can change"),
        (Unhashable(), "it has no hash"),
        (Ignoring(), "Ignoring.held is not compared as it is"),
        (Blurring(), "Blurring.held is not compared as it is"),
        (Holding({}), "Holding.held holds a dict, which can change"),
        (Holding((1, [2])), "Holding.held holds a list, which can change"),
        (Holding(random.Random()), "Holding.held holds a Random, which can change"),
        (Holding(frozenset([Thawed()])), "Thawed.held can change"),
        (Holding(WithAnAttribute()), f"WithAnAttribute.bonus {NO_FIELD}"),
    ],
)
def test_a_rule_that_is_no_value_is_refused(rule, flaw):
    message = f"{type(rule).__name__} must be immutable, as attrs.frozen makes it: {flaw}"
    with refused(TypeError, message):
        under(rule)


CONSTANTS = [
    *(None, 1.5, "a", range(3), Fraction(1, 2), max, pk.new_game, pk.Take, frozenset("a")),
    *(pk.Face.WORM, pk.Dice("W"), (pk.Take(21),), pk.Rules().tiles, pk.Rules(), Holding(), Plain()),
]


@pytest.mark.parametrize("held", CONSTANTS, ids=lambda held: type(held).__name__)
def test_a_rule_may_hold_any_constant(held):
    rules = under(Holding(held))
    assert pickle.loads(pickle.dumps(rules)) == rules != under(Holding("another"))


def test_rules_are_equal_by_class_and_fields():
    assert under(Inheriting(1)) == under(Inheriting(1))
    assert under(Unslotted(1)) == under(Unslotted(1)) != under(Unslotted(2))
    assert under(Inheriting(2)) != under(Inheriting(1)) != under(Holding(1))
    assert under(Plain()) == under(copy.copy(Plain())) != under(Caching())
    assert hash(Plain()) == hash(Plain()) != hash(house_rule())


@pytest.mark.parametrize("kind", [Caching, FrozenCaching])
def test_a_cached_property_is_no_part_of_the_value(kind):
    rule = kind()
    assert rule.table == [1]
    assert under(rule) == under(kind())


def test_a_plain_rule_takes_no_attribute_once_it_is_in_force():
    rules = under(Plain())
    for rule in (rules.house_rules[0], pickle.loads(pickle.dumps(rules)).house_rules[0]):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            rule.bonus = 2


def test_a_rule_without_a_dict_needs_no_seal():
    kind = type("Bare", (pk.HouseRule,), {"__slots__": (), "name": "bare", "text": "Bare."})
    assert under(kind()) == under(kind())


def test_a_field_with_the_name_of_a_method():
    hides, fix = "hides the method of that name:", "define it with def, or give it another name"
    with refused(TypeError, f"Hiding.dice {hides} give the number to Rules(dice=...), {fix}"):
        under(Hiding())
    with refused(TypeError, f"Rule.status {hides} {fix}"):
        under(house_rule(status="pot: 5"))

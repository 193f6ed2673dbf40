"""A rule of the user's own, and the checks on a list of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..support.arguments import collection, instance, sequence, shown, wrong_type
from ..words.language import Phrase
from .errors import InvalidRulesError, ParseError, reworded

if TYPE_CHECKING:
    from .actions import Ending, Steal, Take
    from .state import State

NAME_PATTERN = "[a-z0-9-]{1,100}"


class HouseRule:
    """A rule of your own. Subclass it, name it, and override any of the five methods.

    Each method is a pure function: what a rule must remember goes in :attr:`State.notes`. It is
    given the state without its ``thrown`` dice, and as ``usual`` the answer of the rules before it.

    >>> class NoLowSteals(HouseRule):
    ...     name = "no-low-steals"
    ...     text = "The tiles below 25 cannot be stolen."
    ...
    ...     def allows(self, state, ending):
    ...         return isinstance(ending, Take) or ending.tile >= 25
    >>> rules = Rules(house_rules=[NoLowSteals()])
    >>> State.setup([[], [24]], kept="WWWW4", rules=rules).legal_actions()
    (Roll(), Take(tile=23))
    """

    __slots__ = ()

    name: str
    """How records and rulings cite the rule: lower-case letters, digits and hyphens."""
    text: str
    """The rule as a sentence."""

    def total(self, state: State, usual: int) -> int:
        """The points of the kept dice."""
        return usual

    def has_worm(self, state: State, usual: bool) -> bool:
        """Whether the kept dice meet C1, and so can win a tile."""
        return usual

    def allows(self, state: State, ending: Take | Steal) -> bool:
        """Whether the tile may be won. One that may not counts as out of reach."""
        return True

    def after(self, state: State, ending: Ending, usual: State) -> State:
        """The state that the turn leaves: tiles, notes and who moves next, with no dice in play."""
        return usual

    def scores(self, state: State, usual: tuple[int, ...]) -> Iterable[int]:
        """Each seat's score, which winners and places follow."""
        return usual

    def __eq__(self, other: object) -> bool:
        """By value, so that a game equals its copy even if the subclass is a plain one."""
        return type(other) is type(self) and other.__getstate__() == self.__getstate__()

    def __hash__(self) -> int:
        return hash(self.name)


def to_house_rules(house_rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    return tuple(by_name(sequence(house_rules, "house_rules")).values())


def by_name(house_rules: Iterable[HouseRule]) -> dict[str, HouseRule]:
    """Check the rules that a caller gives, and map each one's name to it."""
    named: dict[str, HouseRule] = {}
    for rule in collection(house_rules, "house_rules"):
        _check(rule)
        if rule.name in named:
            raise InvalidRulesError(
                Phrase("two house rules are named {name}", name=shown(rule.name))
            )
        named[rule.name] = rule
    return named


def look_up(name: str, known: Mapping[str, HouseRule]) -> HouseRule:
    """The rule that a file names. Only the caller supplies code: a file never makes us import."""
    if name not in known:
        cause = Phrase("the house rule {name} is not among those given", name=shown(name))
        raise reworded(ParseError(cause), f"{cause}: a program must pass it as house_rules=[...]")
    return known[name]


def is_overridden(method: str, house_rules: Iterable[HouseRule]) -> bool:
    return any(getattr(type(rule), method) is not vars(HouseRule)[method] for rule in house_rules)


def _check(rule: object) -> None:
    if isinstance(rule, type):
        raise TypeError(f"a house rule must be an instance, as in {rule.__name__}(), not a class")
    if not isinstance(rule, HouseRule):
        raise wrong_type("a house rule", "a HouseRule", rule)
    kind = type(rule).__name__
    for attribute in ("name", "text"):
        if not instance(getattr(rule, attribute, ""), str, f"the {attribute} of {kind}").strip():
            raise InvalidRulesError(f"the house rule {kind} needs a {attribute}")
    if not re.fullmatch(NAME_PATTERN, rule.name):
        raise InvalidRulesError(
            f"a house rule's name is up to 100 lower-case letters, digits and hyphens,"
            f" not {shown(rule.name)}"
        )
    if not "".join(rule.text.split()).isprintable():
        raise InvalidRulesError(f"the text of {kind} holds a character that cannot be printed")
    try:
        hash(rule)
    except TypeError as error:
        raise TypeError(f"{kind} must be immutable, as attrs.frozen makes it: {error}") from None

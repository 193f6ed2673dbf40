"""A rule of the user's own, and the checks on a list of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

import attrs

from ..support.arguments import collection, instance, sequence, shown, suggestion, wrong_type
from ..support.immutability_check import ComparedByFields, flaws
from ..words.language import Phrase
from .errors import InvalidRulesError, ParseError, PickominoError

if TYPE_CHECKING:
    from .actions import Ending, Steal, Take
    from .rules import Rules
    from .state import State

MYPY = False  # True to mypy alone.

NAME_PATTERN = "[a-z0-9-]{1,100}"
METHODS = (
    "dice",
    "rethrows",
    "total",
    "has_worm",
    "allows",
    "endings",
    "after",
    "scores",
    "places",
    "status",
    "worth",
)

# By id, the rules that have passed as values, and that Python would still let take an attribute.
_SEALED: WeakValueDictionary[int, HouseRule] = WeakValueDictionary()


class Status(NamedTuple):
    """A short text that a house rule shows to the players, such as ``"pot: 5"``."""

    rule: str
    """The name of the house rule."""
    seat: int | None
    """The seat that the text is about, or ``None`` if it is about the whole table."""
    text: str
    """The rule's own words, on one line. Escape them before you put them into markup."""


class HouseRule(ComparedByFields):
    """A rule of your own. Subclass it, name it, and override any of its methods.

    A rule is a value: its class is ``attrs.frozen``, or its instances have no attributes.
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

    # A subclass may give a string or a property. For that, mypy needs a property and Pyright Any.
    if MYPY:  # pragma: no cover

        @property
        def name(self) -> str: ...
        @property
        def text(self) -> str: ...
    else:
        name: Any
        """How records and rulings cite the rule: lower-case letters, digits and hyphens.
        It is a string, or a property that gives one."""
        text: Any
        """The rule as a sentence, likewise."""

    def dice(self, state: State, usual: int) -> int:
        """How many dice the mover has, 1 to 12. It sees the state as the turn starts."""
        return usual

    def rethrows(self, state: State, usual: int) -> int:
        """How often the mover may throw again, 0 to 3. It sees the state as the turn starts."""
        return usual

    def total(self, state: State, usual: int) -> int:
        """The points of the kept dice."""
        return usual

    def has_worm(self, state: State, usual: bool) -> bool:
        """Whether the kept dice meet C1, and so can win a tile."""
        return usual

    def allows(self, state: State, ending: Take | Steal) -> bool:
        """Whether the tile may be won. One that may not counts as out of reach."""
        return True

    def endings(self, state: State, usual: tuple[Ending, ...]) -> Iterable[Ending]:
        """The endings open to a player who stops: one or more, in any order.

        It may add a :class:`Take` of any face-up tile, a :class:`Steal` of any rival's tile, or
        :class:`Bust`. :meth:`allows` has shaped ``usual``, and is not asked about what is added.
        """
        return usual

    def after(self, state: State, ending: Ending, usual: State) -> State:
        """The state that the turn leaves: tiles, notes and who moves next, with no dice in play."""
        return usual

    def scores(self, state: State, usual: tuple[int, ...]) -> Iterable[int]:
        """Each seat's score, which the places follow."""
        return usual

    def places(self, state: State, usual: tuple[int, ...]) -> Iterable[int]:
        """Each seat's place, from 1 to the number of seats. Those in place 1 win."""
        return usual

    def status(self, state: State) -> Mapping[int | None, str]:
        """Return what the players should see of this rule, such as ``{None: "pot: 5"}``.

        Each key is a seat, or ``None`` for the whole table. Each text has 200 characters at most.
        A status never changes play, so a record does not check it.
        """
        return {}

    def worth(self, state: State, usual: tuple[float, ...]) -> Iterable[float]:
        """Return what each seat's position is worth in worms, for hints, bots and reviews.

        ``usual`` is the scores. Add what they leave out, such as a re-throw that is still unused.
        The worth never changes play, so a record does not check it.
        """
        return usual

    # A type checker would take the method as leave to set any attribute.
    if not TYPE_CHECKING:  # pragma: no branch

        def __setattr__(self, name: str, value: object) -> None:
            if id(self) in _SEALED:
                raise attrs.exceptions.FrozenInstanceError
            super().__setattr__(name, value)


def to_house_rules(house_rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    return tuple(house_rules_by_name(sequence(house_rules, "house_rules")).values())


def house_rules_by_name(house_rules: Iterable[HouseRule]) -> dict[str, HouseRule]:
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


def find_house_rule(name: str, known: Mapping[str, HouseRule]) -> HouseRule:
    """The rule that a file names. Only the caller supplies code: a file never makes us import."""
    if name not in known:
        cause = Phrase(
            "the house rule {name} is not among those given:"
            " a command takes it with --plugin, and a function with house_rules=",
            name=shown(name),
        )
        if known:
            cause = Phrase("{cause}; {more}", cause=cause, more=suggestion(name, known))
        raise ParseError(cause)
    return known[name]


def refuse_house_rules(rules: Rules, what: str, why: str) -> None:
    """Raise an error if the rules include a house rule, saying why `what` cannot follow one."""
    if rules.house_rules:
        name = rules.house_rules[0].name
        raise PickominoError(f"{what} cannot follow the house rule {name!r}: {why}")


def one_line_text(rule: HouseRule) -> str:
    """Return the rule's sentence with single spaces in place of line breaks and indentation."""
    return " ".join(rule.text.split())


def overrides(rule: HouseRule, method: str) -> bool:
    return getattr(getattr(rule, method), "__func__", None) is not vars(HouseRule)[method]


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
    for method in METHODS:
        if not callable(getattr(rule, method)):
            raise TypeError(f"{kind}.{method} hides the method of that name, so call it otherwise")
    _seal(rule)


def _seal(rule: HouseRule) -> None:
    """Odds are cached by the rules, and games compared by them, so a rule must be a value."""
    flaw = next(flaws(rule), None)
    if flaw is None and type(rule).__hash__ is None:
        flaw = "it has no hash"
    if flaw is not None:
        raise TypeError(
            f"{type(rule).__name__} must be immutable, as attrs.frozen makes it: {flaw}"
        )
    if hasattr(rule, "__weakref__"):
        _SEALED[id(rule)] = rule

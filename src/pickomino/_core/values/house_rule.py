"""The class that users subclass to write a house rule, and the checks on such rules."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

import attrs

from ..support.arguments import collection, instance, sequence, shown, suggestion, wrong_type
from ..support.immutability_check import ComparedByFields, reasons_not_immutable
from ..words.language import Phrase
from .errors import InvalidRulesError, ParseError, PickominoError

if TYPE_CHECKING:
    from .actions import Ending, Steal, Take
    from .rules import Rules
    from .state import State

MYPY = False  # mypy takes this name to be true. Python and other checkers do not.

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

# The rules that were found to be immutable, by their `id`. They refuse any new attribute.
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
    """A rule of your own. Subclass it, give it a name and a text, and override its methods.

    A rule must never change, so its class is ``attrs.frozen``, or its instances have no
    attributes. Each method must be a pure function, so what a rule remembers goes in
    :attr:`State.notes`. A method gets the state without its ``thrown`` dice. Its argument
    ``usual`` is the answer of the rule book, as changed by the house rules before this one.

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

    # A subclass may give `name` and `text` as strings or as properties. To accept both, mypy
    # needs them declared as properties, and Pyright needs them declared as `Any`.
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
        """The rule as a sentence for the players. It too is a string, or a property."""

    def dice(self, state: State, usual: int) -> int:
        """Return how many dice the mover has, 1 to 12. ``state`` is as the turn starts.

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
        return usual

    def rethrows(self, state: State, usual: int) -> int:
        """Return the mover's re-throws for this turn, 0 to 3. ``state`` is as the turn starts.

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
        return usual

    def total(self, state: State, usual: int) -> int:
        """Return the points of the kept dice under this house rule.

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
        return usual

    def has_worm(self, state: State, usual: bool) -> bool:
        """Return whether the kept dice count as having a worm, which a tile needs (C1).

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
        return usual

    def allows(self, state: State, ending: Take | Steal) -> bool:
        """Return whether the tile may be won. A forbidden tile counts as out of reach."""
        return True

    def endings(self, state: State, usual: tuple[Ending, ...]) -> Iterable[Ending]:
        """Return the endings that are open to a player who stops: one or more, in any order.

        You may add a :class:`Take` of any face-up tile, a :class:`Steal` of any rival's tile, or
        :class:`Bust`. ``usual`` already leaves out what any rule's :meth:`allows` forbids. An
        ending that you add is not checked against :meth:`allows`.
        """
        return usual

    def after(self, state: State, ending: Ending, usual: State) -> State:
        """Return the state once the turn has ended: its tiles, its notes and who moves next.

        It must have no dice in play. Make it from ``usual`` with ``attrs.evolve``.
        """
        return usual

    def scores(self, state: State, usual: tuple[int, ...]) -> Iterable[int]:
        """Return each seat's score under this house rule. The places follow these scores.

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
        return usual

    def places(self, state: State, usual: tuple[int, ...]) -> Iterable[int]:
        """Return each seat's place, from 1 to the number of seats. The seats in place 1 win.

        ``usual`` is the answer without this rule, and is returned unless you override the method.
        """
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

    # Type checkers must not see `__setattr__`, or they would allow any attribute to be set.
    if not TYPE_CHECKING:  # pragma: no branch

        def __setattr__(self, name: str, value: object) -> None:
            if id(self) in _SEALED:
                raise attrs.exceptions.FrozenInstanceError
            super().__setattr__(name, value)


def to_house_rules(house_rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    """Check a list of house rules, and return it as a tuple in the same order."""
    return tuple(house_rules_by_name(sequence(house_rules, "house_rules")).values())


def house_rules_by_name(house_rules: Iterable[HouseRule]) -> dict[str, HouseRule]:
    """Check the house rules that a caller gives, and return a dict from each one's name to it."""
    named: dict[str, HouseRule] = {}
    for rule in collection(house_rules, "house_rules"):
        _check_house_rule(rule)
        if rule.name in named:
            raise InvalidRulesError(
                Phrase("two house rules are named {name}", name=shown(rule.name))
            )
        named[rule.name] = rule
    return named


def find_house_rule(name: str, known: Mapping[str, HouseRule]) -> HouseRule:
    """Return `known[name]`, or raise a `ParseError` that says how to supply that house rule."""
    # Only the caller supplies code. A name in a file never makes us import anything.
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


def refuse_house_rules(rules: Rules, what: str | Phrase, why: str | Phrase) -> None:
    """Raise a `PickominoError` if the rules include a house rule.

    The message is "`what` cannot follow the house rule NAME: `why`", so `what` names a feature.
    """
    if rules.house_rules:
        name = repr(rules.house_rules[0].name)
        raise PickominoError(
            Phrase(
                "{what} cannot follow the house rule {name}: {why}", what=what, name=name, why=why
            )
        )


def one_line_text(rule: HouseRule) -> str:
    """Return the rule's sentence with single spaces in place of line breaks and indentation."""
    return " ".join(rule.text.split())


def overrides(rule: HouseRule, method: str) -> bool:
    """Return whether the rule has its own version of the `HouseRule` method with this name."""
    return getattr(getattr(rule, method), "__func__", None) is not vars(HouseRule)[method]


def _check_house_rule(rule: object) -> None:
    """Raise an error unless this is a well-formed, immutable house rule with a name and a text."""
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
            fix = "define it with def, or give it another name"
            if method == "dice":
                fix = f"give the number to Rules(dice=...), {fix}"
            raise TypeError(f"{kind}.{method} hides the method of that name: {fix}")
        if overrides(rule, method):
            _check_parameters(rule, method)
    _check_immutable_and_seal(rule)


def _check_parameters(rule: HouseRule, method: str) -> None:
    """Raise a `TypeError` if the rule's method cannot take the arguments that it will be given."""
    parameters = list(inspect.signature(getattr(HouseRule, method)).parameters)
    try:
        inspect.signature(getattr(rule, method)).bind(*parameters[1:])
    except TypeError:
        raise TypeError(
            f"{type(rule).__name__}.{method} must take ({', '.join(parameters)}), as the method of"
            " that name does. If it is a helper of your own, give it another name"
        ) from None


def _check_immutable_and_seal(rule: HouseRule) -> None:
    """Raise a `TypeError` if the rule can change, and otherwise forbid it new attributes."""
    # Odds are cached by the rules, and games are compared by them, so a rule must never change.
    reason = next(reasons_not_immutable(rule), None)
    if reason is None and type(rule).__hash__ is None:
        reason = "it has no hash"
    if reason is not None:
        raise TypeError(
            f"{type(rule).__name__} must be immutable, as attrs.frozen makes it: {reason}"
        )
    if hasattr(rule, "__weakref__"):
        _SEALED[id(rule)] = rule

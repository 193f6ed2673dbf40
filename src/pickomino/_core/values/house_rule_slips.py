"""Finding slips that would let a house rule load and then do nothing.

A slip is a misspelt method, such as `score`, or an option written as an attribute, such as
`steal = "never"`. A rule's own helpers and constants may have just such names. The difference is
that the rule's code uses those, while nothing ever uses a slip.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any

import attrs

from .errors import InvalidRulesError
from .house_rule import METHODS, HouseRule, overrides
from .options import Option

_ATTRIBUTE_READS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")
_KNOWN_NAMES = frozenset({"name", "text", *METHODS})


def refuse_slips(rule: HouseRule, options: Mapping[str, Option]) -> None:
    """Raise an `InvalidRulesError` if a house rule has a misnamed attribute that does nothing.

    That is a misspelt method such as `score`, or one of the game's `options` set as an attribute,
    such as `steal = "never"`. The message suggests the fix.
    """
    kind: type = type(rule)
    for name in _other_public_names(kind):
        if name in _attributes_read_by(kind):
            continue
        if fix := _fix_for_option(rule, name, options) or _fix_for_method(rule, name):
            raise InvalidRulesError(
                f"{kind.__name__}.{name} does nothing: {fix}"
                f" If it is the rule's own, call it _{name}"
            )


def _fix_for_option(rule: HouseRule, name: str, options: Mapping[str, Option]) -> str | None:
    """Return advice to use `Rules(option=...)` if the rule's attribute `name` mimics an option.

    It does if it is no method, and either is named like an option and holds one of its values, or
    has an option's very name without being a field. Otherwise return None. `options` holds the
    options of `Rules` by name.
    """
    option = _nearest(name, options)
    if option is None or callable(value := getattr(rule, name)):
        return None
    has_a_value_of_the_option = any(
        type(value) is type(each) and value == each for each in options[option].values
    )
    if has_a_value_of_the_option or (name == option and not _is_field(rule, name)):
        return (
            f"{option} is an option, so write"
            f" Rules({option}={value!r}, house_rules=[{type(rule).__name__}()])."
        )
    return None


def _fix_for_method(rule: HouseRule, name: str) -> str | None:
    """Return a hint if the rule's attribute `name` looks like a misspelt `HouseRule` method.

    The hint is a sentence such as "did you mean the method 'scores'?". Otherwise return None.
    """
    if _is_field(rule, name) or name.isupper():
        return None
    member = getattr(type(rule), name)
    if callable(member):
        meant = _nearest(name, METHODS)
    else:  # A constant looks less like a method, so only a missing or an extra "s" counts.
        meant = next((each for each in METHODS if each.rstrip("s") == name.rstrip("s")), None)
    if _takes_usual(member):
        # It is written like one of the methods, so even a distant name such as `get_scores` counts.
        meant = meant or next((method for method in METHODS if method in name.lower()), None)
        if meant is None and not any(overrides(rule, method) for method in METHODS):
            return f"a house rule's methods are {', '.join(METHODS)}."
    if meant is None or meant in vars(type(rule)):
        return None
    return f"did you mean the method {meant!r}?"


def _nearest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name of which this one is a likely misspelling, or None."""
    import difflib  # Most rules have no other names, and so do not need it.

    similar_in_length = [each for each in known if abs(len(each) - len(name)) <= 2]
    close = difflib.get_close_matches(name.lower(), similar_in_length, n=1, cutoff=0.75)
    return close[0] if close else None


def _is_field(rule: HouseRule, name: str) -> bool:
    kind: type = type(rule)
    return attrs.has(kind) and name in attrs.fields_dict(kind)


def _takes_usual(member: object) -> bool:
    """Return whether the member is a function with a parameter that is called `usual`."""
    code = getattr(member, "__code__", None)
    return code is not None and "usual" in code.co_varnames[: code.co_argcount]


def _other_public_names(kind: type) -> list[str]:
    """Return the public names that a rule's class defines or inherits beyond `HouseRule`'s."""
    names = {name for base in kind.__mro__ for name in vars(base)} - _KNOWN_NAMES
    return sorted(name for name in names if not name.startswith("_"))


@lru_cache(maxsize=64)
def _attributes_read_by(kind: type) -> frozenset[str]:
    """Return the names that the class's methods read directly on a variable, as in `self.name`."""
    import dis  # Most rules have no other names, and so do not need it.

    return frozenset(
        instruction.argval
        for code in _code_of_methods(kind)
        for previous, instruction in pairwise(dis.get_instructions(code))
        # The second attribute in a row, as in `state.rules.steal`, is not the rule's own.
        if instruction.opname in _ATTRIBUTE_READS and previous.opname not in _ATTRIBUTE_READS
    )


def _code_of_methods(kind: type) -> Iterator[CodeType]:
    """Yield the code of the class's methods and properties, and of the functions within them."""
    for base in kind.__mro__:
        for name, member in vars(base).items():
            if not name.startswith("__"):  # The methods that attrs writes read every field.
                yield from _code_within(_function_in(member))


def _function_in(member: Any) -> object:
    """Return the function inside a property, a static method or another decorator."""
    for wrapper_attribute in ("fget", "func", "__wrapped__"):
        if hasattr(member, wrapper_attribute):
            return _function_in(getattr(member, wrapper_attribute))
    return member


def _code_within(function_or_code: object) -> Iterator[CodeType]:
    """Yield a function's code and that of each function within it. Other objects have none."""
    code = getattr(function_or_code, "__code__", function_or_code)
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            yield from _code_within(constant)

"""A single position as a string: as JSON, or as one line of settings."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Literal

from .._core.support.arguments import instance
from .._core.values.house_rule import HouseRule
from .._core.values.state import State
from ._files.reading import to_text
from ._json import syntax
from ._json.reader import state_from_dict
from ._json.writer import state_to_dict
from ._strings import is_text_format
from ._text.position import read_position_line, write_position_line

_START_OF_A_POSITION = re.compile(
    r"""(?isx) \A \s*+ \{ .*? "format" \s*+ : \s*+ "pickomino-state"
    | \A (?: \s*+ \# [^\n]*+ )*+ \s*+ [^\n:\#]*? \b stacks \s*+ ="""
)


def dumps_state(state: State, *, format: Literal["json", "text"] = "json") -> str:
    """Return one position with its rules, as JSON or as one line. It has no seed, history or names.

    >>> from pickomino import records
    >>> records.dumps_state(State.setup([[22], [26]], kept="WWWW33"), format="text")
    'stacks=22 / 26, kept=33WWWW'
    >>> records.dumps_state(State.initial(2))
    '{"format": "pickomino-state", "version": 1, ...}'
    """
    instance(state, State, "the state")
    if is_text_format(format):
        return write_position_line(state)
    return json.dumps(state_to_dict(state))


def loads_state(
    text: str | bytes, *, encoding: str | None = None, house_rules: Iterable[HouseRule] = ()
) -> State:
    """Read a position in either of the forms that :func:`dumps_state` writes.

    >>> from pickomino import records
    >>> records.loads_state("steal=forced, stacks=22 / 26, kept=WWWW33").legal_actions()
    (Roll(), Steal(tile=26))

    :param encoding: the encoding of bytes that are not in UTF-8, UTF-16 or UTF-32.
    :param house_rules: the house rules that the position may name.
    :raises ParseError: if the text is no position, or the position contradicts itself.
    """
    text = to_text(text, encoding)
    if syntax.START.match(text):
        return state_from_dict(syntax.parse(text), house_rules=house_rules)
    return read_position_line(text, house_rules)


def starts_a_position(first_bytes: bytes) -> bool:
    """Return whether a file that begins with these bytes holds a position, and not a game."""
    text = first_bytes.decode(json.detect_encoding(first_bytes), "ignore")
    return bool(_START_OF_A_POSITION.match(text))

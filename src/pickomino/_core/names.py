"""Players' names."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .arguments import instance, sequence, shown
from .errors import PickominoError

MAX_NAME_LENGTH = 100

# Besides C0 and C1: line separators, the controls that reorder the text after them,
# and lone surrogates, which no file can hold.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def to_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """One checked name for each seat; `None` numbers the players."""
    if names is None:
        return tuple(f"Player {seat + 1}" for seat in range(players))
    checked = tuple(_to_name(name) for name in sequence(names, "the names"))
    if len(checked) != players:
        raise PickominoError(f"{players} players need {players} names, not {len(checked)}")
    for name in checked:
        if checked.count(name) > 1:
            raise PickominoError(f"two players are named {shown(name)}")
    return checked


def _to_name(name: str) -> str:
    if not instance(name, str, "a name").strip():
        raise PickominoError("a name cannot be blank")
    if len(name) > MAX_NAME_LENGTH:
        raise PickominoError(f"the name {shown(name)} is over {MAX_NAME_LENGTH} characters long")
    if _CONTROL.search(name):
        raise PickominoError(f"the name {shown(name)} holds a control character")
    return str.__str__(name)  # A plain str, whatever subclass came in.

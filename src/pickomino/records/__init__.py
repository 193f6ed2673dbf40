"""Save, share and replay games, as JSON for programs or as text for people.

Loading replays every action through the rules. Whatever is wrong with a record is a
:class:`~pickomino.ParseError` that says where and why.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import IO, Literal

from .._core.support.arguments import instance
from .._core.values.game import Game
from .._core.values.house_rule import HouseRule
from . import _strings
from ._archives import Entry, only_record, read, scan
from ._building.builder import apply_steps
from ._files import reading
from ._files.reading import to_text
from ._files.writing import OverwriteError, check_replaceable, replacing
from ._json.events import event_from_dict, event_to_dict
from ._json.reader import rules_from_dict, state_from_dict
from ._json.writer import rules_to_dict, state_to_dict, to_dict
from ._positions import dumps_state, loads_state
from ._record import Record, playable_game, to_record
from ._result import Result
from ._rows import rows
from ._saving import save, write
from ._tables.doubts import Answer, ColumnError, DoubtError
from ._tables.left_out import LeftOut
from ._tables.summary import TableSummary

__all__ = [
    "Answer",
    "ColumnError",
    "DoubtError",
    "Entry",
    "LeftOut",
    "OverwriteError",
    "Record",
    "Result",
    "TableSummary",
    "apply_text",
    "check_replaceable",
    "dumps",
    "dumps_state",
    "event_from_dict",
    "event_to_dict",
    "from_dict",
    "load",
    "loads",
    "loads_state",
    "read",
    "replacing",
    "rows",
    "rules_from_dict",
    "rules_to_dict",
    "save",
    "scan",
    "state_from_dict",
    "state_to_dict",
    "to_dict",
    "write",
]


def dumps(game: Game | Record, *, format: Literal["json", "text"] = "json") -> str:
    """Return a game's record as a string of JSON or text. It holds the seed, if there is one.

    >>> from pickomino import records
    >>> records.dumps(new_game(["Ann", "Bob"], seed=42), format="text")
    'version: 1\\nplayers: Ann, Bob\\nrules: standard\\nseed: 42\\n\\nend\\n'

    :raises PickominoError: if the game is past the limits of a record.
    """
    as_text = _strings.is_text_format(format)
    return _strings.record_to_string(to_record(game), as_text=as_text)


def loads(
    text: str | bytes, *, encoding: str | None = None, house_rules: Iterable[HouseRule] = ()
) -> Game:
    """Return the game in a JSON or text record. Without a seed, it has manual dice.

    For its tags, comments and result, or for several games, use :func:`read`.

    >>> from pickomino import records
    >>> records.loads("players: Ann, Bob\\n1. Ann: take 24").scores()
    (1, 0)

    :param encoding: the encoding of bytes that are not in UTF-8, UTF-16 or UTF-32, such as
        ``"cp1252"``.
    :param house_rules: the house rules that the record may name.
    """
    return playable_game(only_record(text, encoding, house_rules))


def load(
    path: str | os.PathLike[str] | IO[bytes],
    *,
    encoding: str | None = None,
    house_rules: Iterable[HouseRule] = (),
) -> Game:
    """Return the game in a JSON or text record file, whatever the file's name.

    >>> from pickomino import records
    >>> records.save(new_game(["Ann", "Bob"]), "game.json")
    >>> records.load("game.json").names
    ('Ann', 'Bob')

    :param path: the file's path, or an open binary stream such as an upload, which is read up to
        the size limit.
    :param encoding: as for :func:`loads`.
    :param house_rules: the house rules that the record may name.
    :raises OSError: if the file cannot be opened.
    """
    return loads(reading.whole(path), encoding=encoding, house_rules=house_rules)


def from_dict(data: object, *, house_rules: Iterable[HouseRule] = ()) -> Game:
    """Return the game in a dict from :func:`to_dict`, after replaying and checking every move.

    >>> from pickomino import records
    >>> game = new_game(2).apply(Roll())
    >>> records.from_dict(records.to_dict(game)) == game
    True

    :param house_rules: the house rules that the record may name.
    """
    return playable_game(Record.from_dict(data, house_rules=house_rules))


def apply_text(game: Game, text: str) -> Game:
    """Return the game after steps in the text form. If one of them fails, none is applied.

    >>> from pickomino import records
    >>> game = new_game(["Ann", "Bob"], manual_dice=True)
    >>> records.apply_text(game, "112335WW W, 123445 4, 445W 5, take 23").scores()
    (1, 0)

    :raises ParseError: for any failure. For an illegal step, the error is also an
        :class:`~pickomino.IllegalActionError`, with its ``reason``.
    """
    return apply_steps(instance(game, Game, "the game"), to_text(text))

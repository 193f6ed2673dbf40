"""Save, share and replay games, as JSON for programs or as text for people.

Loading replays every action through the rules. Whatever is wrong with a record is a
:class:`~pickomino.ParseError` that says where and why.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import IO, Literal

from .._core.arguments import instance, shown, suggestion
from .._core.errors import PickominoError
from .._core.game import Game
from .._core.state import State
from . import _files, _json, _text_reader, _text_writer, _turns
from ._dict_reader import from_dict, state_from_dict
from ._dict_writer import event_to_dict, state_to_dict, to_dict
from ._encodings import to_text

__all__ = [
    "apply_text",
    "dumps",
    "dumps_state",
    "event_to_dict",
    "from_dict",
    "load",
    "loads",
    "loads_state",
    "save",
    "state_from_dict",
    "state_to_dict",
    "to_dict",
]


def dumps(game: Game, *, format: Literal["json", "text"] = "json") -> str:
    """The game's record, which holds the seed if the game has one.

    :raises PickominoError: if the game has more actions than a record may hold.
    """
    if instance(format, str, "format") == "json":
        return json.dumps(to_dict(game))
    if format == "text":
        return _text_writer.write(game)
    hint = suggestion(format, ["json", "text"])
    raise PickominoError(f"there is no format {shown(format)}: {hint}")


def loads(text: str | bytes) -> Game:
    """The game in a record of either form. Without a seed, it has manual dice."""
    content = to_text(text)
    if content.lstrip().startswith("{"):
        return from_dict(_json.parse(content))
    return _text_reader.read(content)


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write the record in UTF-8: as text if the name ends in ``.txt``, otherwise as JSON.

    If saving fails, an earlier file of that name stays whole.
    """
    is_text = Path(path).suffix.lower() == ".txt"
    record = dumps(game, format="text") if is_text else f"{dumps(game)}\n"
    _files.replace(Path(path), record.encode())


def load(path: str | os.PathLike[str] | IO[bytes]) -> Game:
    """The game in a file of either form, whatever its name.

    :param path: or an open binary stream, such as an upload, which is read up to the size limit.
    :raises OSError: if the file cannot be opened.
    """
    return loads(_files.read(path))


def dumps_state(state: State) -> str:
    """One position as JSON. It holds no seed, history or names."""
    return json.dumps(state_to_dict(state))


def loads_state(text: str | bytes) -> State:
    """The position that :func:`dumps_state` wrote."""
    return state_from_dict(_json.parse(to_text(text)))


def apply_text(game: Game, text: str) -> Game:
    """The game after steps in the text form: all of them, or none and an error.

    >>> from pickomino import records
    >>> game = new_game(["Ann", "Bob"], manual_dice=True)
    >>> records.apply_text(game, "112335WW W, 123445 4, 445W 5, take 23").scores()
    (1, 0)

    :raises ParseError: for any failure. For an illegal step, the error is also an
        :class:`~pickomino.IllegalActionError`, with its ``reason``.
    """
    return _turns.apply_steps(instance(game, Game, "the game"), to_text(text))

"""Writing games to files, without losing what is there."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from .._core.support.arguments import instance, wrong_type
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from . import _forms
from ._appending import separator_after
from ._files.naming import Form, form_of
from ._files.writing import appending, replacing
from ._losses import loss_of
from ._record import Record, to_record


def save(item: Game | Record, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write one game in UTF-8: as text if the name ends in ``.txt``, otherwise as JSON.

    A further ``.gz`` packs it. If saving fails, an earlier file of that name stays whole.

    >>> from pickomino import records
    >>> records.save(new_game(["Ann", "Bob"]), "game.txt")

    :param overwrite: replace the file, whatever it holds.
    :raises PickominoError: for a spreadsheet's suffix, or if the file holds more than ``item``
        brings: several games; tags, comments or a result, where ``item`` is a bare game; or
        something that is no record.
    """
    name, record = os.fspath(path), to_record(item)
    form = form_of(name)
    text = _forms.written(record, as_text=form.is_text).removesuffix("\n")
    if not instance(overwrite, bool, "overwrite") and _has_content(name):
        loss = loss_of(name, is_bare=isinstance(item, Game))
        if loss:
            raise PickominoError(f"{name} {loss}, or pass overwrite=True")
    with replacing(name) as file:
        form.write(file, [f"{text}\n"])


def write(
    items: Iterable[Record | Game], path: str | os.PathLike[str], *, append: bool = False
) -> None:
    """Write an archive of these games, in the form that :func:`save` gives that name.

    If anything fails, an earlier file of that name stays whole.

    >>> from pickomino import records
    >>> records.write((new_game(2, seed=seed) for seed in range(2)), "season.txt.gz")
    >>> records.write([new_game(2, seed=2)], "season.txt.gz", append=True)
    >>> [record.game.seed for record in records.read("season.txt.gz")]
    [0, 1, 2]

    :param append: add the games to those in the file, which stay as they are, byte for byte.
    :raises PickominoError: for a spreadsheet's suffix, or if games that are added to the file
        could not be read back from it.
    """
    if not isinstance(items, Iterable):
        raise wrong_type("the games", "an iterable of games or records", items)
    name = os.fspath(path)
    form = form_of(name)
    if instance(append, bool, "append") and _has_content(name):
        separator = separator_after(name, form)
        with appending(name) as file:
            form.write(file, _texts(items, form, separator))
    else:
        with replacing(name) as file:
            form.write(file, _texts(items, form))


def _texts(items: Iterable[Record | Game], form: Form, separator: str = "") -> Iterator[str]:
    for item in items:
        yield f"{separator}{_forms.written(to_record(item), as_text=form.is_text)}\n"
        separator = ""


def _has_content(name: str) -> bool:
    return os.path.isfile(name) and os.path.getsize(name) > 0  # noqa: PTH113, PTH202

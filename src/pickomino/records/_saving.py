"""`save` and `write`, which put games in files and lose nothing that is there."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import chain, islice
from typing import IO

from .._core.support.arguments import instance, wrong_type
from .._core.values.errors import ParseError, PickominoError
from .._core.values.game import Game
from .._core.values.history import split_turns
from .._core.words.language import listed
from . import _strings
from ._appending import separator_after
from ._archives import scan
from ._files.forms import form_for_name
from ._files.writing import OverwriteError, appending, replacing, replacing_after_check
from ._record import Record, has_own_result, to_record


def save(item: Game | Record, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write one game to a file in UTF-8: as text if the name ends in ``.txt``, or else as JSON.

    A further ``.gz`` packs it. The file may be new, empty, or an earlier save of the same game.
    If saving fails, an earlier file of that name stays whole.

    >>> from pickomino import records
    >>> records.save(new_game(["Ann", "Bob"]), "game.txt")

    :param overwrite: replace the file, whatever it holds.
    :raises OverwriteError: if the file holds another game, several games, or something that is no
        record; or if it holds tags, comments or a result, and ``item`` is a bare game.
    :raises PickominoError: if the name has a spreadsheet's suffix.
    """
    name, record = os.fspath(path), to_record(item)
    instance(overwrite, bool, "overwrite")
    form = form_for_name(name)
    text = _strings.record_to_string(record, as_text=form.is_text).removesuffix("\n")

    def check_content(old_file: IO[bytes]) -> None:
        """Raise `OverwriteError` if `overwrite` is off and saving would lose data in the file."""
        if not overwrite and (loss := _describe_loss(old_file, item)):
            raise OverwriteError(f"{name} {loss}, or pass overwrite=True")

    with replacing_after_check(name, check_content) as file:
        form.write(file, [f"{text}\n"])


def write(
    items: Iterable[Record | Game],
    path: str | os.PathLike[str],
    *,
    append: bool = False,
    overwrite: bool = False,
) -> None:
    """Write many games to one file: as text if the name ends in ``.txt``, or else as JSON.

    If anything fails, an earlier file of that name stays whole.

    >>> from pickomino import records
    >>> records.write((new_game(2, seed=seed) for seed in range(2)), "season.txt.gz")
    >>> records.write([new_game(2, seed=2)], "season.txt.gz", append=True)
    >>> [record.game.seed for record in records.read("season.txt.gz")]
    [0, 1, 2]

    :param append: add the games to those in the file, which stay as they are, byte for byte.
    :param overwrite: replace a file that has content.
    :raises OverwriteError: if the file has content, and neither ``append`` nor ``overwrite`` is
        given. This is checked before the first of the ``items`` is taken.
    :raises PickominoError: if the name has a spreadsheet's suffix, if appended games could not
        be read back, or if there are no games to put in the place of the file's content.
    """
    if not isinstance(items, Iterable):
        raise wrong_type("the games", "an iterable of games or records", items)
    instance(append, bool, "append")
    if instance(overwrite, bool, "overwrite") and append:
        raise PickominoError("pass append=True or overwrite=True, not both")
    name = os.fspath(path)
    form = form_for_name(name)
    if append:
        opened = appending(name, lambda file: form.encode(separator_after(file, name, form)))
    else:
        opened = replacing(name, overwrite=overwrite)
    with opened as file:
        texts = (_strings.record_to_string(to_record(item), as_text=form.is_text) for item in items)
        form.write(file, (f"{text}\n" for text in texts))


def _describe_loss(old_file: IO[bytes], item: Game | Record) -> str | None:
    """Say what saving the item over the file would lose and how to keep it, or return `None`.

    The words go on from the file's name, as in "holds several games, ...".
    """
    new = to_record(item)
    try:
        entries = list(islice(scan(old_file, house_rules=new.game.start.rules.house_rules), 2))
        if len(entries) > 1 and any(entry.names for entry in entries):
            return "holds several games, which would be lost: use write with append=True"
        if not entries:
            raise ParseError("it holds no game")
        old = entries[0].record()
    except ParseError as error:
        return f"cannot be read as this game ({error}), and would be lost: choose another name"
    if not _is_same_game(old, new):
        return "holds another game, which would be lost: choose another name"
    extras = {"tags": old.tags, "comments": old.comments, "a result": has_own_result(old)}
    lost = [what for what, is_there in extras.items() if is_there]
    if lost and isinstance(item, Game):
        return f"holds {listed(lost)}, which would be lost: save record.with_game(game)"
    return None


def _is_same_game(old: Record, new: Record) -> bool:
    """Return whether `new` is the game in `old`, though perhaps at another point in its play."""
    saved, game = old.game, new.game
    # The start holds the rules.
    if (saved.names, saved.start, saved.seed) != (game.names, game.start, game.seed):
        return False
    if game.seed is not None:
        return True
    # Without a seed, only what happened tells two games among the same players apart.
    if old.noted_scores is not None:
        return old.noted_scores == new.noted_scores
    earlier_turns = list(split_turns(saved.history))[:-1]  # The last may have been corrected.
    earlier_actions = tuple(chain.from_iterable(earlier_turns))
    return game.history[: len(earlier_actions)] == earlier_actions

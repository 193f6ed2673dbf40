"""One record to and from a string, in either form."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from itertools import islice

from .._core.values.errors import ParseError, PickominoError
from .._core.values.house_rule import HouseRule
from ._failures import SEVERAL_GAMES, Place, failure
from ._json import reader as json_reader
from ._json import syntax
from ._json import writer as json_writer
from ._json.shapes import field, items, typed
from ._limits import check_size
from ._record import Record, version_of
from ._text import boundaries, spreadsheet
from ._text import reader as text_reader
from ._text import writer as text_writer
from ._text.lines import Raw, limited, numbered


def parsed(text: str, house_rules: Sequence[HouseRule]) -> Record:
    if syntax.START.match(text):
        return from_lines([(1, text)], house_rules)
    lines = limited(spreadsheet.as_text(numbered([text])))
    try:
        return text_reader.read(lines, house_rules)
    except ParseError as error:
        for game, *_ in islice(boundaries.games(iter(lines)), 1, 2):
            start = game[0][0]
            if (error.line or 0) >= start and boundaries.has_players(game):
                raise failure(Place(start, 1), SEVERAL_GAMES) from None
        raise


def from_lines(lines: list[Raw], house_rules: Sequence[HouseRule]) -> Record:
    if is_json(lines):
        return Record.from_dict(syntax.parse(joined(lines)), house_rules=house_rules)
    return text_reader.read(limited(lines), house_rules)


def names(lines: list[Raw], house_rules: Sequence[HouseRule]) -> Sequence[str]:
    if not is_json(lines):
        return text_reader.read_names(lines, house_rules)
    return items(field(_object_in(lines), "$", "players", list), "$.players", str)


def tags(lines: list[Raw]) -> Mapping[str, str]:
    if not is_json(lines):
        return text_reader.read_tags(lines)
    return json_reader.texts(_object_in(lines).get("tags", {}), "$.tags")


def count_endings(lines: list[Raw]) -> int:
    """In a JSON record's history."""
    history = field(_object_in(lines), "$", "history", list)
    return sum(str(text).lstrip().lower().startswith(("take", "steal", "bust")) for text in history)


def _object_in(lines: list[Raw]) -> dict[str, object]:
    return typed(syntax.parse(joined(lines)), "$", dict)


def is_json(lines: list[Raw]) -> bool:
    return bool(syntax.START.match(lines[0][1]))


def joined(lines: list[Raw]) -> str:
    return "".join([text for _, text in lines])


def written(record: Record, *, as_text: bool) -> str:
    """Refuses what could not be read again, which takes vast tags or comments."""
    text = text_writer.write(record) if as_text else json.dumps(json_writer.to_dict(record))
    if version_of(record) > 1:
        try:
            check_size(text + "\n\n")
            if not as_text:
                syntax.check_limits(text)
        except ParseError as error:
            raise PickominoError(f"cannot write it: {error}") from None
    return text

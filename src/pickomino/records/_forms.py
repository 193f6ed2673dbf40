"""One record to and from a string, in either form."""

from __future__ import annotations

import json

from .._core.values.errors import ParseError, PickominoError
from ._json import reader as json_reader
from ._json import syntax
from ._json import writer as json_writer
from ._limits import check_size
from ._record import Record, version_of
from ._text import reader as text_reader
from ._text import writer as text_writer
from ._text.boundaries import end_of_game


def parsed(text: str) -> Record:
    if _is_json(text):
        return json_reader.record_from_dict(syntax.parse(text))
    return text_reader.read(text)


def start_of_second_game(text: str) -> int | None:
    if not _is_json(text):
        return end_of_game(text, len(text))
    end = syntax.end_of_object(text, text.index("{"))
    return end if end and text[end] == "{" else None


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def written(record: Record, *, as_text: bool) -> str:
    """Refuses what could not be read again, which takes vast tags or comments."""
    text = text_writer.write(record) if as_text else json.dumps(json_writer.to_dict(record))
    if version_of(record) > 1:
        try:
            check_size(text + "\n\n")
            if not as_text:
                syntax.check_commas(text)
        except ParseError as error:
            raise PickominoError(f"cannot write it: {error}") from None
    return text

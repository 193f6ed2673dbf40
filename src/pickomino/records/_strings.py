"""Writing one record as a string, in either form."""

from __future__ import annotations

import json

from .._core.support.arguments import instance, shown, suggestion
from .._core.values.errors import ParseError, PickominoError
from ._json import syntax
from ._json import writer as json_writer
from ._limits import check_size
from ._record import Record, version_of
from ._text import writer as text_writer


def is_text_format(format: str) -> bool:
    """Return whether a caller's `format` is "text", and refuse any but that and "json"."""
    if instance(format, str, "format") not in ("json", "text"):
        hint = suggestion(format, ["json", "text"])
        raise PickominoError(f"there is no format {shown(format)}: {hint}")
    return format == "text"


def record_to_string(record: Record, *, as_text: bool) -> str:
    """Return a record as text or as JSON, and refuse one that is too large to be read again."""
    text = text_writer.write(record) if as_text else json.dumps(json_writer.to_dict(record))
    if version_of(record) > 1:
        try:
            check_size(text + "\n\n")
            if not as_text:
                syntax.check_limits(text)
        except ParseError as error:
            raise PickominoError(f"cannot write it: {error}") from None
    return text

"""What saving one game over a file would cost."""

from __future__ import annotations

from itertools import islice

from .._core.values.errors import ParseError
from .._core.words.language import listed
from ._archives import Entry
from ._building.draft import Draft, Turn
from ._files import reading
from ._finding import Found, games_in
from ._json import syntax
from ._json.shapes import GAME, typed
from ._record import has_own_result


def loss_of(name: str, *, is_bare: bool) -> str | None:
    """The loss and the way on that avoids it, as the end of a sentence about the file."""
    try:
        found = list(islice(games_in(name, None, ()), 2))
        entries = [Entry(1, each.line, each, ()) for each in found]
        if len(entries) > 1 and any(entry.names for entry in entries):
            return "holds several games, which would be lost: use write with append=True"
        if not entries:
            if reading.whole(name).strip():
                raise ParseError("it holds no game")
            return None
        has = _extras_under_house_rules(found[0]) or _extras(entries[0])
    except ParseError as error:
        return f"is no record that can be read ({error}), and would be lost: choose another name"
    lost = [what for what, it in zip(("tags", "comments", "a result"), has, strict=True) if it]
    if is_bare and lost:
        return f"holds {listed(lost)}, which would be lost: save record.with_game(game)"
    return None


def _extras(entry: Entry) -> tuple[object, object, object]:
    record = entry.record()
    return record.tags, record.comments, has_own_result(record)


def _extras_under_house_rules(found: Found) -> tuple[object, object, object] | None:
    """Such a game is not replayed, since its rules may be unknown here or have changed."""
    if found.fault:
        return None
    if isinstance(found, Draft):
        rules = found.headers.get("rules")
        if not rules or "house" not in rules.text.lower():
            return None
        has_result = "forfeited" in found.headers or any(type(i) is not Turn for i in found.body)
        return found.tags, found.comments, has_result
    data = typed(syntax.parse(found.text), "$", dict)
    if data.get("format") != GAME or not typed(data.get("rules", {}), "$.rules", dict).get(
        "house_rules"
    ):
        return None
    return data.get("tags"), data.get("comments"), data.get("result") or data.get("forfeited")

"""A list of games for the page, with each one's result and the standings over all of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from pickomino import league, records, wire


class Listed(TypedDict):
    """One game of a table or an upload. It has no result while it is open, or if it has a fault."""

    number: int
    names: list[str]
    tags: dict[str, str]
    result: wire.ResultView | None
    fault: str | None


class Standing(TypedDict):
    """One player's row of the standings."""

    name: str
    finished: int
    wins: float
    mean_place: float | None
    mean_worms: float | None


class Games(TypedDict):
    """A list of games. A table's standings leave out a faulty game, and an upload's are null."""

    games: list[Listed]
    standings: list[Standing] | None


def standing_view(row: league.Standing) -> Standing:
    return {
        "name": row.name,
        "finished": row.finished,
        "wins": row.wins,
        "mean_place": row.mean_place,
        "mean_worms": row.mean_worms,
    }


def standings_of(games: Iterable[records.Record]) -> list[Standing]:
    return [standing_view(row) for row in league.standings(games)]


def listed(number: int, record: records.Record, language: str = "en") -> Listed:
    """Return the line of a list for that game, with its outcome in the language."""
    end = wire.view(record, since=record.game.ply, language=language)
    return {
        "number": number,
        "names": end["names"],
        "tags": dict(record.tags),
        "result": end["result"],
        "fault": None,
    }


def listed_as_faulty(entry: records.Entry, fault: str) -> Listed:
    """Return the line of a list for a game that cannot be read, with the fault as its text."""
    names, tags = list(entry.names), dict(entry.tags)
    return {"number": entry.number, "names": names, "tags": tags, "result": None, "fault": fault}

"""Several games at a glance: each one's result, and the standings over all."""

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
    """A row of `league.standings`."""

    name: str
    finished: int
    wins: float
    mean_worms: float | None


class Games(TypedDict):
    """There are no standings if a game is faulty, since they would be wrong without it."""

    games: list[Listed]
    standings: list[Standing] | None


def standings_of(games: Iterable[records.Record]) -> list[Standing]:
    return [
        {"name": row.name, "finished": row.finished, "wins": row.wins, "mean_worms": row.mean_worms}
        for row in league.standings(games)
    ]


def listed(number: int, record: records.Record) -> Listed:
    end = wire.view(record, since=record.game.ply)
    return {
        "number": number,
        "names": end["names"],
        "tags": dict(record.tags),
        "result": end["result"],
        "fault": None,
    }


def listed_as_faulty(entry: records.Entry, fault: str) -> Listed:
    names, tags = list(entry.names), dict(entry.tags)
    return {"number": entry.number, "names": names, "tags": tags, "result": None, "fault": fault}

"""A list of games for the page, with each one's result and the standings over all of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict

from pickomino import league, records, wire


class Listed(TypedDict):
    """One game of a table or an upload. It has no result while it is open, or if it has a fault.

    `missed_turns` says for each player how many of their last turns in a row a bot played for them.
    """

    number: int
    names: list[str]
    tags: dict[str, str]
    result: wire.ResultView | None
    fault: str | None
    missed_turns: list[int]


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
    """Return a player's name, finished games, wins, mean place and mean worms as a JSON dict."""
    return {
        "name": row.name,
        "finished": row.finished,
        "wins": row.wins,
        "mean_place": row.mean_place,
        "mean_worms": row.mean_worms,
    }


def standings_of(games: Iterable[records.Record]) -> list[Standing]:
    """Return the league standings over those games, as one JSON dict for each player."""
    return [standing_view(row) for row in league.standings(games)]


def listed(number: int, record: records.Record, language: str = "en") -> Listed:
    """Return a JSON dict that sums up a game for a list: its number, players, tags and result."""
    end = wire.view(record, since=record.game.ply, language=language)
    return {
        "number": number,
        "names": end["names"],
        "tags": dict(record.tags),
        "result": end["result"],
        "fault": None,
        "missed_turns": _count_missed_turns(record),
    }


def _count_missed_turns(record: records.Record) -> list[int]:
    """Return for each player how many of their last turns in a row a bot played for them."""
    missed, bots_turns = [0] * len(record.game.names), set(record.stand_in_turns)
    if bots_turns:  # Going through the turns is slow, and most games need none of it.
        for turn in record.game.turns():
            missed[turn.player] = missed[turn.player] + 1 if turn.number in bots_turns else 0
    return missed


def listed_as_faulty(entry: records.Entry, fault: str) -> Listed:
    """Return a JSON dict that sums up an unreadable game for a list of games.

    It has the entry's number, players and tags, no result, and the error message `fault`.
    """
    names, tags = list(entry.names), dict(entry.tags)
    return {
        "number": entry.number,
        "names": names,
        "tags": tags,
        "result": None,
        "fault": fault,
        "missed_turns": [0] * len(names),
    }

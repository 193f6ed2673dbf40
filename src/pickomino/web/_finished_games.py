"""The list of a table's finished games and its standings, for which each game is replayed once."""

from __future__ import annotations

import asyncio
import functools
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import pickomino as pk
from pickomino import league

from ._listings import Games, Listed, listed, standing_view
from ._refusals import Refusal, body_for
from ._store import Store
from ._table import Table
from ._table_rows import DAMAGED_ROW_ERRORS, record_from_json
from ._threads import RULE_TIME_LIMIT, TookTooLong, run_in_thread

GamesFrom: TypeAlias = Callable[[int], Awaitable[dict[int, bytes]]]
"""A function that reads a table's stored games by their numbers, from a given number on."""


class FinishedGames:
    """What one table's games have come to. It keeps their results, and not their moves."""

    def __init__(self, house_rules: Sequence[pk.HouseRule]) -> None:
        """Begin an empty list of a table's results, whose games may name those house rules."""
        self._house_rules = house_rules
        self._season = league.Season()
        self._listed_by_language: dict[str, list[Listed]] = {tag: [] for tag in pk.LANGUAGES}
        self._next_number = 0
        self._lock = asyncio.Lock()  # When a game ends, every page asks at once.

    async def listing(self, games_from: GamesFrom, language: str) -> Games:
        """Return a JSON dict with the result of each finished game, and the standings.

        Only games that are new since the last call are read by `games_from`. A game that cannot
        be replayed is listed with its fault, and counts in no standings.
        """
        async with self._lock:
            for number, stored in (await games_from(self._next_number)).items():
                await self._add(number, stored)
                self._next_number = number + 1
            return {
                "games": list(self._listed_by_language[language]),
                "standings": [standing_view(row) for row in self._season.standings()],
            }

    async def _add(self, number: int, stored: bytes) -> None:
        """Replay the JSON record of game `number`, and add it to the cached results and standings.

        If it cannot be replayed in time or at all, it is listed with the error instead.
        """
        replay = functools.partial(self._replay_and_count, number, stored)
        try:
            by_language = await run_in_thread(replay, RULE_TIME_LIMIT)
        except (pk.PickominoError, TookTooLong) as error:
            by_language = {tag: _marked(number, stored, error, tag) for tag in pk.LANGUAGES}
        for language, game in by_language.items():
            self._listed_by_language[language].append(game)

    def _replay_and_count(self, number: int, stored: bytes) -> dict[str, Listed]:
        """Replay a game's JSON record, add it to the standings, and return its summaries.

        There is one for each language, with the game's number, players, tags and result.
        """
        record = record_from_json(stored, self._house_rules)
        by_language = {language: listed(number, record, language) for language in pk.LANGUAGES}
        self._season.add(record)
        return by_language


async def stored_games(table: Table, store: Store, first: int = 0) -> dict[int, bytes]:
    """Return the JSON records of the table's finished games by game number, oldest first.

    Games whose number is below `first` are left out.
    """
    games = await store.finished_games(table.key, first)
    # A table of an earlier release holds its last game itself, until its next change.
    games |= {number: each for number, each in table.records_as_json().items() if number >= first}
    return games


def names_and_tags(stored: bytes) -> tuple[list[str], dict[str, str]]:
    """Return a stored game's players and tags without replaying it, or nothing if it is damaged."""
    try:
        data = json.loads(stored)
        tags = {key: str(text) for key, text in data["tags"].items()}
        return [str(name) for name in data["players"]], tags
    except DAMAGED_ROW_ERRORS:
        return [], {}


def _marked(
    number: int, stored: bytes, error: pk.PickominoError | Refusal, language: str
) -> Listed:
    """Return a JSON dict that sums up, for a list of games, one that cannot be replayed.

    It has the game's number, the players and tags from its JSON record `stored`, no result, and the
    error's message in `language`.
    """
    names, tags = names_and_tags(stored)
    fault = body_for(error, language)["message"]
    return {
        "number": number,
        "names": names,
        "tags": tags,
        "result": None,
        "fault": fault,
        "missed_turns": [0] * len(names),
    }

"""The routes that look back on a table's games: the list, replays, reviews and downloads."""

from __future__ import annotations

import contextlib
import functools
import re
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import records, rooms

from ._finished_games import FinishedGames, names_and_tags, stored_games
from ._guards import number_in, owner_of
from ._live_table import LiveTable, run_rules_of
from ._open_tables import open_tables_of, requested_table
from ._refusals import Refusal, known_language, language_of
from ._replays import replay_of
from ._reviews import review_of
from ._settings import settings_of
from ._table_rows import as_json_line, record_from_json
from ._threads import TookTooLong, run_in_thread, run_slow_work

_T = TypeVar("_T")
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


async def list_games(request: Request) -> Response:
    """Respond with JSON that lists the requested table's finished games and its standings."""
    live, language = await _table_unless_closed(request), known_language(language_of(request))
    games_from = functools.partial(_finished_games, request, live)
    if live:
        return JSONResponse(await live.finished_games.listing(games_from, language))
    # A closed table is not in memory, so all its games are replayed, which is slow work.
    async with request.app.state.slow_work_slots:
        finished = FinishedGames(settings_of(request).house_rules)
        return JSONResponse(await finished.listing(games_from, language))


async def replay_game(request: Request) -> Response:
    """Respond with the turn-by-turn replay, as JSON, of the finished game that the URL names."""
    return await _answer_about_game(request, replay_of)


async def review_game(request: Request) -> Response:
    """Respond with the mistakes and the luck, as JSON, in the finished game that the URL names."""
    return await _answer_about_game(request, review_of, is_review=True)


async def review_last_game(request: Request) -> Response:
    """Respond with the JSON review of the table's last game, or refuse while a game is running."""
    live = await requested_table(request)
    if live.table.room.mover:
        raise Refusal("not_over")
    record = await _current_record(live)
    review = await _run_replay(
        request, live, lambda: review_of(record, language_of(request)), is_review=True
    )
    return JSONResponse(review)


async def download_current_game(request: Request) -> Response:
    """Respond with the requested table's running or last game as a text file to download."""
    live = await requested_table(request)
    record = await _current_record(live)
    number = int(record.tags["round"])
    # A game that has ended has the date of its end, though the table may have changed since.
    ended = await stored_games(live.table, open_tables_of(request).store, number)
    date = names_and_tags(ended.get(number, b""))[1].get("date", live.table.date)

    def write_text() -> str:
        """Return the game's record as text, with a `date` tag added if it has none."""
        dated = attrs.evolve(record, tags={"date": date, **record.tags})
        return records.dumps(dated, format="text")

    text = await run_rules_of(live.table, write_text)
    return _attachment(request, text, date, f"-game-{number}.txt")


async def download_all_games(request: Request) -> Response:
    """Respond with all the requested table's finished games as one file to download.

    The file is a text archive, or JSON Lines if the table or one of its games cannot be loaded.
    """
    live, house_rules = await _table_unless_closed(request), settings_of(request).house_rules
    games = await _finished_games(request, live)
    if not games:
        raise Refusal("not_over", words="no_finished_game")
    date = names_and_tags(games[max(games)])[1].get("date", "")
    if live:
        with contextlib.suppress(pk.PickominoError, TookTooLong):
            text = await _run_replay(request, live, lambda: _as_text(games.values(), house_rules))
            return _attachment(request, text, date, ".txt")
    return _attachment(request, b"".join(map(as_json_line, games.values())), date, ".jsonl")


def _as_text(games: Iterable[bytes], house_rules: tuple[pk.HouseRule, ...]) -> str:
    """Replay stored games, and return them as one archive in the text form."""
    replayed = (record_from_json(stored, house_rules) for stored in games)
    return "\n".join(records.dumps(record, format="text") for record in replayed)


def _attachment(request: Request, content: str | bytes, date: str, ending: str) -> Response:
    """Return a response that downloads `content` as the file `pickomino-DATE-CODE` plus `ending`.

    The code is a short hash of the table's key in the URL. Today replaces a malformed `date`.
    """
    code = owner_of(request.path_params["key"])[:6]  # Unlike the key, it opens nothing.
    name = f"pickomino-{date if _DATE.fullmatch(date) else time.strftime('%Y-%m-%d')}-{code}"
    headers = {"Content-Disposition": f"attachment; filename={name}{ending}"}
    return PlainTextResponse(content, headers=headers)


async def _current_record(live: LiveTable) -> records.Record:
    """Return the record of the running or the last game, or refuse before the first game."""
    room = live.table.room
    record = await run_rules_of(live.table, lambda: room.record)
    if record is None:
        raise rooms.RoomError("not_started")
    return record


async def _table_unless_closed(request: Request) -> LiveTable | None:
    """Return the requested table, or `None` if it cannot be opened but has finished games.

    Those games can still be listed, replayed and downloaded. Without any, the table is refused.
    """
    try:
        return await requested_table(request)
    except Refusal:
        if await _finished_games(request, None):
            return None
        raise


async def _finished_games(
    request: Request, live: LiveTable | None, first: int = 0
) -> dict[int, bytes]:
    """Return the JSON records of the requested table's games, by number from `first` on.

    `live` is that table, or `None` if it cannot be opened.
    """
    store = open_tables_of(request).store
    if live is None:
        return await store.finished_games(request.path_params["key"], first)
    return await stored_games(live.table, store, first)


async def _answer_about_game(
    request: Request, build: Callable[[records.Record, str], object], *, is_review: bool = False
) -> Response:
    """Load the finished game that the URL names, and respond with `build(record, language)`.

    `build` runs in a thread with a time limit, and its result is sent as JSON.
    """
    live, house_rules = await _table_unless_closed(request), settings_of(request).house_rules
    number = number_in(request.path_params["number"])
    stored = (await _finished_games(request, live, number)).get(number)
    if stored is None:
        raise Refusal("no_such_game")

    def answer() -> Response:
        """Replay the stored game, and return a JSON response with what `build` returns for it."""
        return JSONResponse(build(record_from_json(stored, house_rules), language_of(request)))

    return await _run_replay(request, live, answer, is_review=is_review)


async def _run_replay(
    request: Request, live: LiveTable | None, work: Callable[[], _T], *, is_review: bool = False
) -> _T:
    """Run slow work on a table's past games in a thread, within the server's `think_limit`."""
    if live is None:
        return await run_slow_work(request, work)
    # A review takes seconds, and a replay or a download should not wait for it.
    lock = live.review_lock if is_review else live.replay_lock
    return await run_in_thread(work, settings_of(request).think_limit, lock=lock)


_ROOM = "/api/rooms/{key}"
ROUTES: list[BaseRoute] = [
    Route(f"{_ROOM}/games", list_games),
    Route(f"{_ROOM}/games/{{number}}", replay_game),
    Route(f"{_ROOM}/games/{{number}}/review", review_game),
    Route(f"{_ROOM}/review", review_last_game),
    Route(f"{_ROOM}/record", download_current_game),
    Route(f"{_ROOM}/records", download_all_games),
]

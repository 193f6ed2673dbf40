"""The routes that list, replay and review the games of an uploaded file. They store nothing."""

from __future__ import annotations

import codecs
import io
import itertools
import json
import zipfile
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TypedDict

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import records

from ._guards import body_of, number_in, optional, parsed
from ._json import ascii_json_response
from ._limits import MAX_RECORD_BYTES, MAX_TURNS, check_length, too_long
from ._listings import Games, Listed, listed, listed_as_faulty, standings_of
from ._refusals import Refusal, body_for, language_of
from ._replays import Replay, replay_of
from ._reviews import Review, review_of
from ._settings import settings_of
from ._threads import run_slow_work

_GZIP_SIGNATURE = b"\x1f\x8b"
_MAX_UNPACKED_BYTES = 4 * 1024 * 1024
_MAX_LISTING_LENGTH = 1_000_000  # A heading's names and tags are repeated for each game below it.
# Python knows more encodings, but some of those are not meant for files and take quadratic time.
_ENCODINGS = [*(f"cp{page}" for page in range(1250, 1259)), "mac_roman"]


class DoubtAnswer(TypedDict):
    """One way to answer a doubt. To give it, send the file again with `answer` as `?answer=`."""

    label: str
    answer: str


class Doubt(TypedDict):
    """A question that must be answered before a spreadsheet can be read."""

    question: str
    answers: list[DoubtAnswer]


class UploadedGames(Games):
    """The games of an uploaded file. `summary` says what was read from a spreadsheet.

    `remedy` offers to leave out a column to which the fault of a game may be due.
    """

    needs_encoding: bool
    doubt: Doubt | None
    remedy: Doubt | None
    summary: list[str]


def _upload_route(
    answer: Callable[[Request, bytes], object],
) -> Callable[[Request], Awaitable[Response]]:
    """Make a route that reads the uploaded bytes, passes them to `answer` and sends the result."""

    async def route(request: Request) -> Response:
        """Read the uploaded file, and respond in JSON with what `answer` returns for it."""
        upload = await body_of(request, MAX_RECORD_BYTES)
        return await run_slow_work(request, lambda: ascii_json_response(answer(request, upload)))

    return route


@_upload_route
def list_games(request: Request, upload: bytes) -> UploadedGames:
    """Return a JSON dict with the result or the error of each game in an uploaded file.

    It has the standings if every game could be read. It also says if the user must choose an
    encoding, or answer a question about a spreadsheet.
    """
    language, summary = language_of(request), records.TableSummary()
    found: list[Listed] = []
    sound: list[records.Record] = []
    length, needs_encoding, doubt, remedy = 0, False, None, None
    for entry in _scan_upload(request, upload, on_left_out=summary.add):
        summary.add(entry)
        try:
            sound.append(_record_within_limits(entry))
            found.append(listed(entry.number, sound[-1], language))
        except (pk.PickominoError, Refusal) as fault:
            _refuse_if_not_text(upload, fault)
            needs_encoding |= isinstance(fault, UnicodeError)
            if isinstance(fault, records.DoubtError):
                doubt = _doubt_from(fault.question(language), fault.answers, language)
            elif isinstance(fault, records.ColumnError) and remedy is None:
                remedy = _doubt_from(f"{fault.advice(language)}.", [fault.answer], language)
            found.append(listed_as_faulty(entry, body_for(fault, language)["message"]))
        length += len(str(found[-1]))
        if length > _MAX_LISTING_LENGTH:
            raise Refusal("request_entity_too_large", words="too_many_to_list")
    return {
        "games": found,
        "standings": standings_of(sound) if len(sound) == len(found) else None,
        "needs_encoding": needs_encoding,
        "doubt": doubt,
        "remedy": None if doubt else remedy,
        "summary": [] if doubt else list(summary.describe(language)),
    }


@_upload_route
def replay_game(request: Request, upload: bytes) -> Replay:
    """Return the turn-by-turn replay of the uploaded file's game `?game=`, or of its only game."""
    return replay_of(_chosen_record(request, upload), language_of(request))


@_upload_route
def review_game(request: Request, upload: bytes) -> Review:
    """Return the mistakes and luck in the uploaded file's game `?game=`, or in its only game."""
    return review_of(_chosen_record(request, upload), language_of(request))


def _doubt_from(question: str, answers: Iterable[records.Answer], language: str) -> Doubt:
    """Return a question about a spreadsheet, and its possible answers, as a JSON dict."""
    return {
        "question": question,
        "answers": [
            {"label": answer.label(language), "answer": json.dumps(dict(answer.arguments))}
            for answer in answers
        ],
    }


def _scan_upload(
    request: Request, upload: bytes, on_left_out: Callable[[records.LeftOut], object] | None = None
) -> Iterator[records.Entry]:
    """Return an iterator over the games in an uploaded file, which are not yet replayed.

    The request may give an `?encoding=`, and an `?answer=` that picks sheets, rows and columns.
    `on_left_out` is called with each part of a spreadsheet that is skipped. Raise a `Refusal` if
    the file is gzipped or unpacks to too much.
    """
    if upload.startswith(_GZIP_SIGNATURE):  # It could unpack to a thousand times the limit.
        raise Refusal("unreadable", words="packed")
    if _unpacked_size(upload) > _MAX_UNPACKED_BYTES:
        raise Refusal("request_entity_too_large", words="too_many_to_list")
    encoding = request.query_params.get("encoding") or None
    if encoding and encoding not in _ENCODINGS:
        raise Refusal("bad_value", f"the encoding must be one of {', '.join(_ENCODINGS)}")
    answer = parsed(request.query_params.get("answer") or "{}")
    try:
        return records.scan(
            io.BytesIO(upload),
            encoding=encoding,
            house_rules=settings_of(request).house_rules,
            sheets=optional(answer, "sheets", list),
            rows=optional(answer, "rows", list),
            columns=optional(answer, "columns", dict),
            on_left_out=on_left_out,
        )
    except TypeError as error:  # An item in one of the answer's lists has the wrong type.
        raise Refusal("bad_request", str(error)) from None


def _unpacked_size(upload: bytes) -> int:
    """Return how many bytes a workbook unpacks to, or the length of any other upload."""
    try:
        with zipfile.ZipFile(io.BytesIO(upload)) as workbook:
            return sum(part.file_size for part in workbook.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):  # No workbook, or a damaged one.
        return len(upload)


def _chosen_record(request: Request, upload: bytes) -> records.Record:
    """Return the game whose number the request gives as `?game=`, or else the file's only game."""
    games = _scan_upload(request, upload)
    if "game" in request.query_params:
        number = number_in(request.query_params["game"])
        entry = next((each for each in games if each.number == number), None)
        if entry is None:
            raise Refusal("no_such_game")
    else:
        found = list(itertools.islice(games, 2))
        if len(found) != 1:
            raise Refusal("unreadable", words="several_games" if found else "no_game")
        entry = found[0]
    try:
        return _record_within_limits(entry)
    except pk.ParseError as fault:
        _refuse_if_not_text(upload, fault)
        raise


def _refuse_if_not_text(upload: bytes, fault: Exception) -> None:
    """Raise a `Refusal` if reading the upload failed with a Unicode error and it looks binary.

    `fault` is the error that reading it raised.
    """
    # Text has zero bytes only in UTF-16 and UTF-32, and most other formats have one near the start.
    is_wide_text = upload.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if isinstance(fault, UnicodeError) and b"\0" in upload[:1024] and not is_wide_text:
        raise Refusal("unreadable", words="not_text") from None


def _record_within_limits(entry: records.Entry) -> records.Record:
    """Replay the entry and return its record, or refuse it if the game is too long."""
    if entry.turns > MAX_TURNS:
        raise too_long()
    record = entry.record()
    check_length(record.game)
    return record


ROUTES: list[BaseRoute] = [
    Route("/api/replay", replay_game, methods=["POST"]),
    Route("/api/replay/games", list_games, methods=["POST"]),
    Route("/api/replay/review", review_game, methods=["POST"]),
]

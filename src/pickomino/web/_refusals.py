"""One form for every refusal: a status, a reason code, and a message in the asker's language."""

from __future__ import annotations

import functools
import json
import re
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

import pickomino as pk
from pickomino import records, rooms

STATIC = Path(__file__).resolve().parent / "static"

_REASONS_BY_STATUS = {
    400: "bad_request unknown_bot",
    403: "not_the_host not_seated not_your_seat not_your_turn no_hints",
    404: "not_found no_such_table no_such_seat no_such_game",
    405: "method_not_allowed",
    408: "request_timeout",
    409: "stale_version stale_seats bots_turn bots_seat seat_given_up"
    " not_started already_started not_over too_few_players table_full name_taken"
    " table_closed rule_failed",
    410: "table_deleted",
    413: "request_entity_too_large",
    415: "unsupported_media_type",
    422: "unreadable bad_value bad_name game_over",
    426: "no_websocket",
    429: "too_many_tables too_many_games too_many_pages",
    503: "not_stored",
}
STATUS = {
    reason: status for status, reasons in _REASONS_BY_STATUS.items() for reason in reasons.split()
}


class Refusal(Exception):
    """The error with which the server refuses a request.

    :param reason: the code that the client gets, which also decides the status.
    :param detail: an English sentence for programmers, which replaces the usual English one.
    :param words: names the sentence `refused_WORDS` in static/words/. By default, the reason does.
    :param values: fill the gaps in that sentence.
    """

    def __init__(self, reason: str, detail: str = "", *, words: str = "", **values: object) -> None:
        super().__init__(detail or reason)
        self.reason, self._detail = reason, detail
        self._words, self._values = f"refused_{words or reason}", values

    def body(self, language: str) -> dict[str, str]:
        """Return this refusal's JSON body, which has a `reason` code and a translated `message`.

        The message is in English if the language is unknown.
        """
        language = known_language(language)
        if language == "en" and self._detail:
            return {"reason": self.reason, "message": self._detail}
        values = {
            name: _for_players(value, language) if isinstance(value, pk.ParseError) else value
            for name, value in self._values.items()
        }
        message = words_in(language)[self._words].format_map(values)
        return {"reason": self.reason, "message": message}


def _for_players(error: pk.ParseError, language: str) -> str:
    """Return the error's sentence, without flags or the JSON path of a missing house rule."""
    if isinstance(error, records.ColumnError):
        return error.advice(language)
    return re.sub(r"\$(\.rules)?\.house_rules: ", "", error.describe(language))


def known_language(tag: str) -> str:
    """Return the one of the `LANGUAGES` that a tag such as `de-CH` means, or else English."""
    language = tag.strip().lower()[:2]
    return language if language in pk.LANGUAGES else "en"


def language_of(request: Request) -> str:
    """Return the request's `?language=` as it is given, or else English."""
    return request.query_params.get("language", "en")


def body_for(error: Exception, language: str) -> dict[str, str]:
    """Return the JSON body that reports an error to a client: a `reason` code and a `message`."""
    language = known_language(language)
    match error:
        case Refusal():
            return error.body(language)
        case pk.HouseRuleError():
            return Refusal("rule_failed", cause=error).body(language)
        case rooms.RoomError() | pk.IllegalActionError():
            return {"reason": error.reason, "message": error.describe(language)}
        case pk.ParseError():
            return {"reason": "unreadable", "message": _for_players(error, language)}
        case pk.PickominoError() if error.describe(language) != str(error):  # It is translated.
            return {"reason": "bad_value", "message": error.describe(language)}
        case pk.PickominoError():
            return Refusal("bad_value", str(error)).body(language)
        case HTTPException(status_code=404):
            return Refusal("not_found").body(language)
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed").body(language)
        case _:
            return Refusal("bad_request").body(language)


async def _refusal_response(request: Request, error: Exception) -> JSONResponse:
    """Return the JSON error response for an exception, with the HTTP status of its reason code."""
    body = body_for(error, language_of(request))
    status = STATUS.get(body["reason"], 422)  # The rest are illegal actions.
    return JSONResponse(body, status, error.headers if isinstance(error, HTTPException) else None)


@functools.cache
def words_in(language: str) -> dict[str, Any]:
    """Load the web page's translated texts in one of the `LANGUAGES`, as one dict by their keys."""
    files = (STATIC / "words" / language).glob("*.json")
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


EXCEPTION_HANDLERS = dict.fromkeys(
    [Refusal, pk.PickominoError, HTTPException, ClientDisconnect], _refusal_response
)

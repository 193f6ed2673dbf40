"""One form for every refusal: a status, a reason code, and a message in the asker's language."""

from __future__ import annotations

import functools
import json
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

import pickomino as pk
from pickomino import rooms

STATIC = Path(__file__).resolve().parent / "static"

_REASONS = {
    400: "bad_request unknown_bot",
    403: "not_the_host not_seated not_your_seat not_your_turn no_hints",
    404: "not_found no_such_table no_such_seat no_such_game",
    405: "method_not_allowed",
    408: "request_timeout",
    409: "stale_version stale_seats bots_turn bots_seat seat_given_up"
    " not_started already_started not_over too_few_players table_full name_taken"
    " table_closed rule_failed no_review",
    413: "request_entity_too_large",
    415: "unsupported_media_type",
    422: "unreadable bad_value bad_name game_over",
    429: "too_many_tables too_many_games too_many_pages",
    503: "not_stored",
}
STATUS = {reason: status for status, reasons in _REASONS.items() for reason in reasons.split()}


class Refusal(Exception):
    """Its sentence is `refused_REASON` in the page's words, unless `words` names another.

    A `detail` says more to a programmer, and so takes the English sentence's place.
    """

    def __init__(self, reason: str, detail: str = "", *, words: str = "", **values: object) -> None:
        super().__init__(detail or reason)
        self.reason, self._detail = reason, detail
        self._words, self._values = f"refused_{words or reason}", values

    def body(self, language: str) -> dict[str, str]:
        language = language.strip().lower()[:2]
        language = language if language in pk.LANGUAGES else "en"
        if language == "en" and self._detail:
            return {"reason": self.reason, "message": self._detail}
        values = {
            name: value.describe(language) if isinstance(value, pk.ParseError) else value
            for name, value in self._values.items()
        }
        message = _words_in(language)[self._words].format_map(values)
        return {"reason": self.reason, "message": message}


def language_of(request: Request) -> str:
    return request.query_params.get("language", "en")


def body_for(error: Exception, language: str) -> dict[str, str]:
    match error:
        case Refusal():
            return error.body(language)
        case pk.HouseRuleError():
            return Refusal("rule_failed", cause=error).body(language)
        case rooms.RoomError() | pk.IllegalActionError():
            return {"reason": error.reason, "message": error.describe(language)}
        case pk.ParseError():
            return {"reason": "unreadable", "message": error.describe(language)}
        case pk.PickominoError():
            return Refusal("bad_value", str(error)).body(language)
        case HTTPException(status_code=404):
            return Refusal("not_found").body(language)
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed").body(language)
        case _:
            return Refusal("bad_request").body(language)


async def _refused(request: Request, error: Exception) -> JSONResponse:
    body = body_for(error, language_of(request))
    status = STATUS.get(body["reason"], 422)  # The rest are illegal actions.
    return JSONResponse(body, status, error.headers if isinstance(error, HTTPException) else None)


@functools.cache
def _words_in(language: str) -> Any:
    return json.loads((STATIC / "words" / language / "refusals.json").read_bytes())


HANDLERS = dict.fromkeys([Refusal, pk.PickominoError, HTTPException, ClientDisconnect], _refused)

"""The analysis board's page and routes. Each request brings its position, and nothing is stored."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypedDict

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import odds, records

from ._analysis import Analysis, BoardRuling, analyse, play, rule_on
from ._guards import field, message_of, optional
from ._refusals import STATIC, Refusal, known_language, language_of, words_in
from ._settings import settings_of
from ._shapes import Hint
from ._threads import run_slow_work
from ._views import hints_for


class BoardHints(TypedDict):
    """What each legal move promises, with the best move first."""

    objective: str
    hints: list[Hint]


async def send_page(request: Request) -> Response:
    return FileResponse(STATIC / "analysis.html", media_type="text/html")


def _board_route(
    answer: Callable[[records.Record, object, str], object],
) -> Callable[[Request], Awaitable[Response]]:
    """Make a route that calls `answer` with a request's position, its message and its language."""

    async def route(request: Request) -> Response:
        message, language = await message_of(request), known_language(language_of(request))
        house_rules = settings_of(request).house_rules

        # Even reading a position asks the house rules, and they may be slow.
        def respond() -> Response:
            position = _position_in(message, house_rules, language)
            return JSONResponse(answer(position, message, language))

        return await run_slow_work(request, respond)

    return route


@_board_route
def describe_position(position: records.Record, message: object, language: str) -> Analysis:
    """Return the position with its legal moves, after playing the message's `action` if any."""
    action = optional(message, "action", str)
    if action is not None:
        position = play(position, pk.parse_action(action))
    return analyse(position, language)


@_board_route
def give_hints(position: records.Record, message: object, language: str) -> BoardHints:
    state = position.game.state
    objective = odds.hint_objective(state)
    if state.is_chance():
        return {"objective": objective, "hints": []}
    # If every seat has forfeited, the last to do so wins, as it does in a record.
    forfeited = position.forfeited[: len(state.stacks) - 1]
    return {"objective": objective, "hints": hints_for(state, objective, forfeited)}


@_board_route
def give_ruling(position: records.Record, message: object, language: str) -> BoardRuling:
    return rule_on(position, field(message, "move", str), language)


def _position_in(
    message: object, house_rules: Iterable[pk.HouseRule], language: str
) -> records.Record:
    """Return the message's position, names and forfeits as a record, or refuse them and say why."""
    line, setup = optional(message, "position", str), optional(message, "setup", dict)
    if line and setup is not None:
        raise Refusal("bad_request", "give either 'position' or 'setup', and not both")
    try:
        if setup is not None:
            state = _state_from_setup(setup, house_rules)
        elif line:
            state = records.loads_state(line, house_rules=house_rules)
        else:
            state = pk.State.initial(2)
        names = _names_in(message, len(state.stacks), language)
        game = pk.Game.from_state(state, names=names, manual_dice=True)
        return records.Record(game, forfeited=optional(message, "forfeited", list) or ())
    except TypeError as error:  # The library has checked the types of the items in the lists.
        raise Refusal("bad_request", str(error)) from None
    except pk.HouseRuleError:
        raise
    except pk.PickominoError as error:
        raise Refusal("bad_value", words="bad_position", cause=error.describe(language)) from None


def _state_from_setup(setup: dict[str, Any], house_rules: Iterable[pk.HouseRule]) -> pk.State:
    """Return the state that a `Setup` describes. Every tile that it does not place is face up."""
    rules = pk.parse_rules(field(setup, "rules", str), house_rules=house_rules)
    stacks, face_down = field(setup, "stacks", list), field(setup, "face_down", list)
    off_the_grill = {*face_down, *(tile for stack in stacks for tile in stack)}
    try:
        notes = json.loads(field(setup, "notes", str) or "{}")
    except (ValueError, RecursionError):
        raise Refusal("bad_request", "'notes' must be JSON") from None
    return pk.State.setup(
        stacks,
        rules=rules,
        grill=[tile for tile in rules.tiles if tile not in off_the_grill],
        player=field(setup, "player", int),
        kept=field(setup, "kept", str),
        thrown=field(setup, "thrown", str),
        rolling=field(setup, "rolling", bool),
        rethrown=field(setup, "rethrown", int),
        notes=notes,
    )


def _names_in(message: object, seats: int, language: str) -> list[str]:
    """Return a name for each seat: the message's, or else "Player 1" and so on in the language."""
    given = optional(message, "names", list) or []
    if not all(isinstance(name, str) for name in given):
        raise Refusal("bad_request", "'names' must be a list of texts")
    given += [""] * (seats - len(given))
    unnamed = words_in(language)["player_number"]
    return [given[seat].strip() or unnamed.format(number=seat + 1) for seat in range(seats)]


ROUTES: list[BaseRoute] = [
    Route("/analysis", send_page),
    Route("/api/analysis", describe_position, methods=["POST"]),
    Route("/api/analysis/hints", give_hints, methods=["POST"]),
    Route("/api/analysis/ruling", give_ruling, methods=["POST"]),
]

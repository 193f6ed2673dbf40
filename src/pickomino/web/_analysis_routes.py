"""The analysis board's page and routes. Each request brings its position, and nothing is stored."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypedDict

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import odds, records

from ._analysis import Analysis, BoardRuling, analyse, play, rule_on
from ._guards import MAX_MESSAGE_BYTES, field, message_of, number_in, optional
from ._json import ascii_json_response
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
    """Respond with the HTML page of the analysis board."""
    return FileResponse(STATIC / "analysis.html", media_type="text/html")


def _board_route(
    answer: Callable[[records.Record, object, str], object],
) -> Callable[[Request], Awaitable[Response]]:
    """Return an HTTP endpoint that responds with `answer(position, message, language)` as JSON.

    `message` is the request's JSON body, and `position` is the position that it describes. The call
    runs in a thread with a time limit.
    """

    async def route(request: Request) -> Response:
        """Read a position from the request, and respond with what `answer` returns for it."""
        message, language = await message_of(request), known_language(language_of(request))
        house_rules = settings_of(request).house_rules

        # Even reading a position asks the house rules, and they may be slow.
        def respond() -> Response:
            """Parse the message's position, and return a JSON response of `answer` for it."""
            position = _position_in(message, house_rules, language)
            return ascii_json_response(answer(position, message, language))

        return await run_slow_work(request, respond)

    return route


@_board_route
def describe_position(position: records.Record, message: object, language: str) -> Analysis:
    """Return the position with its legal moves, after playing the message's `action` if any."""
    action = optional(message, "action", str)
    if action is not None:
        position = play(position, pk.parse_action(action))
    return analyse(position, language)


async def give_hints(request: Request) -> Response:
    """Respond with the value of each legal move in the position `?position=`, as JSON.

    Each `?forfeited=` gives the number of a seat that cannot win.
    """
    # Hints need no names and no editor's parts, so a GET will do, and is quicker than a POST.
    if len(request.scope["query_string"]) > MAX_MESSAGE_BYTES:
        raise Refusal("request_entity_too_large", limit=MAX_MESSAGE_BYTES // 1024)
    line = request.query_params.get("position", "")
    forfeited = [number_in(seat) for seat in request.query_params.getlist("forfeited")]
    house_rules = settings_of(request).house_rules
    hints = await run_slow_work(request, lambda: _hints_at(line, forfeited, house_rules))
    return ascii_json_response(hints)


def _hints_at(line: str, forfeited: list[int], house_rules: Iterable[pk.HouseRule]) -> BoardHints:
    """Parse a position from one line of text, and return its objective and each move's value.

    The seats in `forfeited` cannot win. While the dice are rolling, the list of hints is empty.
    """
    state = records.loads_state(line, house_rules=house_rules)
    objective = odds.hint_objective(state)
    if state.is_chance():
        return {"objective": objective, "hints": []}
    return {"objective": objective, "hints": hints_for(state, objective, forfeited)}


@_board_route
def give_ruling(position: records.Record, message: object, language: str) -> BoardRuling:
    """Return a JSON dict of whether the message's `move` is legal in the position, and why."""
    return rule_on(position, field(message, "move", str), language)


def _position_in(
    message: object, house_rules: Iterable[pk.HouseRule], language: str
) -> records.Record:
    """Return a record with no moves that starts at the position in a request's JSON message.

    The message has a `position` as text, an editor's `setup`, or neither for a new game for two. It
    may add `names` and `forfeited` seats. Raise a `Refusal` if any of these is not valid.
    """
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
    """Build a state from the position editor's JSON fields, such as `rules`, `stacks` and `kept`.

    Every tile that is neither in a stack nor in `face_down` is face up on the grill.
    """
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
    Route("/api/analysis/hints", give_hints),
    Route("/api/analysis/ruling", give_ruling, methods=["POST"]),
]

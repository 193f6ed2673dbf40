"""The routes for the page: rooms, which are tables where each seat has a secret."""

import asyncio
import contextlib
import functools
import secrets

import attrs
from guards import asker, field, language_of, message_of, parsed
from plain_routes import hints_for, ply_before, record_of
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocketDisconnect
from tables import Refusal, Table, owner_of

import pickomino as pk
from pickomino import referee, review, svg, wire

BACKLOG = 80  # Actions that a page is told of when it arrives.
HEARTBEAT = 10  # Seconds. A page that hears nothing for longer knows that the line is dead.


async def open_room(request):
    message, secret = await message_of(request), secrets.token_urlsafe(16)
    rules, host = field(message, "rules", str), owner_of(secret)
    pk.State.initial(2, rules=rules)  # Refuses an unknown preset.
    table = Table(rules=rules, hints=field(message, "hints", bool), host=host)
    table = request.state.hall.open(table.with_seat(field(message, "name", str), host))
    return JSONResponse({"key": table.key, "secret": secret}, 201)


def changes(change):
    """A route from a function of a table, the asker and their message to the changed table."""

    async def route(request):
        message = await message_of(request)
        _, *seat = request.path_params.values()
        table = request.state.hall.put(change(_table(request), asker(request), message, *seat))
        return JSONResponse({"version": table.version})

    return route


async def join(request):
    """Someone who has a seat adds further people on their own screen, under the same secret."""
    name, table = field(await message_of(request), "name", str), _table(request)
    is_known = table.seats_of(asker(request)) or asker(request) == table.host
    secret = None if is_known else secrets.token_urlsafe(16)
    request.state.hall.put(table.with_seat(name, owner_of(secret) if secret else asker(request)))
    return JSONResponse({"secret": secret}, 201)


@changes
def add_bot(table, owner, message):
    table.check_host(owner)
    return table.with_bot(field(message, "bot", str))


@changes
def leave(table, owner, message, number):
    return table.without_seat(number, owner)


@changes
def hand_over(table, owner, message, number):
    return table.handed_to(field(message, "bot", str | None), number, owner)


@changes
def set_pace(table, owner, message):
    table.check_host(owner)
    return attrs.evolve(table, fast=field(message, "fast", bool))


@changes
def start(table, owner, message):
    table.check_host(owner)
    return table.started()


@changes
def act(table, owner, message):
    if field(message, "version", int) != table.version:
        raise Refusal(409, "stale_version", "the game has moved on")
    return table.after(pk.parse_action(field(message, "action", str)), owner)


async def look(request):
    table = _table(request)
    return JSONResponse(_view(request.state.hall, table, asker(request), language_of(request)))


async def ruling(request):
    game, action = _game(request), pk.parse_action(request.query_params.get("action", ""))
    said = referee.explain(game.state, action, language=language_of(request), names=game.names)
    return JSONResponse({"legal": said.legal, "text": said.text})


async def hints(request):
    state, table = _game(request).state, _table(request)
    if not table.hints:
        raise Refusal(403, "no_hints", "this table is played without hints")
    return JSONResponse({"version": table.version, "hints": hints_for(state, "win")})


async def download(request):
    return record_of(_game(request))


async def reviewed(request):
    if not (game := _game(request)).is_terminal():
        raise Refusal(409, "not_over", "the review comes after the game")
    return JSONResponse(await run_in_threadpool(_review, game, language_of(request)))


async def live(socket):
    """The page says its secret and language once, and then hears of every change."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect, TimeoutError, KeyError):  # The last: not text.
        try:
            hello = parsed(await asyncio.wait_for(socket.receive_text(), HEARTBEAT))
            owner, language = owner_of(field(hello, "secret", str)), field(hello, "language", str)
            with socket.state.hall.watching(socket.path_params["key"], owner) as page:
                telling = asyncio.create_task(_keep_telling(socket, page, language))
                try:
                    while (await socket.receive())["type"] != "websocket.disconnect":
                        pass
                finally:
                    telling.cancel()
        except Refusal as refusal:
            await socket.send_json({"reason": refusal.args[1], "message": refusal.args[2]})
            await socket.close()


async def _keep_telling(socket, page, language):
    """A slow page skips to the latest table, and still gets every event."""
    told = None
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # Either, once it has closed.
        while True:
            page.is_behind.clear()
            table = _table(socket)
            goes_on = told and told.game and told.games_started == table.games_started
            since = told.game.ply if goes_on else None
            await socket.send_json(_view(socket.state.hall, table, page.owner, language, since))
            told = table
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT):
                    await page.is_behind.wait()


def _table(request):
    return request.state.hall.get(request.path_params["key"])


def _game(request):
    (table := _table(request)).check_started()
    return table.game


def _view(hall, table, owner, language, since=None):
    """Built on `wire.view`, which never holds the seed."""
    game, present, own = table.game, hall.present(table.key), table.seats_of(owner)
    seats = [
        {
            "name": seat.name,
            "bot": seat.bot,
            "is_person": seat.owner is not None,
            "is_present": seat.owner in present,
            "is_yours": number in own,
        }
        for number, seat in enumerate(table.seats)
    ]
    from_ply = ply_before(game, BACKLOG) if game and since is None else since
    return {
        "version": table.version,
        "rules": table.rules,
        "hints": table.hints,
        "fast": table.fast,
        "seats": seats,
        "is_host": owner == table.host,
        "is_your_turn": table.is_running and not table.bot_to_move and game.state.player in own,
        "is_backlog": since is None,
        "game": game and wire.view(game, since=from_ply, language=language),
    }


@functools.lru_cache(maxsize=32)
def _review(game, language):
    report, moves = review.analyse(game), []
    for each in report.costliest(3):
        labels = wire.view(game.at(each.ply), language=language)["labels"]
        moves.append(
            {"turn": each.turn, "player": each.player, "loss": each.loss}
            | {"played": labels[str(each.played)], "best": labels[str(each.best)]}
            | {"picture": svg.render(each.state, names=game.names, language=language)}
        )
    players = [{"error_rate": each.error_rate, "luck": each.luck} for each in report.players]
    return {"chart": report.chart(), "players": players, "moves": moves}


ROOM = "/api/rooms/{key}"
ROUTES = [
    Route("/api/rooms", open_room, methods=["POST"]),
    Route(ROOM, look),
    Route(f"{ROOM}/seats", join, methods=["POST"]),
    Route(f"{ROOM}/bots", add_bot, methods=["POST"]),
    Route(f"{ROOM}/seats/{{number:int}}/leave", leave, methods=["POST"]),
    Route(f"{ROOM}/seats/{{number:int}}/bot", hand_over, methods=["POST"]),
    Route(f"{ROOM}/pace", set_pace, methods=["POST"]),
    Route(f"{ROOM}/start", start, methods=["POST"]),
    Route(f"{ROOM}/action", act, methods=["POST"]),
    Route(f"{ROOM}/ruling", ruling),
    Route(f"{ROOM}/hints", hints),
    Route(f"{ROOM}/record", download),
    Route(f"{ROOM}/review", reviewed),
    WebSocketRoute(f"{ROOM}/live", live),
]

"""The routes for programs: plain tables, where whoever has the key moves for everyone."""

from guards import body_of, field, language_of, message_of
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.routing import Route
from store import MAX_RECORD_BYTES, checked_record
from tables import Refusal, Seat, Table

import pickomino as pk
from pickomino import bots, odds, records

LOG_LINES = 200


async def options(request):
    return JSONResponse({"presets": list(pk.PRESETS), "bots": list(bots.BOTS)})


async def open_table(request):
    message = await message_of(request)
    seats = tuple(
        Seat(field(seat, "name", str), None, field(seat, "bot", str | None))
        for seat in field(message, "seats", list)
    )
    rules, names = field(message, "rules", str), [seat.name for seat in seats]
    game = pk.new_game(names, rules=rules)
    pk.check_names(names)
    table = Table(rules=rules, seats=seats, game=game, games_started=1)
    return _view(request.state.hall.open(table), 201)


async def look(request):
    return _view(_table(request))


async def act(request):
    message = await message_of(request)
    table = _table(request, field(message, "ply", int))
    action = pk.parse_action(field(message, "action", str))
    return _view(request.state.hall.put(table.after(action, None)))


async def let_bot_act(request):
    message = await message_of(request)
    table = _table(request, field(message, "ply", int))
    return _view(request.state.hall.put(table.after_bots_move()))


async def hints(request):
    game = _table(request).game
    return JSONResponse({"ply": game.ply, "hints": hints_for(game.state, "lead")})


async def download(request):
    return record_of(_table(request).game)


async def replay(request):
    """The table after each turn of an uploaded record. Nothing is stored."""
    upload = await body_of(request, MAX_RECORD_BYTES)
    return await run_in_threadpool(_frames, upload, language_of(request))


def hints_for(state, objective):
    return [
        {"action": str(advice.action), "value": advice.value, "bust_chance": advice.bust_chance}
        for advice in odds.advise(state, objective)
    ]


def record_of(game):
    return PlainTextResponse(
        records.dumps(game.without_seed(), format="text"),
        headers={"Content-Disposition": "attachment; filename=pickomino.txt"},
    )


def ply_before(game, actions):
    """The ply so many actions ago, or the start. With a seed, an action is two plies at most."""
    return game.undo(actions).ply if game.ply > 2 * actions else 0


def _table(request, ply=None):
    table = request.state.hall.get(request.path_params["key"])
    if table.host is not None:  # Or these routes would be a way round its secrets.
        raise Refusal(404, "no_such_table", "that table is reached through /api/rooms")
    if ply is not None and ply != table.game.ply:  # A plain table has one game and no take-backs.
        raise Refusal(409, "stale_ply", "the game has moved on")
    return table


def _view(table, status=200):
    game = table.game
    recent = game.events_since(ply_before(game, LOG_LINES))[-LOG_LINES:]
    view = {
        **_picture(game.state),
        "key": table.key,
        "ply": game.ply,
        "names": game.names,
        "worms": dict(game.state.rules.tiles),
        "bot_to_move": table.bot_to_move,
        "legal": [] if table.bot_to_move else list(map(str, game.legal_actions())),
        "log": [event.describe(game.names) for event in recent],
    }
    return JSONResponse(view, status)


def _frames(upload, language):
    game = records.loads(upload)
    checked_record(game)
    frames = [{**_picture(game.start), "log": []}]
    for turn in game.turns():
        log = [event.describe(game.names, language) for event in turn.events]
        frames.append({**_picture(turn.after), "log": log})
    worms = dict(game.start.rules.tiles)
    return JSONResponse({"names": game.names, "worms": worms, "frames": frames})


def _picture(state):
    return {
        "grill": state.grill,
        "face_down": state.face_down,
        "stacks": state.stacks,
        "player": state.player,
        "kept": str(state.kept),
        "thrown": str(state.thrown),
        "dice_left": state.dice_left,
        "total": state.total,
        "scores": state.scores(),
        "winners": state.winners(),
    }


ROUTES = [
    Route("/api/options", options),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{key}", look),
    Route("/api/tables/{key}/action", act, methods=["POST"]),
    Route("/api/tables/{key}/bot", let_bot_act, methods=["POST"]),
    Route("/api/tables/{key}/hints", hints),
    Route("/api/tables/{key}/record", download),
    Route("/api/replay", replay, methods=["POST"]),
]

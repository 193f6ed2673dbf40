"""A Pickomino table in the browser: python examples/web/server.py [PORT]"""

import random
import sys
from pathlib import Path

from flask import Flask, request
from tables import Refusal, Tables
from views import hints_for, picture_of, view_of
from werkzeug.exceptions import HTTPException

import pickomino as pk
from pickomino import bots, records

MAX_MESSAGE = 16 * 1024
MAX_UPLOAD = 256 * 1024

app = Flask(__name__, static_folder=Path(__file__).resolve().parent / "static")
# Naming the hosts keeps out a site that points its own name at this machine.
app.config.update(MAX_CONTENT_LENGTH=MAX_MESSAGE, TRUSTED_HOSTS=["localhost", "127.0.0.1"])
tables = Tables()


@app.get("/")
def page():
    return app.send_static_file("index.html")


@app.get("/api/options")
def options():
    return {"presets": list(pk.PRESETS), "bots": list(bots.BOTS)}


@app.post("/api/tables")
def open_table():
    message = request.get_json()
    seats = field(message, "seats", list)
    names = [field(seat, "name", str) for seat in seats]
    seated = [field(seat, "bot", str | None) for seat in seats]
    if not set(seated) <= {None, *bots.BOTS}:
        raise Refusal(400, "unknown_bot", f"the bots are {', '.join(bots.BOTS)}")
    # The client cannot pass a seed: a secret one is drawn.
    game = pk.new_game(names, rules=field(message, "rules", str))
    return view_of(tables.open(game, seated)), 201


@app.get("/api/tables/<key>")
def look(key):
    return view_of(tables.get(key))


@app.post("/api/tables/<key>/action")
def act(key):
    message = request.get_json()
    table = tables.get(key, ply=field(message, "ply", int))
    action = pk.parse_action(field(message, "action", str))
    if table.bot_to_move:
        raise Refusal(409, "bots_turn", "a bot is to move")
    return view_of(tables.advance(table, action))


@app.post("/api/tables/<key>/bot")
def let_bot_act(key):
    """One action at a time, so that the page sets the pace and no request runs long."""
    table = tables.get(key, ply=field(request.get_json(), "ply", int))
    if not table.bot_to_move:
        raise Refusal(409, "no_bot_to_move", "no bot is to move")
    action = bots.BOTS[table.bot_to_move](table.game.state, random.Random())
    return view_of(tables.advance(table, action))


@app.get("/api/tables/<key>/hints")
def hints(key):
    game = tables.get(key).game
    return {"ply": game.ply, "hints": hints_for(game.state)}


@app.get("/api/tables/<key>/record")
def download(key):
    record = records.dumps(tables.get(key).game.without_seed(), format="text")
    return record, {
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Disposition": "attachment; filename=pickomino.txt",
    }


@app.post("/api/replay")
def replay():
    """The table after each turn of an uploaded record. Nothing is stored."""
    request.max_content_length = MAX_UPLOAD + 1  # A chunked body is cut there, not refused.
    if len(upload := request.get_data()) > MAX_UPLOAD:
        raise Refusal(413, "request_entity_too_large", "the record is too large")
    game = records.loads(upload)
    frames = [{**picture_of(game.start), "log": []}]
    for turn in game.turns():
        log = [event.describe(game.names) for event in turn.events]
        frames.append({**picture_of(turn.after), "log": log})
    return {"names": game.names, "worms": dict(game.start.rules.tiles), "frames": frames}


def field(message, name, kind):
    if isinstance(message, dict):
        value = message.get(name)
        if isinstance(value, kind) and not isinstance(value, bool):
            return value
    raise Refusal(400, "bad_request", f"{name!r} is missing or of the wrong type")


@app.errorhandler(Refusal)
def refused(error):
    status, reason, message = error.args
    return {"reason": reason, "message": message}, status


@app.errorhandler(pk.PickominoError)
def against_the_rules(error):
    general = "unreadable" if isinstance(error, pk.ParseError) else "bad_value"
    return refused(Refusal(422, getattr(error, "reason", general), str(error)))


@app.errorhandler(HTTPException)
def against_http(error):
    return refused(Refusal(error.code, error.name.lower().replace(" ", "_"), error.description))


@app.errorhandler(RecursionError)
def nested_too_deep(_):
    return refused(Refusal(400, "bad_request", "the JSON is nested too deep"))


@app.after_request
def add_safeguards(response):
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


if __name__ == "__main__":
    app.run("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000, debug=False)

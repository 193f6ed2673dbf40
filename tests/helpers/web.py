"""The online table for tests: in this process, or in its own on the loopback address."""

import contextlib
import socket
import subprocess
import sys
import time

import httpx2
from starlette.testclient import TestClient

from pickomino import rooms, web
from pickomino.web._database import Database
from pickomino.web._guards import owner_of
from pickomino.web._table import STAND_IN, Table
from pickomino.web._table_rows import statements_to_store

POSTS = ["seats", "return", "bots", "leave", "hand-over", "resign", "rules", "turn-limit", "pace"]
POSTS += ["start", "action", "delete"]


@contextlib.contextmanager
def client_of(data, **options):
    with TestClient(web.make_app(data, **{"pace": 0.001} | options), "http://localhost") as client:
        client.tables = client.app.state.open_tables()
        yield client


def table_with(game, bots=(), **options):
    """Return a table with that game. Each player's name is their secret, and the first is host."""
    seats = [
        rooms.Seat(id=number, name=name, owner=owner_of(name))
        if name not in bots
        else rooms.Seat(id=number, name=name, bot="expert")
        for number, name in enumerate(game.names, 1)
    ]
    room = rooms.Room(
        rules=game.state.rules,
        stand_in=STAND_IN,
        seats=seats,
        host=seats[0].owner,
        game=game,
        games_started=1,
    )
    for seat in seats:
        room = room.visit(seat.owner, now=time.time()) if seat.owner else room
    return Table(room=room, **options)


def table_for(names):
    """Return a table before its first game. Each name is that person's secret."""
    room = rooms.Room(stand_in=STAND_IN)
    for name in names:
        room = room.join(owner_of(name), name, now=time.time())
    return Table(room=room)


def store(data, *tables):
    with contextlib.closing(Database(data)) as database:
        database.commit([each for table in tables for each in statements_to_store(table)])


def table_behind(visitor):
    """Return the table as the server holds it, seed and all."""
    return visitor.web.portal.call(visitor.web.tables.get, visitor.key).table


class Visitor:
    def __init__(self, web, key, secret=""):
        self.web, self.key, self.secret = web, key, secret

    @property
    def url(self):
        return f"/api/rooms/{self.key}"

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.secret}"} if self.secret else {}

    def ask(self, route="", **message):
        url, headers = self.url + route, self.headers
        if route.removeprefix("/").partition("?")[0] in POSTS:
            return self.web.post(url, json=message, headers=headers)
        return self.web.get(url, params=message, headers=headers)

    def refusal(self, route, **message):
        response = self.ask(route, **message)
        return response.status_code, response.json().get("reason")

    def view(self):
        return self.ask().json()

    def move(self, action):
        return self.refusal("/action", version=self.view()["version"], action=action)

    def invite(self, name):
        guest = Visitor(self.web, self.key)
        guest.secret = guest.ask("/seats", name=name).json()["secret"]
        return guest

    def page(self):
        return self.web.websocket_connect(f"ws://localhost/api/rooms/{self.key}/live")

    def hello(self, page, language="en", **more):
        page.send_json({"secret": self.secret, "language": language} | more)
        return page.receive_json()


def host_of(web, **more):
    opened = web.post("/api/rooms", json={"name": "Ann", "rules": "quick", "hints": True} | more)
    return Visitor(web, **opened.json())


def until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


def seated_at(web, game, **options):
    """Open a table with that game, and return its first player."""
    table = table_with(game, **options)
    web.portal.call(web.tables.create, table)
    return Visitor(web, table.key, game.names[0])


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["reason"]


class Server:
    def __init__(self, folder, *options, command=(sys.executable, "-m", "pickomino", "serve")):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address, self.data = f"http://127.0.0.1:{self.port}", folder / "tables.sqlite"
        self.command, self._options = command, [self.port, "--data", self.data, *options]
        self.process = None

    def start(self, *options):
        self.process = subprocess.Popen(list(map(str, [*self.command, *self._options, *options])))
        self.client = httpx2.Client(base_url=self.address, trust_env=False, timeout=60)
        for _ in range(1200):
            try:
                self.client.get("/api/options")
            except httpx2.TransportError:
                assert self.process.poll() is None, "the server did not start"
                time.sleep(0.05)
            else:
                return self
        raise TimeoutError("the server does not answer")

    def kill(self):
        if self.process:
            self.client.close()
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

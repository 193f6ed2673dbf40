"""The online table for tests: in this process, or in its own on the loopback address."""

import contextlib
import socket
import subprocess
import sys
import time

import httpx2
from starlette.testclient import TestClient

from pickomino import rooms, web
from pickomino.web._guards import owner_of
from pickomino.web._store import Store
from pickomino.web._tables import STAND_IN, Table


@contextlib.contextmanager
def client_of(data, **options):
    with TestClient(web.make_app(data, **{"pace": 0.001} | options), "http://localhost") as client:
        client.hall = client.app_state["hall"]
        yield client


def table_with(game, bots=(), **options):
    """Each player's name is their secret, and the first is the host."""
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
    return Table(room=room, **options)


def table_for(names):
    """The same, before the first game."""
    room = rooms.Room(stand_in=STAND_IN)
    for name in names:
        room = room.join(owner_of(name), name, now=0)
    return Table(room=room)


def store(data, *tables):
    with contextlib.closing(Store(data)) as opened:
        for table in tables:
            opened.save(table)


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

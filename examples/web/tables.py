"""The open tables. Games are immutable, so only replacing one needs the lock."""

import secrets
import threading
import time

import attrs

import pickomino as pk

MAX_TABLES = 100
LOG_LINES = 200
# Seconds without a move after which a table may make room for a new one.
IDLE, IDLE_WHEN_OVER = 3600, 300


class Refusal(Exception):
    """Takes an HTTP status, a reason code and a message."""


@attrs.frozen
class Table:
    key: str
    game: pk.Game
    bots: tuple[str | None, ...]
    log: tuple[str, ...]
    moved_at: float

    @property
    def bot_to_move(self):
        return None if self.game.is_terminal() else self.bots[self.game.state.player]

    def is_abandoned(self):
        patience = IDLE_WHEN_OVER if self.game.is_terminal() else IDLE
        return time.monotonic() - self.moved_at > patience


class Tables:
    def __init__(self):
        self._tables = {}
        self._lock = threading.Lock()

    def open(self, game, bots):
        table = Table(secrets.token_urlsafe(16), game, tuple(bots), (), time.monotonic())
        with self._lock:
            if len(self._tables) >= MAX_TABLES:
                self._tables = {k: t for k, t in self._tables.items() if not t.is_abandoned()}
            if len(self._tables) >= MAX_TABLES:
                raise Refusal(429, "too_many_tables", "all tables are taken; try again later")
            self._tables[table.key] = table
        return table

    def get(self, key, ply=None):
        table = self._tables.get(key)
        if table is None:
            raise Refusal(404, "no_such_table", "that table is closed")
        if ply is not None and ply != table.game.ply:
            raise Refusal(409, "stale_ply", "the game has moved on")
        return table

    def advance(self, table, action):
        game = table.game.apply(action)
        log = (*table.log, *(event.describe(game.names) for event in game.last_events))
        after = attrs.evolve(table, game=game, log=log[-LOG_LINES:], moved_at=time.monotonic())
        with self._lock:
            self.get(table.key, ply=table.game.ply)  # Of two racing requests, one fails here.
            self._tables[table.key] = after
        return after

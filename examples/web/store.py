"""The tables in SQLite. A game is kept as its record, which any later release can open."""

import json
import logging
import sqlite3
from pathlib import Path

import attrs
from tables import Refusal, Seat, Table

from pickomino import records

MAX_RECORD_BYTES = 256 * 1024
MAX_TURNS = 2_500
MAX_LOG_BYTES = 1_200_000  # Roughly, since every ply's line names a player.


def checked_record(game):
    """One limit for games in play and for uploads, so that any download can be replayed."""
    longest_name = max(len(name.encode()) for name in game.names)
    if game.ply * (longest_name + 100) <= MAX_LOG_BYTES:
        record = records.dumps(game, format="text")
        if len(record.encode()) <= MAX_RECORD_BYTES and record.count("\n") <= MAX_TURNS:
            return record
    limits = f"about {MAX_TURNS:,} turns, or fewer with long turns or names"
    raise Refusal(413, "request_entity_too_large", f"the game is too long: the limit is {limits}")


class Store:
    def __init__(self, path):
        Path(path).touch(mode=0o600)  # It holds the seeds.
        self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        # A write then survives the death of the process. Use FULL to survive a power cut too.
        self._database.executescript("""
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, facts TEXT, record TEXT);
        """)

    def tables(self):
        for key, facts, record in self._database.execute("SELECT * FROM tables").fetchall():
            try:
                facts = json.loads(facts)
                seats = tuple(Seat(**seat) for seat in facts.pop("seats"))
                yield Table(**facts, seats=seats, game=record and records.loads(record))
            except (ValueError, TypeError, KeyError):
                logging.exception("table %s is damaged, and stays closed", key)

    def save(self, table):
        facts = attrs.asdict(table, filter=attrs.filters.exclude("game"))
        row = table.key, json.dumps(facts), table.game and checked_record(table.game)
        self._write("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)

    def delete(self, key):
        self._write("DELETE FROM tables WHERE key = ?", [key])

    def close(self):
        self._database.close()

    def _write(self, statement, values):
        try:
            self._database.execute(statement, values)
        except sqlite3.Error as error:
            raise Refusal(503, "not_stored", f"the change could not be stored: {error}") from error

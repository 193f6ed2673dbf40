"""What a server's owner does with its database: listing, removing and backing up tables."""

import contextlib
import datetime
import io
import os
import shutil
import sqlite3
import threading
import time

import pytest
from house_rules import FatWorms

import pickomino as pk
from pickomino import records, web

from helpers import ROOT
from helpers.web import Visitor, client_of, host_of

JUNE = datetime.date(2031, 6, 1)
FIXTURES = ROOT / "tests" / "front_ends" / "fixtures"
PLUGIN = {"house_rules": [FatWorms()], "bots": {"mine": lambda state, rng: 1 / 0}}


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A lobby and a table in its second game from the last second of May, and one from June."""
    june = time.mktime(JUNE.timetuple())
    with client_of(tmp_path / "data") as client, monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: june - 2)
        host_of(client, name="Lone")
        for now, name in [(june - 1, "Bob"), (june, "Cy")]:
            patch.setattr(time, "time", lambda now=now: now)
            ann = host_of(client)
            ann.ask("/seats", name=name)
            ann.ask("/start")
            ann.ask("/resign", seat=2)
            ann.ask("/start")
            ann.move("roll")
    return tmp_path / "data"


def test_the_list_has_every_table_with_the_longest_unused_first(data):
    with contextlib.closing(sqlite3.connect(data)) as database, database:
        database.execute("INSERT INTO tables VALUES ('damaged', '{', NULL)")
    with client_of(data):
        tables = web.list_tables(data)
    assert [(t.names, t.finished_games, t.is_running, str(t.last_used)) for t in tables] == [
        ((), 0, False, "None"),
        (("Lone",), 0, False, "2031-05-31 23:59:58"),
        (("Ann", "Bob"), 1, True, "2031-05-31 23:59:59"),
        (("Ann", "Cy"), 1, True, "2031-06-01 00:00:00"),
    ]
    web.remove_tables(data, unused_since=datetime.date.max, archive=data.with_name("all.txt"))
    assert web.list_tables(data) == tables[:1]


@pytest.mark.parametrize("name", ["old.txt", "old.jsonl", "old.jsonl.gz"])
def test_old_tables_are_removed_and_all_their_games_are_in_the_archive(data, name):
    lobby, old, new = web.list_tables(data)
    with client_of(data) as client:
        texts = [Visitor(client, old.key).ask(route).content for route in ("/records", "/record")]
    assert web.remove_tables(data, unused_since=JUNE, archive=data.with_name(name)) == [lobby, old]
    games = list(records.read(data.with_name(name)))
    assert games == [game for text in texts for game in records.read(io.BytesIO(text))]
    assert [(game.tags["round"], game.game.ply) for game in games] == [("1", 0), ("2", 2)]
    assert web.list_tables(data) == [new]
    with client_of(data) as client:
        assert Visitor(client, old.key).refusal("/records") == (404, "no_such_table")
        assert len(Visitor(client, new.key).ask("/games").json()["games"]) == 1


def test_nothing_is_removed_unless_the_archive_is_written(data, tmp_path):
    (taken := tmp_path / "taken.txt").write_text("Last season", "utf-8")
    before = web.list_tables(data)
    with pytest.raises(records.OverwriteError):
        web.remove_tables(data, unused_since=JUNE, archive=taken)
    with pytest.raises(pk.PickominoError, match="the database itself"):
        web.remove_tables(data, unused_since=JUNE, archive=data, overwrite=True)
    with pytest.raises(FileNotFoundError):
        web.remove_tables(data, unused_since=JUNE, archive=tmp_path / "no" / "old.txt")
    with client_of(data), pytest.raises(pk.PickominoError, match="Stop that server first"):
        web.remove_tables(data, unused_since=JUNE, archive=tmp_path / "old.txt")
    long_ago = datetime.date(2000, 1, 1)
    assert web.remove_tables(data, unused_since=long_ago, archive=taken, overwrite=True) == []
    assert (web.list_tables(data), taken.read_text("utf-8")) == (before, "Last season")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["data", "taken.txt"]


def test_tables_that_need_a_plugin_are_archived_with_it_or_as_json_lines(tmp_path):
    data, day = tmp_path / "data", datetime.date.max
    with client_of(data, pace=60, **PLUGIN) as client:
        ann = host_of(client, rules="house_rules=fat-worms")
        ann.ask("/bots", bot="mine")
        ann.ask("/start")
        ann.ask("/resign", seat=1)
        ann.ask("/start")
    with pytest.raises(pk.PickominoError, match=r"nothing is removed.*fat-worms.*\.jsonl"):
        web.remove_tables(data, unused_since=day, archive=tmp_path / "old.txt")
    for name, given in [("old.txt", [FatWorms()]), ("old.jsonl", [])]:
        copy = shutil.copy(data, tmp_path / "copy")
        web.remove_tables(copy, unused_since=day, archive=tmp_path / name, house_rules=given)
        games = list(records.read(tmp_path / name, house_rules=[FatWorms()]))
        assert [(game.game.names, game.resigned) for game in games] == [
            (("Ann", "mine"), 0),
            (("Ann", "mine"), None),
        ]


@pytest.mark.parametrize("name", ["f43408b", "cd88570", "third-layout"])
def test_the_tables_of_earlier_releases_are_listed_and_archived_whole(tmp_path, name):
    data = shutil.copy(FIXTURES / f"{name}.sqlite", tmp_path)
    tables, expected = web.list_tables(data), []
    with client_of(shutil.copy(data, tmp_path / "served"), pace=60) as client:
        for table in tables:
            visitor = Visitor(client, table.key)
            game = visitor.view()["game"]
            assert table.is_running == bool(game and not game["result"])
            assert table.finished_games == len(visitor.ask("/games").json()["games"])
            for route, has in [("/records", table.finished_games), ("/record", table.is_running)]:
                expected += records.read(io.BytesIO(visitor.ask(route).content)) if has else []
    web.remove_tables(data, unused_since=datetime.date.max, archive=tmp_path / "old.txt")
    assert (list(records.read(tmp_path / "old.txt")), web.list_tables(data)) == (expected, [])
    assert expected


def test_a_backup_during_play_holds_every_move_answered_before_it(tmp_path):
    data, is_done, refusals = tmp_path / "data", threading.Event(), set()

    def keep_changing():
        while not is_done.is_set():
            refusals.add(ann.refusal("/pace", fast=True))

    with client_of(data) as client:
        ann, versions = host_of(client), []
        (thread := threading.Thread(target=keep_changing)).start()
        try:
            for number in range(10):
                versions.append(ann.view()["version"])
                web.back_up(data, tmp_path / f"backup-{number}")
        finally:
            is_done.set()
            thread.join()
    assert refusals == {(200, None)}
    for number, version in enumerate(versions):
        with client_of(tmp_path / f"backup-{number}") as ann.web:
            assert ann.view()["version"] >= version
    assert list(tmp_path.glob("*.damaged-*")) == []
    assert (tmp_path / "backup-0").stat().st_mode & 0o077 == 0 or os.name == "nt"


def test_a_backup_replaces_a_file_only_when_asked_and_never_the_database(data):
    (target := data.with_name("backup")).write_text("Last week", "utf-8")
    with pytest.raises(records.OverwriteError):
        web.back_up(data, target)
    with pytest.raises(pk.PickominoError, match="the database itself"):
        web.back_up(data, data, overwrite=True)
    with pytest.raises(pk.PickominoError, match="belongs to the database"):
        web.back_up(data, f"{data}.lock", overwrite=True)
    assert target.read_text("utf-8") == "Last week"
    web.back_up(data, target, overwrite=True)
    assert web.list_tables(target) == web.list_tables(data)


def test_a_missing_or_foreign_file_is_refused_and_left_alone(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "other")) as database:
        database.execute("CREATE TABLE notes (text)")
    before, out = (tmp_path / "other").read_bytes(), tmp_path / "out.txt"
    for name, cause in [("missing", "there is no database"), ("other", "another program's")]:
        for call in (
            web.list_tables,
            lambda data: web.back_up(data, out),
            lambda data: web.remove_tables(data, unused_since=JUNE, archive=out),
        ):
            with pytest.raises(pk.PickominoError, match=cause):
                call(tmp_path / name)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]

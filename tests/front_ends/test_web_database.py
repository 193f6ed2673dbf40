"""The online table's database: those of earlier releases, and damaged ones.

Each file in fixtures/ was written by the commit or layout that names it, and golden-*.json holds
its answers then. Never write them anew.
"""

import contextlib
import io
import json
import os
import shutil
import sqlite3
from pathlib import PurePosixPath, PureWindowsPath

import attrs
import pytest

import pickomino as pk
from pickomino import records
from pickomino.web import list_tables
from pickomino.web._database import sqlite_uri
from pickomino.web._store import Store

from helpers import ROOT, output_of, played
from helpers.web import Visitor, client_of, seated_at, store, table_with

FIXTURES = ROOT / "tests" / "front_ends" / "fixtures"
RELEASED = json.loads((FIXTURES / "golden-f43408b.json").read_bytes())
SECOND = json.loads((FIXTURES / "golden-cd88570.json").read_bytes())


@pytest.fixture
def old_data(tmp_path):
    return shutil.copy(FIXTURES / "f43408b.sqlite", tmp_path)


@pytest.fixture
def second_data(tmp_path):
    return shutil.copy(FIXTURES / "cd88570.sqlite", tmp_path)


def cut_to(shape, value):
    """A later release may add keys."""
    if isinstance(shape, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


def as_member(table, name):
    return {"Authorization": f"Bearer {RELEASED[table]['secrets'][name]}"}


def keys_in(data):
    """Return the keys of the tables that open."""
    with client_of(data) as web:
        keys = [table.key for table in list_tables(data)]
        return {key for key in keys if Visitor(web, key).refusal("") == (200, None)}


def rematch(ann):
    """The others at these old tables are long away, so Ann needs someone to play against."""
    ann.ask("/bots", bot="greedy")
    return ann.refusal("/start")


@pytest.mark.parametrize("table", ["lobby", "running", "over"])
def test_a_room_of_the_first_release_looks_as_it_did(old_data, table):
    with client_of(old_data) as web:
        for name, then in RELEASED[table]["views"].items():
            now = web.get(f"/api/rooms/{RELEASED[table]['key']}", headers=as_member(table, name))
            assert cut_to(then, now.json()) == then


def test_its_games_go_on_and_are_stored_anew(old_data):
    def players(web):
        ann = Visitor(web, RELEASED["running"]["key"], RELEASED["running"]["secrets"]["Ann"])
        return ann, Visitor(web, RELEASED["plain"]["key"], "a" * 22)

    with client_of(old_data) as web:
        ann, anyone = players(web)
        then, now = RELEASED["plain"]["view"], anyone.view()["game"]
        assert (now["names"], now["state"]["thrown"]) == (then["names"], then["thrown"])
        assert ann.move("keep 5") == anyone.move("keep W") == (200, None)
    with client_of(old_data) as web:
        assert [each.view()["game"]["state"]["kept"] for each in players(web)] == ["22225", "WW"]


def test_the_finished_game_of_the_first_layout_is_kept_after_a_rematch(old_data):
    with client_of(old_data) as web:
        ann = Visitor(web, RELEASED["over"]["key"], RELEASED["over"]["secrets"]["Ann"])
        last, before = records.loads(ann.ask("/record").text), ann.ask("/records").text
        assert rematch(ann) == (200, None)
        assert (last.is_terminal(), records.loads(before)) == (True, last)
        assert ann.ask("/records").text == before


@pytest.mark.parametrize("table", ["lobby", "running", "resigned", "over"])
def test_a_room_of_the_second_layout_looks_as_it_did(second_data, table):
    then = SECOND[table]
    seen = then["views"]["Ann"] | {"may_start": False}  # By now, the others are away.
    if table == "over":  # A bot won for Dan, who had resigned. Ann and Bob have no worms.
        seen = seen | {"game": seen["game"] | {"winners": [0, 1]}}
    with client_of(second_data, pace=60) as web:
        ann = Visitor(web, then["key"], then["secrets"]["Ann"])
        assert cut_to(seen, ann.view()) == seen
        if then["record"]:
            assert records.loads(ann.ask("/record").text) == records.loads(then["record"])


def test_its_results_and_forfeits_are_kept_with_the_day_on_which_they_were_stored(second_data):
    def record_at(web, table, route):
        return next(records.read(io.BytesIO(Visitor(web, SECOND[table]["key"]).ask(route).content)))

    for _ in range(2):  # The second time, after a rematch, the games are in rows of their own.
        with client_of(second_data) as web:
            resigned, over = (record_at(web, table, "/records") for table in ("resigned", "over"))
            assert (resigned.tags["round"], resigned.resigned, over.forfeited) == ("2", 0, (2,))
            assert over.tags["date"] in ("2026-12-28", "2026-12-29", "2026-12-30")  # By time zone.
            assert record_at(web, "running", "/record").forfeited == (3, 2, 1)
            for table in ("resigned", "over"):
                rematch(Visitor(web, SECOND[table]["key"], SECOND[table]["secrets"]["Ann"]))


def test_a_table_of_the_third_layout_opens_with_all_its_games(tmp_path):
    def games_in(text):
        return list(records.read(io.BytesIO(text.encode())))

    then = json.loads((FIXTURES / "golden-third-layout.json").read_bytes())
    with client_of(shutil.copy(FIXTURES / "third-layout.sqlite", tmp_path)) as web:
        ann = Visitor(web, then["key"], "a" * 22)
        assert games_in(ann.ask("/records").text) == games_in(then["records"])
        (running,), (undated,) = games_in(ann.ask("/record").text), games_in(then["record"])
        assert running == attrs.evolve(undated, tags={**undated.tags, "date": running.tags["date"]})
        assert [(each.resigned, each.forfeited) for each in games_in(then["records"])] == [
            (1, ()),
            (None, (2,)),
        ]
        assert ann.move(ann.view()["game"]["legal_actions"][0]) == (200, None)


def test_a_plain_table_becomes_a_room_of_the_first_to_bring_a_secret(second_data):
    key = SECOND["plain"]["key"]
    with client_of(second_data) as web:
        watcher, first, second = (Visitor(web, key, each * 22) for each in ("", "a", "b"))
        assert records.loads(watcher.ask("/record").text) == records.loads(
            SECOND["plain"]["record"]
        )
        yours = [[s["is_yours"] for s in v.view()["seats"]] for v in (watcher, first, second)]
        assert yours == [[False] * 3, [True, True, False], [False] * 3]
        assert first.move(first.view()["game"]["legal_actions"][0]) == (200, None)
        assert Visitor(web, SECOND["plain_over"]["key"], "a" * 22).refusal("/start") == (200, None)


def test_a_table_whose_host_had_left_comes_back_to_life(old_data):
    then = RELEASED["host_left"]
    with client_of(old_data) as web:
        assert rematch(Visitor(web, then["key"], then["secrets"]["Bärbel"])) == (200, None)


@pytest.mark.parametrize("column", ["facts", "record"])
@pytest.mark.parametrize(
    "damage",
    [None, 7, "", "{", "[]", "null", "{}", '"room"', '{"room": 1}', "[" * 9999, b"\xff\x00"],
    ids=lambda damage: repr(damage)[:12],
)
def test_a_damaged_row_costs_that_table_alone(old_data, caplog, column, damage):
    everything, key = keys_in(old_data), RELEASED["running"]["key"]
    with contextlib.closing(sqlite3.connect(old_data)) as database, database:
        change = f"UPDATE tables SET {column} = CAST(? AS TEXT) WHERE key = ?"
        database.execute(change, [damage, key])
    assert keys_in(old_data) == everything - {key}
    assert (key in caplog.text, "Traceback" in caplog.text) == (True, False)


def test_a_damaged_page_costs_its_own_tables_and_the_file_is_kept(tmp_path):
    game, sound, size = played(pk.new_game(2, seed=1), 40), tmp_path / "sound", 4096
    tables = [table_with(game) for _ in range(12)]
    store(sound, *tables)
    content = sound.read_bytes()
    for page in range(2, len(content) // size):  # The first two are the schema and the root.
        damaged = content[: page * size] + b"\xff" * size + content[(page + 1) * size :]
        (data := tmp_path / f"page-{page}").write_bytes(damaged)
        lost = content[page * size : (page + 1) * size].count(b'"changed_at"')
        assert len(keys_in(data)) == len(tables) - lost
        assert data.with_suffix(".damaged-1").read_bytes() == damaged
        store(data, *tables)
        assert len(keys_in(data)) == len(tables)


def test_a_file_that_cannot_be_used_gets_a_plain_message(command, tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 99, "utf-8")
    with contextlib.closing(Store(tmp_path / "in-use")):
        for data, cause in [("notes", "not a database"), ("in-use", "server"), ("a/b", "No such")]:
            code, _, complaint = command("serve", "--data", data)
            assert (code, complaint.count("\n")) == (1, 1)
            assert complaint.startswith(f"pickomino: cannot use {data}")
            assert cause in complaint
    assert (tmp_path / "notes").read_text("utf-8") == "Not a database. " * 99


@pytest.mark.parametrize("is_open", [False, True], ids=["closed", "after a crash"])
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize(
    "content",
    ["CREATE TABLE notes (text)", "CREATE TABLE tables (legs)", "PRAGMA user_version = 3"],
)
def test_another_programs_database_is_refused_and_untouched(tmp_path, content, journal, is_open):
    (source := tmp_path / "source").mkdir()
    with contextlib.closing(sqlite3.connect(source / "a?b")) as database:
        database.executescript(f"PRAGMA journal_mode = {journal}; {content}")
        if not is_open:
            database.close()
        folder = shutil.copytree(source, tmp_path / "copy")

    def files():  # The index of a log is only shared memory, which every reader builds anew.
        found = [file for file in folder.iterdir() if not file.name.endswith("-shm")]
        return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in found}

    before = files()
    with pytest.raises(pk.PickominoError, match="another program's database"):
        Store(folder / "a?b")
    assert files() == before


def test_an_old_database_opens_with_its_tables_still_in_the_log(tmp_path, second_data):
    """So the earlier releases left it when they were killed."""
    (source := tmp_path / "source").mkdir()
    with contextlib.closing(sqlite3.connect(source / "data", isolation_level=None)) as database:
        database.execute("ATTACH ? AS old", [str(second_data)])
        database.executescript("""
            PRAGMA main.locking_mode = EXCLUSIVE;
            PRAGMA main.journal_mode = WAL;
            CREATE TABLE tables (key TEXT PRIMARY KEY, facts TEXT, record TEXT);
            INSERT INTO main.tables SELECT * FROM old.tables;
        """)
        folder = shutil.copytree(source, tmp_path / "copy")
    assert keys_in(folder / "data") == {each["key"] for each in SECOND.values()}
    assert [file.name for file in folder.iterdir()] == ["data"]


def test_a_write_that_was_cut_short_is_rolled_back(tmp_path):
    (source := tmp_path / "source").mkdir()
    store(source / "data", table := table_with(pk.new_game(2)))
    with contextlib.closing(sqlite3.connect(source / "data")) as database:
        database.execute("PRAGMA cache_size = 1")  # So that it writes before it commits.
        database.execute("UPDATE tables SET facts = zeroblob(500000)")
        folder = shutil.copytree(source, tmp_path / "copy")
    assert (folder / "data").stat().st_size > 100_000
    assert keys_in(folder / "data") == {table.key}


def test_an_answered_move_is_synced_and_in_the_one_file(web, tmp_path):
    ann = seated_at(web, pk.new_game(["Ann", "Bob"]))
    ann.move("roll")
    copy = shutil.copy(tmp_path / "tables.sqlite", tmp_path / "copy")
    with client_of(copy) as other:
        assert Visitor(other, ann.key).view()["game"] == ann.view()["game"]
    assert web.tables.store._database.query("PRAGMA synchronous") == [(3,)]  # EXTRA
    assert (tmp_path / "tables.sqlite").stat().st_mode & 0o077 == 0 or os.name == "nt"


def test_finished_games_survive_a_damaged_page_and_a_damaged_one_leaves_the_table_open(tmp_path):
    data, key = (
        tmp_path / "data",
        json.loads((FIXTURES / "golden-third-layout.json").read_bytes())["key"],
    )
    content = (FIXTURES / "third-layout.sqlite").read_bytes()
    data.write_bytes(content[:8192] + b"\xff" * 4096 + content[12288:])  # The index of the tables.
    with client_of(data) as web:
        assert Visitor(web, key).ask("/records").text.count("\nend\n") == 2
    assert data.with_suffix(".damaged-1").exists()
    with contextlib.closing(sqlite3.connect(data)) as database, database:
        database.execute("UPDATE finished_games SET record = '{' WHERE round = 1")
    with client_of(data) as web:
        games = Visitor(web, key).ask("/games").json()["games"]
        assert [game["fault"] is None for game in games] == [False, True]
        damaged, sound = Visitor(web, key).ask("/records").text.splitlines()
        assert (damaged, json.loads(sound)["tags"]["round"]) == ("{", "2")
        assert Visitor(web, key).refusal("") == (200, None)


def restore_by_renaming(data, backup):
    backup.replace(data)


def restore_in_place(data, backup):
    data.write_bytes(backup.read_bytes())


def delete(data, backup):
    data.unlink()


@pytest.mark.parametrize("mishap", [restore_by_renaming, restore_in_place, delete])
def test_no_move_is_answered_unless_the_file_at_the_path_holds_it(tmp_path, caplog, mishap):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with client_of(data) as web:
        ann = seated_at(web, pk.new_game(["Ann", "Bob"], seed=42))
        shutil.copy(data, backup)
        ann.move("roll")
        mishap(data, backup)
        left_there = data.read_bytes() if data.exists() else None
        assert ann.move("keep W") == ann.move("keep W") == (503, "not_stored")
        assert ann.view()["game"]["ply"] == 2
    assert (data.read_bytes() if data.exists() else None) == left_there
    assert caplog.text.count("every move is refused") == 1
    if mishap is restore_in_place:
        assert "another program has written to the database" in caplog.text
    else:  # The server still had the old file open.
        assert "deleted, moved or replaced" in caplog.text
        with client_of(tmp_path / "data.rescued-1") as ann.web:
            assert ann.view()["game"]["ply"] == 2


def test_a_file_that_is_only_touched_or_read_stays_in_use(web, tmp_path):
    ann = seated_at(web, pk.new_game(["Ann", "Bob"]))
    os.utime(tmp_path / "tables.sqlite", (0, 0))
    assert [table.key for table in list_tables(tmp_path / "tables.sqlite")] == [ann.key]
    assert ann.move("roll") == (200, None)


@pytest.mark.subprocess
def test_a_copy_that_the_hosting_program_makes_lets_no_second_server_in(tmp_path):
    (folder := tmp_path / "site").mkdir()
    program = f"""if True:
        from pickomino.web._store import Store
        try:
            Store({str(folder / "data")!r})
        except ValueError as error:
            print(error)
    """
    with client_of(folder / "data") as web:
        ann = seated_at(web, pk.new_game(["Ann", "Bob"]))
        shutil.copytree(folder, tmp_path / "copy")
        assert "a server has it open" in output_of("-c", program)
        assert ann.move("roll") == (200, None)


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\club\a b.sqlite"), "file:////nas/club/a%20b.sqlite"),
        (PureWindowsPath(r"C:\Club\50%?.sqlite"), "file:///C:/Club/50%25%3F.sqlite"),
        (PurePosixPath("/srv/#ä.sqlite"), "file:///srv/%23%C3%A4.sqlite"),
    ],
)
def test_the_address_of_a_database_has_no_host(path, address):
    assert sqlite_uri(path, "mode=ro") == f"{address}?mode=ro"


def test_sqlite_opens_an_address_of_the_form_that_a_share_has(tmp_path, old_data):
    address = sqlite_uri(PurePosixPath(f"/{old_data}"), "mode=ro")  # Here, // is the root too.
    assert address.startswith("file:////")
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        assert database.execute("SELECT count(*) FROM tables").fetchone() == (len(RELEASED),)

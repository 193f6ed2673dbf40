"""pickomino tables, with which a server's owner lists, removes and backs up online tables."""

import json
import time
from pathlib import Path

import pytest

from pickomino import records

from helpers.web import client_of, host_of

DATA = "pickomino-tables-8000.sqlite"
OLD = ("tables", "--unused-since", "2031-06-01")


@pytest.fixture(autouse=True)
def two_tables(command, monkeypatch):
    """Bob's table was last used in May, and Cy's in June. Each has one finished game."""
    with client_of(Path(DATA).absolute()) as client, monkeypatch.context() as patch:
        for month, name in [(5, "Bob"), (6, "Cy")]:
            now = time.mktime((2031, month, 20, 19, 30, 0, 0, 0, -1))
            patch.setattr(time, "time", lambda now=now: now)
            ann = host_of(client)
            ann.ask("/seats", name=name)
            ann.ask("/start")
            ann.ask("/resign", seat=2)


def names_at_each_table(command, *flags):
    return [
        table["names"] for table in json.loads(command("tables", "--json", *flags)[1])["tables"]
    ]


def test_tables_are_listed_and_nothing_is_deleted_unasked(command):
    lines = command("tables")[1].splitlines()
    assert [line.split()[1:] for line in lines[1:3]] == [
        ["2031-05-20", "19:30", "1", "no", "Ann,", "Bob"],
        ["2031-06-20", "19:30", "1", "no", "Ann,", "Cy"],
    ]
    out = command(*OLD)[1]
    assert ("Bob" in out, "Ann, Cy" in out, "add: --remove --archive" in out) == (True, False, True)
    assert names_at_each_table(command) == [["Ann", "Bob"], ["Ann", "Cy"]]


def test_unused_tables_are_removed_once_their_games_are_archived(command):
    code, out, _ = command(*OLD, "--remove", "--archive", "old.txt")
    assert code == 0
    assert out.endswith("Removed 1 table unused since 2031-06-01. The games are in old.txt.\n")
    assert [record.game.names for record in records.read("old.txt")] == [("Ann", "Bob")]
    assert names_at_each_table(command) == [["Ann", "Cy"]]
    archived = Path("old.txt").read_bytes()
    out = command(*OLD, "--remove", "--archive", "old.txt", "--overwrite")[1]
    assert ("nothing is changed" in out, Path("old.txt").read_bytes()) == (True, archived)


def test_a_running_server_allows_a_backup_but_no_removal(command):
    with client_of(Path(DATA).absolute()):
        assert command("tables", "--backup", "copy.sqlite")[0] == 0
        assert command(*OLD, "--remove", "--archive", "old.txt")[0] == 1
    both = [["Ann", "Bob"], ["Ann", "Cy"]]
    assert names_at_each_table(command) == both
    assert names_at_each_table(command, "--data", "copy.sqlite") == both


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        ("--remove --unused-since 2032-01-01", 2, "--remove needs"),
        ("--remove --archive old.txt", 2, "--remove needs"),
        ("--archive old.txt", 2, "--archive needs --remove"),
        ("--unused-since 1.6.2031", 2, "expected a date like"),
        ("--backup copy.sqlite --remove", 2, "--remove cannot be combined with --backup"),
        ("--data nowhere.sqlite", 1, "there is no database"),
        ("--remove --unused-since 2032-01-01 --archive nowhere/old.txt", 1, "No such file"),
        ("--remove --unused-since 2032-01-01 --archive old.csv", 1, "would be a spreadsheet"),
    ],
)
def test_a_slip_removes_nothing(command, flags, code, cause):
    result = command("tables", *flags.split())
    assert (*result[:2], cause in result[2]) == (code, "", True), result[2]
    assert len(names_at_each_table(command)) == 2

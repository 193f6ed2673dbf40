"""The one rule for saving, over every public call and every command that writes a file.

A file with content is replaced only when the caller says so, or when the same game is saved again.
"""

import datetime
import gzip
import io
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, records, review, web
from pickomino.cli._main import _COMMANDS

from helpers import ROOT

SHEET = "players: Ann, Bob\n1. take 24\n2. bust\n"
FAULTY = "players: Ann, Bob\n1. take 24\n2. take 24\n"
NOTED = "players: Ann, Bob\nscores: 9 4\n"
GAME = pk.new_game(["Ann", "Bob"], seed=1)
DATABASE = ROOT / "tests" / "front_ends" / "fixtures" / "third-layout.sqlite"


def write_a_page(path, overwrite):
    with records.replacing(path, overwrite=overwrite) as file:
        file.write(b"<p>Ours</p>")


CALLS = {
    "save": lambda path, overwrite: records.save(GAME, path, overwrite=overwrite),
    "write": lambda path, overwrite: records.write([GAME], path, overwrite=overwrite),
    "replacing": write_a_page,
    "back_up": lambda path, overwrite: web.back_up("tables.sqlite", path, overwrite=overwrite),
    "remove_tables": lambda path, overwrite: web.remove_tables(
        "tables.sqlite", unused_since=datetime.date.max, archive=path, overwrite=overwrite
    ),
    "tournament": lambda path, overwrite: arena.tournament(
        ["greedy"] * 2, games=1, seed=1, save=path, overwrite=overwrite
    ),
}
# The last word of each is the file that it writes.
COMMAND_LINES = [
    "stats sheet.txt --out out.csv",
    "stats sheet.txt --out out.xlsx",
    "stats sheet.txt --out out.html",
    "stats sheet.txt --csv --out out.csv",
    "stats noted.txt --results --out out.xlsx",
    "review sheet.txt --html out.html",
    "simulate greedy greedy --games 1 --save out.txt",
    "simulate greedy --position 'stacks=22 / -, grill=21' --games 1 --save out.jsonl.gz",
    "play Ann Bob --save out.json",
    "play --resume sheet.txt --save out.txt",
    "play sheet.txt --turn 2 --save out.txt.gz",
    "tables --data tables.sqlite --backup out.sqlite",
    "tables --data tables.sqlite --remove --unused-since 9999-01-01 --archive out.jsonl",
]


def a_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Cash", 12.5])
    book.save(file)
    return file.getvalue()


other_games = st.builds(
    lambda seed, format: records.dumps(pk.new_game(["Ann", "Bob"], seed=seed), format=format),
    st.integers(2, 99),
    st.sampled_from(["text", "json"]),
)
texts = other_games | st.text(min_size=1) | st.sampled_from([SHEET, NOTED, FAULTY, "\n"])
plain_contents = st.binary(min_size=1) | st.builds(
    lambda parts, encoding: "\n".join(parts).encode(encoding),
    st.lists(texts, min_size=1, max_size=3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
contents = plain_contents | plain_contents.map(gzip.compress)


def for_any_content(test):
    """Run the test on random contents, and on the kinds of file that people keep."""
    for content in [a_workbook(), b"<!doctype html><h1>Club</h1>", b"\xef\xbb\xbfZo\xc3\xab;Bob\n"]:
        test = example(content=content)(test)
    # Each example puts its own content in place, so they can share one folder.
    shared_folder = [HealthCheck.function_scoped_fixture]
    quick = settings(max_examples=12, deadline=None, suppress_health_check=shared_folder)
    return quick(given(content=contents)(test))


@pytest.fixture(autouse=True)
def files_to_read(command):
    Path("sheet.txt").write_text(SHEET)
    Path("noted.txt").write_text(NOTED)
    shutil.copyfile(DATABASE, "tables.sqlite")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture(params=[*CALLS, *COMMAND_LINES])
def writer(request, command):
    """Give a file's name, and a function that writes to it and returns whether that was allowed."""

    def call(overwrite):
        with suppress(records.OverwriteError):
            CALLS[request.param]("out.txt", overwrite)
            return True
        return False

    def run(overwrite):
        code, out, err = command(*words, *["--overwrite"] * overwrite)
        assert code == 0 or (code, out, "with --overwrite" in err) == (1, "", True)
        return code == 0

    words = shlex.split(request.param)
    return ("out.txt", call) if request.param in CALLS else (words[-1], run)


@for_any_content
def test_content_survives_every_writer_that_was_not_told_to_overwrite(writer, content):
    name, write = writer
    Path(name).write_bytes(content)
    before = files()
    assert not write(overwrite=False)
    assert files() == before


def test_a_writer_fills_an_empty_file_and_replaces_content_when_told_to(writer):
    name, write = writer
    for content, overwrite in [(b"", False), (b"theirs", True)]:
        Path(name).write_bytes(content)
        shutil.copyfile(DATABASE, "tables.sqlite")  # A writer may have removed its tables.
        assert write(overwrite)
        assert Path(name).read_bytes() not in (b"", content)


@for_any_content
def test_content_survives_appending_and_the_saving_during_play(command, content):
    for name in ("a.txt", "b.txt", "pickomino-1.json"):
        Path(name).write_bytes(content)
    with suppress(pk.PickominoError):
        records.write([GAME], "a.txt", append=True)
    assert Path("a.txt").read_bytes().startswith(content)
    assert "already exists" in command("play", "Ann", "Bob", stdin="roll\nsave b.txt\n")[1]
    assert Path("b.txt").read_bytes() == Path("pickomino-1.json").read_bytes() == content


def test_the_same_game_is_saved_again_unasked(command):
    records.save(GAME, "game.json")
    records.save(GAME.apply(pk.Roll()), "game.json")
    keep = GAME.apply(pk.Roll()).legal_actions()[0]
    assert (
        command("play", "--resume", "game.json", "--save", "game.json", stdin=f"{keep}\n")[0] == 0
    )
    assert records.load("game.json") == GAME.apply(pk.Roll()).apply(keep)


def test_every_command_that_can_overwrite_is_among_the_writers(command):
    can_overwrite = {name for name in _COMMANDS if "--overwrite" in command(name, "--help")[1]}
    assert can_overwrite == {line.split()[0] for line in COMMAND_LINES}


@pytest.mark.parametrize(
    "line",
    [
        "stats missing.txt --out out.csv",
        "review missing.txt --html out.csv",
        "simulate greedy greedy --games 999999999 --save out.csv",
    ],
)
def test_a_command_refuses_before_it_starts_the_work(command, line):
    Path("out.csv").write_text("theirs")
    assert "out.csv already exists" in command(*line.split())[2]
    assert "No such file" in command(*line.replace("out.csv", "nowhere/out.html").split())[2]


@pytest.mark.posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    "line",
    [
        "stats sheet.txt --out",
        "review sheet.txt --html",
        "simulate sheet.txt greedy --games 1 --save",
        "simulate --position sheet.txt greedy --games 1 --save",
        "play sheet.txt --save",
        "play --resume sheet.txt --save",
        "play --resume sheet.txt --turn 1 --save",
        "play Ann Bob --plugin mine.py --save",
        "tables --data sheet.txt --backup",
        "tables --data sheet.txt --remove --unused-since 2026-01-01 --archive",
    ],
)
def test_no_command_replaces_a_file_that_it_reads(command, monkeypatch, line, link):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("mine.py").write_text("BOTS = {}")
    link("mine.py" if "mine.py" in line else "sheet.txt", "link.html")
    before = files()
    code, _, err = command(*line.split(), "link.html", "--overwrite")
    assert (code, "among the files to read" in err, files()) == (1, True, before)


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("stats - --out out.html", f"{FAULTY}\n{FAULTY}", "nothing to write"),
        ("stats - --csv --out out.html", NOTED, "--results has every result"),
        ("stats - --results --out out.html", SHEET, "nothing to write"),
        ("review - --html out.html", f"{NOTED}\n{NOTED}", "nothing to write"),
        ("stats - --out out.html", FAULTY, "cannot take 24"),
        ("stats - --out out.html", f"{FAULTY}\n{SHEET}", "some games are missing"),
        ("stats - --csv --out out.html", f"{SHEET}\n{FAULTY}", "some games are missing"),
        ("review - --html out.html", f"{FAULTY}\n{SHEET}", "some games are missing"),
        ("simulate greedy nobody --save out.html", "", "there is no bot"),
        ("play Ann Ann --save out.html", "", "two players"),
    ],
)
def test_a_command_that_fails_or_has_nothing_to_write_leaves_the_file(command, line, text, cause):
    Path("out.html").write_text("theirs")
    before = files()
    code, _, err = command(*line.split(), "--overwrite", stdin=text)
    assert (code, cause in err, files()) == (1, True, before)


def test_a_result_that_lacks_a_faulty_game_may_go_to_a_new_file(command):
    assert command("stats", "-", "--out", "a.csv", stdin=f"{FAULTY}\n{NOTED}")[0] == 1
    assert '"Ann",1,1,1' in Path("a.csv").read_text("utf-8")


def test_a_file_that_appears_during_the_work_survives(command, monkeypatch):
    def analyse(game, usual=review.analyse):
        Path("page.html").write_text("theirs")
        return usual(game)

    monkeypatch.setattr(review, "analyse", analyse)
    assert "with --overwrite" in command("review", "sheet.txt", "--html", "page.html")[2]
    assert Path("page.html").read_text() == "theirs"


@pytest.mark.parametrize("line", ["stats sheet.txt", "review sheet.txt", "simulate a b", "play"])
def test_overwrite_needs_a_file_to_write(command, line):
    code, _, err = command(*line.split(), "--overwrite")
    assert (code, "--overwrite needs --" in err) == (2, True)


@pytest.mark.posix
def test_a_seed_stays_private_in_a_file_that_it_replaces(command):
    # No game can be saved as CSV, so that file stays as it was.
    for name, mode in [("game.json", 0o600), ("game.csv", 0o644)]:
        Path(name).write_text("theirs")
        Path(name).chmod(0o644)
        command("play", "Ann", "Bob", "--save", name, "--overwrite")
        assert Path(name).stat().st_mode & 0o777 == mode


@pytest.mark.subprocess
@pytest.mark.posix
@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("stats long.txt --csv --overwrite --out out.xlsx", 100),
        ("stats long.txt --csv --overwrite --out out.xlsx", 20_000),
        ("stats sheet.txt --overwrite --out out.xlsx", 100),
        ("stats sheet.txt --overwrite --out out.xlsx", 3_000),
        ("replay sheet.txt > printed.txt", 100),
    ],
)
def test_a_full_disk_gives_one_line_and_leaves_the_file(line, room):
    import resource

    def limit_the_size_of_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    Path("long.txt").write_text(SHEET + "bust\n" * 300)
    Path("out.xlsx").write_text("theirs")
    result = subprocess.run(
        f"{shlex.quote(sys.executable)} -B -m pickomino {line}",
        shell=True,
        capture_output=True,
        text=True,
        preexec_fn=limit_the_size_of_files,
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert ("File too large" in result.stderr, Path("out.xlsx").read_text()) == (True, "theirs")

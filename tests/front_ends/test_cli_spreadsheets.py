"""The commands say what they read from a spreadsheet, and how to answer a doubt about it."""

import json
import shlex
from pathlib import Path

import openpyxl
import pytest

from pickomino import records

ROUNDS = "Game,Ann,Bob,Rounds\n1,9,7,15\n2,4,12,11\n"
WITH_TOTAL = "Game,Ann,Bob\n1,9,7\n2,4,12\nTotal,13,19\n"
ODD_ROW = "Game,Ann,Bob\n1,9,7\nTotal Chaos Night,8,3\n3,4,12\n"
PLAIN = "Game,Cy,Dee\n1,9,7\n2,8,3\n3,4,12\n"


def answers_in(err):
    """Return the words to paste for each answer that a refusal lists."""
    lines = [line for line in err.splitlines() if line.startswith("  ")]
    return [shlex.split(line[line.index(": --") + 2 :]) for line in lines]


def games_by_player(result):
    code, out, err = result
    assert code == 0, err
    return {each["name"]: each["games"] for each in json.loads(out)["players"]}


def save_workbook(name, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(name)


@pytest.mark.parametrize(
    "line",
    [
        "stats a.csv",
        "replay a.csv --game 1",
        "replay a.csv --game 2",
        "review a.csv",
        "odds a.csv --game 1",
        "rule a.csv --game 1",
        "simulate a.csv --game 1",
        "play a.csv --game 1",
        "play --resume a.csv --game 1",
    ],
)
def test_every_command_asks_the_question_and_takes_the_answer(command, line):
    Path("a.csv").write_text(ROUNDS)
    code, out, err = command(*line.split())
    assert (code, out, "is the column 'Rounds' a player?" in err) == (1, "", True)
    assert answers_in(err) == [["--column", "Rounds=ignore"], ["--column", "Rounds=player"]]
    err = command(*line.split(), "--column", "Rounds=ignore")[2]
    assert "a.csv: Found 2 games among 'Ann', 'Bob'.\n" in err


@pytest.mark.parametrize(
    "name", ["Player count", 'Ann\'s "rounds" count', "Rounds=$count", "\x1b[2J"]
)
def test_an_answer_can_be_pasted_whatever_the_column_is_called(command, name):
    save_workbook("a.xlsx", Games=ROUNDS.replace("Rounds", name.replace("\x1b", "_x001B_")))
    book = openpyxl.load_workbook("a.xlsx")
    book.active.column_dimensions["D"].hidden = True
    book.save("a.xlsx")
    err = command("stats", "a.xlsx")[2]
    assert "\x1b" not in err
    assert games_by_player(command("stats", "a.xlsx", "--json", *answers_in(err)[0])) == {
        "Ann": 2,
        "Bob": 2,
    }


def test_what_was_read_and_left_out_is_said_beside_the_output(command):
    for flags in (["--json"], ["--results"], ["--out", "a.html"]):
        code, out, err = command("stats", "-", *flags, stdin=WITH_TOTAL)
        assert (code, "Found" in out) == (0, False)
        assert err.splitlines() == [
            "standard input: Found 2 games among 'Ann', 'Bob'.",
            "standard input: Left out: row 4 (totals or other summaries).",
        ]
    assert "Found 2 games" in command("replay", "-", "--game", 1, stdin=WITH_TOTAL)[2]
    assert "Found" not in command("stats", "-", "--language", "de", stdin=WITH_TOTAL)[2]


def test_sheets_and_rows_can_be_chosen(command):
    save_workbook("a.xlsx", hidden=["Old"], New=WITH_TOTAL, Old=PLAIN)
    result = command("stats", "a.xlsx", "--json")
    assert (games_by_player(result), "'Old' (hidden)" in result[2]) == ({"Ann": 2, "Bob": 2}, True)
    old = ("stats", "a.xlsx", "--json", "--sheet", "Old")
    assert games_by_player(command(*old)) == {"Cy": 3, "Dee": 3}
    assert games_by_player(command(*old, "--rows", "1-2")) == {"Cy": 1, "Dee": 1}


def test_among_several_files_an_answer_touches_only_its_own(command):
    for name, text in {"odd row.csv": ODD_ROW, "plain.csv": PLAIN, "rounds.csv": ROUNDS}.items():
        Path(name).write_text(text)
    line = ["stats", "odd row.csv", "plain.csv", "rounds.csv", "--json"]
    for _ in range(2):
        (ignore,) = [each for each in answers_in(command(*line)[2]) if "ignore" in each[-1]]
        line += ignore
    assert games_by_player(command(*line)) == {"Ann": 4, "Bob": 4, "Cy": 3, "Dee": 3}


def test_names_that_look_like_a_workbooks_escapes_read_back(command):
    text = "players: _x0041_, a_x005F_x000d_\nscores: 7 2"
    command("stats", "-", "--results", "--out", "a.xlsx", stdin=text)
    assert next(records.read("a.xlsx")).game.names == ("_x0041_", "a_x005F_x000d_")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("stats - --column Rounds", 2, "expected a column like Rounds=ignore"),
        ("stats - --column Rounds=ignroe", 1, "did you mean 'ignore'?"),
        ("stats - --rows 3to14", 1, "as in 3-14"),
        ("stats - --for other.csv --rows 1-3", 2, "not among the files to read"),
        ("odds --sheet 2026", 2, "--sheet needs a record"),
    ],
)
def test_a_bad_option_gets_its_cause(command, line, code, cause):
    result = command(*line.split(), stdin=ROUNDS)
    assert (*result[:2], cause in result[2]) == (code, "", True), result[2]

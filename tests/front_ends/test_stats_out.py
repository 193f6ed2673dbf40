"""The standings and the rows that `stats` writes to files."""

import csv
import io
import itertools
import random
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from house_rules import HOUSE_RULES, VARIANTS

import pickomino as pk
from pickomino import arena, records
from pickomino.cli._export import rows_that_fit_a_worksheet

from helpers import ROOT, played

CLUB = (
    "event: <Herbst>\nplayers: Zoë, =1+1, <b>\nscores: 7 12 7\n\n"
    "event: <Herbst>\nplayers: <b>, Zoë\ntake 30\nbust\nresigned: <b>\n"
)
POINTS = ("--points", "5,2,1", "--points", "3,0")
GERMAN = (
    "Spieler,Punkte,Spiele,beendet,Siege,mittlerer Platz,Würmer im Schnitt,Fehlwurfquote,geklaut"
)
HOSTILE = ["nice;=1+1;x", '\t"@x', "a\n -1", "#N/A", "'=1", "\x1b[2J\x07\x9b\r=1", "a\uffff"]


@pytest.fixture
def hostile(command):
    game = pk.new_game(2, manual_dice=True, optional_dice=True)
    for _ in HOSTILE:
        game = game.apply(pk.Bust())
    records.save(records.Record(game, comments=dict(enumerate(HOSTILE, start=1))), "hostile.json")
    return "hostile.json"


def test_the_standings_follow_the_points_and_the_language(command):
    for name in ("a.csv", "a.XLSX", "a.html"):
        flags = (*POINTS, "--language", "de", "--out", name)
        assert command("stats", "-", *flags, stdin=CLUB) == (0, "", "")
    assert Path("a.csv").read_text("utf-8").splitlines() == [
        f"\ufeff{GERMAN}",
        '"\'=1+1",5,1,1,1,1,12,"",0',
        '"Zoë",4.5,2,2,1,1.5,3.5,1,0',
        '"<b>",1.5,2,2,0,2,5,0,0',
    ]
    sheet = openpyxl.load_workbook("a.XLSX")["Rangliste"]
    assert list(sheet.values)[:3] == [
        tuple(GERMAN.split(",")),
        ("=1+1", 5, 1, 1, 1, 1, 12, None, 0),
        ("Zoë", 4.5, 2, 2, 1, 1.5, 3.5, 1, 0),
    ]
    assert (sheet["A2"].data_type, sheet["H3"].number_format) == ("s", "0.0%")
    page = Path("a.html").read_text("utf-8")
    assert '<html lang="de">' in page
    assert "<p>&lt;Herbst&gt; · Spiele: 2</p>" in page
    assert re.findall(r">([^<]+)</t[dh]>", page)[-10:-7] == ["3", "&lt;b&gt;", "1,5"]
    assert command("stats", "-", "--language", "nl", stdin=CLUB)[1].startswith("speler")


def test_players_who_are_level_share_a_rank_on_the_page(command):
    command("stats", "-", "--out", "a.html", stdin="players: A, B, C\nscores: 7 7 2")
    assert re.findall('"row">(.)', Path("a.html").read_text("utf-8")) == ["1", "1", "3"]
    assert "Steals" not in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_the_separator(command, hostile, separator):
    out = command("stats", hostile, "--csv")[1]
    cells = [cell for row in csv.reader(io.StringIO(out), delimiter=separator) for cell in row]
    assert [cell for cell in cells if re.match(r'[\s"]*[-+=@]', cell)] == []
    assert not re.search("[\x1b\x07\x9b\r]", out)
    assert "nice;'=1+1;x" in out


def test_in_a_workbook_text_is_never_a_formula(command, hostile):
    command("stats", hostile, "--csv", "--out", "a.xlsx")
    cells = openpyxl.load_workbook("a.xlsx")["Turns"]["K"][1:]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells] == [*HOSTILE[:5], r"\x1b[2J\x07\x9b\r=1", r"a\uffff"]


@pytest.mark.parametrize(("length", "is_refused"), [(32_767, False), (32_768, True)])
def test_text_that_no_cell_can_hold_is_refused(command, length, is_refused):
    game = records.loads("players: A, B\nbust")
    records.save(records.Record(game, comments={1: "x" * length}), "long.json")
    code, _, err = command("stats", "long.json", "--csv", "--out", "a.xlsx")
    assert (code, "write a .csv file" in err) == (is_refused, is_refused)
    assert Path("a.xlsx").exists() != is_refused


@pytest.mark.no_cover
def test_more_rows_than_a_worksheet_has_are_refused():
    # A command would need minutes to read so many turns. The headings take up a row too.
    rows = rows_that_fit_a_worksheet([()] * 2**20)
    assert len(list(itertools.islice(rows, 2**20 - 1))) == 2**20 - 1
    with pytest.raises(pk.PickominoError, match="holds 1,048,576 rows"):
        next(rows)


def test_text_that_looks_like_a_workbooks_escape_stays_as_it_is(command):
    """ECMA-376 reads _xHHHH_ as a character, and gives _x005F_ for the underscore itself."""
    text = "players: _x0041_, a_x005F_x000d_\nscores: 7 2"
    command("stats", "-", "--results", "--out", "a.xlsx", stdin=text)
    with zipfile.ZipFile("a.xlsx") as book:
        written = "".join(book.read(part).decode() for part in book.namelist())
    assert ">_x005F_x0041_<" in written
    assert ">a_x005F_x005F_x005F_x000d_<" in written


def test_csv_says_which_games_it_leaves_out(command):
    club = ROOT / "examples" / "club.txt"
    assert command("stats", club, "--csv")[2].splitlines() == [
        "pickomino: --csv has turns alone, so it leaves out games 1, 2: --results has every result",
        "pickomino: --csv has turns alone, so it does not say who gave up in game 3:"
        " --results has every result",
    ]
    noted = "players: A, B\nscores: 1 2\n\n" * 3
    assert "games 1 to 5:" in command("stats", "-", club, "--csv", stdin=noted)[2]


def any_season():
    """Played, noted, resigned and forfeited games, with names that a table could mistake."""
    names = ["=1+1", "a;-b", "Total", "8", "W", "Zoë"]
    for seed, rules in enumerate(["standard", pk.Rules(tiles={21: 9, 22: 9, 23: 30}), *VARIANTS]):
        rng = random.Random(seed)
        game = pk.new_game(rng.sample(names, 4), rules=rules, seed=seed)
        over = arena.play(game, ["greedy"] * 4, rng=rng)
        yield records.Record(over, tags={"date": "2026-11-06"}, comments={1: HOSTILE[0]})
        yield records.Record(over, forfeited=rng.sample(range(4), seed % 4))
        yield records.Record(game, noted_scores=[3, 9, 3, 3], noted_places=[4, 1, 2, 2])
    yield records.Record(played(pk.new_game(names, seed=1), 60), resigned=2)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_results_and_turns_read_back(command, suffix):
    season, plugin = list(any_season()), ("--plugin", ROOT / "examples" / "house_rules.py")
    records.write(season, "season.json")
    assert command("stats", "season.json", "--results", "--out", f"a{suffix}", *plugin)[0] == 0
    back = records.read(f"a{suffix}", house_rules=HOUSE_RULES)
    assert [(each.game.names, each.result.scores, each.result.places) for each in back] == [
        (each.game.names, each.result.scores, each.result.places) for each in season
    ]
    records.write(with_turns := season[:-1:3], "season.json", overwrite=True)
    assert command("stats", "season.json", "--csv", "--out", f"b{suffix}", *plugin)[0] == 0
    assert list(records.read(f"b{suffix}", house_rules=HOUSE_RULES)) == [
        each.with_game(each.game.without_seed()) for each in with_turns
    ]

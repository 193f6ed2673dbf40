"""Each way into the package passes its arguments on, and keeps the limits of the manual."""

import gzip
import io

import openpyxl
import pytest

import pickomino as pk
from pickomino import records

from helpers import refused
from helpers.house import house_rule, under
from helpers.spreadsheets import as_workbook, games_in, season

RULE = house_rule("plain")
GAME = pk.new_game(["Zoë", "Bob"], rules=under(RULE), seed=1).apply(pk.Roll())


def first_read(source, **options):
    return next(records.read(source, **options)).game


def first_scanned(source, **options):
    return next(records.scan(source, **options)).record().game


@pytest.mark.parametrize("form", ["json", "text"])
@pytest.mark.parametrize("load", [records.load, first_read, first_scanned])
def test_a_file_is_read_with_the_given_encoding_and_house_rules(tmp_path, form, load):
    data = records.dumps(GAME, format=form).replace("\\u00eb", "ë").encode("cp1252")
    (plain := tmp_path / "game").write_bytes(data)
    (packed := tmp_path / "game.gz").write_bytes(gzip.compress(data))
    for source in (plain, str(packed), io.BytesIO(data), io.BytesIO(gzip.compress(data))):
        assert load(source, encoding="cp1252", house_rules=iter([RULE])) == GAME
    with pytest.raises(UnicodeError):
        load(plain, house_rules=[RULE])
    with pytest.raises(pk.ParseError, match="'plain'"):
        load(plain, encoding="cp1252")


@pytest.mark.parametrize("form", ["json", "text"])
def test_so_are_bytes(form):
    options = {"encoding": "cp500", "house_rules": [RULE]}  # Not even its digits are ASCII.
    assert records.loads(records.dumps(GAME, format=form).encode("cp500"), **options) == GAME
    position = records.dumps_state(GAME.state, format=form).encode("cp500")
    assert records.loads_state(position, **options) == GAME.state


@pytest.mark.parametrize(
    "table",
    ["Name;Worms\nZoë;9\nBob;7", "name;move\nZoë;WWWWWWWW W, take 36\nBob;12345WWW W"],
    ids=["worms", "turns"],
)
def test_so_is_a_table(table):
    text = f"rules: house_rules=plain\n{table}"
    for data in (text.encode("cp1252"), as_workbook({"A": text})):
        game = first_read(io.BytesIO(data), encoding="cp1252", house_rules=[RULE])
        assert (game.names, game.state.rules) == (GAME.names, GAME.state.rules)


def test_loads_gives_the_house_rules_to_a_workbook():
    data = as_workbook(
        {"A": "rules: house_rules=plain\nname;move\nZoë;WWWWWWWW W, take 36\nBob;12345WWW W"}
    )
    assert records.loads(data, house_rules=[RULE]).state.rules == GAME.state.rules


@pytest.mark.parametrize("name", ["games.json.gz", "games.TXT.GZ"])
@pytest.mark.parametrize("save", [records.save, lambda game, path: records.write([game], path)])
def test_a_packed_file_holds_neither_a_name_nor_a_time(tmp_path, name, save):
    save(GAME, tmp_path / name)
    assert (tmp_path / name).read_bytes()[:8] == b"\x1f\x8b\x08" + bytes(5)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "xlsm", "xls", "ods", "CSV.gz"])
def test_no_game_is_saved_under_the_name_of_a_spreadsheet(tmp_path, suffix):
    with pytest.raises(pk.PickominoError, match="would be a spreadsheet"):
        records.save(GAME, tmp_path / f"game.{suffix}")
    assert not list(tmp_path.iterdir())


def all_in(text):
    return list(records.read(io.StringIO(text)))


@pytest.mark.parametrize(
    ("most", "text_with", "words"),
    [
        (20, lambda n: "Cup\n" * n + "players: Ann, Bob", "line"),
        (7, lambda n: "players: " + ", ".join("ABCDEFGH"[:n]), "players"),
        (10_000, lambda n: "title: ".ljust(n, "x") + "\nplayers: Ann, Bob", "10,000 characters"),
        (2_000, lambda n: f"game,name,move\n{'x' * n},Ann,bust\n,Bob,bust", "2,000 characters"),
        (2_000, lambda n: f"date,name,worms\n{'x' * n},Ann,9\n,Bob,7", "2,000 characters"),
        (
            2_000,
            lambda n: "event: ".ljust(n, "x") + "\n\nscores: Ann 9, Bob 7\nscores: Ann 3, Bob 4",
            "2,000 characters",
        ),
        (2**17, lambda n: "Ann,Bob,Notes\n3,4,\n" + "9,7,".ljust(n, "x"), "the row is too long"),
        (
            7,
            lambda n: "game,name,worms\n" + "".join(f"1,{x}x,3\n" for x in "ABCDEFGH"[:n]),
            "line 9: 'Hx' does not fit into the game above",
        ),
    ],
    ids=["title", "players", "line", "game", "date", "heading", "row", "players' rows"],
)
def test_a_limit_may_be_reached_and_not_passed(most, text_with, words):
    assert all_in(text_with(most))
    with pytest.raises(pk.ParseError, match=words):
        all_in(text_with(most + 1))


def test_a_number_in_json_may_have_100_digits():
    with refused(pk.ParseError, "$.format: expected a string"):
        records.loads('{"format": ' + "9" * 100 + "}")
    with refused(pk.ParseError, "$: a number has more than 100 digits"):
        records.loads('{"format": ' + "9" * 101 + "}")


def test_json_may_have_10_000_lists_and_objects():
    with refused(pk.ParseError, "$.format: expected a string"):
        records.loads('{"format": [' + "[]," * 9_998 + '"["]}')
    with refused(pk.ParseError, "$: there are more lists and objects than any record has"):
        records.loads('{"format": [' + "{}," * 9_999 + "0]}")


@pytest.mark.parametrize(("number", "tag"), [(1, "1"), (366, "366"), (367, "1901-01-01")])
def test_a_number_that_is_formatted_as_a_date_is_a_number_up_to_366(number, tag):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Ann", "Bob"])
    book.active.append([number, 9, 7])
    book.active["A2"].number_format = "yyyy-mm-dd"
    book.save(file := io.BytesIO())
    (record,) = records.read(io.BytesIO(file.getvalue()))
    assert record.tags == {"date": tag}


def test_a_game_with_40_worms_is_possible_and_one_with_41_is_not():
    games = "Date;Ann;Bob\n5.1.;9;7"
    assert games_in({"A": games, "B": "In;Out\n21;20"}) == season("Ann 9, Bob 7")
    with pytest.raises(records.DoubtError):
        games_in({"A": games, "B": "In;Out\n20;20"})


def test_a_workbook_past_64_mib_is_refused_in_words():
    with refused(pk.ParseError, "the workbook is too large: save its tables as CSV"):
        games_in(b"PK\x03\x04".ljust(2**26 + 1))

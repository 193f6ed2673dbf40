"""Tables of results beside other things in one file, and at their limits."""

import io

import pytest

import pickomino as pk
from pickomino import records

from helpers.spreadsheets import as_file, games_in, records_in, season

RESULTS = "Date;Ann;Bob\n5.1.;9;7"
TURNS = "name;move\nCy;take 24\nDee;bust"
TOO_LARGE = "a table of results may have 500,000 rows, 10,000,000 cells and 128 MiB at most"


def names_in(content):
    return [" ".join(record.game.names) for record in records_in(content)]


@pytest.mark.parametrize("as_content", [str, lambda table: {"A": table}])
@pytest.mark.parametrize(
    ("table", "names"),
    [
        (f"{RESULTS}\n\nFriday\n{TURNS}", ["Ann Bob", "Cy Dee"]),
        (f"{RESULTS}\n\nplayers;Cy;Dee\nturn;move\n1;take 24", ["Ann Bob", "Cy Dee"]),
        (f"{TURNS}\n{RESULTS}", ["Cy Dee", "Ann Bob"]),
        (f"{TURNS}\nmove;name\nbust;Cy\n\nName;Total\nCy;1\nDee;0", ["Cy Dee"]),
    ],
)
def test_turns_and_results_on_one_sheet(as_content, table, names):
    assert names_in(as_content(table)) == names


def test_files_with_different_delimiters_may_be_joined():
    content = b"Date;Ann;Bob\n5.1.;9;7\nMay, or so\nDate,Ann,Bob\n6.1.,3,12\n"
    content += b"name\tmove\nCy\tbust\nDee\tbust"
    assert names_in(content) == ["Ann Bob", "Ann Bob", "Cy Dee"]


def test_an_error_value_in_quotes_beside_bare_numbers_is_a_name():
    assert games_in(b'game,name,worms\n1,"#N/A",9\n1,"Bob",7') == season("#N/A 9, Bob 7")


def test_a_row_of_spaces_on_a_worksheet_is_empty():
    assert games_in({"A": f"{RESULTS}\n ; ; "}) == season("Ann 9, Bob 7")


def test_a_markdown_table_with_bold_cells():
    table = b"| Game | **Ann** | Bob |\n|---|---|---|\n| 1 | **9** | 7 |\n| **Total** | 9 | 7 |"
    assert games_in(table) == season("Ann 9, Bob 7")


@pytest.mark.parametrize("as_content", [str, lambda table: {"A": table}])
def test_a_comment_belongs_to_the_game_above(as_content):
    found = records_in(as_content(f"{RESULTS}\n# close\n6.1.;3;12"))
    assert [record.comments for record in found] == [{0: "close"}, {}]


@pytest.mark.parametrize("text", [RESULTS, TURNS, "players: Cy, Dee\ntake 24"])
@pytest.mark.parametrize("empty_row", [";;;;;;;;;;;\n", ",,,,,,,,,,,\r\n"])
def test_thousands_of_empty_rows_change_nothing(text, empty_row):
    padded = f"{empty_row * 2000}{text}\n{empty_row * 2000}"
    assert records_in(padded.encode()) == records_in(text.encode())


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("Date;Players;Scores\n5.1.;Ann, Bob, Cy;9, 7", "line 2: there is no score for 'Cy'"),
        (
            "Name;Worms;Name;Worms;Name;Worms\nAnn;9;Bob;7;;4",
            "line 2: the player's name is missing",
        ),
        ("Date;Ann;Bob;Cy\n5.1.;9;7;4+2\n6.1.;3;12;1", "line 2: '4.2' is no score for 'Cy'"),
        ("game;name;move\n" + "1" * 2001 + ";Cy;bust", "line 2: a heading, game or date"),
        ("game;name;move\n1;Cy;bust\n1;Dee;bust\n2;Cy;bust\n2;Dee;bust\n1;Cy;bust", "further up"),
    ],
    ids=range(5),
)
def test_faults_of_one_game(table, fault):
    with pytest.raises(pk.ParseError, match=fault):
        records_in(table)


def test_bytes_that_do_not_decode_end_a_table_of_turns():
    with pytest.raises(pk.ParseError, match="line 3: the file is not UTF-8 text"):
        records_in("name;move\nCy;bust\nZoë;bust".encode("cp1252"))


def test_a_known_word_in_a_row_of_turns_starts_no_table():
    (record,) = records_in({"A": "name;move;note\nCy;take 24;result\nDee;bust;note"})
    assert record.comments == {1: "result", 2: "note"}


def test_the_dutch_word_for_a_place_above_a_town_is_the_site():
    (record,) = records_in("Speler;Actie;Plaats\nCy;pakt 24;Zeist\nDee;mislukt;")
    assert record.tags == {"site": "Zeist"}


def test_a_row_of_turns_with_nothing_to_play_is_passed_over():
    (record,) = records_in("name;move;a;b\nCy;take 24\nDee;bust\n;;x;y")
    assert record.game.ply == 2


def test_a_column_result_is_no_move_where_it_is_empty():
    assert games_in("Name;Worms;Result\nAnn;9;\nBob;7;") == season("Ann 9, Bob 7")


def test_an_error_in_a_row_that_is_no_game_does_not_matter():
    assert games_in(f"{RESULTS}\n#N/A;;") == season("Ann 9, Bob 7")


@pytest.mark.slow
@pytest.mark.no_cover
def test_a_table_may_have_200_000_rows():
    rows = "".join(f"{game},Ann,9\n{game},Bob,{game % 7}\n" for game in range(100_000))
    assert sum(1 for _ in records.scan(io.StringIO(f"game,name,worms\n{rows}"))) == 100_000


def lines(first, row, count):
    return (first + "\n" + (row + "\n") * count).encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        lambda: lines("Ann,Bob\n9,7", "9,7" + "," * 100_000, 101),
        lambda: lines("Ann,Bob\n9,7\n" + "9," * 10_000, "9,7", 2001),
        lambda: lines("Ann,Bob\n9,7\n" + "9,7,," * 2000, "9,7", 10),
        lambda: as_file("Name;G1;G2\n" + "\n".join(f"Player {n};1;2" for n in range(1001))),
    ],
    ids=["cells", "cells with the empty ones", "tables side by side", "players"],
)
def test_a_table_past_a_limit_is_refused(content):
    with pytest.raises(pk.ParseError, match=TOO_LARGE):
        games_in(content())

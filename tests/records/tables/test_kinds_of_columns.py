"""What a column's cells show it to be, under each kind of name that it may have."""

import pytest

from helpers.spreadsheets import games_in, records_in, season

TWO = season("Ann 9, Bob 7 / Ann 3, Bob 12")


@pytest.mark.parametrize("name", ["Foo", "Turn", "Name", "Player", "Players", "First name"])
@pytest.mark.parametrize(("first", "second"), [("5.1.", "6.1."), ("Game 1", "Game 2")])
def test_a_column_of_dates_or_numbered_games_parts_the_games(name, first, second):
    assert games_in(f"{name};Ann;Bob\n{first};9;7\n{second};3;12") == TWO
    rows = f"Ann;9;{first}\nBob;7;{first}\nCy;3;{second}\nDee;12;{second}"
    assert games_in(f"Name;Worms;{name}\n{rows}") == season("Ann 9, Bob 7 / Cy 3, Dee 12")


@pytest.mark.parametrize("name", ["Foo", "Worms", "Scores", "Players", "Winner", "Place", "Name"])
def test_a_column_of_lists_gives_the_games(name):
    assert games_in(f"Date;{name}\n5.1.;Ann 9, Bob 7\n6.1.;Ann 3, Bob 12") == TWO


@pytest.mark.parametrize("names", ["Home", "Name", "Player", "Winner", "1st"])
@pytest.mark.parametrize("worms", ["Worms", "Score", "Points"])
def test_a_column_of_names_and_one_of_worms_are_a_pair(names, worms):
    table = f"Date;{names};{worms};Away;{worms}\n5.1.;Ann;9;Bob;7\n6.1.;Bob;12;Ann;3"
    assert games_in(table) == TWO


@pytest.mark.parametrize("places", [("", "2"), ("2", ""), ("", "")])
def test_an_empty_place_parts_no_tie(places):
    table = "Date;Name;Worms;Place;Name;Worms;Place\n5.1.;Ann;8;{};Bob;8;{}".format(*places)
    (record,) = records_in(table)
    assert record.result.places == (1, 1)


@pytest.mark.parametrize("label", ["Game", "Date", "Table", "Week", "Round"])
def test_a_label_in_a_first_row_holds_below_and_sums_without_a_number_are_no_game(label):
    rows = "1;Ann;9\n;Bob;7\n2;Ann;3\n;Bob;12\nSo far;Ann;12\n;Bob;19"
    assert games_in(f"{label};Name;Worms\n{rows}") == TWO


@pytest.mark.parametrize("label", ["Game", "Date", "Table", "Week", "Round"])
def test_a_numbered_game_counts_even_if_it_holds_the_sums(label):
    rows = "1;Ann;9\n;Bob;7\n2;Ann;3\n;Bob;12\n3;Ann;12\n;Bob;19"
    assert games_in(f"{label};Name;Worms\n{rows}") == TWO + season("Ann 12, Bob 19")

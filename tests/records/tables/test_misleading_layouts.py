"""Tables that look like another layout give their true games, or a doubt that leads to them."""

import pytest

import pickomino as pk

from helpers.spreadsheets import (
    as_file,
    can_be_answered_with,
    doubt_in,
    games_in,
    records_in,
    season,
)

ONE, TWO = "Ann 9, Bob 7", "Ann 9, Bob 7 / Ann 3, Bob 12"
TWO_TABLES = "Ann 9, Bob 7 / Cy 4, Dee 5"
TWO_ROUNDS = f"{TWO_TABLES} / Ann 3, Cy 8 / Bob 6, Dee 1"
ROUNDS = "Ann;1;9;1;3\nBob;1;7;2;6\nCy;2;4;1;8\nDee;2;5;2;1"
THREE_COLUMNS = "Ann;9;10;3\nBob;7;8;12"


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (
            "Name;Tisch R1;Würmer R1;Tisch R2;Würmer R2\n"
            "Ann;1;9;1;\nBob;1;7;2;\nCy;2;4;1;\nDee;2;5;2;",
            TWO_TABLES,
        ),
        (f"Name;Table 1;Worms 1;Table 2;Worms 2\n{ROUNDS}", TWO_ROUNDS),
        (
            "Name;Table R2;Table R1;R1;R2\nAnn;1;1;9;3\nBob;2;1;7;6\nCy;1;2;4;8\nDee;2;2;5;1",
            TWO_ROUNDS,
        ),
        ("Name;Table 1;Table 2\nAnn;9;3\nBob;7;12", TWO),
        ("Name;Game 1;Game 2;Worms\nAnn;9;3;12\nBob;7;12;19", TWO),
        ("Name;Game 1;Game 2;Points\nAnn;9;3;4\nBob;7;12;4", TWO),
        ("Turn;Name;Worms;Tile\n1;Ann;8;30\n2;Bob;12;27", "Ann 8, Bob 12"),
        ("Turn;Name;Points;Tile\n1;Ann;3;30\n2;Bob;4;27", "Ann 3, Bob 4"),
        ("Spiel 1;Würmer\nAnn;9\nBob;7\n\nSpiel 2;Würmer\nPickomino\nAnn;3\nBob;12", TWO),
        ("Name;Game 1;Game 2;Evening;Season\nAnn;9;3;12;20\nBob;7;12;19;25", TWO),
        ("Game;Name;Tiles;Worms\n1;Ann;4;9\n1;Bob;3;7", ONE),
        ("Name;Würmer\nAnn;9\nBob;7\n;16\nAnn;3\nBob;12\n;15", TWO),
        ("Thu 3 Oct;Ann;Bob\nworms;9;7\nThu 10 Oct;Ann;Bob\nworms;3;12", TWO),
        ("Date;Who played;Scores\n5.1.;Ann, Bob;9 / 7\n6.1.;Ann, Bob;3 / 12", TWO),
        ("Date;Ann;Bob\n5.1.;9 vers;1 ver\n6.1.;1 worm;1 Wurm", "Ann 9, Bob 1 / Ann 1, Bob 1"),
        (";Name;Worms\n1st;Ann;9\n2nd;Bob;7", ONE),
        (";Name;Worms\n1st;Ann;9\n1st;Bob;7\n2nd;Ann;3\n2nd;Bob;12", TWO),
        ("Date;Present;Worms;Paid by\n5.1.;Ann, Bob;9 - 7;Bob\n6.1.;Ann, Bob;3 - 12;Ann", TWO),
        ("Hut;Night;1st;2nd\nLake;1;Ann (9);Bob (7)\nPass;2;Bob (12);Ann (3)", TWO),
        ("Day;Ann;;Bob;\n;best throw;Worms;best throw;Worms\n5.1.;35;9;30;7\n6.1.;21;3;36;12", TWO),
        ("Date;Ann;Bob\n5.1.;9 (won);7\n6.1.;3;12 (Sieg)", TWO),
    ],
)
def test_the_games_are_read_without_an_option(text, games):
    assert games_in(text) == season(games)


@pytest.mark.parametrize(
    ("text", "words", "games"),
    [
        (
            "Name;Table R1;R1;R2\nAnn;1;9;3\nBob;1;7;6\nCy;2;4;8\nDee;2;5;1",
            "'Ann' has a score in the column 'R2', but no table",
            TWO_TABLES,
        ),
        ("Name;Table R1;R1;R2\nAnn;1;9;3\nBob;;7;12", "'Bob' has a score", TWO),
        (
            f"Datum;5.1.;5.1.;6.1.\nSpiel;Heckmeck;Catan;Heckmeck\n{THREE_COLUMNS}",
            "Catan' mean this game?",
            TWO,
        ),
        (
            f"Datum;5.1.;5.1.;6.1.\nSpiel;Würmer;Catan;Würmer\n{THREE_COLUMNS}",
            "Catan' mean this game?",
            TWO,
        ),
        (f"Name;1;2;3\n{THREE_COLUMNS}\nGame;Pickomino;Catan;Pickomino", "'Catan' mean", TWO),
        (f"Name;Heckmeck 1;Catan 1;Heckmeck 2\n{THREE_COLUMNS}", "'Catan 1' mean", TWO),
        (";Heckmeck;;Catan\nName;1;2;3\nAnn;9;3;10\nBob;7;12;8", "'Catan' mean", TWO),
        ("Spiel;Heckmeck;Catan\nAnn;9;10\nBob;7;8", "'Catan' mean", ONE),
        ("Game;Name;Worms;Table 1\n1;Ann;9;1\n1;Bob;7;1", "which column holds the worms?", ONE),
        ("Game;Name;Points;Round 1\n1;Ann;9;1\n1;Bob;7;1", "which column holds the worms?", ONE),
        ("Name;Table 1;Worms\nAnn;1;9\nBob;1;7\nCy;2;4\nDee;2;5", "which column", TWO_TABLES),
        ("Name;Game 1;Game 2;Worms\nAnn;9;3;5\nBob;7;12;6", "which column", TWO),
        ("Spieler;Ann;Bob\n1;gone;5\nSpieler;Ann;Bob\n1;2;2", "the table at A1", "Ann 2, Bob 2"),
        ("Foo;Dee score;Ann;Bob\nRain;1;9;7\nSnow;1;3;12", "Which are the players?", TWO),
        ("Date;8*\n1/2;Ann 9, Bob 7\n2/2;Ann 3 - Bob 12", "no row of names", TWO),
        (";Heckmeck;;Catan;\nDate;Ann;Bob;Ann;Bob\n5.1.;9;7;10;8", "'Catan' mean", ONE),
        ("Date;First;Return\n5.1.;Ann 9, Bob 7;Ann 3, Bob 12", "'Return' hold games", TWO),
        ("Date;Result;So far\n5.1.;Ann 9, Bob 7;Ann 19, Bob 12", "'So far' hold games", ONE),
        ("Name;Worms\nAnn;9\nBob;7\nTotal;16\n\nBob owes;2", "the row 'Bob owes' a player?", ONE),
        ("Name;Worms\nAnn;9\nBob;7\nTotal;16\nCy;2", "'Cy' a player?", "Ann 9, Bob 7, Cy 2"),
        ("Date;Ann;Bob;Total;Pints\n5.1.;9;7;16;4\n6.1.;3;12;15;6", "'Pints' a player?", TWO),
        ("Name;Game 1\nAnn;9\nBob;7\nTotal;16\nBob owes;2", "the row 'Bob owes' a player?", ONE),
        ("Game;Name;Worms\n1;Ann;9\n1;Bob;7\n1;-;0", "the row '-' a player?", ONE),
        ("Game;Name;Worms\n1;Ann;9\n1;Bob;7\n1;n/a;4", "the row 'n/a' a player?", ONE),
        ("Game;Name;Worms\n1;Ann;9\n1;Bob;7\n1;on the table;24", "'on the table' a player?", ONE),
        ("Name;Worms\nAnn;9\nBob;7\nAnn;3\nBob;12\nAnn;12\nBob;19", "hold the sums", TWO),
        ("Date;Ann;Bob;Pints\n5.1.;9;7;26\n6.1.;3;12;28", "with the column 'Pints'", TWO),
        ("Date;Pints;Ann;Bob\n5.1.;26;9;7\n6.1.;28;3;12", "with the column 'Bob'", TWO),
        ("Foo;1;2\nAnn;9;3\nBob;7;12", "no row of names", TWO),
        (
            "Game 1;Worms\nAnn;9\nBob;7\n\nGame 2;Worms\nAnn;3\n40;12",
            "the table at A5",
            ONE,
        ),
    ],
)
def test_a_doubt_leads_to_the_games(text, words, games):
    doubt = doubt_in(text)
    assert words in doubt.question()
    assert can_be_answered_with(as_file(text), season(games))
    for answer in doubt.answers:
        assert answer.label("de") != answer.label()
        assert not answer.label().endswith(" ")


@pytest.mark.parametrize(
    "rows",
    [
        "Turn;Name;Worms;Tile\n1;Ann;3;30\n2;Bob;2;27\n3;Ann;4;21",
        "Turn;Name;Points;Tile\n1;Ann;30;30\n2;Bob;28;27\n3;Ann;21;21",
    ],
)
def test_turns_may_note_the_worms_so_far_or_the_total_of_the_dice(rows):
    (record,) = records_in(rows)
    assert (record.game.ply, record.game.scores()) == (3, (4, 2))


def test_a_player_alone_in_a_group_is_a_fault():
    with pytest.raises(pk.ParseError, match="'Cy' is this game's only player"):
        games_in("Table;Name;Game 1;Game 2\n1;Ann;9;3\n1;Bob;7;12\n2;Cy;4;6")


def test_naming_one_column_of_worms_keeps_the_pairs():
    text = "Home;Score;Score;Away\nAnn;9;7;Bob\nAnn;3;12;Bob"
    assert games_in(text, columns={"B": "worms"}) == season(TWO)


def test_a_wanted_table_that_gives_no_game_is_refused():
    sheets = {"May": "Date;Ann;Bob\n5.1.;9;7", "June": "Game;Ann;Bob\n1;3;\n2;12;"}
    doubt = doubt_in(sheets, sheets=["May", "June"])
    assert "no game can be read" in doubt.question()
    assert games_in(sheets, **doubt.answers[0].arguments) == season(ONE)


def test_a_line_between_the_players_and_a_table_is_not_dropped():
    with pytest.raises(pk.ParseError, match=r"line 2.*'gone' is not an action"):
        games_in("Spieler;Ann;Bob\n1;gone;25\nSpieler;Ann;Bob\n1;2;2")


def test_the_highest_of_a_players_listed_tiles_parts_a_tie():
    (game,) = records_in("Name;Tiles;Worms\nAnn;29, 21;4\nBob;25 30;4\nCy;none;0")
    assert game.result.places == (2, 1, 3)


def test_a_word_in_brackets_that_is_no_win_makes_no_score():
    with pytest.raises(pk.ParseError, match=r"'9 \(about\)' is no score for 'Ann'"):
        games_in("Date;Ann;Bob\n5.1.;9 (about);7\n6.1.;3;12")


def test_a_ditto_mark_repeats_the_date_above():
    games = records_in('Date;Ann;Bob\n5.1.;9;7\n";3;12\n6.1.;4;4\nditto;5;6')
    assert [game.tags["date"] for game in games] == ["5.1.", "5.1.", "6.1.", "6.1."]


def test_a_game_in_which_all_worms_were_won_leaves_no_doubt():
    assert games_in("Date;Ann;Bob;Cy\n5.1.;20;13;7") == season("Ann 20, Bob 13, Cy 7")


def test_a_title_between_two_tables_does_not_join_them():
    text = ";;;Our league\nGame;Ann;Bob;;Game;Ann;Bob\n1;9;7;;2;3;12"
    assert games_in(text) == season(TWO)


def test_a_column_that_only_faintly_resembles_the_given_one_is_not_taken_for_it():
    assert games_in("Date;Ann;Bob\n5.1.;9;7", columns={"Annika": "ignore"}) == season(ONE)


def test_a_comment_among_the_rows_loses_only_its_empty_cells():
    (game,) = records_in(b"Date;Ann;Bob\n5.1.;9;7\n# played at MAX;;\n")
    assert list(game.comments.values()) == ["played at MAX"]

"""Tables with a column for each player that also have guests, or several games in a row."""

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

WITH_A_GUEST = "Ann 9, Bob 7, Cy 4 / Ann 3, Bob 12"
TWO = "Ann 9, Bob 7 / Ann 3, Bob 12"


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Date;Ann;Bob;Guest;Guest score\n5.1.;9;7;Cy;4\n6.1.;3;12", WITH_A_GUEST),
        ("Datum;Ann;Bob;Gast;Würmer Gast\n5.1.;9;7;Cy;4\n6.1.;3;12\nSumme;12;19;;4", WITH_A_GUEST),
        ("Date;Ann;Bob;Guest;\n5.1.;9;7;Cy;4\n6.1.;3;12;-;", WITH_A_GUEST),
        ("Date;Ann;Bob;Guest\n5.1.;9;7;Cy (4)\n6.1.;3;12;-", WITH_A_GUEST),
        (
            "Date;Ann;Guests\n5.1.;9;Bob 7, Cy 4\n6.1.;;Bob 3, Cy 8",
            "Ann 9, Bob 7, Cy 4 / Bob 3, Cy 8",
        ),
        ("Date;Ann;Bob;Gast\n5.1.;9;7;4", "Ann 9, Bob 7, Gast 4"),
        ("Heim;Punkte;Gast;Punkte;Runden\nAnn;9;Bob;7;12\nAnn;3;Bob;12;14", TWO),
        ("Date;Ann 1;Bob 1;Ann 2;Bob 2\n5.1.;9;7;3;12", TWO),
        (";Ann;;Bob;\nDate;G1;G2;G1;G2\n5.1.;9;3;7;12", TWO),
        (";Game 1;;Game 2;;Total;\nDate;Ann;Bob;Ann;Bob;Ann;Bob\n5.1.;9;7;3;12;12;19", TWO),
        ("Date;Ann 1;Bob 1;Ann 2;Bob 2;Winner\n5.1.;9;7;3;12;Bob", TWO),
        ("Date;Ann M;Bob M;Ann K;Bob K\n5.1.;9;7;3;12", "Ann M 9, Bob M 7, Ann K 3, Bob K 12"),
        ("Date;Ann 1;Bob 1;Cy 2;Dee 2\n5.1.;9;7;3;12", "Ann 1 9, Bob 1 7, Cy 2 3, Dee 2 12"),
    ],
)
def test_the_games_are_read_without_an_option(text, games):
    assert games_in(text) == season(games)


@pytest.mark.parametrize(
    ("text", "words", "games"),
    [
        (
            "Date;Ann;Bob;Guest;Worms\n5.1.;9;7;Cy;4\n6.1.;3;12;Dee",
            "'Dee' has no score",
            WITH_A_GUEST,
        ),
        ("Date;Ann;Bob;Guest;Worms\n5.1.;9;7;Cy;4\n6.1.;3;12;Dee;left", "'left'", WITH_A_GUEST),
        ("Date;Ann;Bob;Guest\n5.1.;9;7;Cy 4\n6.1.;3;12;Dee", "'Dee' in place of", WITH_A_GUEST),
        (
            "Date;Ann;Bob;Others\n5.1.;9;7;Cy 4, Dee 1",
            "'Others' hold more players",
            "Ann 9, Bob 7, Cy 4, Dee 1",
        ),
        (
            "Date;Opponent;Ann;Them\n5.1.;Bob;9;7\n6.1.;Cy;3;12",
            "the players in the column 'Opponent'",
            "Ann 9, Bob 7 / Ann 3, Cy 12",
        ),
        (
            "Date;Opponent;Theirs;Ann\n5.1.;Bob;7;9\n6.1.;Cy;12;3",
            "the players in the column 'Opponent'",
            "Ann 9, Bob 7 / Ann 3, Cy 12",
        ),
        ("Date;Ann;Bob;Loser\n5.1.;9;7;Bobby\n6.1.;3;12;Annie", "the column 'Loser'", TWO),
        ("Date;Ann 1;Bob 1;Ann 2;Bob 2;Cups\n5.1.;9;7;3;12;4", "'Cups' a player?", TWO),
        ("Date;Ann 1;Bob 1;Ann Return;Bob Return\n5.1.;9;7;3;12", "'Return' mean this game?", TWO),
    ],
)
def test_a_doubt_leads_to_the_games(text, words, games):
    assert words in doubt_in(text).question()
    assert can_be_answered_with(as_file(text), season(games))


def test_a_column_that_names_the_loser_among_the_players_leaves_no_doubt():
    assert games_in("Date;Ann;Bob;Loser\n5.1.;9;7;Bob\n6.1.;3;12;Ann") == season(TWO)


@pytest.mark.parametrize(
    "text",
    [
        "Date;Ann;Bob;Guest;Worms\n5.1.;9;7;Cy;4\n6.1.;3;12;;5",
        "Player 1;Score 1;Player 2;Score 2\nAnn;9;Bob;7\nAnn;3;-;12",
    ],
)
def test_a_score_without_a_name_is_a_fault_of_its_row(text):
    with pytest.raises(pk.ParseError, match="line 3: the player's name is missing"):
        games_in(text)


def test_each_game_of_a_row_has_its_own_winner_and_the_rows_date():
    text = ";Game 1;;;Game 2\nDate;Ann;Bob;Winner;Ann;Bob;Winner\n5.1.;8;8;Bob;6;6;Ann"
    games = records_in(text)
    assert [game.result.winners() for game in games] == [(1,), (0,)]
    assert [game.tags["date"] for game in games] == ["5.1.", "5.1."]


def test_a_guest_may_win_a_tie():
    (game,) = records_in("Date;Ann;Bob;Guest;Winner\n5.1.;9;7;Cy 9;Cy")
    assert game.result.winners() == (2,)


def test_a_row_of_very_many_games_that_share_very_many_columns_is_refused():
    names = [f"{name} {number}" for number in range(101) for name in ("Ann", "Bob")]
    rows = [["Date", *names, *["Note"] * 99], ["5.1.", *[9, 7] * 101]]
    with pytest.raises(pk.ParseError, match="split the file"):
        games_in(rows)
    assert len(games_in([rows[0][:-1], rows[1]])) == 101

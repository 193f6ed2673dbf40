"""Results as people note them on a phone: after a date, and with a total below."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records

TWO_GAMES = "Scores: Ann 8, Bob 5\nScores: Ann 8, Bob 9\n"
TWO_RESULTS = [{"Ann": 8, "Bob": 5}, {"Ann": 8, "Bob": 9}]


def read(text):
    """Return the records and the messages of the faults."""
    faults = []
    return list(records.read(io.StringIO(text), on_error=faults.append)), list(map(str, faults))


def scores_in(text):
    found = records.read(io.StringIO(text))
    return [dict(zip(each.game.names, each.result.scores, strict=True)) for each in found]


@pytest.mark.parametrize(
    ("start", "date"),
    [
        *((f"{date} ", date) for date in ["12.7.", "12.7", "12. 7. 2026", "12.07.26", "12/7"]),
        *((f"{date}: ", date) for date in ["12-7-2026", "7/12/2026", "12. Juli", "July 12"]),
        *((f"{date} - ", date) for date in ["2026-07-12", "1er août 2026", "Jul 12th, 2026"]),
        ("2026-07-12 : ", "2026-07-12"),
        ("12.7.", "12.7."),
        ("So., 12.7. ", "12.7."),
        ("Thurs 16/7 ", "16/7"),
        ("- zondag 12 juli\t", "12 juli"),
        ("12.7. Endstand: ", "12.7."),
    ],
)
def test_a_date_and_a_list_are_a_game_on_that_date(start, date):
    text = f"Urlaub 🐛\n\n{start}Ann 9, Jan 12\n{start}Jan 3, Cy 4, Ann 0\n\nscores: Cy 9, Dee 6"
    assert scores_in(text) == [
        {"Ann": 9, "Jan": 12},
        {"Jan": 3, "Cy": 4, "Ann": 0},
        {"Cy": 9, "Dee": 6},
    ]
    tags = [record.tags for record in read(text)[0]]
    assert tags == [{"title": "Urlaub 🐛", "date": date}, {"date": date}, {}]


def test_a_dated_list_is_the_result_of_a_game_that_awaits_one():
    found, _ = read("date: 2026\n\nplayers: Bob, Ann\n12.7. Ann 9, Bob 12\n13.7. Ann 1, Bob 2")
    assert [(each.noted_scores, each.tags["date"]) for each in found] == [
        ((12, 9), "12.7."),
        ((1, 2), "13.7."),
    ]
    assert read("players: Ann, Bob\ndate: 11.7.\n12.7. Ann 9, Bob 12")[1] == [
        "game 1, line 3, column 1: the tag 'date' is given twice"
    ]


@pytest.mark.parametrize(
    "title",
    [
        "5.1.2026 Tisch 3, Runde 2",
        "Club: week 3, table 2",
        "12.7. bis 19.7., 20:15",
        "3 Freunde",
        "5.1. 20 Uhr, 4 Spieler",
    ],
)
@pytest.mark.parametrize("game", ["players: Ann, Bob", "scores: Ann 1, Bob 2"])
def test_a_title_with_numbers_stays_a_title(title, game):
    (record,), _ = read(f"{title}\n{game}")
    assert record.tags == {"title": title}


def test_a_player_with_a_months_name_still_moves():
    game = records.loads("players: Jan, Mai\n1. Jan: roll, throw 1122WWWW, keep W")
    assert game.state.kept == pk.Dice("WWWW")


@pytest.mark.parametrize("above", ["", "scores: Ann 1, Bob 2\n"])
@pytest.mark.parametrize("below", ["", "\n\nscores: Cy 9, Dee 6"])
@pytest.mark.parametrize(
    "line",
    [
        *("Friday: Ann 9, Bob 12", "12. Ann 9, Bob 12", "Stand 12.7.: Ann 9, Bob 12"),
        *("12.7. 20 Uhr Ann 9, Bob 12", "12 Smarch: Ann 9, Bob 12", "12.7. Ann 9, Dag 12"),
        *("12.7. Ann 9, Bob 12 🏆", "12.7. 9 Ann, 12 Bob", "12.7. Ann-Bob 9-12 (rain)"),
    ],
)
def test_a_list_that_cannot_be_read_never_vanishes_and_the_error_offers_scores(above, line, below):
    _, faults = read(f"{above}{line}{below}")
    assert any("'scores:" in fault for fault in faults)


def test_above_a_players_header_only_a_list_that_starts_like_a_date_is_refused():
    assert "'scores:" in read("12.7. 20 Uhr Ann 9, Bob 12\nplayers: Ann, Bob")[1][0]
    assert "'scores:" in read("12.7. Ann 9, Bob 12 🏆\nplayers: Ann, Bob")[1][0]
    assert read("Last time: Ann 9, Bob 12\nplayers: Ann, Bob")[1] == []


@pytest.mark.parametrize("note", ["Ann 9\nBob 12", "Ann won", "scores: Ann 1, Bob 2\nAnn won big"])
def test_any_other_note_is_offered_scores_too(note):
    (fault,) = read(note)[1]
    assert "'scores: Ann 8, Bob 5'" in fault


@pytest.mark.parametrize(
    "total",
    [
        "Total: Ann 16, Bob 14",
        "\nSumme bob 14, ann 16  # close",
        "14.7. Grand total: Ann 16, Bob 14",
    ],
)
def test_a_total_of_the_games_above_is_left_out(total):
    assert scores_in(f"{TWO_GAMES}{total}\n{TWO_GAMES}{total}") == TWO_RESULTS * 2


CLUB = [f"Player {letter}" for letter in "ABCDEFGHIJK"]
GAMES = st.dictionaries(st.sampled_from(CLUB), st.integers(0, 9), min_size=2, max_size=4)


@given(st.lists(GAMES, min_size=2, max_size=8), st.data())
def test_a_total_is_left_out_or_refused_but_is_never_a_game(games, data):
    def listed(scores):
        return ", ".join(f"{name} {score}" for name, score in scores.items())

    summed = games[data.draw(st.integers(0, len(games) - 2)) :]
    sums = {name: sum(each.get(name, 0) for each in summed) for game in summed for name in game}
    text = "".join(f"{day}.7. {listed(game)}\n" for day, game in enumerate(games, start=1))
    assert scores_in(f"{text}Total: {listed(sums)}") == games
    found, (fault,) = read(f"{text}Total: {listed(sums | {'Stranger': 1})}")
    assert (len(found), "is not the sum" in fault) == (len(games), True)


@pytest.mark.parametrize(
    "above",
    [
        "Scores: Ann 16, Bob 14\n",
        "players: Ann, Bob\nscores: 8, 5, 1\nScores: Ann 8, Bob 9\n",
        "Scores: Ann 8, Bob 5\n\nplayers: Ann, Bob\nbust\nend\n\nGame 3\nScores: Ann 8, Bob 9\n",
    ],
)
def test_a_total_of_anything_else_is_refused(above):
    assert "is not the sum" in read(f"{above}Total: Ann 16, Bob 14")[1][-1]


def test_the_word_total_may_stand_before_each_games_scores():
    assert scores_in(TWO_GAMES.replace("Scores", "Total")) == TWO_RESULTS


@pytest.mark.parametrize(("games", "faults"), [(1000, 0), (1001, 1)])
def test_a_total_covers_a_thousand_games_at_most(games, faults):
    found, messages = read("scores: A 1, B 0\n" * games + f"Total: A {games}, B 0")
    assert (len(found), len(messages)) == (games, faults)


def test_a_quoted_name_with_a_backslash_that_starts_no_escape_is_taken_as_typed():
    assert scores_in('scores: "A\\B" 8, "\\u{e9}" 5') == [{"A\\B": 8, "é": 5}]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("13.7. Ann 5, Bob 11, total 16", "total"),
        ("13.7. Summe 16, Ann 5, Bob 11", None),
        ("13.7. Revanche ann 5, Bob 11", "Revanche ann"),
        ("13.7. Di Cy 5, Bob 11", "Di Cy"),
    ],
)
def test_a_word_that_may_be_no_name_never_becomes_a_player(line, name):
    found, faults = read(f"12.7. Ann 9, Bob 7\n{line}\n14.7. Ann 1, Bob 2")
    assert {each.game.names for each in found} == {("Ann", "Bob")}
    assert (len(faults), found[-1].noted_scores) == (1, (1, 2))
    assert name is None or f"line 2, column 1: is '{name}' a player?" in faults[0]


def test_names_of_two_words_and_names_like_a_total_are_players():
    text = "12.7. Tante Anna 9, Som 7\nscores: Mo Salah 1, Bob 2\n14.7. Mo Salah 3, Bob 4"
    assert scores_in(text) == [
        {"Tante Anna": 9, "Som": 7},
        {"Mo Salah": 1, "Bob": 2},
        {"Mo Salah": 3, "Bob": 4},
    ]


@pytest.mark.parametrize(
    ("before_games", "before_last", "last", "games"),
    [
        ("", "Stand ", "Ann 14, Bob 18", 2),
        ("", "Stand ", "Ann 14, Bob 17", 3),
        ("", "", "Ann 14, Bob 18", 3),
        ("Stand ", "Stand ", "Ann 14, Bob 18", 3),
    ],
)
def test_a_running_score_is_no_game(before_games, before_last, last, games):
    above = f"12.7. {before_games}Ann 9, Bob 7\n13.7. {before_games}Ann 5, Bob 11\n"
    assert len(scores_in(f"{above}14.7. {before_last}{last}")) == games


def test_a_total_that_is_left_out_is_reported():
    text, left_out = "12.7. Ann 9, Bob 12\n13.7. Ann 11, Bob 4\n\nTotal: Ann 20, Bob 16", []
    assert len(list(records.read(io.StringIO(text), on_left_out=left_out.append))) == 2
    assert left_out == [records.LeftOut("summary", rows=(4, 4))]

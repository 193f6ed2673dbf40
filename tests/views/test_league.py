import io
from collections import Counter
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import league, records

from helpers import refused
from helpers.house import EXAMPLES, under

SEASON = """
date: 2026-03-02
players: Ann, Bob, Cy
Final score: Ann 12, Bob 7, Cy 7

players: Dee, Ann
Dee: bust

players: Ann, bob
Ann: 24
bob: steal 24
Ann: bust
bob resigns

players: Cy, Bob
rules: tiles=21:1 22:1, tie_break=shared
Cy: 21
Bob: 22
"""
POINTS = {2: [3, 0], 3: [5, 2, 1]}


def season():
    return records.read(io.StringIO(SEASON))


def test_standings_count_played_noted_and_resigned_games():
    rows = league.standings(season(), points=POINTS, same={"bob": "Bob"})
    assert list(map(attrs.astuple, rows)) == [
        ("Ann", 3, 2, 2, 1, 6, 1 / 2, 0, 5 + 3),
        ("Cy", 2, 2, 0.5, 1.5, 4, 0, 0, 1.5 + 1.5),
        ("Bob", 3, 3, 0.5, 5 / 3, 3, 0, 1, 1.5 + 0 + 1.5),
        ("Dee", 1, 0, 0, None, None, 1, 0, 0),
    ]


def test_without_points_they_are_the_wins():
    rows = league.standings(season())
    assert [(row.name, row.points, row.wins) for row in rows] == [
        ("Ann", 2, 2),
        ("Cy", 0.5, 0.5),
        ("Bob", 0.5, 0.5),
        ("Dee", 0, 0),
    ]
    assert league.standings([]) == ()
    assert league.standings([pk.new_game(2)], points={})[0].bust_rate is None


def noted(*tables):
    return [records.Record(pk.new_game(names), noted_scores=[2, 1]) for names in tables]


@pytest.mark.parametrize(
    ("tables", "same", "names"),
    [
        ([["bob", "Ann"], ["Bob ", "ANN"], ["B o b", "Cy"]], {}, "bob Ann bob Ann bob Cy"),
        ([["İsmail", "Zoë"], ["ismail", "Zoe\u0308"]], {}, "İsmail Zoë İsmail Zoë"),
        ([["Bob", "Zoë"], ["Rob", "Zoe"]], {}, "Bob Zoë Rob Zoe"),
        ([["Bob", "Ann"], ["bob", "ann"], ["BOB", "bob"]], {}, "Bob Ann bob Ann BOB bob"),
        ([["bob", "Ann"], ["BOBBY", "Cy"]], {"Bobby": "Bob"}, "Bob Ann Bob Cy"),
        ([["Bob", "bob"], ["Bobby", "Cy"]], {"Bobby": "bob"}, "Bob bob bob Cy"),
        ([["\u200b", "Ann"], ["\u200c", "Ann"]], {}, "\u200b Ann \u200c Ann"),
    ],
)
def test_spellings_are_one_player_unless_they_sat_at_one_table(tables, same, names):
    assert [row["name"] for row in league.results(iter(noted(*tables)), same=same)] == names.split()
    rows = league.standings(iter(noted(*tables)), same=same)
    assert {row.name: row.games for row in rows} == Counter(names.split())


def test_a_forfeit_loses_and_a_bots_turns_are_not_a_persons():
    game = records.loads("players: Ann, Bob\nrules: tiles=21:1 25:2\nbust\ntake 21\nsteal 21\nbust")
    comments = {3: "Played by a bot (expert): Ann left"}
    record = records.Record(game.apply(pk.Take(25)), comments=comments, forfeited=[0])
    assert [
        (row.name, row.wins, row.bust_rate, row.steals) for row in league.standings([record])
    ] == [
        ("Bob", 1, 1 / 2, 0),
        ("Ann", 0, 1 / 2, 0),
    ]


def test_teams_get_the_points_of_the_places_that_they_span():
    game = pk.new_game(4, rules=under(EXAMPLES[0]))
    record = records.Record(game, noted_scores=[1, 2, 3, 0], noted_places=[1, 2, 1, 2])
    assert [row.points for row in league.standings([record], points={4: [7, 5, 3, 1]})] == [
        6,
        6,
        2,
        2,
    ]


def test_wins_part_equal_points():
    noted = [records.Record(pk.new_game(["A", "B"]), noted_scores=[1, 2])]
    assert [row.name for row in league.standings(noted, points={2: [1, 1]})] == ["B", "A"]


def test_one_game_among_seven_is_listed_by_place():
    record = records.Record(pk.new_game(list("ABCDEFG")), noted_scores=[2, 9, 0, 5, 1, 7, 3])
    assert "".join(row.name for row in league.standings([record])) == "BFDGAEC"


def test_mean_worms_part_equal_places_and_a_player_without_a_result_comes_last():
    games = [
        pk.new_game(["E", "F"]),
        records.Record(pk.new_game(["A", "B"]), noted_scores=[3, 1]),
        records.Record(pk.new_game(["C", "D"]), noted_scores=[4, 2]),
    ]
    assert "".join(row.name for row in league.standings(games)) == "CADBEF"


def test_mean_worms_leave_out_what_a_bot_scored_after_a_forfeit():
    sheet = "players: Ann, Bob, Cy\nrules: tiles=21:1 22:1 25:2 29:3 33:4\n"
    game = records.loads(sheet + "21\nbust\nbust\n25\nbust\nbust\n33\n29\n22")
    by_a_bot = "Played by a bot (greedy): the player had resigned"

    def anns_mean_worms(turns, forfeited):
        comments = dict.fromkeys(turns, by_a_bot)
        rows = league.standings([records.Record(game, comments=comments, forfeited=forfeited)])
        return next(row.mean_worms for row in rows if row.name == "Ann")

    assert anns_mean_worms([4, 7], forfeited=[0]) == 1
    assert anns_mean_worms([1, 7], forfeited=[0]) == 1 + 2  # She came back for turn 4.
    assert anns_mean_worms([1, 4, 7], forfeited=[0]) == 0
    assert anns_mean_worms([4, 7], forfeited=[]) == 1 + 2 + 4  # A stand-in plays on her behalf.


@given(st.lists(st.lists(st.integers(0, 3), min_size=4, max_size=4), max_size=8))
def test_each_game_gives_out_all_its_points_and_one_win(tables):
    games = [records.Record(pk.new_game(4), noted_scores=scores) for scores in tables]
    rows = league.standings(iter(games), points={4: [0.7, Fraction(1, 2), 0.3, -1]})
    assert sum(row.points for row in rows) == pytest.approx(0.5 * len(games))
    assert sum(row.wins for row in rows) == pytest.approx(len(games))
    merits = [(row.points, row.wins, -row.mean_place, row.mean_worms) for row in rows]
    assert merits == sorted(merits, reverse=True)


def test_a_season_gives_the_standings_so_far_and_does_not_count_a_refused_game():
    games, growing = list(season()), league.Season(points=POINTS, same={"Annie": "Ann"})
    for count, game in enumerate(games, start=1):
        for bad in noted(["Annie", "Ann"])[0], records.Record(pk.new_game(4), resigned=0):
            with pytest.raises(pk.PickominoError, match=f"game {count}"):
                growing.add(bad)
        growing.add(game)
        assert growing.standings() == league.standings(games[:count], points=POINTS)


def test_results():
    rows = list(league.results(season(), same={"bob": "Bob"}))
    assert [tuple(row.values())[:6] for row in rows] == [
        (1, "Ann", 0, 1, 12, "noted"),
        (1, "Bob", 1, 2, 7, "noted"),
        (1, "Cy", 2, 2, 7, "noted"),
        (3, "Ann", 0, 1, 0, "resigned"),
        (3, "Bob", 1, 2, 1, "resigned"),
        (4, "Cy", 0, 1, 1, "played"),
        (4, "Bob", 1, 1, 1, "played"),
    ]
    tags = {"title": None, "event": None, "site": None, "date": "2026-03-02", "round": None}
    assert list(rows[0].items())[6:] == list(tags.items())
    assert list(league.results(season(), with_rules=True))[-1]["rules"].endswith("tie_break=shared")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"points": {3: [5, 2, 1]}}, "game 3 has 2 players, and no points are given for that many"),
        ({"points": {3: [5, 2]}}, "a table of 3 needs points for each place, not 2"),
        ({"points": {2: [1, float("nan")]}}, "the points for a place must be finite, not nan"),
        *(
            (
                {"points": {2: [large, 0]}},
                "the points for a place must have at most 15 digits before the point",
            )
            for large in (1e308, -(10**400))
        ),
        ({"same": {"Cy": "Ann"}}, "two players of game 1 cannot both be 'Ann'"),
        (
            {"same": {"bob": "BOB", "BOB": "Bob"}},
            "'bob' stands for 'BOB', which itself stands for 'Bob': give one name for both",
        ),
    ],
)
def test_bad_options(options, message):
    with refused(pk.PickominoError, message):
        league.standings(season(), **options)


@pytest.mark.parametrize(
    "options",
    [{"points": [3, 0]}, {"points": {2: "30"}}, {"points": {2: ["3", 0]}}, {"same": {"bob": 1}}],
)
def test_wrong_types(options):
    with pytest.raises(TypeError, match="must be"):
        league.standings(season(), **options)

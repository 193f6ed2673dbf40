"""Which game a line belongs to: titles, headings, and games of one line."""

import io

import pytest

import pickomino as pk
from pickomino import records

from helpers import refused

OPEN = "players: Ann, Bob\n1. Ann: take 36\n2. Bob: steal 36"
SPACED = OPEN.replace("\n", "\n\n")
OVER = "players: Ann, Bob\nrules: tiles=21:1 22:1\n\ntake 21\n\ntake 22"
NOTED = "players: Ann, Bob\nFinal score: Ann 8, Bob 5"
SAVED = "version: 1\nplayers: Ann, Bob\nend"
NEXT = "players: Cy, Dee\ntake 24"
GAME_OR_TITLE = "this could be a game or a title: write 'scores:' or 'title:' before it"


def read(text):
    faults = []
    return list(records.read(io.StringIO(text), on_error=faults.append)), list(map(str, faults))


def outline(text):
    """Each sound game's players and tags, and where each fault is."""
    found, faults = read(text)
    games = [("".join(name[0] for name in each.game.names), dict(each.tags)) for each in found]
    return games, [fault.partition(":")[0].partition(", column")[0] for fault in faults]


@pytest.mark.parametrize("above", [OPEN, SPACED, OVER, NOTED, SAVED, "players: Ann, Bob"])
def test_prose_at_the_top_of_a_paragraph_directly_above_a_header_is_a_title(above):
    assert outline(f"{above}\n\nFinal\nat home\n{NEXT}") == (
        [("AB", {}), ("CD", {"title": "Final\nat home"})],
        [],
    )


@pytest.mark.parametrize("above", [OPEN, OVER, NOTED, SAVED, f"{SPACED}\n\nscores: 0 4"])
def test_so_is_prose_in_a_paragraph_of_its_own(above):
    assert outline(f"{above}\n\ntke it\n\n{NEXT}") == (
        [("AB", {}), ("CD", {"title": "tke it"})],
        [],
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{SPACED}\n\ntke it\n\n{NEXT}", 7),
        (f"{SPACED.replace('steal', 'take')}\n\ntke it\n\n{NEXT}", 5),
        (f"players: Ann, Bob\n\ntke it\n\n{NEXT}", 3),
        (f"{OPEN}\nWell played\n\n{NEXT}", 4),
        (f"{OPEN}\nFinal\n{NEXT}", 4),
        (f"{OPEN}\n\nplyers: Eve, Fay\ntake 30\n\n{NEXT}", 5),
        (f"date: 1\nFinal\n{OPEN}\n\n{NEXT}", 2),
        (f"{NOTED}\n\nFinal\nscores: Cy 1, Dee 2", 4),
    ],
)
def test_any_other_prose_is_the_fault_of_the_game_above(text, line):
    assert outline(text) == ([("CD", {})], [f"game 1, line {line}"])


def test_a_chats_last_word_is_blamed_and_not_the_score_above_it():
    lines = ["Ann: players: Ann, Bob", "Ann: Final score: Ann 8, Bob 5", "Bob: Well played!"]
    assert outline("".join(f"05.01.26, 22:14 - {line}\n" for line in lines)) == (
        [],
        ["game 1, line 3"],
    )


def test_what_follows_a_saved_game_is_not_its_fault():
    assert outline(f"{SAVED}\n\nSee you all") == ([("AB", {})], ["game 2, line 5"])
    assert outline(f"{SAVED}\n\nscores: Cy 1, Dee 2") == ([("AB", {}), ("CD", {})], [])
    with refused(
        pk.ParseError,
        "line 5, column 1: a header like 'players: Ann, Bob' must come first, or write a"
        " result alone as 'scores: Ann 8, Bob 5'",
    ):
        records.loads(f"{SAVED}\n\nSee you all")


def test_a_headings_tags_hold_until_the_next_heading():
    text = (
        f"Club\n\n# rain\ndate: 1\n\n{OPEN}\n\nFinal\n{NEXT}\n\ndate: 2\n{OPEN}\n\n"
        f"site: Ulm\n\n{NEXT}"
    )
    assert outline(text) == (
        [
            ("AB", {"title": "Club", "date": "1"}),
            ("CD", {"title": "Final", "date": "1"}),
            ("AB", {"title": "Club", "date": "2"}),
            ("CD", {"site": "Ulm"}),
        ],
        [],
    )
    assert [record.comments for record in read(text)[0]] == [{0: "rain"}, {}, {}, {}]


def test_a_vast_heading_is_not_repeated_for_each_game():
    assert outline(f"site: {'x' * 2000}\n\n{OPEN}\n\n{NEXT}")[1] == ["game 2, line 7"]


def test_a_saved_game_takes_only_a_heading_directly_above_it():
    assert outline(f"date: 1\n\n{SAVED}\n\n{SAVED}") == ([("AB", {"date": "1"}), ("AB", {})], [])


def test_a_headings_rules_hold_for_its_first_game_and_a_later_one_gives_its_own():
    found, (fault,) = read(
        f"Datum: 5.1.\nRegeln: quick\n\n{OPEN}\n\n{NEXT}\n\nrules: jesta\n{NEXT}"
    )
    assert [(pk.format_rules(r.game.state.rules), r.tags["date"]) for r in found] == [
        ("quick", "5.1."),
        ("jesta", "5.1."),
    ]
    assert fault == (
        "game 2, line 8: the rules in line 2 hold for the first game below them alone:"
        " give this game its own, as in 'rules: standard'"
    )


def test_headers_that_could_be_either_games_cost_both():
    _, faults = read(f"players: Ann, Bob\n\nrules: quick\n\n{NEXT}")
    cause = "line 3, column 1: the lines from line 3 could belong to the game above or below"
    assert [cause in fault for fault in faults] == [True, True]
    assert outline(f"players: Ann, Bob\n\nFinal\ndate: 1\n\n{NEXT}")[1] == []


def test_a_version_may_follow_the_players():
    assert records.loads("players: Ann, Bob and Cy\nversion: 1\nend").names == ("Ann", "Bob and Cy")
    assert records.loads(SAVED.replace("\n", "\n\n")).names == ("Ann", "Bob")


def test_a_line_of_scores_that_no_game_awaits_is_a_game():
    lines = [
        "Endstand: Ann 8, Bob 5",
        "Endstand: Ann 8, Bob 5",
        'scores: "Cy 2" 0 & Mary-Ann: 0 worms',
    ]
    found, faults = read("Datum: 5.1.2026\n\n" + "\n".join(lines) + "\nWinner: Mary-Ann")
    assert [(r.game.names, r.result.scores, r.result.places) for r in found] == [
        (("Ann", "Bob"), (8, 5), (1, 2)),
        (("Ann", "Bob"), (8, 5), (1, 2)),
        (("Cy 2", "Mary-Ann"), (0, 0), (2, 1)),
    ]
    assert ([record.tags for record in found], faults) == ([{"date": "5.1.2026"}] * 3, [])
    assert outline(f"{NOTED}\n\ndate: 2\n" + "\n".join(lines[:2])) == (
        [("AB", {}), ("AB", {"date": "2"}), ("AB", {"date": "2"})],
        [],
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Cy 4, Dee 9", GAME_OR_TITLE),
        ("Ann 4, Bob 9", GAME_OR_TITLE),
        ("Final round 2, table 3", GAME_OR_TITLE),
        ("scores: Cy 4, Dee", "give each player's score once, as in 'scores: Ann 4, Bob 3'"),
        ("scores: Cy 4, Dee 2,5", "give each player's score once, as in 'scores: Ann 4, Bob 3'"),
        ("scores: Cy 4, Dee -9", "a score cannot be negative, as -9 is"),
        ("scores: Cy 4, Cy 9", "two players are named 'Cy'"),
    ],
)
def test_a_doubtful_line_of_scores_is_a_fault_of_its_own(line, cause):
    found, (fault,) = read(f"{NOTED}\n\n{line}\n\n{NEXT}")
    assert (len(found), fault.startswith("game 2, line 4"), fault.endswith(cause)) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    "score", ["Ann 8, Bob -2", "Ann 8, Bob: \u20132", "Ann (8) Bob (\u22122)", "8, -2"]
)
def test_a_minus_is_a_sign(score):
    with refused(pk.ParseError, "line 2, column 1: a score cannot be negative, as -2 is"):
        records.loads(f"players: Ann, Bob\nFinal score: {score}")


@pytest.mark.parametrize("score", ["Ann-8, Bob-2", "Ann - 8 - Bob - 2", "8-2", "8 \u2013 2", "8:2"])
def test_a_dash_is_not(score):
    assert read(f"players: Ann, Bob\nFinal score: {score}")[0][0].result.scores == (8, 2)


def test_a_lone_step_that_could_be_a_title_is_a_turn_among_turns():
    sheet = "players: Ann, Bob\nrules: dice=3, tiles=8:1 9:2\ntake 8\n9"
    assert records.loads(sheet).state.stacks == ((8,), (9,))

"""The analysis board's routes."""

import concurrent.futures
import json
import threading

import attrs
import house_rules
import pytest

import pickomino as pk
from pickomino import arena, records

from helpers.web import client_of, host_of, refusal

# Taking the last tile loses 1 to 7, so only a roll can win.
BEHIND = "stacks=- / 29 36, grill=21, kept=33WWW"
SETUP = {
    "rules": "standard",
    "stacks": [[22], [26]],
    "face_down": [36],
    "player": 1,
    "kept": "33WW",
    "thrown": "",
    "rolling": False,
    "rethrown": 0,
    "notes": "",
}
ROUTES = ["", "/ruling"]


@pytest.fixture
def with_house_rules(tmp_path):
    with client_of(tmp_path / "house.sqlite", house_rules=house_rules.HOUSE_RULES) as client:
        yield client


def ask(web, route="", language="en", **message):
    return web.post(f"/api/analysis{route}?language={language}", json=message)


def ask_for_hints(web, position, forfeited=()):
    return web.get("/api/analysis/hints", params={"position": position, "forfeited": forfeited})


def test_the_board_has_a_page_and_starts_with_a_new_game_for_two(web):
    assert "analysis.js" in web.get("/analysis").text
    start = ask(web, language="de").json()
    assert (start["position"], start["dice_to_throw"]) == ("stacks=- / -", 8)
    assert start["game"]["names"] == ["Spieler 1", "Spieler 2"]


def test_each_legal_move_says_what_it_would_do(web):
    answer = ask(web, position="stacks=22 / 26, kept=33WWWW", names=["Ann", ""]).json()
    said = {
        action: [event["text"] for event in effect["events"]]
        for action, effect in answer["effects"].items()
    }
    assert said == {
        "roll": [],
        "steal 26": ["Ann steals 26 from Player 2"],
        "take 25": ["Ann takes 25"],
    }
    assert (answer["dice_to_throw"], list(answer["refused_labels"])) == (2, ["bust"])
    keep = ask(web, position="stacks=- / -, kept=WW, thrown=114445").json()["effects"]["keep 4"]
    assert (keep["total"], keep["dice_left"]) == (22, 3)


@pytest.mark.parametrize("rules", ["quick", *house_rules.VARIANTS], ids=pk.format_rules)
def test_a_game_played_on_the_board_is_the_same_game_and_each_setup_reads_back(
    with_house_rules, rules
):
    game = arena.play(pk.new_game(2, rules=rules, seed=5), ["random", "greedy"])
    answer = ask(with_house_rules, position=records.dumps_state(game.start, format="text")).json()
    for moment in game.without_seed().moments()[1:30]:
        if moment.is_chance():
            assert answer["dice_to_throw"] == moment.state.dice_left
            continue
        action = str(moment.history[-1])
        answer = ask(with_house_rules, setup=answer["setup"], action=action).json()
        assert answer["position"] == records.dumps_state(moment.state, format="text")


@pytest.mark.parametrize("line", ["stacks=- / -, kept=WW", "stacks=- / -, kept=WW, rolling=true"])
def test_a_roll_throws_new_dice_each_time(web, line):
    answers = [ask(web, position=line, action="roll").json() for _ in range(12)]
    throws = {answer["game"]["state"]["thrown"] for answer in answers}
    assert (set(map(len, throws)), len(throws) > 1) == ({6}, True)


def test_an_illegal_move_is_not_played(web):
    assert refusal(ask(web, position=BEHIND, action="take 22")) == (422, "not_on_grill")
    assert refusal(ask(web, position=BEHIND, action="throw 12")) == (422, "wrong_dice_count")


def test_hints_are_chances_of_winning_and_under_house_rules_worms_of_lead(with_house_rules):
    plain = ask_for_hints(with_house_rules, BEHIND).json()
    assert (plain["objective"], plain["hints"][0]["action"]) == ("win", "roll")
    assert plain["hints"][1]["value"] == 0
    ruled = ask_for_hints(with_house_rules, f"house_rules=fat-worms, {BEHIND}").json()
    assert (ruled["objective"], ruled["hints"][0]["action"]) == ("standing", "roll")
    assert ruled["hints"][1]["ends_lost"] == 1


@pytest.mark.parametrize("forfeited", [[1], [1, 0]])
def test_a_seat_that_forfeited_cannot_win_in_a_hint_an_effect_or_a_ruling(web, forfeited):
    message = {"position": BEHIND, "names": ["Ann", "Bob"], "forfeited": forfeited}
    hints = ask_for_hints(web, BEHIND, forfeited).json()["hints"]
    assert {hint["action"]: hint["value"] for hint in hints}["take 21"] == pytest.approx(1)
    assert ask(web, **message).json()["effects"]["take 21"]["events"][-1]["winners"] == [0]
    assert "Ann wins" in ask(web, "/ruling", move="take 21", **message).json()["verdict"]


@pytest.mark.parametrize("line", ["stacks=21 / -, grill=-", "stacks=- / -, rolling=true"])
def test_there_are_no_hints_where_nobody_chooses(web, line):
    assert ask_for_hints(web, line).json()["hints"] == []


def test_a_ruling_names_its_rules_and_opens_the_position_under_those_that_differ(web):
    ruling = ask(web, "/ruling", position="dice=9, stacks=- / -, kept=4WWWW", move="21").json()
    assert (ruling["legal"], list(ruling["sentences"])) == (False, ["C2"])
    others = [*ruling["presets"], *ruling["options"]]
    names = ["brettspielwelt", "brettspielwelt-quick", "take=any_lower"]
    assert [other["name"] for other in others] == names
    for other in others:
        state = records.loads_state(other["position"])
        assert (pk.Take(21) in state.legal_actions(), state.rules.dice) == (True, 9)


def test_a_dispute_is_ruled_on_in_the_words_that_people_use(web):
    line = "stacks=- / -, thrown=1123455W"
    ruling = ask(web, "/ruling", position=line, move="keep one 5").json()
    assert (ruling["legal"], list(ruling["sentences"])) == (False, ["T2"])
    assert refusal(ask(web, "/ruling", position=line, move="dance")) == (422, "unreadable")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"setup": SETUP | {"stacks": [[22], [22]]}}, "22"),
        ({"setup": SETUP | {"thrown": "123"}}, "3"),
        ({"setup": SETUP | {"stacks": [[]] * 8}}, "8"),
        ({"setup": SETUP | {"rules": "dice=99"}}, "99"),
        ({"setup": SETUP, "names": ["Ann", "Ann"]}, "Ann"),
        ({"position": "stacks=99 / -"}, "99"),
        ({"position": "house_rules=unheard-of, stacks=- / -"}, "unheard-of"),
    ],
)
def test_a_contradiction_is_explained_in_each_language(web, message, cause):
    answers = [ask(web, language=language, **message) for language in pk.LANGUAGES]
    assert {refusal(answer) for answer in answers} == {(422, "bad_value")}
    causes = {answer.json()["message"].partition(":")[2] for answer in answers}
    assert (len(causes), all(cause in each for each in causes)) == (4, True)


@pytest.mark.parametrize("route", ROUTES)
def test_no_value_of_a_wrong_kind_crashes_a_route(web, route):
    sound = {"setup": SETUP, "names": ["Ann"], "forfeited": [0], "action": "roll", "move": "roll"}
    wrong = [True, -1, 10**30, 0.5, "x", "{", "[1]", ["x"], [[None]], [[[]]], [{}], {"x": []}]
    for value in wrong:
        messages = [sound | {key: value} for key in [*sound, "position"]]
        messages += [sound | {"setup": SETUP | {key: value}} for key in SETUP]
        for message in messages:
            assert ask(web, route, **message).status_code in (200, 400, 422), message
    lone_surrogate = '{"names": ["\\ud800"], "move": "\\ud800", "position": "\\ud800"}'
    headers = {"Content-Type": "application/json"}
    answer = web.post(f"/api/analysis{route}", content=lone_surrogate, headers=headers)
    assert answer.status_code == 422
    notes = json.dumps({"note": "\ud800"})
    assert ask(web, route, setup=SETUP | {"notes": notes}, move="roll").status_code in (200, 422)


@pytest.mark.parametrize("route", ROUTES)
def test_the_routes_have_the_limits_of_every_message(web, route):
    assert refusal(ask(web, route, position=" " * 17_000)) == (413, "request_entity_too_large")
    assert refusal(web.post(f"/api/analysis{route}", content="{}"))[0] == 415


def test_a_request_for_hints_is_checked_and_has_the_same_limit(web):
    assert refusal(ask_for_hints(web, "x" * 17_000)) == (413, "request_entity_too_large")
    assert refusal(ask_for_hints(web, "stacks=22 / 22")) == (422, "unreadable")
    assert refusal(ask_for_hints(web, BEHIND, [2])) == (422, "bad_value")


RULE_IS_ASKED, RULE_MAY_ANSWER = threading.Event(), threading.Event()


@attrs.frozen
class Dawdling(pk.HouseRule):
    name = "dawdling"
    text = "The total takes its time."

    def total(self, state, usual):
        if str(state.kept) == "W":
            RULE_IS_ASKED.set()
            RULE_MAY_ANSWER.wait(60)
        return usual


def test_a_table_plays_on_while_many_boards_wait_for_a_slow_rule(tmp_path):
    line = "house_rules=dawdling, stacks=- / -, kept=W"
    with (
        client_of(tmp_path / "tables.sqlite", house_rules=[Dawdling()]) as web,
        concurrent.futures.ThreadPoolExecutor(60) as visitors,
    ):
        try:
            boards = [visitors.submit(ask_for_hints, web, line) for _ in range(60)]
            assert RULE_IS_ASKED.wait(60)
            ann = host_of(web)
            ann.invite("Bob")
            ann.ask("/start")
            assert ann.ask("/hints").json()["hints"][0]["action"] == "roll"
            assert ann.move("roll") == (200, None)
            assert not all(board.done() for board in boards)
        finally:
            RULE_MAY_ANSWER.set()


@pytest.mark.parametrize("language", pk.LANGUAGES)
@pytest.mark.parametrize(
    ("dice", "move", "pictured"),
    [
        ("kept=33WW, thrown=1255", "roll", ["1255"]),
        ("kept=33WW, thrown=1255", "keep W", ["W", "W"]),
        ("kept=33WW, thrown=1255", "keep 5", ["55"]),
        ("kept=223344, thrown=22", "bust", []),  # It returns the tile 22.
        ("kept=3344555, thrown=1", "keep 1", ["1"]),
        ("kept=3344555, thrown=W", "keep 1", ["W"]),
        ("kept=444WWW, thrown=25", "take 25", ["25"]),
        ("kept=444WWW", "take 21", []),
        ("kept=444WWW, rolling=true", "throw 1W", ["1W"]),
        ("kept=444WWW, rolling=true", "throw 3", ["3"]),
    ],
)
def test_a_verdict_marks_its_dice_and_no_word_name_or_tile(web, language, dice, move, pictured):
    message = {"position": f"stacks=22 / 26, {dice}", "names": ["Anna W. 1 55"], "move": move}
    ruling = web.post(f"/api/analysis/ruling?language={language}", json=message).json()
    parts = ruling["verdict_parts"]
    assert [part["text"] for part in parts if part["is_dice"]] == pictured
    for each in [ruling, *ruling["presets"], *ruling["options"]]:
        words = [part["text"] for part in each["verdict_parts"]]
        assert "".join(words) == each["verdict"]
        assert each["verdict"].count("Anna W. 1 55") == "|".join(words).count("Anna W. 1 55")

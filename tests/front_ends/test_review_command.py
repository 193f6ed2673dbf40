import json
import random
import re
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import arena, records, review

SHEET = "players: Ann, Bob\n1. take 24\n2. bust\n"


@pytest.fixture(scope="module")
def among_bots():
    """The bot's moves are so bad that Ann's are not among the five costliest."""
    game = pk.new_game(["Ann", "random"], seed=2)
    report = review.analyse(arena.play(game, ["turn_optimal", "random"], rng=random.Random(0)))
    assert {each.player for each in report.costliest()} == {1}
    return report


def test_a_person_sees_their_own_worst_moves(command, among_bots):
    def run(*flags):
        return command("review", "game.json", *flags)[1]

    records.save(among_bots.record, "game.json")
    assert "add --player NAME" in run()
    assert set(re.findall(r"(\w+) gave up", run("--player", "Ann"))) == {"Ann"}
    listed = json.loads(run("--player", "Ann", "--json"))["costliest"]
    assert [each["ply"] for each in listed] == [each.ply for each in among_bots.costliest(player=0)]
    run("--player", "Ann", "--html", "page.html")
    assert Path("page.html").read_text("utf-8") == among_bots.html(player=0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(SHEET, "no seat is named 'Cy', only Ann, Bob"), (f"{SHEET}\n{SHEET}", "pick it with --game")],
)
def test_a_player_needs_one_game_that_they_are_in(command, text, cause):
    code, out, err = command("review", "-", "--player", "Cy", stdin=text)
    assert (code, out) == (1, "")
    assert cause in err


def test_net_luck_is_shown_and_explained(command, among_bots):
    records.save(among_bots.record, "game.json")
    ann, out = among_bots.players[0], command("review", "game.json")[1]
    figures = [f"{ann.error_rate:.2%}", f"{ann.luck:+z.0%}", f"{ann.net_luck:+z.0%}"]
    assert ["Ann", "1", *figures] in [line.split()[:5] for line in out.splitlines()]
    assert "Net luck: what everyone's throws did" in out
    players = json.loads(command("review", "game.json", "--json")[1])["players"]
    assert players[0]["net_luck"] == ann.net_luck


@pytest.mark.parametrize("text", [SHEET, f"{SHEET}\n{SHEET}"])
def test_no_decisions_give_a_dash(command, text):
    assert re.search(r"\nAnn +[12] +- ", command("review", "-", stdin=text)[1])


def test_each_player_has_a_strip_of_the_chart(command):
    last_turn = "players: Ann, Bob\nstart: stacks=22 / 25 23, grill=21, kept=WWWW1\n1. take 21"
    lines = command("review", "-", stdin=last_turn)[1].splitlines()[1:]
    assert re.fullmatch(r"Ann: \d+% to 0% Bob: \d+% to 100%", f"{lines[1]} {lines[6]}")
    last_column = [line[7:] for line in lines[2:6] + lines[7:11]]
    assert last_column == [""] * 4 + [":"] * 4


def test_a_resigned_game_shows_its_result_in_every_form(command):
    game = records.loads(SHEET)  # Ann is ahead.
    records.save(records.Record(game, resigned=0, comments={2: "Played by a bot"}), "game.json")
    out = command("review", "game.json")[1]
    assert out.startswith("Won by Bob. Ann resigned. For Bob, a bot played 1 turn,")
    assert re.findall(r"(\w+): \d+% to (\d+)%", out) == [("Ann", "0"), ("Bob", "100")]
    data = json.loads(command("review", "game.json", "--json")[1])
    assert data["result"] == {"scores": [1, 0], "places": [2, 1], "how": "resigned"}
    assert (data["chances"][-1], data["stand_in_turns"]) == ([0, 1], [2])
    command("review", "game.json", "--html", "page.html")
    assert "Won by Bob." in Path("page.html").read_text("utf-8")


def test_a_game_under_house_rules_has_no_review_and_costs_no_other_its_own(command):
    Path("mine.py").write_text("from house_rules import FatWorms\nHOUSE_RULES = [FatWorms()]")
    housed = "players: Cy, Dee\nrules: standard, house_rules=fat-worms\n"
    why = "a review cannot follow the house rule 'fat-worms': winning chances were learned without"
    code, out, err = command("review", "-", "--plugin", "mine.py", stdin=housed)
    assert (code, out, why in err) == (1, "", True)
    code, out, err = command("review", "-", "--plugin", "mine.py", stdin=f"{housed}\n{SHEET}")
    assert (code, "Ann" in out, "Cy" in out, f"game 1: {why}" in err) == (1, True, False, True)
    assert command("review", "-", "--plugin", "mine.py", stdin=f"{housed}\n{housed}")[:2] == (1, "")

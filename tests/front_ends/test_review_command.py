import json
import random
import re
import sys
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import arena, records, review

from helpers import ROOT

SHEET = "players: Ann, Bob\n1. take 24\n2. bust\n"
# Ann takes the last tile, and so loses 1 to 7.
LOST = "players: Ann, Bob\nstart: stacks=- / 29 36, grill=21, kept=WWW33\n1. take 21\n"
PLUGIN = ("--plugin", ROOT / "examples" / "house_rules.py")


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
    [
        (SHEET, "no seat is named 'Cy', only Ann, Bob"),
        (f"{SHEET}\n{SHEET}", "no player is named 'Cy'"),
    ],
)
def test_a_player_must_be_in_one_of_the_games(command, text, cause):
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
    assert out.startswith("Ann gave up. Bob wins as the last player in the game. For Bob, a bot")
    assert re.findall(r"(\w+): \d+% to (\d+)%", out) == [("Ann", "0"), ("Bob", "100")]
    data = json.loads(command("review", "game.json", "--json")[1])
    assert data["result"] == {"scores": [1, 0], "places": [2, 1], "how": "resigned"}
    assert (data["chances"][-1], data["stand_in_turns"]) == ([0, 1], [2])
    command("review", "game.json", "--html", "page.html")
    assert "Bob wins as the last" in Path("page.html").read_text("utf-8")


def test_each_costly_move_has_a_line_that_the_other_commands_take(command):
    line = "stacks=- / 29 36, grill=21, kept=33WWW"
    assert f"  Position: {line}\n" in command("review", "-", stdin=LOST)[1]
    data = json.loads(command("review", "-", "--json", stdin=LOST)[1])
    assert [each["position"] for each in data["decisions"] + data["costliest"]] == [line, line]
    assert "To win, roll." in command("odds", "--position", line)[1]


def test_a_player_gets_her_costliest_moves_over_all_games(command):
    """The noted game has no review but keeps its number, and Bob's blunder is not Ann's."""
    noted = "players: Ann, Bob\nscores: 4 9\n"
    games = [noted, LOST.replace("Ann, Bob", "Bob, Ann"), LOST, LOST.replace("Ann", "ann")]
    Path("season.txt").write_text("\n".join(games))
    code, out, _ = command("review", "season.txt", "--player", "Ann")
    assert (code, re.findall(r"(Game \d, turn 1: \w+) gave up", out)) == (
        0,
        ["Game 3, turn 1: Ann", "Game 4, turn 1: ann"],
    )
    assert out.count("  Position: stacks=- / 29 36, grill=21, kept=33WWW\n") == 2
    listed = json.loads(command("review", "season.txt", "--player", "ANN", "--json")[1])[
        "costliest"
    ]
    assert [(each["game"], each["played"], each["best"]) for each in listed] == [
        (3, "take 21", "roll"),
        (4, "take 21", "roll"),
    ]
    command("review", "season.txt", "--player", "Ann", "--html", "page.html")
    assert re.findall(r"<h3>Game (\d)", Path("page.html").read_text("utf-8")) == ["3", "4"]
    assert "add --player NAME" in command("review", "season.txt")[1]


def test_a_game_under_house_rules_is_reviewed_in_worms_of_lead(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    housed = LOST.replace("start:", "rules: house_rules=fat-worms\nstart:")
    code, out, _ = command("review", "-", *PLUGIN, stdin=housed)
    assert (code, "Turn 1: Ann threw away the game (blunder)" in out) == (0, True)
    assert "The lead in worms after each turn\nAnn: -7 to -6\n" in out
    assert ("these are worms of lead" in out, "100%" in out) == (True, False)
    out = command("review", "-", *PLUGIN, "--player", "Ann", stdin=f"{housed}\n{LOST}")[1]
    in_chances, _, in_worms = out.partition("The games under house rules")
    assert "Game 2, turn 1: Ann gave up" in in_chances
    assert "Game 1, turn 1: Ann threw away the game" in in_worms


def test_a_rule_that_fails_in_one_game_costs_no_other_its_review(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("mine.py").write_text(
        "import pickomino as pk\n"
        "class Boom(pk.HouseRule):\n"
        "    name, text = 'boom', 'So.'\n"
        "    def worth(self, state, usual): return 1 / 0\n"
        "HOUSE_RULES = [Boom()]"
    )
    housed = "players: Cy, Dee\nrules: house_rules=boom\n1. WWWW1122 W, 1122 2, take 24\n"
    code, out, err = command("review", "-", "--plugin", "mine.py", stdin=f"{housed}\n{SHEET}")
    assert (code, "Ann" in out, "Cy" in out) == (1, True, False)
    assert "game 1: the house rule 'boom' failed in worth" in err


def test_a_move_after_a_forfeit_is_rated_alike_from_its_line(command):
    state = pk.State.setup([[], [21], [35, 36]], grill=[25], kept="WWWW5")
    game = records.apply_text(pk.Game.from_state(state, manual_dice=True), "123 1, take 25")
    records.save(records.Record(game, forfeited=[2]), "game.json")
    out = command("review", "game.json")[1]
    line, options = re.search("Position: (.*)\n  Give it with: (.*)", out).groups()
    rated = command("odds", "--position", line, *options.split(), "--objective", "win")[1]
    assert "Best was take 25: wins 100.0%" in out
    assert re.search(r"take 25 +100.0% +0.0%  <- best", rated)

"""The commands under the example house rules."""

import json
import runpy
from random import Random

import pytest

import pickomino as pk
from pickomino import arena, records

from helpers import ROOT

FILE = ROOT / "examples" / "house_rules.py"
RULES = runpy.run_path(str(FILE))["HOUSE_RULES"]
PLUGIN = ("--plugin", FILE)


def under(name):
    return (*PLUGIN, "--option", f"house_rules={name}")


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_whole_game_is_typed_saved_told_and_ruled_on(command, rule):
    rules = pk.Rules(house_rules=[rule], tiles={15: 1, 18: 1, 21: 1, 22: 2, 25: 3})
    start = pk.new_game(["A", "B", "C", "D"], rules=rules, manual_dice=True)
    game = arena.play(start, ["greedy", "random"] * 2, rng=Random(1))
    typed = "".join(f"{', '.join(map(str, turn.actions))}\n" for turn in game.turns())
    options = (*under(rule.name), "--option", "tiles=15:1 18:1 21:1 22:2 25:3")
    code, played, err = command(
        "play", *game.names, "--manual-dice", "--save", "game.txt", *options, stdin=typed
    )
    assert (code, "pickomino review game.txt --plugin" in err) == (0, True)
    assert records.load("game.txt", house_rules=[rule]) == game
    (verdict,) = records.Record(game).outcome()
    for out in (played, command("replay", "game.txt", *PLUGIN)[1]):
        assert out.endswith(f"{verdict}\n")
    result = json.loads(command("rule", "game.txt", *PLUGIN, "--json")[1])["result"]
    assert result["places"] == list(game.places())
    assert command("rulebook", rule.name, *options)[1].split() == [rule.name, *rule.text.split()]


def test_a_rethrow_is_offered_and_typed_once(command):
    typed = "11223344\nroll 1122334W\nroll\n"
    out = command("play", "A", "B", "--manual-dice", *under("one-rethrow"), stdin=typed)[1]
    assert "Re-throws left: 1\nA (re-throw, keep 1, keep 2, keep 3, keep 4)>" in out
    assert "Thrown: 1122334W\nA (keep 1, keep 2, keep 3, keep 4, keep W)> roll\ncannot roll" in out
    dead = ("rule", *under("one-rethrow"), "--kept", "WWWWW", "--thrown", "WWW", "roll")
    assert "roll: allowed, by one-rethrow" in command(*dead)[1]
    assert "roll: not allowed" in command(*dead, "--rethrown", 1)[1]


def test_a_ninth_die_is_announced_and_asked_for(command):
    typed = "WWWW4111 W, 4111 4, take 24\nroll\n"
    out = command("play", "A", "B", "--manual-dice", *under("ninth-die"), stdin=typed)[1]
    before, _, after = out.partition("A takes 24")
    assert "Dice in this turn" not in before
    assert "Dice in this turn: 9\nB (roll)>" in after
    assert "B (type the 9 dice)>" in after


def test_a_granted_steal_is_offered_with_hints_by_the_lead(command):
    typed = "WWWW4111 W, 4111 4, take 24\nWWW11223 W\nhint\n24\n"
    out = command("play", "A", "B", "--manual-dice", *under("three-worms-steal"), stdin=typed)[1]
    assert "B (roll, steal 24, bust)> hint\nchoice      lead" in out
    assert "Lead: the worms that the mover's side" in out
    assert "B steals 24 from A" in out


def test_what_a_rule_moved_is_told(command):
    played = command(
        "play", "random", "random", *under("end-after-10-rounds"), "--seed", 1, "--save", "a.json"
    )
    for out in (played[1], command("replay", "a.json", *PLUGIN)[1]):
        (line,) = [line for line in out.splitlines() if "by the house rule end-after" in line]
        assert "turned face down, by" in line
        assert line.endswith('"The game ends after round 10 at the latest."')


def test_a_teams_places_rest_on_its_rule(command):
    table = ["--stack", "21", "--stack", "22,30", "--stack", "36", "--stack", "23", "--grill", "-"]
    result = json.loads(command("rule", *under("two-teams"), *table, "--json")[1])["result"]
    assert (result["scores"], result["winners"]) == ([5, 5, 5, 5], [0, 2])
    assert result["rules"][-1] == "two-teams"

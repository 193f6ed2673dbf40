"""The commands rule and rulebook."""

import json
import sys
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import referee

from helpers import ROOT, output_of

FRIDAY = ROOT / "examples" / "friday.txt"
TIED = ["--stack", "25,26", "--stack", "21,22,27", "--grill", "-"]


def flowing(text):
    return " ".join(text.split())


def test_rule_gives_the_ruling_what_follows_and_presets_that_differ(command):
    table = ["--kept", "WWWW33", "--stack", "22", "--stack", "26"]
    code, out, _ = command("rule", *table, "take 25")
    assert (code, "take 25: allowed, by C2, C4, C1, C5" in out) == (0, True)
    assert not any(f"Under {preset}" in out for preset in pk.PRESETS)
    assert "      Player 1 (3 worms): 22 25\n" in out
    assert command("rule", "take", *table, "25")[1] == out
    out = command("rule", *table, "take 24")[1]
    assert "take 24: not allowed, by C2\n  Cannot take 24: a total of 26 takes 25." in out
    assert "Under brettspielwelt, brettspielwelt-quick, take=any_lower: That is allowed." in out
    assert out.count("Under") == 1


def test_a_total_that_meets_ones_own_tile(command):
    out = command("rule", "--kept", "WWWW33", "--stack", "26", "--stack", "30", "26")[1]
    assert "take 26: not allowed, by C2\n  Cannot take 26: 26 is your own tile." in out
    assert "Allowed instead: roll, take 25\n" in out


@pytest.mark.parametrize(
    ("words", "action"),
    [("25", "take 25"), ("26 stibitzen", "steal 26"), ("Take 24", "take 24"), ("24", "take 24")],
)
def test_rule_reads_a_move_in_peoples_own_words_whether_legal_or_not(command, words, action):
    table = ["--kept", "WWWW33", "--stack", "22", "--stack", "26", "--json"]
    assert json.loads(command("rule", *table, words)[1])["rulings"][0]["action"] == action


def test_words_that_name_no_move_are_refused_in_the_language_asked_for(command):
    code, _, said = command("rule", "--kept", "WWWW4", "quatsch", "--language", "de")
    assert (code, "Würfeln" in said, "Roll" in said) == (1, True, False)


def test_rule_without_an_action_rules_on_every_way_to_go_on(command):
    rulings = json.loads(command("rule", "--kept", "5", "--stack", "36", "--json")[1])["rulings"]
    assert [(each["action"], list(each["otherwise"])) for each in rulings] == [
        ("roll", []),
        ("bust", ["quick", "brettspielwelt-quick", "jesta"]),
    ]
    assert rulings[1]["events"][-1] == {"type": "returned", "player": 0, "tile": 36}
    assert "Bob steals 30 from Ann" in command("rule", FRIDAY, "--turn", 4, "--kept", "555WWW")[1]


def test_is_a_tile_turned_when_i_have_none_to_return(command):
    out = flowing(command("rule", "--kept", "W", "bust")[1])
    assert "bust: allowed, by C6, B3" in out
    assert out.count("Under") == 1
    assert "Player 1 turns 36 face down" in out.partition("Under flip_without_return=true:")[2]
    (ruling,) = json.loads(command("rule", "--kept", "W", "bust", "--json")[1])["rulings"]
    assert {option: other["rules"] for option, other in ruling["alternatives"].items()} == {
        "flip_without_return=true": ["C6", "V8"]
    }


def test_a_score_sheet_is_ruled_on_as_its_game_does(command):
    Path("sheet.txt").write_text("players: Ann, Bob\nAnn: take 25\n")
    out = command("rule", "sheet.txt", "steal 25")[1]
    assert "steal 25: allowed, by C3, C1, C5\n  That is allowed. Bob steals 25 from Ann." in out
    assert "take 25: not allowed, by C2" in command("rule", "sheet.txt", "take 25")[1]
    assert "take 25: allowed" in command("rule", "sheet.txt", "--turn", 1, "take 25")[1]
    out = command("rule", "sheet.txt", "--kept", "WWWW4", "steal 25")[1]
    assert "steal 25: not allowed, by C3" in out
    rulings = json.loads(command("rule", "sheet.txt", "--json")[1])["rulings"]
    assert [each["action"] for each in rulings[:3]] == ["roll", "steal 25", "take 36"]


def test_a_total_needs_no_dice(command):
    out = command("rule", "--total", 26, "--stack", 30, "--stack", 26, "--players", "Ann,Bob")[1]
    verdicts = [line for line in out.splitlines() if "allowed, by" in line]
    assert [line.partition(":")[0] for line in verdicts] == ["steal 26", "take 25"]
    assert ("Total: 26, with a worm\n" in out, "Kept:" in out) == (True, False)
    assert "Ann steals 26 from Bob" in out
    assert "Allowed instead: take 26\n" in command("rule", "--total", 26, "take 27")[1]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("--total 26 roll", 1, "give them with --kept"),
        ("--total 41", 1, "--total: a total with a worm must be from 5 to 40"),
        ("--total 26 --kept W", 2, "--kept cannot be combined with --total"),
        ("--total 26 --option house_rules=fat-worms", 1, "give the kept dice"),
        ("--total 26 --option house_rules=three-worms-steal --stack - --stack 30", 1, "reads them"),
    ],
)
def test_where_the_dice_matter_a_total_asks_for_them(command, monkeypatch, line, code, cause):
    monkeypatch.setattr("sys.path", list(sys.path))
    result = command("rule", *line.split(), "--plugin", ROOT / "examples" / "house_rules.py")
    assert (*result[:2], cause in result[2]) == (code, "", True), result[2]


def test_a_bust_at_the_start_of_a_turn_is_told_with_its_cost(command):
    out = flowing(command("rule", "--stack", "22,30", "bust")[1])
    assert "Player 1 returns 30; Player 1 turns 36 face down" in out
    assert "Under quick" not in out
    # Only the quick rules turn the highest tile when it has just been returned.
    assert "Under quick" in command("rule", "--stack", "36", "bust")[1]
    (ruling,) = json.loads(command("rule", "--stack", "22,30", "bust", "--json")[1])["rulings"]
    assert (ruling["legal"], [event["tile"] for event in ruling["if_bust"]]) == (False, [30, 36])


def test_keeping_one_of_two_fives_is_refused_by_the_rule_that_all_are_kept(command):
    code, out, _ = command("rule", "--thrown", "1223455W", "keep one 5")
    assert (code, "keep one 5: not allowed, by T2\n" in out) == (0, True)
    assert "keep 5: allowed" in command("rule", "--thrown", "1223455W", "keep two 5s")[1]


def test_who_has_won(command):
    code, out, _ = command("rule", *TIED)
    assert (code, "Places, by E2, E3: 1. Player 2, 2. Player 1\n" in out) == (0, True)
    assert "Under tie_break=shared: 1. Player 1, 1. Player 2." in out
    assert "bust: not allowed, by E1" in command("rule", *TIED, "bust")[1]


@pytest.mark.parametrize(
    ("arguments", "places", "rules", "otherwise"),
    [
        (TIED, [2, 1], ["E2", "E3"], {"tie_break=shared": [1, 1]}),
        (
            [*TIED, "--option", "tie_break=shared"],
            [1, 1],
            ["E2", "V10"],
            {"tie_break=highest_tile": [2, 1]},
        ),
        (
            [*TIED, "--stack", "33,34"],
            [3, 2, 1],
            ["E2", "E3", "E4"],
            {"tie_break=shared": [2, 2, 1]},
        ),
        (["--stack", "21", "--stack", "25", "--grill", "-"], [2, 1], ["E2"], {}),
        (["--grill", "-"], [1, 1], ["E2", "E3"], {}),
    ],
)
def test_the_places_and_the_rules_that_decide_them(command, arguments, places, rules, otherwise):
    result = json.loads(command("rule", *arguments, "--json")[1])["result"]
    assert (result["places"], result["rules"]) == (places, rules)
    assert {key: other["places"] for key, other in result["alternatives"].items()} == otherwise


@pytest.mark.parametrize("language", pk.LANGUAGES[1:])
@pytest.mark.parametrize(
    "arguments",
    [
        ["rule", "--kept", "W", "bust"],
        ["rule", "take 21"],
        ["rule", "--total", "26"],
        ["rule", *TIED],
        ["rulebook"],
    ],
)
def test_no_english_is_left_in_another_language(command, arguments, language):
    code, out, _ = command(*arguments, "--language", language)
    english = {"Player", "allowed,", "by", "After", "Under", "Places,", "the", "with", "and"}
    assert (code, english & set(out.split())) == (0, set())
    assert english & set(command(*arguments)[1].split())


def test_a_language_may_have_a_region_and_an_unknown_one_is_refused(command):
    assert command("rulebook", "C4", "--language", "de_AT")[1] == "C4  Niemand muss stibitzen.\n"
    code, _, err = command("rulebook", "--language", "es")
    assert (code, "invalid choice: 'es'" in err) == (2, True)


def test_rulebook_prints_the_rules_in_force(command):
    options = ["--rules", "quick", "--option", "steal=never"]
    book = referee.rule_book(pk.Rules(flip_returned=True, steal="never"))
    out = command("rulebook", *options)[1]
    assert flowing(out) == " ".join(f"{id} {sentence}" for id, sentence in book.items())
    assert json.loads(command("rulebook", *options, "--json")[1]) == {"rules": book}
    assert command("rulebook", "v4", *options)[1] == "V4  At this table, nobody steals.\n"
    code, out, err = command("rulebook", "C3", *options)
    assert (code, out) == (1, "")
    assert err.startswith("pickomino: no rule 'C3' is in force: choose from S1, S2, S3, T1")


@pytest.mark.parametrize(
    "arguments",
    [
        ["rule", "--kept", "W"],
        ["rule", FRIDAY],
        ["rulebook"],
        ["cases", "--count", "5"],
        ["replay", FRIDAY],
        ["stats", FRIDAY],
    ],
)
def test_a_command_that_needs_no_odds_loads_no_numpy(arguments):
    program = "import sys; from pickomino import cli; print(cli.main(), 'numpy' in sys.modules)"
    assert output_of("-c", program, *arguments).endswith("0 False\n")

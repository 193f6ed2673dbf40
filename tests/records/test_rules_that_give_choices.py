"""Re-throws in records, and rows that follow the events."""

import csv
import io
import json

import attrs
import jsonschema
import pytest
import write_schemas
from house_rules import OneRethrow

import pickomino as pk
from pickomino import league, records

from helpers import refused
from helpers.house import house_rule, under

RETHROW = OneRethrow()


def after(game, *actions):
    for action in actions:
        game = game.apply(pk.parse_action(action))
    return game


def test_a_state_keeps_its_rethrows_as_version_4():
    state = pk.State.setup([[], []], kept="WW", rethrown=1, rules=under(RETHROW))
    data = records.state_to_dict(state)
    assert (data["version"], data["rethrown"]) == (4, 1)
    jsonschema.validate(data, json.loads((write_schemas.FOLDER / "state-v4.json").read_bytes()))
    assert records.state_from_dict(data, house_rules=[RETHROW]) == state
    assert records.state_to_dict(attrs.evolve(state, rethrown=0))["version"] == 3
    with pytest.raises(pk.ParseError, match="unknown key 'rethrown'"):
        records.state_from_dict(data | {"version": 3}, house_rules=[RETHROW])
    with refused(pk.ParseError, "$.rethrown: expected a whole number"):
        records.state_from_dict(data | {"rethrown": "1"}, house_rules=[RETHROW])
    game = pk.Game.from_state(state, seed=1)
    assert records.from_dict(records.to_dict(game), house_rules=[RETHROW]) == game


@pytest.mark.parametrize(
    ("actions", "steps"),
    [
        (["roll"], "45, roll"),
        (["roll", "throw 44"], "45, roll 44"),
        (["roll", "throw 44", "keep 4"], "45, roll 44 4"),
        (["roll", "throw 4W", "keep W", "roll", "throw W", "bust"], "45, roll 4W W, W bust"),
    ],
)
def test_a_rethrow_in_the_text_form(actions, steps):
    game = pk.new_game(
        ["Ann", "Bob"], rules=under(RETHROW, dice=2, tiles={10: 1}), manual_dice=True
    )
    game = after(game, "roll", "throw 45", *actions)
    text = records.dumps(game, format="text")
    assert f"\n1. Ann: {steps}\n" in text
    assert records.loads(text, house_rules=[RETHROW]) == game


def test_a_game_may_start_with_a_rethrow_of_one_die():
    state = pk.State.setup([[], []], kept="WWWW111", thrown="2", rules=under(RETHROW))
    game = after(pk.Game.from_state(state, manual_dice=True), "roll", "throw 2")
    assert records.loads(records.dumps(game, format="text"), house_rules=[RETHROW]) == game
    (row,) = records.rows([after(game, "keep 2", "take 25")])
    assert row["dice"] == "roll 2 2"


@pytest.mark.parametrize("dice", [1, 2])
def test_seeded_rethrows_of_equal_dice_are_not_read_as_keeps(dice):
    rule = house_rule(rethrows=lambda state, usual: 3)
    for seed in range(20):
        game = pk.new_game(2, rules=under(rule, dice=dice, tiles={5: 1}), seed=seed)
        for _ in range(5):
            game = game.apply(game.legal_actions()[0])
            assert records.loads(records.dumps(game, format="text"), house_rules=[rule]) == game


def undo_all_but_takes(state, ending, usual):
    if isinstance(ending, pk.Take):
        return usual
    return attrs.evolve(usual, grill=state.grill, stacks=state.stacks)


def test_a_blocked_steal_is_no_steal_and_a_forgiven_bust_returns_nothing():
    rules = under(house_rule(after=undo_all_but_takes))
    game = pk.new_game(["Ann", "Bob"], rules=rules, manual_dice=True)
    six_worms = ("roll", "throw 11WWWWWW", "keep W")
    game = after(game, *six_worms, "take 30", *six_worms, "steal 30")
    game = after(game, "roll", "throw 11111111", "keep 1", "bust")
    keys = ("ending", "tile", "victim", "returned", "flipped", "score", "dice")
    assert [tuple(row[key] for key in keys) for row in records.rows([game])] == [
        ("take", 30, None, None, None, 3, "11WWWWWW W"),
        (None, None, None, None, None, 0, "11WWWWWW W, steal 30"),
        ("bust", None, None, None, None, 3, "11111111 1"),
    ]
    table = csv.DictWriter(file := io.StringIO(), next(records.rows([game])))
    table.writeheader()
    table.writerows(records.rows([game]))
    assert records.loads(file.getvalue(), house_rules=rules.house_rules) == game
    assert [(row.steals, row.bust_rate) for row in league.standings([game])] == [(0, 0.5), (0, 0)]

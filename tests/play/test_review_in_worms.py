"""Reviews under house rules, which are in worms of lead, and the costliest moves of many games."""

import random
import re
from xml.etree import ElementTree

import attrs
import pytest
from house_rules import VARIANTS, NinthDie, OneRethrow, TwoTeams
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, odds, records, review, testing

from helpers import fewer_examples, refused
from helpers.house import house_rule, housed, under
from helpers.search import close

NO_CHANGE = under(house_rule())
FEWEST = house_rule(
    places=lambda state, usual: [1 + sum(s < own for s in state.scores()) for own in state.scores()]
)


def played(state, *actions, names=None):
    game = pk.Game.from_state(state, manual_dice=True, names=names)
    for action in actions:
        game = game.apply(pk.parse_action(action))
    return game


def test_a_turn_worked_out_on_paper():
    """Stopping takes 3 worms. The last die takes 4 half the time, and else costs 3."""
    state = pk.State.setup([[29], []], kept="44455WW", rules=NO_CHANGE)
    report = review.analyse(played(state, "roll", "throw 1", "keep 1", "take 33"))
    (roll,) = report.decisions
    assert (report.objective, report.chances, report.leads) == ("standing", (), ((3, -3), (7, -7)))
    assert (roll.best, roll.loss, roll.grade) == (pk.Take(32), 3 - 1 / 2, "blunder")
    assert (roll.describe_loss(), roll.throws_away_game) == ("gave up 2.50 worms of lead", False)
    assert roll.reasons()[0].startswith("roll: lead +0.50, busts 50%; likely tiles: take 3")
    assert roll.reasons()[1] == "take 32: lead +3.00"
    assert [each.luck for each in report.players] == close([4 - 1 / 2, 0])
    assert [each.net_luck for each in report.players] == close([3.5, -3.5])
    page = report.html()
    assert "<h2>Skill and luck, in worms of lead</h2>" in page
    assert "<td>2.500</td><td>+3.5</td>" in page
    assert "chance of winning after" not in page
    assert ElementTree.fromstring(report.chart()).findtext("{*}title").endswith("-3 → -7")


@pytest.mark.parametrize(
    ("rule", "net_luck"),
    [(house_rule(), [3.5, -3.5 / 3, -3.5 / 3, -3.5 / 3]), (TwoTeams(), [3.5, -3.5, 3.5, -3.5])],
)
def test_partners_share_their_luck_and_their_lead(rule, net_luck):
    state = pk.State.setup([[29], [], [], []], kept="44455WW", rules=under(rule))
    report = review.analyse(played(state, "roll", "throw 1", "keep 1", "take 33"))
    assert [each.net_luck for each in report.players] == close(net_luck)
    assert report.leads[-1] == close([2 * each for each in net_luck])  # 7 worms against none.


def test_where_the_fewest_worms_win_a_tile_lowers_the_lead():
    state = pk.State.setup([[29], []], kept="44455WW", rules=under(FEWEST))
    report = review.analyse(played(state, "take 32"))
    assert report.leads == ((-3, 3), (-6, 6))
    assert report.decisions[0].loss == close(3 - 1 / 2)


@pytest.mark.parametrize(
    ("stacks", "action", "reason"),
    [
        ([[], [29, 36]], "take 21", "take 21: lead +1.00, loses the game"),
        ([[36, 35, 22], []], "roll", "wins the game"),
    ],
)
def test_to_throw_away_the_game_is_a_blunder_however_small_the_loss(stacks, action, reason):
    state = pk.State.setup(stacks, grill=[21], kept="WWWW1", rules=NO_CHANGE)
    report = review.analyse(played(state, action))
    (thrown,) = report.decisions
    assert (thrown.throws_away_game, thrown.describe_loss()) == (True, "threw away the game")
    assert reason in thrown.reasons()[0]
    slight = attrs.evolve(thrown, loss=0.0)
    costly = attrs.evolve(thrown, loss=9.0, throws_away_game=False)
    assert slight.grade == "blunder"
    assert attrs.evolve(report, decisions=(costly, slight)).costliest() == (slight, costly)


def test_a_game_that_is_lost_anyway_is_not_thrown_away():
    rules = under(house_rule(), flip_without_return=True)
    state = pk.State.setup([[], [29, 36]], grill=[21], kept="WWWW1", rules=rules)
    assert review.analyse(played(state, "roll")).costliest() == ()


@pytest.mark.parametrize(
    ("loss", "grade"),
    [(0.49, "good"), (0.5, "doubtful"), (0.99, "doubtful"), (1, "mistake"), (2, "blunder")],
)
def test_grades_in_worms(loss, grade):
    state = pk.State.setup([[], []], kept="WWWW1", rules=NO_CHANGE)
    (decision,) = review.analyse(played(state, "roll")).decisions
    assert attrs.evolve(decision, loss=loss).grade == grade


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
def test_each_example_has_a_review_in_which_expert_makes_no_error(rules):
    rules = attrs.evolve(rules, tiles={21: 1, 23: 1, 25: 2, 27: 2})
    seats = ["expert", "random", "greedy"]
    game = arena.play(pk.new_game(3, rules=rules, seed=1), seats, rng=random.Random(0))
    report = review.analyse(game)
    assert report.players[0].error_rate == 0 < report.players[1].error_rate
    assert len(report.leads) == len(list(game.turns())) + 1
    positions = re.findall("<code>(.*?)</code>", report.html())
    states = [records.loads_state(line, house_rules=rules.house_rules) for line in positions]
    assert states == [each.state for each in report.costliest()]


@fewer_examples
@given(testing.games(rules=housed(st.just(pk.Rules(dice=3, tiles={6: 1, 8: 2, 10: 3})))), st.data())
def test_any_game_under_any_house_rules_has_a_review(game, data):
    game = game.at(next((turn.ply for turn in game.turns() if turn.number == 4), game.ply))
    forfeited = data.draw(st.lists(st.integers(0, len(game.names) - 1), unique=True))
    report = review.analyse(records.Record(game, forfeited=forfeited))
    for each in report.decisions:
        best, *_ = ranking = odds.advise(each.state, "standing", forfeited=each.forfeited)
        (own,) = [advice for advice in ranking if advice.action == each.played]
        assert each.best == best.action
        if not any(advice.ends_won or advice.ends_lost for advice in (best, own)):
            assert each.loss == pytest.approx(best.value - own.value, abs=1e-8)
    if not forfeited:
        assert sum(each.net_luck for each in report.players) == close(0)
    assert report.html().startswith("<!doctype html>")


@pytest.mark.parametrize("rule", [NinthDie(), OneRethrow(), TwoTeams()])
@pytest.mark.parametrize("grill", [[8], [8, 12]])
def test_a_throw_is_on_average_no_luck_for_anyone(rule, grill):
    rules = under(rule, dice=3, tiles={8: 1, 10: 2, 11: 2, 12: 3})
    rolling = played(pk.State.setup([[], [10], [11]], grill=grill, kept="W", rules=rules), "roll")
    reports = [(review.analyse(rolling.apply(t)), p) for t, p in rolling.state.chance_outcomes()]
    assert any(report.players[0].luck for report, _ in reports)
    for seat in range(3):
        assert sum(p * report.players[seat].net_luck for report, p in reports) == close(0)


def slip(names, top_tile, rules="standard"):
    """The first player rolls a last die on 32 points. The dearer their top tile, the worse."""
    state = pk.State.setup([[top_tile], []], kept="44455WW", rules=rules)
    return review.analyse(played(state, "roll", names=names))


SEASON = [
    slip(["Ann", "Bob"], 21, NO_CHANGE),
    slip(["Ann", "Bob"], 21),
    slip(["Bob", "Ann"], 36),
    slip(["ANN ", "Cy"], 29),
    slip(["ann", "Cy"], 36, NO_CHANGE),
]


def test_one_players_costliest_moves_over_many_games():
    def games(*arguments, **options):
        return [move.game for move in review.costliest(iter(SEASON), *arguments, **options)]

    assert games(player="Ann") == games(player="aNN") == [4, 2, 5, 1]
    assert games(1, player="Ann") == [4, 5]
    assert games() == [3, 4, 2, 5, 1]
    assert games(player="Cy") == games(0) == []
    worst = review.costliest(SEASON, player="Bob")[0]
    assert (worst.record, worst.decision) == (SEASON[2].record, SEASON[2].decisions[0])
    assert records.loads_state(worst.decision.position) == worst.decision.state


def test_spellings_that_met_in_one_game_are_two_people():
    reports = [slip(["Bob", "bob"], 21), slip(["bob", "Bob"], 29)]
    assert [move.game for move in review.costliest(reports, player="Bob")] == [1]
    with pytest.raises(pk.PickominoError, match=r"^no player is named 'BOB'"):
        review.costliest(reports, player="BOB")


def test_chances_and_worms_are_never_added_up():
    rows = [(each.name, each.objective, each.games) for each in review.totals(SEASON)]
    assert rows == [
        ("Ann", "win", 3),
        ("Bob", "win", 2),
        ("Cy", "win", 1),
        ("Ann", "standing", 2),
        ("Bob", "standing", 1),
        ("Cy", "standing", 1),
    ]
    # She could have taken 3 worms. The die gives 4 half the time, and else costs her top tile.
    assert review.totals(SEASON)[3].error_rate == close(((3 - 1.5) + (3 - 0)) / 2)


def test_the_page_for_many_games():
    page = review.html(SEASON, player="Ann", numbers=[11, 12, 13, 14, 15])
    assert re.findall(r"<h3>Game (\d+), turn 1", page) == ["14", "12", "15", "11"]
    assert page.count("<table>") == 2
    assert page.count("<code>") == 4
    evil = "<script>alert(1)</script>"
    assert "<script" not in review.html([slip([evil, "Bob"], 21)], player=evil)


def test_bad_arguments():
    with refused(pk.PickominoError, "no player is named 'Anne': choose from Ann, Bob, Cy"):
        review.costliest(SEASON, player="Anne")
    with refused(pk.PickominoError, "no player is named 'Ann'"):
        review.costliest([], player="Ann")
    with refused(TypeError, "the player must be a str, not int"):
        review.costliest(SEASON, player=0)
    with refused(pk.PickominoError, "the count must be 0 or more, not -1"):
        review.costliest([], -1)
    with refused(pk.PickominoError, "5 reports need as many numbers, not 1"):
        review.html(SEASON, numbers=[1])

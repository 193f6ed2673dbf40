import itertools
import pickle
import random
import re
import statistics
from xml.etree import ElementTree

import attrs
import pytest

import pickomino as pk
from pickomino import arena, bots, odds, records, review

from helpers import refused

GAME = arena.play(pk.new_game(["Ann", "Bob", "Cy"], seed=4), ["greedy"] * 3)
REPORT = review.analyse(GAME)


def test_chances_are_those_at_the_start_and_after_each_turn():
    states = [GAME.start, *(turn.after for turn in GAME.turns())]
    assert REPORT.chances == tuple(map(odds.win_chances, states))


def test_decisions_are_the_actions_that_had_an_alternative():
    state, expected, turn, luck = GAME.start, [], 1, [0, 0, 0]
    for ply, action in enumerate(GAME.history):
        after = state.apply(action)
        if state.is_chance():
            luck[state.player] += odds.value(after, "win") - odds.value(state, "win")
        elif len(state.legal_actions()) > 1:
            values = {each.action: each.value for each in odds.advise(state, "win")}
            best = next(iter(values))
            expected.append(
                (ply, turn, state.player, state, action, best, values[best] - values[action])
            )
        state, turn = after, turn + isinstance(action, pk.Ending)
    assert [attrs.astuple(each, recurse=False) for each in REPORT.decisions] == expected
    assert all(GAME.at(each.ply).state == each.state for each in REPORT.decisions[:20])
    for seat, player in enumerate(REPORT.players):
        own = [each for each in REPORT.decisions if each.player == seat]
        assert player.luck == pytest.approx(luck[seat])
        assert player.error_rate == pytest.approx(statistics.mean(each.loss for each in own))
        assert player.grades == {g: sum(each.grade == g for each in own) for g in player.grades}


@pytest.mark.parametrize(
    ("loss", "grade"),
    [
        *((loss, "good") for loss in (0, 0.0199)),
        *((loss, "doubtful") for loss in (0.02, 0.0399)),
        *((loss, "mistake") for loss in (0.04, 0.0799)),
        *((loss, "blunder") for loss in (0.08, 1)),
    ],
)
def test_grades(loss, grade):
    assert attrs.evolve(REPORT.decisions[0], loss=loss).grade == grade


def test_luck_averages_zero_and_error_rates_order_the_bots():
    """Each plays the same opponent, on few tiles so that games are short."""
    rules, rates = pk.Rules(tiles={21: 1, 23: 1, 25: 2, 27: 2, 29: 3}), []
    for name in ("random", "greedy", "turn_optimal", "expert"):
        games = [pk.new_game(2, seed=seed, rules=rules, first=seed % 2) for seed in range(50)]
        played = [arena.play(game, [name, "greedy"], rng=random.Random(0)) for game in games]
        players = [review.analyse(game).players[0] for game in played]
        luck = [player.luck for player in players]
        assert abs(statistics.mean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
        assert statistics.stdev(luck) > 0.1
        rates.append(statistics.mean(player.error_rate for player in players))
    assert all(worse > better for worse, better in itertools.pairwise(rates))
    assert rates[-1] == 0


def test_a_planted_blunder_is_listed_first():
    planted = []

    def slips_once(state, rng):
        if (
            not planted
            and state.total >= 29
            and state.has_worm
            and state.dice_left
            and not state.thrown
        ):
            planted.append(state)
            return pk.Roll()
        return bots.expert(state, rng)

    worst = review.analyse(
        arena.play(pk.new_game(2, seed=5), [slips_once, "turn_optimal"])
    ).costliest()[0]
    assert (worst.state, worst.played, worst.player) == (*planted, pk.Roll(), 0)
    assert re.fullmatch(r"roll: wins .*%, busts \d+%; likely tiles: take .*", worst.reasons()[0])
    assert re.fullmatch(r"take \d+: wins .*%", worst.reasons()[1])


def test_turns_without_dice_add_to_the_chances_alone():
    report = review.analyse(records.loads("players: A, B\n1. take 24\n2. bust\n3. WWWWW111 1"))
    assert (len(report.chances), [each.turn for each in report.decisions]) == (4, [3])
    assert (report.decisions[0].ply, report.players[1].luck, report.players[1].error_rate) == (
        4,
        0,
        0,
    )


def test_a_page_needs_no_network_and_keeps_names_and_comments_as_text():
    evil = ["<script>alert(1)</script>", '"><img src=x>', "</title>&amp;"]
    game = arena.play(pk.new_game(evil, seed=987654321987), ["greedy"] * 3)
    comments = dict.fromkeys(range(len(list(game.turns())) + 1), evil[0])
    report = review.analyse(records.Record(game, tags={evil[1]: evil[0]}, comments=comments))
    for page in (report.html(), report._repr_html_()):
        assert not re.search(r"<script|<img|<link|href=|url\(|</title>&|987654321987", page)
        assert (page.count("<svg"), page.count("<blockquote>")) == (6, 6)
    assert ElementTree.fromstring(report._repr_svg_()).tag.endswith("svg")


def test_a_report_is_a_value():
    twin = pickle.loads(pickle.dumps(REPORT))
    assert (twin, hash(twin)) == (REPORT, hash(REPORT))
    with refused(TypeError, "the game must be a Game or a Record, not State"):
        review.analyse(GAME.state)

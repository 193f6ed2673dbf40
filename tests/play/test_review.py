import itertools
import pickle
import random
import re
import statistics
from xml.etree import ElementTree

import attrs
import pytest

import pickomino as pk
from pickomino import arena, bots, league, odds, records, review

from helpers import refused

GAME = arena.play(pk.new_game(["Ann", "Bob", "Cy"], seed=4), ["greedy"] * 3)
REPORT = review.analyse(GAME)


def test_chances_are_those_at_the_start_and_after_each_turn():
    states = [GAME.start, *(turn.after for turn in GAME.turns())]
    assert REPORT.chances == tuple(map(odds.win_chances, states))


def test_a_game_whose_figures_follow_from_the_rules_alone():
    """Either way the turn ends the game, so no estimate has a part in it.

    Ann needs a worm and another face. Then she shares the win with Bob and Cy, who else share it
    alone. Her first throw is WW, which will do, 1 time in 36; a worm and another face 10 times,
    which leaves her 5/6; and two other faces 20 times, which leave her 1/6. That makes 19/54.
    """
    rules = pk.Rules(
        dice=2,
        tiles={6: 2, 7: 2, 8: 2, 9: 1},
        steal="never",
        flip_without_return=True,
        tie_break="shared",
    )
    start = pk.State.setup([[], [7], [8], [9]], grill=[6], rules=rules)
    game = pk.Game.from_state(start, manual_dice=True)
    for action in ("roll", "throw 3W", "keep 3", "roll", "throw W", "keep W", "take 6"):
        game = game.apply(pk.parse_action(action))
    report = review.analyse(game)

    def close(expected):
        return pytest.approx(expected, abs=1e-8)

    assert report.chances[0][0] == close(19 / 54 / 3)
    assert report.chances[1] == close((1 / 3, 1 / 3, 1 / 3, 0))
    slip, roll = report.decisions
    assert (slip.played, slip.best, slip.grade) == (pk.Keep("3"), pk.Keep("W"), "blunder")
    assert (slip.loss, roll.loss) == close(((5 / 6 - 1 / 6) / 3, 0))
    assert report.costliest() == (slip,)
    gained = (5 / 6 - 19 / 54) + (1 - 1 / 6)
    assert [each.luck for each in report.players] == close([gained / 3, 0, 0, 0])
    assert [each.net_luck for each in report.players] == close(
        [gained / 3, -gained / 6, -gained / 6, 0]
    )
    assert [each.decisions for each in report.players] == [2, 0, 0, 0]
    assert report.players[0].error_rate == close(1 / 9)


@pytest.mark.parametrize("players", [2, 3, 7])
def test_net_luck_adds_up_to_zero(players):
    game = arena.play(pk.new_game(players, seed=3), ["greedy"] * players)
    net_luck = [each.net_luck for each in review.analyse(game).players]
    assert sum(net_luck) == pytest.approx(0, abs=1e-6)
    assert net_luck[game.winners()[0]] > 0.2


@pytest.mark.parametrize("forfeited", [[], [2]])
@pytest.mark.parametrize("kept", ["", "W"])
def test_a_throw_is_on_average_no_luck_for_anyone(kept, forfeited):
    rules = pk.Rules(dice=3, tiles={8: 1, 10: 2, 11: 2, 12: 3})
    start = pk.State.setup([[], [10], [11]], kept=kept, rules=rules)
    rolling = pk.Game.from_state(start, manual_dice=True).apply(pk.Roll())
    mean = [0, 0, 0]
    for throw, chance in rolling.state.chance_outcomes():
        report = review.analyse(records.Record(rolling.apply(throw), forfeited=forfeited))
        for seat, player in enumerate(report.players):
            mean[seat] += chance * player.net_luck
    assert mean == pytest.approx([0, 0, 0], abs=1e-8)


def test_totals_weigh_each_decision_alike():
    def report(names, *players):
        record = records.Record(pk.new_game(names))
        return review.Report(record=record, chances=(), decisions=(), players=players)

    def played(good, blunder, **figures):
        grades = {"good": good, "doubtful": 0, "mistake": 0, "blunder": blunder}
        return review.Performance(grades=grades, **figures)

    first = played(0, 1, error_rate=0.5, luck=0.25, net_luck=0.5)
    second = played(3, 0, error_rate=0, luck=-1, net_luck=0.25)
    idle = played(0, 0, error_rate=0, luck=0, net_luck=0)
    reports = [report(["Ann", "Bob"], first, idle), report(["Cy", "Ann"], idle, second)]
    ann, bob, cy = review.totals(iter(reports))
    assert attrs.astuple(ann)[:6] == ("Ann", 2, 4, 0.125, -0.75, 0.75)
    assert ann.grades == {"good": 3, "doubtful": 0, "mistake": 0, "blunder": 1}
    assert (bob.name, bob.decisions, bob.error_rate, cy.name) == ("Bob", 0, 0, "Cy")
    assert review.totals([]) == ()
    with refused(TypeError, "a report must be a Report, not Game"):
        review.totals([GAME])


@pytest.mark.parametrize(
    ("tables", "games_by_name"),
    [
        ([["Ann", "Bob"], ["bob ", "ANN"]], {"Ann": 2, "Bob": 2}),
        ([["Ann", "Bob"], ["Ann", "bob"], ["Bob", "bob"]], {"Ann": 2, "Bob": 2, "bob": 2}),
    ],
)
def test_totals_and_standings_agree_on_who_is_who(tables, games_by_name):
    games = [pk.new_game(names) for names in tables]
    for rows in (review.totals(map(review.analyse, games)), league.standings(games)):
        assert {row.name: row.games for row in rows} == games_by_name


def test_a_move_that_would_show_no_loss_is_not_costly():
    decisions = [attrs.evolve(REPORT.decisions[0], loss=loss) for loss in (0, 0.00049, 0.0005)]
    report = attrs.evolve(REPORT, decisions=tuple(decisions))
    assert report.costliest() == (decisions[2],)
    assert re.findall(r"gave up (\S+%)", report.html()) == ["0.1%"]


def test_one_players_costliest_moves():
    for seat, name in enumerate(GAME.names):
        own = [each for each in REPORT.costliest(1000) if each.player == seat]
        assert list(REPORT.costliest(player=seat)) == own[:5]
        assert re.findall(r"<bdi>(\w+)</bdi> gave up", REPORT.html(player=seat)) == [name] * 5
    with refused(pk.PickominoError, "the player must be from 0 to 2, not 3"):
        REPORT.costliest(player=3)


def test_the_page_shows_net_luck_and_a_dash_for_no_decisions():
    assert all(f"<td>{each.net_luck:+z.0%}</td>" in REPORT.html() for each in REPORT.players)
    sheet = review.analyse(records.loads("players: A, B\n1. take 24\n2. bust")).html()
    assert (sheet.count("<td>&ndash;</td>"), "0.00%" in sheet) == (2, False)


def test_each_of_seven_lines_has_its_own_strip_and_name():
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus"]
    chart = ElementTree.fromstring(review.analyse(pk.new_game(names)).chart())
    strips = [group for group in chart.findall("{*}g") if group.find("{*}path") is not None]
    assert [strip.findtext("{*}text") for strip in strips] == names
    tops = [float(strip.get("transform").split()[1][:-1]) for strip in strips]
    height = float(strips[0].find("{*}rect").get("height"))
    assert all(lower - upper > height for upper, lower in itertools.pairwise(tops))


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
    assert [attrs.astuple(each, recurse=False)[:7] for each in REPORT.decisions] == expected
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


def stood_in(turns):
    return {turn.number: "Played by a bot (greedy): left" for turn in turns}


def test_a_resigned_game_ends_on_its_result():
    game = GAME.at(list(GAME.turns())[-4].ply)
    usual = review.analyse(game)
    leader, second, _ = sorted(range(3), key=game.places().__getitem__)
    report = review.analyse(records.Record(game, resigned=leader))
    assert report.chances == (*usual.chances[:-1], tuple(seat == second for seat in range(3)))
    gave_up, verdict = report.outcome()
    assert gave_up == f"{game.names[leader]} gave up."
    assert verdict.startswith(f"{game.names[second]} wins with ")
    assert usual.outcome() == ("The game is not over.",)


def test_a_bot_wins_nothing_for_one_who_left_and_is_not_judged_as_them():
    (gone,) = GAME.winners()
    _, last_own, *later = [turn for turn in GAME.turns() if turn.player == gone]
    record = records.Record(GAME, forfeited=[gone], comments=stood_in(later))
    report, name = review.analyse(record), GAME.names[gone]
    runner_up = GAME.places().index(2)
    assert report.chances[-1] == tuple(seat == runner_up for seat in range(3))
    assert report.chances[: last_own.number + 1] == REPORT.chances[: last_own.number + 1]
    for turn in list(GAME.turns())[last_own.number :]:
        assert report.chances[turn.number] == odds.win_chances(turn.after, forfeited=[gone])

    judged = [
        each for each in REPORT.decisions if each.player != gone or each.turn <= last_own.number
    ]
    assert [each.ply for each in report.decisions] == [each.ply for each in judged]
    for each, usual in zip(report.decisions, judged, strict=True):
        if each.turn <= last_own.number:
            assert each == usual
        else:
            values = {a.action: a.value for a in odds.advise(each.state, "win", forfeited=[gone])}
            assert each.forfeited == (gone,)
            assert each.loss == pytest.approx(max(values.values()) - values[each.played])
    so_far = review.analyse(GAME.at(last_own.ply + len(last_own.actions)))
    assert report.players[gone] == so_far.players[gone]
    assert sum(each.net_luck for each in report.players) == pytest.approx(0, abs=1e-6)
    assert report.outcome() == (
        f"{name} did not finish.",
        f"{record.outcome()[-1]}.",
        f"For {name}, a bot played {len(later)} turns, which are not judged.",
    )
    assert all(sentence in report.html() for sentence in report.outcome())


@pytest.mark.parametrize("players", [2, 3])
def test_once_all_rivals_have_left_the_dice_decide_nothing(players):
    game = arena.play(pk.new_game(players, seed=3), ["greedy"] * players, max_turns=9)
    comments = stood_in(turn for turn in game.turns() if turn.player != 0)
    report = review.analyse(records.Record(game, forfeited=range(1, players), comments=comments))
    for each in report.players:
        assert (each.luck, each.net_luck) == pytest.approx((0, 0), abs=1e-6)


def test_in_an_open_game_one_who_left_has_no_chance_even_if_nobody_could_catch_up():
    rules = pk.Rules(steal="never", give_back="nothing")
    game = pk.Game.from_state(pk.State.setup([[36], [], []], grill=[21], rules=rules))
    assert review.analyse(game).chances == ((1, 0, 0),)
    # If seat 0 takes the last tile, the others share the win. If not, seat 1 is the next to try.
    ((gone, sooner, later),) = review.analyse(records.Record(game, forfeited=[0])).chances
    assert (gone, sooner + later) == (0, pytest.approx(1))
    assert odds.reach(game, 21) / 2 <= later < sooner


def test_noted_scores_are_a_result_too():
    report = review.analyse(records.Record(pk.new_game(["A", "B", "C"]), noted_scores=[7, 3, 7]))
    assert report.chances == ((0.5, 0, 0.5),)
    assert report.outcome() == ("A and C share the win with 7 worms.",)
    assert "<th><bdi>B</bdi></th><td>3</td>" in report.html()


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

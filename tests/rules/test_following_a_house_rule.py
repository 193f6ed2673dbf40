"""Players can see what a house rule does: its statuses, events, re-throws and totals."""

from fractions import Fraction
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest
from house_rules import (
    BonusForOnes,
    ExtraTurn,
    FatWorms,
    LastRound,
    OneRethrow,
    SafeForARound,
    TwoTeams,
)
from hypothesis import given

import pickomino as pk
from pickomino import Bust, Roll, State, Status, Steal, Take, events, records, svg, testing, wire

from helpers import fewer_examples, played, refused
from helpers.house import house_rule, housed, under

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
QUOTE = ', by the house rule test: "A rule under test."'


def log(state, action, language="en"):
    return [event.describe(NAMES, language) for event in state.events(action)]


def showing(answer):
    return State.initial(2, rules=under(house_rule(status=lambda state: answer)))


def worth(answer):
    return State.initial(2, rules=under(house_rule(worth=lambda state, usual: answer))).worth()


def test_statuses_come_by_rule_with_the_table_first_on_one_line_and_never_blank():
    first = house_rule("first", status=lambda state: {np.int64(1): "b\n  c", None: "pot", 0: " "})
    second = house_rule("second", status=lambda state: {0: "x" * 200})
    assert State.initial(2, rules=under(first, second)).statuses() == (
        Status("first", None, "pot"),
        Status("first", 1, "b c"),
        Status("second", 0, "x" * 200),
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("pot: 5", "TypeError: its answer must be a Mapping, not str"),
        ({2: "a"}, "PickominoError: a status's seat must be from 0 to 1, not 2"),
        ({-1: "a"}, "PickominoError: a status's seat must be from 0 to 1, not -1"),
        ({"pot": "5"}, "TypeError: a status's seat must be an integer, not str"),
        ({None: 5}, "TypeError: a status must be a str, not int"),
        ({None: "x" * 201}, "PickominoError: a status has 200 characters at most"),
        ({None: "\x1b[2J"}, "PickominoError: a status cannot hold a control character"),
    ],
)
def test_a_bad_status_names_its_rule(answer, cause):
    with refused(pk.HouseRuleError, f"the house rule 'test' failed in status: {cause}"):
        showing(answer).statuses()


def test_worth_starts_from_the_scores_and_passes_through_each_rule():
    double = house_rule("double", worth=lambda state, usual: [2 * each for each in usual])
    more = house_rule("more", worth=lambda state, usual: (usual[0] + 0.25, usual[1]))
    rules = under(double, more, BonusForOnes())
    state = State.setup([[21], [36]], rules=rules, notes={"bonus 0": 2})
    assert (state.scores(), state.worth()) == ((3, 4), (6.25, 8))


def test_worth_is_given_as_plain_floats():
    given = worth([np.float32(0.5), Fraction(1, 4)])
    assert (given, set(map(type, given))) == ((0.5, 0.25), {float})


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([1], "PickominoError: 2 seats need as many numbers, not 1"),
        ([1, "2"], "TypeError: a seat's worth must be a number, not str"),
        ([1, True], "TypeError: a seat's worth must be a number, not bool"),
        ([1, float("nan")], "PickominoError: a seat's worth must be finite, not nan"),
    ],
)
def test_a_bad_worth_names_its_rule(answer, cause):
    with refused(pk.HouseRuleError, f"the house rule 'test' failed in worth: {cause}"):
        worth(answer)


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_record_neither_holds_nor_asks_for_status_and_worth(form):
    plain = house_rule()
    broken = house_rule(status=lambda state: 1 / 0, worth=lambda state, usual: 1 / 0)
    text, other = (
        records.dumps(played(pk.new_game(2, rules=under(rule), seed=1), 30), format=form)
        for rule in (plain, broken)
    )
    assert text == other
    game = records.loads(text, house_rules=[broken])
    assert records.dumps(game, format=form) == text
    assert list(records.rows([game])) == list(
        records.rows([records.loads(text, house_rules=[plain])])
    )


@fewer_examples
@given(testing.games(rules=housed()))
def test_the_log_leads_from_one_turns_statuses_to_the_next(game):
    for turn in game.turns():
        if turn.before.kept or turn.before.rethrown or not isinstance(turn.actions[-1], pk.Ending):
            continue
        shown = {(rule, seat): text for rule, seat, text in turn.before.statuses()}
        for event in turn.events:
            if isinstance(event, events.StatusChanged):
                assert shown.pop((event.rule, event.seat), None) == event.old != event.new
                if event.new:
                    shown[event.rule, event.seat] = event.new
        assert shown == {(rule, seat): text for rule, seat, text in turn.after.statuses()}


def test_the_sentences_for_a_change_of_status():
    state = State.setup([[], [24]], kept="WWWW4", rules=under(SafeForARound()))
    assert log(state, Steal(24)) == ["Ann steals 24 from Bob", "Now for Ann: 24 is safe"]
    later = attrs.evolve(state.apply(Steal(24)), player=0, kept="WWWW1")
    assert log(later, Take(21)) == ["Ann takes 21", "No longer for Ann: 24 is safe"]
    pot = house_rule(status=lambda state: {} if state.stacks[1] else {None: f"pot: {state.player}"})
    state = State.setup([[], []], kept="WWWW1", rules=under(pot))
    assert log(state, Take(21)) == ["Ann takes 21", "Now: pot: 1"]
    assert log(attrs.evolve(state, player=1), Take(21)) == ["Bob takes 21", "No longer: pot: 1"]


def test_a_status_is_up_to_date_within_a_turn_and_is_told_as_the_turn_ends():
    state = State.setup([[], []], kept="WWWW44", thrown="4W", rules=under(OneRethrow()))
    assert [status.text for status in state.statuses()] == ["re-throw unused"] * 2
    state = state.apply(Roll()).apply(pk.Throw("44"))
    assert [status.text for status in state.statuses()] == ["re-throw used", "re-throw unused"]
    assert log(state, Bust())[1:] == ["Now for Ann: re-throw used"]


def test_the_examples_count_rounds_and_bonus_worms():
    state = State.setup([[], []], kept="11", rules=under(LastRound(2), BonusForOnes()))
    seen = []
    for _ in range(4):
        state = attrs.evolve(state, kept="11" if state.player else "1").apply(Bust())
        seen.append([(status.seat, status.text) for status in state.statuses()])
    assert seen == [
        [(None, "round 1 of 2")],
        [(None, "round 2 of 2"), (1, "bonus worms: 1")],
        [(None, "round 2 of 2"), (1, "bonus worms: 1")],
        [(None, "round 2 of 2"), (1, "bonus worms: 2")],
    ]


def test_the_examples_value_an_unused_rethrow_and_the_move_only_while_the_game_goes_on():
    for rule, notes in [(OneRethrow(), {"rethrown 1": True}), (ExtraTurn(), {})]:
        state = State.setup([[21], [22]], rules=under(rule), notes=notes)
        assert state.worth()[0] > state.worth()[1] == 1
        assert attrs.evolve(state, grill=[]).worth() == (1, 1)


def test_a_status_stays_text_in_both_pictures_and_the_view():
    state = showing({None: "<b>{pot}</b> & co", 1: "]]> 'x'"})
    assert str(state).endswith("Status: <b>{pot}</b> & co\nStatus of Player 2: ]]> 'x'")
    drawn = ElementTree.fromstring(svg.render(state)).iterfind(".//{*}text")
    assert {"<b>{pot}</b> & co", "]]> 'x'"} <= {each.text for each in drawn}
    assert wire.view(pk.Game.from_state(state))["statuses"] == [
        {"rule": "test", "seat": None, "text": "<b>{pot}</b> & co"},
        {"rule": "test", "seat": 1, "text": "]]> 'x'"},
    ]


@pytest.mark.parametrize(
    ("players", "next_player", "skipped", "words"),
    [
        (2, 0, (1,), "Bob misses a turn, Ann moves again"),
        (3, 0, (), "Ann moves again"),
        (3, 2, (1,), "Bob misses a turn, Cy moves next"),
        (4, 3, (), "Di moves next"),  # The order of play is reversed.
        (5, 3, (1, 2), "Bob misses a turn, Cy misses a turn, Di moves next"),
    ],
)
def test_who_moves_again_or_misses_a_turn(players, next_player, skipped, words):
    rule = house_rule(after=lambda state, ending, usual: attrs.evolve(usual, player=next_player))
    state = State.setup([[]] * players, kept="1", rules=under(rule))
    ruled = state.events(Bust())[-1]
    assert (ruled.next_player, ruled.skipped, ruled.gains) == (next_player, skipped, ())
    assert ruled.describe(NAMES) == words + QUOTE


def test_the_skipped_seats_go_round_the_table():
    rule = house_rule(after=lambda state, ending, usual: attrs.evolve(usual, player=1))
    state = State.setup([[]] * 5, kept="1", player=3, rules=under(rule))
    assert state.events(Bust())[-1].skipped == (4, 0)


def test_nobody_moves_again_once_the_game_is_over():
    state = State.setup([[], []], grill=[21], kept="WWWW1", rules=under(ExtraTurn()))
    assert log(state, Take(21)) == ["Ann takes 21", "Ann wins with 1 worm"]


def test_who_gains_and_loses_worms():
    state = State.setup([[], []], kept="11", rules=under(BonusForOnes()))
    assert log(state, Bust())[1] == (
        f'Ann gains 1 worm, by the house rule bonus-for-ones: "{BonusForOnes.text}"'
    )
    swap = house_rule(after=lambda _, __, usual: attrs.evolve(usual, stacks=usual.stacks[::-1]))
    state = State.setup([[], [36]], kept="WWWW1", rules=under(swap))
    assert log(state, Take(21))[1] == (
        f"36 goes to Ann, 21 goes to Bob, Ann gains 3 worms, Bob loses 3 worms{QUOTE}"
    )


def test_a_forgiven_bust_is_no_gain_for_the_player_or_a_partner():
    forgive = house_rule(
        after=lambda state, _, usual: attrs.evolve(usual, grill=state.grill, stacks=state.stacks)
    )
    rules = under(BonusForOnes(), forgive, TwoTeams())
    state = State.setup([[30], [], [], []], kept="11", rules=rules)
    ruled = [event for event in state.events(Bust()) if isinstance(event, events.Ruled)]
    assert [event.gains for event in ruled] == [(1, 0, 1, 0), ()]


@fewer_examples
@given(testing.games(rules=housed()))
def test_the_worms_that_the_log_tells_add_up_to_the_scores(game):
    for turn in game.turns():
        if any(isinstance(rule, TwoTeams) for rule in turn.before.rules.house_rules):
            continue  # There a tile is worth its worms to a partner too, without any event.
        if not isinstance(turn.actions[-1], pk.Ending):
            continue
        scores, worms = list(turn.before.scores()), turn.before.rules.tiles
        for event in turn.events:
            if isinstance(event, events.Took | events.Stole):
                scores[event.player] += worms[event.tile]
            if isinstance(event, events.Stole):
                scores[event.victim] -= worms[event.tile]
            if isinstance(event, events.Returned):
                scores[event.player] -= worms[event.tile]
            if isinstance(event, events.Ruled):
                for seat, gain in enumerate(event.gains):
                    scores[seat] += gain
        assert tuple(scores) == turn.after.scores()


@pytest.mark.parametrize("language", pk.LANGUAGES)
@pytest.mark.parametrize("left", [1, 2, 3])
def test_a_rethrow_has_a_label_and_a_sentence_of_its_own_that_read_back(left, language):
    rules = under(house_rule(rethrows=lambda state, usual: left))
    game = pk.Game.from_state(State.setup([[], []], thrown="1" * 8, rules=rules), names=NAMES[:2])
    label = wire.view(game, language=language)["labels"]["roll"]
    assert label == game.state.label(Roll(), language) != Roll().describe(language)
    assert str(left) in label
    (sentence,) = log(game.state, Roll(), language)
    assert {pk.parse_move(game, text) for text in (label, sentence, "re-throw")} == {Roll()}


def test_the_words_for_a_rethrow():
    state = State.setup([[], []], kept="WWWW44", thrown="4W", rules=under(OneRethrow()))
    assert state.events(Roll()) == (events.Rethrew(player=0, dice=pk.Dice("4W")),)
    assert log(state, Roll()) == ["Ann uses a re-throw"]
    assert list(map(state.label, state.legal_actions())) == ["Re-throw (only 1 left)", "Bust"]
    assert attrs.evolve(state, thrown="").label(Roll()) == "Roll"
    with refused(
        pk.ParseError, "'hm' is not a move here: choose one of Re-throw (only 1 left), Bust"
    ):
        pk.parse_move(state, "hm")
    with refused(TypeError, "an action must be a Roll, Throw, Keep, Take, Steal or Bust, not str"):
        state.label("roll")


def test_the_rule_that_made_the_total_is_quoted_wherever_the_total_is_shown():
    state = State.setup([[], []], kept="WW44", rules=under(BonusForOnes(), FatWorms()))
    line = 'The total is 20 and not 18, by the house rule fat-worms: "A worm counts 6."'
    assert state.rules_behind_total() == (FatWorms(),)
    assert str(state).endswith(f"Kept: 44WW (total 20)\n{line}")
    drawn = ElementTree.fromstring(svg.render(state)).iterfind(".//{*}text")
    assert line in " ".join(each.text for each in drawn)
    assert wire.view(pk.Game.from_state(state))["total_rules"] == ["A worm counts 6."]
    assert attrs.evolve(state, kept="44").rules_behind_total() == ()
    bonus = under(house_rule(total=lambda state, usual: usual + 1))
    assert State.initial(2, rules=bonus).rules_behind_total() == ()


@pytest.mark.parametrize("language", pk.LANGUAGES)
def test_a_refusal_quotes_its_house_rule_in_every_language(language):
    state = State.setup(
        [[], [24]], kept="WWWW4", rules=under(SafeForARound()), notes={"safe 1": 24}
    )
    with pytest.raises(pk.IllegalActionError) as caught:
        state.apply(Steal(24))
    assert SafeForARound.text in caught.value.describe(language)
    assert caught.value.details == {"rule": "safe-for-a-round"}


def test_the_new_events_read_back_from_data_with_every_field():
    for event in [
        events.Rethrew(player=1, dice=pk.Dice("4W")),
        events.StatusChanged(player=0, rule="pot", seat=1, old="a" * 200, new="b"),
        events.StatusChanged(player=0, rule="pot", new="b"),
        events.Ruled(player=0, rule="a", gains=(1, -2), next_player=0, skipped=(1,), sentence="A."),
        events.GameOver(scores=(1, 2), winners=(0,), rule="a", sentence="A."),
    ]:
        back = records.event_from_dict(records.event_to_dict(event))
        assert attrs.asdict(back) == attrs.asdict(event)
    with refused(pk.ParseError, r"$.new: '\x1b' holds a control character"):
        records.event_from_dict({"type": "status_changed", "player": 0, "rule": "a", "new": "\x1b"})


def test_by_default_a_rule_shows_nothing_and_adds_no_worth():
    assert FatWorms().status(State.initial(2)) == {}
    assert FatWorms().worth(State.initial(2), (1.0, 2.5)) == (1.0, 2.5)


@pytest.mark.parametrize(
    "tiles", [{"stacks": [[30], []], "grill": [21]}, {"stacks": [[], []], "grill": [21, 30, 36]}]
)
def test_a_bust_that_is_half_forgiven_is_no_gain(tiles):
    rule = house_rule(after=lambda state, ending, usual: attrs.evolve(usual, **tiles))
    state = State.setup([[30], []], grill=[21, 36], kept="1", rules=under(rule))
    assert state.events(Bust())[-1].gains == ()


def test_a_rule_that_ends_the_game_skips_nobody_and_moves_only_what_it_must():
    final = {"grill": [], "player": 0, "stacks": [[21, 22, 23, 30], []]}
    rule = house_rule(after=lambda state, ending, usual: attrs.evolve(usual, **final))
    state = State.setup([[21, 22], []], grill=[23, 30], kept="WWWW3", rules=under(rule))
    ruled = state.events(Take(23))[1]
    assert (ruled.next_player, ruled.skipped, ruled.moves) == (None, (), ((30, "grill", 0),))


def test_a_change_of_status_names_its_rule_and_the_mover():
    state = State.setup([[], []], kept="1", player=1, rules=under(LastRound(2)))
    assert attrs.evolve(state, notes={"end-after-2-rounds": 1}).events(Bust())[-1] == (
        events.StatusChanged(
            player=1, rule="end-after-2-rounds", old="round 1 of 2", new="round 2 of 2"
        )
    )

"""Disputes as people state them: in words, with a total but no dice, or before the first roll."""

import attrs
import pytest
from house_rules import (
    BonusForOnes,
    ExactLowTiles,
    ExtraTurn,
    FatWorms,
    LastRound,
    NinthDie,
    OneRethrow,
    SafeForARound,
    ThreeWormsSteal,
)
from hypothesis import assume, given

import pickomino as pk
from pickomino import Bust, Keep, Roll, State, Steal, Take, events, records, referee, testing

from helpers import fewer_examples, refused, stops
from helpers.house import house_rule, housed, under

NAMES = ["Ann", "Bob"]
THROWN = pk.Game.from_state(State.setup([[], []], thrown="1344 55WW"), names=NAMES)


def endings_of(state):
    return {action: state.apply(action) for action in state.legal_actions() if action != Roll()}


@pytest.mark.parametrize(
    "words",
    [
        "keep one 5",
        "Keep just one of the 5's",
        "I keep a single five",
        "Ann keeps only 1 of the fives",
        "keep 1x5",
        "one 5",
        "eine 5 behalten",
        "ich behalte nur einen 5er",
        "Ann legt eine Fünf beiseite",
        "één 5 houden",
        "ik leg een van de vijven opzij",
        "garder un 5",
        "je ne garde qu'un seul cinq",
    ],
)
def test_keeping_one_of_two_cites_the_rule_that_all_of_a_face_are_kept(words):
    ruling = referee.explain(THROWN, words)
    assert (ruling.legal, ruling.reason, ruling.rules) == (False, "must_keep_all", ("T2",))
    assert (ruling.action, ruling.after) == (Keep(5), None)
    assert ruling.text == (
        "Cannot keep 1 die showing 5: the throw has 2, and all must be kept."
        " From each throw, the player keeps all the dice of one new face (T2)."
    )


@pytest.mark.parametrize(
    ("words", "face"),
    [
        ("keep two 5s", 5),
        ("keep both worms", "W"),
        ("keep 2 worms", "W"),
        ("keep one 1", 1),
        ("keep one one", 1),
        ("keep the fours", 4),
        ("keep 55", 5),
        ("zwei Würmer behalten", "W"),
        ("twee 4-en houden", 4),
        ("gardez les deux 5", 5),
    ],
)
def test_a_keep_with_the_right_count_is_that_keep(words, face):
    assert pk.parse_move(THROWN, words) == Keep(face)


@pytest.mark.parametrize(("words", "given"), [("keep 55", 2), ("5 5", 2), ("keep four 5s", 4)])
def test_any_other_count_is_refused_with_its_details(words, given):
    with pytest.raises(pk.IllegalActionError) as caught:
        pk.parse_move(State.setup([[], []], thrown="11222555"), words)
    assert (caught.value.reason, caught.value.rule) == ("must_keep_all", "T2")
    assert caught.value.details == {"face": "5", "count": 3, "given": given}


@pytest.mark.parametrize(
    "words",
    [
        "keep 1 5",
        "keep one",
        "keep one seven",
        "take one 5",
        "keep one 5 please",
        "garder one 5",
        "keep one 5" + " only" * 100,
        "Bob keeps one 5",
        "keep ² worms 5",
        "keep ٢ worms",
    ],
)
def test_words_that_are_no_counted_keep(words):
    with pytest.raises(pk.ParseError):
        referee.explain(THROWN, words)


def test_another_fault_of_the_keep_comes_first_and_a_name_is_no_number():
    assert referee.explain(THROWN, "keep one 2").reason == "face_not_thrown"
    assert referee.explain(THROWN, "A keeps 5", names=["A", "B"]).legal
    assert referee.explain(THROWN.state, "Player 1 keeps one 5").reason == "must_keep_all"


def test_no_other_rules_let_a_player_keep_some_of_a_face():
    state = attrs.evolve(THROWN.state, rules=under(OneRethrow()))
    assert {each.rules for each in referee.compare(state, "keep one 5").values()} == {("T2",)}
    assert referee.alternatives(state, "keep one 5") == {}


def test_words_mean_the_same_action_under_every_preset():
    state = State.setup([[], []], kept="WWWW4")
    assert {each.action for each in referee.compare(state, "stop").values()} == {Take(24)}
    assert referee.explain(state, "21 nehmen") == referee.explain(state, Take(21))


@fewer_examples
@given(stops())
def test_a_total_with_a_worm_ends_as_any_dice_with_that_total_do(state):
    assume(state.has_worm)
    assert endings_of(referee.state_with_total(state, state.total)) == endings_of(state)


@pytest.mark.parametrize("total", [4, 41])
def test_a_total_that_no_dice_give(total):
    with refused(pk.PickominoError, f"a total with a worm must be from 5 to 40, not {total}"):
        referee.state_with_total(State.initial(2), total)


def test_no_total_after_the_end():
    with refused(pk.InvalidStateError, "the game is over"):
        referee.state_with_total(State.setup([[21], []], grill=[]), 26)


@pytest.mark.parametrize(
    "rule",
    [FatWorms(), BonusForOnes(), ThreeWormsSteal(), house_rule(has_worm=lambda state, usual: True)],
    ids=lambda rule: rule.name,
)
def test_a_house_rule_that_reads_the_dice_asks_for_them(rule):
    state = State.setup([[], [30]], rules=under(SafeForARound(), rule, LastRound()))
    with refused(
        pk.PickominoError,
        "give the kept dice and not only their total,"
        f' since the house rule {rule.name} reads them: "{rule.text}"',
    ):
        referee.state_with_total(state, 26)


def test_house_rules_that_read_only_the_total_need_no_dice():
    idle = house_rule(total=lambda state, usual: usual)
    rules = under(SafeForARound(), ExactLowTiles(), ExtraTurn(), NinthDie(), idle)
    state = State.setup([[], [26]], rules=rules, notes={"safe 1": 26})
    assert referee.explain(referee.state_with_total(state, 26), Steal(26)).reason == "house_rule"
    assert referee.state_with_total(state, 25).apply(Take(25)).player == 0
    assert referee.state_with_total(state, 45).kept == pk.Dice("W" * 9)


@pytest.mark.parametrize(
    ("stack", "rules", "cost", "ids"),
    [
        ([], "standard", "A bust in this turn would cost nothing.", "T1 B3"),
        (
            [30],
            "standard",
            "If the turn ends in a bust: Ann returns 30; Ann turns 36 face down.",
            "T1 B1 B2",
        ),
        ([36], "standard", "If the turn ends in a bust: Ann returns 36.", "T1 B1 B2"),
        (
            [36],
            "jesta",
            "If the turn ends in a bust with a worm kept: Ann returns 36; Ann turns 36 face down.",
            "T1 B1 B2 V7 V9",
        ),
        ([], "jesta", "A bust in this turn would cost nothing.", "T1 B3"),
        (
            [30],
            pk.Rules(give_back="nothing"),
            "A bust in this turn would cost nothing.",
            "T1 B3 V6",
        ),
        (
            [36],
            under(SafeForARound(), BonusForOnes(), ExtraTurn(), FatWorms()),
            "If the turn ends in a bust: Ann returns 36."
            " Depending on the dice, the house rule bonus-for-ones may change that.",
            "T1 B1 B2 bonus-for-ones",
        ),
        (
            [36],
            under(house_rule(has_worm=lambda state, usual: False), penalty_needs_worm=True),
            "If the turn ends in a bust with a worm kept: Ann returns 36."
            " Depending on the dice, the house rule test may change that.",
            "T1 B1 B2 V9 test",
        ),
        (
            [],
            under(house_rule(after=lambda state, ending, usual: attrs.evolve(usual, player=0))),
            "If the turn ends in a bust: Bob misses a turn, Ann moves again,"
            " by the house rule test.",
            "T1 test",
        ),
    ],
)
def test_what_a_bust_would_cost_at_a_turns_start(stack, rules, cost, ids):
    ruling = referee.explain(State.setup([stack, []], rules=rules), "bust", names=NAMES)
    assert (ruling.legal, ruling.reason, ruling.rules) == (False, "must_roll", tuple(ids.split()))
    assert ruling.verdict == f"Cannot bust: a turn begins with a roll. {cost}"


@fewer_examples
@given(stops() | testing.states(rules=housed()))
def test_the_cost_that_is_foretold_is_that_of_a_real_bust(state):
    assume(state.has_worm and state.kept and state.dice_left and not state.rethrown)
    dead = attrs.evolve(state, thrown=str(state.kept)[0] * state.dice_left, rolling=False)
    ruling = referee.explain(attrs.evolve(dead, kept="", thrown=""), Bust())
    if "Depending on the dice" not in ruling.verdict:
        assert ruling.if_bust == dead.events(Bust())[1:]


def test_the_options_under_which_a_bust_would_cost_otherwise():
    assert list(referee.alternatives(State.setup([[36], []]), Bust())) == [
        "give_back=nothing",
        "flip_returned=true",
        "penalty_needs_worm=true",
    ]


def test_a_score_sheet_that_needs_the_dice_of_a_bust_is_told_its_cost_too():
    start = State.setup([[36], []], rules=pk.Rules(penalty_needs_worm=True))
    ruling = referee.explain(
        pk.Game.from_state(start, manual_dice=True, optional_dice=True), Bust()
    )
    assert (ruling.reason, ruling.rules) == ("dice_needed", ("V9", "B1", "B2"))
    assert ruling.if_bust == (events.Returned(player=0, tile=36),)


def test_each_ruling_gives_the_line_of_its_position():
    state = State.setup([[22], [26]], kept="WWWW33")
    assert referee.explain(state, Take(25)).position == "stacks=22 / 26, kept=33WWWW"
    for preset, ruling in referee.compare(state, Take(21)).items():
        assert records.loads_state(ruling.position) == attrs.evolve(state, rules=preset)


def test_a_seat_that_forfeited_neither_wins_nor_ties():
    state = State.setup([[], [22], []], grill=[21], kept="WWWW1")
    game = pk.Game.from_state(state, names=["Ann", "Bob", "Cy"])
    assert referee.explain(game, Take(21)).rules[-1] == "E3"
    ruling = referee.explain(records.Record(game, forfeited=[1]), Take(21))
    assert ruling.verdict == "That is allowed. Ann takes 21. Ann wins with 1 worm."
    assert (ruling.events[-1].winners, ruling.rules[-1]) == ((0,), "E2")
    assert referee.alternatives(records.Record(game, forfeited=[1]), Take(21)) == {}


def test_only_a_rule_that_reads_the_dice_of_a_bust_is_said_to():
    def notes_a_bust(state, ending, usual):
        assert (ending, state.rethrown) == (Bust(), 0)
        return attrs.evolve(usual, notes={"bust": True})

    def again_after_a_single_one(state, ending, usual):
        return attrs.evolve(usual, player=0) if state.kept == pk.Dice("1") else usual

    rules = under(
        house_rule("noting", after=notes_a_bust, has_worm=lambda state, usual: True),
        house_rule("counting", after=lambda state, _, usual: usual.notes["bust"] and usual),
        house_rule("comparing", after=again_after_a_single_one),
    )
    assert referee.explain(State.initial(2, rules=rules), Bust()).rules == ("T1", "B3", "comparing")

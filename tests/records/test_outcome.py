"""The sentences that say how a game ended."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records import Record

from helpers import played
from helpers.house import house_rule, housed, under

NAMES = ["Ann", "Bob", "Cy"]
FEWEST = under(
    house_rule(
        "fewest",
        places=lambda state, usual: [
            1 + sum(other < score for other in state.scores()) for score in state.scores()
        ],
    )
)


def game(*stacks, grill=(), rules="standard"):
    """Tiles from 21 have one worm, from 25 two, from 29 three and from 33 four."""
    state = pk.State.setup(stacks, grill=grill, rules=rules)
    return pk.Game.from_state(state, names=NAMES[: len(stacks)])


def noted(*scores, rules="standard", **more):
    return Record(pk.new_game(NAMES[: len(scores)], rules=rules), noted_scores=scores, **more)


LAST = "wins as the last player in the game"
BY_TILE = "the highest tile breaks the tie"
OUTCOMES = [
    (Record(game([33], [21])), "Ann wins with 4 worms"),
    (Record(game([21], [22])), f"Bob wins with 1 worm: {BY_TILE}"),
    (Record(game([], [])), "Ann and Bob share the win with 0 worms"),
    (
        Record(game([21], [22], rules=pk.Rules(tie_break="shared"))),
        "Ann and Bob share the win with 1 worm",
    ),
    (Record(game([33], [21], grill=[22]), resigned=0), f"Ann gave up|Bob {LAST}"),
    (Record(game([33], [21], grill=[22]), resigned=1), f"Bob gave up|Ann {LAST}"),
    (Record(game([33], [21], [25], grill=[22]), resigned=0), "Ann gave up|Cy wins with 2 worms"),
    (Record(game([33], [21]), forfeited=[1]), "Bob did not finish|Ann wins with 4 worms"),
    (Record(game([33], [21]), forfeited=[0]), f"Ann did not finish|Bob {LAST}"),
    (Record(game([22], [21]), forfeited=[1]), f"Bob did not finish|Ann {LAST}"),
    (Record(game([22], [21], []), forfeited=[0]), "Ann did not finish|Bob wins with 1 worm"),
    (
        Record(game([33], [21], [22]), forfeited=[0]),
        f"Ann did not finish|Cy wins with 1 worm: {BY_TILE}",
    ),
    (
        Record(game([33], [21]), forfeited=[1, 0]),
        "Bob did not finish|Ann did not finish|Ann wins by staying the longest",
    ),
    (
        Record(game([], [], grill=[21]), forfeited=[1], resigned=0),
        "Bob did not finish|Ann gave up|Ann wins by staying the longest",
    ),
    (Record(game([33], [21], rules=FEWEST), forfeited=[1]), f"Bob did not finish|Ann {LAST}"),
    (noted(4, 9), "Bob wins with 9 worms"),
    (noted(9, 4, 9), "Ann and Cy share the win with 9 worms"),
    (noted(9, 4, 9, noted_winners=[2]), "Cy wins with 9 worms, on a tie-break"),
    (noted(9, 9, noted_places=[2, 1]), "Bob wins with 9 worms, on a tie-break"),
    (noted(9, 4, 9, forfeited=[0]), "Ann did not finish|Cy wins with 9 worms"),
    (noted(9, 4, forfeited=[1]), "Bob did not finish|Ann wins with 9 worms"),
    (noted(9, 4, rules=FEWEST, noted_places=[2, 1]), "Bob wins by the house rules"),
    (noted(9, 4, 2, rules=FEWEST, noted_places=[1, 2, 1]), "Ann and Cy win by the house rules"),
]


@pytest.mark.parametrize(("record", "sentences"), OUTCOMES, ids=range(len(OUTCOMES)))
def test_the_sentences_are_true_and_translated(record, sentences):
    assert record.outcome() == tuple(sentences.split("|"))
    in_each_language = [record.outcome(language) for language in pk.LANGUAGES]
    assert all(len(set(each)) == len(pk.LANGUAGES) for each in zip(*in_each_language, strict=True))


def test_a_house_rule_is_named_only_where_it_chose_among_those_who_stayed():
    rule = house_rule("last-is-first", places=lambda state, usual: [2, 3, 1])
    ended = game([33], [25], [21], rules=under(rule))
    assert Record(ended).outcome()[-1].startswith("Cy wins by the house rule last-is-first")
    assert Record(ended, forfeited=[2]).outcome()[-1] == "Ann wins with 4 worms"


def test_an_open_game_has_no_outcome():
    assert Record(game([], [], grill=[21]), forfeited=[0]).outcome() == ()


@given(testing.states(rules=testing.rules() | housed()), st.data())
def test_the_last_sentence_names_the_winners_alone(state, data):
    seats = range(len(state.stacks))
    names = [f"<{seat}>" for seat in seats]
    ended = pk.State.setup(state.stacks, grill=[], rules=state.rules)
    forfeited = data.draw(st.lists(st.sampled_from(seats), unique=True))
    record = Record(pk.Game.from_state(ended, names=names), forfeited=forfeited)
    *departures, verdict = record.outcome()
    assert departures == [f"<{seat}> did not finish" for seat in forfeited]
    assert tuple(seat for seat in seats if names[seat] in verdict) == record.result.winners()


@pytest.mark.parametrize("rules", ["standard", FEWEST])
def test_a_game_that_all_finish_ends_as_its_log_does(rules):
    over = played(pk.new_game(NAMES, seed=3, rules=rules))
    *_, last_turn = over.turns()
    assert Record(over).outcome("de") == (last_turn.events[-1].describe(NAMES, "de"),)


def test_a_seat_counts_as_gone_after_its_last_own_turn():
    sheet = records.loads("players: Ann, Bob, Cy\n" + "bust\n" * 6)
    record = Record(sheet, comments={5: "Played by a bot"}, forfeited=[1, 2])
    assert record.forfeited_by_turn == ((), (), (), (1,), (1,), (1,), (1, 2))
    assert Record(sheet.at(0), forfeited=[1]).forfeited_by_turn == ((1,),)

"""Under any house rule, a turn's events lead from the table before it to the table after."""

import random

import attrs
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Bust, State, Steal, Take, events, testing
from pickomino.events import TileMove

from helpers import fewer_examples, invariants
from helpers.house import Caprice, house_rule, housed, under

BUSTED = events.Busted(player=0, reason="no_worm")


def check_turn(before, happened, after):
    invariants.check_events(before, happened, after)
    ruled = [event.moves for event in happened if isinstance(event, events.Ruled)]
    for moves in ruled:
        assert len({move.tile for move in moves}) == len(moves)
    for event in happened:  # No usual event is one that a rule undid.
        match event:
            case events.Took(tile=tile) | events.Flipped(tile=tile):
                assert tile not in after.grill
            case events.Stole(tile=tile, victim=seat) | events.Returned(tile=tile, player=seat):
                assert tile not in after.stacks[seat]


@fewer_examples
@given(testing.games(rules=housed()))
def test_in_any_game(game):
    for turn in game.turns():
        check_turn(turn.before, turn.events, turn.after)


@pytest.mark.parametrize("preset", pk.PRESETS)
@pytest.mark.parametrize("count", [1, 2, 3])
def test_where_rules_undo_and_redo_one_anothers_moves(preset, count):
    rng = random.Random(f"{preset} {count}")
    rules = attrs.evolve(pk.PRESETS[preset], house_rules=[Caprice(n) for n in range(count)])
    for _ in range(25):
        tiles = rng.sample(range(21, 37), 10)
        stacks = [tiles[:3], tiles[3:5], tiles[5:6]]
        state = State.setup(stacks, grill=tiles[6:], kept="WWWWW", rules=rules)
        for ending in set(state.legal_actions()) - {pk.Roll()}:
            check_turn(state, state.events(ending), state.apply(ending))


def leaving(name="test", **tiles):
    return house_rule(name, after=lambda state, ending, usual: attrs.evolve(usual, **tiles))


def ruled(*moves, rule="test"):
    return events.Ruled(player=0, rule=rule, moves=tuple(TileMove(*move) for move in moves))


@pytest.mark.parametrize(
    ("kept", "ending", "grill", "stacks", "told"),
    [
        # A bust is forgiven: wholly, but for the tile that it turns, and but for the one returned.
        ("1", Bust(), [21, 36], [[30], [24]], [BUSTED, ruled()]),
        ("1", Bust(), [21], [[30], [24]], [BUSTED, events.Flipped(player=0, tile=36), ruled()]),
        (
            "1",
            Bust(),
            [21, 30, 36],
            [[], [24]],
            [BUSTED, events.Returned(player=0, tile=30), ruled()],
        ),
        # A steal is blocked, and paid for with a tile from the grill.
        ("WWWW4", Steal(24), [21, 36], [[30], [24]], [ruled()]),
        ("WWWW4", Steal(24), [36], [[30, 21], [24]], [ruled((21, "grill", 0))]),
        # A tile is taken, and then passed on; another comes back into the game.
        (
            "WWWW4",
            Take(21),
            [22, 36],
            [[30], [24, 21]],
            [events.Took(player=0, tile=21), ruled((21, 0, 1), (22, "face_down", "grill"))],
        ),
    ],
)
def test_what_is_told(kept, ending, grill, stacks, told):
    rules = under(leaving(grill=grill, stacks=stacks))
    state = State.setup([[30], [24]], grill=[21, 36], kept=kept, rules=rules)
    assert list(state.events(ending)) == told


def test_a_tile_that_is_returned_and_turned_may_be_spared_either():
    for tiles, told in [
        ({"stacks": [[36], []]}, []),
        ({"grill": [21, 36]}, [events.Returned(player=0, tile=36)]),
    ]:
        rules = under(leaving(**tiles), flip_returned=True)
        state = State.setup([[36], []], grill=[21], kept="1", rules=rules)
        assert list(state.events(Bust())) == [BUSTED, *told, ruled()]


def test_each_rule_is_told_with_its_own_moves():
    bonus = leaving("bonus", stacks=[[24], [21]], grill=[36])
    block = leaving("block", stacks=[[], [21]], grill=[24, 36])
    state = State.setup([[], []], grill=[21, 24, 36], kept="WWWW4", rules=under(bonus, block))
    assert state.events(Take(24)) == (ruled((21, "grill", 1), rule="bonus"), ruled(rule="block"))


def test_the_sentence_of_what_a_rule_moved():
    event = ruled((21, 0, 1), (22, 0, 1), (23, 1, "grill"), (36, "grill", "face_down"))
    assert event.describe(["Ann", "{Bob}"]) == (
        "21 and 22 go to {Bob}, 23 goes to the grill, 36 is turned face down,"
        " by the house rule test"
    )

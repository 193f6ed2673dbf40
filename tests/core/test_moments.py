"""Earlier moments of a game, and the seat that starts."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing

from helpers import played, refused


def moments(game):
    """Each game on the way to this one, by playing it again."""
    found = [game.undo(game.ply if game.seed is None else game.ply - throws_in(game))]
    for action in game.history:
        if game.seed is None or not isinstance(action, pk.Throw):
            found.append(found[-1].apply(action))
    return found


def throws_in(game):
    return sum(isinstance(action, pk.Throw) for action in game.history)


@given(testing.games(), st.data())
def test_at_gives_each_earlier_game_and_events_since_all_that_followed(game, data):
    all_moments = moments(game)
    place = data.draw(st.integers(max(0, len(all_moments) - 60), len(all_moments) - 1))
    then = all_moments[place]
    assert game.at(then.ply) == then
    assert game.at(then.ply).state == then.state
    later = all_moments[place + 1 :]
    assert game.events_since(then.ply) == tuple(e for each in later for e in each.last_events)


@pytest.mark.parametrize("dice", [{"seed": 3}, {"manual_dice": True, "optional_dice": True}])
def test_moments_are_the_games_on_the_way_and_each_turn_knows_its_ply(dice):
    rng, on_the_way = random.Random(1), [pk.new_game(3, **dice)]
    for _ in range(60):
        on_the_way.append(on_the_way[-1].apply(rng.choice(on_the_way[-1].legal_actions())))
    game = on_the_way[-1]
    assert game.moments() == tuple(on_the_way)
    assert [each.state for each in game.moments()] == [each.state for each in on_the_way]
    assert on_the_way[0].moments() == (on_the_way[0],)
    for turn in game.turns():
        assert game.at(turn.ply).state == turn.before
        assert game.history[turn.ply :][: len(turn.actions)] == turn.actions
    assert game.places() == game.state.places()


def test_every_ply_of_a_game():
    game = played(pk.new_game(2, seed=3), 70)
    by_ply = {each.ply: each for each in moments(game)}
    for ply in range(game.ply + 1):
        if ply in by_ply:
            assert game.at(ply) == by_ply[ply]
            continue
        for ask in (game.at, game.events_since):
            with refused(
                pk.PickominoError, f"there is no ply {ply}: with a seed, a roll also throws"
            ):
                ask(ply)
    assert game.events_since(0) == tuple(e for turn in game.turns() for e in turn.events)


def test_a_ply_that_the_game_has_not():
    game = pk.new_game(2, manual_dice=True).apply(pk.Roll())
    for ply in (-1, 2):
        with refused(pk.PickominoError, f"the ply must be from 0 to 1, not {ply}"):
            game.at(ply)
    with refused(TypeError, "the ply must be an integer, not NoneType"):
        game.events_since(None)


def test_recent_events_do_not_replay_the_game(monkeypatch):
    game, applied, apply = played(pk.new_game(2, seed=3)), [], pk.Game.apply
    ply = game.undo(2).ply
    monkeypatch.setattr(pk.Game, "apply", lambda *a: applied.append(a) or apply(*a))
    assert game.events_since(ply)[-1].winners == game.winners()
    assert len(applied) <= 16 < game.ply


@pytest.mark.parametrize("first", range(3))
def test_the_first_seat(first):
    game = played(pk.new_game(3, seed=1, first=first), 60)
    assert [turn.player for turn in game.turns()][:3] == [(first + n) % 3 for n in range(3)]


@pytest.mark.parametrize("first", [-1, 3])
def test_a_first_seat_that_is_none(first):
    with refused(pk.PickominoError, f"the first seat must be from 0 to 2, not {first}"):
        pk.new_game(3, first=first)

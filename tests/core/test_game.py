import copy
import enum
import gc
import itertools
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Game, State, events, testing

from helpers import endless, played, refused


def test_names():
    class Name(enum.StrEnum):
        ANN = "Ann"

    assert pk.new_game(np.int64(3)).names == ("Player 1", "Player 2", "Player 3")
    names = pk.new_game(iter([Name.ANN, "x" * 100, " ann "])).names
    assert names == ("Ann", "x" * 100, " ann ")
    assert type(names[0]) is str


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 8}, "the number of players must be from 2 to 7, not 8"),
        ({"players": ["Ann"]}, "the number of players must be from 2 to 7, not 1"),
        ({"players": ["Ann", "Ann"]}, "two players are named 'Ann'"),
        ({"players": ["Ann", " \u00a0"]}, "a name cannot be blank"),
        ({"players": ["Ann", "x" * 101]}, f"the name '{'x' * 30}'... is over 100 characters long"),
        *(
            ({"players": ["Ann", name]}, f"the name {name!r} holds a control character")
            for name in ("B\n", "B\x1b[2J", "B\x9b", "B\u202e", "B\u2028", "B\ud800")
        ),
        ({"seed": -1}, "a seed must be from 0 to 2**256 - 1"),
        ({"seed": 2**256}, "a seed must be from 0 to 2**256 - 1"),
        ({"seed": 0, "manual_dice": True}, "a game has either a seed or manual dice, not both"),
    ],
)
def test_bad_values(arguments, message):
    with refused(pk.PickominoError, message):
        pk.new_game(**{"players": 2} | arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "AB"}, "the names must be a list, not str"),
        ({"players": {"Ann", "Bob"}}, "the names must be a list, not set"),
        ({"players": ["Ann", 2]}, "a name must be a str, not int"),
        ({"players": 2.0}, "the number of players must be an integer, not float"),
        ({"seed": "42"}, "a seed must be an integer, not str"),
        ({"seed": True}, "a seed must be an integer, not bool"),
        ({"manual_dice": 1}, "manual_dice must be a bool, not int"),
    ],
)
def test_wrong_types(arguments, message):
    with refused(TypeError, message):
        pk.new_game(**{"players": 2} | arguments)


def test_starting_from_a_state():
    state = State.setup([[21], []], rolling=True)
    game = Game.from_state(state, manual_dice=True)
    assert (game.start, game.state, game.seed, game.ply) == (state, state, None, 0)
    assert game.is_chance()
    assert game.scores() == (1, 0)
    with refused(pk.PickominoError, "a game can start with rolling dice only if they are manual"):
        Game.from_state(state, seed=1)
    with refused(pk.PickominoError, "2 players need 2 names, not 3"):
        Game.from_state(state, names=["A", "B", "C"])
    with refused(TypeError, "the names must be a list, not str"):
        Game.from_state(state, names="AB")
    with refused(TypeError, "the state must be a State, not Game"):
        Game.from_state(game)
    with refused(TypeError, "make a Game with new_game() or Game.from_state()"):
        Game()


def test_a_drawn_seed_has_128_bits():
    seeds = {pk.new_game(2).seed for _ in range(64)}
    assert len(seeds) == 64
    assert max(seeds).bit_length() == 128


def test_the_seed_is_never_shown():
    game = pk.new_game(["Ann", "Bob"], seed=np.int64(987654321)).apply(pk.Roll())
    assert game.seed == 987654321
    assert "987654321" not in str(game)
    assert repr(game) == "<Game names=('Ann', 'Bob') dice=seeded ply=2 scores=(0, 0)>"
    assert (
        repr(game.without_seed()) == "<Game names=('Ann', 'Bob') dice=manual ply=2 scores=(0, 0)>"
    )


def test_a_seeded_roll_is_two_plies_and_one_undo():
    start = pk.new_game(2, seed=42)
    game = start.apply(pk.Roll())
    assert game.history == (pk.Roll(), pk.Throw("112445WW"))
    assert game.last_events == (events.Rolled(player=0, dice=pk.Dice("112445WW")),)
    assert (start.last_events, start.history, list(start.turns())) == ((), (), [])
    assert game.undo() == start
    assert game.undo(0) == game
    assert game.without_seed().undo().is_chance()


@pytest.mark.parametrize("dice", [{"seed": 1}, {"manual_dice": True}])
def test_undo_reaches_every_earlier_moment(dice):
    moments = [played(pk.new_game(2, **dice), count) for count in range(50)]
    for back, earlier in enumerate(reversed(moments)):
        undone = moments[-1].undo(back)
        assert (undone, undone.state, undone.ply) == (earlier, earlier.state, earlier.ply)
        assert played(undone, 3).state == played(earlier, 3).state
    with refused(pk.PickominoError, "cannot undo 50: only 49 can be undone"):
        moments[-1].undo(50)


def test_too_many_undos():
    game = played(pk.new_game(2, seed=42), 2)
    with refused(pk.PickominoError, "cannot undo 3: only 2 can be undone"):
        game.undo(3)
    with refused(pk.PickominoError, "the number of actions to undo must be 0 or more, not -1"):
        game.undo(-1)
    with refused(TypeError, "the number of actions to undo must be an integer, not float"):
        game.undo(1.0)


def test_equality_is_by_start_names_seed_and_history():
    def manual(*texts):
        game = pk.new_game(2, manual_dice=True)
        for text in texts:
            game = game.apply(pk.parse_action(text))
        return game

    makers = [
        lambda: pk.new_game(2, seed=1),
        lambda: pk.new_game(2, seed=2),
        lambda: pk.new_game(["A", "B"], seed=1),
        lambda: pk.new_game(2, seed=1, rules="quick"),
        manual,
        lambda: manual("roll", "throw 11111112", "keep 2"),
        lambda: manual("roll", "throw 11111123", "keep 2"),  # The same state by another way.
    ]
    for one, other in itertools.product(makers, repeat=2):
        assert (one() == other()) == (one is other)
    assert len({hash(make()) for make in makers}) > 1
    assert manual() != manual().state


@given(testing.games())
def test_turns_tile_the_history(game):
    turns = list(game.turns())
    assert [turn.number for turn in turns] == list(range(1, len(turns) + 1))
    assert tuple(action for turn in turns for action in turn.actions) == game.history
    state = game.start
    for turn in turns:
        assert (turn.before, turn.player) == (state, state.player)
        happened = ()
        for action in turn.actions:
            assert state.player == turn.player
            happened += state.events(action)
            state = state.apply(action)
        assert (turn.after, turn.events) == (state, happened)
        assert state.player != turn.player or turn is turns[-1]


@given(testing.games())
def test_a_game_answers_as_its_state_does(game):
    for question in ("legal_actions", "is_terminal", "is_chance", "scores", "winners"):
        assert getattr(game, question)() == getattr(game.state, question)()


@given(testing.games())
def test_without_seed_keeps_all_but_the_seed(game):
    bare = game.without_seed()
    assert bare.seed is None
    for part in ("start", "names", "history", "state", "ply"):
        assert getattr(bare, part) == getattr(game, part)


def test_games_are_frozen():
    game = pk.new_game(2).apply(pk.Roll())
    assert copy.copy(game) == copy.deepcopy(game) == game
    for name in ("state", "ply", "seed", "history", "other"):
        with pytest.raises(AttributeError):
            setattr(game, name, None)


@pytest.mark.slow
def test_200_000_actions_need_no_recursion():
    game = endless(200_000, seed=1)
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game
    assert hash(twin) == hash(game)
    assert game.undo(150_000).ply == 0
    del game, twin
    gc.collect()


@pytest.mark.slow
@pytest.mark.parametrize("dice", [{"seed": 1}, {"manual_dice": True}])
def test_a_game_holds_under_400_bytes_an_action(dice):
    endless(8000, **dice)  # Fills the caches that games share.
    tracemalloc.start()
    game = endless(8000, **dice)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held / game.ply < 400


def test_with_manual_dice_the_legal_actions_are_the_throws():
    game = Game.from_state(State.setup([[], []], kept="1111111"), manual_dice=True)
    assert game.apply(pk.Roll()).legal_actions() == tuple(map(pk.Throw, "12345W"))


def test_undo_replays_only_a_few_actions_however_long_the_game(monkeypatch):
    game, replayed, apply = endless(2000, seed=1), [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *both: replayed.append(both) or apply(*both))
    game.undo()
    assert len(replayed) < 20

import gc
import pickle
import random
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import pickomino as pk
from pickomino import arena, bots, records

from helpers import refused
from helpers.bad_bots import cheat, crash, quitter
from helpers.memory import peak_of_memory

ENTRANTS = ["random", "greedy", "expert"]
SHORT_GAMES = {"games": 40, "rules": pk.Rules(dice=5, tiles={12: 1, 14: 1, 16: 2, 18: 3})}


@pytest.fixture(params=["processes", "dask"])
def executor(request):
    if request.param == "processes":
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            yield pool
    else:
        from distributed import Client, LocalCluster  # Slow, and else paid by every test worker.

        options = {"n_workers": 2, "threads_per_worker": 2, "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
            yield client.get_executor()


@pytest.fixture(scope="module")
def serial():
    return arena.tournament(ENTRANTS, **SHORT_GAMES, seed=5)


def test_another_seed_gives_another_result(serial):
    assert serial != arena.tournament(ENTRANTS, **SHORT_GAMES, seed=6)


def test_any_executor_gives_the_serial_result_and_errors(executor, serial):
    for _ in range(2):
        assert arena.tournament(ENTRANTS, **SHORT_GAMES, seed=5, executor=executor) == serial

    errors = []
    for where in (None, executor):
        with pytest.raises(arena.BotError) as caught:
            arena.tournament(["greedy", crash], games=40, seed=5, executor=where)
        errors.append((str(caught.value), caught.value.game, caught.value.seat))
    assert errors[0] == errors[1]


@pytest.mark.parametrize("dice", [{"seed": 3}, {"manual_dice": True}])
def test_play_finishes_a_game_and_its_rng_fixes_it(dice):
    games = [
        arena.play(pk.new_game(2, **dice), ["random", bots.greedy], rng=random.Random(seed))
        for seed in (1, 1, 2)
    ]
    assert all(game.is_terminal() for game in games)
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize("dice", [{"seed": 3}, {"manual_dice": True}])
def test_a_bot_sees_only_states_where_it_must_choose(dice):
    seen = set()

    def spy(state, rng):
        seen.add((type(state), state.player, state.phase))
        return bots.greedy(state, rng)

    arena.play(pk.new_game(2, **dice), ["greedy", spy])
    assert seen == {(pk.State, 1, pk.Phase.DECIDE), (pk.State, 1, pk.Phase.KEEP)}


def test_the_bots_generator_owes_nothing_to_the_games_seed():
    draws = set()

    def spy(state, rng):
        draws.add(rng.getrandbits(128))
        return pk.Bust()

    for _ in range(2):
        with pytest.raises(arena.BotError):
            arena.play(pk.new_game(2, seed=1), [spy, spy])
    assert len(draws) == 2


def test_play_stops_at_the_limit():
    game = arena.play(pk.new_game(2, seed=1), [quitter, quitter], max_turns=7)
    assert (len(list(game.turns())), game.is_terminal()) == (7, False)


def test_unfinished_games_are_counted():
    result = arena.tournament([quitter, quitter], games=5, seed=1, max_turns=10)
    assert (result.games, result.unfinished, result.wins) == (5, 5, (0, 0))


def test_seats_rotate():
    seats = []

    def spy(state, rng):
        if not state.kept and not state.thrown:
            seats.append(state.player)
        return quitter(state, rng)

    arena.tournament([quitter, spy, quitter], games=6, seed=0, max_turns=3)
    assert seats == [1, 2, 0, 1, 2, 0]


def test_wins_and_scores_follow_the_bot_not_the_seat():
    one_tile = pk.Rules(tiles={21: 7})
    result = arena.tournament([quitter, "greedy", quitter], games=9, seed=0, rules=one_tile)
    assert result.names == ("quitter", "greedy", "quitter")
    assert (result.wins, result.win_rates, result.mean_scores) == ((0, 9, 0), (0, 1, 0), (0, 7, 0))


def test_wins_by_seat_and_the_mean_length_are_those_of_the_games(tmp_path):
    result = arena.tournament(["greedy"] * 3, games=40, seed=2, save=tmp_path / "games.txt")
    games = [entry.record().game for entry in records.scan(tmp_path / "games.txt")]
    wins = [sum(1 / len(g.winners()) for g in games if seat in g.winners()) for seat in range(3)]
    assert result.seat_wins == pytest.approx(wins)
    assert result.seat_wins != result.wins
    assert result.mean_turns == sum(len(list(game.turns())) for game in games) / 40


def test_given_names_stand_in_the_result_the_records_and_the_errors(tmp_path):
    names, path = ["old", "old 1", "old"], tmp_path / "game.txt"
    result = arena.tournament(["greedy"] * 3, games=1, seed=0, names=iter(names), save=path)
    assert (result.names, records.load(path).names) == (tuple(names), ("old 2", "old 1", "old 3"))
    with pytest.raises(arena.BotError, match=r"^the bot 'new' in seat 1 failed"):
        arena.tournament(["greedy", cheat], games=1, seed=0, names=["old", "new"])
    with refused(pk.PickominoError, "2 bots need as many names, not 3"):
        arena.tournament(["greedy"] * 2, games=1, seed=0, names=names)
    with refused(TypeError, "the names must be a list, not str"):
        arena.tournament(["greedy"] * 2, games=1, seed=0, names="ab")
    with refused(pk.PickominoError, "a name cannot be blank"):
        arena.tournament(["greedy"] * 2, games=1, seed=0, names=["a", " "])


def test_a_shared_win_is_split():
    rules = pk.Rules(flip_without_return=True, tiles={40: 1})
    result = arena.tournament([quitter] * 3, games=6, seed=0, rules=rules)
    assert (result.wins, result.seat_wins, result.mean_turns) == ((2, 2, 2), (2, 2, 2), 1)


def test_the_intervals_are_wilsons():
    # The roots of (p - rate)**2 = 1.96**2 * p * (1 - p) / games.
    result = arena.tournament(["greedy", "turn_optimal"], games=30, seed=0)
    for rate, (low, high) in zip(result.win_rates, result.intervals, strict=True):
        assert low < rate < high
        for p in (low, high):
            assert (p - rate) ** 2 == pytest.approx(1.959964**2 * p * (1 - p) / 30)


def test_progress_counts_up_to_all_games():
    done = []
    arena.tournament(["greedy"] * 2, games=101, seed=0, progress=done.append)
    assert done == sorted(set(done))
    assert 1 < len(done) < done[-1] == 101


class Immediate(Executor):
    submitted = 0

    def submit(self, function, *arguments):
        self.submitted += 1
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_work_is_batched_and_few_batches_are_under_way():
    executor, ahead = Immediate(), []
    arena.tournament(
        ["greedy"] * 2,
        games=14_000,
        seed=0,
        executor=executor,
        max_turns=0,
        progress=lambda done: ahead.append(executor.submitted - done // 50 + 1),
    )
    assert executor.submitted == 14_000 / 50
    assert max(ahead) == 256


def test_memory_does_not_grow_with_the_games():
    arena.tournament(["greedy"] * 2, games=1_600, seed=0, max_turns=0)
    peaks = []
    for games in (1_600, 8_000):
        with peak_of_memory() as peak:
            # A collection after each batch empties Python's stock of spare objects.
            options = {"max_turns": 0, "progress": lambda _: gc.collect()}
            arena.tournament(["greedy"] * 2, games=games, seed=0, **options)
        peaks.append(peak.bytes)
    assert peaks[1] < peaks[0] + 200_000  # Keeping 32 bytes a game would exceed this.


def test_saving_over_a_file_is_refused_before_any_game_unless_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arena.tournament(["greedy"] * 2, games=3, seed=0, save="season.txt")
    with pytest.raises(records.OverwriteError):
        arena.tournament([crash] * 2, games=1, seed=0, save="season.txt")
    assert len(list(records.scan("season.txt"))) == 3
    arena.tournament(["greedy"] * 2, games=1, seed=0, save="season.txt", overwrite=True)
    assert len(list(records.scan("season.txt"))) == 1


def test_every_game_starts_from_the_position(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start = pk.State.setup([[36], []], grill=[21], player=1, rules="quick")
    result = arena.tournament(["greedy"] * 2, games=6, seed=0, start=start, save="games.txt")
    games = [record.game for record in records.read("games.txt")]
    assert [game.start for game in games] == [start] * 6
    assert len({game.seed for game in games}) == 6
    assert sum(result.seat_wins) == 6


def test_the_wins_by_seat_are_the_winning_chances_of_a_start_whose_dice_are_rolling():
    # One die wins the only tile with a worm. The mover's chance p is 1/6 + 5/6 * (1 - p) = 6/11.
    rules = pk.Rules(dice=1, tiles={5: 1})
    start = pk.State.setup([[], []], player=1, rules=rules).apply(pk.Roll())
    result = arena.tournament(["greedy"] * 2, games=2_000, seed=0, start=start)
    low, high = result.seat_intervals[1]
    assert 0.5 < low < 6 / 11 < high < 0.6
    assert result.seat_win_rates[1] == result.seat_wins[1] / 2_000


def test_a_start_must_fit_the_bots_and_the_rules():
    start = pk.State.initial(3, rules="quick")
    with refused(pk.PickominoError, "the start has 3 players, so give as many bots, not 2"):
        arena.tournament(["greedy"] * 2, games=1, seed=0, start=start)
    message = "the start has rules of its own: leave out rules=, or give the same"
    with refused(pk.PickominoError, message):
        arena.tournament(["greedy"] * 3, games=1, seed=0, start=start, rules="standard")
    assert arena.tournament(["greedy"] * 3, games=1, seed=0, start=start, rules="quick").games == 1


@pytest.mark.parametrize(
    ("bot", "cause"), [(crash, "ZeroDivisionError"), (cheat, "IllegalActionError: cannot take 36")]
)
def test_a_failing_bot_is_named_and_can_be_replayed(bot, cause):
    with pytest.raises(arena.BotError) as caught:
        arena.tournament(["greedy", bot], games=10, seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"{bot.__name__!r} in seat 1 failed at ply {error.game.ply} of game 1" in str(error)
    assert cause in str(error)
    assert str(error.game.seed) not in str(error)
    saved = records.loads(records.dumps(error.game))
    with pytest.raises(type(caught.value.__cause__)):
        saved.apply(bot(saved.state, random.Random()))


def test_bad_arguments():
    with refused(pk.PickominoError, "there is no bot 'expret': did you mean 'expert'?"):
        arena.tournament(["expret", "greedy"], games=1, seed=0)
    with refused(pk.PickominoError, "the number of players must be from 2 to 7, not 1"):
        arena.tournament(["greedy"], games=1, seed=0)
    with refused(pk.PickominoError, "games must be 1 or more, not 0"):
        arena.tournament(ENTRANTS, games=0, seed=0)
    with refused(TypeError, "the bots must be a list, not str"):
        arena.play(pk.new_game(2), "greedy")
    with refused(TypeError, "a bot must be a function or a name, not NoneType"):
        arena.play(pk.new_game(2), [None, "greedy"])
    with refused(pk.PickominoError, "2 players need as many bots, not 3"):
        arena.play(pk.new_game(2), ENTRANTS)
    with refused(TypeError, "the executor must be an Executor, not int"):
        arena.tournament(ENTRANTS, games=1, seed=0, executor=2)

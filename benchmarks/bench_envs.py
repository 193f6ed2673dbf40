"""The Gymnasium environment against pickomino-env, and the OpenSpiel game against tic-tac-toe."""

import itertools
import random

import gymnasium
import open_spiel.python.games.tic_tac_toe  # noqa: F401 - Registers the game.
import pyspiel
from peers import PickominoEnvPlayer
from timing import race

import pickomino as pk
from pickomino.envs.gymnasium import ENV_ID
from pickomino.envs.openspiel import GAME_NAME

rng = random.Random(0)


def random_learner(bots):
    """Plays an episode of random legal actions. The keeps are counted later, off the clock."""
    env, seeds, games = gymnasium.make(ENV_ID, opponents=["greedy"] * bots), itertools.count(), []

    def play():
        _, info = env.reset(seed=next(seeds))
        terminated = truncated = False
        while not (terminated or truncated):
            action = rng.choice(info["action_mask"].nonzero()[0].tolist())
            _, _, terminated, truncated, info = env.step(action)
        games.append(env.unwrapped.game)
        return 1

    def keeps_per_game():
        return sum(isinstance(a, pk.Keep) for game in games for a in game.history) / len(games)

    return play, keeps_per_game


def walk(outcomes):
    """Draw a chance outcome the way that OpenSpiel's C++ sampler does."""
    left = rng.random()
    for action, chance in outcomes:
        left -= chance
        if left < 0:
            return action
    return outcomes[-1][0]


def weigh(outcomes):
    """Draw one with the standard library, which reads the whole list."""
    return rng.choices(*zip(*outcomes, strict=True))[0]


def random_steps(name, draw=None):
    game = pyspiel.load_game(name)

    def play():
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(draw(state.chance_outcomes()))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return state.move_number()

    return play


def main():
    print("Gymnasium: keeps of all seats, a random learner against rule-of-thumb bots")
    for bots in (1, 3, 6):
        play, keeps_per_game = random_learner(bots)
        rates = race({"ours": play, "theirs": PickominoEnvPlayer(bots).play})
        ours = rates["ours"] * keeps_per_game()
        print(f"  {bots} bots: {ours:,.0f} keeps/s, {ours / rates['theirs']:.1f}x pickomino-env")

    print("OpenSpiel: steps of random play, chance included")
    runners = {draw.__name__: random_steps(GAME_NAME, draw) for draw in (walk, weigh)}
    rates = race(runners | {"peer": random_steps("python_tic_tac_toe")})
    for name in runners:
        ratio = rates[name] / rates["peer"]
        print(f"  {name}: {rates[name]:,.0f} steps/s, {ratio:.2f}x python_tic_tac_toe")


if __name__ == "__main__":
    main()

"""The Gymnasium environment against pickomino-env, and the OpenSpiel game against tic-tac-toe."""

import random
from collections.abc import Callable
from typing import TypeAlias

import gymnasium
import open_spiel.python.games.tic_tac_toe  # noqa: F401 - Registers the game.
import pyspiel
from peers import PickominoEnvPlayer
from timing import Runner, race

import pickomino as pk
from pickomino.envs.gymnasium import ENV_ID_V1
from pickomino.envs.openspiel import GAME_NAME

Outcomes: TypeAlias = list[tuple[int, float]]

rng = random.Random(0)


class RandomLearner:
    """Plays seeded episodes of random legal actions."""

    def __init__(self, bots: int) -> None:
        self.env = gymnasium.make(ENV_ID_V1, opponents=["greedy"] * bots)
        self.episodes, self._bots, self._rng = 0, bots, random.Random(0)

    def play(self) -> int:
        env, choice = self.env, self._rng.choice
        _, info = env.reset(seed=self.episodes)
        terminated = truncated = False
        while not (terminated or truncated):
            action = choice(info["action_mask"].nonzero()[0].tolist())
            _, _, terminated, truncated, info = env.step(action)
        self.episodes += 1
        return 1

    def keeps_per_episode(self) -> float:
        """Count the keeps off the clock, by playing the same episodes again."""
        again, keeps = RandomLearner(self._bots), 0
        for _ in range(self.episodes):
            again.play()
            keeps += sum(
                isinstance(action, pk.Keep) for action in again.env.get_wrapper_attr("game").history
            )
        return keeps / self.episodes


def walk(outcomes: Outcomes) -> int:
    """Draw a chance outcome the way that OpenSpiel's C++ sampler does."""
    left = rng.random()
    for action, chance in outcomes:
        left -= chance
        if left < 0:
            return action
    return outcomes[-1][0]


def weigh(outcomes: Outcomes) -> int:
    """Draw a chance outcome with the standard library, which reads the whole list."""
    actions, chances = zip(*outcomes, strict=True)
    return int(rng.choices(actions, chances)[0])


def random_steps(name: str, draw: Callable[[Outcomes], int] = walk) -> Runner:
    game = pyspiel.load_game(name)

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(draw(state.chance_outcomes()))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return int(state.move_number())

    return play


def main() -> None:
    print("Gymnasium: keeps of all seats, a random learner against rule-of-thumb bots")
    for bots in (1, 3, 6):
        learner = RandomLearner(bots)
        rates = race({"ours": learner.play, "theirs": PickominoEnvPlayer(bots).play})
        ours = rates["ours"] * learner.keeps_per_episode()
        print(f"  {bots} bots: {ours:,.0f} keeps/s, {ours / rates['theirs']:.1f}x pickomino-env")

    print("OpenSpiel: steps of random play, chance included")
    runners = {draw.__name__: random_steps(GAME_NAME, draw) for draw in (walk, weigh)}
    rates = race(runners | {"peer": random_steps("python_tic_tac_toe")})
    for name in runners:
        ratio = rates[name] / rates["peer"]
        print(f"  {name}: {rates[name]:,.0f} steps/s, {ratio:.2f}x python_tic_tac_toe")


if __name__ == "__main__":
    main()

"""Train a linear policy against the random bot with NumPy: python examples/train_agent.py [GAMES]

It is a policy gradient. A win comes too late to teach much, so each action is credited with the
worms that its turn won or lost, less what a linear baseline expected.
"""

import sys

import gymnasium
import numpy as np

from pickomino.envs.gymnasium import ENV_ID_V1

env = gymnasium.make(ENV_ID_V1, opponents=["random"], seat=None, strict=True)
rng = np.random.default_rng(0)
policy = np.zeros((env.action_space.n, *env.observation_space.shape))
baseline = np.zeros(env.observation_space.shape)


def chances(observation, mask):
    logits = np.where(mask, policy @ observation, -np.inf)
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()


def learn(steps, worms):
    for observation, action, odds in steps:
        surprise = worms - baseline @ observation
        baseline[:] += 0.005 * surprise * observation
        direction = -odds
        direction[action] += 1
        policy[:] += 0.02 * surprise * np.outer(direction, observation)


def play(seed, *, learning):
    """Play one game, and return whether the agent won it."""
    observation, info = env.reset(seed=seed)
    steps, terminated, truncated = [], False, False
    while not (terminated or truncated):
        odds = chances(observation, info["action_mask"])
        action = rng.choice(len(odds), p=odds)
        steps.append((observation, action, odds))
        before = env.unwrapped.game.state
        after = before.apply(env.unwrapped.encoding.actions[action])
        observation, reward, terminated, truncated, info = env.step(action)
        if after.player != before.player:
            if learning:
                learn(steps, after.scores()[before.player] - before.scores()[before.player])
            steps = []
    return reward > 0


def win_rate():
    return np.mean([play(seed, learning=False) for seed in range(100)])


if __name__ == "__main__":
    print(f"Before training, it wins {win_rate():.0%} of 100 games.")
    for number in range(int(sys.argv[1]) if sys.argv[1:] else 1000):
        play(1000 + number, learning=True)
    print(f"After training, it wins {win_rate():.0%}.")

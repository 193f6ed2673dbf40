"""The batch against OpenSpiel's C++ pig, and the native vector environment against a sync one.

Only the engines' own calls are on the clock, so choosing actions counts for neither side.
"""

import copy
import random
import time
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import pyspiel
from numpy.typing import NDArray
from timing import Runner, memory, race

from pickomino.batch import Batch
from pickomino.envs.gymnasium import ENV_ID_V1

SIZE, STEPS = 4096, 20
rng = np.random.default_rng(0)


def eager(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Draw a legal action for each game. It is seldom an avoidable bust, so games move on."""
    odds = rng.random(mask.shape, np.float32) + 1
    odds[:, 7] -= 0.9
    actions: NDArray[np.intp] = (odds * mask).argmax(axis=1)
    return actions


def under_way(size: int) -> Batch:
    """Return a batch whose games are out of step with each other."""
    batch = Batch(size, 4, seed=0)
    for _ in range(200):
        batch.step(eager(batch.mask()))
        batch.reset(batch.done)
    return batch


def replayed_steps(size: int) -> Runner:
    """Return a runner that steps a batch through recorded actions, as the one for pig does."""
    start, script = under_way(size), []
    recorder = copy.deepcopy(start)
    for _ in range(STEPS):
        script.append(eager(recorder.mask()))
        recorder.step(script[-1])
    live = STEPS * int(
        np.count_nonzero(~recorder.done)
    )  # A game that has ended counts for nothing.

    def run() -> tuple[int, float]:
        batch, began = copy.deepcopy(start), time.perf_counter()
        for actions in script:
            batch.mask()
            batch.step(actions)
        return live, time.perf_counter() - began

    return run


def sampled_steps(size: int) -> Runner:
    """Return a runner that draws actions between steps, off the clock but with cold caches."""
    batch = under_way(size)

    def step() -> float:
        start = time.perf_counter()
        mask = batch.mask()
        masking = time.perf_counter() - start
        actions = eager(mask)
        start = time.perf_counter()
        batch.step(actions)
        spent = masking + time.perf_counter() - start
        batch.reset(batch.done)
        return spent

    return lambda: (STEPS * size, sum(step() for _ in range(STEPS)))


def pig_steps() -> Runner:
    """Return a runner that replays a game of pig, where a roll and its die are one step."""
    game, choices, script = pyspiel.load_game("pig", {"players": 4}), random.Random(0), []
    state = game.new_initial_state()
    while not state.is_terminal():
        script.append((not state.is_chance_node(), choices.choice(state.legal_actions())))
        state.apply_action(script[-1][1])

    def run() -> int:
        state = game.new_initial_state()
        for is_decision, action in script:
            if is_decision:
                state.legal_actions()
            state.apply_action(action)
        return steps

    steps = sum(is_decision for is_decision, _ in script)
    return run


def vector_steps(envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Runner:
    _, info = envs.reset(seed=0)

    def run() -> tuple[int, float]:
        nonlocal info
        actions = eager(info["action_mask"])
        start = time.perf_counter()
        *_, info = envs.step(actions)
        return envs.num_envs, time.perf_counter() - start

    return run


def repeat(run: Runner, times: int) -> None:
    for _ in range(times):
        run()


def main() -> None:
    sizes = (256, SIZE, 16_384, 65_536)
    ways = {"replayed": replayed_steps, "sampled": sampled_steps}
    runners = {f"{size:6,}, {way:8}": steps(size) for size in sizes for way, steps in ways.items()}
    rates = race({"pig": pig_steps()} | runners, seconds=2)
    print(f"Batch: mask and step; pig makes {rates['pig']:,.0f} steps/s")
    for name in runners:
        print(f"  {name}: {rates[name]:12,.0f} steps/s, {rates[name] / rates['pig']:.1f}x pig")
    run = sampled_steps(SIZE)
    for steps in (20, 1000):
        _, held, peak = memory(partial(repeat, run, steps // STEPS))
        print(f"  {steps:6,} steps: {held:,} bytes more held, {peak:,} at the peak")

    native = gymnasium.make_vec(ENV_ID_V1, SIZE)
    sync = gymnasium.make_vec(ENV_ID_V1, SIZE, vectorization_mode="sync")
    rates = race({"native": vector_steps(native), "sync": vector_steps(sync)}, seconds=8)
    ratio = rates["native"] / rates["sync"]
    print(f"Pickomino-v1: {rates['native']:,.0f} steps/s, {ratio:.1f}x the sync vector")


if __name__ == "__main__":
    main()

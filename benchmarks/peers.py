"""Driving pickomino-env 1.4.1, which two benchmarks compare against."""

import itertools
import os
import random

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from pickomino_env.modules.dice import Dice
from pickomino_env.pickomino import PickominoEnv


class PickominoEnvPlayer:
    """Plays random legal keeps against the environment's own bots, and counts every keep."""

    def __init__(self, bots: int) -> None:
        self._env = PickominoEnv(number_of_bots=bots)
        self._rng = random.Random(0)
        self._seeds = itertools.count()

    def play(self) -> int:
        """Play one episode, and return how many keeps all the players made."""
        keeps, collect = 0, Dice.collect

        def counted(dice: Dice, face: int) -> list[int]:
            nonlocal keeps
            keeps += 1
            return collect(dice, face)

        Dice.collect = counted  # type: ignore[method-assign, assignment]
        try:
            seen, _ = self._env.reset(seed=next(self._seeds))
            over = False
            while not over:
                kept, thrown = seen["dice_collected"].tolist(), seen["dice_rolled"].tolist()
                faces = [face for face in range(6) if thrown[face] and not kept[face]] or [0]
                face = self._rng.choice(faces)
                stop = sum(kept) + thrown[face] == 8 or self._rng.random() < 0.5
                seen, _, terminated, truncated, _ = self._env.step((face, int(stop)))
                over = terminated or truncated
        finally:
            Dice.collect = collect  # type: ignore[method-assign]
        return keeps

"""Bots that misbehave, in a module that other processes can import."""

import pickomino as pk
from pickomino import bots


def quitter(state, rng):
    """Stops after one keep, which is never a worm if it can help it."""
    return state.legal_actions()[0 if state.thrown else -1]


def crash(state, rng):
    return 1 / 0 if state.stacks[state.player] else bots.greedy(state, rng)


def cheat(state, rng):
    return pk.Take(36)

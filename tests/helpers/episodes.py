"""What the tests of the three environments share."""

import copy
import pickle

import numpy as np
import pytest

import pickomino as pk

every_table = pytest.mark.parametrize(
    ("players", "preset"), [(players, preset) for players in (2, 3, 7) for preset in pk.PRESETS]
)
every_copy = pytest.mark.parametrize(
    "copy_of",
    [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))],
    ids=["deepcopy", "pickle"],
)
BUST = 7


def eager(mask):
    """Win a tile, or keep the highest face, or roll; bust last of all."""
    legal = np.flatnonzero(mask)
    return legal[0] if legal[-1] == BUST else legal[-1]


def timid(mask):
    """Keep the lowest face, and stop."""
    return BUST if mask[BUST] else np.flatnonzero(mask)[0]


def meant_by(mask, encoding):
    return {encoding.actions[index] for index in np.flatnonzero(mask)}

"""A Gymnasium environment for one learner against bots. Importing this registers its id."""

from __future__ import annotations

from .._extras import needs

with needs("rl"):
    import gymnasium

    from ._single_env import PickominoEnv

__all__ = ["ENV_ID_V1", "PickominoEnv"]

ENV_ID_V1 = "pickomino/Pickomino-v1"

# Without wrappers, `action_masks` is within reach of what `gymnasium.make` returns by default.
gymnasium.register(
    ENV_ID_V1,
    f"{__name__}:PickominoEnv",
    vector_entry_point=f"{__package__}._vector_env:VectorPickominoEnv",
    order_enforce=False,
    disable_env_checker=True,
)

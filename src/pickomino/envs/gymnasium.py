"""Gymnasium environments for one learner against bots. Importing this registers their ids."""

from __future__ import annotations

import warnings

from .._extras import needs

with needs("rl"):
    import gymnasium

    from ._single import PickominoEnv

__all__ = ["ENV_ID", "ENV_ID_V1", "PickominoEnv"]

ENV_ID = "pickomino/Pickomino-v0"
ENV_ID_V1 = "pickomino/Pickomino-v1"

# Without wrappers, `action_masks` is within reach of what `gymnasium.make` returns by default.
gymnasium.register(
    ENV_ID, f"{__name__}:PickominoEnv", order_enforce=False, disable_env_checker=True
)
gymnasium.register(
    ENV_ID_V1,
    f"{__package__}._single:PickominoEnvV1",
    vector_entry_point=f"{__package__}._vector:VectorPickominoEnv",
    order_enforce=False,
    disable_env_checker=True,
)
# Gymnasium calls every id but the newest out of date, and v0 is here to stay.
warnings.filterwarnings("ignore", f".*{ENV_ID} is out of date", DeprecationWarning)

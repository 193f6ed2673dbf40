"""Actions as numbers and states as arrays, the same in every environment."""

from __future__ import annotations

from typing import final

import attrs

from .._core.support.arguments import instance, integer_in
from .._core.support.immutable import CopiesAsItself
from .._core.support.position import to_player_count
from .._core.values.actions import Action, Throw
from .._core.values.errors import PickominoError
from .._core.values.house_rule import refuse_house_rules
from .._core.values.rules import Rules, to_rules
from .._core.values.state import State
from .._extras import needs

with needs("ai"):
    import numpy as np
    from numpy.typing import NDArray

    from ._fast_encoding import ActionNumbering, TileEncoder, observation

__all__ = ["Encoding"]


@final
@attrs.frozen(init=False)
class Encoding(CopiesAsItself):
    """The numbers of actions and the layout of observations, for one rule set and player count.

    >>> from pickomino.envs.encoding import Encoding
    >>> encoding = Encoding(2)
    >>> len(encoding.actions), encoding.index(Keep("W")), encoding.size
    (40, 6, 121)
    """

    players: int
    """The number of players."""
    rules: Rules
    """The rule set."""
    actions: tuple[Action, ...] = attrs.field(eq=False, repr=False)
    """The action that each number stands for. Throws have none."""
    size: int = attrs.field(eq=False, repr=False)
    """The length of an observation."""
    _numbering: ActionNumbering = attrs.field(eq=False, repr=False)
    _tile_encoder: TileEncoder = attrs.field(eq=False, repr=False)

    def __init__(self, players: int = 2, rules: Rules | str = "standard") -> None:
        players, rules = to_player_count(players), to_rules(rules)
        refuse_house_rules(rules, "an environment", "its observations have no place for one")
        object.__setattr__(self, "players", players)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "_numbering", ActionNumbering(rules))
        object.__setattr__(self, "actions", self._numbering.actions)
        object.__setattr__(self, "_tile_encoder", TileEncoder(players, rules))
        object.__setattr__(self, "size", len(self.observe(State.initial(players, rules=rules), 0)))

    def index(self, action: Action) -> int:
        """Return the number of a player's action.

        >>> from pickomino.envs.encoding import Encoding
        >>> Encoding().index(Take(21))
        8
        """
        if isinstance(action, Throw) or action not in self.actions:
            raise PickominoError(f"{action!s} has no number under these rules")
        return self.actions.index(action)

    def mask(self, state: State) -> NDArray[np.int8]:
        """Return an array, by action number, with 1 for each legal action.

        All are 0 while the dice are rolling, and once the game is over.

        >>> from pickomino.envs.encoding import Encoding
        >>> Encoding().mask(State.setup([[], []], kept="WWWW1")).nonzero()[0].tolist()
        [0, 8]
        """
        return self._numbering.mask(self._checked(state))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        """Return the state as that seat sees it, as an array of values from 0 to 1.

        >>> from pickomino.envs.encoding import Encoding
        >>> Encoding().observe(State.initial(2), 0).shape
        (121,)
        """
        seat = integer_in(seat, 0, self.players - 1, "the seat")
        return observation(self._tile_encoder.encode(self._checked(state), seat), state)

    def _checked(self, state: State) -> State:
        """Return the state. Refuse it if its rules or number of players are not this encoding's."""
        same_rules = instance(state, State, "the state").rules is self.rules
        if len(state.stacks) != self.players or not (same_rules or state.rules == self.rules):
            raise PickominoError("the state has other rules or players than the encoding")
        return state

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, (self.players, self.rules)

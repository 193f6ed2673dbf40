"""The tiles (S2), the options (V1 to V10) and the presets."""

from collections.abc import Mapping
from functools import partial
from typing import Literal, TypeAlias, final

import attrs

from ..house_answers import answers_for
from ..support.arguments import instance, integer, integer_in, shown, suggestion, wrong_type
from ..support.hooks import PydanticField
from ..support.immutable import CopiesAsItself, FrozenMap, convert_fields
from ..usual_answers import UsualAnswers
from ..words.language import Phrase
from .dice import MAX_DICE, Face
from .errors import InvalidRulesError, PickominoError
from .house_rule import HouseRule, to_house_rules
from .house_rule_slips import refuse_slips
from .options import option, options_of

MAX_TILE = MAX_DICE * Face.WORM.points
MAX_WORMS = 99
STANDARD_TILES = FrozenMap({tile: 1 + (tile - 21) // 4 for tile in range(21, 37)})

TakeOption: TypeAlias = Literal["best", "any_lower", "exact"]
StealOption: TypeAlias = Literal["optional", "forced", "never"]
StealFromOption: TypeAlias = Literal["top", "anywhere"]
GiveBackOption: TypeAlias = Literal["top", "highest", "nothing"]
TieBreakOption: TypeAlias = Literal["highest_tile", "shared"]


def _to_dice_count(dice: int) -> int:
    return integer_in(dice, 1, MAX_DICE, Phrase("dice"), InvalidRulesError)


def _to_tiles(tiles: Mapping[int, int]) -> Mapping[int, int]:
    """Check a mapping from tiles to their worms, and return it read-only and sorted by tile."""
    number, value, error = Phrase("a tile's number"), Phrase("a tile's worms"), InvalidRulesError
    checked = {
        integer_in(tile, 1, MAX_TILE, number, error): integer_in(worms, 1, MAX_WORMS, value, error)
        for tile, worms in instance(tiles, Mapping, "tiles").items()
    }
    if not checked:
        raise InvalidRulesError(Phrase("tiles must hold at least one tile"))
    return FrozenMap(dict(sorted(checked.items())))


class _DerivedSlots(CopiesAsItself, PydanticField):
    """Slots for what a `Rules` works out once: its hash, and the object that answers a state.

    attrs can store a hash too, but only in its `__init__`, which msgspec does not call.
    """

    __slots__ = ("_answers", "_hash")

    _hash: int
    _answers: UsualAnswers


@final
@attrs.frozen(kw_only=True, repr=False)
class Rules(_DerivedSlots):
    """A rule set. The defaults are the rule book's, and options combine freely.

    >>> Rules(steal="forced", flip_returned=True)
    Rules(steal='forced', flip_returned=True)

    :raises InvalidRulesError: for an unknown value, a tile that nobody can reach, or a house rule
        that has a misspelt method or an option as an attribute.
    """

    dice: int = attrs.field(default=8, converter=_to_dice_count, metadata=option("V1", since=1))
    """V1: the number of dice, 1 to 12."""
    tiles: Mapping[int, int] = attrs.field(
        default=STANDARD_TILES, converter=_to_tiles, metadata=option("V2", since=1)
    )
    """V2: the worms on each tile, by rising number; read-only."""
    take: TakeOption = attrs.field(
        default="best", metadata=option("V3", since=1, newer_values={"exact": 2})
    )
    """V3: the highest grill tile within the total, any of them, or only an exact match."""
    steal: StealOption = attrs.field(default="optional", metadata=option("V4", since=1))
    """V4: whether a steal may be made, must be, or is ruled out."""
    steal_from: StealFromOption = attrs.field(default="top", metadata=option("V5", since=1))
    """V5: whether covered tiles can be stolen."""
    give_back: GiveBackOption = attrs.field(
        default="top", metadata=option("V6", since=1, newer_values={"nothing": 2})
    )
    """V6: which tile a bust returns, if any."""
    flip_returned: bool = attrs.field(default=False, metadata=option("V7", since=1))
    """V7: turn the highest grill tile even where it was just returned."""
    flip_without_return: bool = attrs.field(default=False, metadata=option("V8", since=1))
    """V8: turn the highest grill tile even where none was returned."""
    penalty_needs_worm: bool = attrs.field(default=False, metadata=option("V9", since=1))
    """V9: a bust with no kept worm costs nothing."""
    tie_break: TieBreakOption = attrs.field(default="highest_tile", metadata=option("V10", since=1))
    """V10: who wins among equal scores."""
    house_rules: tuple[HouseRule, ...] = attrs.field(
        default=(), converter=to_house_rules, metadata=option(None, since=3)
    )
    """Rules of your own, which apply in this order."""

    def __attrs_post_init__(self) -> None:
        convert_fields(self)
        for name, choices in CHOICES.items():
            value = instance(getattr(self, name), type(OPTIONS[name].default), name)
            if value not in choices:
                hint = suggestion(value, map(str, choices))
                raise InvalidRulesError(
                    Phrase(
                        "{option} cannot be {value}: {hint}",
                        option=name,
                        value=shown(value),
                        hint=hint,
                    )
                )
        for rule in self.house_rules:
            refuse_slips(rule, OPTIONS)
        object.__setattr__(self, "_answers", answers_for(self.house_rules))
        self._check_every_tile_can_be_won()
        object.__setattr__(self, "_hash", hash(attrs.astuple(self, recurse=False)))

    def _check_every_tile_can_be_won(self) -> None:
        """Refuse a tile that nobody can win, unless a house rule may bring it within reach."""
        rules_overriding = self._answers.rules_overriding
        if rules_overriding("total") or rules_overriding("endings"):
            return
        reach = self.dice * Face.WORM.points
        if max(self.tiles) > reach and not rules_overriding("dice"):
            cause = Phrase(
                "tile {tile} is out of reach: dice={dice} makes {reach} at most",
                tile=max(self.tiles),
                dice=self.dice,
                reach=reach,
            )
            if self.tiles == STANDARD_TILES:
                cause = Phrase(
                    "{cause}; the standard tiles need 8 dice, so give tiles too", cause=cause
                )
            raise InvalidRulesError(cause)
        needs_worm = not rules_overriding("has_worm")
        if self.take == "exact" and needs_worm and min(self.tiles) < Face.WORM.points:
            raise InvalidRulesError(
                Phrase(
                    "tile {tile} can never be won with take='exact': a worm alone counts 5",
                    tile=min(self.tiles),
                )
            )

    def worms(self, tile: int) -> int:
        """Return the number of worms on ``tile``.

        >>> Rules().worms(29)
        3
        """
        number = integer(tile, "a tile")
        if number not in self.tiles:
            raise PickominoError(f"these rules have no tile {shown(number)}")
        return self.tiles[number]

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        # The rules are built anew, since strings hash differently in another process.
        return partial(Rules, **attrs.asdict(self, recurse=False)), ()

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in changed_options(self).items())
        return f"Rules({', '.join(options)})"


OPTIONS = options_of(Rules)
CHOICES = {name: declared.values for name, declared in OPTIONS.items() if declared.values}
"""The possible values of each option that has only a few, by the name of the option."""


def changed_options(rules: Rules) -> dict[str, object]:
    """Return the options that differ from the standard rules, with their values."""
    return {
        name: getattr(rules, name)
        for name, declared in OPTIONS.items()
        if getattr(rules, name) != declared.default
    }


_BRETTSPIELWELT = Rules(take="any_lower", steal_from="anywhere", give_back="highest")

PRESETS: Mapping[str, Rules] = FrozenMap(
    {
        "standard": Rules(),
        "quick": Rules(flip_returned=True),
        "brettspielwelt": _BRETTSPIELWELT,
        "brettspielwelt-quick": attrs.evolve(_BRETTSPIELWELT, flip_returned=True),
        "jesta": Rules(penalty_needs_worm=True, flip_returned=True),
    }
)


def to_rules(rules: Rules | str) -> Rules:
    """Return a `Rules` as it is, or the preset with this name."""
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise wrong_type("rules", "a Rules or a preset's name", rules)
    if rules not in PRESETS:
        raise InvalidRulesError(
            Phrase(
                "there is no preset {name}: {hint}",
                name=shown(rules),
                hint=suggestion(rules, PRESETS),
            )
        )
    return PRESETS[rules]


def preset_name(rules: Rules) -> str | None:
    """Return the name of the preset that equals these rules, or None."""
    return next((name for name, preset in PRESETS.items() if preset == rules), None)

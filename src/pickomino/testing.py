"""Hypothesis strategies for testing code that is built on pickomino."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias, TypeVar

import attrs

from ._core.support.arguments import instance
from ._core.support.names import MAX_NAME_LENGTH, to_names
from ._core.support.position import to_player_count
from ._core.table import MAX_PLAYERS, MIN_PLAYERS
from ._core.values.actions import Action, Ending, Keep, Steal, Take
from ._core.values.dice import MAX_DICE, Face
from ._core.values.errors import PickominoError
from ._core.values.game import Game
from ._core.values.rules import CHOICES, MAX_WORMS, PRESETS, Rules, to_rules
from ._core.values.seeded import MAX_SEED
from ._core.values.state import Phase, State
from ._extras import needs

with needs("testing"):
    from hypothesis import strategies as st

__all__ = ["actions", "games", "rules", "states"]

_T = TypeVar("_T")
_RulesChoice: TypeAlias = "Rules | str | st.SearchStrategy[Rules] | None"

_WORM = Face.WORM.points
_LONGEST_GAME = 1500  # Actions. Some rule sets make games that all but never end.
_FACES = st.sampled_from(Face)
_EITHER = st.booleans()
_ONE_IN_FOUR = st.sampled_from([False, False, False, True])


def rules() -> st.SearchStrategy[Rules]:
    """Return a strategy for presets and for any mix of options, dice and tiles.

    It shrinks to the standard rules.

    >>> from hypothesis import find
    >>> from pickomino import testing
    >>> find(testing.rules(), lambda rules: True)
    Rules()
    """
    return st.sampled_from(list(PRESETS.values())) | _custom_rules()


def states(
    *, rules: _RulesChoice = None, players: int | None = None, phase: Phase | None = None
) -> st.SearchStrategy[State]:
    """Return a strategy for positions in every phase, rich in steals, last tiles and ties.

    They are set up directly, so play need not be able to reach them. The strategy shrinks to the
    start of a standard game for two.

    >>> from hypothesis import find
    >>> from pickomino import testing
    >>> find(testing.states(players=3), State.is_terminal).grill
    ()

    :param rules: a rule set, a preset's name or a strategy; by default, any rules.
    :param players: the number of players; by default, any.
    :param phase: only states in this phase; by default, any.
    """
    phases = st.sampled_from(Phase) if phase is None else st.just(Phase(phase))
    return _states(_rule_sets(rules), _player_counts(players), phases)


def games(
    *, rules: _RulesChoice = None, players: int | None = None, optional_dice: bool = False
) -> st.SearchStrategy[Game]:
    """Return a strategy for games that are stopped at any action, finished ones included.

    They have seeded or manual dice and any legal names, and some start from a set-up position. The
    strategy shrinks to a new standard game for two. ``rules`` and ``players`` are as for
    :func:`states`.

    >>> from hypothesis import find
    >>> from pickomino import testing
    >>> find(testing.games(players=3), lambda game: True).scores()
    (0, 0, 0)

    :param optional_dice: draw score sheets instead, in which some or all turns are given by
        their ending alone.
    """
    instance(optional_dice, bool, "optional_dice")
    return _games(_rule_sets(rules), _player_counts(players), optional_dice)


def actions(state: State | Game) -> st.SearchStrategy[Action]:
    """Return a strategy for a legal action, throws included. It is empty once the game is over.

    >>> from hypothesis import find
    >>> from pickomino import testing
    >>> find(testing.actions(new_game(2)), lambda action: True)
    Roll()
    """
    legal = state.legal_actions()
    return st.sampled_from(legal) if legal else st.nothing()


def _rule_sets(choice: _RulesChoice) -> st.SearchStrategy[Rules]:
    """Return a strategy for the rules that the caller chose, or for any if they chose none."""
    if choice is None:
        return rules()
    return choice if isinstance(choice, st.SearchStrategy) else st.just(to_rules(choice))


def _player_counts(players: int | None) -> st.SearchStrategy[int]:
    """Return a strategy for that number of players, or for any number if it is None."""
    if players is None:
        return st.integers(MIN_PLAYERS, MAX_PLAYERS)
    return st.just(to_player_count(players))


# Making a strategy takes longer than drawing from it, so those below are made once. They give
# numbers, which pick among whatever a draw has at hand.
_integers = cache(st.integers)


@cache
def _faces(fewest: int, most: int) -> st.SearchStrategy[list[Face]]:
    """Return a strategy for lists of `fewest` to `most` faces."""
    return st.lists(_FACES, min_size=fewest, max_size=most)


@cache
def _indices(count: int) -> st.SearchStrategy[list[int]]:
    """Return a strategy for lists of indices into a sequence of length `count`, repeats allowed."""
    return st.lists(_integers(0, count - 1), max_size=count)


@cache
def _worms_by_tile(lowest: int, highest: int) -> st.SearchStrategy[dict[int, int]]:
    """Return a strategy for dicts from tile numbers between those bounds to their worms."""
    worms = st.integers(1, 3) | st.integers(1, MAX_WORMS)
    return st.dictionaries(st.integers(lowest, highest), worms, min_size=1)


@cache
def _names(players: int) -> st.SearchStrategy[list[str] | None]:
    """Return a strategy for that many distinct legal names, or None for the default names."""
    name = st.text(min_size=1, max_size=MAX_NAME_LENGTH, alphabet=_NAME_CHARACTERS)
    names = st.lists(name.filter(str.strip), min_size=players, max_size=players, unique=True)
    return st.none() | names


def _up_to(most: int) -> st.SearchStrategy[int]:
    """Return a strategy for integers from 0 to `most`, which often gives `most` itself."""
    # `st.just(most)` would draw the shrinker to that value.
    return st.builds(max, st.integers(0, most), st.sampled_from([0, 0, most]))


_LENGTHS = _up_to(30) | _up_to(_LONGEST_GAME)


def _one_of(draw: st.DrawFn, choices: Sequence[_T]) -> _T:
    """Draw one of the choices, and shrink towards the first."""
    return choices[draw(_integers(0, len(choices) - 1))]


@st.composite
def _custom_rules(draw: st.DrawFn) -> Rules:
    """Draw rules with any mix of options, and half the time with unusual dice and tiles."""
    options = {name: _one_of(draw, values) for name, values in CHOICES.items()}
    if draw(_EITHER):
        dice = draw(_integers(1, MAX_DICE))
        lowest = _WORM if options["take"] == "exact" else 1
        options |= {"dice": dice, "tiles": draw(_worms_by_tile(lowest, dice * _WORM))}
    return Rules(**options)


@st.composite
def _states(
    draw: st.DrawFn,
    rule_sets: st.SearchStrategy[Rules],
    player_counts: st.SearchStrategy[int],
    phases: st.SearchStrategy[Phase],
) -> State:
    """Draw a state whose rules, number of players and phase come from these strategies."""
    return _state(draw, draw(rule_sets), draw(player_counts), draw(phases))


def _state(draw: st.DrawFn, rule_set: Rules, players: int, phase: Phase) -> State:
    """Draw a state in that phase, in which the kept dice often make the number of a held tile."""
    seats = _integers(0, players - 1)
    player = draw(seats)

    # Every phase draws the same things, or the shrinker would favour the one that draws least.
    tiles = list(rule_set.tiles)
    kept = _kept_dice(draw, rule_set.dice if phase is Phase.DECIDE else rule_set.dice - 1, tiles)
    total = sum(face.points for face in kept)
    holders = {tiles[index]: draw(seats) for index in draw(_indices(len(tiles)))}
    if total in tiles and draw(_EITHER):
        holders.pop(total, None)
        holders[total] = draw(seats)  # Last, so that it lies on top.
    face_up = _one_of(draw, tiles[::-1])
    face_down = {tiles[index] for index in draw(_indices(len(tiles)))}
    grill = {face_up} if draw(_ONE_IN_FOUR) else {face_up, *set(tiles) - face_down - set(holders)}
    if phase is not Phase.OVER:
        holders.pop(face_up, None)
    stacks = [[tile for tile in holders if holders[tile] == seat] for seat in range(players)]
    if phase is Phase.OVER:
        return State.setup(stacks, grill=(), player=player, rules=rule_set)
    start = State.setup(stacks, grill=grill, player=player, rules=rule_set)
    return _later_in_the_turn(draw, start, kept, phase)


def _later_in_the_turn(draw: st.DrawFn, start: State, kept: list[Face], phase: Phase) -> State:
    """Return `start`, a turn's start, with these dice kept and the turn in that phase.

    The dice are cut or added to until they fit the turn. A throw and used re-throws are drawn where
    the phase has them.
    """
    # A house rule may give the turn another number of dice than `kept` was drawn for.
    dice = start.dice_left
    if dice > start.rules.dice:
        kept = kept + draw(_faces(0, dice - start.rules.dice))
    kept = kept[: dice if phase is Phase.DECIDE else dice - 1]
    thrown: list[Face] = []
    if phase is Phase.KEEP:
        dead = draw(_ONE_IN_FOUR)
        faces = kept if kept and dead else list(Face)
        thrown = [_one_of(draw, faces) for _ in range(dice - len(kept))]
    rethrown = 0
    if start.rethrows_left and (kept or phase is not Phase.DECIDE):
        rethrown = draw(_integers(0, start.rethrows_left))
    rolling = phase is Phase.THROW
    return attrs.evolve(start, kept=kept, thrown=thrown, rolling=rolling, rethrown=rethrown)


def _kept_dice(draw: st.DrawFn, most: int, tiles: list[int]) -> list[Face]:
    """Draw up to `most` dice: any dice, a tile's total with a worm, or every face."""
    totals = [tile for tile in tiles if _WORM <= tile <= most * _WORM]
    kind = _one_of(draw, ["any", "a tile", "every face"])
    if kind == "every face" and most >= len(Face):
        return [*Face, *draw(_faces(0, most - len(Face)))]
    if kind != "any" and totals:
        return _dice_totalling(draw, _one_of(draw, totals), most)
    return draw(_faces(0, most))


def _dice_totalling(draw: st.DrawFn, total: int, most: int) -> list[Face]:
    """Draw at most `most` dice that include a worm and add up to the total."""
    rest = total - _WORM
    faces = [Face.WORM]
    others = draw(_integers(math.ceil(rest / _WORM), min(most - 1, rest)))
    for still_to_come in reversed(range(others)):
        fitting = [f for f in Face if still_to_come <= rest - f.points <= still_to_come * _WORM]
        faces.append(_one_of(draw, fitting))
        rest -= faces[-1].points
    return faces


@st.composite
def _games(
    draw: st.DrawFn,
    rule_sets: st.SearchStrategy[Rules],
    player_counts: st.SearchStrategy[int],
    optional_dice: bool,
) -> Game:
    """Draw a start and names, and return that game after a drawn number of random actions."""
    is_set_up, rule_set, players = draw(_EITHER), draw(rule_sets), draw(player_counts)
    if is_set_up:
        start = _state(draw, rule_set, players, _one_of(draw, list(Phase)))
    else:
        start = State.initial(players, rules=rule_set)
    manual = optional_dice or draw(_EITHER) or start.is_chance()
    seed = None if optional_dice else draw(_integers(0, MAX_SEED))
    game = Game.from_state(
        start,
        names=draw(_names(players)),
        seed=None if manual else seed,
        manual_dice=manual,
        optional_dice=optional_dice,
    )
    share_without_dice = _one_of(draw, [1, 0.5]) if optional_dice else 0
    # A length and a seed for the moves shrink far better than a draw for each move.
    length = draw(_LENGTHS)
    rng = random.Random(draw(_integers(0, 2**32)))
    for _ in range(length):
        if game.is_terminal():
            break
        endings = game.state.possible_endings() if optional_dice else ()
        if endings and rng.random() < share_without_dice:
            game = game.apply(_any_kind_of(endings, rng))
        else:
            game = game.apply(_sensible_action(game.state, rng))
    return game


def _fits_a_name(character: str) -> bool:
    """Return whether a player's name may contain this character."""
    try:
        to_names([f"x{character}"], 1)
    except PickominoError:
        return False
    return True


_NAME_CHARACTERS = st.characters(exclude_categories=["Cc", "Cs"]).filter(_fits_a_name) | (
    st.sampled_from(" \"'<>&#:;,.[]\\é\u0301\u201c\u00a0")
)


def _any_kind_of(endings: tuple[Ending, ...], rng: random.Random) -> Ending:
    """Choose one of the endings at random, with equal chances for a take, a steal and a bust."""
    # The kind is drawn first, or the many tiles to take would crowd out steals and busts.
    kind = rng.choice(list(dict.fromkeys(map(type, endings))))
    return rng.choice([ending for ending in endings if type(ending) is kind])


def _sensible_action(state: State, rng: random.Random) -> Action:
    """Choose a random legal action, favouring those that win tiles, so that games do finish."""
    if state.is_chance():
        return state.sample_throw(rng)
    legal = state.legal_actions()
    wins = [action for action in legal if isinstance(action, Take | Steal)]
    if rng.random() < 0.1:
        return rng.choice(legal)
    if wins:
        return rng.choice(wins)
    return legal[-1] if isinstance(legal[-1], Keep) else legal[0]

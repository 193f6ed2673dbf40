"""One step of the text form, such as `445W 5` or `take 23`."""

from __future__ import annotations

import re
from functools import lru_cache

from ..._core.legality import starts_a_turn
from ..._core.support.arguments import shown
from ..._core.support.internal import tallied, tally_of
from ..._core.values.actions import (
    BUST,
    KEEPS,
    ROLL,
    Action,
    Bust,
    Ending,
    Steal,
    Take,
    Throw,
    parse_action,
)
from ..._core.values.dice import Dice, to_face
from ..._core.values.errors import ParseError, PickominoError
from ..._core.values.game import Game
from ..._core.values.state import State
from ..._core.words.language import Phrase
from ..._core.words.moves import action_named, keep_of
from ..._core.words.vocabulary import mistyped_verb, what_is_said
from .._limits import MAX_STEP_LENGTH
from .words import VERBS

ENDINGS = {Take, Steal, Bust}
_WRITTEN = re.compile(r" ([1-5W]{1,12}) ([1-5W]|bust)| (take \d\d?|steal \d\d?|bust)")


def actions_of(step: str, game: Game, rolled: bool) -> tuple[Action, ...]:
    """The step's actions. `rolled`: the last step was a roll that its throw may follow."""
    try:
        return _by_the_grammar(step, game.state, rolled)
    except ParseError:
        said = what_is_said(step, game.names)
        # A bare number is a tile only where it is the whole turn.
        if said and (said.verb or (starts_a_turn(game.state) and len(said.value) <= 2)):
            action = action_named(said, game.state, game.names)
            if isinstance(action, Ending) or (said.verb and action and type(action) is not Throw):
                return (action,)
        if not said and (meant := mistyped_verb(step)) and meant not in VERBS:
            hint = Phrase("did you mean {word}?", word=repr(meant))
            raise ParseError(
                Phrase("{text} is not an action: {hint}", text=shown(step), hint=hint)
            ) from None
        raise


def after_written_turn(game: Game, steps: str) -> Game | None:
    """A short cut for a whole, legal turn as the writer spells it; `None` for anything else."""
    is_seeded, answer = game.seed is not None, None
    try:
        for step in steps.split(","):
            if type(answer) in ENDINGS:
                return None
            throw, answer = _written(step)
            if throw:
                game = game.apply(ROLL) if is_seeded else game.apply(ROLL).apply(throw)
                if game.state.thrown is not throw.dice and game.state.thrown != throw.dice:
                    return None
            game = game.apply(answer)
    except PickominoError:
        return None
    return game if type(answer) in ENDINGS else None


@lru_cache(maxsize=2**15)
def _written(step: str) -> tuple[Throw | None, Action]:
    if not (written := _WRITTEN.fullmatch(step)):
        raise ParseError
    dice, answer, ending = written.groups()
    if ending:
        return None, parse_action(ending)
    # The same object as a seed's dice, which is quick to compare.
    throw = Throw(tallied(tally_of(Dice(dice))))
    return throw, BUST if answer == "bust" else KEEPS[to_face(answer)]


def _by_the_grammar(step: str, state: State, rolled: bool) -> tuple[Action, ...]:
    if len(step) > MAX_STEP_LENGTH and len(step := " ".join(step.split())) > MAX_STEP_LENGTH:
        raise ParseError(Phrase("the step is over {most} characters long", most=MAX_STEP_LENGTH))
    if state.thrown:
        if _is_dice(step) and len(set(Dice(step))) == 1:
            return (keep_of(step, state.thrown),)
        if not rolled:
            return _read(step, 0)  # Any throw is illegal here, and the rules will say why.
    count = state.dice_left
    if len(step) == 2 != count and step.isdecimal():
        if int(step) in state.rules.tiles:
            raise ParseError(
                Phrase(
                    "write 'take {tile}' or 'steal {tile}' for a tile, or all {count} dice",
                    tile=step,
                    count=count,
                )
            )
        if starts_a_turn(state):
            raise ParseError(
                Phrase(
                    "there is no tile {tile}; final scores go on one line, as in 'scores: Ann 4, "
                    "Bob 3'",
                    tile=step,
                )
            )
    actions = _read(step, count)
    return actions[1:] if rolled and len(actions) > 1 else actions


@lru_cache(maxsize=2**15)
def _read(step: str, count: int) -> tuple[Action, ...]:
    """Where spaces fall among dice, the number left to roll tells what is meant."""
    match [VERBS.get(word, word) for word in step.lower().removesuffix(".").split()]:
        case ["roll" | "throw", first, *rest] if _is_dice(first):
            return _throw([first, *rest], count)
        case [first, *rest] if _is_dice(first[0]):
            return _throw([first, *rest], count)
        case other:
            return (parse_action(" ".join(other)),)


def _throw(words: list[str], count: int) -> tuple[Action, ...]:
    match words:
        case [*groups, "bust"]:
            return ROLL, _whole_throw(groups, count), BUST
        case [*groups, "keep", kept]:
            pass
        case [*groups, kept] if groups and len("".join(groups)) == count:
            pass
        case [group, kept] if len(group) > len(kept) == 1:
            groups = [group]  # A miscounted throw and its face, not a throw with a gap.
        case _:
            return ROLL, _whole_throw(words, count)
    throw = _whole_throw(groups, count)
    return ROLL, throw, keep_of(kept, throw.dice)


def _whole_throw(groups: list[str], count: int) -> Throw:
    for group in groups:
        if group in VERBS:
            raise ParseError(Phrase("a comma must come before {word}", word=repr(group)))
    throw = Throw("".join(groups))
    if count and len(throw.dice) != count:
        given = len(throw.dice)
        cause = Phrase(
            "the throw {dice} has {given} dice, but {count} are left to roll",
            dice=shown(str(throw.dice)),
            given=given,
            count=count,
        )
        if given == 1:
            cause = Phrase("{cause}; write a throw's dice together, without commas", cause=cause)
        raise ParseError(cause)
    return throw


def _is_dice(word: str) -> bool:
    return not word.strip("0123456789wW")

"""One step of the text form, such as `445W 5` or `take 23`."""

from __future__ import annotations

from functools import lru_cache

from ..._core.support.arguments import shown
from ..._core.turn import dice_left
from ..._core.values.actions import BUST, KEEPS, ROLL, Action, Keep, Throw, parse_action
from ..._core.values.dice import Dice, to_face
from ..._core.values.errors import ParseError
from ..._core.values.state import State
from .._limits import MAX_STEP_LENGTH
from .words import VERBS


def actions_of(step: str, state: State, rolled: bool) -> tuple[Action, ...]:
    """The step's actions. `rolled`: the last step was a roll that its throw may follow."""
    if len(step) > MAX_STEP_LENGTH and len(step := " ".join(step.split())) > MAX_STEP_LENGTH:
        raise ParseError(f"the step is over {MAX_STEP_LENGTH} characters long")
    if state.thrown:
        if _is_dice(step) and len(set(Dice(step))) == 1:
            return (_keep(step, state.thrown),)
        if not rolled:
            return _read(step, 0)  # Any throw is illegal here, and the rules will say why.
    count = dice_left(state.rules, state.kept)
    if len(step) == 2 != count and step.isdecimal() and int(step) in state.rules.tiles:
        raise ParseError(f"write 'take {step}' or 'steal {step}' for a tile, or all {count} dice")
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
    return ROLL, throw, _keep(kept, throw.dice)


def _whole_throw(groups: list[str], count: int) -> Throw:
    for group in groups:
        if group in VERBS:
            raise ParseError(f"a comma must come before {group!r}")
    throw = Throw("".join(groups))
    if count and len(throw.dice) != count:
        given = len(throw.dice)
        cause = f"the throw {shown(str(throw.dice))} has {given} dice, but {count} are left to roll"
        if given == 1:
            cause += "; write a throw's dice together, without commas"
        raise ParseError(cause)
    return throw


def _keep(text: str, thrown: Dice) -> Keep:
    """The face is written once, or once for each die that shows it."""
    keep = KEEPS[to_face(text[0])]
    if len(text) > 1 and Dice(text) != Dice([keep.face] * thrown.count(keep.face)):
        raise ParseError(f"{shown(text)} is not all the dice of one face: write the face kept once")
    return keep


def _is_dice(word: str) -> bool:
    return not word.strip("0123456789wW")

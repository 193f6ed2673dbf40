"""Each rule that can decide a case, in one sentence."""

from .._core.values.rules import Rules
from .._core.words.language import Phrase

_RULE_BOOK = {
    "T1": Phrase("A turn starts with a roll, and each roll uses all the dice that are not kept"),
    "T2": Phrase("From each throw, the player keeps all the dice of one new face"),
    "T3": Phrase("A throw with no new face is a bust"),
    "T4": Phrase("After keeping dice, the player may roll again or stop"),
    "T5": Phrase("A player who has kept every die or all six faces must stop"),
    "C1": Phrase("A tile needs a worm among the kept dice"),
    "C2": Phrase("The tile to take is the highest on the grill that does not exceed the total"),
    "C3": Phrase("An exact total may steal another player's top tile"),
    "C4": Phrase("Nobody has to steal"),
    "C5": Phrase("A tile that is won goes on top of the stack"),
    "C6": Phrase("Stopping without a steal is a bust only if no grill tile can be taken"),
    "B1": Phrase("After a bust, the player returns their top tile to the grill"),
    "B2": Phrase("Then the highest grill tile is turned face down, unless it was just returned"),
    "B3": Phrase("Where no tile is returned, none is turned"),
    "E1": Phrase("The game ends when no tile is face up on the grill"),
    "E2": Phrase("The most worms win"),
    "E3": Phrase("A tie goes to the highest tile, and is shared if nobody has one"),
    "V3 any_lower": Phrase("At this table, a total can take any grill tile that is not higher"),
    "V3 exact": Phrase("At this table, a grill tile needs its exact total"),
    "V4 forced": Phrase("At this table, a player who stops and can steal must do so"),
    "V4 never": Phrase("At this table, nobody steals"),
    "V5": Phrase("At this table, covered tiles can be stolen too"),
    "V6 highest": Phrase("At this table, a bust returns the player's highest tile instead"),
    "V6 nothing": Phrase("At this table, a bust returns no tile"),
    "V7": Phrase("At this table, the highest grill tile is turned even if it was just returned"),
    "V8": Phrase("At this table, the highest grill tile is turned even if none was returned"),
    "V9": Phrase("At this table, a bust without a kept worm costs nothing"),
    "V10": Phrase("At this table, players with equal worms share the win"),
}


def wording(rule: str, rules: Rules, language: str) -> str:
    """Without a full stop."""
    for house_rule in rules.house_rules:
        if house_rule.name == rule:
            return " ".join(house_rule.text.split()).removesuffix(".")
    value = {"V3": rules.take, "V4": rules.steal, "V6": rules.give_back}.get(rule)
    return _RULE_BOOK[f"{rule} {value}" if value else rule].say(language)

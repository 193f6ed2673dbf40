"""Each rule in one sentence, and which of them are in force under a rule set."""

from collections.abc import Mapping

from .._core.values.house_rule import one_line_text
from .._core.values.rules import OPTIONS, Rules, changed_options, to_rules
from .._core.words.language import Counted, Phrase, listed, worms

# The sentences are in the order of play, with each option next to the rule that it changes.
_SENTENCES = {
    "S1": Phrase("Two to seven players take turns in the order of their seats"),
    "S2": Phrase("The grill starts with these tiles face up: {tiles}"),
    "V2": Phrase("At this table, the grill starts with these tiles: {tiles}"),
    "S3": Phrase("The 8 dice show 1 to 5 and a worm, which counts 5 but is a face of its own"),
    "V1": Phrase("At this table, the game has {dice}. A worm counts 5, but is a face of its own"),
    "T1": Phrase("A turn starts with a roll, and each roll uses all the dice that are not kept"),
    "T2": Phrase("From each throw, the player keeps all the dice of one new face"),
    "T3": Phrase("A throw with no new face is a bust"),
    "T4": Phrase("After keeping dice, the player may roll again or stop"),
    "T5": Phrase("A player who has kept every die or all six faces must stop"),
    "C1": Phrase("A tile needs a worm among the kept dice"),
    "C2": Phrase("The tile to take is the highest on the grill that does not exceed the total"),
    "V3 any_lower": Phrase("At this table, a total can take any grill tile that is not higher"),
    "V3 exact": Phrase("At this table, a grill tile needs its exact total"),
    "C3": Phrase("An exact total may steal another player's top tile"),
    "V5": Phrase("At this table, covered tiles can be stolen too"),
    "C4": Phrase("Nobody has to steal"),
    "V4 forced": Phrase("At this table, a player who stops and can steal must do so"),
    "V4 never": Phrase("At this table, nobody steals"),
    "C5": Phrase("A tile that is won goes on top of the stack"),
    "C6": Phrase("Stopping without a steal is a bust only if no grill tile can be taken"),
    "B1": Phrase("After a bust, the player returns their top tile to the grill"),
    "V6 highest": Phrase("At this table, a bust returns the player's highest tile instead"),
    "V6 nothing": Phrase("At this table, a bust returns no tile"),
    "B2": Phrase("Then the highest grill tile is turned face down, unless it was just returned"),
    "V7": Phrase("At this table, the highest grill tile is turned even if it was just returned"),
    "B3": Phrase("Where no tile is returned, none is turned"),
    "V8": Phrase("At this table, the highest grill tile is turned even if none was returned"),
    "V9": Phrase("At this table, a bust without a kept worm costs nothing"),
    "E1": Phrase("The game ends when no tile is face up on the grill"),
    "E2": Phrase("The most worms win"),
    "E3": Phrase("A tie goes to the highest tile, and is shared if nobody has one"),
    "V10": Phrase("At this table, players with equal worms share the win"),
    "E4": Phrase(
        "The other places are decided in the same way, and players who tie share the better place"
    ),
}

# The rules that an option replaces, or leaves with nothing to do.
_REPLACES = {
    "V1": ["S3"],
    "V2": ["S2"],
    "V3 any_lower": ["C2"],
    "V3 exact": ["C2"],
    "V4 forced": ["C4"],
    "V4 never": ["C3", "C4", "V5"],
    "V6 highest": ["B1"],
    "V6 nothing": ["B1", "B2", "V7"],
    "V7": ["B2"],
    "V8": ["B3"],
    "V10": ["E3"],
}


def rule_book(rules: Rules | str, *, language: str = "en") -> Mapping[str, str]:
    """Return the sentence of each rule in force, by its id and in the order of play.

    A rule that an option replaces is left out. House rules come last, under their names and in
    their own words.

    >>> from pickomino import referee
    >>> book = referee.rule_book(Rules(steal="never"))
    >>> book["V4"], "C3" in book
    ('At this table, nobody steals.', False)
    """
    rules = to_rules(rules)
    chosen = {
        _sentence_key(id, rules) for name in changed_options(rules) if (id := OPTIONS[name].id)
    }
    replaced = {usual for key in chosen for usual in _REPLACES.get(key, [])}
    in_force = [
        key.split()[0]
        for key in _SENTENCES
        if (key in chosen or not key.startswith("V")) and key not in replaced
    ]
    book = {id: f"{wording(id, rules, language)}." for id in in_force}
    return book | {rule.name: one_line_text(rule) for rule in rules.house_rules}


def wording(id: str, rules: Rules, language: str) -> str:
    """Return the sentence of the rule or house rule with this id, without its full stop."""
    for house_rule in rules.house_rules:
        if house_rule.name == id:
            return one_line_text(house_rule).removesuffix(".")
    sentence = _SENTENCES[_sentence_key(id, rules)]
    if id in ("S2", "V2"):
        sentence = Phrase(sentence.english, tiles=_describe_tiles(rules, language))
    elif id == "V1":
        dice = Counted("{count} die", "{count} dice", count=rules.dice)
        sentence = Phrase(sentence.english, dice=dice)
    return sentence.say(language)


def _sentence_key(id: str, rules: Rules) -> str:
    """Return the key of the rule's sentence in `_SENTENCES`, such as `C1` or `V4 never`.

    An option with more than two values has a sentence for each value.
    """
    for name, option in OPTIONS.items():
        if option.id == id and len(option.values) > 2:
            return f"{id} {getattr(rules, name)}"
    return id


def _describe_tiles(rules: Rules, language: str) -> str:
    """Return words such as "21 and 22 with 1 worm; 25 with 2 worms"."""
    groups = []
    for count in sorted(set(rules.tiles.values())):
        tiles = listed([str(tile) for tile in rules.tiles if rules.tiles[tile] == count])
        groups.append(Phrase("{tiles} with {worms}", tiles=tiles, worms=worms(count)))
    return "; ".join(group.say(language) for group in groups)

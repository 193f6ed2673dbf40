"""The words for lines that do not fit. What a line resembles only picks a hint, never a game."""

from __future__ import annotations

import re

from ..._core.support.arguments import shown, suggestion
from ..._core.values.rules import CHOICES, OPTIONS, PRESETS
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import mistyped_verb
from .._building.draft import Draft, PlacedText
from .._record import USUAL_TAGS
from .line_kinds import GAME_HEADERS, Line, LineKind, keys_by_word

PLAYERS_FIRST = Phrase(
    "a header like 'players: Ann, Bob' must come first, or write a result alone as"
    " 'scores: Ann 8, Bob 5'"
)
NOT_THE_SUMS = Phrase(
    "this is not the sum of two or more games' scores above it: correct it, put '#' before it, or"
    " write 'scores:' if it is a game"
)
CUT_OFF = Phrase("the file is cut off: a record with a version header closes with a line 'end'")
NO_SHAPE = Phrase(
    "these columns fit no table. Give a row for each game, with a column of worms for each"
    " player, or with 'players' and 'scores'; a row for each player, with 'game', 'name' and"
    " 'worms'; or a row for each turn, with 'name' and 'move'"
)

_HEADERS = (*GAME_HEADERS, *USUAL_TAGS)
_PRESET = "|".join(name for name in PRESETS if name != "standard")
_OPTION = "|".join(option.replace("_", "[_ -]") for option in OPTIONS)
_CHOICE = "|".join(
    rf"{option}\W++{value}|{value}\W++{option}".replace("_", "[_ -]")
    for option, values in CHOICES.items()
    for value in values[1:]
    if isinstance(value, str)
)
_HEADER_WITHOUT_COLON = (
    r"(?i)(?:seed|version)(?=\s++[0-9]++\s*+$)|players(?= [^,]++,)|rules(?= standard)"
)
_STATES_RULES = rf"(?i)^(?:house.?)?rules?\s*+[-:\u2013\u2014]|\b(?:{_OPTION})\s*+="
_NAMES_AN_OPTION = rf"(?i)\b(?:{_CHOICE}|no steal\w*+|{'|'.join(o for o in OPTIONS if '_' in o)})\b"


def explain_if_it_suggests_rules(line: Line, *, rules_are_given: bool) -> Phrase | None:
    """Return an error message if a title or tag looks like rules or a header, or else `None`.

    `rules_are_given` says that the game has a `rules` header. Then the line may name a preset or an
    option.
    """
    if not rules_are_given and (preset := re.search(rf"(?i)\b(?:{_PRESET})\b", line.text)):
        return Phrase(
            "this names a preset: add 'rules: {preset}' or 'rules: standard', or put a title in"
            " quotes, as in 'title: \"...\"'",
            preset=preset[0].lower(),
        )
    if line.kind is not LineKind.TAG and (header := re.match(_HEADER_WITHOUT_COLON, line.text)):
        return explain_header_spelling(header[0].lower())
    pattern = _STATES_RULES if rules_are_given else f"{_STATES_RULES}|{_NAMES_AN_OPTION[4:]}"
    if line.kind is not LineKind.TAG and re.search(pattern, line.text):
        return Phrase(
            "this reads like rules: give them as in 'rules: quick', or a title as 'title: ...'"
        )
    return None


def explain_stray_prose(text: str, draft: Draft) -> Phrase:
    """Return the error for prose where no title can stand, with a guess at what was meant."""
    # No message here quotes a value, which may be the seed.
    if re.match(r"\{|\[\s*+(?:\{|$)|/[/*]", text):
        return Phrase("JSON records stand one after another, with no list or comment round them")
    if hint := _explain_if_mistyped_header(text):
        return Phrase(
            "{cause} (a remark can go after a '#', and a tag like [name \"text\"])", cause=hint
        )
    if not draft.names:
        return NO_SHAPE if count_cell_separators(text) else PLAYERS_FIRST
    if draft.body and not draft.turns:  # The game has a result alone, and so may the next.
        return Phrase(
            "expected the next game, like 'scores: Ann 8, Bob 5' (a remark can go after a '#', and"
            " a title after 'title:')"
        )
    cause = Phrase(
        "expected a turn like '2. Bob: take 24' (a remark can go after a '#', and the next"
        " game's title after 'title:')"
    )
    if meant := mistyped_verb(text):
        hint = Phrase("did you mean {word}?", word=repr(meant))
        return Phrase("{cause}; {more}", cause=cause, more=hint)
    return cause


def explain_prose_among_headers(text: str) -> Phrase:
    """Return the error for prose between a game's headers."""
    return _explain_if_mistyped_header(text) or Phrase(
        "a title goes above the headers, or after 'title:'"
    )


def pick_prose_to_blame(lines: list[Line]) -> Line | None:
    """Return the line of prose that most likely explains why a game has no `players`, if any."""
    prose = [line for line in lines if line.kind is LineKind.PROSE]
    suspects = [line for line in prose if _explain_if_mistyped_header(line.text)]
    if not suspects and any(count_cell_separators(line.text) for line in prose):
        return max(prose, key=lambda line: count_cell_separators(line.text))
    return next(iter(suspects + prose), None)


def explain_result_without_game(line: Line) -> Phrase:
    """Return the error message for a result line that belongs to no game, with how to mend it."""
    if line.key != "scores":
        return PLAYERS_FIRST
    if line.is_marked:
        return Phrase("give each player's score once, as in 'scores: Ann 4, Bob 3'")
    return Phrase("this could be a game or a title: write 'scores:' or 'title:' before it")


def explain_ambiguous_headers(line: int) -> Phrase:
    """Return the error for headers, from this line on, that could belong to either of two games."""
    return Phrase(
        "the lines from line {line} could belong to the game above or below: leave "
        "one blank line between the games, and none among a game's headers",
        line=line,
    )


def explain_missing_rules(rules: PlacedText) -> Phrase:
    """Return the error message that `rules` above several games hold only for the first of them.

    It gives the line of that header, and asks for the later game's own `rules`.
    """
    return Phrase(
        "the rules in line {line} hold for the first game below them alone: give this game its"
        " own, as in 'rules: standard'",
        line=rules.at.line,
    )


def only_player(name: str) -> Phrase:
    """Return the error for a game in a table that has no player but this one."""
    return Phrase(
        "{name} is this game's only player: check the others' cells, and each row's game and date",
        name=shown(name),
    )


def explain_header_spelling(key: str) -> Phrase:
    """Return the error that shows how to write the header with this key."""
    return Phrase("write this header as '{key}: ...'", key=key)


def _explain_if_mistyped_header(text: str) -> Phrase | None:
    """Return how to correct a line that looks like a header with a slip, or else `None`."""
    import difflib  # Only errors need it.

    before, colon, _ = text.lower().replace("=", ":").partition(":")
    words = re.findall(r"[^\W\d]+", before[:100])
    if not (colon or len(words) < 3 or re.search("[0-9,]", text)):
        return None
    key = "_".join(words if colon else words[:1])
    if key in _HEADERS:
        return explain_header_spelling(key)
    if key in OPTIONS and colon and key != "house_rules":
        return Phrase("an option belongs in the rules header, as in 'rules: {key}=...'", key=key)
    spellings = [
        *_HEADERS,
        *(word for word, meaning in keys_by_word().items() if meaning in _HEADERS),
    ]
    for choices in (_HEADERS, spellings):
        if difflib.get_close_matches(key, choices, cutoff=0.75):
            hint = suggestion(key, choices)
            return Phrase("unknown header {key}: {hint}", key=shown(key), hint=hint)
    return None


def count_cell_separators(text: str) -> int:
    """Return how many commas, semicolons and tabs have no space after them, as in CSV."""
    return len(re.findall(r"[,;\t](?=[^\s,;])", text))

"""A position as one line."""

from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records._positions import starts_a_position

from helpers import refused
from helpers.house import HOUSE_RULES, housed

(RETHROW,) = [rule for rule in HOUSE_RULES if rule.name == "one-rethrow"]
LINE = "quick, stacks=22 / -, kept=33WWWW"
STATE = pk.State.setup([[22], []], kept="WWWW33", rules="quick")
NOTE_ITEMS = st.none() | st.booleans() | st.integers() | st.text() | st.text(",;#=%\"' /.\n+")
NOTES = st.dictionaries(st.text(max_size=4), NOTE_ITEMS | st.lists(NOTE_ITEMS).map(tuple))


def line_of(state):
    return records.dumps_state(state, format="text")


def assert_reads_back(state):
    line = line_of(state)
    back = records.loads_state(line, house_rules=state.rules.house_rules)
    assert (back, line_of(back)) == (state, line)
    assert line.isascii()
    assert line.isprintable()


@given(testing.states(), NOTES)
def test_any_position_with_any_notes_reads_back(state, notes):
    assert_reads_back(state)
    assert_reads_back(attrs.evolve(state, notes=notes))


@given(testing.games(rules=housed()))
def test_any_position_that_play_reaches_under_house_rules_reads_back(game):
    game = game.without_seed()
    for ply in range(max(game.ply - 8, 0), game.ply + 1):
        assert_reads_back(game.at(ply).state)


def test_notes_of_any_length_read_back():
    assert_reads_back(attrs.evolve(STATE, notes={"a": "é" * 10_000}))


def test_the_stored_lines_open_for_ever_and_are_written_alike():
    """The file is golden: it fixes the format. Never rewrite it."""
    setup, small = pk.State.setup, pk.Rules(dice=3, tiles={8: 1, 11: 2, 14: 3})
    states = [
        pk.State.initial(2),
        setup([[22], [26]], kept="WWWW33"),
        setup([[], [29, 36]], grill=[21], player=1, rules=pk.parse_rules("quick, steal=forced")),
        setup([[30, 21], [], [25]], player=2, kept="W55", thrown="1124W"),
        setup([[], []], kept="WW", rolling=True, rules="jesta"),
        setup([[8], [14]], grill=[], rules=small),
        setup(
            [[], []],
            thrown="11223344",
            rethrown=1,
            notes={"seen": (1, "a b", None)},
            rules=pk.Rules(house_rules=[RETHROW]),
        ),
    ]
    lines = (Path(__file__).parent / "fixtures/positions/lines.txt").read_text().splitlines()
    assert [records.loads_state(line, house_rules=[RETHROW]) for line in lines] == states
    assert list(map(line_of, states)) == lines


@pytest.mark.parametrize(
    "typed",
    [
        "QUICK; Stacks = 22/\u2013; KEPT = 663636;",
        "kept=WWWW33,\xa0stacks=22 / -,\tquick",
        "standard, flip returned=yes, stacks=22 / -, kept=33WWWW, player=0, rolling=no",
        f"\ufeff\r\n# From Friday\r\n  {LINE}  # Roll again?\r\n\r\n",
        f"> `{LINE}`.",
        f"“{LINE}”",
        f"```text\n{LINE}\n```",
        f"```{LINE}```",
        f"[12.07.26, 20:15] Ann: {LINE}",
        LINE.encode("utf-16"),
    ],
)
def test_the_line_takes_the_habits_of_the_headers(typed):
    assert records.loads_state(typed) == STATE


NO_STACKS = "line 1: a position needs each player's tiles, as in 'stacks=22 30 / -'"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", NO_STACKS),
        ("hello", NO_STACKS),
        ("quick, kept=WW", NO_STACKS),
        ("stacks=22 / 22", "line 1: tile 22 is on the table more than once"),
        (
            "stacks=-/-, notes={a",
            "line 1, column 13: the notes must be a JSON object, percent-encoded",
        ),
        ("stacks=22 /", "line 1, column 1: write '-' for no tiles"),
        (
            "stacks=22, 26 / -",
            "line 1, column 12: a comma ends a setting: separate its tiles with spaces",
        ),
        (
            "\n  stacks=- / -, kep=W",
            "line 2, column 17: unknown setting 'kep': did you mean 'kept'?",
        ),
        (
            "stacks=- / -, stael=no",
            "line 1, column 15: unknown setting 'stael': did you mean 'steal'?",
        ),
        (
            "stacks=- / -, dice=x",
            "line 1, column 15: the value must be a whole number, in digits alone",
        ),
        ("stacks=- / -, kept=W, kept=1", "line 1, column 23: kept is given twice"),
        (f"{LINE}\n{LINE}", "line 2, column 1: a position is one line, and this is a second"),
        ("stacks=" + "1 " * 5000, "line 1, column 1: the line is over 10,000 characters long"),
    ],
    ids=range(13),
)
def test_a_fault_is_named_with_its_place(typed, message):
    with refused(pk.ParseError, message):
        records.loads_state(typed)


@given(st.lists(st.sampled_from([*LINE.split(), *"=,;/-#\n`", "notes=", "dice=", "grill=", "{"])))
def test_any_text_gives_a_position_or_a_parse_error(pieces):
    try:
        state = records.loads_state("".join(pieces))
    except pk.ParseError as error:
        sentence = error.describe("de")
        assert sentence
    else:
        assert_reads_back(state)


def test_an_unknown_format_is_refused():
    with refused(pk.PickominoError, "there is no format 'txt': did you mean 'text'?"):
        records.dumps_state(STATE, format="txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["json", "text"])
def test_a_position_is_told_from_a_game_by_its_first_bytes(form, encoding):
    position, game = records.dumps_state(STATE, format=form), pk.Game.from_state(STATE)
    assert starts_a_position(position.encode(encoding))
    assert not starts_a_position(records.dumps(game, format=form).encode(encoding))
    assert not starts_a_position(b"start: stacks=22 / -\nplayers: Ann, Bob")


@pytest.mark.parametrize(
    "label",
    [
        "Position: ",
        "Stellung:",
        "Position\u00a0: ",
        "Stelling, met verzonnen dobbelstenen: ",
        "start: ",
    ],
)
def test_a_line_may_keep_the_label_that_was_printed_before_it(label):
    state = pk.State.setup([[22], [26]], rules="quick", notes={"pot": 5})
    assert records.loads_state(label + records.dumps_state(state, format="text")) == state


def test_no_other_word_before_a_colon_is_skipped():
    with pytest.raises(pk.ParseError):
        records.loads_state("quick: stacks=22 / 26")


def test_one_line_past_the_limit_is_refused_though_it_has_no_line_break():
    with pytest.raises(pk.ParseError, match="600,000 lines at most"):
        records.loads_state("#\n" * 600_000 + "stacks=- / -")

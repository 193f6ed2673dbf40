"""Whatever comes in is a game that round-trips, or a ParseError that says where."""

import io
import random
import re
import traceback

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records

from helpers import played

SEED = 987987987987987987987
START = pk.State.setup([[9], []], kept="W", rules=pk.Rules(dice=4, tiles={8: 1, 9: 2, 14: 3}))
GAMES = [
    played(pk.new_game(["Zoë", 'B, "b"'], seed=SEED), 20),
    played(pk.Game.from_state(START, seed=SEED), 12),
    played(pk.Game.from_state(START, manual_dice=True), 14),
]
TEXTS = [records.dumps(game, format=form) for game in GAMES for form in ("json", "text")]
WORDS = ["players", "rules", "seed", "start", "version", "end", "roll", "keep", "take", "bust"]
WORDS += ["null", "true", "1.", "W", "0", "-1", "1e9", "\\u"]
JUNK = st.sampled_from([*WORDS, *' \n,;:#="\\{}[]/-.\x00\u201c\ud800']) | st.text(max_size=3)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | JUNK,
    lambda values: st.lists(values, max_size=3) | st.dictionaries(JUNK, values, max_size=3),
    max_leaves=5,
)
many = settings(max_examples=5 * settings.default.max_examples)


def check(read, given):
    try:
        game = read(given)
    except pk.ParseError as error:
        message, trace = str(error), "".join(traceback.format_exception(error))
        assert re.match(r"line \d+(, column \d+)?: |\$|this is an? |this is no \.xlsx", message)
        assert message.isprintable()
        assert str(SEED)[:9] not in trace
    else:
        for form in ("json", "text"):
            assert records.loads(records.dumps(game, format=form)) == game


@many
@given(st.binary() | st.text() | st.lists(JUNK).map("".join))
def test_arbitrary_input(data):
    check(records.loads, data)
    check(lambda text: records.apply_text(GAMES[2], text), data)
    check(lambda text: pk.Game.from_state(records.loads_state(text), manual_dice=True), data)


@many
@given(st.sampled_from(TEXTS), st.data())
def test_damaged_records(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.just("") | JUNK) + text[at + data.draw(st.integers(0, 9)) :]
    check(records.loads, text)


@many
@given(st.sampled_from(GAMES), st.data())
def test_a_wrong_value_anywhere_in_the_data(game, data):
    record = holder = records.to_dict(game)
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(JSON_VALUES)
    check(records.from_dict, record)


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_the_loss_of_any_one_character(text):
    for at in range(len(text)):
        check(records.loads, text[:at] + text[at + 1 :])


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_a_file_cut_off_anywhere_is_refused(text):
    data = text.rstrip().encode()
    for length in range(len(data)):
        with pytest.raises(pk.ParseError):
            records.loads(data[:length])


def test_a_seed_that_strays_into_another_value_is_hidden():
    with pytest.raises(pk.ParseError, match=r"no preset 'quick seed: \.\.\.':"):
        records.loads("players: A, B\nrules: quick SEED: 98798")
    with pytest.raises(pk.ParseError, match=r"no preset 'quick\.\.\.':"):
        records.loads("players: A, B\nrules: quick123456789")


TYPED = [
    "Friday #3\nevent: Club\nplayers: Ann, Bob and Cy\nRound 1\n1. Ann: take 24 # oh\n"
    "Bob steals 24\nTurn 3: Cy: W,W,W,W,W,1,1,1 W, take 25\n"
    'Scores: Ann 0, Bob 1, Cy 2\nend\n\n[a "b"]\nplayers: A & B',
    'sep=,\nplayers:,"Lee, Ann",Bob,,\n,,,\nturn,name,move\n1,"Lee, Ann",take,24\n"2","Bob","bust"',
    "[25.12.26, 19:30] Ann: players: Ann, Bob\n[19:31] Ann: take 24\n> | 2 | Bob | **bust** |",
    'version: 2\nplayers: A, B\noptional_dice: true\n[title "x"]\n#"\\u{a}"\n1. A: bust  # c\nend',
]
PIECES = [
    *WORDS,
    *' \n\t,;:#="\\{}[]|*>&-.\x00\u201c\u200eßİ\u017f²',
    " and ",
    "Ann",
    "1 ",
    "Turn 2",
    "\n\n",
]


@pytest.mark.parametrize("sample", [*TYPED, *TEXTS[:2]], ids=range(len(TYPED) + 2))
def test_a_seeded_mutator_gets_a_record_or_a_parse_error(sample):
    rng = random.Random(sample)
    for _ in range(4 * settings.default.max_examples):
        text = sample
        for _ in range(rng.randint(1, 4)):
            at, source = rng.randrange(len(text) + 1), rng.randrange(len(sample))
            piece = rng.choice(
                ["", rng.choice(PIECES), sample[source : source + rng.randrange(30)]]
            )
            text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 1, 4, 12]) :]
        check(records.loads, text)
        for record in records.read(io.BytesIO(text.encode()), on_error=lambda _: None):
            assert list(records.read(io.StringIO(records.dumps(record, format="text")))) == [record]

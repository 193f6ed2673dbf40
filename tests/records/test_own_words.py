"""Sheets in people's own words, and their faults in those words."""

import io
import pickle
import random
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records

from helpers import fewer_examples, played
from helpers.house import house_rule

NAMES = ["Zoë", "van Dijk", "Anna Lena", "Anna", "O'Neill", "Ort", "Sieger"]
HEADERS = {"en": "players", "de": "Spieler", "nl": "Spelers", "fr": "Joueurs "}
RANDOMS = st.integers().map(random.Random)
HEAD = "players: Ann, Bob\n"


def fault_in(text):
    with pytest.raises(pk.ParseError) as caught:
        records.loads(text)
    return caught.value


def random_sheet(rng, players=3, turns=30):
    game = pk.new_game(NAMES[:players], manual_dice=True, optional_dice=True)
    while not game.is_terminal() and game.ply < turns:
        game = game.apply(rng.choice([*game.legal_actions()[1:], pk.Bust(), pk.Bust()]))
    return game


@given(RANDOMS, st.integers(2, 7), st.sampled_from(pk.LANGUAGES), st.sampled_from(["", "\n"]))
def test_a_sheet_of_our_sentences_labels_or_bare_tiles_reads_back(rng, players, language, gap):
    game = random_sheet(rng, players)
    lines = [f"{HEADERS[language]}: {', '.join(game.names)}"]
    for turn in game.turns():
        (ending,), name = turn.actions, game.names[turn.player]
        label = ending.describe(language)
        bare = getattr(ending, "tile", "bust")
        ways = [
            turn.events[0].describe(game.names, language),
            f"{name}: {label}",
            f"{name}: {bare}",
        ]
        lines.append(gap + rng.choice(["", f"{turn.number}. "]) + rng.choice(ways))
    text = "\n".join(lines)
    assert records.loads(text) == game
    assert [each.game for each in records.read(io.StringIO(f"{text}\n\n{text}"))] == [game] * 2


@fewer_examples
@given(st.integers(0, 99), st.integers(2, 7), st.sampled_from(pk.LANGUAGES))
def test_a_sentence_with_the_cause_of_a_bust_reads_back(seed, players, language):
    game = played(pk.new_game(players, seed=seed), 300)
    turns = [turn for turn in game.turns() if isinstance(turn.actions[-1], pk.Ending)]
    kinds = pk.events.Took | pk.events.Stole | pk.events.Busted
    ends = [event for turn in turns for event in turn.events if isinstance(event, kinds)]
    names = NAMES[: len(game.names)]
    head = f"players: {', '.join(names)}"
    sheet = records.loads("\n".join([head, *(each.describe(names, language) for each in ends)]))
    assert list(sheet.history) == [turn.actions[-1] for turn in turns]


@pytest.mark.parametrize(
    "headers",
    [
        "Titel: T\nVeranstaltung: E\nOrt: S\nDatum: D\nRunde: R\nRegeln: quick\nSpieler: A, B",
        "Titel: T\nEvenement: E\nPlaats: S\nDatum: D\nRonde: R\n"
        "Regels: quick\nSpelers: A en B\nRonde 1",
        "Titre : T\nÉvénement : E\nLieu : S\nDate : D\nManche : R\nRègles : quick\nJoueurs : A, B",
    ],
)
def test_headers(headers):
    (record,) = records.read(io.StringIO(headers))
    assert record.tags == {"title": "T", "event": "E", "site": "S", "date": "D", "round": "R"}
    assert record.game == pk.new_game(["A", "B"], rules="quick", manual_dice=True)


def test_words_among_the_steps_of_a_turn():
    game = records.loads(f"{HEAD}Ann: 44WWW112, Wurm behalten, 44112 4, nimmt die 23")
    assert game.state.stacks == ((23,), ())


def test_two_digits_are_dice_where_they_can_be_all_the_dice():
    assert records.loads(f"{HEAD}rules: dice=2, tiles=10:1\n1. Ann: 55").state.thrown == pk.Dice(
        "55"
    )


def test_a_sentence_is_of_one_language():
    assert str(fault_in(f"{HEAD}1. Ann: nimmt the 24")).startswith(
        "line 2, column 9: 'nimmt the 24' is not"
    )


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        ("Ann: 24\nAnn nimmt die 25", "it is the turn of 'Bob', not 'Ann'"),
        ("Bob: 24", "it is the turn of 'Ann', not 'Bob'; list the players in the order of play"),
        ("De beurt van Bob mislukt", "it is the turn of 'Ann', not 'Bob'"),
        ("Ann: 24\nBob steals 24 from Bob", "'Ann' holds 24, not 'Bob'"),
        ("Ann nimt die 24", "'nimt die 24' is not an action: did you mean 'nimmt'?"),
        ("Ann nimmt", "'nimmt' is not an action: choose from roll, throw, keep, take, steal, bust"),
        (
            "Ann: 12\nBob: 7",
            "there is no tile 12; final scores go on one line, as in 'scores: Ann 4, Bob 3'",
        ),
        (
            "Regln: quick",
            "unknown header 'regln': did you mean 'regeln'?"
            """ (a remark can go after a '#', and a tag like [name "text"])""",
        ),
    ],
)
def test_slips(turns, cause):
    assert str(fault_in(HEAD + turns)).partition(": ")[2] == cause


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        (
            "take 24\ntake 25\nbust\ntake 36",
            "cannot take 36: 36 is not face up on the grill;"
            " 36 was turned face down by Ann's bust in turn 3 (line 4)",
        ),
        (
            "take 24\n\nsteal 24\nbust\ntake 24",
            "cannot take 24: 24 is your own tile; 24 was stolen by Bob in turn 2 (line 4)",
        ),
        (
            "take 24\ntake 30\nbust\nsteal 24",
            "cannot steal 24: no player holds 24; 24 was put back by Ann's bust in turn 3 (line 4)",
        ),
        (
            "take 26\nsteal 25",
            "cannot steal 25: no player holds 25; 26 was taken by Ann in turn 1 (line 2)",
        ),
        (
            "take 24\nbust\ntake 30\nbust\ntake 31\nsteal 24",
            "cannot steal 24: 24 is covered by another tile;"
            " 24 was taken by Ann in turn 1 (line 2);"
            " 30 was taken by Ann in turn 3 (line 4)",
        ),
        ("take 24\nsteal 30", "cannot steal 30: no player holds 30"),
    ],
)
def test_a_fault_says_where_the_tile_went(turns, cause):
    error = fault_in(HEAD + turns)
    assert str(error) == f"line {turns.count(chr(10)) + 2}, column 1: {cause}"
    assert error.game == records.loads(HEAD + turns.rpartition("\n")[0])
    assert isinstance(error, pk.IllegalActionError)


def test_or_that_a_house_rule_moved_it():
    rule = house_rule(
        after=lambda state, ending, usual: attrs.evolve(usual, grill=usual.grill[:-1])
    )
    turn = "WWWWWWWW W, take"
    with pytest.raises(pk.ParseError, match=r"35 was moved by a house rule in turn 1 \(line 3\)$"):
        records.loads(f"{HEAD}rules: house_rules=test\n{turn} 36\n{turn} 35", house_rules=[rule])


def test_steps_that_are_applied_know_the_turn_but_not_its_line():
    with pytest.raises(pk.ParseError, match=r"own tile; 24 was taken by Ann in turn 1$"):
        records.apply_text(records.loads(f"{HEAD}take 24"), "bust, steal 24")


@given(RANDOMS)
def test_a_take_that_fails_late_names_the_turn_that_moved_its_tile(rng):
    game = random_sheet(rng)
    gone = sorted(set(range(21, 37)) - set(game.state.grill))
    if game.is_terminal() or not gone:
        return
    tile = rng.choice(gone)
    changes = [t.number for t in game.turns() if _place(tile, t.before) != _place(tile, t.after)]
    lines = [f"players: {', '.join(game.names)}", *map(str, game.history), f"take {tile}"]
    assert str(fault_in("\n".join(lines))).endswith(f"turn {changes[-1]} (line {changes[-1] + 1})")


def _place(tile, state):
    return [tile in pile for pile in (state.grill, *state.stacks)]


def test_the_sound_part_and_the_sentence_survive_an_archive_and_a_pickle():
    faults = []
    text = f"{HEAD}\n{HEAD}take 24\nsteal 25\n\nplayers: Ann"
    list(records.read(io.StringIO(text), on_error=faults.append))
    late, early = pickle.loads(pickle.dumps(faults))
    assert (late.game.scores(), early.game) == ((1, 0), None)
    assert late.describe("de") == (
        "Spiel 2, Zeile 5, Spalte 1: die 25 stibitzen geht nicht: niemand hat die 25;"
        " die 24 hat Ann in Zug 1 (Zeile 4) genommen"
    )


def test_json_has_a_sound_part_and_no_english_in_other_languages():
    data = records.to_dict(records.loads(f"{HEAD}take 24"))
    with pytest.raises(pk.ParseError) as caught:
        records.from_dict(data | {"history": ["take 24", "steal 25"]})
    assert caught.value.game.scores() == (1, 0)
    assert caught.value.describe("nl") == "$.history[1]: 25 afpakken kan niet: niemand heeft 25"
    error = fault_in('{"format": 1}')
    assert error.describe() == str(error) == "$.format: expected a string"
    assert error.describe("de") == "$.format: das lässt sich nicht lesen"


def test_a_seed_shows_in_no_language():
    error = fault_in(f"{HEAD}rules: quick seed: 98798")
    assert not any("98798" in error.describe(language) for language in pk.LANGUAGES)


SAMPLES = [
    f"{HEAD}rules: quick, dice=3, take=exact, tiles=8:1 11:2\nstart: stacks=- / 11, kept=W,"
    " player=0, thrown=15, grill=8, rolling=no\n1. Ann: keep 5, 1 1, steal 11\nscores: 2 0",
    f'version: 3\n{HEAD}seed: 42\noptional_dice: no\n[a "b"]\n'
    "1. Ann: 112445WW W\nresigned: Bob\nend",
    "Spieler: 'Anna', \"Bernd\"\nRunde 1\nAnna nimmt die 24\nBernd: 24\nAnna gibt auf",
    f"{HEAD}rules: house_rules=mine\n\n{HEAD}Endstand: Ann 12, Bob 12\nSieger: Ann",
    "game,name,move,rules\n1,Ann,take 24,quick\n1,Bob,bust,quick\n2,Cy,21,\n2,Dee,22,",
]
PIECES = [*' \n,;:#="\\/-.019W\x00', "99", "\n\n", "x" * 101, "end\n", "yes", "players: "]


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_every_fault_of_a_typed_sheet_is_told_in_each_language_and_without_python(sample):
    rng, faults = random.Random(sample), []
    for _ in range(500):
        at = rng.randrange(len(sample))
        text = sample[:at] + rng.choice(["", *PIECES]) + sample[at + rng.choice([0, 1, 1, 3, 9]) :]
        list(records.read(io.StringIO(text), on_error=faults.append))
        try:
            records.loads(text)
        except pk.ParseError as error:
            faults.append(error)
    assert len(faults) > 300
    for error in faults:
        assert not re.search(r"records\.|=True|=\[", error.describe())
        assert not re.search("nicht lesen|line |must | the ", error.describe("de")), str(error)


@pytest.mark.parametrize("above", ["end\n", "end\n\n", "\n"])
@pytest.mark.parametrize(
    "title", ["Nimm 2", "Uitslag maart", "Sieger der Herzen", "Abandon", "Runde 2"]
)
def test_a_title_in_the_new_words_stays_the_title_of_its_game(title, above):
    first, second = records.read(io.StringIO(f"{HEAD}take 24\n{above}{title}\n{HEAD}"))
    assert (first.result, first.game.ply, second.tags) == (None, 1, {"title": title})


def test_labels_need_no_name():
    game = records.loads(f"{HEAD}24 nehmen\n24 afpakken\nTour raté\n4. 25 pakken")
    assert list(map(str, game.history)) == ["take 24", "steal 24", "bust", "take 25"]

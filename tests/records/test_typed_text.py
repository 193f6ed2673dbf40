"""Text as people type and save it."""

import pickle
import re
import unicodedata

import pytest
from hypothesis import given

import pickomino as pk
from pickomino import records, testing

from helpers import refused

CLEAN = """\
players: Zoë, "Bob, Jr."
rules: quick

1. Zoë: 112335WW W, 123445 4, 445W 5, take 23
2. "Bob, Jr.": 11234555 5, 12333 3, 35 bust
"""
ACTIONS = (
    "roll,throw 112335WW,keep W,roll,throw 123445,keep 4,roll,throw 445W,keep 5,take 23,"
    "roll,throw 11234555,keep 5,roll,throw 12333,keep 3,roll,throw 35,bust"
)


def after(game, actions):
    for text in filter(None, actions.split(",")):
        game = game.apply(pk.parse_action(text))
    return game


GAME = after(pk.new_game(["Zoë", "Bob, Jr."], rules="quick", manual_dice=True), ACTIONS)


def in_turns(change):
    return re.sub(r"(?m)(?<=[ë\"]:).*", lambda steps: change(steps[0]), CLEAN)


TYPINGS = {
    "clean": CLEAN,
    "no last line end": CLEAN.rstrip(),
    "BOM in a str": "\ufeff" + CLEAN,
    **{f"line end {end!r}": CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\v", "\u2028")},
    "capitals": CLEAN.upper().replace('ZOË, "BOB, JR."', 'Zoë, "Bob, Jr."'),
    "lower case": in_turns(str.lower).replace("1. Zoë", "1. zoë"),
    "dice unsorted": CLEAN.replace("112335WW", "W53W2131"),
    "dice spaced": in_turns(lambda s: re.sub(r"(?<=[1-5W])(?=[1-5W]+ )", " ", s)),
    "dice in groups": CLEAN.replace("112335WW", "11 2 33 5 WW"),
    "all kept dice": CLEAN.replace("WW W", "WW WW").replace("555 5", "555 555"),
    "verbs": CLEAN.replace("123445 4", "roll 123445 keep 4").replace("445W 5", "throw 445W, 5"),
    "steps apart": CLEAN.replace("445W 5", "roll, 445W, keep 5").replace("35 bust", "35, bust"),
    "six for the worm": CLEAN.replace("W", "6"),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "tight": in_turns(lambda s: s.replace(", ", ",").strip()).replace("1. ", "1."),
    "airy": CLEAN.replace(":", " : ").replace("W,", "W , ").replace("1.", "1 ) "),
    "semicolons": in_turns(lambda s: s.replace(",", ";")).replace("Zoë,", "Zoë;"),
    "trailing separators": re.sub(r"(?<=.)\n", ";;\n", CLEAN) + "end;;",
    "full stops": in_turns(lambda s: s + ".") + "End.",
    "curly quotes": CLEAN.replace('"B', "\u201cB").replace('."', ".\u201d"),
    "German quotes": CLEAN.replace('"B', "\u201eB").replace('."', ".\u201c"),
    "single quotes": CLEAN.replace('"B', "\u2018B").replace('."', ".\u2019"),
    "blank lines and indents": "\n \n" + CLEAN.replace("\n", "  \n\n\t "),
    "comment after a last comma": CLEAN.replace('."\nrules', '.", # two\nrules'),
    "comments": "# seed: 1\n" + CLEAN.replace("\n", " # a, b: c # d\n"),
    "no names on turns": CLEAN.replace("Zoë:", "").replace('"Bob, Jr.":', ""),
    "next turn prepared": CLEAN + "3. Zoë:",
    "headers swapped": "rules = Quick\n" + CLEAN.replace("rules: quick", ""),
    "options": CLEAN.replace("quick", "jesta; Penalty needs-worm = No, take=BEST"),
    "options alone": CLEAN.replace("quick", "flip_returned=yes"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "decomposed on one line": CLEAN.replace("1. Zoë", "1. Zoe\u0308"),
    "versioned": f"Version: 1\n{CLEAN}end # of the game",
    **{
        f"title {title}": f"{title}\n=====\n{CLEAN}"
        for title in (
            "Friday night",
            "Pickomino: the rematch",
            "HECKMECK: Runde 2",
            "Game 3: at Zoë's",
            "Friday 19:30",
            "1. Januar 2026",
            "25.12.2026",
            "Dice night",
            "Rolls of the year",
            "The rules of the house",
        )
    },
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16-le", "utf-16-be")},
    **{
        f"marked {name}": ("\ufeff" + CLEAN).encode(name)
        for name in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "bytearray": bytearray(CLEAN.encode()),
    "JSON in UTF-16": f"\r\n {records.dumps(GAME)}".encode("utf-16"),
    "typeset JSON": records.dumps(GAME).replace('"', "\u201d").replace(": ", ":\xa0"),
}


@pytest.mark.parametrize("text", TYPINGS.values(), ids=TYPINGS)
def test_the_same_game(text):
    assert records.loads(text) == GAME


def test_the_writer_gives_the_clean_form():
    assert records.dumps(GAME, format="text") == f"version: 1\n{CLEAN}end\n"


def test_names_as_typed():
    typed = 'players:  Mary\xa0 Ann ,\'t Hart, "\\U{E9}\\\u201d e\u0301", O\u2019Neil#, Bob\n'
    names = ("Mary Ann", "'t Hart", 'é" é', "O\u2019Neil")
    assert records.loads(typed).names == names
    assert records.loads("players: O\u2019Neil, B\n1. o'neil: roll").ply == 1


def test_custom_rules_and_start():
    game = records.loads(
        "players: A, B, C\nrules: dice=3, tiles=8:1 9 : 2 10:3 11:4\n"
        "start: stacks=10 9 / \u2013 / -, grill=8, player=2, kept=w, thrown=3 4, rolling=false"
    )
    rules = pk.Rules(dice=3, tiles={8: 1, 9: 2, 10: 3, 11: 4})
    assert game.state == pk.State.setup(
        [[10, 9], [], []], grill=[8], player=2, kept="W", thrown="34", rules=rules
    )
    assert records.loads("players: A, B\nstart: player=1").state == pk.State.setup(
        [[], []], player=1
    )


HEAD = "players: Ann, Bob\n"
TURN = "1. Ann: WWWWW111 W, take 25\n"
REMARK = """ (a remark can go after a '#', and a tag like [name "text"])"""
PRESET = (
    "this names a preset: add 'rules: quick' or 'rules: standard',"
    """ or put a title in quotes, as in 'title: "..."'"""
)
NO_TURN = (
    "expected a turn like '2. Bob: take 24' (a remark can go after a '#',"
    " and the next game's title after 'title:')"
)
IN_ORDER = "; list the players in the order of play"
FIRST = (
    "a header like 'players: Ann, Bob' must come first, or write a result alone as"
    " 'scores: Ann 8, Bob 5'"
)
UNCLEAR = "it is unclear where a name ends: put quotes round one that holds , ; or :"
BACKSLASH = r"in quotes, a backslash must start \", \\ or a character's code like \u{e9}"
MISTAKES = [
    (
        HEAD + TURN + "2. Bob: roll\n2. 11111111",
        4,
        1,
        "turn 2 has not ended in a take, steal or bust",
    ),
    (HEAD + "1. 111 bust", 2, 4, "the throw '111' has 3 dice, but 8 are left to roll"),
    ("players: Ann, Bob; Cleo", 1, 18, UNCLEAR),
    (HEAD + "seed: 1X", 2, 7, "the seed must be a whole number, in digits alone"),
    ("Xplayers: Ann, Bob", 1, 1, f"unknown header 'xplayers': did you mean 'players'?{REMARK}"),
    (" \n", 1, 1, "the record is empty"),
    (f"{HEAD}1. 1\0".encode(), 2, 4, r"'\x00' is not a face: use 1 to 5, or W for the worm"),
    ("Friday\n\n", 1, 1, FIRST),
    (f"date: 1\n1. Spieltag\n{HEAD}", 2, 1, "a title goes above the headers, or after 'title:'"),
    (
        '[{"a": 1}]',
        1,
        1,
        "JSON records stand one after another, with no list or comment round them",
    ),
    (f"\n {TURN}{HEAD}", 2, 2, FIRST),
    (f"1. TAKE 25\n{HEAD}", 1, 1, FIRST),
    ("x\n" * 21 + HEAD, 1, 1, FIRST),
    *(
        (f"{key} quick\n{HEAD}", 1, 1, PRESET)
        for key in ("ruels:", "house rules:", "mode :", "Rules")
    ),
    (f"{HEAD}Ruels: quick", 2, 1, f"unknown header 'ruels': did you mean 'rules'?{REMARK}"),
    (f"{HEAD}sede 42 or so", 2, 1, f"unknown header 'sede': did you mean 'seed'?{REMARK}"),
    (f"{HEAD}Rules quick", 2, 1, f"write this header as 'rules: ...'{REMARK}"),
    (f"{HEAD}Regln: quick", 2, 1, f"unknown header 'regln': did you mean 'regeln'?{REMARK}"),
    (f"seed 7\n{HEAD}", 1, 1, "write this header as 'seed: ...'"),
    (
        f"{HEAD}tie break: shared",
        2,
        1,
        f"an option belongs in the rules header, as in 'rules: tie_break=...'{REMARK}",
    ),
    (f"{HEAD}What a night", 2, 1, NO_TURN),
    (f"{HEAD}Ann: bust\ntke it", 3, 1, f"{NO_TURN}; did you mean 'take'?"),
    (f'{HEAD}[a "\\x"]', 2, 1, BACKSLASH),
    (
        "players: " + "1," * 4000,
        1,
        10,
        "a game needs 2 to 7 players: put commas between their names",
    ),
    (HEAD * 2, 2, 1, "another game starts here: use records.read for a file of several"),
    (f"{HEAD}seed: 1\nseed: 1", 3, 1, "the header 'seed' is given twice"),
    (f"{HEAD}{TURN}Seed : 1", 3, 1, "headers must come before the turns"),
    (f"{HEAD}{TURN}What a night", 3, 1, NO_TURN),
    (f"{HEAD}end\n{TURN}", 3, 1, "nothing may follow 'end': move that to the bottom"),
    (
        f"version: 1\n{HEAD}{TURN}",
        3,
        1,
        "the file is cut off: a record with a version header closes with a line 'end'",
    ),
    (
        "version: 5\nnew: 1",
        1,
        10,
        "this release reads versions 1 to 4, not version 5; upgrade pickomino",
    ),
    ("version: one", 1, 10, "the version must be a whole number, in digits alone"),
    ("players:", 1, 9, "a game needs 2 to 7 players: put commas between their names"),
    ("players: Ann,,Bob", 1, 10, "a name cannot be blank"),
    ('players: Ann, ""', 1, 10, "a name cannot be blank"),
    ("players: Lee, Ann; Kim, Bob", 1, 18, UNCLEAR),
    ("players: Ann, Bob seed: 1", 1, 23, UNCLEAR),
    ('players: Ann,"Bob', 1, 14, "a name that opens with a quote must close with one"),
    (r'players: "A\nn", Bob', 1, 10, BACKSLASH),
    (r'players: "\u{110000}", Bob', 1, 10, BACKSLASH),
    (r'players: "\u{1b}", Bob', 1, 10, r"the name '\x1b' holds a control character"),
    (f"{HEAD}rules: qiuck", 2, 8, "there is no preset 'qiuck': did you mean 'quick'?"),
    (f"{HEAD}rules: quick, jesta", 2, 15, "expected a setting in the form name=value"),
    (f"{HEAD}rules: stael=never", 2, 8, "unknown setting 'stael': did you mean 'steal'?"),
    (f"{HEAD}rules: steal=nevr", 2, 8, "steal cannot be 'nevr': did you mean 'never'?"),
    (f"{HEAD}rules: dice=9,  dice=9", 2, 17, "dice is given twice"),
    (f"{HEAD}rules: dice=9=9", 2, 8, "the value must be a whole number, in digits alone"),
    (f"{HEAD}rules: flip_returned=1", 2, 8, "the value must be true or false"),
    (f"{HEAD}rules: tiles=9:1 9:2", 2, 8, "tile 9 is given twice"),
    (f"{HEAD}rules: tiles=x:1", 2, 8, "a tile's number must be a whole number, in digits alone"),
    (
        f"{HEAD}rules: tiles=9:1:1",
        2,
        8,
        "a tile's worms, after its number and a colon, must be a whole number, in digits alone",
    ),
    (f"{HEAD}seed: 4 2", 2, 7, "the seed must be a whole number, in digits alone"),
    (f"{HEAD}seed: \u0664", 2, 7, "the seed must be a whole number, in digits alone"),
    (f"{HEAD}seed: {'9' * 100}", 2, 7, "a seed must be from 0 to 2**256 - 1"),
    (f"{HEAD}seed: {'9' * 101}", 2, 7, "the seed has more than 100 digits"),
    (f"{HEAD}start: grill=", 2, 8, "write '-' for no tiles"),
    (f"{HEAD}start: grill=21-36", 2, 8, "a tile must be a whole number, in digits alone"),
    (f"{HEAD}start: stacks=21/21", 2, 8, "tile 21 is on the table more than once"),
    (f"{HEAD}start: stacks=-/-/-", 2, 8, "3 players need 3 names, not 2"),
    (f"{HEAD}2. roll", 2, 1, "this is turn 1, not turn 2"),
    (f"{HEAD}{TURN}{TURN}", 3, 3, "it is the turn of 'Bob', not 'Ann'"),
    (f"{HEAD}1. Bob: roll", 2, 3, f"it is the turn of 'Ann', not 'Bob'{IN_ORDER}"),
    (f"{HEAD}{TURN}2. Ann: roll", 3, 3, "it is the turn of 'Bob', not 'Ann'"),
    ("players: Ann, ANN\n1. ANN: roll", 2, 3, f"it is the turn of 'Ann', not 'ANN'{IN_ORDER}"),
    (f'{HEAD}1. "Ann: roll', 2, 3, "it is the turn of 'Ann', not '\"Ann'"),
    (f"{HEAD}1. WWWWW111 W\n2. roll", 3, 1, "turn 1 has not ended in a take, steal or bust"),
    (
        f"{HEAD}1. WWWWW111 W, take 25, roll",
        2,
        25,
        "the turn has ended, so the next needs a line of its own",
    ),
    (f"{HEAD}1. WWWWW111 W take 25", 2, 4, "a comma must come before 'take'"),
    (f"{HEAD}1. WWWWW11 1", 2, 4, "the throw '11WWWWW' has 7 dice, but 8 are left to roll"),
    (f"{HEAD}1. WWWWW111W", 2, 4, "the throw '111WWWWWW' has 9 dice, but 8 are left to roll"),
    (f"{HEAD}1. WWWWW117 W", 2, 4, "'7' is not a face: use 1 to 5, or W for the worm"),
    (
        f"{HEAD}1. WWWWW111 11",
        2,
        4,
        "'11' is not all the dice of one face: write the face kept once",
    ),
    (f"{HEAD}1. WWWWW111 W, tke 25", 2, 16, "'tke 25' is not an action: did you mean 'take'?"),
    (
        f"{HEAD}seed: 42\n1. 112445W5 W",
        3,
        4,
        "the throw 1124455W is not the one that the seed gives",
    ),
    (f"{HEAD}1. {'1' * 101}", 2, 4, "the step is over 100 characters long"),
    (f"{HEAD}1. {'7' * 100}", 2, 4, "'7' is not a face: use 1 to 5, or W for the worm"),
    (f"{HEAD}1. {'1' * 9998}", 2, 1, "the line is over 10,000 characters long"),
]


@pytest.mark.parametrize(("text", "line", "column", "cause"), MISTAKES, ids=range(len(MISTAKES)))
def test_mistakes_say_where_and_why(text, line, column, cause):
    with refused(pk.ParseError, f"line {line}, column {column}: {cause}"):
        records.loads(text)


def test_input_just_within_the_limits():
    assert records.loads("x\n" * 20 + HEAD + "1. roll #".ljust(10_000, "x")).ply == 1


@pytest.mark.parametrize(
    ("steps", "column", "action", "reason"),
    [
        ("WWWWW111 W,  take 24", 17, pk.Take(24), "higher_tile_available"),
        ("WWWWW111 bust", 4, pk.Bust(), "must_keep"),
        ("WWWWW111, 112 2", 14, pk.Roll(), "must_keep"),
        ("WWWWW111, 12", 14, pk.Roll(), "must_keep"),
        ("WWWWWWWW W, 1 1", 16, pk.Roll(), "no_dice_left"),
    ],
)
def test_an_illegal_step_is_a_parse_error_with_a_reason(steps, column, action, reason):
    with pytest.raises(pk.ParseError, match=f"^line 2, column {column}: cannot {action}") as caught:
        records.loads(f"{HEAD}1. {steps}")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, pk.IllegalActionError)
    assert (error.action, error.reason) == (action, reason)


@pytest.mark.parametrize(
    ("before", "text", "actions"),
    [
        ("", " # nothing", ""),
        ("", "1 1 2 2 3 3 4 4", "roll,throw 11223344"),
        ("", "112233 44", "roll,throw 11223344"),
        ("roll", "11223344 4", "throw 11223344,keep 4"),
        ("roll,throw 11223344", "4", "keep 4"),
        ("roll,throw 11223344", "44, bust, roll", "keep 4,bust,roll"),
        ("roll,throw 11111122,keep 1", "3 5", "roll,throw 35"),
        ("roll,throw 11111112,keep 1", "5 5", "roll,throw 5,keep 5"),
        ("roll,throw 11111112,keep 1", "5, 5", "roll,throw 5,keep 5"),
        ("roll,throw 11111112,keep 1", "Ann: bust\n2. Bob: roll", "bust,roll"),
        ("roll,throw 11111112,keep 1,bust", "2. Bob: roll", "roll"),
    ],
)
def test_apply_text(before, text, actions):
    game = after(pk.new_game(["Ann", "Bob"], manual_dice=True), before)
    assert records.apply_text(game, text) == after(game, actions)


def test_apply_text_keeps_to_the_limit_on_a_line():
    with refused(pk.ParseError, "line 2, column 1: the line is over 10,000 characters long"):
        records.apply_text(pk.new_game(2), "roll\n" + "W" * 10_001)


def test_apply_text_with_a_seed():
    game = pk.new_game(2, seed=42)
    for text in ("112445WW W", "roll, keep W", "roll, W", "roll, 112445WW W"):
        assert records.apply_text(game, text) == after(game, "roll,keep W")


def test_a_name_ties_its_line_to_one_turn():
    with pytest.raises(pk.ParseError, match="needs a line of its own"):
        records.apply_text(pk.new_game(["A", "B"], manual_dice=True), "A:11111111 1, bust, roll")


@given(testing.games())
def test_a_records_turns_can_be_applied_one_by_one(game):
    noted = records.loads(records.dumps(game, format="text").split("\n\n")[0] + "\nend")
    for line in records.dumps(game, format="text").split("\n\n")[1].split("\n")[:-2][:20]:
        noted = records.apply_text(noted, line)
    assert noted.history == game.history[: noted.ply]
    assert len(list(noted.turns())) == min(20, len(list(game.turns())))


def test_escapes_at_their_edges():
    game = records.loads(r'players: "X,", "\u{10ffff}"')
    assert game.names == ("X,", "\U0010ffff")
    assert records.dumps(game, format="text").splitlines()[1] == r'players: "X,", "\u{10ffff}"'

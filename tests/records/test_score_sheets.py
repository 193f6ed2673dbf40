"""Sheets as people keep them: endings alone, titles, remarks, and what other programs add."""

import io

import pytest

import pickomino as pk
from pickomino import records

HEAD = "players: Ann, Bob, Cy\n"
TURNS = ["Ann: take 24", "Bob: steal 24", "Cy: WWWWW111 W, take 25", "Ann: bust"]


def numbered(pattern, turns=TURNS):
    return "".join(f"{pattern.format(n=n + 1, r=n // 3 + 1)}{t}\n" for n, t in enumerate(turns))


def each_line(pattern, text):
    return "".join(f"{pattern.format(line)}\n" for line in text.splitlines())


def record_of(text, **options):
    (record,) = records.read(
        io.StringIO(text) if isinstance(text, str) else io.BytesIO(text), **options
    )
    return record


BODY = numbered("{n}. ")
CLEAN = HEAD + BODY
GAME = pk.new_game(["Ann", "Bob", "Cy"], manual_dice=True, optional_dice=True)
for step in ["take 24", "steal 24", "roll", "throw WWWWW111", "keep W", "take 25", "bust"]:
    GAME = GAME.apply(pk.parse_action(step))
CELLS = ["1,Ann,take 24", "2,Bob,steal,24", "3,Cy,WWWWW111 W,take 25", "4,Ann,bust"]
CSV = "\n".join(["players,Ann,Bob,Cy", ",,,", "Turn,Player,Move", *CELLS, "total,0,1,2"])

SAME_GAME = {
    "clean": CLEAN,
    **{
        f"players {names!r}": f"players: {names}\n{BODY}"
        for names in [
            "Ann, Bob and Cy",
            "Ann, Bob, and Cy",
            "Ann; Bob & Cy",
            "Ann and Bob and Cy",
            "Ann vs. Bob vs Cy",
            "Ann / Bob / Cy",
            "Ann, Bob und Cy",
            "Ann\tBob \t Cy",
            "Ann\tBob\tand\tCy",
            '"Ann", "Bob" and "Cy"',
            '"Ann, Bob, Cy"',
        ]
    },
    **{
        f"numbers {pattern!r}": HEAD + numbered(pattern)
        for pattern in [
            *("", "- ", "• ", "{n} ", "{n}\t", "{n} - ", "({n}) ", "{n}.0,", "{n}.,", "{r}. "),
            *("Turn {n}: ", "turn {n} - ", "Turn {n} ", "Round {r}: "),
        ]
    },
    "round headings": HEAD + "Round 1\n{}\n{}\n{}\n\nROUND 2:\n{}".format(*TURNS),
    "no names": HEAD + "take 24\nsteal 24\nWWWWW111 W, take 25\nbust",
    "no colons": CLEAN.replace("Ann:", "ann").replace("Bob:", "Bob -").replace("Cy:", "Cy,"),
    "sentences": HEAD + "Ann takes 24\nBob stole 24\nCy: WWWWW111 kept W, Took 25\nAnn busts.",
    "dice with commas": CLEAN.replace("WWWWW111", "W,W,W,W,W,1,1,1"),
    **{
        f"closing {line!r}": CLEAN + line
        for line in [
            "Final scores: Ann 0, Bob 1, Cy 2",
            "Result: 0-1-2.",
            "Cy: 2 worms; ann: 0 worms and Bob: 1 worm",
            "Ann (0) Bob (1) Cy (2)",
            "scores: 0, 1, 2\nend",
            "end\nscores = 0 1 2",
        ]
    },
    "running score": CLEAN.replace("3.", "score: 0 1 0\n3."),
    "spreadsheet": CSV,
    "spreadsheet with semicolons": "sep=;\n" + each_line(";{};;", CSV.replace(",", ";")),
    "spreadsheet with tabs": CSV.replace(",", "\t"),
    "spreadsheet with all in quotes": each_line('"{}"', CSV.replace(",", '","')),
    "spreadsheet of one column": each_line('"{}",,', CLEAN),
    "markdown table": HEAD
    + "|---|---|\n"
    + each_line("| {} |", "\n".join(CELLS).replace(",", " | ")),
    "quoted mail": each_line("> {}", CLEAN),
    "tab before a colon": CLEAN.replace(":", "\t:"),
    "code block": f"```text\n{CLEAN}```",
    "bold": CLEAN.replace("players:", "**players:**").replace("Bob:", "**Bob**:"),
    "rules between lines": f"{HEAD}-----\n{BODY}=====",
    "direction marks": each_line("\u200e{}\u200f", CLEAN),
    "chat with a score-keeper": each_line("[25.12.26, 19:30:05] Dee: {}", f"{CLEAN}# phew\nend"),
    "chat by date": each_line("12/25/26, 7:30 PM - Dee: {}", CLEAN),
    "chat with nicknames": each_line("[19:30] <dee> {}", CLEAN),
    "chat among the players": each_line("[19:30] {}", "\n".join([f"Ann: {HEAD}".strip(), *TURNS])),
}


@pytest.mark.parametrize("text", SAME_GAME.values(), ids=SAME_GAME)
def test_the_same_game(text):
    assert records.loads(text) == record_of(text).game == GAME


@pytest.mark.parametrize(
    "title",
    [
        "Played at Ann's",
        "Speed night",
        "Stadt Köln Meisterschaft",
        "Start of the season",
        "Players night out",
        "Rule of thumb",
        "Speed night: part 2",
        "Game #3",
        "C# club",
        "2026 Championship",
        "Round 2",
    ],
)
def test_a_title_that_merely_resembles_something_else(title):
    assert record_of(f"{title} \n{CLEAN}") == records.Record(GAME, tags={"title": title})


def test_tags_and_comments_and_what_they_belong_to():
    text = f"""
        # Rain outside
        Friday night   # the third
        at Ann's
        Event: Club night #3
        title: a rematch
        [table "by the \\"window\\" # 2"]
        ["key with spaces" ""]  # empty
        {HEAD}DATE = 2026-11-06
        1. {TURNS[0]}
        2. {TURNS[1]}  # with the last die
        #
        # steal 24 was forced, in a way

        # under quick rules it would be over
        3. {TURNS[2]} # take 24
        4. {TURNS[3]}
        5. Bob: # still to come
        end # for now
    """
    record = record_of(text)
    assert record.game == GAME
    assert record.tags == {
        "title": "Friday night\nat Ann's\na rematch",
        "event": "Club night #3",
        "table": 'by the "window" # 2',
        "key with spaces": "",
        "date": "2026-11-06",
    }
    assert record.comments == {
        0: "Rain outside\nthe third\nempty",
        2: "with the last die\nsteal 24 was forced, in a way\nunder quick rules it would be over",
        3: "take 24",
        4: "still to come\nfor now",
    }
    for form in ("text", "json"):
        assert record_of(records.dumps(record, format=form)) == record


def test_the_cures_for_remarks_that_read_like_rules_or_turns():
    record = record_of(f'title: "House rules - quick"\n{HEAD}# "1. take 24"\n# "rules: quick"')
    assert record.tags == {"title": "House rules - quick"}
    assert record.comments == {0: '"1. take 24"\n"rules: quick"'}


def test_a_title_may_name_the_rules_that_a_header_gives():
    record = record_of(f"Quick rules tonight\n# quick\nrules: quick\n{HEAD}")
    assert (record.game.state.rules, record.comments) == (pk.PRESETS["quick"], {0: "quick"})


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('players: Ann, "Bob and Cy"', ("Ann", "Bob and Cy")),
        ("version: 1\nplayers: Ann, Bob and Cy\nend", ("Ann", "Bob and Cy")),
        ("version: 1\nplayers: - Ann, Bob\tCy, ZoÃ«\nend", ("- Ann", "Bob Cy", "ZoÃ«")),
        ('players: Sandy, R&D, "ZoÃ«"', ("Sandy", "R&D", "ZoÃ«")),
        ('players:,"Lee, Ann",Bob\n1,"Lee, Ann",bust\n"2","Bob","bust"', ("Lee, Ann", "Bob")),
        ('"players: ""Lee, Ann"", Bob"\n"1. ""Lee, Ann"": bust"', ("Lee, Ann", "Bob")),
        ('players: "#1", Bob\n"#1": bust # no number', ("#1", "Bob")),
        ("players: Date, Total\nDate: bust\nTotal: take 24", ("Date", "Total")),
        ("players: Zoe\u0308, Bob\n1,Zoe\u0308,bust", ("Zoë", "Bob")),
        ("players: Take, 24\n1. take 24\n2. 24: steal 24", ("Take", "24")),
        ("players: Ann and Bob, Cy and Dee", ("Ann and Bob", "Cy and Dee")),
        ("players: İsmail, Bob\nismail: bust\nscores: ISMAIL 0, Bob 0", ("İsmail", "Bob")),
        ("Spieler;Ann;Bob\n1;Ann;bust", ("Ann", "Bob")),
        ('Spieler;"Lee; Ann";Bob', ("Lee; Ann", "Bob")),
        ("players: Van, Die\nVan takes 26\nDie steals 26 from Van", ("Van", "Die")),
        ("players: Ann\tLee, Cy", ("Ann Lee", "Cy")),
        ("players: Ann, Ann Lee\nAnn bust\nann lee: bust\nAnn bust", ("Ann", "Ann Lee")),
    ],
)
def test_names_that_could_be_mistaken(text, names):
    assert records.loads(text).names == names


RULES_ABOVE = "this reads like rules: give them as in 'rules: quick', or a title as 'title: ...'"
FIRST = (
    "a header like 'players: Ann, Bob' must come first, or write a result alone as"
    " 'scores: Ann 8, Bob 5'"
)
EVERY_SCORE = "give each player's score once, as in 'scores: Ann 4, Bob 3'"
OVER = f"{HEAD}start: grill=21\n1. take 21\n"
MISTAKES = [
    *(
        (f"{title}\n{CLEAN}", 1, 1, RULES_ABOVE)
        for title in [
            "House rules - none",
            "steal = never",
            "Friday (no stealing)",
            "Forced steal tonight",
            "with flip_returned",
        ]
    ),
    (f"{HEAD}bust\nVan takes 26", 3, 1, "it is the turn of 'Bob', not 'Van'"),
    (
        "players: Ann, Bob and Cy\nbust\nBob and Cy: bust",
        3,
        1,
        "it is the turn of 'Bob', not 'Bob and Cy'",
    ),
    (f"Ann: take 24\n{HEAD}", 1, 1, FIRST),
    (f"take 24\n{HEAD}", 1, 1, FIRST),
    (f"Turn 1 - take 24\n{HEAD}", 1, 1, FIRST),
    ("players: Ann Bob", 1, 10, "a game needs 2 to 7 players: put commas between their names"),
    (f'[rules "quick"]\n{HEAD}', 1, 1, "write this header as 'rules: ...'"),
    (f'date: 1\n[date "2"]\n{HEAD}', 2, 1, "the tag 'date' is given twice"),
    (f"{CLEAN}date: today", 6, 1, "headers must come before the turns"),
    (f'{CLEAN}[a "b"]', 6, 1, "headers must come before the turns"),
    (f"{HEAD}Dee: take 24", 2, 1, "it is the turn of 'Ann', not 'Dee'"),
    (f"{HEAD}1. Ann Lee: take 24", 2, 3, "it is the turn of 'Ann', not 'Ann Lee'"),
    (f"{HEAD}Ann Lee: take 24", 2, 1, "it is the turn of 'Ann', not 'Ann Lee'"),
    (f"{HEAD}1. Anna take 24", 2, 3, "it is the turn of 'Ann', not 'Anna'"),
    (f"{HEAD}12345678) bust", 2, 1, "this is turn 1, not turn 12345678"),
    (
        f"{HEAD}1. Ann: 11223WWW W, 24",
        2,
        21,
        "write 'take 24' or 'steal 24' for a tile, or all 5 dice",
    ),
    (
        f"{HEAD}1. 1, 1, 2, 3, 3, 5, W, W W",
        2,
        4,
        "the throw '1' has 1 dice, but 8 are left to roll;"
        " write a throw's dice together, without commas",
    ),
    (f"{HEAD}1. bust\n1. bust\n2. bust", 4, 1, "this is round 1, not round 2"),
    (f"{HEAD}1. bust\n2. bust\n2. bust", 4, 1, "this is turn 3, not turn 2"),
    (f"version: 1\n{HEAD}1. bust\n1. bust\nend", 4, 1, "this is turn 2, not turn 1"),
    (f"{HEAD}bust\nRound 1", 3, 1, "round 1 cannot start here, in round 1"),
    (f"{HEAD}Round 2", 2, 1, "round 2 cannot start here, in round 1"),
    (f"{HEAD}bust, bust", 2, 7, "the turn has ended, so the next needs a line of its own"),
    (
        f"{CLEAN}Scores: Ann 0, Bob 2, Cy 2",
        6,
        1,
        "this says Ann 0, Bob 2, Cy 2, but the lines above give Ann 0, Bob 1, Cy 2:"
        " correct the score or the turn",
    ),
    (f"{CLEAN}Scores: 0, 1", 6, 1, f"there is no score for 'Cy': {EVERY_SCORE}"),
    (
        f"{CLEAN}Scores: Ann 0, Bob 1, Cy 2, Dee 0",
        6,
        1,
        "'Dee' is not among the players, who are 'Ann', 'Bob', 'Cy'",
    ),
    (f"{CLEAN}Scores: Ann, Bob 1, Cy 2", 6, 1, EVERY_SCORE),
    (
        f"{CLEAN}Winner: Cy",
        6,
        1,
        "this names a winner, but tiles are left on the grill: a turn is missing",
    ),
    (f"{OVER}Winner: Bob", 4, 1, "by the lines above, the game is won by 'Ann'"),
    (f"{OVER}Winners: Ann and Bob", 4, 1, "by the lines above, the game is won by 'Ann'"),
    (f"{HEAD}seed: 1\n1. take 24", 3, 4, "cannot take 24: a turn begins with a roll"),
    (
        f"{HEAD}seed: 1\noptional_dice: yes",
        3,
        16,
        "optional dice need manual_dice=True: a seed gives every throw",
    ),
    (f"{CLEAN}\n{CLEAN}", 7, 1, "another game starts here: use records.read for a file of several"),
]


@pytest.mark.parametrize(("text", "line", "column", "cause"), MISTAKES, ids=range(len(MISTAKES)))
def test_nothing_is_dropped_or_guessed(text, line, column, cause):
    with pytest.raises(pk.ParseError) as caught:
        records.loads(text)
    assert str(caught.value) == f"line {line}, column {column}: {cause}"
    assert (caught.value.line, caught.value.column) == (line, column)


def test_a_score_goes_to_the_longest_name_that_fits():
    sheet = "players: Ann, Mary Ann\n1. take 21\n2. take 25\n"
    assert records.loads(f"{sheet}scores: Mary Ann 2, Ann 1").scores() == (1, 2)


def test_a_chats_nickname_is_never_the_mover():
    game = records.loads(f"{HEAD}[19:30] <Bob> take 24")
    assert game.state.stacks == ((24,), (), ())


def test_a_column_counts_what_was_tidied_away():
    with pytest.raises(pk.ParseError) as plain:
        records.loads(f"{HEAD}1. Ann: take 99")
    with pytest.raises(pk.ParseError) as quoted:
        records.loads(f"{HEAD}> > 1. Ann: take 99")
    assert quoted.value.column == plain.value.column + len("> > ")


def test_players_without_their_colon_are_no_title():
    with pytest.raises(pk.ParseError, match="line 1"):
        records.loads(f"players Dee, Eve\n{HEAD}")


def test_a_winner_is_checked():
    assert records.loads(f"{OVER}Won by ann!").winners() == (0,)


def test_dice_are_optional_only_where_a_turn_has_none_or_a_header_says_so():
    assert not records.loads(f"{HEAD}1. WWWWW111 W, take 25\n2. 11111111 1, bust").optional_dice
    assert not records.loads(f"{HEAD}start: kept=1\n1. bust").optional_dice
    assert records.loads(f"{HEAD}1. WWWWW111 W, take 25\n2. bust").ply == 5
    assert records.loads(f"{HEAD}optional dice: yes").optional_dice


def test_apply_text_takes_endings_alone_only_with_optional_dice():
    assert records.apply_text(GAME.at(0), "takes 24, steal 24\n" + "\n".join(TURNS[2:])) == GAME
    with pytest.raises(pk.IllegalActionError, match="a turn begins with a roll"):
        records.apply_text(pk.new_game(2, manual_dice=True), "take 24")


def test_a_bold_title_and_comments_on_both_sides_of_an_empty_turn():
    record = record_of(f"**Friday**\n{HEAD}1. bust # one\n2. # two")
    assert (record.tags, record.comments) == ({"title": "Friday"}, {1: "one\ntwo"})

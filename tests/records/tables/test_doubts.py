"""What a doubt asks, what its answers give, and what is told of the parts that are left out."""

import io
import json
import pickle
import shlex

import pytest

import pickomino as pk
from pickomino import records

from helpers import refused
from helpers.spreadsheets import as_file, as_workbook, doubt_in, games_in, records_in, season

ONE, TWO = "Ann 9, Bob 7", "Ann 9, Bob 7 / Ann 3, Bob 12"
JANUARY, FEBRUARY = "Date;Ann;Bob\n5.1.;9;7", "Date;Ann;Bob\n5.2.;3;12"
BOTH = "Date;Ann;Bob\n5.1.;9;7\n5.2.;3;12"
LONG = "Game;Name;Worms\n1;Ann;9\n1;Bob;7"
TURNS = "name;move\nAnn;take 24\nBob;bust"

# Each has the file, words of its question, the flags of one answer, and the games that this gives.
DOUBTS = [
    (
        "Date;Ann;Bob;Player count\n5.1.;9;7;2",
        "'Player count' a player?",
        '--column "Player count=ignore"',
        ONE,
    ),
    ("Date;Ann;Bob;Spielrunden\n5.1.;9;7;12", "a player?", "--column Spielrunden=ignore", ONE),
    ("Date;Ann;Bob;Cy\n5.1.;9;7;16", "worked out", "--column Cy=player", f"{ONE}, Cy 16"),
    ("Date;Foo;Ann;Bob\n5.1.;16;9;7\n5.2.;15;3;12", "worked out", "--column Foo=ignore", TWO),
    ("Date;Ann;Bob;Foo\n5.1.;9;7;45\n5.2.;3;12;50", "'Foo' a player?", "--column Foo=ignore", TWO),
    (
        "Date;Ann;Bob;Foo\n5.1.;9;7;1,5\n5.2.;3;12;2,5",
        "'Foo' a player?",
        "--column Foo=ignore",
        TWO,
    ),
    ("Date;Ann;Bob;Foo\n5.1.;9;7;30\n5.2.;3;12;20", "more worms than", "--column Foo=ignore", TWO),
    ("Foo;Ann;Bob\n1;9;7\n2;3;12", "'Foo' a player?", "--column Foo=ignore", TWO),
    ("Date;Ann;Bob;\n5.1.;9;7;3", "column D has numbers but no name", "--column D=ignore", ONE),
    ("Date;A;D;\n5.1.;9;7;3", "column D has numbers", "--column '$D=ignore'", "A 9, D 7"),
    ({"A": JANUARY, "B": "Date;Ann;Bob;\n5.2.;3;12;1"}, "column D", "--column 'B!D=ignore'", TWO),
    ("Date;Ann;Bob;-Rounds\n5.1.;9;7;3", "a player?", "--column=-Rounds=ignore", ONE),
    ("Date;Ann;Bob;Notes\n5.1.;9;7;3", "'Notes' a player?", "--column Notes=ignore", ONE),
    (
        as_workbook({"A": "Date;Ann;Bob;Cy\n5.1.;9;7;3"}, hidden_columns="D"),
        "is hidden",
        "--column Cy=ignore",
        ONE,
    ),
    (
        as_workbook({"A": "Name;G1;G2\nAnn;9;3\nBob;7;12"}, hidden_columns="C"),
        "Is it a game?",
        "--column G2=worms",
        TWO,
    ),
    (
        "Name;G1;G2\nAnn;9;3\nBob;7;12\nRounds;5;6",
        "the row 'Rounds' a player?",
        "--rows 4=ignore",
        TWO,
    ),
    ("Name;G1;G2\nAnn;9;3\nBob;7;12\nCy;eh;", "'eh' in place of", "--rows 4=read", TWO),
    (f"{JANUARY}\nFinal;3;12", "the row 'Final' a game?", "--rows 1-3", TWO),
    (f"{JANUARY}\nBeers 'n' all;3;12", "a game?", "--rows 1-2", ONE),
    (f"{JANUARY}\nTotal;9;7\nFinal;3;12", "a game?", "--rows 4=read", TWO),
    (f"{JANUARY}\nTotal;9;7\n;3;12", "is row 4 a game?", "--rows 4=read", TWO),
    (f"{BOTH}\nFoo;3;1\nBar;1;4", "'Foo' a game?", "--rows 1-3", TWO),
    (f"{BOTH}\n;31;", "is row 4 a game?", "--rows 1-3", TWO),
    (f"{BOTH}\n;12;19\n;1;4", "is row 4 a game?", "--rows 4=ignore", f"{TWO} / Ann 1, Bob 4"),
    (f"{BOTH}\n6.2.;1;1\n;9;12", "is row 5 a game?", "--rows 1-4", f"{TWO} / Ann 1, Bob 1"),
    (
        "Date;Ann;Bob\n5.1.;9;7\n;3;12\n;12;19\n\n6.1.;1;4\n" + "7.1.;1;4\n" * 8,
        "row 4",
        "--rows 4=ignore",
        TWO + " / Ann 1, Bob 4" * 9,
    ),
    (
        "Ann;Bob\n4;2\n1;5\n5;7",
        "is row 4 a game?",
        "--rows 1-4",
        "Ann 4, Bob 2 / Ann 1, Bob 5 / Ann 5, Bob 7",
    ),
    ({"A": JANUARY, "B": f"{FEBRUARY}\nFoo;1;4"}, "a game?", "--rows 'B!3=ignore'", TWO),
    (
        "Date;Ann;Bob;;Date;Ann;Bob\n5.1.;9;7;;5.2.;3;12\nFoo;1;4",
        "a game?",
        "--rows A3:C3=ignore",
        TWO,
    ),
    ("Date;Ann;Cy;Bob\n5.1.;9;#REF!;7", "'#REF!' in place of", "--column Cy=player", ONE),
    ("Date;Ann;Cy;Bob\n5.1.;9;gone;7", "'gone' in place of", "--column Cy=player", ONE),
    (f"{LONG}\n1;Cy;gone", "'gone' in place of", "--column Worms=worms", ONE),
    (f"{LONG}\n1;Cy;", "'Cy' has no score", "--rows 4=ignore", ONE),
    (
        "Name;Worms;Name;Worms;Name;Worms\nAnn;9;Bob;7;Cy;\nAnn;3;Bob;12;Cy;0",
        "'Cy' has no score",
        "--column F=worms",
        f"{TWO}, Cy 0",
    ),
    ({"A": f"{LONG}\n1;#N/A;12"}, "a formula has failed with '#N/A'", "--rows 4=ignore", ONE),
    (f"{LONG}\n1;#NV;12", "a formula has failed with '#NV'", "--rows 4=ignore", ONE),
    (
        {
            "A": "Game;Date;Name;Worms\n#REF!;5.1.;Ann;9\n#REF!;;Bob;7\n"
            "#REF!;5.2.;Ann;3\n#REF!;;Bob;12"
        },
        "'#REF!'",
        "--column Game=ignore",
        TWO,
    ),
    (
        "Game;Name;Score;Points\n1;Ann;9;3\n1;Bob;7;1",
        "which column holds",
        "--column Score=worms",
        ONE,
    ),
    ("Date;Name;Ann;Bob\n5.1.;Zoe;9;7", "which column holds", "--column Name=ignore", ONE),
    ("Foo;Ann;Bob\nRain;9;7\nSnow;3;12", "Which are the players?", "--column Foo=game", TWO),
    (";Rain;Snow\nAnn;9;3\nBob;7;12", "Which are the players?", "--column A=name", TWO),
    (";Ann;Bob\nAnn;9;3\nBob;7;12", "Which are the players?", "--column A=name", TWO),
    (
        "Date;What;Ann;Bob\n5.1.;Heckmeck;9;7\n5.2.;Catan;10;8",
        "which game was played",
        "--column What=game",
        ONE,
    ),
    (
        "Game;Ann;Bob\nHeckmeck;9;7\nCatan;10;8\nHekmeck;3;12",
        "'Hekmeck' mean this game?",
        "--rows 4=read",
        TWO,
    ),
    (
        "Game;Name;Points\n1;Ann;1\n1;Bob;2\n2;Ann;2\n2;Bob;1",
        "look like places",
        "--column Points=worms",
        "Ann 1, Bob 2 / Ann 2, Bob 1",
    ),
    (
        "Ann;Bob\n5;3\n3;5\n5;3\n5;3",
        "points for places",
        "--column Ann=player --column Bob=player",
        "Ann 5, Bob 3 / Ann 3, Bob 5 / Ann 5, Bob 3 / Ann 5, Bob 3",
    ),
    ({"A": BOTH, "B": "Date;Ann;Bob\n5.3.;1;2\n5.4.;2;1"}, "look like places", "--sheet A", TWO),
    ({"A": "Week;Ann;Bob\n1;9;7", "B": "Month;Ann;Bob\n1;3;12"}, "differ", "--sheet A", ONE),
    ({"A": JANUARY, "B": "Date;Ann;Bob\nMay;3;12"}, "differ", "--sheet A", ONE),
    ({"A": BOTH, "A (2)": BOTH}, "repeat each other", "--sheet A", TWO),
    ({"Scores": JANUARY, "Beer": FEBRUARY}, "the sheet 'Beer'", "--sheet Scores", ONE),
    (
        {"Pickomino": JANUARY, "May": FEBRUARY, "Catan": "Date;Ann;Bob\n5.3.;10;8"},
        "'Catan'",
        "--sheet Pickomino --sheet May",
        TWO,
    ),
    (
        {"A": JANUARY, "B": "Ann;Bob\n3;12", "C": "Date;In;Out\n5.1.;20;12"},
        "Which tables",
        "--sheet A --sheet B",
        TWO,
    ),
    (
        {"A": f"{JANUARY}\n\nName;Worms\nCy;3\nDee;1", "B": FEBRUARY},
        "the table at A4 of the sheet 'A'",
        "--sheet A --sheet B --rows 'A!4-6=ignore'",
        TWO,
    ),
    (
        {"A": JANUARY, "B": "Foo;Ann;Bob\n" + "\n".join(f"{word};3;12" for word in "abcdefgh")},
        "Which tables",
        "--sheet A",
        ONE,
    ),
    (
        {**dict.fromkeys("ABCD", "Ann;Bob\n9;7\n1;0"), "E": JANUARY},
        "Which tables",
        "--sheet E",
        ONE,
    ),
    (
        "Date;Ann;Bob;;Cy;Dee\n5.1.;9;7;;1;4",
        "Which tables",
        "--column D=ignore",
        f"{ONE}, Cy 1, Dee 4",
    ),
    (
        as_workbook({"Notes": "Hello", "A": JANUARY}, hidden=["A"]),
        "a hidden sheet",
        "--sheet A",
        ONE,
    ),
    (f"{JANUARY}\nrules: quick\n5.2.;3;12", "'rules: quick' is no row", "--rows 3=ignore", TWO),
    (f"{JANUARY}\nCy 1, Dee 2\n5.2.;3;12", "is no row", "--rows 3=ignore", TWO),
    ("Date;Ann;Bob;2026\n5.1.;9;7;1", "'2026' a player?", "--column 2026=ignore", ONE),
    ("Date;Ann;Bob;Bonus\n5.1.;9;7;1", "'Bonus' a player?", "--column Bonus=ignore", ONE),
    ("Date;Ann;Bob;Temp.\n5.1.;9;7;1", "'Temp.' a player?", "--column Temp.=ignore", ONE),
    (f"{BOTH}\n2025;20;15", "'2025' a game?", "--rows 1-3", TWO),
    (f"{BOTH}\nTop 3;1;2", "'Top 3' a game?", "--rows 1-3", TWO),
    ("Game;Ann;Bob\n0;0;0\n1;9;7", "'0' a game?", "--rows 2=ignore", ONE),
    (f"{LONG}\n1;Rest;24", "'Rest' a player?", "--rows 4=ignore", ONE),
    (f"Heckmeck\n{JANUARY}\n\nCatan\n{FEBRUARY}", "differ", "--rows 6-7=ignore", ONE),
    ({"A": BOTH, "B": "Date;Ann;Bob\n5.1.;2;5\n5.2.;4;4"}, "repeat", "--sheet A", TWO),
    ({"Old": JANUARY, "New": BOTH}, "repeat", "--sheet New", TWO),
    ("Date;Ann;Bob;Foo\n5.1.;9;7;2e1", "'Foo' a player?", "--column Foo=ignore", ONE),
    ("Date;Ann;Bob\n;12;19\n5.1.;9;7\n5.2.;3;12", "is row 2 a game?", "--rows 2=ignore", TWO),
    (f"{BOTH}\n5.3.;4;6\n;12;19", "is row 5 a game?", "--rows 1-4", f"{TWO} / Ann 4, Bob 6"),
    (f"{BOTH}\n5.3.;4;6\n;5;8", "is row 5 a game?", "--rows 1-4", f"{TWO} / Ann 4, Bob 6"),
    ("Ann;Bob\n9;7\n3;12\n4;6\n\n1;2", "is row 6 a game?", "--rows 1-4", f"{TWO} / Ann 4, Bob 6"),
    (f"{JANUARY}\n5.2.;five;", "'five' in place of", "--column Ann=player", ONE),
    ("Date;Ann;Bob;Others\n5.1.;9;7;Cy 12", "'Others' a player?", "--column Others=ignore", ONE),
    (
        "Date;Ann;Bob;Friend;Friend score\n5.1.;9;7;Cy;4",
        "a player?",
        '--column "Friend score=ignore"',
        ONE,
    ),
    ("Date;Ann;Bob;Grill\n5.1.;9;7;24", "'Grill' a player?", "--column Grill=ignore", ONE),
    (
        "Date;Ann;Bob\nPickomino\n5.1.;9;7\nCatan\n5.2.;10;8",
        "'Catan' mean",
        "--rows 4-5=ignore",
        ONE,
    ),
    (f"{JANUARY}\nrules;quick", "is no row", "--rows 3=ignore", ONE),
    (f"{JANUARY}\nWinner: Ann\n5.2.;3;12", "is no row", "--rows 3=ignore", TWO),
    (b"Date,Ann,Bob\n5.1.,9,7\nscores: Cy 1, Dee 2", "is no row", "--rows 3=ignore", ONE),
    (b"Date,Ann,Bob\n5.1.,9,7\n5.2.;3;12", "is no row", "--rows 3=ignore", ONE),
    ({"A": JANUARY, "B": "1;2;3;4;5;6;7;8;9"}, "no row of names", "--rows 'B!1=ignore'", ONE),
]


def arguments_in(flags):
    """Turn flags into arguments, as a shell and then the commands do."""
    words = [
        part
        for word in shlex.split(flags)
        for part in (word.split("=", 1) if word.startswith("--") else [word])
    ]
    given = list(zip(words[::2], words[1::2], strict=True))
    return {
        "sheets": [value for flag, value in given if flag == "--sheet"],
        "rows": [value for flag, value in given if flag == "--rows"],
        "columns": dict(value.rsplit("=", 1) for flag, value in given if flag == "--column"),
    }


@pytest.mark.parametrize(
    ("content", "words", "flags", "games"), DOUBTS, ids=[each[1] for each in DOUBTS]
)
def test_a_doubt_and_the_answer_that_settles_it(content, words, flags, games):
    data = as_file(content)
    doubt = doubt_in(data)
    assert words in doubt.question()
    answer = {answer.flags: answer for answer in doubt.answers}[flags]
    assert games_in(data, **json.loads(json.dumps(answer.arguments))) == season(games)
    assert games_in(data, **arguments_in(flags)) == season(games)
    for language in pk.LANGUAGES[1:]:
        assert doubt.question(language) != doubt.question()
        assert f"{answer.label(language)}: {flags}" in doubt.describe(language)


def test_the_words_of_a_doubt():
    doubt = doubt_in({"May": "Title\nDate;Ann;Bob;Rounds\n5.1.;9;7;15"})
    assert (doubt.sheet, doubt.line, isinstance(doubt, pk.ParseError)) == ("May", 2, True)
    assert str(doubt) == (
        "sheet 'May', row 2: is the column 'Rounds' a player?"
        " (leave it out: columns={'Rounds': 'ignore'} or --column Rounds=ignore;"
        " it is a player: columns={'Rounds': 'player'} or --column Rounds=player)"
    )
    assert doubt.describe("de").splitlines()[1:] == [
        "  auslassen: --column Rounds=ignore",
        "  das ist ein Spieler: --column Rounds=player",
    ]
    assert pickle.loads(pickle.dumps(doubt)).describe("fr") == doubt.describe("fr")
    assert records.DoubtError("why?").question() == "why?"


def test_a_doubt_refuses_the_whole_file_even_with_on_error():
    faults, content = [], {"A": JANUARY, "B": f"{FEBRUARY}\nFoo;1;4", "C": TURNS}
    assert records_in(content, on_error=faults.append) == []
    assert [type(fault) for fault in faults] == [records.DoubtError]


def test_each_answer_keeps_the_earlier_ones():
    content = "Date;Ann;Bob;Rounds\n5.1.;9;7;15\nFoo;1;4;2\n5.2.;3;12;11"
    first = doubt_in(content).answers[0]
    second = doubt_in(content, **first.arguments).answers[1]
    assert second.flags == "--rows 3=ignore --column Rounds=ignore"
    assert games_in(content, **second.arguments) == season(TWO)


def test_an_answer_keeps_the_sheets_with_turns():
    doubt = doubt_in({"A": JANUARY, "B": "Date;In;Out\n5.1.;20;12", "C": TURNS})
    assert doubt.answers[0].arguments == {"sheets": ["A", "C"]}


@pytest.mark.parametrize(
    ("content", "options", "games"),
    [
        (
            as_workbook({"A": JANUARY, "B": FEBRUARY}, hidden="B"),
            {"sheets": ["b"]},
            "Ann 3, Bob 12",
        ),
        (JANUARY, {"sheets": ["any"]}, ONE),
        (
            f"{LONG}\n2;Ann;3\n2;Bob;12\nFinal;Ann;12\n;Bob;19",
            {"rows": (1, 7)},
            f"{TWO} / Ann 12, Bob 19",
        ),
        ("Date;Result\n5.1.;Ann 9, Bob 7", {"rows": (1, 2)}, ONE),
        ("Cup;;\n1;2;3\nDate;Ann;Bob\nTotal;9;7\nFoo;3;12\n5;5;5", {"rows": (3, 5)}, TWO),
        (f"{JANUARY}\n;1;1\nAnn;Bob\n3;12", {"rows": ["1-2", "4-5"]}, TWO),
        ("Game;Name;Worms\n1;Ann;9\n1;Total;7", {"rows": [1, 3]}, "Ann 9, Total 7"),
        ("x;y;z\n1;Ann;9\n1;Bob;7", {"columns": {"x": "Game", "b": "player", "z": "points"}}, ONE),
        ("Date;Ann;Bob;Beer\n5.1.;9;7;2", {"columns": {"beer": "player"}}, f"{ONE}, Beer 2"),
        ("Name;Foo;Bar\nAnn;9;3\nBob;7;12", {"columns": {"Foo": "worms", "Bar": "worms"}}, TWO),
        ("Date;Ann worms;Bob worms\n5.1.;9;7", {"columns": {"B": "player", "Zzzz": "ignore"}}, ONE),
        ("game_id;Ann;Bob;MyCount\n1;9;7;2", {"columns": {"my count": "ignore"}}, ONE),
    ],
)
def test_the_options(content, options, games):
    assert games_in(content, **options) == season(games)


@pytest.mark.parametrize("as_content", [str, lambda table: {"A": table}])
def test_the_options_hold_for_a_table_of_turns(as_content):
    content = as_content("a;b\nAnn;take 24\nAnn;take 36\nBob;bust")
    (record,) = records_in(content, columns={"a": "player", "b": "move"}, rows=["3=ignore"])
    assert record.game.scores() == (1, 0)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"sheets": "May"}, TypeError, "sheets must be a list, not str"),
        ({"columns": ["A"]}, TypeError, "columns must be a Mapping, not list"),
        ({"on_left_out": []}, TypeError, "on_left_out must be a function, not list"),
        (
            {"columns": {"A": "ignor"}},
            pk.PickominoError,
            "a column cannot hold 'ignor': did you mean 'ignore'?",
        ),
        (
            {"rows": (3,)},
            pk.PickominoError,
            "rows must be the row of names and the last row, as in (3, 14)",
        ),
        ({"rows": (3, 2)}, pk.PickominoError, "the last row must be 3 or more, not 2"),
        *(
            (
                {"rows": [text]},
                pk.PickominoError,
                f"{text!r} gives no rows: write them as in 3-14, 7=ignore or March!7=read",
            )
            for text in ("7", "7=skip", "5-3", "a-b", "C1:A2=ignore")
        ),
    ],
)
def test_a_bad_option_is_refused_before_the_file_is_opened(options, error, message):
    with refused(error, message):
        records.read("no such file", **options)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ({"A": JANUARY}, {"sheets": ["B"]}, "there is no sheet 'B': the workbook has 'A'"),
        ("Date;Ann;Bobby\n5.1.;9;7", {"columns": {"Boby": "ignore"}}, "did you mean 'Bobby'?"),
        ("Rank;Name;Games;Points\n1;Ann;3;12\n2;Bob;3;9", {}, "these are standings"),
        ("5.1.;9;7\n6.1.;3;12", {}, "these scores have no row of names above them"),
        ("Name;Place\nAnn;1\nBob;2", {}, "these columns fit no table"),
        ("Date;Ann\n5.1.;9\n5.2.;3", {}, "these columns fit no table"),
    ],
)
def test_other_refusals_of_a_whole_file(content, options, message):
    with pytest.raises(pk.ParseError) as caught:
        games_in(content, **options)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("Rank", "2", "1"),
        ("Rank", "top", "low"),
        ("Tiles", "30", "2"),
        ("Won", "often", "rarely"),
        ("Rules", "ours", "ours"),
        ("Site", "Ulm", "Bonn"),
    ],
)
def test_a_fault_that_one_column_causes_names_the_flag_that_leaves_it_out(name, first, second):
    table = f"Name;Worms;{name}\nAnn;9;{first}\nBob;7;{second}"
    flags = f"--column {name}=ignore"
    with pytest.raises(records.ColumnError, match=f"leave it out: {flags}$") as caught:
        games_in(table)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.answer.arguments == {"columns": {name: "ignore"}}
    assert games_in(table, **error.answer.arguments) == season(ONE)
    assert str(error) == error.describe() == f"{error.advice()}: {flags}"
    assert error.describe("de") == f"{error.advice('de')}: {flags}"
    assert (error.answer.label("de"), error.line) in [("auslassen", 2), ("auslassen", 3)]


def test_no_column_is_blamed_for_a_fault_that_stands_above_the_table():
    with pytest.raises(pk.ParseError, match="line 2") as caught:
        games_in("seed: 1\nseed: 2\nName;Worms;Rank\nAnn;9;top\nBob;7;low")
    assert "leave it out" not in str(caught.value)


@pytest.mark.parametrize(
    ("table", "names"), [("7;Ann;9\n7;Bob;7", "B"), ("Ann;1;9;2\nBob;5;7;3", "A")]
)
def test_the_given_names_and_worms_are_read_from_a_table_without_a_row_of_names(table, names):
    columns = {names: "name", "C": "worms"}
    assert games_in(table, rows=["1=read"], columns=columns) == season(ONE)


def told(content, **options):
    left_out = []
    records_in(content, on_left_out=left_out.append, **options)
    return [str(part).removeprefix("Left out: ").removesuffix(".") for part in left_out]


SUMMARY = "(totals or other summaries)"
FOUR = "9;7;4;{}\n3;12;6;{}\n5;5;11;{}\n0;8;14;{}"


@pytest.mark.parametrize(
    ("content", "left_out"),
    [
        (BOTH, []),
        (f"{BOTH}\nTotal;12;19\nMean;6;9,5", [f"rows 4 to 5 {SUMMARY}"]),
        (
            "Date;Ann;Bob;Minutes;Sum\n5.1.;9;7;20;16",
            ["the column 'Minutes' (not scores)", f"the column 'Sum' {SUMMARY}"],
        ),
        *(
            ("Ann;Bob;Cy;Foo\n" + FOUR.format(*cells), [f"the column 'Foo' {SUMMARY}"])
            for cells in [(20, 21, 21, 22), (9, 12, 11, 14), (4, 3, 5, 0), ("6,7", 7, 7, "7,33")]
        ),
        ("Ann;Bob;Cy;Foo\n" + FOUR.format(7, 19, 24, 32), [f"the column 'Foo' {SUMMARY}"]),
        ("Foo;Ann;Bob\n1;9;7\n2;3;12\n3;9;8\n4;2;7\n5;9;0", []),
        ("Game;Ann;Bob\nPickomino;9;7\nCatan;10;8", ["row 3 (another game)"]),
        (
            "Name;G1;G2;Total\nAnn;9;3;12\nBob;7;12;19\nSum;16;15;31",
            [f"the column 'Total' {SUMMARY}", f"row 4 {SUMMARY}"],
        ),
        ("Name;G1;G2;Foo\nAnn;9;3;12\nBob;7;12;19", [f"the column 'Foo' {SUMMARY}"]),
        ("Date;Player 1;Score;Player 2;Score\n5.1.;Ann;9;Bob;7\nTotal;;9;;7", [f"row 3 {SUMMARY}"]),
        (f"{BOTH}\n\nName;Points\nAnn;12\nBob;19", ["rows 5 to 7 (standings)"]),
        ("Date;Ann;Bob;;Name;Wins\n5.1.;9;7;;Ann;1\n;;;;Bob;0", ["the column 'E:F' (standings)"]),
        (
            as_workbook(
                {
                    "A": JANUARY,
                    "Copy": JANUARY,
                    "Notes": "Hello",
                    "Standings": "Name;Points\nAnn;3\nBob;1",
                    "Tiles": "Tile;Worms\n21;1",
                },
                hidden=["Copy"],
            ),
            [
                "the sheet 'Copy' (hidden)",
                "the sheet 'Notes' (no games)",
                "the sheet 'Standings' (standings)",
                "the sheet 'Tiles' (no games)",
            ],
        ),
    ],
)
def test_what_is_left_out_is_told(content, left_out):
    assert told(content) == left_out


def test_so_is_what_the_caller_leaves_out():
    content = {"A": "Date;Ann;Bob;Cy\n5.1.;9;7;1\n5.2.;3;12;1", "B": FEBRUARY}
    assert told(content, sheets=["A"], rows=(1, 2), columns={"Cy": "ignore"}) == [
        "the sheet 'B' (as you asked)",
        "row 3 of the sheet 'A' (as you asked)",
        "the column 'Cy' of the sheet 'A' (as you asked)",
    ]


def summary_of(content):
    summary = records.TableSummary()
    for entry in records.scan(io.BytesIO(as_file(content)), on_left_out=summary.add):
        summary.add(entry)
    return summary


def test_a_summary_has_two_lines_however_much_is_left_out():
    sheets = {f"M{n}": f"Date;Ann;Bob\n5.{n}.;9;7\nTotal;9;7" for n in range(1, 8)}
    found, left_out = summary_of(sheets).describe()
    assert (
        found == "Found 7 games among 'Ann', 'Bob', on the sheets"
        " 'M1', 'M2', 'M3', 'M4', 'M5' and 2 more."
    )
    assert left_out.endswith(f"row 3 of the sheet 'M5' {SUMMARY} and 2 more.")
    assert summary_of(JANUARY).describe("nl") == ("Gevonden: 1 spel met 'Ann', 'Bob'.",)


def test_a_summary_says_nothing_of_other_files():
    assert summary_of(TURNS).describe() == summary_of(b"scores: Ann 9, Bob 7").describe() == ()
    with refused(TypeError, "the item must be an Entry or a LeftOut, not str"):
        records.TableSummary().add("row 3")

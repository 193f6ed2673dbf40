"""Spreadsheets that are read by the names of their columns."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records import Record

from helpers import fewer_examples, refused
from helpers.house import housed

GAME = records.loads("players: Ann, Bob\n1. take 24\n2. steal 24\n3. bust")
COLUMNS = {
    "Tile": ["24.0", "24", ""],
    "Player": ["Ann", "Bob", "Ann"],
    "Move": ["take", "steal", "bust"],
    "Beers": ["1", "take 30", "a, b; c"],
    "Comment": ['lucky,\n"very"', "", ""],
    "Turn": ["1.0", "2", "3."],
}


def read(text, **options):
    return list(records.read(io.StringIO(text), **options))


@given(
    st.permutations(list(COLUMNS)),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "\ufeff", "sep={}\n", '"sep={}"\n', "players: Ann, Bob\n"]),
)
def test_columns_are_read_by_name_in_any_order(names, delimiter, quoting, above):
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([names, *zip(*map(COLUMNS.get, names), strict=True)])
    text = above.format(delimiter) + file.getvalue()
    assert read(text) == [Record(GAME, comments={1: 'lucky,\n"very"'})]
    assert records.loads(text.encode()) == GAME


@fewer_examples
@given(st.lists(testing.games(rules=testing.rules() | housed()), min_size=1, max_size=2))
def test_rows_read_back_as_the_same_tiles_players_and_rules(games):
    turns = [
        [t for t in game.turns() if isinstance(t.actions[-1], pk.Take | pk.Steal | pk.Bust)]
        for game in games
    ]
    rows = list(records.rows(Record(game, tags={"event": "A, b"}) for game in games))
    writer = csv.DictWriter(file := io.StringIO(), rows[0] if rows else [])
    writer.writeheader()
    writer.writerows(rows)
    known = {rule.name: rule for game in games for rule in game.state.rules.house_rules}
    assert [
        (record.game.names, record.game.state, record.tags)
        for record in read(file.getvalue(), house_rules=known.values())
    ] == [
        (game.names, own[-1].after, {"event": "A, b"})
        for game, own in zip(games, turns, strict=True)
        if own
    ]


def test_a_game_column_makes_an_archive():
    sheet = (
        "game;name;move;rules;date\n1;Ann;bust;quick;May\n;Bob;bust;;\n2;Cy;bust;;\n2;Dee;bust;;\n"
    )
    found = [(r.game.names, pk.format_rules(r.game.state.rules), r.tags) for r in read(sheet * 2)]
    assert (
        found
        == [
            (("Ann", "Bob"), "quick", {"date": "May"}),
            (("Cy", "Dee"), "standard", {"date": "May"}),
        ]
        * 2
    )


def test_other_lines_may_stand_among_the_rows():
    sheet = """Friday
        players: Ann, Bob
        Players,Turn,Name,Move # the columns
        "Ann, Bob",1,Ann,take,24 # first
        # a remark, with commas, in it
        Turn,Name,Move
        2,Bob,steal 24
        3. Ann: bust
        total,0,1

        players: Cy, Dee
        1,Cy,bust
    """
    first, second = read(sheet)
    comments = {0: "the columns", 1: "first\na remark, with commas, in it"}
    assert first == Record(GAME, tags={"title": "Friday"}, comments=comments)
    assert (second.game.names, second.game.ply) == (("Cy", "Dee"), 1)


def test_a_guarded_formula_loses_its_apostrophe():
    (record,) = read("name,move,note\n'=A,bust,''+1\n'B,bust,'x")
    assert (record.game.names, record.comments) == (("=A", "'B"), {1: "'+1", 2: "'x"})


def test_two_names_of_columns_can_be_a_title():
    assert read("Dice, tiles\nplayers: Ann, Bob")[0].tags == {"title": "Dice, tiles"}


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (
            "player,move\nAnn,bust\nAnn,bust",
            "line 2: 'Ann' is this game's only player: check the others' cells,"
            " and each row's game and date",
        ),
        (
            "player,move\nAnn,bust\nBob,bust\nAnn,bust\nCy,bust",
            "line 5: it is the turn of 'Bob', not 'Cy'",
        ),
        (
            "player,move,rules\nAnn,bust,quick\nBob,bust,jesta",
            "line 3: one game cannot have both 'quick' and 'jesta' in the column 'rules':"
            " a column 'game' tells games apart",
        ),
        ("player,move\nAnn,bust\n,take 24,x", "line 3: the player's name is missing"),
        (
            "turn,player,move\n1,Ann,bust\n2,Bob,take",
            "line 3: 'take' is not an action: write it like 'take 24'",
        ),
        (
            "player,move,mode\nAnn,bust,Quick",
            "line 2: 'Quick' is a preset: name its column 'rules'",
        ),
        (
            'player,move,note\nAnn,take 24,"oh\nBob,steal 24,\nAnn,bust,"no',
            "line 2: a quote in this row does not close, or the row is too long,"
            " so none below it can be read",
        ),
    ],
)
def test_a_fault_names_its_row(sheet, message):
    with refused(pk.ParseError, message):
        records.loads(sheet)


def test_a_spoilt_number_or_a_respelled_header_costs_nothing():
    rows = "turn,name,move,rules\nN/A,Ann,take 24,quick\n2e0,Bob,steal 24, QUICK "
    assert records.loads(rows) == records.loads(
        "players: Ann, Bob\nrules: quick\ntake 24\nsteal 24"
    )


def test_a_tile_in_two_columns_counts_once():
    game = records.loads("name,move,tile\nAnn,take 24,24\nBob,take,25")
    assert game.state.stacks == ((24,), (25,))


@pytest.mark.parametrize(
    "line",
    [
        "# turn,name,move",
        "  # name;move;tile",
        '[note "x,name,move,y"]',
        "title: dice, tiles, moves",
    ],
)
def test_names_of_columns_in_a_comment_or_a_tag_start_no_table(line):
    with pytest.raises(pk.ParseError, match="line 3, "):
        records.loads(f"players: Ann, Bob\n{line}\nBob,bust")
    assert records.loads(f"players: Ann, Bob\n{line}\n1,Ann,take 24").state.stacks == ((24,), ())


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,Bob,bust", "this is turn 2, not turn 3"),
        ("#3,Bob,bust", "this is turn 2, not turn 3"),
        ("Turn 3,Bob,bust", "this is turn 2, not turn 3"),
        ("2,Bob,bost", "'bost' is not an action: did you mean 'bust'"),
        (",Bob,bost", "'bost' is not an action: did you mean 'bust'"),
        ("2,Bob,hello", "'hello' is not an action"),
        ("x,Bob,bost", "'bost' is not an action"),
    ],
)
def test_a_doubtful_row_is_neither_played_nor_dropped(row, message):
    with pytest.raises(pk.ParseError, match=f"line 4: {message}"):
        records.loads(f"players: Ann, Bob\nturn,name,move\n1,Ann,bust\n{row}")


@pytest.mark.parametrize(
    "rows",
    [
        "name,move\nAnn,take 24\n  # Bob,bust\nBob,steal 24\nAnn,bust",
        "Zug;Spieler;Aktion;Portion\n1;Ann;nimmt;24\n2;Bob;klaut;24\n3;Ann;Fehlwurf;",
        "Speler;Zet\nAnn;pakt 24\nBob;pakt 24 af\nAnn;mislukt",
        "Tour;Joueur;Pickomino;Coup\n1;Ann;24;\n2;Bob;24;\n3;Ann;;raté",
        "#,Move,Player,\n1,take 24,Ann,3\n2,steal 24,Bob,0\n3,bust,Ann,0",
        "Player,Move,\nAnn,take 24,1\nBob,steal 24,1\nAnn,bust,0",
        "name,move,date,note\nAnn,take 24\nBob,steal 24\nAnn,bust",
        "name,move\ntake 24\nBob: steal 24\nAnn,bust",
        "name,move\nAnn,take 24\nBob,steal 24\nAnn,bust\nscore: 0,1",
        ",,name,move\n,,Ann,take 24\n\ufeff,,Bob,steal 24\n,,Ann,bust",
        "\tname\tmove\n\tAnn\ttake 24\n\tBob\tsteal 24\n\tAnn\tbust",
        ";name;move;;\n;Ann;take 24;;\n;Bob;steal 24;;\n;Ann;bust;;",
        "name|move\nAnn|take 24\nBob|steal 24\nAnn|bust",
        "name,step 9,step 10\nAnn,take 24,\nBob,,steal 24\nAnn,bust,",
        "Names,**Moves**,move 2026\nAnn,take 24,1\nBob,steal 24,2\nAnn,bust,3",
        'move, name\ntake 24, "Ann"\nsteal 24, "Bob"\nbust, "Ann"',
        "move,tile,name\nTAKE 24,24,Ann\nSteal 24,24,Bob\nbust,,Ann",
    ],
)
def test_rows_as_people_fill_them_in(rows):
    (record,) = read(f"players: Ann, Bob\n{rows}")
    assert (record.game, record.tags) == (GAME, {})


@pytest.mark.parametrize("between", ["|", "\n", ","])
def test_a_cell_may_hold_several_steps(between):
    cell = between.join(["11112222 1", "1111 bust"])
    (record,) = read(f'players: Ann, Bob\nname,move\nAnn,"{cell}"')
    assert record.game == records.loads("players: Ann, Bob\n11112222 1, 1111 bust")


def test_notes_and_tags_keep_their_text():
    (record,) = read('round,turn,name,move,event,note\n4,1,Ann,bust,A # b,"a b\nc"\n4,2,Bob,bust')
    assert (record.tags, record.comments) == ({"round": "4", "event": "A # b"}, {1: "a b\nc"})

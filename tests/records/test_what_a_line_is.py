"""The borders between titles, headers, turns and rows, one line at a time."""

import io
import itertools
import json

import pytest

import pickomino as pk
from pickomino import records

from helpers import refused

HEAD = "players: Ann, Bob\n"
NEXT = "players: Cy, Dee\n"


def read(text):
    faults = []
    source = io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text)
    return list(records.read(source, on_error=faults.append)), list(map(str, faults))


def outline(text):
    """Each game's first line and its number of turns."""
    return [(entry.line, entry.turns) for entry in records.scan(io.StringIO(text))]


@pytest.mark.parametrize(
    "title",
    [
        *("Take 5", "Game 3: the end", "1. Spieltag", "2) Rollen", "Winner takes all"),
        *("Pickomino: final", "Heckmeck: Finale", "Regenwormen: finale"),
        *("players night", "rules rule", "seed money", "version française", "Week 12", "Ann, Bob"),
        *(
            "standard",
            "Saison: 2026",
            "sede 42",
            "5.1.26",
            "Friday 19:30",
            "Last time: Ann 4, Bob 0",
        ),
    ],
)
def test_titles(title):
    (record,), faults = read(f"{title}\n{HEAD}")
    assert (record.tags, faults) == ({"title": title}, [])


@pytest.mark.parametrize(
    "line",
    [
        *("SEED  42", "rules standard, fun", "players Ann, Bob", "ver", "tie-break: shared"),
        *("take 24", "Ann: bust", "Ann: 24", "Ann nimmt die 24", "Fehlwurf", "Ann 4, Bob 3"),
        *(
            "quick",
            "a quick game",
            "“rules quick”",
            "no stealing",
            "title: Jesta",
            '[Variant "quick"]',
        ),
    ],
)
def test_what_cannot_be_a_title(line):
    with pytest.raises(pk.ParseError) as caught:
        records.loads(f"{line}\n{HEAD}")
    assert caught.value.line == 1


def test_beside_the_rules_a_title_may_name_them_but_not_state_them():
    assert read(f"quick\nrules: quick\n{HEAD}")[0][0].tags == {"title": "quick"}
    assert "reads like rules" in read(f"House rules - none\nrules: quick\n{HEAD}")[1][0]
    assert read(f'title: "A quick one"\n{HEAD}')[0][0].tags == {"title": "A quick one"}


@pytest.mark.parametrize(
    ("line", "is_play"),
    [
        *((line, True) for line in ("2. tak 25", "Bob: oops", "Bob steals 24")),
        *((line, True) for line in ("Winner Ann", "Ann 1, Bob 0", "25 nehmen", "Bob busts")),
        *((line, False) for line in ("2. Spieltag", "2. tak zwei", "Bob and friends")),
        *((line, False) for line in ("Results 2026 1-2", "Winner of Bob's cup", "Final")),
    ],
)
def test_below_a_blank_line_only_what_could_be_play_stays_with_its_game(line, is_play):
    starts = [start for start, _ in outline(f"{HEAD}take 24\n\n{line}\n{NEXT}")]
    assert starts == [1, 5 if is_play else 4]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (f"\n\n{HEAD}1. bust\n2. bust\n{NEXT}", [(3, 2), (6, 0)]),
        (f"{HEAD}1. bust\n2. bust\n\n1. bust", [(1, 3)]),
        (f"{HEAD}1. bust\n\n1. bust", [(1, 2)]),
        (f"{HEAD}1. bust\n\n1. Bobb: bust", [(1, 2)]),
        (f"{HEAD}1. bust\n\n1. Cy: bust", [(1, 2)]),
        (f"{HEAD}1. bust\n\nOops\n1. bust", [(1, 2)]),
        ("players: A, B, C\n1. bust\n1. bust\n\n1. bust", [(1, 3)]),
        (f"{HEAD}\n1. Cy: bust", [(1, 1)]),
        (f"version: 1\n{HEAD}1. bust\n2. bust\n\n1. bust\nend", [(1, 3)]),
        (f"version: 1\n{HEAD}1. bu\n\nTitle\nversion: 1\n{NEXT}end", [(1, 1), (6, 0)]),
        (f"version: 1\n{HEAD}1. bu\n\nx\n\nTitle\n{NEXT}", [(1, 1), (7, 0)]),
        (f"version: 1\n{HEAD}1. bu\nx\n{NEXT}", [(1, 1), (5, 0)]),
        (f"version: 1\n{HEAD}1. bust\n\nx", [(1, 1)]),
        (f"{HEAD}bust\nend\nscores: 0 0\nTitle\n{NEXT}", [(1, 1), (5, 0)]),
        (f"{HEAD}bust\nend\n# mine\n\n# yours\n{NEXT}", [(1, 1), (6, 0)]),
        (f"{HEAD}bust\nx\ndate: 1\n{NEXT}", [(1, 1), (4, 0)]),
        (f"{HEAD}scores: 1 2\ndate: 1\n{NEXT}", [(1, 0), (3, 0)]),
        (f"{HEAD}date: 1\ndate: 2\n{NEXT}", [(1, 0), (3, 0)]),
        (f"{HEAD}\nrules: quick\n\nTitle\n{NEXT}", [(1, 0), (3, 0)]),
        (f"rules: qu\n\nTitle\n{NEXT}", [(1, 0)]),
        (f"{HEAD}bust\n\nRound 2\n{NEXT}", [(1, 1), (4, 0)]),
        (f"{HEAD}bust\n\nOops", [(1, 1)]),
        (f"{HEAD}bust\nOops\n\n", [(1, 1)]),
        (f"{HEAD}bust\nver", [(1, 1), (3, 0)]),
        (f'{HEAD}bust\n{{"history": ["Take 24", " steal 24", "roll", "bust"]}}', [(1, 1), (3, 3)]),
        ('{"history": 1}\n{"a":\n\n1}\nplayers: A, B', [(1, 0), (2, 0), (5, 0)]),
    ],
    ids=range(26),
)
def test_where_games_begin(text, games):
    assert outline(text) == games


def test_lines_end_and_are_counted_as_an_editor_counts_them():
    for end in "\v\x85\u2028\u2029":
        assert read(f"{HEAD}bust{end}take 99")[1][0].startswith("game 1, line 3, column 1:")
    assert read(f"{HEAD} ,;\n\n\t> take 99")[1][0].startswith("game 1, line 4, column 4:")


@pytest.mark.parametrize(
    ("line", "is_a_turn"),
    [
        *(
            (line, True)
            for line in (
                "#1 Ann: take 24",
                "#1. bust # oh",
                "#1) ann took 24",
                "#1. Ann: 24",
                "#1 Ann nimmt 24",
            )
        ),
        *(
            (line, False)
            for line in ("# 1 Ann: take 24", "#1 Cy: take 24", "#1 fan", "#1. WWWWW111 W")
        ),
    ],
)
def test_a_number_sign_before_a_whole_turn(line, is_a_turn):
    found, faults = read(HEAD + line)
    cause = (
        "this could be a turn or a comment: write '1.' for a turn's number, or '# 1' for a comment"
    )
    assert faults == [f"game 1, line 2, column 1: {cause}"] * is_a_turn
    assert [record.game.ply for record in found] == [0] * (not is_a_turn)


def test_a_tag_may_stand_in_a_cell():
    assert read(f'"[a ""b""]",,\n{HEAD}')[0][0].tags == {"a": "b"}


def test_a_player_may_be_called_seed():
    assert records.loads("players: seed, Bob\nseed: 11223345").ply == 2
    assert records.loads(f"{HEAD}seed: 11223345").seed == 11223345


def test_a_written_turn_must_be_whole_and_alone():
    head = f"version: 1\n{HEAD}1. Ann: WWWWW111 W"
    with refused(pk.ParseError, "line 4, column 1: turn 1 has not ended in a take, steal or bust"):
        records.loads(f"{head}\n2. Bob: bust\nend")
    with pytest.raises(pk.ParseError, match="the next needs a line of its own"):
        records.loads(f"{head}, take 25, WWWWW111 W, take 24\nend")
    with pytest.raises(pk.ParseError, match="not the one that the seed gives"):
        records.loads(f"seed: 42\n{HEAD}1. Ann: 111111WW W, bust")


def test_a_result_is_checked_against_a_game_that_starts_finished():
    over = f"{HEAD}start: grill=-, stacks=21 / -\n"
    assert read(f"{over}Winner: Ann")[0][0].result.how == "played"
    assert "the lines above give Ann 1, Bob 0" in read(f"{over}scores: 2 0")[1][0]


@pytest.mark.parametrize(
    "rows",
    [
        *(f"{key},move\nAnn,take 24\nBob,steal 24" for key in ("name", "Players", "**Player**")),
        *(f"{key};name;move\n1;Ann;take 24\n2;Bob;steal 24" for key in ("no.", "Nr", "round")),
        *(f"name|{key}\nAnn|take 24\nBob|steal 24" for key in ("action", "result", "Step 1")),
        "name\tending\ttile\nAnn\ttake\t24,0\nBob\tsteal\t24.00",
        "name,dice 1,dice 2,move\nAnn,,,take 24\nBob,,,steal 24",
        "name,move,\nAnn,take 24,,,\nBob,steal 24,,",
        "turn,name,move\nTurn 1,Ann,take 24\n(2),Bob,steal 24\n,,\nscores: 0 1",
        "name,move\nAnn,take 24\nmove,name\nsteal 24,Bob",
        f"{HEAD}name,move\nAnn,take 24\nturn,move\n2,steal 24",
        "> name,move\n> Ann,take 24\n> Bob,steal 24",
        "\ufeffname, move\n  Ann , take 24\nBob, steal 24",
        'name,move,players\nAnn,take 24,"Ann, Bob"\nBob,steal 24,',
        f'{HEAD}name,move,players\nAnn,take 24,"Ann, Bob"\nBob,steal 24,',
    ],
)
def test_columns(rows):
    (record,), faults = read(rows)
    assert (record, faults) == (read(f"{HEAD}take 24\nsteal 24")[0][0], [])


def test_comments_in_a_table():
    rows = (
        "name,move,note # above\n# a, b\nAnn,take 24 # x,y, z,,\nname,move,note # again\n"
        'Bob,"WWWWW111 W\ntake 25",\'=1'
    )
    (record,), _ = read(rows)
    assert record.comments == {0: "above\na, b", 1: "y,z\nx\nagain", 2: "=1"}


def test_each_table_and_each_game_in_it_has_its_own_players():
    rows = "game,name,move\n1,A,bust\n,B,bust\n2,B,bust\n2,C,bust\n2,A,bust\n2,b,bust\n"
    found, faults = read(f"{rows}game,name,move\n2,D,bust\n2,E,bust\n\n{NEXT}3,Cy,bust")
    assert [each.game.names for each in found] == [
        ("A", "B"),
        tuple("BCA"),
        ("D", "E"),
        ("Cy", "Dee"),
    ]
    assert ([each.game.ply for each in found], faults) == ([2, 4, 2, 1], [])


def test_two_json_records_on_a_line_of_which_one_is_cut():
    whole = records.dumps(pk.new_game(2, seed=1))
    found, faults = read(
        f"\ufeff {whole[:50]}{whole} {json.dumps(json.loads(whole), sort_keys=True)}"
    )
    assert (len(found), len(faults)) == (2, 1)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Ann, Bob\tCy", ("Ann", "Bob Cy")),
        ("Ann & Bob, Cy & Dee", ("Ann & Bob", "Cy & Dee")),
        ("Ann, Bob and Cy and Dee", ("Ann", "Bob and Cy and Dee")),
        ("Ann\tLee, Bob and Cy", ("Ann Lee", "Bob", "Cy")),
        ("Ann; Bob; and Cy", ("Ann", "Bob", "Cy")),
        ('"Ann, Bob und Cy"', ("Ann", "Bob", "Cy")),
        ('"Ann and Bob" vs Cy', ("Ann and Bob", "Cy")),
    ],
)
def test_the_likelier_reading_of_the_players(header, names):
    assert records.loads(f"players: {header}").names == names


@pytest.mark.parametrize("head", ["", "version: 2\n", "version: 4\n"])
@pytest.mark.parametrize("name", ["Ann", "Ann 2", "take", "bust", "24", "date", "Sieger", "places"])
def test_a_space_at_the_end_of_a_turn_changes_nothing(head, name):
    """Without one, the reader takes a short way."""
    for number, mover, ending in itertools.product(
        ["", "2. "], ["", f"{name}: ", "Cy: "], ["take 25", "steal 24", "bust", "take 07"]
    ):
        text = f'{head}players: Bob, "{name}"\n1. take 24\n{number}{mover}{ending}'
        assert read(f"{text}\nend\n") == read(f"{text} \nend\n")

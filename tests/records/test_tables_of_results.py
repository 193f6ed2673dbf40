"""A club's results, as its scorer keeps them in CSV or in a workbook."""

import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import league, records
from pickomino.records import Record

from helpers import played
from helpers.house import EXAMPLES

NO_SHAPE = "these columns fit no table. Give a row for each game, "
HINT = "if the column 'winner' holds something else, leave it out: --column winner=ignore"
WHOLE_NUMBER = "give the worms as a whole number, or a dash for one who did not play"


def read(data, **options):
    faults, data = [], data if isinstance(data, bytes) else data.encode()
    found = list(records.read(io.BytesIO(data), on_error=faults.append, **options))
    return found, list(map(str, faults))


def told(record):
    """As in "Ann 8 (2), Bob 9 (1)", with each place in brackets."""
    seats = zip(record.game.names, record.result.scores, record.result.places, strict=True)
    return ", ".join(f"{name} {worms} ({place})" for name, worms, place in seats)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in [line.split(";") for line in rows.split("\n")] if type(rows) is str else rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


EVENING = ["Ann 8 (2), Bob 8 (1), Cy 3 (3)", "Ann 4 (2), Bob 9 (1)"]
TABLES = {
    "a row for each player, by place": "Liga 2026;;;;\nStand: 12.01.2026;;;;\n;;;;\n"
    "Datum;Spiel-Nr.;Spieler;Würmer;Platz\n05.01.2026;1;Ann;8;2.\n;;Bob;8;1.\n;;Cy;3;3.\n"
    ";;Summe;19;\n;2;Ann;4;2.\n;2;Cy;-;\n;;Bob;9;1.\n;;;13;\nGesamt;;;32;",
    "by the highest tile": "Runde;Tisch;Name;Punkte;höchste Portion\n"
    "1;1;Ann;8;31\n1;1;Bob;8;34\n1;1;Cy;3;-\n2;1;Ann;4;\n2;1;Bob;9;",
    "by a mark": "Partie;Joueur;Vers;Gagnant\n1;Ann;8;\n1;Bob;8;x\n1;Cy;3;-\n2;Ann;4;non\n"
    "2;Bob;9;Oui",
    "by the winner's name": "Speeldag;Naam;Aantal wormen;Winnaar\n"
    "1;Ann;8;Bob\n1;Bob;8;bob\n1;Cy;3;\n2;Ann;4;\n2;Bob;9;",
    "by first place alone": "Nr;Speler;Wormen;Plaats\n1;Ann;8;\n1;Bob;8;1e\n1;Cy;3;\n"
    "2;Ann;4;\n2;Bob;9;",
    "with league points and a row's number": "No.;Date;Name;Points;Worms;Rank\n"
    "1;5 Jan;Ann;3;8.0;2nd\n2;5 Jan;Bob;5;8;1st\n3;5 Jan;Cy;1;3;3rd\n4;6 Jan;Ann;1;4;2\n"
    "5;6 Jan;Bob;5;9;1",
    "a table for each game": "5. Januar;;\nName;Würmer;Sieg\nAnn;8;\nBob;8;ja\nCy;3;\n;;\n"
    "12. Januar;;\nName;Würmer\nAnn;4\nBob;9",
    "a column for each player": "Regenwormen\n\nDatum;Plaats;Ann;Bob;Cy;Winnaar;Totaal\n"
    "Januari;;;;;;\n5-1-2026;Zeist;8;8;3;Bob;19\n12-1-2026;Zeist;4;9;\u2013;-;13\n"
    "19-1-2026;;;;;;0\n"
    "Totaal;;12;17;3;;32\nGemiddeld;;6,0;8,5;3,0;;\nPlaats;;2;1;3;;\n* = gast",
    "with totals that have no label": "N°;Ann;Bob;Cy;Gagnant\n1;8;8;3;Bob\n2;4;9;;\n;12;17;3;",
    "with totals for each month": "Spiel;Ann:;Bob:;Cy:;Sieger:;Würmer gesamt\n"
    "1;8;8;3;Bob;19\nSumme Januar;8;8;3;;\n2;4;9;;;13",
    "with other columns": ";Uhrzeit;Gastgeber;Ann;Bob;Cy;Sieger\n0;19:30;Ann;8;8;3;Bob\n"
    "1;20:15;Bob;4;9;;",
    "with a word in the corner": "Spieler;Ann;Bob;Cy;Sieger\nSpiel 1;8;8;3;Bob\nSpiel 2;4;9",
    "with other players further down": "Datum;Würmer\nSpiel;Ann;Bob;Cy;Sieger\n"
    "1;8;8;3;Bob\nSpiel;Ann;Bob\n1;4;9",
    "with lists": "Date;Players;Scores;Winner\n5 Jan;Ann, Bob, Cy;8, 8, 3;Bob\n"
    "6 Jan;Ann & Bob;4-9;\n7 Jan;;;\nTotal;;32;",
    "with one list": "Datum;Ergebnis;Sieger\n5.1.;Ann 8, Bob 8, Cy 3;Bob\n6.1.;Ann 4, Bob 9;",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_same_evening_in_every_kind_of_file(table):
    files = [workbook(Results=table)]
    for delimiter in ";,\t":
        csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(
            line.split(";") for line in table.split("\n")
        )
        files.append(file.getvalue())
    for data in files:
        found, faults = read(data)
        assert (list(map(told, found)), faults) == (EVENING, [])
        assert {record.result.how for record in found} == {"noted"}


@pytest.mark.parametrize(
    ("table", "games"),
    [
        ("Ann,Bob,Cy\n-,5,3\nAnn,Dee\n1,2", ["Bob 5 (1), Cy 3 (2)", "Ann 1 (2), Dee 2 (1)"]),
        ("Spiel;A;B\n1;8;5\nTabelle\nName;Spiele;Punkte\nA;1;3", ["A 8 (1), B 5 (2)"]),
        ("Datum;Ann;Bob\n", []),
        ("A;B;Datum\n8;5;5.1.\n8;5;Summe", ["A 8 (1), B 5 (2)"]),
        ("Würmer;Name;Spiel\n8;A;1\n5;B;1\n13;;Summe", ["A 8 (1), B 5 (2)"]),
        ("Spieler;Ann;Bob\n1;8;5", ["Ann 8 (1), Bob 5 (2)"]),
        ("game,Player 1,Player 2\n1,0,0", ["Player 1 0 (1), Player 2 0 (1)"]),
        ("| Game | Ann | Bob |\n|---|---|---|\n| 1 | 8 | 5 |", ["Ann 8 (1), Bob 5 (2)"]),
        ("A,B\n1,2\n1,2\n2,4\n0,1", [f"A {a} (2), B {b} (1)" for a, b in ("12", "12", "24", "01")]),
        ("Vorname;Nachname;Würmer\nAnn;Berg;8\nAnn;Roth;5", ["Ann Berg 8 (1), Ann Roth 5 (2)"]),
        ("name,worms,tile\nA,8,30\nB,12,27\nC,8,33", ["A 8 (3), B 12 (1), C 8 (2)"]),
        ("name,worms,tile\nA,8,30\nB,8,", ["A 8 (1), B 8 (1)"]),
        ("name,worms,tile,rules\nA,8,30,tie_break=shared\nB,8,31,", ["A 8 (1), B 8 (1)"]),
        ("name,worms,place\nA,8,1\nB,8,1\nC,2,2", ["A 8 (1), B 8 (1), C 2 (3)"]),
        ("name,worms,winner\nX,8,X\nB,8,", ["X 8 (1), B 8 (2)"]),
        ("Spieler: A, B\nName;Ergebnis\nA;8\nB;5", ["A 8 (1), B 5 (2)"]),
        (
            "name,worms\nA,8\n# a, b\nB,5\n\nscores: C 1, D 2",
            ["A 8 (1), B 5 (2)", "C 1 (2), D 2 (1)"],
        ),
        ("A,B\n8,5\n\nplayers: C, D\nscores: 1, 2", ["A 8 (1), B 5 (2)", "C 1 (2), D 2 (1)"]),
    ],
)
def test_other_tables(table, games):
    found, faults = read(table)
    assert (list(map(told, found)), faults) == (games, [])


def test_titles_tags_and_comments():
    table = (
        "Heckmeck 2026;;\nOrt;Köln\n\nDatum;Tisch;A;B;Bemerkung\n5.1.;1;8;5;knapp\n"
        ";2;4;9\n6.1.;1;1;2"
    )
    above = {"title": "Heckmeck 2026", "site": "Köln"}
    assert [(record.tags, record.comments) for record in read(table)[0]] == [
        (above | {"date": "5.1.", "table": "1"}, {0: "knapp"}),
        (above | {"date": "5.1.", "table": "2"}, {}),
        (above | {"date": "6.1.", "table": "1"}, {}),
    ]
    assert read("Datum;Würmer\n;A;B\n5.1.;8;5")[0][0].tags == {"title": "Datum;Würmer"}


def test_places_are_noted_only_where_scores_and_winners_would_not_give_them():
    table = "game,name,worms,place\n1,A,2,1\n1,B,1,2\n2,A,2,2\n2,B,2,1\n3,A,3,1\n3,B,2,3\n3,C,2,2"
    assert [(each.noted_winners, each.noted_places) for each in read(table)[0]] == [
        ((), None),
        ((1,), None),
        ((), (1, 3, 2)),
    ]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("2;8;-2", "a score cannot be negative, as -2 is"),
        ("2;8,5;1", f"'8,5' is no score for 'A': {WHOLE_NUMBER}"),
        ("2;8+1;1", f"'8+1' is no score for 'A': {WHOLE_NUMBER}"),
        ("2;30;20", "the scores add up to 50, but the worms on all tiles only to 40"),
        (
            "2;8;",
            "'A' is this game's only player: check the others' cells, and each row's game and date",
        ),
        ("2;8;5;B", f"'B' cannot be the winner: 'A' has more worms; {HINT}"),
        ("2;8;5;Z", f"'Z' is not among the players, who are 'A', 'B'; {HINT}"),
        ("2;8;5;;;quick", "'quick' is a preset: name its column 'rules'"),
    ],
)
def test_a_faulty_row_costs_its_game_alone(rows, fault):
    found, faults = read(f"game;A;B;winner;C\n1;1;2;;ill\n{rows}\n3;3;4;;ill")
    assert [record.result.scores for record in found] == [(1, 2), (3, 4)]
    assert faults == [f"game 2, line 3: {fault}"]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (
            "game,name,worms\n1,A,1\n1,B,2\n2,A,3\n2,B,4\n1,C,1\n1,D,1",
            "game 3, line 6: this game has rows further up",
        ),
        ("name,worms\nA,1\nB,2\nA,3", "game 1, line 4: 'A' does not fit into the game above"),
        (
            "name,worms\n" + "\n".join(f"{name},1" for name in "ABCDEFGH"),
            "game 1, line 9: 'H' does not fit",
        ),
        (
            "name,worms,site\nA,1,Ulm\nB,2,Bonn",
            "game 1, line 3: one game cannot have both 'Ulm' and 'Bonn'",
        ),
        ("game,name,worms\n1,A,1\n1,,2", "game 1, line 3: the player's name is missing"),
        ("name,worms,place\nA,1,1\nB,2,2", "game 1, line 2: 'A' must be placed behind 'B'"),
        (
            "name,worms,place\nA,1,2\nB,2,top",
            "game 1, line 3: 'top' in the column 'place' is no number",
        ),
        (
            "name,worms,tile\nA,1,21\nB,1,21",
            "game 1, line 2: 21 cannot be this player's highest tile",
        ),
        (
            "Regeln: quick\nSpiel;A;B\n1;8;5\n2;1;2",
            "game 2, line 4: the rules in line 1 hold for the first",
        ),
        ("date,A,B\n" + "5" * 2001 + ",8,5", "game 1, line 2: a heading, game or date that holds"),
        ("Quick night\ngame,A,B\n1,8,5", "game 1, line 1, column 1: this names a preset"),
        ('game,A,B\n1,8,5\n2,"4,9\n3,1,2', "game 1, line 3: a quote in this row does not close"),
        ("game,A,B\n1,8,5\n2," + "4" * 2**17, "game 1, line 3: a quote in this row does not close"),
        (
            'game,A,B\n1,8,5\n2,"4\n' + 'a",b,"c\n' * 2**15,
            "game 1, line 3: a quote in this row does not close",
        ),
    ],
    ids=range(14),
)
def test_other_faults(table, fault):
    (message,) = read(table)[1]
    assert message.startswith(fault)


NAMES = ["W", "bust", "Ann # 2", "Total", "x", "Date", "24", "name", "quick", 'A, "B"', "A and B"]


@st.composite
def results(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True))
    rules = draw(st.sampled_from(["standard", "quick", pk.Rules(house_rules=EXAMPLES[:1])]))
    game = played(pk.new_game(names, rules=rules, seed=1), draw(st.sampled_from([0, 0, 40, 80])))
    tags = draw(st.sampled_from([{}, {"title": "Quick night", "date": "5.1."}]))
    if game.ply:
        return Record(game, tags=tags, resigned=draw(st.integers(0, len(names) - 1)))
    return Record(game, tags=tags, noted_scores=[draw(st.integers(0, 3)) for _ in names])


@given(st.lists(results(), min_size=1, max_size=3))
def test_the_leagues_rows_read_back_with_the_same_results(season):
    rows = list(league.results(season))
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    found, faults = read(file.getvalue(), house_rules=EXAMPLES)
    assert faults == []
    assert [(r.game.names, r.result) for r in found] == [(r.game.names, r.result) for r in season]


def test_every_worksheet_that_holds_a_table_is_read_and_a_fault_names_its_sheet_and_row():
    data = workbook(
        Notes="Bring dice\nName;Phone\nAnn;123",
        Standings="Table\nPlatz;Name;Spiele;Punkte\n1;Ann;3;12\n2;Bob;3;9",
        January=[
            ["Liga"],
            [],
            ["Datum", "Ann", "Bob"],
            [datetime.date(2026, 1, 5), 8.0, 5],
            [datetime.date(2026, 1, 6), 1, "2?"],
        ],
        Turns="players;Cy;Dee\nname;move\nCy;take 24\nDee;bust\ntotal;1;0\nName;Summe\nCy;1\nDee;0",
    )
    (noted, open_game), faults = read(data)
    assert (told(noted), noted.tags) == (
        "Ann 8 (1), Bob 5 (2)",
        {"title": "Liga", "date": "2026-01-05"},
    )
    assert open_game.game.scores() == (1, 0)
    assert faults == [f"game 2, sheet 'January', row 5: '2?' is no score for 'Bob': {WHOLE_NUMBER}"]
    assert [entry.line for entry in records.scan(io.BytesIO(data))] == [4, 5, 1]


def test_a_workbook_of_one_game_loads():
    assert records.loads(workbook(A="name;move\nCy;take 24\nDee;bust")).scores() == (1, 0)
    with pytest.raises(pk.IllegalActionError, match=r"^sheet 'A', row 3: cannot take 24"):
        records.loads(workbook(A="name;move\nCy;take 24\nDee;take 24"))


def test_a_formula_without_a_value_is_a_fault_only_where_it_is_read():
    found, (fault,) = read(workbook(A="game;Ann;Bob;total\n1;8;5;=B2+C2\n2;=1+1;5;7"))
    assert list(map(told, found)) == ["Ann 8 (1), Bob 5 (2)"]
    assert fault.startswith("game 2, sheet 'A', row 3: a formula has no stored value")


def test_a_fault_of_the_whole_workbook_has_no_place():
    assert read(workbook(A="Bring dice"))[1][0].startswith(NO_SHAPE)
    assert read(b"\xd0\xcf\x11\xe0")[1][0].startswith("this is an .xls file")


@pytest.mark.parametrize("as_file", [str, lambda rows: workbook(Results=rows)])
@pytest.mark.parametrize("gap", ["", ";;"])
def test_an_empty_row_that_could_part_two_games_is_refused(as_file, gap):
    rows = "{}\n1;Ann;8\n;Bob;5\n" + gap + "\n;Cy;3\n;Dee;9"
    found, (fault,) = read(as_file(rows.format("date;name;worms")))
    assert (found, "an empty row stands among these players" in fault) == ([], True)
    (record,), faults = read(as_file(rows.format("game;name;worms")))
    assert (record.result.scores, faults) == ((8, 5, 3, 9), [])
    (record,), faults = read(as_file(rows.format("date;name;worms").removesuffix("\n;Dee;9")))
    assert (record.result.scores, faults) == ((8, 5, 3), [])
    found, faults = read(as_file(rows.format("date;name;worms").replace(";Cy", "2;Cy")))
    assert ([each.result.scores for each in found], faults) == ([(8, 5), (3, 9)], [])


@pytest.mark.parametrize("column", ["game", "date", "table"])
@pytest.mark.parametrize(
    "rows",
    ["name,worms\n,A,1\n,B,2\n2,C,3\n,D,4", "name,move\n,A,bust\n,B,bust\n2,A,bust\n,B,bust"],
)
def test_a_value_below_empty_cells_may_or_may_not_start_a_game(column, rows):
    found, (fault,) = read(f"{column},{rows}")
    assert (found, fault.startswith(f"game 1, line 4: the column '{column}' is empty")) == (
        [],
        True,
    )


def test_unless_the_games_number_settles_that():
    (record,), faults = read("game,date,name,worms\n1,,A,1\n,May,B,2")
    assert (record.result.scores, record.tags, faults) == ((1, 2), {"date": "May"}, [])


@pytest.mark.parametrize("above", ["", "Liga\n", "Würmerliga\n"])
@pytest.mark.parametrize(
    "table",
    [
        "Datum;Spieler;Würmer;Platz\n5.1.;Ann;8;1\n;Bob;5;2",
        "Spieler;Würmer\nJürgen;8\nÄnne;5",
        "Datum;Jürgen;Änne\n5.1.;8;5\n6.1.;3;4",
        "Journée;Joueur;Vers\n1;Zoé;8\n1;Léa;5",
        "Spieler;Würfel;Aktion\nJürgen;;take 24\nAnn;;bust",
    ],
)
def test_a_table_from_excel_is_told_of_its_encoding_and_of_nothing_else(above, table):
    data = (above + table).encode("cp1252")
    found, (fault,) = read(data)
    assert (found, "is not UTF-8 text" in fault) == ([], True)
    assert read(data, encoding="cp1252") == (read(above + table)[0], [])

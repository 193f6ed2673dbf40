"""Each kind of doubt names its sheet and row wherever the table stands, in every language."""

import pytest

import pickomino as pk

from helpers.spreadsheets import as_file, doubt_in

GAMES = "Date;Ann;Bob\n5.1.;9;7\n5.2.;3;12"
ROWS = "Game;Name;Worms\n1;Ann;9\n1;Bob;7"

# In each table, an arrow marks the row that the doubt is about.
TABLES = {
    "a column near a known word": "→Date;Ann;Bob;Rounds\n5.1.;9;7;15",
    "a column without a name": "→Date;Ann;Bob;\n5.1.;9;7;3",
    "a column that may be a sum": "→Date;Ann;Bob;Cy\n5.1.;9;7;16",
    "a column that is too high": "→Date;Ann;Bob;Foo\n5.1.;9;7;45\n5.2.;3;12;50",
    "a row with an odd label": f"{GAMES}\n→Final;4;6",
    "a row of zeros": "Game;Ann;Bob\n→0;0;0\n1;9;7",
    "a player named Rest": f"{ROWS}\n→1;Rest;24",
    "a player's row named Rounds": "Name;G1;G2\nAnn;9;3\nBob;7;12\n→Rounds;5;6",
    "a word in a player's column": "Date;Ann;Cy;Bob\n5.1.;9;4;7\n→5.2.;3;gone;12",
    "a word in a player's row": f"{ROWS}\n→1;Cy;gone",
    "a row without a score": f"{ROWS}\n→1;Cy;\n1;Dee;",
    "a pair without a score": "Name;Worms;Name;Worms\nAnn;9;Bob;7\n→Ann;3;Bob;\nAnn;4;Bob;",
    "a failed formula": f"{ROWS}\n→1;#N/A;12",
    "two columns of worms": "→Game;Name;Score;Points\n1;Ann;9;3\n1;Bob;7;1",
    "places": "→Game;Name;Points\n1;Ann;1\n1;Bob;2\n2;Ann;2\n2;Bob;1",
    "the players' edge": "→Foo;Ann;Bob\nRain;9;7\nSnow;3;12",
    "a column of games' names": "→Date;What;Ann;Bob\n5.1.;Heckmeck;9;7\n5.2.;Catan;10;8",
    "a misspelt game": "Game;Ann;Bob\nHeckmeck;9;7\nCatan;10;8\n→Hekmeck;3;12\nHekmeck;4;6",
    "a line of text": f"{GAMES}\n→rules: quick\n5.3.;4;6",
}


@pytest.mark.parametrize("marked", TABLES.values(), ids=list(TABLES))
@pytest.mark.parametrize(("sheet", "above"), [(None, ""), (None, "Cup\n\n"), ("May", "\n\n\n")])
def test_a_doubt_names_its_place_in_every_language(marked, sheet, above):
    row = (above + marked).partition("→")[0].count("\n") + 1
    table = above + marked.replace("→", "")
    doubt = doubt_in(as_file({sheet: table} if sheet else table))
    assert (doubt.sheet, doubt.line) == (sheet, row)
    assert doubt.question().startswith(f"sheet 'May', row {row}: " if sheet else f"line {row}: ")
    assert len({answer.flags for answer in doubt.answers}) == len(doubt.answers) > 0
    for language in pk.LANGUAGES[1:]:
        place, _, question = doubt.question(language).partition(":")
        assert str(row) in place
        assert question != doubt.question().partition(":")[2]
        for answer in doubt.answers:
            assert answer.label(language) != answer.label()
            assert f"  {answer.label(language)}: {answer.flags}" in doubt.describe(language)

"""The cells of a workbook. LibreOffice 7 saved the files in fixtures/workbooks."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import pickomino as pk
from pickomino import records
from pickomino.records._files import workbook

from helpers import output_of, refused

FIXTURES = Path(__file__).parent / "fixtures" / "workbooks"
CLUB = (FIXTURES / "club.xlsx").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"
TOO_LARGE = "the workbook is too large: save its tables as CSV"
DAMAGED = "this is no .xlsx workbook, or it is cut off or damaged"


def sheets_in(content):
    assert workbook.is_workbook(content[:8])
    sheets = workbook.read_worksheets(io.BytesIO(content), lambda name, is_hidden: True)
    return {sheet.name: dict(sheet.rows) for sheet in sheets}


def saved(*rows, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merged_cells.add(cells)
    book.save(file)
    return file.getvalue()


def changed(content, part, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as was, zipfile.ZipFile(file, "w", 8, True, 1) as now:
        assert old in was.read(part)
        for name in was.namelist():
            now.writestr(name, was.read(name).replace(old, new, name == part))
    return file.getvalue()


def with_part(name, text, content=CLUB):
    with zipfile.ZipFile(file := io.BytesIO(content), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


def test_dates_formulas_and_merged_cells_as_libreoffice_saves_them():
    sheets = sheets_in(CLUB)
    assert list(sheets) == ["Herbst", "Notizen", "Winter"]
    assert sheets["Herbst"] == {
        1: ["Würfelclub, Herbst 2026"],
        3: ["Datum", "Ann", "Bob", "Zoë", "Summe"],
        4: ["2026-11-06", "12", "7", "7", "26"],
        5: ["2026-11-06", "9", "", "4", "13"],
        6: ["2026-11-13", "5", "5", "11", "16"],
        7: ["Summe", "26", "7", "22"],
    }
    assert sheets["Notizen"] == {1: ["Bob bringt Kuchen mit"], 2**20: [""] * (2**14 - 1) + ["x"]}
    assert [row[0] for row in sheets["Winter"].values()] == ["Spiel", "1", "1", "1"]


def test_each_kind_of_value_as_text():
    row = [0, 8.5, 7.999999999999999, True, datetime.datetime(2026, 11, 6, 19, 30), "a_x000D_\nb"]
    content = changed(saved([*row, 1234]), SHEET, b">1234<", b">1234.0<")
    texts = ["0", "8.5", "8", "true", "2026-11-06 19:30:00", "a\nb", "1234"]
    assert sheets_in(content) == {"Sheet": {1: texts}}


def test_a_formula_without_a_value_is_marked():
    (row,) = sheets_in(saved([1, "=A1+1"], [""], merged=["C1:D1"]))["Sheet"].values()
    assert [isinstance(cell, workbook.Uncomputed) for cell in row] == [False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            (FIXTURES / "club.xls").read_bytes(),
            "this is an .xls file, or has a password: save it as .xlsx without one",
        ),
        (
            (FIXTURES / "club.ods").read_bytes(),
            "this is an OpenDocument file, such as .ods: save it as .xlsx",
        ),
        (CLUB[:-30], DAMAGED),
        (changed(CLUB, SHEET, b"</sheetData>", b""), DAMAGED),
        (changed(CLUB, "_rels/.rels", b"xl/workbook.xml", b"xl/other.xml"), DAMAGED),
        (with_part("word/document.xml", "<a/>"), "this is a Word document: save it as plain text"),
        (with_part("xl/workbook.bin", ""), "this is a .numbers or .xlsb file: save it as .xlsx"),
        (changed(CLUB, SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), DAMAGED),
    ],
    ids=range(8),
)
def test_other_kinds_and_damage(content, message):
    with refused(pk.ParseError, message):
        sheets_in(content)


WORKBOOK, STRINGS = "xl/workbook.xml", "xl/sharedStrings.xml"
PRINT_TITLES = b'<definedName name="_xlnm.Print_Titles" localSheetId="0">#N/A</definedName>'
SOUND = {
    "a PNG picture": with_part("xl/media/a.png", b"\x89PNG\0"),
    "an SVG picture": with_part("xl/media/a.svg", '<!DOCTYPE svg [<!ENTITY a "b">]><svg/>'),
    "a large calcChain": with_part("xl/calcChain.xml", "<a>" + '<c r="A1"/>' * 250_000 + "</a>"),
    "an empty fill": changed(CLUB, "xl/styles.xml", b"</fills>", b"<fill/></fills>"),
    "broken print titles": changed(
        CLUB, WORKBOOK, b"</sheets>", b"</sheets><definedNames>%s</definedNames>" % PRINT_TITLES
    ),
    "an unknown setting": changed(CLUB, SHEET, b"<sheetView ", b'<sheetView new="1" '),
    "a sheet that is no worksheet": changed(
        CLUB, WORKBOOK, b"</sheets>", b'<sheet name="Chart" sheetId="9"/></sheets>'
    ),
}


@pytest.mark.parametrize("content", SOUND.values(), ids=SOUND)
def test_what_stands_beside_the_cells_does_not_matter(content):
    assert sheets_in(content) == sheets_in(CLUB)


def test_a_workbook_needs_neither_styles_nor_shared_texts():
    content = changed(saved([8, 5]), "xl/_rels/workbook.xml.rels", b"/styles", b"/other")
    assert sheets_in(content) == {"Sheet": {1: ["8", "5"]}}


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("a_x0009_b", "a\tb"),
        ("_x005F_x0041_", "_x0041_"),
        ("_x005F_x005F_x005F_x0041_", "_x005F_x0041_"),
        ("x005F_", "x005F_"),
        ("_xD83D__xDC1B_ _xD83D_", "🐛 \ufffd"),
        ("_x41_ _xGGGG_", "_x41_ _xGGGG_"),
    ],
)
def test_escapes_are_decoded_exactly_once(stored, meant):
    content = changed(CLUB, STRINGS, b">Ann<", f">{stored}<".encode())
    assert sheets_in(content)["Herbst"][3][1] == meant


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("counts_from_1904", [False, True])
def test_numbers_in_cells_that_are_formatted_as_dates(counts_from_1904):
    book, file = openpyxl.Workbook(), io.BytesIO()
    if counts_from_1904:
        book.epoch = datetime.datetime(1904, 1, 1)
    book.active.append([0, 9, 20261106, datetime.date(2026, 11, 6), 0.5])
    for cell in book.active[1]:
        cell.number_format = "yyyy-mm-dd"
    book.save(file)
    cells = ["0", "9", "#VALUE!", "2026-11-06", "12:00:00"]
    assert sheets_in(file.getvalue()) == {"Sheet": {1: cells}}


def test_an_error_value_differs_from_the_same_text():
    content = changed(saved(["#N/A", "text"]), SHEET, b">text<", b">#N/A<")
    (row,) = sheets_in(content)["Sheet"].values()
    assert (row, [isinstance(cell, workbook.ErrorValue) for cell in row]) == (
        ["#N/A", "#N/A"],
        [True, False],
    )


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("#N/A", "has failed with '#N/A': correct it"), ("=A2", "has no stored value")],
)
def test_a_failed_formula_in_a_table_of_turns_is_a_fault(cell, cause):
    content = saved(["name", "move"], ["Ann", "bust"], [cell, "take 24"])
    with pytest.raises(pk.ParseError, match=f"row 3: a formula {cause}"):
        records.loads(content)


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        lambda: b"PK\x03\x04" + bytes(2**26),
        lambda: changed(saved([1]), SHEET, b"</row>", b" " * 2**26 + b"</row>"),
        lambda: changed(saved([1]), SHEET, b"</row>", b"<c/>" * 200_000 + b"</row>"),
        lambda: changed(saved([1]), SHEET, b'<row r="1"', b'<row r="1048577"'),
        lambda: saved(*[{"XFD": 1}] * 620),
    ],
    ids=["packed", "unpacked", "one row", "rows", "cells"],
)
def test_each_limit_binds(content):
    with refused(pk.ParseError, TOO_LARGE):
        sheets_in(content())


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0", b"%PDF-1.7\n\xe2"])
def test_a_picture_is_not_told_to_change_its_encoding(content):
    for load in (records.loads, lambda data: list(records.read(io.BytesIO(data)))):
        with pytest.raises(pk.ParseError, match=r"^this is a picture or a PDF file") as caught:
            load(content)
        assert not isinstance(caught.value, UnicodeError)


@pytest.mark.subprocess
@pytest.mark.posix
def test_vast_workbooks_under_a_cap_on_memory_and_time(tmp_path):
    program = """
import resource, sys
from pickomino.records._files import workbook
sys.modules["numpy"] = None  # openpyxl would load it, and its threads map much memory.
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for path in sys.argv[1:]:
    try:
        sheets = workbook.read_worksheets(open(path, "rb"), lambda name, is_hidden: True)
        print(sum(len(sheet.rows) for sheet in sheets))
    except ValueError as error:
        print(error)
"""
    small = saved([1], [2])
    files = [
        changed(small, SHEET, b"</sheetData>", b" " * 2**26 + b"</sheetData>"),
        changed(small, SHEET, b"</row>", b"<c/>" * 4_000_000 + b"</row>"),
        changed(small, "xl/styles.xml", b"</cellXfs>", b"<xf/>" * 4_000_000 + b"</cellXfs>"),
        saved([1], [2], merged=["A1:XFD1048576"]),
    ]
    for number, content in enumerate(files):
        (tmp_path / str(number)).write_bytes(content)
    out = output_of("-c", program, *sorted(tmp_path.iterdir()))
    assert out.splitlines() == [TOO_LARGE] * 3 + ["2"]

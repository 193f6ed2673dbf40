"""The cells of a workbook. LibreOffice 7 saved the files in fixtures/workbooks."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import pickomino as pk
from pickomino.records._files import workbook, workbook_survey

from helpers import output_of, refused

FIXTURES = Path(__file__).parent / "fixtures" / "workbooks"
CLUB = (FIXTURES / "club.xlsx").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"
TOO_LARGE = "the workbook is too large: save its tables as CSV"
DAMAGED = "this is no .xlsx workbook, or it is cut off or damaged"


def sheets_in(content):
    assert workbook.is_workbook(content[:8])
    return {name: dict(rows) for name, rows in workbook.worksheets(io.BytesIO(content))}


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
        (changed(CLUB, "[Content_Types].xml", b"sheet.main", b"document.main"), DAMAGED),
        (changed(CLUB, SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), DAMAGED),
    ],
    ids=range(6),
)
def test_other_kinds_and_damage(content, message):
    with refused(pk.ParseError, message):
        sheets_in(content)


def test_a_picture_in_a_workbook_is_passed_over():
    with zipfile.ZipFile(file := io.BytesIO(CLUB), "a") as archive:
        archive.writestr("xl/media/a.png", b"\x89PNG\0")
        archive.writestr("xl/media/a.svg", '<!DOCTYPE svg SYSTEM "svg11.dtd"><svg/>')
    assert sheets_in(file.getvalue()) == sheets_in(CLUB)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (workbook_survey, "MAX_BYTES", len(CLUB) - 1),
        (workbook_survey, "MAX_BYTES", len(CLUB)),
        (workbook_survey, "MAX_ROWS", 5),
        (workbook_survey, "MAX_HELD", 20),
        (workbook, "MAX_CELLS", 2**14),
    ],
)
def test_each_limit_binds(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    with refused(pk.ParseError, TOO_LARGE):
        sheets_in(CLUB)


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
        print(sum(1 for _, rows in workbook.worksheets(open(path, "rb")) for _ in rows))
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

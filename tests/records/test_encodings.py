"""Archives as streams of bytes: any encoding, any line ends, and damage anywhere."""

import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records

from helpers import refused

SHEET = "players: Zoë, Bob\n1. Zoë: take 24\n2. Bob: bust\n\n"
GAME = records.loads(SHEET)
CAUSE = (
    "the file is not {} text: save it as UTF-8, or name its encoding,"
    " which for Excel in western Europe is cp1252"
)


def games(data, **options):
    source = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data, newline="")
    return [record.game for record in records.read(source, **options)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_an_archive_reads_the_same_however_it_is_saved(encoding, end):
    text = (SHEET * 9).replace("\n", end)
    data = text.encode(encoding) if encoding else text
    assert games(data) == games(data, encoding=encoding) == [GAME] * 9


def test_an_empty_file_holds_no_games():
    assert games(b"") == games("") == []


@pytest.mark.parametrize(
    "form",
    [
        "players: {0}, Bob\n1. take 24",
        "name;move\n{0};take 24\nBob;bust",
        "Spiel;{0};Bob\n1;8;5\n2;4;9",
    ],
)
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jürgen", "cp1252"),
        ("Michał", "cp1250"),
        ("Zoë", "mac_roman"),
        ("Анна", "cp1251"),
        ("山田", "shift_jis"),
    ],
)
def test_a_legacy_encoding_gets_one_message_unless_it_is_named(form, name, encoding):
    data, faults = form.format(name).encode(encoding), []
    assert games(data, on_error=faults.append) == []
    (fault,) = faults
    assert isinstance(fault, UnicodeError)
    assert str(fault).endswith(CAUSE.format("UTF-8"))
    assert "nicht lesen" not in fault.describe("de")
    assert [entry.names for entry in records.scan(io.BytesIO(data))] == [()]
    assert games(data, encoding=encoding)[0].names == (name, "Bob")


@pytest.mark.parametrize(
    "text",
    ["Würmer\nSpiel;A;B\n1;8;5\n2;4;9", "Name;Würmer\nA;8\nB;5", "Ort;A;B\nKöln;8;5\nKöln;4;9"],
)
def test_so_does_a_table_whose_names_alone_decode(text):
    faults = []
    assert games(text.encode("cp1252"), on_error=faults.append) == []
    assert [isinstance(fault, UnicodeError) for fault in faults] == [True]


@pytest.mark.parametrize(
    "data",
    [
        rb'{"players": ["\ud800", "B"], "tags": {"a": "\udfff"}}',
        b'{"players": ["\xe9", "B"], "tags": {"\xe9": ""}}',
        b"event: \xe9\nplayers: \xe9, B",
    ],
)
def test_scan_gives_no_lone_surrogate(data):
    (entry,) = records.scan(io.BytesIO(data))
    assert (entry.names, entry.tags) == ((), {})
    with pytest.raises(pk.ParseError) as caught:
        entry.record()
    assert str(caught.value).isprintable()


def test_a_wrong_or_unknown_encoding():
    with pytest.raises(pk.ParseError, match="^line 1, column 3: " + CAUSE.format("ascii")):
        records.loads("Zoë".encode(), encoding="ascii")
    for name in ("latin-99", "hex"):
        with refused(pk.PickominoError, f"there is no text encoding {name!r}"):
            records.read("any", encoding=name)
    with refused(TypeError, "the encoding must be a str, not int"):
        records.loads(b"", encoding=8)
    state = records.dumps_state(pk.State.initial(2))
    assert records.loads_state(state.encode("cp500"), encoding="cp500") == pk.State.initial(2)


def test_a_file_that_ends_in_half_a_letter_is_not_taken_as_whole():
    with pytest.raises(pk.ParseError, match="^game 1, line 2, column 1: " + CAUSE.format("utf-8")):
        games("players: Ann, Bob\n# café".encode()[:-1], encoding="utf-8")
    with pytest.raises(pk.ParseError, match=CAUSE.format("UTF-8")):
        games("players: Ann, Bob\n# café".encode("utf-16")[:-1])


@pytest.mark.parametrize(("before", "column"), [("Xy", 3), ("\ufeffXy", 3), (" Xy", 4)])
def test_a_byte_order_mark_takes_no_column(before, column):
    with pytest.raises(pk.ParseError, match=f"^line 1, column {column}: " + CAUSE.format("utf-8")):
        records.loads(before.encode() + b"\xff", encoding="utf-8")


def test_endless_blank_lines_are_refused():
    class Endless(io.RawIOBase):
        def read(self, size=-1):
            return b" \n" * (size // 2)

    with pytest.raises(pk.ParseError, match="the record is too large: the limit is 16 MiB"):
        next(records.read(Endless()))


@given(
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252", "gb18030", "cp500"]),
    st.booleans(),
    st.integers(0, 4 * len(SHEET)),
    st.binary(max_size=3) | st.sampled_from(["utf-16", "utf-16-le", "utf-32"]).map(SHEET.encode),
    st.booleans(),
)
@example("utf-16", False, 0, b"\xe9", False)
@example("utf-32", True, 0, b"\xff\xff\xff\xff", True)
@example("utf-8", False, 0, SHEET.encode("utf-16") * 9, False)
def test_damaged_bytes_are_a_fault_of_the_file(encoding, is_named, from_end, damage, has_rest):
    data = (SHEET * 9).encode(encoding)
    cut, faults = len(data) - from_end, []
    data = data[:cut] + damage + data[cut:] * has_rest
    found = games(data, encoding=encoding if is_named else None, on_error=faults.append)
    assert found or faults
    assert all(isinstance(fault, pk.ParseError) for fault in faults)

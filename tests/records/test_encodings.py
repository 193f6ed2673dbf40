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
CAUSE = "this is not {} text: the file is cut off, damaged or in another encoding"


def games(data, **options):
    source = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data, newline="")
    return [record.game for record in records.read(source, **options)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_an_archive_reads_the_same_however_it_is_saved(encoding, end):
    text = (SHEET * 9).replace("\n", end)
    data = text.encode(encoding) if encoding else text
    assert games(data) == games(data, encoding=encoding) == [GAME] * 9


def test_an_empty_file_holds_no_games():
    assert games(b"") == games("") == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_letter_far_into_a_file_still_tells_its_encoding(encoding):
    data = ("# chatter\n" * 30_000 + SHEET).encode(encoding)
    assert games(data) == [records.loads(data)] == [GAME]


def test_a_file_that_ends_in_half_a_letter_is_not_taken_as_whole():
    with refused(pk.ParseError, "game 1, line 2, column 6: " + CAUSE.format("utf-8")):
        games("players: Ann, Bob\n# café".encode()[:-1], encoding="utf-8")
    with pytest.raises(pk.ParseError, match=CAUSE.format("utf-16")):
        games("players: Ann, Bob\n# café".encode("utf-16")[:-1])


@pytest.mark.parametrize(("before", "column"), [("Xy", 3), ("\ufeffXy", 3), (" Xy", 4)])
def test_a_byte_order_mark_takes_no_column(before, column):
    with refused(pk.ParseError, f"line 1, column {column}: " + CAUSE.format("utf-8")):
        records.loads(before.encode() + b"\xff", encoding="utf-8")


def test_endless_blank_lines_are_refused():
    class Endless(io.RawIOBase):
        def read(self, size=-1):
            return b" \n" * (size // 2)

    with refused(pk.ParseError, "game 1, line 1: the record is too large: the limit is 16 MiB"):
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

"""Nothing is lost by default."""

import errno
import gzip
import os
import stat
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records
from pickomino.records import Record

from helpers import played, refused
from helpers.house import house_rule, under

GAME, OTHER = pk.new_game(["Zoë", "Bob"], seed=1), played(pk.new_game(2, seed=2), 12)
NAMES = ["a.txt", "a.json", "a.txt.gz", "A.JSON.GZ"]
SHEET = "players: Ann, Bob\n1. take 24\n2. take 25\n3. bust"
ANNOTATED = {
    "tags": Record(GAME, tags={"date": "2026-11-06"}),
    "comments": Record(GAME, comments={0: "Rain"}),
    "a result": Record(GAME, noted_scores=[3, 4]),
    "tags, comments and a result": Record(GAME, tags={"a": "b"}, comments={0: "c"}, resigned=0),
}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def games_in(name):
    return [record.game for record in records.read(name)]


def assert_refused_until_overwritten(item, name, message):
    before = Path(name).read_bytes()
    with pytest.raises(pk.PickominoError, match=f"^{name} {message}, or pass overwrite=True$"):
        records.save(item, name)
    assert Path(name).read_bytes() == before
    records.save(item, name, overwrite=True)
    assert games_in(name) == [OTHER]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("extras", ANNOTATED)
def test_a_bare_game_does_not_replace_a_record_that_holds_more(name, extras):
    records.save(GAME, name)
    records.save(ANNOTATED[extras], name)
    records.save(ANNOTATED[extras], name)
    message = rf"holds {extras}, which would be lost: save record.with_game\(game\)"
    assert_refused_until_overwritten(OTHER, name, message)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("item", [OTHER, Record(OTHER)])
def test_one_game_does_not_replace_an_archive(name, item):
    records.write([GAME, GAME], name)
    message = "holds several games, which would be lost: use write with append=True"
    assert_refused_until_overwritten(item, name, message)


@pytest.mark.parametrize(
    "content",
    [b"Milk\n\nEggs\n", b"# to do\n", b'{"a": 1}\n{"a": 2}', b"\x89PNG\0\xff", b"players: A, B\nx"],
)
def test_a_game_does_not_replace_what_is_no_record(content):
    Path("a.txt").write_bytes(content)
    message = r"is no record that can be read \(.+\), and would be lost: choose another name"
    assert_refused_until_overwritten(Record(OTHER), "a.txt", message)


@pytest.mark.parametrize("name", NAMES[:2])
def test_a_game_under_house_rules_is_a_record_though_they_are_not_given(name):
    housed = played(pk.new_game(2, rules=under(house_rule()), seed=1), 12)
    records.save(housed, name)
    records.save(GAME, name)
    for extras, more in [
        ("tags", {"tags": {"a": "b"}}),
        ("comments", {"comments": {1: "c"}}),
        ("a result", {"resigned": 0}),
        ("a result", {"forfeited": [0]}),
    ]:
        records.save(Record(housed, **more), name)
        assert_refused_until_overwritten(OTHER, name, f"holds {extras}, .*")
    Path(name).write_text(records.dumps(housed, format=name[2:].replace("txt", "text"))[:-5])
    assert_refused_until_overwritten(OTHER, name, "is no record .*")


@pytest.mark.parametrize("content", [b"", b" \n\n", gzip.compress(b"", mtime=0), SHEET.encode()])
def test_a_game_replaces_nothing_or_another_bare_game(content):
    Path("a.txt").write_bytes(content)
    records.save(GAME, "a.txt")
    assert games_in("a.txt") == [GAME]


@pytest.mark.parametrize("put", [records.save, lambda game, name: records.write([game], name)])
def test_one_rule_picks_the_form(put):
    for name, start in zip(NAMES, [b"version", b"{"] * 2, strict=True):
        put(GAME, name)
        content = Path(name).read_bytes()
        assert (gzip.decompress(content) if name in NAMES[2:] else content).startswith(start)
    for name in ("a.csv", "a.CSV.gz", "a.tsv", "a.xlsx", "a.xls", "a.ods"):
        with pytest.raises(pk.PickominoError, match=r"records\.rows or league\.results"):
            put(GAME, name)
        assert not Path(name).exists()


def test_the_flags_are_booleans():
    with refused(TypeError, "overwrite must be a bool, not str"):
        records.save(GAME, "a", overwrite="no")
    with refused(TypeError, "append must be a bool, not str"):
        records.write([], "a", append="no")


@pytest.mark.parametrize("name", NAMES)
def test_appending_gives_the_archive_of_all_the_games(name):
    items = [*ANNOTATED.values(), Record(OTHER)]
    before = b""
    for some in ([], items[:1], [], items[1:]):
        records.write(some, name, append=True)
        assert Path(name).read_bytes().startswith(before)
        before = Path(name).read_bytes()
    records.write(records.read(name), name, append=True)
    assert list(records.read(name)) == items * 2


@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "  # so far", "\n\n\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", SHEET),
        ("a.txt", f"\ufeffClub night\ndate: 2026-11-06\n\n{SHEET}"),
        ("a.txt", "players: Ann, Bob"),
        ("a.txt", records.dumps(GAME, format="text").strip()),
        ("a.json", records.dumps(GAME)),
    ],
    ids=range(5),
)
def test_appending_to_a_file_however_it_ends(name, text, ending):
    content = (text + (ending if name == "a.txt" else ending.strip("# sofar"))).encode()
    Path(name).write_bytes(content)
    before = list(records.read(name))
    for _ in range(2):
        records.write([GAME], name, append=True)
    assert Path(name).read_bytes().startswith(content)
    assert list(records.read(name)) == [*before, Record(GAME), Record(GAME)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "players: Zoë, Bob".encode("cp1252"), "is not text in UTF-8"),
        ("a.txt", SHEET.encode("utf-16"), "is not text in UTF-8"),
        ("a.txt", SHEET.encode("utf-16-le"), "is not text in UTF-8"),
        ("a.txt", gzip.compress(SHEET.encode()), "is not text in UTF-8"),
        ("a.txt.gz", SHEET.encode(), "is not packed with gzip, or is cut off"),
        ("a.txt.gz", gzip.compress(SHEET.encode())[:-3], "is not packed with gzip, or is cut off"),
        ("a.txt", records.dumps(GAME).encode(), "is not in the text form"),
        ("a.json", SHEET.encode(), "is not in the JSON form"),
        ("a.json", b'{"name": "other"}\n', "does not end in a game"),
        ("a.txt", f"{SHEET}\n\nseed: 5\n".encode(), "does not end in a game"),
        ("a.json", b'{"players": ["A", "B"], "history": [', "does not end in a game"),
        ("a.txt", f"{SHEET}\n\nstart: x\n".encode(), "does not end in a game"),
        ("a.txt", b"Milk and eggs\n", "does not end in a game"),
    ],
    ids=range(13),
)
def test_games_are_not_added_where_they_would_not_be_read_back(name, content, cause):
    Path(name).write_bytes(content)
    way_on = "Read it, and write all the games to a new file"
    with refused(pk.PickominoError, f"cannot add games to {name}: it {cause}. {way_on}"):
        records.write([GAME], name, append=True)
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize("name", NAMES)
def test_an_append_that_fails_adds_nothing(name, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    records.write([GAME], name)
    before = Path(name).read_bytes()
    with pytest.raises(TypeError):
        records.write([OTHER, "no game"], name, append=True)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space left"):
        records.write([OTHER], name, append=True)
    assert Path(name).read_bytes() == before


def test_a_game_that_is_added_meanwhile_stays():
    def interrupted():
        records.write([OTHER], "a.txt", append=True)
        yield GAME

    records.write([GAME], "a.txt")
    records.write(interrupted(), "a.txt", append=True)
    assert games_in("a.txt") == [GAME, OTHER, GAME]


@pytest.mark.posix
def test_the_file_is_synced_and_then_its_folder(monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file), os.listdir())))  # noqa: PTH208
    records.save(GAME, "a.txt")
    assert [status.st_ino for status, _ in synced] == [
        Path(p).stat().st_ino for p in ("a.txt", ".")
    ]
    assert synced[-1][1] == ["a.txt"]


@pytest.mark.posix
def test_the_draft_of_a_private_file_is_private_from_the_start(monkeypatch):
    modes = []
    Path("a.txt").touch(0o600)
    monkeypatch.setattr(os, "chown", lambda draft, *_: modes.append(Path(draft).stat().st_mode))
    records.save(GAME, "a.txt")
    assert {stat.S_IMODE(mode) for mode in [*modes, Path("a.txt").stat().st_mode]} == {0o600}
    assert modes


def test_a_comment_goes_with_its_turn():
    game = records.loads(SHEET)
    record = Record(game, tags={"a": "b"}, comments=dict(enumerate("wxyz")), resigned=1)
    assert record.with_game(records.loads(SHEET)) == record
    for other, turns in [
        (game.apply(pk.Take(30)), 3),
        (game.undo(), 2),
        (game.undo().apply(pk.Take(30)), 2),
        (game.undo(2).apply(pk.Take(26)).apply(pk.Bust()), 1),
        (OTHER, 0),
    ]:
        comments = dict(enumerate("wxyz"[: turns + 1]))
        assert record.with_game(other) == Record(other, tags={"a": "b"}, comments=comments)


def test_a_comment_stays_on_a_turn_that_is_played_on():
    game = pk.new_game(2, seed=42).apply(pk.Roll()).apply(pk.Keep("W"))
    record = Record(game, comments={1: "Two worms"})
    assert record.with_game(game.apply(pk.Roll())).comments == record.comments
    assert record.with_game(game.undo().apply(pk.Keep(4))).comments == {}


@pytest.mark.parametrize("result", [{"resigned": 0}, {"noted_scores": [3, 4]}])
def test_a_result_stays_with_the_same_game_alone(result):
    record = Record(GAME, **result)
    assert record.with_game(GAME.without_seed()).result == record.result
    for other in (pk.new_game(GAME.names, seed=2), pk.new_game(2, seed=1), GAME.apply(pk.Roll())):
        assert record.with_game(other) == Record(other)
    with refused(TypeError, "the game must be a Game, not Record"):
        record.with_game(record)


@pytest.mark.parametrize("record", ANNOTATED.values())
def test_from_dict_gives_back_all_that_to_dict_wrote(record):
    assert Record.from_dict(records.to_dict(record)) == record

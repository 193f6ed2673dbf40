"""Nothing is lost by default."""

import errno
import gzip
import os
import stat
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest.mock import DEFAULT, Mock

import pytest

import pickomino as pk
from pickomino import records
from pickomino.records import OverwriteError, Record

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
RULE = house_rule()
ANOTHER_GAME = "holds another game, which would be lost: choose another name"
UNREADABLE = r"cannot be read as this game \(.+\), and would be lost: choose another name"
NOT_EMPTY = (
    "is not empty, and its content would be lost: choose another name, or pass overwrite=True"
)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_here():
    return sorted(path.name for path in Path().iterdir())


def to_record(item):
    return item if isinstance(item, Record) else Record(item)


def games_in(name):
    return [record.game for record in records.read(name)]


def assert_refused_until_overwritten(item, name, message):
    before = Path(name).read_bytes()
    with pytest.raises(OverwriteError, match=f"^{name} {message}, or pass overwrite=True$"):
        records.save(item, name)
    assert (Path(name).read_bytes(), files_here()) == (before, [name])
    records.save(item, name, overwrite=True)
    assert list(records.read(name, house_rules=[RULE])) == [to_record(item)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("extras", ANNOTATED)
def test_a_bare_game_does_not_replace_a_record_that_holds_more(name, extras):
    records.save(GAME, name)
    records.save(ANNOTATED[extras], name)
    records.save(ANNOTATED[extras], name)
    message = rf"holds {extras}, which would be lost: save record.with_game\(game\)"
    assert_refused_until_overwritten(GAME, name, message)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("item", [GAME, Record(OTHER)])
def test_one_game_does_not_replace_an_archive(name, item):
    records.write([GAME, GAME], name)
    message = "holds several games, which would be lost: use write with append=True"
    assert_refused_until_overwritten(item, name, message)


@pytest.mark.parametrize(
    "content",
    [
        *(b"Milk\n\nEggs\n", b"# to do\n", b'{"a": 1}\n{"a": 2}', b"\x89PNG\0\xff"),
        *(b"players: A, B\nx", b" \n"),
    ],
)
def test_a_game_does_not_replace_what_is_no_record(content):
    Path("a.txt").write_bytes(content)
    assert_refused_until_overwritten(Record(OTHER), "a.txt", UNREADABLE)


@pytest.mark.parametrize("name", NAMES[:2])
@pytest.mark.parametrize(
    "other",
    [
        pk.new_game(["Zoë", "Cy"], seed=1),
        pk.new_game(["Bob", "Zoë"], seed=1),
        pk.new_game(GAME.names, seed=2),
        pk.new_game(GAME.names, seed=1, rules="quick"),
        pk.new_game(GAME.names, seed=1, rules=under(RULE)),
        pk.Game.from_state(pk.State.setup([[21], []]), names=GAME.names, seed=1),
        GAME.without_seed(),
    ],
    ids=range(7),
)
def test_a_game_with_other_names_rules_start_or_seed_is_another_game(name, other):
    records.save(GAME, name)
    assert_refused_until_overwritten(Record(other), name, ANOTHER_GAME)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rules", ["standard", under(RULE)])
def test_a_seeded_game_is_saved_again_at_any_point(name, rules):
    game = played(pk.new_game(2, rules=rules, seed=1), 40)
    for each in (game.at(9), game, game.at(0)):
        records.save(each, name)
        assert records.load(name, house_rules=[RULE]) == each


def test_a_game_under_an_unknown_house_rule_is_not_replaced():
    records.save(pk.new_game(GAME.names, rules=under(RULE), seed=1), "a.txt")
    assert_refused_until_overwritten(GAME, "a.txt", UNREADABLE)


@pytest.mark.parametrize(
    ("turns", "is_the_same"),
    [
        ("take 24\ntake 25\nbust\ntake 30", True),
        ("take 24\ntake 25\ntake 30", True),
        ("take 24\ntake 25", True),
        ("take 24\ntake 26\nbust", False),
        ("take 24", False),
        ("", False),
    ],
)
def test_without_a_seed_a_game_must_begin_with_all_but_the_last_turn(turns, is_the_same):
    Path("a.txt").write_text(SHEET)
    game = records.loads(f"players: Ann, Bob\n{turns}")
    if is_the_same:
        records.save(game, "a.txt")
        assert games_in("a.txt") == [game]
    else:
        assert_refused_until_overwritten(game, "a.txt", ANOTHER_GAME)


@pytest.mark.parametrize("scores", [None, [5, 3]])
def test_without_a_seed_other_noted_scores_are_another_game(scores):
    game = GAME.without_seed()
    records.save(Record(game, noted_scores=[3, 4]), "a.txt")
    records.save(Record(game, noted_scores=[3, 4], tags={"site": "Ulm"}), "a.txt")
    assert_refused_until_overwritten(Record(game, noted_scores=scores), "a.txt", ANOTHER_GAME)


def write_a_page(path, **options):
    with records.replacing(path, **options) as file:
        file.write(records.dumps(OTHER).encode())


WRITERS = [partial(records.save, OTHER), partial(records.write, [OTHER]), write_a_page]


@pytest.mark.parametrize("has_hard_links", [True, False])
@pytest.mark.parametrize("put", WRITERS)
def test_only_a_new_or_empty_file_is_written_unasked(put, has_hard_links, monkeypatch):
    if not has_hard_links:
        monkeypatch.setattr(os, "link", Mock(side_effect=OSError(errno.EPERM, "Not permitted")))
    Path("empty").touch()
    Path("full").write_bytes(b"x")
    put("new")
    put("empty")
    with pytest.raises(OverwriteError, match=r"^full .*, or pass overwrite=True$"):
        put("full")
    assert Path("full").read_bytes() == b"x"
    put("full", overwrite=True)
    assert [games_in(name) for name in files_here()] == [[OTHER]] * 3


def test_a_file_with_content_is_refused_before_the_work():
    records.save(GAME, "a.txt")
    games = iter([OTHER])
    for refuse in (records.check_replaceable, partial(records.write, games)):
        with refused(OverwriteError, f"a.txt {NOT_EMPTY}"):
            refuse(Path("a.txt"))
    records.check_replaceable("a.txt", overwrite=True)
    assert list(games) == [OTHER]


@pytest.mark.parametrize("was_there", [True, False])
def test_content_that_appears_during_the_work_is_not_replaced(was_there):
    def interrupted():
        Path("a.txt").write_text("Milk")
        yield GAME

    if was_there:
        Path("a.txt").touch()
    with refused(OverwriteError, f"a.txt {NOT_EMPTY}"):
        records.write(interrupted(), "a.txt")
    assert (Path("a.txt").read_text(), files_here()) == ("Milk", ["a.txt"])


@pytest.mark.parametrize("name", NAMES)
def test_no_games_do_not_replace_an_archive(name):
    records.write([], name)
    assert games_in(name) == []
    records.write([GAME, OTHER], name)
    used_up = records.read(name)
    list(used_up)
    with refused(pk.PickominoError, f"there is nothing to write, so {name} is left as it is"):
        records.write(used_up, name, overwrite=True)
    assert (games_in(name), files_here()) == ([GAME, OTHER], [name])


def test_a_file_is_replaced_where_an_open_one_cannot_be(monkeypatch):
    records.save(GAME, "a.txt")
    in_use = PermissionError(errno.EACCES, "In use")
    monkeypatch.setattr(os, "replace", Mock(wraps=os.replace, side_effect=[in_use, DEFAULT]))
    monkeypatch.setitem(sys.modules, "fcntl", None)
    records.save(OTHER, "a.txt", overwrite=True)
    assert games_in("a.txt") == [OTHER]


def at_the_same_moment(put, games):
    """Return the games for which `put` was not refused, each tried in a thread of its own."""
    start = threading.Barrier(len(games))

    def attempt(game):
        start.wait()
        with suppress(OverwriteError):
            put(game)
            return game
        return None

    with ThreadPoolExecutor(len(games)) as pool:
        return [game for game in pool.map(attempt, games) if game]


@pytest.mark.posix
@pytest.mark.parametrize("was_there", [True, False])
@pytest.mark.parametrize("suffix", [".txt", ".json.gz"])
def test_of_writers_that_race_each_is_kept_or_refused(was_there, suffix):
    games = [pk.new_game(2, seed=seed) for seed in range(4)]
    for attempt in range(5):
        saved, added = Path(f"saved{attempt}{suffix}"), Path(f"added{attempt}{suffix}")
        if was_there:
            saved.touch()
            added.touch()
        assert at_the_same_moment(partial(records.save, path=saved), games) == games_in(saved)
        at_the_same_moment(lambda game, to=added: records.write([game], to, append=True), games)
        assert sorted(games_in(added), key=lambda game: game.seed) == games


@pytest.mark.posix
def test_a_file_that_goes_while_its_lock_is_awaited_is_made_anew(monkeypatch):
    def remove_once(*_):
        monkeypatch.setattr("fcntl.flock", Mock())
        Path("a.txt").unlink()

    monkeypatch.setattr("fcntl.flock", remove_once)
    records.write([GAME], "a.txt", append=True)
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
    with refused(pk.PickominoError, "pass append=True or overwrite=True, not both"):
        records.write([], "a", append=True, overwrite=True)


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
    monkeypatch.setitem(sys.modules, "fcntl", None)  # So that macOS calls `fsync` too.
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space left"):
        records.write([OTHER], name, append=True)
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("earlier", [[], [GAME]])
def test_a_game_that_is_added_meanwhile_stays(earlier):
    def interrupted():
        records.write([OTHER], "a.txt", append=True)
        yield GAME

    if earlier:
        records.write(earlier, "a.txt")
    records.write(interrupted(), "a.txt", append=True)
    assert games_in("a.txt") == [*earlier, OTHER, GAME]


def test_a_failed_append_to_a_new_file_leaves_only_what_others_have_added():
    def interrupted():
        records.write([OTHER], "b.txt", append=True)
        yield "no game"

    for name in ("a.txt", "b.txt"):
        with pytest.raises(TypeError):
            records.write(interrupted(), name, append=True)
        assert (files_here(), games_in("b.txt")) == (["b.txt"], [OTHER])
        Path("b.txt").unlink()


@pytest.mark.parametrize(
    ("name", "blank"), [("a.txt", b" \n"), ("a.gz", gzip.compress(b""))], ids=range(2)
)
def test_games_are_added_to_a_blank_file(name, blank):
    Path(name).write_bytes(blank)
    records.write([GAME], name, append=True)
    assert games_in(name) == [GAME]


@pytest.mark.posix
def test_games_are_added_to_a_pipe():
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(records.write, [GAME], "pipe", append=True)
        assert games_in("pipe") == [GAME]


@pytest.mark.posix
@pytest.mark.parametrize("append", [True, False])
@pytest.mark.parametrize("failure", [None, OSError(errno.ENOTSUP, "Not supported")])
def test_the_full_sync_is_used_where_the_system_has_one(append, failure, monkeypatch):
    full, plain = Mock(side_effect=failure), Mock()
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)  # Its number on macOS.
    monkeypatch.setattr("fcntl.fcntl", full)
    monkeypatch.setattr(os, "fsync", plain)
    records.write([GAME], "a.txt", append=append)
    assert [call.args[1] for call in full.call_args_list] == [51, 51]  # The file and its folder.
    assert plain.call_count == (2 if failure else 0)


@pytest.mark.posix
def test_the_file_is_synced_and_then_its_folder(monkeypatch):
    synced = []
    monkeypatch.delattr("fcntl.F_FULLFSYNC", raising=False)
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

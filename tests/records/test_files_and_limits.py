import errno
import io
import os
import stat
import sys
import threading
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records

from helpers import output_of, played, refused

OLD, NEW = pk.new_game(["Zoë", "Bob"], seed=1), played(pk.new_game(2, seed=2), 30)
MIB_16 = 16 * 2**20
TOO_LARGE = "the record is too large: the limit is 16 MiB"
TOO_MANY = "a record may hold 500,000 actions at most"


@pytest.fixture
def saved(tmp_path):
    records.save(OLD, tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", "version"), ("A.TXT", "version"), ("a.json", "{"), ("a" * 250, "{")],
    ids=range(4),
)
@pytest.mark.posix
def test_the_name_chooses_the_form(tmp_path, name, start):
    records.save(OLD, str(tmp_path / name))
    assert (tmp_path / name).read_text("utf-8").startswith(start)
    assert records.load(str(tmp_path / name)) == OLD
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("error", [OSError(errno.EIO, "I/O"), OSError("odd"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", [(os, "fsync"), (os, "replace")])
def test_a_failure_halfway_leaves_the_earlier_file(saved, monkeypatch, step, error):
    def fail(*_):
        raise error

    monkeypatch.setitem(sys.modules, "fcntl", None)  # So that macOS calls `fsync` too.
    monkeypatch.setattr(*step, fail)
    with pytest.raises(type(error)) as caught:
        records.save(NEW, saved, overwrite=True)
    if isinstance(error, OSError):
        assert (caught.value.errno, caught.value.strerror) == (error.errno, error.args[-1])
    assert list(saved.parent.iterdir()) == [saved]
    assert records.load(saved) == OLD


@pytest.mark.subprocess
@pytest.mark.posix
def test_a_full_disk_leaves_the_earlier_file(saved):
    program = """
import resource, sys, pickomino as pk
from pickomino import records
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    records.save(pk.new_game(3), sys.argv[1], overwrite=True)
except OSError as error:
    print(error.errno)
"""
    assert int(output_of("-c", program, saved)) == errno.EFBIG
    assert list(saved.parent.iterdir()) == [saved]
    assert records.load(saved) == OLD


def test_an_open_stream_is_read_to_its_end_or_the_limit():
    class Trickle(io.BytesIO):
        def read(self, size):
            return super().read(min(size, 7))

    game = pk.new_game(2, seed=1).apply(pk.Roll())
    assert records.load(Trickle(records.dumps(game).encode())) == game
    large = io.BytesIO(b" " * 17 * 2**20)
    with refused(pk.ParseError, "the record is too large: the limit is 16 MiB"):
        records.load(large)
    assert large.tell() == 16 * 2**20 + 1
    with refused(TypeError, "open the file in binary mode, so that its encoding can be told"):
        records.load(io.StringIO("players: Ann, Bob"))


@pytest.mark.posix
def test_saving_again_keeps_the_mode_and_follows_a_link(saved):
    saved.chmod(0o600)
    link = saved.with_name("link")
    link.symlink_to(saved)
    records.save(NEW, link, overwrite=True)
    assert link.is_symlink()
    assert records.load(saved) == NEW
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


def test_a_write_protected_file_is_left_alone(saved, monkeypatch):
    real_open = open

    def protected(path, mode="r", *more, **options):  # File modes do not bind root.
        if path == str(saved) and mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, mode, *more, **options)

    monkeypatch.setattr("builtins.open", protected)
    with pytest.raises(PermissionError):
        records.save(NEW, saved, overwrite=True)
    assert records.load(saved) == OLD


@pytest.mark.posix
def test_errors_name_the_callers_path(tmp_path):
    for use in (records.load, lambda path: records.save(OLD, path)):
        with pytest.raises(FileNotFoundError, match=r"missing.game\.json"):
            use(tmp_path / "missing" / "game.json")
        with pytest.raises(IsADirectoryError):
            use(tmp_path)


@pytest.mark.posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=records.save, args=(NEW, pipe), daemon=True)
    writer.start()
    assert records.load(pipe) == NEW
    writer.join()
    assert pipe.is_fifo()


@pytest.mark.posix
def test_the_size_limit_counts_bytes(tmp_path):
    record = records.dumps(NEW).ljust(MIB_16)
    (tmp_path / "full").write_text(record)
    assert records.load(tmp_path / "full") == NEW
    for data in (record + " ", record.encode() + b" ", "#é".ljust(MIB_16), record + "\ud800"):
        with refused(pk.ParseError, TOO_LARGE):
            records.loads(data)
    with refused(pk.ParseError, TOO_LARGE):
        records.load("/dev/zero")


def test_a_list_past_the_action_limit_is_refused_before_any_replay():
    data = records.to_dict(OLD)
    with refused(pk.ParseError, f"$.history: {TOO_MANY}"):
        records.from_dict(data | {"history": [None] * 500_001})
    with refused(pk.ParseError, "$.history[0]: expected a string"):
        records.from_dict(data | {"history": [None] * 500_000})
    with refused(pk.ParseError, f"$: {TOO_MANY}"):
        records.loads("{" + "," * 510_001)
    with pytest.raises(pk.ParseError, match="not valid JSON"):
        records.loads("{" + "," * 510_000)


def busts(count, names=2):
    game = pk.new_game(names, manual_dice=True, optional_dice=True)
    for action in [pk.Bust()] * count:
        game = game.apply(action)
    return game


@pytest.mark.slow
def test_a_game_past_the_action_limit_is_neither_read_nor_written(saved):
    full = records.apply_text(busts(499_999), "bust")
    with refused(pk.ParseError, f"line 1, column 1: {TOO_MANY}"):
        records.apply_text(full, "bust")
    for path in (saved, saved.with_suffix(".txt")):
        with refused(pk.PickominoError, f"{TOO_MANY}, and this game has 500,001"):
            records.save(full.apply(pk.Bust()), path, overwrite=True)
    assert records.load(saved) == OLD


@pytest.mark.parametrize(("turns", "is_named"), [(20_000, True), (21_000, False)])
def test_names_are_left_off_the_turns_where_they_would_not_fit(turns, is_named):
    names = ["\u200b" * 99 + letter for letter in "ab"]  # With its escapes, each takes 795 bytes.
    text = records.dumps(busts(turns, names), format="text")
    assert (len(text) <= MIB_16, "\n1. bust\n" not in text) == (True, is_named)


@pytest.mark.slow
@pytest.mark.no_cover
def test_the_longest_game_with_the_longest_names_round_trips():
    game = pk.new_game(["\u200b" * 99 + "a", "\u200b" * 99 + "b"], seed=1)
    while game.ply < 500_000:
        game = game.apply(game.legal_actions()[0 if game.state.thrown else -1])
    for form in ("json", "text"):
        assert records.loads(records.dumps(game, format=form)) == game


@pytest.mark.subprocess
@pytest.mark.posix
def test_hostile_input_under_a_cap_on_memory_and_time(tmp_path):
    program = """
import resource, sys, pickomino as pk
from pickomino import records
if sys.platform == "linux":  # macOS maps more than this at the start, and so refuses the cap.
    resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
head = "players: A, B\\n"
for start, unit in [
    ("{", '"a":{'), ('{"a":', "["), ('{"a":', "9"), ('{"a":[', "[],"), ('{"a":[', '"a",'),
    ("{", '"'), ("{", "[]"), ('{"', "\\\\"), ("", "\\n"), ("", "#\\n"), ("", "x\\n"), ("", " "),
    ("players: ", '"'), (head + "seed: ", "9"), (head + "1. ", "1 "), ("", "\\u0301"),
    ("", "1.\\n"), ("", "x players\\n"),
]:
    try:
        records.loads(start + unit * (16_000_000 // len(unit.encode())))
    except pk.ParseError:
        print("refused")
for path in (sys.argv[1], "/dev/zero"):
    try:
        records.load(path)
    except pk.ParseError:
        print("refused")
"""
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**32)
    assert output_of("-c", program, tmp_path / "huge").split() == ["refused"] * 20


@pytest.mark.parametrize(
    "name", ["missing/../game.json", "game.json/", "game.json/.", "saves/", "loop", "", "astray"]
)
@pytest.mark.posix
def test_a_path_means_what_it_means_to_open(saved, monkeypatch, name):
    monkeypatch.chdir(saved.parent)
    Path("loop").symlink_to("loop")
    Path("astray").symlink_to("missing/../game.json")
    before = sorted(saved.parent.iterdir())
    for mode, use in [
        ("wb", lambda: records.save(NEW, name)),
        ("wb", lambda: records.write([NEW], name)),
        ("ab", lambda: records.write([NEW], name, append=True)),
        ("rb", lambda: records.load(name)),
    ]:
        with pytest.raises(OSError) as expected:  # noqa: PT011
            open(name, mode).close()  # noqa: PTH123
        with pytest.raises(OSError) as caught:  # noqa: PT011
            use()
        assert caught.value.filename == name
        assert caught.value.errno in (expected.value.errno, errno.ENOTDIR)
    assert (sorted(saved.parent.iterdir()), records.load(saved)) == (before, OLD)
    assert Path("loop").is_symlink()

"""Records with tags and comments, many in a file, and as rows."""

import csv
import gzip
import io
import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records import Record

from helpers import played, refused
from helpers.memory import peak_of_memory, tidy

NAMES = ["season.txt", "season.jsonl", "SEASON.TXT.GZ", "season.gz"]
GAMES = [played(pk.new_game(["Zoë", "players"], seed=seed), 25 * seed) for seed in range(4)]
SHEET = "players: Ann, Bob\n1. Ann: take 24\n2. Bob: steal 24\n"
AWKWARD = st.text(
    ' \n\r\t"\\#[]:{}\u201c\x1b\x85\u2028\ufeffe\u0301é,;', max_size=6
) | st.sampled_from(
    ["rules: quick", "1. take 24", "players: A, B", "end", "version: 1", "x" * 10_001, ";a,", '"a"']
)


class Trickle:
    """A stream that gives only so many bytes at a time, as a pipe or a socket may."""

    def __init__(self, file, most):
        self._file, self._most = file, most

    def read(self, size):
        return self._file.read(min(size, self._most))


def texts(text, **options):
    return list(records.read(io.StringIO(text), **options))


def faults_and_games(source):
    faults = []
    games = [record.game for record in records.read(source, on_error=faults.append)]
    return list(map(str, faults)), games


@st.composite
def any_record(draw):
    game = draw(st.sampled_from(GAMES[:2]) | testing.games())
    turns = st.integers(0, sum(1 for _ in zip(range(3), game.turns(), strict=False)))
    keys = st.sampled_from(["title", "event", "round", "Date", "seed", "players"]) | AWKWARD
    return Record(
        game,
        tags=draw(st.dictionaries(keys, AWKWARD, max_size=3)),
        comments=draw(st.dictionaries(turns, AWKWARD, max_size=3)),
    )


@given(st.lists(any_record(), min_size=1, max_size=2))
def test_any_tags_and_comments_come_back_exactly(items):
    for form in ("json", "text"):
        written = [records.dumps(record, format=form) for record in items]
        assert texts("\n".join(written)) == items
        assert records.loads(written[0]) == items[0].game
        assert all(line.isprintable() for line in written[0].split("\n"))


@pytest.mark.parametrize("name", NAMES)
def test_an_archive_comes_back_whole(name, tmp_path):
    items = [Record(GAMES[1], tags={"event": "Köln"}, comments={1: "oh"}), *GAMES]
    records.write(iter(items), path := tmp_path / name)
    assert list(records.read(path)) == [items[0], *map(Record, GAMES)]
    content = gzip.decompress(path.read_bytes()) if name.lower()[-2:] == "gz" else path.read_bytes()
    assert content.startswith(b"version: 2\n" if "txt" in name.lower() else b"{")
    with pytest.raises(pk.ParseError, match=r"another game starts here: use records\.read"):
        records.load(path)
    records.write(records.read(path), path, overwrite=True)
    with path.open("rb") as file:
        assert [record.game for record in records.read(Trickle(file, 7))][1:] == GAMES


def test_load_takes_one_packed_game(tmp_path):
    records.write(GAMES[1:2], tmp_path / "one.gz")
    assert records.load(tmp_path / "one.gz") == GAMES[1]


def test_json_may_be_spread_over_lines():
    spread = [json.dumps(records.to_dict(game), indent=2) for game in GAMES]
    assert [record.game for record in texts("\n".join(spread))] == GAMES
    with pytest.raises(pk.ParseError, match="another game starts here"):
        records.loads(" ".join(spread))


@pytest.mark.parametrize(
    ("between", "tags", "first_comments", "second_comments"),
    [
        ("", {}, {}, {}),
        ("\n\n", {}, {}, {}),
        ("-----\nGame 2\n", {"title": "Game 2"}, {}, {}),
        ("\n1. Januar 2026\n\nround: 2\n", {"title": "1. Januar 2026", "round": "2"}, {}, {}),
        ("# ours\nevent: Final\n", {"event": "Final"}, {2: "ours"}, {}),
        ('[a "b"]\n', {"a": "b"}, {}, {}),
        ("# ours\n\n# theirs\n", {}, {2: "ours"}, {0: "theirs"}),
        ("end # ours\n# theirs\nRematch\n", {"title": "Rematch"}, {2: "ours"}, {0: "theirs"}),
        ("\nFinal score: 0-1\n\nFinal 2026\n", {"title": "Final 2026"}, {}, {}),
        ("\nAnn 0, Bob 1\n\n", {}, {}, {}),
    ],
)
def test_where_one_typed_game_ends_and_the_next_begins(
    between, tags, first_comments, second_comments
):
    game = records.loads(SHEET)
    assert texts(SHEET + between + SHEET) == [
        Record(game, comments=first_comments),
        Record(game, tags=tags, comments=second_comments),
    ]


def test_a_name_or_a_comment_opens_no_game():
    sheet = "players: players, Bob\n" + "".join(f"{n}. bust # version\n" for n in range(1, 2100))
    assert [record.game.ply for record in texts(f"{sheet}\n{SHEET}")] == [2099, 2]
    with pytest.raises(pk.ParseError, match=r"line 1, column 1: .*players"):
        texts("x players\n" * 2100)


def test_games_without_turns_or_numbers_are_told_apart():
    empty, unnumbered = "players: A, B\n", "players: A, B\nA: take 24\n"
    assert [r.game.ply for r in texts(f"{empty}\n{unnumbered}\nGame 3\n{unnumbered}")] == [0, 1, 1]
    assert len(texts("players: A, B\nRound 1\n1. bust\n\n1. bust\n")) == 1
    assert len(texts(SHEET + "#\n" * 300 + SHEET)) == 2


@pytest.mark.parametrize(
    ("damaged", "fault"),
    [
        (SHEET.replace("steal", "take"), "line 7, column 9: cannot take 24"),
        (SHEET + "\n3. tkae 30\n", "line 9, column 4: 'tkae 30' is not an action"),
        (SHEET + "rules: quick\n", "line 8, column 1: headers must come before the turns"),
        (SHEET + "\nWinner: Bob\n", "line 9, column 1: this names a winner"),
        (f"version: 1\n{SHEET}", "line 8, column 1: the file is cut off"),
        (SHEET.replace("Bob", "Zo\udc81"), "line 5, column 1: the file is not UTF-8"),
    ],
)
def test_a_fault_in_text_names_its_game_and_line_and_costs_that_game_alone(damaged, fault):
    data = f"{SHEET}\n{damaged}\n{SHEET}".encode(errors="surrogateescape")
    (message,), games = faults_and_games(io.BytesIO(data))
    assert message.startswith(f"game 2, {fault}")
    assert games == [records.loads(SHEET)] * 2
    with pytest.raises(pk.ParseError) as caught:
        list(records.read(io.BytesIO(data)))
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (str(twin), f"line {twin.line}, column {twin.column}:" in fault) == (message, True)


LINE = records.dumps(GAMES[1])


@pytest.mark.parametrize(
    ("damaged", "fault"),
    [
        (LINE.replace('"roll"', '"bust"', 1), "line 2: $.history[0]: cannot bust"),
        (LINE[:11], "line 2, column 11: the JSON breaks off"),
        ("oops", "line 2, column 1: a header like"),
    ],
)
def test_so_does_a_fault_in_json(damaged, fault):
    (message,), games = faults_and_games(io.StringIO(f"{LINE}\n{damaged}\n{LINE}"))
    assert (message.startswith(f"game 2, {fault}"), games) == (True, [GAMES[1]] * 2), message


def test_each_game_may_have_a_byte_order_mark():
    text = "players: Zoë, Bob\n1. bust\n\n"
    data = text.encode("utf-8-sig") * 2
    assert [record.game.names[0] for record in records.read(io.BytesIO(data))] == ["Zoë"] * 2
    assert len(list(records.read(io.BytesIO((text * 2).encode("utf-16"))))) == 2


def test_a_cut_off_gzip_gives_the_games_before_the_cut():
    data = gzip.compress(f"{LINE}\n".encode() * 3, compresslevel=0)[:-50]
    assert faults_and_games(io.BytesIO(data)) == (
        ["game 3, line 3: the gzip file is cut off or damaged"],
        [GAMES[1]] * 2,
    )
    with refused(pk.ParseError, "the gzip file is cut off or damaged"):
        records.load(io.BytesIO(data))


TOO_LARGE = "the record is too large: the limit is 16 MiB"


@pytest.mark.no_cover
@pytest.mark.slow
@pytest.mark.parametrize(
    ("filler", "fault"),
    [
        (b"\n", f"line 1: {TOO_LARGE}"),
        (b"x", f"line 1: {TOO_LARGE}"),
        (b"#\n", "line 1: a record may hold 600,000 lines at most"),
    ],
)
def test_a_gzip_bomb_is_refused_long_before_its_end(filler, fault):
    # Long enough to dwarf the 128 KiB that gzip reads ahead from Python 3.12 on.
    bomb = io.BytesIO(gzip.compress(filler * 2**22) * 1000)
    with refused(pk.ParseError, TOO_LARGE):
        records.load(bomb)
    bomb.seek(0)
    assert faults_and_games(bomb) == ([f"game 1, {fault}"], [])
    assert bomb.tell() < len(bomb.getvalue()) / 10


@pytest.mark.parametrize("extra", [1, 2**21])
def test_the_size_limit_holds_for_each_game(extra):
    data = f"{LINE}\n{LINE[:-1]}{' ' * (16 * 2**20 - len(LINE) + extra)}}}\n{LINE}"
    assert faults_and_games(io.StringIO(data)) == ([f"game 2, line 2: {TOO_LARGE}"], [GAMES[1]] * 2)


def test_what_could_not_be_read_is_not_written():
    for comment, form, cause in [
        ("x" * 16 * 2**20, "text", f"cannot write it: {TOO_LARGE}"),
        ("," * 510_001, "json", "cannot write it: $: a record may hold 500,000 actions at most"),
    ]:
        with refused(pk.PickominoError, cause):
            records.dumps(Record(GAMES[0], comments={0: comment}), format=form)


TOO_MANY_LINES = "a record may hold 600,000 lines at most"


def with_lines(count):
    """Its text has four headers, a blank line and `end`, and comments for the rest."""
    return Record(GAMES[0], comments={0: "\n".join("a" * (count - 6))})


@pytest.mark.no_cover
@pytest.mark.slow
def test_a_record_at_the_limit_on_lines_reads_back():
    text = records.dumps(with_lines(600_000), format="text")
    assert (text.count("\n"), records.loads(text + "\n" * 9)) == (600_000, GAMES[0])


@pytest.mark.slow
def test_a_record_past_the_limit_on_lines_is_neither_written_nor_read():
    with refused(pk.PickominoError, TOO_MANY_LINES):
        records.dumps(with_lines(600_001), format="text")
    with refused(pk.ParseError, TOO_MANY_LINES):  # At once, with no line read.
        records.loads("?\n" * 600_001)


@pytest.mark.no_cover
@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES[:3])
def test_memory_does_not_grow_with_the_number_of_games(name, tmp_path):
    peaks = []
    for count in (10, 100, 400):
        with peak_of_memory() as found:
            records.write(tidy(GAMES[1] for _ in range(count)), tmp_path / name, overwrite=True)
            with (tmp_path / name).open("rb") as file:
                assert sum(1 for _ in tidy(records.read(Trickle(file, 2**12)))) == count
        peaks.append(found.bytes)
    assert peaks[2] < 1.5 * peaks[1]


@pytest.mark.parametrize("name", NAMES)
def test_a_failed_write_leaves_the_earlier_file(name, tmp_path):
    records.write(GAMES, path := tmp_path / name)
    before = path.read_bytes()
    with refused(TypeError, "the game must be a Game or a Record, not str"):
        records.write([*GAMES, "no game"], path, overwrite=True)
    with pytest.raises(FileNotFoundError, match="elsewhere"):
        records.write(records.read(tmp_path / "elsewhere"), path, overwrite=True)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_rows():
    text = f"event: Club\n{SHEET}3. Ann: take 27 # why not\n4. Bob: bust\n5. Ann: roll"
    found = list(records.rows([GAMES[0], *texts(text)]))
    keys = "game turn seat name ending tile victim returned flipped score comment event".split()  # noqa: SIM905
    assert [[row[key] for key in keys] for row in found] == [
        [2, 1, 0, "Ann", "take", 24, None, None, None, 1, None, "Club"],
        [2, 2, 1, "Bob", "steal", 24, "Ann", None, None, 1, None, "Club"],
        [2, 3, 0, "Ann", "take", 27, None, None, None, 2, "why not", "Club"],
        [2, 4, 1, "Bob", "bust", None, None, 24, 36, 0, None, "Club"],
    ]
    assert found[0].keys() == {
        *keys,
        *["title", "site", "date", "round", "dice", "players", "rules", "start_position"],
    }
    whole = played(pk.new_game(2, seed=1))
    csv.DictWriter(io.StringIO(), found[0]).writerows(records.rows([whole]))
    assert len(list(records.rows([whole]))) == len(list(whole.turns()))


def test_a_record_is_a_frozen_value_that_hides_the_seed():
    tags = {"event": "Club"}
    record = Record(pk.new_game(2, seed=987654321), tags=tags)
    tags.clear()
    twin = pickle.loads(pickle.dumps(record))
    assert (twin, hash(twin), twin.tags) == (record, hash(record), {"event": "Club"})
    assert "987654321" not in repr(record)
    with pytest.raises(TypeError):
        record.tags["event"] = ""


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Record(None), TypeError, "the game must be a Game, not NoneType"),
        (lambda: Record(GAMES[0], tags=[]), TypeError, "the tags must be a Mapping, not list"),
        (lambda: Record(GAMES[0], tags={1: ""}), TypeError, "a tag's name must be a str, not int"),
        (lambda: Record(GAMES[0], tags={"a": 1}), TypeError, "a tag must be a str, not int"),
        (
            lambda: Record(GAMES[0], comments=""),
            TypeError,
            "the comments must be a Mapping, not str",
        ),
        (
            lambda: Record(GAMES[0], comments={"0": ""}),
            TypeError,
            "a comment's turn must be an integer, not str",
        ),
        (
            lambda: Record(GAMES[0], comments={0: "\ud800"}),
            pk.PickominoError,
            "a comment holds a lone surrogate, which no file can",
        ),
        (
            lambda: Record(records.loads(SHEET), comments={3: ""}),
            pk.PickominoError,
            "a comment is on turn 3, but the game has 2",
        ),
        (
            lambda: Record(GAMES[0], comments={-1: ""}),
            pk.PickominoError,
            "a comment is on turn -1, but the game has 0",
        ),
        (
            lambda: records.read("a", on_error=[]),
            TypeError,
            "on_error must be a function, not list",
        ),
        (
            lambda: records.write(GAMES[0], "a"),
            TypeError,
            "the games must be an iterable of games or records, not Game",
        ),
    ],
)
def test_bad_arguments(call, error, message):
    with refused(error, message):
        call()


VERSION_2 = Path(__file__).parent / "fixtures" / "v2"


def test_version_2_files_open_for_ever_and_are_written_alike(tmp_path):
    """The files are golden: they fix version 2. Never rewrite them."""
    sheet, house = records.read(VERSION_2 / "season.txt")
    assert (sheet.game.state.stacks, sheet.game.optional_dice) == (((27,), ()), True)
    assert sheet.tags == {"title": "Club night #3\nat Zoë's", "date": "2026-11-06", "my key": '"'}
    assert sheet.comments == {0: "Rain", 2: "with the last die\n\n  rules: quick"}
    assert (house.game.seed, house.game.state.thrown) == (42, pk.Dice("112445WW"))
    assert house.game.state.rules == pk.Rules(take="exact", give_back="nothing")
    assert records.loads_state((VERSION_2 / "house.state.json").read_bytes()) == house.game.state
    for name in ("season.txt", "season.jsonl"):
        assert list(records.read(VERSION_2 / name)) == [sheet, house]
        records.write([sheet, house], tmp_path / name)
        assert (tmp_path / name).read_bytes() == (VERSION_2 / name).read_bytes()


@pytest.mark.parametrize(
    ("item", "version"),
    [
        (Record(GAMES[1]), 1),
        (pk.new_game(2, rules="brettspielwelt", first=1), 1),
        (Record(GAMES[0], tags={"": ""}), 2),
        (Record(GAMES[0], comments={0: ""}), 2),
        (pk.new_game(2, manual_dice=True, optional_dice=True), 2),
        (pk.new_game(2, rules=pk.Rules(take="exact")), 2),
        (pk.new_game(2, rules=pk.Rules(give_back="nothing")), 2),
    ],
)
def test_only_what_needs_it_is_version_2(item, version):
    assert records.to_dict(item)["version"] == version
    assert records.dumps(item, format="text").startswith(f"version: {version}\n")


def test_a_file_that_breaks_off_in_a_game_costs_that_game():
    text = "players: A, B\ntake 24\n\nplayers: C, D\ntake 25\n".encode("utf-16")
    assert faults_and_games(io.BytesIO(gzip.compress(text)[:-4])) == (
        ["game 2, line 4: the gzip file is cut off or damaged"],
        [records.loads("players: A, B\ntake 24")],
    )


def test_text_that_does_not_decode():
    text = "players: A, B\n".encode("utf-16") + b"\x00\xd8x\x00"
    with pytest.raises(pk.ParseError, match="the file is not utf-16 text"):
        list(records.read(io.BytesIO(text), encoding="utf-16"))


def test_the_title_of_the_game_after_one_too_large_is_kept():
    text = "players: A, B\n" + "?\n" * 3000 + "\nFinal night\nplayers: C, D\n"
    faults = []
    (record,) = records.read(io.StringIO(text), on_error=faults.append)
    assert (len(faults), record.tags) == (1, {"title": "Final night"})


def test_notes_too_long_for_a_line_need_json():
    game = pk.Game.from_state(pk.State.setup([[], []], notes={"a": "x" * 10_000}))
    cause = "the rules or a position are too long for a line: write it as JSON"
    with refused(pk.PickominoError, cause):
        records.dumps(game, format="text")
    assert records.loads(records.dumps(game)) == game


@pytest.mark.parametrize("last", ["version: 1\nplayers: A, B\nend\n", '{"players": ["A", "B"]'])
def test_a_file_that_breaks_off_costs_only_a_game_that_is_not_closed(last):
    data = gzip.compress(f"{LINE}\n{last}\n".encode())[:-4]
    faults, games = faults_and_games(io.BytesIO(data))
    assert (len(games), faults[0].endswith("cut off or damaged")) == (1 + ("end" in last), True)


@pytest.mark.slow
@pytest.mark.parametrize(("mebibytes", "games"), [(16 + 60, 1), (16 + 70, 0)])
def test_the_search_for_a_game_after_one_too_large_ends_after_64_mib(mebibytes, games):
    comments = gzip.compress(b"#" * 2**20 + b"\n") * mebibytes
    data = gzip.compress(b"players: A, B\n") + comments + gzip.compress(SHEET.encode())
    assert len(faults_and_games(io.BytesIO(data))[1]) == games


def test_a_game_that_is_too_large_may_be_the_last():
    data = f"{SHEET}\nplayers: A, B\n{'#' * 2**24}\ntake 24\n"
    faults, games = faults_and_games(io.StringIO(data))
    assert (faults, games) == ([f"game 2, line 5: {TOO_LARGE}"], [records.loads(SHEET)])

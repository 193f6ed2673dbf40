"""The dialogue of `pickomino play`, and where it keeps the game."""

import errno
import json
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given

import pickomino as pk
from pickomino import records, review, testing
from pickomino.cli._moves import play_typed_line

from helpers import ROOT, fewer_examples

SEEDED = ("play", "Ann", "greedy", "--seed", 42)
MANUAL = ("play", "Ann", "Bob", "--manual-dice")
HINTS = r"win chance  bust risk\nkeep W +\d+\.\d% +\d+\.\d%  <- best\n"


def saved(name="pickomino-1.json"):
    return list(map(str, records.load(name).history))


@pytest.fixture
def type_in(monkeypatch):
    """Takes the lines to type. A function among them is called at that prompt."""

    def script(*lines):
        def ask(prompt):
            while callable(line := next(waiting)):
                line()
            return line

        waiting = iter(lines)
        monkeypatch.setattr("builtins.input", ask)

    return script


@pytest.mark.parametrize(
    "typed", ["roll\nkeep w\n", "r, worm,\n", "\nW\n", " R \n6\n", "ro\nww\nquit\nroll\n"]
)
def test_ways_to_type_a_move(command, typed):
    code, _, err = command(*SEEDED, stdin=typed)
    assert (code, err) == (0, "Saved. To open it: pickomino play --resume pickomino-1.json\n")
    assert saved() == ["roll", "throw 112445WW", "keep W"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (b"kep 5", "did you mean 'keep'?"),
        (b"3", "shows no 3"),
        (b"45", "is not a move here"),
        (b"24", "cannot take 24: a face of the throw"),
        (b"55", "the throw has 1, and all must be kept"),
        (b"", "choose one of: Keep 1, Keep 2"),
        (b"take 21", "must be kept first"),
        (b"throw 11111111", "this game throws its own dice"),
        (b"\xff\x1b[2J", "is not a move here"),
        (b"save", "name the file"),
        (b"save nowhere/game.json", "cannot save"),
    ],
)
def test_a_slip_is_explained_and_asked_again(command, typed, cause):
    _, out, _ = command(*SEEDED, stdin=b"roll\n" + typed + b"\n5\n")
    assert cause in out
    assert "\x1b" not in out
    assert saved()[2:] == ["keep 5"]


def test_real_dice(command):
    typed = "1123\n5 1 W 3 3 W 1 2\nw\nroll\n\nhint\n123445\n4\n445W\n\ntake\n"
    _, out, _ = command(*MANUAL, stdin=typed)
    assert "the throw '1123' has 4 dice, but 8 are left to roll" in out
    assert "Ann takes 23" in out
    assert records.load("pickomino-1.json").scores() == (1, 0)


def test_people_throw_for_a_bot_and_it_chooses(command):
    command("play", "greedy", "Ann", "--manual-dice", stdin="keep 1\n1112555W\n")
    assert saved() == ["roll", "throw 1112555W", "keep 5", "roll"]


def test_undo_goes_back_past_the_bots_turn(command):
    _, out, _ = command(*SEEDED, stdin="undo\nroll\n1\nbust\nundo\n")
    assert "nothing to undo" in out
    assert "greedy throws" in out
    assert saved() == ["roll", "throw 112445WW", "keep 1"]


def test_hints(command):
    assert "bust risk" not in command(*SEEDED, stdin="roll\nhelp\n")[1]
    assert re.search(HINTS, command(*SEEDED, stdin="roll\nhint\n")[1])
    assert re.search(HINTS, command(*SEEDED, "--hints", stdin="roll\n")[1])


def test_bots_alone_play_to_the_end_under_any_options(command):
    rules = ["--rules", "jesta", "--option", "dice=3", "--option", "tiles=8:1 11:2"]
    code, out, _ = command("play", "random", "random", "expert", *rules, "--save", "end.txt")
    game = records.load("end.txt")
    assert (code, game.is_terminal(), game.names) == (0, True, ("random 1", "random 2", "expert"))
    assert (game.state.rules.dice, game.state.rules.penalty_needs_worm) == (3, True)
    assert "Worms: 1 on 8, 2 on 11" in out


@pytest.mark.no_cover
def test_an_endless_game_of_bots_is_given_up_and_kept(command):
    game = pk.new_game(["random", "greedy"], manual_dice=True, optional_dice=True)
    for _ in range(200_000):  # The limit that the manual states.
        game = game.apply(pk.Bust())
    records.save(records.Record(game, tags={"bots": "random greedy"}), "long.json")
    code, _, err = command("play", "--resume", "long.json", stdin="12345WWW\n")
    assert (code, "have not finished" in err) == (1, True)
    assert len(json.loads(Path("long.json").read_text())["history"]) > 200_000


@pytest.mark.parametrize("name", ["game.json", "game.txt", "game.txt.gz"])
def test_a_resumed_game_goes_on_as_if_never_stopped(command, name):
    seats = ("play", "Ann", "random", "--seed", 42)
    command(*seats, stdin="roll\n1\nbust\nroll\n")
    command(*seats, stdin=f"roll\nsave {name}\n1\n")
    command("play", "--resume", name, stdin="bust\nroll\n")
    assert records.load(name) == records.load("pickomino-1.json")


def test_no_other_file_is_overwritten(command):
    typed = (ROOT / "examples" / "friday.txt").read_text()
    for name in ("friday.txt", "pickomino-1.json"):
        Path(name).write_text(typed)
    assert "already exists" in command(*SEEDED, "--save", "friday.txt")[2]
    command("play", "--resume", "friday.txt", stdin="roll\nsave friday.txt\n")
    assert Path("friday.txt").read_text() == Path("pickomino-1.json").read_text() == typed
    assert saved("pickomino-2.json")[-1] == "roll"


def test_with_no_room_on_any_disk_the_record_is_printed(command, monkeypatch):
    def full(_, path, **options):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(records, "save", full)
    err = command(*SEEDED, stdin="roll\n")[2]
    assert "No space left" in err
    rescued = records.loads(err.splitlines()[-1])
    assert rescued == pk.new_game(["Ann", "greedy"], seed=42).apply(pk.Roll())
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["missing/../notes.txt", "notes.txt/", "./notes.txt", "link"])
def test_no_spelling_of_a_path_overwrites_another_file(command, name):
    Path("notes.txt").write_text("mine")
    Path("link").hardlink_to("notes.txt")
    assert command(*SEEDED, "--save", name)[0] == 1
    command(*SEEDED, "--save", "game.json", stdin=f"save {name}\nroll\n")
    assert (Path("notes.txt").read_text(), len(saved("game.json"))) == ("mine", 2)


def test_a_long_line_is_not_echoed_whole_or_live(command):
    out = command(*SEEDED, stdin="\u202e" + "x" * 5000 + "\n")[1]
    assert ("\u202e" in out, "x" * 100 in out) == (False, False)


def test_hints_play_to_win(command):
    record = "players: Ann, Bob\nstart: stacks=- / 29 36, grill=21, kept=WWW33"
    Path("behind.txt").write_text(record)
    assert re.search(
        r"\nroll .*<- best\ntake 21 +0\.0%", command("play", "--resume", "behind.txt", "--hints")[1]
    )


@pytest.mark.posix
def test_a_finished_game_is_offered_for_review(command, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    err = command("play", "--score-sheet", "A", "B", "--option", "tiles=21:1", stdin="21\n")[2]
    code, out, _ = command(*shlex.split(err.partition(": pickomino ")[2]))
    assert (code, "error rate" in out) == (0, True)


def test_a_score_sheet_takes_one_entry_a_turn(command):
    typed = "take 24\n24\nt\nWWWWW112 W, 112 2, take 27\nb\nundo\nbust\n"
    out = command("play", "--score-sheet", "Ann", "expert", stdin=typed)[1]
    assert "Ann (roll, take TILE, bust)> take 24" in out
    assert "  expert busts\n  expert returns 24\n  expert turns 36 face down\n" in out
    command("play", "--resume", "pickomino-1.json", stdin="30\n")
    assert records.load("pickomino-1.json").state.stacks == ((27, 30), ())


def test_a_person_may_have_a_bots_name_even_after_resuming(command):
    seats = ("play", "expert", "expert", "greedy 2", "--person", "expert", "--save", "game.txt")
    for line in (seats, ("play", "--resume", "game.txt")):
        assert "Players: expert, expert 1 (bot), greedy 2\n" in command(*line)[1]


def test_nobody_types_a_bots_choice_for_it(command):
    out = command("play", "greedy", "Ann", "--manual-dice", stdin="1112555W 1\n")[1]
    assert ("a bot makes its own moves" in out, saved()) == (True, ["roll"])


def test_resuming_keeps_tags_and_comments(command):
    Path("typed.txt").write_text("Friday\nplayers: A, B\n1. take 24 # oh\n")
    command("play", "--resume", "typed.txt", stdin="bust\n")
    (record,) = records.read("pickomino-1.json")
    assert (record.tags, record.comments, record.game.ply) == ({"title": "Friday"}, {1: "oh"}, 2)


def test_the_game_is_on_disk_play_typed_line_with_no_chance_to_save(command, monkeypatch):
    typed, on_disk = iter(["24", "steal 24", "save mine.json", "bust", "quit"]), []

    def ask(prompt):
        on_disk.append({path.name: len(saved(path)) for path in Path().iterdir()})
        return next(typed)

    monkeypatch.setattr("builtins.input", ask)
    command("play", "--score-sheet", "Ann", "Bob")
    ours = "pickomino-1.json"
    assert on_disk == [{}, {ours: 1}, {ours: 2}, {"mine.json": 2}, {"mine.json": 3}]


def test_the_file_of_a_game_in_play_can_be_named_as_its_own(command):
    command("play", "--score-sheet", "Ann", "Bob", stdin="24\nsave pickomino-1.json\n25\n")
    assert saved() == ["take 24", "take 25"]


def test_moves_in_any_language_and_two_real_dice(command):
    typed = "44WWW112 W\n44112 4\n112 2\n35\n3 behalten\nstoppen\n"
    command("play", "Ann", "Bob", "--manual-dice", stdin=typed)
    assert saved()[-4:] == ["roll", "throw 35", "keep 3", "take 28"]


def test_a_game_with_a_result_of_its_own_is_not_resumed(command):
    for last, cause in [("B resigns", "B has resigned"), ("scores: 4, 3", "but no turns")]:
        code, _, err = command("play", "--resume", "-", stdin=f"players: A, B\n{last}")
        assert (code, cause in err) == (1, True)


@fewer_examples
@given(testing.games(rules="standard"))
def test_each_turn_can_be_typed_as_a_record_writes_it(game):
    game = game.without_seed()
    typed = game.at(0)
    for line in re.findall(r'(?m)^\d+\. (?:".*"|[^:]*): (.*)', records.dumps(game, format="text")):
        *_, typed = play_typed_line(typed, line)
    assert typed == game


@pytest.mark.parametrize(
    ("kept", "typed", "actions"),
    [
        ("WWW4", "445W 5, stop", "roll, throw 445W, keep 5, take 24"),
        ("WWW4", "roll 4 4 5 W", "roll, throw 445W"),
        ("WWW4", "44  5 W keep 5", "roll, throw 445W, keep 5"),
        ("WWW4", "roll, 44WW bust", "roll, throw 44WW, bust"),
        ("WWW4", "445W 5 behalten", "roll, throw 445W, keep 5"),
        ("WWWW4", "24 pakken", "take 24"),
        ("WWWW22", "roll 24 4", "roll, throw 24, keep 4"),
        ("WWWW22", "24 4", "roll, throw 24, keep 4"),
        ("WWWW22", "2 4", "roll, throw 24"),
        ("WWWW221", "3 3", "roll, throw 3, keep 3"),
    ],
)
def test_real_dice_need_no_roll_before_them(kept, typed, actions):
    game = pk.Game.from_state(pk.State.setup([[], []], kept=kept), manual_dice=True)
    *_, game = play_typed_line(game, typed)
    assert ", ".join(map(str, game.history)) == actions


@pytest.mark.parametrize(
    ("kept", "typed", "cause"),
    [
        ("WWWW22", "24", "type 'take 24' for the tile, or 'roll 24' for the dice"),
        ("", "1123445 5", "has 7 dice, but 8 are left to roll"),
    ],
)
def test_real_dice_that_could_mean_two_things_are_refused(kept, typed, cause):
    game = pk.Game.from_state(pk.State.setup([[], []], kept=kept), manual_dice=True)
    with pytest.raises(pk.PickominoError, match=cause):
        list(play_typed_line(game, typed))


@pytest.mark.parametrize("moves", [[], ["1"]])
@pytest.mark.parametrize(
    ("line", "name"),
    [
        (("play", "--resume", "old.json"), "old.json"),
        ((*SEEDED, "--save", "new.txt"), "new.txt"),
        (SEEDED, "pickomino-1.json"),
    ],
)
def test_a_file_that_is_changed_during_play_survives_beside_the_game(
    command, type_in, line, name, moves
):
    records.save(pk.new_game(["Ann", "greedy"], seed=42), "old.json")
    type_in("roll", lambda: Path(name).write_text("theirs"), f"save {name}", *moves, "quit")
    code, _, err = command(*line)
    assert (code, Path(name).read_text()) == (0, "theirs")
    assert err.count(f"{name} has been changed") == 1
    assert len(saved(err.split()[-1])) == 2 + len(moves)


def test_a_changed_file_is_not_removed_when_another_is_named(command, type_in):
    type_in("roll", lambda: Path("pickomino-1.json").write_text("theirs"), "save a.json", "quit")
    command(*SEEDED)
    assert (Path("pickomino-1.json").read_text(), len(saved("a.json"))) == ("theirs", 2)


@pytest.mark.parametrize(
    ("typed", "comments"),
    [("undo\n25\n", {1: "ah"}), ("undo\n25\nundo\nbust\n", {1: "ah", 2: "oh"})],
)
def test_a_comment_goes_with_its_move(command, typed, comments):
    Path("typed.txt").write_text("players: A, B\n1. take 24 # ah\n2. bust # oh\n")
    command("play", "--resume", "typed.txt", stdin=typed)
    assert next(records.read("pickomino-1.json")).comments == comments


@pytest.mark.posix
@pytest.mark.parametrize("typed", ["roll\n", "roll\nsave game.txt\n1\n"])
def test_a_seed_is_saved_for_its_owner_alone(command, typed):
    command(*SEEDED, stdin=typed)
    assert [path.stat().st_mode & 0o777 for path in Path().iterdir()] == [0o600]


def test_a_name_that_no_record_can_have_leaves_no_file(command):
    assert (command(*SEEDED, "--save", "game.csv")[0], list(Path().iterdir())) == (1, [])


@pytest.mark.posix
def test_a_named_score_sheet_is_as_readable_as_any_file(command):
    Path("other.txt").touch()
    command("play", "--score-sheet", "A", "B", "--save", "sheet.txt", stdin="24\n")
    assert Path("sheet.txt").stat().st_mode == Path("other.txt").stat().st_mode


def test_a_seat_that_had_forfeited_before_the_position_has_no_chance_in_the_review(command):
    position = ("--position", "stacks=25 / 35 36 34 / 22, grill=21 23 24", "--forfeited", "2")
    assert command("play", *["greedy"] * 3, *position, "--seed", "3", "--save", "g.txt")[0] == 0
    (record,) = records.read("g.txt")
    assert {chances[1] for chances in review.analyse(record).chances} == {0}

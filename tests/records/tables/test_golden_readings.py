"""A guard against change: all that is read from many small files, as it was when last reviewed.

The golden file was written by the library, so it shows that a reading has changed, and not that it
is right. Its model-written cases are the samples of the other tests, and copies of them with a row,
a column, a cell or a word changed. Many of the copies make no sense as a club's file.

Each case has a `text` or `sheets`, any `options` for reading, and below them what was read. After a
deliberate change, or to fill in a new case, run this, and read the difference before you commit it:

    PYTHONPATH=tests .venv/bin/python tests/records/tables/test_golden_readings.py
"""

import io
import json
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records

from helpers.spreadsheets import as_workbook

GOLDEN = Path(__file__).parent / "files" / "golden-readings.txt"
PARTS = 16


def golden_cases():
    """Return each case, with the lines that tell what was read from it."""
    blocks = [block.split("\n  ") for block in GOLDEN.read_text("utf-8").strip("\n").split("\n\n")]
    return [(json.loads(case), lines) for case, *lines in blocks]


def reading_of(case):
    """Return a line for each game, fault, doubt, answer and part that is left out."""
    if "text" in case:
        data = case["text"].encode()
    else:
        data = as_workbook(case["sheets"], hidden=case.get("hidden", ()))
    lines = []

    def note(part):
        lines.append(f"{part} [{part.reason}]")

    for entry in records.scan(io.BytesIO(data), on_left_out=note, **case.get("options", {})):
        place = f"{entry.sheet or ''}@{entry.line}"
        try:
            lines.append(f"{place} {game_in_words(entry)}")
        except records.DoubtError as doubt:
            lines.append(f"{place} doubt {doubt.sheet or ''}@{doubt.line}: {doubt.question()}")
            lines += [f"- {answer.label()}: {answer.flags}" for answer in doubt.answers]
        except pk.ParseError as error:
            kind = "illegal" if isinstance(error, pk.IllegalActionError) else "fault"
            lines.append(f"{place} {kind} @{error.line or ''}:{error.column or ''} {error}")
    return [line.replace("\n", "\\n").rstrip() for line in lines]


def game_in_words(entry):
    record = entry.record()
    game, result = record.game, record.result
    assert (entry.names, entry.tags) == (game.names, record.tags)
    scores = result.scores if result else game.scores()
    details = {
        "how": result.how if result and not entry.is_from_a_table_of_results else None,
        "places": result and result.places,
        "tags": dict(record.tags),
        "comments": dict(record.comments),
        "forfeited": record.forfeited,
        "turns": entry.turns,
        "actions": game.ply,
        "seed": game.seed,
    }
    if game.ply or game.state != pk.State.initial(len(game.names)):
        details["position"] = records.dumps_state(game.state, format="text")
    players = ", ".join(f"{name} {score}" for name, score in zip(game.names, scores, strict=True))
    return "; ".join([players, *(f"{key} {value}" for key, value in details.items() if value)])


def write_golden(cases):
    blocks = ["\n  ".join([json.dumps(c, ensure_ascii=False), *reading_of(c)]) for c in cases]
    GOLDEN.write_text("\n\n".join(blocks) + "\n", "utf-8", newline="\n")


@pytest.fixture(scope="module")
def cases():
    return golden_cases()


@pytest.mark.parametrize("part", range(PARTS))
def test_each_file_is_read_as_before(cases, part):
    for case, lines in cases[part::PARTS]:
        assert reading_of(case) == lines, case


if __name__ == "__main__":
    write_golden([case for case, _ in golden_cases()])

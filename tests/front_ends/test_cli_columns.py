"""How the commands print figures in columns."""

import pytest

from pickomino.cli._terminal import Screen


@pytest.fixture
def written(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")

    def write(*table):
        Screen().print_columns(table[0], table[1:])
        return capsys.readouterr().out.splitlines()

    return write


def test_words_go_left_and_figures_right_and_wide_letters_count_twice(written):
    assert written(["player", "wins", ""], ["李小龍李", "7", "best"], ["Bo", "12345", ""]) == [
        "player     wins",
        "李小龍李      7  best",
        "Bo        12345",
    ]


def test_a_cell_is_never_cut_wrapped_or_read_as_markup(written):
    name, figure = "[red]:smile: " * 50 + "end", "1" * 200
    assert written(["[b]", "x"], [name, figure], ["\x1b[0m\n", "2"]) == [
        f"{'[b]':{len(name)}}  {'x':>200}",
        f"{name}  {figure}",
        r"\x1b[0m\n".ljust(len(name)) + f"  {'2':>200}",
    ]

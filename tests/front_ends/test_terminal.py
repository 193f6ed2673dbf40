"""The command in a real pseudo-terminal."""

import io
import os
import re
import signal
import sys

import pexpect
import pytest

from pickomino import records

from helpers.signals import hear_signals

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork:DeprecationWarning")

PROMPT = r"Ann \(([^()]*)\)> "
STYLE = re.compile(r"\x1b\[[\d;]*m")


@pytest.fixture
def start(tmp_path):
    children = []

    def spawn(*arguments, **variables):
        ours = {name: value for name, value in os.environ.items() if "COLOR" not in name}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "pickomino", *arguments],
            cwd=tmp_path,
            env=ours | {"TERM": "xterm"} | variables,
            encoding="utf-8",
            timeout=60,
            dimensions=(50, 200),
            preexec_fn=hear_signals,
        )
        child.delaybeforesend, child.logfile_read = None, io.StringIO()
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def finish(child):
    child.expect(pexpect.EOF)
    child.wait()
    screen = child.logfile_read.getvalue()
    assert "Traceback" not in screen
    return screen


@pytest.mark.parametrize(("bot", "no_color"), [("expert", ""), ("greedy", "1")])
def test_a_whole_game(start, tmp_path, bot, no_color):
    child = start("play", "Ann", bot, "--seed", "1", "--save", "game.txt", NO_COLOR=no_color)
    child.expect(PROMPT)
    child.sendline("rool")
    child.expect_exact("did you mean 'roll'?")
    while child.expect([PROMPT, " wins? with "]) == 0:
        offered = child.match[1].split(", ")
        child.sendline(offered[0] if offered[-1] == "bust" else offered[-1])
    assert bool(STYLE.search(finish(child))) != bool(no_color)
    assert child.exitstatus == 0
    assert records.load(tmp_path / "game.txt").is_terminal()


@pytest.mark.parametrize(
    ("leave", "code"),
    [
        (pexpect.spawn.sendintr, 130),
        (pexpect.spawn.sendeof, 0),
        (lambda child: child.kill(signal.SIGHUP), 130),
        (lambda child: child.kill(signal.SIGTERM), 130),
    ],
    ids=["Ctrl-C", "Ctrl-D", "hang-up", "kill"],
)
def test_leaving_loses_no_game(start, leave, code):
    child = start("play", "Ann", "expert", "--seed", "42")
    child.expect(PROMPT)
    child.sendline("roll")
    child.expect_exact("keep W)> ")
    child.expect(pexpect.TIMEOUT, timeout=0.3)  # Readline misses a signal that comes at once.
    leave(child)
    assert "--resume pickomino-1.json" in finish(child)
    assert child.exitstatus == code
    resumed = start("play", "--resume", "pickomino-1.json")
    assert resumed.expect_exact(["Thrown: 112445WW", pexpect.EOF]) == 0


def test_simulate_shows_progress_and_stops_on_ctrl_c(start):
    child = start("simulate", "greedy", "greedy", "--games", "100000", "--jobs", "2")
    child.expect(r"[1-9]\d*/100000")
    child.sendintr()
    finish(child)
    assert child.exitstatus == 130

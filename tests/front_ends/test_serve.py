"""pickomino serve, as a process on this machine's loopback address."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn
from starlette.testclient import TestClient

from helpers import ROOT
from helpers.web import Server, host_of, until


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["70000"], "the port must be"),
        (["--pace", "nan"], "must be seconds"),
        (["--away-after", "0"], "must be seconds"),
        (["--allow-host", "http://annpc/"], "is not a host's name"),
    ],
)
def test_a_bad_argument_is_refused_before_anything_is_written(command, tmp_path, arguments, cause):
    code, _, complaint = command("serve", *arguments)
    assert (code, cause in complaint, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.subprocess
def test_a_silent_connection_is_closed_wherever_it_stops(tmp_path):
    head = b"POST /api/replay HTTP/1.1\r\nHost: localhost\r\n"
    whole = b"GET /api/options HTTP/1.1\r\nHost: localhost\r\n\r\n"
    beginnings = [b"", head, whole + head, head + b"Content-Length: 9\r\n\r\nab"]
    with Server(tmp_path) as server:
        lines = []
        for beginning in beginnings:
            lines.append(socket.create_connection(("127.0.0.1", server.port), 60))
            lines[-1].sendall(beginning)
        answers = []
        for line in lines:
            with line, line.makefile("rb") as answer:
                answers.append(answer.read()[9:12])  # It returns once the server hangs up.
    assert answers == [b"", b"", b"200", b"408"]


def test_serve_takes_a_plugin_and_stays_one_process(command, monkeypatch):
    started = []
    monkeypatch.setenv("WEB_CONCURRENCY", "2")

    def run(server):
        server.started = True
        started.append(server.config)

    monkeypatch.setattr(uvicorn.Server, "run", run)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)  # It would outlast the test.
    # It would close every log handler of this process, and with them pytest's capture.
    monkeypatch.setattr(uvicorn.Config, "configure_logging", lambda config: None)
    assert command("serve", "--plugin", ROOT / "examples" / "house_rules.py")[0] == 0
    (config,) = started
    assert (config.workers, config.host) == (1, "127.0.0.1")
    with TestClient(config.app, "http://localhost") as client:
        assert host_of(client, rules="house_rules=fat-worms").view()["rules"].endswith("fat-worms")


PLUGIN_THAT_LOOPS = """
import pathlib
import pickomino as pk

def loop(name):
    pathlib.Path(__file__).with_name(name).touch()
    while True:
        try:
            sum(range(1000))
        except BaseException:  # Not even an interruption ends it.
            pass

class Stuck(pk.HouseRule):
    name, text = "stuck", "It loops."

    def total(self, state, usual):
        return loop("rule") if state.kept else usual

HOUSE_RULES, BOTS = [Stuck()], {"stuck": lambda state, rng: loop("bot")}
"""


@pytest.mark.subprocess
def test_ctrl_c_stops_a_server_whose_rule_and_bot_loop(tmp_path, capfd):
    (tmp_path / "plugin.py").write_text(PLUGIN_THAT_LOOPS, "utf-8")
    with Server(tmp_path, "--plugin", tmp_path / "plugin.py", "--pace", 0) as server:
        rules = ["house_rules=stuck", "quick", "quick"]
        ruled, with_bot, other = hosts = [host_of(server.client, rules=each) for each in rules]
        for host in hosts:
            host.ask("/seats", name="Bob")
            host.ask("/start")
        ruled.move("roll")
        with_bot.ask("/hand-over", seat=1, bot="stuck")
        with ThreadPoolExecutor() as beside:
            beside.submit(ruled.ask, "/hints")
            beside.submit(ruled.move, ruled.view()["game"]["legal_actions"][0])
            until(lambda: (tmp_path / "rule").exists() and (tmp_path / "bot").exists())
            assert other.move("roll") == (200, None)
            server.process.send_signal(signal.SIGINT)
            try:
                server.process.wait(30)
            finally:
                server.process.kill()
    assert [file.name for file in tmp_path.glob("tables.*")] == ["tables.sqlite"]
    assert "Traceback" not in capfd.readouterr().err

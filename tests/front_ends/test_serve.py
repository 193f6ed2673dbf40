"""pickomino serve, as a process on this machine's loopback address."""

import socket
import sys

import pytest
import uvicorn
from starlette.testclient import TestClient

from helpers import ROOT
from helpers.web import Server, host_of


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
    program = (
        "from pickomino import cli; from pickomino.web import _guards;"
        "_guards.SILENCE = 0.5; cli.main()"
    )
    with Server(tmp_path, command=[sys.executable, "-c", program, "serve"]) as server:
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
    # It would close every log handler of this process, and with them pytest's capture.
    monkeypatch.setattr(uvicorn.Config, "configure_logging", lambda config: None)
    assert command("serve", "--plugin", ROOT / "examples" / "house_rules.py")[0] == 0
    (config,) = started
    assert (config.workers, config.host) == (1, "127.0.0.1")
    with TestClient(config.app, "http://localhost") as client:
        assert host_of(client, rules="house_rules=fat-worms").view()["rules"].endswith("fat-worms")

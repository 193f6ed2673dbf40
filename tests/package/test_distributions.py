"""The sdist and the wheel, each installed afresh outside the checkout."""

import email
import functools
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import wire

from helpers import ROOT, played
from helpers.web import Server

PROGRAMS = Path(__file__).parent / "programs"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, code=0):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert result.returncode == code, result.stdout + result.stderr
    return result.stdout + result.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel, which is built from the sdist, and the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def python_with(tmp_path_factory):
    @functools.cache
    def install(requirement):
        folder = tmp_path_factory.mktemp("environment")
        venv.create(folder, symlinks=True)
        python = folder / "bin" / "python"
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", requirement)
        return python

    return install


def test_the_metadata(built):
    run(sys.executable, "-m", "twine", "check", "--strict", *built)
    with zipfile.ZipFile(built[0]) as wheel:
        names = wheel.namelist()
        (path,) = [name for name in names if name.endswith("METADATA")]
        metadata = email.message_from_string(wheel.read(path).decode())
    shipped = [
        "py.typed",
        "records/schemas/game-v2.json",
        "wire/view.schema.json",
        "wire/view.d.ts",
    ]
    shipped += [f"locale/{tag}/LC_MESSAGES/pickomino.mo" for tag in ("de", "nl", "fr")]
    assert {f"pickomino/{name}" for name in shipped} <= set(names)
    always = [need for need in metadata.get_all("Requires-Dist") if "extra ==" not in need]
    assert [re.match(r"\w+", need)[0] for need in always] == ["attrs"]
    assert "unofficial" in metadata.get_payload()
    assert not re.search(r"\]\((?!https:)", metadata.get_payload()), "PyPI cannot follow the link"


def test_the_sdist_holds_what_its_tests_need(built):
    with tarfile.open(built[1]) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    assert set(run("git", "-C", ROOT, "ls-files").splitlines()) - packed == set()


@pytest.mark.parametrize(
    "extra",
    [
        "",
        "ai",
        *(
            pytest.param(extra, marks=pytest.mark.each_extra)
            for extra in PROJECT["optional-dependencies"]
            if extra != "ai"
        ),
    ],
)
def test_the_wheel_alone_and_with_each_extra(built, python_with, extra):
    python = python_with(f"{built[0]}[{extra}]" if extra else built[0])
    run(python, PROGRAMS / "use_extra.py", extra)
    script = python.with_name("pickomino")
    if extra == "cli":
        assert "keep 5" in run(script, "odds", "--kept", "WW44", "--thrown", "445W")
        assert re.fullmatch(r"pickomino: .*pickomino\[web\].*\n", run(script, "serve", code=1))
    elif extra == "web":
        with Server(Path.cwd(), command=[script, "serve"]) as server:
            for path in ("/", "/static/app.js", "/static/words/de/table.json", "/api/rule-book"):
                assert server.client.get(path).status_code == 200
    else:
        assert re.fullmatch(r"pickomino: .*pickomino\[cli\].*\n", run(script, code=1))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_readmes_game(built, python_with, source):
    readme = (ROOT / "README.md").read_text("utf-8")
    python = python_with(built[0] if source == "wheel" else "pip==23.2.1")  # As in Python 3.11.
    if source == "git":
        (line,) = re.findall(r'pip install "(.*git\+.*?)"', readme)
        run(python, "-m", "pip", "install", line.replace("file:///path/to/clone", ROOT.as_uri()))
    blocks = re.findall(r"```pycon\n(.*?)```", readme, re.DOTALL)
    Path("readme.txt").write_text("\n".join(blocks), "utf-8")
    assert re.search(r"\n[1-9]\d* passed", run(python, "-m", "doctest", "-v", "readme.txt"))


def test_a_users_program_is_fully_typed(built, python_with):
    python, program = python_with(f"{built[0]}[ai]"), Path("program.py")
    shutil.copy(PROGRAMS / "typed_user.py", program)
    run(python, program)
    options = ["--strict", "--disallow-any-expr", "--python-executable", python]
    run(sys.executable, "-m", "mypy", *options, program)
    Path("pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}', "utf-8")
    run(sys.executable, "-m", "pyright", "--pythonpath", python, program)

    source = program.read_text("utf-8")
    for right, wrong, complaint in [
        ('"forced"', '"always"', 'Argument "steal" to "Rules"'),
        ("pk.records.", "pk.recods.", 'has no attribute "recods"'),
        ('"lead"', '"leed"', 'Argument 2 to "advise"'),
        ('["place"] == "stack"', '["place"] != "grill"', "Invalid index type"),
        ("pk.Roll() | pk.Bust()", "pk.Roll()", 'incompatible type "Bust"'),
        (" | events.Flipped(tile=tile)", "", 'incompatible type "Flipped"'),
    ]:
        program = program.with_stem(f"{program.stem}_x")  # Or mypy may trust its cache.
        program.write_text(source.replace(right, wrong), "utf-8")
        assert complaint in run(sys.executable, "-m", "mypy", *options, program, code=1)


def test_a_client_and_real_views_fit_the_typescript_declarations(built):
    with zipfile.ZipFile(built[0]) as wheel:
        Path("view.d.ts").write_bytes(wheel.read("pickomino/wire/view.d.ts"))
    seen = json.dumps(wire.view(played(pk.new_game(3, seed=1)), since=0))
    client = (PROGRAMS / "client.ts").read_text("utf-8") + f"draw({seen});\n"
    tsc = [
        "npx",
        "--yes",
        "-p",
        "typescript@5",
        "tsc",
        "--strict",
        "--noEmit",
        "--target",
        "es2022",
    ]
    Path("right.ts").write_text(client, "utf-8")
    Path("wrong.ts").write_text(client.replace("event.victim", "event.dice"), "utf-8")
    complaints = run(*tsc, "--moduleResolution", "bundler", "right.ts", "wrong.ts", code=2)
    assert ("right.ts" in complaints, "'dice' does not exist" in complaints) == (False, True)

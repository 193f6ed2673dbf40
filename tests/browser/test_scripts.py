"""The page's scripts, checked by tsc against the declarations of what the server sends."""

import shutil
import subprocess

from helpers import ROOT

TSC = "npx --yes -p typescript@5 tsc --strict --noEmit --allowJs --checkJs --noUnusedLocals"
TARGET = "--target es2022 --module es2022 --moduleResolution bundler --lib es2022,dom,dom.iterable"


def test_the_scripts_fit_the_declarations_and_a_wrong_key_is_found(tmp_path):
    for folder in ("wire", "web"):
        shutil.copytree(ROOT / "src" / "pickomino" / folder, tmp_path / folder)
    static = tmp_path / "web" / "static"
    lobby = (static / "lobby.js").read_text("utf-8")
    (static / "wrong.js").write_text(lobby.replace("view.free_seats", "view.free"), "utf-8")
    command = [*f"{TSC} {TARGET}".split(), *(path.name for path in static.glob("*.js"))]
    said = subprocess.run(command, cwd=static, capture_output=True, text=True, timeout=600).stdout
    assert "Property 'free' does not exist on type 'TableView'" in said
    assert [line for line in said.splitlines() if not line.startswith("wrong.js")] == []

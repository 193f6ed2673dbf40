"""Sphinx settings."""

import doctest
import sys
from pathlib import Path

from docutils import nodes

import pickomino

sys.path.append(str(Path(__file__).with_name("_extensions")))

project = "pickomino"
release = pickomino.__version__
html_theme = "furo"
html_show_copyright = False

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.viewcode",
    "alias_names",
]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
python_maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

# Signatures show these aliases by their names, and not as what they stand for.
ALIASES = {
    "pickomino": "Action Ending Reason"
    " TakeOption StealOption StealFromOption GiveBackOption TieBreakOption",
    "pickomino.bots": "Bot",
    "pickomino.events": "BustReason Event TilePlace",
    "pickomino.odds": "Objective",
    "pickomino.review": "Grade",
    "pickomino.rooms": "RoomReason",
    "pickomino.wire": "EventView TileView",
    "numpy.typing": "ArrayLike",
}
alias_names = [f"{module}.{name}" for module, names in ALIASES.items() for name in names.split()]

# Unlike the default flags, these check the messages of errors.
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# Docstring examples use the core's names as they are.
doctest_global_setup = f"""
from pickomino import *
import contextlib, shutil, tempfile
_folder = contextlib.ExitStack()
_folder.enter_context(contextlib.chdir(_folder.enter_context(tempfile.TemporaryDirectory())))
shutil.copytree({str(Path(__file__).parents[1] / "examples")!r}, "examples")
"""
doctest_global_cleanup = "_folder.close()"

# The manual builds offline, so names from other projects stay unlinked.
nitpick_ignore_regex = [
    ("py:class", r"(collections\.abc|concurrent|enum|hypothesis|numpy|os|pettingzoo|random)\..*"),
    ("py:class", r"(datetime|pathlib|starlette)\..*"),
]


def run_console_blocks(app, doctree):
    """Make each pycon block a doctest, so that pages stay plain Markdown."""
    for block in doctree.findall(nodes.literal_block):
        if block.get("language") == "pycon" and "testnodetype" not in block:
            block["testnodetype"], block["groups"] = "doctest", ["default"]


def setup(app):
    app.connect("doctree-read", run_console_blocks)

"""Print pip constraints that hold every dependency at its lowest declared version."""

import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))
project = settings["project"]
lists = [
    project["dependencies"],
    *project["optional-dependencies"].values(),
    *settings["dependency-groups"].values(),
]
# An entry that is no text includes another group.
requirements = {entry for entries in lists for entry in entries if isinstance(entry, str)}
for requirement in sorted(requirements):
    if not requirement.startswith(f"{project['name']}["):
        print(requirement.replace(">=", "=="))

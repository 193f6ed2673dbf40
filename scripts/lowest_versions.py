"""Print pip constraints that hold each dependency and extra at its lowest declared version."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in sum(project["optional-dependencies"].values(), project["dependencies"]):
    if not requirement.startswith(project["name"]):
        print(requirement.replace(">=", "=="))

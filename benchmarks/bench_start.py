"""How long a command takes from start to finish, against `import pickomino`."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import race

RECORD = str(Path(__file__).parents[1] / "examples" / "friday.txt")
COMMANDS = {
    "--help": ["--help"],
    "rule": ["rule", "--kept", "WWWW33", "--stack", "22", "--stack", "26", "take 25"],
    "rule, in German": ["rule", "--kept", "W", "bust", "--language", "de"],
    "rule, on a record": ["rule", RECORD, "roll"],
    "rulebook": ["rulebook"],
    "replay": ["replay", RECORD],
    "stats": ["stats", RECORD],
    "play, among people": ["play", "Ann", "Bob"],
    "odds, which needs NumPy": ["odds", "--kept", "WW44", "--thrown", "445W"],
}


def run(arguments: list[str], folder: str) -> int:
    """Run Python once with these arguments, with compiled modules cached as after an install."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
    command = [sys.executable, *arguments]
    subprocess.run(command, input=b"", capture_output=True, check=True, cwd=folder, env=environment)
    return 1


def main() -> None:
    programs = {name: ["-m", "pickomino", *words] for name, words in COMMANDS.items()}
    programs["import"] = ["-c", "import pickomino"]
    with tempfile.TemporaryDirectory() as folder:
        rates = race({name: partial(run, words, folder) for name, words in programs.items()}, 4)
    print(f"A command, as a multiple of `import pickomino` ({1000 / rates['import']:.0f} ms)")
    for name in COMMANDS:
        print(f"  {name:25}{rates['import'] / rates[name]:5.2f}x")


if __name__ == "__main__":
    main()

"""Starts the command line, or says what to install for it."""

import sys


def _start() -> int:
    try:
        from .cli import main
    except ModuleNotFoundError as error:
        print(f"pickomino: {error}", file=sys.stderr)
        return 1
    return main()


if __name__ == "__main__":
    sys.exit(_start())

"""Start the command line, or say which extra it needs."""

import sys


def _start() -> int:
    """Run the command line and return its exit code, which is 1 if the extra is missing."""
    try:
        from .cli import main
    except ModuleNotFoundError as error:
        print(f"pickomino: {error}", file=sys.stderr)
        return 1
    return main()


if __name__ == "__main__":
    sys.exit(_start())

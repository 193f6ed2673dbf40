"""The ``pickomino`` command, which plays, replays, rates and rules on games in a terminal."""

try:
    from ._main import main
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        f"the command line needs {_error.name}: install it with the extra 'cli',"
        ' as in pip install "pickomino[cli]", or pip install ".[cli]" in a clone',
        name=_error.name,
    ) from None

__all__ = ["main"]

"""The error for a missing optional dependency."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Name the extra to install if an import in the block finds nothing."""
    try:
        yield
    except ModuleNotFoundError as error:
        # Where one extra builds on another, name the outer one, which brings in both.
        raise ModuleNotFoundError(
            f"this part of pickomino needs {error.name}: install it with its extra {extra!r},"
            f' as in pip install "pickomino[{extra}]", or pip install ".[{extra}]" in a clone',
            name=error.name,
        ) from None

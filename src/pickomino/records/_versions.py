"""The versions of the format, and what each one added."""

from __future__ import annotations

from .._core.values.errors import ParseError
from .._core.values.rules import OPTIONS
from .._core.values.state import State
from .._core.words.language import Phrase

VERSION_WITH_NOTES = VERSION_WITH_RESULTS = 3
VERSION_WITH_FORFEITS = VERSION_WITH_PLACES = VERSION_WITH_RETHROWS = VERSION_WITH_CHECK = 4
LATEST_VERSION = max(
    VERSION_WITH_FORFEITS, *(option.latest_version() for option in OPTIONS.values())
)


def version_of_state(state: State) -> int:
    """Return the lowest version of the format that can hold the state and its rules."""
    needed = [option.version_for(getattr(state.rules, name)) for name, option in OPTIONS.items()]
    if state.rethrown:
        needed.append(VERSION_WITH_RETHROWS)
    return max(VERSION_WITH_NOTES if state.notes else 1, *needed)


def check_version(version: int) -> None:
    """Raise `ParseError` unless this release reads that version of the format."""
    if not 1 <= version <= LATEST_VERSION:
        # A larger number could be a stray seed.
        which = (
            Phrase("version {number}", number=version)
            if 0 <= version < 1000
            else Phrase("that version")
        )
        cause = Phrase(
            "this release reads versions 1 to {latest}, not {which}",
            latest=LATEST_VERSION,
            which=which,
        )
        if version > LATEST_VERSION:
            cause = Phrase("{cause}; upgrade pickomino", cause=cause)
        raise ParseError(cause)

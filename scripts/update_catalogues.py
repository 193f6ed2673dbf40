"""Bring each language's .po file up to date with the source's sentences, and compile it."""

from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

import pickomino

PACKAGE = Path(pickomino.__file__).parent
KEYWORDS = {"Phrase": None, "Counted": (1, 2)}


def sentences() -> Catalog:
    """Return a catalogue of every English sentence in the source, plural pairs included."""
    found = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        for _, message, *_ in extract.extract_from_file("python", path, KEYWORDS):
            found.add(message)
    return found


def po_file(language: str) -> Path:
    """Return the path of that language's .po file."""
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "pickomino.po"


def read(language: str) -> Catalog:
    """Read that language's .po file, and return its catalogue."""
    with po_file(language).open("rb") as file:
        return pofile.read_po(file)


def update(language: str) -> None:
    """Add new sentences to that language's .po file, drop unused ones, and compile it."""
    path = po_file(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue = read(language) if path.exists() else Catalog(language, project="pickomino")
    catalogue.update(sentences(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, no_location=True)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    for language in pickomino.LANGUAGES[1:]:
        update(language)

"""Go through one XML part of a workbook before openpyxl does.

The survey refuses a part that would cost openpyxl much time or memory. It also notes what
openpyxl's rows do not tell: merged cells, hidden columns, and formulas without a value.
"""

from __future__ import annotations

import re
from xml.parsers import expat

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase

MAX_BYTES = 64 * 2**20
"""The limit for the file, and for the sum of the unpacked parts that are read."""
MAX_ROWS = 2**20
"""The limit for a sheet's rows, as in Excel, and for the workbook's shared texts."""
MAX_ELEMENTS_HELD = 200_000
"""The limit for the XML elements in memory at once, such as all styles or one row's cells."""
TOO_LARGE = Phrase("the workbook is too large: save its tables as CSV")

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

_ROW, _SHARED_TEXT, _ALL_ROWS = f"{MAIN} row", f"{MAIN} si", f"{MAIN} sheetData"
_CELL, _FORMULA, _VALUE = f"{MAIN} c", f"{MAIN} f", f"{MAIN} v"
_COLUMNS, _MERGED_RANGE = f"{MAIN} col", f"{MAIN} mergeCell"


class Survey:
    """What one pass through an XML part of a workbook has found."""

    def __init__(self, part: bytes, *, is_held_whole: bool) -> None:
        """Scan a workbook's XML file for merged cells, hidden columns and uncomputed formulas.

        Raise `ParseError` if it has too many rows or elements. The limit on elements applies to the
        whole file if it `is_held_whole` in memory, and otherwise to one row at a time.
        """
        self.merged_ranges: list[str] = []
        """Ranges such as `A2:A4`."""
        self.hidden_columns: list[range] = []
        """Runs of columns, where column A is 0."""
        self.uncomputed_cells: list[str] = []
        """Cells such as `B2` that have a formula and no stored value."""
        self._released = () if is_held_whole else (_ROW, _SHARED_TEXT)
        self._depth = self._rows = self._held = self._held_before_row = 0
        self._cell: dict[str, str] = {}
        self._lacks_a_value = False
        self._sections: list[tuple[str, int]] = []  # The root's children, and where they start.
        self._parser = expat.ParserCreate(namespace_separator=" ")
        self._parser.StartElementHandler = self._start_element
        self._parser.EndElementHandler = self._end_element
        self._parser.StartDoctypeDeclHandler = _refuse_doctype
        self._parser.Parse(part, True)

    def rows_alone(self, part: bytes) -> bytes:
        """Return the worksheet XML `part`, scanned earlier, with only its cell data."""
        names = [name for name, _ in self._sections]
        starts = [start for _, start in self._sections] + [part.rindex(b"</")]
        index = names.index(_ALL_ROWS)
        # Without a stated size, openpyxl would read all rows twice.
        size = f'<dimension xmlns="{MAIN}" ref="A1"/>'.encode()
        return (
            part[: starts[0]] + size + part[starts[index] : starts[index + 1]] + part[starts[-1] :]
        )

    def _start_element(self, name: str, attributes: dict[str, str]) -> None:
        """Note an opening XML tag's merged range, hidden columns or formula, and check limits."""
        if self._depth == 1:
            self._sections.append((name, self._parser.CurrentByteIndex))
        if name == _CELL:
            self._cell = attributes
        elif name == _FORMULA:
            # A formula whose value is the empty text has the type "str".
            self._lacks_a_value = self._cell.get("t") not in ("str", "inlineStr")
        elif name == _VALUE and self._lacks_a_value:
            self._parser.CharacterDataHandler = self._note_value
        elif name in self._released:
            self._rows += 1
            self._held_before_row = self._held
        elif name == _MERGED_RANGE:
            self.merged_ranges.append(attributes["ref"])
        elif name == _COLUMNS and attributes.get("hidden") in ("1", "true"):
            self.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))
        self._depth += 1
        self._held += 1
        if self._held > MAX_ELEMENTS_HELD or self._rows > MAX_ROWS:
            raise ParseError(TOO_LARGE)

    def _note_value(self, text: str) -> None:
        """Note that the current cell's formula has a stored value, as the parser found text."""
        self._lacks_a_value = False
        self._parser.CharacterDataHandler = None

    def _end_element(self, name: str) -> None:
        """Handle a closing XML tag, which may end a formula's cell or a row.

        A formula that has no stored value is added to `uncomputed_cells`. The elements of a
        finished row stop counting towards the limit on what is held in memory.
        """
        self._depth -= 1
        if self._lacks_a_value and name != _FORMULA:
            self._parser.CharacterDataHandler = None
            self._lacks_a_value = False
            self.uncomputed_cells.append(self._cell["r"])
        elif name in self._released:
            self._held = self._held_before_row


def unescaped(text: str) -> str:
    """Replace each `_xHHHH_` with the character that it stands for in a workbook."""
    if "_x" not in text:
        return text
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    # The codes are those of UTF-16, so two of them may be the halves of one character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refuse_doctype(name: str, system: str | None, public: str | None, is_inline: bool) -> None:
    raise ValueError("a document type may define entities, which could unpack to any size")

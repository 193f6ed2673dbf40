"""Make a copy of an .xlsx file that holds its cells and nothing else.

An .xlsx file is a zip file of XML parts. openpyxl checks every detail of the parts that it loads,
and so fails on sound files over a fill or a print range. It also sets no limits. So it is given a
copy without those details, and each part of that copy is first measured against the limits.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from typing import NamedTuple
from xml.etree import ElementTree

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .workbook_survey import MAIN, MAX_BYTES, TOO_LARGE, Survey, unescaped

_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
# Strict Open XML differs from the usual kind in these names, and in nothing else that is read.
_USUAL_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": MAIN.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": _RELATIONSHIPS.encode(),
}
_CONTENT_TYPES = """<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Override PartName="/xl/workbook.xml" ContentType="{0}.sheet.main+xml"/>
<Override PartName="/xl/strings.xml" ContentType="{0}.sharedStrings+xml"/>
</Types>""".format("application/vnd.openxmlformats-officedocument.spreadsheetml")


class ListedSheet(NamedTuple):
    """A worksheet as the workbook lists it."""

    name: str
    is_hidden: bool
    survey: Survey | None
    """What the survey of its part found, or `None` if the sheet is not in the copy."""


def copy_of_cells(
    content: bytes, is_wanted: Callable[[str, bool], bool]
) -> tuple[io.BytesIO, list[ListedSheet]]:
    """Return a workbook with the cells of the wanted sheets, and a list of all the sheets.

    `is_wanted` is given each sheet's name and whether that sheet is hidden.
    """
    package = _Package(content)
    workbook_path = package.workbook_path()
    workbook, related = package.tree(workbook_path), package.related_parts(workbook_path)
    paths_by_kind = dict(related.values())
    sheets: list[ListedSheet] = []
    copied: list[bytes] = []
    for element in workbook.iterfind("{*}sheets/{*}sheet"):
        kind, path = related.get(element.get(f"{{{_RELATIONSHIPS}}}id", ""), ("", ""))
        if kind != "worksheet":
            continue
        name = unescaped(element.attrib["name"])
        is_hidden = element.get("state") in ("hidden", "veryHidden")
        survey = None
        if is_wanted(name, is_hidden):
            part, survey = package.surveyed(path)
            copied.append(_with_escapes_protected(survey.rows_alone(part)))
        sheets.append(ListedSheet(name, is_hidden, survey))

    parts = _parts_that_list(len(copied), workbook)
    parts |= {f"xl/{number}.xml": part for number, part in enumerate(copied, start=1)}
    parts["xl/strings.xml"] = b"<sst/>"
    if "sharedStrings" in paths_by_kind:
        strings, _ = package.surveyed(paths_by_kind["sharedStrings"])
        parts["xl/strings.xml"] = _with_escapes_protected(strings)
    if "styles" in paths_by_kind:
        parts["xl/styles.xml"] = _number_formats_alone(package.tree(paths_by_kind["styles"]))
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for path, part in parts.items():
            archive.writestr(path, part)
    return copy, sheets


class _Package:
    """The parts of the original file, which together may unpack to `MAX_BYTES`."""

    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}
        self._bytes_unpacked = 0

    def workbook_path(self) -> str:
        """Return the path in the zip file of the XML that lists the sheets.

        Raise `ParseError` for an .ods, .numbers, .xlsb or Word file.
        """
        if "mimetype" in self._parts:
            raise ParseError(Phrase("this is an OpenDocument file, such as .ods: save it as .xlsx"))
        if "index/document.iwa" in self._parts or "xl/workbook.bin" in self._parts:
            raise ParseError(Phrase("this is a .numbers or .xlsb file: save it as .xlsx"))
        if "word/document.xml" in self._parts:
            raise ParseError(Phrase("this is a Word document: save it as plain text"))
        return dict(self.related_parts("").values())["officeDocument"]

    def related_parts(self, path: str) -> dict[str, tuple[str, str]]:
        """Return the type and path of each file that `path` links to in the .xlsx zip, by id."""
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def tree(self, path: str) -> ElementTree.Element:
        """Parse the XML file at this path in the .xlsx zip; raise `ParseError` if too large."""
        return ElementTree.fromstring(self.surveyed(path, is_held_whole=True)[0])

    def surveyed(self, path: str, *, is_held_whole: bool = False) -> tuple[bytes, Survey]:
        """Unpack the XML file at this path in the .xlsx zip, and return it with a `Survey` of it.

        Raise `ParseError` if it is too large. The limit on elements applies to the whole file if it
        `is_held_whole` in memory, and otherwise to one row at a time.
        """
        listing = self._parts[path.lower()]
        self._bytes_unpacked += listing.file_size  # zipfile unpacks no more than the stated size.
        if self._bytes_unpacked > MAX_BYTES:
            raise ParseError(TOO_LARGE)
        part = self._archive.read(listing)
        for strict, usual in _USUAL_NAMESPACES.items():
            part = part.replace(strict, usual)
        return part, Survey(part, is_held_whole=is_held_whole)


def _parts_that_list(sheet_count: int, original: ElementTree.Element) -> dict[str, bytes]:
    """Return by path the index files of an .xlsx zip with the sheets `xl/1.xml`, `xl/2.xml` etc.

    `original` is the source's workbook XML, from which only the date system is taken.
    """
    counts_from_1904 = any(
        settings.get("date1904") in ("1", "true") for settings in original.iterfind("{*}workbookPr")
    )
    numbers = range(1, sheet_count + 1)
    sheets = "".join(f'<sheet name="{n}" sheetId="{n}" r:id="{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="{n}" Type="{_RELATIONSHIPS}/worksheet" Target="{n}.xml"/>'
        for n in numbers
    )
    workbook = (
        f'<workbook xmlns="{MAIN}" xmlns:r="{_RELATIONSHIPS}">'
        f'<workbookPr date1904="{counts_from_1904:d}"/><sheets>{sheets}</sheets></workbook>'
    )
    return {
        "[Content_Types].xml": _CONTENT_TYPES.encode(),
        "xl/workbook.xml": workbook.encode(),
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>".encode(),
    }


def _number_formats_alone(styles: ElementTree.Element) -> bytes:
    """Return a style sheet with these styles' number formats, which tell dates from numbers."""
    copy = ElementTree.Element("styleSheet")
    copy.extend(styles.iterfind("{*}numFmts"))
    cell_styles = ElementTree.SubElement(copy, "cellXfs")
    for style in styles.iterfind("{*}cellXfs/{*}xf"):
        ElementTree.SubElement(cell_styles, "xf", numFmtId=style.get("numFmtId", "0"))
    return ElementTree.tostring(copy)


def _with_escapes_protected(part: bytes) -> bytes:
    """Respell each `x005F_` in a way that means the same, because openpyxl would delete it."""
    if b"x005F_" not in part:
        return part
    return re.sub(
        rb"(_x[0-9A-Fa-f]{4}_)|x(?=005F_)",
        lambda found: found[1].lower() if found[1] else b"_x0078_",
        part,
    )

"""What calamine does not tell of an XLSX sheet: formulas with no value, formats and its extent.

The names are those of ECMA-376, part 1, section 18. A sheet's XML is searched and not parsed,
since parsing it in Python would take several times as long as reading the cases.
"""

import posixpath
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from xml.etree import ElementTree
from zipfile import ZipFile

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _

Place = tuple[int, int]  # row and column, from 0

# calamine holds every cell of a sheet's rectangle in memory, the empty ones too.
_MOST_CELLS = 40_000_000
_MOST_UNPACKED_BYTES = 2_000_000_000
_EXTENT = re.compile(rb'dimension ref="(?:[A-Z]+[0-9]+:)?([A-Z]{1,3})([0-9]{1,7})"')
_PLACE = re.compile(rb"""\br=["']([A-Z]{1,3})([0-9]{1,7})["']""")
_FILLED = re.compile(rb"<(?:\w+:)?c\b([^>]*)(?<!/)>\s*<(?!/)")
_ANY_FORMULA = re.compile(rb"f(?<=[<:]f)[\s>/]")
_FORMULA = re.compile(rb"<(?:\w+:)?c\b([^>]*)>\s*<(?:\w+:)?f\b(.*?)</(?:\w+:)?c>", re.DOTALL)
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)\b[^>]*>([^<]*)")
_TEXT_TYPE = re.compile(rb"""\bt=["'](?:str|inlineStr)["']""")
_STYLE = re.compile(rb"""\bs=["']([0-9]+)["']""")
_FORMAT_PIECE = re.compile(r'"([^"]*)"|\\(.)|([-/ ():+])|([0#])|\[[^\]]*\]|_.|(.)')
_BUILT_IN_FORMATS: dict[str | None, str] = {"2": "0.00", "9": "0%", "10": "0.00%"}
_DECIMALS = re.compile(r"(.*[0#])\.(0+)")


class Parts:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._unpacked = lru_cache(maxsize=1)(archive.read)
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise _too_large()
        book = self._tree("xl/workbook.xml")
        targets = {
            link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/")
            for link in self._tree("xl/_rels/workbook.xml.rels")
        }
        self._paths = {
            sheet.get("name"): targets[link]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }
        # A program that cannot calculate stores 0 for each formula, and asks Excel to do it.
        self._never_calculated = any(
            about.get("fullCalcOnLoad") in ("1", "true") for about in book.iterfind("{*}calcPr")
        )

    def _tree(self, path: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.read(path))

    def check_extent(self, sheet: str) -> None:
        """What a sheet claims includes cells that are only coloured, so the filled ones decide."""
        with self._archive.open(self._paths[sheet]) as part:
            claim = _EXTENT.search(part.read(4096))
        if not claim or (_index(claim[1]) + 1) * int(claim[2]) <= _MOST_CELLS:
            return
        rows = columns = 0
        for cell in _FILLED.finditer(self._unpacked(self._paths[sheet])):
            row, column = _place(cell[1]) or (0, 0)
            rows, columns = max(rows, row + 1), max(columns, column + 1)
            if rows * columns > _MOST_CELLS:
                raise _too_large()

    def has_merges(self, sheet: str) -> bool:
        """To list them, calamine parses the whole sheet a second time."""
        return b"mergeCell" in self._unpacked(self._paths[sheet])

    def formulas_without_value(self, sheet: str) -> Iterator[Place | None]:
        """None for one whose place the file does not give."""
        xml = self._unpacked(self._paths[sheet])
        if not _ANY_FORMULA.search(xml):
            return
        for cell in _FORMULA.finditer(xml):
            value = _VALUE.search(cell[2])
            if (
                not value
                or not (value[1] or _TEXT_TYPE.search(cell[1]))
                or (value[1] == b"0" and self._never_calculated)
            ):
                yield _place(cell[1])

    def number_formats(self, sheet: str, letters: str) -> dict[int, str]:
        """By row, the formats in one column that change how a number reads."""
        if "xl/styles.xml" not in self._archive.namelist():
            return {}
        styles = self._tree("xl/styles.xml")
        codes = _BUILT_IN_FORMATS | {
            one.get("numFmtId"): one.get("formatCode", "")
            for one in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        by_style = {
            number: code
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if "0" in (code := codes.get(style.get("numFmtId"), "")) or "#" in code
        }
        if not by_style:
            return {}
        cells = re.compile(rb"""<(?:\w+:)?c\b[^>]*\br=["']%b([0-9]+)[^>]*>""" % letters.encode())
        return {
            int(cell[1]) - 1: by_style[int(style[1])]
            for cell in cells.finditer(self._unpacked(self._paths[sheet]))
            if (style := _STYLE.search(cell[0])) and int(style[1]) in by_style
        }


def as_shown(digits: str, code: str) -> str:
    """A number under a format such as 000000, "P-"000, 0.00 or 0%. It is never rounded."""
    code = code.partition(";")[0]
    whole, _point, fraction = digits.partition(".")
    if code.endswith("0%") and 0 <= float(digits) <= 1:
        return f"{(Decimal(digits) * 100).normalize():f}%"
    # SPSS shows every whole id as 1.00, so only a fraction keeps its zeros.
    if fraction.isdigit() and (decimals := _DECIMALS.fullmatch(code)):
        return f"{as_shown(whole, decimals[1])}.{fraction.ljust(len(decimals[2]), '0')}"
    pieces = _FORMAT_PIECE.findall(code)
    places = sum(bool(piece[3]) for piece in pieces)
    if not (places and digits.isdigit()) or any(piece[4] for piece in pieces):
        return digits
    shown = []
    for quoted, escaped, plain, place, _other in reversed(pieces):
        if place:
            places -= 1
            cut = -1 if places else 0  # the first place takes all the digits that are left
            shown.append(digits[cut:] or place.strip("#"))
            digits = digits[:cut]
        else:
            shown.append(quoted + escaped + plain)
    return "".join(reversed(shown))


def _index(letters: bytes) -> int:
    return int(sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))) - 1


def _place(attributes: bytes) -> Place | None:
    match = _PLACE.search(attributes)
    return (int(match[2]) - 1, _index(match[1])) if match else None


def _too_large() -> Refusal:
    return Refusal(
        _("The workbook spans more than {most} cells. Save the cases alone, or as CSV.").format(
            most=_MOST_CELLS
        )
    )

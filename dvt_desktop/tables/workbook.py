"""The sheet of a workbook that holds the cases, with each cell as the text that it shows."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables.cells import is_missing
from dvt_desktop.tables.columns import ID, Column
from dvt_desktop.tables.header import SEARCHED_ROWS, Header, column_letters, find_header
from dvt_desktop.tables.names import Names
from dvt_desktop.tables.other_sheets import Page, check_no_more_answers
from dvt_desktop.tables.sheet import Sheet, check_row_count
from dvt_desktop.tables.xlsx_parts import Parts, Place, as_shown

_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError),
    *(KeyError, ParseError),
)
_ODS_MERGE = re.compile(rb"<table:covered-table-cell")


def read_workbook(content: bytes, columns: Sequence[Column]) -> Sheet:
    try:
        return _read(content, columns)
    except PasswordError as error:
        raise Refusal(_("The workbook has a password. Save a copy without one.")) from error
    except _DAMAGE as error:
        raise Refusal(_("The file is damaged, or is not an XLSX workbook.")) from error


def _read(content: bytes, columns: Sequence[Column]) -> Sheet:
    parts, has_merges = None, True
    if content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if "xl/workbook.xml" in archive.namelist():
            parts = Parts(archive)
        elif "content.xml" in archive.namelist():
            has_merges = False
            if _ODS_MERGE.search(archive.read("content.xml")):
                raise Refusal(_("This workbook has merged cells. Save it as XLSX."))
    grids = []
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                if parts:
                    parts.check_extent(about.name)
                    has_merges = parts.has_merges(about.name)
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
                if sheet.height:
                    grids.append(_Grid(sheet, has_merges))
    if not grids:
        raise Refusal(_("The file is empty."))

    names = Names(columns)
    tried = [(find_header(list(islice(g.rows(), SEARCHED_ROWS)), names), g) for g in grids]
    least = 2 if any(len(h.keys) > 1 for h, _grid in tried) else 1  # a cover may name one column
    whole = [(h, grid) for h, grid in tried if len(h.keys) >= least and not h.missing(columns)]
    header, grid = whole[0] if whole else max(tried, key=lambda pair: len(pair[0].keys))
    for other_header, other in tried:
        if whole and other is not grid:
            check_no_more_answers(
                Page(other.name, other_header, other.rows),
                Page(grid.name, header, grid.rows),
                names,
            )
    notices = tuple(
        _("Only the sheet “{read}” was read. The sheet “{other}” has the columns too.").format(
            read=grid.name, other=other.name
        )
        for _header, other in whole[1:]
    )
    check_row_count(grid.height - header.number)
    if parts:
        grid.add_details(parts, header)
    width = len(header.cells)
    rows = islice(grid.rows(), header.number, None)
    return Sheet(
        header, rows, grid.height - header.number, range(width, width + 1), notices, grid.faults
    )


class _Grid:
    def __init__(self, sheet: CalamineSheet, has_merges: bool) -> None:
        self._sheet = sheet
        self.name = sheet.name
        self.height, self._width = (end + 1 for end in sheet.end or (0, 0))
        self.faults: dict[int, dict[int, str]] = defaultdict(dict)
        self._formats: dict[int, dict[int, str]] = {}  # by column, then by row
        self._merges: dict[int, list[tuple[int, Place]]] = defaultdict(list)  # by their first row
        for (top, left), end in sheet.merged_cell_ranges if has_merges else ():
            if left < self._width:
                self._merges[top].append((left, end))

    def add_details(self, parts: Parts, header: Header) -> None:
        for index, column in header.found:
            if column.key == ID.key or (
                not column.is_text and column.understands("95%") and not column.understands("950")
            ):
                self._formats[index] = parts.number_formats(self.name, column_letters(index))
        cause = _(
            "The cell {cell} has a formula with no stored value. Open the workbook in a "
            "spreadsheet program, recalculate it and save it."
        )
        for place in parts.formulas_without_value(self.name):
            if place is None:
                raise Refusal(cause.format(cell="?"))
            row, index = place
            fault = cause.format(cell=f"{column_letters(index)}{row + 1}")
            if row + 1 == header.number:
                raise Refusal(fault)
            self.faults[row + 1][index] = fault
            self.height = max(self.height, row + 1)

    def rows(self) -> Iterator[list[str]]:
        """A merged cell's value stands in every cell that it covers."""
        running: list[tuple[int, Place, str, str | None]] = []
        for row, cells in enumerate(self._unmerged_rows()):
            if running or row in self._merges:
                running = [merge for merge in running if merge[1][0] >= row]
                for left, end in self._merges.get(row, ()):
                    running.append((left, end, cells[left], self.faults.get(row + 1, {}).get(left)))
                # A row with nothing of its own is only the lower half of the row above.
                for left, (_bottom, right), text, fault in running if any(cells) else ():
                    for index in range(left, min(right + 1, self._width)):
                        cells[index] = text
                        if fault:
                            self.faults[row + 1][index] = fault
            yield cells

    def _unmerged_rows(self) -> Iterator[list[str]]:
        # calamine yields the empty rows above the table, but not the empty columns to its left.
        margin = [""] * (self._sheet.start or (0, 0))[1]
        rows = self._sheet.iter_rows(preserve_errors=True)
        for row in range(self.height):
            try:
                values: Sequence[object] = next(rows, ())
            except (OverflowError, ValueError):
                cause = _("This row has a date or a duration that is too large to read.")
                self.faults[row + 1] |= dict.fromkeys(range(self._width), cause)
                values = ()
            if not values:
                yield [""] * self._width
                continue
            cells = margin + [
                v if type(v) is str else _number_text(v) if type(v) is float else _other_text(v)
                for v in values
            ]
            if CellError in map(type, values):
                self._note_errors(row, enumerate(values, len(margin)))
            for index, formats in self._formats.items():
                if row in formats and type(values[index - len(margin)]) is float:
                    cells[index] = as_shown(cells[index], formats[row])
            yield cells

    def _note_errors(self, row: int, values: Iterator[tuple[int, object]]) -> None:
        for index, value in values:
            if isinstance(value, CellError) and not is_missing(value.value):
                cause = _("The cell shows the error {error}.").format(error=value.value)
                self.faults[row + 1][index] = cause


@lru_cache(maxsize=10_000)
def _number_text(number: float) -> str:
    return f"{number:.15g}" if abs(number) < 1e15 else f"{number:.0f}"  # a spreadsheet's precision


def _other_text(value: object) -> str:
    return value.value if isinstance(value, CellError) else str(value)

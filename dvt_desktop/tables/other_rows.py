"""Rows under the header that are not cases: labels, units, totals and the header again."""

from collections.abc import Sequence
from functools import cached_property

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables.columns import ID, Column
from dvt_desktop.tables.header import Header
from dvt_desktop.tables.names import Names, is_harmless_remark

_TOTALS = frozenset({"total", "totals", "totales", "total:", "suma"})
_FEWEST_LABELS = 3  # fewer unreadable cells could well be a case that was typed badly


class OtherRows:
    def __init__(self, header: Header, columns: Sequence[Column], notices: list[str]) -> None:
        self._header, self._columns, self._notices = header, columns, notices

    @cached_property
    def _names(self) -> Names:
        return Names(self._columns)

    def explains(self, number: int, cells: Sequence[str]) -> bool:
        """Whether a row before the first case gives the columns' units or their labels."""
        if len(cells) > 1 and all(not c.strip().isdigit() and is_harmless_remark(c) for c in cells):
            return True
        given = [(c, cells[i].strip()) for i, c in self._header.found if i < len(cells)]
        asked = [(c, text) for c, text in given if not c.is_text and not c.is_blank(text)]
        if not all(any(map(str.isalpha, text)) and not c.understands(text) for c, text in asked):
            return False
        named = [(m.column.key, c.key) for c, text in given if (m := self._names.match(text))]
        numbered = any(c.key == ID.key and any(map(str.isdigit, text)) for c, text in given)
        if sum(one == other for one, other in named) < 2 and (
            numbered or len({text for _column, text in asked}) < _FEWEST_LABELS
        ):
            return False
        self._notices.append(
            _("Row {row} holds the columns' labels, and was skipped.").format(row=number)
        )
        return True

    def is_no_case(self, number: int, cells: Sequence[str]) -> bool:
        """For a row that cannot be read. Refuses a new header that moves the columns."""
        label = next(filter(None, map(str.strip, cells)), "")
        if label.casefold() in _TOTALS:
            self._notices.append(_("Row {row} holds totals, and was skipped.").format(row=number))
            return True
        named = {
            index: match.column.key
            for index, cell in enumerate(cells)
            if (match := self._names.exact(cell)) and not match.box
        }
        if len(set(named.values())) < _FEWEST_LABELS:
            return label == "```"  # the fence round pasted text
        if not named.items() <= {index: c.key for index, c in self._header.found}.items():
            raise Refusal(
                _(
                    "Row {row} starts a second table, with other columns or another order. "
                    "Save each table in a file of its own."
                ).format(row=number)
            )
        return True

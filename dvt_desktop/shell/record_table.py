"""A list of saved consultations."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from dvt_desktop import registry
from dvt_desktop.core.dates import day_text, local_deadline
from dvt_desktop.core.language import N_, _
from dvt_desktop.records.envelope import Record
from dvt_desktop.records.wording import status_text, step_text
from dvt_desktop.system import clock
from dvt_desktop.widgets import clipboard, theme

Index = QModelIndex | QPersistentModelIndex
_HEADERS = (N_("Patient"), N_("Seen"), N_("Next step"), N_("Status"))
_NARROW_UNDER = 640
_NO_PARENT = QModelIndex()


def status_now(record: Record) -> str:
    """Version 1.0 stored a deadline by the clock of the day that it was set."""
    due = local_deadline(record.due) if record.due else None
    return status_text(replace(record, due=due), clock.now())


def _cells(record: Record, narrow: bool) -> tuple[str, ...]:
    patient = record.patient
    born = day_text(patient.born) if patient.born else ""
    details = " · ".join(filter(None, (patient.number, born)))
    assessment = _(registry.KINDS.get(record.kind, record.kind))
    status = status_now(record)
    return (
        "\n".join(filter(None, (patient.name or _("Patient not named"), details))),
        f"{day_text(record.seen_at)}\n{assessment}",
        step_text(record),
        f"{assessment}\n{status}" if narrow else status,
    )


class _Rows(QAbstractTableModel):
    records: Sequence[Record] = ()
    narrow = False

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return len(self.records)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(_HEADERS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        record = self.records[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return _cells(record, self.narrow)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and index.column() == len(_HEADERS) - 1:
            return theme.colour("emergency" if record.overdue(clock.now()) else "ink")
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        across = orientation is Qt.Orientation.Horizontal
        return _(_HEADERS[section]) if across and role == Qt.ItemDataRole.DisplayRole else None


class RecordTable(QTableView):
    chosen = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(48)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(1, 118)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.selectionModel().selectionChanged.connect(self.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif cell := self.currentIndex().data():
            clipboard.copy(cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # In a narrow list the words need the date's room, and a third line.
        narrow = self._rows.narrow = self.width() < _NARROW_UNDER
        self.setColumnHidden(1, narrow)
        self.verticalHeader().setDefaultSectionSize(64 if narrow else 48)
        super().resizeEvent(event)

    @property
    def records(self) -> Sequence[Record]:
        return self._rows.records

    def current(self) -> Record | None:
        rows = self.selectionModel().selectedRows()
        return self.records[rows[0].row()] if rows else None

    def show_records(self, records: Sequence[Record]) -> None:
        """The same record stays chosen if it is still listed."""
        before = self.current()
        self._rows.beginResetModel()
        self._rows.records = records
        self._rows.endResetModel()
        if records:
            self.selectRow(
                next((i for i, r in enumerate(records) if before and r.id == before.id), 0)
            )
        else:
            self.chosen.emit()

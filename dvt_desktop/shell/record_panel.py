"""One saved consultation: where it stands, its revisions, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from dvt_desktop import registry
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.dates import moment_text
from dvt_desktop.core.language import N_, _
from dvt_desktop.documents.parts import decision_text, patient_line
from dvt_desktop.records.envelope import Event, Record, Revision, Status
from dvt_desktop.records.wording import ACTION_LABELS, OUTCOME_LABELS, step_text
from dvt_desktop.shell.case_actions import CaseActions
from dvt_desktop.shell.record_table import status_now
from dvt_desktop.widgets.basics import DropDown, button, column, heading, label, row, show_text
from dvt_desktop.widgets.do_now import BulletList

_MOST_OTHERS = 3
_DOCUMENTS = {
    "report": N_("Report"),
    "patient_sheet": N_("Patient sheet"),
    "referral": N_("Referral"),
}


class RecordPanel(QFrame):
    history_asked = Signal(object)

    def __init__(self, actions: CaseActions) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._actions = actions
        self._record: Record | None = None
        self._revisions: list[Revision] = []
        self._who, self._phone = label(look="strong"), label(look="quiet")
        self._step, self._status, self._ending = label(look="title"), label(), label(look="quiet")
        self._others = label(look="small")
        self.resume = button(_("Continue"), self._with_record(actions.resume), "primary")
        self.resume.setToolTip(_("Open it, to add a result or to finish it"))
        self.close_case = button(_("Close case…"), self._with_record(actions.close_case))
        self.reopen = button(_("Reopen"), self._with_record(actions.reopen))

        self.menu = QMenu(self)
        self.menu.addAction(_("This patient's history"), self._with_record(self.history_asked.emit))
        self.menu.addAction(
            _("New consultation for this patient"), self._with_record(actions.begin)
        )
        self.menu.addSeparator()
        self._withdraw = self.menu.addAction(_("Withdraw: entered in error…"))
        self._withdraw.triggered.connect(self._with_record(actions.withdraw))
        self.menu.addAction(_("Erase this patient…"), self._with_record(actions.erase))
        more = QPushButton(_("More"))
        more.setMenu(self.menu)

        self.revision = DropDown(_("Revision"))
        self.revision.setMinimumWidth(100)
        self.revision.currentIndexChanged.connect(self._show_revision)
        self.documents = {
            name: button(_(text), partial(self._reprint, name), "small")
            for name, text in _DOCUMENTS.items()
        }
        self._trail = BulletList()
        layout = column(
            self._who,
            self._phone,
            self._step,
            self._status,
            self._ending,
            row(self.resume, self.close_case, self.reopen, more, None, gap=6),
            self._others,
            label(),
            heading(_("Reprint")),
            self.revision,
            row(*self.documents.values(), None, gap=6),
            label(),
            heading(_("What was done")),
            self._trail,
            None,
            gap=5,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)

    def show_record(
        self, record: Record, revisions: list[Revision], events: list[Event], history: list[Record]
    ) -> None:
        self._record, self._revisions = record, revisions[::-1]
        self._who.setText(patient_line(record.patient))
        phone = record.patient.phone
        self._phone.setText(_("Phone: {phone}").format(phone=phone) if phone else _("No phone"))
        self._step.setText(step_text(record))
        self._status.setText(_standing(record))
        others = [other for other in history if other.id != record.id][:_MOST_OTHERS]
        also = [_("Also for this patient"), *map(_standing, others)] if others else []
        show_text(self._others, "\n".join(also))
        show_text(self._ending, "; ".join(filter(None, (record.diagnosis, record.reason))))
        for action in (self.resume, self.close_case):
            action.setVisible(record.status is Status.OPEN)
        self.reopen.setVisible(record.status is not Status.OPEN)
        self._withdraw.setEnabled(record.status is not Status.WITHDRAWN)

        self.revision.clear()
        text = _("Revision {number}, {moment}")
        self.revision.addItems(
            [text.format(number=r.number, moment=moment_text(r.at)) for r in self._revisions]
        )
        self._trail.show_items(_trail(revisions, events))

    def _with_record(self, action: Callable[[Record], object]) -> Callable[[], object]:
        return lambda: self._record and action(self._record)

    def _show_revision(self, place: int) -> None:
        stored = self._revisions[place].consultation.documents if place >= 0 else {}
        for name, reprint in self.documents.items():
            reprint.setEnabled(name in stored)

    def _reprint(self, name: str) -> None:
        assert self._record is not None
        document = self._revisions[self.revision.currentIndex()].consultation.documents[name]
        self._actions.reprint(self._record, document)


def _standing(record: Record) -> str:
    return f"{_(registry.KINDS.get(record.kind, record.kind))} · {status_now(record)}"


def _trail(revisions: list[Revision], events: list[Event]) -> list[str]:
    """Newest first."""
    entries = []
    known_as = patient_line(revisions[0].consultation.visit.patient)
    said = ("", "", "")
    for revision in revisions:
        saved, before = revision.consultation, said
        decision = decision_text(saved.visit) if saved.visit.decision else ""
        said = (saved.next_step or _("Unfinished"), saved.reason, decision)
        news = [
            line for line, earlier in zip(said, before, strict=True) if line not in ("", earlier)
        ]
        if (who := patient_line(saved.visit.patient)) != known_as:
            news.append(_("Identity changed from: {patient}").format(patient=known_as))
        known_as = who
        entries.append((revision.at, revision.author, "\n".join(news) or _("Other changes")))
    for event in events:
        outcome = "" if event.outcome is Answer.UNKNOWN else _(OUTCOME_LABELS[event.outcome])
        parts = (_(ACTION_LABELS[event.action]), outcome, event.diagnosis, event.reason)
        entries.append((event.at, event.author, ": ".join(filter(None, parts))))
    entries.sort(key=lambda entry: entry[0])
    return [
        f"{what}\n{' · '.join(filter(None, (moment_text(at), author)))}"
        for at, author, what in reversed(entries)
    ]

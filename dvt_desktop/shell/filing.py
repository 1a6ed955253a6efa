"""Whose history the consultations on the desk go into. Only the user joins or parts two of them."""

from PySide6.QtCore import QObject

from dvt_desktop.core.dates import day_text
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Patient
from dvt_desktop.documents.parts import patient_line
from dvt_desktop.records.envelope import PatientId, Record, RecordId, Status
from dvt_desktop.records.wording import step_text
from dvt_desktop.shell.access import RecordsAccess
from dvt_desktop.shell.desk import Desk
from dvt_desktop.shell.sharing import SavedCase
from dvt_desktop.widgets.messages import ask


class Filing(QObject):
    def __init__(self, desk: Desk, access: RecordsAccess) -> None:
        super().__init__(desk)
        self._desk, self._access, self._records = desk, access, access.records
        self.record_ids: dict[str, RecordId] = {}  # by kind
        self.patient_id: PatientId | None = None
        self.begun_anew: set[str] = set()  # kinds for which the user wants no open case continued
        self._checked = Patient()
        for box in (desk.patient_bar.name, desk.patient_bar.number):
            box.editingFinished.connect(self.check_identity)

    def adopt(self, kind: str, record_id: RecordId | None, patient_id: PatientId | None) -> None:
        self.patient_id = patient_id
        self._checked = self._desk.patient_bar.patient()
        if record_id:
            self.record_ids[kind] = record_id
        if patient_id:
            self._desk.patient_bar.lock()
        self._access.quietly(self._look_up_cases)

    def forget(self) -> None:
        self.record_ids, self.patient_id, self._checked = {}, None, Patient()
        self.begun_anew = set()

    def offer_open_case(self) -> None:
        """For the page in view. It asks, as old findings must not answer for a new complaint."""
        page = self._desk.page
        if page.is_started() or page.kind in self.begun_anew:
            return
        record = next((r for r in self._history() if r.outstanding and r.kind == page.kind), None)
        if record is None:
            return
        text = _(
            "This patient has an open consultation here, from {day}:\n\n{step}\n\n"
            "Continue it to add a result. For a new complaint, start a new one."
        ).format(day=day_text(record.seen_at), step=step_text(record))
        if ask(self._desk, text, _("Continue"), cancel=_("Start a new one"), default=_("Continue")):
            page.reopen(self._records.latest(record.id), returning=True)
            self.adopt(record.kind, record.id, record.patient_id)
        else:
            self.begun_anew.add(page.kind)

    def check_identity(self) -> None:
        """Asks whatever a new name or number puts in doubt."""
        before, self._checked = self._checked, self._desk.patient_bar.patient()
        typed = self._checked
        if (typed.name, typed.number) != (before.name, before.number):
            self._access.quietly(lambda: self._check(typed, before))

    def _history(self) -> list[Record]:
        return self._records.history(self.patient_id) if self.patient_id else []

    def _look_up_cases(self) -> None:
        on_file = [
            SavedCase(
                self._records.latest(record.id),
                step_text(record) if record.outstanding else "",
                record.outcome,
                record.id in self.record_ids.values(),
            )
            for record in self._history()
            if record.status is not Status.WITHDRAWN
        ]
        if on_file != list(self._desk.on_file):
            self._desk.on_file = on_file
            self._desk.share(self._desk.page)

    def _check(self, typed: Patient, before: Patient) -> None:
        if others := [r for r in self._history() if r.id not in self.record_ids.values()]:
            if self._is_same(_("This consultation is filed with:"), others[0]):
                return
            own = list(self.record_ids.values())
            author = self._desk.patient_bar.physician_name()
            self.patient_id = self._records.separate(own, author=author) if own else None
            self._look_up_cases()
        if typed.number == before.number:
            return
        for record in self._records.patients_numbered(typed.number):
            if record.patient_id != self.patient_id and self._is_same(
                _("This record number is already on file:"), record
            ):
                known = record.patient
                name, phone = typed.name or known.name, typed.phone or known.phone
                self._desk.show_patient(
                    Patient(name, typed.number, typed.born or known.born, phone)
                )
                self.adopt(record.kind, None, record.patient_id)
                self.offer_open_case()
                self._desk.edited.emit("")
                return

    def _is_same(self, why: str, record: Record) -> bool:
        text = "\n\n".join([why, patient_line(record.patient), _("Is it the same patient?")])
        return bool(ask(self._desk, text, _("The same patient"), cancel=_("Someone else")))

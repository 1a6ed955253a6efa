"""Keeps what is on the desk: a draft after every edit, and a record once there is advice."""

from datetime import timedelta
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from dvt_desktop import registry
from dvt_desktop.core.dates import moment_text
from dvt_desktop.core.language import _
from dvt_desktop.documents.parts import patient_line
from dvt_desktop.records.envelope import Draft, Record
from dvt_desktop.records.errors import NotFound
from dvt_desktop.shell.access import RecordsAccess
from dvt_desktop.shell.desk import Desk
from dvt_desktop.shell.filing import Filing
from dvt_desktop.shell.notices import Notices
from dvt_desktop.shell.sharing import Page
from dvt_desktop.system import clock
from dvt_desktop.widgets.messages import ask

_PAUSE_MS = 400
_SAME_VISIT = timedelta(hours=1)  # assumption: after this, the alerts are asked again


class Keeper(QObject):
    status = Signal(str)

    def __init__(self, desk: Desk, access: RecordsAccess, notices: Notices) -> None:
        super().__init__(desk)
        self._desk, self._access, self._notices = desk, access, notices
        self._records = access.records
        self._filing = Filing(desk, access)
        self._saved_steps: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._recovered = False  # until then the drafts are someone else's, and are left alone
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.keep_drafts)
        desk.edited.connect(self._edited)
        access.replaced.connect(self._look_again)
        access.opened.connect(lambda: access.quietly(self._recover))
        access.mended.connect(self.keep_drafts)

    def keep_drafts(self) -> None:
        self._pause.stop()
        if not self._desk.is_example and not self._access.quietly(self._write_drafts):
            advised = any(page.advice for page in self._unsaved_pages())
            if advised and self._is_named() and not self._is_typing_the_name():
                self._access.ask_again_for_a_passphrase()

    def save_quietly(self) -> None:
        """Saves whatever has advice and a patient to its name. A fault becomes a notice."""
        self._catch_up()
        if self._is_named() and not self._desk.is_example:
            advised = [page for page in self._unsaved_pages() if page.advice]
            if advised and not self._access.quietly(partial(self._save, advised)):
                self._access.ask_again_for_a_passphrase()

    def save_now(self) -> None:
        self._catch_up()
        pages = self._unsaved_pages()
        if pages and not self._desk.is_example:
            self._access.insist(partial(self._save, pages))

    def leave(self, park: bool = False) -> bool:
        """Clears the desk, once what is on it is saved or the user has said to discard it."""
        self._catch_up()
        problems = [text for page in self._desk.started() for text in self._desk.problems(page)]
        if problems:
            text = "\n".join([*problems, "", _("What was typed there cannot be saved.")])
            if not ask(self._desk, text, _("Go on without it"), cancel=_("Go back")):
                return False
        pages = self._unsaved_pages()
        if park and not self._filing.record_ids and not self._desk.is_example:
            pages = self._desk.started()
        if pages and not self._put_away(pages, park):
            return False
        self._pause.stop()
        if self._recovered:
            self._access.quietly(self._clear_drafts)
        self._forget()
        return True

    def resume(self, record: Record) -> bool:
        """A return visit."""
        if not self.leave():
            return False

        def reopen() -> None:
            self._desk.reopen(self._records.latest(record.id), returning=True)
            self._filing.adopt(record.kind, record.id, record.patient_id)

        return self._access.insist(reopen)

    def begin_for(self, record: Record) -> bool:
        """A new consultation in a known patient's history."""
        if not self.leave():
            return False
        self._desk.show_patient(record.patient)
        self._filing.adopt(record.kind, None, record.patient_id)
        self._filing.begun_anew.add(record.kind)
        return True

    def offer_open_case(self) -> None:
        self._access.quietly(self._filing.offer_open_case)

    def release(self, record: Record) -> bool:
        """Before a case is closed, withdrawn or erased, its patient has to leave the desk."""
        return record.patient_id != self._filing.patient_id or self.leave()

    def _catch_up(self) -> None:
        self._filing.check_identity()
        self._desk.share()

    def _edited(self, kind: str) -> None:
        self._unsaved |= {kind} if kind else {page.kind for page in self._desk.started()}
        self._notices.clear("draft")
        self.status.emit("")
        self._pause.start()

    def _unsaved_pages(self) -> list[Page]:
        return [page for page in self._desk.started() if page.kind in self._unsaved]

    def _is_named(self) -> bool:
        patient = self._desk.patient_bar.patient()
        return bool(patient.name or patient.number)

    def _is_typing_the_name(self) -> bool:
        focus = QApplication.focusWidget()
        return bool(focus and self._desk.patient_bar.isAncestorOf(focus))

    def _write_drafts(self) -> None:
        self._recover()
        pages = self._unsaved_pages()
        for kind in self._unsaved - {page.kind for page in pages}:
            self._records.clear_draft(kind)
        for page in pages:
            consultation = self._desk.consultation(page)
            draft = Draft(
                consultation, self._filing.record_ids.get(page.kind), self._filing.patient_id
            )
            self._records.save_draft(draft)
        # A new next step goes on the follow-up list at once, though not under half a name.
        if self._is_named() and not self._is_typing_the_name():
            self._save(
                [
                    p
                    for p in pages
                    if p.advice and p.advice.headline != self._saved_steps.get(p.kind)
                ]
            )

    def _save(self, pages: list[Page]) -> None:
        self._recover()
        for page in pages:
            consultation = self._desk.consultation(page)
            try:
                record = self._records.save(
                    consultation,
                    record_id=self._filing.record_ids.get(page.kind),
                    patient_id=self._filing.patient_id,
                )
            except NotFound:  # an earlier backup was restored under it
                self._filing.forget()
                record = self._records.save(consultation)
            self._records.clear_draft(page.kind)
            self._unsaved.discard(page.kind)
            self._saved_steps[page.kind] = consultation.next_step
            self._filing.adopt(page.kind, record.id, record.patient_id)
            self.status.emit(_("Saved at {time}").format(time=f"{clock.now():%H:%M}"))
            self._access.note_change()

    def _put_away(self, pages: list[Page], park: bool) -> bool:
        keep, discard = _("Save"), _("Discard")
        if self._desk.is_example:
            text = _("The example is never saved. Discard your changes to it?")
            return bool(ask(self._desk, text, discard, default=discard))
        choice: str | None = keep
        if not self._is_named():
            keep = _("Save without a name")
            text = _(
                "This consultation has no name or record number, so nobody could follow it up."
            )
            choice = ask(self._desk, text, keep, discard, cancel=_("Go back"))
        elif not park and (unfinished := [page for page in pages if not page.advice]):
            keep = _("Park")
            missing = (
                _(q.label) for page in unfinished for q in page.progress(page.result).missing
            )
            text = _("There is no advice yet. Still missing: {missing}").format(
                missing="; ".join(missing)
            )
            is_sought = any(page.cautions().clot for page in unfinished)
            if is_sought and any(page.cautions().dose for page in self._desk.started()):
                text += "\n\n" + _("If you discard it, decide whether the anticoagulant stops.")
            text += "\n\n" + _("Park it in Follow-up, to finish it later?")
            choice = ask(self._desk, text, keep, discard, cancel=_("Go back"), default=keep)
        if choice == discard:
            # Only the unfinished ones were in question.
            pages = [page for page in pages if page.advice and self._is_named()]
        if choice is None:
            return False
        if not pages or self._access.insist(partial(self._save, pages)):
            return True
        text = _("The consultation is not saved. You can still go back and print it.")
        return bool(ask(self._desk, text, discard, cancel=_("Go back")))

    def _clear_drafts(self) -> None:
        for kind in self._desk.pages:
            self._records.clear_draft(kind)

    def _forget(self) -> None:
        self._desk.clear()
        self._filing.forget()
        self._saved_steps, self._unsaved = {}, set()
        self._notices.clear("draft")
        self.status.emit("")

    def _look_again(self) -> None:
        """A restored database has drafts of its own, unless they are those of the open forms."""
        self._recovered = self._recovered and bool(self._desk.started())

    def _recover(self) -> None:
        """Brings back the forms that were open when the app last stopped."""
        if self._recovered:
            return
        drafts = [draft for kind in registry.KINDS if (draft := self._records.draft(kind))]
        occupied = bool(self._desk.started())
        for draft in reversed(drafts):
            consultation = draft.consultation
            if occupied:
                self._records.save(
                    consultation, record_id=draft.record_id, patient_id=draft.patient_id
                )
                self._records.clear_draft(consultation.kind)
                self._access.note_change()
                text = _("The form that was open when the app stopped is now in Records: {who}.")
            else:
                stale = clock.now() - consultation.visit.latest > _SAME_VISIT
                self._desk.reopen(consultation, returning=stale)
                self._filing.adopt(consultation.kind, draft.record_id, draft.patient_id)
                self._unsaved.add(consultation.kind)
                self._desk.page.focus_first_missing()
                text = _("This form was open when the app stopped: {who}.")
            visit = consultation.visit
            who = f"{patient_line(visit.patient)} · {moment_text(visit.seen_at)}"
            self._notices.post("moved" if occupied else "draft", text.format(who=who))
        self._recovered = True

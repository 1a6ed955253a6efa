"""Continuing, closing, withdrawing and erasing a saved consultation."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from dvt_desktop import registry
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.document import Callout, Document
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import N_, _, ngettext
from dvt_desktop.documents.parts import patient_line
from dvt_desktop.records.envelope import Record, Status
from dvt_desktop.records.wording import OUTCOME_LABELS
from dvt_desktop.shell.access import RecordsAccess
from dvt_desktop.shell.keeper import Keeper
from dvt_desktop.shell.preferences import Preferences
from dvt_desktop.widgets import clipboard
from dvt_desktop.widgets.basics import DropDown, label
from dvt_desktop.widgets.fields.choice import Choice
from dvt_desktop.widgets.messages import tell
from dvt_desktop.widgets.prompt import Prompt
from dvt_desktop.widgets.worker import run_with_progress


class CaseActions(QObject):
    on_desk = Signal(str)  # the kind that is now waiting there

    def __init__(
        self, window: QWidget, access: RecordsAccess, keeper: Keeper, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self.access, self._keeper = window, access, keeper
        self.preferences = preferences
        self._records = access.records

    def resume(self, record: Record) -> None:
        if record.status is Status.OPEN and self._keeper.resume(record):
            self.on_desk.emit(record.kind)

    def begin(self, record: Record) -> None:
        if self._keeper.begin_for(record):
            self.on_desk.emit(record.kind)

    def close_case(self, record: Record) -> None:
        text = _("It leaves Follow-up. Give the final diagnosis, or a reason for closing.")
        prompt = self._prompt(record, _("Close case"), text)
        labels = {answer: OUTCOME_LABELS[answer] for answer in (Answer.YES, Answer.NO)}
        outcome = Choice(Question("outcome", N_("The condition assessed was")), labels)
        prompt.add(outcome)
        diagnosis = prompt.add_box(_("Final diagnosis"))
        outcome.changed.connect(diagnosis.setFocus)  # or its letters would answer the row above
        reason = prompt.add_box(_("Or the reason, such as “moved away”"))
        self._run(
            record,
            prompt,
            lambda author: self._records.close_case(
                record.id,
                author=author,
                outcome=Answer.UNKNOWN if outcome.value() is None else outcome.value(),
                diagnosis=diagnosis.text(),
                reason=reason.text(),
            ),
        )

    def withdraw(self, record: Record) -> None:
        text = _("It stays on file, marked as withdrawn, and leaves Follow-up and the audit.")
        prompt = self._prompt(record, _("Withdraw"), text)
        reason = prompt.add_box(_("Reason"))
        self._run(
            record,
            prompt,
            lambda author: self._records.withdraw(record.id, author=author, reason=reason.text()),
        )

    def reopen(self, record: Record) -> None:
        prompt = self._prompt(record, _("Reopen"), _("Anything outstanding returns to Follow-up."))
        self._run(record, prompt, lambda author: self._records.reopen(record.id, author=author))

    def erase(self, record: Record) -> None:
        if not self._keeper.release(record):  # first, so that the count is whole
            return
        history: list[Record] = []
        if not self.access.insist(lambda: history.extend(self._records.history(record.patient_id))):
            return
        text = ngettext(
            "This erases the patient and their {count} consultation for good.",
            "This erases the patient and their {count} consultations for good.",
            len(history),
        ).format(count=len(history))
        backups = _(
            "All earlier backups are replaced by one without this patient. Copies made by hand, "
            "PDFs and exports are not touched."
        )
        prompt = self._prompt(record, _("Erase"), f"{text} {backups}")
        identities = dict.fromkeys(patient_line(other.patient) for other in history)
        if len(identities) > 1:
            listed = "\n".join([_("They are filed under all of these:"), *identities])
            prompt.add(label(listed, "problem"))
        word = _("erase")
        typed = prompt.add_box(_("Type “{word}” to confirm").format(word=word))

        def erase(author: str) -> None:
            if typed.text().strip().casefold() != word:
                raise Refusal(_("Type “{word}” to confirm").format(word=word))
            report = run_with_progress(
                prompt,
                _("Erasing…"),
                lambda _report: self._records.erase_patient(record.patient_id, author=author),
                can_cancel=False,
            )
            clipboard.clear()
            if report and report.warnings:
                tell(prompt, "\n\n".join(report.warnings))

        self._run(record, prompt, erase)

    def reprint(self, record: Record, document: Document) -> None:
        from dvt_desktop.widgets.preview import Preview  # loads reportlab and pypdfium2

        if record.status is Status.WITHDRAWN:
            mark = Callout(_("Withdrawn"), _("Entered in error: do not act on this"), record.reason)
            document = replace(document, blocks=(mark, *document.blocks))
        Preview(self._window, document, self.preferences.paper).open()

    def _prompt(self, record: Record, title: str, text: str) -> Prompt:
        prompt = Prompt(self._window, title, text)
        which = f"{patient_line(record.patient)} — {_(registry.KINDS[record.kind])}"
        prompt.body.insertWidget(0, label(which, "strong"))
        return prompt

    def _run(self, record: Record, prompt: Prompt, change: Callable[[str], object]) -> None:
        if not self._keeper.release(record):
            prompt.deleteLater()
            return
        author = DropDown(_("Physician"))
        author.offer_names(self.preferences.settings.clinic.physicians)
        prompt.add(label(_("Physician"), "strong"))
        prompt.add(author)
        if prompt.run(prompt.windowTitle(), lambda: change(author.currentText().strip())):
            self.access.note_change()

"""After a restore: the patients whose consultations could not be kept whole."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from dvt_desktop.core.dates import day_text, moment_text
from dvt_desktop.core.document import Bullets, Document, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Paper
from dvt_desktop.documents.parts import patient_line
from dvt_desktop.records.restoring import Restored
from dvt_desktop.records.wording import restored_text
from dvt_desktop.shell.case_words import status_text, step_text
from dvt_desktop.system import clock
from dvt_desktop.widgets.basics import label
from dvt_desktop.widgets.prompt import Prompt


def show_lost(parent: QWidget, restored: Restored, paper: Paper) -> None:
    title, now = _("Patients to check after the restore"), clock.now()
    advice = _(
        "These consultations could not be kept whole. Look for each patient in Records, and enter "
        "again whatever is missing. Print this list, as it is gone once the app is closed."
    )
    lines = tuple(
        f"{patient_line(r.patient)} · {moment_text(r.seen_at)}: "
        f"{step_text(r, now)}. {status_text(r, now)}."
        for r in restored.lost
    )
    prompt = Prompt(parent, title, restored_text(restored))
    prompt.setMinimumWidth(640)
    prompt.add(label(advice, "strong"))
    listed = QPlainTextEdit("\n\n".join(lines), readOnly=True)
    listed.setAccessibleName(title)
    prompt.body.addWidget(listed)

    def preview() -> bool:
        from dvt_desktop.widgets.preview import Preview  # slow to import

        document = Document(title, (Text(advice), Bullets(lines)), footer=day_text(now))
        Preview(prompt, document, paper).exec()
        return False

    prompt.add_other_way(_("Print…"), preview)
    prompt.run(_("I have noted them"), lambda: None)

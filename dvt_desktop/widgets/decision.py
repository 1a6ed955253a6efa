"""The physician's own part: the decision, the notes, and whose they are."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from dvt_desktop.core.answers import Question
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.visit import LONGEST_NOTE, Decision, Visit
from dvt_desktop.widgets.basics import column, label, line_edit, row, show_text
from dvt_desktop.widgets.fields.choice import Choice
from dvt_desktop.widgets.text_boxes import LONGEST_EXPLANATION, LinesBox

_OPTIONS = {Decision.FOLLOWS: N_("Follow the advice"), Decision.DEPARTS: N_("Depart from it")}


class DecisionCard(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.choice = Choice(Question("decision", N_("Your decision")), _OPTIONS)
        self.reason = line_edit(
            _("Why you depart from the advice"), _("Why? (required)"), longest=LONGEST_EXPLANATION
        )
        self.allergies = line_edit(_("Allergies"), _("Allergies"), longest=LONGEST_EXPLANATION)
        self.notes = LinesBox(_("Notes"), _("Notes"), height=48)
        self._too_long = label(look="problem")
        texts = row(self.notes, self.allergies, gap=6)
        texts.setStretch(0, 5)
        texts.setStretch(1, 2)
        texts.setAlignment(self.allergies, Qt.AlignmentFlag.AlignTop)
        typed = column(self.reason, texts, self._too_long, gap=4)
        typed.setContentsMargins(8, 2, 4, 2)
        layout = column(self.choice, typed, gap=2)
        layout.setContentsMargins(6, 6, 8, 6)
        self.setLayout(layout)

        self.choice.changed.connect(self._chosen)
        for edited in (self.reason.textEdited, self.allergies.textEdited, self.notes.textChanged):
            edited.connect(self._edited)
        self._refresh()

    @property
    def problem(self) -> str:
        if self.notes.document().characterCount() <= LONGEST_NOTE + 1:
            return ""
        return _("The notes are longer than {most:,} characters.").format(most=LONGEST_NOTE)

    def values(self) -> dict[str, Any]:
        """A departure is not a decision until it has its reason."""
        decision, reason = self.choice.value(), self.reason.text().strip()
        return {
            "decision": None if decision is Decision.DEPARTS and not reason else decision,
            "departure_reason": reason,
            "allergies": self.allergies.text().strip(),
            "notes": self.notes.toPlainText().strip(),
        }

    def show_visit(self, visit: Visit | None) -> None:
        self.blockSignals(True)
        self.choice.set_value(visit and visit.decision)
        self.reason.setText(visit.departure_reason if visit else "")
        self.allergies.setText(visit.allergies if visit else "")
        self.notes.setPlainText(visit.notes if visit else "")
        self._refresh()
        self.blockSignals(False)

    def decide(self, decision: Decision) -> None:
        self.choice.set_value(decision)
        self._chosen()

    def depart(self, reason: str) -> None:
        if not reason.strip():
            raise Refusal(_("Give the reason."))
        self.reason.setText(reason)
        self.decide(Decision.DEPARTS)

    def ask_again(self, has_advice: bool) -> None:
        """The reason stays in its box, in case the physician departs again."""
        self.choice.set_value(None)
        self.choice.setVisible(has_advice)
        self._refresh()

    def _chosen(self) -> None:
        self._edited()
        if self.choice.value() is Decision.DEPARTS:
            self.reason.setFocus()

    def _edited(self) -> None:
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        self.reason.setVisible(self.choice.value() is Decision.DEPARTS)
        show_text(self._too_long, self.problem)

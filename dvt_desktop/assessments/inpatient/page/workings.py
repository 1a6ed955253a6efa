"""Under the advice: Padua, IMPROVE and the hospital's model, each with its working."""

from PySide6.QtWidgets import QFrame

from dvt_desktop.assessments.inpatient.assess import Assessment
from dvt_desktop.assessments.inpatient.wording import findings
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import column, frame, heading, label, show_text


class Workings(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._fault, self._heading = label(look="problem"), heading(_("Scores"))
        self._scores = [(label(look="strong"), label(look="small")) for _score in range(3)]
        self._parts = [frame(column(*pair, gap=0), "", (0, 0, 0, 0)) for pair in self._scores]
        layout = column(self._fault, self._heading, *self._parts, gap=6)
        layout.setContentsMargins(14, 9, 14, 10)
        self.setLayout(layout)

    def show_for(self, assessment: Assessment, has_model: bool, fault: str) -> None:
        lines = _lines(assessment, has_model)
        show_text(self._fault, fault and f"{fault} {_('Padua and IMPROVE still work.')}")
        for place, part in enumerate(self._parts):
            texts = lines[place] if place < len(lines) else ("", "")
            for widget, text in zip(self._scores[place], texts, strict=True):
                widget.setText(text)
            part.setVisible(place < len(lines))
        self._heading.setVisible(bool(lines))
        self.setVisible(bool(lines or fault))


def _lines(assessment: Assessment, has_model: bool) -> list[tuple[str, str]]:
    answers, present = assessment.answers, assessment.present
    if not assessment.shows_scores or present is None:
        return []
    outlook = findings.padua_outlook(bool(assessment.padua_high))
    lines = [(findings.padua_text(assessment), f"{findings.padua_working(present)} {outlook}")]
    if assessment.improve is not None:
        lines.append((findings.improve_text(assessment.improve), findings.improve_working(answers)))
    if estimate := assessment.estimate:
        working = f"{findings.estimate_working(estimate)} {_(findings.ONLY_INFORMS)}"
        lines.append((findings.verdict_text(estimate), working))
    elif has_model:
        lines.append(
            (_("Hospital's model"), _("Answer glucocorticoids and ventilation to see it."))
        )
    return lines

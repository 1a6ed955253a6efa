"""Under the advice: the two tables that chose it, and the map with what drove its score."""

from PySide6.QtWidgets import QFrame

from dvt_desktop.assessments.coronary.assess import Assessment
from dvt_desktop.assessments.coronary.model import CognitiveMap
from dvt_desktop.assessments.coronary.page.map_view import MapView
from dvt_desktop.assessments.coronary.wording import findings
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import column, frame, heading, label, row, show_text

_NO_MARGINS = (0, 0, 0, 0)


class Workings(QFrame):
    def __init__(self, cognitive_map: CognitiveMap | None, fault: str) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._map = cognitive_map
        self.pretest, self.marburg = label(look="strong"), label(look="strong")
        self._points = label(look="small")
        tables = row(
            column(label(_("ESC pretest probability"), "small"), self.pretest, None, gap=0),
            column(label(_("Marburg score"), "small"), self.marburg, self._points, None, gap=0),
            gap=14,
        )
        tables.setStretch(0, 2)
        tables.setStretch(1, 3)
        self._tables = frame(tables, "", _NO_MARGINS)

        self.verdict, self.picture = label(look="strong"), MapView()
        self._cautions, self._notes = label(look="problem"), label(look="small")
        title = row(heading(_("Cognitive map")), self.verdict)
        title.setStretch(1, 1)
        self._estimate = frame(
            column(title, self.picture, self._cautions, self._notes, gap=4), "", _NO_MARGINS
        )
        layout = column(self._tables, self._estimate)
        layout.setContentsMargins(14, 9, 14, 10)
        self.setLayout(layout)
        if fault:
            advice = _("The tables and the next step still work.")
            layout.insertWidget(0, label(f"{fault} {advice}", "problem"))

    def show_for(self, assessment: Assessment) -> None:
        answers, known = assessment.answers, assessment.shows_scores
        self.setVisible(known or self._map is None)
        self._tables.setVisible(known)
        self.pretest.setText(findings.pretest_text(assessment) if known else "")
        self.marburg.setText(findings.marburg_text(assessment) if known else "")
        show_text(self._points, findings.marburg_working(assessment))
        estimate = assessment.estimate if known else None
        self._estimate.setVisible(estimate is not None)
        if estimate is None or self._map is None:
            self.picture.show_influences((), "")
            return
        self.verdict.setText(findings.verdict_text(estimate, self._map))
        self.picture.show_influences(
            self._map.influences(estimate.case), findings.score_text(estimate.score)
        )
        show_text(self._cautions, findings.cautions_text(estimate, answers))
        notes = (
            _(
                "Solid links raise the score and dashed ones lower it; "
                "their sum is squeezed to its scale."
            ),
            findings.rules_text(estimate),
            findings.classic_text(estimate, self._map),
            _(findings.NOT_A_PROBABILITY),
        )
        self._notes.setText("\n".join(filter(None, notes)))

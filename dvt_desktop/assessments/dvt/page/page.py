"""The DVT form, and the questions that appear only when they matter."""

from typing import Any

from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.assessments.dvt import questions
from dvt_desktop.assessments.dvt.assess import Assessment
from dvt_desktop.assessments.dvt.page.workings import Workings
from dvt_desktop.assessments.dvt.questions import Answers, Leg
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import (
    D_DIMER_WAIT,
    DOSED_BEFORE_D_DIMER,
    ULTRASOUND_WAIT,
)
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import SEX_LABELS, Sex
from dvt_desktop.core.scans import SCAN_LABELS, Scan
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.basics import Folding, button, row, set_look
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.d_dimer import DDimerField
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age, PastDay

_TEST_WIDTH = 80


class Page(AssessmentPage[Assessment]):
    kind = "dvt"
    wait_questions = (ULTRASOUND_WAIT, D_DIMER_WAIT)

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
        legs = {leg: text for leg, text in questions.LEG_LABELS.items() if leg is not Leg.ONE}
        age, sex = add(Age(questions.AGE)), add(Choice(questions.SEX, SEX_LABELS))
        patient = Folding(row(age, sex, gap=0), add(Choice(questions.LEG, legs)), shares=(4, 3))
        history = [add(YesNo(question)) for question in questions.HISTORY]
        self._examination = section(_("Examination"))
        examination = [add(YesNo(question)) for question in questions.EXAMINATION]
        alternative = add(YesNo(questions.ALTERNATIVE_DIAGNOSIS))
        judgement = add(YesNo(questions.JUDGEMENT))
        set_look(judgement.caption, "strong")
        left.addWidget(
            card(
                alerts,
                patient,
                section(_("History")),
                *history,
                self._examination,
                *examination,
                section(_("Your judgement")),
                alternative,
                judgement,
            )
        )

        self._d_dimer = add(DDimerField(questions.D_DIMER), optional=True)
        self._dosed = add(YesNo(DOSED_BEFORE_D_DIMER, caption_width=290))
        scan = self._scan = add(Choice(questions.ULTRASOUND, SCAN_LABELS), optional=True)
        self._scan_day = add(PastDay(questions.ULTRASOUND_DAY), optional=True)
        self._repeat = add(Choice(questions.REPEAT_ULTRASOUND, SCAN_LABELS), optional=True)
        for test in (self._d_dimer, scan, self._repeat):
            test.caption.setFixedWidth(_TEST_WIDTH)
        self._repeat.caption.setWordWrap(True)
        self._repeat.caption.setText(_("Repeat, on day 6 to 8"))
        self._repeat.caption.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        left.addWidget(
            card(
                self.earlier_results, self._d_dimer, self._dosed, scan, self._scan_day, self._repeat
            )
        )
        for later in (self._dosed, self._scan_day, self._repeat):
            later.hide()

    def build_results(self, right: QBoxLayout, pathway: Any) -> None:
        self.workings = Workings(pathway.network, pathway.fault)
        self._embolism = button(
            _("While you wait: assess for embolism"), lambda: self.handed_on.emit("embolism")
        )
        right.insertWidget(0, self._embolism)
        right.addWidget(self.workings)

    def show_result(self, result: Assessment) -> None:
        has_both = result.answers.leg is Leg.BOTH
        title = _("Examination of the worse leg") if has_both else _("Examination")
        self._examination.setText(title.upper())
        self._dosed.show_if(result.asks_about_a_dose)
        self._scan_day.show_if(self._scan.value() is Scan.NEGATIVE)
        self._repeat.show_if(result.asks_for_a_repeat_scan)
        self._embolism.setVisible(result.suggests_embolism)
        self.workings.show_for(result)

    def example(self) -> Answers:
        present = ("surgery", "calf_swollen", "edema")
        return Answers(
            age=67,
            sex=Sex.MALE,
            alerts=frozenset(),
            leg=Leg.LEFT,
            findings={
                item.key: Answer.YES if item.key in present else Answer.NO
                for item in questions.WELLS_ITEMS
            },
            physician=Answer.YES,
        )

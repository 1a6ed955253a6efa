"""The DVT form, and the questions that appear only when they matter.

What the empty form does not need is imported where it is used, after the first paint.
"""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, ClassVar

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.assessments.dvt import questions
from dvt_desktop.assessments.dvt.assess import Assessment, assess
from dvt_desktop.assessments.dvt.model import Network, load_network
from dvt_desktop.assessments.dvt.questions import Answers, Leg, Scan
from dvt_desktop.assessments.dvt.rules.pathway import EMERGENCY_ALERTS, Step, scores_apply
from dvt_desktop.assessments.dvt.rules.plan import doubt_about_scans
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import (
    BLEEDING_CHECK,
    D_DIMER_WAIT,
    DOSED_BEFORE_D_DIMER,
    OTHER_CLOT,
    SHARED_KEYS,
)
from dvt_desktop.core.cautions import Cautions, Clot
from dvt_desktop.core.d_dimer_reading import Reading
from dvt_desktop.core.document import Document
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import SEX_LABELS, Sex
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.system.artifacts import ModelUnavailable
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.basics import Folding, button, row, set_look
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.d_dimer import DDimerField
from dvt_desktop.widgets.fields.field import Unseen
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age, PastDay
from dvt_desktop.widgets.particulars import Progress

_TEST_WIDTH = 80


class Page(AssessmentPage[Answers, Assessment]):
    kind = "dvt"
    answers_type = Answers
    carries: ClassVar = {
        **AssessmentPage.carries,
        "cancer": "active_cancer",
        "ultrasound": "leg_ultrasound",
        **{key: key for key in (*SHARED_KEYS, "d_dimer", DOSED_BEFORE_D_DIMER.key)},
    }
    carried_alerts = frozenset({questions.Alert.PREGNANT, questions.Alert.ANTICOAGULATED})
    renewed_steps = frozenset({Step.EMERGENCY, Step.RULED_OUT})

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        add(Unseen(OTHER_CLOT))
        self._earlier = Answers()  # holds what stands from an earlier visit
        self._alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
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
                self._alerts,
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
        self._d_dimer.use(self.clinic.laboratory)
        self._dosed = add(YesNo(DOSED_BEFORE_D_DIMER, caption_width=290))
        scan = add(Choice(questions.ULTRASOUND, questions.SCAN_LABELS), optional=True)
        self._scan_day = add(PastDay(questions.ULTRASOUND_DAY), optional=True)
        self._repeat = add(
            Choice(questions.REPEAT_ULTRASOUND, questions.SCAN_LABELS), optional=True
        )
        for test in (self._d_dimer, scan, self._repeat):
            test.caption.setFixedWidth(_TEST_WIDTH)
        self._repeat.caption.setWordWrap(True)
        self._repeat.caption.setText(_("Repeat, on day 6 to 8"))
        left.addWidget(card(self._d_dimer, self._dosed, scan, self._scan_day, self._repeat))
        for later in (self._dosed, self._scan_day, self._repeat):
            later.hide()

    def build_results(self, right: QBoxLayout) -> None:
        from dvt_desktop.assessments.dvt.page.workings import Workings
        from dvt_desktop.widgets.before_the_test import BeforeTheTest

        self._network: Network | None = None
        fault = ""
        try:
            self._network = load_network()
        except ModelUnavailable as error:
            fault = str(error)
        self._before_the_test = BeforeTheTest(self.form, questions.ULTRASOUND_WAIT, D_DIMER_WAIT)
        self.workings = Workings(self._network, fault)
        self._embolism = button(
            _("While you wait: assess for embolism"), lambda: self.handed_on.emit("embolism")
        )
        right.addWidget(self._embolism)
        right.addWidget(self._before_the_test)
        right.addWidget(self.workings)

    def read_answers(self, values: dict[str, Any]) -> Answers:
        findings = {item.key: values.pop(item.key) for item in questions.WELLS_ITEMS}
        bleeding = {item.key: values.pop(item.key) for item in BLEEDING_CHECK}
        return replace(self._earlier, findings=findings, bleeding_check=bleeding, **values)

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        self._earlier = answers
        self._alerts.ask_again(answers.standing_alerts)
        return {**asdict(answers), **answers.findings, **answers.bleeding_check}

    def use_clinic(self, clinic: Clinic) -> None:
        self._d_dimer.use(clinic.laboratory)
        super().use_clinic(clinic)

    def shared_answers(self) -> dict[str, Any]:
        shared, result = super().shared_answers(), self.result
        if result.answers.findings["previous_dvt"] is Answer.YES:
            shared["previous_vte"] = Answer.YES  # a "no" says nothing of an earlier embolism
        if result.answers.ultrasound is not Scan.NEGATIVE:
            shared.pop("leg_ultrasound", None)
        return shared

    def find_cautions(self, result: Assessment, values: Mapping[str, Any]) -> Cautions:
        found = Scan.POSITIVE in (values.get("ultrasound"), values.get("repeat_ultrasound"))
        cleared = result.plan is not None and result.plan.stop_interim
        clot = Clot.FOUND if found else Clot.RULED_OUT if cleared else Clot.SOUGHT
        return Cautions.about_a_clot(clot, values, result.reading is Reading.POSITIVE, found)

    def assess(self, answers: Answers) -> Assessment:
        return assess(answers, self._network, self.clinic.laboratory)

    def doubts(self, answers: Answers, first_seen: date, today: date) -> list[str]:
        from dvt_desktop.assessments.dvt.wording.reasons import DOUBT_LABELS

        doubt = doubt_about_scans(answers, first_seen, today)
        return [_(DOUBT_LABELS[doubt])] if doubt and scores_apply(answers) else []

    def progress(self, result: Assessment) -> Progress:
        system = Answer.UNKNOWN
        if result.estimate:
            system = Answer.YES if result.estimate.positive else Answer.NO
        return Progress(result.step or "", result.missing, result.answers.physician, system)

    def advise(self, result: Assessment, advised_at: datetime) -> Advice | None:
        from dvt_desktop.assessments.dvt.wording.advice import advise

        return advise(result, advised_at, self.clinic)

    def show_result(self, result: Assessment) -> None:
        answers = result.answers
        title = _("Examination of the worse leg") if answers.leg is Leg.BOTH else _("Examination")
        self._examination.setText(title.upper())
        self._dosed.setVisible(result.reading not in (None, Reading.POSITIVE))
        negative = answers.ultrasound is Scan.NEGATIVE
        self._scan_day.show_if(negative)
        self._repeat.show_if(negative)
        plan = result.plan
        self._before_the_test.show_for(
            wait=plan.wait_question if plan else None,
            dosing=plan is not None and plan.bleeding is not None,
            sex=answers.sex,
            dose_matters=result.step in (Step.EMERGENCY, Step.REFER)
            or answers.dosed_before_d_dimer is Answer.YES,
        )
        self._embolism.setVisible(questions.Alert.EMBOLISM_SIGNS in (answers.alerts or ()))
        self.workings.show_for(result)

    def documents(self, result: Assessment, advice: Advice, visit: Visit) -> dict[str, Document]:
        from dvt_desktop.assessments.dvt.wording.patient_sheet import patient_sheet
        from dvt_desktop.assessments.dvt.wording.report import referral, report

        return {
            "report": report(result, self._network, visit, self.clinic),
            "patient_sheet": patient_sheet(result, advice, visit, self.clinic),
            "referral": referral(result, advice, visit, self.clinic),
        }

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

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """Wells stands. Bleeding can start between visits, so a "no" to it is asked again too."""
        earlier = answers.standing_alerts if answers.alerts is None else answers.alerts
        return replace(
            answers,
            alerts=None,
            ultrasound_entered=answers.ultrasound and (answers.ultrasound_entered or last_seen),
            standing_alerts=None if earlier is None else earlier - EMERGENCY_ALERTS,
            bleeding_check={k: a for k, a in answers.bleeding_check.items() if a is Answer.YES},
        )

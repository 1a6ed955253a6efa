"""The chest pain form."""

from datetime import date, datetime
from typing import Any, ClassVar

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.assessments.coronary import questions
from dvt_desktop.assessments.coronary.assess import Assessment, assess
from dvt_desktop.assessments.coronary.model import CognitiveMap, load_map
from dvt_desktop.assessments.coronary.page.workings import Workings
from dvt_desktop.assessments.coronary.questions import Alert, Answers, Result, Symptom
from dvt_desktop.assessments.coronary.rules import marburg, pathway
from dvt_desktop.assessments.coronary.wording.advice import advise
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import INTERIM_DRUG, INTERIM_TIME
from dvt_desktop.core.document import Document
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.patient import SEX_LABELS, Sex
from dvt_desktop.core.visit import Visit
from dvt_desktop.system.artifacts import ModelUnavailable
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.basics import button, row, set_look
from dvt_desktop.widgets.dose_given import DoseGiven
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age
from dvt_desktop.widgets.particulars import Progress

_SYMPTOM_BUTTONS = {
    **questions.SYMPTOM_LABELS,
    Symptom.TYPICAL: N_("Typical"),
    Symptom.ATYPICAL: N_("Atypical"),
    Symptom.NONANGINAL: N_("Non-anginal"),
    Symptom.DYSPNEA: N_("Dyspnoea"),
}
_TEST_WIDTH = 130
_CAN_ARISE = frozenset(question.key for question in (questions.KNOWN_CAD, *pathway.HIGH_RISK))


class Page(AssessmentPage[Answers, Assessment]):
    kind = "coronary"
    answers_type = Answers
    carries: ClassVar = {
        **AssessmentPage.carries,
        **{key: key for key in ("diabetes", "obesity", "kidney_failure", "peripheral_disease")},
    }
    renewed_steps = AssessmentPage.renewed_steps | pathway.REVIEWS

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        self._ecg_was_normal = False
        alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
        patient = row(add(Age(questions.AGE)), add(Choice(questions.SEX, SEX_LABELS)), None, gap=0)
        symptom = add(Choice(questions.SYMPTOM, _SYMPTOM_BUTTONS, caption_width=None))
        symptom.line.addWidget(symptom.definition)
        self._pain = [add(YesNo(question)) for question in questions.PAIN]
        vascular = [add(YesNo(question)) for question in questions.VASCULAR]
        risk_factors = [add(YesNo(question)) for question in questions.RISK_FACTORS]
        judgement = add(YesNo(questions.JUDGEMENT))
        set_look(judgement.caption, "strong")
        left.addWidget(
            card(
                alerts,
                patient,
                symptom,
                *self._pain,
                section(_("History")),
                *vascular,
                section(_("Risk factors (Enter skips one)")),
                *risk_factors,
                section(_("Your judgement")),
                judgement,
            )
        )
        # Off the keyboard's way, or one N too many would enter a test as normal.
        tests = [
            add(Choice(test, questions.RESULT_LABELS, _TEST_WIDTH), optional=True)
            for test in questions.TESTS
        ]
        left.addWidget(card(section(_("Tests (leave blank if not done)")), *tests))

    def build_results(self, right: QBoxLayout) -> None:
        self._map: CognitiveMap | None = None
        fault = ""
        try:
            self._map = load_map()
        except ModelUnavailable as error:
            fault = str(error)
        self._embolism = button(
            _("While you wait: assess for embolism"), lambda: self.handed_on.emit("embolism")
        )
        self.workings = Workings(self._map, fault)
        self._dose = DoseGiven(self.form)
        self._dose_card = card(self._dose)
        right.addWidget(self._embolism)
        right.addWidget(self._dose_card)
        right.addWidget(self.workings)

    def read_answers(self, values: dict[str, Any]) -> Answers:
        return replace(
            Answers.from_values(values),
            interim_drug=values[INTERIM_DRUG.key],
            interim_time=values[INTERIM_TIME.key],
            ecg_was_normal=self._ecg_was_normal,
        )

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        self._ecg_was_normal = answers.ecg_was_normal
        return {**asdict(answers), **answers.pain, **answers.history, **answers.tests}

    def assess(self, answers: Answers) -> Assessment:
        return assess(answers, self._map)

    def progress(self, result: Assessment) -> Progress:
        system = Answer.UNKNOWN
        if result.estimate:
            system = Answer.YES if result.estimate.positive else Answer.NO
        plan = result.plan
        return Progress(plan.step or "", plan.missing, result.answers.physician, system)

    def advise(self, result: Assessment, advised_at: datetime) -> Advice | None:
        return advise(result, advised_at)

    def show_result(self, result: Assessment) -> None:
        for field in self._pain:
            field.setVisible(marburg.may_apply(result.answers))
        self._embolism.setVisible(Alert.EMBOLISM_SIGNS in (result.answers.alerts or ()))
        to_hospital = result.plan.step in (pathway.Step.EMERGENCY, pathway.Step.SAME_DAY)
        self._dose_card.setVisible(to_hospital or self._dose.is_entered())
        self.workings.show_for(result)

    def documents(self, result: Assessment, advice: Advice, visit: Visit) -> dict[str, Document]:
        from dvt_desktop.assessments.coronary.wording.patient_sheet import patient_sheet
        from dvt_desktop.assessments.coronary.wording.report import referral, report

        return {
            "report": report(result, self._map, visit, self.clinic),
            "patient_sheet": patient_sheet(result, advice, visit, self.clinic),
            "referral": referral(result, advice, visit, self.clinic),
        }

    def example(self) -> Answers:
        present = ("worse_on_exertion", "patient_suspects_heart", "diabetes", "hypertension")
        pain, history = (
            {q.key: Answer.YES if q.key in present else Answer.NO for q in asked}
            for asked in (questions.PAIN, questions.HISTORY)
        )
        tests = {questions.ECG.key: Result.NORMAL}
        return Answers(
            66, Sex.FEMALE, frozenset(), Symptom.TYPICAL, pain, history, tests, Answer.YES
        )

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """The symptoms are asked again, and so is whatever could reassure and may have changed."""
        history = {
            key: answer
            for key, answer in answers.history.items()
            if answer is Answer.YES or key not in _CAN_ARISE
        }
        tests = dict(answers.tests)
        if was_normal := tests.get(questions.ECG.key) is Result.NORMAL:
            del tests[questions.ECG.key]
        was_normal |= answers.ecg_was_normal
        return Answers(
            answers.age, answers.sex, history=history, tests=tests, ecg_was_normal=was_normal
        )

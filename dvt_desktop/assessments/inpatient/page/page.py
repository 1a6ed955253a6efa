"""The bedside form: Padua first, and the bleeding check only when it matters."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, ClassVar

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.assessments.inpatient import questions
from dvt_desktop.assessments.inpatient.assess import Assessment, assess
from dvt_desktop.assessments.inpatient.model.files import bedside_model
from dvt_desktop.assessments.inpatient.model.split import Model
from dvt_desktop.assessments.inpatient.page.workings import Workings
from dvt_desktop.assessments.inpatient.questions import Alert, Answers
from dvt_desktop.assessments.inpatient.rules.improve import SEVERE_GFR_UNDER, may_be_a_stroke
from dvt_desktop.assessments.inpatient.rules.interim import Interim
from dvt_desktop.assessments.inpatient.rules.pathway import (
    CLOT_SUSPECTED,
    OUTSIDE_ALERTS,
    REASSESS_WITHIN,
    STOPS_A_DRUG,
    Step,
)
from dvt_desktop.assessments.inpatient.wording.advice import advise
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import (
    INTERIM_DRUG,
    INTERIM_TIME,
    WAIT_LABELS,
    bleeding_questions,
)
from dvt_desktop.core.cautions import CLOT_FOUND, Cautions, Clot
from dvt_desktop.core.document import Document
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import SEX_LABELS, Sex
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.system.artifacts import ModelUnavailable
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.basics import label, row, set_look
from dvt_desktop.widgets.carry_over import Offer
from dvt_desktop.widgets.dose_given import DoseGiven
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.field import Unseen
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age, Typed
from dvt_desktop.widgets.particulars import Progress

_FINDING_WIDTH, _BLEEDING_WIDTH = 200, 160
_LONG_WIDTH = 210  # which sends a long definition under its label
_ACTIVE_CANCER = "active_cancer"
_SIGNS_OF_TREATMENT = frozenset({CLOT_FOUND, INTERIM_DRUG.key, Alert.ANTICOAGULATED})
# Each of IMPROVE's items that is within one of the check before an anticoagulant for a clot.
_BLEEDING_RISKS = {
    "ulcer": "bleeding",
    "recent_bleeding": "bleeding",
    "low_platelets": "low_platelets",
    "liver_failure": "kidney_or_liver",
}


class _Gfr(Typed):
    def __init__(self) -> None:
        super().__init__(questions.GFR, width=52, beside=(label("mL/min", "small", wrap=False),))
        self.caption.setFixedWidth(_BLEEDING_WIDTH)

    def read(self, text: str) -> int | None:
        return questions.read_gfr(text) if text else None

    def is_unfinished(self, text: str) -> bool:
        return len(text) == 1 or super().is_unfinished(text)  # 85 starts as kidney failure


class Page(AssessmentPage[Answers, Assessment]):
    kind = "inpatient"
    papers = ("report", "patient_sheet")
    answers_type = Answers
    carries: ClassVar = {
        **AssessmentPage.carries,
        "previous_vte": "previous_vte",
        "obesity": "obesity",
        questions.MAY_BE_TREATED.key: questions.MAY_BE_TREATED.key,
        questions.RISK_ELSEWHERE.key: questions.RISK_ELSEWHERE.key,
        questions.CURRENT_CANCER.key: _ACTIVE_CANCER,
    }
    carried_alerts = frozenset({Alert.PREGNANT})
    renewed_steps = frozenset({Step.EMERGENCY, Step.ANTICOAGULATED, *REASSESS_WITHIN})

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        self._earlier = Answers()  # holds what stands from an earlier assessment
        self._signs: set[tuple[str, Any]] | None = None  # of treatment, as last carried in
        self._alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
        add(Unseen(questions.MAY_BE_TREATED))
        add(Unseen(questions.RISK_ELSEWHERE))
        self._treated = add(YesNo(questions.TREATED, _FINDING_WIDTH))
        patient = row(add(Age(questions.AGE)), add(Choice(questions.SEX, SEX_LABELS)), None, gap=0)
        history, admission, self._for_model = (
            [add(YesNo(question, _FINDING_WIDTH)) for question in asked]
            for asked in (questions.HISTORY, questions.ADMISSION, questions.MODEL_ITEMS)
        )
        judgement = add(YesNo(questions.JUDGEMENT, _FINDING_WIDTH))
        set_look(judgement.caption, "strong")
        past = (section(_("History")), *history)
        today = (section(_("This admission")), *admission, *self._for_model)
        left.addWidget(
            card(
                self._alerts,
                self._treated,
                patient,
                *past,
                *today,
                section(_("Your judgement")),
                judgement,
            )
        )

    def build_results(self, right: QBoxLayout) -> None:
        add = self.form.add
        self._load_model(self.clinic)
        self._wait = add(Choice(questions.ULTRASOUND_WAIT, WAIT_LABELS, caption_width=None))
        self._dose_check = {
            key: add(YesNo(question, _BLEEDING_WIDTH))
            for key, question in questions.DOSE_CHECK.items()
        }
        self._improve = [add(YesNo(item, _BLEEDING_WIDTH)) for item in questions.IMPROVE_ITEMS]
        self._gfr = add(_Gfr())
        other = add(YesNo(questions.CONTRAINDICATION, _LONG_WIDTH))
        self._stroke = add(YesNo(questions.STROKE, _BLEEDING_WIDTH))
        checks = (*self._dose_check.values(), *self._improve, self._gfr, other, self._stroke)
        self._bleeding = card(section(_("Bleeding check")), *checks)
        self._dose = DoseGiven(self.form)
        self._wait_card, self._dose_card = card(self._wait), card(self._dose)
        self._workings = Workings()
        for widget in (self._wait_card, self._bleeding, self._dose_card, self._workings):
            right.addWidget(widget)

    def _load_model(self, clinic: Clinic) -> None:
        self._model: Model | None = None
        self._fault = ""
        try:
            self._model = bedside_model(clinic.options.get(self.kind, {}))
        except ModelUnavailable as error:
            self._fault = str(error)

    def use_clinic(self, clinic: Clinic) -> None:
        if self.ready and (self._fault or clinic.options != self.clinic.options):
            self._load_model(clinic)
        super().use_clinic(clinic)

    def read_answers(self, values: dict[str, Any]) -> Answers:
        return replace(
            self._earlier,
            findings={item.key: values.pop(item.key) for item in questions.FINDINGS},
            bleeding_check={item.key: values.pop(item.key) for item in questions.BLEEDING_ITEMS},
            dose_check={key: values.pop(q.key) for key, q in questions.DOSE_CHECK.items()},
            **values,
        )

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        self._earlier, self._signs = answers, None
        self._alerts.ask_again(answers.standing_alerts)
        dose_check = {questions.DOSE_CHECK[key].key: a for key, a in answers.dose_check.items()}
        return {**asdict(answers), **answers.findings, **answers.bleeding_check, **dose_check}

    def carry_in(self, offer: Offer) -> None:
        # The others' "active cancer" is wider than Padua's and narrower than IMPROVE's, so that a
        # yes travels one way only, and a no not at all.
        taken = {k: v for k, v in offer.answers.items() if k != _ACTIVE_CANCER or v is Answer.YES}
        # Their anticoagulant may be prophylaxis, or have been stopped: the physician is asked.
        signs = {item for item in offer.cautions.items() if item[0] in _SIGNS_OF_TREATMENT}
        if signs or (self.is_return_visit() and self._earlier.may_be_treated is Answer.YES):
            taken[questions.MAY_BE_TREATED.key] = Answer.YES
        if not offer.cautions.keys().isdisjoint(questions.DOSE_CHECK):
            taken[questions.RISK_ELSEWHERE.key] = Answer.YES
        known, self._signs = self._signs, signs
        if known is not None and signs - known and self._treated.value() is Answer.NO:
            self._treated.set_value(None)  # it was about another dose
            self._treated.changed.emit()
        super().carry_in(replace(offer, answers=taken))

    def find_cautions(self, result: Assessment, values: Mapping[str, Any]) -> Cautions:
        answers = result.answers
        risks = {theirs for own, theirs in _BLEEDING_RISKS.items() if values[own] is Answer.YES}
        risks |= {key for key, answer in answers.dose_check.items() if answer is Answer.YES}
        if Alert.BLEEDING in (answers.alerts or ()):
            risks.add("bleeding")
        if answers.gfr is not None and answers.gfr < SEVERE_GFR_UNDER:
            risks.add("kidney_or_liver")
        return Cautions(
            Clot.SOUGHT if result.step in CLOT_SUSPECTED else None,
            bleeding_risks=frozenset(risks),
            interim_drug=values[INTERIM_DRUG.key],
            interim_time=values[INTERIM_TIME.key],
            alerts=frozenset({Alert.ANTICOAGULATED}).intersection(answers.alerts or ()),
            prophylaxis=_has_a_drug(result) or (bool(result.padua_high) and result.step is None),
        )

    def shared_answers(self) -> dict[str, Any]:
        shared = super().shared_answers()
        shared.pop(_ACTIVE_CANCER, None)
        if self.result.answers.findings[questions.CANCER.key] is Answer.YES:
            shared[_ACTIVE_CANCER] = Answer.YES
        return shared

    def assess(self, answers: Answers) -> Assessment:
        return assess(answers, self._model)

    def progress(self, result: Assessment) -> Progress:
        system = Answer.UNKNOWN
        if result.padua is not None:
            high = result.padua_high or (result.estimate is not None and result.estimate.high)
            system = Answer.YES if high else Answer.NO
        return Progress(result.step or "", result.missing, result.answers.physician, system)

    def advise(self, result: Assessment, advised_at: datetime) -> Advice | None:
        return advise(result, advised_at, self.clinic)

    def show_result(self, result: Assessment) -> None:
        for field in self._for_model:
            field.optional = self._model is None  # still offered: a first model is trained on them
        self._treated.show_if(result.answers.treatment_on_record)
        self._wait_card.setVisible(result.step is Step.INVESTIGATE)
        self._dose_card.setVisible(result.dose_in_question or self._dose.is_entered())
        self._show_bleeding_check(result)
        self._workings.show_for(result, self._model is not None, self._fault)

    def _show_bleeding_check(self, result: Assessment) -> None:
        """IMPROVE before prophylaxis, or the stricter check before a treatment dose."""
        answers, treating = result.answers, result.dose_in_question
        asked = {question.key for question in bleeding_questions(answers.sex)}
        for key, field in self._dose_check.items():
            field.setVisible(treating and key in asked)
        for field in self._improve:
            field.setVisible(not treating or field.value() is Answer.YES)
        if answers.findings[questions.CANCER.key] is Answer.YES:
            self.form.fields[questions.CURRENT_CANCER.key].hide()
        self._gfr.show_if(not treating)
        self._stroke.show_if(may_be_a_stroke(answers) and not treating)
        self._bleeding.setVisible(treating or result.bleeding_matters or bool(self._gfr.problem))

    def documents(self, result: Assessment, advice: Advice, visit: Visit) -> dict[str, Document]:
        from dvt_desktop.assessments.inpatient.wording.patient_sheet import patient_sheet
        from dvt_desktop.assessments.inpatient.wording.report import report

        return {
            "report": report(result, visit, self.clinic),
            "patient_sheet": patient_sheet(result, advice, visit, self.clinic),
        }

    def example(self) -> Answers:
        asked = questions.FINDINGS if self._model else questions.PADUA_ITEMS
        pneumonia = dict.fromkeys(("reduced_mobility", "infection_or_rheumatic"), Answer.YES)
        return Answers(
            age=76,
            sex=Sex.FEMALE,
            alerts=frozenset(),
            findings={item.key: Answer.NO for item in asked} | pneumonia,
            physician=Answer.YES,
            bleeding_check={item.key: Answer.NO for item in questions.BLEEDING_ITEMS},
            gfr=52,
        )

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """The history stands, as does a reason to fear bleeding. The rest changes by the day."""
        earlier = answers.standing_alerts if answers.alerts is None else answers.alerts
        history = {item.key for item in questions.HISTORY}
        bleeding = {k: a for k, a in answers.bleeding_check.items() if a is Answer.YES}
        if Alert.BLEEDING in (earlier or ()):
            bleeding["recent_bleeding"] = Answer.YES
        last = self.assess(answers)
        stopped = answers.treated is Answer.NO
        may_be_treated = Answer.UNKNOWN if stopped else answers.may_be_treated
        if last.interim is Interim.GIVE:  # the dose may have been given without being recorded
            may_be_treated, stopped = Answer.YES, False
        return Answers(
            answers.age,
            answers.sex,
            findings={key: given for key, given in answers.findings.items() if key in history},
            bleeding_check=bleeding,
            standing_alerts=None if earlier is None else earlier & OUTSIDE_ALERTS,
            acute_stroke=Answer.YES if answers.acute_stroke is Answer.YES else Answer.UNKNOWN,
            admission=answers.admission or (None if last.padua is None else answers),
            may_be_treated=may_be_treated,
            drug_advised=_has_a_drug(last),
            dose_check={key: a for key, a in answers.dose_check.items() if a is Answer.YES},
            interim_drug="" if stopped else answers.interim_drug,
            interim_time="" if stopped else answers.interim_time,
        )


def _has_a_drug(result: Assessment) -> bool:
    stands = result.answers.drug_advised and result.step not in STOPS_A_DRUG
    return result.step is Step.DRUG or stands

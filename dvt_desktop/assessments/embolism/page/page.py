"""The embolism form: the few questions that choose the step, and the rest within reach."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, ClassVar

from msgspec.structs import asdict, replace
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QBoxLayout, QLabel

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.assess import Assessment, assess
from dvt_desktop.assessments.embolism.model.network import Network, load_network
from dvt_desktop.assessments.embolism.model.strategy import read_facilities
from dvt_desktop.assessments.embolism.page.workings import Workings
from dvt_desktop.assessments.embolism.questions import Answers, Suspicion
from dvt_desktop.assessments.embolism.rules import returning
from dvt_desktop.assessments.embolism.rules.pathway import (
    EMERGENCY_ALERTS,
    LUNGS_CLEARED,
    SHOWS_A_CLOT,
    Step,
)
from dvt_desktop.assessments.embolism.rules.scan_first import ScanFirst
from dvt_desktop.assessments.embolism.wording.advice import advise
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer, Question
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
from dvt_desktop.widgets.basics import Folding, button, row, set_look, show_text
from dvt_desktop.widgets.before_the_test import BeforeTheTest
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import FINDING_WIDTH, Choice, YesNo
from dvt_desktop.widgets.fields.d_dimer import DDimerField
from dvt_desktop.widgets.fields.field import Field, Unseen
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age, Typed
from dvt_desktop.widgets.particulars import Progress

_TEST_WIDTH = 124
_MORE_KEYS = "Ctrl+M"


class Vital(Typed):
    def __init__(self, question: Question) -> None:
        super().__init__(question, width=52)

    def read(self, text: str) -> int | None:
        return questions.read_vital(self.question.key, text) if text else None


class Page(AssessmentPage[Answers, Assessment]):
    kind = "embolism"
    answers_type = Answers
    carries: ClassVar = {
        **AssessmentPage.carries,
        "cancer": "active_cancer",
        **{key: key for key in (*SHARED_KEYS, "d_dimer", DOSED_BEFORE_D_DIMER.key)},
        **{key: key for key in ("previous_vte", questions.LEG_ULTRASOUND.key)},
    }
    carried_alerts = frozenset({questions.Alert.PREGNANT, questions.Alert.ANTICOAGULATED})
    renewed_steps = frozenset({Step.EMERGENCY, Step.RULED_OUT})
    settling_steps = frozenset({Step.RULED_OUT})

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        self._earlier = Answers()  # holds what stands from an earlier visit
        self._alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
        add(Unseen(OTHER_CLOT))
        self._worse = add(YesNo(questions.WORSE))
        patient = Folding(
            row(add(Age(questions.AGE)), add(Choice(questions.SEX, SEX_LABELS)), gap=0),
            row(add(Vital(questions.PULSE)), add(Vital(questions.SPO2)), gap=0),
            shares=(4, 3),
        )
        symptoms = [add(YesNo(question)) for question in questions.SYMPTOMS]
        wells = [add(YesNo(question)) for question in questions.WELLS_FINDINGS]
        likely = add(YesNo(questions.MOST_LIKELY))
        suspicion = add(Choice(questions.SUSPICION, questions.SUSPICION_LABELS, FINDING_WIDTH))
        set_look(suspicion.caption, "strong")
        self._perc = (section("PERC"), [add(YesNo(q)) for q in questions.PERC_FINDINGS])
        left.addWidget(
            card(
                *(self._alerts, self._worse, patient),
                *(section(_("Symptoms and signs")), *symptoms, *wells[:2]),
                *(section(_("Risk factors")), *wells[2:]),
                *(section(_("Your judgement")), likely, suspicion, self._perc[0], *self._perc[1]),
            )
        )

        self._d_dimer = add(DDimerField(questions.D_DIMER), optional=True)
        self._d_dimer.use(self.clinic.laboratory)
        self._d_dimer.caption.setMaximumWidth(_TEST_WIDTH)  # in line, unless the form is narrow
        self._d_dimer.line.setStretch(0, 100)
        self._retested: dict[str, YesNo] = {}
        tests: list[Field] = [self._d_dimer, self._ask_when(questions.D_DIMER)]
        self._dosed = add(YesNo(DOSED_BEFORE_D_DIMER, caption_width=280))
        tests.append(self._dosed)
        self._scans = []
        for question in questions.SCANS:
            scan = add(Choice(question, questions.SCAN_LABELS), optional=True)
            scan.caption.setFixedWidth(_TEST_WIDTH)
            self._scans.append(scan)
            tests.append(scan)
            if question.key in questions.RETESTED:
                tests.append(self._ask_when(question))
        self._more = button("", self._toggle_more, "small")
        self._more.setToolTip(_MORE_KEYS)
        QShortcut(_MORE_KEYS, self, self._more.click)  # its own would be lost with each new text
        self._more.setCheckable(True)
        self._further = [
            (section(_(title)), [add(YesNo(question)) for question in group])
            for title, group in questions.FURTHER.items()
        ]
        more = row(self._more, None)
        more.setContentsMargins(8, 4, 0, 2)
        further = (widget for title, fields in self._further for widget in (title, *fields))
        left.addWidget(card(*tests, more, *further))
        self._dosed.hide()
        self._show_questions(None)

    def _ask_when(self, test: Question) -> YesNo:
        field = self.form.add(YesNo(questions.RETESTED[test.key], caption_width=280))
        self._retested[test.key] = field
        return field

    def build_results(self, right: QBoxLayout) -> None:
        self._network: Network | None = None
        try:
            self._network, fault = load_network(), ""
        except ModelUnavailable as error:
            fault = str(error)
        self._before_the_test = BeforeTheTest(self.form, D_DIMER_WAIT)
        self.workings = Workings(self._network, fault)
        self._leg = button(_("Assess the leg for DVT"), lambda: self.handed_on.emit("dvt"))
        for widget in (self._leg, self._before_the_test, self.workings):
            right.addWidget(widget)

    def read_answers(self, values: dict[str, Any]) -> Answers:
        findings, scans, bleeding, retested = (
            {question.key: values.pop(question.key) for question in group}
            for group in (
                questions.FINDINGS,
                questions.SCANS,
                BLEEDING_CHECK,
                questions.RETESTED.values(),
            )
        )
        done = {key: scan for key, scan in scans.items() if scan}
        return replace(
            self._earlier,
            findings=findings,
            scans=done,
            bleeding_check=bleeding,
            retested=retested,
            **values,
        )

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        self._earlier = answers
        self._alerts.ask_again(answers.standing_alerts)
        self._more.setChecked(False)
        yes_or_no = {**answers.findings, **answers.bleeding_check, **answers.retested}
        return {**asdict(answers), **answers.scans, **yes_or_no}

    def use_clinic(self, clinic: Clinic) -> None:
        self._d_dimer.use(clinic.laboratory)
        super().use_clinic(clinic)

    def shared_answers(self) -> dict[str, Any]:
        shared = super().shared_answers()
        if questions.LEG_ULTRASOUND.key in self.result.outdated:
            shared.pop(questions.LEG_ULTRASOUND.key, None)
        return shared

    def find_cautions(self, result: Assessment, values: Mapping[str, Any]) -> Cautions:
        found = [scan for scan in SHOWS_A_CLOT if values.get(scan.key) is questions.Scan.POSITIVE]
        cleared = result.step is Step.RULED_OUT
        clot = Clot.FOUND if found else Clot.RULED_OUT if cleared else Clot.SOUGHT
        in_the_leg = questions.LEG_ULTRASOUND in found
        return Cautions.about_a_clot(clot, values, result.reading is Reading.POSITIVE, in_the_leg)

    def assess(self, answers: Answers) -> Assessment:
        facilities, self._settings_fault = read_facilities(self.clinic.options.get(self.kind, {}))
        return assess(
            answers, self._network, self.clinic.laboratory, facilities, patient_present=True
        )

    def progress(self, result: Assessment) -> Progress:
        physician = system = Answer.UNKNOWN
        # The first is the one that no result had swayed.
        if suspicion := result.answers.first_suspicion or result.answers.suspicion:
            physician = Answer.NO if suspicion is Suspicion.LOW else Answer.YES
            if result.estimate:
                system = Answer.YES if result.network_suspects else Answer.NO
        return Progress(result.step or "", result.missing, physician, system)

    def advise(self, result: Assessment, advised_at: datetime) -> Advice | None:
        return advise(result, advised_at, self.clinic)

    def show_result(self, result: Assessment) -> None:
        answers, step = result.answers, result.step
        self._show_questions(result)
        self._dosed.setVisible(result.reading not in (None, Reading.POSITIVE))
        self._before_the_test.show_for(
            wait=D_DIMER_WAIT if step is Step.D_DIMER else None,
            dosing=result.bleeding is not None,
            sex=answers.sex,
            dose_matters=step in (Step.EMERGENCY, Step.REFER)
            or answers.dosed_before_d_dimer is Answer.YES,
        )
        self._leg.setVisible(result.leg_in_doubt and step in LUNGS_CLEARED)
        self.workings.show_for(result, typed_wrongly=bool(self.form.problems()))
        show_text(self.workings.settings_fault, self._settings_fault)

    def documents(self, result: Assessment, advice: Advice, visit: Visit) -> dict[str, Document]:
        from dvt_desktop.assessments.embolism.wording import patient_sheet, report

        return {
            "report": report.report(result, self._network, visit, self.clinic),
            "referral": report.referral(result, advice, visit, self.clinic),
            "patient_sheet": patient_sheet.patient_sheet(result, advice, visit, self.clinic),
        }

    def example(self) -> Answers:
        present = ("sudden_dyspnea", "chest_pain", "surgery", questions.MOST_LIKELY.key)
        asked = (*questions.SYMPTOMS, *questions.WELLS_FINDINGS, questions.MOST_LIKELY)
        return Answers(
            age=58,
            sex=Sex.FEMALE,
            alerts=frozenset(),
            pulse=108,
            spo2=94,
            findings={q.key: Answer.YES if q.key in present else Answer.NO for q in asked},
            suspicion=Suspicion.HIGH,
        )

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """Wells points stand. Vital signs, judgement and a "no" that can change are asked again."""
        alerts = answers.standing_alerts if answers.alerts is None else answers.alerts
        findings = {
            key: answer
            for key, answer in answers.findings.items()
            if answer is Answer.YES or key not in returning.CAN_APPEAR
        }
        findings.pop(questions.MOST_LIKELY.key, None)
        last = self.assess(answers)
        was_high = last.step is not None and ScanFirst.HIGH_ESTIMATE in last.scan_first
        # The "no" was about the old sample, and a new one may take its place.
        ask_dose = answers.dosed and answers.dosed_before_d_dimer is Answer.NO
        return replace(
            answers,
            alerts=None,
            standing_alerts=None if alerts is None else alerts - EMERGENCY_ALERTS,
            pulse=None,
            spo2=None,
            earlier_pulse=max(answers.pulse or 0, answers.earlier_pulse or 0) or None,
            findings=findings,
            suspicion=None,
            worse=Answer.UNKNOWN,
            retested={},
            dosed_before_d_dimer=Answer.UNKNOWN if ask_dose else answers.dosed_before_d_dimer,
            earlier_findings=returning.present(answers) | (answers.earlier_findings or frozenset()),
            first_suspicion=answers.first_suspicion or answers.suspicion,
            worse_earlier=returning.is_worse(answers),
            ruled_out_earlier=last.step is Step.RULED_OUT,
            estimate_was_high=was_high or answers.estimate_was_high,
            bleeding_check={k: a for k, a in answers.bleeding_check.items() if a is Answer.YES},
        )

    def _toggle_more(self) -> None:
        self._show_questions(self.result)
        if self._more.isChecked():
            self._further[0][1][0].setFocus()

    def _show_questions(self, result: Assessment | None) -> None:
        everything = self._more.isChecked()
        self._more.setText(_("Fewer findings") if everything else _("More findings and tests"))
        perc, step = (result.perc, result.step) if result else (None, None)
        _show_section(*self._perc, everything or (perc is not None and not perc.failed))
        for title, fields in self._further:
            _show_section(title, fields, everything)
        wanted = {
            questions.CTPA: True,
            questions.LUNG_SCAN: step is Step.IMAGING,
            questions.LEG_ULTRASOUND: step is Step.LEG_ULTRASOUND,
        }
        for scan in self._scans:
            scan.show_if(everything or wanted.get(scan.question, False))
        self._worse.show_if(self._earlier.is_return)
        for test, field in self._retested.items():
            field.show_if(result is not None and test in result.outdated)


def _show_section(title: QLabel, fields: Sequence[Field], matters: bool) -> None:
    for field in fields:
        field.show_if(matters)
    title.setVisible(not all(field.isHidden() for field in fields))

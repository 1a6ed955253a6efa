"""The note, its three labels to confirm, and the history that the IWGDF category needs."""

from datetime import date, datetime
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import asdict
from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.assessments.foot import questions, rules
from dvt_desktop.assessments.foot.assess import Assessment, assess
from dvt_desktop.assessments.foot.model.classifier import Classifier, load_classifier
from dvt_desktop.assessments.foot.page.component import ComponentField
from dvt_desktop.assessments.foot.page.note import NoteField
from dvt_desktop.assessments.foot.questions import Alert, Answers, Component, Label
from dvt_desktop.assessments.foot.wording import findings
from dvt_desktop.assessments.foot.wording.advice import advise
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.document import Document
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import SEX_LABELS, Sex
from dvt_desktop.core.visit import Visit
from dvt_desktop.system.artifacts import ModelUnavailable
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.basics import (
    Folding,
    button,
    column,
    frame,
    heading,
    label,
    row,
    set_look,
    show_text,
)
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.form import card, section
from dvt_desktop.widgets.fields.typed import Age
from dvt_desktop.widgets.particulars import Progress

_EXAMPLE = """HPI: Type 2 diabetes for 12 years. Denies foot pain or ulcer.
EXAM: Lungs clear. Ext: 1+ edema, DP/PT 2+ b/l.
Feet: no ulcers, calluses or deformity. Monofilament intact on the right but absent at the left \
great toe.
PLAN: Check feet daily for blisters."""


class Page(AssessmentPage[Answers, Assessment]):
    kind = "foot"
    answers_type = Answers
    carries: ClassVar = {
        **AssessmentPage.carries,
        **{key: key for key in ("diabetes", "peripheral_disease")},
    }
    renewed_steps = AssessmentPage.renewed_steps | rules.REVIEWS

    def build_questions(self, left: QBoxLayout) -> None:
        add = self.form.add
        self._classifier: Classifier | None = None
        self._fault = ""
        alerts = add(Alerts(questions.ALERTS, questions.ALERT_QUESTIONS))
        self.note = NoteField()
        self.note.changed.connect(self._note_edited)  # before the form hears of it
        add(self.note)
        self._status = label(look="small")
        self._confirm = button(
            _("Confirm all three as read"), self._confirm_all, "small", "Ctrl+Return"
        )
        status = row(self._status, self._confirm)
        status.setStretch(0, 1)
        status.setContentsMargins(8, 2, 4, 2)
        self._active = add(YesNo(questions.ACTIVE_IN_NOTE))
        set_look(self._active.caption, "strong")
        self._components = {component: add(ComponentField(component)) for component in Component}
        for component, field in self._components.items():
            field.entered.connect(partial(self._show_words, component))
        diabetes = add(YesNo(questions.DIABETES))
        self._history = [add(YesNo(question)) for question in questions.HISTORY]
        self._deformity = add(YesNo(questions.DEFORMITY))
        self._callus = add(YesNo(questions.CALLUS))
        left.addWidget(
            card(
                alerts,
                section(_(questions.TEXT.label)),
                self.note,
                status,
                self._active,
                *self._components.values(),
                section(_("History")),
                diabetes,
                *self._history,
                self._deformity,
                self._callus,
            )
        )
        age, sex, side = (
            add(field, optional=True)
            for field in (
                Age(questions.AGE),
                Choice(questions.SEX, SEX_LABELS),
                Choice(questions.SIDE, questions.SIDE_LABELS),
            )
        )
        patient = Folding(row(age, sex, gap=0), side, shares=(4, 3))
        left.addWidget(card(section(_("For the papers (optional)")), patient))
        for later in (self._confirm, self._active, self._deformity, self._callus):
            later.hide()

    def build_results(self, right: QBoxLayout) -> None:
        try:
            self._classifier = load_classifier()
        except ModelUnavailable as error:
            self._fault = str(error)
        self._measure, self._category = label(), label()
        results = column(
            heading(_("Two-of-three measure")),
            self._measure,
            label(_("An examination counts if it records at least two components."), "small"),
            gap=2,
        )
        risk = column(
            heading(_("IWGDF category")),
            self._category,
            label(
                _("Risk of an ulcer, from 0 to 3: sensation, circulation, deformity and history."),
                "small",
            ),
            gap=2,
        )
        audit = button(_("Audit a file of notes…"), self._audit, "small")
        right.addWidget(frame(column(results, risk, row(audit, None), gap=10)))

    def read_answers(self, values: dict[str, Any]) -> Answers:
        return Answers(**values)

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        return asdict(answers)

    def shared_answers(self) -> dict[str, Any]:
        shared = super().shared_answers()
        if self.result.answers.end_stage_kidney_disease is Answer.YES:
            shared["kidney_failure"] = Answer.YES  # a "no" says nothing of milder disease
        return shared

    def assess(self, answers: Answers) -> Assessment:
        return assess(answers, self._classifier)

    def progress(self, result: Assessment) -> Progress:
        return Progress(
            result.step or "",
            result.missing,
            _any_abnormal(set(result.answers.confirmed.values())),
            _any_abnormal({reading.label for reading in result.note.components.values()}),
        )

    def advise(self, result: Assessment, advised_at: datetime) -> Advice | None:
        return advise(result, advised_at)

    def show_result(self, result: Assessment) -> None:
        answers, note = result.answers, result.note
        self.note.mark(note.components)
        for component, field in self._components.items():
            if reading := note.components.get(component):
                field.show_reading(reading, findings.quotation(result, reading.shown))
            else:
                field.show_reading(None, "")
        show_text(self._status, self._status_text(result))
        set_look(self._status, "problem" if self._fault or not note.is_supported else "small")
        self._confirm.setVisible(bool(note.components))
        self._confirm.setEnabled(set(answers.confirmed.values()) == {None})
        self._active.setVisible(bool(note.urgent.words))
        may_have_diabetes = answers.diabetes is not Answer.NO
        for asked in self._history:
            # With or without diabetes, artery disease makes an ulcer an emergency.
            asked.show_if(may_have_diabetes or asked.question is questions.ARTERY_DISEASE)
        self._deformity.show_if(may_have_diabetes and rules.asks_deformity(answers))
        self._callus.show_if(may_have_diabetes and rules.asks_callus(answers))
        self._measure.setText(findings.measure_text(result))
        set_look(self._measure, "quiet" if result.meets_measure is None else "title")
        self._category.setText(findings.category_text(result))
        set_look(self._category, "title" if result.categories else "quiet")

    def documents(self, result: Assessment, advice: Advice, visit: Visit) -> dict[str, Document]:
        from dvt_desktop.assessments.foot.wording.patient_sheet import patient_sheet
        from dvt_desktop.assessments.foot.wording.report import referral, report

        return {
            "report": report(result, visit, self.clinic),
            "patient_sheet": patient_sheet(result, advice, visit, self.clinic),
            "referral": referral(result, advice, visit, self.clinic),
        }

    def example(self) -> Answers:
        history: dict[str, Any] = {question.key: Answer.NO for question in questions.HISTORY}
        return Answers(
            alerts=frozenset(),
            text=_EXAMPLE,
            structural=Label.NORMAL,
            neurological=Label.ABNORMAL,
            vascular=Label.NORMAL,
            diabetes=Answer.YES,
            age=71,
            sex=Sex.MALE,
            side=questions.Side.LEFT,
            **history,
        )

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """The feet are examined afresh. Of the history, only a yes cannot have changed."""
        lasting = (questions.DIABETES, *questions.HISTORY, questions.DEFORMITY)
        kept: dict[str, Any] = {q.key: Answer.YES for q in lasting if answers.to(q) is Answer.YES}
        noted = answers.active_in_note is Answer.YES and self.assess(answers).note.urgent.has_ulcer
        if noted or Alert.ULCER in (answers.alerts or ()):
            kept[questions.PREVIOUS_ULCER.key] = Answer.YES
        return Answers(age=answers.age, sex=answers.sex, **kept)

    def _status_text(self, result: Assessment) -> str:
        if self._fault:
            return self._fault
        if not result.note.is_supported:
            return f"{_(findings.UNSUPPORTED)} {_('Give the three labels yourself.')}"
        if not result.note.components:
            return _("Without a note, give the three labels yourself: keys 1, 2, 3.")
        if not result.note.has_examination:
            return _("No examination was found in this note. Paste that part alone.")
        return _(
            "Wavy line: abnormal. Straight: normal. Dotted: unclear. Keys 1, 2, 3 give a label."
        )

    def _note_edited(self) -> None:
        """What was confirmed of other words is asked again."""
        if not self.ready:
            return
        was, now = self.result, self.assess(self.answers())
        for component, field in self._components.items():
            old, new = (n.components.get(component) for n in (was.note, now.note))
            if (old and old.label) != (new and new.label) and field.value() != (new and new.label):
                field.set_value(None)
        if was.quoted(was.note.urgent.words) != now.quoted(now.note.urgent.words):
            self._active.set_value(None)

    def _confirm_all(self) -> None:
        for component, reading in self.result.note.components.items():
            if not reading.unclear:
                self._components[component].set_value(reading.label)
        self.form.changed.emit()
        self.focus_first_missing()

    def _show_words(self, component: Component) -> None:
        reading = self.result.note.components.get(component) if self.ready else None
        if reading and reading.shown:
            self.note.scroll_to(reading.shown[0])

    def _audit(self) -> None:
        from dvt_desktop.assessments.foot.page.audit import audit_a_file  # slow to import

        audit_a_file(self, self.clinic)


def _any_abnormal(labels: set[Label | None]) -> Answer:
    if Label.ABNORMAL in labels:
        return Answer.YES
    return Answer.NO if labels == {Label.NORMAL} else Answer.UNKNOWN

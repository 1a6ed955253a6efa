"""What every assessment's page does: questions on the left, "Do now" on the right, no button."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Signal

from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.anticoagulation import (
    DOSED_BEFORE_D_DIMER,
    INTERIM_DRUG,
    INTERIM_TIME,
)
from dvt_desktop.core.cautions import Cautions, Clot
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.dates import local_deadline
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Patient, age_on
from dvt_desktop.core.timeline import Timeline
from dvt_desktop.core.visit import Clinic, Decision, Visit
from dvt_desktop.documents.patient_sheet import what_happens_next
from dvt_desktop.documents.reminders import (
    Others,
    also_outstanding,
    beside_others,
    emergency_among,
    warnings,
    with_reminders,
)
from dvt_desktop.system import clock
from dvt_desktop.widgets.basics import column
from dvt_desktop.widgets.carry_over import CarryOver, Offer
from dvt_desktop.widgets.decision import DecisionCard
from dvt_desktop.widgets.do_now import DoNow
from dvt_desktop.widgets.fields.form import Form
from dvt_desktop.widgets.fields.typed import Age
from dvt_desktop.widgets.form_beside_results import FormBesideResults
from dvt_desktop.widgets.particulars import Answers, Particulars, Result

# An assumption. The app cannot know what a plan that departs from an all-clear leaves to be done.
_OWN_PLAN_REVIEW = timedelta(hours=48)
_THE_PATIENTS_OWN = frozenset({"age", "sex"})  # a saved case gives these, wherever it got them


class AssessmentPage(FormBesideResults, Particulars[Answers, Result]):
    changed = Signal()
    handed_on = Signal(str)  # the user asks for another kind of assessment

    def __init__(self, clinic: Clinic) -> None:
        super().__init__()
        self.clinic = clinic
        self.form = Form(self)
        self.advice: Advice | None = None
        self.ready = False
        self.others: Others = ()
        self.last_visit: Visit | None = None  # on a return visit
        self._patient = Patient()
        self._timeline = Timeline()
        self._is_edited = False
        self._reopened_with: Mapping[str, Any] = {}

        self._carry_over = CarryOver(self.form, self.carries, self.carried_alerts)
        left = column(self._carry_over.note)
        self.build_questions(left)
        left.addStretch(1)
        self.do_now = DoNow()
        self._right = column(self.do_now)
        self.lay_out(left, self._right, self.do_now)
        self.do_now.hide()
        self._right.addStretch(1)
        self.form.changed.connect(self._edited)
        self.form.finished.connect(self.do_now.setFocus)
        self.do_now.moved.connect(self.form.go_back)

    def get_ready(self) -> None:
        """The slow half of the page, which waits until the form has been painted."""
        if self.ready:
            return
        results = column()
        self.build_results(results)
        self.decision = DecisionCard()
        self.decision.changed.connect(self._noted)
        self.decision.choice.optional = True  # going there would scroll "Do now" out of sight
        self.form.visit(self.decision.choice)
        results.addWidget(self.decision)
        self._right.insertLayout(1, results)
        self.do_now.show()
        self.follow_focus()
        self.ready = True
        self._recompute()

    def answers(self) -> Answers:
        return self.read_answers(self.form.values())

    def is_started(self) -> bool:
        """Whether anything was entered here, beyond what was carried over."""
        return self._timeline.seen_at is not None

    def is_return_visit(self) -> bool:
        return self._timeline.returned_at is not None

    def problems(self) -> list[str]:
        self.form.settle()
        return self._problems() + ([self.decision.problem] if self.decision.problem else [])

    def is_emergency(self) -> bool:
        return self.advice is not None and self.advice.urgency is Urgency.EMERGENCY

    def use_others(self, others: Others) -> None:
        if others != self.others:
            self.others = others
            self._recompute(keep_decision=True)

    def use_clinic(self, clinic: Clinic) -> None:
        earlier, self.clinic = self.advice, clinic
        self._recompute(keep_decision=True)
        if self.advice != earlier:
            self.decision.ask_again(self.advice is not None)

    def use_patient(self, patient: Patient) -> None:
        """A date of birth gives the age, on the day that the patient was first seen."""
        born_changed, self._patient = patient.born != self._patient.born, patient
        age = self.form.fields.get("age")
        if born_changed and isinstance(age, Age):
            age.box.setReadOnly(patient.born is not None)
            if patient.born:
                day = max(patient.born, (self._timeline.seen_at or clock.now()).date())
                age.set_value(age_on(day, patient.born))
                self._recompute()

    def focus_first_missing(self) -> None:
        missing = self.progress(self.result).missing
        if missing and (field := self.form.fields.get(missing[0].key)):
            field.setFocus()

    def cautions(self) -> Cautions:
        carried = self._carry_over.carried()
        own = {key: value for key, value in self.form.values().items() if key not in carried}
        cautions = self.find_cautions(self.result, own)
        if cautions.clot is Clot.RULED_OUT and self._departs():
            cautions = replace(cautions, clot=Clot.SOUGHT)
        alerts = self.carried_alerts.intersection(self.shared_answers())
        return replace(cautions, alerts=cautions.alerts | alerts)

    def all_it_knows(self) -> Cautions:
        return self.find_cautions(self.result, self.form.values())

    def shared_answers(self) -> dict[str, Any]:
        shared = self._carry_over.own_answers()
        if self.is_return_visit():
            # An earlier day's test must not rule out today's complaint. What still matters of
            # these travels as a caution.
            for key in ("d_dimer", DOSED_BEFORE_D_DIMER.key, INTERIM_DRUG.key, INTERIM_TIME.key):
                shared.pop(key, None)
            if self._reopened_with.get("leg_ultrasound"):
                shared.pop("leg_ultrasound", None)
        return shared

    def use_allergies(self, allergies: str) -> None:
        if allergies != self.decision.allergies.text():
            self.decision.allergies.setText(allergies)
            self._note_what_was_carried()

    def carry_in(self, offer: Offer) -> None:
        if self._carry_over.take(offer, self.cautions().answers()):
            # Work on another page must not wipe a decision about a next step that still stands.
            earlier = self.advice and self.advice.headline
            self._recompute(keep_decision=True)
            if earlier != (self.advice and self.advice.headline):
                self.decision.ask_again(self.advice is not None)
            self._note_what_was_carried()

    def fill(self, answers: Answers | None, timeline: Timeline | None = None) -> None:
        """Replaces all that is on the page. None empties it."""
        self.form.set_values(self.write_answers(answers or self.answers_type()))
        self._timeline, self._is_edited = timeline or Timeline(), False
        if answers is not None:
            self._timeline.begin(clock.now())
        self.last_visit = None
        self._carry_over.start_again()
        self._recompute()
        self.decision.show_visit(None)
        self.scroll_to_top(form_too=True)

    def reopen(self, consultation: Consultation, returning: bool) -> None:
        answers = msgspec.convert(consultation.answers, self.answers_type)
        visit, timeline = consultation.visit, Timeline(consultation.visit)
        if returning:
            answers = self.on_return(answers, visit.latest.date())
            visit = replace(visit, decision=None)
            settled = visit.earlier_steps if visit.advised_step in self.settling_steps else {}
            emergency = consultation.reason if consultation.urgency is Urgency.EMERGENCY else ""
            if not consultation.next_step:  # that visit was left unfinished
                emergency = visit.earlier_emergency
            timeline.come_back(clock.now(), self.renewed_steps.union(settled), emergency)
        self.fill(answers, timeline)
        self._reopened_with = self._carry_over.own_answers()
        self._carry_over.start_again(consultation.carried - _THE_PATIENTS_OWN, consultation.heeded)
        self.decision.show_visit(visit)
        if returning:
            self.last_visit = visit
        else:  # a draft: its allergies may be on no record yet
            self.decision.allergies.setModified(bool(visit.allergies))

    def consultation(self, physician: str) -> Consultation:
        visit = self._timeline.visit(
            clock.now(), patient=self._patient, physician=physician, **self.decision.values()
        )
        advice, progress = self.advice, self.progress(self.result)
        cautions = self.cautions()
        if cautions.clot is Clot.FOUND:  # the dose is now this clot's treatment, whoever began it
            known = self.all_it_knows()
            cautions = replace(
                cautions, interim_drug=known.interim_drug, interim_time=known.interim_time
            )
        saved = Consultation(
            self.kind,
            visit,
            self.answers_version,
            _plain(self.answers()),
            _plain(self.result),
            # A result entered on a visit left unfinished may be a clot: it is overdue at once.
            due=visit.returned_at if self._is_edited else None,
            physician_suspects=progress.physician_suspects,
            system_positive=progress.system_positive,
            cautions=cautions,
            carried=self._carry_over.carried(),
            heeded=self._carry_over.heeded(),
        )
        if advice is None:
            return saved
        written = self.documents(self.result, advice, visit)
        own_plan = visit.advised_at + _OWN_PLAN_REVIEW if self._departs() else None
        due = advice.due or own_plan
        return replace(
            saved,
            documents=with_reminders(written, advice, self.others, self._warnings()),
            next_step=advice.headline,
            due=local_deadline(due) if due else None,
            urgency=advice.urgency,
            reason=advice.reason,
            patient_step=what_happens_next(written["patient_sheet"]),
        )

    def _edited(self) -> None:
        self._is_edited = True
        if self.ready:
            self._recompute()
        self._noted()

    def _problems(self) -> list[str]:
        now = clock.now()
        doubts = self.doubts(self.answers(), (self._timeline.seen_at or now).date(), now.date())
        return self.form.problems() + doubts

    def _note_what_was_carried(self) -> None:
        """A saved case that was only looked at stays as it was saved."""
        if self.is_started() and (self._is_edited or not self.is_return_visit()):
            self._noted()

    def _departs(self) -> bool:
        return self.decision.choice.value() is Decision.DEPARTS

    def _warnings(self) -> dict[str, str]:
        return warnings(self.advice, self._timeline.earlier_emergency, self.others, clock.now())

    def _noted(self) -> None:
        self._timeline.begin(clock.now())
        self.changed.emit()

    def _recompute(self, keep_decision: bool = False) -> None:
        if not self.ready:
            return
        self.result = self.assess(self.answers())
        progress = self.progress(self.result)
        earlier, self.advice = self.do_now.gist(), None
        if progress.step:
            self.advice = self.advise(self.result, self._timeline.reach(progress.step, clock.now()))

        problems = self._problems()
        if problems and not self.is_emergency():
            self.advice = None  # it would rest on a result that was typed and not counted
        if self.advice:
            self.do_now.show_advice(beside_others(self.advice, self.others))
        elif emergency := emergency_among(self.others):
            missing = "; ".join(_(question.label) for question in progress.missing)
            lines = problems or [_("Not answered: {questions}").format(questions=missing)]
            self.do_now.show_advice(replace(emergency, actions=(*lines, *emergency.actions)))
        elif problems:
            self.do_now.show_problems(problems)
        else:
            self.do_now.show_missing(progress.missing, also_outstanding(self.others))
        self.do_now.warn(self._warnings().values())
        self.show_result(self.result)
        if not keep_decision:
            self.decision.ask_again(self.advice is not None)
        if self.do_now.gist() != earlier:
            self.scroll_to_top()


def _plain(value: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value, order="deterministic"))
    return plain

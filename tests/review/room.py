"""An example patient in the room, entered as the window would enter them."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache

from dvt_desktop import registry
from dvt_desktop.assessments.coronary import questions as chest
from dvt_desktop.assessments.dvt import questions as leg
from dvt_desktop.assessments.embolism import questions as lung
from dvt_desktop.assessments.foot import questions as foot
from dvt_desktop.assessments.inpatient import questions as ward
from dvt_desktop.chart.conditions import BLEEDING_CHECK, Condition
from dvt_desktop.chart.entries import new_id
from dvt_desktop.chart.facts import Facts
from dvt_desktop.chart.open_visit import Unsaved
from dvt_desktop.chart.values import (
    ConditionPresent,
    ConditionsAbsent,
    DrugStarted,
    DrugStopped,
    ListChecked,
    Measurement,
    Purpose,
    Quantity,
    Status,
    StatusChanged,
)
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import Laboratory, Measured, Reported, Unit
from dvt_desktop.core.visit import Clinic
from dvt_desktop.review.current_patient import CurrentPatient, Draft

YES, NO, UNKNOWN = Answer.YES, Answer.NO, Answer.UNKNOWN
NOON = datetime(2026, 3, 2, 18, tzinfo=UTC).astimezone()  # a Monday
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
NONE = frozenset()


def _no_to(*questions):
    return {question.key: NO for question in questions}


_WOMAN_OF_55 = {"age": 55, "sex": "female", "alerts": NONE}
# Each form, answered in full with nothing wrong.
WELL = {
    "dvt": _WOMAN_OF_55 | _no_to(*leg.WELLS_ITEMS) | {"leg": "left", "physician": NO},
    "embolism": _WOMAN_OF_55
    | _no_to(*lung.SYMPTOMS, *lung.WELLS_FINDINGS, lung.MOST_LIKELY, *lung.PERC_FINDINGS)
    | {"pulse": 80, "spo2": 98, "suspicion": "low"},
    "inpatient": _WOMAN_OF_55
    | _no_to(*ward.FINDINGS, *ward.BLEEDING_ITEMS)
    | {"physician": NO, "gfr": 90},
    "coronary": _WOMAN_OF_55
    | _no_to(*chest.PAIN, *chest.HISTORY)
    | {"symptom": "nonanginal", "physician": NO, "ecg": "normal"},
    "foot": _WOMAN_OF_55
    | _no_to(*foot.HISTORY)
    | dict.fromkeys(("structural", "neurological", "vascular"), "normal")
    | {"diabetes": YES},
}
LIKELY_LEG = {"tenderness": YES, "edema": YES, "ultrasound_wait": Wait.ONE_DAY}  # Wells 2
LIKELY_LUNG = {"embolism_most_likely": YES, "immobilization": YES}  # Wells 4.5
AT_RISK = {"reduced_mobility": YES, "infection_or_rheumatic": YES}  # Padua 4
NEGATIVE_D_DIMER = {"d_dimer": Reported.NEGATIVE, "dosed_before_d_dimer": NO}
_UNITS = {"weight": "kg", "creatinine": "umol/L", "platelets": "10^9/L"}


def d_dimer(ng_per_ml):
    return {"d_dimer": Measured(Decimal(ng_per_ml), Unit.NG_FEU), "dosed_before_d_dimer": NO}


@cache
def pathways(laboratory=None, protocol=""):
    clinic = Clinic(laboratory=laboratory or Laboratory(), dosing_protocol=protocol)
    return registry.ClinicPathways(clinic)


class Room:
    def __init__(self, laboratory=None, protocol="", now=NOON):
        self.now = now
        self.patient = CurrentPatient(pathways(laboratory, protocol))

    def later(self, days=0, hours=0, laboratory=None):
        """The visit is saved. At the next, each form goes on with its case."""
        old = self.patient
        self.now += timedelta(days=days, hours=hours)
        draft = Draft(Unsaved(old.id), dict(old.draft.cases))
        clinic = pathways(laboratory) if laboratory else old.pathways
        self.patient = CurrentPatient(clinic, {e.id: e for e in old.entries()}.values(), draft)
        return self

    def answer(self, kind, **values):
        self.patient.fill(kind, self.form(kind) | values, self.now)
        return self

    def form(self, kind):
        return self.patient.form_values(kind, self.now)

    def see(self, kind, **values):
        """Answers whatever the form still asks with "nothing wrong", but for these."""
        form = self.form(kind)
        well = WELL[kind] | ({"worse": NO} if form.get("earlier_findings") is not None else {})
        asked = {key: value for key, value in well.items() if form.get(key) in (None, UNKNOWN)}
        return self.answer(kind, **asked | values)

    def new_case(self, kind):
        self.patient.continue_case(kind, new_id())
        return self

    def record(self, value, kind=None, **how):
        return self.patient.visit.add(
            value, self.now, self.patient.case(kind) if kind else "", **how
        )

    def retract(self, entry):
        self.patient.visit.retract(entry, self.now)

    def has(self, condition):
        return self.record(ConditionPresent(Condition(condition)))

    def has_not(self, *conditions):
        return self.record(ConditionsAbsent(frozenset(map(Condition, conditions))))

    def measure(self, quantity, value, unit=None):
        return self.record(
            Measurement(Quantity(quantity), Decimal(value), unit or _UNITS[quantity])
        )

    def check(self):
        """The safety check is done, and adds nothing to the chart."""
        self.has_not(*BLEEDING_CHECK)
        self.record(ListChecked("allergies"))
        self.record(ListChecked("medicines"))
        return self

    def start(self, drug, purpose, kind=None, **details):
        return self.record(DrugStarted(drug, Purpose(purpose), **details), kind)

    def stop(self, start):
        return self.record(DrugStopped(start.id))

    def close(self, kind, outcome=UNKNOWN):
        self.record(StatusChanged(Status.CLOSED, outcome), kind)
        return self

    def withdraw(self, kind):
        self.record(StatusChanged(Status.WITHDRAWN), kind)
        return self

    @property
    def review(self):
        return self.patient.review(self.now)

    @property
    def facts(self):
        return Facts(self.patient.chart(), self.now)

    @property
    def decision(self):
        return self.review.anticoagulation

    @property
    def tasks(self):
        return {str(task.key): task.due for task in self.review.tasks}

    def case(self, kind):
        return self.review.cases[self.patient.case(kind)]

    def step(self, kind):
        return self.case(kind).outlook.step

    def answers(self, kind):
        """As the assessment is given them, with all that the chart adds."""
        return self.case(kind).result.answers


def tonight(days=0):
    return (NOON + days * DAY).replace(hour=23, minute=59)


def alert(*names):
    return {"alerts": frozenset(names)}

"""The next step. The ESC table and Marburg choose it, but never reassure about what they ignore."""

from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from dvt_desktop.assessments.coronary import questions
from dvt_desktop.assessments.coronary.questions import Alert, Answers, Result, Symptom
from dvt_desktop.assessments.coronary.rules import marburg, pretest
from dvt_desktop.core.advice import Urgency
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.dates import end_of_day
from dvt_desktop.core.patient import is_child

# An assumption: these carry too high a risk for a low table value to settle the matter.
HIGH_RISK = (*questions.VASCULAR[1:], questions.DIABETES, questions.KIDNEY_FAILURE)
_SEEN_WITHIN = timedelta(days=14)  # an assumption, after rapid-access chest pain clinics


class Step(StrEnum):
    """From the most pressing to the least."""

    EMERGENCY = "emergency"
    SAME_DAY = "same_day"
    REFER = "refer"
    KNOWN_DISEASE = "known_disease"
    TEST = "test"
    CONSIDER_TEST = "consider_test"
    NO_TABLE = "no_table"
    ECG = "ecg"
    UNLIKELY = "unlikely"


# What falls due is a visit, and not a test or a referral.
REVIEWS = frozenset({Step.CONSIDER_TEST, Step.NO_TABLE})


class Ground(StrEnum):
    ALERT = "alert"
    CHILD = "child"
    ABNORMAL_TEST = "abnormal_test"
    KNOWN_DISEASE = "known_disease"
    HIGH_PRETEST = "high_pretest"
    MARBURG = "marburg"
    TYPICAL = "typical"
    PHYSICIAN = "physician"
    INTERMEDIATE_PRETEST = "intermediate_pretest"
    ATYPICAL = "atypical"
    HIGH_RISK = "high_risk"
    YOUNG = "young"
    NO_SYMPTOMS = "no_symptoms"
    LOW = "low"


class Plan(Struct, frozen=True):
    step: Step | None  # None until the answers settle it
    grounds: tuple[Ground, ...] = ()
    missing: tuple[Question, ...] = ()


def step_from_alerts(answers: Answers) -> Step | None:
    if not answers.alerts:
        return None
    has_abnormal_ecg = questions.ECG in answers.tests_with(Result.ABNORMAL)
    can_wait = answers.alerts == {Alert.NEW_ANGINA} and not has_abnormal_ecg
    return Step.SAME_DAY if can_wait else Step.EMERGENCY


def make_plan(answers: Answers, percent: int | None, points: int | None) -> Plan:
    """`percent` is the ESC table's and `points` Marburg's, where they are known."""
    missing = _missing(answers)
    if step := step_from_alerts(answers):
        return Plan(step, (Ground.ALERT,), missing)
    if answers.alerts is None or answers.symptom is None:
        return Plan(None, missing=missing)

    symptom = answers.symptom
    known = answers.history.get(questions.KNOWN_CAD.key) is Answer.YES
    beyond_the_tables = _that_hold(
        (Ground.CHILD, is_child(answers.age)),
        (Ground.ABNORMAL_TEST, bool(answers.tests_with(Result.ABNORMAL))),
        (Ground.KNOWN_DISEASE, known),
    )
    if beyond_the_tables:
        quiet = symptom is Symptom.NONE and beyond_the_tables == (Ground.KNOWN_DISEASE,)
        return Plan(Step.KNOWN_DISEASE if quiet else Step.REFER, beyond_the_tables, missing)
    if missing or answers.age is None:
        return Plan(None, missing=missing)

    has_symptoms = symptom is not Symptom.NONE
    grounds_by_step = {
        Step.TEST: _that_hold(
            (Ground.HIGH_PRETEST, percent is not None and percent > pretest.INTERMEDIATE_UP_TO),
            (Ground.MARBURG, points is not None and points >= marburg.RAISED_FROM),
            # The table gives 3% to a man of 39 with typical angina.
            (Ground.TYPICAL, symptom is Symptom.TYPICAL),
            (Ground.PHYSICIAN, answers.physician is Answer.YES),
        ),
        Step.CONSIDER_TEST: _that_hold(
            (Ground.INTERMEDIATE_PRETEST, percent is not None and percent > pretest.LOW_UP_TO),
            (Ground.ATYPICAL, symptom is Symptom.ATYPICAL),
            (Ground.HIGH_RISK, has_symptoms and bool(answers.answered(HIGH_RISK, Answer.YES))),
        ),
        Step.NO_TABLE: _that_hold(
            (Ground.YOUNG, has_symptoms and answers.age < marburg.FROM_AGE),
            (Ground.NO_SYMPTOMS, not has_symptoms),
        ),
    }
    for step, grounds in grounds_by_step.items():
        if grounds:
            return Plan(step, grounds)
    if unasked := answers.answered(HIGH_RISK, Answer.UNKNOWN):
        return Plan(None, missing=unasked)  # optional, until reassurance would rest on them
    has_ecg = answers.tests.get(questions.ECG.key) is Result.NORMAL
    return Plan(Step.UNLIKELY if has_ecg else Step.ECG, (Ground.LOW,))


def normal_stress_tests(answers: Answers) -> list[Question]:
    return [test for test in answers.tests_with(Result.NORMAL) if test in questions.STRESS_TESTS]


def urgency(step: Step | None) -> Urgency:
    if step is Step.EMERGENCY:
        return Urgency.EMERGENCY
    if step is Step.SAME_DAY:
        return Urgency.TODAY
    return Urgency.ROUTINE if step is Step.UNLIKELY else Urgency.TEST


def deadline(step: Step, advised_at: datetime) -> datetime | None:
    if step is Step.EMERGENCY:
        return advised_at
    tonight = end_of_day(advised_at)
    if step in (Step.SAME_DAY, Step.ECG):
        return tonight
    return None if step in (Step.KNOWN_DISEASE, Step.UNLIKELY) else tonight + _SEEN_WITHIN


def _that_hold(*grounds: tuple[Ground, bool]) -> tuple[Ground, ...]:
    return tuple(ground for ground, holds in grounds if holds)


def _missing(answers: Answers) -> tuple[Question, ...]:
    first = (
        (questions.ALERTS, answers.alerts),
        (questions.AGE, answers.age),
        (questions.SEX, answers.sex),
        (questions.SYMPTOM, answers.symptom),
    )
    needed = (questions.PAIN if marburg.may_apply(answers) else ()) + questions.VASCULAR
    return (
        *(question for question, given in first if given is None),
        *answers.answered(needed, Answer.UNKNOWN),
        *([questions.JUDGEMENT] if answers.physician is Answer.UNKNOWN else []),
    )

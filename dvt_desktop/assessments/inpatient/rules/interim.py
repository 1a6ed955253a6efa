"""Whether a ward patient with signs of DVT gets a treatment dose while the scan is awaited.

NICE NG158 calls for one when the result takes over 4 hours, as it does in the clinic.
"""

from datetime import timedelta
from enum import StrEnum

from dvt_desktop.assessments.inpatient import questions
from dvt_desktop.assessments.inpatient.questions import Alert, Answers
from dvt_desktop.assessments.inpatient.rules import improve
from dvt_desktop.assessments.inpatient.rules.pathway import scores_apply
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.anticoagulation import Wait, bleeding_questions, dose_text

LATE_SCAN_WITHIN = timedelta(hours=24)


class Interim(StrEnum):
    """The first that applies."""

    ANTICOAGULATED = "anticoagulated"
    NOT_DUE = "not_due"  # the result is expected within 4 hours
    BLEEDING_RISK = "bleeding_risk"
    OWN_TEAM = "own_team"  # a child, or a pregnant or surgical patient
    ASK_WAIT = "ask_wait"
    UNFINISHED = "unfinished"
    GIVE = "give"


def scan_is_late(answers: Answers) -> bool:
    return answers.ultrasound_wait in (Wait.ONE_DAY, Wait.LONGER)


def dose_in_question(answers: Answers) -> bool:
    is_due = scan_is_late(answers) or bool(dose_text(answers))
    return is_due and scores_apply(answers) and answers.treated is not Answer.YES


def interim_dose(answers: Answers) -> Interim:
    """For a patient whose next step is the ultrasound."""
    if Alert.ANTICOAGULATED in (answers.alerts or ()) or answers.treated is Answer.YES:
        return Interim.ANTICOAGULATED
    if answers.ultrasound_wait is Wait.FOUR_HOURS and not dose_text(answers):
        return Interim.NOT_DUE
    if _may_bleed(answers):
        return Interim.BLEEDING_RISK
    if not scores_apply(answers):
        return Interim.OWN_TEAM
    if not dose_in_question(answers):
        return Interim.ASK_WAIT
    return Interim.UNFINISHED if still_to_ask(answers) else Interim.GIVE


def still_to_ask(answers: Answers) -> tuple[Question, ...]:
    treated_elsewhere = answers.may_be_treated is Answer.YES
    return questions.unanswered(
        *([(questions.TREATED, answers.treated)] if treated_elsewhere else []),
        (questions.AGE, answers.age),
        *(
            (questions.DOSE_CHECK[q.key], answers.dose_check.get(q.key))
            for q in bleeding_questions(answers.sex)
        ),
        (questions.CONTRAINDICATION, improve.answer_to(questions.CONTRAINDICATION, answers)),
    )


def _may_bleed(answers: Answers) -> bool:
    """Whatever speaks against a prophylactic dose speaks against a treatment dose too."""
    checked = (answers.dose_check.get(q.key) for q in bleeding_questions(answers.sex))
    return (
        Answer.YES
        in (*checked, answers.risk_elsewhere, answers.bleeding_check.get("liver_failure"))
        or Alert.BLEEDING in (answers.alerts or ())
        or bool(improve.bars_to_a_drug(answers))
        or (improve.improve_score(answers) or 0) >= improve.RAISED_FROM
        or (answers.gfr is not None and answers.gfr < improve.SEVERE_GFR_UNDER)
    )

"""Around the next step: how soon, whether to anticoagulate meanwhile, and when to stop."""

from datetime import date, datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from dvt_desktop.assessments.dvt.questions import ULTRASOUND_WAIT, Answers, Scan
from dvt_desktop.assessments.dvt.rules.pathway import ScanFirst, Step
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.anticoagulation import D_DIMER_WAIT, Bleeding, Wait, check_bleeding
from dvt_desktop.core.d_dimer_reading import Reading
from dvt_desktop.core.dates import end_of_day

# NICE NG158, section 1.1.
_HOURS = {None: 4, Wait.FOUR_HOURS: 4, Wait.ONE_DAY: 24}
_REPEAT_DAYS = (6, 8)
_OLDEST_SCAN = timedelta(days=30)  # before the first visit; an assumption
_REVIEW_HOURS = 48  # assumption


class Dosing(StrEnum):
    NONE = "none"
    PHYSICIAN_CHOOSES = "physician_chooses"  # only an addition of the app's calls for the scan
    INTERIM = "interim"
    TREATMENT = "treatment"


class Plan(Struct, frozen=True):
    wait_question: Question | None
    wait: Wait | None
    dosing: Dosing
    bleeding: Bleeding | None  # None where no dose is in question
    stop_interim: bool
    review: bool  # ruled out against the physician's suspicion
    grid_superseded: bool


def make_plan(
    answers: Answers, step: Step, scan_first: tuple[ScanFirst, ...], d_dimer: Reading | None
) -> Plan:
    question, wait = {
        Step.ULTRASOUND: (ULTRASOUND_WAIT, answers.ultrasound_wait),
        Step.D_DIMER: (D_DIMER_WAIT, answers.d_dimer_wait),
    }.get(step, (None, None))
    negative_scan = answers.ultrasound is Scan.NEGATIVE and step in (
        Step.D_DIMER,
        Step.REPEAT_ULTRASOUND,
    )

    dosed = bool(answers.interim_drug or answers.interim_time)
    if negative_scan and dosed:
        question = wait = None  # a new sample could not rule out, so it is worth no trip
    awaited = question is not None and wait is not Wait.LONGER and not negative_scan

    if step is Step.TREAT:
        dosing = Dosing.TREATMENT
    elif not (awaited and (dosed or wait is Wait.ONE_DAY)):
        dosing = Dosing.NONE
    elif step is Step.D_DIMER or ScanFirst.WELLS in scan_first:
        dosing = Dosing.INTERIM
    elif d_dimer in (None, Reading.NEGATIVE):
        dosing = Dosing.PHYSICIAN_CHOOSES
    else:
        dosing = Dosing.INTERIM

    before_tests = question is not None and d_dimer is None and answers.ultrasound is None
    return Plan(
        wait_question=question,
        wait=wait,
        dosing=dosing,
        bleeding=None
        if dosing is Dosing.NONE
        else check_bleeding(answers.bleeding_check, answers.sex),
        stop_interim=negative_scan or step is Step.RULED_OUT,
        review=step is Step.RULED_OUT and answers.physician is Answer.YES,
        # "No treatment expected" may not stand beside an interim dose or a trip to hospital.
        grid_superseded=not before_tests or dosed or wait in (Wait.ONE_DAY, Wait.LONGER),
    )


def scan_day(answers: Answers, advised_at: datetime) -> date:
    """Without the first scan's date, the day that its result was entered."""
    return answers.ultrasound_day or answers.ultrasound_entered or advised_at.date()


def repeat_window(answers: Answers, advised_at: datetime) -> tuple[date, date]:
    scanned = scan_day(answers, advised_at)
    return scanned + timedelta(_REPEAT_DAYS[0]), scanned + timedelta(_REPEAT_DAYS[1])


def deadline(answers: Answers, step: Step, plan: Plan, advised_at: datetime) -> datetime | None:
    """When the step is overdue. None when nothing is outstanding."""
    if step is Step.EMERGENCY:
        return advised_at
    if step in (Step.REFER, Step.TREAT) or plan.wait is Wait.LONGER:
        return end_of_day(advised_at)
    if step is Step.REPEAT_ULTRASOUND:
        last = repeat_window(answers, advised_at)[1]
        return end_of_day(datetime.combine(last, advised_at.timetz()))
    if step is Step.RULED_OUT:
        return advised_at + timedelta(hours=_REVIEW_HOURS) if plan.review else None
    return advised_at + timedelta(hours=_HOURS[plan.wait])


class Doubt(StrEnum):
    OLD_SCAN = "old_scan"
    REPEAT_ALONE = "repeat_alone"
    EARLY_REPEAT = "early_repeat"


def doubt_about_scans(answers: Answers, first_seen: date, today: date) -> Doubt | None:
    """A slip that could pass for a negative repeat scan, or move its date. A clot outranks it."""
    if {answers.ultrasound, answers.repeat_ultrasound} - {None, Scan.NEGATIVE}:
        return None
    scanned = answers.ultrasound_day or first_seen
    if scanned < first_seen - _OLDEST_SCAN:
        return Doubt.OLD_SCAN
    if answers.repeat_ultrasound and not answers.ultrasound:
        return Doubt.REPEAT_ALONE
    if answers.repeat_ultrasound and today < scanned + timedelta(_REPEAT_DAYS[0]):
        return Doubt.EARLY_REPEAT
    return None

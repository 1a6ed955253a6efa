"""The tasks that come with an anticoagulant. Whoever takes one for a case always has a task."""

import calendar
from collections.abc import Iterator, Mapping
from datetime import datetime

from dvt_desktop.chart.lifetimes import MEASUREMENT_LASTS
from dvt_desktop.chart.values import Purpose, Quantity, StatusChanged
from dvt_desktop.core.advice import Urgency
from dvt_desktop.core.anticoagulation import CLOT_IN_QUESTION
from dvt_desktop.core.dates import end_of_day
from dvt_desktop.review.anticoagulation import Action, Anticoagulation, Why
from dvt_desktop.review.background import Background
from dvt_desktop.review.cases import CaseReview
from dvt_desktop.review.tasks import Task, TaskKey
from dvt_desktop.treatment.courses import Course

_FIRST_REVIEW_MONTHS = 3  # NICE NG158, section 1.4


def drug_tasks(
    decision: Anticoagulation, cases: Mapping[str, CaseReview], background: Background
) -> Iterator[Task]:
    def task(key: TaskKey, course: Course, due: datetime, urgency: Urgency = Urgency.TODAY) -> Task:
        start = course.starts[0]
        case = background.chart.cases.get(start.case)
        return Task(
            start.case,
            key,
            start.id,
            end_of_day(due),
            urgency,
            start.author,
            case.kind if case else "",
        )

    needs_a_decision = decision.action in (Action.HOLD, Action.SPECIALIST)
    for course in decision.running:
        changed_at = _last_change(course, decision, cases, background)
        if course.is_unconfirmed:
            yield task(TaskKey.CONFIRM_ANTICOAGULANT, course, course.starts[0].recorded_at)
        if course in decision.stops:
            yield task(TaskKey.TELL_TO_STOP, course, changed_at)
        elif needs_a_decision or _has_no_reason(course, decision, cases):
            yield task(TaskKey.REVIEW_ANTICOAGULANT, course, changed_at)
        is_a_course = course.purpose not in (Purpose.SINGLE_DOSE, Purpose.PROPHYLAXIS)
        clots = background.clots_to_treat(course.began_at)
        # A drug that a hospital began for the clot may be known only from the list of medicines.
        if course.purpose is Purpose.OTHER_ILLNESS:
            clots = [clot for clot in clots if clot.found_at < course.began_at]
        if is_a_course and clots and not course.is_unconfirmed:
            since = clots[0].found_at if course.is_only_listed else course.began_at
            yield task(TaskKey.REVIEW_3_MONTHS, course, _months_after(since), Urgency.ROUTINE)
    if (taken := decision.taking) and decision.treats and (expiry := _first_expiry(background)):
        due = max(expiry, taken.began_at)
        yield task(TaskKey.REPEAT_MEASUREMENTS, taken, due, Urgency.ROUTINE)
    is_held = decision.action is Action.HOLD and not decision.running
    is_in_doubt = is_held or decision.why is Why.INTERRUPTED
    ended = background.cut_short or (decision.ended if is_in_doubt else None)
    if ended and ended.ended_at:
        yield task(TaskKey.REVIEW_ANTICOAGULANT, ended, ended.ended_at)


def _first_expiry(background: Background) -> datetime | None:
    """Of the measurements that have expired and have not been repeated."""
    latest = filter(None, map(background.facts.last_measured, Quantity))
    expiries = (entry.observed_at + MEASUREMENT_LASTS for entry in latest)
    return min((moment for moment in expiries if moment <= background.now), default=None)


def _has_no_reason(
    course: Course, decision: Anticoagulation, cases: Mapping[str, CaseReview]
) -> bool:
    """No clot is confirmed, and no open case will bring anyone back to this drug."""
    if course.purpose in (Purpose.OTHER_ILLNESS, Purpose.SINGLE_DOSE):
        return False
    if course.is_unconfirmed or decision.treats:
        return False
    followed_up = [case for case in cases.values() if any(task.due for task in case.tasks)]
    if course.purpose is Purpose.PROPHYLAXIS:
        return not any(case.case.id in course.cases for case in followed_up)
    return not any(case.need in CLOT_IN_QUESTION for case in followed_up)


def _last_change(
    course: Course,
    decision: Anticoagulation,
    cases: Mapping[str, CaseReview],
    background: Background,
) -> datetime:
    """When the latest of the things that bear on this drug became known."""
    moments = [start.recorded_at for other in decision.running for start in other.starts]
    moments += [case.advised_at for case in cases.values() if case.need]
    moments += [clot.found_at for clot in background.clots]
    moments += [o.entry.recorded_at for o in background.objections if course.drug in o.drugs]
    moments += [e.recorded_at for e in background.chart.of(StatusChanged) if e.case in course.cases]
    return max(moments)


def _months_after(moment: datetime) -> datetime:
    years, month = divmod(moment.month - 1 + _FIRST_REVIEW_MONTHS, 12)
    year = moment.year + years
    day = min(moment.day, calendar.monthrange(year, month + 1)[1])
    return moment.replace(year=year, month=month + 1, day=day)

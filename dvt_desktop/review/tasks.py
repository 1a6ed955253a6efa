"""Something that is owed to a patient, and by when."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from dvt_desktop.core.advice import Urgency


class TaskKey(StrEnum):
    """The tasks that are not one of an assessment's own steps."""

    FINISH_VISIT = "finish_visit"
    REVIEW_OWN_PLAN = "review_own_plan"  # after a departure from an all-clear
    CHECK_EARLIER_ADVICE = "check_earlier_advice"  # release 1.0 listed it, and no rule does now
    CHECK_EMERGENCY = "check_emergency"
    CHECK_EARLIER_TEST = "check_earlier_test"
    TELL_TO_STOP = "tell_to_stop"
    CONFIRM_ANTICOAGULANT = "confirm_anticoagulant"
    REVIEW_ANTICOAGULANT = "review_anticoagulant"
    REPEAT_MEASUREMENTS = "repeat_measurements"
    REVIEW_3_MONTHS = "review_3_months"


# What an earlier visit left open, and a calmer one does not show was ever seen to.
LOOSE_ENDS = (TaskKey.CHECK_EMERGENCY, TaskKey.CHECK_EARLIER_TEST)


class Task(Struct, frozen=True):
    """It is identified by its case, its key and the entry that raised it."""

    case: str
    key: str  # a TaskKey, or the case's next step
    raised_by: str
    due: datetime | None  # None for a first visit that was parked
    urgency: Urgency = Urgency.TEST
    owner: str = ""
    kind: str = ""  # of the case
    at_hospital: bool = False

    def is_overdue(self, now: datetime) -> bool:
        return self.due is not None and self.due < now


_MOST_URGENT_FIRST = tuple(Urgency)


def in_order(task: Task) -> tuple[int, float, str, str]:
    """A key that sorts the most urgent first."""
    due = task.due.timestamp() if task.due else 0
    return _MOST_URGENT_FIRST.index(task.urgency), due, task.key, task.case

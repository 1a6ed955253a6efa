"""What surrounds the answers in any assessment: clinic, patient, physician, time and decision."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from msgspec import Struct

from dvt_desktop.core.d_dimer import Laboratory
from dvt_desktop.core.language import N_
from dvt_desktop.core.patient import Patient

LONGEST_NOTE = 50_000


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"


class Clinic(Struct, frozen=True):
    name: str = ""
    address: str = ""
    phone: str = ""
    emergency_number: str = ""
    physicians: tuple[str, ...] = ()
    laboratory: Laboratory = Laboratory()
    dosing_protocol: str = ""  # replaces the reference doses
    options: dict[str, dict[str, Any]] = {}  # each assessment's own settings, by its kind


class Decision(StrEnum):
    FOLLOWS = "follows"
    DEPARTS = "departs"


DECISION_LABELS = {
    Decision.FOLLOWS: N_("Follows the advice"),
    Decision.DEPARTS: N_("Departs from the advice"),
}


class Visit(Struct, frozen=True):
    seen_at: datetime  # when the patient was first assessed
    advised_at: datetime  # when the present next step arose; deadlines count from here
    patient: Patient = Patient()
    physician: str = ""
    decision: Decision | None = None
    departure_reason: str = ""
    notes: str = ""
    advised_step: str = ""  # the step that `advised_at` belongs to
    allergies: str = ""
    earlier_steps: dict[str, datetime] = {}  # when each arose, in case it comes back
    returned_at: datetime | None = None  # on a return visit
    earlier_emergency: str = ""  # why the visit before this one ended as an emergency, if it did

    @property
    def latest(self) -> datetime:
        return max(self.advised_at, self.returned_at or self.seen_at)

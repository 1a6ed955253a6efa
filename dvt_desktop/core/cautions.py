"""What a leg or a lung consultation knows that must make the patient's others more careful."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import INTERIM_DRUG, INTERIM_TIME, OTHER_CLOT, dose_text
from dvt_desktop.core.d_dimer import DDimer


class Clot(StrEnum):
    RULED_OUT = "ruled_out"  # or, at least, no anticoagulant is called for
    SOUGHT = "sought"
    FOUND = "found"


class Cautions(Struct, frozen=True):
    clot: Clot | None = None  # None in an assessment of something else
    positive_d_dimer: DDimer | None = None
    positive_leg_scan: bool = False
    bleeding_check: Mapping[str, Answer] = {}
    interim_drug: str = ""
    interim_time: str = ""

    @property
    def dose(self) -> str:
        return dose_text(self)

    def answers(self) -> dict[str, Any]:
        """Under the names by which pages carry them."""
        answers: dict[str, Any] = {k: a for k, a in self.bleeding_check.items() if a is Answer.YES}
        if self.positive_d_dimer:
            answers["d_dimer"] = self.positive_d_dimer
        if self.positive_leg_scan:
            answers["leg_ultrasound"] = "positive"
        if self.clot in (Clot.SOUGHT, Clot.FOUND):
            answers[OTHER_CLOT.key] = Answer.YES
            if self.dose:
                answers[INTERIM_DRUG.key] = self.interim_drug
                answers[INTERIM_TIME.key] = self.interim_time
        return answers

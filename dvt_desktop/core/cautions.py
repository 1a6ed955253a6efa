"""What a consultation knows at first hand that must make the patient's others more careful."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from msgspec import Struct

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import (
    BLEEDING_CHECK,
    INTERIM_DRUG,
    INTERIM_TIME,
    OTHER_CLOT,
    dose_text,
)
from dvt_desktop.core.d_dimer import DDimer

CLOT_FOUND = "clot_found"


class Clot(StrEnum):
    RULED_OUT = "ruled_out"  # or, at least, no anticoagulant is called for
    SOUGHT = "sought"
    FOUND = "found"


class Cautions(Struct, frozen=True):
    clot: Clot | None = None  # None in an assessment of something else
    positive_d_dimer: DDimer | None = None
    positive_leg_scan: bool = False
    bleeding_risks: frozenset[str] = frozenset()  # keys of BLEEDING_CHECK
    interim_drug: str = ""
    interim_time: str = ""
    alerts: frozenset[str] = frozenset()  # those that pages carry
    prophylaxis: bool = False  # the ward has advised heparin, or may have

    @classmethod
    def about_a_clot(
        cls, clot: Clot, values: Mapping[str, Any], d_dimer_is_positive: bool, leg_scan: bool
    ) -> "Cautions":
        """From the values of the leg's or the lung's form."""
        return cls(
            clot,
            values.get("d_dimer") if d_dimer_is_positive else None,
            leg_scan,
            frozenset(q.key for q in BLEEDING_CHECK if values.get(q.key) is Answer.YES),
            values.get(INTERIM_DRUG.key, ""),
            values.get(INTERIM_TIME.key, ""),
        )

    @property
    def dose(self) -> str:
        return dose_text(self)

    @property
    def may_have_a_clot(self) -> bool:
        return self.clot in (Clot.SOUGHT, Clot.FOUND)

    def answers(self) -> dict[str, Any]:
        """Under the names by which pages carry them."""
        answers: dict[str, Any] = dict.fromkeys(self.bleeding_risks | self.alerts, Answer.YES)
        if self.positive_d_dimer:
            answers["d_dimer"] = self.positive_d_dimer
        if self.positive_leg_scan:
            answers["leg_ultrasound"] = "positive"
        if self.dose:
            answers |= {INTERIM_DRUG.key: self.interim_drug, INTERIM_TIME.key: self.interim_time}
        if self.may_have_a_clot:
            answers[OTHER_CLOT.key] = Answer.YES
        if self.clot is Clot.FOUND:
            answers[CLOT_FOUND] = Answer.YES
        return answers

"""A plain list of what was entered, and what the labels make of it. It uses none of the app."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

DAY = timedelta(days=1)
DOACS, HEPARINS = {"apixaban", "rivaroxaban"}, {"enoxaparin"}
DRUGS = DOACS | HEPARINS | {"warfarin"}
# What each bars.
ALLERGIES = {
    "Eliquis (rash)": {"apixaban"},
    "rivaroxabán (hives)": {"rivaroxaban"},
    "Heparin (HIT 2019)": HEPARINS,
    "Penicillin V": set(),
}
MEDICINES = {"Tegretol": DOACS, "Multaq": {"rivaroxaban"}, "Amlodipine": set(), "Marevan": set()}
LASTING = {
    "antiphospholipid": DOACS,
    "prosthetic_valve": DOACS,
    "liver_disease": DOACS,
    "hit": HEPARINS,
    "bleeding_disorder": set(),
}
PASSING = {
    "bleeding": (DRUGS, 90 * DAY),
    "recent_stroke_or_injury": (DRUGS, 90 * DAY),
    "pregnant": (DOACS | {"warfarin"}, 280 * DAY),
}


@dataclass
class Line:
    what: str  # allergy, medicine, condition, drug, alert, or the name of a test
    says: str
    at: datetime
    patient: str
    case: str = ""
    entries: list = field(default_factory=list)  # the chart's: the first, then each correction
    purpose: str = ""
    is_stopped: bool = False


class Ledger:
    def __init__(self):
        self.lines = []
        self.kinds, self.visits, self.outcomes = {}, {}, {}  # by case
        self.likely_legs = set()
        self.withdrawn, self.retracted = set(), set()  # cases, and entries

    def of(self, *what):
        return [n for n in self.lines if n.what in what and n.case not in self.withdrawn]

    def said(self, *what):
        return {line.says for line in self.of(*what)}

    def open_cases(self):
        return [case for case in self.kinds if case not in {*self.outcomes, *self.withdrawn}]

    def barred(self, now):
        bars = [ALLERGIES[name] for name in self.said("allergy")]
        bars += [MEDICINES[line.says] for line in self.of("medicine") if not line.is_stopped]
        for line in self.of("condition"):
            drugs, span = PASSING.get(line.says, (LASTING.get(line.says, set()), None))
            if span is None or now < line.at + span:
                bars.append(drugs)
        return set().union(*bars)

    def taken(self, now):
        """The lines of the drugs that are being taken."""
        return [
            line
            for line in self.of("drug")
            if not line.is_stopped and (line.purpose != "single_dose" or now < line.at + DAY)
        ]

    def full_doses(self, now):
        drugs = {line.says for line in self.taken(now) if line.purpose != "prophylaxis"}
        listed = any(n.says == "Marevan" and not n.is_stopped for n in self.of("medicine"))
        return drugs | {"warfarin"} if listed else drugs

    def clots(self):
        """The positive scans, but for those of a case that was then closed as excluded."""
        scans = self.of("ultrasound", "repeat_ultrasound", "ctpa")
        return [s for s in scans if s.says == "positive" and self.outcomes.get(s.case) != "no"]

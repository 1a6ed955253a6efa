"""What is asked before anyone is anticoagulated, whether the clot is in a leg or a lung."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Protocol

from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.language import N_
from dvt_desktop.core.patient import Sex

D_DIMER_WAIT = Question("d_dimer_wait", N_("How soon can you have the D-dimer result?"))
DOSED_BEFORE_D_DIMER = Question(
    "dosed_before_d_dimer",
    N_("Sample drawn after an anticoagulant dose?"),
    N_("A dose can make the D-dimer falsely negative"),
)
# Set while another assessment of the leg or the lung has, or may have, a clot to treat.
OTHER_CLOT = Question("other_clot", N_("Another clot found or still sought"))
INTERIM_DRUG = Question("interim_drug", N_("Dose given"), N_("Drug and amount"))
INTERIM_TIME = Question("interim_time", N_("Given at"), N_("Date and time"))

# From the rivaroxaban label's contraindications and cautions. Each time window and the platelet
# count are assumptions.
BREASTFEEDING = Question("breastfeeding", N_("Breastfeeding"))
BLEEDING_CHECK = (
    Question(
        "bleeding",
        N_("Active or recent bleeding"),
        N_("In the last 3 months, or an ulcer, varices or other lesion likely to bleed"),
    ),
    Question(
        "recent_operation",
        N_("Recent brain, spine or major surgery"),
        N_("Or eye surgery, a stroke, or injury to brain or spine, in the last 3 months"),
    ),
    Question("low_platelets", N_("Low platelets"), N_("Known to be under 100 × 10⁹/L")),
    Question(
        "kidney_or_liver",
        N_("Severe kidney or liver disease"),
        N_("Creatinine clearance under 30 mL/min, or Child-Pugh B or C"),
    ),
    Question("antiphospholipid", N_("Antiphospholipid syndrome")),
    BREASTFEEDING,
)


class Wait(StrEnum):
    FOUR_HOURS = "4h"
    ONE_DAY = "24h"
    LONGER = "longer"


WAIT_LABELS = {
    Wait.FOUR_HOURS: N_("Within 4 h"),
    Wait.ONE_DAY: N_("Within 24 h"),
    Wait.LONGER: N_("Later, or not at all"),
}


class Bleeding(StrEnum):
    INCOMPLETE = "incomplete"
    RISK = "risk"
    CLEAR = "clear"


def bleeding_questions(sex: Sex | None) -> tuple[Question, ...]:
    return tuple(q for q in BLEEDING_CHECK if q is not BREASTFEEDING or sex is not Sex.MALE)


def check_bleeding(answers: Mapping[str, Answer], sex: Sex | None) -> Bleeding:
    given = [answers.get(question.key) for question in bleeding_questions(sex)]
    if Answer.YES in given:
        return Bleeding.RISK
    return Bleeding.CLEAR if all(a is Answer.NO for a in given) else Bleeding.INCOMPLETE


class Dosed(Protocol):
    @property
    def interim_drug(self) -> str: ...
    @property
    def interim_time(self) -> str: ...


_AMOUNT_FIRST = re.compile(r"^[\d.,\s]+(?:mg\b)?\s*(?:(?:of|de)\s+)?", re.IGNORECASE)


def are_different_drugs(one: str, other: str) -> bool:
    """By how their names start, so that amounts and endings make no difference."""
    starts = {_AMOUNT_FIRST.sub("", drug)[:5].casefold() for drug in (one, other)}
    return bool(one and other) and len(starts) > 1


def dose_text(answers: Dosed) -> str:
    return ", ".join(filter(None, (answers.interim_drug, answers.interim_time)))


# What the leg's and the lung's pages carry over to each other, under the same keys.
SHARED_KEYS = tuple(q.key for q in (OTHER_CLOT, INTERIM_DRUG, INTERIM_TIME, *BLEEDING_CHECK))

"""What the physician is asked. The form, the report and the file reader all use these tables."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum

from msgspec import Struct

from dvt_desktop.core import questions as shared
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import DDimer
from dvt_desktop.core.language import N_
from dvt_desktop.core.patient import Sex, checked_age
from dvt_desktop.core.scans import Scan

# Wells 2003, as NICE NG158 gives it in table 1, in the order of Fong-Mata 2020, Table 4.
HISTORY = (
    Question(
        "cancer", N_("Active cancer"), N_("Treated now or in the last 6 months, or palliative")
    ),
    Question(
        "immobilization",
        N_("Leg immobilised"),
        N_("Paralysis, paresis or a recent plaster cast of a leg"),
    ),
    Question(
        "surgery",
        N_("Bed rest or surgery"),
        N_(
            "Recently in bed for 3 days or more, or major surgery under general or regional "
            "anaesthetic in the last 12 weeks"
        ),
    ),
    Question("previous_dvt", N_("Previous DVT"), N_("An earlier DVT that was documented")),
)
EXAMINATION = (
    Question(
        "tenderness", N_("Deep vein tenderness"), N_("Localised along the course of the deep veins")
    ),
    Question("leg_swollen", N_("Whole leg swollen"), N_("Thigh and calf both swollen")),
    Question(
        "calf_swollen",
        N_("Calf 3 cm or more larger"),
        N_("Than the other calf, 10 cm below the tibial tuberosity"),
    ),
    Question("edema", N_("Pitting oedema"), N_("In the symptomatic leg only")),
    Question("superficial_veins", N_("Collateral veins"), N_("Superficial, and not varicose")),
)
FINDINGS = HISTORY + EXAMINATION
ALTERNATIVE_DIAGNOSIS = Question(
    "alternative_diagnosis",
    N_("Another diagnosis"),
    N_("At least as likely as DVT, such as cellulitis or a muscle tear"),
)
WELLS_ITEMS = (*FINDINGS, ALTERNATIVE_DIAGNOSIS)

AGE = shared.AGE
SEX = shared.SEX
ALERTS = shared.ALERTS
LEG = Question("leg", N_("Leg"), N_("If both legs have symptoms, score the worse one"))
JUDGEMENT = Question(
    "physician",
    N_("Do you think this is a DVT?"),
    N_("Your own view, given before you see the network's"),
)
D_DIMER = Question("d_dimer", N_("D-dimer"))
ULTRASOUND = Question("ultrasound", N_("Ultrasound"), N_("Of the proximal leg veins"))
REPEAT_ULTRASOUND = Question(
    "repeat_ultrasound", N_("Repeat ultrasound"), N_("6 to 8 days after a negative one")
)
ULTRASOUND_DAY = Question("ultrasound_day", N_("Date of the ultrasound"))


class Alert(StrEnum):
    EMBOLISM_SIGNS = "embolism_signs"
    LIMB_THREAT = "limb_threat"
    PREGNANT = "pregnant"
    ANTICOAGULATED = "anticoagulated"
    LONG_SYMPTOMS = "long_symptoms"


ALERT_QUESTIONS = {
    Alert(question.key): question
    for question in (
        shared.EMBOLISM_SIGNS,
        Question(
            "limb_threat",
            N_("Threatened limb"),
            N_("Sudden severe pain in a very swollen, blue or white leg; pulses may fade"),
        ),
        shared.PREGNANT,
        shared.ANTICOAGULATED,
        shared.LONG_SYMPTOMS,
    )
}


class Leg(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    BOTH = "both"
    ONE = "one"  # a file may say that it is not both without naming the side


LEG_LABELS = {
    Leg.LEFT: N_("Left"),
    Leg.RIGHT: N_("Right"),
    Leg.BOTH: N_("Both"),
    Leg.ONE: N_("One, side not recorded"),
}


class Doubt(StrEnum):
    """Why a result on the chart does not settle the case."""

    OLD_SCAN = "old_scan"
    EARLY_REPEAT = "early_repeat"
    NEW_COMPLAINT = "new_complaint"
    NEW_ON_TREATMENT = "new_on_treatment"
    UNSCANNED_LEG = "unscanned_leg"


class Answers(Struct, frozen=True):
    """None, UNKNOWN and a key that is absent all mean "not answered"."""

    age: int | None = None
    sex: Sex | None = None
    alerts: frozenset[Alert] | None = None  # empty is an explicit "None of these"
    leg: Leg | None = None
    findings: Mapping[str, Answer] = {}  # by the keys of WELLS_ITEMS
    physician: Answer = Answer.UNKNOWN
    d_dimer: DDimer | None = None
    dosed_before_d_dimer: Answer = Answer.UNKNOWN
    ultrasound: Scan | None = None
    repeat_ultrasound: Scan | None = None
    ultrasound_day: date | None = None
    ultrasound_wait: Wait | None = None
    d_dimer_wait: Wait | None = None
    # The next six come from the chart.
    ultrasound_entered: date | None = None  # for a scan with no date
    doubt: Doubt | None = None
    was_scan_first: bool = False  # at an earlier visit, and its tests have not settled it
    other_leg_waits: bool = False  # for a scan that an earlier visit called for
    is_dosed: bool = False  # an anticoagulant has been taken during this illness
    is_treated: bool = False  # a course has been begun for the clot
    # Set on a return visit: the alerts that stand from before, while `alerts` is asked again.
    standing_alerts: frozenset[Alert] | None = None

    def __post_init__(self) -> None:
        if self.age is not None:
            checked_age(self.age)

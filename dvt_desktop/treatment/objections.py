"""What speaks against each anticoagulant in one patient. No pharmacist has reviewed these tables.

"EU 4.3" is that section of each drug's EU label.
"""

from collections.abc import Iterator
from decimal import Decimal
from enum import IntEnum, StrEnum

from msgspec import Struct

from dvt_desktop.chart.conditions import Condition
from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.chart.facts import Facts
from dvt_desktop.chart.lifetimes import WARFARIN_LINGERS
from dvt_desktop.chart.values import Measurement, Quantity
from dvt_desktop.core.patient import Sex, is_child
from dvt_desktop.treatment.clearance import cockcroft_gault, last_clearance
from dvt_desktop.treatment.courses import courses
from dvt_desktop.treatment.drugs import (
    DIRECT_ORAL,
    EVERY_DRUG,
    HEPARINS,
    VITAMIN_K_ANTAGONISTS,
    XA_INHIBITORS,
    Drug,
    Group,
)
from dvt_desktop.treatment.names import recognise


class Weight(IntEnum):
    CAUTION = 1  # the drug may be begun; the physician is told
    TAKE_ADVICE = 2
    BARRED = 3


class Cause(StrEnum):
    ALLERGY = "allergy"
    RELATED_ALLERGY = "related_allergy"
    CONDITION = "condition"
    INTERACTION = "interaction"
    ADDS_TO_BLEEDING = "adds_to_bleeding"
    CLEARANCE = "clearance"
    MEASUREMENT = "measurement"  # a weight, a platelet count, or a creatinine with no clearance
    CHILD = "child"


class Objection(Struct, frozen=True):
    cause: Cause
    drugs: frozenset[Drug]
    weight: Weight
    entry: AnyEntry  # the one that it rests on
    condition: Condition | None = None
    clearance: Decimal | None = None


Rule = tuple[frozenset[Drug], Weight]
_BARRED, _ADVICE, _CAUTION = Weight.BARRED, Weight.TAKE_ADVICE, Weight.CAUTION
_RIVAROXABAN, _DABIGATRAN = frozenset({Drug.RIVAROXABAN}), frozenset({Drug.DABIGATRAN})
_EDOXABAN = frozenset({Drug.EDOXABAN})
_NEED_GOOD_KIDNEYS = _DABIGATRAN | {Drug.FONDAPARINUX}
_NOT_WARFARIN = EVERY_DRUG - VITAMIN_K_ANTAGONISTS

BY_CONDITION: dict[Condition, Rule] = {
    # EU 4.3, and the leaflet of enoxaparin.
    Condition.BLEEDING: (EVERY_DRUG, _BARRED),
    Condition.RECENT_BLEEDING: (EVERY_DRUG, _BARRED),
    Condition.BLEEDING_LESION: (EVERY_DRUG, _BARRED),
    Condition.BLEEDING_OR_LESION: (EVERY_DRUG, _BARRED),
    Condition.RECENT_STROKE_OR_INJURY: (EVERY_DRUG, _BARRED),
    Condition.SURGERY_OR_STROKE: (EVERY_DRUG, _BARRED),
    Condition.LIVER_DISEASE: (DIRECT_ORAL, _BARRED),
    Condition.KIDNEY_OR_LIVER: (DIRECT_ORAL, _BARRED),
    Condition.HIT: (HEPARINS, _BARRED),
    Condition.PREGNANT: (DIRECT_ORAL | VITAMIN_K_ANTAGONISTS, _BARRED),  # EU 4.3 and 4.6
    Condition.BREASTFEEDING: (DIRECT_ORAL, _BARRED),  # EU 4.3 and 4.6
    Condition.DIALYSIS: (DIRECT_ORAL, _BARRED),  # EU 4.2
    Condition.ANTIPHOSPHOLIPID: (DIRECT_ORAL, _BARRED),  # MHRA Drug Safety Update 2019;12(11)
    Condition.PROSTHETIC_VALVE: (DIRECT_ORAL, _BARRED),  # the labels' warnings
    Condition.GUT_CANCER: (DIRECT_ORAL - {Drug.APIXABAN}, _ADVICE),  # CHEST 2021, statement 16
    Condition.URINARY_CANCER: (DIRECT_ORAL, _ADVICE),  # ITAC 2022
    # The labels advise caution. That each of these calls for advice is an assumption.
    Condition.RECENT_MAJOR_SURGERY: (EVERY_DRUG, _ADVICE),
    Condition.LOW_PLATELETS: (EVERY_DRUG, _ADVICE),
    Condition.BLEEDING_DISORDER: (EVERY_DRUG, _ADVICE),
    Condition.UNCONTROLLED_HYPERTENSION: (EVERY_DRUG, _ADVICE),
    Condition.WARD_CONTRAINDICATION: (EVERY_DRUG, _ADVICE),
    Condition.WARD_TREATMENT_DOSE: (EVERY_DRUG, _ADVICE),
    Condition.KIDNEY_DISEASE: (_NOT_WARFARIN, _ADVICE),
}
# Some drugs' own labels go further than that: EU 4.3, and section 4 of fondaparinux's US label.
_ALSO_BARRED = {
    Condition.UNCONTROLLED_HYPERTENSION: _EDOXABAN,
    Condition.BLEEDING_DISORDER: _DABIGATRAN,
    Condition.KIDNEY_DISEASE: _NEED_GOOD_KIDNEYS,
}
# EU 4.3 to 4.5. Where a label is silent, asking for advice is an assumption.
BY_MEDICINE: dict[Group, tuple[Rule, ...]] = {
    Group.AZOLE: ((DIRECT_ORAL - _EDOXABAN, _BARRED), (_EDOXABAN, _ADVICE)),
    Group.PROTEASE_INHIBITOR: ((DIRECT_ORAL - _EDOXABAN, _BARRED), (_EDOXABAN, _ADVICE)),
    Group.INDUCER: ((DIRECT_ORAL - _EDOXABAN, _BARRED), (_EDOXABAN, _ADVICE)),
    Group.DRONEDARONE: ((_RIVAROXABAN | _DABIGATRAN, _BARRED), (_EDOXABAN, _ADVICE)),
    Group.CICLOSPORIN: ((_DABIGATRAN, _BARRED), (XA_INHIBITORS, _ADVICE)),
    Group.MODERATE_INHIBITOR: ((DIRECT_ORAL - {Drug.APIXABAN}, _ADVICE),),
    Group.DABIGATRAN_RAISER: ((_DABIGATRAN, _BARRED),),
    Group.WEAK_INHIBITOR: ((_DABIGATRAN, _CAUTION),),
}
_ADD_TO_BLEEDING = frozenset({Group.ASPIRIN, Group.ANTIPLATELET, Group.NSAID, Group.ANTIDEPRESSANT})
# Each row applies under its figure. Clearances are in mL/min (EU 4.2 and 4.3), and platelets in
# 10⁹/L (ITAC 2022 for 50; the UK Bedside Clinical Guidelines for 100).
_BY_CLEARANCE = (
    (15, DIRECT_ORAL, _BARRED),
    (15, _NOT_WARFARIN - DIRECT_ORAL, _ADVICE),
    (30, _NEED_GOOD_KIDNEYS, _BARRED),
    (30, _NOT_WARFARIN - _NEED_GOOD_KIDNEYS, _CAUTION),
)
# Without a weight there is no clearance. HAS-BLED counts a creatinine from 200 µmol/L as kidney
# disease (Pisters, Chest 2010); that it calls for advice here is an assumption.
_HIGH_CREATININE = {"umol/L": Decimal(200), "mg/dL": Decimal("2.26")}
_BY_PLATELETS = ((50, _BARRED), (100, _ADVICE))
_USUAL_WEIGHTS_KG = (50, 120)  # NICE NG158, section 1.3


def objections(facts: Facts) -> tuple[Objection, ...]:
    """The weightiest first."""
    found = (*_allergies(facts), *_conditions(facts), *_medicines(facts), *_measurements(facts))
    return tuple(sorted(found, key=lambda objection: -objection.weight))


def _allergies(facts: Facts) -> Iterator[Objection]:
    for entry in facts.allergies:
        name = recognise(entry.value.as_typed)
        barred = name.drugs | name.family
        if name.names_hit or barred & HEPARINS:  # one heparin bars all: enoxaparin's leaflet
            barred |= HEPARINS
        if barred:
            yield Objection(Cause.ALLERGY, barred, _BARRED, entry)
        # The labels do not say whether these react alike, so asking for advice is an assumption.
        for family in (XA_INHIBITORS, VITAMIN_K_ANTAGONISTS):
            if barred & family and family - barred:
                yield Objection(Cause.RELATED_ALLERGY, family - barred, _ADVICE, entry)


def _conditions(facts: Facts) -> Iterator[Objection]:
    for condition, (drugs, weight) in BY_CONDITION.items():
        entries = facts.present(condition)
        if not entries or (
            condition is Condition.RECENT_BLEEDING and facts.has(Condition.BLEEDING)
        ):
            continue  # to name a present bleed as a recent one too would say the same thing twice
        yield Objection(Cause.CONDITION, drugs, weight, entries[0], condition)
        if barred := _ALSO_BARRED.get(condition):
            yield Objection(Cause.CONDITION, barred, _BARRED, entries[0], condition)
    if is_child(facts.age) and (entry := facts.last_answer("age")):  # outside NICE NG158
        yield Objection(Cause.CHILD, EVERY_DRUG, _ADVICE, entry)


def _medicines(facts: Facts) -> Iterator[Objection]:
    for entry in facts.medicines:
        name = recognise(entry.value.as_typed)
        if name.is_on_the_skin:
            continue
        for group in sorted(name.groups):
            for drugs, weight in BY_MEDICINE.get(group, ()):
                yield Objection(Cause.INTERACTION, drugs, weight, entry)
        if name.groups & _ADD_TO_BLEEDING:
            yield Objection(Cause.ADDS_TO_BLEEDING, EVERY_DRUG, _CAUTION, entry)
    # The labels begin another drug only once the INR has fallen, and the chart holds no INR.
    for course in courses(facts.chart):
        is_lingering = course.ended_at and facts.at < course.ended_at + WARFARIN_LINGERS
        if course.drug in VITAMIN_K_ANTAGONISTS and is_lingering:
            yield Objection(Cause.INTERACTION, _NOT_WARFARIN, _ADVICE, course.starts[0])


def _measurements(facts: Facts) -> Iterator[Objection]:
    """A worrying figure does not improve by growing old: only a newer one takes it away."""
    creatinine, cleared = facts.last_measured(Quantity.CREATININE), last_clearance(facts)
    if creatinine and cleared is not None:
        for under, drugs, weight in _BY_CLEARANCE:
            if cleared < under:
                yield Objection(Cause.CLEARANCE, drugs, weight, creatinine, clearance=cleared)
    elif creatinine and _is_high(creatinine.value, facts):
        yield Objection(Cause.MEASUREMENT, _NOT_WARFARIN, _ADVICE, creatinine)
    if platelets := facts.last_measured(Quantity.PLATELETS):
        weights = [weight for under, weight in _BY_PLATELETS if platelets.value.value < under]
        if weights:
            yield Objection(Cause.MEASUREMENT, EVERY_DRUG, max(weights), platelets)
    least, most = _USUAL_WEIGHTS_KG
    if (
        weighed := facts.last_measured(Quantity.WEIGHT)
    ) and not least <= weighed.value.value <= most:
        yield Objection(Cause.MEASUREMENT, DIRECT_ORAL, _ADVICE, weighed)


def _is_high(creatinine: Measurement, facts: Facts) -> bool:
    """For want of a clearance: it is high in itself, or would bar a DOAC at a usual weight."""
    if creatinine.value >= _HIGH_CREATININE[creatinine.unit]:
        return True
    if facts.age is None:
        return False
    lightest = Decimal(_USUAL_WEIGHTS_KG[0])
    lowest = cockcroft_gault(facts.age, facts.sex or Sex.FEMALE, lightest, creatinine)
    return lowest < _BY_CLEARANCE[0][0]

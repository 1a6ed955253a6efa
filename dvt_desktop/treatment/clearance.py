"""Creatinine clearance by Cockcroft and Gault, which the anticoagulants' labels dose by."""

from decimal import Decimal

from dvt_desktop.chart.facts import Facts
from dvt_desktop.chart.values import Measurement, Quantity
from dvt_desktop.core.patient import Sex


def cockcroft_gault(age: int, sex: Sex, weight_kg: Decimal, creatinine: Measurement) -> Decimal:
    """In mL/min, from the actual weight. The two units' formulas differ by up to 0.35%."""
    is_woman = sex is Sex.FEMALE
    if creatinine.unit == "mg/dL":  # the US label of edoxaban, section 2.1
        return (
            (140 - age) * weight_kg * Decimal("0.85" if is_woman else 1) / (72 * creatinine.value)
        )
    # NHS Highland's guidance on prescribing in renal impairment
    return (140 - age) * weight_kg * Decimal("1.04" if is_woman else "1.23") / creatinine.value


def clearance(facts: Facts) -> Decimal | None:
    """Only from measurements that have not expired."""
    is_fresh = facts.measured(Quantity.WEIGHT) and facts.measured(Quantity.CREATININE)
    return last_clearance(facts) if is_fresh else None


def last_clearance(facts: Facts) -> Decimal | None:
    """From the latest measurements, however old. It may warn against a drug, but sets no dose."""
    weight, creatinine = map(facts.last_measured, (Quantity.WEIGHT, Quantity.CREATININE))
    if not (weight and creatinine) or facts.age is None or facts.sex is None:
        return None
    return cockcroft_gault(facts.age, facts.sex, weight.value.value, creatinine.value)

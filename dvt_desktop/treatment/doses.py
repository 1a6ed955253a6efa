"""The labels' treatment doses of the two first-line drugs. They are the same for leg and lung."""

from datetime import date
from decimal import Decimal

from msgspec import Struct

from dvt_desktop.treatment.drugs import Drug


class Dose(Struct, frozen=True):
    mg: int
    times_a_day: int


class Regimen(Struct, frozen=True):
    loading: Dose
    loading_days: int
    then: Dose
    with_food: bool = False


# Section 4.2 of the EU labels of Eliquis and Xarelto.
REGIMENS = {
    Drug.APIXABAN: Regimen(Dose(10, 2), 7, Dose(5, 2)),
    Drug.RIVAROXABAN: Regimen(Dose(15, 2), 21, Dose(20, 1), with_food=True),
}
# The labels' daily doses for prevention. That no adult is treated with so little is an assumption.
PREVENTIVE_MG = {Drug.ENOXAPARIN: Decimal(40), Drug.FONDAPARINUX: Decimal("2.5")}


def dose_on(day: date, drug: Drug, first_day: date) -> Dose:
    """For an unbroken course. Day 1 is the day of its first dose."""
    regimen = REGIMENS[drug]
    return regimen.loading if (day - first_day).days < regimen.loading_days else regimen.then

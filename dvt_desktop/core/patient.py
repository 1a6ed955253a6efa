"""Who the patient is."""

from collections.abc import Collection
from datetime import date
from enum import StrEnum

from msgspec import Struct

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import N_, _

ADULT_FROM = 18
CHILD = f"under_{ADULT_FROM}"  # as a reason for giving no score
OLDEST = 120  # where the last age band of Fong-Mata 2020, Table 3, ends


class Sex(StrEnum):
    MALE = "male"
    FEMALE = "female"


SEX_LABELS = {Sex.MALE: N_("Male"), Sex.FEMALE: N_("Female")}


class Patient(Struct, frozen=True):
    """Identity only: none of it is needed for scoring."""

    name: str = ""
    number: str = ""
    born: date | None = None
    phone: str = ""


def checked_age(years: int) -> int:
    if not 0 <= years <= OLDEST:
        raise Refusal(_("Age must be from 0 to {oldest} years.").format(oldest=OLDEST))
    return years


def is_child(age: int | None) -> bool:
    return age is not None and age < ADULT_FROM


def why_not_scored(
    age: int | None, alerts: Collection[str] | None, excluding: frozenset[str]
) -> tuple[str, ...]:
    """Childhood, and those of the raised alerts that a score's studies left out."""
    return (*[CHILD] * is_child(age), *sorted(excluding.intersection(alerts or ())))


def age_on(day: date, born: date) -> int:
    """Completed years."""
    if born > day:
        raise Refusal(_("The date of birth is in the future."))
    before_birthday = (day.month, day.day) < (born.month, born.day)
    return checked_age(day.year - born.year - before_birthday)

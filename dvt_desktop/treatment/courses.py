"""The courses of anticoagulants on a chart: which drug, since when, why, and whether it ended."""

import math
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.chart.chart import Chart
from dvt_desktop.chart.entries import Entry
from dvt_desktop.chart.lifetimes import SINGLE_DOSE_LASTS
from dvt_desktop.chart.values import DrugStarted, Medicine, Purpose
from dvt_desktop.treatment.drugs import Drug
from dvt_desktop.treatment.names import recognise


class Course(Struct, frozen=True):
    drug: Drug | None  # None if what was typed names no one drug
    purpose: Purpose
    # A drug that is recorded again while it is being taken is still one course.
    starts: tuple[Entry[DrugStarted] | Entry[Medicine], ...]
    ended_at: datetime | None = None
    wears_off: bool = False  # it ends by itself at `ended_at`, as a single dose does

    @property
    def began_at(self) -> datetime:
        return self.starts[0].observed_at

    @property
    def cases(self) -> frozenset[str]:
        return frozenset(start.case for start in self.starts)

    @property
    def is_only_listed(self) -> bool:
        """It is known from the list of medicines, so it began at some time before that."""
        return isinstance(self.starts[0].value, Medicine)

    @property
    def is_unconfirmed(self) -> bool:
        values = (start.value for start in self.starts)
        return any(isinstance(value, DrugStarted) and value.is_unconfirmed for value in values)

    def is_running(self, at: datetime) -> bool:
        """A recorded stop counts at once, even if the clock of whoever recorded it was ahead."""
        return self.ended_at is None or (self.wears_off and at < self.ended_at)


# Where one course has several purposes, the first of them here is the one that counts.
_PURPOSES = (
    Purpose.OTHER_ILLNESS,
    Purpose.TREATMENT,
    Purpose.INTERIM,
    Purpose.SINGLE_DOSE,
    Purpose.PROPHYLAXIS,
)


def courses(chart: Chart) -> tuple[Course, ...]:
    """Oldest first, past and present."""
    found: list[Course] = []
    for course in sorted(_each_start(chart), key=lambda c: (c.began_at, c.is_only_listed)):
        place = next((i for i, earlier in enumerate(found) if _continues(earlier, course)), None)
        if place is None:
            found.append(course)
        elif not course.is_only_listed:  # to list a drug that the chart has already adds nothing
            found[place] = _as_one(found[place], course)
    return tuple(found)


def _each_start(chart: Chart) -> list[Course]:
    found = []
    for entry in chart.of(DrugStarted):
        started = entry.value
        drug = Drug(started.drug) if started.drug else None
        course = Course(drug, started.purpose, (entry,), chart.stopped_at(entry))
        if started.purpose is Purpose.SINGLE_DOSE and not course.ended_at:
            course = replace(course, ended_at=entry.observed_at + SINGLE_DOSE_LASTS, wears_off=True)
        found.append(course)
    for medicine in chart.of(Medicine):
        name = recognise(medicine.value.as_typed)
        named: list[Drug | None] = [*sorted(name.drugs)] or [None] * bool(name.family)
        if not name.is_on_the_skin:
            ended_at = chart.stopped_at(medicine)
            found += [Course(drug, Purpose.OTHER_ILLNESS, (medicine,), ended_at) for drug in named]
    return found


def _continues(earlier: Course, later: Course) -> bool:
    overlaps = earlier.ended_at is None or later.began_at < earlier.ended_at
    # A treatment dose is not a prophylactic one, even of the same drug.
    same_dose = (earlier.purpose is Purpose.PROPHYLAXIS) == (later.purpose is Purpose.PROPHYLAXIS)
    is_same_drug = earlier.drug is not None and earlier.drug is later.drug
    return is_same_drug and overlaps and (same_dose or later.is_only_listed)


def _as_one(earlier: Course, later: Course) -> Course:
    last = max(earlier, later, key=lambda c: c.ended_at.timestamp() if c.ended_at else math.inf)
    return replace(
        last,
        purpose=min(earlier.purpose, later.purpose, key=_PURPOSES.index),
        starts=earlier.starts + later.starts,
    )

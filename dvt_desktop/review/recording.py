"""What the physician records about the patient as a whole, outside an assessment's own form."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal

from dvt_desktop.chart.conditions import Condition
from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.chart.facts import Facts, can_end_on
from dvt_desktop.chart.values import (
    Allergy,
    Amount,
    ConditionPresent,
    ConditionsAbsent,
    DrugStarted,
    DrugStopped,
    ListChecked,
    Medicine,
    NameConfirmed,
    Purpose,
    ResultShared,
)
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.review.current_patient import CurrentPatient
from dvt_desktop.review.safety_check import conditions_to_ask, safety_check
from dvt_desktop.treatment.courses import Course
from dvt_desktop.treatment.doses import REGIMENS
from dvt_desktop.treatment.drugs import HEPARINS, Drug
from dvt_desktop.treatment.names import split_names

NameList = Literal["allergies", "medicines"]


class Recording:
    """From the page of one kind, at one moment."""

    def __init__(self, patient: CurrentPatient, kind: str, now: datetime) -> None:
        self._patient, self._visit, self._kind, self._now = patient, patient.visit, kind, now

    def add_names(self, what: NameList, text: str, is_complete: bool) -> None:
        """They belong to no case, so they stay even if this one is withdrawn."""
        facts = self._facts()
        named = facts.allergies if what == "allergies" else facts.medicines
        # A name that only a joined patient has is added again, in case the join is undone.
        listed = {e.value.as_typed.casefold() for e in named if e.patient == self._patient.id}
        names = split_names(text)
        for name in names:
            if name.casefold() not in listed:
                self._visit.add(Allergy(name) if what == "allergies" else Medicine(name), self._now)
        if text and not any(map(str.isalnum, text)):
            return  # a stray comma says neither a name nor "none"
        if is_complete or not names:  # a word for "none" answers the question
            self._visit.add(ListChecked(what), self._now)

    def is_a_slip(self, entries: Sequence[AnyEntry]) -> bool:
        """Whether they were added at this visit, outside any form, and have not been saved."""
        return self._patient.are_unsaved_additions(entries)

    def confirm_names(self) -> None:
        for name in safety_check(self._facts()).unchecked_names:
            self._visit.add(NameConfirmed(name.id), self._now)

    def has_condition(self, condition: Condition) -> None:
        self._visit.add(ConditionPresent(condition), self._now, self._case())

    def has_no_other_condition(self) -> None:
        facts = self._facts()
        absent = frozenset(c for c in conditions_to_ask(facts) if not facts.has(c))
        self._visit.add(ConditionsAbsent(absent), self._now, self._case())

    def count_result(self, result: AnyEntry) -> None:
        self._visit.add(ResultShared(result.id), self._now, self._case())

    def start_drug(
        self,
        drug: Drug,
        amount: Amount,
        purpose: Purpose,
        at: datetime | None,
        confirming: Course | None = None,
    ) -> None:
        """`at` is None for now. To confirm a course corrects what release 1.0 had noted of it."""
        self._refuse_the_future(at)
        started = DrugStarted(drug, purpose, amount)
        if confirming is None:
            case = self._case()
            # A drug for another illness is still taken if this case is withdrawn.
            is_for_it = purpose is not Purpose.OTHER_ILLNESS
            self._visit.add(started, self._now, case if is_for_it else "", observed_at=at)
            return
        first, *repeats = confirming.starts
        self._visit.add(started, self._now, observed_at=at, replaces=first)
        self.retract(repeats)

    def stop_drug(self, course: Course, at: datetime | None) -> None:
        self._refuse_the_future(at)
        if at and at < course.began_at:
            raise Refusal(_("That is before the drug was recorded as begun."))
        for start in course.starts:
            self._visit.add(DrugStopped(start.id), self._now, start.case, observed_at=at)

    def retract(self, entries: Sequence[AnyEntry]) -> None:
        for entry in entries:
            self._visit.retract(entry, self._now)

    def can_end(self, entries: Sequence[AnyEntry]) -> bool:
        """Whether they may have been true and be over now. A lasting fact is only retracted."""
        return all(map(self._can_end, entries))

    def end(self, entries: Sequence[AnyEntry]) -> None:
        for entry in entries:
            if isinstance(entry.value, ConditionPresent):
                self._visit.add(ConditionsAbsent(frozenset({entry.value.condition})), self._now)
            else:
                self._visit.add(DrugStopped(entry.id), self._now, entry.case)

    def _can_end(self, entry: AnyEntry) -> bool:
        if isinstance(entry.value, ConditionPresent):
            denial = self._facts().last_denied(entry.value.condition)
            has_ended = denial is not None and can_end_on(entry, denial.observed_at)
            return can_end_on(entry, self._now) and not has_ended
        is_a_drug = isinstance(entry.value, Medicine | DrugStarted)
        return is_a_drug and not self._patient.chart().stopped_at(entry)

    def _refuse_the_future(self, at: datetime | None) -> None:
        if at and at > self._now:
            raise Refusal(_("That time is in the future."))

    def _facts(self) -> Facts:
        return Facts(self._patient.chart(), self._now)

    def _case(self) -> str:
        self._patient.start(self._kind, self._now)
        return self._patient.case(self._kind)


def usual_unit(drug: Drug | None) -> Literal["mg", "IU"]:
    """Enoxaparin's label gives both, and the other heparins' only units."""
    in_units = (HEPARINS - {Drug.ENOXAPARIN}) | {Drug.DANAPAROID}
    return "IU" if drug in in_units else "mg"


def usual_amount(drug: Drug | None, purpose: Purpose) -> Amount | None:
    """The label's first dose, where the app knows it."""
    if (
        drug is None
        or drug not in REGIMENS
        or purpose in (Purpose.PROPHYLAXIS, Purpose.OTHER_ILLNESS)
    ):
        return None
    return Amount(Decimal(REGIMENS[drug].loading.mg))

"""What the chart knows about each question on a form, and whether it counts without being asked."""

from typing import Any

from msgspec import Struct

from dvt_desktop.chart.chart import Case
from dvt_desktop.chart.conditions import Condition
from dvt_desktop.chart.entries import AnyEntry, Entry
from dvt_desktop.chart.facts import Facts
from dvt_desktop.chart.lifetimes import NO_LASTS, RESULT_BEARS_ON_OTHER_CASES
from dvt_desktop.chart.values import Purpose, VisitAnswers
from dvt_desktop.core.answers import Answer
from dvt_desktop.review.background import Background
from dvt_desktop.review.pathway import AnyPathway


class Known(Struct, frozen=True):
    value: Any
    entries: tuple[AnyEntry, ...]  # all that say so, oldest first
    counts: bool  # otherwise it is only offered

    @property
    def overrides(self) -> bool:
        """A "yes" counts even against a "no" on the form, until it is retracted."""
        return self.value is Answer.YES


class Knowledge:
    """The chart as one visit of a case reads it."""

    def __init__(self, background: Background, case: Case, visit: Entry[VisitAnswers]) -> None:
        self._background, self._case, self._visit = background, case, visit
        self._facts = Facts(background.chart, visit.observed_at, of_that_day=True)

    def answers(self, pathway: AnyPathway) -> dict[str, Known]:
        """By the questions' keys."""
        known = {}
        for key, conditions in pathway.implied_by.items():
            if entries := [e for condition in conditions for e in self._present(condition)]:
                known[key] = Known(Answer.YES, tuple(entries), counts=True)
        for key, condition in pathway.same_as.items():
            if entries := self._present(condition):
                known[key] = Known(Answer.YES, tuple(entries), counts=True)
            elif denial := self._facts.last_denied(condition):
                known[key] = Known(Answer.NO, (denial,), self._facts.is_answered(condition))
        if sex := self._facts.last_answer("sex"):
            known["sex"] = Known(self._facts.sex, (sex,), counts=True)
        age = self._facts.last_answer("age")
        if age and self._visit.observed_at < age.observed_at + NO_LASTS:
            known["age"] = Known(age.value.answers["age"], (age,), counts=True)
        return known

    def alerts(self, pathway: AnyPathway) -> dict[str, Known]:
        """The alerts that stand whatever is ticked."""
        return {
            alert: Known(Answer.YES, tuple(entries), counts=True)
            for alert, condition in pathway.alert_conditions.items()
            if (entries := self._present(condition))
        }

    def _present(self, condition: Condition) -> list[AnyEntry]:
        if condition is Condition.ANTICOAGULATED:
            return [*self._background.unnamed_anticoagulant(self._facts), *self._earlier_drugs()]
        entries: list[AnyEntry] = [*self._facts.present(condition)]
        if condition in (Condition.PREVIOUS_DVT, Condition.PREVIOUS_VTE):
            # A more recent clot belongs to this illness, and counts as a result instead.
            before = self._case.opened_at - RESULT_BEARS_ON_OTHER_CASES
            entries += [
                clot.entry
                for clot in self._background.clots
                if clot.found_at < before
                and (clot.is_in_a_leg or condition is Condition.PREVIOUS_VTE)
            ]
        return entries

    def _earlier_drugs(self) -> list[AnyEntry]:
        """The starts of what was being taken before this illness. An interim dose is not that."""
        case, visit = self._case, self._visit
        day, opened = visit.observed_at.date(), case.opened_at
        clots = self._background.clots_to_treat(opened)
        had_a_clot = any(clot.found_at.date() < opened.date() for clot in clots)
        starts: list[AnyEntry] = []
        for course in self._background.courses:
            if course.began_at.date() > day or (course.ended_at and course.ended_at.date() <= day):
                continue
            first, is_treatment = course.starts[0], course.purpose is Purpose.TREATMENT
            if course.purpose is Purpose.OTHER_ILLNESS:
                told_here = course.is_only_listed or first.visit == visit.visit
                is_earlier = told_here or course.began_at <= visit.observed_at
            elif first.case == case.id or course.began_at >= opened:
                is_earlier = False
            elif had_a_clot:  # then an interim drug has become its treatment
                is_earlier = is_treatment or course.purpose is Purpose.INTERIM
            else:
                is_earlier = is_treatment and course.began_at.date() < opened.date()
            starts += course.starts if is_earlier else ()
        return starts

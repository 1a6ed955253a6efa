"""The entries that one record of release 1.0 becomes.

Each has an id that is derived from its revision, and later revisions only correct earlier ones. So
an older backup of the record gives entries that can be added to these without doing harm.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from dvt_desktop.chart.chart import Chart
from dvt_desktop.chart.entries import AnyEntry, Entry, derived_id
from dvt_desktop.chart.lifetimes import SIX_MONTHS
from dvt_desktop.chart.values import (
    Advised,
    DDimerResult,
    Decided,
    DrugStarted,
    DrugStopped,
    FollowUpCarriedOver,
    Identity,
    Note,
    Papers,
    Purpose,
    ResultShared,
    Retraction,
    SamePatient,
    ScanResult,
    Status,
    StatusChanged,
    Value,
)
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.scans import Scan
from dvt_desktop.records.version_1 import answers
from dvt_desktop.records.version_1.answers import OldForm
from dvt_desktop.records.version_1.stored import (
    STATUS_AFTER,
    Action,
    Consultation,
    Revision,
    SavedCase,
)
from dvt_desktop.review import forms
from dvt_desktop.review.pathway import AnyPathway
from dvt_desktop.review.results import points_to_a_clot

# An assumption. Today's stricter rules reopen only a case that was settled more recently than this.
_SETTLED_FOR_GOOD = timedelta(days=14)
_TICK = timedelta(microseconds=1)
_UNNAMED_STEP = "earlier_advice"


class CaseEntries:
    """The record's id is both that of its case and that of a patient of its own."""

    def __init__(
        self, case: SavedCase, pathway: AnyPathway, now: datetime, others: Sequence[AnyEntry] | None
    ) -> None:
        """`others` are the entries of the patient's other records, from which it may have copied.

        A copied result or dose that none of them holds is its own. With None, it is left out.
        """
        self.entries: list[AnyEntry] = []
        self._case, self._id, self._pathway = case, case.record.id, pathway
        self._others, self._others_standing = others, Chart(others or ())
        self._is_over, self._over_at = self._is_dosing_over(now)
        self._held: dict[str, AnyEntry] = {}  # the last entry for each place on the form
        self._form: OldForm | None = None
        self._started_from: Mapping[str, Any] = {}
        self._visit = ""
        for revision in case.revisions:
            self._take(revision)
        self._settle_doses()
        self._carry_over_follow_up(now)
        self._take_events()

    def _take(self, revision: Revision) -> None:
        saved, before = revision.saved, self._form
        self._revision, self._form = revision, OldForm(saved, self._pathway)
        self._keep_time(revision, before)
        step = _step(saved)
        self._add("papers", Papers(Raw(revision.json)), at=self._recorded)
        advised = Advised(step, saved.next_step, saved.physician_suspects, saved.system_positive)
        self._add("advised", advised, at=self._recorded)
        self._put("identity", Identity(saved.visit.patient), in_case=False)
        self._put("note", Note(saved.visit.notes) if saved.visit.notes else None)
        for allergy in answers.allergies(saved):  # none is ever taken back
            self._put(repr(allergy), allergy, in_case=False)
        self._take_answers(self._form, step)
        self._take_lasting("risk ", answers.bleeding_risks(saved))
        self._take_lasting("drug ", self._doses(saved))
        self._take_lasting("result ", self._results(self._form))

    def _keep_time(self, revision: Revision, before: OldForm | None) -> None:
        """Each revision comes after the last, even within one second or with a clock put back."""
        visit = revision.saved.visit
        earliest = [self._recorded + _TICK] if before else []
        tick = revision.order % 1_000_000 * _TICK
        self._recorded: datetime = max([revision.at + tick, *earliest])
        self._observed = self._recorded
        if before is None or visit.returned_at != before.saved.visit.returned_at:
            began = visit.returned_at if before and visit.returned_at else visit.seen_at
            self._observed = min(self._recorded, max([began + tick, *earliest]))
            self._visit = derived_id(self._id, revision.source, "visit")
            self._started_from = self._standing_after(before)

    def _standing_after(self, before: OldForm | None) -> dict[str, Any]:
        pathway, standing = self._pathway, self._pathway.answers_type()
        if before:
            with suppress(*answers.UNREADABLE_ANSWER):
                result = pathway.result_of(before.answers, pathway.clinic.laboratory)
                standing = pathway.on_return(result)
        return forms.starting_values(pathway, standing)

    def _take_answers(self, form: OldForm, step: str) -> None:
        """An answer that was filled in from another form puts no fact on the chart.

        The case's score rested on it, so it stays among the answers, unless it was another case's
        caution. The review finds those at their source.
        """

        def values(leaving_out: frozenset[str]) -> dict[str, Value]:
            given, laboratory = form.given(leaving_out), self._pathway.clinic.laboratory
            return forms.chart_values(self._pathway, given, self._started_from, laboratory)

        saved = form.saved
        found = values(saved.carried) | {forms.ANSWERS: values(saved.heeded)[forms.ANSWERS]}
        if step and saved.visit.decision:
            found["decided"] = Decided(step, saved.visit.decision, saved.visit.departure_reason)
        for name in dict.fromkeys([*found, *self._names(self._visit)]):
            self._put(self._visit + name, found.get(name))

    def _take_lasting(self, group: str, values: Mapping[str, Value]) -> None:
        """For what stayed on the form from visit to visit.

        A change on the same day was a correction. A later one cancels nothing but a reassurance.
        """
        for name in dict.fromkeys([*values, *self._names(group)]):
            value, held = values.get(name), self._held.get(group + name)
            if held and held.value != value and not self._corrects(held, value, name):
                del self._held[group + name]
            self._put(group + name, value)

    def _corrects(self, held: AnyEntry, value: Value | None, name: str) -> bool:
        old = held.value
        if isinstance(old, ResultShared) or (value and _finding(old) == _finding(value)):
            return True
        is_a_result = isinstance(old, DDimerResult | ScanResult)
        if is_a_result and value is None and not points_to_a_clot(held.value, None):
            return True
        if held.visit != self._visit and self._form and self._form.is_retested(name):
            return False
        return held.visit == self._visit or held.recorded_at.date() == self._recorded.date()

    def _results(self, form: OldForm) -> dict[str, Value]:
        held = self._held.get(f"result {forms.D_DIMER}")
        earlier = held.value if held and isinstance(held.value, DDimerResult) else None
        laboratory = earlier.laboratory if earlier else self._pathway.clinic.laboratory
        found: dict[str, Value] = {}
        for key, result in form.results(laboratory).items():
            is_elsewhere = self._others is None or _matching(self._others, result)
            if key in form.saved.carried and is_elsewhere:
                for source in _matching(self._others_standing.entries, result)[-1:]:
                    found[key] = ResultShared(source.id)
            elif isinstance(result, DDimerResult) and earlier and earlier.result == result.result:
                # A return visit asked again about the dose, but the sample was the same.
                is_unanswered = result.after_dose is Answer.UNKNOWN
                found[key] = (
                    replace(result, after_dose=earlier.after_dose) if is_unanswered else result
                )
            else:
                found[key] = result
        return found

    def _doses(self, saved: Consultation) -> dict[str, DrugStarted]:
        """A copied dose becomes this case's own if it outlasts the case in which it was typed."""
        doses = answers.typed_doses(saved)
        if not answers.is_dose_carried(saved):
            return doses
        if self._others is None or self._is_over:
            return {}
        taken = {
            e.value.drug for e in self._others_standing.of(DrugStarted) if e.value.is_unconfirmed
        }
        return {k: dose for k, dose in doses.items() if dose.drug not in taken}

    def _is_dosing_over(self, now: datetime) -> tuple[bool, datetime]:
        """Whether its clot was ruled out or excluded, or it was closed long ago; and when."""
        record, last = self._case.record, self._case.revisions[-1]
        closed = [event.at for event in self._case.events if event.action is Action.CLOSED]
        is_closed = record.status is Status.CLOSED and bool(closed)
        if is_closed and closed[-1] < now - SIX_MONTHS:
            return True, closed[-1]
        # To exclude an embolism does not undo a clot that the lung's form recorded in a leg.
        scans = last.saved.answers.get("scans")
        in_a_leg = isinstance(scans, dict) and scans.get("leg_ultrasound") == Scan.POSITIVE
        if record.outcome is Answer.YES or in_a_leg:
            return False, now
        if _step(last.saved) == "ruled_out":
            return True, last.at
        return (True, closed[-1]) if is_closed and record.outcome is Answer.NO else (False, now)

    def _settle_doses(self) -> None:
        is_treatment = self._case.record.outcome is Answer.YES or any(
            _step(revision.saved) == "treat" for revision in self._case.revisions[-1:]
        )
        for start in Chart(self.entries).of(DrugStarted):
            if start.value.is_unconfirmed and (is_treatment or self._is_over):
                purpose = Purpose.TREATMENT if is_treatment else Purpose.INTERIM
                value = replace(start.value, purpose=purpose, is_unconfirmed=not self._is_over)
                settled = replace(
                    start,
                    id=derived_id(start.id, str(purpose), self._is_over),
                    value=value,
                    replaces=start.id,
                )
                self.entries.append(settled)
                if self._is_over:
                    at = max(self._over_at, self._recorded)
                    self._add(f"stop {settled.id}", DrugStopped(settled.id), at=at)

    def _carry_over_follow_up(self, now: datetime) -> None:
        """Also for a closed case, which may be reopened."""
        record = self._case.record
        is_owed = not record.next_step or record.due is not None
        is_carried = is_owed or self._recorded < now - _SETTLED_FOR_GOOD
        # An older backup gives this entry for an earlier revision, so each replaces the one before.
        replaces = ""
        for revision in self._case.revisions:
            self._revision = revision
            holds = is_carried and revision is self._case.revisions[-1]
            value = FollowUpCarriedOver(is_owed, record.due) if holds else Retraction()
            replaces = self._add("follow-up", value, self._recorded, replaces).id

    def _take_events(self) -> None:
        first, old_id = self.entries[0], self._case.record.patient_id
        at = first.recorded_at
        # A join counts only if the other patient has an entry, so the old id is joined to itself.
        self.entries.append(Entry(derived_id(old_id), old_id, SamePatient(old_id), at, at))
        # Whose record it was before each move is not known, so those joins lead nowhere.
        join: AnyEntry = Entry(
            derived_id(self._id, "join"), self._id, SamePatient(self._id), at, at
        )
        for place, event in enumerate(self._case.events):
            at = max(event.at, at + _TICK)
            entry: AnyEntry = Entry(
                derived_id(self._id, place, event.at.isoformat()),
                self._id,
                Retraction(),
                at,
                at,
                author=event.author,
            )
            if status := STATUS_AFTER.get(event.action):
                change = StatusChanged(status, event.outcome, event.diagnosis, event.reason)
                self.entries.append(replace(entry, value=change, case=self._id))
                continue
            self.entries.append(join)
            entry = replace(entry, replaces=join.id)
            if event.action is Action.SEPARATED:
                self.entries.append(entry)
                entry = replace(entry, id=derived_id(entry.id), author="")
            join = replace(entry, value=join.value)
        self.entries.append(replace(join, value=SamePatient(old_id)))

    def _names(self, group: str) -> list[str]:
        return [place.removeprefix(group) for place in self._held if place.startswith(group)]

    def _put(self, place: str, value: Value | None, in_case: bool = True) -> None:
        """Corrects what the place held, or with None retracts it."""
        held = self._held.pop(place, None)
        if held and held.value == value:
            self._held[place] = held
        elif held or value:
            replaces, at = (held.id, held.observed_at) if held else ("", None)
            entry = self._add(place, value or Retraction(), at, replaces, in_case)
            if value:
                self._held[place] = entry

    def _add(
        self,
        name: str,
        value: Value,
        at: datetime | None = None,
        replaces: str = "",
        in_case: bool = True,
    ) -> AnyEntry:
        entry = Entry(
            derived_id(self._id, self._revision.source, name),
            self._id,
            value,
            at or self._observed,
            self._recorded,
            self._id if in_case else "",
            self._visit,
            self._revision.author,
            replaces=replaces,
        )
        self.entries.append(entry)
        return entry


def _step(saved: Consultation) -> str:
    return (saved.visit.advised_step or _UNNAMED_STEP) if saved.next_step else ""


def _finding(value: Value) -> object:
    """What a result found, whatever was said about it."""
    if isinstance(value, DDimerResult):
        return value.result
    return (value.scan, value.finding) if isinstance(value, ScanResult) else value


def _matching(entries: Sequence[AnyEntry], result: Value) -> list[AnyEntry]:
    return [entry for entry in entries if _finding(entry.value) == _finding(result)]

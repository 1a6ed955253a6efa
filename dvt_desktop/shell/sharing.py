"""What one assessment of a patient tells the others, from the desk or from the records."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop import registry
from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import are_different_drugs
from dvt_desktop.core.cautions import CLOT_FOUND, Cautions, Clot
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.language import _
from dvt_desktop.core.questions import ANTICOAGULATED
from dvt_desktop.documents.reminders import Other
from dvt_desktop.system import clock
from dvt_desktop.widgets.assessment_page import AssessmentPage
from dvt_desktop.widgets.carry_over import Offer

Page = AssessmentPage[Any, Any]

# Assumptions: how long each of these in a saved consultation bears on the patient's others.
_URGENCY_LASTS = timedelta(days=1)  # and a dose that was then stopped
_RESULTS_LAST = timedelta(days=14)  # and a dose, and a reason to fear bleeding
_TREATMENT_LASTS = timedelta(days=183)  # for a confirmed clot; NICE NG158's least is 3 months


class SavedCase(Struct, frozen=True):
    consultation: Consultation
    outstanding: str  # as Follow-up lists it; empty if nothing is
    outcome: Answer
    is_on_desk: bool


def share(started: Sequence[Page], readers: Sequence[Page], on_file: Sequence[SavedCase]) -> None:
    """Brings each page up to date with the others. Where they differ, the last started one wins."""
    now = clock.now()
    saved = [(case, _still_standing(case, now)) for case in on_file if not case.is_on_desk]
    for page in (*readers, *readers):  # what a page takes can change what it tells the others
        _carry(page, [other for other in started if other is not page], saved, now)
    filed = [_on_file(case, cautions, now) for case, cautions in saved]
    live = {page: _on_the_desk(page, on_file, now) for page in started if len(readers) > 1}
    for page in readers:
        others = [*filed, *(other for source, other in live.items() if source is not page)]
        others.sort(key=lambda other: (other.advice and other.advice.due) or now)
        news = [_news_to(page, other) for other in others]
        page.use_others(tuple(other for other in news if other.advice or other.facts))


def _still_standing(case: SavedCase, now: datetime) -> Cautions:
    saved, cautions = case.consultation, case.consultation.cautions
    # To exclude an embolism does not undo a leg scan that was entered on the lung's page.
    beside_the_question = cautions.positive_leg_scan and saved.kind != registry.MAIN_KIND
    if cautions.clot and case.outcome is Answer.YES:
        cautions = replace(cautions, clot=Clot.FOUND)
    elif cautions.clot and case.outcome is Answer.NO and not beside_the_question:
        cautions = replace(cautions, clot=Clot.RULED_OUT, positive_leg_scan=False)
    age = now - saved.visit.latest
    if age < _RESULTS_LAST:
        return cautions
    is_treated = cautions.clot is Clot.FOUND and age < _TREATMENT_LASTS
    if is_treated or (cautions.clot is Clot.SOUGHT and case.outstanding):
        drug, time = cautions.interim_drug, cautions.interim_time
        return Cautions(cautions.clot, interim_drug=drug, interim_time=time)
    return Cautions()


def _news_to(page: Page, other: Other) -> Other:
    """What the page has taken over is said again only for its date."""
    here, there = page.all_it_knows(), other.cautions
    is_dated = other.advised_on is not None
    if not (is_dated and "d_dimer" in page.carries):
        there = replace(there, positive_d_dimer=None)
    if not here.may_have_a_clot:
        there = replace(there, prophylaxis=False)
    elif there.prophylaxis:  # the sheet must not advise injections beside a treatment dose
        other = replace(other, patient_step="")
    if not is_dated and there.dose == here.dose and (here.clot is Clot.FOUND or other.advice):
        there = replace(there, clot=None, interim_drug="", interim_time="")
    return replace(
        other,
        cautions=replace(there, bleeding_risks=there.bleeding_risks - here.bleeding_risks),
        is_another_drug=other.cautions.clot is not Clot.RULED_OUT
        and are_different_drugs(here.interim_drug, other.cautions.interim_drug),
    )


def _carry(
    page: Page, beside: list[Page], saved: list[tuple[SavedCase, Cautions]], now: datetime
) -> None:
    shared: dict[str, Any] = {}
    heed: dict[str, Any] = {}
    on_record: set[str] = set()
    for case, cautions in reversed(saved):  # the newest last
        consultation = case.consultation
        on_record |= {*consultation.cautions.answers(), *cautions.answers()}
        age = now - consultation.visit.latest
        if age >= (_URGENCY_LASTS if cautions.clot is Clot.RULED_OUT else _RESULTS_LAST):
            cautions = replace(cautions, interim_drug="", interim_time="")  # it is only named
        if consultation.kind == page.kind:  # its tests were for another complaint
            cautions = replace(cautions, positive_d_dimer=None, positive_leg_scan=False)
        heed |= cautions.answers()
        is_earlier = consultation.visit.latest.date() < now.date()
        if cautions.clot is Clot.FOUND and is_earlier and not page.is_return_visit():
            heed[ANTICOAGULATED.key] = Answer.YES  # a new episode, most likely under treatment
    for other in beside:
        shared |= other.shared_answers()
        heed |= other.cautions().answers()
    on_record.update(heed)
    if CLOT_FOUND in on_record:
        on_record.add(ANTICOAGULATED.key)
    page.carry_in(Offer(shared, heed, frozenset(on_record)))


def _on_the_desk(page: Page, on_file: Sequence[SavedCase], now: datetime) -> Other:
    cautions = page.cautions()
    if page.is_return_visit() and not page.advice:
        # A case that is continued has no advice until the alerts are answered: its last stands.
        for case in on_file:
            if case.is_on_desk and case.consultation.kind == page.kind:
                return _on_file(case, cautions, now)
    advice = page.advice if page.advice and page.advice.due else None
    return Other(
        _(registry.KINDS[page.kind]),
        advice,
        page.consultation("").patient_step if advice else "",
        cautions,
    )


def _on_file(case: SavedCase, cautions: Cautions, now: datetime) -> Other:
    saved = case.consultation
    advised_at = saved.visit.advised_at
    urgency = saved.urgency if saved.urgency and now - advised_at < _URGENCY_LASTS else Urgency.TEST
    return Other(
        _(registry.KINDS[saved.kind]),
        Advice(urgency, case.outstanding, saved.reason, due=saved.due)
        if case.outstanding
        else None,
        saved.patient_step,
        cautions,
        advised_at.date() if advised_at.date() < now.date() else None,
    )

"""What one assessment of a patient tells the others, from the desk or from the records."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from msgspec import Struct

from dvt_desktop import registry
from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import OTHER_CLOT
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.language import _
from dvt_desktop.documents.reminders import Outstanding
from dvt_desktop.system import clock
from dvt_desktop.widgets.assessment_page import AssessmentPage

Page = AssessmentPage[Any, Any]
_URGENCY_LASTS = timedelta(days=1)  # an assumption; after it, an open emergency is only a reminder


class OpenCase(Struct, frozen=True):
    """A saved consultation with something outstanding."""

    consultation: Consultation
    step: str  # as Follow-up lists it
    is_on_desk: bool


def share(started: Sequence[Page], opening: Page | None, on_file: Sequence[OpenCase]) -> None:
    """Brings each page up to date with the others. Where they differ, the last started one wins."""
    readers = dict.fromkeys([*started, *([opening] if opening else [])])
    clots = {
        case.consultation.kind
        for case in on_file
        if case.consultation.needs_anticoagulant and not case.is_on_desk
    }
    for page in readers:
        shared: dict[str, Any] = {}
        for other in started:
            if other is not page:
                shared |= other.shared_answers()
        if clots - {page.kind}:
            shared[OTHER_CLOT.key] = Answer.YES
        page.carry_in(shared)

    live = {
        page.kind: _on_the_desk(page)
        for page in started
        if page.advice and page.advice.due and len(readers) > 1
    }
    # A case that is continued has no advice until the alerts are answered: its last still stands.
    waiting = {page.kind for page in started if page.is_return_visit() and not page.advice}
    for page in readers:
        beside = [outstanding for kind, outstanding in live.items() if kind != page.kind]
        saved = [
            _on_file(case)
            for case in on_file
            if not case.is_on_desk or case.consultation.kind in waiting - {page.kind}
        ]
        page.use_others((*beside, *saved))


def _on_the_desk(page: Page) -> Outstanding:
    assert page.advice is not None
    name = _(registry.KINDS[page.kind])
    return Outstanding(name, page.advice, page.consultation("").patient_step)


def _on_file(case: OpenCase) -> Outstanding:
    saved, now = case.consultation, clock.now()
    advised_at = saved.visit.advised_at
    is_fresh = now - advised_at < _URGENCY_LASTS
    return Outstanding(
        _(registry.KINDS[saved.kind]),
        Advice(
            saved.urgency if saved.urgency and is_fresh else Urgency.TEST, case.step, saved.reason
        ),
        saved.patient_step,
        advised_at.date() if advised_at.date() < now.date() else None,
    )

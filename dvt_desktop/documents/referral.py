"""The referral letter: what a colleague needs before the patient arrives."""

from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.dates import deadline_text
from dvt_desktop.core.document import Block, Callout, Document, Facts, Heading, Signature, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Decision, Visit
from dvt_desktop.documents.parts import decision_text, patient_document

_BLANK = "_" * 28


def referral_letter(
    request: str,
    advice: Advice,
    findings: list[Block],
    dose: str | None,  # None where no dose is in question
    visit: Visit,
    clinic: Clinic,
    bleeding_risks: str = "",
) -> Document:
    """What was not entered is said to be so, with room to write it in: it never reads as "none"."""
    unknown = f"{_('Not recorded')}: {_BLANK}"
    safety = [
        (_("Allergies"), visit.allergies or unknown),
        *([] if dose is None else [(_("Dose given"), dose or unknown)]),
        (_("Patient's phone"), visit.patient.phone or unknown),
        (_("Call us back on"), clinic.phone or _BLANK),
    ]
    if bleeding_risks:
        safety.insert(0, (_("Bleeding check: yes to"), bleeding_risks))
    if visit.decision is Decision.DEPARTS:
        safety.insert(0, (_("Decision"), decision_text(visit)))
    blocks: list[Block] = [
        Callout(
            _urgency(advice), request, advice.reason, alarm=advice.urgency is Urgency.EMERGENCY
        ),
        Heading(_("Before you treat")),
        Facts(tuple(safety)),
        *findings,
    ]
    if visit.notes:
        blocks += [Heading(_("Notes")), Text(visit.notes)]
    blocks.append(Signature(visit.physician, _("Physician's signature")))
    return patient_document(_("Referral letter"), visit, clinic, blocks)


def _urgency(advice: Advice) -> str:
    if advice.urgency is Urgency.EMERGENCY:
        return _("Emergency")
    if advice.urgency is Urgency.TODAY:
        return _("Urgent: today")
    if advice.due is None:
        return _("Routine")
    return _("Needed by {moment}").format(moment=deadline_text(advice.due))

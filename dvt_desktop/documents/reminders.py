"""What an assessment's own advice cannot know: that it is late, or that another has more to say."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.anticoagulation import BLEEDING_CHECK
from dvt_desktop.core.cautions import Cautions, Clot
from dvt_desktop.core.dates import day_text, deadline_text
from dvt_desktop.core.document import Callout, Document
from dvt_desktop.core.language import _


class Other(Struct, frozen=True):
    """Another assessment of the same patient."""

    assessment: str
    advice: Advice | None  # if it is outstanding
    patient_step: str
    cautions: Cautions  # as far as the page that reads them does not show them itself
    advised_on: date | None = None  # unless that is today: its "now" may be long past
    is_another_drug: bool = False  # than the one on the page that reads it

    @property
    def source(self) -> str:
        day = self.advised_on
        return f"{self.assessment}, {day_text(day)}" if day else self.assessment

    @property
    def facts(self) -> str:
        known, facts = self.cautions, []
        if known.positive_d_dimer:
            facts.append(_("The D-dimer was positive."))
        if known.clot is Clot.FOUND:
            facts.append(
                _("The leg ultrasound was positive.")
                if known.positive_leg_scan
                else _("A clot was confirmed.")
            )
        if known.dose:
            facts.append(_("Anticoagulant given: {dose}.").format(dose=known.dose))
        elif known.clot is Clot.FOUND:
            facts.append(_("Before any dose, ask which anticoagulant the patient takes."))
        if known.prophylaxis:
            facts.append(_("Stop any prophylactic heparin before a treatment dose."))
        if risks := [_(q.label) for q in BLEEDING_CHECK if q.key in known.bleeding_risks]:
            facts.append(_("Risk of bleeding: {risks}.").format(risks="; ".join(risks)))
        return " ".join(facts)

    @property
    def urgency(self) -> Urgency | None:
        return self.advice.urgency if self.advice else None


Others = Sequence[Other]
_PRESSING = (Urgency.EMERGENCY, Urgency.TODAY)


def warnings(
    advice: Advice | None, earlier_emergency: str, others: Others, now: datetime
) -> dict[str, str]:
    """By their titles."""
    if advice and advice.urgency is Urgency.EMERGENCY:
        return {}
    found = {}
    if earlier_emergency:
        text = _("The last visit was an emergency: {reason} Check that it was dealt with.")
        found[_("Caution")] = text.format(reason=earlier_emergency)
    if any(other.is_another_drug for other in others):
        found[_("Dose given")] = _(
            "Two different anticoagulants are on record. Check which is taken: never both."
        )
    if advice and advice.due and advice.due < now:  # or it would read as an appointment
        text = _("This was due by {moment}. If it has not been done, it should be done today.")
        found[_("Overdue")] = text.format(moment=deadline_text(advice.due))
    return found


def emergency_among(others: Others) -> Advice | None:
    for other in others:
        if (advice := other.advice) and advice.urgency is Urgency.EMERGENCY:
            reason = f"{other.source} — {advice.reason}"
            return Advice(advice.urgency, advice.headline, reason, _facts(others))
    return None


def also_outstanding(others: Others) -> tuple[str, ...]:
    also = _("Also outstanding, in {assessment}: {advice}.")
    lines = (also.format(assessment=o.source, advice=o.advice.headline) for o in others if o.advice)
    return (*lines, *_facts(others))


def beside_others(own: Advice, others: Others) -> Advice:
    """No page may reassure while another has found an emergency in the same patient."""
    emergency = emergency_among(others)
    if emergency and own.urgency is not Urgency.EMERGENCY:
        alone = _("The emergency comes first. On its own, this page would say: {advice}. {reason}")
        actions = () if own.urgency is Urgency.ROUTINE else own.actions
        aside = alone.format(advice=own.headline, reason=own.reason)
        return replace(emergency, actions=(aside, *emergency.actions, *actions), doses=own.doses)
    also = also_outstanding(others)
    if own.urgency is Urgency.ROUTINE and also:  # then it is not an all-clear
        return replace(own, urgency=Urgency.TEST, actions=(*also, *own.actions))
    return replace(own, actions=(*own.actions, *also))


def with_reminders(
    documents: dict[str, Document], own: Advice, others: Others, warned: Mapping[str, str]
) -> dict[str, Document]:
    """In another's emergency, a sheet of its own would only mislead."""
    outranked = emergency_among(others) is not None and own.urgency is not Urgency.EMERGENCY
    reminded = {}
    for name, document in documents.items():
        is_sheet = name == "patient_sheet"
        if is_sheet and outranked:
            continue
        word = _for_the_patient if is_sheet else _for_a_physician
        told = [other for other in others if other.advice or not is_sheet]
        # What cannot wait opens the paper. The rest follows the paper's own message.
        blocks = list(document.blocks)
        after = 1 + next(i for i, block in enumerate(blocks) if isinstance(block, Callout))
        if outranked and name == "referral":  # or it would give the hospital two urgencies
            blocks[after - 1] = replace(blocks[after - 1], label=_("Besides the emergency above"))
        later = [other for other in told if other.urgency not in _PRESSING]
        blocks[after:after] = map(word, later) if is_sheet or len(later) < 2 else [_in_one(later)]
        pressing = [word(other) for other in told if other.urgency in _PRESSING]
        opening = (*pressing, *(Callout(title, text) for title, text in warned.items()))
        reminded[name] = replace(document, blocks=(*opening, *blocks))
    return reminded


def _facts(others: Others) -> tuple[str, ...]:
    return tuple(f"{other.source} — {other.facts}" for other in others if other.facts)


def _for_a_physician(other: Other) -> Callout:
    label = _("Also for this patient: {assessment}").format(assessment=other.source)
    if other.advice is None:
        return Callout(label, "", other.facts)
    alarm = other.urgency is Urgency.EMERGENCY
    text = f"{other.advice.reason} {other.facts}".strip() if alarm else other.facts
    return Callout(label, other.advice.headline, text, alarm=alarm)


def _in_one(others: Others) -> Callout:
    """A box for each would push the report onto a second page."""
    return Callout(_("Also for this patient"), "", items=also_outstanding(others))


def _for_the_patient(other: Other) -> Callout:
    label = _("From another check: {assessment}").format(assessment=other.source)
    if not other.patient_step:
        return Callout(label, _("Ask your doctor what is still to be done."))
    check = _("Ask your doctor whether this still applies.") if other.advised_on else ""
    return Callout(label, other.patient_step, check, alarm=other.urgency is Urgency.EMERGENCY)

"""What an assessment's own advice cannot know: that it is late, or that another has more to say."""

from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.dates import day_text, deadline_text
from dvt_desktop.core.document import Callout, Document
from dvt_desktop.core.language import _


class Outstanding(Struct, frozen=True):
    """What another assessment of the same patient still calls for."""

    assessment: str
    advice: Advice
    patient_step: str
    advised_on: date | None = None  # unless that is today: its "now" may be long past

    @property
    def source(self) -> str:
        day = self.advised_on
        return f"{self.assessment}, {day_text(day)}" if day else self.assessment


Others = Sequence[Outstanding]
_PRESSING = (Urgency.EMERGENCY, Urgency.TODAY)


def overdue_text(advice: Advice, now: datetime) -> str:
    """Or a deadline in the past would read as an appointment."""
    if advice.due is None or now <= advice.due or advice.urgency is Urgency.EMERGENCY:
        return ""
    return _("This was due by {moment}. If it has not been done, it should be done today.").format(
        moment=deadline_text(advice.due)
    )


def emergency_among(others: Others) -> Advice | None:
    for other in others:
        if (advice := other.advice).urgency is Urgency.EMERGENCY:
            return Advice(advice.urgency, advice.headline, f"{other.source} — {advice.reason}")
    return None


def also_outstanding(others: Others) -> tuple[str, ...]:
    also = _("Also outstanding, in {assessment}: {advice}.")
    return tuple(also.format(assessment=o.source, advice=o.advice.headline) for o in others)


def beside_others(own: Advice, others: Others) -> Advice:
    """No page may reassure while another has found an emergency in the same patient."""
    emergency = emergency_among(others)
    if emergency is None or own.urgency is Urgency.EMERGENCY:
        return replace(own, actions=(*own.actions, *also_outstanding(others)))
    alone = _("The emergency comes first. On its own, this page would say: {advice}. {reason}")
    actions = () if own.urgency is Urgency.ROUTINE else own.actions
    aside = alone.format(advice=own.headline, reason=own.reason)
    return replace(emergency, actions=(aside, *actions), doses=own.doses)


def with_reminders(
    documents: dict[str, Document], own: Advice, others: Others, now: datetime
) -> dict[str, Document]:
    """In another's emergency, a sheet of its own would only mislead."""
    overdue = [Callout(_("Overdue"), text)] if (text := overdue_text(own, now)) else []
    outranked = emergency_among(others) is not None and own.urgency is not Urgency.EMERGENCY
    # What cannot wait opens the paper. The rest follows the paper's own message.
    pressing = [other for other in others if other.advice.urgency in _PRESSING]
    later = [other for other in others if other not in pressing]
    reminded = {}
    for name, document in documents.items():
        is_sheet = name == "patient_sheet"
        if is_sheet and outranked:
            continue
        word, blocks = _for_the_patient if is_sheet else _for_a_physician, list(document.blocks)
        after = 1 + next(i for i, block in enumerate(blocks) if isinstance(block, Callout))
        blocks[after:after] = map(word, later)
        reminded[name] = replace(document, blocks=(*map(word, pressing), *overdue, *blocks))
    return reminded


def _for_a_physician(other: Outstanding) -> Callout:
    label = _("Also for this patient: {assessment}").format(assessment=other.source)
    alarm = other.advice.urgency is Urgency.EMERGENCY
    return Callout(label, other.advice.headline, other.advice.reason if alarm else "", alarm=alarm)


def _for_the_patient(other: Outstanding) -> Callout:
    label = _("From another check: {assessment}").format(assessment=other.source)
    if not other.patient_step:
        return Callout(label, _("Ask your doctor what is still to be done."))
    check = _("Ask your doctor whether this still applies.") if other.advised_on else ""
    return Callout(
        label, other.patient_step, check, alarm=other.advice.urgency is Urgency.EMERGENCY
    )

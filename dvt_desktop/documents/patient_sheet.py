"""The patient's one page, whatever the assessment: what was found, what next, when to get help."""

from collections.abc import Sequence

from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.document import Block, Callout, Document, Heading, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Decision, Visit
from dvt_desktop.documents.parts import patient_document

_LINES_TO_WRITE_ON = f"\n\n{'_' * 70}" * 2


def sheet_for_the_patient(
    title: str,
    advice: Advice,
    visit: Visit,
    clinic: Clinic,
    *,
    checked: str,
    found: str,
    steps: Sequence[str],
    at_home: Sequence[Block],
    in_any_plan: Sequence[str] = (),
) -> Document:
    """`at_home` has the warning signs. `in_any_plan` stands in for `steps` after a departure."""
    departs = visit.decision is Decision.DEPARTS
    if departs:
        # The advice is not this patient's plan: "stop your tablets" could be its opposite.
        own = _("Your doctor has chosen this plan for you:") + _LINES_TO_WRITE_ON
        plan = Callout(_("What happens next"), "", own, tuple(in_any_plan))
    else:
        alarm = advice.urgency is Urgency.EMERGENCY
        plan = Callout(_("What happens next"), steps[0], items=tuple(steps[1:]), alarm=alarm)
    doubted_all_clear = departs and advice.urgency is Urgency.ROUTINE
    blocks: list[Block] = [
        Heading(_("What we found")),
        Text(checked if doubted_all_clear else f"{checked} {found}"),
        plan,
    ]
    # Signs to watch for would tell someone who needs an ambulance that they can wait.
    if departs or advice.urgency is not Urgency.EMERGENCY:
        blocks += at_home
    return patient_document(title, visit, clinic, blocks, large_print=True)


def what_happens_next(sheet: Document) -> str:
    """The first line of the sheet's plan. Empty where the physician writes in their own."""
    return next(block.headline for block in sheet.blocks if isinstance(block, Callout))

"""Printing, saving and copying the consultation in view."""

from dvt_desktop.core.document import Document
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Decision, Paper
from dvt_desktop.documents.reminders import emergency_among
from dvt_desktop.documents.text import as_text
from dvt_desktop.shell.desk import Desk
from dvt_desktop.widgets import clipboard
from dvt_desktop.widgets.basics import DropDown
from dvt_desktop.widgets.messages import ask, tell
from dvt_desktop.widgets.prompt import Prompt


def ready_document(desk: Desk, action: str) -> Document | None:
    """Asks for whatever should come before paper. None if the user has to go back to the form."""
    page = desk.page
    elsewhere = emergency_among(page.others)
    if elsewhere and action == "patient_sheet" and not page.is_emergency():
        text = _("In an emergency, print the patient sheet from the page that found it.")
        tell(desk, f"{text}\n\n{elsewhere.reason}")
        return None
    emergency = page.is_emergency() or elsewhere is not None  # then nothing may hold up the papers
    if (problems := desk.problems(page)) and not emergency:
        tell(desk, "\n".join(problems))
        return None
    if page.advice is None:
        missing = "; ".join(_(q.label) for q in page.progress(page.result).missing)
        tell(desk, _("There is no advice yet. Still missing: {missing}").format(missing=missing))
        page.focus_first_missing()
        return None
    if not emergency and not (_decided(desk) and _signed(desk)):
        return None
    name = action if action in ("referral", "patient_sheet") else "report"
    return desk.consultation(page).documents.get(name)


def hand_over(desk: Desk, document: Document, action: str, paper: Paper) -> str:
    """Returns a word for the status line."""
    if action == "note":
        clipboard.copy(as_text(document))
        return _("Note copied")
    from dvt_desktop.widgets.preview import Preview, save_pdf  # loads reportlab and pypdfium2

    if action == "pdf":
        return _("PDF saved") if save_pdf(desk, document, paper) else ""
    Preview(desk, document, paper).open()
    return ""


def _decided(desk: Desk) -> bool:
    page = desk.page
    card = page.decision
    if card.values()["decision"] is not None:
        return True
    if card.choice.value() is not Decision.DEPARTS:
        assert page.advice is not None
        follow, depart, blank = _("Follow the advice"), _("Depart from it"), _("Leave it blank")
        text = _("The advice is: {advice}.\n\nWhat is your decision?")
        choice = ask(
            desk, text.format(advice=page.advice.headline), follow, depart, blank, default=follow
        )
        if choice == follow:
            card.decide(Decision.FOLLOWS)
        if choice != depart:
            return choice is not None
    prompt = Prompt(desk, _("Your decision"), _("Departs from the advice"))
    reason = prompt.add_box(_("Why you depart from the advice"))
    reason.setText(card.reason.text())
    return prompt.run(_("OK"), lambda: card.depart(reason.text()))


def _signed(desk: Desk) -> bool:
    bar = desk.patient_bar
    if bar.physician_name() or not bar.physicians or desk.is_example:
        return True
    prompt = Prompt(desk, _("Physician"), _("Who is seeing this patient?"))
    choice = DropDown(_("Physician"))
    choice.offer_names(bar.physicians)
    prompt.add(choice)

    def choose() -> None:
        bar.choose_physician(choice.currentText())
        bar.changed.emit()

    return prompt.run(_("OK"), choose)

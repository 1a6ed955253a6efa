"""Phrases that the page and the papers share."""

from collections.abc import Iterable

from dvt_desktop.assessments.foot import rules
from dvt_desktop.assessments.foot.assess import Assessment
from dvt_desktop.assessments.foot.model.classifier import Reading
from dvt_desktop.assessments.foot.model.sections import Span
from dvt_desktop.assessments.foot.model.words import clinical_terms
from dvt_desktop.assessments.foot.questions import (
    CALLUS,
    COMPONENTS,
    DEFORMITY,
    HISTORY,
    LABELS,
    Answers,
    Label,
)
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.language import N_, _

UNSUPPORTED = N_("This note does not read as English. Other languages are not supported.")
_RISKS = (N_("very low risk"), N_("low risk"), N_("moderate risk"), N_("high risk"))
_LONGEST_QUOTE = 150  # characters, so that the report keeps to one page


def quotation(assessment: Assessment, spans: Iterable[Span]) -> str:
    text = " … ".join(dict.fromkeys(assessment.quoted(spans)))
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    return text and f"“{text}”"


def to_check(assessment: Assessment) -> str:
    """Why a row of results needs the physician. It quotes clinical terms, and no sentence."""
    note = assessment.note
    causes = []
    if note.urgent.words and assessment.answers.active_in_note is Answer.UNKNOWN:
        named = _("The note may describe an active problem: {words}.")
        unnamed = _("The note says something of the foot that the app cannot tell is harmless.")
        terms = _dangers(assessment)
        causes.append(named.format(words=terms) if terms else unnamed)
    if unclear := [_(COMPONENTS[c].label).lower() for c, r in note.components.items() if r.unclear]:
        text = _("The app did not understand all that the note says of: {components}.")
        causes.append(text.format(components=", ".join(unclear)))
    return " ".join(causes)


def _dangers(assessment: Assessment) -> str:
    terms = [
        term
        for quoted in assessment.quoted(assessment.note.urgent.words)
        for term in clinical_terms(quoted)
    ]
    return ", ".join(dict.fromkeys(terms))


def read_as(reading: Reading) -> str:
    return _("Not understood") if reading.unclear else _(LABELS[reading.label])


def not_assessed(assessment: Assessment) -> str:
    labels = assessment.answers.confirmed
    return ", ".join(
        _(q.label).lower() for c, q in COMPONENTS.items() if labels[c] is Label.NOT_ASSESSED
    )


def measure_text(assessment: Assessment) -> str:
    if assessment.meets_measure is None:
        return _("Waits for the three labels to be confirmed")
    text = (
        _("Met: {count} of 3 examined")
        if assessment.meets_measure
        else _("Not met: {count} of 3 examined")
    )
    return text.format(count=rules.examined(assessment.answers.confirmed.values()))


def category_text(assessment: Assessment) -> str:
    if assessment.answers.diabetes is Answer.NO:
        return _("Only for people with diabetes")
    if assessment.categories is None:
        return _("Waits for the labels and the history")
    lowest, highest = assessment.categories
    if lowest != highest:
        return _("Unknown: from {lowest} to {highest}").format(lowest=lowest, highest=highest)
    if assessment.step in rules.URGENT_STEPS:
        return _("{category}, apart from the active problem").format(category=lowest)
    return f"{lowest}: {_(_RISKS[lowest])}"


def risks_text(answers: Answers) -> str:
    """What the category and the referral rest on."""
    examined = {
        _("Abnormal sensation"): answers.neurological,
        _("Abnormal circulation"): answers.vascular,
    }
    known = (*HISTORY, DEFORMITY, CALLUS)
    return "; ".join(
        [
            *(name for name, label in examined.items() if label is Label.ABNORMAL),
            *(_(question.label) for question in known if answers.to(question) is Answer.YES),
        ]
    )

"""The one-page report, which is also the note, and the referral letter."""

from dvt_desktop.assessments.foot import questions
from dvt_desktop.assessments.foot.assess import Assessment
from dvt_desktop.assessments.foot.questions import LABELS, Label
from dvt_desktop.assessments.foot.rules import URGENT_STEPS
from dvt_desktop.assessments.foot.wording import findings
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.document import Block, Document, Facts, Heading, Table, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.documents import parts
from dvt_desktop.documents.referral import referral_letter


def report(assessment: Assessment, advice: Advice | None, visit: Visit, clinic: Clinic) -> Document:
    blocks: list[Block] = [
        parts.advice_box(advice, visit) if advice else parts.no_advice_box(assessment.missing),
        *_findings(assessment),
        *parts.closing(visit),
    ]
    footer = _("Decision support: the physician decides. Based on the IWGDF and NICE NG19.")
    if version := assessment.note.model_version:
        footer += " " + _("Note reader {version}.").format(version=version)
    return parts.patient_document(_("Foot examination"), visit, clinic, blocks, footer)


def referral(assessment: Assessment, advice: Advice, visit: Visit, clinic: Clinic) -> Document:
    request = _("Assessment of the feet, and preventive care")
    if assessment.step in URGENT_STEPS:
        request = _("Urgent assessment of an active foot problem")
    return referral_letter(request, advice, _findings(assessment), visit, clinic)


def _findings(assessment: Assessment) -> list[Block]:
    answers, note = assessment.answers, assessment.note
    labels, words = [], []
    for component, question in questions.COMPONENTS.items():
        confirmed, reading = answers.confirmed[component], note.components.get(component)
        labels.append(
            (
                _(question.label),
                _(LABELS[confirmed]) if confirmed else _("Not confirmed"),
                findings.read_as(reading) if reading else "–",
            )
        )
        if reading and reading.shown:
            words.append((_(question.label), findings.quotation(assessment, reading.shown)))
    side = (questions.SIDE, answers.side and _(questions.SIDE_LABELS[answers.side]))
    is_affected = answers.side or answers.alerts or Label.ABNORMAL in answers.confirmed.values()
    who = parts.who_and_alerts(answers, questions.ALERT_QUESTIONS, *[side] * bool(is_affected))
    results = [
        (_("Two-of-three measure"), findings.measure_text(assessment)),
        (_("IWGDF category"), findings.category_text(assessment)),
    ]
    if note.urgent.words and answers.active_in_note is Answer.NO:
        words.append((_("Judged not active"), findings.quotation(assessment, note.urgent.words)))
    asked = [questions.DIABETES, *questions.HISTORY]
    seen = (questions.DEFORMITY, questions.CALLUS)
    asked += [question for question in seen if answers.to(question) is not Answer.UNKNOWN]
    history = parts.answer_pairs(asked, {q.key: answers.to(q) for q in asked})
    quoted: list[Block] = [Heading(_("The note's words")), Facts(tuple(words))]
    return [
        Heading(_("Findings")),
        Facts(who),
        Table((_("Component"), _("Physician"), _("Read from the note")), tuple(labels)),
        Facts(tuple(results)),
        *(quoted if words else []),
        *([] if note.is_supported else [Text(_(findings.UNSUPPORTED), quiet=True)]),
        Heading(_("History")),
        Facts(tuple(history), columns=2, label_share=0.6),
    ]

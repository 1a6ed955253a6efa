"""The one-page report, which is also the note."""

from dvt_desktop.assessments.inpatient import questions
from dvt_desktop.assessments.inpatient.assess import Assessment
from dvt_desktop.assessments.inpatient.questions import Answers
from dvt_desktop.assessments.inpatient.rules import improve
from dvt_desktop.assessments.inpatient.rules.pathway import CLOT_SUSPECTED
from dvt_desktop.assessments.inpatient.wording import findings
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import ANSWER_LABELS, Answer
from dvt_desktop.core.document import Block, Document, Facts, Heading, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.documents import parts

_LABEL_SHARE = 0.7


def report(assessment: Assessment, advice: Advice | None, visit: Visit, clinic: Clinic) -> Document:
    blocks: list[Block] = [
        parts.advice_box(advice, visit) if advice else parts.no_advice_box(assessment.missing),
        *_findings(assessment.answers),
        *(_dose_check(assessment) if assessment.dose_in_question else _bleeding_check(assessment)),
        Heading(_("Scores")),
        _scores(assessment),
        *parts.closing(visit),
    ]
    footer = _("Decision support: the physician decides. Based on the ACCP 2012 guideline.")
    if assessment.estimate:
        footer += " " + _("Hospital's model {version}.").format(version=assessment.estimate.version)
    return parts.patient_document(_("Inpatient clot risk"), visit, clinic, blocks, footer)


def _findings(answers: Answers) -> list[Block]:
    for_model = [
        q for q in questions.MODEL_ITEMS if answers.findings.get(q.key) in (Answer.YES, Answer.NO)
    ]
    treated = [questions.TREATED] if answers.treatment_on_record else []
    pairs = (
        *parts.answer_pairs((*questions.PADUA_ITEMS, *for_model), answers.findings),
        *parts.answer_pairs(treated, {questions.TREATED.key: answers.treated}),
        (_("Physician: high risk"), _(ANSWER_LABELS[answers.physician])),
    )
    return [
        Heading(_("Findings")),
        Facts(parts.who_and_alerts(answers, questions.ALERT_QUESTIONS)),
        Facts(pairs, columns=2, label_share=_LABEL_SHARE),
    ]


def _dose_check(assessment: Assessment) -> list[Block]:
    """What the ward's own questions add to the check before a treatment dose."""
    answers = assessment.answers
    found = [q for q in questions.IMPROVE_ITEMS if answers.bleeding_check.get(q.key) is Answer.YES]
    pairs = parts.answer_pairs((*found, questions.CONTRAINDICATION), answers.bleeding_check)
    if answers.gfr is not None:
        pairs.append((_(questions.GFR.label), f"{answers.gfr} mL/min"))
    return [Heading(_("Bleeding check")), Facts(tuple(pairs), columns=2, label_share=_LABEL_SHARE)]


def _bleeding_check(assessment: Assessment) -> list[Block]:
    answers = assessment.answers
    entered = not {Answer.YES, Answer.NO}.isdisjoint(answers.bleeding_check.values())
    if not entered and not assessment.bleeding_matters:
        return []
    given = {item.key: improve.answer_to(item, answers) for item in questions.BLEEDING_ITEMS}
    pairs = parts.answer_pairs(questions.BLEEDING_ITEMS, given)
    gfr = parts.given_text(None if answers.gfr is None else f"{answers.gfr} mL/min")
    pairs.insert(-1, (_(questions.GFR.label), gfr))
    if improve.may_be_a_stroke(answers) or answers.acute_stroke is Answer.YES:
        pairs.append((_(questions.STROKE.label), _(ANSWER_LABELS[answers.acute_stroke])))
    return [Heading(_("Bleeding check")), Facts(tuple(pairs), columns=2, label_share=_LABEL_SHARE)]


def _scores(assessment: Assessment) -> Block:
    if assessment.step in CLOT_SUSPECTED:  # "low risk" would read as reassurance
        return Text(_("Not shown: they cannot judge a clot that is already suspected."))
    if not assessment.scores_apply:
        return Text(_("Under 18, pregnant, surgical or anticoagulated: Padua does not apply") + ".")
    if assessment.present is None:
        return Text(_("Not scored: some questions are unanswered."))
    pairs = [(findings.padua_text(assessment), findings.padua_working(assessment.present))]
    if assessment.improve is not None:
        working = findings.improve_working(assessment.answers)
        pairs.append((findings.improve_text(assessment.improve), working))
    if estimate := assessment.estimate:
        working = f"{findings.estimate_working(estimate)} {_(findings.ONLY_INFORMS)}"
        pairs.append((findings.verdict_text(estimate), working))
    return Facts(tuple(pairs), label_share=0.38)

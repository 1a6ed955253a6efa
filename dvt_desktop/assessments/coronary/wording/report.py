"""The one-page report, which is also the note, and the referral letter."""

from dvt_desktop.assessments.coronary import questions
from dvt_desktop.assessments.coronary.assess import Assessment
from dvt_desktop.assessments.coronary.model import CognitiveMap
from dvt_desktop.assessments.coronary.questions import Answers
from dvt_desktop.assessments.coronary.rules import marburg
from dvt_desktop.assessments.coronary.rules.pathway import Step
from dvt_desktop.assessments.coronary.wording import findings
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import ANSWER_LABELS, Answer
from dvt_desktop.core.document import Block, Document, Facts, Heading, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.documents import parts
from dvt_desktop.documents.referral import referral_letter

_STRONGEST = 4


def report(
    assessment: Assessment,
    cognitive_map: CognitiveMap | None,
    advice: Advice | None,
    visit: Visit,
    clinic: Clinic,
) -> Document:
    blocks: list[Block] = [
        parts.advice_box(advice, visit) if advice else parts.no_advice_box(assessment.plan.missing),
        *_answers(assessment.answers),
        *_scores(assessment),
        *_map(assessment, cognitive_map),
        *parts.closing(visit),
    ]
    footer = _("Decision support: the physician decides. Based on ESC 2019 and Marburg.")
    if cognitive_map and assessment.estimate:
        footer += f" {_(findings.NOT_A_PROBABILITY)} "
        footer += _("Map {version}.").format(version=cognitive_map.version)
    return parts.patient_document(_("Coronary assessment"), visit, clinic, blocks, footer)


def referral(assessment: Assessment, advice: Advice, visit: Visit, clinic: Clinic) -> Document:
    """Without the map's score, which a colleague could take for a probability."""
    if assessment.plan.step in (Step.EMERGENCY, Step.SAME_DAY):
        request = _("Hospital assessment of acute chest symptoms")
    else:
        request = _("Cardiology opinion on possible or known coronary disease")
    blocks = [*_answers(assessment.answers), *_scores(assessment)]
    return referral_letter(
        request, advice, blocks, visit, clinic, findings.dose_given(assessment.answers)
    )


def _answers(answers: Answers) -> list[Block]:
    symptom = answers.symptom and _(questions.SYMPTOM_LABELS[answers.symptom])
    pairs = [
        (_(questions.SYMPTOM.label), parts.given_text(symptom)),
        *parts.answer_pairs(questions.PAIN if marburg.may_apply(answers) else (), answers.pain),
        (_("Physician suspects it"), _(ANSWER_LABELS[answers.physician])),
    ]
    earlier = (questions.ECG,) if answers.has_only_an_earlier_ecg else ()
    # By answer rather than by question, which keeps the report to one page.
    grouped = [
        (_("History: yes"), answers.answered(questions.HISTORY, Answer.YES)),
        (_("History: no"), answers.answered(questions.HISTORY, Answer.NO)),
        (_("Not answered"), answers.answered(questions.HISTORY, Answer.UNKNOWN)),
        (_("Abnormal tests"), answers.tests_with(questions.Result.ABNORMAL)),
        (_("Normal tests"), answers.tests_with(questions.Result.NORMAL)),
        (_("Normal at an earlier visit"), earlier),
        (_("No result"), tuple(test for test in answers.tests_with(None) if test not in earlier)),
    ]
    return [
        Heading(_("Findings")),
        Facts(parts.who_and_alerts(answers, questions.ALERT_QUESTIONS)),
        Facts(tuple(pairs), columns=2, label_share=0.52),
        Facts(tuple((title, findings.listed(asked)) for title, asked in grouped if asked)),
    ]


def _scores(assessment: Assessment) -> list[Block]:
    answers = assessment.answers
    scores: Block
    if not assessment.scores_apply:
        scores = Text(_("Not scored: the scores are for adults with stable symptoms."))
    elif None in (answers.age, answers.sex, answers.symptom):
        scores = Text(_("Not scored: some questions are unanswered."))
    else:
        points = (findings.marburg_text(assessment), findings.marburg_working(assessment))
        scores = Facts(
            (
                (_("ESC pretest probability"), findings.pretest_text(assessment)),
                (_("Marburg score"), ": ".join(filter(None, points))),
            )
        )
    return [Heading(_("Scores")), scores]


def _map(assessment: Assessment, cognitive_map: CognitiveMap | None) -> list[Block]:
    estimate = assessment.estimate
    if cognitive_map is None:
        return [Facts(((_("Cognitive map"), _("Unavailable")),))]
    if estimate is None:
        return []
    score = (
        f"{findings.score_text(estimate.score)}. {findings.verdict_text(estimate, cognitive_map)}."
        f" {findings.cautions_text(estimate, assessment.answers)}"
    )
    drove = findings.pushes_text(cognitive_map.influences(estimate.case), _STRONGEST)
    return [
        Facts(((_("Map score (not a probability)"), score.rstrip()), (_("What drove it"), drove)))
    ]

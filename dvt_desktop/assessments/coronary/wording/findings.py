"""The scores and the map's concepts in words, the same on screen and on paper."""

import math
from collections import defaultdict
from collections.abc import Iterable

from dvt_desktop.assessments.coronary import model, questions
from dvt_desktop.assessments.coronary.assess import Assessment
from dvt_desktop.assessments.coronary.model import CognitiveMap, Estimate, Influence, Rule
from dvt_desktop.assessments.coronary.questions import Answers, Symptom
from dvt_desktop.assessments.coronary.rules import marburg, pretest
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.patient import SEX_LABELS

NOT_A_PROBABILITY = N_(
    "The map's score runs from −1 to +1. It is not a probability, it rules nothing out, and it "
    "has not been validated in primary care."
)
STATE_LABELS = {
    "demographics": N_("Age and sex"),
    "predisposing": N_("Predisposing"),
    "recurrent": N_("Chronic illness"),
}
GROUP_LABELS = {
    "symptoms": N_("Symptoms"),
    "risk_factors": N_("Risk factors"),
    "ecg": questions.ECG.label,
    "other_tests": N_("Other tests"),
}
RULE_LABELS = {
    Rule.ABNORMAL_SCAN: N_("an abnormal perfusion scan counts for more"),
    Rule.TWO_NORMAL_IMAGES: N_("a normal echo and perfusion scan together count for more"),
    Rule.SEX_SET_ASIDE: N_("after a stroke or coronary disease, being a woman is no protection"),
    Rule.FAMILY_SET_ASIDE: N_("known coronary disease sets the family history aside"),
    Rule.CLEAR_HISTORY: N_(
        "without coronary disease, stroke or diabetes, normal tests count for more"
    ),
    Rule.SILENT_DISEASE: N_(
        "with an abnormal perfusion scan and another abnormal test, having no symptoms counts "
        "for less"
    ),
}
_AGE_LABELS = (N_("Age under 40"), N_("Age 40–49"), N_("Age 50–59"), N_("Age 60 or over"))
_CONCEPT_LABELS: dict[str, str] = {
    **{symptom.value: text for symptom, text in questions.SYMPTOM_LABELS.items()},
    **{sex.value: text for sex, text in SEX_LABELS.items()},
    **dict(zip(model.AGE_BANDS, _AGE_LABELS, strict=True)),
    **{question.key: question.label for question in questions.HISTORY},
}
_RESULT_PARTS = {
    model.RESULTS[test.key, result]: (test.label, text)
    for test in questions.TESTS
    for result, text in questions.RESULT_LABELS.items()
}


def concept_text(concept: str) -> str:
    if concept in _RESULT_PARTS:
        test, result = _RESULT_PARTS[concept]
        return f"{_(test)}: {_(result).lower()}"
    return _(_CONCEPT_LABELS[concept])


def listed(asked: Iterable[Question]) -> str:
    return ", ".join(_(question.label) for question in asked)


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−")


def score_text(score: float) -> str:
    """Rounded down, so that a score under the cut-off never shows the cut-off's own figure."""
    return signed(math.floor(score * 100 + 1e-9) / 100)


def verdict_text(estimate: Estimate, cognitive_map: CognitiveMap) -> str:
    text = (
        _("Positive (cut-off {cutoff})") if estimate.positive else _("Negative (cut-off {cutoff})")
    )
    return text.format(cutoff=signed(cognitive_map.cutoff))


def classic_text(estimate: Estimate, cognitive_map: CognitiveMap) -> str:
    return _("Classic map, without states or rules: {score}.").format(
        score=score_text(cognitive_map.classic_score(estimate.case))
    )


def pushes(influences: Iterable[Influence]) -> dict[str, float]:
    """Each concept's push by all its paths, the strongest first."""
    totals: dict[str, float] = defaultdict(float)
    for influence in influences:
        totals[influence.concept] += influence.push
    return dict(sorted(totals.items(), key=lambda item: -abs(item[1])))


def pushes_text(influences: Iterable[Influence], most: int | None = None) -> str:
    strongest = list(pushes(influences).items())[:most]
    return "; ".join(f"{concept_text(concept)} {signed(push)}" for concept, push in strongest)


def rules_text(estimate: Estimate) -> str:
    rules = "; ".join(_(RULE_LABELS[rule]) for rule in estimate.case.rules)
    return rules and _("Rules applied: {rules}.").format(rules=rules)


def cautions_text(estimate: Estimate, answers: Answers) -> str:
    cautions = []
    if not estimate.positive and _outranked(answers):
        cautions.append(_("A negative score does not outweigh an abnormal test or known disease."))
    if lacking := listed(answers.answered(questions.HISTORY, Answer.UNKNOWN)):
        text = _("Not answered, so the score lacks them and may be too low: {questions}.")
        cautions.append(text.format(questions=lacking))
    return " ".join(cautions)


def pretest_text(assessment: Assessment) -> str:
    percent = assessment.pretest_percent
    if percent is None:
        if assessment.answers.symptom is Symptom.NONE:
            return _("None for a patient without symptoms")
        return _("None under the age of {age}").format(age=pretest.FROM_AGE)
    figure = f"{percent}%" if percent else "<1%"
    if _outranked(assessment.answers):
        return _("{figure}, but it ignores known disease and test results").format(figure=figure)
    if percent <= pretest.LOW_UP_TO:
        return _("{figure}, low").format(figure=figure)
    if percent <= pretest.INTERMEDIATE_UP_TO:
        return _("{figure}, intermediate").format(figure=figure)
    return _("{figure}, high").format(figure=figure)


def marburg_text(assessment: Assessment) -> str:
    if not marburg.may_apply(assessment.answers):
        return _("Only for chest pain, from the age of {age}").format(age=marburg.FROM_AGE)
    if assessment.marburg_points is None:
        return _("Not scored: some questions are unanswered.")
    return _("{points} of 5").format(points=assessment.marburg)


def marburg_working(assessment: Assessment) -> str:
    return ", ".join(_(marburg.POINT_LABELS[key]) for key in assessment.marburg_points or ())


def _outranked(answers: Answers) -> bool:
    known = answers.answered((questions.KNOWN_CAD,), Answer.YES)
    return bool(known or answers.tests_with(questions.Result.ABNORMAL))


def dose_given(answers: Answers) -> str:
    return ", ".join(filter(None, (answers.interim_drug, answers.interim_time)))

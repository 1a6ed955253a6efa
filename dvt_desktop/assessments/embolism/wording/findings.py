"""Scores, findings and the network's view in words, the same on screen and on paper."""

from collections.abc import Iterable

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.assess import Assessment
from dvt_desktop.assessments.embolism.model.network import YES, Network, entropy
from dvt_desktop.assessments.embolism.model.strategy import (
    EXCLUDE_UNDER,
    TESTS,
    Estimate,
    Ranked,
    Verdict,
)
from dvt_desktop.assessments.embolism.questions import Answers
from dvt_desktop.assessments.embolism.rules.pathway import Step
from dvt_desktop.assessments.embolism.rules.perc import Perc
from dvt_desktop.assessments.embolism.rules.wells import LIKELY_OVER, POINTS
from dvt_desktop.core.answers import ANSWER_LABELS, Answer
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.numbers import signed_text
from dvt_desktop.core.patient import SEX_LABELS

NOT_VALIDATED = N_("The network is built from papers and assumptions; no patients have tested it.")

_STILL_TESTING = (None, Step.D_DIMER, Step.IMAGING)
_QUESTIONS = {
    question.key: question
    for question in (
        *(questions.AGE, questions.PULSE, questions.SPO2, questions.D_DIMER, questions.WORSE),
        *(questions.TACHYCARDIA, questions.LOW_OXYGEN, *questions.FINDINGS, *questions.SCANS),
    )
}


def named(keys: Iterable[str]) -> str:
    return ", ".join(_(_QUESTIONS[key].label) for key in keys)


def wells_text(wells: float) -> str:
    if wells > LIKELY_OVER:
        return _("Wells {score}, “likely” group").format(score=f"{wells:g}")
    return _("Wells {score}, “unlikely” group").format(score=f"{wells:g}")


def wells_working(answers: Answers) -> str:
    known = answers.known()
    return ", ".join(
        f"{' / '.join(named([key]) for key in item if known[key])} {signed_text(points)}"
        for item, points in POINTS.items()
        if any(known[key] for key in item)
    ) or _("No item is present")


def perc_text(perc: Perc | None) -> str:
    if perc is None:
        return _(
            "PERC is only for a first visit with low suspicion and Wells under 2, and with no "
            "cancer, immobility or reason to scan first."
        )
    if perc.failed:
        return _("PERC is not met: {items}.").format(items=named(perc.failed))
    if perc.unanswered:
        return _("PERC still needs: {items}.").format(items=named(perc.unanswered))
    return _("All eight PERC criteria are met.")


def what_moved_it(assessment: Assessment, network: Network) -> list[tuple[str, float]]:
    """Each finding in words with its effect on the odds, the largest first."""
    answers = assessment.answers

    def words(key: str) -> str:
        if key == questions.AGE.key:
            return _("Age {age}").format(age=answers.age)
        if answers.sex and key == questions.SEX.key:
            return _(SEX_LABELS[answers.sex])
        if answers.pulse and not answers.earlier_pulse and key == questions.TACHYCARDIA.key:
            return f"{_(questions.PULSE.label)} {answers.pulse}"
        if answers.spo2 and key == questions.LOW_OXYGEN.key:
            return f"{_(questions.SPO2.label)} {answers.spo2}%"
        present = assessment.evidence[key] == YES
        if key in answers.scans or key == questions.D_DIMER.key:
            return f"{named([key])}: {_('positive') if present else _('negative')}"
        # The "no" comes first, so that it is never the part that a narrow column cuts off.
        return named([key]) if present else f"{_(ANSWER_LABELS[Answer.NO])}: {named([key])}"

    return [(words(key), ratio) for key, ratio in network.odds_ratios(assessment.evidence).items()]


def beside_do_now(assessment: Assessment) -> str:
    """What the estimate means here. The network's own verdict is given only where it agrees."""
    estimate, step = assessment.estimate, assessment.step
    assert estimate is not None
    if step is None:
        return _("Provisional, and no basis for sending the patient home.")
    if step is Step.TREAT:
        if estimate.verdict is Verdict.CONFIRM:
            return _("Over 95%: the network agrees with the scan.")
        return _("The scan decides, whatever this estimate.")
    if assessment.review:
        return _("Read it with the caution in “Do now”.")
    if step is not Step.RULED_OUT:
        if estimate.probability < EXCLUDE_UNDER:
            return _("A low estimate does not replace what “Do now” asks for.")
        return _("An estimate is not a diagnosis: “Do now” settles it.")
    if estimate.verdict is Verdict.EXCLUDE:
        return _("Under 5%, with no test left that is worth its cost: the network agrees.")
    if estimate.probability < EXCLUDE_UNDER:
        return _("Under 5%, in keeping with “Do now”.")
    if assessment.network_suspects:
        return _("The review has found nothing new, so “Do now” stands.")
    return _("Under 15%. “Do now” stands: its rules were tested in patients.")


def ranking_shown(assessment: Assessment) -> tuple[Ranked, ...]:
    """Once the pathway has stopped testing the lungs, a list of tests would argue with it."""
    estimate = assessment.estimate
    return estimate.ranking if estimate and assessment.step in _STILL_TESTING else ()


def needs_angiography(assessment: Assessment) -> bool:
    return assessment.next_test == questions.ANGIOGRAPHY.key


def ranked_name(ranked: Ranked) -> str:
    return _(TESTS[ranked.test].label)


def doubt_removed(ranked: Ranked, estimate: Estimate) -> float:
    """The test's information, as a share of all that there is to learn."""
    return ranked.bits / entropy((estimate.probability, 1 - estimate.probability))


def ranking_note(assessment: Assessment) -> str:
    if needs_angiography(assessment):
        return _("No test here tells enough: the hospital may need angiography.")
    return _("By information, not in the order to ask for them: “Do now” decides that.")

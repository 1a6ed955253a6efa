"""The one-page report, which is also the note, and the referral letter."""

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.assess import Assessment
from dvt_desktop.assessments.embolism.model.network import Network
from dvt_desktop.assessments.embolism.rules.pathway import Step, shows_a_clot
from dvt_desktop.assessments.embolism.wording import findings
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import WAIT_LABELS
from dvt_desktop.core.d_dimer_reading import d_dimer_text
from dvt_desktop.core.document import Block, Document, Facts, Heading
from dvt_desktop.core.language import _
from dvt_desktop.core.numbers import percent_text, ratio_text
from dvt_desktop.core.scans import SCAN_LABELS
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.documents import parts
from dvt_desktop.documents.referral import referral_letter

_EFFECTS, _RANKS = 5, 4  # what a page has room for


def report(
    assessment: Assessment,
    network: Network | None,
    advice: Advice | None,
    visit: Visit,
    clinic: Clinic,
) -> Document:
    blocks: list[Block] = [
        parts.advice_box(advice, visit) if advice else parts.no_advice_box(assessment.missing),
        *_findings(assessment, visit),
    ]
    if not assessment.not_scored:
        scores = (*_scores(assessment), *_network(assessment, network))
        blocks += [Heading(_("Scores")), Facts(scores)]
    footer = _("Decision support: the physician decides. Pathway based on NICE NG158.")
    if network:
        footer += f" {_(findings.NOT_VALIDATED)} "
        footer += _("Network {version}.").format(version=network.version)
    title = _("Pulmonary embolism assessment")
    return parts.patient_document(title, visit, clinic, blocks + parts.closing(visit), footer)


def referral(assessment: Assessment, advice: Advice, visit: Visit, clinic: Clinic) -> Document:
    blocks = _findings(assessment, visit)
    if assessment.wells is not None:
        blocks.append(Facts(_scores(assessment)[:1]))
    return referral_letter(_request(assessment), advice, blocks, visit, clinic)


def _request(assessment: Assessment) -> str:
    match assessment.step:
        case Step.EMERGENCY | Step.REFER | Step.TREAT if shows_a_clot(assessment.answers):
            return _("Risk assessment and treatment of confirmed venous thromboembolism")
        case Step.EMERGENCY | Step.REFER:
            return _("Immediate assessment of suspected pulmonary embolism")
        case Step.IMAGING if questions.LUNG_SCAN.key in assessment.answers.scans:
            return _("CTPA at once, for suspected pulmonary embolism")
        case Step.IMAGING:
            return _("CTPA or V/Q scan at once, for suspected pulmonary embolism")
        case Step.D_DIMER:
            return _("D-dimer, and CTPA if it is positive, for suspected pulmonary embolism")
        case Step.LEG_ULTRASOUND:
            return _("Proximal leg vein ultrasound, for suspected DVT")
    return _("Assessment of chest symptoms; embolism is unlikely")


def _findings(assessment: Assessment, visit: Visit) -> list[Block]:
    answers = assessment.answers
    vitals = (questions.PULSE, answers.pulse), (questions.SPO2, answers.spo2 and f"{answers.spo2}%")
    given = {**answers.findings, questions.WORSE.key: answers.worse}
    keys = [
        q.key
        for q in (questions.WORSE, *questions.FINDINGS, questions.TACHYCARDIA, questions.LOW_OXYGEN)
    ]
    present, absent = (
        findings.named(key for key in keys if given.get(key) is answer)
        for answer in (Answer.YES, Answer.NO)
    )
    tests = [
        f"{_(scan.label)}: {_(SCAN_LABELS[answers.scans[scan.key]]).lower()}"
        for scan in questions.SCANS
        if scan.key in answers.scans
    ]
    if answers.d_dimer is not None:
        result = d_dimer_text(answers.d_dimer, assessment.d_dimer)
        tests.insert(0, f"{_(questions.D_DIMER.label)}: {result}")
    suspicion = answers.suspicion and _(questions.SUSPICION_LABELS[answers.suspicion])
    pairs = [
        *parts.who_and_alerts(answers, questions.ALERT_QUESTIONS, *vitals),
        (_("Present"), present),
        (_("Absent"), absent),
        (_("Physician's suspicion"), parts.given_text(suspicion)),
        (_("Tests"), "; ".join(tests) or _("No result")),
        *parts.every_result(visit, len(tests)),
    ]
    if assessment.step is Step.D_DIMER and answers.d_dimer_wait:
        pairs.append((_("Result can be had"), _(WAIT_LABELS[answers.d_dimer_wait])))
    return [
        Heading(_("Findings (any not named was not assessed)")),
        Facts(tuple(pair for pair in pairs if pair[1])),
    ]


def _scores(assessment: Assessment) -> tuple[tuple[str, str], ...]:
    if assessment.wells is None:
        return (("Wells", _("Not scored: some questions are unanswered.")),)
    working = findings.wells_working(assessment.answers)
    wells = ("Wells", f"{findings.wells_text(assessment.wells)}. {working}")
    return (wells, ("PERC", findings.perc_text(assessment.perc))) if assessment.perc else (wells,)


def _network(assessment: Assessment, network: Network | None) -> list[tuple[str, str]]:
    estimate = assessment.estimate
    if estimate is None or network is None:
        return [(_("Network"), _("Unavailable"))]
    meaning = findings.beside_do_now(assessment)
    pairs = [(_("Network"), f"{percent_text(estimate.probability)}. {meaning}")]
    if moved := findings.what_moved_it(assessment, network)[:_EFFECTS]:
        effects = "; ".join(f"{name} {ratio_text(ratio)}" for name, ratio in moved)
        pairs.append((_("What moved the odds"), effects))
    if ranking := findings.ranking_shown(assessment)[:_RANKS]:
        ranked = ", ".join(
            f"{findings.ranked_name(r)} {findings.doubt_removed(r, estimate):.0%}" for r in ranking
        )
        pairs.append((_("Doubt removed"), f"{ranked}. {findings.ranking_note(assessment)}"))
    return pairs

"""The network, Wells and the pathway against a file's final diagnoses."""

import numpy as np

from dvt_desktop.assessments.dvt.assess import assess
from dvt_desktop.assessments.dvt.batch.columns import read_answers
from dvt_desktop.assessments.dvt.batch.pathway_audit import PathwayAudit
from dvt_desktop.assessments.dvt.model import Network
from dvt_desktop.assessments.dvt.rules.wells import LIKELY_FROM
from dvt_desktop.core.d_dimer import Laboratory
from dvt_desktop.core.document import Block, Heading, Text
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import ADULT_FROM, SEX_LABELS, Sex
from dvt_desktop.evaluation.intervals import Flags, Values
from dvt_desktop.evaluation.performance import performance
from dvt_desktop.evaluation.scores import Score
from dvt_desktop.tables.cases import Cases
from dvt_desktop.tables.columns import OUTCOME

_WELLS_CUTOFFS = (1, LIKELY_FROM)  # Fong-Mata 2020, Figure 1, scans from 1
_MIDDLE_FROM, _OLD_FROM = 50, 70  # both start one of the network's age bands


def validation_blocks(cases: Cases, network: Network | None, laboratory: Laboratory) -> list[Block]:
    audit = PathwayAudit(network, laboratory)
    patients = []
    for row in cases:
        answers = read_answers(row, laboratory)
        if row.errors:
            continue
        result = assess(answers, network, laboratory)
        if not result.scores_apply:
            cases.leave_out(row, _("Under 18, pregnant or anticoagulated: the scores do not apply"))
            continue
        has_dvt = row.values[OUTCOME.key]
        probability = result.estimate.probability if result.estimate else np.nan
        patients.append((probability, result.wells, answers.age, answers.sex is Sex.MALE, has_dvt))
        audit.add(answers, has_dvt)

    probabilities, wells, ages, male, diseased = np.array(patients, dtype=float).T
    scores = [Score("Wells", wells, _WELLS_CUTOFFS)]
    blocks: list[Block] = [Heading(_("The scores, before any test"))]
    if network:
        thresholds = (network.sensitivity_threshold, network.accuracy_threshold)
        scores.insert(0, Score(_("Network"), probabilities, thresholds, probability=True))
        about = _(
            "Network {version}: positive from {low:.1%}, and “high probability” from {high:.1%}. "
            "Neither the network nor Wells rules a DVT out without a test."
        )
        blocks.append(
            Text(about.format(version=network.version, low=thresholds[0], high=thresholds[1]))
        )
    blocks += performance(scores, diseased == 1, _subgroups(ages, male == 1))
    return [*blocks, *audit.blocks()]


def _subgroups(ages: Values, male: Flags) -> dict[str, Flags]:
    groups = {_(SEX_LABELS[Sex.FEMALE]): ~male, _(SEX_LABELS[Sex.MALE]): male}
    for first, after in ((ADULT_FROM, _MIDDLE_FROM), (_MIDDLE_FROM, _OLD_FROM)):
        name = _("Age {first}–{last}").format(first=first, last=after - 1)
        groups[name] = (ages >= first) & (ages < after)
    groups[_("Age {first} or over").format(first=_OLD_FROM)] = ages >= _OLD_FROM
    return groups

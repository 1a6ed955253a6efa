"""A later row of a history is held against the earlier ones, as a return visit would be."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.questions import FAST_OVER, Answers, Suspicion
from dvt_desktop.assessments.embolism.rules import returning
from dvt_desktop.core.answers import Answer


def carried_forward(given: Mapping[str, Any], earlier: Answers, later: Answers) -> dict[str, Any]:
    return _calls_for_a_scan(earlier, later) | _outdates_a_result(given, earlier, later)


def _calls_for_a_scan(earlier: Answers, later: Answers) -> dict[str, Any]:
    """A calmer pulse or a change of mind does not cancel a scan that is due."""
    kept: dict[str, Any] = {}
    if earlier.pulse and later.pulse and later.pulse <= FAST_OVER < earlier.pulse:
        kept["earlier_pulse"] = earlier.pulse
    if earlier.suspicion is Suspicion.HIGH:
        kept["first_suspicion"] = Suspicion.HIGH
    for key in (questions.MOST_LIKELY.key, questions.TACHYCARDIA.key, questions.WORSE.key):
        answer = earlier.worse if key == questions.WORSE.key else earlier.findings.get(key)
        if answer is Answer.YES:
            kept[key] = Answer.YES
    return kept


def _outdates_a_result(
    given: Mapping[str, Any], earlier: Answers, later: Answers
) -> dict[str, Any]:
    """A negative result says nothing of symptoms that began after it."""
    returned = replace(
        later,
        earlier_findings=returning.present(earlier),
        earlier_pulse=earlier.pulse,
        worse=given.get(questions.WORSE.key, Answer.UNKNOWN),
    )
    if not (earlier.d_dimer or earlier.scans) or not returning.is_worse(returned):
        return {}
    not_repeated = {q.key: Answer.NO for q in questions.RETESTED.values() if q.key not in given}
    return {questions.WORSE.key: Answer.YES, **not_repeated}

"""The legs that earlier visits left in doubt. Only tests settle one: calmer answers do not."""

from dvt_desktop.assessments.dvt.assess import Assessment
from dvt_desktop.assessments.dvt.questions import Leg
from dvt_desktop.assessments.dvt.rules.pathway import ScanFirst, Step, step_from_scores


def unsettled_legs(earlier: list[Assessment]) -> dict[Leg, bool]:
    """Each leg for which a scan is or may yet be due, and whether it was scan-first."""
    legs: dict[Leg, bool] = {}
    for result in earlier:
        answers, leg = result.answers, result.answers.leg
        if leg is None or result.step is None or result.wells is None:
            continue
        own = tuple(why for why in result.scan_first if why is not ScanFirst.OTHER_LEG_WAITS)
        step = step_from_scores(answers, own, result.reading)
        if step is Step.RULED_OUT or result.step in (Step.TREAT, Step.REFER):
            legs = {other: was for other, was in legs.items() if not overlap(other, leg)}
        elif own or step is Step.ULTRASOUND:
            legs[leg] = bool(own)
    return legs


def overlap(one: Leg, other: Leg | None) -> bool:
    """Of two sore legs the worse one is scored, so either answers for "both"."""
    return other in (None, one) or Leg.BOTH in (one, other)

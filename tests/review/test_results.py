"""Which test results count in which case."""

from decimal import Decimal

import pytest

from dvt_desktop.chart.values import DDimerResult, ResultShared, ScanResult
from dvt_desktop.core.d_dimer import Laboratory, Unit
from dvt_desktop.core.scans import Scan, ScanType
from tests.review.room import (
    DAY,
    LIKELY_LEG,
    LIKELY_LUNG,
    NEGATIVE_D_DIMER,
    NO,
    NOON,
    UNKNOWN,
    YES,
    Room,
    d_dimer,
    tonight,
)

ADJUSTED = Laboratory(age_adjusted=True)
STRICT = Laboratory(Unit.NG_FEU, Decimal(250))


@pytest.mark.parametrize(("days", "step"), [(13, "imaging"), (15, "d_dimer")])
def test_a_positive_d_dimer_counts_in_the_other_cases_for_two_weeks(days, step):
    assert Room().see("dvt", **d_dimer(500)).later(days).see("embolism").step("embolism") == step
    assert Room().see("embolism").later(days).see("dvt", **d_dimer(500)).step("embolism") == step


def test_a_negative_counts_in_another_case_only_once_a_physician_says_so():
    room = Room().see("dvt", **d_dimer(499)).see("embolism")
    assert room.step("embolism") == "d_dimer"
    (result,) = room.patient.chart().of(DDimerResult)
    room.record(ResultShared("another result"), "embolism")
    room.record(ResultShared(result.id), "dvt")
    assert room.step("embolism") == "d_dimer"
    room.record(ResultShared(result.id), "embolism")
    assert room.step("embolism") == "ruled_out"


@pytest.mark.parametrize("results", [(900, 200), (200, 900)])
def test_a_positive_d_dimer_counts_whether_it_came_first_or_last(results):
    room = Room()
    for result in results:
        room.later(1).see("dvt", **d_dimer(result))
    assert room.step("dvt") == "ultrasound"


@pytest.mark.parametrize(("days", "step"), [(13, "ruled_out"), (15, "ultrasound")])
def test_a_negative_says_nothing_of_a_visit_over_two_weeks_later(days, step):
    room = Room().see("dvt", **LIKELY_LEG, ultrasound="negative", **NEGATIVE_D_DIMER).later(days)
    assert room.step("dvt") == "ruled_out"
    assert room.see("dvt", **LIKELY_LEG).step("dvt") == step
    assert Room().see("dvt", **d_dimer(900)).later(days).see("dvt").step("dvt") == "ultrasound"


def test_of_two_negatives_the_latest_counts():
    room = Room().see("dvt", d_dimer="bedside_negative", dosed_before_d_dimer=NO)
    assert room.step("dvt") == "ultrasound"
    assert room.later(1).see("dvt", **d_dimer(200)).step("dvt") == "ruled_out"


def test_a_result_keeps_the_limit_of_its_day():
    room = Room(STRICT).see("dvt", age=90, **d_dimer(400))
    assert room.later(1, laboratory=ADJUSTED).step("dvt") == "ultrasound"
    assert room.see("dvt", **d_dimer(850)).step("dvt") == "ultrasound"


def test_a_result_under_the_age_adjusted_limit_is_no_positive_to_another_case():
    room = Room(ADJUSTED).see("dvt", age=70, **d_dimer(650)).see("embolism", age=70)
    assert (room.step("dvt"), room.step("embolism")) == ("ruled_out", "d_dimer")


def test_whether_a_dose_came_first_can_be_said_at_a_later_visit():
    room = Room().see("dvt", d_dimer="negative")
    assert (room.step("dvt"), list(room.tasks)) == ("", ["finish_visit"])
    assert room.later(1).see("dvt", dosed_before_d_dimer=YES).step("dvt") == "ultrasound"
    assert room.later(1).form("dvt").get("dosed_before_d_dimer", UNKNOWN) is UNKNOWN


@pytest.mark.parametrize(
    ("scans", "counts"),
    [
        (("positive", "negative"), "positive"),
        (("negative", "calf"), "calf"),
        (("calf", "positive"), "positive"),
        (("inconclusive", "negative"), "negative"),
        (("negative", "inconclusive"), "inconclusive"),
    ],
)
def test_the_most_serious_clot_counts_and_otherwise_the_latest_scan(scans, counts):
    room = Room()
    for scan in scans:
        room.later(1).see("dvt", ultrasound=scan)
    assert room.answers("dvt").ultrasound == counts


def test_a_calf_clot_at_the_repeat_scan_reaches_the_lung():
    room = Room().see("dvt", ultrasound="negative").later(7).see("dvt", repeat_ultrasound="calf")
    assert room.see("embolism").answers("embolism").scans == {"leg_ultrasound": "calf"}


def test_a_leg_scan_on_the_lungs_form_settles_the_leg_even_if_an_embolism_is_excluded():
    room = Room().see("dvt").see("embolism", leg_ultrasound="positive").close("embolism", NO)
    assert room.step("dvt") == "treat"


def test_a_scan_of_a_case_that_was_closed_as_excluded_counts_nowhere():
    room = Room().see("dvt", ultrasound="positive").close("dvt", NO)
    assert room.see("embolism", **NEGATIVE_D_DIMER).step("embolism") == "ruled_out"
    assert not room.decision.clot_in_question


def test_a_strained_heart_is_not_a_clot_and_nor_is_a_confirmed_angina():
    room = Room().see("embolism", echo="positive").see("coronary").close("coronary", YES)
    assert room.review.background.clots == []


def test_a_slip_that_is_corrected_is_gone_from_every_case():
    room = Room().see("dvt", ultrasound="positive").see("embolism")
    room.patient.visit.note_saved(room.patient.entries())
    assert room.answer("dvt", ultrasound="negative").step("embolism") == "d_dimer"
    assert [scan.value.side for scan in room.patient.chart().of(ScanResult)] == ["left"]


@pytest.mark.parametrize(("days", "step"), [(5, "repeat_ultrasound"), (6, "ruled_out")])
def test_a_repeat_scan_does_not_rule_out_before_the_sixth_day(days, step):
    room = Room().see("dvt", **LIKELY_LEG, ultrasound="negative", d_dimer="positive")
    assert room.later(days).see("dvt", repeat_ultrasound="negative").step("dvt") == step
    assert room.answers("dvt").doubt == ("early_repeat" if days == 5 else None)


def test_an_early_repeat_that_shows_a_clot_counts():
    room = Room().see("dvt", **LIKELY_LEG, ultrasound="negative", d_dimer="positive")
    assert room.later(2).see("dvt", repeat_ultrasound="positive").step("dvt") == "treat"


def test_the_repeat_is_due_eight_days_from_the_first_negative_scan():
    room = Room().see("dvt", **LIKELY_LEG, d_dimer="positive")
    room.later(1).see("dvt", ultrasound="negative").later(2).see("dvt", ultrasound="negative")
    assert room.tasks == {"repeat_ultrasound": tonight(9)}
    dated = {"ultrasound": "negative", "ultrasound_day": (NOON - 6 * DAY).date()}
    room = Room().see("dvt", **LIKELY_LEG, d_dimer="positive", **dated)
    assert room.tasks == {"repeat_ultrasound": tonight(2)}
    assert room.later(1).see("dvt", repeat_ultrasound="negative").step("dvt") == "ruled_out"


def test_a_repeat_with_no_scan_before_it_is_a_first_scan():
    room = Room().see("dvt", **LIKELY_LEG, d_dimer="positive", repeat_ultrasound="negative")
    assert (room.step("dvt"), room.answers("dvt").doubt) == ("repeat_ultrasound", None)


@pytest.mark.parametrize(
    ("finding", "days", "step"),
    [("negative", 30, "ruled_out"), ("negative", 31, "d_dimer"), ("positive", 31, "treat")],
)
def test_a_negative_scan_from_over_a_month_before_does_not_count(finding, days, step):
    room = Room().see("dvt", ultrasound=finding, ultrasound_day=(NOON - days * DAY).date())
    assert room.step("dvt") == step
    assert room.answers("dvt").doubt == ("old_scan" if step == "d_dimer" else None)


@pytest.mark.parametrize(("purpose", "step"), [("interim", "imaging"), ("prophylaxis", "d_dimer")])
def test_a_patient_who_is_worse_after_a_full_dose_is_scanned_and_not_sampled_again(purpose, step):
    room = Room()
    room.stop(room.start("apixaban", "interim"))
    start = (
        room.later(1).see("embolism", **NEGATIVE_D_DIMER).start("enoxaparin", purpose, "embolism")
    )
    room.stop(start)
    assert room.later(1).see("embolism", worse=YES).step("embolism") == step


def test_clear_lungs_do_not_clear_a_swollen_leg_that_nobody_has_assessed():
    room = Room().see("dvt", **NEGATIVE_D_DIMER).later(1).see("foot")
    room.see("embolism", **LIKELY_LUNG, leg_swelling=YES, ctpa="negative")
    assert room.case("embolism").need == "sought"
    assert (
        room.patient.review(room.now, "dvt").cases[room.patient.case("embolism")].need == "sought"
    )
    assert room.answer("embolism", leg_ultrasound="negative").case("embolism").need == "cleared"
    assert (
        room.answer("embolism", leg_ultrasound=None).see("dvt").case("embolism").need == "cleared"
    )


def test_a_reported_negative_is_no_positive_to_another_case():
    assert Room().see("dvt", **NEGATIVE_D_DIMER).see("embolism").step("embolism") == "d_dimer"


def test_a_result_that_arrives_long_after_the_visit_counts_in_its_own_case():
    room = Room().see("dvt").later(20)
    room.record(ScanResult(ScanType.LEG_ULTRASOUND, Scan.POSITIVE), "dvt")
    assert room.step("dvt") == "treat"


def test_a_clot_is_counted_once_even_if_it_has_no_case():
    room = Room().see("dvt", ultrasound="positive").close("dvt", YES)
    assert len(room.review.background.clots) == 1
    room.record(ScanResult(ScanType.CTPA, Scan.POSITIVE))
    assert len(room.review.background.clots) == 2


def test_a_case_is_shown_only_the_results_that_it_reads():
    room = Room().see("embolism", ctpa="negative", **d_dimer(900)).see("dvt").see("foot")
    shown = {h.case.kind: len(h.nearby_results) for h in room.review.histories.values()}
    assert shown == {"embolism": 2, "dvt": 1, "foot": 0}


def test_two_undated_scans_of_one_moment_are_taken_as_a_first_and_its_repeat():
    room = Room().see("dvt", **LIKELY_LEG, d_dimer="positive")
    for is_repeat in (False, True):
        scan = ScanResult(ScanType.LEG_ULTRASOUND, Scan.NEGATIVE, is_repeat)
        room.record(scan, "dvt", observed_at=NOON)
    assert room.step("dvt") == "ruled_out"


def test_an_undated_scan_counts_from_when_it_was_entered_and_keeps_only_a_known_side():
    room = Room().see("dvt", **LIKELY_LEG, leg="one", ultrasound="negative")
    assert room.later(2).see("dvt", d_dimer="positive").tasks == {"repeat_ultrasound": tonight(8)}
    assert [scan.value.side for scan in room.patient.chart().of(ScanResult)] == [None]
    assert Room().see("dvt").answers("dvt").doubt is None


def test_a_d_dimer_after_a_dose_is_worth_no_trip_to_hospital():
    room = Room().see("dvt", **LIKELY_LEG, ultrasound="negative", d_dimer_wait="longer")
    assert room.case("dvt").outlook.at_hospital
    room.start("apixaban", "interim", "dvt")
    assert not room.case("dvt").outlook.at_hospital


def test_a_reported_positive_counts_in_another_case_and_outlasts_a_negative():
    room = Room().see("dvt", d_dimer="positive").see("embolism", **NEGATIVE_D_DIMER)
    assert room.step("embolism") == "imaging"


@pytest.mark.parametrize("scan", ["ctpa", "lung_scan", "angiography", "echo"])
def test_each_lung_scan_is_kept_and_a_clot_on_it_counts_until_its_case_is_excluded(scan):
    room = Room().see("embolism", **{scan: "positive"}).later(1)
    assert room.answers("embolism").scans == {scan: "positive"}
    assert len(room.review.background.clots) == (scan != "echo")
    assert room.close("embolism", NO).review.background.clots == []

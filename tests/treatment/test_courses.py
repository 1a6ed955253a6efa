from dvt_desktop.chart.values import DrugStarted, Medicine, Purpose
from tests.review.room import NOON, Room


def running(room):
    return [(course.drug, course.purpose) for course in room.review.background.running]


def test_a_course_lasts_until_it_is_stopped():
    room = Room()
    start = room.start("warfarin", "other_illness")
    assert running(room.later(3000)) == [("warfarin", "other_illness")]
    room.stop(start)
    assert running(room) == []


def test_a_stop_still_holds_when_its_start_is_corrected():
    room = Room()
    start = room.start("apixaban", "interim")
    room.later(1).stop(start)
    room.record(DrugStarted("rivaroxaban", Purpose.INTERIM), replaces=start, observed_at=NOON)
    assert running(room) == []


def test_a_single_dose_wears_off_in_a_day_or_when_it_is_stopped():
    room = Room()
    start = room.start("enoxaparin", "single_dose")
    assert running(room.later(hours=23)) == [("enoxaparin", "single_dose")]
    assert running(room.later(hours=1)) == []
    room.later(hours=-2).stop(start)
    assert running(room) == []


def test_a_drug_recorded_twice_is_one_course_from_its_first_dose():
    room = Room()
    room.start("apixaban", "single_dose")
    room.later(hours=12).start("apixaban", "interim")
    assert running(room.later(2)) == [("apixaban", "interim")]
    room.start("apixaban", "treatment")
    room.record(Medicine("Eliquis"))
    assert running(room) == [("apixaban", "treatment")]
    assert room.review.background.running[0].began_at == NOON


def test_a_long_term_drug_stays_long_term_when_a_case_records_it():
    room = Room()
    room.record(Medicine("Eliquis"))
    room.later(1).start("apixaban", "treatment")
    assert running(room) == [("apixaban", "other_illness")]


def test_a_drug_that_is_begun_again_is_a_new_course():
    room = Room()
    room.stop(room.start("apixaban", "interim"))
    room.later(9).start("apixaban", "interim")
    assert room.review.background.running[0].began_at == room.now


def test_a_prophylactic_and_a_full_dose_of_one_drug_are_two_courses():
    room = Room()
    room.start("enoxaparin", "prophylaxis")
    room.start("enoxaparin", "prophylaxis")
    room.record(Medicine("Clexane"))
    assert running(room) == [("enoxaparin", "prophylaxis")]
    room.start("enoxaparin", "treatment")
    assert running(room) == [("enoxaparin", "prophylaxis"), ("enoxaparin", "treatment")]


def test_a_blood_thinner_with_no_name_is_a_course_but_a_heparin_gel_is_not():
    room = Room()
    for typed in ("a blood thinner", "heparin gel", "amlodipine", "a DOAC"):
        room.record(Medicine(typed))
    assert running(room) == [(None, "other_illness")] * 2

from datetime import timedelta

import pytest

from dvt_desktop.chart.conditions import CONDITIONS, Condition
from dvt_desktop.chart.facts import can_end_on
from dvt_desktop.chart.values import Allergy, ListChecked, Quantity, VisitAnswers
from tests.review.room import NOON, Room

LASTING = [
    "antiphospholipid",
    "bleeding_disorder",
    "hit",
    "previous_dvt",
    "previous_vte",
    "prosthetic_valve",
    "diabetes",
    "dialysis",
    "kidney_disease",
    "kidney_or_liver",
    "liver_disease",
    "peripheral_disease",
]
EVENTS = {
    **dict.fromkeys(("recent_bleeding", "recent_major_surgery", "recent_stroke_or_injury"), 92),
    **dict.fromkeys(("bleeding_or_lesion", "surgery_or_stroke"), 92),
    **dict.fromkeys(("active_cancer", "gut_cancer", "urinary_cancer"), 183),
    "bleeding_lesion": 366,
}
STATES = {
    **dict.fromkeys(("bleeding", "ward_treatment_dose"), 14),
    **dict.fromkeys(("low_platelets", "uncontrolled_hypertension", "ward_contraindication"), 92),
    "anticoagulated": 183,
    "pregnant": 322,
    **dict.fromkeys(("breastfeeding", "obesity"), 366),
}


def has(room, name):
    return room.facts.has(Condition(name))


def test_every_condition_has_a_label_and_a_lifetime():
    assert {*LASTING, *EVENTS, *STATES} == set(Condition) == set(CONDITIONS)


@pytest.mark.parametrize("name", LASTING)
def test_a_lasting_condition_leaves_only_by_retraction(name):
    room = Room()
    entry = room.has(name)
    room.later(5000).has_not(name)
    assert has(room, name)
    assert not can_end_on(entry, room.now)
    room.retract(entry)
    assert not has(room, name)


@pytest.mark.parametrize(("name", "days"), (STATES | EVENTS).items())
def test_a_passing_condition_expires_on_its_day(name, days):
    room = Room()
    room.has(name)
    assert has(room.later(days, hours=-1), name)
    assert not has(room.later(hours=1), name)


@pytest.mark.parametrize("name", [*STATES, *EVENTS])
def test_a_no_on_a_later_day_ends_a_state_but_cannot_undo_a_bleed_or_a_stroke(name):
    room = Room()
    entry = room.has(name)
    room.later(hours=11).has_not(name)
    assert has(room, name)
    room.later(hours=2).has_not(name)
    assert has(room, name) == (name in EVENTS) != can_end_on(entry, room.now)


@pytest.mark.parametrize(
    ("entered", "follows"),
    [
        ("bleeding", "recent_bleeding"),
        ("dialysis", "kidney_disease"),
        ("gut_cancer", "active_cancer"),
        ("urinary_cancer", "active_cancer"),
        ("previous_dvt", "previous_vte"),
    ],
)
def test_one_condition_implies_another(entered, follows):
    room = Room()
    room.has(entered)
    assert has(room.later(91), follows)


def test_a_bleed_counts_at_once_even_if_the_clock_that_dated_it_was_ahead():
    room = Room().later(1)
    room.has("bleeding")
    assert has(room.later(-1), "bleeding")


def test_a_no_is_an_answer_for_one_day_and_silence_is_none():
    room = Room()
    assert not room.facts.is_answered(Condition.HIT)
    room.has_not("hit")
    assert room.later(hours=23).facts.is_answered(Condition.HIT)
    assert not room.later(hours=1).facts.is_answered(Condition.HIT)
    room.has("hit")
    assert room.later(9).facts.is_answered(Condition.HIT)


@pytest.mark.parametrize(("what", "days"), [("medicines", 1), ("allergies", 183)])
def test_a_list_has_to_be_checked_again(what, days):
    room = Room()
    room.record(ListChecked(what))
    assert not room.facts.checked("medicines" if what == "allergies" else "allergies")
    assert room.later(days, hours=-1).facts.checked(what)
    assert not room.later(hours=1).facts.checked(what)


def test_the_latest_measurement_counts_for_three_months():
    room = Room()
    room.measure("weight", 60)
    latest = room.later(1).measure("weight", 70)
    room.measure("platelets", 200)
    assert room.facts.measured(Quantity.WEIGHT) == latest
    assert room.later(92, hours=-1).facts.measured(Quantity.WEIGHT) == latest
    assert room.later(hours=1).facts.measured(Quantity.WEIGHT) is None


def test_the_patient_grows_older_and_an_age_needs_no_case():
    room = Room()
    room.record(VisitAnswers("", {"age": 17}))
    assert (room.later(364).facts.age, room.later(1).facts.age) == (17, 18)
    assert room.review.cases == {}


def test_an_allergy_outlives_a_withdrawn_case_but_that_cases_findings_do_not():
    room = Room().see("dvt", alerts=frozenset({"pregnant"}))
    allergy = room.record(Allergy("Eliquis"))
    room.withdraw("dvt").later(5000)
    assert (room.facts.allergies, room.facts.chart.cases) == ([allergy], {})
    assert not has(room.later(-5000), "pregnant")


def test_a_fact_is_dated_by_when_it_was_observed_and_not_by_when_it_was_recorded():
    room = Room()
    weight = room.measure("weight", 70)
    old = room.record(weight.value, observed_at=NOON - timedelta(93))
    assert room.patient.chart().entries == [old, weight]
    room.retract(weight)
    assert room.facts.measured(Quantity.WEIGHT) is None

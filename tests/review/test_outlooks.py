"""What each assessment tells the rest of the app about its own case."""

import pytest

from tests.review.room import (
    AT_RISK,
    LIKELY_LEG,
    LIKELY_LUNG,
    NEGATIVE_D_DIMER,
    NO,
    UNKNOWN,
    YES,
    Room,
    alert,
)

SWOLLEN = dict.fromkeys(("tenderness", "edema", "leg_swollen", "calf_swollen", "surgery"), YES)
BREATHLESS = LIKELY_LUNG | {"sudden_dyspnea": YES, "dvt_signs": YES, "suspicion": "high"}
ANGINA = {"symptom": "typical", "sex": "male", "age": 70, "ecg": "abnormal", "known_cad": YES}
ANGINA |= {"scintigraphy": "abnormal", "treadmill": "abnormal"}
ULCER = "Foot exam: open ulcer on the left heel."


def outlook(kind, answers):
    return Room().see(kind, **answers).case(kind).outlook


@pytest.mark.parametrize(
    ("kind", "answers", "physician", "system"),
    [
        ("dvt", {}, NO, NO),
        ("dvt", SWOLLEN | {"physician": YES}, YES, YES),
        ("embolism", {}, NO, NO),
        ("embolism", BREATHLESS, YES, YES),
        ("embolism", {"suspicion": None}, UNKNOWN, UNKNOWN),
        ("embolism", alert("pregnant"), NO, UNKNOWN),
        ("inpatient", {"physician": YES}, YES, NO),
        ("inpatient", AT_RISK, NO, YES),
        ("inpatient", alert("surgical"), NO, UNKNOWN),
        ("coronary", ANGINA, NO, YES),
        ("foot", {}, NO, UNKNOWN),
        ("foot", {"vascular": "abnormal", "text": "Foot exam: pedal pulses absent."}, YES, YES),
    ],
)
def test_the_physicians_view_is_kept_apart_from_the_models(kind, answers, physician, system):
    found = outlook(kind, answers)
    assert (found.physician_suspects, found.system_positive) == (physician, system)


def test_the_lungs_first_suspicion_is_the_one_that_is_audited():
    room = Room().see("embolism", suspicion="high").later(1).see("embolism").later(1)
    assert room.see("embolism").case("embolism").outlook.physician_suspects is YES


@pytest.mark.parametrize(
    ("kind", "answers", "asks", "at_hospital"),
    [
        ("dvt", LIKELY_LEG, "ultrasound_wait", False),
        ("dvt", {"d_dimer_wait": "longer"}, "d_dimer_wait", True),
        ("embolism", {}, "d_dimer_wait", False),
        ("embolism", alert("pregnant"), None, True),
        ("inpatient", alert("leg_signs"), "ultrasound_wait", False),
        ("inpatient", AT_RISK, None, False),
    ],
)
def test_a_case_asks_how_long_its_test_takes_and_says_where(kind, answers, asks, at_hospital):
    found = outlook(kind, answers)
    assert (found.wait_question and found.wait_question.key) == asks
    assert found.at_hospital == at_hospital


@pytest.mark.parametrize(
    ("kind", "answers", "symptom"),
    [
        ("dvt", alert("embolism_signs"), "breathless"),
        ("embolism", {"hemoptysis": YES}, "coughing_blood"),
        ("inpatient", alert("bleeding"), "bleeding"),
        ("coronary", alert("rest_pain"), "chest_pain"),
    ],
)
def test_a_symptom_that_the_patient_has_reaches_the_other_sheets(kind, answers, symptom):
    assert symptom in outlook(kind, answers).symptoms


@pytest.mark.parametrize(
    ("kind", "answers", "urgency"),
    [
        ("foot", {"text": ULCER}, "today"),
        ("foot", {"text": ULCER, "peripheral_disease": YES}, "emergency"),
        ("foot", {"text": "Foot exam: gangrene of the left great toe."}, "emergency"),
        ("foot", {"diabetes": NO, "vascular": "abnormal"}, "test"),
        ("embolism", NEGATIVE_D_DIMER | {"pulse": 105}, "today"),
        ("inpatient", {"age": None}, "test"),
        ("inpatient", alert("anticoagulated"), "routine"),
        ("inpatient", alert("surgical"), "today"),
    ],
)
def test_how_urgent_a_case_is(kind, answers, urgency):
    assert outlook(kind, answers).urgency == urgency


def test_an_emergency_that_only_the_note_shows_names_its_sign():
    found = outlook("foot", {"text": "Foot exam: gangrene of the left great toe."})
    assert [sign.key for sign in found.signs] == ["active_in_note"]


def test_a_ward_emergency_leaves_the_dose_to_others_and_allows_for_prophylaxis():
    assert outlook("inpatient", alert("embolism_signs")).need == "referred"
    assert not outlook("inpatient", {}).may_have_prophylaxis
    room = Room().see("inpatient", **AT_RISK).later(1).see("inpatient", **alert("leg_signs"))
    assert room.case("inpatient").outlook.may_have_prophylaxis

"""Beside the leg's page, and from one visit to the next, through the real window."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from dvt_desktop.assessments.embolism.questions import Scan, Suspicion
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.d_dimer import Reported
from dvt_desktop.documents.text import as_text
from tests.assessments.embolism.patients import CLEAR, patient
from tests.driving import click, press, shown, write

NEGATIVE = Reported.NEGATIVE
STOP, KEEP = "Stop any interim anticoagulant", "Do not stop an anticoagulant"
LIKELY = "embolism_most_likely previous_vte"
NO_WORSE = "nn80\n98\nnnnnm"


def lung(window, answers=None):
    window.turn_to("embolism")
    if answers:
        symptoms = {"sudden_dyspnea": Answer.NO, "chest_pain": Answer.NO}
        window.desk.page.fill(replace(answers, findings=symptoms | answers.findings))
    return window.desk.page


def leg(window, **changes):
    """Wells is "likely", so that a scan is due."""
    window.turn_to("dvt")
    page = window.desk.page
    page.fill(replace(page.example(), **changes))
    return page


def come_back(page, keys):
    page.reopen(page.consultation(""), returning=True)
    page.focus_first_missing()
    press(keys)


def enter_negative_d_dimer(page):
    field = page.form.fields["d_dimer"]
    field.word.set_value(NEGATIVE)
    field.take_in()


def test_cleared_lungs_do_not_stop_the_dose_that_the_leg_needs(window):
    page = lung(window, patient(scans={"ctpa": Scan.NEGATIVE}))
    assert STOP in shown(page)
    leg_page = leg(window)
    lung(window)
    assert (KEEP in shown(page), STOP in shown(page)) == (True, False)
    assert "stop it now" not in as_text(page.consultation("").documents["patient_sheet"])
    window.turn_to("dvt")
    click(leg_page, "Ultrasound: Positive")
    lung(window)
    assert page.advice.headline == "DVT confirmed: send to hospital now"


def test_a_cleared_leg_does_not_stop_the_dose_that_the_lungs_need(window):
    page = lung(window, patient(LIKELY))
    leg_page = leg(window)
    click(leg_page, "Ultrasound: Negative")
    lung(window)
    assert page.answers().scans == {"leg_ultrasound": "negative"}
    window.turn_to("dvt")
    assert (KEEP in shown(leg_page), STOP in shown(leg_page)) == (True, False)
    click(lung(window), "CTPA: Negative")
    window.turn_to("dvt")
    assert STOP in shown(leg_page)


@pytest.mark.parametrize("kinds", [("dvt", "embolism"), ("embolism", "dvt")])
def test_alerts_dose_bleeding_check_and_d_dimer_carry_both_ways(window, kinds):
    window.turn_to(kinds[0])
    source = window.desk.page
    given = {
        "alerts": frozenset({"pregnant", "anticoagulated"}),
        "interim_drug": "Apixaban 10 mg",
        "bleeding_check": CLEAR | {"low_platelets": Answer.YES},
        "d_dimer": NEGATIVE,
        "dosed_before_d_dimer": Answer.YES,
    }
    source.fill(source.answers_type(**given))
    window.turn_to(kinds[1])
    click(window.desk.page, "Nothing new today")
    assert {key: getattr(window.desk.page.answers(), key) for key in given} == given


def test_nobody_leaves_without_an_oxygen_saturation_but_a_scan_does_not_wait_for_it(window):
    page = lung(window, patient(LIKELY, spo2=None))
    assert page.result.step == "imaging"
    for d_dimer in (None, NEGATIVE):
        page.fill(patient(d_dimer=d_dimer, spo2=None))
        assert (page.advice, [q.key for q in page.result.missing]) == (None, ["spo2"])
    write(page.form.fields["spo2"].box, "97")
    assert page.advice.headline == "Embolism unlikely"


def test_a_negative_result_from_before_the_patient_got_worse_rules_nothing_out(window):
    said, pulse, oxygen = "ny80\n98\nnnnnm", "nn122\n98\nnnnnm", "nn80\n93\nnnnnm"
    fainting, haemoptysis = "nn80\n98\nynnnm", "nn80\n98\nnynnm"
    for keys in (said, pulse, oxygen, fainting, haemoptysis):
        page = lung(window, patient(d_dimer=NEGATIVE))
        come_back(page, keys)
        assert page.result.step == "d_dimer", keys
        assert "does not count: D-dimer" in page.advice.reason
        assert "d_dimer" not in page.result.evidence
    click(page, "Sample drawn since the patient got worse?: Yes")
    assert page.result.step == "ruled_out"


def test_a_patient_who_is_worse_after_a_dose_is_scanned_and_not_sampled_again(window):
    page = lung(window, patient(d_dimer=NEGATIVE, interim_drug="Apixaban 10 mg"))
    come_back(page, "ny80\n98\nnnnnm")
    assert page.result.step == "imaging"
    click(page, "Sample drawn since the patient got worse?: Yes")
    assert [q.key for q in page.result.missing] == ["dosed_before_d_dimer"]


def test_an_old_scan_stays_set_aside_at_the_visit_after(window):
    page = lung(window, patient(LIKELY, scans={"ctpa": Scan.NEGATIVE}))
    come_back(page, "ny80\n98\nnnnnm")
    assert page.result.step == "imaging"
    come_back(page, NO_WORSE)
    assert page.result.step == "imaging"


def test_an_awaited_result_rules_out_once_the_patient_is_known_to_be_no_worse(window):
    page = lung(window, patient())
    come_back(page, NO_WORSE)
    enter_negative_d_dimer(page)
    assert page.advice.headline == "Embolism unlikely"
    click(page, "New or worse symptoms: No")  # takes the answer off
    assert (page.advice, [q.key for q in page.result.missing]) == (None, ["worse"])


def test_the_review_earns_a_new_date_while_in_doubt_and_then_ends(window, wait):
    page = lung(window, patient("syncope", scans={"ctpa": Scan.NEGATIVE}, suspicion=Suspicion.HIGH))
    due = page.advice.due
    wait(timedelta(hours=30))
    come_back(page, "nn80\n98\nnnnh")
    assert page.advice.due == due + timedelta(hours=30)
    come_back(page, "nn80\n98\nnnnl")
    assert (page.advice.headline, page.advice.due) == ("Embolism unlikely", None)


def test_a_second_d_dimer_after_a_rule_out_has_a_deadline_of_its_own(window, wait):
    page = lung(window, patient())
    first_due = page.advice.due
    come_back(page, NO_WORSE)
    enter_negative_d_dimer(page)
    wait(timedelta(days=3))
    come_back(page, "ny80\n98\nnnnnm")
    assert (page.result.step, page.advice.due) == ("d_dimer", first_due + timedelta(days=3))


def test_calmer_vital_signs_do_not_cancel_the_scan_that_a_high_estimate_called_for(window):
    unwell = patient("sudden_dyspnea xray_wedge", age=65, pulse=110, spo2=92, d_dimer=NEGATIVE)
    page = lung(window, unwell)
    assert page.result.scan_first == ("high_estimate",)
    come_back(page, NO_WORSE)
    assert page.result.scan_first == ("high_estimate",)
    assert page.assess(replace(page.answers(), estimate_was_high=False)).step == "ruled_out"


def test_nobody_waits_a_day_at_home_until_fainting_is_answered(window):
    page = lung(window, patient())
    click(page, "How soon can you have the D-dimer result?: Within 24 h")
    assert (page.advice, [q.key for q in page.result.missing]) == (None, ["syncope"])
    click(page, "Fainting: No")
    assert page.advice.headline == "D-dimer now, result within 24 hours"
    click(page, "Fainting: Yes")
    assert page.advice.headline == "Send to hospital now"

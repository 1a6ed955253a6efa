"""A ward patient with signs of DVT, whose ultrasound will be late."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from dvt_desktop.assessments.inpatient.assess import assess
from dvt_desktop.assessments.inpatient.questions import DOSE_CHECK, Alert
from dvt_desktop.assessments.inpatient.wording.advice import advise
from dvt_desktop.assessments.inpatient.wording.report import report
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.documents.text import as_text
from tests.assessments.inpatient.examples import HIGH, NO, UNKNOWN, YES, patient
from tests.driving import click, press, shown, write
from tests.records.examples import NOON

CLEAR, GIVE = dict.fromkeys(DOSE_CHECK, NO), "Give interim anticoagulation"


def sore_leg(*present, alerts=(), **changes):
    late = {"ultrasound_wait": Wait.ONE_DAY, "dose_check": CLEAR}
    return patient(*present, alerts=frozenset({Alert.LEG_SIGNS, *alerts}), **late | changes)


def advice_for(answers):
    return advise(assess(answers, None), NOON, Clinic())


@pytest.mark.parametrize("wait", [Wait.ONE_DAY, Wait.LONGER])
def test_a_late_scan_calls_for_a_treatment_dose_in_place_of_prophylaxis(wait):
    advice = advice_for(sore_leg(ultrasound_wait=wait, drug_advised=True))
    text = " ".join(advice.actions)
    assert text.index("Stop any prophylactic heparin") < text.index(GIVE)
    assert "Apixaban 10 mg twice daily" in advice.doses[0]
    assert advice.due == NOON + timedelta(hours=24)


@pytest.mark.parametrize(
    "answers",
    [
        *(sore_leg(ultrasound_wait=wait) for wait in (None, Wait.FOUR_HOURS)),
        *(sore_leg(dose_check=CLEAR | {key: given}) for key in CLEAR for given in (YES, UNKNOWN)),
        *(sore_leg(alerts=[alert]) for alert in Alert if alert is not Alert.LEG_SIGNS),
        *map(sore_leg, ("ulcer", "recent_bleeding", "low_platelets", "liver_failure")),
        sore_leg("contraindication"),
        sore_leg("intensive_care", "central_line", age=85),  # IMPROVE 8
        sore_leg(bleeding_check={}),
        *(sore_leg(age=age) for age in (17, None)),
        sore_leg(gfr=29),
        sore_leg(acute_stroke=YES),
        sore_leg(risk_elsewhere=YES),
        *(sore_leg(may_be_treated=YES, treated=given) for given in (YES, UNKNOWN)),
    ],
)
def test_no_ward_dose_is_advised_beside_a_risk_another_drug_or_an_unanswered_question(answers):
    advice = advice_for(answers)
    assert (advice.doses, GIVE in " ".join(advice.actions)) == ((), False)


def test_a_report_that_does_not_know_the_wait_still_raises_the_dose():
    document = report(assess(sore_leg(ultrasound_wait=None), None), Visit(NOON, NOON), Clinic())
    assert "consider an interim treatment dose" in " ".join(as_text(document).split())


def ward(window, answers):
    window.turn_to("inpatient")
    window.desk.page.fill(answers)
    return window.desk.page


def test_the_ward_page_asks_the_wait_then_the_bleeding_check_and_records_the_dose(window):
    page = ward(window, sore_leg(*HIGH, ultrasound_wait=None, dose_check={}, bleeding_check={}))
    click(page, "How soon can you have the ultrasound result?: Within 24 h")
    page.focus_first_missing()
    press("n" * 6)
    assert GIVE not in shown(page)
    press("n")
    assert GIVE in shown(page)
    write(page.form.fields["interim_drug"].box, "Rivaroxaban 15 mg")
    assert (GIVE in shown(page), "Apixaban" in shown(page)) == (False, False)
    assert page.cautions().dose == "Rivaroxaban 15 mg"
    page.fill(replace(page.answers(), alerts=frozenset()))
    assert (page.advice, page.result.missing[0].key) == (None, "treated")


def test_after_an_interim_dose_a_reassessment_asks_before_it_advises_prophylaxis(window):
    page = ward(window, sore_leg(*HIGH))
    page.reopen(page.consultation(""), returning=True)
    click(page, "Alerts: None of these")
    assert (page.advice, page.result.missing[0].key) == (None, "treated")


def test_a_risk_of_bleeding_on_the_leg_page_bars_the_wards_dose(window):
    leg = window.desk.page
    leg.fill(replace(leg.example(), bleeding_check={"low_platelets": YES}))
    page = ward(window, sore_leg())
    window.turn_to("dvt")
    window.turn_to("inpatient")
    assert page.result.interim == "bleeding_risk"

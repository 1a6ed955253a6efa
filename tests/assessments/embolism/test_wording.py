from decimal import Decimal

import pytest

from dvt_desktop.assessments.embolism.questions import Alert, Scan
from dvt_desktop.assessments.embolism.wording.advice import advise
from dvt_desktop.assessments.embolism.wording.patient_sheet import patient_sheet
from dvt_desktop.assessments.embolism.wording.report import referral
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import Measured, Reported, Unit
from dvt_desktop.core.visit import Clinic, Decision, Visit
from dvt_desktop.documents.text import as_text
from tests.assessments.embolism.patients import CLEAR, NOW, assessed, patient

LIKELY, DOSE = "embolism_most_likely previous_vte", "Apixaban 10 mg"
CLOT = {"ctpa": Scan.POSITIVE}


def screen(answers):
    advice = advise(assessed(answers), NOW, Clinic())
    return " ".join((advice.headline, advice.reason, *advice.actions))


def paper(answers, write=patient_sheet, decision=None):
    result, visit = assessed(answers), Visit(NOW, NOW, decision=decision)
    return " ".join(as_text(write(result, advise(result, NOW, Clinic()), visit, Clinic())).split())


def test_after_a_departure_the_sheet_keeps_the_clot_the_dose_and_the_long_term_warning():
    answers = patient(alerts=frozenset({Alert.ANTICOAGULATED}), scans=CLOT, interim_drug=DOSE)
    sheet = paper(answers, decision=Decision.DEPARTS)
    for kept in ("The lung scan shows a clot", DOSE, "Never stop a blood thinner"):
        assert kept in sheet
    assert "go to hospital now" not in sheet


def test_the_sheet_has_no_signs_to_wait_for_in_an_emergency_and_no_time_that_is_not_there():
    assert "WARNING SIGNS" not in paper(patient(spo2=85))
    assert "WARNING SIGNS" in paper(patient())
    assert "time given above" not in paper(patient(d_dimer=Reported.NEGATIVE))


@pytest.mark.parametrize(("present", "stops"), [("", True), ("leg_swelling", False)])
def test_screen_and_sheet_agree_on_stopping(present, stops):
    answers = patient(present, scans={"ctpa": Scan.NEGATIVE}, interim_drug=DOSE)
    assert ("Stop any interim" in screen(answers), "Stop the blood thinner" in paper(answers)) == (
        stops,
        stops,
    )


def test_an_inconclusive_lung_scan_keeps_wells_the_ctpa_and_the_interim_dose():
    answers = patient(
        f"{LIKELY} dvt_signs",
        pulse=110,
        scans={"lung_scan": Scan.INCONCLUSIVE},
        bleeding_check=CLEAR,
    )
    for kept in ("now for a CTPA", "Wells 9", "interim anticoagulation"):
        assert kept in screen(answers)
    assert assessed(answers, unavailable=frozenset({"ctpa"})).next_test == "ctpa"


def test_a_swollen_leg_with_a_negative_ultrasound_is_told_of_the_repeat():
    text = screen(
        patient("dvt_signs", scans={"ctpa": Scan.NEGATIVE, "leg_ultrasound": Scan.NEGATIVE})
    )
    assert "repeat it in 6 to 8 days" in text
    assert "not cleared" not in text


def test_a_positive_scan_in_pregnancy_is_confirmed_and_no_tablet_is_named():
    answers = patient(alerts=frozenset({Alert.PREGNANT}), scans=CLOT, bleeding_check=CLEAR)
    advice = advise(assessed(answers), NOW, Clinic())
    assert (advice.headline, advice.doses) == ("Embolism confirmed: send to hospital now", ())
    assert "suspected" not in paper(answers, referral)


@pytest.mark.parametrize(
    "case",
    [
        {"present": LIKELY},
        {"d_dimer_wait": Wait.ONE_DAY},
        {"scans": CLOT},
        {"alerts": frozenset({Alert.LONG_SYMPTOMS})},
        {"present": LIKELY, "scans": {"ctpa": Scan.INCONCLUSIVE}},
    ],
)
def test_once_a_dose_is_recorded_no_second_one_is_invited(case):
    text = screen(patient(**case, bleeding_check=CLEAR, interim_drug=DOSE)).lower()
    assert "from the last one taken" in text
    for invitation in ("before any dose", "give interim", "start anticoagulation"):
        assert invitation not in text


def test_the_sheet_says_which_scan_shows_the_clot():
    leg = {"leg_ultrasound": Scan.POSITIVE}
    assert "The lung scan showed none" not in paper(patient(scans=leg))
    both = paper(patient(scans=leg | {"ctpa": Scan.NEGATIVE}))
    assert "The lung scan showed none. The leg scan shows a clot." in both


def test_the_advice_gives_the_d_dimer_with_its_limit():
    result = Measured(Decimal(620), Unit.NG_FEU)
    assert "D-dimer: 620 ng/mL FEU (limit 500): positive." in screen(patient(d_dimer=result))

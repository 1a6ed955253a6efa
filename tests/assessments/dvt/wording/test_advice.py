import itertools
import re
from datetime import date

import pytest
from msgspec.structs import replace

from dvt_desktop.assessments.dvt.assess import assess
from dvt_desktop.assessments.dvt.questions import Alert, Scan
from dvt_desktop.assessments.dvt.wording.advice import advise
from dvt_desktop.assessments.dvt.wording.findings import AGREEMENT_LABELS
from dvt_desktop.assessments.dvt.wording.patient_sheet import patient_sheet
from dvt_desktop.assessments.dvt.wording.report import referral, report
from dvt_desktop.core.anticoagulation import BLEEDING_CHECK, Wait
from dvt_desktop.core.d_dimer import Laboratory, Reported
from dvt_desktop.core.patient import Patient
from dvt_desktop.core.visit import Clinic, Decision, Paper, Visit
from dvt_desktop.documents.pdf import as_pdf
from dvt_desktop.documents.text import as_text
from dvt_desktop.system.language import use_language
from tests.assessments.dvt.patients import LIKELY, NO, NO_BLEEDING_RISK, UNKNOWN, YES, patient
from tests.driving import pdf_pages
from tests.records.examples import NOON  # Monday 2 March 2026

VISIT = Visit(NOON, NOON, Patient("Example Patient", "X-1", date(1970, 5, 4), "555 0100"))
DOSING = re.compile(
    r"apixaban|rivaroxaban|anticoagulate|(give|start|continue) \w* ?anticoagulation|"
    r"continue the same anticoagulant|call for a dose|need a blood thinner",
    re.IGNORECASE,
)


@pytest.fixture
def say(network):
    def said(answers, clinic=None):
        advice = advise(assess(answers, network, Laboratory()), NOON, clinic or Clinic())
        return " ".join((advice.headline, advice.reason, *advice.actions, *advice.doses))

    return said


@pytest.fixture
def papers(network):
    def written(answers, visit=VISIT, clinic=None):
        clinic = clinic or Clinic()
        result = assess(answers, network, Laboratory())
        advice = advise(result, visit.advised_at, clinic)
        return (
            report(result, network, visit, clinic),
            patient_sheet(result, advice, visit, clinic),
            referral(result, advice, visit, clinic),
        )

    return written


def every_situation():
    for present, alert, physician, d_dimer, scan, wait in itertools.product(
        ((), ("cancer",), LIKELY, ("calf_swollen", "previous_dvt", "alternative_diagnosis")),
        (None, Alert.LONG_SYMPTOMS, Alert.PREGNANT, Alert.EMBOLISM_SIGNS),
        (YES, NO),
        (None, *Reported),
        (None, Scan.NEGATIVE, Scan.POSITIVE, Scan.CALF),
        (None, *Wait),
    ):
        yield patient(
            *present,
            alerts=frozenset({alert} - {None}),
            physician=physician,
            d_dimer=d_dimer,
            ultrasound=scan,
            ultrasound_wait=wait,
            d_dimer_wait=wait,
        )


def test_no_paper_advises_a_dose_before_the_bleeding_check(papers, say):
    dosed_once_clear = 0
    for answers in every_situation():
        assert not DOSING.search("".join(map(as_text, papers(answers)))), answers
        dosed_once_clear += bool(
            DOSING.search(say(replace(answers, bleeding_check=NO_BLEEDING_RISK)))
        )
    assert dosed_once_clear > 100


@pytest.mark.parametrize("item", [question.key for question in BLEEDING_CHECK])
@pytest.mark.parametrize("answer", [YES, UNKNOWN])
def test_any_yes_or_unknown_in_the_bleeding_check_means_discussing_first(say, item, answer):
    text = say(patient(ultrasound=Scan.POSITIVE, bleeding_check=NO_BLEEDING_RISK | {item: answer}))
    assert "discuss with the hospital before dosing" in text
    assert not DOSING.search(text)


def test_a_clear_check_gives_the_label_doses_or_the_clinics_own(say):
    treated = patient(ultrasound=Scan.POSITIVE, bleeding_check=NO_BLEEDING_RISK)
    assert "Apixaban 10 mg twice daily for 7 days, then 5 mg twice daily" in say(treated)
    assert "Rivaroxaban 15 mg twice daily for 21 days, then 20 mg once daily" in say(treated)
    own = say(treated, Clinic(dosing_protocol="Enoxaparin as on our chart"))
    assert "Enoxaparin as on our chart" in own
    assert "Apixaban" not in own


def test_the_grid_never_contradicts_do_now(network, say, papers):
    standing = set()
    for answers in every_situation():
        answers = replace(answers, bleeding_check=NO_BLEEDING_RISK)
        result = assess(answers, network, Laboratory())
        if not result.plan.grid_superseded:
            standing.add(result.agreement)
            assert re.match("(Ultrasound|D-dimer) within 4 hours", say(answers))
            assert not DOSING.search(say(answers))
            assert re.search("test|ultrasound", AGREEMENT_LABELS[result.agreement])
            assert result.agreement != "both_positive" or result.step == "ultrasound"
    assert standing == set(AGREEMENT_LABELS)
    for wait, superseded in ((Wait.FOUR_HOURS, False), (Wait.ONE_DAY, True)):
        text = as_text(papers(patient(d_dimer_wait=wait))[0])
        assert ("Superseded by “Do now”" in text) == superseded


@pytest.mark.parametrize(
    ("present", "answers", "says", "omits"),
    [
        (LIKELY, {}, "by Mon 2 Mar 2026, 16:00", "dose"),
        (LIKELY, {"ultrasound_wait": Wait.ONE_DAY}, "by Tue 3 Mar 2026, 12:00", "your decision"),
        (LIKELY, {"ultrasound_wait": Wait.ONE_DAY}, "but review in 24 h. Give interim", "Stop"),
        (LIKELY, {"ultrasound_wait": Wait.LONGER}, "Send to hospital today", "interim"),
        (LIKELY, {"d_dimer": Reported.NEGATIVE}, "does not replace the scan", "DVT unlikely"),
        ((), {"d_dimer_wait": Wait.ONE_DAY}, "draw the D-dimer and baseline bloods", "Stop"),
        ((), {"d_dimer_wait": Wait.ONE_DAY}, "but review in 24 h. Give interim", "Continue"),
        ((), {"d_dimer_wait": Wait.LONGER}, "Send to hospital today", "interim"),
        # How soon the D-dimer could be had says nothing about the scan.
        ((), {"d_dimer_wait": Wait.ONE_DAY, "d_dimer": Reported.POSITIVE}, "within 4 h", "interim"),
        (("cancer",), {"ultrasound_wait": Wait.ONE_DAY}, "is your decision", "Give interim"),
        (("cancer",), {}, "this app's addition to the guideline: active cancer", "interim"),
        (
            ("cancer",),
            {"ultrasound_wait": Wait.ONE_DAY, "d_dimer": Reported.POSITIVE},
            "Give interim",
            "your decision",
        ),
        (
            LIKELY,
            {"ultrasound": Scan.NEGATIVE, "d_dimer_wait": Wait.ONE_DAY},
            "Stop any interim anticoagulant",
            "Give interim",
        ),
        (
            LIKELY,
            {
                "ultrasound": Scan.NEGATIVE,
                "ultrasound_day": date(2026, 2, 27),
                "d_dimer": Reported.POSITIVE,
            },
            "between Thu 5 Mar 2026 and Sat 7 Mar 2026",
            "Give interim",
        ),
        (LIKELY, {"interim_drug": "Apixabán 10 mg"}, "then 5 mg twice daily.", "Rivaroxaban"),
        (LIKELY, {"interim_drug": "XARELTO"}, "Rivaroxaban 15 mg", "Apixaban"),
        ((), {"interim_drug": "apixaban", "ultrasound": Scan.POSITIVE}, "not been done", "Before"),
        (LIKELY, {"interim_drug": "apixaban"}, "next dose from the last one", "Before any dose"),
        (
            LIKELY,
            {"interim_drug": "apixaban", "ultrasound": Scan.NEGATIVE, "d_dimer_wait": Wait.LONGER},
            "Use the sample drawn before the dose",
            "hospital",
        ),
        ((), {"d_dimer": Reported.NEGATIVE}, "Look for another cause", "review"),
        (
            (),
            {"d_dimer": Reported.NEGATIVE, "physician": YES},
            "by Wed 4 Mar 2026, 12:00",
            "Give i",
        ),
        ((), {"alerts": frozenset({Alert.ANTICOAGULATED})}, "Do not stop the long-term", "Stop"),
    ],
)
def test_timing_dosing_and_stopping_follow_ng158(say, present, answers, says, omits):
    text = say(patient(*present, bleeding_check=NO_BLEEDING_RISK, **answers))
    assert says in text
    assert omits not in text


def test_a_patient_who_is_ruled_out_is_told_what_to_stop_and_when_to_come_back(papers, say):
    ruled_out = patient(d_dimer=Reported.NEGATIVE)
    assert "Stop any interim anticoagulant. Never stop a long-term one." in say(ruled_out)
    (sheet,) = pdf_pages(papers(ruled_out)[1])
    for words in (
        "make a clot unlikely",
        "just while waiting for tests, stop it now",
        "Never stop a blood thinner that you take long term",
        "Call an ambulance",
        "shortness of breath",
        "Come back today",
    ):
        assert words in sheet


def test_the_sheet_does_not_hand_out_advice_that_the_physician_departs_from(papers):
    departed = replace(VISIT, decision=Decision.DEPARTS, departure_reason="Still worried")
    text, sheet, letter = map(as_text, papers(patient(d_dimer=Reported.NEGATIVE), departed))
    assert "Departs from the advice: Still worried" in text
    assert "Departs from the advice: Still worried" in letter
    assert "stop it now" not in sheet
    assert "unlikely" not in sheet
    assert "Call an ambulance" in sheet


def test_a_departure_keeps_the_clot_and_the_dose_on_the_sheet(papers):
    departed = replace(VISIT, decision=Decision.DEPARTS, departure_reason="Heparin instead")
    sheet = as_text(papers(patient(ultrasound=Scan.POSITIVE, interim_drug="heparin"), departed)[1])
    for words in ("The leg scan shows a clot", "given a blood thinner: heparin", "ibuprofen"):
        assert words in sheet


def test_the_sheet_for_an_emergency_offers_no_way_to_wait(papers):
    sheet = as_text(papers(patient(alerts=frozenset({Alert.LIMB_THREAT})))[1])
    assert "go to hospital now" in sheet
    assert "come back" not in sheet.lower()


def test_the_report_holds_every_answer_the_working_and_the_versions(papers, network):
    visit = replace(VISIT, physician="Dr Example", decision=Decision.FOLLOWS, notes="A note")
    (page,) = pdf_pages(papers(patient(*LIKELY), visit, Clinic("Example Clinic"))[0])
    for words in (
        "Example Clinic",
        "Example Patient · No. X-1 · born 4 May 1970",
        "Mon 2 Mar 2026, 12:00",
        "Ultrasound within 4 hours",
        "Active cancer No",
        "Pitting oedema Yes",
        "Calf 3 cm or more larger +1, Pitting oedema +1",
        "Physician: no; network: positive",
        "Follows the advice",
        "A note",
        "Dr Example · Physician's signature",
        "no real patients have validated it",
        network.version,
    ):
        assert words in page


def test_the_referral_never_reads_an_unrecorded_allergy_or_dose_as_none(papers):
    answers = patient(*LIKELY)
    blank = as_text(papers(answers)[2])
    assert "Allergies: Not recorded" in blank
    assert "Dose given: Not recorded" in blank
    dosed = replace(answers, interim_drug="apixaban 10 mg", interim_time="12:10")
    letter = as_text(papers(dosed, replace(VISIT, allergies="latex"), Clinic(phone="555 0199"))[2])
    for words in ("NEEDED BY MON 2 MAR 2026, 16:00", "ultrasound", "latex", "10 mg, 12:10", "0199"):
        assert words in letter


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("paper", Paper)
def test_the_fullest_papers_fit_one_page_each(papers, language, paper):
    use_language(language)
    clinic = Clinic("Example Clinic", "1 Example Street, Example Town", "555 0199", "112")
    visit = replace(VISIT, physician="Dr Example", allergies="latex", notes="An example. " * 20)
    given = {"bleeding_check": NO_BLEEDING_RISK, "interim_drug": "apixaban", "physician": YES}
    findings = ("cancer", "edema", "tenderness", "alternative_diagnosis")
    for answers in (
        patient(*findings, ultrasound_wait=Wait.ONE_DAY, **given),
        patient(*findings, ultrasound=Scan.NEGATIVE, d_dimer=Reported.BEDSIDE_NEGATIVE, **given),
        patient(*findings, ultrasound=Scan.NEGATIVE, repeat_ultrasound=Scan.NEGATIVE, **given),
    ):
        pages = [len(pdf_pages(as_pdf(d, paper))) for d in papers(answers, visit, clinic)]
        assert pages == [1, 1, 1]


def test_the_referral_gives_a_bleeding_risk_before_the_findings(papers):
    risky = patient(ultrasound=Scan.POSITIVE, bleeding_check=NO_BLEEDING_RISK | {"bleeding": YES})
    before_findings = as_text(papers(risky)[2]).partition("FINDINGS")[0]
    assert "Active or recent bleeding" in before_findings
    assert "platelets" not in before_findings

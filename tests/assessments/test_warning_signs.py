"""No patient's sheet tells them to wait for a symptom that they have already."""

from importlib import import_module

import pytest

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.visit import Clinic, Decision, Visit
from dvt_desktop.documents.text import as_text
from tests.assessments.coronary.patients import patient as heart
from tests.assessments.dvt.patients import patient as leg
from tests.assessments.embolism.patients import NOW
from tests.assessments.embolism.patients import patient as lung
from tests.assessments.inpatient.examples import patient as ward

BREATH, PAIN = "Sudden or unexplained shortness of breath", "Chest pain, above all"
BLOOD, FAINT, BLEEDS = "Coughing up blood", "Fainting, or a fast", "bleeding that will not stop"
LIMB, AT_REST = "becomes swollen", "Chest pain or pressure at rest"
EMBOLISM, BLED = frozenset({"embolism_signs"}), {"bleeding": Answer.YES}


@pytest.fixture
def sheet(qtbot):
    """After a departure, when even an emergency's sheet has its warning signs."""

    def write(answers):
        package = type(answers).__module__.removesuffix(".questions")
        page = import_module(f"{package}.page.page").Page(Clinic())
        qtbot.addWidget(page)
        page.get_ready()
        page.fill(answers)
        visit = Visit(NOW, NOW, decision=Decision.DEPARTS)
        text = as_text(page.documents(page.result, page.advice, visit)["patient_sheet"])
        return " ".join(text.split())

    return write


@pytest.mark.parametrize(
    ("well", "cases"),
    [
        (
            lung(),
            [
                (lung("syncope"), [FAINT]),
                (lung(pulse=110), [FAINT]),
                (lung("hemoptysis chest_pain"), [BLOOD, PAIN]),
                (lung("dvt_signs"), [LIMB]),
                (lung("leg_swelling fever"), [LIMB, "You get a fever"]),
                (lung(bleeding_check=BLED), [BLEEDS]),
            ],
        ),
        (
            leg(),
            [
                (leg(alerts=EMBOLISM), [BREATH, PAIN, BLOOD, FAINT]),
                (leg(alerts=frozenset({"limb_threat"})), ["suddenly turns very painful"]),
                (leg(bleeding_check=BLED), [BLEEDS]),
            ],
        ),
        (
            ward(),
            [
                (ward(alerts=EMBOLISM), [BREATH, PAIN, BLOOD, FAINT]),
                (ward(alerts=frozenset({"leg_signs", "bleeding"})), [LIMB, BLEEDS]),
                (ward("heart_or_respiratory_failure", "mi_or_stroke"), [BREATH, PAIN]),
            ],
        ),
        (
            heart(),
            [
                (heart(symptom="dyspnea"), [BREATH]),
                (heart(alerts="new_angina"), ["You have a new pain"]),
                (heart(alerts="rest_pain"), [AT_REST]),
                (heart(alerts="worsening"), ["Pain that comes more often"]),
                (heart(alerts="unwell"), ["sweating, vomiting or fainting", BREATH]),
            ],
        ),
    ],
    ids=["lung", "leg", "ward", "chest pain"],
)
def test_no_sheet_gives_a_present_symptom_as_a_sign_to_wait_for(sheet, well, cases):
    usual = sheet(well)
    for answers, signs in cases:
        text = sheet(answers)
        assert [sign for sign in signs if sign in usual and sign not in text] == signs


def test_a_patient_who_has_fainted_is_still_told_what_to_do_about_another_faint(sheet):
    assert "Any new faint" in sheet(lung("syncope"))

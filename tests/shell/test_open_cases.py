"""A patient who comes back with more than one assessment open."""

from datetime import timedelta

import pytest

from dvt_desktop.documents.text import as_text
from tests.assessments.dvt.patients import WELLS_3
from tests.assessments.embolism.patients import patient
from tests.driving import click, pdf_pages, press, resume, shown, write

pytestmark = pytest.mark.usefixtures("wait")
STOP, KEEP = "Stop any interim anticoagulant", "Do not stop an anticoagulant"


def on_file(window):
    return sorted((r.kind, r.revision, r.next_step) for r in window.access.records.search(""))


@pytest.fixture
def leg_and_lung(window, wait):
    """Yesterday, each page asked for a scan. Today the patient is back about the leg."""
    press("Example One" + WELLS_3)
    window.turn_to("embolism")
    window.desk.page.fill(patient("embolism_most_likely previous_vte"))
    window.desk.edited.emit("embolism")
    window.act("new")
    wait(timedelta(days=1))
    return resume(window, "dvt")


def test_a_return_visit_names_the_patients_other_open_assessment(window):
    press("Example One" + WELLS_3)
    window.turn_to("coronary")
    click(window, "Pain at rest")
    window.act("new")
    page = resume(window, "coronary")
    assert page.advice is None
    assert "Also outstanding, in Leg (DVT): Ultrasound within 4 hours" in shown(page)
    page = resume(window, "dvt")
    assert page.do_now.headline.text().startswith("Emergency")
    press("n")
    papers = window.desk.consultation(page).documents
    assert "patient_sheet" not in papers
    opening, _request = pdf_pages(papers["referral"])[0].split("Proximal leg vein ultrasound")
    assert "ALSO FOR THIS PATIENT: CHEST PAIN" in opening


def test_both_results_go_into_the_cases_that_awaited_them(window, dialogs, leg_and_lung):
    press("n")
    click(leg_and_lung, "Ultrasound: Negative")
    assert KEEP in shown(leg_and_lung)
    dialogs.expect("Continue")
    window.turn_to("embolism")
    assert "from 2 Mar 2026:\n\nSend to hospital now for a CTPA" in dialogs.seen[0]
    for key, answer in {"alerts": frozenset(), "pulse": 80, "spo2": 98, "suspicion": "low"}.items():
        window.desk.page.form.fields[key].set_value(answer)
    for question in ("worse", *(q.key for q in window.desk.page.result.missing)):
        if not (field := window.desk.page.form.fields[question]).is_answered():
            field.set_value("no")
    click(window.desk.page, "CTPA: Negative")
    assert STOP in shown(window.desk.page)
    window.turn_to("dvt")
    assert (STOP in shown(leg_and_lung), KEEP in shown(leg_and_lung)) == (True, False)
    window.act("new")
    (leg, lung) = on_file(window)
    assert leg[2] == "D-dimer within 4 hours"
    assert lung[2].startswith("Embolism unlikely")


def test_a_case_that_is_only_looked_at_stays_as_saved_and_stays_in_sight(
    window, dialogs, leg_and_lung
):
    press("n")
    click(leg_and_lung, "Ultrasound: Negative")
    before = on_file(window)[1]
    dialogs.expect("Continue")
    window.turn_to("embolism")
    window.turn_to("dvt")
    assert "in Lung (PE), 2 Mar 2026: Send to hospital now for a CTPA" in shown(leg_and_lung)
    assert KEEP in shown(leg_and_lung)
    sheet = as_text(window.desk.consultation(leg_and_lung).documents["patient_sheet"])
    assert "You need to go to hospital now" in sheet
    assert "Ask your doctor whether this still applies." in sheet
    window.act("new")
    assert on_file(window)[1] == before


def test_old_findings_answer_for_a_new_complaint_only_if_the_user_says_so(
    window, dialogs, leg_and_lung
):
    dialogs.expect("Start a new one")
    for kind in ("embolism", "dvt", "embolism"):  # it asks once
        window.turn_to(kind)
    assert window.desk.page.answers().findings["hemoptysis"] == "unknown"
    assert "Also outstanding, in Lung (PE), 2 Mar 2026" in shown(window.desk.page)


def test_a_new_consultation_that_was_asked_for_starts_blank_without_a_question(window):
    press("Example One" + WELLS_3)
    window.turn_to("records")
    actions = window.pages["records"].panel.menu.actions()
    next(a for a in actions if a.text() == "New consultation for this patient").trigger()
    assert not window.desk.page.is_started()
    assert "Also outstanding, in Leg (DVT): Ultrasound within 4 hours" in shown(window.desk.page)


@pytest.mark.parametrize(
    ("kind", "alert"),
    [
        ("dvt", "limb_threat"),
        ("embolism", "unstable"),
        ("inpatient", "embolism_signs"),
        ("coronary", "rest_pain"),
        ("foot", "gangrene"),
    ],
)
def test_an_emergency_on_any_page_outranks_the_others_and_is_followed_up(window, wait, kind, alert):
    press("Example One")
    window.turn_to(kind)
    found = window.desk.page
    found.form.fields["alerts"].buttons[alert].click()
    window.turn_to("foot" if kind == "dvt" else "dvt")
    assert window.desk.page.do_now.headline.text() == found.advice.headline
    wait(timedelta(minutes=1))
    window.turn_to("follow_up")
    assert "Overdue since 2 Mar, 12:00" in shown(window)


def test_a_known_record_number_offers_the_open_case(window, dialogs):
    press("Example One\t1001" + WELLS_3)
    window.act("new")
    dialogs.expect("The same patient", "Continue")
    write(window.desk.patient_bar.number, "1001")
    click(window, "None of these")
    click(window, "Ultrasound: Positive")
    window.act("new")
    assert [step for _kind, _revision, step in on_file(window)] == [
        "DVT confirmed: do the bleeding check"
    ]

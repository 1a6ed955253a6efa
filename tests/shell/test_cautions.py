"""What one consultation knows reaches the patient's others, on the desk or on file."""

import random
from datetime import timedelta

import pytest
from msgspec.structs import replace

from dvt_desktop.assessments.dvt.questions import Scan
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import Reported, Unit
from dvt_desktop.documents.text import as_text
from tests.assessments.dvt import patients as leg
from tests.assessments.embolism import patients as lung
from tests.driving import click, press, resume, shown, write

pytestmark = pytest.mark.usefixtures("wait")
DAY = timedelta(days=1)
STOP, KEEP = "Stop any interim anticoagulant", "Do not stop an anticoagulant"
LIKELY = "embolism_most_likely previous_vte"
DOSED = leg.patient(
    *leg.LIKELY,
    ultrasound_wait=Wait.ONE_DAY,
    bleeding_check=leg.NO_BLEEDING_RISK,
    interim_drug="Apixaban",
)
CLEARED = leg.patient(d_dimer=Reported.NEGATIVE)
CONFIRMED = replace(DOSED, ultrasound=Scan.POSITIVE)


@pytest.fixture(autouse=True)
def _named(window):
    press("Example One")


def assess(window, kind, answers):
    window.turn_to(kind)
    page = window.desk.page
    page.fill(answers)
    page.changed.emit()
    window.desk.share()
    return page


def come_back_with_a_new_complaint(window):
    window.act("new")
    (record, *_older) = window.access.records.search("")
    assert window.keeper.begin_for(record)


def close(window, outcome):
    window.act("new")
    (record,) = window.access.records.search("")
    window.access.records.close_case(record.id, author="", outcome=outcome)


def paper(page, name):
    return as_text(page.consultation("").documents[name])


def enter_d_dimer(page, value):
    field = page.form.fields["d_dimer"]
    field.unit.set_value(Unit.NG_FEU)
    write(field.box, value)


@pytest.mark.parametrize("on_file", [False, True])
def test_a_positive_d_dimer_of_a_return_visit_reaches_the_lung(window, wait, on_file):
    assess(window, "dvt", leg.patient("tenderness"))
    window.act("new")
    wait(timedelta(hours=3))
    page = resume(window, "dvt")
    press("n")
    enter_d_dimer(page, "2000")
    click(page, "Ultrasound: Negative")
    assert page.advice.headline == "DVT unlikely"
    if on_file:
        come_back_with_a_new_complaint(window)
    page = assess(window, "embolism", lung.patient())
    assert page.advice.headline == "Send to hospital now for a CTPA"


def test_an_earlier_visits_negative_tests_do_not_reach_the_lung(window, wait):
    reviewed = replace(CLEARED, ultrasound=Scan.NEGATIVE, physician=leg.YES)
    assess(window, "dvt", reviewed)
    window.act("new")
    wait(2 * DAY)
    resume(window, "dvt")
    answers = assess(window, "embolism", lung.patient()).answers()
    assert (answers.d_dimer, answers.scans) == (None, {})


def test_a_correction_towards_caution_goes_back_and_the_user_has_the_last_word(window):
    leg_page = assess(window, "dvt", leg.patient())
    enter_d_dimer(leg_page, "200")
    lung_page = assess(window, "embolism", lung.patient())
    for page, typed, expected in (
        (lung_page, "2000", ["2000", "2000"]),
        (lung_page, "200", ["200", "200"]),  # a slip, taken back
        (lung_page, "900", ["900", "900"]),
        (leg_page, "300", ["300", "900"]),  # a newer sample
    ):
        window.turn_to(page.kind)
        enter_d_dimer(page, typed)
        window.desk.share()
        window.desk.share()
        assert [str(p.answers().d_dimer.value) for p in (leg_page, lung_page)] == expected


def test_bleeding_found_on_one_page_holds_the_dose_on_the_other(window):
    leg_page = assess(window, "dvt", DOSED)
    lung_page = assess(window, "embolism", lung.patient(LIKELY))
    click(lung_page, "Active or recent bleeding: Yes")
    window.turn_to("dvt")
    assert "discuss with the hospital before dosing" in shown(leg_page)
    assert leg_page.advice.doses == ()


def test_a_dose_on_file_is_not_given_a_second_time(window, wait):
    assess(window, "dvt", DOSED)
    wait(timedelta(hours=10))
    come_back_with_a_new_complaint(window)
    answers = lung.patient(LIKELY, bleeding_check=lung.CLEAR)
    page = assess(window, "embolism", answers)
    assert "Continue the same anticoagulant" in shown(page)
    assert "Rivaroxaban" not in shown(page)


@pytest.mark.parametrize(("kind", "alert"), [("coronary", "Pain at rest"), ("foot", "Gangrene")])
def test_every_emergency_letter_names_the_anticoagulant(window, kind, alert):
    assess(window, "dvt", DOSED)
    window.turn_to(kind)
    click(window, alert)
    assert "Anticoagulant given: Apixaban." in shown(window)
    assert "Anticoagulant given: Apixaban." in paper(window.desk.page, "referral")


def ward(window):
    """Padua 5, with nothing against a drug."""
    window.turn_to("inpatient")
    return assess(window, "inpatient", window.desk.page.example())


@pytest.mark.parametrize(
    "answers",
    [
        DOSED,
        leg.patient(ultrasound=Scan.POSITIVE),
        leg.patient(alerts=frozenset({"anticoagulated"})),
    ],
)
def test_the_ward_adds_no_heparin_to_a_treatment_dose(window, answers):
    assess(window, "dvt", answers)
    page = ward(window)
    assert (page.advice, [q.key for q in page.result.missing]) == (None, ["treated"])
    click(page, "On a treatment dose: Yes")
    assert page.advice.headline == "Add no second anticoagulant"
    click(page, "On a treatment dose: No")
    assert page.advice.headline == "Give anticoagulant prophylaxis"


def test_the_ward_looks_again_at_a_patient_whose_treatment_may_have_stopped(window, wait):
    ward(window)
    assert "Stop any prophylactic heparin" in shown(assess(window, "dvt", DOSED))
    window.turn_to("inpatient")
    click(window, "On a treatment dose: Yes")
    window.act("new")
    wait(DAY)
    page = resume(window, "inpatient")
    press("n")
    assert (page.advice, page.result.missing[0].key) == (None, "treated")


@pytest.mark.parametrize(("days", "is_treated"), [(5, True), (100, True), (200, False)])
def test_a_confirmed_clot_outlives_its_case(window, wait, days, is_treated):
    assess(window, "dvt", DOSED)
    close(window, leg.YES)
    wait(days * DAY)
    come_back_with_a_new_complaint(window)
    page = assess(window, "dvt", CLEARED)
    assert page.advice.headline == ("Refer to a specialist today" if is_treated else "DVT unlikely")
    assert ("A clot was confirmed." in paper(page, "report")) == is_treated
    if is_treated:
        click(page, "Already anticoagulated")  # the physician says otherwise
        page.form.fields["alerts"].buttons[None].click()
        assert KEEP in shown(page)
        assert "stop it now" not in paper(page, "patient_sheet").lower()


@pytest.mark.parametrize("answers", [DOSED, CONFIRMED])
def test_an_excluded_clot_does_not_keep_a_dose_going(window, wait, answers):
    assess(window, "dvt", answers)
    close(window, leg.NO)
    wait(DAY)
    come_back_with_a_new_complaint(window)
    assert STOP in shown(assess(window, "embolism", lung.patient(d_dimer=Reported.NEGATIVE)))


def test_a_leg_scan_saved_on_the_lungs_page_settles_the_leg(window, wait):
    assess(window, "dvt", leg.patient("tenderness"))
    assess(window, "embolism", lung.patient("dvt_signs"))
    window.act("new")
    resume(window, "embolism").form.fields["leg_ultrasound"].buttons["positive"].click()
    window.act("park")
    wait(DAY)
    page = resume(window, "dvt")
    press("n")
    assert page.advice.headline.startswith("DVT confirmed")


def test_the_last_visits_emergency_is_not_forgotten_at_the_next(window, wait):
    assess(window, "dvt", replace(CLEARED, alerts=frozenset({"embolism_signs"})))
    window.act("new")
    wait(timedelta(hours=1))
    page = resume(window, "dvt")
    press("n")
    warning = "The last visit was an emergency: Signs of pulmonary embolism."
    assert warning in shown(page)
    assert warning in paper(page, "report")


def test_a_departure_from_an_all_clear_is_followed_up_and_keeps_its_dose(window):
    page = assess(window, "dvt", replace(CLEARED, interim_drug="Apixaban"))
    page.decision.depart("Still suspected: scan, and go on with the dose")
    assert KEEP in shown(assess(window, "embolism", lung.patient()))
    window.turn_to("follow_up")
    assert "Departed from: DVT unlikely\nLeg (DVT) · Due 4 Mar, 12:00" in shown(window)


def test_an_all_clear_does_not_look_like_one_beside_an_open_case(window):
    assess(window, "embolism", lung.patient(LIKELY))
    page = assess(window, "dvt", CLEARED)
    assert page.do_now.property("look") != "routine"
    assert shown(page).index("Also outstanding") < shown(page).index("Look for another cause")


def test_a_crash_in_a_return_visit_keeps_what_was_just_answered(window, launch, wait):
    assess(window, "dvt", DOSED)
    window.act("new")
    wait(DAY)
    page = resume(window, "dvt")
    press("n")
    page.decision.notes.setPlainText("Half typed")
    window.keeper.keep_drafts()
    page.decision.notes.setPlainText("Half typed, and more")
    window.keeper.keep_drafts()
    assert launch().desk.page.advice.headline == "Ultrasound within 24 hours"


def test_a_dose_stays_on_the_page_that_ruled_out_and_on_the_one_that_took_it(window):
    pages = [assess(window, "dvt", replace(CLEARED, interim_drug="Apixaban"))]
    pages.append(assess(window, "embolism", lung.patient(LIKELY)))
    for kind in ("dvt", "embolism"):
        window.turn_to(kind)
    assert [page.answers().interim_drug for page in pages] == ["Apixaban", "Apixaban"]


def test_work_on_another_page_leaves_a_decision_until_the_next_step_changes(window):
    leg_page = assess(window, "dvt", CLEARED)
    leg_page.decision.depart("Still suspected")
    lung_page = assess(window, "embolism", lung.patient(LIKELY, bleeding_check=lung.CLEAR))
    assert leg_page.decision.choice.value() == "departs"
    lung_page.form.fields["leg_ultrasound"].buttons["positive"].click()
    window.turn_to("dvt")
    assert leg_page.decision.choice.value() is None


def test_a_slip_corrected_at_its_source_does_not_come_back_from_a_copy(window, wait):
    assess(window, "dvt", CONFIRMED)
    assert assess(window, "embolism", lung.patient()).result.step == "treat"
    window.act("new")
    page = resume(window, "dvt")
    press("n")
    click(page, "Ultrasound: Negative")
    window.act("new")
    wait(DAY)
    page = resume(window, "dvt")
    assert page.answers().ultrasound == "negative"
    assert "A clot was confirmed" not in shown(page)


def test_a_patient_joined_by_mistake_gets_their_own_answers_back(window, dialogs):
    write(window.desk.patient_bar.number, "1001")
    assess(window, "dvt", replace(CONFIRMED, d_dimer=Reported.POSITIVE))
    window.act("new")
    page = assess(window, "embolism", lung.patient(d_dimer=Reported.NEGATIVE))
    before = page.answers()
    dialogs.expect("The same patient", "Someone else")
    write(window.desk.patient_bar.number, "1001")
    assert (page.result.step, page.answers().d_dimer) == ("treat", "positive")
    window.turn_to("coronary")
    click(window, "Correct")
    write(window.desk.patient_bar.number, "1002")
    window.act("save")
    assert page.answers() == before


def test_a_saved_pregnancy_keeps_perc_from_ruling_out(window):
    assess(window, "dvt", leg.patient(alerts=frozenset({"pregnant"})))
    come_back_with_a_new_complaint(window)
    assert assess(window, "embolism", lung.patient()).advice.headline == "Send to hospital now"


def test_bleeding_on_the_ward_holds_the_dose_for_the_leg(window):
    window.turn_to("inpatient")
    click(window, "Bleeding now")
    assert assess(window, "dvt", DOSED).advice.doses == ()


def test_two_different_drugs_are_not_left_side_by_side_in_silence(window):
    assess(window, "dvt", DOSED)
    answers = lung.patient(LIKELY, bleeding_check=lung.CLEAR, interim_drug="Enoxaparin 80 mg")
    page = assess(window, "embolism", answers)
    assert "Two different anticoagulants are on record" in paper(page, "referral")
    assert page.advice.doses == ()  # no tablets are offered beside the injection


def test_a_time_put_beside_a_carried_drug_is_a_dose_of_that_drug(window):
    assess(window, "dvt", DOSED)
    page = assess(window, "embolism", lung.patient(LIKELY))
    click(page, "Now")
    window.turn_to("dvt")
    assert "Anticoagulant given: Apixaban, Mon 2 Mar 2026, 12:00." in shown(window)
    assert "Two different" not in shown(window)


def test_a_dose_that_was_stopped_is_named_but_is_not_the_next_episodes(window, wait):
    assess(window, "dvt", replace(CLEARED, interim_drug="Apixaban"))
    window.act("new")
    wait(9 * DAY)
    come_back_with_a_new_complaint(window)
    page = assess(window, "dvt", replace(DOSED, interim_drug=""))
    assert "Give interim anticoagulation" in shown(page)
    assert "Leg (DVT), 2 Mar 2026 — Anticoagulant given: Apixaban." in shown(page)


def test_a_confirmed_clot_keeps_the_dose_that_another_page_began(window, wait):
    assess(window, "dvt", replace(CLEARED, interim_drug="Apixaban"))
    assess(window, "embolism", lung.patient(scans={"ctpa": lung.Scan.POSITIVE}))
    window.act("new")
    wait(20 * DAY)
    come_back_with_a_new_complaint(window)
    assert "A clot was confirmed. Anticoagulant given: Apixaban." in shown(window)


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_a_saved_copy_lasts_as_long_as_its_source(window, wait, is_withdrawn):
    assess(window, "dvt", replace(CONFIRMED, alerts=frozenset({"pregnant"})))
    assess(window, "embolism", lung.patient())
    window.act("new")
    if is_withdrawn:
        (source,) = [r for r in window.access.records.search("") if r.kind == "dvt"]
        window.access.records.withdraw(source.id, author="", reason="Another patient's")
    wait(20 * DAY)
    page = resume(window, "embolism")
    press("n")
    kept = (page.answers().scans, page.answers().interim_drug, page.answers().alerts)
    copies = ({"leg_ultrasound": "positive"}, "Apixaban", {"pregnant"})
    assert kept == (({}, "", set()) if is_withdrawn else copies)


@pytest.mark.parametrize("seed", [6, 15, 16])
def test_in_any_order_of_edits_the_pages_settle_and_no_warning_sign_is_lost(window, seed):
    pages = [assess(window, "dvt", leg.patient()), assess(window, "embolism", lung.patient())]
    choices = {
        "d_dimer": (Reported.POSITIVE, Reported.NEGATIVE, None),
        "bleeding": (leg.YES, leg.NO, leg.UNKNOWN),
        "interim_drug": ("Apixaban", "Enoxaparin", ""),
    }
    worrying = (Reported.POSITIVE, leg.YES, "Apixaban", "Enoxaparin")
    typed, chance = {}, random.Random(seed)
    for _edit in range(40):
        page, key = chance.choice(pages), chance.choice(list(choices))
        window.turn_to(page.kind)
        field, value = page.form.fields[key], chance.choice(choices[key])
        if field.value() == value:
            continue
        field.set_value(value)
        field.changed.emit()
        typed[page, key] = value
        window.desk.share()
        assert field.value() == value or value not in worrying
        settled = [p.answers() for p in pages]
        window.desk.share()
        assert [p.answers() for p in pages] == settled
        for (where, name), given in typed.items():
            assert given not in worrying or where.form.fields[name].value() == given


def test_the_wards_treatment_dose_is_not_doubled_on_the_leg(window):
    window.turn_to("inpatient")
    click(window, "Already anticoagulated")
    advice = assess(window, "dvt", replace(DOSED, interim_drug="")).advice
    assert (advice.headline, advice.doses) == ("Refer to a specialist today", ())


def test_the_ward_asks_again_after_a_new_dose(window):
    assess(window, "dvt", replace(CLEARED, interim_drug="Apixaban"))
    page = ward(window)
    click(page, "On a treatment dose: No")
    assess(window, "embolism", lung.patient(scans={"ctpa": lung.Scan.POSITIVE}))
    window.turn_to("inpatient")
    assert (page.advice, page.result.missing[0].key) == (None, "treated")

from datetime import UTC, datetime, timedelta
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dvt_desktop.assessments.foot.assess import assess
from dvt_desktop.assessments.foot.questions import Alert, Answers, Component, Label
from dvt_desktop.assessments.foot.rules import Step
from dvt_desktop.assessments.foot.wording.advice import advise
from dvt_desktop.assessments.foot.wording.patient_sheet import patient_sheet
from dvt_desktop.assessments.foot.wording.report import referral, report
from dvt_desktop.core.advice import Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.visit import Clinic, Decision, Paper, Visit
from dvt_desktop.documents.pdf import as_pdf
from dvt_desktop.documents.text import as_text
from dvt_desktop.system.language import use_language
from tests.driving import pdf_pages

YES, NO = Answer.YES, Answer.NO
NORMAL, ABNORMAL, NOT_ASSESSED = Label
NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)
HEALTHY = Answers(frozenset(), "", Answer.UNKNOWN, NORMAL, NORMAL, NORMAL, YES, NO, NO, NO, NO, NO)
DEFORMED = {"structural": ABNORMAL, "deformity": YES}
CALLUSED = {"structural": ABNORMAL, "callus": YES}


def assessed(**changes):
    return assess(replace(HEALTHY, **changes), None)


@pytest.mark.parametrize(
    ("changes", "category", "step"),
    [  # Schaper 2020, Table 1; and NICE NG19
        ({}, 0, Step.YEARLY),
        ({"structural": ABNORMAL}, 0, Step.YEARLY),
        (DEFORMED, 0, Step.MODERATE_RISK),
        ({"previous_ulcer": YES}, 0, Step.HIGH_RISK),
        ({"neurological": ABNORMAL}, 1, Step.MODERATE_RISK),
        ({"vascular": ABNORMAL}, 1, Step.MODERATE_RISK),
        ({"peripheral_disease": YES}, 1, Step.MODERATE_RISK),
        ({"neurological": ABNORMAL, "vascular": ABNORMAL}, 2, Step.HIGH_RISK),
        ({"neurological": ABNORMAL, **DEFORMED}, 2, Step.HIGH_RISK),
        ({"vascular": ABNORMAL, **DEFORMED}, 2, Step.HIGH_RISK),
        ({"neurological": ABNORMAL, "previous_ulcer": YES}, 3, Step.HIGH_RISK),
        ({"vascular": ABNORMAL, "amputation": YES}, 3, Step.HIGH_RISK),
        ({"vascular": ABNORMAL, "end_stage_kidney_disease": YES}, 3, Step.HIGH_RISK),
        (CALLUSED, 0, Step.YEARLY),
        ({"neurological": ABNORMAL, **CALLUSED}, 1, Step.HIGH_RISK),
        ({"peripheral_disease": YES, **CALLUSED}, 1, Step.HIGH_RISK),
        ({"neurological": ABNORMAL, **CALLUSED, "callus": NO}, 1, Step.MODERATE_RISK),
        ({"neurological": ABNORMAL, "structural": ABNORMAL}, 1, None),
        ({"diabetes": NO}, None, Step.NO_DIABETES),
        ({"amputation": Answer.UNKNOWN}, None, None),
        ({"structural": ABNORMAL, "deformity": Answer.UNKNOWN}, None, None),
        ({"alerts": None}, 0, None),
    ],
)
def test_the_category_and_the_referral_follow_the_guidelines(changes, category, step):
    result = assessed(**changes)
    assert (result.category, result.step) == (category, step)


def test_not_assessed_is_never_treated_as_normal():
    for labels in product(Label, repeat=3):
        result = assessed(**dict(zip(Component, labels, strict=True)), callus=NO)
        assert result.meets_measure == (labels.count(NOT_ASSESSED) <= 1)
        assert (result.step is Step.COMPLETE_EXAMINATION) == (NOT_ASSESSED in labels)
        assert (result.category is None) == (NOT_ASSESSED in labels[1:])


def test_an_unfinished_examination_does_not_delay_a_referral_that_is_due_already():
    result = assessed(neurological=ABNORMAL, vascular=NOT_ASSESSED, previous_ulcer=YES)
    assert "within 2 to 4 weeks" in " ".join(advise(result, NOW).actions)


@pytest.mark.parametrize("alert", Alert)
def test_every_alert_is_urgent_before_anything_else_is_answered(alert):
    threatens = alert in (Alert.ISCHAEMIA, Alert.GANGRENE, Alert.SEPSIS)
    advice = advise(assess(Answers(frozenset({alert})), None), NOW)
    assert advice.urgency is (Urgency.EMERGENCY if threatens else Urgency.TODAY)


def test_an_ulcer_with_a_poor_blood_supply_is_an_emergency():
    assert assessed(alerts=frozenset({Alert.ULCER}), vascular=ABNORMAL).step is Step.EMERGENCY
    in_note = assessed(text="Ulcer on the heel.", vascular=ABNORMAL)
    assert advise(in_note, NOW).urgency is Urgency.EMERGENCY


@pytest.mark.parametrize(
    ("text", "answer", "urgency"),
    [
        ("Ulcer on the heel.", Answer.UNKNOWN, Urgency.TODAY),
        ("Ulcer on the heel.", YES, Urgency.TODAY),
        ("Ulcer on the heel.", NO, Urgency.ROUTINE),
        ("Necrotic toe.", Answer.UNKNOWN, Urgency.EMERGENCY),
        ("Necrotic toe.", YES, Urgency.EMERGENCY),
    ],
)
def test_a_problem_in_the_note_stays_urgent_until_the_physician_dismisses_it(text, answer, urgency):
    assert advise(assessed(text=text, active_in_note=answer), NOW).urgency is urgency


@pytest.mark.parametrize(("language", "paper"), list(product(["en", "es"], Paper)))
def test_each_paper_is_one_page_even_for_a_long_note(classifier, language, paper):
    use_language(language)
    text = "".join(
        f"Ulcer <{n} cm on the heel & toe. DP absent for {n + 5} cm. Toes numb to {n} mm. "
        for n in range(40)
    )
    answers = replace(HEALTHY, text=text, active_in_note=NO, vascular=ABNORMAL, **DEFORMED)
    result, visit = assess(answers, classifier), Visit(NOW, NOW)
    advice = advise(result, NOW)
    documents = [
        make(result, advice, visit, Clinic()) for make in (patient_sheet, referral, report)
    ]
    pages = [pdf_pages(as_pdf(document, paper)) for document in documents]
    assert list(map(len, pages)) == [1, 1, 1]
    assert "Ulcer <0 cm on the heel & toe" in pages[-1][0]


def test_a_ticked_ulcer_does_not_hide_gangrene_or_fever_in_the_note():
    for text in ("Wet gangrene of the toe.", "HPI: Rigors since last night."):
        advice = advise(assessed(text=text, alerts=frozenset({Alert.ULCER})), NOW)
        assert (advice.urgency, advice.due) == (Urgency.EMERGENCY, NOW)


SENTENCES = ["Ulcer on the heel.", "Wet gangrene of the toe.", "Foot is hot.", "Has a fever."]
WORSE = {
    **dict.fromkeys(("structural", "neurological", "vascular"), ABNORMAL),
    **dict.fromkeys(("active_in_note", "peripheral_disease", "previous_ulcer"), YES),
    **dict.fromkeys(("amputation", "deformity", "callus"), YES),
}
PATIENTS = st.builds(
    replace,
    st.just(HEALTHY),
    alerts=st.none() | st.frozensets(st.sampled_from(Alert), max_size=1),
    text=st.lists(st.sampled_from(SENTENCES), max_size=2).map(" ".join),
    diabetes=st.sampled_from(Answer),
    **{key: st.sampled_from(type(value)) for key, value in WORSE.items()},
)


@given(PATIENTS)
def test_no_further_alert_or_finding_makes_the_advice_milder(answers):
    before = advise(assess(answers, None), NOW)
    changes = [{key: value} for key, value in WORSE.items()]
    changes += [{"alerts": frozenset({alert, *(answers.alerts or ())})} for alert in Alert]
    changes += [{"text": f"{answers.text} {sentence}"} for sentence in SENTENCES]
    for change in changes if before else ():
        after = advise(assess(replace(answers, **change), None), NOW)
        if after is None:  # it raised a further question, which urgent advice never waits for
            assert before.urgency in (Urgency.TEST, Urgency.ROUTINE)
        else:
            assert list(Urgency).index(after.urgency) <= list(Urgency).index(before.urgency)


@pytest.mark.parametrize("alert", [Alert.ISCHAEMIA, Alert.GANGRENE, Alert.SEPSIS])
def test_an_emergency_is_due_at_once_and_so_reaches_follow_up(alert):
    assert advise(assessed(alerts=frozenset({alert})), NOW).due == NOW


def test_neuropathy_with_callus_is_seen_within_four_weeks():
    advice = advise(assessed(neurological=ABNORMAL, **CALLUSED), NOW)
    assert "NICE counts callus" in advice.reason
    assert advice.due.date() == NOW.date() + timedelta(weeks=4)


def test_the_emergency_sheet_has_no_home_care_and_a_departure_keeps_its_danger():
    def sheet(result, decision=None):
        visit = Visit(NOW, NOW, decision=decision)
        return as_text(patient_sheet(result, advise(result, NOW), visit, Clinic()))

    gangrene = assessed(alerts=frozenset({Alert.GANGRENE}))
    assert "lukewarm" in sheet(assessed())
    assert "hospital care now" in sheet(gangrene)
    assert "lukewarm" not in sheet(gangrene)
    assert "Come back" not in sheet(gangrene)
    assert "in danger" in sheet(gangrene, Decision.DEPARTS)


@pytest.mark.parametrize(
    ("changes", "months"),
    [  # NICE NG19: 3 to 6 months at moderate risk, and 1 to 2 at high risk
        ({"neurological": ABNORMAL}, "3 to 6"),
        ({"vascular": ABNORMAL}, "3 to 6"),
        (DEFORMED, "3 to 6"),
        ({"neurological": ABNORMAL, "vascular": ABNORMAL}, "1 to 2"),
        ({"neurological": ABNORMAL, "peripheral_disease": YES}, "1 to 2"),
        ({"neurological": ABNORMAL, **DEFORMED}, "1 to 2"),
        ({"neurological": ABNORMAL, **CALLUSED}, "1 to 2"),
        ({"previous_ulcer": YES}, "1 to 2"),
        ({"vascular": ABNORMAL, "amputation": YES}, "1 to 2"),
    ],
)
def test_the_feet_are_reviewed_as_often_as_nice_asks(changes, months):
    actions = " ".join(advise(assessed(**changes), NOW).actions)
    assert f"every {months} months" in actions
    assert ("every 1 to 2 weeks" in actions) == (months == "1 to 2")

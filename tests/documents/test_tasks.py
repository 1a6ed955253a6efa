"""Whatever task the review raises, the lists and the patient's sheet have words for it."""

from importlib import import_module

import pytest

from dvt_desktop import registry
from dvt_desktop.core.advice import Urgency
from dvt_desktop.documents.tasks import step_text, task_for_the_patient, task_text
from dvt_desktop.review.tasks import Task, TaskKey
from tests.assessments.dvt.patients import LIKELY, patient
from tests.charts import NOON, seen

DAY_BEFORE = NOON.replace(day=1)


def steps_of(kind):
    rules = "rules" if kind == "foot" else "rules.pathway"
    return import_module(f"dvt_desktop.assessments.{kind}.{rules}").Step


@pytest.mark.parametrize("kind", registry.KINDS)
def test_every_step_and_every_task_key_has_words(kind):
    for key in (*steps_of(kind), *TaskKey):
        task = Task("case", key, "entry", NOON, kind=kind)
        assert task_text(task), key
        assert "{" not in task_for_the_patient(task, NOON), key
    for step in steps_of(kind):
        assert step_text(kind, step), step
        assert task_for_the_patient(Task("case", step, "entry", NOON, kind=kind), NOON), step


def test_an_emergency_at_the_hospital_still_calls_for_an_ambulance():
    task = Task("case", "emergency", "entry", NOON, Urgency.EMERGENCY, "", "embolism", True)
    assert task_text(task) == "Emergency: call an ambulance now"
    assert "by ambulance" in task_for_the_patient(task, NOON)


def test_a_deadline_that_has_passed_does_not_read_as_an_appointment():
    task = Task("case", "ultrasound", "entry", DAY_BEFORE, kind="dvt")
    assert "call us today" in task_for_the_patient(task, NOON)
    assert "call us today" not in task_for_the_patient(task, DAY_BEFORE)


def test_an_old_trip_to_hospital_is_not_given_as_if_it_were_new():
    task = Task("case", "imaging", "entry", DAY_BEFORE, kind="embolism", at_hospital=True)
    assert "If you have not been, go now" in task_for_the_patient(task, NOON)


def test_a_letter_that_lists_two_anticoagulants_says_never_to_give_both():
    chart = seen(patient(*LIKELY)).takes("apixaban")
    assert "never give both" not in chart.papers()["referral"]
    assert "never give both" in chart.takes("rivaroxaban").papers()["referral"]

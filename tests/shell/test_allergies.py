"""A patient has one list of allergies, across pages and visits."""

from datetime import timedelta

import pytest

from tests.assessments.dvt.patients import WELLS_3
from tests.driving import click, press, resume, write

DAY = timedelta(days=1)


def box(window):
    return window.desk.page.decision.allergies


def begin_the_lung(window):
    window.turn_to("embolism")
    click(window, "Shock or collapse")


@pytest.fixture(autouse=True)
def _seen_with_an_allergy(wait, window):
    press("Example One\t1001" + WELLS_3)
    write(box(window), "Heparin")


def test_a_change_on_any_page_reaches_the_others(window):
    begin_the_lung(window)
    for kind, typed in (("dvt", "Heparin, iodine"), ("embolism", ""), ("dvt", "Iodine")):
        window.turn_to(kind)
        write(box(window), typed)
        window.turn_to("foot")
        assert {page.decision.allergies.text() for page in window.desk.pages.values()} == {typed}


@pytest.mark.parametrize("typed", ["Aspirin", ""])
def test_an_older_case_takes_the_latest_list(window, wait, typed):
    begin_the_lung(window)
    window.act("new")
    wait(DAY)
    resume(window, "dvt")
    press("n")
    write(box(window), typed)
    window.act("new")
    wait(DAY)
    resume(window, "embolism")
    assert box(window).text() == typed


@pytest.mark.parametrize(
    ("typed", "joined"), [("", "Heparin"), ("Iodine", "Heparin; Iodine"), ("Heparin", "Heparin")]
)
def test_the_list_on_file_comes_with_a_join_and_goes_with_it(window, dialogs, wait, typed, joined):
    window.act("new")
    wait(DAY)
    begin_the_lung(window)
    write(box(window), typed)
    dialogs.expect("The same patient", "Someone else")
    write(window.desk.patient_bar.number, "1001")
    window.act("save")
    assert box(window).text() == joined
    click(window, "Correct")
    write(window.desk.patient_bar.number, "1002")
    window.act("save")
    assert box(window).text() == typed


def test_the_list_survives_a_crash_and_is_not_the_next_patients(window, launch):
    window.keeper.keep_drafts()
    write(box(window), "Heparin, latex")
    window.keeper.keep_drafts()
    window = launch()
    window.turn_to("foot")
    assert box(window).text() == "Heparin, latex"
    window.act("new")
    assert box(window).text() == ""

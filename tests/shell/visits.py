"""Steps that several of the window's tests take, and ways to read what they saved."""

from datetime import timedelta

from PySide6.QtWidgets import QAbstractButton

from dvt_desktop.chart.chart import Chart
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.d_dimer import Reported, Unit
from dvt_desktop.documents.text import as_text
from dvt_desktop.shell.case_words import step_text
from dvt_desktop.system import clock
from tests.assessments.dvt import patients as leg
from tests.driving import click, write
from tests.pages import clear_the_check, come_back_from_a_dialog, fill, open_page, record_a_dose

DAY = timedelta(days=1)
AWAITS_A_SCAN = leg.patient(*leg.LIKELY, ultrasound_wait=Wait.ONE_DAY)
CLEARED = leg.patient(d_dimer=Reported.NEGATIVE)
LUNG_LIKELY = "embolism_most_likely previous_vte"


def assess(window, kind, answers=None):
    """With no answers given, those of the page's example."""
    page = open_page(window, kind)
    fill(page, answers or page.example())
    return page


def dose_while_the_scan_is_awaited(window, dialogs):
    page = assess(window, "dvt", AWAITS_A_SCAN)
    clear_the_check(page)
    record_a_dose(page, dialogs)
    return page


def name_an_allergy(window, name):
    page = window.view.page
    names = page.anticoagulants.allergies
    write((names if names.isVisible() else page.decision.allergies).box, name)


def enter_d_dimer(page, value):
    field = page.form.fields["d_dimer"]
    field.unit.set_value(Unit.NG_FEU)
    write(field.box, value)


def type_the_number(window, dialogs, number, *replies):
    come_back_from_a_dialog(window)
    bar = window.view.patient_bar
    if bar.number.isReadOnly():
        click(window, "Correct")
    dialogs.expect(*replies)
    write(bar.number, number)
    come_back_from_a_dialog(window)


def come_back_with_a_new_complaint(window):
    window.act("new")
    assert window.saver.new_case_for(window.access.records.search("")[0])


def paper(window, name):
    """Of the case in view."""
    return as_text(window.view.consultation().documents[name])


def case_of(window, words, kind="dvt"):
    (row,) = [row for row in window.access.records.search(words) if row.kind == kind]
    return row


def last_saved(window, words, kind="dvt"):
    return window.access.records.revisions(case_of(window, words, kind).id)[-1].consultation


def on_the_chart(window, words, value_type):
    """The saved values of one type, for the patient whom a search for these words finds."""
    records = window.access.records
    chart = Chart(records.chart(records.search(words)[0].patient_id))
    return [entry.value for entry in chart.of(value_type)]


def following_up(window):
    rows = window.access.records.follow_up(clock.now())
    return [(row.patient.name, step_text(row, clock.now())) for row in rows]


def take_off(window, dialogs, words):
    """Takes the fact that has these words off the chart, as entered in error."""

    def choose(chart):
        names = [button.accessibleName() for button in chart.findChildren(QAbstractButton)]
        (name,) = [name for name in names if words in name]
        unasked = list(dialogs.steps)
        dialogs.steps.insert(0, "It was entered in error")
        click(chart, name)
        dialogs.steps[:] = unasked  # a slip of a moment ago goes without a question
        chart.accept()

    dialogs.expect(choose)
    window.view.page.show_the_chart()
    come_back_from_a_dialog(window)

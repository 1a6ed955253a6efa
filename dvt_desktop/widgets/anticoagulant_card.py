"""What is asked before a dose, and the drugs that the chart shows as being taken."""

from collections.abc import Callable
from functools import partial
from itertools import starmap

from PySide6.QtCore import Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from dvt_desktop.chart.conditions import Condition
from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.core.answers import Question
from dvt_desktop.core.language import N_, _
from dvt_desktop.documents import chart_words
from dvt_desktop.review.bearing import was_taken_for_a_clot
from dvt_desktop.review.beside_the_form import BesideTheForm
from dvt_desktop.review.recording import NameList, Recording
from dvt_desktop.review.review import Review
from dvt_desktop.treatment.courses import Course
from dvt_desktop.widgets.basics import button, column, frame, label, replace_rows, row
from dvt_desktop.widgets.dose_dialogs import record_a_dose, record_a_stop
from dvt_desktop.widgets.fields.bleeding_check import BleedingCheck
from dvt_desktop.widgets.fields.deliberate import Confirmation
from dvt_desktop.widgets.fields.form import Form
from dvt_desktop.widgets.fields.names import Names

ALLERGIES = Question(
    "allergies", N_("Allergies"), N_("Names with commas, or N for none; then Enter")
)
_MEDICINES = Question(
    "medicines", N_("Medicines"), N_("Names with commas, or N for none; then Enter")
)
_DOSE_KEYS = "Ctrl+D"
_UNKNOWN_NAMES = Question("names_checked", N_("Have you checked these yourself?"))


class AnticoagulantCard(QFrame):
    """It keeps no answers of its own, so every page shows the same ones."""

    recorded = Signal()
    drug_recorded = Signal()  # as begun, or as stopped
    contradicted = Signal(object)  # the entries that the user wants off the chart

    def __init__(self, form: Form, recording: Callable[[], Recording]) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._recording = recording
        self._shown: tuple[Review, BesideTheForm] | None = None
        self._was_asked_for = False  # the user wants the questions, though no dose is called for
        self._is_unfolded = False  # the conditions are in sight, though they are all answered
        self._courses: list[tuple[Course, str]] = []

        self.bleeding_check = form.visit(BleedingCheck())
        self.allergies, self.medicines = form.visit(Names(ALLERGIES)), form.visit(Names(_MEDICINES))
        self._unknown = label(look="problem")
        self._unknown.setContentsMargins(8, 2, 0, 0)
        self.names_checked = form.visit(Confirmation(_UNKNOWN_NAMES))
        self._summary = label(look="known")
        self._summary.setContentsMargins(8, 2, 0, 2)
        self._drugs = column(gap=2)
        self.record_dose = button(_("Record a dose…"), self._record_a_dose, "small")
        self.record_dose.setToolTip(_DOSE_KEYS)
        QShortcut(_DOSE_KEYS, self, self.record_dose.click)
        self._unfold = button(_("Bleeding check…"), self._show_the_check, "small")
        actions = row(self.record_dose, self._unfold, None, gap=6)
        actions.setContentsMargins(8, 4, 0, 2)
        layout = column(
            self.bleeding_check,
            self._summary,
            self.allergies,
            self.medicines,
            self._unknown,
            self.names_checked,
            self._drugs,
            actions,
            gap=0,
        )
        layout.setContentsMargins(6, 6, 8, 6)
        self.setLayout(layout)

        self.bleeding_check.ticked.connect(self._ticked)
        self.bleeding_check.finished.connect(self._check_finished)
        self.bleeding_check.contradicted.connect(self._unticked)
        self.allergies.entered.connect(partial(self.add_names, "allergies"))
        self.medicines.entered.connect(partial(self.add_names, "medicines"))
        self.names_checked.changed.connect(self._names_confirmed)

    @property
    def asks_allergies(self) -> bool:
        return not (self.isHidden() or self.allergies.isHidden())

    def start_again(self) -> None:
        self._was_asked_for = self._is_unfolded = False
        for names in (self.allergies, self.medicines):
            names.set_value(None)

    def show_for(self, review: Review, beside: BesideTheForm) -> None:
        self._shown = review, beside
        facts, check, running = review.background.facts, beside.check, review.background.running
        is_asking = beside.asks_the_check or self._was_asked_for
        self.setVisible(is_asking or beside.may_record_a_dose or bool(running))
        if self.isHidden():
            return
        is_open = self._is_unfolded or (is_asking and not check.conditions_done)
        self.bleeding_check.show_conditions(beside.conditions, check.conditions_done)
        self.bleeding_check.setVisible(is_open)
        self._summary.setText(f"{_('Bleeding check')}: {chart_words.bleeding_check_text(facts)}")
        self._summary.setVisible(is_asking and not is_open)
        self._unfold.setVisible(not is_open)
        self.allergies.show_names(
            chart_words.allergies_text(facts), bool(facts.allergies), check.allergies_done
        )
        self.medicines.show_names(
            chart_words.medicines_text(facts), bool(facts.medicines), check.medicines_done
        )
        unknown = "; ".join(name.value.as_typed for name in check.unchecked_names)
        text = _("The app does not know these names, so it has not checked them: {names}.")
        self._unknown.setText(text.format(names=unknown))
        for widget in (self.allergies, self.medicines):
            widget.setVisible(is_asking)
        for about_names in (self._unknown, self.names_checked):
            about_names.setVisible(is_asking and bool(unknown))
        self.record_dose.setText(_("Record another drug…") if running else _("Record a dose…"))
        self._show_courses(review)

    def add_names(self, what: NameList, text: str, is_complete: bool) -> None:
        self._recording().add_names(what, text, is_complete)
        self.recorded.emit()

    def _show_courses(self, review: Review) -> None:
        background = review.background
        courses = [
            (course, chart_words.course_text(course, was_taken_for_a_clot(course, background)))
            for course in background.running
        ]
        if courses != self._courses:
            self._courses = courses
            replace_rows(self._drugs, starmap(self._course_row, courses))

    def _course_row(self, course: Course, text: str) -> QWidget:
        stop = button(_("Stopped…"), partial(self._record_a_stop, course), "small")
        stop.setAccessibleName(
            _("Record that {drug} has stopped").format(drug=chart_words.drug_text(course))
        )
        line = row(label(text, "strong"), gap=6)
        line.setStretch(0, 1)
        if course.is_unconfirmed:
            line.addWidget(button(_("Confirm…"), partial(self._record_a_dose, course), "small"))
        line.addWidget(stop)
        return frame(line, "", (8, 2, 0, 2))

    def _show_the_check(self) -> None:
        self._was_asked_for = self._is_unfolded = True
        if self._shown:
            self.show_for(*self._shown)
        self.bleeding_check.setFocus()

    def _ticked(self, condition: Condition) -> None:
        self._is_unfolded = True  # or a tick that completes the check would fold it at once
        self._recording().has_condition(condition)
        self.recorded.emit()

    def _unticked(self, condition: Condition) -> None:
        assert self._shown is not None
        entries: list[AnyEntry] = self._shown[1].conditions[condition]
        if (recording := self._recording()).is_a_slip(entries):  # which needs no question
            recording.retract(entries)
            self.recorded.emit()
        else:
            self.contradicted.emit(entries)

    def _check_finished(self) -> None:
        self._is_unfolded = False
        self._recording().has_no_other_condition()
        self.recorded.emit()

    def _names_confirmed(self) -> None:
        self._recording().confirm_names()
        self.recorded.emit()
        self.names_checked.done.emit()

    def _record_a_dose(self, confirming: Course | None = None) -> None:
        assert self._shown is not None
        if record_a_dose(self, self._recording, self._shown[1].usual_purpose, confirming):
            self.drug_recorded.emit()

    def _record_a_stop(self, course: Course) -> None:
        if record_a_stop(self, self._recording, course):
            self.drug_recorded.emit()

"""The patient in the room: their identity, and the page of each assessment."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from dvt_desktop import registry
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Patient
from dvt_desktop.shell.allergies import Allergies
from dvt_desktop.shell.patient_bar import PatientBar
from dvt_desktop.shell.preferences import Preferences
from dvt_desktop.shell.sharing import Page, SavedCase, share
from dvt_desktop.widgets import clipboard
from dvt_desktop.widgets.basics import column


class Desk(QWidget):
    edited = Signal(str)  # a kind; empty for the identity, which is every kind's
    turned = Signal(str)
    handed_on = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.is_example = False
        self.on_file: Sequence[SavedCase] = ()  # this patient's, newest first
        self._allergies = Allergies()
        self.patient_bar = PatientBar()
        self.patient_bar.offer(preferences.settings.clinic.physicians)
        self.pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self.setLayout(column(self.patient_bar, self._stack, gap=0))
        self.page = self._page(registry.MAIN_KIND)

        self.patient_bar.changed.connect(self._identity_edited)
        preferences.changed.connect(self._use_settings)

    def turn_to(self, kind: str) -> None:
        page = self._page(kind)
        page.get_ready()
        self.share(page)
        self.page = page
        self._stack.setCurrentWidget(page)
        self.turned.emit(kind)

    def share(self, opening: Page | None = None) -> None:
        started = [page for page in self.pages.values() if page.is_started() and page.ready]
        started.sort(key=lambda page: page is self.page)
        readers = [*started, opening] if opening and opening not in started else started
        allergies = self._allergies.current(started, self.on_file)
        for page in readers:
            page.use_allergies(allergies)
        share(started, readers, self.on_file)

    def started(self) -> list[Page]:
        """The pages with something on them; or, given only an identity, the one in view."""
        pages = [page for page in self.pages.values() if page.is_started()]
        named = self.patient_bar.patient() != Patient() or self.patient_bar.born.problem
        return pages or ([self.page] if named else [])

    def consultation(self, page: Page) -> Consultation:
        return page.consultation(self.patient_bar.physician_name())

    def problems(self, page: Page) -> list[str]:
        """Also takes in whatever is still being typed."""
        born = self.patient_bar.born
        born.settle()
        own = [f"{_(born.question.label)}: {born.problem}"] if born.problem else []
        return own + page.problems()

    def clear(self, patient: Patient | None = None) -> None:
        clipboard.clear()
        self.is_example, self.on_file, self._allergies = False, (), Allergies()
        self.patient_bar.choose_physician("")
        self.show_patient(Patient())
        for page in self.pages.values():
            page.use_others(())
            page.fill(None)
        if patient:
            self.show_patient(patient)
        self.patient_bar.name.setFocus()

    def show_patient(self, patient: Patient) -> None:
        self.patient_bar.show_patient(patient)
        for page in self.pages.values():
            page.use_patient(patient)

    def show_example(self) -> None:
        self.clear(Patient(_("Example patient (not a real person)")))
        self.is_example = True
        self.patient_bar.lock(for_good=True)  # its answers must never become a real patient's
        self.page.fill(self.page.example())
        self.page.do_now.setFocus()

    def reopen(self, consultation: Consultation, returning: bool) -> None:
        self.turn_to(consultation.kind)
        self.show_patient(consultation.visit.patient)
        self.patient_bar.choose_physician("" if returning else consultation.visit.physician)
        self.page.reopen(consultation, returning)

    def _page(self, kind: str) -> Page:
        if kind not in self.pages:
            page: Page = registry.load(kind, "page.page").Page(self._preferences.settings.clinic)
            page.use_patient(self.patient_bar.patient())
            page.changed.connect(lambda: self.edited.emit(kind))
            page.handed_on.connect(self.handed_on)
            self.pages[kind] = page
            self._stack.addWidget(page)
        return self.pages[kind]

    def _identity_edited(self) -> None:
        for page in self.pages.values():
            page.use_patient(self.patient_bar.patient())
        self.edited.emit("")

    def _use_settings(self) -> None:
        clinic = self._preferences.settings.clinic
        self.patient_bar.offer(clinic.physicians)
        for page in self.pages.values():
            page.use_clinic(clinic)

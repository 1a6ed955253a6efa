"""A dose that the patient has had, and when."""

from PySide6.QtWidgets import QWidget

from dvt_desktop.core.anticoagulation import INTERIM_DRUG, INTERIM_TIME
from dvt_desktop.core.dates import moment_text
from dvt_desktop.core.language import _
from dvt_desktop.system import clock
from dvt_desktop.widgets.basics import button, column
from dvt_desktop.widgets.fields.form import Form
from dvt_desktop.widgets.fields.typed import Typed


class DoseGiven(QWidget):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._drug = form.add(Typed(INTERIM_DRUG), optional=True)
        now = button(_("Now"), self._given_now)
        self._time = form.add(Typed(INTERIM_TIME, beside=(now,)), optional=True)
        for typed in (self._drug, self._time):
            typed.caption.setFixedWidth(80)
        self.setLayout(column(self._drug, self._time, gap=0))

    def is_entered(self) -> bool:
        return self._drug.is_answered() or self._time.is_answered()

    def _given_now(self) -> None:
        self._time.set_value(moment_text(clock.now()))
        self._time.changed.emit()

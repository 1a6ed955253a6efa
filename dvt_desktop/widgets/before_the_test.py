"""The questions that the next step raises: how soon, the bleeding check, and any dose given."""

from PySide6.QtWidgets import QWidget

from dvt_desktop.core.answers import Question
from dvt_desktop.core.anticoagulation import (
    BLEEDING_CHECK,
    WAIT_LABELS,
    Wait,
    bleeding_questions,
)
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Sex
from dvt_desktop.widgets.basics import column
from dvt_desktop.widgets.dose_given import DoseGiven
from dvt_desktop.widgets.fields.choice import Choice, YesNo
from dvt_desktop.widgets.fields.form import Form, card, section


class BeforeTheTest(QWidget):
    def __init__(self, form: Form, *waits: Question) -> None:
        super().__init__()
        self._waits = [
            form.add(Choice(question, WAIT_LABELS, caption_width=None)) for question in waits
        ]
        self._bleeding_heading = section(_("Bleeding check"))
        self._bleeding = [form.add(YesNo(q, caption_width=156)) for q in BLEEDING_CHECK]
        self._dose = DoseGiven(form)
        fields = (*self._waits, self._bleeding_heading, *self._bleeding, self._dose)
        self.setLayout(column(card(*fields)))

    def show_for(
        self, wait: Question | None, dosing: bool, sex: Sex | None, dose_matters: bool
    ) -> None:
        for field in self._waits:
            field.setVisible(field.question is wait)
        self._bleeding_heading.setVisible(dosing)
        for field in self._bleeding:
            field.setVisible(dosing and field.question in bleeding_questions(sex))
        no_test = any(f.question is wait and f.value() is Wait.LONGER for f in self._waits)
        dose_matters |= dosing or no_test or self._dose.is_entered()
        self._dose.setVisible(dose_matters)
        self.setVisible(dose_matters or wait is not None)

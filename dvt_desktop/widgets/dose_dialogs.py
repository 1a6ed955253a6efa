"""Recording that an anticoagulant was begun, or stopped."""

import re
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from typing import Literal

from PySide6.QtWidgets import QGridLayout, QWidget

from dvt_desktop.chart.values import Amount, Purpose
from dvt_desktop.core.answers import Question
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import N_, _
from dvt_desktop.documents.chart_words import PURPOSE_LABELS, course_text, sentence_case
from dvt_desktop.review.recording import Recording, usual_amount, usual_unit
from dvt_desktop.system import clock
from dvt_desktop.treatment.courses import Course
from dvt_desktop.treatment.drugs import DRUG_LABELS
from dvt_desktop.widgets.basics import DropDown, frame, label, line_edit, row
from dvt_desktop.widgets.fields.typed import PastDay
from dvt_desktop.widgets.prompt import Prompt

_AMOUNT = re.compile(r"[0-9]{1,6}(?:[.,][0-9]{1,2})?")
_TIME = re.compile(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])")


class _When(QWidget):
    def __init__(self, moment: datetime | None) -> None:
        """It starts from now, or from a moment in the past."""
        super().__init__()
        self._day = PastDay(Question("day", N_("Date")))
        self._time = line_edit(_("Time"), width=64)
        shown = (moment or clock.now()).astimezone()
        self._day.caption.hide()
        if layout := self._day.layout():
            layout.setContentsMargins(0, 0, 0, 0)
        self._day.set_value(shown.date())
        self._time.setText(f"{shown:%H:%M}")
        self._now = None if moment else (shown.date(), self._time.text())
        self.setLayout(row(self._day, label(_("Time"), wrap=False), self._time, None))

    def value(self) -> datetime | None:
        """None if it was left at now."""
        self._day.settle()
        day, typed = self._day.value(), self._time.text().strip()
        if (day, typed) == self._now:
            return None
        if day is None:
            raise Refusal(self._day.problem or _("Give the date."))
        if not (match := _TIME.fullmatch(typed)):
            raise Refusal(_("Type the time on the 24-hour clock, such as 14:30."))
        return datetime.combine(day, time(int(match[1]), int(match[2]))).astimezone()


def record_a_dose(
    parent: QWidget,
    recording: Callable[[], Recording],
    purpose: Purpose,
    confirming: Course | None = None,
) -> bool:
    title = _("Confirm the anticoagulant") if confirming else _("Record a dose")
    text = _("The drug stays on the chart as being taken until you record that it has stopped.")
    prompt = Prompt(parent, title, f"{course_text(confirming)}." if confirming else text)
    names = {drug: sentence_case(_(name)) for drug, name in DRUG_LABELS.items()}
    drug = DropDown(_("Drug"), {None: _("Choose…"), **names})
    amount = line_edit(_("Amount of one dose"), width=80)
    units: dict[Literal["mg", "IU"], str] = {"mg": "mg", "IU": _("IU")}
    unit = DropDown(_("Unit"), units)
    why = DropDown(_("Purpose"), {key: _(text) for key, text in PURPOSE_LABELS.items()})
    why.set_value(confirming.purpose if confirming else purpose)
    when = _When(confirming.began_at if confirming else None)
    grid = QGridLayout()
    rows = (row(drug), row(amount, unit, None), row(why), row(when))
    for place, caption in enumerate(
        (_("Drug"), _("Amount of one dose"), _("Purpose"), _("First dose"))
    ):
        grid.addWidget(label(caption, "strong", wrap=False), place, 0)
        grid.addLayout(rows[place], place, 1)
    prompt.add(frame(grid, "", (0, 6, 0, 0)))
    prompt.start_at(drug)

    def suggest() -> None:
        if not amount.isModified():
            unit.set_value(usual_unit(drug.value()))
            usual = usual_amount(drug.value(), why.value())
            amount.setText(f"{usual.value:f}" if usual else "")

    def record() -> None:
        typed = amount.text().strip().replace(",", ".")
        if drug.value() is None:
            raise Refusal(_("Choose the drug."))
        if not _AMOUNT.fullmatch(typed) or not Decimal(typed):
            raise Refusal(_("Type the amount of one dose as a plain number, such as 10 or 7500."))
        given = Amount(Decimal(typed), unit.value())
        recording().start_drug(drug.value(), given, why.value(), when.value(), confirming)

    drug.currentIndexChanged.connect(lambda: amount.setModified(False))  # it was another drug's
    for choice in (drug, why):
        choice.currentIndexChanged.connect(suggest)
    drug.set_value(confirming.drug if confirming else None)
    return prompt.run(_("Record"), record)


def record_a_stop(parent: QWidget, recording: Callable[[], Recording], course: Course) -> bool:
    text = _("Record this once the patient has been told, or has said that they stopped.")
    prompt = Prompt(parent, _("Record a stop"), f"{course_text(course)}.\n\n{text}")
    when = _When(None)
    prompt.add(frame(row(label(_("Stopped on"), "strong", wrap=False), when), "", (0, 6, 0, 0)))
    return prompt.run(_("It has stopped"), lambda: recording().stop_drug(course, when.value()))

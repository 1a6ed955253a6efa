"""Notes through `assess`, the same path as the window's."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from dvt_desktop.assessments.foot.assess import Assessment, assess
from dvt_desktop.assessments.foot.batch.columns import (
    COLUMNS,
    NOTE_RAISED,
    raised_cell,
    read_answers,
    read_withheld,
)
from dvt_desktop.assessments.foot.batch.compliance import Compliance
from dvt_desktop.assessments.foot.model.classifier import load_classifier
from dvt_desktop.assessments.foot.questions import TEXT, Answers, Component
from dvt_desktop.assessments.foot.rules import URGENT_STEPS
from dvt_desktop.assessments.foot.wording.accuracy import Tally, accuracy_table
from dvt_desktop.assessments.foot.wording.advice import advise
from dvt_desktop.assessments.foot.wording.findings import UNSUPPORTED, to_check
from dvt_desktop.assessments.foot.wording.report import report
from dvt_desktop.core.d_dimer import Laboratory
from dvt_desktop.core.document import Block, Document, Heading
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.tables.cases import Cases
from dvt_desktop.tables.columns import NOTES
from dvt_desktop.tables.reading import Row
from dvt_desktop.tables.scorer import Scorer
from dvt_desktop.tables.writing import Cell


class FootScorer(Scorer):
    columns = COLUMNS
    outcome_columns = ()  # the physician's labels, which are among the columns
    identifying = frozenset({TEXT.key})
    result_columns = (
        *(c.value for c in Component),
        "two_of_three",
        "iwgdf",
        "next_step",
        "to_check",
    )

    def __init__(self, clinic: Clinic, files: Mapping[str, Path] | None = None) -> None:
        super().__init__(clinic, files)
        self._compliance = Compliance()
        self._classifier = self.load_model(load_classifier)
        self._faults = tuple(self.notices)

    @classmethod
    def cells(cls, answers: Mapping[str, Any]) -> dict[str, Cell]:
        urgent = assess(msgspec.convert(answers, Answers), None).note.urgent
        return super().cells(answers) | {NOTE_RAISED.key: raised_cell(urgent)}

    def _assess(self, row: Row) -> Assessment:
        if row.titles.keys().isdisjoint((TEXT.key, *Component)):
            raise Refusal(
                _(
                    "The file has neither notes nor labels. It needs the column text, or the "
                    "columns structural, neurological and vascular."
                )
            )
        answers = read_answers(row)
        result = assess(
            answers, self._classifier, read_withheld(row, answers), row.values[NOTES.key]
        )
        if not (answers.text or any(answers.confirmed.values()) or result.step or row.errors):
            row.refuse(TEXT.key, _("A note, or the three labels, is needed."))
        if not result.note.is_supported:
            row.refuse(TEXT.key, _(UNSUPPORTED))
        return result

    @classmethod
    def answers(cls, row: Row, laboratory: Laboratory) -> Answers:
        answers = read_answers(row)
        if read_withheld(row, answers):  # only `score` can do without the note's own words
            row.refuse(TEXT.key, _("The note is needed, since it raised a problem."))
        return answers

    def score(self, row: Row) -> Sequence[Cell]:
        """The labels are always the model's, whatever labels the file holds."""
        result = self._assess(row)
        cause = to_check(result) or None
        if row.errors:
            return (None,) * 5 + (result.step if result.step in URGENT_STEPS else None, cause)
        readings = result.note.components
        read = [readings[component].label if readings else None for component in Component]
        measure = None
        if (is_met := self._compliance.add(row, result)) is not None:
            measure = "yes" if is_met else "no"
            self.notices = [*self._faults, self._compliance.rate()]
        return *read, measure, result.category, result.step, cause

    def report(self, row: Row, visit: Visit) -> Document:
        result = self._assess(row)
        return report(result, advise(result, visit.advised_at), visit, self.clinic)

    def validate(self, cases: Cases) -> Sequence[Block]:
        """The compliance rate; and the accuracy, as far as the file holds a physician's labels."""
        compliance, tally = Compliance(), Tally()
        for row in cases:
            result = self._assess(row)
            if row.errors:
                continue
            if result.answers.text and self._classifier is None:
                raise Refusal(self._faults[0])
            if compliance.add(row, result) is None:
                cases.leave_out(row, _("No note, and not all three labels"))
            for component, reading in result.note.components.items():
                if true := result.answers.confirmed[component]:
                    tally[component, true, reading.label] += 1
        accuracy = [Heading(_("Against the labels in the file")), accuracy_table(tally)]
        return [*compliance.blocks(), *(accuracy if tally else ())]

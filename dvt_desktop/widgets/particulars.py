"""What is particular to an assessment's page, and so has to be provided by it."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QBoxLayout

from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer, Question
from dvt_desktop.core.cautions import Cautions
from dvt_desktop.core.document import Document
from dvt_desktop.core.visit import Visit

Answers = TypeVar("Answers", bound=Struct)
Result = TypeVar("Result", bound=Struct)


class Progress(Struct, frozen=True):
    """Where an assessment stands, in terms that every kind shares."""

    step: str  # empty until there is advice; deadlines start again when it changes
    missing: Sequence[Question]
    physician_suspects: Answer = Answer.UNKNOWN
    system_positive: Answer = Answer.UNKNOWN


class Particulars(Generic[Answers, Result]):
    kind: ClassVar[str]
    answers_type: type[Answers]
    answers_version: ClassVar[int] = 1
    # Fields whose answers other assessments can use, each under the name that they share for it.
    carries: ClassVar[Mapping[str, str]] = {"age": "age", "sex": "sex"}
    carried_alerts: ClassVar[frozenset[str]] = frozenset()
    # Steps whose deadline starts again at a return visit, because that visit is what was due.
    renewed_steps: ClassVar[frozenset[str]] = frozenset({"emergency"})
    # Steps that settle all before them, so that one which comes back has a new deadline.
    settling_steps: ClassVar[frozenset[str]] = frozenset()
    papers: ClassVar[tuple[str, ...]] = ("report", "patient_sheet", "referral")

    def build_questions(self, left: QBoxLayout) -> None:
        raise NotImplementedError

    def build_results(self, right: QBoxLayout) -> None:
        """Whatever stands under "Do now". Called after the first paint; load the model here."""
        raise NotImplementedError

    def read_answers(self, values: dict[str, Any]) -> Answers:
        raise NotImplementedError

    def write_answers(self, answers: Answers) -> dict[str, Any]:
        """The value of each field, by its key."""
        raise NotImplementedError

    def assess(self, answers: Answers) -> Result:
        raise NotImplementedError

    def progress(self, result: Result) -> Progress:
        raise NotImplementedError

    def advise(self, result: Result, advised_at: datetime) -> Advice | None:
        raise NotImplementedError

    def show_result(self, result: Result) -> None:
        """Show the workings, and the questions that only now matter."""
        raise NotImplementedError

    def documents(self, result: Result, advice: Advice, visit: Visit) -> dict[str, Document]:
        raise NotImplementedError

    def example(self) -> Answers:
        raise NotImplementedError

    def on_return(self, answers: Answers, last_seen: date) -> Answers:
        """The earlier answers, less those that must be asked again at each visit."""
        raise NotImplementedError

    def doubts(self, answers: Answers, first_seen: date, today: date) -> list[str]:
        """Answers that cannot be right together. There is no advice until they are settled."""
        return []

    def find_cautions(self, result: Result, values: Mapping[str, Any]) -> Cautions:
        """From `values`, which may lack the fields whose answers were carried over."""
        return Cautions()

"""The one scoring path: answers in, a frozen assessment out."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.assessments.foot import questions, rules
from dvt_desktop.assessments.foot.model.classifier import Classifier, Reading
from dvt_desktop.assessments.foot.model.english import is_english
from dvt_desktop.assessments.foot.model.findings import findings
from dvt_desktop.assessments.foot.model.layout import as_sentences
from dvt_desktop.assessments.foot.model.layout.markup import without_markup
from dvt_desktop.assessments.foot.model.layout.rewriting import Rewritten
from dvt_desktop.assessments.foot.model.sections import Span, examination, joined
from dvt_desktop.assessments.foot.model.urgent import (
    Urgent,
    in_another_language,
    urgent,
    with_fever,
)
from dvt_desktop.assessments.foot.questions import Answers, Component
from dvt_desktop.core.answers import Question


class NoteReading(Struct, frozen=True):
    is_supported: bool = True
    has_examination: bool = False
    components: dict[Component, Reading] = {}  # empty without a note in English, or a model
    urgent: Urgent = Urgent()
    model_version: str = ""


class Assessment(Struct, frozen=True):
    """Whatever cannot be known from the answers given is None."""

    answers: Answers
    note: NoteReading
    meets_measure: bool | None
    categories: tuple[int, int] | None  # the lowest and the highest possible
    step: rules.Step | None

    @property
    def missing(self) -> tuple[Question, ...]:
        is_open = self.step is rules.Step.CHECK_THE_FOOT
        return (questions.ACTIVE_IN_NOTE,) * is_open + rules.missing(self.answers)

    @property
    def category(self) -> int | None:
        return self.categories[0] if self.categories and len(set(self.categories)) == 1 else None

    def quoted(self, spans: Iterable[Span]) -> list[str]:
        text = self.answers.text
        return [" ".join(without_markup(text[start:end]).split()) for start, end in spans]


@lru_cache(maxsize=1)  # the page assesses the same note again after every answer
def read_note(text: str, classifier: Classifier | None) -> NoteReading:
    if not text.strip():
        return NoteReading()
    plain = as_sentences(text)
    if not is_english(plain.text):
        raised = in_another_language(plain.text)
        return NoteReading(False, urgent=replace(raised, words=_as_written(raised.words, plain)))
    passages = examination(plain.text)
    found = findings(plain.text, passages)
    raised = urgent(plain.text, passages, found)
    raised = replace(raised, words=_as_written(raised.words, plain))
    if classifier is None:
        return NoteReading(True, bool(passages), urgent=raised)
    readings = {
        component: Reading(r.label, _as_written(r.words, plain), _as_written(r.unclear, plain))
        for component, r in classifier.read(found).items()
    }
    return NoteReading(True, bool(passages), readings, raised, classifier.version)


def _as_written(spans: Iterable[Span], plain: Rewritten) -> tuple[Span, ...]:
    return joined(map(plain.original, spans))


def _with_fever(raised: Urgent, text: str) -> Urgent:
    plain = as_sentences(text)
    fever = with_fever(Urgent(), plain.text)
    words = joined([*raised.words, *_as_written(fever.words, plain)])
    return replace(raised, words=words, is_grave=raised.is_grave or fever.is_grave)


def assess(
    answers: Answers, classifier: Classifier | None, withheld: Urgent | None = None
) -> Assessment:
    """The model's labels decide nothing: the measure and the category wait for the physician's.

    `withheld` is what a note raised, where a file holds that and not the note.
    """
    note = read_note(answers.text, classifier)
    if withheld:
        note = replace(note, urgent=withheld)
    elif rules.LESIONS & (answers.alerts or frozenset()):
        note = replace(note, urgent=_with_fever(note.urgent, answers.text))
    labels = answers.confirmed.values()
    return Assessment(
        answers,
        note,
        None if None in labels else rules.meets_measure(labels),
        rules.categories(answers),
        rules.next_step(answers, bool(note.urgent.words), note.urgent.is_grave),
    )

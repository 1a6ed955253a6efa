"""Questions, and answers that may not have been given yet."""

from enum import StrEnum

from msgspec import Struct

from dvt_desktop.core.language import N_


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        # `if answer:` would have to read an unanswered question as a yes or as a no.
        raise TypeError("Compare an Answer with Answer.YES or Answer.NO.")


def answer_of(known: bool | None) -> Answer:
    return Answer.UNKNOWN if known is None else Answer.YES if known else Answer.NO


ANSWER_LABELS = {Answer.YES: N_("Yes"), Answer.NO: N_("No"), Answer.UNKNOWN: N_("Not answered")}


class Question(Struct, frozen=True):
    """One row of the table that the form, the report and the file reader all use.

    The key is the column name in files. Label and definition are translated when shown.
    """

    key: str
    label: str
    definition: str = ""

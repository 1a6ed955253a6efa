"""The columns of a file of notes, and a row of them as the form's answers."""

from dvt_desktop.assessments.foot import questions
from dvt_desktop.assessments.foot.model.urgent import Urgent
from dvt_desktop.assessments.foot.questions import Alert, Answers, Label, checked_note
from dvt_desktop.core.answers import Answer
from dvt_desktop.tables.alerts import alerts_column
from dvt_desktop.tables.cells import choice
from dvt_desktop.tables.columns import Column, with_labels, yes_no
from dvt_desktop.tables.reading import Row

_ALERTS = alerts_column(
    {
        Alert.ULCER: "ulcer|úlcera",
        Alert.INFECTION: "infection|infección",
        Alert.CHARCOT: "charcot",
        Alert.ISCHAEMIA: "ischaemia|ischemia|isquemia",
        Alert.GANGRENE: "gangrene|gangrena",
        Alert.SEPSIS: "sepsis",
    },
    questions.ALERT_QUESTIONS,
)
_read_label = choice(
    {
        Label.NORMAL: "normal",
        Label.ABNORMAL: "abnormal|anormal",
        Label.NOT_ASSESSED: "not_assessed|no evaluado",
    }
)
# It stands in for the note in an anonymous export, which would otherwise read back milder.
NOTE_RAISED = Column(
    "note_raised", "", choice({word: word for word in ("none", "active", "grave")})
)

COLUMNS = with_labels(
    questions,
    Column("text", "note|note text|clinical note|transcription|texto|nota", checked_note, empty=""),
    Column("structural", "estructural", _read_label),
    Column("neurological", "neurológico", _read_label),
    Column("vascular", "", _read_label),
    _ALERTS,
    yes_no("active_in_note", "problema activo"),
    yes_no("diabetes", ""),
    yes_no("peripheral_disease", "enfermedad arterial periférica"),
    yes_no("previous_ulcer", "úlcera previa"),
    yes_no("amputation", "amputación"),
    yes_no("end_stage_kidney_disease", "enfermedad renal terminal"),
    yes_no("deformity", "deformidad"),
    yes_no("callus", "callo|callos"),
    NOTE_RAISED,
)
_ANSWERED = [column.key for column in COLUMNS if column.key != NOTE_RAISED.key]


def read_answers(row: Row) -> Answers:
    return Answers(**{key: row.values[key] for key in _ANSWERED})


def raised_cell(urgent: Urgent) -> str:
    return "grave" if urgent.is_grave else "active" if urgent.words else "none"


def read_withheld(row: Row, answers: Answers) -> Urgent | None:
    """What the note raised, if the row has no note and says that it raised something."""
    raised = row.values[NOTE_RAISED.key]
    if answers.text or not (raised in ("active", "grave") or answers.active_in_note is Answer.YES):
        return None
    return Urgent(words=((0, 0),), is_grave=raised == "grave")

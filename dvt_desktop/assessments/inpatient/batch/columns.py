"""The columns of a file of admissions, and a row of them as the form's answers."""

from msgspec.structs import replace

from dvt_desktop.assessments.inpatient import questions
from dvt_desktop.assessments.inpatient.questions import Alert, Answers
from dvt_desktop.tables import cells
from dvt_desktop.tables.alerts import ANTICOAGULATED, EMBOLISM_SIGNS, PREGNANT, alerts_column
from dvt_desktop.tables.columns import AGE, SEX, Column, yes_no
from dvt_desktop.tables.reading import Row

_NAMES = {
    "cancer": "active cancer|cáncer activo",
    "previous_vte": "previous DVT or embolism|ETV previa|TEV previo|TVP o TEP previos"
    "|TVP o TEP previas",
    "thrombophilia": "known thrombophilia|trombofilia|trombofilia conocida",
    "obesity": "obesidad",
    "reduced_mobility": "movilidad reducida",
    "trauma_or_surgery": "trauma o cirugía|traumatismo o cirugía",
    "heart_or_respiratory_failure": "insuficiencia cardíaca o respiratoria"
    "|falla cardíaca o respiratoria",
    "mi_or_stroke": "acute MI or stroke|infarto o ictus|infarto o ACV|infarto o ACV agudo"
    "|infarto o EVC|infarto o EVC agudo",
    "infection_or_rheumatic": "infection or rheumatic illness|infección o enfermedad reumática",
    "hormone_therapy": "hormone treatment|tratamiento hormonal|terapia hormonal",
    "glucocorticoids": "glucocorticoides|corticoides",
    "ventilation": "mechanical ventilation|ventilación|ventilación mecánica",
    "ulcer": "active peptic ulcer|úlcera|úlcera péptica activa",
    "recent_bleeding": "sangrado reciente",
    "low_platelets": "platelets under 50|plaquetas bajas",
    "liver_failure": "insuficiencia hepática",
    "intensive_care": "ICU|UCI|cuidados intensivos",
    "central_line": "central venous catheter|catéter central|catéter venoso central",
    "rheumatic_disease": "enfermedad reumática",
    "current_cancer": "cáncer actual",
    "contraindication": "other contraindication|contraindicación|otra contraindicación",
}
_ALERTS = alerts_column(
    {
        Alert.EMBOLISM_SIGNS: EMBOLISM_SIGNS,
        Alert.LEG_SIGNS: "leg_signs|signs of DVT|signos de TVP",
        Alert.BLEEDING: "bleeding|bleeding now|sangrado|sangrado activo",
        Alert.ANTICOAGULATED: ANTICOAGULATED,
        Alert.PREGNANT: PREGNANT,
        Alert.SURGICAL: "surgical|quirúrgico|ingreso quirúrgico",
    }
)


def _read_gfr(cell: str) -> int | None:
    return (
        None
        if cells.folded(cell) in cells.NOT_GIVEN
        else questions.read_gfr(cells.plain_number(cell))
    )


COLUMNS = (
    AGE,
    *(yes_no(q.key, _NAMES[q.key], required=True) for q in questions.PADUA_ITEMS),
    *(yes_no(q.key, _NAMES[q.key]) for q in questions.MODEL_ITEMS),
    replace(SEX, required=False),
    _ALERTS,
    yes_no("physician", "médico"),
    *(yes_no(q.key, _NAMES[q.key]) for q in questions.BLEEDING_ITEMS),
    yes_no(questions.STROKE.key, "EVC agudo|ACV agudo|ictus agudo"),
    Column("gfr", "eGFR|GFR (mL/min)|TFG|TFGe", _read_gfr),
)
_FINDINGS = [question.key for question in questions.FINDINGS]
_BLEEDING = [question.key for question in questions.BLEEDING_ITEMS]


def read_answers(row: Row) -> Answers:
    values = row.values
    return Answers(
        values["age"],
        values["sex"],
        values["alerts"],
        {key: values[key] for key in _FINDINGS},
        values["physician"],
        {key: values[key] for key in _BLEEDING},
        values["gfr"],
        acute_stroke=values[questions.STROKE.key],
    )

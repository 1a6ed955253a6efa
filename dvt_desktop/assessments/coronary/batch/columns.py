"""The columns of a coronary file."""

from dvt_desktop.assessments.coronary import questions
from dvt_desktop.assessments.coronary.questions import Alert, Result, Symptom
from dvt_desktop.tables import signs
from dvt_desktop.tables.alerts import EMBOLISM_SIGNS, alerts_column
from dvt_desktop.tables.cells import NEGATIVE, POSITIVE, choice, with_value_labels
from dvt_desktop.tables.columns import AGE, SEX, Column, with_labels, with_signs, yes_no
from dvt_desktop.tables.signs import Sign

_NAMES = {
    "worse_on_exertion": "empeora con el esfuerzo",
    "reproduced_by_palpation": "se reproduce al palpar",
    "patient_suspects_heart": "patient suspects the heart|el paciente sospecha del corazón",
    "known_cad": "known coronary disease|enfermedad coronaria conocida|cardiopatía isquémica",
    "stroke": "previous stroke|ACV|ACV previo|EVC|EVC previo|ictus",
    "peripheral_disease": "peripheral arterial disease|PAD|enfermedad arterial periférica"
    "|arteriopatía periférica",
    "diabetes": "diabetes mellitus|DM",
    "smoking": "smoker|tabaquismo|fumador",
    "hypertension": "HTN|hipertensión|hipertensión arterial|HTA",
    "dyslipidemia": "dyslipidaemia|dislipidemia|dislipemia",
    "obesity": "obesidad",
    "family_history": "antecedentes familiares",
    "kidney_failure": "chronic kidney failure|insuficiencia renal|insuficiencia renal crónica",
    "ecg": "resting ECG|EKG|electrocardiograma|ECG en reposo",
    "echo": "resting echo|echocardiogram|ecocardiograma|eco en reposo",
    "treadmill": "exercise ECG|prueba de esfuerzo|ergometría|ECG de esfuerzo",
    "stress_echo": "eco de estrés|ecocardiograma de estrés",
    "scintigraphy": "perfusion scan|SPECT|gammagrafía",
}
_HINTS = {
    "ecg": "electrocardiogram",
    "echo": "echocardiography|TTE",
    "treadmill": "ETT|exercise test|stress test",
    "stress_echo": "DSE",
    "scintigraphy": "MPI|MPS|perfusion",
}
_read_symptom = choice(
    with_value_labels(
        {
            Symptom.TYPICAL: "typical|typical angina|típica|típico|angina típica",
            Symptom.ATYPICAL: "atypical|atypical angina|atípica|atípico|angina atípica",
            Symptom.NONANGINAL: "nonanginal|non-anginal pain|no anginoso|dolor no anginoso",
            Symptom.DYSPNEA: "dyspnea|dyspnoea|exertional dyspnoea|disnea|disnea de esfuerzo",
            Symptom.NONE: "none|no symptoms|asymptomatic|ninguno|sin síntomas|asintomático"
            "|asintomática",
        },
        questions.SYMPTOM_LABELS,
    )
)
_read_result = choice(
    {Result.NORMAL: f"normal|{NEGATIVE}", Result.ABNORMAL: f"abnormal|anormal|{POSITIVE}"}
)
_ALERT_SPELLINGS = {
    Alert.REST_PAIN: "rest_pain|pain at rest|dolor en reposo",
    Alert.WORSENING: "worsening|worsening pain|dolor que empeora",
    Alert.UNWELL: "unwell|acutely unwell|mal estado agudo|deterioro agudo",
    Alert.ACUTE_ECG: "acute_ecg|acute ECG changes|cambios agudos en ECG",
    Alert.TEARING_PAIN: "tearing_pain|sudden tearing pain|dolor desgarrante",
    Alert.EMBOLISM_SIGNS: EMBOLISM_SIGNS,
    Alert.NEW_ANGINA: "new_angina|angina nueva",
}

_SIGNS: dict[str, tuple[Sign, ...]] = {
    "known_cad": (
        Sign(
            "MI|AMI|IAM|STEMI|NSTEMI|infarct*|infarto|heart attack|CABG|PCI|stent*"
            "|IHD|angioplast*|revasculari*"
            "|prior CAD|prev* CAD|history CAD|ischaemic heart|ischemic heart"
        ),
    ),
    "stroke": (Sign("CVA|cerebrovascular"),),
    "peripheral_disease": (Sign("PVD|claudica*"),),
    "diabetes": (Sign("diabetic*|T2DM|T1DM|IDDM|NIDDM"),),
    "smoking": (Sign("tobacco|tabaco|cigarette*"),),
    "dyslipidemia": (Sign("hyperlipid*|hypercholesterol*|hipercolesterol*"),),
    "kidney_failure": (Sign("dialysis|diálisis|ESRD|renal failure"),),
    "scintigraphy": (
        Sign("MIBI|sestamibi|thallium|talio|nuclear|myoview|MPI|MPS", answer="abnormal"),
    ),
    "treadmill": (Sign("Bruce|EST|ETT|TMT|ergometry", answer="abnormal"),),
    "stress_echo": (Sign("dobutamin*|DSE", answer="abnormal"),),
    Alert.UNWELL: signs.LOW_PRESSURE,
    Alert.ACUTE_ECG: (Sign("ST elevation|new LBBB"),),
    Alert.REST_PAIN: (Sign("unstable angina|angina inestable|rest* angina"),),
    Alert.TEARING_PAIN: (Sign("dissection|disección"),),
}
_COLUMNS = with_labels(
    questions,
    AGE,
    SEX,
    Column("symptom", "main symptom|síntoma|síntoma principal", _read_symptom, required=True),
    *(yes_no(question.key, _NAMES[question.key]) for question in questions.HISTORY),
    *(
        Column(test.key, _NAMES[test.key], _read_result, hints=_HINTS[test.key])
        for test in questions.TESTS
    ),
    alerts_column(_ALERT_SPELLINGS, questions.ALERT_QUESTIONS),
    *(yes_no(question.key, _NAMES[question.key]) for question in questions.PAIN),
    yes_no("physician", "médico|sospecha del médico|sospecha clínica"),
)
COLUMNS = with_signs(_SIGNS, _COLUMNS)

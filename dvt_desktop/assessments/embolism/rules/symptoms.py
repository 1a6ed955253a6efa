"""What the patient has already, so that the sheet does not tell them to wait for it."""

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.questions import Alert, Answers
from dvt_desktop.assessments.embolism.rules.returning import present
from dvt_desktop.core.symptoms import Symptom, shown_by

_BREATHING = ("sudden_dyspnea", "orthopnea", "tachypnea", questions.LOW_OXYGEN.key, Alert.DISTRESS)
_CIRCULATION = (questions.FAINTING.key, questions.TACHYCARDIA.key, Alert.UNSTABLE)
_LEG = ("dvt_signs", "leg_swelling", questions.LEG_ULTRASOUND.key)
_MEANS = {
    **dict.fromkeys((*_BREATHING, "heart_failure", "lung_flare"), (Symptom.BREATHLESS,)),
    **dict.fromkeys(_CIRCULATION, (Symptom.FAINT_OR_FAST_PULSE,)),
    **dict.fromkeys(_LEG, (Symptom.SORE_LIMB,)),
    "chest_pain": (Symptom.CHEST_PAIN,),
    "hemoptysis": (Symptom.COUGHING_BLOOD,),
    "fever": (Symptom.FEVER,),
}


def symptoms_present(answers: Answers) -> frozenset[Symptom]:
    """Embolism is suspected, so breathlessness is likely even where no answer records it."""
    return shown_by(_MEANS, {*present(answers), *(answers.alerts or ())}) | {Symptom.BREATHLESS}

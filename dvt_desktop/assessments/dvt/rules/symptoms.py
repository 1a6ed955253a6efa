"""What the patient has already, so that the sheet does not tell them to wait for it."""

from dvt_desktop.assessments.dvt.questions import Alert, Answers
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.symptoms import SIGNS_OF_EMBOLISM, Symptom, shown_by

_MEANS = {
    Alert.EMBOLISM_SIGNS: SIGNS_OF_EMBOLISM,
    Alert.LIMB_THREAT: (Symptom.THREATENED_LIMB,),
    "bleeding": (Symptom.BLEEDING,),
}


def symptoms_present(answers: Answers) -> frozenset[Symptom]:
    risks = (key for key, answer in answers.bleeding_check.items() if answer is Answer.YES)
    return shown_by(_MEANS, {*risks, *(answers.alerts or ())})

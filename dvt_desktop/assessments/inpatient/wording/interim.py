"""The ultrasound for a ward patient with signs of DVT, and the dose while it is awaited."""

from dvt_desktop.assessments.inpatient.questions import Answers
from dvt_desktop.assessments.inpatient.rules.interim import Interim, scan_is_late, still_to_ask
from dvt_desktop.core.anticoagulation import Wait
from dvt_desktop.core.language import N_, _
from dvt_desktop.review.anticoagulation import Anticoagulation
from dvt_desktop.review.bearing import settles_the_full_dose

_NO_DOSE_YET = {
    Interim.ANTICOAGULATED: N_("The patient is on a treatment dose: add no second anticoagulant."),
    Interim.BLEEDING_RISK: N_(
        "There is a risk of bleeding or a contraindication: give no treatment dose without "
        "senior or haematology advice."
    ),
    Interim.OWN_TEAM: N_(
        "If the result will take over 4 hours, agree any treatment dose with the paediatric, "
        "obstetric or surgical team."
    ),
    Interim.ASK_WAIT: N_(
        "If the result will take over 4 hours, consider an interim treatment dose. It needs a "
        "clear bleeding check, and replaces any prophylactic dose."
    ),
}
_WARNINGS = (Interim.BLEEDING_RISK, Interim.OWN_TEAM)  # these are never left unsaid


def while_the_scan_is_awaited(
    answers: Answers, interim: Interim, decision: Anticoagulation
) -> list[str]:
    scan = _("Get an ultrasound within 4 hours. Padua cannot rule out a DVT.")
    if answers.ultrasound_wait is Wait.LONGER:
        scan = _("The ultrasound cannot wait longer than 24 hours: get senior help to arrange it.")
    elif scan_is_late(answers):
        scan = _("Get an ultrasound within 24 hours. Padua cannot rule out a DVT.")
    return [
        scan,
        *_dosing(answers, interim, decision),
        _("Put no compression device on that limb meanwhile."),
    ]


def _dosing(answers: Answers, interim: Interim, decision: Anticoagulation) -> list[str]:
    if interim is Interim.CALLED_FOR:
        return [
            _("Enter the scan's result on the DVT page, which says whether to continue or stop.")
        ]
    if interim is Interim.NOT_DUE or (settles_the_full_dose(decision) and interim not in _WARNINGS):
        return []
    if interim is Interim.UNFINISHED:
        unanswered = "; ".join(_(question.label) for question in still_to_ask(answers))
        finish = _("An interim treatment dose may be due. Before any dose, answer: {questions}.")
        return [finish.format(questions=unanswered)]
    return [_(_NO_DOSE_YET[interim])]

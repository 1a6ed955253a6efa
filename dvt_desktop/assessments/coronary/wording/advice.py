"""The "Do now" message for the physician."""

from datetime import datetime

from dvt_desktop.assessments.coronary import questions
from dvt_desktop.assessments.coronary.assess import Assessment
from dvt_desktop.assessments.coronary.questions import Result, Symptom
from dvt_desktop.assessments.coronary.rules import pathway
from dvt_desktop.assessments.coronary.rules.aspirin import Aspirin, aspirin_in_an_emergency
from dvt_desktop.assessments.coronary.rules.pathway import Ground, Step
from dvt_desktop.assessments.coronary.wording.findings import dose_given, listed
from dvt_desktop.core.advice import Advice
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.dates import weekday_text
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.patient import is_child
from dvt_desktop.documents.parts import alert_labels

HEADLINES = {
    Step.EMERGENCY: N_("Emergency: call an ambulance now"),
    Step.SAME_DAY: N_("Send to hospital today"),
    Step.REFER: N_("Refer to cardiology"),
    Step.KNOWN_DISEASE: N_("Known disease: review its treatment"),
    Step.TEST: N_("Refer for cardiac testing"),
    Step.CONSIDER_TEST: N_("Consider cardiac testing"),
    Step.NO_TABLE: N_("The tables do not apply: judge clinically"),
    Step.ECG: N_("Record a resting ECG today"),
    Step.UNLIKELY: N_("Coronary disease unlikely"),
}
_GROUNDS = {
    Ground.ALERT: "{alerts}.",
    Ground.CHILD: N_("Under 18: none of the scores is for children."),
    Ground.ABNORMAL_TEST: N_("Abnormal: {abnormal}. That outranks the pretest scores."),
    Ground.KNOWN_DISEASE: N_("Known coronary disease, which the ESC table does not cover."),
    Ground.HIGH_PRETEST: N_("ESC pretest probability {percent}%, which is over 15%."),
    Ground.MARBURG: N_("Marburg score {marburg}: from 3, about 23% have coronary disease."),
    Ground.TYPICAL: N_("Typical angina is tested at any age."),
    Ground.PHYSICIAN: N_("The physician suspects coronary disease."),
    Ground.INTERMEDIATE_PRETEST: N_("ESC pretest probability {percent}%, between 6% and 15%."),
    Ground.ATYPICAL: N_("The pain has two of the three features of angina."),
    Ground.HIGH_RISK: N_("The ESC table takes no account of: {high_risk}."),
    Ground.YOUNG: N_(
        "The ESC table starts at 30 and Marburg at 35: they cannot clear this patient."
    ),
    Ground.NO_SYMPTOMS: N_("They are for patients with symptoms, and cannot exclude disease."),
    Ground.LOW: N_("The ESC pretest probability is 5% or less, and nothing entered overrules it."),
}
_ASPIRIN = {
    Aspirin.GIVE: N_(
        "For a suspected acute coronary syndrome, give aspirin by your protocol, unless "
        "it has been given, or there is allergy, bleeding or a possible aortic dissection."
    ),
    Aspirin.MAY_BE_A_DISSECTION: N_(
        "Give no aspirin or anticoagulant: this may be an aortic dissection."
    ),
    Aspirin.BARRED: N_(
        "Give no aspirin: the chart shows bleeding, or an allergy to it or to a similar drug."
    ),
}


def advise(assessment: Assessment, advised_at: datetime) -> Advice | None:
    """None until the answers settle a next step."""
    step = assessment.plan.step
    if step is None:
        return None
    due = pathway.deadline(step, advised_at)
    actions = _actions(assessment, step, weekday_text(due) if due else "")
    urgency = pathway.urgency(step)
    headline = _(HEADLINES[step])
    if step is Step.CONSIDER_TEST and pathway.normal_stress_tests(assessment.answers):
        headline = _("Consider whether more testing is needed")
    dose = dose_given(assessment.answers)
    given = [_("Dose already given: {dose}.").format(dose=dose)] if dose else []
    return Advice(urgency, headline, _reason(assessment), (*given, *actions), due=due)


def _map_disagrees(assessment: Assessment) -> bool:
    estimate = assessment.estimate
    return Ground.LOW in assessment.plan.grounds and estimate is not None and estimate.positive


def _reason(assessment: Assessment) -> str:
    answers = assessment.answers
    alerts = "; ".join(alert_labels(questions.ALERT_QUESTIONS, answers.alerts))
    if _map_disagrees(assessment):
        return _("The ESC pretest probability is 5% or less, but the cognitive map is positive.")
    if answers.alerts and questions.ECG in answers.tests_with(Result.ABNORMAL):
        return f"{alerts}. {_('The resting ECG is abnormal.')}"
    return " ".join(_(_GROUNDS[ground]) for ground in assessment.plan.grounds).format(
        alerts=alerts,
        abnormal=listed(answers.tests_with(Result.ABNORMAL)),
        high_risk=listed(answers.answered(pathway.HIGH_RISK, Answer.YES)),
        percent=assessment.pretest_percent,
        marburg=assessment.marburg,
    )


def _actions(assessment: Assessment, step: Step, day: str) -> list[str]:
    """Beyond who is tested, these are assumptions: they were not checked against a source."""
    answers = assessment.answers
    if step is Step.EMERGENCY:
        return _emergency(assessment)
    if step is Step.SAME_DAY:
        return [
            _("Record an ECG now. A normal one does not exclude an acute coronary syndrome.")
            if questions.ECG in answers.tests_with(None)
            else _("The normal ECG does not exclude an acute coronary syndrome."),
            _("Call an ambulance if the pain returns, or if the ECG is abnormal or cannot be had."),
        ]

    actions = []
    if questions.ECG in answers.tests_with(Result.ABNORMAL):
        actions.append(_("If the ECG changes are new, treat this as an emergency."))
    if _map_disagrees(assessment):
        actions.append(
            _(
                "The two disagree. The map counts risk factors, which the table ignores, but it "
                "is unproven in primary care. Weigh them before you reassure; if in doubt, test."
            )
        )
    actions += _own_actions(assessment, step, day)
    no_ecg = questions.ECG in answers.tests_with(None)
    if no_ecg and step is not Step.ECG and answers.symptom is not Symptom.NONE:
        actions.append(
            _("The resting ECG was normal at an earlier visit. Repeat it if anything has changed.")
            if answers.ecg_was_normal
            else _("Record a resting ECG today. A normal one does not exclude angina.")
        )
    if answers.symptom is Symptom.DYSPNEA:
        actions.append(_("Look for heart failure, lung disease and anaemia too."))
    return [*actions, _("Give the patient sheet with the warning signs.")]


def _emergency(assessment: Assessment) -> list[str]:
    aspirin = aspirin_in_an_emergency(assessment.answers)
    return [
        _("Do not wait for a score or a test."),
        _("Stay with the patient. Record an ECG if that causes no delay."),
        *([_(_ASPIRIN[aspirin])] if aspirin else []),
    ]


def _own_actions(assessment: Assessment, step: Step, day: str) -> list[str]:
    answers = assessment.answers
    seen = _("To be seen by {day}.").format(day=day)
    review = _("Review by {day}.").format(day=day)
    match step:
        case Step.REFER if is_child(answers.age):
            return [_("Ask a paediatrician: today if there is fainting or pain on effort."), seen]
        case Step.REFER:
            return [seen, _("Send every test result with the letter.")]
        case Step.KNOWN_DISEASE:
            return [_("Check secondary prevention, and that cardiology follow-up is in place.")]
        case Step.TEST if pathway.normal_stress_tests(answers):
            return [seen, _("A stress test was normal: ask cardiology whether that is enough.")]
        case Step.TEST:
            return [_("Coronary CT angiography or stress imaging, by {day}.").format(day=day)]
        case Step.CONSIDER_TEST if normal := pathway.normal_stress_tests(answers):
            done = _(
                "Already normal: {tests}. The tables ignore that. Ask cardiology about another "
                "test if the symptoms persist, or have changed since."
            )
            return [done.format(tests=listed(normal)), review]
        case Step.CONSIDER_TEST:
            return [_("Risk factors, or symptoms that limit the patient, favour a test."), review]
        case Step.NO_TABLE if answers.symptom is Symptom.NONE:
            return [_("Assess and treat cardiovascular risk."), review]
        case Step.NO_TABLE:
            young = _(
                "Ask about cocaine, inherited high cholesterol and sudden death in the family. "
                "Think of myocarditis, pericarditis and cardiomyopathy. If in doubt, refer."
            )
            return [young, review]
        case Step.ECG:
            return [_("Enter its result here before you reassure the patient.")]
    other = _("Look for another cause: chest wall, reflux, lung, gallbladder, anxiety, shingles.")
    return [other, _("Assess and treat cardiovascular risk.")]

"""The "Do now" message for each step."""

from datetime import datetime

from dvt_desktop.assessments.inpatient import questions
from dvt_desktop.assessments.inpatient.assess import Assessment
from dvt_desktop.assessments.inpatient.questions import Alert, Answers
from dvt_desktop.assessments.inpatient.rules import improve, pathway
from dvt_desktop.assessments.inpatient.rules.interim import LATE_SCAN_WITHIN, Interim, scan_is_late
from dvt_desktop.assessments.inpatient.rules.pathway import Step
from dvt_desktop.assessments.inpatient.wording import findings
from dvt_desktop.assessments.inpatient.wording.interim import while_the_scan_is_awaited
from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import dose_text
from dvt_desktop.core.dates import moment_text
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.patient import is_child
from dvt_desktop.core.visit import Clinic
from dvt_desktop.documents.dosing import dose_already_given, reference_doses
from dvt_desktop.documents.parts import alert_labels

_HEADLINES = {
    Step.EMERGENCY: (Urgency.EMERGENCY, N_("Emergency: get senior help now")),
    Step.INVESTIGATE: (Urgency.TODAY, N_("Test for DVT now")),
    Step.BLEEDING: (Urgency.TODAY, N_("Treat the bleeding; no anticoagulant")),
    Step.ANTICOAGULATED: (Urgency.ROUTINE, N_("Add no second anticoagulant")),
    Step.OTHER_PROTOCOL: (Urgency.TODAY, N_("Use this patient's own protocol")),
    Step.CHECK_BLEEDING: (Urgency.TEST, N_("High clot risk: check bleeding risk")),
    Step.DRUG: (Urgency.TODAY, N_("Give anticoagulant prophylaxis")),
    Step.MECHANICAL: (Urgency.TODAY, N_("Mechanical prophylaxis; no anticoagulant")),
    Step.SECOND_LOOK: (Urgency.TEST, N_("Low by Padua, but take a second look")),
    Step.NO_PROPHYLAXIS: (Urgency.ROUTINE, N_("No prophylaxis for now")),
}
_COMPRESSION = N_(
    "Use intermittent pneumatic compression, but not on a leg with severe arterial disease, "
    "wounds or a suspected DVT."
)


def advise(assessment: Assessment, advised_at: datetime, clinic: Clinic) -> Advice | None:
    step = assessment.step
    if step is None:
        return None
    actions, due = _earlier_prophylaxis(assessment.answers, step) + _actions(assessment, step), None
    if step is Step.INVESTIGATE and scan_is_late(assessment.answers):
        due = advised_at + LATE_SCAN_WITHIN
    elif step in pathway.DONE_WITHIN:
        due = advised_at + pathway.DONE_WITHIN[step]
    elif step in pathway.REASSESS_WITHIN or assessment.answers.treated is Answer.YES:
        due = advised_at + pathway.REASSESS_WITHIN.get(step, pathway.TREATED_REASSESS_WITHIN)
        again = _("Reassess clot and bleeding risk by {moment}.")
        actions.append(again.format(moment=moment_text(due)))
    urgency, headline = _HEADLINES[step]
    if step is Step.NO_PROPHYLAXIS and assessment.answers.drug_advised:
        urgency, headline = Urgency.TODAY, N_("Stop anticoagulant prophylaxis")
    dose, doses = dose_text(assessment.answers), tuple[str, ...]()
    if assessment.interim is Interim.GIVE:
        headline, doses = N_("Test for DVT; anticoagulate meanwhile"), reference_doses(clinic, dose)
    lines = (*dose_already_given(dose), *actions)
    return Advice(urgency, _(headline), _reason(assessment), lines, doses, due)


def _reason(assessment: Assessment) -> str:
    answers = assessment.answers
    if pathway.step_before_scores(answers):
        raised = alert_labels(questions.ALERT_QUESTIONS, answers.alerts)
        raised += [_(questions.TREATED.label)] * (answers.treated is Answer.YES)
        parts = [*raised, *[_("Under 18")] * is_child(answers.age)]
    elif assessment.padua_high:
        parts = [findings.padua_text(assessment)]
        if barred := findings.barred(answers):
            parts.append(barred)
        elif assessment.improve is not None:
            parts.append(findings.improve_text(assessment.improve))
    else:
        parts = [findings.padua_text(assessment)]
        if answers.physician is Answer.YES:
            parts.append(_("You judge the risk high"))
        if assessment.estimate and assessment.estimate.high:
            parts.append(findings.verdict_text(assessment.estimate))
    return ". ".join(parts) + "."


def _earlier_prophylaxis(answers: Answers, step: Step) -> list[str]:
    """Worded to hold whether or not the earlier advice was followed."""
    if not answers.is_reassessment:
        return []
    match step:
        case Step.NO_PROPHYLAXIS:
            return [
                _("Stop any prophylactic heparin, fondaparinux or compression started earlier.")
            ]
        case Step.MECHANICAL | Step.ANTICOAGULATED:
            return [_("Stop any prophylactic heparin or fondaparinux started earlier.")]
        case Step.SECOND_LOOK | Step.CHECK_BLEEDING if answers.drug_advised:
            return [
                _("A drug was advised earlier: decide before its next dose whether to stop it.")
            ]
    return []


def _actions(assessment: Assessment, step: Step) -> list[str]:
    answers = assessment.answers
    match step:
        case Step.CHECK_BLEEDING:
            # It is the one part of IMPROVE that stands outside the bleeding check.
            no_sex = _("Not answered: {questions}").format(questions=_(questions.SEX.label))
            return [
                _("Finish the bleeding check before you prescribe: it decides the prophylaxis."),
                *([no_sex] if answers.sex is None else []),
            ]
        case Step.DRUG:
            return _drug(answers)
        case Step.MECHANICAL:
            return [_(_COMPRESSION)]
        case Step.SECOND_LOOK:
            return [
                _("The guideline calls for no prophylaxis. Check each answer, mobility above all."),
                *_before_departing(assessment),
            ]
        case Step.NO_PROPHYLAXIS:
            return [_("Encourage walking."), _("Score again if mobility or the illness changes.")]
    return _for_alerts(assessment, step)


def _drug(answers: Answers) -> list[str]:
    choice = _(
        "Low-molecular-weight heparin, low-dose unfractionated heparin or fondaparinux, at your "
        "hospital's prophylactic dose for this weight."
    )
    if answers.gfr is not None and answers.gfr < improve.SEVERE_GFR_UNDER:
        choice = _(
            "GFR under 30: low-dose unfractionated heparin, or low-molecular-weight heparin at "
            "your hospital's renal dose. Avoid fondaparinux."
        )
    # The choice of drugs and the 14 hours are assumptions: neither was checked against its source.
    when = _("Start within 14 hours of admission. Stop at discharge, or once fully mobile.")
    if answers.drug_advised:
        when = _(
            "Continue it, or start now if none was given. Stop at discharge, or once fully mobile."
        )
    elif answers.is_reassessment:
        when = _("Start now. Stop at discharge, or once fully mobile.")
    return [choice, when]


def _before_departing(assessment: Assessment) -> list[str]:
    if barred := findings.barred(assessment.answers):
        return [f"{barred}."]
    if assessment.improve is None or improve.still_to_ask(assessment.answers):
        return [_("If you still want prophylaxis, finish the bleeding check first.")]
    return [f"{findings.improve_text(assessment.improve)}."]


def _for_alerts(assessment: Assessment, step: Step) -> list[str]:
    """Each alert keeps its own line, even under another's headline."""
    answers, actions = assessment.answers, []
    raised = answers.alerts or frozenset()
    if step is Step.EMERGENCY:
        actions.append(_("Call the emergency team. Check oxygen, pulse and blood pressure."))
        actions.append(_("Arrange urgent imaging. Padua cannot rule out an embolism."))
    elif assessment.interim:
        actions += while_the_scan_is_awaited(answers, assessment.interim)
    if Alert.BLEEDING in raised:
        actions.append(_("Get senior help for the bleeding now. Hold any anticoagulant."))
    if step is Step.BLEEDING and assessment.scores_apply:
        if assessment.padua is None or answers.physician is Answer.UNKNOWN:
            actions.append(_("Finish the form: a high Padua calls for mechanical prophylaxis."))
        elif assessment.padua_high:
            actions.append(f"{findings.padua_text(assessment)}. {_(_COMPRESSION)}")
    if step is Step.ANTICOAGULATED:
        actions.append(_("Check that the current one is prescribed. Reassess if it is held."))
    if step not in pathway.CLOT_SUSPECTED:
        outside = {
            _("Padua is not for children: ask the paediatric team."): is_child(answers.age),
            _("Padua is not for pregnancy or postpartum: ask the obstetric team."): Alert.PREGNANT
            in raised,
            _("Padua is for medical patients: use the surgical or trauma protocol."): (
                Alert.SURGICAL in raised
            ),
        }
        actions += [line for line, applies in outside.items() if applies]
    return actions

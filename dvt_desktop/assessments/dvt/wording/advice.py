"""The "Do now" message for the physician."""

from datetime import datetime

from dvt_desktop.assessments.dvt.assess import Assessment
from dvt_desktop.assessments.dvt.questions import Alert, Answers, Scan
from dvt_desktop.assessments.dvt.rules.pathway import ScanFirst, Step
from dvt_desktop.assessments.dvt.rules.plan import Dosing, Plan, deadline, repeat_window, scan_day
from dvt_desktop.assessments.dvt.wording.reasons import reason
from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.anticoagulation import Bleeding, Wait, dose_text
from dvt_desktop.core.d_dimer_reading import Reading
from dvt_desktop.core.dates import day_text, deadline_text, weekday_text
from dvt_desktop.core.language import _
from dvt_desktop.core.visit import Clinic
from dvt_desktop.documents.dosing import (
    baseline_bloods,
    dose_already_given,
    dosing_advice,
    if_they_will_not_go,
    reference_doses,
    stopping_advice,
)


def advise(assessment: Assessment, advised_at: datetime, clinic: Clinic) -> Advice | None:
    """None until the answers settle a next step."""
    step, plan, answers = assessment.step, assessment.plan, assessment.answers
    if step is None or plan is None:
        return None
    due = deadline(answers, step, plan, advised_at)
    actions = _actions(assessment, step, plan, advised_at, deadline_text(due) if due else "")
    dose = dose_text(answers)
    if plan.stop_interim:
        place = 0 if dose else len(actions)  # first, once there is a dose to stop
        actions.insert(place, stopping_advice(answers.other_clot))
    return Advice(
        _urgency(step, plan),
        _headline(assessment, step, plan),
        reason(assessment),
        (*dose_already_given(dose), *actions),
        doses=reference_doses(clinic, dose) if plan.bleeding is Bleeding.CLEAR else (),
        due=due,
    )


def repeat_dates(answers: Answers, advised_at: datetime) -> dict[str, str]:
    first, last = repeat_window(answers, advised_at)
    day = day_text(scan_day(answers, advised_at))
    return {"day": day, "first": weekday_text(first), "last": weekday_text(last)}


def _urgency(step: Step, plan: Plan) -> Urgency:
    if step is Step.EMERGENCY:
        return Urgency.EMERGENCY
    if step in (Step.REFER, Step.TREAT) or plan.wait is Wait.LONGER:
        return Urgency.TODAY
    return Urgency.ROUTINE if step is Step.RULED_OUT else Urgency.TEST


def _headline(assessment: Assessment, step: Step, plan: Plan) -> str:
    match step, plan.wait, plan.bleeding:
        case Step.EMERGENCY, *_:
            return _("Emergency: call an ambulance now")
        case Step.REFER, *_ if assessment.scores_apply:
            return _("Get specialist advice today")
        case Step.REFER, *_:
            return _("Refer to a specialist today")
        case Step.TREAT, _, Bleeding.CLEAR:
            return _("DVT confirmed: anticoagulate today")
        case Step.TREAT, _, Bleeding.RISK:
            return _("DVT confirmed: call the hospital today")
        case Step.TREAT, *_:
            return _("DVT confirmed: do the bleeding check")
        case _, Wait.LONGER, _:
            return _("Send to hospital today")
        case Step.ULTRASOUND, Wait.ONE_DAY, _:
            return _("Ultrasound within 24 hours")
        case Step.ULTRASOUND, *_:
            return _("Ultrasound within 4 hours")
        case Step.D_DIMER, Wait.ONE_DAY, _:
            return _("D-dimer now, result within 24 hours")
        case Step.D_DIMER, *_:
            return _("D-dimer within 4 hours")
        case Step.REPEAT_ULTRASOUND, *_:
            return _("Repeat the ultrasound in 6 to 8 days")
    return _("DVT unlikely: review in 48 hours") if plan.review else _("DVT unlikely")


def _actions(
    assessment: Assessment, step: Step, plan: Plan, advised_at: datetime, due: str
) -> list[str]:
    answers = assessment.answers
    warn = _("Give the patient sheet with the warning signs.")
    match step:
        case Step.EMERGENCY:
            return [_("Do not wait for a score or a test.")]
        case Step.REFER:
            return _referring(answers)
        case Step.TREAT:
            bloods = baseline_bloods(dose_text(answers))
            lasting = _("Treatment lasts at least 3 months: arrange its review.")
            clear = plan.bleeding is Bleeding.CLEAR
            return [bloods, _dosing(plan, answers), *([lasting] if clear else [])]
        case Step.REPEAT_ULTRASOUND:
            book = (
                _("Book it between {first} and {last}.")
                if answers.ultrasound_day
                else _("If the first scan was on {day}, book it between {first} and {last}.")
            )
            return [book.format(**repeat_dates(answers, advised_at)), warn]
        case Step.RULED_OUT:
            review = _(
                "You suspected DVT: review by {moment}, and consider whole-leg imaging. "
                "Once you are satisfied, close the case."
            )
            return [
                *([review.format(moment=due)] if plan.review else []),
                # An assumption: this list was not checked against a source.
                _(
                    "Look for another cause: cellulitis, muscle tear, Baker's cyst, superficial "
                    "thrombosis, venous insufficiency, lymphoedema, heart failure, acute "
                    "ischaemia, compartment syndrome."
                ),
                _(
                    "Give the patient sheet: back the same day if the leg worsens; ambulance for "
                    "breathlessness, chest pain, coughing blood or fainting."
                ),
            ]
    return _testing(assessment, step, plan, due)


def _referring(answers: Answers) -> list[str]:
    actions = [_("Agree tests and any treatment with the specialist before the patient leaves.")]
    if Scan.POSITIVE in (answers.ultrasound, answers.repeat_ultrasound):
        actions.insert(0, _("Tell the specialist that the ultrasound is positive."))
    if answers.alerts and Alert.ANTICOAGULATED in answers.alerts:
        actions.append(_("Do not stop the long-term anticoagulant."))
    return actions


def _testing(assessment: Assessment, step: Step, plan: Plan, due: str) -> list[str]:
    if plan.wait is Wait.LONGER:
        why = _("The D-dimer cannot wait longer than 24 hours.")
        if step is Step.ULTRASOUND:
            why = _("The ultrasound cannot wait longer than 24 hours.")
        return [why] if plan.stop_interim else [why, if_they_will_not_go()]

    actions = [_("Result needed by {moment}.").format(moment=due)]
    dose = dose_text(assessment.answers)
    if dose and plan.stop_interim:
        actions.append(
            _(
                "Use the sample drawn before the dose. A later one counts as positive, so if there "
                "is none, book a repeat ultrasound in 6 to 8 days."
            )
        )
    if plan.dosing is not Dosing.NONE:
        actions.append(baseline_bloods(dose, d_dimer_too=assessment.reading is None))
        actions.append(_dosing(plan, assessment.answers))
    may_dose = plan.dosing is Dosing.PHYSICIAN_CHOOSES and plan.bleeding is Bleeding.CLEAR
    if may_dose and assessment.reading is None:
        # An addition of the app's must not take away what NICE asks for.
        actions.append(
            _(
                "The guideline does call for a dose if the D-dimer is positive or takes "
                "over 4 hours."
            )
        )
    elif ScanFirst.WELLS in assessment.scan_first and assessment.reading is Reading.NEGATIVE:
        actions.append(_("The negative D-dimer does not replace the scan."))
    return actions


def _dosing(plan: Plan, answers: Answers) -> str:
    if plan.dosing is Dosing.PHYSICIAN_CHOOSES and plan.bleeding is Bleeding.CLEAR:
        return _(
            "Dosing meanwhile is your decision: the guideline alone does not call for this scan."
        )
    first_dose = _("Give interim anticoagulation until the result is known.")
    if plan.dosing is Dosing.TREATMENT:
        first_dose = _("Start anticoagulation, or continue the interim course.")
    return dosing_advice(plan.bleeding, dose_text(answers), first_dose)

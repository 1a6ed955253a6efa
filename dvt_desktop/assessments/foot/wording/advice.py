"""The "Do now" message. Urgency, referral and the time between reviews follow NICE NG19."""

from datetime import datetime, timedelta

from dvt_desktop.assessments.foot import questions, rules
from dvt_desktop.assessments.foot.assess import Assessment
from dvt_desktop.assessments.foot.questions import Alert, Label
from dvt_desktop.assessments.foot.rules import Step
from dvt_desktop.assessments.foot.wording import findings
from dvt_desktop.core.advice import Advice, Urgency
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.dates import end_of_day
from dvt_desktop.core.language import _
from dvt_desktop.documents.parts import alert_labels

_SEEN_WITHIN_WEEKS = {Step.HIGH_RISK: (2, 4), Step.MODERATE_RISK: (6, 8)}
_COMPLETE_WITHIN = timedelta(weeks=2)  # an assumption, for a patient who has already left


def advise(assessment: Assessment, advised_at: datetime) -> Advice | None:
    match assessment.step:
        case None:
            return None
        case Step.EMERGENCY:
            return Advice(
                Urgency.EMERGENCY,
                _("Send to acute care now"),
                _active(assessment) + " " + _("The limb, or life, may be at risk."),
                (
                    _("Phone the hospital, and tell its foot or vascular team."),
                    _("Do not wait for tests. Keep weight off the foot."),
                ),
                due=advised_at,
            )
        case Step.ACTIVE_PROBLEM:
            return Advice(
                Urgency.TODAY,
                _("Refer to the foot service today"),
                _active(assessment),
                _while_referring(assessment),
                due=end_of_day(advised_at),
            )
        case Step.CHECK_THE_FOOT:
            is_grave = assessment.note.urgent.is_grave or rules.has_artery_disease(
                assessment.answers
            )
            return Advice(
                Urgency.EMERGENCY if is_grave else Urgency.TODAY,
                _("Check the foot now") if is_grave else _("Check the foot today"),
                _described(assessment),
                (
                    _("An open ulcer, an infection or a hot, swollen foot needs referral today."),
                    _threats(),
                ),
                due=advised_at if is_grave else end_of_day(advised_at),
            )
        case Step.COMPLETE_EXAMINATION:
            return _complete(assessment, advised_at)
        case Step.NO_DIABETES:
            is_abnormal = Label.ABNORMAL in assessment.answers.confirmed.values()
            return Advice(
                Urgency.TEST if is_abnormal else Urgency.ROUTINE,
                _("Find the cause of the abnormal findings")
                if is_abnormal
                else _("The foot examination is normal"),
                _("The IWGDF categories are only for people with diabetes."),
                (_("Consider testing for diabetes."), *_artery_test(assessment))
                if is_abnormal
                else (),
            )
        case step:
            return _by_risk(assessment, step, advised_at)


def _described(assessment: Assessment) -> str:
    text = _("The note may describe an active problem: {words}.").format(words=_words(assessment))
    if assessment.note.urgent.is_unclear:
        text += " " + _("The app could not tell from these words that it is absent.")
    return f"{text} {_active(assessment)}" if assessment.answers.alerts else text


def _words(assessment: Assessment) -> str:
    quoted = findings.quotation(assessment, assessment.note.urgent.words)
    return quoted or _("its words are not in this file")


def _active(assessment: Assessment) -> str:
    answers = assessment.answers
    raised = alert_labels(questions.ALERT_QUESTIONS, answers.alerts)
    if answers.active_in_note is Answer.YES and assessment.note.urgent.words:
        raised.append(_words(assessment))
    text = _("Active problem: {problems}.").format(problems="; ".join(raised))
    if rules.has_artery_disease(answers):
        text += " " + _("The blood supply is impaired.")
    return text


def _threats() -> str:
    return _("With fever, poor blood supply, deep infection or gangrene: acute care at once.")


def _while_referring(assessment: Assessment) -> tuple[str, ...]:
    actions = [_("Keep weight off the foot, and cover any wound."), _threats()]
    if assessment.answers.vascular is not Label.NORMAL:
        actions.insert(0, _("Feel the foot pulses before the patient leaves."))
    if Alert.INFECTION in (assessment.answers.alerts or ()):
        actions.append(_("Start an antibiotic now, by your local guideline."))
    return tuple(actions)


def _artery_test(assessment: Assessment) -> tuple[str, ...]:
    if assessment.answers.vascular is not Label.ABNORMAL:
        return ()
    return (_("Measure the ankle-brachial index, and ask about claudication and rest pain."),)


def _referral(step: Step) -> str:
    least, most = _SEEN_WITHIN_WEEKS[step]
    text = _("The foot protection service should see the patient within {least} to {most} weeks.")
    return text.format(least=least, most=most)


def _review(step: Step) -> str:
    least, most = rules.REVIEW_MONTHS[step]
    text = _("Examine the feet every {least} to {most} months.").format(least=least, most=most)
    if step is Step.HIGH_RISK:
        text += " " + _("If there is an immediate concern, examine them every 1 to 2 weeks.")
    return text


def _complete(assessment: Assessment, advised_at: datetime) -> Advice:
    answers = assessment.answers
    how = {
        "structural": _("Look at both bare feet: skin, nails, shape, and between the toes."),
        "neurological": _("Test sensation with a 10 g monofilament or a 128 Hz tuning fork."),
        "vascular": _("Feel the dorsalis pedis and posterior tibial pulses."),
    }
    actions = [how[c] for c, label in answers.confirmed.items() if label is Label.NOT_ASSESSED]
    if assessment.categories:
        known = rules.referral(answers, assessment.categories[0])
        if known is not Step.YEARLY:
            actions.append(_("What is known already calls for referral.") + " " + _referral(known))
    return Advice(
        Urgency.TEST,
        _("Complete the foot examination"),
        _("Not assessed: {components}. That is not the same as normal.").format(
            components=findings.not_assessed(assessment)
        ),
        (*actions, *_artery_test(assessment)),
        due=end_of_day(advised_at + _COMPLETE_WITHIN),
    )


def _by_risk(assessment: Assessment, step: Step, advised_at: datetime) -> Advice:
    category = assessment.category
    assert category is not None  # all three components were examined
    reason = _("IWGDF category {category}.").format(category=findings.category_text(assessment))
    if risks := findings.risks_text(assessment.answers):
        reason = f"{risks}. {reason}"
    actions = list(_artery_test(assessment))
    if not category and step is Step.HIGH_RISK:
        reason += " " + _("Yet NICE counts an earlier ulcer, amputation or dialysis as high risk.")
    elif not category and step is Step.MODERATE_RISK:
        reason += " " + _("Yet NICE counts a deformity as moderate risk.")
    elif 0 < category < 3 and assessment.answers.callus is Answer.YES:
        reason += " " + _("NICE counts callus with neuropathy or artery disease as high risk.")
    if assessment.answers.structural is Label.ABNORMAL:
        actions.append(_("Treat callus, nail and skin problems, and check the footwear."))
    actions.append(_("Teach daily foot checks, and to come at once with any wound."))
    if step is Step.YEARLY:
        return Advice(Urgency.ROUTINE, _("Screen again in a year"), reason, tuple(actions))
    return Advice(
        Urgency.TEST,
        _("Refer for foot protection"),
        reason,
        (_referral(step), _review(step), *actions),
        due=end_of_day(advised_at + timedelta(weeks=_SEEN_WITHIN_WEEKS[step][1])),
    )

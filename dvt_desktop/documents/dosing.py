"""Anticoagulants in words. The doses are the same for a DVT and for an embolism."""

from collections.abc import Mapping

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import BLEEDING_CHECK, Bleeding, bleeding_questions
from dvt_desktop.core.language import N_, _
from dvt_desktop.core.patient import Sex
from dvt_desktop.core.visit import Clinic
from dvt_desktop.documents.parts import answer_pairs

# The labels' treatment doses, by the start of each drug's names in English and in Spanish.
_REFERENCE_DOSES = {
    ("apixab", "eliquis", "elicuis"): N_(
        "Apixaban 10 mg twice daily for 7 days, then 5 mg twice daily"
    ),
    ("rivaroxab", "xarelto"): N_(
        "Rivaroxaban 15 mg twice daily for 21 days, then 20 mg once daily, with food"
    ),
}


def dose_already_given(dose: str) -> list[str]:
    return [_("Dose already given: {dose}.").format(dose=dose)] if dose else []


def baseline_bloods(dose: str, d_dimer_too: bool = False) -> str:
    """NICE NG158. The 24 hours is an assumption: it was not checked against the text."""
    if dose:
        when = _("Draw baseline bloods, if that has not been done.")
    elif d_dimer_too:
        when = _("Before any dose, draw the D-dimer and baseline bloods.")
    else:
        when = _("Before any dose, draw baseline bloods.")
    which = _("Blood count, kidney, liver, PT and APTT: do not wait for them, but review in 24 h.")
    return f"{when} {which}"


def dosing_advice(bleeding: Bleeding | None, dose: str, first_dose: str) -> str:
    """No advice to anticoagulate is given until the bleeding check is clear."""
    if bleeding is Bleeding.RISK:
        return _("The bleeding check has a “yes”: discuss with the hospital before dosing.")
    if bleeding is not Bleeding.CLEAR:
        return _(
            "Do the bleeding check. If anything is unknown, discuss with the hospital before "
            "dosing."
        )
    if dose:
        return _(
            "Continue the same anticoagulant, or start it again if it was stopped. Time the next "
            "dose from the last one taken."
        )
    return first_dose


def if_they_will_not_go() -> str:
    return _("If the patient will not or cannot go, discuss an anticoagulant with the hospital.")


def stopping_advice(other_clot: Answer) -> str:
    if other_clot is Answer.YES:
        return _("Do not stop an anticoagulant on this result: another assessment may need it.")
    return _("Stop any interim anticoagulant. Never stop a long-term one.")


def stopping_for_the_patient(other_clot: Answer, dose: str) -> list[str]:
    if other_clot is Answer.YES:
        return [_("If you take a blood thinner, do not stop it unless your doctor tells you to.")]
    return [
        _("Stop the blood thinner that you were given while waiting for tests ({dose}).").format(
            dose=dose
        )
        if dose
        else _("If you were given a blood thinner just while waiting for tests, stop it now."),
        _("Never stop a blood thinner that you take long term."),
    ]


def taking_for_the_patient(dose: str, may_be_dosed: bool) -> list[str]:
    if dose:
        return [
            _("You were given a blood thinner: {dose}.").format(dose=dose),
            _(
                "Ask your doctor whether and when to take the next dose. Avoid ibuprofen and "
                "similar painkillers."
            ),
        ]
    caution = _(
        "If your doctor gives you a blood thinner, take it exactly as told, and avoid "
        "ibuprofen and similar painkillers."
    )
    return [caution] if may_be_dosed else []


def bleeding_risks(answers: Mapping[str, Answer]) -> str:
    return "; ".join(_(q.label) for q in BLEEDING_CHECK if answers.get(q.key) is Answer.YES)


def bleeding_check_text(answers: Mapping[str, Answer], sex: Sex | None) -> str:
    checked = answer_pairs(bleeding_questions(sex), answers)
    return "; ".join(f"{question}: {answer.lower()}" for question, answer in checked)


def reference_doses(clinic: Clinic, dose: str) -> tuple[str, ...]:
    """Once a drug has been given, no other is offered."""
    if clinic.dosing_protocol:
        return (_("Clinic protocol: {protocol}").format(protocol=clinic.dosing_protocol),)
    given = [
        text for names, text in _REFERENCE_DOSES.items() if any(n in dose.lower() for n in names)
    ]
    if dose and not given:
        return ()
    *choices, last = map(_, given or _REFERENCE_DOSES.values())
    return (
        *(_("{dose}; or").format(dose=choice) for choice in choices),
        f"{last}.",
        # The weights are NICE NG158's.
        _(
            "Reference doses: check the current label, allergies, interacting drugs, a prosthetic "
            "valve, and weight under 50 kg or over 120 kg."
        ),
    )

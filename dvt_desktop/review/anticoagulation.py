"""The one anticoagulation decision for a patient, whatever number of cases bear on it."""

from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.chart.conditions import Condition
from dvt_desktop.chart.lifetimes import RESULT_BEARS_ON_OTHER_CASES
from dvt_desktop.chart.values import Amount, DrugStarted, Purpose
from dvt_desktop.core.advice import Outlook
from dvt_desktop.core.anticoagulation import CLOT_IN_QUESTION, Need
from dvt_desktop.core.visit import Clinic
from dvt_desktop.review.background import Background, Clot
from dvt_desktop.review.safety_check import SafetyCheck, safety_check
from dvt_desktop.treatment.courses import Course
from dvt_desktop.treatment.doses import PREVENTIVE_MG, REGIMENS, Dose, dose_on
from dvt_desktop.treatment.drugs import EVERY_DRUG, FIRST_LINE, Drug
from dvt_desktop.treatment.names import recognise
from dvt_desktop.treatment.objections import Objection, Weight

_LATELY = timedelta(days=30)  # an assumption: a first dose is told of a drug stopped since
_STILL_ACTS = timedelta(days=2)  # an assumption, for a drug that was stopped before a bleed
_A_DOSE_IS_CALLED_FOR = (Need.TREATMENT, Need.INTERIM, Need.OPTIONAL)  # the strongest first


class Action(StrEnum):
    NONE = "none"
    CHECK_FIRST = "check_first"  # a dose is called for, but a safety answer is missing
    START = "start"
    CONTINUE = "continue"
    STOP = "stop"
    HOLD = "hold"  # the patient is bleeding
    SPECIALIST = "specialist"


class Why(StrEnum):
    """Why the decision is a specialist's."""

    OBJECTION = "objection"
    TWO_DRUGS = "two_drugs"
    NEW_CLOT = "new_clot"
    UNSTABLE = "unstable"
    UNNAMED_DRUG = "unnamed_drug"
    INTERRUPTED = "interrupted"
    REFERRED = "referred"
    UNUSUAL_DOSE = "unusual_dose"


class Anticoagulation(Struct, frozen=True):
    action: Action = Action.NONE
    why: Why | None = None
    called_for: Need | None = None  # the strongest need for a dose among the cases
    clot_in_question: bool = False  # some case has one or seeks one, so no page may say "stop"
    running: tuple[Course, ...] = ()  # all that the chart shows as being taken
    taking: Course | None = None  # the one that should be taken
    dose: Dose | None = None  # of that one, today
    treats: Clot | None = None  # the clot that it is for
    stops: tuple[Course, ...] = ()
    ended: Course | None = None  # the last to have ended, if that bears on the decision
    offered: tuple[Drug, ...] = ()
    objections: tuple[Objection, ...] = ()  # to the drug that is taken, or to those on offer
    # The rest apply where a first dose is in question.
    check: SafetyCheck | None = None
    protocol_is_safe: bool = False  # nothing speaks against what the clinic's own protocol names
    hospital_will_test: bool = False  # so the dose is needed only if that is delayed
    may_have_prophylaxis: bool = False  # though none is recorded


def decide(
    outlooks: Mapping[str, Outlook],
    closed: Mapping[str, Need],
    background: Background,
    clinic: Clinic,
) -> Anticoagulation:
    """`outlooks` are the open cases' and `closed` the others' needs, both by case."""
    needs = {**closed, **{case: o.need for case, o in outlooks.items() if o.need}}
    is_unstable = any(outlook.is_unstable for outlook in outlooks.values())
    wanted = set(needs.values())
    # A scan can confirm a clot before its form has asked about pregnancy and the other alerts.
    unfinished = {case for case, outlook in outlooks.items() if not outlook.step}
    alerts_are_unasked = not background.treatment_has_begun and any(
        clot.case in unfinished for clot in background.clots_to_treat(background.now)
    )
    if alerts_are_unasked or background.cut_short:
        wanted.add(Need.TREATMENT)
    in_question = bool(wanted & CLOT_IN_QUESTION or background.clots_to_treat(background.now))
    called_for = next((need for need in _A_DOSE_IS_CALLED_FOR if need in wanted), None)
    stops = tuple(c for c in background.running if _must_stop(c, needs, wanted, background))
    kept = [course for course in background.running if course not in stops]
    decision = Anticoagulation(
        called_for=called_for, clot_in_question=in_question, running=background.running, stops=stops
    )
    is_taken = background.running or background.unnamed_anticoagulant(background.facts)
    if bleeds := background.facts.present(Condition.BLEEDING):
        # To record the stop does not end the bleed, nor the drug's effect.
        since = bleeds[0].observed_at - _STILL_ACTS
        ended = [c for c in background.courses if c.ended_at and c.ended_at >= since]
        if is_taken or ended or wanted - {Need.CLEARED}:
            return replace(decision, action=Action.HOLD, ended=ended[-1] if ended else None)
    if len(kept) > 1:
        return replace(decision, action=Action.SPECIALIST, why=Why.TWO_DRUGS)
    if kept:
        return _while_taking(kept[0], decision, wanted, is_unstable, background)
    if called_for:
        waiting = [outlook for outlook in outlooks.values() if outlook.need is Need.INTERIM]
        decision = replace(
            decision,
            protocol_is_safe=_suits(clinic.dosing_protocol, background),
            hospital_will_test=all(outlook.at_hospital for outlook in waiting),
            may_have_prophylaxis=any(o.may_have_prophylaxis for o in outlooks.values()),
        )
        check = safety_check(background.facts)
        if alerts_are_unasked:
            check = replace(check, conditions_done=False)
        is_barred = any(outlook.bars_a_dose for outlook in outlooks.values())
        return _first_dose(decision, check, is_unstable, is_barred, background)
    if stops:
        return replace(decision, action=Action.STOP)
    if Need.REFERRED in wanted:
        return replace(decision, action=Action.SPECIALIST, why=Why.REFERRED)
    if Need.PROPHYLAXIS in wanted and is_unstable:
        return replace(decision, action=Action.SPECIALIST, why=Why.UNSTABLE)
    if Need.PROPHYLAXIS in wanted:  # the ward's own rules have weighed what speaks against it
        return replace(decision, action=Action.START, called_for=Need.PROPHYLAXIS)
    return decision


def _must_stop(
    course: Course, needs: Mapping[str, Need], wanted: set[Need], background: Background
) -> bool:
    own = {needs.get(case) for case in course.cases}
    if course.purpose is Purpose.PROPHYLAXIS:  # a full dose replaces it
        is_replaced = background.full_doses or wanted & {Need.TREATMENT, Need.INTERIM}
        return bool(is_replaced) or Need.NO_PROPHYLAXIS in own
    # A rule-out stops only that case's interim drug, and only if no other case may need it.
    is_needed = wanted & CLOT_IN_QUESTION or background.clots_to_treat(course.began_at)
    return course.purpose is Purpose.INTERIM and own == {Need.CLEARED} and not is_needed


def _while_taking(
    course: Course,
    decision: Anticoagulation,
    wanted: set[Need],
    is_unstable: bool,
    background: Background,
) -> Anticoagulation:
    against = tuple(
        o for o in background.objections if course.drug is None or course.drug in o.drugs
    )
    specialist = replace(decision, action=Action.SPECIALIST, objections=against)
    if any(_outweighs(objection, course) for objection in against):
        return replace(specialist, why=Why.OBJECTION)
    if is_unstable:
        return replace(specialist, why=Why.UNSTABLE)
    is_for_a_case = course.purpose in (Purpose.INTERIM, Purpose.TREATMENT, Purpose.SINGLE_DOSE)
    if background.unnamed_anticoagulant(background.facts):
        return replace(specialist, why=Why.UNNAMED_DRUG)
    if _is_an_unusual_dose(course, background):
        return replace(specialist, why=Why.UNUSUAL_DOSE)
    clots = background.clots_to_treat(course.began_at)
    treats = clots[0] if clots and is_for_a_case else None
    recent = background.clots_to_treat(background.now)
    if any(_is_new(clot, course, clots[0]) for clot in clots if clot in recent):
        return replace(specialist, why=Why.NEW_CLOT, taking=course, treats=treats)
    if Need.REFERRED in wanted and is_for_a_case and not (treats or decision.called_for):
        return replace(specialist, why=Why.REFERRED)
    is_a_rule_out = any(stop.purpose is Purpose.INTERIM for stop in decision.stops)
    return replace(
        decision,
        action=Action.STOP if is_a_rule_out else Action.CONTINUE,
        taking=course,
        dose=_todays_dose(course, background),
        treats=treats,
        objections=against,
    )


def _outweighs(objection: Objection, course: Course) -> bool:
    """Advice was there to be taken when the course began, unless the cause came to light later."""
    if objection.weight is Weight.TAKE_ADVICE:
        return objection.entry.observed_at > course.starts[0].recorded_at
    return objection.weight is Weight.BARRED


def _is_new(clot: Clot, course: Course, first_clot: Clot) -> bool:
    """It was found during the course, and is not the clot that the course was begun for."""
    if course.is_only_listed:  # then it was begun at some time before the day that it was listed
        return course.began_at.date() <= clot.found_at.date()
    if clot.found_at < course.began_at:
        return False
    if course.purpose is Purpose.OTHER_ILLNESS:
        return True
    if clot.case != first_clot.case or {clot.side, first_clot.side} == {"left", "right"}:
        return clot.found_at.date() > first_clot.found_at.date()
    # The drug may have been begun for a clot, or a suspicion, of which this chart has no scan.
    since = first_clot.found_at if clot.case in course.cases else course.began_at
    return clot.found_at > since + RESULT_BEARS_ON_OTHER_CASES


def _is_an_unusual_dose(course: Course, background: Background) -> bool:
    """The amount last recorded is not one that the label gives in a clot's first 6 months."""
    start, clots = course.starts[-1].value, background.clots_to_treat(background.now)
    if not (course.drug and isinstance(start, DrugStarted) and start.amount):
        return False
    if clots and course.drug in PREVENTIVE_MG:
        return start.amount.unit == "mg" and start.amount.value <= PREVENTIVE_MG[course.drug]
    regimen = REGIMENS.get(course.drug)
    if regimen is None or course.is_unconfirmed:
        return False
    treats_a_clot = bool(clots) and course.purpose is Purpose.TREATMENT
    if not (treats_a_clot or course.purpose is Purpose.INTERIM):
        return False
    since = min(course.began_at, clots[0].found_at) if clots else course.began_at
    is_loading = (background.now.date() - since.date()).days < regimen.loading_days
    usual = (regimen.loading,) if is_loading else (regimen.loading, regimen.then)
    return start.amount not in [Amount(Decimal(dose.mg)) for dose in usual]


def _todays_dose(course: Course, background: Background) -> Dose | None:
    """Only for an unbroken course at the label's dose. Otherwise the physician says."""
    drug = course.drug
    if drug is None or drug not in REGIMENS or course.is_unconfirmed:
        return None
    if course.purpose not in (Purpose.INTERIM, Purpose.TREATMENT):
        return None
    amounts = {s.value.amount for s in course.starts if isinstance(s.value, DrugStarted)}
    if amounts - {None, Amount(Decimal(REGIMENS[drug].loading.mg))}:
        return None
    if _follows_a_break(course, background):
        return None
    return dose_on(background.now.date(), drug, course.began_at.date())


def _follows_a_break(course: Course, background: Background) -> bool:
    """Or a change of drug. A clot that is found after the break starts the count afresh."""
    if clots := background.clots_to_treat(course.began_at):
        return background.stopped_after(clots[-1]) is not None
    courses = (c for c in background.courses if c.purpose in (Purpose.INTERIM, Purpose.TREATMENT))
    return any(other.ended_at and other.cases & course.cases for other in courses)


def _ended_lately(background: Background) -> Course | None:
    ended = [
        course
        for course in background.courses
        if course.purpose is not Purpose.PROPHYLAXIS
        and course.ended_at
        and course.ended_at > background.now - _LATELY
    ]
    return ended[-1] if ended else None


def _suits(protocol: str, background: Background) -> bool:
    """A protocol never lifts a bar. One that names no drug that the app knows could mean any."""
    named = recognise(protocol)
    drugs = named.drugs | named.family or EVERY_DRUG
    doubts = (o for o in background.objections if o.weight >= Weight.TAKE_ADVICE)
    return all(objection.drugs.isdisjoint(drugs) for objection in doubts)


def _first_dose(
    decision: Anticoagulation,
    check: SafetyCheck,
    is_unstable: bool,
    is_barred_by_a_case: bool,
    background: Background,
) -> Anticoagulation:
    against = tuple(o for o in background.objections if not o.drugs.isdisjoint(FIRST_LINE))
    doubted = {drug for o in against if o.weight >= Weight.TAKE_ADVICE for drug in o.drugs}
    offered = tuple(drug for drug in FIRST_LINE if drug not in doubted)
    decision = replace(decision, objections=against, check=check, ended=_ended_lately(background))
    specialist = replace(decision, action=Action.SPECIALIST)
    if is_unstable:
        return replace(specialist, why=Why.UNSTABLE)
    if background.unnamed_anticoagulant(background.facts):
        return replace(specialist, why=Why.UNNAMED_DRUG)
    if not offered:
        return replace(specialist, why=Why.OBJECTION)
    if is_barred_by_a_case:
        return replace(specialist, why=Why.REFERRED)
    clots = background.clots_to_treat(background.now)
    if clots and (stopped := background.stopped_after(clots[-1])):
        return replace(specialist, why=Why.INTERRUPTED, ended=stopped)
    if not check.is_complete:
        return replace(decision, action=Action.CHECK_FIRST)
    return replace(decision, action=Action.START, offered=offered)

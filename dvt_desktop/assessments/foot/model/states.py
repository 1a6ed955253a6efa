"""Whether a statement says that its measure is normal, or that its lesion is there."""

from dvt_desktop.assessments.foot.model.clauses import family
from dvt_desktop.assessments.foot.model.grades import ABNORMAL, NORMAL, UNCLEAR, UNTESTED, grade
from dvt_desktop.assessments.foot.model.statements import LISTING, Statement, is_empty
from dvt_desktop.assessments.foot.model.vocabulary import Role
from dvt_desktop.assessments.foot.model.words import Word


def state_of(target: Word, statements: list[Statement], index: int) -> str | None:
    own = statements[index]
    clause = own.clause
    if target.role is Role.LESION:
        return _lesion_state(target, statements, index)
    if clause.join == "except" and index and grade(target.name, clause, False) in (None, UNCLEAR):
        earlier = state_of(target, statements, index - 1)
        return ABNORMAL if earlier == NORMAL else None
    if state := grade(target.name, clause, own.denied):
        return state
    # A list shares one qualifier: "reduced touch and vibration", "motor and sensory intact".
    before = _nearest_graded(statements[:index][::-1])
    after = _nearest_graded(statements[index + 1 :])
    if clause.join not in LISTING and "monofilament" not in clause.names:
        before = None
    if after and (after.clause.is_graded_first or after.clause.join not in LISTING):
        after = None
    is_new_list = after and after.components == own.components and clause.join == "comma"
    if is_new_list and before and not before.clause.is_graded_first:
        before = None  # "radial weak, DP and PT full"
    is_skin = target.name in ("skin", "toenail")
    for lender, lends in (
        (before, before and family(before.targets[0]) == family(target)),
        (
            after,
            after
            and (
                after.components == own.components
                or after.clause.join == "and"
                or (not is_skin and "motor" in after.clause.names)
            ),
        ),
        (
            before,
            before and not is_skin and before.clause.is_graded_first and clause.join != "run_on",
        ),
    ):
        if lender and lends and lender.targets[0].role is not Role.LESION:
            own.reach(lender)
            return grade(target.name, lender.clause, lender.denied)
    return None


def _nearest_graded(statements: list[Statement]) -> Statement | None:
    return next(
        (s for s in statements if s.targets and (s.clause.grades or s.clause.negation)), None
    )


def _lesion_state(target: Word, statements: list[Statement], index: int) -> str | None:
    own = statements[index]
    clause = own.clause
    if "untested" in clause.names:
        return UNTESTED
    if target.is_definite and (own.denied or (clause.negation or target).start < target.start):
        return ABNORMAL
    if own.denied:
        own.reach(next(s for s in reversed(statements[:index]) if not s.denied))
        return NORMAL
    if negation := clause.negation:
        # After the lesion, "not seen" denies it and "not healing" does not.
        after = [word for word in clause.words if word.start > negation.start]
        if negation.start < target.start or not any(
            word.role is Role.UNKNOWN or word.name in ("healed", "reduced") for word in after
        ):
            return NORMAL
    is_zero = clause.words[-1].name == "0" == clause.grades[0].name
    is_none = is_zero or not clause.names.isdisjoint(("absent", "free"))
    if is_none and "yes" not in clause.names and not clause.unknown:
        return NORMAL
    if is_empty(own) and index + 1 < len(statements):
        later = statements[index + 1]
        is_same = later.components == own.components and later.clause.join in ("and", "or")
        if later.targets is own.targets or (
            is_same and not later.clause.negation and not later.clause.is_graded_first
        ):
            return _lesion_state(target, statements, index + 1)  # "ulcers and calluses absent"
    return ABNORMAL

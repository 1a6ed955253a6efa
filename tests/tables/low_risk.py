"""A case that is ruled out, so that whatever a reader ignores shows as a wrong discharge."""

from dvt_desktop.assessments.dvt.questions import WELLS_ITEMS

FINDINGS = [item.key for item in WELLS_ITEMS]
LOW_RISK = {
    "id": "A1",
    "age": 47,
    "sex": "male",
    **dict.fromkeys(FINDINGS, "no"),
    "physician": "no",
    "alerts": "none",
    "d_dimer": 280,
    "d_dimer_unit": "ng/mL FEU",
}


def without(*keys):
    return {key: cell for key, cell in LOW_RISK.items() if key not in keys}


def steps(results):
    assert [row["error"] for row in results] == [""] * len(results)
    return [row["next_step"] for row in results]

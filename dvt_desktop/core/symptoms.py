"""The symptoms that a patient's sheet warns of, and that the patient may have already."""

from collections.abc import Mapping
from enum import StrEnum


class Symptom(StrEnum):
    BREATHLESS = "breathless"
    CHEST_PAIN = "chest_pain"
    COUGHING_BLOOD = "coughing_blood"
    FAINT_OR_FAST_PULSE = "faint_or_fast_pulse"
    BLEEDING = "bleeding"
    SORE_LIMB = "sore_limb"
    THREATENED_LIMB = "threatened_limb"
    FEVER = "fever"


# The alert "Signs of pulmonary embolism" does not say which of these the patient has.
SIGNS_OF_EMBOLISM = (
    Symptom.BREATHLESS,
    Symptom.CHEST_PAIN,
    Symptom.COUGHING_BLOOD,
    Symptom.FAINT_OR_FAST_PULSE,
)


def shown_by(table: Mapping[str, tuple[Symptom, ...]], found: set[str]) -> frozenset[Symptom]:
    """`table` gives the symptoms that each finding or alert may mean."""
    return frozenset(symptom for key in found for symptom in table.get(key, ()))

"""The `alerts` column: `none`, or any of an assessment's alerts joined by +."""

import re
from collections.abc import Mapping
from typing import TypeVar

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables.cells import choice
from dvt_desktop.tables.columns import Column

Alert = TypeVar("Alert", bound=str)
_NONE = "none"

# The spellings of alerts that several assessments have.
EMBOLISM_SIGNS = "embolism_signs|signos de embolia|signos de TEP"
PREGNANT = "pregnant|postpartum|embarazo|embarazada|puerperio"
ANTICOAGULATED = "anticoagulated|anticoagulado|anticoagulada"
LONG_SYMPTOMS = "long_symptoms|síntomas prolongados"


def alerts_column(spellings: Mapping[Alert, str]) -> Column:
    """Its value is a frozenset, which is empty for `none`; or None for no answer."""
    words: dict[str, str] = {_NONE: "none|none of these|no|ninguna|ninguno"}
    words.update(spellings.items())
    read_word = choice(words)

    def read(cell: str) -> frozenset[Alert] | None:
        named = {read_word(word.strip()) for word in re.split(r"[+,;|]", cell) if word.strip()}
        if named == {None}:
            return None
        if not named or (len(named) > 1 and not named.isdisjoint({_NONE, None})):
            raise Refusal(_("Write either none, or the alerts joined by +."))
        return frozenset(alert for alert in spellings if alert in named)

    return Column("alerts", "alert|alertas|alerta", read)

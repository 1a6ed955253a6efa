"""The `alerts` column: `none`, or any of an assessment's alerts joined by + or by spaces."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from dvt_desktop.core import questions
from dvt_desktop.core.answers import Question
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables.cells import choice
from dvt_desktop.tables.columns import Column, with_signs, yes_no
from dvt_desktop.tables.signs import Sign, over

Alert = TypeVar("Alert", bound=str)
_NONE = "none"
_MOST_WORDS = 8  # in the name of one alert

# The spellings of alerts that several assessments have.
EMBOLISM_SIGNS = f"embolism_signs|{questions.EMBOLISM_SIGNS.label}|signos de embolia|signos de TEP"
PREGNANT = f"pregnant|{questions.PREGNANT.label}|pregnancy|postpartum|embarazo|embarazada|puerperio"
ANTICOAGULATED = f"anticoagulated|{questions.ANTICOAGULATED.label}|anticoagulado|anticoagulada"
LONG_SYMPTOMS = f"long_symptoms|{questions.LONG_SYMPTOMS.label}|síntomas prolongados"
# What other forms call them.
_HINTS = {
    "anticoagulated": "anticoagulant|anticoagulation|anticoagulante|warfarin|DOAC",
    "embolism_signs": "PE signs|PE symptoms|suspected PE",
}
_SIGNS = {
    "anticoagulated": (
        Sign(
            "NOAC|OAC|ACOD|apixaban|rivaroxaban|edoxaban|dabigatran|acenocoumarol|acenocumarol"
            "|warfarina|Eliquis|Xarelto|Pradaxa|Coumadin|Sintrom|blood thinner*"
        ),
    ),
    "pregnant": (
        Sign("gestation|gestational age|gestante|gestación|puerper*|postnatal|trimester", bool),
    ),
    "long_symptoms": (over(14, "symptom* days|síntomas días"),),
}


def alerts_column(
    spellings: Mapping[Alert, str], asked: Mapping[Any, Question] | None = None
) -> Column:
    """Its value is a frozenset, which is empty for `none`; or None for no answer.

    An alert also goes by the label of its question in `asked`.
    """
    labels = {alert: question.label for alert, question in (asked or {}).items()}
    names: dict[str, str] = {a: f"{words}|{labels.get(a, '')}" for a, words in spellings.items()}
    none = "none|None of these|none of the above|no alerts|no|ninguna|ninguno"
    read_name = choice({_NONE: none, **names})

    def read_names(text: str) -> Iterator[str | None]:
        """Spaces and commas join names, and may stand within one. The longest name wins."""
        words = re.findall(r"[^\s,]+,?", text)
        while words:
            for count in range(min(len(words), _MOST_WORDS), 0, -1):
                with suppress(Refusal):
                    name = read_name(" ".join(words[:count]).rstrip(","))
                    break
            else:
                name, count = read_name(" ".join(words)), len(words)
            yield name
            del words[:count]

    def read(cell: str) -> frozenset[Alert] | None:
        named = {name for text in re.split(r"[+;|]", cell) for name in read_names(text)}
        if named == {None}:
            return None
        if not named or (len(named) > 1 and not named.isdisjoint({_NONE, None})):
            raise Refusal(_("Write either none, or the alerts joined by +."))
        return frozenset(alert for alert in spellings if alert in named)

    return Column(
        "alerts",
        "alert|alertas|alerta",
        read,
        hints="red flags|warning signs|danger signs|signos de alarma",
        parts=with_signs(
            _SIGNS, (yes_no(str(a), words, hints=_HINTS.get(a, "")) for a, words in names.items())
        ),
    )

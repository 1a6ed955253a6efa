"""Readers for one cell. Each takes text that is not empty, and returns a value or refuses."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TypeVar

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Sex, checked_age

T = TypeVar("T")

_WORD_GAP = re.compile(r"(?<=[a-z])[\s_-]+(?=[a-z])")
_EXPONENT = re.compile(r"[0-9]+(?:[.,][0-9]+)?e[+-]?[0-9]{1,2}", re.IGNORECASE)
_BIT = re.compile(r"[01][.,]0+")
_AGE = re.compile(r"([0-9]{1,9})(?:[.,][0-9]+)?\s*(?:years?|yrs?|y|anos?)?")
_LONGEST_QUOTE = 40


class AmbiguousColumn(Refusal):
    """A cell that puts its whole column in doubt, so that no row of the file can be trusted."""


def plain_number(cell: str) -> str:
    """Ordinary digits, with no exponent. Anything that is not a number passes through."""
    cell = unicodedata.normalize("NFKC", cell)
    if _EXPONENT.fullmatch(cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return cell


def folded(cell: str) -> str:
    """Without case, accents, a final full stop or the gaps between words."""
    letters = unicodedata.normalize("NFKD", plain_number(cell).casefold())
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    word = _WORD_GAP.sub("", bare.strip().removesuffix("."))
    return word[0] if _BIT.fullmatch(word) else word


def shortened(cell: str) -> str:
    """Fit to quote in a message of one line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in cell[:200]).split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


# A dash is not among these: people write it for "negative" too.
NOT_GIVEN = frozenset(
    map(folded, ("NA", "N/A", "NaN", "null", "not done", "no realizado", "no realizada", "N/D"))
)


def choice(spellings: Mapping[T, str]) -> Callable[[str], T | None]:
    """A reader of words. Each value has its spellings between bars, the documented one first."""
    values = {
        folded(word): value for value, words in spellings.items() for word in words.split("|")
    }
    allowed = ", ".join(words.partition("|")[0] for words in spellings.values())

    def read(cell: str) -> T | None:
        word = folded(cell)
        if word not in values and word not in NOT_GIVEN:
            raise Refusal(
                _("“{text}” is not one of: {allowed}.").format(
                    text=shortened(cell), allowed=allowed
                )
            )
        return values.get(word)

    return read


YES, NO = "yes|y|1|true|sí|s|verdadero", "no|n|0|false|falso"
POSITIVE, NEGATIVE = "positive|pos|positivo|positiva", "negative|neg|negativo|negativa"
INCONCLUSIVE = "inconclusive|no concluyente|indeterminado|indeterminada"
_read_answer = choice({Answer.YES: YES, Answer.NO: NO})
_read_sex = choice(
    {Sex.MALE: "male|m|man|masculino|hombre|varón", Sex.FEMALE: "female|f|woman|femenino|mujer"}
)


def read_text(cell: str) -> str:
    return cell


def read_answer(cell: str) -> Answer:
    answer = _read_answer(cell)
    return Answer.UNKNOWN if answer is None else answer


def read_age(cell: str) -> int:
    """Completed years."""
    if not (match := _AGE.fullmatch(folded(cell))):
        raise Refusal(_("“{text}” is not an age in years.").format(text=shortened(cell)))
    return checked_age(int(match[1]))


def read_sex(cell: str) -> Sex | None:
    word = folded(cell)
    if word == "h":
        raise AmbiguousColumn(
            _(
                "Where H stands for “hombre”, M could be “mujer” or “male”. "
                "Write the sexes in full, or as M and F."
            )
        )
    if word.isdigit():
        raise Refusal(
            _("“{text}” could be either sex. Write male or female.").format(text=shortened(cell))
        )
    return _read_sex(cell)

"""Readers for one cell. Each takes text that is not empty, and returns a value or refuses."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import TypeVar

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Sex, checked_age
from dvt_desktop.tables.spanish import in_both_languages

T = TypeVar("T")

_WORD_GAP = re.compile(r"(?<=[a-z])[\s_-]+(?=[a-z])")
_EXPONENT = re.compile(r"[0-9]+(?:[.,][0-9]+)?e[+-]?[0-9]{1,2}", re.IGNORECASE)
_BIT = re.compile(r"([0-9]?)[.,]0+")  # SPSS writes 0 as .00
# A code with its label, as in "1=Yes", "1. Yes", "[1] Yes" and "Yes (1)".
_CODED = re.compile(
    r"[(\[]?-?[0-9]{1,4}(?:\s*[-=:.,)\]]\s*|\s+)([^\W\d].*)|([^\W\d].*?)\s*(?:\(|=)\s*[0-9]{1,4}\)?"
)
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


@lru_cache(maxsize=4096)
def folded(cell: str) -> str:
    """Without case, accents, a final full stop or the gaps between words."""
    bare = plain_number(cell).casefold()
    if not bare.isascii():
        letters = unicodedata.normalize("NFKD", bare)
        bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    word = _WORD_GAP.sub("", bare.strip().removesuffix("."))
    return bit[1] or "0" if (bit := _BIT.fullmatch(word)) else word


def shortened(cell: str) -> str:
    """Fit to quote in a message of one line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in cell[:200]).split())
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"


# What programs write in place of an empty cell: Stata, SPSS and R.
EMPTY_MARKS = frozenset({"", ".", "#NULL!", "<NA>", *(f".{letter}" for letter in ascii_lowercase)})
# A dash is not among these: people write it for "negative" too.
NOT_GIVEN = frozenset(
    map(
        folded,
        (
            *EMPTY_MARKS,
            *("NA", "N/A", "NaN", "null", "not done", "no realizado", "no realizada", "N/D"),
            *("unknown", "missing", "not answered", "not asked", "don't know", "not applicable"),
            *("desconocido", "desconocida", "sin respuesta", "no sabe", "no aplica"),
            *("UNK", "NASK", "ASKU", "NAVU", "NI"),  # REDCap's codes for missing data
            *("-9", "-99", "-999", "-9999"),
        ),
    )
)


def is_missing(cell: str) -> bool:
    return len(cell) <= _LONGEST_QUOTE and folded(cell) in NOT_GIVEN


def without_code(cell: str) -> str:
    """The label of a coded answer. The code is never trusted, since each study has its own."""
    match = _CODED.fullmatch(cell[:200])
    return match[1] or match[2] if match else cell


def choice(spellings: Mapping[T, str]) -> Callable[[str], T | None]:
    """A reader of words. Each value has its spellings between bars, the documented one first."""
    allowed = ", ".join(words.partition("|")[0] for words in spellings.values())

    @cache
    def values() -> dict[str, T | None]:
        return dict.fromkeys(NOT_GIVEN) | {
            folded(word): value
            for value, words in spellings.items()
            for word in in_both_languages(words)
        }

    def read(cell: str) -> T | None:
        known = values()
        if (word := folded(cell)) in known or (word := folded(without_code(cell))) in known:
            return known[word]
        raise Refusal(
            _("“{text}” is not one of: {allowed}.").format(text=shortened(cell), allowed=allowed)
        )

    return read


def with_value_labels(spellings: Mapping[T, str], labels: Mapping[T, str]) -> dict[T, str]:
    """Adds to each value's spellings its label on the form."""
    return {value: f"{words}|{labels[value]}" for value, words in spellings.items()}


YES, NO = "yes|y|1|true|checked|sí|s|verdadero|marcado", "no|n|0|false|unchecked|falso|sin marcar"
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


def answer_in(cell: str) -> Answer | None:
    """None for a cell that is not a yes or a no."""
    try:
        return _read_answer(cell)
    except Refusal:
        return None


def read_age(cell: str) -> int:
    """Completed years."""
    if not (match := _AGE.fullmatch(folded(cell))):
        raise Refusal(_("“{text}” is not an age in years.").format(text=shortened(cell)))
    return checked_age(int(match[1]))


def read_sex(cell: str) -> Sex | None:
    word = folded(without_code(cell))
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

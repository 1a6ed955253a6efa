"""A D-dimer as a laboratory prints it: the number, and any flag or unit beside it."""

import re
import unicodedata

from msgspec import Struct

from dvt_desktop.core.d_dimer import NG_PER_ML, Laboratory, Measured, Unit, read_measured
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _

_NG, _MG = ("ngml", "ugl", "mcgl"), ("mgl", "ugml", "mcgml")
# As ng/mL, by their letters alone. The form gives two equal scales, as in "ng/mL (µg/L)".
_SCALES = {
    first + second: size
    for size, scales in ((1, _NG), (1000, _MG))
    for first in scales
    for second in ("", *scales)
}
_UNITS = {(NG_PER_ML[unit], unit[-3:].lower()): unit for unit in Unit}
_BASIS = re.compile("feu|ddu")
_AMOUNT = re.compile(r"([<>=≤≥ ]*[0-9.,]*[0-9])(.*)", re.DOTALL)
_THOUSANDS_GAP = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}(?![0-9]))")
# The letters are those of HL7 table 0078, "Abnormal flags".
_HIGH = r"hh?|hi|high|aa?|abnormal|positive|pos|alt[oa]|elevad[oa]|positiv[oa]"
_NOT_HIGH = r"ll?|lo|low|n|normal|negative|neg|baj[oa]|negativ[oa]"
_FLAG = re.compile(
    rf"(?<![^\s(\[*])(?:(?P<high>{_HIGH})|{_NOT_HIGH})(?![^\s)\]*!])|(?P<mark>[*↑!])|↓",
    re.IGNORECASE,
)


class Printed(Struct, frozen=True, cache_hash=True):
    amount: str
    unit: Unit | None = None
    scale: int | None = None  # as ng/mL, known even where the unit lacks its FEU or DDU
    flagged_high: bool = False


def _letters(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("μ", "u")
    return "".join(filter(str.isalnum, plain))


def unit_named(text: str) -> Unit | None:
    """From any of `mg/L FEU`, `µg FEU/mL`, UCUM's `ug{FEU}/mL` and a form's `mg_l_feu`."""
    letters = _letters(text)
    basis = "".join(set(_BASIS.findall(letters)))
    return _UNITS.get((_SCALES.get(_BASIS.sub("", letters), 0), basis))


def split_printed(text: str) -> Printed | None:
    """None for text that is not a number followed by nothing but flags and a unit."""
    if not (match := _AMOUNT.fullmatch(_THOUSANDS_GAP.sub("", text))):
        return None
    amount, rest = match.groups()
    if not rest:
        return Printed(amount.strip())
    high = any(flag["high"] or flag["mark"] for flag in _FLAG.finditer(rest))
    rest = _FLAG.sub("", rest).strip(" \t\xa0()[]")
    unit = unit_named(rest)
    scale = NG_PER_ML[unit] if unit else _SCALES.get(_letters(rest))
    return Printed(amount.strip(), unit, scale, high) if scale or not rest else None


def read_printed(printed: Printed, unit: Unit | None, laboratory: Laboratory) -> Measured:
    """`unit` is the one given apart from the number, which must agree with any beside it."""
    if unit and (printed.unit not in (None, unit) or printed.scale not in (None, NG_PER_ML[unit])):
        raise Refusal(
            _("Its unit differs from the one given for it, which is {unit}.").format(unit=unit)
        )
    result = read_measured(printed.amount, printed.unit or unit, laboratory)
    # The laboratory knows its assay, so what it calls high must never count as negative.
    if printed.flagged_high and result.is_below(limit := laboratory.limit(result.unit)):
        raise Refusal(
            _(
                "The laboratory flags {result} as high, but it is under the limit of {limit:f}. "
                "Check the unit and the limit in Settings, or give the result as positive."
            ).format(result=result, limit=limit)
        )
    return result

"""Other words for a known answer, and figures that imply it, in a column that is not read."""

import re
from collections.abc import Callable

from msgspec import Struct

from dvt_desktop.core.answers import Answer
from dvt_desktop.tables import cells

_FIGURE = re.compile(r"([<>≤≥]?)=?\s*([0-9]{1,9}(?:[.,][0-9]+)?)")
_PER_MICROLITRE_FROM = 2000  # no measurement here is so large, except a count in that unit
_NORMAL = frozenset(
    cells.folded(word)
    for word in (
        f"{cells.NO}|{cells.NEGATIVE}|normal|none|nil|never|absent|denied|NAD|WNL|unremarkable"
        "|sinus|sinus rhythm|normal sinus rhythm|NSR|ninguno|ninguna|ausente|ritmo sinusal"
    ).split("|")
)


def is_normal(cell: str) -> bool:
    return cells.folded(cells.without_code(cell)) in _NORMAL


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.match(cell)) and cells.answer_in(cell) is None


def is_stated(cell: str) -> bool:
    """A yes, or any words. A bare figure may measure something else, as under `ecg_rate`."""
    return cells.answer_in(cell) is Answer.YES or any(map(str.isalpha, cell))


class Sign(Struct, frozen=True):
    """It is never read as the answer, since its definition may differ. It stops the file."""

    names: str  # between bars; a word that ends in * is the start of a word
    shows: Callable[[str], bool] = is_stated  # asked of a cell that is not missing or normal
    answer: str = "yes"  # what the known column must say to account for it; "" if nothing does
    moot: tuple[str, ...] = ()  # other cells of the known column beside which it changes nothing
    is_measured: bool = False


def any_cell(names: str) -> Sign:
    """For a measurement or a list, of which every entry counts."""
    return Sign(names, bool, answer="")


def under(limit: float, names: str) -> Sign:
    return Sign(names, _beyond("<≤", lambda figure: figure < limit), is_measured=True)


def over(limit: float, names: str) -> Sign:
    return Sign(names, _beyond(">≥", lambda figure: figure > limit), is_measured=True)


def at_least(limit: float, names: str) -> Sign:
    return Sign(names, _beyond(">≥", lambda figure: figure >= limit), is_measured=True)


def _beyond(bounds: str, is_beyond: Callable[[float], bool]) -> Callable[[str], bool]:
    def shows(cell: str) -> bool:
        if not (match := _FIGURE.search(cell)):
            return is_stated(cell)  # such as "unrecordable"
        figure = float(match[2].replace(",", "."))
        if figure >= _PER_MICROLITRE_FROM:
            figure /= 1000
        return is_beyond(figure) or bool(match[1] and match[1] in bounds)

    return shows


# Those that several assessments have. A limit is the one that the form or the pathway uses.
CANCER = Sign("malignan*|neoplas*|metasta*|carcinoma|tumour|tumor|chemo*|quimio*")
SURGERY = Sign("postop*|post op|recent operation|operated|operado|operada")
IMMOBILE = Sign("immobil*|inmovil*|bedridden|bedbound|bed rest|encamad*")
PREVIOUS_CLOT = Sign(
    "|".join(
        f"{when} {clot}"
        for when in ("prior", "prev*", "past", "history", "hx", "antecedente*")
        for clot in ("DVT", "VTE", "thrombosis", "clot", "TVP", "ETV")
    )
)
PREVIOUS_EMBOLISM = Sign("prior PE|prev* PE|past PE|history PE|hx PE|prior embolism|prev* TEP")
OESTROGEN = Sign(
    "contracept*|anticoncept*|pill|OCP|COC|COCP|HRT|hormon*|oestr*|estrog*|estradiol|birth control"
)
LOW_PRESSURE = (
    Sign("hypotens*|hipotens*|low BP|low blood pressure|shock|shocked|cardiac arrest"),
    under(90, "SBP|systolic|BP|blood pressure|TAS|sistólica|presión arterial|tensión arterial"),
)
FAINT = Sign("faint*|syncop*|presyncop*|síncope|collaps*|blackout|passed out|desmayo")
SATURATION = "SpO2|SaO2|sats|O2 sat|saturation|saturación"
# The other parts of a clinical note, which would not be searched.
NOTE_SECTIONS = Sign(
    "assessment|impression|plan|exam|examination|findings|HPI|history|subjective|objective"
    "|diagnosis|complaint|addendum|narrative|summary|exploración|evaluación|diagnóstico|impresión",
    lambda cell: is_stated(cell) and cells.answer_in(cell) is None,
    answer="",
    moot=("",),
)

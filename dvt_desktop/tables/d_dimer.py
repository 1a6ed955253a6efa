"""A D-dimer in a file: its three columns, read and written."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import DOSED_BEFORE_D_DIMER
from dvt_desktop.core.d_dimer import REPORTED_LABELS, DDimer, Laboratory, Measured, Reported, Unit
from dvt_desktop.core.d_dimer_printed import Printed, read_printed, split_printed, unit_named
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.tables import cells
from dvt_desktop.tables.cells import NEGATIVE, POSITIVE, choice, with_value_labels
from dvt_desktop.tables.columns import Column
from dvt_desktop.tables.reading import Row
from dvt_desktop.tables.signs import Sign
from dvt_desktop.tables.writing import Cell

_read_reported = choice(
    with_value_labels(
        {
            Reported.POSITIVE: POSITIVE,
            Reported.NEGATIVE: NEGATIVE,
            Reported.BEDSIDE_NEGATIVE: "bedside_negative|negativo en prueba rápida",
        },
        REPORTED_LABELS,
    )
)
_read_unit_name = choice({unit: unit.value for unit in Unit})


def _read_unit(cell: str) -> Unit | None:
    return unit_named(cells.without_code(cell)) or _read_unit_name(cell)


def _read_d_dimer(cell: str) -> Reported | Printed | None:
    """A word, or a number with any flag and unit that are written beside it."""
    text = cells.plain_number(cell)
    if printed := split_printed(text):
        return printed
    if not any(map(str.isdigit, text)):
        return _read_reported(cell)
    try:
        # Only a code of one digit: "300 - negative" is a result, and a unit is needed to read it.
        if sum(map(str.isdigit, text)) == 1:
            return _read_reported(cell)
    except Refusal:
        pass
    raise Refusal(
        _("“{text}” is not a number such as 620 or 0.62.").format(text=cells.shortened(cell))
    )


# A kit that gives only yes or no rules nothing out, so a column that tells of one matters.
_KIT = re.compile(
    r"bedside|[qc]ualitativ|point.of.care|\bPOCT?\b|simplify|simplired", re.IGNORECASE
)
_KIT_SIGNS = tuple(
    Sign(names, shows, Reported.BEDSIDE_NEGATIVE, moot=("", Reported.POSITIVE))
    for names, shows in (
        (
            "POC|POCT|point of care|bedside|qualitative|cualitativ*|prueba rápida",
            lambda cell: cells.answer_in(cell) is Answer.YES,
        ),
        ("dimer|ddimer|dímero|DD|assay|method|kit|método", lambda cell: bool(_KIT.search(cell))),
    )
)
D_DIMER_COLUMNS = (
    Column(
        "d_dimer",
        "d dimer result|d dimer value|dímero D",
        _read_d_dimer,
        hints="DD|dimer|dímero",
        signs=_KIT_SIGNS,
    ),
    Column(
        "d_dimer_unit",
        "D-dimer unit|d dimer units|unidad del dímero D|unidad de dímero D|unidad dímero D"
        "|dímero D unidad",
        _read_unit,
    ),
    Column(
        DOSED_BEFORE_D_DIMER.key,
        f"{DOSED_BEFORE_D_DIMER.label}|dosis antes del dímero D|dosis previa al dímero D",
        cells.read_answer,
        empty=Answer.UNKNOWN,
        absent=Answer.NO,
        hints="dose|dosed|predose|predosed|dosis|heparin|heparina|LMWH|anticoagulant before"
        "|anticoagulated before|anticoagulation before",
    ),
)


@lru_cache(maxsize=20_000)
def _measured(printed: Printed, unit: Unit | None, laboratory: Laboratory) -> Measured:
    # The unit in Settings is not assumed: the file may come from another laboratory, and a DDU
    # figure read as FEU can pass for a negative.
    return read_printed(printed, unit, laboratory)


def d_dimer_of(row: Row, laboratory: Laboratory) -> DDimer | None:
    """A number that does not fit its unit spoils the row."""
    cell = row.values["d_dimer"]
    if type(cell) is not Printed:
        word: Reported | None = cell
        return word
    try:
        return _measured(cell, row.values["d_dimer_unit"], laboratory)
    except Refusal as refusal:
        if "d_dimer_unit" not in row.errors:
            row.refuse("d_dimer", refusal)
        return None


def d_dimer_cells(answers: Mapping[str, Any]) -> dict[str, Cell]:
    """The cells of a saved consultation that `Scorer.cells` alone would get wrong."""
    written: dict[str, Cell] = {}
    if isinstance(measured := answers["d_dimer"], Mapping):
        # Without trailing zeros: "1.200" could be read as twelve hundred.
        written["d_dimer"] = f"{measured['bound']}{Decimal(measured['value']).normalize():f}"
        written["d_dimer_unit"] = measured["unit"]
    return written

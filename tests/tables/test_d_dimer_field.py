"""The window reads a laboratory's D-dimer as a file does."""

import pytest

from dvt_desktop.core.answers import Question
from dvt_desktop.core.d_dimer import Laboratory, Unit
from dvt_desktop.widgets.fields.d_dimer import DDimerField


@pytest.mark.parametrize(
    ("typed", "read", "problem"),
    [
        ("0.71 H", "0.71 mg/L FEU", ""),
        ("0.31 ug{DDU}/mL", "0.31 mg/L DDU", ""),
        ("0.31 H", "None", "The laboratory flags"),
        ("71 ng/mL", "None", "Its unit differs"),
    ],
)
def test_a_flag_or_a_unit_may_follow_the_number(qtbot, typed, read, problem):
    field = DDimerField(Question("d_dimer", "D-dimer"))
    qtbot.addWidget(field)
    field.use(Laboratory(Unit.MG_FEU))
    qtbot.keyClicks(field.box, typed)
    field.settle()
    assert (str(field.value()), field.problem[: len(problem) or None]) == (read, problem)
    assert field.unit.value() is (Unit.MG_DDU if "DDU" in typed else Unit.MG_FEU)

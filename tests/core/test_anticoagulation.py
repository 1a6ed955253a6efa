import pytest

from dvt_desktop.core.anticoagulation import are_different_drugs


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("Apixaban 10 mg", "apixabán", False),
        ("10 mg apixaban", "Apixaban", False),
        ("Apixaban", "", False),
        ("Apixaban", "Enoxaparin", True),
        ("10 mg apixaban", "10 mg rivaroxaban", True),
        ("LMWH", "Apixaban", True),
    ],
)
def test_drugs_are_told_apart_by_name_wherever_the_amount_stands(one, other, differ):
    assert are_different_drugs(one, other) == differ

"""Workbooks as people lay them out, and the files that the app writes."""

import io
import stat
import sys

import pytest
import xlsxwriter

from dvt_desktop.core.errors import Refusal
from dvt_desktop.tables.columns import free_text
from dvt_desktop.tables.reading import Table
from dvt_desktop.tables.writing import save_table
from tests.tables.low_risk import LOW_RISK, steps

CASE = LOW_RISK | {"ultrasound": None}
AT = {key: index for index, key in enumerate(CASE)}
SCAN = AT["ultrasound"]


def workbook(change, cases=2, top=0):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        page = book.add_worksheet()
        page.write_row(top, 0, list(CASE))
        for number in range(1, cases + 1):
            page.write_row(top + number, 0, (CASE | {"id": f"A{number}"}).values())
        change(book, page)
    return content.getvalue()


def test_a_merged_cell_counts_for_every_row_and_column_that_it_covers(scored):
    def merge(_book, page):
        page.merge_range(1, SCAN, 2, SCAN, "positive")
        page.merge_range(3, AT["cancer"], 3, AT["surgery"], "yes")

    results = scored(workbook(merge, cases=4))
    assert steps(results) == ["treat", "treat", "ultrasound", "ruled_out"]
    assert results[2]["wells"] == "3"


def test_a_header_of_two_merged_rows_is_read(scored):
    def merge(_book, page):
        for key in ("id", "age", "sex", "physician", "alerts", "ultrasound"):
            page.merge_range(0, AT[key], 1, AT[key], key)
        page.merge_range(0, AT["cancer"], 0, AT["alternative_diagnosis"], "Wells")
        page.merge_range(0, AT["d_dimer"], 0, AT["d_dimer_unit"], "D-dimer")
        page.write_row(1, AT["d_dimer"], ["Result", "Unit"])
        page.write(3, SCAN, "positive")

    assert steps(scored(workbook(merge, top=1))) == ["ruled_out", "treat"]


def test_alerts_may_be_ticked_under_one_merged_name(scored):
    def merge(_book, page):
        for key in AT.keys() - {"alerts"}:
            page.merge_range(0, AT[key], 1, AT[key], key)
        page.write_column(1, AT["alerts"], ["ward", "B", "B"])
        page.merge_range(0, SCAN + 1, 0, SCAN + 2, "Alerts")
        for row, cells in enumerate([("Threatened limb", "None"), (1, 0), (0, 1)], 1):
            page.write_row(row, SCAN + 1, cells)

    assert steps(scored(workbook(merge, top=1))) == ["emergency", "ruled_out"]


def test_a_name_merged_over_two_columns_hides_neither(scored):
    def merge(_book, page):
        page.merge_range(0, SCAN, 0, SCAN + 1, "ultrasound")
        page.write_row(1, SCAN, ["negative", "positive"])

    with pytest.raises(Refusal, match="looks like ultrasound"):
        scored(workbook(merge))


@pytest.mark.parametrize("stored", ["", 0], ids=["nothing", "a placeholder"])
@pytest.mark.parametrize(("key", "cell"), [("ultrasound", "R2"), ("cancer", "D2"), ("id", "A2")])
def test_a_formula_with_no_stored_value_is_an_error_that_names_its_cell(scored, stored, key, cell):
    def formulas(_book, page):
        page.write_formula(1, AT[key], "=Z1", None, stored)
        page.write_formula(2, SCAN, "=Z2", None, "positive")

    bad, good = scored(workbook(formulas))
    assert f"The cell {cell} has a formula with no stored value" in bad["error"]
    assert (bad["next_step"], steps([good])) == ("", ["treat"])


def test_an_error_is_no_id_but_spsss_null_is_an_empty_cell(scored):
    def errors(_book, page):
        page.write_formula(1, 0, "=Z1", None, "#REF!")
        page.write_formula(2, SCAN, "=Z2", None, "#NULL!")

    bad, good = scored(workbook(errors))
    assert (bad["id"], steps([good])) == ("row-2", ["ruled_out"])
    assert "#REF!" in bad["error"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [("000000", "000417"), ('"P-"0000', "P-0417"), ("00\\-000", "00-417"), ("0.000", "417")],
)
def test_an_id_is_read_as_it_is_shown(scored, code, shown):
    def number(book, page):
        page.write(1, 0, 417, book.add_format({"num_format": code}))
        page.write(2, 0, 418)

    assert [row["id"] for row in scored(workbook(number))] == [shown, "418"]


def test_a_coloured_cell_far_away_is_no_part_of_the_table(scored):
    def colour(book, page):
        page.write_blank("CZ1048576", None, book.add_format({"bg_color": "yellow"}))

    assert steps(scored(workbook(colour))) == ["ruled_out"] * 2


def test_an_impossible_duration_spoils_one_row_only(scored):
    def duration(book, page):
        page.write(1, 0, 3e14, book.add_format({"num_format": "[h]:mm"}))
        page.write(2, SCAN, "positive")

    bad, *good = scored(workbook(duration, cases=3))
    assert bad["error"] == "Row 2: This row has a date or a duration that is too large to read."
    assert [row["id"] for row in good] == ["A2", "A3"]
    assert steps(good) == ["treat", "ruled_out"]


def test_answers_on_another_sheet_are_not_passed_over(scored):
    def repeats(book, _page):
        page = book.add_worksheet("Scans")
        page.write_row(0, 0, ["repeat_ultrasound", "_index", "_parent_index"])
        page.write_row(1, 0, ["positive", 1, 2])

    with pytest.raises(Refusal, match=r"“Scans” has columns that .* lacks: repeat_ultrasound"):
        scored(workbook(repeats))


def with_sheet(rows, **cells):
    def change(book, first):
        for key, cell in cells.items():
            first.write(1, AT[key], cell)
        page = book.add_worksheet("More")
        for number, row in enumerate(rows):
            page.write_row(number, 0, row)

    return workbook(change)


@pytest.mark.parametrize(
    "rows",
    [
        [("id", "Doppler"), ("A1", "positive")],
        [("id", "ultrasound"), ("A2", "positive")],
        [("id", "cancer"), ("A2", "yes")],
        [("id", "pregnant"), ("A1", "yes")],
        [("id", "SBP"), ("a-1", 70)],
        [("Scans in March",), ("Patient", "Duplex"), ("A1", "Femoral clot")],
    ],
    ids=str,
)
def test_a_cell_on_another_sheet_that_could_change_the_advice_stops_the_file(scored, rows):
    with pytest.raises(Refusal, match=r"Sheet “More”, row \d, column B .* could change"):
        scored(with_sheet(rows))


@pytest.mark.parametrize(
    "rows",
    [
        [("id", "age", "sex", "phone"), ("A1", 47, "M", "555 0100"), ("B9", 80, "F", "")],
        [("id", "Doppler", "SBP"), ("A1", "negative", 128)],
        [("Variable", "Meaning"), ("id", "Study number"), ("ultrasound", "positive or negative")],
        [("Ultrasound", "Count"), ("positive", 1), ("negative", 2)],
    ],
    ids=["contacts", "the same answers", "codebook", "summary"],
)
def test_another_sheet_that_adds_no_answer_is_harmless(scored, rows):
    assert steps(scored(with_sheet(rows, ultrasound="negative"))) == ["ruled_out"] * 2


def test_an_id_keeps_the_zeros_of_its_fraction(scored):
    def numbers(book, page):
        page.write(1, 0, 4.2, book.add_format({"num_format": "0.00"}))
        page.write(2, 0, 4.2)

    assert [row["id"] for row in scored(workbook(numbers))] == ["4.20", "4.2"]


@pytest.mark.parametrize("code", ["0%", "0.0%"])
def test_a_saturation_formatted_as_a_percentage_is_read(scored, code):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        page = book.add_worksheet()
        page.write_row(0, 0, ["age", "spo2"])
        page.write_column(1, 0, [50, 50, 50])
        page.write_column(1, 1, [0.9, 0.91, 1], book.add_format({"num_format": code}))
    assert steps(scored(content.getvalue(), kind="embolism")) == ["emergency", "", ""]


def test_a_note_too_long_for_one_cell_comes_back_whole(tmp_path):
    notes = ["Skin intact. " * 3100 + "Gangrene.", "Short."]
    save_table(tmp_path / "out.xlsx", [("text", "id"), *((note, "a") for note in notes)])
    rows = Table(tmp_path / "out.xlsx", [free_text("text", "")])
    assert [row.values["text"] for row in rows] == notes


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path, mode):
    target = tmp_path / "results.csv"
    target.touch(mode)
    save_table(target, [("id",), ("a",)])
    assert (stat.S_IMODE(target.stat().st_mode), target.read_text()) == (mode, "id\na\n")

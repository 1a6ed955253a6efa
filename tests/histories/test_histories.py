"""Runs every worked history in this folder. README.md describes their format."""

import csv
import tomllib
from datetime import time
from pathlib import Path

import pytest

from dvt_desktop import registry
from dvt_desktop.assessments.dvt import questions as leg
from dvt_desktop.assessments.embolism import questions as lung
from dvt_desktop.assessments.inpatient import questions as ward
from dvt_desktop.cli import main
from dvt_desktop.core.visit import Clinic
from dvt_desktop.documents import do_now
from dvt_desktop.documents.text import as_text
from dvt_desktop.documents.write_up import write_up
from dvt_desktop.histories.charting import chart_of
from dvt_desktop.histories.columns import read_time
from dvt_desktop.histories.reading import read_histories
from dvt_desktop.review.review import review
from dvt_desktop.system.settings import Settings, save_settings

HISTORIES = sorted(Path(__file__).parent.glob("*.toml"))
FINDINGS = {
    "dvt": leg.WELLS_ITEMS,
    "embolism": (*lung.SYMPTOMS, *lung.WELLS_FINDINGS, lung.MOST_LIKELY, *lung.PERC_FINDINGS),
    "inpatient": (*ward.PADUA_ITEMS, *ward.BLEEDING_ITEMS),
}


def write_rows(path, history):
    """The patient twice: with the rows in order, and with them reversed."""
    rows = []
    for row in map(dict, history["row"]):
        if answer := row.pop("every_other_finding", None):
            row = {question.key: answer for question in FINDINGS[row["kind"]]} | row
        rows.append(row)
    rows = [{"id": "in order"} | row for row in rows] + [{"id": "reversed"} | r for r in rows[::-1]]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, dict.fromkeys(key for row in rows for key in row))
        writer.writeheader()
        writer.writerows(rows)


def words_of(path, clinic, on, kind, paper):
    pathways, now = registry.ClinicPathways(clinic, False), read_time(on, time.max)
    (history, _reversed), _notices = read_histories(path, pathways, now)
    reviewed = review(chart_of(history, pathways), pathways, now)
    (case,) = (case for case in reviewed.cases.values() if case.case.kind == kind)
    wording = registry.load(kind, "wording.papers")
    if paper != "advice":
        return as_text(write_up(reviewed, case, wording, "").documents[paper])
    own = do_now.own_advice(reviewed, case, wording.advice, clinic)
    advice = do_now.beside_the_other_cases(own, reviewed, case)
    return "\n".join((advice.headline, advice.reason, *advice.actions, *advice.doses))


def test_the_histories_are_found():
    assert HISTORIES


@pytest.mark.parametrize("file", HISTORIES, ids=lambda file: file.stem)
def test_a_worked_history_comes_out_as_it_must(file, tmp_path, capsys):
    history, path = tomllib.loads(file.read_text("utf-8")), tmp_path / "history.csv"
    assert history["title"]
    assert history["review"]
    clinic = Clinic(dosing_protocol=history.get("dosing_protocol", ""))
    save_settings(Settings(clinic=clinic))
    write_rows(path, history)
    for expected in history["review"]:
        on = expected.pop("on")
        status = main(["review", str(path), "--on", on])
        output, messages = capsys.readouterr()
        assert status == 0, messages
        assert "not used" not in messages
        result, reversed_result = csv.DictReader(output.splitlines())
        assert result | {"id": "reversed"} == reversed_result

        tasks = result["tasks"].split(";")
        tasks += [task.partition("@")[0] for task in tasks]
        assert [t for t in expected.pop("has_tasks", ()) if t not in tasks] == [], (on, result)
        assert [t for t in expected.pop("lacks_tasks", ()) if t in tasks] == [], (on, result)
        if expected.pop("has_a_task", False):
            assert result["tasks"], (on, result)
        assert result["anticoagulation"] not in expected.pop("never", ()), (on, result)
        for paper in expected.pop("paper", ()):
            words = words_of(path, clinic, on, paper.pop("case"), paper.pop("name")).casefold()
            assert [s for s in paper.pop("says", ()) if s.casefold() not in words] == [], words
            assert [s for s in paper.pop("never_says", ()) if s.casefold() in words] == [], words
            assert not paper
        assert {key: result[key] for key in expected} == {k: str(v) for k, v in expected.items()}, (
            on,
            result,
        )

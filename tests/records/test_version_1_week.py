"""`version_1_week/` is a data folder that release 1.0.0 wrote through its window.

It holds the clinic's week, six more example patients (with allergies, doses, a withdrawal and a
parked form), the settings, a hospital's model, a draft and a backup. `cases.json` says how each
case then stood, with a hash of the text of each printed paper. It is never made again.
"""

import hashlib
import json
import shutil
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pytest

from dvt_desktop.assessments.inpatient.model.files import bedside_model
from dvt_desktop.system.settings import load_settings
from tests.driving import pdf_pages

FIXTURE = Path(__file__).parent / "version_1_week"
RECOVERY_KEY = (FIXTURE / "test-only-recovery-key.txt").read_text()
SAVED = json.loads((FIXTURE / "cases.json").read_bytes())
LAST_USED = datetime.fromisoformat(SAVED["last_used"])


@pytest.fixture(params=["data folder", "backup"])
def week(request, records, home):
    if request.param == "backup":
        records.backups.restore(next(FIXTURE.glob("*.dvtbackup")), RECOVERY_KEY)
    else:
        shutil.copytree(FIXTURE / "home", home)
        records.vault.recover(RECOVERY_KEY)
    return records


def printed(document):
    return hashlib.sha256(" ".join(pdf_pages(document)).encode()).hexdigest()[:16]


def test_every_paper_reprints_the_same_and_nobody_leaves_follow_up(week):
    for case in SAVED["cases"]:
        papers = [
            {name: printed(paper) for name, paper in revision.consultation.documents.items()}
            for revision in week.revisions(case["id"])
        ]
        assert papers == case["printed_text_sha256"], case["name"]
    waiting = {case["id"] for case in SAVED["cases"] if case["in_follow_up"]}
    assert {record.id for record in week.follow_up(LAST_USED)} == waiting
    assert week.draft("dvt").consultation.visit.notes == "Half typed"


def test_the_settings_and_the_hospitals_model_open(home):
    shutil.copytree(FIXTURE / "home", home)
    clinic = load_settings().clinic
    assert (clinic.name, clinic.laboratory.own_limit) == ("Example Health Centre", Decimal(450))
    assert bedside_model(clinic.options["inpatient"]).cohort.admissions > 0

import csv
import io

import pytest

from dvt_desktop import registry
from dvt_desktop.core.visit import Clinic
from dvt_desktop.tables.jobs import score_file


@pytest.fixture
def scored(tmp_path):
    """The results of a workbook's bytes, or of cases that are each a dict of cells."""

    def score(*cases, kind="dvt"):
        path, written = tmp_path / "cases", []
        if isinstance(cases[0], bytes):
            path.write_bytes(cases[0])
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list({key: 0 for case in cases for key in case}))
                writer.writeheader()
                writer.writerows(cases)
        score_file(path, written.append, registry.load(kind, "batch").SCORER(Clinic()))
        return list(csv.DictReader(io.StringIO(written[0].decode())))

    return score

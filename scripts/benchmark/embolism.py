"""How soon the embolism network answers, alone, on its page and over a file."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from dvt_desktop.assessments.embolism import questions
from dvt_desktop.assessments.embolism.batch import SCORER
from dvt_desktop.assessments.embolism.model.network import load_network
from dvt_desktop.assessments.embolism.model.strategy import Facilities, estimate
from dvt_desktop.assessments.embolism.page.page import Page
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.visit import Clinic
from dvt_desktop.registry import ClinicPathways, load
from dvt_desktop.review.current_patient import CurrentPatient
from dvt_desktop.tables.reading import Table
from dvt_desktop.tables.writing import save_table
from dvt_desktop.widgets.fields.choice import YesNo
from scripts.benchmark.figure import Figure

_MOST_MS = 50
_PATIENTS, _ROWS = 200, 1000
_KEYS = [question.key for question in questions.FINDINGS if question is not questions.MOST_LIKELY]


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _slow_end(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _network(chance: random.Random) -> float:
    network = load_network()

    def update(evidence: dict[str, str]) -> None:
        estimate(network, evidence, evidence, Facilities())
        network.odds_ratios(evidence)

    patients = (
        {key: chance.choice(("yes", "no")) for key in chance.sample(_KEYS, count % len(_KEYS))}
        for count in range(_PATIENTS)
    )
    return _slow_end([_milliseconds(partial(update, evidence)) for evidence in patients])


def _page(chance: random.Random) -> float:
    app = QApplication.instance() or QApplication([])
    page = Page(CurrentPatient(ClinicPathways(Clinic())))
    page.resize(1200, 620)
    page.show()
    page.get_ready(load(page.kind, "wording.papers"))
    page.show_example()

    def answer(key: str) -> None:
        field = page.form.fields[key]
        assert isinstance(field, YesNo)
        field.buttons[Answer.NO if field.value() is Answer.YES else Answer.YES].click()
        app.processEvents()

    times = [_milliseconds(partial(answer, chance.choice(_KEYS))) for _count in range(_PATIENTS)]
    page.close()
    return _slow_end(times)


def _file(chance: random.Random) -> float:
    rows = ([chance.choice(("yes", "no", "")) for _key in _KEYS] for _row in range(_ROWS))
    with tempfile.TemporaryDirectory() as folder:
        path, scorer = Path(folder) / "cases.csv", SCORER(Clinic())
        save_table(path, [_KEYS, *rows])
        return _milliseconds(lambda: list(map(scorer.score, Table(path, scorer.columns)))) / 1000


def run() -> list[Figure]:
    chance = random.Random(1)
    return [
        Figure(
            "Embolism: probability, effects and ranking, 95th centile",
            _network(chance),
            "ms",
            _MOST_MS,
        ),
        Figure(
            "Embolism: an answer to the repainted page, 95th centile", _page(chance), "ms", _MOST_MS
        ),
        Figure(f"Embolism: scoring {_ROWS:,} different patients", _file(chance), "s"),
    ]

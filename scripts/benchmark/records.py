"""Opening, searching, saving, backing up and restoring 10,000 and 100,000 consultations."""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dvt_desktop.assessments.dvt.assess import assess
from dvt_desktop.assessments.dvt.model import load_network
from dvt_desktop.assessments.dvt.questions import WELLS_ITEMS, Answers, Leg
from dvt_desktop.assessments.dvt.wording.advice import advise
from dvt_desktop.assessments.dvt.wording.patient_sheet import patient_sheet
from dvt_desktop.assessments.dvt.wording.report import referral, report
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.patient import Patient, Sex
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.records.envelope import Draft
from dvt_desktop.records.store import Records
from dvt_desktop.system import clock
from scripts.benchmark.figure import Figure

PASSPHRASE = "only for the benchmark"
_BUDGET = 50  # ms
_UNFROZEN = 250  # ms
_OPENING_NOISE = 2  # ms that opening may differ by, and still count as no slower
_OUTSTANDING = 50  # one consultation in so many is left on the follow-up list
_GIVEN = ("María", "José Luis", "Guadalupe", "Juan", "Sofía", "Łukasz", "Ana Lucía", "Andrés")
_FAMILY = ("García", "Hernández", "Muñoz", "López", "Martínez", "Pérez", "Núñez", "Rodríguez")
_SEARCHES = {"common": "garcia maria", "rare": "ex-000007", "absent": "garcia zuniga"}


def fill(folder: Path, count: int, *, use_key_store: bool = False) -> None:
    """New records of example patients, behind `PASSPHRASE` unless the key store is to be used."""
    with closing(Records(folder, use_key_store=use_key_store)) as records:
        if not use_key_store:
            records.vault.set_passphrase(PASSPHRASE)
        examples = _examples(count)
        for start in range(0, count, 1000):
            with records.vault.writing():
                for consultation in itertools.islice(examples, min(1000, count - start)):
                    records.save(consultation)


def run() -> list[Figure]:
    figures = []
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch) / "0", 0)
        empty = _opening(Path(scratch) / "0")
        figures.append(Figure("Open the records, 0 consultations", empty, "ms"))
        for count in (10_000, 100_000):
            folder = Path(scratch) / str(count)
            fill(folder, count)
            name = f"Open the records, {count:,} consultations"
            figures.append(Figure(name, _opening(folder), "ms", empty + _OPENING_NOISE))
            figures += _uses(folder, count)
        figures += _long_jobs(folder, count)
    return figures


def _uses(folder: Path, count: int) -> Iterator[Figure]:
    examples, now = _examples(count), clock.now()
    with closing(_unlocked(folder)) as records:
        jobs: dict[str, Callable[[], object]] = {
            f"Search, {name} term": partial(records.search, text)
            for name, text in _SEARCHES.items()
        }
        jobs["Follow-up list"] = partial(records.follow_up, now)
        jobs["Follow-up counts"] = partial(records.follow_up_counts, now)
        next(examples)  # the first takes longer to make
        jobs["Save"] = lambda: records.save(next(examples))
        jobs["Save a draft"] = lambda: records.save_draft(Draft(next(examples)))
        for name, job in jobs.items():
            yield Figure(f"{name}, {count:,} consultations", _median(records, job), "ms", _BUDGET)


def _long_jobs(folder: Path, count: int) -> Iterator[Figure]:
    """They run on a worker, so this also measures how long the window's thread can be held up."""
    with closing(_unlocked(folder)) as records, ThreadPoolExecutor(1) as worker:
        for name, job in (("Back up", records.backups.make), ("Restore", records.backups.restore)):
            moments, running = [time.perf_counter()], worker.submit(job)
            while not running.done():
                time.sleep(0.01)
                moments.append(time.perf_counter())
            running.result()
            pause = max(later - earlier for earlier, later in itertools.pairwise(moments))
            title = f"{name}, {count:,} consultations"
            yield Figure(title, moments[-1] - moments[0], "s")
            yield Figure(f"{title}: longest pause of the window", 1000 * pause, "ms", _UNFROZEN)


def _opening(folder: Path) -> float:
    """From the key in hand to the first answer. Fetching the key does not depend on the size."""
    with closing(_unlocked(folder)) as records:
        _keys, key = records.vault.credentials()
        times = []
        for _repeat in range(15):
            with records.vault.replacing(key):
                start = time.perf_counter()
            records.draft("dvt")
            times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def _median(records: Records, job: Callable[[], object]) -> float:
    """With SQLite's cache emptied each time, as just after a start."""
    times = []
    for _repeat in range(9):
        records.vault.rows("PRAGMA shrink_memory")
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def _unlocked(folder: Path) -> Records:
    records = Records(folder, use_key_store=False)
    records.vault.unlock(PASSPHRASE)
    return records


def _examples(count: int) -> Iterator[Consultation]:
    """Half an hour apart, the one at `count` being now."""
    chance, template = random.Random(0), _template()
    for serial in itertools.count():
        seen = template.visit.seen_at - timedelta(minutes=30 * (count - serial))
        name = " ".join([chance.choice(_GIVEN), *chance.choices(_FAMILY, k=2)])
        patient = Patient(name, f"EX-{serial:06}")
        yield replace(
            template,
            visit=replace(template.visit, seen_at=seen, advised_at=seen, patient=patient),
            due=None if serial % _OUTSTANDING else seen + timedelta(days=7),
        )


def _template() -> Consultation:
    """With its three real documents, so that it has its real size."""
    findings = {item.key: Answer.NO for item in WELLS_ITEMS}
    findings |= dict.fromkeys(("cancer", "edema", "tenderness"), Answer.YES)
    answers = Answers(60, Sex.FEMALE, frozenset(), Leg.LEFT, findings, Answer.YES)
    network, clinic, now = load_network(), Clinic("Example Clinic"), clock.now()
    visit = Visit(now, now, Patient("Example Patient"), "Dr Example")
    assessment = assess(answers, network, clinic.laboratory)
    advice = advise(assessment, now, clinic)
    assert advice is not None
    documents = {
        "report": report(assessment, network, visit, clinic),
        "patient_sheet": patient_sheet(assessment, advice, visit, clinic),
        "referral": referral(assessment, advice, visit, clinic),
    }
    given, result = msgspec.to_builtins(answers), msgspec.to_builtins(assessment)
    return Consultation(
        "dvt", visit, 1, given, result, documents, advice.headline, None, Answer.YES, Answer.YES
    )

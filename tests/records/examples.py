"""Example patients, and a key store that lives in memory."""

import itertools
from datetime import datetime, timedelta, timezone

import msgspec
from keyring.backend import KeyringBackend

from dvt_desktop import registry
from dvt_desktop.chart.entries import Entry, new_id
from dvt_desktop.chart.open_visit import Unsaved
from dvt_desktop.chart.values import Advised, Identity, Papers, SamePatient, VisitAnswers
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.document import Document, Text
from dvt_desktop.core.patient import Patient
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.records.store import Records
from dvt_desktop.review.current_patient import Draft

NOON = datetime(2026, 3, 2, 12, tzinfo=timezone(timedelta(hours=-6)))
HOUR = timedelta(hours=1)
PASSPHRASE = "una contraseña de ejemplo"
BY = {"author": "Dr Example"}
PATHWAYS = registry.ClinicPathways(Clinic())
_SERIAL = itertools.count()


class MemoryStore(KeyringBackend):
    priority = 5

    def __init__(self):
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password


def new_records(*folder, **options):
    return Records(*folder, **{"pathways": lambda: PATHWAYS, **options})


def entry(patient, value, case="", at=NOON, **fields):
    """Each is a little later than the one before."""
    at += timedelta(microseconds=next(_SERIAL))
    return Entry(new_id(), patient, value, at, at, case, **{"visit": case, **BY, **fields})


def consultation(name="Example Muñoz", notes="", kind="dvt"):
    documents = {"report": Document("Report", (Text(notes),), subject=name)}
    visit = Visit(NOON, NOON, Patient(name), "Dr Example", notes=notes)
    return Consultation(kind, visit, 2, {"age": 60}, {"wells": 1}, documents)


def papers(*details, **named):
    return Papers(msgspec.Raw(msgspec.json.encode(consultation(*details, **named))))


def example(
    name="Example Muñoz",
    number="",
    *,
    seen=NOON,
    notes="",
    kind="dvt",
    answers=None,
    joined=None,
    advised=(),
):
    """The entries of a new patient's first visit, which is parked unless `answers` settle it."""
    patient, case = new_id(), new_id()
    return [
        entry(patient, Identity(Patient(name, number)), at=seen),
        *([entry(patient, SamePatient(joined.patient_id), at=seen)] if joined else []),
        entry(patient, VisitAnswers(kind, answers or {"age": 60}), case, seen),
        entry(patient, Advised(*advised or ("", "")), case, seen),
        entry(patient, papers(name, notes, kind), case, seen),
    ]


def save(records, *details, **named):
    records.add(entries := example(*details, **named))
    return records.case(entries[-1].case)


def add(records, row, *values, **fields):
    """More entries in a saved case."""
    records.add([entry(row.patient_id, value, row.id, **fields) for value in values])
    return records.case(row.id)


def draft(*details, patient=None, **named):
    entries = [e for e in example(*details, **named) if not isinstance(e.value, Advised)]
    if patient:
        entries = [msgspec.structs.replace(e, patient=patient.patient_id) for e in entries]
    return Draft(Unsaved(entries[0].patient, on_screen={e.id: e for e in entries}))


def names(found):
    return [record.patient.name for record in found]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}

"""What release 1.0 stored, with only the fields that are still read."""

import zlib
from datetime import datetime
from enum import StrEnum
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dvt_desktop.chart.values import Status
from dvt_desktop.core.answers import Answer
from dvt_desktop.core.patient import Patient
from dvt_desktop.core.visit import Decision
from dvt_desktop.records.database import Connection

# The tables that its journal copied, with their columns.
SAVED = {
    "erasures": ("patient_id", "author", "at"),
    "records": ("id", "summary"),
    "revisions": ("record_id", "number", "author", "at", "consultation"),
    "events": ("position", "record_id", "event"),
}


class Visit(Struct, frozen=True):
    seen_at: datetime
    advised_at: datetime
    patient: Patient = Patient()
    physician: str = ""
    decision: Decision | None = None
    departure_reason: str = ""
    notes: str = ""
    advised_step: str = ""
    allergies: str = ""
    returned_at: datetime | None = None


class Consultation(Struct, frozen=True):
    kind: str
    visit: Visit
    answers: dict[str, Any]
    result: dict[str, Any]
    next_step: str = ""  # the headline of the advice; empty while the form is incomplete
    due: datetime | None = None
    physician_suspects: Answer = Answer.UNKNOWN
    system_positive: Answer = Answer.UNKNOWN
    carried: frozenset[str] = frozenset()  # the answers and alerts that came from other forms
    heeded: frozenset[str] = frozenset()  # those of them that were another's caution


class Draft(Struct, frozen=True):
    consultation: Consultation
    record_id: str | None = None
    patient_id: str | None = None


class Action(StrEnum):
    CLOSED = "closed"
    WITHDRAWN = "withdrawn"
    REOPENED = "reopened"
    JOINED = "joined"  # moved to the history of an existing patient
    SEPARATED = "separated"  # taken out of one


STATUS_AFTER = {
    Action.CLOSED: Status.CLOSED,
    Action.WITHDRAWN: Status.WITHDRAWN,
    Action.REOPENED: Status.OPEN,
}


class Event(Struct, frozen=True):
    action: Action
    author: str
    at: datetime
    outcome: Answer = Answer.UNKNOWN
    diagnosis: str = ""
    reason: str = ""


class Record(Struct, frozen=True):
    """A consultation as it last stood."""

    id: str
    patient_id: str
    kind: str
    revision: int  # the latest, counted from 1
    patient: Patient
    seen_at: datetime
    next_step: str
    due: datetime | None
    status: Status = Status.OPEN
    outcome: Answer = Answer.UNKNOWN

    @property
    def outstanding(self) -> bool:
        return self.status is Status.OPEN and (not self.next_step or self.due is not None)


class Revision(Struct, frozen=True):
    number: int
    order: int  # among the revisions of all records
    author: str
    at: datetime
    json: bytes  # with its papers
    saved: Consultation

    @property
    def source(self) -> tuple[int, int]:
        """Two computers may each have saved a different revision under the same number."""
        return self.number, zlib.crc32(self.json)


class SavedCase(Struct, frozen=True):
    record: Record
    revisions: list[Revision]
    events: list[Event]


_Stored = TypeVar("_Stored", Consultation, Draft)
decode_record = msgspec.json.Decoder(Record).decode


def unpack(packed: bytes, kind: type[_Stored]) -> _Stored:
    return msgspec.json.decode(zlib.decompress(packed), type=kind)


def cases_of(connection: Connection, patient_id: str) -> list[SavedCase]:
    query = "SELECT summary FROM records WHERE patient_id = ? ORDER BY position"
    records = [decode_record(summary) for (summary,) in connection.execute(query, (patient_id,))]
    return [
        SavedCase(record, _revisions_of(connection, record.id), _events_of(connection, record.id))
        for record in records
    ]


def _revisions_of(connection: Connection, record_id: str) -> list[Revision]:
    query = (
        "SELECT number, rowid, author, at, consultation FROM revisions"
        " WHERE record_id = ? ORDER BY number"
    )
    revisions = []
    for number, order, author, at, packed in connection.execute(query, (record_id,)):
        json = zlib.decompress(packed)
        saved = msgspec.json.decode(json, type=Consultation)
        revisions.append(Revision(number, order, author, datetime.fromisoformat(at), json, saved))
    return revisions


def _events_of(connection: Connection, record_id: str) -> list[Event]:
    query = "SELECT event FROM events WHERE record_id = ? ORDER BY position"
    rows = connection.execute(query, (record_id,))
    return [msgspec.json.decode(encoded, type=Event) for (encoded,) in rows]


def rebuild(connection: Connection, record_id: str, patient_id: str) -> Record | None:
    """Works a summary out again from its revisions and events. None if it has no revision."""
    record = None
    for revision in _revisions_of(connection, record_id):
        number, saved = revision.number, revision.saved
        visit, step, due = saved.visit, saved.next_step, saved.due
        if record and not step:  # a return visit parked half-way has not settled what was owed
            due = min(filter(None, (record.due, due)), default=None)
        record = Record(
            record_id, patient_id, saved.kind, number, visit.patient, visit.seen_at, step, due
        )
    if record is None:
        return None
    for event in _events_of(connection, record_id):
        if event.action in STATUS_AFTER:
            record = replace(record, status=STATUS_AFTER[event.action], outcome=event.outcome)
    # The migration follows at once, and reads no other column.
    connection.execute(
        """INSERT INTO records VALUES (?1, NULL, ?2, '', 0, NULL, 0, 0, '', '', ?3)
        ON CONFLICT (id) DO UPDATE SET patient_id = ?2, summary = ?3""",
        (record_id, patient_id, msgspec.json.encode(record)),
    )
    return record

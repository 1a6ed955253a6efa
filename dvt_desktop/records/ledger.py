"""Every change to the tables. The caller holds the transaction."""

import uuid

import msgspec
from msgspec.structs import replace

from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.core.patient import Patient
from dvt_desktop.core.visit import Decision
from dvt_desktop.records import matching
from dvt_desktop.records.database import Connection, count_change
from dvt_desktop.records.envelope import (
    Action,
    Draft,
    Event,
    Opinions,
    PatientId,
    Record,
    RecordId,
    Status,
    decode_record,
    pack,
    seconds,
    unpack,
)
from dvt_desktop.records.errors import NotFound
from dvt_desktop.system import clock

# For each action, the statuses that it can start from, and the one that it leads to.
_MOVES = {
    Action.CLOSED: ({Status.OPEN}, Status.CLOSED),
    Action.WITHDRAWN: ({Status.OPEN, Status.CLOSED}, Status.WITHDRAWN),
    Action.REOPENED: (set(Status), Status.OPEN),
}


def save(
    connection: Connection,
    consultation: Consultation,
    record_id: RecordId | None,
    patient_id: PatientId | None,
    author: str,
) -> Record:
    packed = pack(consultation)
    if patient_id is not None:
        _require_patient(connection, patient_id)
    before = None if record_id is None else _record(connection, record_id)
    if before is not None:
        if before.kind != consultation.kind:
            raise ValueError("A record keeps its kind of assessment.")
        if patient_id is not None and patient_id != before.patient_id:
            before = _store(connection, replace(before, patient_id=patient_id))
            _append(connection, before.id, Event(Action.JOINED, author, clock.now()))
        (latest,) = connection.execute(
            "SELECT consultation FROM revisions WHERE record_id = ? AND number = ?",
            (before.id, before.revision),
        ).fetchone()
        if pack(unpack(latest, Consultation)) == packed:
            return before
        if before.status is not Status.OPEN:  # or a new test could be owed, and on no list
            raise _not_open()
    record = _store(connection, _revised(before, consultation, patient_id))
    connection.execute(
        "INSERT INTO revisions (record_id, number, author, at, consultation) VALUES (?,?,?,?,?)",
        (record.id, record.revision, author, clock.now().isoformat(), packed),
    )
    return record


def separate(connection: Connection, record_ids: list[RecordId], author: str) -> PatientId:
    patient_id = PatientId(uuid.uuid4().hex)
    for record_id in record_ids:
        _store(connection, replace(_record(connection, record_id), patient_id=patient_id))
        _append(connection, record_id, Event(Action.SEPARATED, author, clock.now()))
    return patient_id


def change_status(connection: Connection, record_id: RecordId, event: Event) -> Record:
    record = _record(connection, record_id)
    allowed, status = _MOVES[event.action]
    if record.status not in allowed:
        raise _not_open()
    if record.status is status:
        return record
    _append(connection, record_id, event)
    return _store(connection, _after(record, event))


def save_draft(connection: Connection, draft: Draft) -> None:
    # A form still on screen must not bring back someone who has just been erased.
    if draft.record_id is not None:
        _record(connection, draft.record_id)
    if draft.patient_id is not None:
        _require_patient(connection, draft.patient_id)
    connection.execute(
        "REPLACE INTO drafts (kind, draft) VALUES (?, ?)", (draft.consultation.kind, pack(draft))
    )


def erase(connection: Connection, patient_id: PatientId, author: str, at: str) -> None:
    """Leaves the random ids, with who erased them and when, so that a restore can erase them again.

    The consultations' ids are among them, as an older backup may have one under another patient.
    """
    theirs = "record_id IN (SELECT id FROM records WHERE patient_id = ?)"
    revisions = connection.execute(
        f"SELECT record_id, consultation FROM revisions WHERE {theirs}", (patient_id,)
    ).fetchall()
    ids = {patient_id, *(record_id for record_id, _packed in revisions)}
    known_as = {unpack(row[1], Consultation).visit.patient for row in revisions} - {Patient()}
    for kind, packed in connection.execute("SELECT kind, draft FROM drafts").fetchall():
        draft = unpack(packed, Draft)
        links = {draft.record_id, draft.patient_id} - {None}
        # A draft from before the first save has no id to go by.
        if (links & ids) if links else (draft.consultation.visit.patient in known_as):
            connection.execute("DELETE FROM drafts WHERE kind = ?", (kind,))
    connection.executemany(
        "INSERT OR IGNORE INTO erasures VALUES (?, ?, ?)", [(gone, author, at) for gone in ids]
    )
    connection.execute(f"DELETE FROM revisions WHERE {theirs}", (patient_id,))
    connection.execute(f"DELETE FROM events WHERE {theirs}", (patient_id,))
    connection.execute("DELETE FROM records WHERE patient_id = ?", (patient_id,))
    count_change(connection)


def erase_again(connection: Connection) -> None:
    """After a restore, which may have brought back someone who is listed as erased."""
    erased = "id IN (SELECT patient_id FROM erasures)"
    connection.execute(f"UPDATE records SET patient_id = id WHERE {erased}")
    for erasure in connection.execute("SELECT patient_id, author, at FROM erasures").fetchall():
        erase(connection, *erasure)


def rebuild(
    connection: Connection, record_id: RecordId, patient_id: PatientId | None
) -> Record | None:
    """Works a summary out again from its revisions and events. None if it has no revision."""
    record = None
    revisions = "SELECT number, consultation FROM revisions WHERE record_id = ? ORDER BY number"
    for number, packed in connection.execute(revisions, (record_id,)).fetchall():
        revised = _revised(record, unpack(packed, Consultation), patient_id)
        record = replace(revised, id=record_id, revision=number)
    if record is None:
        return None
    events = "SELECT event FROM events WHERE record_id = ? ORDER BY position"
    for (encoded,) in connection.execute(events, (record_id,)).fetchall():
        if (event := msgspec.json.decode(encoded, type=Event)).action in _MOVES:
            record = _after(record, event)
    return _store(connection, record)


def unlink_stray_drafts(connection: Connection) -> None:
    """A draft whose consultation a restore could not keep becomes a new consultation."""
    for (packed,) in connection.execute("SELECT draft FROM drafts").fetchall():
        try:
            save_draft(connection, draft := unpack(packed, Draft))
        except NotFound:
            save_draft(connection, Draft(draft.consultation))


def _after(record: Record, event: Event) -> Record:
    ending = {"outcome": event.outcome, "diagnosis": event.diagnosis, "reason": event.reason}
    return replace(record, status=_MOVES[event.action][1], **ending)


def _revised(before: Record | None, new: Consultation, patient_id: PatientId | None) -> Record:
    opinions = before.first_opinions if before else None
    if opinions is None and new.next_step:
        opinions = Opinions(new.physician_suspects, new.system_positive)
    due, earlier_step = new.due, ""
    if before and not new.next_step:  # a return visit parked half-way has not settled what was owed
        due = min(filter(None, (before.due, due)), default=None)
        earlier_step = before.next_step or before.earlier_step
    return Record(
        id=before.id if before else RecordId(uuid.uuid4().hex),
        patient_id=before.patient_id if before else patient_id or PatientId(uuid.uuid4().hex),
        kind=new.kind,
        revision=before.revision + 1 if before else 1,
        patient=new.visit.patient,
        physician=new.visit.physician,
        seen_at=new.visit.seen_at,
        next_step=new.next_step,
        due=due,
        first_opinions=opinions,
        departed=new.visit.decision is Decision.DEPARTS,
        earlier_step=earlier_step,
    )


def _store(connection: Connection, record: Record) -> Record:
    columns = {
        "id": record.id,
        "patient_id": record.patient_id,
        "kind": record.kind,
        "seen_at": seconds(record.seen_at),
        "due": None if record.due is None else seconds(record.due),
        "outstanding": record.outstanding,
        "withdrawn": record.status is Status.WITHDRAWN,
        "number": matching.bare(record.patient.number),
        "words": matching.searchable(record.patient),
        "summary": msgspec.json.encode(record),
    }
    connection.execute(
        f"""INSERT INTO records ({", ".join(columns)}) VALUES (:{", :".join(columns)})
        ON CONFLICT (id) DO UPDATE SET {", ".join(f"{c} = :{c}" for c in columns if c != "id")}""",
        columns,
    )
    count_change(connection)
    return record


def _append(connection: Connection, record_id: RecordId, event: Event) -> None:
    connection.execute(
        "INSERT INTO events (record_id, event) VALUES (?, ?)",
        (record_id, msgspec.json.encode(event)),
    )


def _record(connection: Connection, record_id: RecordId) -> Record:
    row = connection.execute("SELECT summary FROM records WHERE id = ?", (record_id,)).fetchone()
    if row is None:
        raise NotFound
    return decode_record(row[0])


def _require_patient(connection: Connection, patient_id: PatientId) -> None:
    query = "SELECT 1 FROM records WHERE patient_id = ? LIMIT 1"
    if not connection.execute(query, (patient_id,)).fetchall():
        raise NotFound


def _not_open() -> Refusal:
    return Refusal(_("This consultation is closed or withdrawn. Reopen it to change it."))

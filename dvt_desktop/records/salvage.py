"""Adding to a restored backup whatever else can still be read.

Every table in `schema.SAVED` is carried over. Consultations need care, as their summaries have
to be worked out again; the rows of any other table are simply added if they are not there yet.
Erasures are applied last, so that nothing read from anywhere brings back an erased patient.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from dvt_desktop.core.consultation import Consultation
from dvt_desktop.records import database, ledger, schema
from dvt_desktop.records.archive import State
from dvt_desktop.records.database import Connection
from dvt_desktop.records.envelope import UNREADABLE, Event, Record, RecordId, decode_record, unpack
from dvt_desktop.records.remains import Row, Source


class Salvaged(Struct, frozen=True):
    kept: int  # consultations that the backup lacked, or held in an earlier state
    lost: tuple[Record, ...]  # those that could not be kept whole, as they last stood


def salvage(
    connection: Connection, backup: State, sources: Sequence[Source], on_row: Callable[[], None]
) -> Salvaged:
    """`connection` is to the restored copy of `backup`. The caller holds the transaction."""
    connection.execute("PRAGMA defer_foreign_keys = ON")
    # Where two sources disagree, the one that had got further is read last, and wins.
    in_order = sorted(sources, key=lambda source: (source.state or backup).changes)
    consultations = _Consultations(connection, backup)
    for table, columns in schema.SAVED.items():
        for source in in_order if database.has_table(connection, table) else ():
            for row in source.rows(table, columns):
                on_row()
                try:
                    if take := consultations.takers.get(table):
                        take(row, source)
                    else:
                        add_row(connection, table, row)
                except UNREADABLE:  # a damaged log can join pages from different moments
                    source.whole = False
    consultations.rebuild()
    return consultations.outcome()


def add_row(connection: Connection, table: str, row: Row) -> None:
    connection.execute(
        f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
    )


class _Consultations:
    def __init__(self, connection: Connection, backup: State) -> None:
        self._connection, self._backup = connection, backup
        self.takers = {"records": self._summary, "revisions": self._revision, "events": self._event}
        self._summaries: dict[RecordId, Record] = {}  # those that differ from the backup's
        self._later: set[RecordId] = set()  # of those, the ones known to be later than the backup
        self._events: dict[tuple[int, RecordId, bytes], None] = {}
        self._gained: set[RecordId] = set()
        self._lost: dict[RecordId, Record] = {}
        self._conflicting: set[RecordId] = set()

    def rebuild(self) -> None:
        self._add_events()
        for record_id in [*self._summaries, *(self._gained - self._summaries.keys())]:
            read, stored = self._summaries.get(record_id), self._stored(record_id)
            is_later = record_id in self._later or record_id in self._gained
            known = read if read and (is_later or not stored) else stored
            record = ledger.rebuild(
                self._connection, record_id, known.patient_id if known else None
            )
            if read and (record is None or read.revision > record.revision):
                self._lost[record_id] = read
            elif record and (
                record_id in self._conflicting
                or not known  # so it may have been closed, or joined to a patient, unseen
                or len(self._numbers(record_id)) < record.revision
                or (read and record_id in self._later and read.status is not record.status)
            ):
                self._lost[record_id] = record

    def outcome(self) -> Salvaged:
        erased = {found for (found,) in self._ask("SELECT patient_id FROM erasures")}
        lost = [r for r in self._lost.values() if not {r.id, r.patient_id} & erased]
        kept = [
            r for r in map(self._stored, self._gained) if r and not {r.id, r.patient_id} & erased
        ]
        return Salvaged(len(kept), tuple(sorted(lost, key=lambda record: record.seen_at)))

    def _summary(self, row: Row, source: Source) -> None:
        if self._ask("SELECT summary FROM records WHERE id = ?", row["id"]) == [(row["summary"],)]:
            self._summaries.pop(row["id"], None)
            return
        self._summaries[row["id"]] = decode_record(row["summary"])
        state = source.state or self._backup
        if state.series == self._backup.series and state.changes >= self._backup.changes:
            self._later.add(row["id"])

    def _revision(self, row: Row, source: Source) -> None:
        record_id, number = row["record_id"], row["number"]
        alike = self._ask(
            "SELECT number FROM revisions WHERE record_id = ? AND at = ? AND consultation = ?",
            *(record_id, row["at"], row["consultation"]),
        )
        if (number,) in alike or not self._may_keep(record_id, source):
            return
        unpack(row["consultation"], Consultation)
        if number in (numbers := self._numbers(record_id)):  # it was continued on two computers
            if alike:
                return
            number = max(numbers) + 1
            self._conflicting.add(record_id)
        add_row(self._connection, "revisions", row | {"number": number})
        self._gained.add(record_id)

    def _event(self, row: Row, _source: Source) -> None:
        msgspec.json.decode(row["event"], type=Event)
        self._events[row["position"], row["record_id"], row["event"]] = None

    def _add_events(self) -> None:
        """In the order in which they happened, whichever source each came from."""
        met: Counter[tuple[RecordId, bytes]] = Counter()
        for _position, record_id, event in sorted(self._events):
            met[record_id, event] += 1
            query = "SELECT 1 FROM events WHERE record_id = ? AND event = ?"
            is_new = len(self._ask(query, record_id, event)) < met[record_id, event]
            if is_new and self._numbers(record_id):
                add_row(self._connection, "events", {"record_id": record_id, "event": event})
                self._gained.add(record_id)

    def _may_keep(self, record_id: RecordId, source: Source) -> bool:
        """With no summary, nothing says whose it is. So it is kept only from a source that is known
        to have had every erasure."""
        if record_id in self._summaries or self._stored(record_id):
            return True
        ((erasures,),) = self._ask("SELECT count(*) FROM erasures")
        return bool((source.state.erasures if source.state else 0) >= erasures)

    def _stored(self, record_id: RecordId) -> Record | None:
        found = self._ask("SELECT summary FROM records WHERE id = ?", record_id)
        return decode_record(found[0][0]) if found else None

    def _numbers(self, record_id: RecordId) -> set[int]:
        query = "SELECT number FROM revisions WHERE record_id = ?"
        return {number for (number,) in self._ask(query, record_id)}

    def _ask(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return list(self._connection.execute(query, values))

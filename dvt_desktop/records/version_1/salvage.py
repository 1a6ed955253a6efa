"""Adding to a restored backup of version 1 whatever else of that version can still be read.

A consultation was numbered revisions and events, so its summary has to be worked out again.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from dvt_desktop.chart.entries import new_id
from dvt_desktop.chart.values import Advised
from dvt_desktop.records.archive import State
from dvt_desktop.records.case_rows import CaseRow
from dvt_desktop.records.database import Connection, add_row
from dvt_desktop.records.packing import UNREADABLE
from dvt_desktop.records.remains import Row, Source
from dvt_desktop.records.salvage import Salvaged
from dvt_desktop.records.version_1 import stored
from dvt_desktop.records.version_1.stored import Consultation, Event, Record, decode_record, unpack
from dvt_desktop.review.tasks import Task, TaskKey


def salvage(
    connection: Connection, backup: State, sources: Sequence[Source], on_row: Callable[[], None]
) -> Salvaged:
    """`connection` is to the restored copy of `backup`. The caller holds the transaction."""
    connection.execute("PRAGMA defer_foreign_keys = ON")
    # Where two sources disagree, the one that had got further is read last, and wins.
    in_order = sorted(sources, key=lambda source: (source.state or backup).changes)
    consultations = _Consultations(connection, backup)
    for table, columns in stored.SAVED.items():
        for source in in_order:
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


def _as_row(record: Record) -> CaseRow:
    task = Task(record.id, TaskKey.CHECK_EARLIER_ADVICE, "", record.due, kind=record.kind)
    return CaseRow(
        record.id,
        record.id,
        record.patient_id,
        record.kind,
        record.patient,
        record.seen_at,
        record.status,
        (task,) if record.outstanding else (),
        record.outcome,
        last_advice=Advised("", record.next_step),
    )


class _Consultations:
    def __init__(self, connection: Connection, backup: State) -> None:
        self._connection, self._backup = connection, backup
        self.takers = {"records": self._summary, "revisions": self._revision, "events": self._event}
        self._summaries: dict[str, Record] = {}  # those that differ from the backup's
        self._later: set[str] = set()  # of those, the ones known to be later than the backup
        self._events: dict[tuple[int, str, bytes], None] = {}
        self._gained: set[str] = set()
        self._lost: dict[str, Record] = {}
        self._conflicting: set[str] = set()

    def rebuild(self) -> None:
        self._add_events()
        for record_id in [*self._summaries, *(self._gained - self._summaries.keys())]:
            read, held = self._summaries.get(record_id), self._stored(record_id)
            is_later = record_id in self._later or record_id in self._gained
            known = read if read and (is_later or not held) else held
            record = stored.rebuild(
                self._connection, record_id, known.patient_id if known else new_id()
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
        return Salvaged(frozenset(record.id for record in kept), tuple(map(_as_row, lost)))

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
        met: Counter[tuple[str, bytes]] = Counter()
        for _position, record_id, event in sorted(self._events):
            met[record_id, event] += 1
            query = "SELECT 1 FROM events WHERE record_id = ? AND event = ?"
            is_new = len(self._ask(query, record_id, event)) < met[record_id, event]
            if is_new and self._numbers(record_id):
                add_row(self._connection, "events", {"record_id": record_id, "event": event})
                self._gained.add(record_id)

    def _may_keep(self, record_id: str, source: Source) -> bool:
        """With no summary, nothing says whose it is. So it is kept only from a source that is known
        to have had every erasure."""
        if record_id in self._summaries or self._stored(record_id):
            return True
        ((erasures,),) = self._ask("SELECT count(*) FROM erasures")
        return bool((source.state.erasures if source.state else 0) >= erasures)

    def _stored(self, record_id: str) -> Record | None:
        found = self._ask("SELECT summary FROM records WHERE id = ?", record_id)
        return decode_record(found[0][0]) if found else None

    def _numbers(self, record_id: str) -> set[int]:
        query = "SELECT number FROM revisions WHERE record_id = ?"
        return {number for (number,) in self._ask(query, record_id)}

    def _ask(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return list(self._connection.execute(query, values))

"""The records, as the window uses them."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _
from dvt_desktop.records import ledger, matching
from dvt_desktop.records.audit import Audit, tally
from dvt_desktop.records.backups import Backups, Report
from dvt_desktop.records.envelope import (
    Action,
    Draft,
    Event,
    PatientId,
    Record,
    RecordId,
    Revision,
    decode_record,
    seconds,
    unpack,
)
from dvt_desktop.records.errors import NotFound, explained
from dvt_desktop.records.vault import Vault
from dvt_desktop.system import clock
from dvt_desktop.system.paths import data_folder

LONGEST_SEARCH = 200  # characters
_NEWEST_FIRST = "ORDER BY seen_at DESC, position DESC"
_LATEST = (
    "(SELECT consultation FROM revisions WHERE record_id = records.id ORDER BY number DESC LIMIT 1)"
)
_BATCH = 200  # rows read at a time by a long job, so that a save can get in between


class Records:
    """Making one touches nothing. The first save or draft creates the database; looking never does.

    Any call may raise a `RecordsUnavailable`. `vault` has the answers to those about keys, and
    `backups` the answer to `Damaged`. One object serves every thread.
    """

    def __init__(
        self,
        folder: Path | None = None,
        *,
        second_folder: Path | None = None,
        use_key_store: bool = True,
    ) -> None:
        self.vault = Vault(folder or data_folder(), use_key_store)
        self.backups = Backups(self.vault, second_folder)

    def close(self) -> None:
        self.vault.close()

    # Changes. Each is on the disk when it returns.

    def save(
        self,
        consultation: Consultation,
        *,
        record_id: RecordId | None = None,
        patient_id: PatientId | None = None,
        author: str | None = None,
    ) -> Record:
        """A new record, or with `record_id` its next revision, unless nothing has changed.

        It joins an existing patient only through `patient_id`. The author is the consultation's
        physician unless another is named.
        """
        author = consultation.visit.physician if author is None else author
        with self.vault.writing() as connection:
            return ledger.save(connection, consultation, record_id, patient_id, author)

    def separate(self, record_ids: list[RecordId], *, author: str) -> PatientId:
        """Gives consultations that were joined to the wrong patient a history of their own."""
        with self.vault.writing() as connection:
            return ledger.separate(connection, record_ids, author)

    def close_case(
        self,
        record_id: RecordId,
        *,
        author: str,
        outcome: Answer = Answer.UNKNOWN,
        diagnosis: str = "",
        reason: str = "",
    ) -> Record:
        """`outcome` is whether the condition assessed was confirmed (YES) or excluded (NO)."""
        diagnosis, reason = diagnosis.strip(), reason.strip()
        if outcome is Answer.UNKNOWN and not diagnosis and not reason:
            raise Refusal(_("Give the final diagnosis, or a reason for closing without one."))
        event = Event(Action.CLOSED, author, clock.now(), outcome, diagnosis, reason)
        return self._change_status(record_id, event)

    def withdraw(self, record_id: RecordId, *, author: str, reason: str) -> Record:
        """For one entered in error. It can still be found, but is not followed up or counted."""
        if not reason.strip():
            raise Refusal(_("Give the reason for withdrawing this consultation."))
        event = Event(Action.WITHDRAWN, author, clock.now(), reason=reason.strip())
        return self._change_status(record_id, event)

    def reopen(self, record_id: RecordId, *, author: str) -> Record:
        """Undoes a closing or a withdrawal."""
        return self._change_status(record_id, Event(Action.REOPENED, author, clock.now()))

    def erase_patient(self, patient_id: PatientId, *, author: str) -> Report:
        """For good, from the drafts and backups too. Call it from a worker; show the warnings."""
        if not self.history(patient_id):
            raise NotFound
        return self.backups.erase(patient_id, author)

    # One consultation.

    def record(self, record_id: RecordId) -> Record:
        if not (found := self._records("WHERE id = ?", record_id)):
            raise NotFound
        return found[0]

    def latest(self, record_id: RecordId) -> Consultation:
        rows = self.vault.rows(f"SELECT {_LATEST} FROM records WHERE id = ?", record_id)
        if not rows:
            raise NotFound
        with explained(self.vault.folder):
            return unpack(rows[0][0], Consultation)

    def revisions(self, record_id: RecordId) -> list[Revision]:
        """Oldest first."""
        rows = self.vault.rows(
            "SELECT number, author, at, consultation FROM revisions"
            " WHERE record_id = ? ORDER BY number",
            record_id,
        )
        if not rows:
            raise NotFound
        with explained(self.vault.folder):
            return [
                Revision(number, author, datetime.fromisoformat(at), unpack(packed, Consultation))
                for number, author, at, packed in rows
            ]

    def events(self, record_id: RecordId) -> list[Event]:
        """Oldest first."""
        query = "SELECT event FROM events WHERE record_id = ? ORDER BY position"
        return [
            msgspec.json.decode(row[0], type=Event) for row in self.vault.rows(query, record_id)
        ]

    # Lists.

    def follow_up(self, now: datetime) -> list[Record]:
        """All of them: the overdue, then those parked with no date, then the rest by date."""
        owed = self._records("WHERE outstanding ORDER BY due, seen_at")
        return sorted(owed, key=lambda record: not record.overdue(now))

    def follow_up_counts(self, now: datetime) -> tuple[int, int]:
        """The total, and how many of those are overdue."""
        query = "SELECT count(*), count(*) FILTER (WHERE due < ?) FROM records WHERE outstanding"
        rows = self.vault.rows(query, seconds(now))
        return rows[0] if rows else (0, 0)

    def search(self, text: str, limit: int = 100) -> list[Record]:
        """Newest first, those whose name or number holds every word. No words match everyone."""
        if len(text) > LONGEST_SEARCH:
            raise Refusal(
                _("A search can have at most {count} characters.").format(count=LONGEST_SEARCH)
            )
        # The longest word is likely the rarest, and spares the other tests.
        words = sorted({word.encode() for word in matching.words(text)}, key=len, reverse=True)
        tests = " AND ".join(["instr(words, ?)"] * len(words)) or "1"
        return self._records(
            f"INDEXED BY by_time WHERE {tests} {_NEWEST_FIRST} LIMIT ?", *words, limit
        )

    def history(self, patient_id: PatientId) -> list[Record]:
        """Of every kind, newest first."""
        return self._records(f"WHERE patient_id = ? {_NEWEST_FIRST}", patient_id)

    def patients_numbered(self, number: str) -> list[Record]:
        """The newest record of each patient who has this number, for asking "is it the same?"."""
        newest: dict[PatientId, Record] = {}
        if bare := matching.bare(number):
            for record in self._records(
                f"WHERE number = ? AND NOT withdrawn {_NEWEST_FIRST}", bare
            ):
                newest.setdefault(record.patient_id, record)
        return list(newest.values())

    def export(self, kind: str) -> Iterator[tuple[Record, Consultation]]:
        """The latest revision of each, in the order first saved. None that is withdrawn."""
        with explained(self.vault.folder):
            for summary, packed in self._standing(kind, f"summary, {_LATEST}"):
                yield decode_record(summary), unpack(packed, Consultation)

    def count(self, kind: str) -> int:
        """How many `export` gives."""
        rows = self.vault.rows(
            "SELECT count(*) FROM records WHERE kind = ? AND NOT withdrawn", kind
        )
        return rows[0][0] if rows else 0

    def audit(self, kind: str) -> Audit:
        return tally(decode_record(summary) for (summary,) in self._standing(kind, "summary"))

    # Drafts: one for each kind.

    def save_draft(self, draft: Draft) -> None:
        with self.vault.writing(flush=False) as connection:
            ledger.save_draft(connection, draft)

    def draft(self, kind: str) -> Draft | None:
        rows = self.vault.rows("SELECT draft FROM drafts WHERE kind = ?", kind)
        with explained(self.vault.folder):
            return unpack(rows[0][0], Draft) if rows else None

    def clear_draft(self, kind: str) -> None:
        if self.vault.exists():
            with self.vault.writing() as connection:
                connection.execute("DELETE FROM drafts WHERE kind = ?", (kind,))

    def _change_status(self, record_id: RecordId, event: Event) -> Record:
        self.record(record_id)  # or asking for one that is gone could create the database
        with self.vault.writing() as connection:
            return ledger.change_status(connection, record_id, event)

    def _records(self, clauses: str, *values: object) -> list[Record]:
        rows = self.vault.rows(f"SELECT summary FROM records {clauses}", *values)
        return [decode_record(summary) for (summary,) in rows]

    def _standing(self, kind: str, columns: str) -> Iterator[tuple[bytes, ...]]:
        query = (
            f"SELECT position, {columns} FROM records"
            " WHERE position > ? AND kind = ? AND NOT withdrawn ORDER BY position LIMIT ?"
        )
        after = 0
        while rows := self.vault.rows(query, after, kind, _BATCH):
            yield from (row[1:] for row in rows)
            after = rows[-1][0]

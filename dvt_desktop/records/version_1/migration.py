"""Turns the tables of version 1 into entries. The caller holds the transaction."""

from collections.abc import Callable
from datetime import datetime

from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.records import entry_table, indexes
from dvt_desktop.records.database import Connection, add_row
from dvt_desktop.records.packing import pack
from dvt_desktop.records.progress import Progress
from dvt_desktop.records.version_1 import drafts, stored
from dvt_desktop.records.version_1.case_entries import CaseEntries
from dvt_desktop.records.version_1.stored import SavedCase
from dvt_desktop.review.pathway import Pathways
from dvt_desktop.system import clock


def convert(
    connection: Connection, pathways: Callable[[], Pathways], now: datetime, progress: Progress
) -> None:
    """`now` decides which cases count as long settled."""
    connection.execute("DROP TRIGGER revisions_stay")
    query = "SELECT patient_id FROM records GROUP BY patient_id ORDER BY min(position)"
    patients = connection.execute(query).fetchall()
    for done, (patient,) in enumerate(patients):
        progress(done, len(patients))
        cases = stored.cases_of(connection, patient)
        for entry in _entries(cases, pathways(), now):
            entry_table.insert(connection, entry)
        indexes.update(connection, [patient], pathways(), clock.now())
        for case in cases:  # at once, so that the next entries take their room in the file
            connection.execute("DELETE FROM revisions WHERE record_id = ?", (case.record.id,))
    for draft in drafts.converted(connection, pathways()):
        add_row(connection, "visit_drafts", {"id": draft.id, "draft": pack(draft)})
    connection.execute("DROP VIEW being_erased")
    for table in ("drafts", "events", "revisions", "records"):
        connection.execute(f"DROP TABLE {table}")
    connection.execute("UPDATE about SET migrated_at = ?", (now.isoformat(),))


def _entries(cases: list[SavedCase], pathways: Pathways, now: datetime) -> list[AnyEntry]:
    """Of one patient. A record that copied from the others is converted again, knowing theirs."""

    def entries(case: SavedCase, others: list[AnyEntry] | None) -> list[AnyEntry]:
        return CaseEntries(case, pathways[case.record.kind], now, others).entries

    made = [entries(case, None) for case in cases]
    for place, case in enumerate(cases):
        if any(revision.saved.carried for revision in case.revisions):
            others = [entry for other in (*made[:place], *made[place + 1 :]) for entry in other]
            made[place] = entries(case, others)
    return [entry for one in made for entry in one]

"""The tables, and the steps that bring an older database up to date."""

# The tables that hold what people have saved, with the columns that matter. The journal copies
# their new rows, and a restore carries them over. A new table whose rows have random ids and never
# change needs only a line here, and its deletion in `ledger.erase`. Leave out whatever can be
# rebuilt, and any column that merely numbers the rows.
SAVED: dict[str, tuple[str, ...]] = {
    "erasures": ("patient_id", "author", "at"),
    "records": ("id", "summary"),
    "revisions": ("record_id", "number", "author", "at", "consultation"),
    "events": ("position", "record_id", "event"),
}

# Step n takes a database from version n - 1 to version n. A released step is never edited: add
# another. Backups read `about` and count `erasures` in a database of any version.
STEPS: tuple[str, ...] = (
    """
    CREATE TABLE about (
        recovery_key TEXT NOT NULL,
        recovery_key_kept INTEGER NOT NULL DEFAULT 0,
        series TEXT NOT NULL,  -- new at each restore, so that backups of two copies never mix
        changes INTEGER NOT NULL DEFAULT 0
    );

    -- Each consultation as it now stands. All of it but the patient's id follows from its
    -- revisions and events.
    CREATE TABLE records (
        id TEXT NOT NULL UNIQUE,
        position INTEGER PRIMARY KEY,
        patient_id TEXT NOT NULL,
        kind TEXT NOT NULL,
        seen_at INTEGER NOT NULL,
        due INTEGER,
        outstanding INTEGER NOT NULL,
        withdrawn INTEGER NOT NULL,
        number TEXT NOT NULL,
        words BLOB NOT NULL,
        summary BLOB NOT NULL
    );
    CREATE INDEX by_patient ON records (patient_id);
    CREATE INDEX by_number ON records (number);
    CREATE INDEX by_time ON records (seen_at, position, words);
    CREATE INDEX to_follow_up ON records (due, seen_at, summary) WHERE outstanding;

    CREATE TABLE revisions (
        record_id TEXT NOT NULL REFERENCES records (id),
        number INTEGER NOT NULL,
        author TEXT NOT NULL,
        at TEXT NOT NULL,
        consultation BLOB NOT NULL,
        UNIQUE (record_id, number)
    );
    CREATE TABLE events (
        position INTEGER PRIMARY KEY,
        record_id TEXT NOT NULL REFERENCES records (id),
        event BLOB NOT NULL
    );
    CREATE INDEX by_record ON events (record_id);
    CREATE TABLE drafts (kind TEXT PRIMARY KEY, draft BLOB NOT NULL);
    CREATE TABLE erasures (patient_id TEXT PRIMARY KEY, author TEXT NOT NULL, at TEXT NOT NULL);

    CREATE VIEW being_erased AS SELECT id FROM records JOIN erasures USING (patient_id);
    CREATE TRIGGER revisions_stand BEFORE UPDATE ON revisions
        BEGIN SELECT RAISE(ABORT, 'append-only'); END;
    CREATE TRIGGER events_stand BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'append-only'); END;
    CREATE TRIGGER revisions_stay BEFORE DELETE ON revisions
        WHEN NOT EXISTS (SELECT 1 FROM being_erased WHERE id = old.record_id)
        BEGIN SELECT RAISE(ABORT, 'append-only'); END;
    CREATE TRIGGER events_stay BEFORE DELETE ON events
        WHEN NOT EXISTS (SELECT 1 FROM being_erased WHERE id = old.record_id)
        BEGIN SELECT RAISE(ABORT, 'append-only'); END;
    """,
)

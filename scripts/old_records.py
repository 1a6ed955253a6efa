"""Records of release 1.0 in any number, for timing the migration and for killing it."""

import shutil
from contextlib import closing
from pathlib import Path

import msgspec

from dvt_desktop.records import database, folders, keys

_WEEK = Path(__file__).parents[1] / "tests" / "records" / "version_1_week"
RECOVERY_KEY = (_WEEK / "test-only-recovery-key.txt").read_text()
CASES_IN_A_WEEK = 28


def connect(folder: Path) -> database.Connection:
    """Without migrating them."""
    home = folder / folders.RECORDS
    wrapped = keys.decode_keys((home / keys.KEYS_FILE).read_bytes(), folder)
    key = keys.unwrap_by_recovery_key(wrapped, RECOVERY_KEY)
    assert key
    return database.connect(home, key)


def fill(folder: Path, weeks: int) -> None:
    """The week that release 1.0 saved, so many times over. Each copy has patients of its own."""
    shutil.copytree(_WEEK / "home", folder)
    with closing(connect(folder)) as connection, database.transaction(connection):
        tables = {name: _rows(connection, name) for name in ("records", "revisions", "events")}
        for week in range(1, weeks):
            for table, rows in tables.items():
                for row in rows:
                    database.add_row(connection, table, _copy(row, week))


def _rows(connection: database.Connection, table: str) -> list[dict[str, object]]:
    rows = connection.execute(f"SELECT * FROM {table}")
    columns = [column[0] for column in rows.description]
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _copy(row: dict[str, object], week: int) -> dict[str, object]:
    ids = {key: f"{row[key]}{week}" for key in row.keys() & {"id", "patient_id", "record_id"}}
    copy = {key: value for key, value in row.items() if key != "position"} | ids
    if isinstance(summary := row.get("summary"), bytes):
        copy["summary"] = msgspec.json.encode(msgspec.json.decode(summary) | ids)
    return copy

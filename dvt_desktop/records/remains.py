"""Reading what is left of a database or a journal, which may be damaged anywhere."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import sqlcipher3

from dvt_desktop.records import archive, database, journal
from dvt_desktop.records.archive import State
from dvt_desktop.records.database import Connection
from dvt_desktop.records.errors import RecordsUnavailable
from dvt_desktop.records.keys import Keys

Row = dict[str, Any]
_SINGLE_STEPS = 100  # more rows than one page holds; past these, a damaged stretch is leapt over
_BATCH, _LAST_ROW = 200, 2**32


class Source(Protocol):
    state: State | None  # how far it had got, if that can be read
    whole: bool  # whether everything asked for so far could be read

    def rows(self, table: str, columns: tuple[str, ...]) -> Iterator[Row]: ...


class DatabaseRemains:
    def __init__(self, home: Path, keys: Keys, key: bytes) -> None:
        self._home, self._key = home, key
        self._connection: Connection | None = None
        self.state: State | None = None
        self.whole = True
        self._tables = {name for (name,) in self._ask("SELECT name FROM sqlite_schema") or ()}
        if self._connection:
            with suppress(sqlcipher3.DatabaseError):
                self.state = archive.state_of(self._connection, keys)
            self.close()

    def rows(self, table: str, columns: tuple[str, ...]) -> Iterator[Row]:
        """Near damage they are read one at a time, so that a bad page costs only its own rows."""
        query = f"SELECT rowid, {', '.join(columns)} FROM {table} WHERE rowid >= ? ORDER BY rowid"
        wanted = failures = 0
        batch = _BATCH
        while table in self._tables and wanted < _LAST_ROW:
            leap = 2 ** max(0, failures - _SINGLE_STEPS) - 1
            found = self._ask(f"{query} LIMIT ?", wanted + leap, batch)
            if found is None and batch > 1:
                batch = 1
            elif found is None:
                wanted, failures = wanted + leap + 1, failures + 1
            elif leap:  # the damage ends somewhere in the leap, so go back and look closer
                failures = _SINGLE_STEPS
            elif found:
                yield from (dict(zip(columns, row[1:], strict=True)) for row in found)
                wanted, failures, batch = found[-1][0] + 1, 0, min(_BATCH, 2 * batch)
            else:
                return

    def size(self, table: str) -> int:
        """Roughly how many rows it has, or 0 if that cannot be read."""
        found = self._ask(f"SELECT max(rowid) FROM {table}") if table in self._tables else None
        return int(found[0][0] or 0) if found else 0

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _ask(self, query: str, *values: object) -> list[tuple[Any, ...]] | None:
        try:
            self._connection = self._connection or database.connect(
                self._home, self._key, damaged=True
            )
            rows = list(self._connection.execute(query, values))
            database.check_last_read(self._connection)
            return rows
        except (sqlcipher3.DatabaseError, RecordsUnavailable):
            self.close()  # after one bad page, SQLCipher would refuse the good ones too
            self.whole = False
            return None


class JournalRemains:
    def __init__(self, home: Path, key: bytes) -> None:
        self._home, self._key = home, key
        self.start: State | None = None
        self.state: State | None = None
        self.whole = True
        for line in journal.read(home, key):
            if line is None:
                self.whole = False
            elif line.state:
                self.start, self.state = self.start or line.state, line.state

    def rows(self, table: str, columns: tuple[str, ...]) -> Iterator[Row]:
        for line in journal.read(self._home, self._key):
            if line and line.table == table:
                yield line.row

    def follows(self, state: State) -> bool:
        """Whether it holds every save that was made after `state`."""
        if not (self.whole and (start := self.start)):
            return False
        return not start.changes or (
            start.series == state.series and start.changes <= state.changes
        )

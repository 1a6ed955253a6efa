"""Kills a process at random moments while it saves, and checks that nothing it saved is lost.

    python -m scripts.kill_test [KILLS]

The process also writes drafts, and backs up from a second thread. Every tenth one starts in an
empty folder and is killed early, while the database may still be in the making. A tenth as many
are killed while they migrate the records of release 1.0.
"""

import itertools
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec

from dvt_desktop import registry
from dvt_desktop.chart.entries import AnyEntry, Entry
from dvt_desktop.chart.open_visit import Unsaved
from dvt_desktop.chart.values import Identity, Papers, Value, VisitAnswers
from dvt_desktop.core.consultation import Consultation
from dvt_desktop.core.patient import Patient
from dvt_desktop.core.visit import Clinic, Visit
from dvt_desktop.records import archive, database, keys
from dvt_desktop.records.store import Records
from dvt_desktop.review.current_patient import Draft
from scripts import old_records

NAME = "Example Zyxwvut"
_PASSPHRASE = "only for the kill test"
_SEEN = datetime(2026, 1, 5, tzinfo=UTC)
_PATHWAYS = registry.ClinicPathways(Clinic())
_ROOT = Path(__file__).parents[1]

Acknowledged = set[int]  # the serial number of each save. Three in a row belong to one case


class Failure(Exception):
    pass


def _consultation(serial: int) -> Consultation:
    visit = Visit(_SEEN, _SEEN, Patient(NAME), notes=random.Random(serial).randbytes(2500).hex())
    return Consultation("dvt", visit, 1, {"serial": serial}, {})


def _case(serial: int) -> str:
    return f"case {serial // 3}"


def _entries(serial: int) -> list[AnyEntry]:
    case, at = _case(serial), _SEEN + timedelta(microseconds=serial)
    values: list[Value] = [
        Identity(Patient(NAME)),
        VisitAnswers("dvt", {"age": 60}),
        Papers(msgspec.Raw(msgspec.json.encode(_consultation(serial)))),
    ]
    return [Entry(f"{serial} {n}", case, value, at, at, case) for n, value in enumerate(values)]


def _records(folder: Path) -> Records:
    keys.PASSPHRASE_COST = 4  # or most kills would fall while the passphrase is being stretched
    return Records(folder, pathways=lambda: _PATHWAYS, use_key_store=False, migrate_unasked=False)


def _opened(folder: Path) -> Records:
    records = _records(folder)
    if records.vault.exists():
        records.vault.unlock(_PASSPHRASE)
    else:
        records.vault.set_passphrase(_PASSPHRASE)
    return records


def _save_until_killed(folder: Path, first: int) -> None:
    import cryptography.hazmat.primitives.keywrap  # noqa: F401  (loaded before the clock starts)

    _PATHWAYS["dvt"]  # likewise its model

    def back_up() -> None:
        while True:
            records.backups.make(at_once=True)
            time.sleep(0.01)

    print("ready", flush=True)
    records = _opened(folder)
    threading.Thread(target=back_up, daemon=True).start()
    for serial in itertools.count(first):
        records.add(_entries(serial))
        print(serial, flush=True)
        records.save_draft(Draft(Unsaved("the draft", str(serial))))


def _migrate_until_killed(folder: Path, per_cent: int) -> None:
    def report(done: int, total: int) -> None:
        if 100 * done >= per_cent * total:
            print("ready", flush=True)

    _opened(folder).vault.migrate(report)
    print("ready", flush=True)


def _killed(job: str, folder: Path, number: int, delay: float) -> list[bytes]:
    """The whole lines that it printed after its first."""
    command = [sys.executable, "-m", "scripts.kill_test", job, str(folder), str(number)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, cwd=_ROOT) as process:
        assert process.stdout
        assert process.stderr
        process.stdout.readline()
        time.sleep(delay)
        process.kill()
        lines, complaint = process.stdout.read().split(b"\n")[:-1], process.stderr.read()
    if complaint:
        raise Failure(complaint.decode())
    return lines


def check(folder: Path, acknowledged: Acknowledged) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):  # as the kill left them, logs and all
        content = file.read_bytes()
        if any(NAME.encode(encoding) in content for encoding in ("utf-8", "utf-16-le")):
            raise Failure(f"{file.name} holds the name in clear")
    with closing(_opened(folder)) as records:
        with records.vault.reading() as connection:
            database.verify(connection, folder)
        kept = set()
        for row in records.search("", limit=-1):
            saves = [revision.consultation for revision in records.revisions(row.id)]
            if len(records.chart(row.patient_id)) != 2 * len(saves):
                raise Failure("a save was half made")
            kept |= {n for one in saves if one == _consultation(n := one.answers["serial"])}
        if acknowledged - kept:
            raise Failure("an acknowledged save was lost")
        # A save is acknowledged only after the draft of the one before it was written.
        drafted = [serial for serial in acknowledged if serial + 1 in acknowledged]
        if drafted and not any(int(d.unsaved.visit) >= max(drafted) for d in records.drafts()):
            raise Failure("a draft was lost")
        for backup in records.backups.available():
            archive.keys_in(backup.file)  # a zip that was cut short does not open


def run(kills: int, scratch: Path) -> int:
    """The number of saves that were acknowledged, all of them found again."""
    chance, saves = random.Random(kills), 0
    acknowledged: Acknowledged = set()
    for kill in range(kills):
        if first := kill % 10 == 0:
            acknowledged = set()
        folder = scratch / str(kill // 10)
        delay = chance.uniform(0, 0.03 if first else 0.15)
        lines = _killed("--save", folder, kill * 3_000_000, delay)
        acknowledged |= set(map(int, lines))
        saves += len(lines)
        check(folder, acknowledged)
    return saves


def run_migrations(kills: int, scratch: Path) -> int:
    """How many of the kills fell before the migration was committed. None lost anything."""
    old_records.fill(old := scratch / "old", weeks=2)
    with closing(_records(old)) as records:
        records.vault.recover(old_records.RECOVERY_KEY, _PASSPHRASE)
    expected = _migrated(shutil.copytree(old, scratch / "undisturbed"))
    chance, interrupted = random.Random(kills), 0
    for kill in range(kills):
        folder = shutil.copytree(old, scratch / f"killed {kill}")
        # From within the backup to the last patient, after whom comes the commit.
        _killed("--migrate", folder, 98 * kill // max(1, kills - 1), chance.uniform(0, 0.03))
        with closing(old_records.connect(folder)) as connection:
            interrupted += not database.is_current(connection)
        if _migrated(folder) != expected:
            raise Failure("a migration that was killed lost something")
    return interrupted


def _migrated(folder: Path) -> object:
    with closing(_opened(folder)) as records:
        records.vault.migrate()
        with records.vault.reading() as connection:
            database.verify(connection, folder)
        if not any(backup.state.version == 1 for backup in records.backups.available()):
            raise Failure("the migration made no backup")
        entries = records.vault.rows("SELECT id, entry FROM entries ORDER BY id")
        return entries, records.search("", limit=-1), [draft.id for draft in records.drafts()]


if __name__ == "__main__":
    jobs = {"--save": _save_until_killed, "--migrate": _migrate_until_killed}
    if sys.argv[1:] and sys.argv[1] in jobs:
        jobs[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))
        sys.exit()
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as place:
        print(f"{count} kills, {run(count, Path(place))} acknowledged saves, none lost")
        early = run_migrations(count // 10, Path(place))
        print(f"{count // 10} kills of a migration, {early} before its commit, nothing lost")

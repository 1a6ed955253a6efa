"""Run by test_disk.py in a mount namespace of its own, where it can have a small, real disk."""

import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import keyring
import pytest

from dvt_desktop.records.errors import DiskFull, ReadOnly
from tests.records.examples import (
    MemoryStore,
    draft,
    names,
    new_records,
    save,
)

LONG = random.Random(0).randbytes(300_000).hex()  # more than the log has room for

disk, fault = Path(sys.argv[1]), sys.argv[2]
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk], check=True)
keyring.set_keyring(store := MemoryStore())
records = new_records(disk / "data")


def refused(*jobs):
    if fault == "full":
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(3_000_000))
    else:
        subprocess.run(["mount", "-o", "remount,bind,ro", disk], check=True)
    for job in jobs:
        with pytest.raises(DiskFull if fault == "full" else ReadOnly, match="try again"):
            job()
    if fault == "full":
        (disk / "filler").unlink()
    else:
        subprocess.run(["mount", "-o", "remount,bind,rw", disk], check=True)


def save_a_long_one():
    save(records, "Refused", notes=LONG)


refused(save_a_long_one)
assert not records.vault.exists()
assert not store.entries
save(records, "First")
backup = records.backups.make().latest
save(records, "Second")
if fault == "full":  # a disk with a file open for writing cannot be made read-only
    refused(lambda: records.backups.make(at_once=True))
    records.search("")
    refused(save_a_long_one, lambda: records.save_draft(draft(notes=LONG)))
records.close()
refused(save_a_long_one, lambda: records.backups.restore(backup.file))
assert records.backups.available() == [backup]
save(records, "Third")
records.backups.make(at_once=True)  # checks every page
print(*names(records.search("")))

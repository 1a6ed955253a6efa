"""The records' places in the data folder. Work is done aside, and renamed into place when whole."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dvt_desktop.records.errors import InUse
from dvt_desktop.system import clock

RECORDS, BACKUPS, SET_ASIDE = "records", "backups", "set-aside"
_UNFINISHED = "unfinished-"
_OUTGOING = "records-outgoing"  # the present records, for the moment that a restore swaps them
# Seconds. An antivirus or an indexer holds a new file briefly, and Windows then denies a rename.
RETRY_PAUSES = (0.05, 0.1, 0.25, 0.5, 1, 1, 2)


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Not mkdtemp, which on Windows tries name after name in a folder that it may not write to.
    place = folder / f"{_UNFINISHED}{os.urandom(6).hex()}"
    place.mkdir(mode=0o700)
    try:
        yield place
    finally:
        shutil.rmtree(place, ignore_errors=True)


def clear_workspaces(folder: Path) -> None:
    """Those that a crash left behind."""
    for place in folder.glob(f"{_UNFINISHED}*"):
        shutil.rmtree(place, ignore_errors=True)


def move(source: Path, target: Path) -> None:
    """Lasts through a power cut. No system renames a folder over one that holds files."""
    for pause in (*RETRY_PAUSES, None):
        try:
            source.rename(target)
            break
        except PermissionError as error:
            if pause is None:
                raise InUse(source.parent) from error
            time.sleep(pause)
    if os.name == "posix":
        for path in (target, target.parent):
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def replace_records(folder: Path, place: Path) -> None:
    """Sets the present records aside for those in `place`, or leaves them where they were."""
    finish_replacing(folder)
    try:
        if (folder / RECORDS).exists():
            move(folder / RECORDS, folder / _OUTGOING)
        move(place, folder / RECORDS)
    finally:
        with suppress(OSError, InUse):  # it is tried again before the records are next opened
            finish_replacing(folder)


def finish_replacing(folder: Path) -> None:
    """Completes a swap if the new records arrived, and otherwise undoes it."""
    if (outgoing := folder / _OUTGOING).exists():
        if (folder / RECORDS).exists():
            with _place_aside(folder) as place:
                move(outgoing, place / RECORDS)
        else:
            move(outgoing, folder / RECORDS)


def outgoing_records(folder: Path) -> list[Path]:
    return list(folder.glob(_OUTGOING))


def set_aside(folder: Path, *names: str) -> None:
    """All of them, or none."""
    if present := [name for name in names if (folder / name).exists()]:
        with _place_aside(folder) as place:
            try:
                for name in present:
                    move(folder / name, place / name)
            except (OSError, InUse):
                for moved in list(place.iterdir()):
                    move(moved, folder / moved.name)
                raise


@contextmanager
def _place_aside(folder: Path) -> Iterator[Path]:
    (folder / SET_ASIDE).mkdir(mode=0o700, exist_ok=True)
    place = tempfile.mkdtemp(prefix=f"{clock.now():%Y-%m-%d-%H%M%S}-", dir=folder / SET_ASIDE)
    try:
        yield Path(place)
    finally:
        with suppress(OSError):
            Path(place).rmdir()  # only if nothing arrived

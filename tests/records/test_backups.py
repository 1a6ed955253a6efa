import shutil
import threading
from datetime import timedelta
from zipfile import ZipFile

import pytest

from dvt_desktop.core.errors import Refusal
from dvt_desktop.records import archive, backups, database, errors
from tests.records.examples import (
    HOUR,
    NOON,
    PASSPHRASE,
    contents,
    names,
    new_records,
    save,
)


def spoil(file, place=-100):
    content = bytearray(file.read_bytes())
    content[place] ^= 1
    file.write_bytes(content)


def backed_up(records, name="First"):
    save(records, name)
    return records.backups.make(at_once=True).latest.file


def test_a_backup_is_made_after_each_change_and_only_then(records, wait):
    first = backed_up(records)
    wait(2 * HOUR)
    assert records.backups.make(at_once=True).latest.file == first
    save(records)
    second = records.backups.make().latest.file
    assert first != second == records.backups.make().latest.file


def test_large_records_rest_between_backups_even_if_the_clock_goes_back(records, wait, monkeypatch):
    first = backed_up(records)
    monkeypatch.setattr(backups, "BYTES_A_MINUTE", first.stat().st_size // 8)
    save(records)
    wait(timedelta(minutes=7))
    assert records.backups.make().latest.file == first
    wait(timedelta(minutes=1))
    assert records.backups.make().latest.state.changes == 2
    save(records)
    wait(-5 * HOUR)
    assert records.backups.make().latest.state.changes == 3


@pytest.mark.parametrize("stop_at", [0, 25, 55, 80])
def test_a_backup_that_is_stopped_leaves_nothing_behind(records, home, stop_at, monkeypatch):
    def watch(done, _total):
        if done >= stop_at * 0.9:
            raise TimeoutError

    monkeypatch.setattr(database, "_STEPS_PER_REPORT", 1)
    save(records)
    with pytest.raises(errors.RecordsUnavailable) as stopped:
        records.backups.make(progress=watch)
    assert isinstance(stopped.value.__cause__, TimeoutError)
    assert [path.name for path in home.iterdir()] == ["records"]


def test_backups_thin_out_with_age(start, wait, tmp_path):
    records = start(second_folder=tmp_path)
    for _ in range(60):
        wait(timedelta(days=4))
        backed_up(records)
    days = [(backup.made_at - NOON).days for backup in records.backups.available()]
    # Day 240 is 28 October. The last 7 days with one, then the last of each month back to May.
    assert days == [240, 236, 232, 228, 224, 220, 216, 212, 180, 148, 120, 88]
    assert len(list(tmp_path.iterdir())) == len(days)


def test_one_file_and_the_recovery_key_restore_on_a_new_pc(records, start, tmp_path, key_store):
    file = shutil.copy(backed_up(records), tmp_path / "renamed")
    printed = records.vault.recovery_key()
    key_store.entries.clear()
    records = start(tmp_path / "new")
    with pytest.raises(errors.KeyLost):
        records.backups.restore(file)
    with pytest.raises(errors.WrongRecoveryKey):
        records.backups.restore(file, "AAAAA")
    records.backups.restore(file, printed)
    assert names(start(tmp_path / "new").search("")) == ["First"]

    records = start(tmp_path / "no key store", use_key_store=False)
    with pytest.raises(errors.NeedsNewPassphrase):
        records.backups.restore(file, printed)
    assert not records.vault.exists()
    records.backups.restore(file, printed, PASSPHRASE)
    assert names(records.search("")) == ["First"]


def test_restoring_sets_the_present_records_aside_and_spares_later_backups(records, start, home):
    first, later = backed_up(records), backed_up(records, "Second")
    records.backups.restore(first)
    assert names(records.search("")) == ["Second", "First"]
    for _ in range(5):
        backed_up(records)
    assert later.exists()
    (aside,) = (home / "set-aside").iterdir()
    assert names(start(aside).search("")) == ["Second", "First"]


def test_a_passphrase_stays_out_of_backups_but_outlasts_a_restore(start, home):
    records = start(use_key_store=False)
    records.vault.set_passphrase(PASSPHRASE)
    file = backed_up(records)
    assert archive.keys_in(file).by_passphrase is None
    records.close()
    spoil(home / "records" / "records.db", 100)
    with pytest.raises(errors.Damaged):
        records.vault.unlock(PASSPHRASE)
    records.backups.restore(file)
    records = start(use_key_store=False)
    records.vault.unlock(PASSPHRASE)
    assert names(records.search("")) == ["First"]


def test_a_passphrase_chosen_while_the_database_is_damaged_is_the_one_that_lasts(start, home):
    records = start(use_key_store=False)
    records.vault.set_passphrase("one that is forgotten")
    file, printed = backed_up(records), records.vault.recovery_key()
    records.close()
    spoil(home / "records" / "records.db", 100)
    with pytest.raises(errors.Damaged):
        records.vault.recover(printed, PASSPHRASE)
    records.backups.restore(file)
    records = start(use_key_store=False)
    records.vault.unlock(PASSPHRASE)
    assert names(records.search("")) == ["First"]


def damage_inside(file):
    with ZipFile(file) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    members["records.db"] = members["records.db"][:-50] + bytes(50)
    with ZipFile(file, "w") as packed:
        for name, content in members.items():
            packed.writestr(name, content)


@pytest.mark.parametrize(
    "harm",
    [
        lambda file: spoil(file, 30000),
        lambda file: file.write_text("name,age"),
        lambda file: file.unlink(),
        damage_inside,
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(records, home, harm):
    harm(file := backed_up(records))
    save(records, "Second")
    with pytest.raises(Refusal, match="Choose another backup"):
        records.backups.restore(file)
    assert names(records.search("")) == ["Second", "First"]
    assert {path.name for path in home.iterdir()} == {"records", "backups"}


def test_a_damaged_database_never_thins_the_good_backups(records, home, wait):
    save(records, notes=bytes(range(256)).hex() + str(list(range(9000))))
    good = backed_up(records)
    save(records)
    records.close()
    spoil(home / "records" / "records.db")  # deep in a revision, where nothing else looks
    for _ in range(4):
        wait(24 * HOUR)
        assert records.search("")
        with pytest.raises(errors.Damaged):
            records.backups.make()
    assert [backup.file for backup in records.backups.available()] == [good]
    records.backups.restore(good)
    assert len(records.search("")) == 3


def test_damage_to_any_page_stops_a_backup(records, home):
    save(records, notes=str(list(range(9000))))
    records.close()
    file = home / "records" / "records.db"
    for place in range(3000, file.stat().st_size, 4096):
        spoil(file, place)
        with pytest.raises(errors.Damaged):
            records.backups.make()
        records.close()
        spoil(file, place)  # flips the bit back
    assert records.backups.make().latest


def test_a_database_that_is_behind_its_backups_is_damaged(records, home):
    save(records)
    records.close()
    earlier = (home / "records" / "records.db").read_bytes()
    backed_up(records)
    records.close()
    (home / "records" / "records.db").write_bytes(earlier)
    with pytest.raises(errors.Damaged):
        records.search("")


def test_vanished_records_do_not_pass_for_a_first_start(records, home):
    file = backed_up(records)
    records.close()
    shutil.rmtree(home / "records")
    with pytest.raises(errors.Damaged):
        save(records)
    records.backups.restore(file)
    assert names(records.search("")) == ["First"]


def test_starting_afresh_after_losing_every_key_deletes_nothing(records, home, key_store):
    backed_up(records)
    records.close()
    key_store.entries.clear()
    before = contents(home)
    records.backups.start_afresh()
    assert sorted(contents(home / "set-aside").values()) == sorted(before.values())
    save(records, "New")
    assert names(records.search("")) == ["New"]


def test_an_unreachable_second_folder_is_reported_and_caught_up_later(start, tmp_path):
    records = start(second_folder=(drive := tmp_path / "drive"))
    save(records)
    report = records.backups.make()
    assert report.latest.file.exists()
    assert str(drive) in report.warnings[0]
    drive.mkdir()
    assert records.backups.make().warnings == ()
    assert list(contents(drive).values()) == [report.latest.file.read_bytes()]


def test_two_pcs_sharing_a_folder_never_thin_each_others_backups(start, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    theirs = shared / backed_up(start(second_folder=shared)).name
    other = start(tmp_path / "other", second_folder=shared)
    other.backups.restore(theirs)  # even with the same database
    for _ in range(6):
        backed_up(other)
    assert theirs.exists()
    assert len(list(shared.iterdir())) == 1 + 3


def test_saving_goes_on_in_the_middle_of_a_backup(records, monkeypatch, tmp_path):
    save(records, "Before")
    reading, saved, verify = threading.Event(), threading.Event(), database.verify

    def slowly(*arguments):
        reading.set()
        assert saved.wait(10)
        verify(*arguments)

    monkeypatch.setattr(database, "verify", slowly)
    worker = threading.Thread(target=records.backups.make)
    worker.start()
    assert reading.wait(10)
    save(records, "During")
    saved.set()
    worker.join()
    other = new_records(tmp_path)
    other.backups.restore(records.backups.available()[0].file)
    assert names(other.search("")) == ["Before"]
    other.close()

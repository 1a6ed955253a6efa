import shutil

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from dvt_desktop.records.errors import NotFound
from tests.records.examples import BY, draft, names, save


def deciphered(records):
    """Every page, in use or not: 4,016 bytes, the IV, then the authentication code."""
    key, content = records.vault.credentials()[1], b""
    folder = records.vault.folder / "records"
    database, log = (folder / "records.db").read_bytes(), (folder / "records.db-wal").read_bytes()
    pages = [database[at : at + 4096] for at in range(0, len(database), 4096)]
    pages += [log[at + 24 : at + 4120] for at in range(32, len(log), 4120)]
    for page in pages:
        cipher = Cipher(algorithms.AES(key), modes.CBC(page[4016:4032]))
        content += cipher.decryptor().update(page[:4016])
    return content.lower()


def test_an_erased_patient_cannot_be_found_even_with_the_key(records):
    for number in range(150):
        if number == 20:
            gone = save(records, "Zyxwvut")
            records.close_case(gone.id, diagnosis="Zyxwvut's cyst", **BY)
        save(records, f"Kept {number}")
    save(records, "Zyxwvut", kind="foot", joined=gone)
    assert b"zyxwvut" in deciphered(records)
    assert records.erase_patient(gone.patient_id, **BY).warnings == ()
    assert b"zyxwvut" not in deciphered(records)
    assert records.vault.rows("SELECT count(DISTINCT patient_id) FROM entries") == [(150,)]


def test_erasing_takes_the_patients_drafts_and_no_one_elses(records):
    gone, namesake = save(records), save(records)
    theirs = [draft("Renamed", patient=gone), draft("Renamed", joined=gone), draft()]
    others = [draft(patient=namesake), draft(joined=namesake), draft("Other")]
    for one in (*theirs, *others):
        records.save_draft(one)
    records.erase_patient(gone.patient_id, **BY)
    assert records.drafts() == others[::-1]
    for late in theirs[:2]:
        with pytest.raises(NotFound):
            records.save_draft(late)
        with pytest.raises(NotFound):
            records.add(late.unsaved.entries())
    assert records.search("") == [namesake]


def test_erasing_replaces_the_backups_in_both_folders(start, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    records = start(second_folder=drive)
    gone = save(records, "Gone")
    save(records, "Kept")
    records.backups.make()
    unplugged = drive.rename(tmp_path / "unplugged")
    report = records.erase_patient(gone.patient_id, **BY)
    assert "erased" in report.warnings[0]
    assert records.backups.available() == [report.latest]
    unplugged.rename(drive)
    start(second_folder=drive).backups.make()
    (file,) = drive.iterdir()
    records = start(tmp_path / "new PC")
    records.backups.restore(file)
    assert names(records.search("")) == ["Kept"]


def test_an_old_copy_does_not_bring_an_erased_patient_back(records, tmp_path):
    gone = save(records, "Gone")
    save(records, "Kept")
    copy = shutil.copy(records.backups.make().latest.file, tmp_path / "copy")
    records.erase_patient(gone.patient_id, **BY)
    records.backups.restore(copy)
    assert names(records.search("")) == ["Kept"]


def test_erasing_names_the_copies_from_before_a_restore(records):
    gone = save(records)
    records.backups.restore(file := records.backups.make().latest.file)
    (warning,) = records.erase_patient(gone.patient_id, **BY).warnings
    assert str(file) in warning
    assert "set-aside" in warning

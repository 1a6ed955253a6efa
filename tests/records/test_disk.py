import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from dvt_desktop.records.errors import RecordsUnavailable
from scripts import kill_test
from tests.records.examples import save

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_full_or_read_only_disk_is_explained_and_loses_nothing(tmp_path, fault):
    probe = [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", tmp_path]
    if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs Linux mount namespaces")
    command = [*PRIVATE_MOUNTS, sys.executable, "-m", "tests.records.small_disk", tmp_path, fault]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (done.stderr, done.stdout) == ("", "Third Second First\n")


def test_log_files_left_read_only_do_not_keep_the_records_read_only(records, home):
    save(records)
    records.close()
    (log := home / "records" / "records.db-shm").write_bytes(bytes(32768))
    log.chmod(0o400)
    save(records)
    assert log.stat().st_mode & 0o200  # root could have saved either way


def test_a_file_in_place_of_the_data_folder_is_explained(records, home):
    home.write_text("")
    with pytest.raises(RecordsUnavailable, match="try again"):
        save(records)


def test_no_acknowledged_save_is_lost_in_20_kills(tmp_path):
    assert kill_test.run(20, tmp_path) > 0


def test_a_migration_that_is_killed_loses_nothing(tmp_path):
    assert kill_test.run_migrations(3, tmp_path) >= 1


def test_the_kill_test_notices_a_lost_save(tmp_path):
    with pytest.raises(kill_test.Failure, match="lost"):
        kill_test.check(tmp_path, {1})

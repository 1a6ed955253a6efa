import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from dvt_desktop.shell.single_instance import SingleInstance
from tests.driving import press

# The real entry point, which says when its window is painted and then ends.
LAUNCH = """
import os
from dvt_desktop import app
from dvt_desktop.shell.window import MainWindow
MainWindow.paintEvent = lambda *_: os._exit(42)
app.main()
"""
OPENED = 42


@pytest.mark.parametrize(
    "left", [b"", b"1\ndvt-desktop\nanother-computer\n0123abcd\n4567ef\n", b"\0\xff" * 9]
)
def test_the_window_opens_whatever_was_left_in_the_lock_file(home, left):
    home.mkdir()
    (home / "window.lock").write_bytes(left)
    assert subprocess.run([sys.executable, "-c", LAUNCH], timeout=60).returncode == OPENED


def test_a_launch_waits_for_a_closing_window_and_then_opens(window, home, qtbot, monkeypatch):
    first = SingleInstance(window)
    assert first.claim()
    first.answer_with(window)
    stop, launches = window.access.stop, []

    def stop_slowly():
        launches.append(subprocess.Popen([sys.executable, "-c", LAUNCH]))
        qtbot.waitUntil(lambda: any(home.glob("*.knock")), timeout=60_000)
        qtbot.wait(500)
        stop()

    with monkeypatch.context() as patch:
        patch.setattr(window.access, "stop", stop_slowly)
        assert window.close()
    (second,) = launches
    try:
        assert second.poll() is None  # it has neither given up nor opened the records
        first.release()
        assert second.wait(60) == OPENED
    finally:
        second.kill()


def test_a_window_whose_closing_was_called_off_still_answers(window, dialogs):
    first = SingleInstance(window)
    assert first.claim()
    first.answer_with(window)
    press("Example One")
    dialogs.expect("Go back")
    assert not window.close()
    assert not SingleInstance(window).claim()
    assert len(dialogs.seen) == 1  # the second launch ended without having to wait
    first.release()


def test_a_long_wait_is_explained_and_can_be_given_up(qapp, dialogs):
    first = SingleInstance(qapp)
    assert first.claim()
    dialogs.expect("Cancel")
    assert not SingleInstance(qapp).claim()
    assert "as soon as its last window has finished closing" in dialogs.seen[0]
    QTimer.singleShot(200, first.release)
    second = SingleInstance(qapp)
    assert second.claim()
    assert QApplication.activeModalWidget() is None
    second.release()

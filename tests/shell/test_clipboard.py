import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.assessments.dvt.patients import WELLS_3
from tests.driving import click, press, resume


def control(widget, key):
    widget.setFocus()
    QTest.keyClick(widget, key, Qt.KeyboardModifier.ControlModifier)


def copy_all(box, key="c"):
    box.setFocus()
    box.selectAll()
    control(box, key)


def the_note(window, dialogs):
    dialogs.expect("Follow the advice")
    click(window, "Copy note")


def the_name(window, _dialogs):
    copy_all(window.view.patient_bar.name)


def the_name_by_its_menu(window, _dialogs):
    box = window.view.patient_bar.name
    box.selectAll()
    mouse = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5))
    QApplication.sendEvent(box, mouse)
    menu = QApplication.activePopupWidget()
    menu.findChild(QAction, "edit-copy").trigger()
    menu.close()


def cut_from_the_allergies(window, _dialogs):
    box = window.view.page.decision.allergies.box
    box.setText("Example One reacts to latex")
    copy_all(box, "x")
    assert box.text() == ""


def cut_from_the_notes(window, _dialogs):
    box = window.view.page.decision.notes
    box.setPlainText("Example One\nlives alone")
    copy_all(box, "x")


def the_foot_note(window, _dialogs):
    window.turn_to("foot")
    box = window.view.page.form.fields["text"].box
    box.setPlainText("Example One has warm feet")
    copy_all(box)
    box.clear()


def a_row_of_follow_up(window, _dialogs):
    window.turn_to("follow_up")
    control(window.pages["follow_up"].table, "c")


@pytest.mark.parametrize(
    "copy",
    [
        the_note,
        the_name,
        the_name_by_its_menu,
        cut_from_the_allergies,
        cut_from_the_notes,
        the_foot_note,
        a_row_of_follow_up,
    ],
)
def test_whatever_is_copied_is_marked_private_and_leaves_with_the_patient(window, dialogs, copy):
    press("Example One" + WELLS_3)
    copy(window, dialogs)
    data = QApplication.clipboard().mimeData()
    assert "Example One" in data.text()
    assert data.hasFormat("ExcludeClipboardContentFromMonitorProcessing")
    assert data.data("CanIncludeInClipboardHistory") == b"\0\0\0\0"
    assert data.data("CanUploadToCloudClipboard") == b"\0\0\0\0"
    assert data.data("x-kde-passwordManagerHint") == b"secret"
    window.act("new")
    assert QApplication.clipboard().text() == ""


@pytest.mark.parametrize("leave", [resume, lambda window: window.close()])
def test_continuing_a_case_or_closing_clears_the_clipboard(window, dialogs, leave):
    press("Example One" + WELLS_3)
    the_note(window, dialogs)
    leave(window)
    assert QApplication.clipboard().text() == ""


def test_what_was_since_copied_in_another_program_is_left_alone(window, dialogs):
    press("Example One" + WELLS_3)
    the_note(window, dialogs)
    QApplication.clipboard().setText("From another program")
    click(window, "New patient")
    assert QApplication.clipboard().text() == "From another program"


def test_quitting_clears_the_clipboard_too():
    script = (
        "from PySide6.QtCore import QTimer; from PySide6.QtWidgets import QApplication;"
        "from dvt_desktop.widgets import clipboard; app = QApplication([]); clipboard.watch(app);"
        "clipboard.copy('Example One'); QTimer.singleShot(0, app.quit); app.exec();"
        "print(repr(app.clipboard().text()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "''\n"


def test_ending_with_a_note_still_copied_is_no_crash():
    script = (
        "from PySide6.QtWidgets import QApplication; from dvt_desktop.widgets import clipboard;"
        "app = QApplication([]); clipboard.watch(app); clipboard.copy('Example One')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0

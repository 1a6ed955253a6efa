import os
import shutil
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
from PySide6.QtPrintSupport import QPrinter

from dvt_desktop.core.document import Document, Text
from dvt_desktop.core.errors import Refusal
from dvt_desktop.documents.pdf import as_pdf
from dvt_desktop.widgets.printing import send
from scripts.installers.printer import print_server

PDF = as_pdf(Document("Title", (Text("A line of an example note.\n" * 80),)))


def printer_to(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    return printer


def ink(page):
    return np.asarray(page.render(scale=1).to_pil().convert("L").resize((40, 56)), float).ravel()


def test_the_printer_gets_each_page_as_the_pdf_has_it(qapp, tmp_path):
    send(PDF, printer_to(tmp_path / "job.pdf"))
    printed, original = pypdfium2.PdfDocument(tmp_path / "job.pdf"), pypdfium2.PdfDocument(PDF)
    assert len(printed) == len(original) == 2
    for page, source in zip(printed, original, strict=True):
        assert np.corrcoef(ink(page), ink(source))[0, 1] > 0.95


def test_a_job_that_the_printer_does_not_take_is_reported(qapp, tmp_path):
    with pytest.raises(Refusal, match="did not take the job"):
        send(PDF, printer_to(tmp_path / "missing" / "job.pdf"))


def test_a_range_past_the_last_page_prints_nothing_and_says_so(qapp, tmp_path):
    printer = printer_to(tmp_path / "job.pdf")
    printer.setFromTo(3, 5)
    with pytest.raises(Refusal, match="page 3, but there are only 2 pages"):
        send(PDF, printer)
    assert not (tmp_path / "job.pdf").exists()
    printer.setFromTo(2, 5)
    send(PDF, printer)
    assert len(pypdfium2.PdfDocument(tmp_path / "job.pdf")) == 1


# In a process of its own, because the CUPS library keeps to the first server that it meets.
THROUGH_THE_DIALOG = """
import subprocess, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QRadioButton, QWidget
from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.visit import Paper
from dvt_desktop.widgets.printing import print_pdf
app, window, pdf = QApplication([]), QWidget(), sys.stdin.buffer.read()
def answer():
    dialog = app.activeModalWidget()
    dialog.findChild(QRadioButton, "pagesRadioButton").setChecked(True)
    dialog.findChild(QLineEdit, "pagesLineEdit").setText(pages)
    subprocess.run([command, "Clinic"], check=True)
    dialog.accept()
for command, pages in (("cupsaccept", "5-6"), ("cupsreject", "1"), ("cupsaccept", "2")):
    QTimer.singleShot(0, answer)
    try:
        print(print_pdf(window, pdf, Paper.A4, "Example"))
    except Refusal as refusal:
        print(str(refusal).splitlines()[-1])
"""


@pytest.mark.skipif(
    not (shutil.which("cupsd") and shutil.which("gs")) or os.geteuid() != 0,
    reason="needs CUPS, Ghostscript and the right to start a print server",
)
def test_a_job_that_a_real_print_server_refuses_does_not_count_as_printed():
    with print_server() as server:
        command = [sys.executable, "-c", THROUGH_THE_DIALOG]
        said = subprocess.run(command, input=PDF, env=server.env, capture_output=True, timeout=60)
    assert said.stdout.decode().splitlines() == [
        "Nothing was printed. You asked for page 5, but there are only 2 pages.",
        'The print server said: Destination "Clinic" is not accepting jobs.',
        "True",
    ]

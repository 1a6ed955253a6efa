"""PDF pages as images, for the screen and for the printer. Nothing touches the disk."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPageRanges, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from dvt_desktop.core.errors import Refusal
from dvt_desktop.core.language import _, ngettext
from dvt_desktop.core.visit import Paper

_PRINT_DPI = 300
_FIRST_IPP_ERROR = 0x0400  # RFC 8011, appendix B
_CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)  # PPK_CupsOptions in Qt's source
_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}


def page_images(pdf: bytes, dpi: float, printer: QPrinter | None = None) -> Iterator[QImage]:
    """Every page, or those chosen in the print dialog."""
    chosen = printer.pageRanges() if printer else None
    document = pypdfium2.PdfDocument(pdf)
    try:
        for number, page in enumerate(document, 1):
            if chosen is None or chosen.isEmpty() or chosen.contains(number):
                bitmap = page.render(scale=dpi / 72, rev_byteorder=True)
                size = (bitmap.width, bitmap.height, bitmap.stride)
                yield QImage(bytes(bitmap.buffer), *size, QImage.Format.Format_RGB888).copy()
    finally:
        document.close()


def print_pdf(parent: QWidget, pdf: bytes, paper: Paper, title: str) -> bool:
    """Through the system's dialog. The title shows in the print queue: give no patient's name."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(_PAGE_SIZES[paper]))
    printer.setDocName(title)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, _page_count(pdf))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    if not accepted:
        return False
    send(pdf, printer)
    return True


def send(pdf: bytes, printer: QPrinter) -> None:
    _check_pages_chosen(printer, _page_count(pdf))
    failed = _("The printer did not take the job. Check it, or save the PDF instead.")
    printer.setFullPage(True)  # the PDF has margins of its own
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal(failed)
    sheet = printer.paperRect(QPrinter.Unit.DevicePixel)
    for _copy in range(1 if printer.supportsMultipleCopies() else printer.copyCount()):
        for number, image in enumerate(page_images(pdf, _PRINT_DPI, printer)):
            if number or _copy:
                printer.newPage()
            scale = min(sheet.width() / image.width(), sheet.height() / image.height())
            width, height = image.width() * scale, image.height() * scale
            painter.drawImage(QRectF((sheet.width() - width) / 2, 0, width, height), image)
    if not painter.end() or printer.printerState() is QPrinter.PrinterState.Error:
        raise Refusal(failed)
    if cause := _print_server_refusal(printer):
        said = _("The print server said: {cause}").format(cause=cause)
        raise Refusal(f"{failed}\n\n{said}")


def _page_count(pdf: bytes) -> int:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)


def _check_pages_chosen(printer: QPrinter, count: int) -> None:
    chosen, first_even = printer.pageRanges(), 0
    if _goes_through_cups(printer):  # then Qt leaves the choice of pages to the print server
        words = printer.printEngine().property(_CUPS_OPTIONS) or []
        options = dict(zip(words[::2], words[1::2], strict=True))
        chosen = QPageRanges.fromString(options.get("page-ranges", chosen.toString()))
        first_even = 2 if options.get("page-set") == "even" else 0
    if (first := max(chosen.firstPage(), first_even)) > count:
        text = ngettext(
            "Nothing was printed. You asked for page {page}, but there is only {count} page.",
            "Nothing was printed. You asked for page {page}, but there are only {count} pages.",
            count,
        )
        raise Refusal(text.format(page=first, count=count))


def _goes_through_cups(printer: QPrinter) -> bool:
    is_native = printer.outputFormat() is QPrinter.OutputFormat.NativeFormat
    return sys.platform == "linux" and is_native and not printer.outputFileName()


def _print_server_refusal(printer: QPrinter) -> str:
    """Qt hands the job to CUPS and ignores the answer, which CUPS keeps until its next request."""
    if not _goes_through_cups(printer):
        return ""
    cups = ctypes.CDLL("libcups.so.2")
    cups.cupsLastErrorString.restype = ctypes.c_char_p
    if (status := cups.cupsLastError()) < _FIRST_IPP_ERROR:
        return ""
    return (cups.cupsLastErrorString() or b"").decode(errors="replace") or hex(status)

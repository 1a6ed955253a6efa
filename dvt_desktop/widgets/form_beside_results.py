"""A form beside its results, each of which scrolls by itself."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QLayout, QWidget

from dvt_desktop.widgets.basics import row, scrolling

_FORM_SHARE, _SCROLL_BAR = 0.57, 12


class FormBesideResults(QWidget):
    def lay_out(self, form: QLayout, results: QLayout, headline: QWidget) -> None:
        """`headline` stands first among the results, and is shown from its top."""
        self._headline = headline
        self._areas = (scrolling(form, (12, 10, 5, 8)), scrolling(results, (5, 10, 12, 8)))
        self._side_by_side = row(*self._areas, gap=0)
        self.setLayout(self._side_by_side)
        # A row that has just appeared has no place until the layout has run.
        self._after_layout = QTimer(self, singleShot=True, interval=10)
        self._after_layout.timeout.connect(self._keep_in_view)

    def follow_focus(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    def scroll_to_top(self, form_too: bool = False) -> None:
        for area in self._areas if form_too else self._areas[1:]:
            area.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        form = self._areas[0].widget()
        assert form is not None
        width = max(round(self.width() * _FORM_SHARE), form.minimumSizeHint().width() + _SCROLL_BAR)
        self._side_by_side.setStretch(0, width)
        self._side_by_side.setStretch(1, max(1, self.width() - width))

    def _focus_moved(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new) and not new.underMouse():
            self._after_layout.start()

    def _keep_in_view(self) -> None:
        focus = QApplication.focusWidget()
        if focus is self._headline:
            self.scroll_to_top()
            return
        for area in self._areas:
            if focus and area.isAncestorOf(focus):
                area.ensureWidgetVisible(focus, 0, 8)

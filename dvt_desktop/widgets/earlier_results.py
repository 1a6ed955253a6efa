"""The results that the chart has already, shown above the boxes for a new one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dvt_desktop.chart.chart import Chart
from dvt_desktop.core.language import _
from dvt_desktop.documents.standing_facts import fact_and_source
from dvt_desktop.review.beside_the_form import EarlierResult
from dvt_desktop.widgets.basics import button, column, frame, label, replace_rows, row

_COUNT_KEYS = "Alt+U"


class EarlierResults(QWidget):
    counted = Signal(object)  # the entry that the physician counts in this case too

    def __init__(self) -> None:
        super().__init__()
        self._results: Sequence[EarlierResult] = ()
        self._rows = column(gap=2)
        self.setLayout(self._rows)

    def show_results(self, results: Sequence[EarlierResult], chart: Chart) -> None:
        if results == self._results:
            return
        self._results = results
        latest_offer = next((result for result in reversed(results) if not result.counts), None)
        replace_rows(self._rows, (self._row(r, chart, r is latest_offer) for r in results))

    def _row(self, result: EarlierResult, chart: Chart, has_the_keys: bool) -> QWidget:
        text = fact_and_source(result.entry, chart)
        if result.counts:
            line = row(label(text, "known"))
        else:
            count = partial(self.counted.emit, result.entry)
            line = row(
                label(_("Not counted here: {result}").format(result=text), "small"),
                button(_("Count it here"), count, "small", _COUNT_KEYS if has_the_keys else ""),
            )
            line.setStretch(0, 1)
        return frame(line, "", (8, 2, 4, 2))

"""A fact as the lists of the chart show it, where a physician may correct it."""

from dvt_desktop.chart.chart import Chart
from dvt_desktop.chart.entries import AnyEntry
from dvt_desktop.chart.values import DrugStopped
from dvt_desktop.core.language import _
from dvt_desktop.documents.chart_words import entry_text, source_text


def fact_text(entry: AnyEntry, chart: Chart) -> str:
    if not isinstance(entry.value, DrugStopped):
        return entry_text(entry)
    starts = (other for other in chart.entries if other.id == entry.value.start)
    drug = next(map(entry_text, starts), _("an unnamed anticoagulant"))
    return _("Stopped: {drug}").format(drug=drug)


def fact_and_source(entry: AnyEntry, chart: Chart) -> str:
    return f"{fact_text(entry, chart)} — {source_text(entry, chart)}"

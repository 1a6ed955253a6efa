"""Shows beside each question what the chart knows of it, with its date and source."""

from datetime import date

from dvt_desktop.chart.chart import Chart
from dvt_desktop.core.language import _
from dvt_desktop.documents.chart_words import source_text
from dvt_desktop.documents.tasks import kind_text
from dvt_desktop.review.beside_the_form import BesideTheForm
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.field import Field, Offer
from dvt_desktop.widgets.fields.form import Form


def show_known(form: Form, beside: BesideTheForm, chart: Chart, today: date) -> None:
    for key, field in form.fields.items():
        if isinstance(field, Alerts):
            _show_alerts(field, beside, chart)
        elif key in beside.answers:
            _show_answer(field, beside, chart, today)
        else:
            field.show_known("")


def _show_answer(field: Field, beside: BesideTheForm, chart: Chart, today: date) -> None:
    known = beside.answers[field.question.key]
    latest = known.entries[-1]
    is_of_today = latest.observed_at.date() == today
    source = source_text(latest, chart)
    if is_of_today and (case := chart.cases.get(latest.case)):
        source = _("{assessment}, today").format(assessment=kind_text(case.kind))
    words = {"answer": field.value_text(known.value), "source": source}
    if not field.is_answered():
        is_settled = known.counts and is_of_today
        text = (
            _("{answer} — {source}") if is_settled else _("{answer} — {source}. Enter accepts it.")
        )
        # A narrow field has no room for more, and shows the answer in its own box or button.
        field.show_known(
            source if field.is_narrow else text.format(**words), Offer(known.value, is_settled)
        )
    elif known.overrides and field.value() != known.value:
        field.show_known(_("{answer} — {source}. That is the answer that counts.").format(**words))
    else:
        field.show_known("")


def _show_alerts(field: Alerts, beside: BesideTheForm, chart: Chart) -> None:
    field.show_from_the_chart(frozenset(alert for alert in field.items if alert in beside.alerts))
    lines = (
        _("{answer} — {source}").format(
            answer=_(field.items[alert].label), source=source_text(known.entries[-1], chart)
        )
        for alert, known in beside.alerts.items()
    )
    field.show_known("\n".join(lines))

"""A file's rows, gathered for each patient and put in the order in which things happened."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from dvt_desktop.chart.values import Measurement
from dvt_desktop.core.language import _
from dvt_desktop.histories import forms
from dvt_desktop.histories.columns import AGE, CLOSED, COMMON_COLUMNS, ID, KIND, SEX, TIME
from dvt_desktop.histories.measurements import measurements_of
from dvt_desktop.review.forms import result_keys
from dvt_desktop.review.pathway import Pathways
from dvt_desktop.tables.cells import shortened
from dvt_desktop.tables.reading import Progress, Row, Table

_LEADING_ZEROS = re.compile(r"^0+(?=[0-9])")


class Event(Struct, frozen=True):
    """One row of a history."""

    row: Row
    at: datetime
    kind: str | None
    answers: dict[str, Any]  # without a kind, at most the age and the sex
    measurements: dict[str, Measurement]


class History(Struct):
    id: str
    events: list[Event] = []  # oldest first
    doubts: list[str] = []  # why rows that are not among these may be this patient's

    @property
    def error(self) -> str:
        rows = sorted((event.row for event in self.events), key=lambda row: row.number)
        return " ".join(filter(None, [*(row.error for row in rows), *self.doubts]))


def read_histories(
    path: Path, pathways: Pathways, on: datetime, progress: Progress | None = None
) -> tuple[list[History], list[str]]:
    """The patients in the order in which they first appear, and notices for the user."""
    table = Table(path, (*forms.assessment_columns().values(), *COMMON_COLUMNS), progress)
    histories: dict[str, History] = {}
    above, later = None, 0
    for row in table:
        is_later = bool(row.values[TIME.key] and row.values[TIME.key] > on)
        later += is_later
        if row.values[ID.key]:
            above = histories.setdefault(row.id, History(row.id))
        elif above and not is_later:  # people often leave out an id that repeats the one above
            doubt = _("Row {row} has no readable id, and may be this patient's.")
            above.doubts.append(doubt.format(row=row.number))
        if not is_later:
            event = _event(row, pathways, table.names, on)
            histories.setdefault(row.id, History(row.id)).events.append(event)
    for history in histories.values():
        history.events.sort(key=lambda event: (event.at, _closes(event)))
        _refuse_contradictions(history, pathways)
    _doubt_alike_ids(histories)
    ignored = _("Rows after the time of the review, which were ignored: {count}.")
    return list(histories.values()), table.notices + [ignored.format(count=later)] * bool(later)


def _closes(event: Event) -> bool:
    return event.row.values[CLOSED.key] is not None


def _event(row: Row, pathways: Pathways, names: Mapping[str, str], on: datetime) -> Event:
    kind, at = row.values[KIND.key], row.values[TIME.key]
    answers = {key: row.values[key] for key in (AGE.key, SEX.key) if row.values[key] is not None}
    if kind:
        answers |= forms.answers_of(row, pathways[kind], names)
    elif KIND.key not in row.errors:
        forms.refuse_answers(row, names)
        if row.values[CLOSED.key] is not None:
            row.refuse(CLOSED.key, _("Give the kind of the case that is closed."))
    if at is None and not answers.get("alerts"):
        answers.pop("alerts", None)  # with no time, it may raise an emergency but not end one
    return Event(row, at or on, kind, answers, measurements_of(row))


def _refuse_contradictions(history: History, pathways: Pathways) -> None:
    """Rows come in any order, so of two answers at one time neither is the later one."""
    first: dict[tuple[datetime, str | None, str], tuple[object, Event]] = {}
    for event in history.events:
        results = result_keys(pathways[event.kind]) if event.kind else set()
        said = {key: value for key, value in event.answers.items() if key not in results}
        if _closes(event):
            said[CLOSED.key] = event.row.values[CLOSED.key]
        for key, value in (said | event.measurements).items():
            is_the_patients = key in (AGE.key, SEX.key, *event.measurements)
            place = (event.at, None if is_the_patients else event.kind, key)
            other_value, other = first.setdefault(place, (value, event))
            if other_value != value:
                cause = _("Row {row} gives another answer at the same time.")
                event.row.refuse(key, cause.format(row=other.row.number))
                if key == "alerts":  # an emergency stands, whichever of the rows raised it
                    event.answers[key] = other.answers[key] = value | other.answers[key]


def _doubt_alike_ids(histories: Mapping[str, History]) -> None:
    """Spreadsheets drop leading zeros. To split a patient in two could lose an allergy."""
    alike: dict[str, list[History]] = defaultdict(list)
    for history in histories.values():
        alike[_LEADING_ZEROS.sub("", "".join(history.id.casefold().split()))].append(history)
    doubt = _("The id “{other}” may be this patient's too. Write each patient's id in one way.")
    for group in alike.values():
        for history in group if len(group) > 1 else ():
            other = group[1] if history is group[0] else group[0]
            history.doubts.append(doubt.format(other=shortened(other.id)))

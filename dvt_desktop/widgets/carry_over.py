"""Answers given in one assessment, filled in on another's page and named there."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import BLEEDING_CHECK, INTERIM_DRUG, INTERIM_TIME
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import label, show_text
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.field import Unseen
from dvt_desktop.widgets.fields.form import Form

_CHANGED_HERE = object()
_DOSE = (INTERIM_DRUG.key, INTERIM_TIME.key)


class Offer(Struct, frozen=True):
    """From the patient's other assessments, by the names that they share."""

    answers: Mapping[str, Any] = {}
    cautions: Mapping[str, Any] = {}
    on_record: frozenset[str] = frozenset()  # the cautions that any of them holds, however old


class CarryOver:
    """A carried answer follows its source until the user changes it here.

    It is never passed on, or a slip corrected at its source would come back from a copy.
    """

    def __init__(self, form: Form, names: Mapping[str, str], alerts: frozenset[str]) -> None:
        self._form, self._names, self._alerts = form, names, alerts
        self.note = label(look="small")
        self.start_again()

    def start_again(
        self, carried: frozenset[str] = frozenset(), heeded: frozenset[str] = frozenset()
    ) -> None:
        """With what a saved consultation had taken, which stays though its source is silent."""
        self._saved_cautions = heeded
        fields = {key: self._form.fields[key] for key in carried & self._names.keys()}
        self._taken: dict[str, Any] = {k: f.value() for k, f in fields.items() if f.is_answered()}
        self._replaced: dict[str, Any] = {}  # what was here before, should the source go
        self._saved_alerts = carried & self._alerts
        self._taken_alerts: frozenset[str] = frozenset()
        self._heeded: Mapping[str, Any] = {}
        self.note.hide()

    def carried(self) -> frozenset[str]:
        alerts = self._raised() & (self._taken_alerts | self._saved_alerts)
        return alerts.union(filter(self._is_carried, self._taken))

    def heeded(self) -> frozenset[str]:
        now = (key for key in self.carried() if self._names.get(key, key) in self._heeded)
        return (self._saved_cautions & self.carried()).union(now)

    def own_answers(self) -> dict[str, Any]:
        """By their shared names. An alert that is ticked is a yes; no other says anything."""
        own = {
            name: field.value()
            for key, name in self._names.items()
            if (field := self._form.fields[key]).is_answered()
            and not (self._is_carried(key) or isinstance(field, Unseen))
        }
        return own | dict.fromkeys(self._raised() - self.carried(), Answer.YES)

    def take(self, offer: Offer, own_cautions: Collection[str]) -> bool:
        """Returns whether any answer changed.

        A caution also replaces a reassuring answer, but only once: the user has the last word.
        """
        before, shared, cautions = self._form.values(), offer.answers, offer.cautions
        # A saved copy goes once its source is corrected or withdrawn, or is another patient's.
        baseless = {k for k in self._saved_cautions if self._names.get(k, k) not in offer.on_record}
        self._replaced = dict.fromkeys(baseless & self._taken.keys()) | self._replaced
        following = set(filter(self._is_carried, self._taken))
        for key, name in self._names.items():
            field = self._form.fields[key]
            if name in cautions:
                is_free = self._heeded.get(name) != cautions[name] and name not in own_cautions
            else:
                is_free = not (key in self._taken or field.is_answered() or field.problem)
            self._take(key, cautions.get(name, shared.get(name)), key in following, is_free)
        self._heeded = cautions
        self._saved_cautions -= baseless
        if isinstance(alerts := self._form.fields.get("alerts"), Alerts):
            wanted = self._alerts.intersection([*shared, *cautions])
            fresh = wanted - self._taken_alerts - alerts.raised()
            alerts.carry(fresh, (self._taken_alerts | self._saved_alerts & baseless) - wanted)
            self._saved_alerts -= baseless
            self._taken_alerts = self._taken_alerts & wanted | fresh
        self._name_them()
        return self._form.values() != before

    def _take(self, key: str, value: Any, is_carried: bool, is_free: bool) -> None:
        field = self._form.fields[key]
        if isinstance(field, Unseen):
            field.set_value(value)
        elif value is not None and (is_carried or is_free):
            if not is_carried:
                self._replaced[key] = field.value()
            self._taken[key] = value
            if value != field.value():  # or it would wipe what is being typed
                field.set_value(value)
        elif is_carried:
            if key in self._replaced:  # else it was saved so, and its source is only out of reach
                field.set_value(self._replaced.pop(key))
                del self._taken[key]
        elif value is None:
            self._taken.pop(key, None)
        elif key in self._taken:
            self._taken[key] = _CHANGED_HERE

    def _name_them(self) -> None:
        carried = self.carried()
        fields = (f for key, f in self._form.fields.items() if key in carried and f.is_answered())
        names = [
            _("Bleeding check") if field.question in BLEEDING_CHECK else _(field.question.label)
            for field in fields
        ]
        if isinstance(alerts := self._form.fields.get("alerts"), Alerts):
            names += [_(q.label) for alert, q in alerts.alerts.items() if alert in carried]
        text = _("Carried over from this patient's other assessments: {answers}.")
        show_text(self.note, text.format(answers=", ".join(dict.fromkeys(names))) if names else "")

    def _raised(self) -> frozenset[str]:
        alerts = self._form.fields.get("alerts")
        return alerts.raised() & self._alerts if isinstance(alerts, Alerts) else frozenset()

    def _is_carried(self, key: str) -> bool:
        """A drug and its time are one answer: to change either is to record a dose here."""
        parts = [part for part in _DOSE if part in self._names] if key in _DOSE else [key]
        values = ((self._form.fields[part].value(), self._taken.get(part, "")) for part in parts)
        return key in self._taken and all(here == taken for here, taken in values)

"""Answers given in one assessment, filled in on another's page and named there."""

from collections.abc import Collection, Mapping
from typing import Any

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.anticoagulation import BLEEDING_CHECK
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import label, show_text
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.field import Unseen
from dvt_desktop.widgets.fields.form import Form

_CHANGED_HERE = object()


class CarryOver:
    """A carried answer follows its source until the user changes it here.

    It is never passed on, or a slip corrected at its source would come back from a copy.
    """

    def __init__(self, form: Form, names: Mapping[str, str], alerts: frozenset[str]) -> None:
        self._form, self._names, self._alerts = form, names, alerts
        self.note = label(look="small")
        self.start_again()

    def start_again(self, carried: frozenset[str] = frozenset()) -> None:
        """`carried` is what a saved consultation had taken, which stays if its source is silent."""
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

    def own_answers(self) -> dict[str, Any]:
        """By their shared names. An alert that is ticked is a yes; no other says anything."""
        own = {
            name: field.value()
            for key, name in self._names.items()
            if (field := self._form.fields[key]).is_answered()
            and not (self._is_carried(key) or isinstance(field, Unseen))
        }
        return own | dict.fromkeys(self._raised() - self.carried(), Answer.YES)

    def take(
        self, shared: Mapping[str, Any], cautions: Mapping[str, Any], own_cautions: Collection[str]
    ) -> bool:
        """Returns whether any answer changed.

        A caution also replaces a reassuring answer, but only once: the user has the last word.
        """
        before = self._form.values()
        for key, name in self._names.items():
            field = self._form.fields[key]
            if name in cautions:
                is_free = self._heeded.get(name) != cautions[name] and name not in own_cautions
            else:
                is_free = not (key in self._taken or field.is_answered() or field.problem)
            self._take(key, cautions.get(name, shared.get(name)), is_free)
        self._heeded = cautions
        if isinstance(alerts := self._form.fields.get("alerts"), Alerts):
            wanted = self._alerts.intersection([*shared, *cautions])
            fresh = wanted - self._taken_alerts - alerts.raised()
            alerts.carry(fresh, dropped=self._taken_alerts - wanted)
            self._taken_alerts = self._taken_alerts & wanted | fresh
        self._name_them()
        return self._form.values() != before

    def _take(self, key: str, value: Any, is_free: bool) -> None:
        field, is_carried = self._form.fields[key], self._is_carried(key)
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
        return key in self._taken and self._form.fields[key].value() == self._taken[key]

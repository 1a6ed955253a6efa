"""Answers given in one assessment, filled in on another's page and named there."""

from collections.abc import Collection, Mapping
from typing import Any

from dvt_desktop.core.answers import Answer
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import label, show_text
from dvt_desktop.widgets.fields.alerts import Alerts
from dvt_desktop.widgets.fields.field import Unseen
from dvt_desktop.widgets.fields.form import Form

_CHANGED_HERE = object()


class CarryOver:
    """A carried answer follows its source until the user changes it here."""

    def __init__(self, form: Form, names: Mapping[str, str], alerts: frozenset[str]) -> None:
        self._form, self._names, self._alerts = form, names, alerts
        self.note = label(look="small")
        self.forget()

    def forget(self) -> None:
        self._taken: dict[str, Any] = {}
        self._taken_alerts: frozenset[str] = frozenset()
        self._heeded: Mapping[str, Any] = {}
        self.note.hide()

    def own_answers(self) -> dict[str, Any]:
        """By their shared names. An alert that is ticked is a yes; no other says anything."""
        own = {
            name: field.value()
            for key, name in self._names.items()
            if (field := self._form.fields[key]).is_answered()
            and not (self._is_carried(key) or isinstance(field, Unseen))
        }
        if isinstance(alerts := self._form.fields.get("alerts"), Alerts):
            own |= dict.fromkeys(alerts.raised() & self._alerts - self._taken_alerts, Answer.YES)
        return own

    def take(
        self, shared: Mapping[str, Any], cautions: Mapping[str, Any], own_cautions: Collection[str]
    ) -> set[str]:
        """Returns the keys of the answers that changed.

        A caution also replaces a reassuring answer, but only once: the user has the last word.
        """
        before = self._form.values()
        for key, name in self._names.items():
            field, value = self._form.fields[key], cautions.get(name, shared.get(name))
            follows = self._is_carried(key) or isinstance(field, Unseen)
            if key in self._taken and not follows:
                self._taken[key] = _CHANGED_HERE
            if name in cautions:
                is_free = self._heeded.get(name) != value and name not in own_cautions
            else:
                is_free = not (key in self._taken or field.is_answered() or field.problem)
            if follows or (is_free and value is not None):
                self._taken[key] = value
                if value != before[key]:  # or it would wipe what is being typed
                    field.set_value(value)
            if value is None:
                self._taken.pop(key, None)
        self._heeded = cautions
        carried = (self._form.fields[key] for key in self._taken if self._is_carried(key))
        names = [
            field.question.label
            for field in carried
            if field.is_answered() and not isinstance(field, Unseen)
        ]

        if isinstance(alerts := self._form.fields.get("alerts"), Alerts):
            wanted = self._alerts.intersection([*shared, *cautions])
            fresh = wanted - self._taken_alerts - alerts.raised()
            alerts.carry(fresh, dropped=self._taken_alerts - wanted)
            self._taken_alerts = self._taken_alerts & wanted | fresh
            names += [alerts.alerts[alert].label for alert in self._taken_alerts & alerts.raised()]
        text = _("Carried over from this patient's other assessments: {answers}.")
        show_text(self.note, text.format(answers=", ".join(map(_, names))) if names else "")
        return {key for key, value in self._form.values().items() if value != before[key]}

    def _is_carried(self, key: str) -> bool:
        return key in self._taken and self._form.fields[key].value() == self._taken[key]

"""The patient's one list of allergies, on whichever page it is typed."""

from collections.abc import Sequence

from dvt_desktop.shell.sharing import Page, SavedCase


class Allergies:
    def __init__(self) -> None:
        self._typed: str | None = None
        self._on_record = self._typed_beside = ""  # the list on record: now, and at that typing

    def current(self, started: Sequence[Page], on_file: Sequence[SavedCase]) -> str:
        """As last typed, or else as the latest earlier visit left it."""
        for page in started:
            if (box := page.decision.allergies).isModified():
                self._typed, self._typed_beside = box.text(), self._on_record
                box.setModified(False)
        visits = [case.consultation.visit for case in on_file if not case.is_on_desk]
        visits += [page.last_visit for page in started if page.last_visit]
        on_record = max(visits, key=lambda visit: visit.latest).allergies if visits else ""
        self._on_record = on_record
        if self._typed is None:
            return on_record
        if on_record == self._typed_beside:
            return self._typed
        # The patient was joined to a history, or parted from one, after this was typed.
        own = self._typed.replace(self._typed_beside, "").strip(" ,;")
        return own if on_record in own else "; ".join(filter(None, (on_record, own)))

"""The patient's one list of allergies, on whichever page it is typed."""

from collections.abc import Sequence

from dvt_desktop.shell.sharing import Page, SavedCase


class Allergies:
    def __init__(self) -> None:
        self._typed: str | None = None
        self._on_record = ""

    def current(self, started: Sequence[Page], on_file: Sequence[SavedCase]) -> str:
        """As last typed, or else as the latest earlier visit left it."""
        for page in started:
            if (box := page.decision.allergies).isModified():
                self._typed = box.text()
                box.setModified(False)
        visits = [case.consultation.visit for case in on_file if not case.is_on_desk]
        visits += [page.last_visit for page in started if page.last_visit]
        on_record = max(visits, key=lambda visit: visit.latest).allergies if visits else ""
        if self._typed is not None and on_record != self._on_record:
            # The patient was joined to a history, or parted from one, after this was typed.
            own = self._typed.replace(self._on_record, "").strip(" ,;")
            self._typed = own if on_record in own else "; ".join(filter(None, (on_record, own)))
        self._on_record = on_record
        return on_record if self._typed is None else self._typed

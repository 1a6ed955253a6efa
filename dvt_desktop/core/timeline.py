"""When a consultation began and when each of its steps arose. Deadlines count from these."""

from datetime import datetime
from typing import Any

from dvt_desktop.core.visit import Visit


class Timeline:
    def __init__(self, visit: Visit | None = None) -> None:
        self.seen_at = visit.seen_at if visit else None
        self.returned_at = visit.returned_at if visit else None
        self.earlier_emergency = visit.earlier_emergency if visit else ""
        self._step = visit.advised_step if visit else ""
        self._earlier = visit.earlier_steps if visit else {}
        self._arose = {**self._earlier, self._step: visit.advised_at} if visit else {}

    def begin(self, now: datetime) -> None:
        self.seen_at = self.seen_at or now

    def come_back(self, now: datetime, renewed: frozenset[str], emergency: str) -> None:
        """Every step keeps its time, but for those that this visit itself was due for."""
        self.returned_at, self.earlier_emergency = now, emergency
        self._earlier = {step: at for step, at in self._arose.items() if step not in renewed}
        self._arose = dict(self._earlier)
        self._step = "" if self._step in renewed else self._step

    def reach(self, step: str, now: datetime) -> datetime:
        """Returns when this step first arose."""
        self._step = step
        return self._arose.setdefault(step, now)

    def visit(self, now: datetime, **rest: Any) -> Visit:
        seen_at = self.seen_at or now
        return Visit(
            seen_at,
            self._arose.get(self._step, self.returned_at or seen_at),
            advised_step=self._step,
            earlier_steps=self._earlier,
            returned_at=self.returned_at,
            earlier_emergency=self.earlier_emergency,
            **rest,
        )

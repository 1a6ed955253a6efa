"""A text that is rewritten step by step, and still knows where each part was in the original."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from msgspec import Struct

from dvt_desktop.assessments.foot.model.sections import Span


class _Edit(Struct, gc=False):
    old: Span
    new: Span


class Rewritten:
    def __init__(self, text: str) -> None:
        self.text = text
        self._steps: list[list[_Edit]] = []

    def replace(self, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]) -> None:
        edits: list[_Edit] = []
        growth = 0

        def recorded(match: re.Match[str]) -> str:
            nonlocal growth
            new = by(match)
            if new != match[0]:
                start = match.start() + growth
                edits.append(_Edit(match.span(), (start, start + len(new))))
                growth += len(new) - len(match[0])
            return new

        self.text = pattern.sub(recorded, self.text)
        if edits:
            self._steps.append(edits)

    def original(self, span: Span) -> Span:
        """A span that touches a replacement takes in all that was replaced."""
        start, end = span
        for edits in reversed(self._steps):
            if place := bisect_right(edits, start, key=lambda edit: edit.new[0]):
                edit = edits[place - 1]
                start = edit.old[0] if start < edit.new[1] else start - edit.new[1] + edit.old[1]
            if place := bisect_left(edits, end, key=lambda edit: edit.new[0]):
                edit = edits[place - 1]
                end = edit.old[1] + max(0, end - edit.new[1])
        return start, end

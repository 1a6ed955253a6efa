"""Safety questions that one stray key must not answer."""

from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from dvt_desktop.core.answers import ANSWER_LABELS, Answer, Question
from dvt_desktop.core.language import _
from dvt_desktop.widgets.basics import label, row
from dvt_desktop.widgets.fields.choice import Options


class KeyThenEnter(Options):
    """Its key only points at the first button, and Enter then presses it.

    So a run of answers stops here. A word that happens to hold the key answers nothing either.
    """

    answer_keys: ClassVar[frozenset[str]]
    _is_in_a_word = False

    def typed(self, letter: str) -> None:
        self._is_in_a_word |= letter not in self.answer_keys
        self._point_at(None if self._is_in_a_word else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._start_again()
        elif is_enter and self.pointer == 0 and not event.isAutoRepeat():
            next(iter(self.buttons.values())).click()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._start_again()
        super().focusOutEvent(event)

    def set_value(self, value: Any) -> None:
        """It holds nothing of its own: its answer is on the chart."""

    def _start_again(self) -> None:
        self._is_in_a_word = False
        self._point_at(None)

    def _point_at(self, place: int | None) -> None:
        self.pointer = place
        self.pointed(None)
        self.update()


class Confirmation(KeyThenEnter):
    """A question that is shown only until it has had its yes."""

    answer_keys = frozenset("ys")  # yes, or sí

    def __init__(self, question: Question) -> None:
        super().__init__(question, {Answer.YES: ANSWER_LABELS[Answer.YES]})
        keys = label(_("Y, then Enter"), "small", wrap=False)
        self.arrange(row(self.buttons[Answer.YES], keys, None), None)

    def value(self) -> None:
        return None

    def pressed(self, option: Any) -> None:
        self.buttons[option].setChecked(False)

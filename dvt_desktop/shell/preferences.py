"""The settings in force, for every page that depends on them."""

from PySide6.QtCore import QObject, Signal

from dvt_desktop.core.visit import Paper
from dvt_desktop.system.settings import Settings


class Preferences(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings

    @property
    def paper(self) -> Paper:
        return self.settings.paper_in_use

    def use(self, settings: Settings) -> None:
        self.settings = settings
        self.changed.emit()

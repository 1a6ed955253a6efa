"""The frozen app to its first paint, beside an empty PySide6 window frozen in the same way."""

import statistics
import sys
from importlib.metadata import version
from pathlib import Path

from scripts.benchmark.figure import Figure
from scripts.installers import tools
from scripts.installers.first_paint import stopwatch
from scripts.installers.freeze import FROZEN, pyinstaller

_ROUNDS = 15
_EMPTY_WINDOW = """\
from PySide6.QtWidgets import QApplication, QWidget

app = QApplication([])
window = QWidget()
window.resize(1366, 740)
window.show()
app.exec()
"""


def _empty_window() -> Path:
    def freeze(folder: Path) -> None:
        script = folder / "empty.py"
        script.write_text(_EMPTY_WINDOW)
        same_plugins = ("--additional-hooks-dir", tools.INSTALLER / "hooks")
        words = pyinstaller(folder / "empty", "--specpath", folder, *same_plugins, script)
        tools.run(sys.executable, *words)

    recipe = f"{sys.version} {version('PySide6-Essentials')} {version('pyinstaller')}"
    folder = tools.cached(tools.BUILD / "empty-window", f"{recipe}\n{_EMPTY_WINDOW}", freeze)
    return folder / "empty" / "empty"


def run() -> list[Figure]:
    app = FROZEN / "dvt-desktop"
    if sys.platform != "linux" or not app.exists():
        return []
    empty = _empty_window()
    with stopwatch() as seconds:
        rounds = [(seconds(empty), seconds(app)) for _round in range(_ROUNDS)]
    empty_ms, app_ms = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    return [
        Figure("Frozen empty window, to first paint", empty_ms, "ms"),
        Figure("Frozen app, to first paint", app_ms, "ms", 3 * empty_ms),
    ]

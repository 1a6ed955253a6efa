"""A virtual screen, with a keyboard and the means to read what it shows."""

import os
import re
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from scripts.installers.tools import Failure, Word, attempt, need_packages, run, say, wait_for

WIDTH, HEIGHT = 1440, 900
_DISPLAYS = range(70, 80)


@contextmanager
def running(
    *words: Word, env: Mapping[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(words, env=env, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            yield process
        finally:
            process.terminate()


def x_socket(display: str) -> Path:
    return Path("/tmp/.X11-unix", display.replace(":", "X"))


@contextmanager
def virtual_display(*options: Word, pixels: tuple[int, int] = (WIDTH, HEIGHT)) -> Iterator[str]:
    need_packages("xvfb")
    free = (f":{n}" for n in _DISPLAYS if not Path(f"/tmp/.X{n}-lock").exists())
    if not (display := next(free, None)):
        raise Failure(f"Displays :{_DISPLAYS[0]} to :{_DISPLAYS[-1]} are all in use.")
    size = ("-screen", "0", "{}x{}x24".format(*pixels), "-dpi", "96")
    with running("Xvfb", display, *size, "-nolisten", "tcp", "-noreset", *options):
        wait_for(x_socket(display).exists, "Xvfb")
        yield display


def read_picture(picture: Path) -> str:
    scattered_text = ("--psm", "11")
    text = run(
        "tesseract",
        picture,
        "-",
        *scattered_text,
        "quiet",
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    )
    return " ".join(text.split())


class Screen:
    def __init__(self, display: str, pictures: Path) -> None:
        self.display, self.pictures = display, pictures
        self.env = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def press(self, *keys: str) -> None:
        run("xdotool", "key", "--delay", "200", *keys, env=self.env)

    def type(self, text: str) -> None:
        keys = text.replace("\n", "\r")  # or xdotool presses Linefeed for Enter
        run("xdotool", "type", "--delay", "120", keys, env=self.env)

    def clipboard(self) -> str:
        asked = attempt("xclip", "-o", "-selection", "clipboard", env=self.env, seconds=60)
        return "" if asked.returncode else asked.stdout

    def _top_window(self) -> str:
        """Describes it and gives it the keyboard, which Wine can fail to do after a dialog."""
        stack = attempt("xprop", "-root", "_NET_CLIENT_LIST_STACKING", env=self.env).stdout
        if not (windows := re.findall(r"0x\w+", stack)):
            return ""
        attempt("xdotool", "windowactivate", windows[-1], env=self.env)
        return attempt("xwininfo", "-id", windows[-1], env=self.env).stdout

    def see(self, name: str, *phrases: str) -> None:
        """Waits until the top window shows the phrases, and keeps its picture.

        Choose phrases from plain labels: Tesseract misses text in buttons and boxes.
        """
        picture = self.pictures / f"{len(list(self.pictures.glob('*.png'))):02}-{name}.png"
        enlarged = self.pictures / "enlarged.pgm"

        def shows() -> bool:
            time.sleep(1)
            about = self._top_window()
            box = re.findall(r"(?:Absolute upper-left [XY]|Width|Height): +(-?\d+)", about)
            if not box:
                return False
            crop = "{2}x{3}+{0}+{1}".format(*box)
            run("import", "-window", "root", "-crop", crop, "+repage", picture, env=self.env)
            run("convert", picture, "-colorspace", "gray", "-resize", "200%", enlarged)
            text = read_picture(enlarged)
            enlarged.unlink()
            return all(phrase in text for phrase in phrases)

        wait_for(shows, f"{phrases} in {picture}")
        say(f"ok  the screen shows {', '.join(f'“{phrase}”' for phrase in phrases)}")


@contextmanager
def desktop(pictures: Path, pixels: tuple[int, int] = (WIDTH, HEIGHT)) -> Iterator[Screen]:
    need_packages("openbox", "xdotool", "xclip", "x11-utils", "x11-xkb-utils")
    need_packages("imagemagick", "tesseract-ocr")
    with virtual_display(pixels=pixels) as display:
        screen = Screen(display, pictures)
        run("setxkbmap", "latam", env=screen.env)  # which has ñ, and dead keys for accents
        with running("openbox", "--sm-disable", env=screen.env):
            yield screen

"""`python -m tests.week.installed` takes the clinic's week through the program in the .deb."""

import argparse

from PySide6.QtWidgets import QApplication

from dvt_desktop.system.language import LANGUAGES, use_language
from dvt_desktop.system.settings import Settings
from scripts.installers.deb import package_file
from scripts.installers.printer import print_server
from scripts.installers.screen import desktop
from scripts.installers.tools import BUILD, empty_folder, expect, need_root, run, say
from tests.week.clinic import CLINIC, STILL_WAITING, audit_lines
from tests.week.installed.computer import new_computer
from tests.week.installed.week import Week
from tests.week.stories import FRI, MON, NEXT_MON, STORIES, THU, TUE, WED

_EVENING = 18  # nothing falls due in this hour, so Follow-up can be compared


def live_through(week, computer, second_folder):
    with computer() as first:
        week.move_to(first)
        for day in (MON, TUE, WED, THU):
            with week.day(day):
                week.work()
        with week.day(THU, _EVENING):
            key = week.prepare_for_the_worst(second_folder)
            before = week.waiting()

    with computer() as second:
        week.move_to(second)
        with week.day(THU, _EVENING):
            week.check(week.waiting() == [], "nobody waits on the new computer")
            week.restore(max(second_folder.glob("*.dvtbackup")), key)
            week.check(week.waiting() == before, "Follow-up is the same after the restore")
            week.look("follow-up restored")
        with week.day(FRI):
            week.work()
        with week.day(NEXT_MON):
            week.work()
            close_the_books(week)


def close_the_books(week):
    for story in STORIES:
        if story.closing:
            week.close_case(story)
    week.look("records")
    cells = week.waiting()
    waiting = {s.called for s in STORIES if any(cell.startswith(s.name) for cell in cells)}
    week.check(waiting == STILL_WAITING, f"still waiting: {', '.join(sorted(waiting))}")
    week.look("follow-up at the end")
    week.hands.push("Model")
    week.look("model")
    for kind, lines in audit_lines().items():
        audit = week.audit(kind)
        for line in lines:
            week.check(line in audit, f"the audit has “{line.strip()}”")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument("--theme", choices=("light", "dark"), default="light")
    parser.add_argument("--scale", type=int, default=100, help="per cent, on 1366 × 768 pixels")
    chosen = parser.parse_args()
    need_root("to start a print server")
    expect(package_file().exists(), f"{package_file()} has been built")
    trial = empty_folder(BUILD / "week" / f"{chosen.language}-{chosen.theme}-{chosen.scale}")
    run("dpkg-deb", "--extract", package_file(), trial / "root")
    program, scale = trial / "root/opt/dvt-desktop/dvt-desktop", chosen.scale / 100

    _app = QApplication(["", "-platform", "offscreen"])  # the source's forms name the questions
    use_language(chosen.language)
    settings = Settings(clinic=CLINIC, language=chosen.language, theme=chosen.theme)
    with (
        desktop(empty_folder(trial / "pictures"), (1366, 768)) as screen,
        print_server() as printer,
    ):
        week = Week(screen, printer, settings, scale)
        second_folder = empty_folder(trial / "second-folder")
        live_through(week, lambda: new_computer(program, screen, printer, scale), second_folder)
    expect(not week.faults, "; ".join(week.faults) or "every check holds")
    say(f"Passed. The screenshots and the papers are in {screen.pictures}")


if __name__ == "__main__":
    main()

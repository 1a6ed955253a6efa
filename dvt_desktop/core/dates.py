"""Dates with the month in letters, which no reader can take for another day.

A moment carries a fixed offset from UTC, so adding 24 hours to it adds 24 real hours. That offset
is out of date once the clocks have changed, so a moment is put into local time to be shown.
"""

from datetime import date, datetime, time

from dvt_desktop.core.language import _

_END_OF_DAY = time(23, 59)


def day_text(day: date) -> str:
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]
    return f"{day.day} {month} {day.year}"


def weekday_text(day: date) -> str:
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
    return f"{weekday} {day_text(day)}"


def moment_text(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{weekday_text(local)}, {local:%H:%M}"


def end_of_day(moment: datetime) -> datetime:
    """For what is due on a day, at no particular time."""
    return datetime.combine(moment.date(), _END_OF_DAY).astimezone()


def has_an_hour(due: datetime) -> bool:
    return due.time() != _END_OF_DAY


def local_deadline(due: datetime) -> datetime:
    """The same deadline, by the clock that will be in force when it falls."""
    return due.astimezone() if has_an_hour(due) else end_of_day(due)


def deadline_text(due: datetime) -> str:
    return moment_text(due) if has_an_hour(due) else weekday_text(due)

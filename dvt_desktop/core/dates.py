"""Dates with the month in letters, which no reader can take for another day."""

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
    return f"{weekday_text(moment)}, {moment:%H:%M}"


def end_of_day(moment: datetime) -> datetime:
    """For what is due on a day, at no particular time."""
    return datetime.combine(moment.date(), _END_OF_DAY, moment.tzinfo)


def has_an_hour(due: datetime) -> bool:
    return due != end_of_day(due)


def deadline_text(due: datetime) -> str:
    return moment_text(due) if has_an_hour(due) else weekday_text(due)

"""How long work tells its caller how far it has got."""

from collections.abc import Callable

# Takes the amount done and the total. It may raise an exception to stop the work.
Progress = Callable[[int, int], None]


def unwatched(_done: int, _total: int) -> None:
    """For work that nobody is waiting for."""


def part(progress: Progress, start: int, end: int) -> Progress:
    """For a step that takes the whole work from `start` to `end` per cent."""
    return lambda done, total: progress(start + (end - start) * done // max(1, done, total), 100)

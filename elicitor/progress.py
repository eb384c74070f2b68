"""How a long job reports its progress."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

#: Told the fraction of the work that is done. It may raise to stop the work.
Progress = Callable[[float], None]


def unwatched(fraction: float) -> None:
    """The progress of a job that nobody is watching."""


def tracked(steps: Collection[T], progress: Progress) -> Iterator[T]:
    """The `steps` of a job in turn, telling `progress` before each."""
    for done, step in enumerate(steps):
        progress(done / len(steps))
        yield step


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    """For a step that takes the work from the fraction `start` to `stop`."""
    return lambda fraction: progress(start + fraction * (stop - start))

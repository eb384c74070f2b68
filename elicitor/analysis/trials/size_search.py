"""The search for the size of a trial."""

from bisect import bisect_left
from collections.abc import Callable

from elicitor.analysis.trials.design import MOST_PATIENTS


def first_size(reaches: Callable[[int], bool], start: int, most: int = MOST_PATIENTS) -> int | None:
    """The size at which `reaches` turns true, found by ever longer steps from `start`."""
    low, high, step = start - 1, start, 1
    while not reaches(high):
        if high == most:
            return None
        low, high, step = high, min(high + step, most), 4 * step
    while high == start and low and reaches(low):
        high = start = low
        low, step = max(low - step, 0), 4 * step
    return high - bisect_left(range(high - 1, low, -1), True, key=lambda size: not reaches(size))

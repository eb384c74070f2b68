"""Checking and pooling data, and the scale on which a proportion is written."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.likelihoods.proportions import Proportions
from elicitor.numerals import plain

_PERCENT = re.compile(r"%|\bper ?cent(age)?\b|\bpct\b")
_PER_SO_MANY = re.compile(r"(?:\bper|\bout of|\bin|/) ?1((?:[ ,.']?0){1,9})(?!\d)")


def require_data(value: object) -> Likelihood:
    if not isinstance(value, Likelihood):
        raise ElicitorError(
            f"The data must be such as Binomial(successes=15, trials=20), but are {value!r:.40}."
        )
    return value


def same_kind(one: Likelihood, other: Likelihood) -> bool:
    return type(one) is type(other) and one.scale == other.scale


def pooled(stages: Iterable[Likelihood]) -> Likelihood:
    """`stages` of data of one kind, such as those of two years, as one set.

    >>> el.pooled([el.Binomial(22, 29), el.Binomial(5, 10)]).describe()
    '27 successes in 39 trials'
    """

    def add(total: Likelihood, stage: Likelihood) -> Likelihood:
        if not same_kind(total, stage):
            raise ElicitorError("Only data of one kind, on one scale, can be pooled.")
        return total.plus(stage)

    if not (isinstance(stages, Iterable) and (listed := list(map(require_data, stages)))):
        raise ElicitorError(
            "Give a list of data to pool, such as [Binomial(3, 9), Binomial(5, 8)]."
        )
    return reduce(add, listed)


@lru_cache(maxsize=256)
def whole_of(limits: tuple[float, float], units: str = "") -> float | None:
    """The value that means "all" if a quantity with these limits is a proportion: 100 for a
    percentage. None where neither the limits nor the units say.
    """
    low, high = limits
    if low < 0:
        return None
    units = units.casefold()
    named = 0.0
    if _PERCENT.search(units):
        named = 100.0
    elif "‰" in units:
        named = 1000.0
    elif found := _PER_SO_MANY.search(units):
        named = 10.0 ** found[1].count("0")
    if named and high <= named:
        return named
    return 1.0 if high <= 1 else 100.0 if high == 100 else None


def with_whole(data: Likelihood, limits: tuple[float, float], units: str = "") -> Likelihood:
    """`data`, told whether the quantity is a proportion or a percentage, if they need to know."""
    if not isinstance(data, Proportions) or data.per is not None:
        return data
    low, high = limits
    whole = whole_of(limits, units)
    if whole is None and high < float("inf"):
        raise ElicitorError(
            f"These data are about a proportion, but the quantity runs from {plain(low, 6)} to "
            f"{plain(high, 6)}. Bound it by 0 and 1, or by 0 and 100, or say that it is a "
            "percentage: give it the units %, or give the data per=100."
        )
    return data if whole in (None, 1) else replace(data, per=whole)

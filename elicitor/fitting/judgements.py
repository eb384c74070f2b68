"""Stated probabilities in the one form that fitting uses, and the checks that answers share."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.result import Agreement
from elicitor.numerals import checked, exact

#: Far above any interview. It keeps a mistaken paste from taking minutes.
MOST_JUDGEMENTS = 1000
#: Beyond this size or its reciprocal, squares of ratios of values do not fit in a float.
_LARGEST = 1e60
#: Nearer to 0 or 1 than this, a probability is lost in rounding.
_LEAST_CHANCE = 1e-12

#: A range's ends, infinite where open, and the probability stated for it.
Statement = tuple[float, float, float]


class Judgements(NamedTuple):
    """Rising values inside the bounds, and the probability of lying below each."""

    values: Sequence[float]
    chances: Sequence[float]
    #: The same probabilities, in the form in which they were stated.
    statements: Sequence[Statement]
    assumptions: tuple[str, ...] = ()
    #: Probability at single values. `chances` are then shares of what is left.
    atoms: Mapping[float, float] = {}
    #: Limits that the answer is certain of, which take the place of the bounds.
    ends: Bounds | None = None
    #: Whether no more will be said, so that what is missing must be assumed.
    finished: bool = False

    @property
    def shares(self) -> list[float]:
        """The probability of each range that the values cut the axis into."""
        return [high - low for low, high in pairwise((0.0, *self.chances, 1.0))]

    @property
    def levels(self) -> set[float]:
        """The distinct probabilities that say something about where a curve passes."""
        return set(self.chances) - {0.0, 1.0}

    def agreements(self, prior: Prior, known: Sequence[float] = ()) -> tuple[Agreement, ...]:
        """`known` is the prior's CDF at the values, if a search has found it already."""
        below = dict(zip(self.values, known, strict=False))
        ends = [end for each in self.statements for end in each[:2] if math.isfinite(end)]
        if ends := [end for end in ends if end not in below]:
            below.update(zip(ends, prior.cdf(ends).tolist(), strict=True))
        atoms, agreements = prior.atoms, []
        for low, high, stated in self.statements:
            fitted = below.get(high, 1.0) - below.get(low, 0.0)
            agreements.append(
                Agreement(low, high, stated, nearest(stated, fitted, low, high, atoms))
            )
        return tuple(agreements)


def nearest(
    stated: float, fitted: float, low: float, high: float, atoms: Mapping[float, float]
) -> float:
    """A range's probability, `fitted` by the CDF, counting any of a point mass on either end.

    A point mass of 50% at 0 makes 0 both the 5% point and the median.
    """
    return min(max(stated, fitted - atoms.get(high, 0.0)), fitted + atoms.get(low, 0.0))


def outer_centres(values: Sequence[float], low: float, high: float) -> tuple[float, float]:
    """Where the outer ranges are taken to centre if a gap cuts them off, between these bounds."""
    first, last = values[0], values[-1]
    reach = (last - first) / 2
    return max(first - reach, (low + first) / 2), min(last + reach, (last + high) / 2)


def require_few(count: int, what: str) -> None:
    if count > MOST_JUDGEMENTS:
        raise ElicitorError(
            f"There are {count} {what}, but at most {MOST_JUDGEMENTS} can be fitted. Use fewer."
        )


def _out_of_range(value: float, name: str) -> ElicitorError:
    return ElicitorError(
        f"{name} ({exact(value)}) is too {'large' if abs(value) > 1 else 'small'} to fit. Sizes "
        f"run from {exact(1 / _LARGEST)} to {exact(_LARGEST)}, so use other units."
    )


def require_usable(bounds: Bounds) -> None:
    for bound in (bounds.lower, bounds.upper):
        if bound and not 1 / _LARGEST <= abs(bound) <= _LARGEST:
            raise _out_of_range(bound, "A bound")


def require_inside(value: float, name: str, bounds: Bounds, *, or_on: bool = False) -> None:
    low, high = bounds.limits
    if not 1 / _LARGEST <= abs(checked(value, f"The {name}")) <= _LARGEST and value != 0:
        raise _out_of_range(value, f"The {name}")
    if low < value < high or (or_on and low <= value <= high):
        return
    side, bound, inward = ("lower", low, "above") if value <= low else ("upper", high, "below")
    where = "on" if value == bound else "below" if value < low else "above"
    raise ElicitorError(
        f"The {name} ({exact(value)}) is {where} the {side} bound ({exact(bound)}). Nothing can "
        f"lie beyond a physical bound, so move the value {inward} {exact(bound)}, or change the "
        "bound."
    )


def require_rising(named: Sequence[tuple[str, float]]) -> None:
    for (first, low), (second, high) in pairwise(named):
        if high < low:
            raise ElicitorError(
                f"The {second} ({exact(high)}) must not be below the {first} ({exact(low)}): "
                "values must increase with their probabilities. Correct one of them."
            )


def require_probability(value: float, name: str, *, or_certain: bool = False) -> float:
    chance = checked(value, name)
    if _LEAST_CHANCE <= chance <= 1 - _LEAST_CHANCE or (or_certain and chance in (0, 1)):
        return chance
    if 0 < chance < 1:
        raise ElicitorError(
            f"{name} is within {exact(_LEAST_CHANCE)} of certainty, which is too near to fit. "
            "Give a physical bound instead."
        )
    remedy = (
        "Give the chance that you would bet on, however small."
        if chance in (0, 1)
        else "As a number, write 5% as 0.05."
    )
    raise ElicitorError(
        f"{name} must be between 0% and 100%, but is {exact(100 * chance)}%. {remedy}"
    )


def require_positive(value: float, name: str) -> None:
    if value <= 0:
        raise ElicitorError(f"{name} must be above 0, but is {exact(value)}. Change it.")
    if not 1 / _LARGEST <= value <= _LARGEST:
        raise _out_of_range(value, name)


def cumulative(points: Sequence[tuple[float, float]], *assumptions: str) -> Judgements:
    """Judgements stated as (probability, value) pairs."""
    return Judgements(
        [value for _, value in points],
        [chance for chance, _ in points],
        [(-math.inf, value, chance) for chance, value in points],
        assumptions,
    )

"""Tanh-sinh quadrature over probability, which copes with spikes at a bound and heavy tails.

The nodes are fixed so that a prior can keep its quantiles at them, for any number of expectations.
SciPy's `tanhsinh` does not give its nodes, and takes several times as long for a single mean.
"""

import math
from collections.abc import Callable

import numpy as np
import scipy

from elicitor.distributions.tails import Floats

_STEP = 1 / 16
_T = np.arange(0.5, 80) * _STEP

#: Tail probabilities of the nodes on one side of the median, from near 0.5 down to 1e-99.
TAILS = 1 / (1 + np.exp(np.pi * np.sinh(_T)))
_HALF = _STEP * np.pi * np.cosh(_T) * TAILS * (1 - TAILS)
#: Weights of the nodes on both sides, in rising order of value.
WEIGHTS = np.concatenate([_HALF[::-1], _HALF]) / (2 * _HALF.sum())

#: Where nodes as slight as this still add to a moment, it is taken again over deeper ones.
_SLIGHT = 1e-20
_SCORE_STEP = 1 / 8
_DEEPEST_SCORE = 30


@np.errstate(all="ignore")
def moment(values: Floats, weights: Floats, order: int) -> float | None:
    """The mean (order 1) or root mean square (order 2), unless the farthest nodes add to it."""
    unit, terms = _terms(values, weights, order)
    sizes = np.abs(terms)
    if not sizes @ (weights < _SLIGHT) <= 1e-9 * sizes.sum() < math.inf:
        return None
    return float(unit * terms.sum() ** (1 / order))


@np.errstate(all="ignore")
def deep_moment(
    ppf: Callable[[Floats], Floats], isf: Callable[[Floats], Floats], centre: float, order: int
) -> float:
    """As `moment`, about `centre`, for tails that only just allow it. Infinite if it overflows."""
    scores = np.arange(_SCORE_STEP / 2, _DEEPEST_SCORE, _SCORE_STEP)
    chances = scipy.special.ndtr(-scores)
    values = np.array([ppf(chances), isf(chances)]) - centre
    weights = _SCORE_STEP * np.exp(-scores * scores / 2) / math.sqrt(math.tau)
    unit, terms = _terms(values, weights, order)
    if not np.isfinite(terms).all():
        return math.copysign(math.inf, values.flat[np.abs(values).argmax()])
    total = terms.sum()
    for side, last in zip(values, terms[:, -1], strict=True):
        if abs(last) > 1e-14 * np.abs(terms).sum():
            # Beyond the last node, the values are taken to go on as a power of the probability.
            growth = order * math.log(side[-1] / side[-2]) / math.log(chances[-2] / chances[-1])
            if growth >= 1:
                return math.copysign(math.inf, last)
            beyond = scipy.special.ndtr(-_DEEPEST_SCORE)
            total += last / weights[-1] * (chances[-1] / beyond) ** growth * beyond / (1 - growth)
    return float(unit * total ** (1 / order))


def _terms(values: Floats, weights: Floats, order: int) -> tuple[float, Floats]:
    """Each node's part in a moment, in a unit that keeps it from overflowing."""
    roots = values * weights ** (1 / order)
    unit = float(np.abs(roots).max()) or 1.0
    return unit, (roots / unit) ** order

"""Evenly spread points for integrating over curves, and the prior of a value at those points."""

import math
from functools import lru_cache

import numpy as np
import scipy

from elicitor.analysis.formulas.distribution import as_prior
from elicitor.analysis.formulas.ranges import End, Range
from elicitor.analysis.quantile_tables import cdf_table
from elicitor.distributions import Beta, Floats, Prior
from elicitor.distributions.tails import ABRUPT

POINTS = 16_384
_STRIDES = np.array([(1 + 5**0.5) / 2, *np.sqrt([2, 3, 7, 11, 13, 19])])
#: How far the points' distribution may stray, in the sds of a random sample.
_ROUGHNESS = 0.3


@lru_cache(maxsize=8)
def lattice(count: int) -> Floats:
    """Kronecker's points, a row for each coordinate. Each row has `count` equal steps of 0 to 1."""
    order = np.arange(count)
    ranks = (np.outer(_STRIDES, order + 0.5) % 1).argsort(axis=1).argsort(axis=1)
    return np.asarray((np.vstack([order, ranks]) + 0.5) / count)


@lru_cache(maxsize=32)
def even_quantiles(prior: Prior, count: int) -> Floats:
    """A bounded prior's quantiles at `count` equal steps of probability.

    Solving for each would take seconds for a pool, so they are read from a table of its CDF.
    """
    chances, parts = lattice(count)[0], prior.smooth_parts
    if isinstance(prior, Beta):
        return np.asarray(prior.ppf(chances))
    scores = np.linspace(-4.5, 4.5, max(min(count // 2, 2000) // len(parts), 15))
    own = np.concatenate([part.ppf(scipy.special.ndtr(scores)) for _, part in parts])
    values, below, _ = cdf_table(prior, np.append(own, [part.support for _, part in parts]))
    return np.asarray(np.interp(chances, np.maximum.accumulate(below), values))


def at_points(prior: Prior, coordinate: Floats) -> Floats:
    """The prior's quantiles at one row of the lattice."""
    return np.asarray(
        even_quantiles(prior, coordinate.size)[(coordinate * coordinate.size).astype(int)]
    )


def prior_of(values: Floats, weights: Floats | None, low: float, high: float) -> Prior:
    """The distribution of `values`, which lie from `low` to `high`."""
    weights = np.full(values.size, 1 / values.size) if weights is None else weights
    values = values.clip(low, high)
    mean = float(weights @ values)
    moments = mean, math.sqrt(weights @ (values - mean) ** 2)
    span = Range(End(low, ABRUPT), End(high, ABRUPT))
    return as_prior(values, weights, span, moments, _ROUGHNESS)


def quantiles_of(values: Floats, weights: Floats | None, chances: tuple[float, ...]) -> Floats:
    """A row for each chance, of the quantiles down each column of `values`."""
    if weights is not None:
        return np.quantile(values, chances, axis=0, weights=weights, method="inverted_cdf")
    ordered = np.sort(values, axis=0)
    below, share = np.divmod(np.array(chances) * len(values) - 0.5, 1)
    rows = below.astype(int)
    return np.asarray(ordered[rows] + share[:, None] * (ordered[rows + 1] - ordered[rows]))


def difference(first: Prior, second: Prior) -> Prior:
    """The prior of one bounded quantity minus an independent one."""
    one, other = lattice(POINTS)[:2]
    low, high = first.support[0] - second.support[1], first.support[1] - second.support[0]
    return prior_of(at_points(first, one) - at_points(second, other), None, low, high)

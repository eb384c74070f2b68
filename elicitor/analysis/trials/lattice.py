"""Equally likely pairs of values from two independent priors, spread evenly and not at random."""

from functools import cache, lru_cache

import numpy as np
import scipy
from numpy.typing import NDArray

from elicitor.distributions import Floats, PointMass, Prior

POINTS = 20_000
_TABLE = np.linspace(-4.1, 4.1, 401)


def pairs(first: Prior, second: Prior) -> tuple[Floats, Floats]:
    if isinstance(first, PointMass) and isinstance(second, PointMass):
        return np.array([first.value]), np.array([second.value])
    return _strata(first), _strata(second)[_golden_order()]


@cache
def _golden_order() -> NDArray[np.intp]:
    """Steps of the golden ratio leave no gaps or clusters in the square of two probabilities."""
    return ((np.arange(POINTS) + 0.5) * (5**0.5 - 1) / 2 % 1).argsort().argsort()


@lru_cache(maxsize=16)
def _scores(count: int) -> Floats:
    return scipy.special.ndtri((np.arange(count) + 0.5) / count)


def weights(prior: Prior) -> Floats:
    """The exact probability of each of `pairs`' first values, which rounding makes unequal."""
    sliced = _sliced(prior)
    shares = np.concatenate([np.full(count, weight / count) for weight, _, count in sliced])
    return np.asarray(shares / shares.sum())


@lru_cache(maxsize=8)
def _strata(prior: Prior) -> Floats:
    """The middles of equally likely slices, part by smooth part."""
    return np.concatenate([_slices(part, count) for _, part, count in _sliced(prior)])


def _sliced(prior: Prior) -> list[tuple[float, Prior, int]]:
    shares, parts = zip(*prior.smooth_parts, strict=True)
    counts = np.diff(np.round(np.cumsum([0, *shares]) * POINTS)).astype(int).tolist()
    return [each for each in zip(shares, parts, counts, strict=True) if each[2]]


def _slices(part: Prior, count: int) -> Floats:
    if count <= _TABLE.size:
        return part.ppf((np.arange(count) + 0.5) / count)
    # Quantiles are costly, and nearly straight against Normal scores.
    table = part.ppf(scipy.special.ndtr(_TABLE)).clip(-1e300, 1e300)
    return np.asarray(np.interp(_scores(count), _TABLE, table))

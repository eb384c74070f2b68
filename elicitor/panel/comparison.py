"""How far apart two priors are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from elicitor.distributions import Floats, Prior, parts_of
from elicitor.distributions.prior import require_prior
from elicitor.distributions.stack import Stack

_LEVELS = np.arange(1, 100) / 100
_OUTLINED = (0.05, 0.25, 0.5, 0.75, 0.95)
_GRID_POINTS = 600


class Outline(NamedTuple):
    """The 5%, 25%, 50%, 75% and 95% points."""

    low: float
    lower_quartile: float
    median: float
    upper_quartile: float
    high: float


@lru_cache(maxsize=4096)
def outline(prior: Prior) -> Outline:
    return Outline(*prior.ppf(_OUTLINED).tolist())


@lru_cache(maxsize=16)
def _percentiles(prior: Prior) -> tuple[Floats, Floats]:
    """Each percentile and each side of every point mass, and the probability up to there."""
    atoms = np.array(list(prior.atoms))
    values = np.concatenate([prior.ppf(_LEVELS), atoms, np.nextafter(atoms, -np.inf)])
    return values, prior.cdf(values)


def largest_gap(first: Prior, second: Prior) -> float:
    """The most that the priors `first` and `second` differ on the chance of lying below a value.

    It is sought at the percentiles of `first`, so it is at most 0.01 too small.

    >>> round(el.largest_gap(el.Uniform(0, 1), el.Uniform(0.2, 1.2)), 3)
    0.2
    """
    values, chances = _percentiles(require_prior(first))
    return float(np.abs(require_prior(second).cdf(values) - chances).max())


@np.errstate(all="ignore")
def compare_mixtures(first: Prior, others: Sequence[Prior]) -> list[tuple[Outline, float]]:
    """The outline of each of `others`, and its `largest_gap` from `first`.

    They are mixtures of much the same components, so each component is evaluated only once, on
    a shared grid. A mixture whose interpolated quantiles do not settle is solved by itself.
    """
    places: dict[Prior, int] = {}
    mixtures = [*others, first]
    rows = [[(places.setdefault(p, len(places)), w) for w, p in parts_of(m)] for m in mixtures]
    weights = np.zeros((len(mixtures), len(places)))
    for row, shares in zip(weights, rows, strict=True):
        for place, share in shares:
            row[place] += share

    stack = Stack(list(places))

    def chances(values: Floats) -> Floats:
        return np.asarray(weights @ stack.values("cdf", values))

    levels = np.linspace(0.001, 0.999, max(_GRID_POINTS // len(places), 3))
    atoms = np.array([value for part in places for value in part.atoms])
    jumps = np.concatenate([atoms, np.nextafter(atoms, -np.inf)])
    grid = np.concatenate([jumps, *stack.quantiles("ppf", levels)])
    table = chances(grid)
    rounds = []
    for _ in range(3):
        order = grid.argsort()
        percentiles = np.interp(_LEVELS, table[-1, order], grid[order])
        rounds.append(
            np.array([np.interp(_OUTLINED, row[order], grid[order]) for row in table[:-1]])
        )
        if len(rounds) < 3:
            added = np.append(rounds[-1], percentiles)
            grid, table = np.append(grid, added), np.hstack([table, chances(added)])
    there = chances(np.append(percentiles, jumps))
    gaps = np.abs(there[:-1] - there[-1]).max(axis=1)
    settled = np.isclose(rounds[-1], rounds[-2], rtol=1e-4, atol=0).all(axis=1)
    return [
        (Outline(*points) if quick else outline(other), gap)
        for other, points, quick, gap in zip(
            others, rounds[-1].tolist(), settled, gaps.tolist(), strict=True
        )
    ]

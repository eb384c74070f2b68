"""Solving a CDF for many probabilities at once: `newton` if it is smooth, and otherwise `invert`.

SciPy's two solvers for arrays do not serve. `optimize.newton` keeps to no bracket, so it strays at
a gap or far into a tail, and `elementwise.find_root` takes three to ten times as long.
"""

import math
from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import NDArray

from elicitor.distributions.prior import Floats

#: A call of a CDF costs about as much again as this many points do.
_POINTS_A_CALL = 20
#: Where to look around a straight line's crossing, for a bracket that has not yet shrunk.
_CLOSE = np.array([-3, -0.4, -0.05, 0.05, 0.4, 3])
_LARGEST = 1e300
#: A smooth CDF settles in fewer, and after that `invert` is the quicker.
_SMOOTH_STEPS = 7
_EITHER_SIDE = np.array([[-1e-12], [1e-12]])

Rows = NDArray[np.intp]


def newton(
    excess: Callable[[Floats, Rows], tuple[Floats, Floats]],
    start: Floats,
    low: Floats,
    high: Floats,
    tolerance: float,
    steps: int = 60,
) -> Floats:
    """The root in each [low, high] of a rising function. An infinite `start` stays as it is.

    `excess` gets the points that are still open and their rows, and gives the function and its
    slope there. A step that would leave the bracket halves it instead. A point is settled by a step
    shorter than `tolerance`, which leaves a far smaller error.
    """
    roots, rows = start.copy(), np.flatnonzero(np.isfinite(start))
    x, low, high = start[rows], low[rows], high[rows]
    for _ in range(steps):
        if not rows.size:
            break
        miss, slope = excess(x, rows)
        low, high = np.where(miss < 0, x, low), np.where(miss > 0, x, high)
        stepped = x - miss / np.maximum(slope, 1e-300)
        going = np.abs(stepped - x) > tolerance
        if np.count_nonzero(inside := (stepped >= low) & (stepped <= high)) < rows.size:
            stepped = np.where(inside, stepped, (low + high) / 2)
            # Halving gains far fewer digits than a step of the same length.
            going = np.where(inside, going, high - low > tolerance / 1e4)
        roots[rows] = x = stepped
        if np.count_nonzero(going) < rows.size:
            rows, x, low, high = rows[going], x[going], low[going], high[going]
    return roots


def smooth_quantiles(
    chance: Callable[[Floats], Floats],
    sign: int,
    logpdf: Callable[[Floats], Floats],
    p: Floats,
    around: Floats,
) -> Floats:
    """Where a CDF, or with a `sign` of -1 a survival function, is each `p`: to 12 digits, or NaN.

    `around` are values that enclose the answers. `newton` works on Normal scores, where tails are
    nearly straight, and needs a fifth of the points that `invert` does. It cannot settle in a gap.
    """

    def scores(chances: Floats) -> Floats:
        return sign * np.minimum(np.maximum(scipy.special.ndtri(chances), -39), 39)

    if not (grid := np.sort(around[np.isfinite(around)])).size:
        return np.full(p.size, np.nan)
    grid = grid[np.linspace(0, grid.size - 1, 4 + p.size).round().astype(int)]
    heights, wanted = scores(chance(grid)), scores(p)
    cell = np.searchsorted(heights[1:-1], wanted)
    low, width = grid[cell], grid[cell + 1] - grid[cell]

    def excess(share: Floats, rows: Rows) -> tuple[Floats, Floats]:
        x = low[rows] + width[rows] * share
        z = scores(chance(x))
        return z - wanted[rows], width[rows] * np.exp(logpdf(x) + z * z / 2) * math.tau**0.5

    start = np.fmin(np.fmax((wanted - heights[cell]) / np.diff(heights)[cell], 0), 1)
    x = low + width * newton(excess, start, np.zeros(p.size), np.ones(p.size), 1e-7, _SMOOTH_STEPS)
    sides = np.minimum(np.maximum(x + np.abs(x) * _EITHER_SIDE, grid[0]), grid[-1])
    before, after = sign * (chance(sides.ravel()).reshape(2, -1) - p)
    return np.where((before < 0) & (after > 0), x, np.nan)


def invert(rising: Callable[[Floats], Floats], target: Floats, low: Floats, high: Floats) -> Floats:
    """The least x in each [low, high] at which `rising` reaches `target`.

    Each round splits every open bracket evenly, and around where a straight line would cross: the
    more it has shrunk, the closer. Splitting on an arcsinh scale copes with many magnitudes.
    """
    unbounded = low
    if np.isinf(high).any():
        unbounded = np.where(np.isinf(high) & (target == rising(np.array([_LARGEST]))), high, low)
    low, high = np.clip(low, -_LARGEST, _LARGEST), np.clip(high, -_LARGEST, _LARGEST)
    found, places = high.copy(), np.arange(target.size)
    crossing, shrunk = np.full(target.size, 0.5), np.full(target.size, 0.3)
    straight = False
    for _ in range(200):
        if not (wide := high - low > 1e-13 * np.abs(high) + 1e-307).all():
            places, low, high = places[wide], low[wide], high[wide]
            crossing, shrunk = crossing[wide], shrunk[wide]
        if not places.size:
            break
        rows = np.arange(places.size)
        even = 1 if straight else 2 + _POINTS_A_CALL // places.size
        splits = np.empty((places.size, even + 1 + _CLOSE.size))
        splits[:, : even + 1] = np.arange(even + 1) / even
        splits[:, even + 1 :] = np.fmin(np.fmax(crossing[:, None] + shrunk[:, None] * _CLOSE, 0), 1)
        splits.sort(axis=1)
        near, far = np.minimum(abs(low), abs(high)), np.maximum(abs(low), abs(high))
        unit = np.maximum(np.maximum(near, far * 1e-290), 1e-300)[:, None]
        start, stop = np.arcsinh(low[:, None] / unit), np.arcsinh(high[:, None] / unit)
        grid = unit * np.sinh(start + (stop - start) * splits)
        grid[:, 0], grid[:, -1] = low, high
        gaps = rising(grid.ravel()).reshape(grid.shape) - target[places, None]
        reached = gaps >= 0
        reached[:, -1] = True
        first = reached.argmax(axis=1)
        before = np.maximum(first - 1, 0)
        low, high = grid[rows, before], grid[rows, first]
        found[places] = high
        crossing = gaps[rows, before] / np.fmin(gaps[rows, before] - gaps[rows, first], -1e-300)
        kept = splits[rows, first] - splits[rows, before]
        # While the line finds every crossing, even splits would be wasted.
        straight = kept.max() < 0.03
        # Any closer, and rounding would decide which side a point falls on.
        shrunk = np.fmax(shrunk * kept, 5e-14 * np.abs(high) / (high - low))
    return np.where(np.isinf(unbounded), unbounded, found)

"""The sum of squares that a mixture minimises, and its derivatives.

Agreement leaves a mixture under-determined, so the residuals are, from the firmest down: the
stated probabilities and the logs of the ranges' ratios; any rise in the density away from its
peak; the curve between the judgements; and the distance from the start, without which a small
drag could send the search to a distant mixture that is just as good.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

import numpy as np
import scipy

from elicitor.distributions import Floats
from elicitor.fitting.axis import SearchAxis
from elicitor.fitting.mixtures.components import MIXABLE, Component
from elicitor.fitting.mixtures.interpolation import QuantileCurve
from elicitor.fitting.solver import minimise_with_jacobian

# What a unit of each fault costs before squaring, where a miss of the whole tolerance costs 1.
_RATIO_COST, _CURVE_COST, _RISE_COST, _RIDGE_COST = 2.2, 11.0, 30.0, 1.5
#: Each added component multiplies the costs of rises and of the ridge by this, so agreement wins.
_RELAXATION = 0.72
#: Beyond this distance from the curve, the cost grows as the cube.
_FAR = 0.045
#: The log density must fall by this much a Normal score, since a level stretch would ripple.
_FALL = 0.5
#: A rise's cost sets in over this width, and flattens past this many widths: corners and cliffs
#: both stall a search.
_ONSET, _CAP = 0.02, 15.0
#: MINPACK's tolerance is relative. This constant residual makes it absolute near a good fit.
_CONSTANT, _TOLERANCE = np.array([15.0]), 0.0009
#: A step that ends this low leaves too little to gain for another to show.
_NEAR_ENOUGH = _CONSTANT[0] ** 2 + 3.0
#: For differences. A smaller one is lost in the rounding of a very narrow component.
_STEP = 3e-3

#: The Normal scores at which humps are looked for, and the Normal density between them.
_GRID_STEP = 0.125
_GRID = np.arange(-24, 25) * _GRID_STEP
_GRID_DENSITY = np.exp(-((_GRID[1:] - _GRID_STEP / 2) ** 2) / 2)


class Candidate(NamedTuple):
    components: list[Component]
    #: Its CDF at each value of the curve.
    below: Floats


class Objective:
    """Built once for the judgements on an axis, then minimised from any number of starts."""

    def __init__(self, axis: SearchAxis, tolerance: float) -> None:
        self._cdf_of, self._tolerance = axis.kind.cdf_of, tolerance
        self.family = MIXABLE[axis.kind](axis.values, axis.chances)
        self.curve = curve = QuantileCurve(axis)
        low, high = axis.support
        # The CDF is found at both ends too, so that truncation needs little of its own.
        self._edges, self._truncated = np.array([low, *curve.values, high]), axis.truncated
        if axis.truncated:
            self._edges = self._edges.clip(low, high)
        self._count = self._edges.size
        self._stated = np.array([0, *(row + 1 for row in curve.stated), self._count - 1])
        self._through = np.array([0.0, *curve.chances, 1.0])
        self._between = np.ones(self._count)
        self._between[self._stated] = 0
        # Added to both sides of each ratio, so that an empty range has one.
        padding = [share / 20 or tolerance / 2 for share in axis.shares]
        self._padding = np.array(padding)
        self._shares = np.array([*map(add, axis.shares, padding)])

        self._statistics = np.ones((3, _GRID.size))
        self._statistics[1:] = self.family.statistics(np.interp(_GRID, curve.scores, curve.linked))
        sides = _sides_of_peak(curve)
        self._outwards, self._falls = sides / _ONSET, sides**4 * (_FALL * _GRID_STEP / _ONSET)
        # The deeper a valley in the judgements' own histogram, the less one in the prior matters.
        valley = _deepest_valley((low, *axis.values, high), axis.shares)
        self._full_rise_cost = _RISE_COST * _ONSET / (1 + (valley / 0.3) ** 2)

    def cdf(self, parameters: Sequence[float]) -> Floats:
        """One curve's CDF, in the form that a candidate has it."""
        below = self._cdf_of(self._edges, *parameters)
        return (below - below[0]) / (below[-1] - below[0]) if self._truncated else below

    def at_judgements(self, below: Floats) -> list[float]:
        chances: list[float] = below[self._stated[1:-1]].tolist()
        return chances

    def aim(self, size: int, other: Floats, share: float) -> None:
        """Prepare for `size` components, with the curve moved by `share` towards another CDF.

        Most of what that misses the judgements by is taken out of it first.
        """
        self._target = self._through
        if share > 0.01:
            gaps, stated = other - self._through, self._stated
            misses = np.interp(self._through, self._through[stated], gaps[stated])
            self._target = self._through + share * (gaps - 0.7 * misses)
        relaxed = _RELAXATION ** (size - 2)
        # More components can follow the curve more closely, but the largest may ignore it.
        curve_cost = _CURVE_COST * min(1.0, 8 * relaxed)
        firmness = min(0.7 * size - 0.4, 2.0) + 2 * share
        self._costs = np.where(self._between, curve_cost * firmness, 1 / self._tolerance)
        self._cubic_costs = self._between * (curve_cost / _FAR**2)
        self._rise_cost, self._ridge = self._full_rise_cost * relaxed, _RIDGE_COST * relaxed
        self._ridge_slopes = _ridge_slopes(size)

    def minimise(self, start: list[Component]) -> Candidate | None:
        """The best mixture near `start`, or None if the numbers there are out of range."""
        self._start = start
        self._least = math.inf
        self._best: Candidate | None = None
        minimise_with_jacobian(
            self._residuals,
            self._jacobian,
            3 * len(start),
            _TOLERANCE,
            lambda: self._least < _NEAR_ENOUGH,
        )
        return self._best

    def _curves(self, members: list[tuple[float, ...]]) -> Floats:
        """A row for each member: its CDF at the edges, then its density on the grid."""
        table = np.array(members)
        below = self._cdf_of(self._edges, table[:, :1], table[:, 1:2])
        return np.concatenate((below, np.exp(table[:, 2:].dot(self._statistics))), axis=1)

    def _residuals(self, point: Floats) -> Floats:
        """`point` has, for each component, its steps in log weight, centre and log spread."""
        steps, member, count = iter(point.tolist()), self.family.member, self._count
        self._components = components = [
            (weight * math.exp(gain), centre + spread * move, spread * math.exp(growth))
            for (weight, centre, spread), gain, move, growth in zip(
                self._start, steps, steps, steps, strict=True
            )
        ]
        self._each = self._curves([member(centre, spread) for _, centre, spread in components])
        mixed = np.array([weight for weight, _, _ in components]).dot(self._each)
        below = mixed[:count] - mixed[0] if self._truncated else mixed[:count]
        self._mass = below.item(-1)
        self._below = below = below / self._mass
        stated = below[self._stated]
        self._ranges = stated[1:] - stated[:-1] + self._padding

        self._density = mixed[count:] + 1e-300
        logs = np.log(self._density)
        self._rises = (logs[1:] - logs[:-1]) * self._outwards + self._falls
        self._capped = 1 + np.logaddexp(self._rises, 0.0) / _CAP
        gaps = below - self._target
        self._cubic = gaps * gaps * self._cubic_costs
        residuals = np.concatenate(
            (
                gaps * (self._costs + self._cubic),
                _RATIO_COST * np.log(self._ranges / self._shares),
                (self._rise_cost * _CAP) * np.log(self._capped),
                self._ridge * point,
                _CONSTANT,
            )
        )
        if (total := residuals.dot(residuals)) < self._least:
            self._least, self._best = total, Candidate(components, below)
        return residuals

    def _jacobian(self) -> Floats:
        """A row for each coordinate, at the point whose residuals were last found.

        The incomplete beta and gamma functions have no closed derivative in their shapes, so each
        component's curves are differenced, in one call. The rest is the chain rule.
        """
        member, count, each = self.family.member, self._count, self._each[:, None]
        nudged, scales = [], []
        for (weight, centre, spread), start in zip(self._components, self._start, strict=True):
            nudged += [
                member(centre + _STEP * start[2], spread),
                member(centre, spread * (1 + _STEP)),
            ]
            scales += [weight, weight / _STEP, weight / _STEP]
        changes = self._curves(nudged).reshape(len(each), 2, -1) - each
        mixed = np.concatenate((each, changes), axis=1).reshape(len(scales), -1)
        mixed *= np.array(scales)[:, None]
        below = mixed[:, :count] - mixed[:, :1] if self._truncated else mixed[:, :count]
        below = (below - below[:, -1:] * self._below) / self._mass
        stated = below.take(self._stated, axis=1)
        logs = mixed[:, count:] / self._density
        rising = scipy.special.expit(self._rises) / self._capped * self._outwards * self._rise_cost
        return np.concatenate(
            (
                below * (self._costs + 3 * self._cubic),
                (stated[:, 1:] - stated[:, :-1]) * (_RATIO_COST / self._ranges),
                (logs[:, 1:] - logs[:, :-1]) * rising,
                self._ridge_slopes,
            ),
            axis=1,
        )


@cache
def _ridge_slopes(size: int) -> Floats:
    return np.eye(3 * size, 3 * size + 1) * (_RIDGE_COST * _RELAXATION ** (size - 2))


def _sides_of_peak(curve: QuantileCurve) -> Floats:
    """For each step of the grid, -1 before the curve's peak and 1 after, easing across the top."""
    values = np.interp(_GRID, curve.scores, curve.values)
    widths = values[1:] - values[:-1]
    heights = np.where(widths > 0, _GRID_DENSITY / widths, 0.0)
    weights = (heights / heights.max()) ** 3
    totals = weights.cumsum()
    return np.asarray((2 * totals - weights) / totals[-1] - 1)


def _deepest_valley(edges: Sequence[float], shares: Sequence[float]) -> float:
    """The most that the log of a histogram's bar lies below the greatest on each side of it."""
    bars = zip(shares, pairwise(edges), strict=True)
    heights = [math.log(share / (high - low) + 1e-300) for share, (low, high) in bars]
    left, right = accumulate(heights, max), reversed([*accumulate(reversed(heights), max)])
    return max(min(a, b) - height for a, b, height in zip(left, right, heights, strict=True))

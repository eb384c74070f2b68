"""A prior's values at Normal scores, for a caller that needs very many of them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import scipy

from elicitor.distributions.families.normal import Normal
from elicitor.distributions.integration_scale import IntegrationScale, at_scores
from elicitor.distributions.inversion import Rows, newton
from elicitor.distributions.prior import Floats, Prior

#: Normal scores that are tabulated, to start each search near its end.
SCORES = 3 * np.sinh(np.linspace(-2.6, 2.6, 81))
#: Those of each part reach as far as a prior's nodes do.
_PART_SCORES = 1.1 * SCORES[::2]
#: So few quantiles are not worth a table.
_FEW = 10


class ScoreTable:
    """Its knots follow each of the prior's parts, so they close in on any valley between two."""

    def __init__(self, prior: Prior) -> None:
        self.prior = prior
        self._parts = [part for _, part in prior.smooth_parts]
        mixed = len(self._parts) > 1 and not prior.atoms
        self._curves = [part for part in self._parts if mixed and part.support == prior.support]

    @property
    def corners(self) -> Floats:
        """The scores at which the density may jump, or have a gap."""
        ends = {end for part in self._parts for end in part.support} - set(self.prior.support)
        return self._scores(np.array(sorted(ends))) if ends else np.array([])

    @cached_property
    def _table(self) -> tuple[IntegrationScale, Floats, Floats]:
        values = np.sort([at_scores(part, _PART_SCORES) for part in self._curves], axis=None)
        link = scale_of(self.prior.support, values)
        line, scores = link.to_line(values), self._scores(values)
        finite = np.isfinite(line) & np.isfinite(scores)
        return link, line[finite], np.maximum.accumulate(scores[finite])

    @property
    def knots(self) -> Floats:
        """Rising scores between which the values change gently. A single curve needs none."""
        return np.unique(self._table[2]) if self._curves else np.array([])

    def quantiles(self, p: Floats, upper: bool) -> Floats:
        """The prior's `ppf`, or with `upper` its `isf`."""
        if p.size > _FEW and self._curves:
            return self.at(scipy.special.ndtri(p) * (-1 if upper else 1))
        return self.prior.isf(p) if upper else self.prior.ppf(p)

    def at(self, scores: Floats) -> Floats:
        """As `at_scores`, but several times as quick for a mixture."""
        if not self._curves or not self._table[2].size:
            return at_scores(self.prior, scores)
        link, line, knots = self._table
        inside = (scores > knots[0]) & (scores < knots[-1])
        values, wanted = np.empty_like(scores), scores[inside]

        def excess(y: Floats, rows: Rows) -> tuple[Floats, Floats]:
            x, slope = link.from_line(y)
            z = self._scores(x, wanted[rows] > 0)
            logs = self.prior.logpdf(x) - Normal.logpdf_of(z, 0, 1)
            return z - wanted[rows], np.exp(logs) * slope

        values[inside] = link.from_line(between_knots(excess, wanted, knots, line))[0]
        values[~inside] = at_scores(self.prior, scores[~inside])
        return values

    def _scores(self, x: Floats, high: np.typing.NDArray[np.bool_] | None = None) -> Floats:
        """Each is found from its nearer tail, which `high` may say in advance."""
        high = self.prior.cdf(x) > 0.5 if high is None else high
        scores = np.empty_like(x)
        for side, tail, sign in ((high, self.prior.sf, -1), (~high, self.prior.cdf, 1)):
            if side.any():
                scores[side] = sign * scipy.special.ndtri(tail(x[side]))
        return scores


def scale_of(support: tuple[float, float], values: Floats) -> IntegrationScale:
    """One on which these rising quantiles are nearly linear in their scores."""
    middle, step = values.size // 2, values.size // 20
    return IntegrationScale(
        *support, values[middle], values[middle + step] - values[middle - step] or 1.0
    )


def between_knots(
    excess: Callable[[Floats, Rows], tuple[Floats, Floats]],
    wanted: Floats,
    heights: Floats,
    knots: Floats,
) -> Floats:
    """As `newton`, for a function with these `heights` at its `knots`.

    Each root is as precise as its two knots are close.
    """
    cell, share = locate(heights, wanted)
    start, width = knots[cell], knots[cell + 1] - knots[cell]

    def in_cell(position: Floats, rows: Rows) -> tuple[Floats, Floats]:
        miss, slope = excess(start[rows] + position * width[rows], rows)
        return miss, slope * width[rows]

    return start + width * newton(in_cell, share, np.zeros_like(share), np.ones_like(share), 1e-6)


def locate(heights: Floats, wanted: Floats) -> tuple[Rows, Floats]:
    """The last of the rising `heights` below each of those `wanted`, and how far on that lies."""
    cell = heights[1:-1].searchsorted(wanted)
    return cell, (wanted - heights[cell]) / (heights[cell + 1] - heights[cell])

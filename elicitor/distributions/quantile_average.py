"""The prior whose quantiles are the weighted means of other priors' quantiles."""

import math
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import scipy

from elicitor.distributions.families.normal import Normal
from elicitor.distributions.integration_scale import IntegrationScale
from elicitor.distributions.inversion import Rows
from elicitor.distributions.panels import finest_edges
from elicitor.distributions.pool import Pool
from elicitor.distributions.prior import Floats, Parts
from elicitor.distributions.score_table import SCORES, ScoreTable, between_knots, locate, scale_of
from elicitor.distributions.tails import Tail, Tails
from elicitor.distributions.truncated import Truncated

#: Between scores as close as this, one component crosses a gap while the others stand still.
_STANDSTILL = 1e-9
#: A corner has a knot this far to either side, in score.
_BESIDE = 1e-12
#: Beyond this score, a corner or a valley is too slight to spoil a quadrature.
_FARTHEST_CUT = 5
#: A valley is where the values move this many times as fast as they do on either side.
_VALLEY = 1.5


class _Table(NamedTuple):
    """At rising knots, between which every component is smooth."""

    scores: Floats
    #: A row of quantiles for each component.
    own: Floats
    values: Floats
    link: IntegrationScale
    #: The values on that scale.
    line: Floats


class _Stretch(Truncated, frozen=True, kw_only=True, tag=True):
    """A smooth part of a quantile average. The scores of its ends are known, and slow to find."""

    scores: tuple[float, float]

    @cached_property
    def _ends(self) -> tuple[list[float], list[float]]:
        scores = np.array(self.scores)
        return scipy.special.ndtr(scores).tolist(), scipy.special.ndtr(-scores).tolist()

    @property
    def smooth_parts(self) -> Parts:
        return ((1.0, self),)


class QuantileAverage(Pool, frozen=True, tag="quantile-average"):
    """The prior whose quantiles are the means of those of the `components`.

    The `weights` sum to 1.

    >>> float(el.QuantileAverage([el.Uniform(0, 2), el.Normal(5, 1)], [0.5, 0.5]).ppf(0.5))
    3.0
    """

    title = "Quantile average"

    @cached_property
    def support(self) -> tuple[float, float]:
        low, high = (
            math.fsum(weight * prior.support[side] for weight, prior in self.terms)
            for side in (0, 1)
        )
        # Rounding must not carry the average past a bound that all share.
        lows, highs = zip(*(prior.support for _, prior in self.terms), strict=True)
        return min(max(low, min(lows)), max(lows)), max(min(high, max(highs)), min(highs))

    @property
    def tails(self) -> Tails:
        def averaged(side: int) -> Tail:
            # The quantile that lies farthest out, or farthest from a finite end, prevails.
            unbounded = [(w, p.tails[side]) for w, p in self.terms if math.isinf(p.support[side])]
            if not unbounded:
                return max(prior.tails[side] for _, prior in self.terms)
            heaviest = min(tail for _, tail in unbounded)
            if heaviest.level != 1 or not 0 < heaviest.rate < math.inf:
                return heaviest
            alike = [(w, tail.rate) for w, tail in unbounded if tail.is_like(heaviest)]
            return heaviest.scaled(
                sum(w * (heaviest.rate / rate) ** (1 / heaviest.shape) for w, rate in alike)
            )

        return averaged(0), averaged(1)

    @property
    def mean(self) -> float:
        mean = sum(weight * prior.mean for weight, prior in self.terms)
        return math.inf if math.isnan(mean) else mean

    def _ppf(self, p: Floats) -> Floats:
        return self._quantiles(p, upper=False)

    def _isf(self, p: Floats) -> Floats:
        return self._quantiles(p, upper=True)

    def _quantiles(self, p: Floats, upper: bool) -> Floats:
        pairs = zip(self._weights, self._readers, strict=True)
        return np.asarray(sum(weight * each.quantiles(p, upper) for weight, each in pairs))

    def _cdf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(self._solve(x)[0])

    def _sf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(-self._solve(x)[0])

    def _logpdf(self, x: Floats) -> Floats:
        return self._solve(x)[1]

    @cached_property
    def smooth_parts(self) -> Parts:
        """It is cut at its components' corners, and in each deep valley."""
        if not any(prior.smooth_parts[1:] for _, prior in self.terms):
            return ((1.0, self),)
        table = self._table
        inner = np.flatnonzero(abs(table.scores) < _FARTHEST_CUT)
        scores, values = table.scores[inner], table.values[inner]
        valleys = _valleys(np.diff(table.line[inner]) / np.diff(scores))
        cuts = np.union1d(valleys, np.flatnonzero(np.isin(scores, self._corners)))
        if not cuts.size:
            return ((1.0, self),)
        ends = [(-math.inf, None), *zip(scores[cuts], values[cuts], strict=True), (math.inf, None)]
        parts = [
            _Stretch(self, low, high, scores=(start, stop))
            for (start, low), (stop, high) in pairwise(ends)
            if stop - start > _STANDSTILL
        ]
        total = math.fsum(part.mass for part in parts)
        return tuple((part.mass / total, part) for part in parts)

    @cached_property
    def _readers(self) -> list[ScoreTable]:
        return [ScoreTable(prior) for _, prior in self.terms]

    @cached_property
    def _weights(self) -> Floats:
        return np.array([weight for weight, _ in self.terms])

    @cached_property
    def _corners(self) -> Floats:
        corners = np.concatenate([each.corners for each in self._readers])
        corners = corners[abs(corners) < SCORES[-1]]
        return np.append(corners - _BESIDE, corners + _BESIDE)

    def _own(self, scores: Floats) -> Floats:
        return np.array([each.at(scores) for each in self._readers])

    def _log_spreads(self, own: Floats) -> Floats:
        """The log of what each component's quantiles add to the reciprocal of the density."""
        logs = np.empty_like(own)
        for row, (weight, prior) in enumerate(self.terms):
            logs[row] = math.log(weight) - prior.logpdf(own[row])
            # A quantile that has reached a bound or a point mass adds nothing.
            for end in (*prior.support, *prior.atoms):
                logs[row, own[row] == end] = -math.inf
        return logs

    @cached_property
    def _table(self) -> _Table:
        with np.errstate(all="ignore"):
            wanted = [SCORES, *(knots for each in self._readers if (knots := each.knots).size)]
            places = np.unique(np.concatenate(wanted).clip(*SCORES[[0, -1]]))
            scores = np.union1d(finest_edges(wanted, places), self._corners)
            own = np.maximum.accumulate(self._own(scores), axis=1)
            values = self._weights @ own
            link = scale_of(self.support, np.interp(SCORES, scores, values))
            line = link.to_line(values)
        finite = np.flatnonzero(np.isfinite(line))
        kept = finite[np.unique(np.maximum.accumulate(line[finite]), return_index=True)[1]]
        return _Table(scores[kept], own[:, kept], values[kept], link, line[kept])

    def _solve(self, x: Floats) -> tuple[Floats, Floats]:
        """Each value's Normal score and log density."""
        table = self._table
        target = table.link.to_line(x)
        scores = np.interp(target, table.line, table.scores, left=-math.inf, right=math.inf)
        logs, inside = np.full_like(x, -math.inf), np.isfinite(scores)
        cell, share = locate(table.values, x[inside])
        low, high = table.own[:, cell], table.own[:, cell + 1]
        # No score tells how far across a gap a value lies, but the value itself does.
        own, moving = low + share * (high - low), np.diff(table.scores)[cell] > _STANDSTILL
        rows = np.flatnonzero(inside)[moving]
        scores[rows], own[:, moving] = self._search(x[rows])
        logs[inside] = -np.logaddexp.reduce(self._log_spreads(own.clip(low, high)))
        return scores, logs

    def _search(self, x: Floats) -> tuple[Floats, Floats]:
        """The scores of values that are in no gap, and the components' quantiles there."""
        table, weights = self._table, self._weights
        target = table.link.to_line(x)
        own = np.empty((weights.size, x.size))

        def excess(z: Floats, rows: Rows) -> tuple[Floats, Floats]:
            near = self._own(z)
            values, spreads = weights @ near, self._log_spreads(near)
            total, y = np.logaddexp.reduce(spreads), table.link.to_line(values)
            # Each component takes its share of the step that remains.
            steps = (x[rows] - values) * np.exp(spreads - total) / weights[:, None]
            own[:, rows] = near + np.where(np.isfinite(steps), steps, 0)
            slope = np.exp(Normal.logpdf_of(z, 0, 1) + total) / table.link.from_line(y)[1]
            return y - target[rows], slope

        return between_knots(excess, target, table.line, table.scores), own


def _valleys(speeds: Floats) -> Rows:
    """The places where `speeds` has a peak, far above its least on either side."""
    before, after = np.minimum.accumulate(speeds), np.minimum.accumulate(speeds[::-1])[::-1]
    peaks = (speeds >= np.roll(speeds, 1)) & (speeds > np.roll(speeds, -1))
    return np.flatnonzero(peaks & (speeds > _VALLEY * np.maximum(before, after)))

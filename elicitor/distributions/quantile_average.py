"""The prior whose quantiles are the weighted means of other priors' quantiles."""

import math
from functools import cached_property

import numpy as np
import scipy

from elicitor.distributions.families.normal import Normal
from elicitor.distributions.integration_scale import IntegrationScale, at_scores
from elicitor.distributions.inversion import Rows, newton
from elicitor.distributions.pool import Pool
from elicitor.distributions.prior import Floats
from elicitor.distributions.tails import Tail, Tails

#: Normal scores of the probabilities that are tabulated, to start each search near its end.
_SCORES = 3 * np.sinh(np.linspace(-2.6, 2.6, 81))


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
        return np.asarray(sum(weight * prior.ppf(p) for weight, prior in self.terms))

    def _isf(self, p: Floats) -> Floats:
        return np.asarray(sum(weight * prior.isf(p) for weight, prior in self.terms))

    def _cdf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(self._solve(x)[0])

    def _sf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(-self._solve(x)[0])

    def _logpdf(self, x: Floats) -> Floats:
        return self._solve(x)[1]

    def _at_scores(self, scores: Floats) -> tuple[Floats, Floats]:
        """The values at these Normal scores, and the log density there."""
        values, log_spread = np.zeros_like(scores), np.full_like(scores, -math.inf)
        for weight, prior in self.terms:
            own = at_scores(prior, scores)
            values += weight * own
            logs = prior.logpdf(own)
            # A quantile that has reached a bound or a point mass adds nothing to the spread.
            logs[np.isin(own, (*prior.support, *prior.atoms))] = math.inf
            log_spread = np.logaddexp(log_spread, math.log(weight) - logs)
        return values, -log_spread

    @cached_property
    def _table(self) -> tuple[IntegrationScale, Floats, Floats]:
        """A scale on which the values are nearly linear in the score, and both at the knots."""
        values = self._at_scores(_SCORES)[0]
        middle = _SCORES.size // 2
        link = IntegrationScale(
            *self.support, values[middle], values[middle + 4] - values[middle - 4] or 1.0
        )
        line = link.to_line(values)
        finite = np.isfinite(line)
        line, first = np.unique(np.maximum.accumulate(line[finite]), return_index=True)
        return link, line, _SCORES[finite][first]

    def _solve(self, x: Floats) -> tuple[Floats, Floats]:
        """Each value's Normal score and log density."""
        link, line, knots = self._table
        target = link.to_line(x)
        logs = np.full_like(x, -math.inf)

        def excess(z: Floats, rows: Rows) -> tuple[Floats, Floats]:
            values, there = self._at_scores(z)
            y = link.to_line(values)
            miss = y - target[rows]
            slope = np.exp(Normal.logpdf_of(z, 0, 1) - there) / link.from_line(y)[1]
            # No score gives a value that lies in a gap, and so its density stays 0.
            short = (abs(miss) > 1e-6 * slope) & (abs(values - x[rows]) > 1e-12 * abs(values))
            logs[rows] = np.where(short, logs[rows], there)
            return miss, slope

        start = np.interp(target, line, knots, left=-math.inf, right=math.inf)
        panel = np.searchsorted(line, target).clip(1, line.size - 1)
        return newton(excess, start, knots[panel - 1], knots[panel], 1e-8), logs

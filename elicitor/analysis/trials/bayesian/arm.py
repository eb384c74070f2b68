"""One arm of a trial: its posterior after every result at once, and the chances of its results."""

import math
from functools import cached_property

import numpy as np
import scipy

from elicitor.analysis.prediction.predictive import Prediction
from elicitor.distributions import Floats, PointMass, Prior, parts_of
from elicitor.likelihoods import Binomial, NormalData, Poisson
from elicitor.likelihoods.likelihood import Likelihood

#: The chance of results that are left out of a sum.
_NEGLECTED = 1e-10
#: Where a design prior allows more counts than this, those that are `_THIN` go in bins.
_MOST_COUNTS = 1000
_THIN = 2e-5
LARGEST_COUNT = 1e7
_SCORES = 6.0


def exp(logs: Floats) -> Floats:
    """Underflow is slow, both here and in the products that follow."""
    raised = np.maximum(logs, -200)
    return np.exp(raised, out=raised)


def shares(logs: Floats) -> Floats:
    """Each column's weights, from their logs up to a constant."""
    weights = exp(logs - logs.max(axis=0))
    return np.asarray(weights / weights.sum(axis=0))


class Arm:
    """A conjugate mixture `prior`, which may have point masses, and data like `planned`."""

    def __init__(self, prior: Prior, planned: Likelihood) -> None:
        self.prior, self.planned = prior, planned
        parts = sorted(parts_of(prior), key=lambda each: isinstance(each[1], PointMass))
        self._parts = [part for _, part in parts]
        self.atoms = np.array([part.value for _, part in parts if isinstance(part, PointMass)])
        self.curves = [part for _, part in parts if not isinstance(part, PointMass)]
        #: The two parameters of each curve.
        self.a, self.b = np.reshape(
            [[*each.parameters.values()] for each in self.curves], (-1, 2)
        ).T
        self.log_weights = np.log([weight for weight, _ in parts])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arm) and (self.prior, self.planned) == (other.prior, other.planned)

    def __hash__(self) -> int:
        return hash((self.prior, self.planned))

    @property
    def size(self) -> float:
        """The patients or the exposure, for counts."""
        assert isinstance(self.planned, Binomial | Poisson)
        data = self.planned
        return float(data.trials if isinstance(data, Binomial) else data.exposure)

    @property
    def error(self) -> float:
        """The standard error, for measurements."""
        assert isinstance(self.planned, NormalData)
        return self.planned.standard_error

    @cached_property
    def is_binomial(self) -> bool:
        return isinstance(self.planned, Binomial)

    def log_evidence(self, results: Floats) -> Floats:
        """A row for each component, curves first: its weight times its chance of each result."""
        rows = [_log_predictive(self.planned, part, results) for part in self._parts]
        return np.asarray(np.array(rows) + self.log_weights[:, None])

    def weights(self, results: Floats) -> Floats:
        """The posterior weights, in the order of `log_evidence`."""
        return shares(self.log_evidence(results))

    def posteriors(self, counts: Floats) -> tuple[Floats, Floats]:
        """The parameters of each curve, by row, after each count."""
        added = self.size - counts if self.is_binomial else np.full_like(counts, self.size)
        return self.a[:, None] + counts, self.b[:, None] + added

    def each_above(self, counts: Floats, value: float) -> Floats:
        """A row for each curve: its posterior chance of being above `value`, after each count."""
        a, b = self.posteriors(counts)
        if not self.is_binomial:
            return scipy.special.gammaincc(a, b * max(value, 0))
        if value < 0.5:
            return 1 - scipy.special.betainc(a, b, max(value, 0))
        return scipy.special.betainc(b, a, 1 - min(value, 1))

    def curves_above(self, counts: Floats, weights: Floats, value: float) -> Floats:
        """The same for all the curves together, given their posterior `weights`."""
        above = self.each_above(counts, value)
        return np.asarray((weights[: len(above)] * above).sum(axis=0))

    # The chances of results, given true values

    def counts_near(self, values: Floats) -> Floats:
        """Every count that can arise at any of these true values."""
        means = self.planned.result_mean(values)[:, None]
        reach = 7 * np.sqrt(means) + 12
        if self.is_binomial:
            low, high = np.clip([(means - reach).min(), (means + reach).max()], 0, self.size) // 1
            return np.arange(low, high + 1)
        ranges = np.hstack([(means - reach).clip(min=0) // 1, means + reach])
        return np.unique(np.concatenate([np.arange(*each) for each in ranges]))

    def chances(self, results: Floats, values: Floats) -> Floats:
        """A row for each true value: the chance of each count, or the density in errors."""
        with np.errstate(divide="ignore"):
            return exp(self.planned.result_logpdf(results, values[:, None]))

    def at_most(self, results: Floats, values: Floats) -> Floats:
        """Like `chances`, for the chance of each result or less. Results may be infinite."""
        if not self.planned.discrete:
            return self.planned.result_cdf(results, values[:, None])
        counts = self.counts_near(values)
        sums = np.zeros((values.size, counts.size + 1))
        self.chances(counts, values).cumsum(axis=1, out=sums[:, 1:])
        return sums[:, counts.searchsorted(results, "right")]

    # The chances of results, given a design prior

    def predicted(self, design: Prior, results: Floats) -> Floats:
        """The chance of each result or less."""
        total = np.zeros(results.shape)
        for weight, part in parts_of(design):
            total += weight * self._predicted(part, results)
        return total

    def _predicted(self, part: Prior, results: Floats) -> Floats:
        planned = self.planned
        if isinstance(part, PointMass):
            return np.asarray(self.at_most(results, np.array([part.value]))[0])
        if self.is_binomial and not self.size:
            return (results >= 0).astype(float)
        if not (form := planned.conjugate_predictive(part)):
            return np.asarray(Prediction(part, planned).cdf(results.clip(-1e300, 1e300)))
        if self.is_binomial:
            counts = np.arange(self.size + 1.0)
            sums = np.append(0, exp(form.logpdf(counts)).cumsum())
            return sums[counts.searchsorted(results, "right")]
        assert form.cdf
        if not planned.discrete:
            return form.cdf(results)
        return np.where(results < 0, 0, form.cdf(results.clip(0, 1e15)))

    def predictive(self, design: Prior, points: int) -> tuple[Floats, Floats]:
        """Results and their chances. Measurements get about so many `points` a component."""
        if self.is_binomial:
            results = np.arange(self.size + 1.0)
            edges = results[:-1]
        elif self.planned.discrete:
            return self._count_bins(design)
        else:
            parts = parts_of(design)
            scores = np.linspace(-_SCORES, _SCORES, max(points // math.isqrt(len(parts)), 100))
            levels = scipy.special.ndtr(scores)
            ends = np.unique([part.ppf(levels) + self.error * scores for _, part in parts])
            results, edges = (ends[1:] + ends[:-1]) / 2, ends[1:-1]
        chances = np.diff(self.predicted(design, edges), prepend=0, append=1)
        kept = chances > _NEGLECTED / chances.size
        return results[kept], chances[kept]

    def _count_bins(self, design: Prior) -> tuple[Floats, Floats]:
        ends = [(part.ppf(_NEGLECTED), part.isf(_NEGLECTED)) for _, part in parts_of(design)]
        low, high = (np.array([np.min(ends), np.max(ends)]) * self.size).clip(max=LARGEST_COUNT)
        low, high = max(low - 7 * low**0.5 - 12, 0) // 1, (high + 7 * high**0.5 + 12) // 1
        if high - low <= _MOST_COUNTS:
            counts = np.arange(low, high + 1)
            return counts, np.diff(self.predicted(design, counts[:-1]), prepend=0, append=1)
        tops = np.unique(np.geomspace(low + 1, high + 1, 400).round()) - 1
        widths = np.diff(tops, prepend=low - 1)
        dense = np.diff(self.predicted(design, tops), prepend=0) > _THIN * widths
        likely = [np.arange(top - width, top) + 1 for top, width in np.c_[tops, widths][dense]]
        tops = np.unique(np.concatenate([tops, *likely]))
        widths = np.diff(tops, prepend=low - 1)
        chances = np.diff(self.predicted(design, tops[:-1]), prepend=0, append=1).clip(min=0)
        # The thin ranges are joined into a few of about equal chance, each at its middle.
        thin = np.where((widths > 1) | (chances < _THIN / 100), chances, 0)
        steps = thin.cumsum() // (1e-9 + thin.sum() / (16 + 200 * thin.sum()))
        own = (thin == 0) & (chances > 0)
        groups = (own | np.roll(own, 1) | (np.diff(steps, prepend=0) > 0)).cumsum()
        totals = np.bincount(groups, chances)
        logs = np.bincount(groups, chances * np.log1p(tops - (widths - 1) / 2))[totals > 0]
        counts, places = np.unique(np.expm1(logs / totals[totals > 0]).round(), return_inverse=True)
        return counts, np.bincount(places, totals[totals > 0]).astype(float)


def _log_predictive(planned: Likelihood, part: Prior, results: Floats) -> Floats:
    if form := planned.conjugate_predictive(part):
        return form.logpdf(results)
    with np.errstate(divide="ignore"):
        return planned.result_logpdf(results, np.array(part.mean))

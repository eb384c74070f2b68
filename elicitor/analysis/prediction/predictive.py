"""The results that a prior predicts, before any data are seen."""

import math
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from elicitor.analysis.prediction.nodes import nodes_between, prior_edges
from elicitor.analysis.scales import divided, transformed
from elicitor.distributions import Floats, Prior, parts_of
from elicitor.distributions.inversion import invert
from elicitor.distributions.prior import as_floats, require_prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods import predictable
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.numerals import plain, positive

_MOST_SHARED_CELLS = 300
#: A short table costs less than finding where it could stop.
_SHORT_TABLE, _LONGEST_TABLE = 150, 1500
_ROWS_AT_ONCE = 16
_HALVINGS = 0.5 ** np.arange(13)


class Prediction:
    """The prior predictive distribution of the result of as much data as `data`.

    Values and probabilities may be arrays.
    """

    def __init__(self, prior: Prior, data: Likelihood, size: float = 1) -> None:
        self.data, self.size = data, size
        self.counted = data.discrete
        self._prior = prior

    @cached_property
    def _edges(self) -> Floats:
        return prior_edges(self._prior)

    def _stabilised(self, x: Floats) -> Floats:
        return self.data.stabilised(x.clip(*self.data.domain))

    @cached_property
    def landmarks(self) -> Floats:
        """Rising places on the stabilised scale, between which the prior is smooth."""
        places = self._stabilised(np.union1d(self._edges, list(self._prior.atoms)))
        return places[np.isfinite(places)]

    @property
    def mean(self) -> float:
        """Infinite where the mean does not exist."""
        # A result's mean is in proportion to the quantity or, for a waiting time, its reciprocal.
        at_one, at_two = self.data.result_mean(np.array([1.0, 2.0])).tolist()
        seen = transformed(self._prior, "reciprocal") if at_two < at_one else self._prior
        return float(at_one * seen.mean)

    @overload
    def cdf(self, y: float) -> float: ...
    @overload
    def cdf(self, y: ArrayLike) -> Floats: ...
    def cdf(self, y: ArrayLike) -> float | Floats:
        """The probability of a result of at most `y`."""
        results = _numbers(y)
        with np.errstate(all="ignore"):
            return self._cdf(results.ravel()).reshape(results.shape)[()]

    def pmf(self, count: ArrayLike) -> float | Floats:
        """The probability of exactly `count` successes or events."""
        counts = _numbers(count)
        if not self.counted:
            raise ElicitorError("Only a count has a probability of its own. Use cdf for a range.")
        upto, before = self.cdf(np.array([counts, counts - 1]))
        return np.where(counts == np.floor(counts), np.maximum(upto - before, 0), 0.0)[()]

    def logpdf(self, y: Floats) -> Floats:
        """As the likelihood's `result_logpdf`, for a flat array of possible results."""
        # Without shared points, each result needs its own, and all against all would be slow.
        blocks = 1 if self._shared_nodes else math.ceil(y.size / _ROWS_AT_ONCE)
        return np.concatenate([self._logpdf(block) for block in np.array_split(y, blocks)])

    def _logpdf(self, y: Floats) -> Floats:
        values, weights = self._nodes_near(self.data.stabilised_result(y))
        logs = np.fmax(self.data.result_logpdf(y[:, None], values) + np.log(weights), -1e300)
        top = logs.max(axis=1, keepdims=True)
        return np.asarray(top[:, 0] + np.log(np.exp(np.maximum(logs - top, -500)).sum(axis=1)))

    def ppf(self, p: ArrayLike) -> Floats:
        """The least result that has cumulative probability `p`."""
        chances = _numbers(p)
        flat = chances.ravel()
        tails = np.minimum(flat, 1 - flat) / 2
        if (tails <= 0).any():
            raise ElicitorError("A probability must be between 0 and 1. Write 5% as 0.05.")
        # Allow for rounding where a level falls exactly on a step, as 0.5 often does.
        levels = flat - 1e-8 * tails * self.counted
        with np.errstate(all="ignore"):
            if self._table.size:
                results = self._table[:-1].searchsorted(levels).astype(float)
            else:
                low, high = (
                    np.full_like(flat, end) for end in self._range(tails.min(initial=0.25))
                )
                results = invert(self._cdf, levels, low, high)
        results = np.floor(results) if self.counted else results
        return np.where(results < 1e299, results, math.inf).reshape(chances.shape)[()]

    def _range(self, tail: float) -> tuple[float, float]:
        """Results that leave no more than twice `tail` beyond each."""
        data = self.data
        ends = np.array([(part.ppf(tail), part.isf(tail)) for _, part in parts_of(self._prior)])
        ends = self._stabilised(np.array([ends.min(), ends.max()])) + data.offsets[[0, -1]]
        low, high = np.sort(data.result_mean(data.unstabilised(ends)))
        return (math.floor(min(low, 1e300)), high + 1) if self.counted else (low, high)

    def _cdf(self, y: Floats) -> Floats:
        low, high = self.data.results
        if self.counted:
            y = np.floor(y)
        result = (y >= high).astype(float)
        inside = (y >= low if self.counted else y > low) & (y < high)
        distinct, places = np.unique(y[inside], return_inverse=True)
        result[inside] = self._integrate(distinct)[places]
        return result

    def _integrate(self, y: Floats) -> Floats:
        if self._table.size:
            return np.asarray(self._table[y.clip(max=self._table.size - 1).astype(int)])
        data = self.data
        steps = data.stabilised_result(y)
        values, weights = self._nodes_near(steps)
        distance = data.stabilised(values) - steps[:, None]
        chances = ((distance < 0) == data.rising).astype(float)
        rows, columns = np.nonzero(np.abs(distance) < data.offsets[-1])
        chances[rows, columns] = data.result_cdf(y[rows], values[columns])
        return np.asarray(chances @ weights).clip(0, 1)

    @cached_property
    def _table(self) -> Floats:
        """The CDF at every count that can occur, if they are few. Summing is then far quicker."""
        data = self.data
        if not self.counted:
            return np.array([])
        most = data.results[1]
        top = most if most <= _SHORT_TABLE else self._range(1e-13)[1]
        if top > _LONGEST_TABLE:
            return np.array([])
        counts = np.arange(min(top, most) // 1 + 1)
        values, weights = self._nodes_near(data.stabilised_result(counts[:-1]))
        chances = np.exp(data.result_logpdf(counts[:, None], values).clip(min=-500)) @ weights
        return np.asarray(chances.cumsum().clip(max=1))

    def _nodes_near(self, steps: Floats) -> tuple[Floats, Floats]:
        return self._shared_nodes or self._nodes(np.round(steps)[:, None] + self.data.offsets)

    @cached_property
    def _shared_nodes(self) -> tuple[Floats, Floats] | None:
        """Points fine enough for every result at once, unless they would be too many."""
        start, stop = self.landmarks[[0, -1]] if self.landmarks.size else (0.0, 0.0)
        if stop - start >= _MOST_SHARED_CELLS:
            return None
        return self._nodes(np.arange(start, stop, np.diff(self.data.offsets).min()))

    def _nodes(self, places: Floats) -> tuple[Floats, Floats]:
        data, edges = self.data, self._edges
        if edges.size:
            # Closing in on the ends, where a prior may have a spike.
            start, stop = data.stabilised(np.array(data.domain))
            places = np.concatenate([places, start + _HALVINGS, stop - _HALVINGS], axis=None)
            extra = data.unstabilised(places)
            edges = np.union1d(edges, extra[(extra > edges[0]) & (extra < edges[-1])])
        values, weights = nodes_between(self._prior, edges)
        return values.clip(*data.domain), weights


def predict(
    prior: Prior,
    data: str = "binomial",
    size: float = 1,
    *,
    sigma: float | None = None,
    per: float = 1,
) -> Prediction:
    """The distribution that `prior` predicts for one of these kinds of `data`.

    - "binomial": the successes in `size` trials.
    - "poisson": the events in an exposure of `size`.
    - "exponential", "exponential-mean": one waiting time, given its rate or its mean.
    - "normal": the mean of `size` measurements that each have sd `sigma`.

    The quantity is divided by `per` first: 100 for a percentage. The result has `pmf`, `cdf`,
    `ppf` and `mean`.

    >>> round(float(el.predict(el.Beta(1, 1), "binomial", 9).pmf(4)), 6)
    0.1
    """
    if data not in (kinds := predictable()):
        raise ElicitorError(f"There are no data {data!r:.40}. Use one of: {', '.join(kinds)}.")
    planned, per = kinds[data].planned(positive(size, "The size"), sigma), positive(per, "per")
    (low, high), (start, stop) = require_prior(prior).support, planned.domain
    if low < start or high > stop * per:
        raise ElicitorError(
            f"These data need a quantity from {plain(start)} to {plain(stop * per)}, but the prior "
            f"runs from {plain(low)} to {plain(high)}. Give it such bounds, or choose other data."
        )
    if planned.results[0] == 0 and not planned.discrete and 0 in prior.atoms:
        raise ElicitorError(
            "A point mass at 0 gives no waiting time. Remove it, or predict a count of events."
        )
    if not prior.proper:
        raise ElicitorError("An improper prior predicts nothing. Choose a proper one.")
    return Prediction(prior if per == 1 else divided(prior, per), planned, size)


def check_size(data: str, value: object) -> None:
    predictable()[data].planned(positive(value, "The size"), sigma=1.0)


def _numbers(values: ArrayLike) -> Floats:
    if np.isnan(numbers := as_floats(values)).any():
        raise ElicitorError(f"Expected numbers, but got {values!r:.40}.")
    return numbers

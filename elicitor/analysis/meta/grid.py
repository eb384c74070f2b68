"""The joint posterior of the mean effect mu and the heterogeneity tau, on a grid that adapts.

Tau is integrated over its prior's Normal scores, which suits any prior, and mu over an even grid
for each tau. Both start from a Normal approximation, and move until the exact values show that they
hold the posterior and resolve it.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from elicitor.analysis.logs import log_sum
from elicitor.analysis.meta.evidence import Evidence
from elicitor.distributions import Floats, Normal, Prior
from elicitor.distributions.integration_scale import at_scores
from elicitor.errors import ElicitorError

#: In natural logs below the peak: where a grid's ends are put, and the least that they may be.
_DEPTH, _LEAST_DEPTH = 19.0, 12.5
#: The most that the log density may bend from point to point, on average.
_ROUGHEST = 0.45
#: The same for the change in that bend, which is large beside the cliff that no events leave.
_MOST_LOPSIDED = 0.05
#: The most that the log of the predictive's width may change from one tau to the next.
_WIDENING = 0.7
_POINTS, _FIRST_TAUS, _MOST_POINTS = 25, 35, 193
_FARTHEST_SCORE = 36.0
_MOST_PASSES = 30
#: With more studies of few events than this, the grid is placed by rough values first.
_FEW_SPARSE = 8
#: Tau is held below this many times the spread of the data and the mean's prior.
_WIDEST = 1e8

Tilt = Callable[[Floats], Floats | float]


class Grid(NamedTuple):
    """Each row is one tau."""

    tau: Floats
    mu: Floats
    #: Each study's log likelihood at each point.
    marginals: Floats
    #: The log posterior probability of each point.
    logs: Floats
    #: For each tau, the log likelihood with mu integrated out.
    profile: Floats
    log_evidence: float

    @property
    def spacing(self) -> Floats:
        return self.mu[:, 1] - self.mu[:, 0]


class _Rows(NamedTuple):
    tau: Floats
    mu: Floats
    marginals: Floats
    #: The log of the likelihood times the probability of mu.
    logs: Floats


def posterior_grid(
    evidence: Evidence, tau: Prior, mean: Normal, tilt: Tilt = lambda tau: 0.0
) -> Grid:
    """`tilt` adds to the log density of tau, for expectations that its far tail rules."""
    search = _Search(evidence, mean, tilt)
    with np.errstate(all="ignore"):
        found = [(math.log(weight), search.over(part)) for weight, part in tau.smooth_parts]
        if len({rows.mu.shape[1] for _, (rows, _) in found}) > 1:
            found = [(w, (search.rows(rows.tau), chances)) for w, (rows, chances) in found]
    taus, mu, marginals, logs = (
        np.concatenate(arrays, axis=max(arrays[0].ndim - 2, 0))
        for arrays in zip(*(rows for _, (rows, _) in found), strict=True)
    )
    joint = logs + np.concatenate([weight + chances for weight, (_, chances) in found])[:, None]
    if not math.isfinite(total := float(log_sum(joint.ravel()))):
        raise _unsettled()
    return Grid(taus, mu, marginals, joint - total, log_sum(logs), total)


def _unsettled() -> ElicitorError:
    return ElicitorError(
        "The studies are too far from the priors for the mean and the heterogeneity to be "
        "analysed. Check the data and their units, or widen those priors."
    )


class _Search:
    def __init__(self, evidence: Evidence, mean: Normal, tilt: Tilt) -> None:
        self._evidence, self._mean, self._tilt = evidence, mean, tilt
        self._widest = _WIDEST * (mean.sd + np.ptp(evidence.estimates))
        self._points, self._roughly = _POINTS, False
        #: Taus, and the ends of mu's grid for each, from the last pass.
        self._last: tuple[Floats, Floats, Floats] | None = None

    def over(self, prior: Prior) -> tuple[_Rows, Floats]:
        """The rows for one smooth part of tau's prior, and the log prior probability of each."""
        self._last = None
        if prior.atoms:
            tau = np.array([prior.mean])
            return self.rows(tau), np.zeros(1) + self._tilt(tau)
        low, high = self._first_scores(prior)
        points, self._roughly = _FIRST_TAUS, self._evidence.sparse > _FEW_SPARSE
        for _ in range(_MOST_PASSES):
            scores = np.linspace(low, high, points)
            tau, chances = self._taus(prior, scores)
            rows = self.rows(tau)
            logs = log_sum(rows.logs) + chances
            if high >= _FARTHEST_SCORE and (logs - self._tilt(tau)).argmax() == points - 1:
                raise _unsettled()
            covered = (logs[[0, -1]] < logs.max() - _LEAST_DEPTH) | (
                np.abs(scores[[0, -1]]) >= _FARTHEST_SCORE
            )
            smooth = _roughness(logs) <= _ROUGHEST and self._widening(tau, logs) <= _WIDENING
            start, stop = np.clip(_range(scores, logs), -_FARTHEST_SCORE, _FARTHEST_SCORE)
            if covered.all() and (smooth or stop - start > 0.8 * (high - low)):
                if smooth or points >= _MOST_POINTS:
                    if not self._roughly:
                        return rows, chances
                    self._roughly = False
                    continue
                points = 2 * points - 1
            low, high = start, stop
        raise _unsettled()

    def _taus(self, prior: Prior, scores: Floats) -> tuple[Floats, Floats]:
        # The range closes up at the farthest score, if the data lie even beyond that.
        if not scores[1] > scores[0]:
            raise _unsettled()
        tau = np.minimum(at_scores(prior, scores), self._widest)
        step = (scores[1] - scores[0]) / math.sqrt(math.tau)
        return tau, math.log(step) - scores * scores / 2 + self._tilt(tau)

    def _first_scores(self, prior: Prior) -> tuple[float, float]:
        low, high = -9.0, _FARTHEST_SCORE
        for _ in range(8):
            scores = np.linspace(low, high, 61)
            tau, chances = self._taus(prior, scores)
            start, stop = map(float, _range(scores, self._approximation(tau)[2] + chances))
            settled = stop - start > 0.5 * (high - low)
            low, high = max(start, -_FARTHEST_SCORE), min(stop, _FARTHEST_SCORE)
            if settled:
                break
        return low, high

    def _approximation(self, tau: Floats) -> tuple[Floats, Floats, Floats]:
        """For each tau, mu's mean and variance and the log likelihood, were the studies Normal."""
        evidence, mean = self._evidence, self._mean
        gaps = evidence.estimates - mean.mean
        weights = 1 / (evidence.variances + (tau * tau)[:, None])
        variance = 1 / (weights.sum(axis=1) + mean.sd**-2)
        shift = weights @ gaps * variance
        squares = (weights * (gaps - shift[:, None]) ** 2).sum(axis=1) + (shift / mean.sd) ** 2
        logs = (np.log(weights).sum(axis=1) + np.log(variance) - squares) / 2
        return mean.mean + shift, variance, logs

    def _widening(self, tau: Floats, logs: Floats) -> float:
        widths = np.log(tau * tau + self._approximation(tau)[1]) / 2
        return float(np.max(np.diff(widths) * (logs[1:] > logs.max() - 7)))

    def rows(self, tau: Floats) -> _Rows:
        low: Floats
        high: Floats
        if self._last:
            low, high = (np.interp(tau, self._last[0], ends) for ends in self._last[1:])
        else:
            centre, variance, _ = self._approximation(tau)
            low, high = centre - 7 * variance**0.5, centre + 7 * variance**0.5
        mu, marginals, logs = self._evaluated(tau, low, high)
        for _ in range(_MOST_PASSES):
            covered = np.maximum(logs[:, 0], logs[:, -1]) < logs.max(axis=1) - _LEAST_DEPTH
            rough = (_roughness(logs) > _ROUGHEST) | (_roughness(logs, 3) > _MOST_LOPSIDED)
            start, stop = _range(mu, logs)
            moved = ~covered | (rough & (stop - start < 0.9 * (mu[:, -1] - mu[:, 0])))
            if moved.any():
                some = self._evaluated(tau[moved], start[moved], stop[moved])
                mu[moved], marginals[:, moved], logs[moved] = some
            elif rough.any() and self._points < _MOST_POINTS:
                self._points = 2 * self._points - 1
                mu, marginals, logs = self._evaluated(tau, start, stop)
            else:
                self._last = tau, mu[:, 0], mu[:, -1]
                return _Rows(tau, mu, marginals, logs)
        raise _unsettled()

    def _evaluated(self, tau: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats, Floats]:
        steps = (high - low)[:, None] / (self._points - 1)
        mu = low[:, None] + steps * np.arange(self._points)
        marginals, mean = self._evidence.log_marginals(mu, tau[:, None], self._roughly), self._mean
        prior = (
            np.log(steps / (mean.sd * math.sqrt(math.tau))) - ((mu - mean.mean) / mean.sd) ** 2 / 2
        )
        return mu, marginals, marginals.sum(axis=0) + prior


def _range(points: Floats, logs: Floats) -> tuple[Floats, Floats]:
    """Along the last axis, ends that hold all that matters. An end that still matters moves out."""
    last, top = points.shape[-1] - 1, logs.max(axis=-1)
    step = (points[..., -1] - points[..., 0]) / last
    matters = logs > top[..., None] - _DEPTH

    def margin(inwards: slice) -> Floats:
        first = matters[..., inwards].argmax(axis=-1)
        end, beside = np.moveaxis(logs[..., inwards][..., :2], -1, 0)
        # A concave curve falls at least as fast as its last chord.
        needed = (end - top + _DEPTH) / np.maximum(beside - end, 1e-9)
        return np.asarray(np.where(first, first - 1, -np.minimum(needed, last)) * step)

    return points[..., 0] + margin(slice(None)), points[..., -1] - margin(slice(None, None, -1))


def _roughness(logs: Floats, order: int = 2) -> Floats:
    """The mean difference along the last axis. A Normal's second is its spacing in sds, squared."""
    weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
    bends = np.minimum(np.abs(np.diff(logs, order)), 1e3)
    return np.asarray((weights[..., 1 : 1 - order] * bends).sum(axis=-1) / weights.sum(axis=-1))

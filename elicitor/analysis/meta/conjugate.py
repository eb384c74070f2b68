"""The conjugate mixture nearest to a meta-analysis's prediction, quickly enough for a drag.

`el.approximate` serves any prior, from many starts. Here the heterogeneity shows where to start,
and densities are matched, which needs no incomplete Beta function.
"""

import math

import numpy as np
import scipy

from elicitor.analysis.meta.effects import Effect
from elicitor.analysis.meta.evidence import Evidence
from elicitor.distributions import Floats, Prior, affine
from elicitor.distributions.mixture import mixed
from elicitor.fitting.mixtures.approximate import MOST_COMPONENTS, Approximation
from elicitor.fitting.mixtures.approximate_search import CONJUGATES
from elicitor.fitting.solver import minimise_with_redundancy

#: Components are added until no cumulative probability is out by more than this.
TOLERANCE = 0.002
_STEP = 1e-5
_NUDGES = np.array([[0, _STEP, 0], [0, 0, _STEP]])[:, :, None]


def conjugate_mixture(evidence: Evidence, effect: Effect) -> Approximation:
    """Shapes stay above 1 if that is as close, since others have no effective sample size."""
    with np.errstate(all="ignore"):
        narrow, _, wide = effect.by_width(3)[2]
        first = 1 + int(np.searchsorted([0.05, 0.7], math.log(wide / narrow)))
        floors = (0.0,) if evidence.family == "normal" else (1.0, 0.0)
        found = []
        for size in range(first, MOST_COMPONENTS + 1):
            for floor in floors if size > 3 else floors[:1]:
                found.append(_Fit(evidence, effect, floor, size))
                if found[-1].gap <= TOLERANCE:
                    return found[-1].approximation()
        return min(found, key=lambda fit: fit.gap).approximation()


class _Fit:
    """Least squares on the roots of the probabilities of a table of effects.

    A guess has a column for each component, and rows for log weight, centre and log spread.
    """

    def __init__(self, evidence: Evidence, effect: Effect, floor: float, size: int) -> None:
        self._evidence, self._effect, self._floor = evidence, effect, floor
        self._x, logs, lengths = effect.table
        self._log_lengths = np.log(lengths)
        self._roots = np.exp((logs + self._log_lengths) / 2)
        self._statistics = _statistics(evidence.family, self._x)
        shares, centres, sds = effect.by_width(size)
        # A group is empty where tau is certain.
        empty, full = shares < 1e-6, shares.argmax()
        centres[empty], sds[empty] = centres[full], sds[full] * 1.2
        self._start = np.array([np.log(np.maximum(shares, 0.01)), centres, np.log(sds)])
        self._units = np.array([np.ones(size), sds, np.ones(size)])
        self._least, self._best, self._masses = math.inf, self._start, np.zeros_like(lengths)
        minimise_with_redundancy(self._residuals, self._jacobian, 3 * size, 0.02)
        misses = self._masses - self._roots**2
        #: The largest gap between the cumulative probabilities, roughly.
        self.gap = 1.05 * float(np.abs(misses.cumsum()).max()) + abs(1 - self._masses.sum())

    def _parameters(self, centre: Floats, log_spread: Floats) -> tuple[Floats, Floats]:
        family, spread = self._evidence.family, np.exp(log_spread.clip(-200, 200))
        if family == "normal":
            return centre, spread
        centre, spread = centre.clip(-200, 200), spread.clip(1e-7, 100)
        a, b = CONJUGATES[family].parameters(centre, spread)
        if not self._floor:
            return a, b
        raised = np.hypot(a, self._floor + 1e-3)
        return raised, b * raised / a if family == "gamma" else np.hypot(b, self._floor + 1e-3)

    def _residuals(self, flat: Floats) -> Floats:
        guess = self._start + flat.reshape(3, -1) * self._units
        a, b = self._parameters(*(guess[1:, None] + _NUDGES * self._units[1:, None]))
        logs = _log_densities(self._evidence.family, a[..., None], b[..., None], self._statistics)
        self._weights = scipy.special.softmax(guess[0])
        self._parts = np.exp(logs + self._log_lengths)
        self._total: Floats = self._weights @ self._parts[0]
        residuals: Floats = np.sqrt(self._total) - self._roots
        if (loss := float(residuals @ residuals)) < self._least:
            self._least, self._best, self._masses = loss, guess, self._total
        return residuals if math.isfinite(loss) else np.ones_like(residuals)

    def _jacobian(self) -> Floats:
        slopes = (self._parts - self._parts[0]) / _STEP
        slopes[0] = self._parts[0] - self._total
        slopes *= self._weights[:, None] / (2 * np.sqrt(self._total + 1e-30))
        return np.asarray(slopes.reshape(-1, self._x.size))

    def approximation(self) -> Approximation:
        evidence, link = self._evidence, self._evidence.link
        weights = scipy.special.softmax(self._best[0]).tolist()
        first, second = (each.tolist() for each in self._parameters(*self._best[1:]))

        def component(a: float, b: float) -> Prior:
            if evidence.family == "normal":
                return link.prior(a, b)
            return affine(CONJUGATES[evidence.family].make(a, b), *link.placement)

        parts = sorted(zip(weights, first, second, strict=True), reverse=True)
        prior = mixed([(weight, component(a, b)) for weight, a, b in parts if weight > 1e-6])
        family = "log-normal" if evidence.family == "normal" and link.inverse else evidence.family
        return Approximation(prior, family, self._error(prior))

    def _error(self, prior: Prior) -> float:
        """The gap between the two exact CDFs, searched where the table shows it to be largest."""
        rough = np.abs((self._masses - self._roots**2).cumsum()[:-1])
        peaks = np.flatnonzero((rough >= np.roll(rough, 1)) & (rough >= np.roll(rough, -1)))
        places = peaks[rough[peaks].argsort()[-3:], None] + np.linspace(0, 1, 7)
        x = np.interp([0, *places.ravel(), rough.size], np.arange(self._x.size), self._x)
        gaps = prior.cdf(values := self._evidence.link.backward(x)) - self._effect.tail(x, 1)
        return float(np.abs(gaps[values < prior.support[1]]).max(initial=0))


def _statistics(family: str, effects: Floats) -> tuple[Floats, Floats]:
    if family == "beta":
        return scipy.special.log_expit(effects), scipy.special.log_expit(-effects)
    return effects, np.exp(np.minimum(effects, 300))


def _log_densities(family: str, a: Floats, b: Floats, statistics: tuple[Floats, Floats]) -> Floats:
    """On the scale of the link."""
    first, second = statistics
    if family == "beta":
        return np.asarray(a * first + b * second - scipy.special.betaln(a, b))
    if family == "gamma":
        return np.asarray(a * first - b * second + (a * np.log(b) - scipy.special.gammaln(a)))
    return np.asarray(-0.5 * ((first - a) / b) ** 2 - np.log(b * math.sqrt(math.tau)))

"""Past studies as arrays on the scale of their link, and their likelihood given the hierarchy."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import ClassVar

import numpy as np
import scipy

from elicitor.distributions import Bounds, Floats, Normal
from elicitor.distributions.link import IDENTITY, LOG, Link
from elicitor.errors import ElicitorError
from elicitor.likelihoods import Binomial, CountedIn, NormalData, Poisson, RatioEstimate
from elicitor.likelihoods.data import same_kind
from elicitor.likelihoods.ratio import EVENT_SD
from elicitor.numerals import rounded_like, significant

MOST_STUDIES = 1000
StudyData = Binomial | Poisson | NormalData | RatioEstimate
#: Gauss-Hermite points for a study with at least so many events. Few make its likelihood lopsided.
_POINTS = ((30, 5), (6, 7), (1, 15), (0, 41))
_MOST_STEPS = 200


class Evidence(ABC):
    """Studies of one kind. A study's effect is its true value on the scale of the `link`."""

    #: The conjugate family, and that scale in words.
    family: ClassVar[str]
    scale: ClassVar[str]
    #: What its effective sample size counts.
    data: ClassVar[CountedIn]
    link: Link
    #: Each study's effect and its variance, by a Normal approximation.
    estimates: Floats
    variances: Floats
    #: The sd of one observation on that scale, if it is known.
    unit_sd: float | None

    def unit(self, sigma: float | None) -> float | None:
        """`unit_sd`, or for measurements `sigma` if that is given."""
        return self.unit_sd if self.link.inverse else sigma or self.unit_sd

    @property
    def usual_mean(self) -> Normal:
        """A prior for the mean effect that says little."""
        return Normal(0, 2)

    @property
    def sparse(self) -> int:
        """How many studies have so few events that they are slow, and far from Normal."""
        return 0

    @property
    def informative(self) -> int:
        """How many studies have a likelihood that falls away on both sides."""
        return self.estimates.size

    @abstractmethod
    def log_likelihood(self, index: int, effects: Floats) -> Floats:
        """One study's, up to a constant."""

    @abstractmethod
    def log_marginals(self, mu: Floats, tau: Floats, roughly: bool = False) -> Floats:
        """Each study's log likelihood, on a new first axis, when effects are Normal(mu, tau).

        `roughly` is enough to find where the posterior lies.
        """


class _Estimates(Evidence):
    family = "normal"
    scale = "value"
    data = "normal"
    link = IDENTITY

    def __init__(self, studies: Sequence[NormalData]) -> None:
        self.estimates = np.array([study.mean for study in studies])
        self.variances = np.array([study.standard_error for study in studies]) ** 2
        sizes = [study.n for study in studies]
        squares = np.average([study.sd**2 for study in studies], weights=sizes)
        self.unit_sd = significant(math.sqrt(squares), 6) if min(sizes) > 1 else None

    @property
    def usual_mean(self) -> Normal:
        spread = max(np.ptp(self.estimates), self.unit_sd or 0, self.variances.max() ** 0.5)
        centre = rounded_like(float(np.median(self.estimates)), float(spread), 2)
        return Normal(centre, significant(10 * float(spread), 1))

    def log_likelihood(self, index: int, effects: Floats) -> Floats:
        return np.asarray(-0.5 * (effects - self.estimates[index]) ** 2 / self.variances[index])

    def log_marginals(self, mu: Floats, tau: Floats, roughly: bool = False) -> Floats:
        own = self.variances[:, None, None]
        total = own + tau * tau
        return -0.5 * ((self.estimates[:, None, None] - mu) ** 2 / total + np.log(total / own))


class _Ratios(_Estimates):
    scale = "log ratio"
    data = "log-ratio"
    link = LOG

    def __init__(self, studies: Sequence[RatioEstimate]) -> None:
        super().__init__([study.on_log_scale for study in studies])
        self.unit_sd = EVENT_SD

    @property
    def usual_mean(self) -> Normal:
        return Normal(0, 2)


class _Counts(Evidence):
    """The log likelihood is events × effect - size × `_cumulant`(effect)."""

    events: Floats
    sizes: Floats
    #: The number of the rarer outcome in each study.
    rarer: Floats

    @abstractmethod
    def _cumulant(self, effects: Floats) -> Floats: ...

    @abstractmethod
    def _moments(self, effects: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of the count for a size of 1."""

    @property
    def sparse(self) -> int:
        return int(np.count_nonzero(self.rarer < 6))

    @property
    def informative(self) -> int:
        return int(np.count_nonzero(self.rarer))

    def log_likelihood(self, index: int, effects: Floats) -> Floats:
        return np.asarray(
            self.events[index] * effects - self.sizes[index] * self._cumulant(effects)
        )

    def log_marginals(self, mu: Floats, tau: Floats, roughly: bool = False) -> Floats:
        logs, most = np.empty((self.events.size, *mu.shape)), math.inf
        batch = max(1, 20_000 // mu.size)  # Arrays of this size stay in the processor's cache.
        for least, points in _POINTS:
            chosen = np.flatnonzero((self.rarer >= least) & (self.rarer < most))
            for start in range(0, chosen.size, batch):
                some = chosen[start : start + batch]
                logs[some] = self._integrated(
                    some[:, None, None], mu, tau, 3 if roughly else points
                )
            most = least
        return logs

    def _integrated(self, index: np.ndarray, mu: Floats, tau: Floats, points: int) -> Floats:
        """Gauss-Hermite about each integrand's mode. u is the effect's distance from mu in taus."""
        events, sizes, square = self.events[index], self.sizes[index], tau * tau
        u = (self.estimates[index] - mu) * (tau / (square + self.variances[index]))
        # Newton's steps, which SciPy cannot damp as below. They need only come near to the mode.
        for _ in range(_MOST_STEPS):
            mean, variance = self._moments(mu + tau * u)
            curvature = 1 + square * sizes * variance
            step = (tau * (events - sizes * mean) - u) / curvature
            # The curvature changes at most e-fold per unit of effect, so this never overshoots.
            length = np.abs(tau * step) + 1e-300
            u = u + step * (np.log1p(length) / length)
            if not (step * step * curvature).max() > 0.003:
                break
        width = curvature**-0.5

        def log_integrand(u: Floats) -> Floats:
            effects = mu + tau * u
            return np.asarray(events * effects - sizes * self._cumulant(effects) - u * u / 2)

        top, total = log_integrand(u), np.zeros_like(u)
        for place, weight in _hermite(points):
            total += weight * (np.exp(log_integrand(u + place * width) - top) if place else 1)
        return np.asarray(top + np.log(total * width))


@cache
def _hermite(points: int) -> list[tuple[float, float]]:
    places, weights = np.polynomial.hermite_e.hermegauss(points)
    weights = weights * np.exp(places**2 / 2) / math.sqrt(math.tau)
    return list(zip(places.tolist(), weights.tolist(), strict=True))


class _Successes(_Counts):
    family = "beta"
    scale = "log odds"
    data = "binomial"
    unit_sd = 2.0

    def __init__(self, studies: Sequence[Binomial]) -> None:
        self.link = Link(Bounds(0, studies[0].whole))
        self.events, self.sizes = np.array([(s.successes, s.trials) for s in studies], float).T
        wins, losses = self.events + 0.5, self.sizes - self.events + 0.5
        self.estimates, self.variances = np.log(wins / losses), 1 / wins + 1 / losses
        self.rarer = np.minimum(self.events, self.sizes - self.events)

    def _cumulant(self, effects: Floats) -> Floats:
        capped = np.minimum(effects, 40)
        return np.asarray(np.log1p(np.exp(capped)) + (effects - capped))

    def _moments(self, effects: Floats) -> tuple[Floats, Floats]:
        chance = scipy.special.expit(effects)
        return chance, chance * (1 - chance)


class _Events(_Counts):
    family = "gamma"
    scale = "log rate"
    data = "poisson"
    link = LOG
    unit_sd = 1.0

    def __init__(self, studies: Sequence[Poisson]) -> None:
        self.events, self.sizes = np.array([(s.events, s.exposure) for s in studies], float).T
        self.estimates = np.log((self.events + 0.5) / self.sizes)
        self.variances, self.rarer = 1 / (self.events + 0.5), self.events

    @property
    def usual_mean(self) -> Normal:
        """A rate depends on the unit of exposure, so no fixed centre would do."""
        return Normal(round(math.log((self.events.sum() + 0.5) / self.sizes.sum())), 4)

    def _cumulant(self, effects: Floats) -> Floats:
        return np.exp(np.minimum(effects, 300))

    def _moments(self, effects: Floats) -> tuple[Floats, Floats]:
        return (self._cumulant(effects),) * 2


_KINDS = {Binomial: _Successes, Poisson: _Events, NormalData: _Estimates, RatioEstimate: _Ratios}


def checked_studies(
    studies: Iterable[StudyData] | Mapping[str, StudyData],
) -> tuple[StudyData, ...]:
    example = "such as [Binomial(23, 107), Binomial(12, 44)]"
    if not isinstance(studies, Iterable) or isinstance(studies, str):
        raise ElicitorError(f"A meta-analysis needs a list of studies, {example}.")
    listed = tuple(studies.values() if isinstance(studies, Mapping) else studies)
    if not 0 < len(listed) <= MOST_STUDIES:
        raise ElicitorError(
            f"A meta-analysis takes 1 to {MOST_STUDIES:,} studies, {example}, not {len(listed):,}."
        )
    for number, study in enumerate(listed, 1):
        if type(study) not in _KINDS:
            raise ElicitorError(
                f"Study {number} is {study!r:.40}. Each must be Binomial, Poisson, NormalData or "
                "RatioEstimate."
            )
        if not same_kind(listed[0], study):
            raise ElicitorError(
                f"Study {number} has another kind of data than the first. Give one kind, on one "
                "scale."
            )
        if isinstance(study, Binomial) and not study.trials:
            raise ElicitorError(f"Study {number} has no patients. Give its size, or take it out.")
    return listed


def evidence_of(studies: Sequence[StudyData]) -> Evidence:
    evidence: Evidence = _KINDS[type(studies[0])](studies)
    return evidence

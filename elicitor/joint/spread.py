"""Priors for an sd, from judgements about things that can be observed."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from elicitor.distributions import Bounds, Floats, Prior, Transformed
from elicitor.distributions.link import IDENTITY, LOG, LOGIT, Link
from elicitor.distributions.sampling import Seed, Size
from elicitor.errors import ElicitorError, IncompleteError, one_of
from elicitor.fitting.options import Components, FitOptions
from elicitor.joint.estimate import Triple, estimate, fitted
from elicitor.numerals import checked, exact

SHAPES = {
    "normal": IDENTITY,
    "lognormal": LOG,
    "logit-normal": LOGIT,
}
HETEROGENEITY_FAMILIES = ("gamma", "lognormal", "half-normal")
RATIO_BOUNDS = Bounds(1)

_POSITIVE = Bounds(0)
# The middle 95% of a Normal distribution is this many sds wide.
_RANGE_IN_SDS = 2 * 1.959963984540054


@dataclass(frozen=True)
class PopulationRange:
    """A range of a population whose median is supposed known. None is an open end."""

    median: float
    low: float | None = None
    high: float | None = None
    shape: str = "normal"

    def __post_init__(self) -> None:
        lowest, highest = SHAPES[one_of(self.shape, SHAPES, "shape")].bounds.limits
        for name in ("median", "low", "high"):
            value = getattr(self, name)
            given = name == "median" or value is not None
            if given and not lowest < checked(value, f"The {name} value") < highest:
                raise ElicitorError(
                    f"A {self.shape} population lies between {exact(lowest)} and "
                    f"{exact(highest)}, so it cannot take the value {exact(value)}."
                )
        below, above = self._ends
        if below >= above:
            raise ElicitorError("The range must end above where it starts. Change one end.")
        if not self._distances:
            raise IncompleteError(
                "Give the range an end that differs from the population's median."
            )
        if below * above > 0 and len(self._distances) == 2:
            raise ElicitorError(
                "A range that is all on one side of the median holds the same share for a small "
                "sd as for a large one. Start it at the median, or leave its far end open."
            )
        if not 1e-100 < min(self._distances) <= max(self._distances) < 1e100:
            raise ElicitorError("The range is too narrow or too wide. Change the units.")

    @property
    def link(self) -> Link:
        return SHAPES[self.shape]

    @cached_property
    def centre(self) -> float:
        return float(self.link.forward(self.median))

    @cached_property
    def _ends(self) -> tuple[float, float]:
        return (
            -math.inf if self.low is None else float(self.link.forward(self.low)) - self.centre,
            math.inf if self.high is None else float(self.link.forward(self.high)) - self.centre,
        )

    @property
    def _distances(self) -> list[float]:
        return [abs(end) for end in self._ends if 0 < abs(end) < math.inf]

    @property
    def possible(self) -> Bounds:
        """The shares that the range could hold, from a tiny sd to a huge one."""
        ends = self.share(min(self._distances) * 1e-30), self.share(max(self._distances) * 1e30)
        return Bounds(*sorted(round(2 * end) / 2 for end in ends))

    def share(self, sd: ArrayLike) -> Any:
        below, above = self._ends
        # The upper tail keeps its precision as a lower one.
        below, above = (-above, -below) if below > 0 else (below, above)
        return scipy.special.ndtr(np.divide(above, sd)) - scipy.special.ndtr(np.divide(below, sd))

    @lru_cache(maxsize=64)  # noqa: B019 - it is small, and a drag moves one share of three
    def sd(self, share: float) -> float:
        """The sd that puts `share` of the population in the range."""
        ends = math.log(min(self._distances)) - 5, math.log(max(self._distances)) + 25
        gaps = [self.share(math.exp(end)) - share for end in ends]
        if gaps[0] * gaps[1] > 0:
            raise ElicitorError(f"A share of {exact(share)} is too near the limit. Move it inside.")
        return math.exp(scipy.optimize.brentq(lambda s: self.share(math.exp(s)) - share, *ends))


@dataclass(frozen=True)
class PopulationSd:
    """The prior for a population's `precision`, which is 1 / sd², and so for its `sd`.

    For a log-normal or logit-normal population, both are of the log or the logit.

    >>> el.PopulationSd(el.Gamma(400, 10_000)).sd.rvs(3, rng=1).round().tolist()
    [5.0, 5.0, 5.0]
    """

    precision: Prior

    @cached_property
    def sd(self) -> Prior:
        return Transformed(self.precision, "precision-to-sd")

    def rvs(self, size: Size, rng: Seed = None) -> Floats:
        """Random draws of the sd."""
        return self.sd.rvs(size, rng)

    def describe(self) -> str:
        return f"{self.precision.describe()} for the precision"


def fit_population_sd(
    share: Triple,
    *,
    median: float,
    low: float | None = None,
    high: float | None = None,
    shape: str = "normal",
    coverage: float = 0.9,
    components: Components | None = None,
) -> PopulationSd:
    """The prior for how much individuals differ, from the share of them in a range.

    `share` is (low, median, high), holding `coverage`, for the share from `low` to `high`,
    supposing the population's `median`. An end left out is open. `shape` is "normal", "lognormal"
    or "logit-normal". The precision's prior agrees, or with `components=1` is one Gamma.

    >>> weight = el.fit_population_sd((0.28, 0.34, 0.4), median=70, low=70, high=80)
    >>> round(weight.sd.ppf(0.5))
    10
    """
    population = PopulationRange(median, low, high, shape)
    judged = estimate(share, coverage, population.possible)
    precision = judged.mapped(lambda each: population.sd(each) ** -2)
    return PopulationSd(fitted(precision, _POSITIVE, FitOptions(components=components)))


def sd_per_log_ratio(sigma: float | None = None) -> float:
    """What turns the log of the ratio of largest to smallest effect into a between-study sd."""
    if sigma is None:
        return 1 / _RANGE_IN_SDS
    if not 1e-100 < checked(sigma, "The sd of one observation") < 1e100:
        raise ElicitorError(f"The sd of one observation must be above 0, not {exact(sigma)}.")
    # A log odds ratio is π/√3 times a standardised mean difference.
    return sigma * math.sqrt(3) / math.pi / _RANGE_IN_SDS


def fit_heterogeneity(
    ratio: Triple, *, coverage: float = 0.9, family: str | None = None, sigma: float | None = None
) -> Prior:
    """The prior for the between-study sd of a log odds, rate or hazard ratio.

    `ratio` is (low, median, high), holding `coverage`, for the 97.5% point of the studies' true
    ratios divided by their 2.5% point. With `sigma`, the sd of one observation, the sd is of a mean
    difference. The prior agrees, unless `family` names "gamma", "lognormal" or "half-normal".

    >>> tau = el.fit_heterogeneity((1.8, 3.24, 10.5), family="lognormal")
    >>> f"{tau.ppf(0.5):.2f}"
    '0.30'
    """
    scale = sd_per_log_ratio(sigma)
    judged = estimate(ratio, coverage, RATIO_BOUNDS).mapped(lambda each: scale * math.log(each))
    named = None if family is None else one_of(family, HETEROGENEITY_FAMILIES, "family")
    return fitted(judged, _POSITIVE, FitOptions(named))

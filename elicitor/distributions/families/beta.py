import math
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.families.base import Mixable, Parameters
from elicitor.distributions.prior import Floats
from elicitor.distributions.tails import Tails, power_tail


class Beta(Mixable, frozen=True, tag="beta"):
    """A prior for a proportion, worth `alpha` successes and `beta` failures. Both are above 0.

    >>> el.Beta(alpha=2, beta=6).mean
    0.25
    """

    alpha: float
    beta: float

    title = "Beta"
    positive = ("alpha", "beta")
    domain = "unit"

    @staticmethod
    def logpdf_of(x: Floats, /, *parameters: Any) -> Floats:
        alpha, beta = parameters
        kernel = scipy.special.xlogy(alpha - 1, x) + scipy.special.xlog1py(beta - 1, -x)
        return kernel - scipy.special.betaln(alpha, beta)

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        alpha, beta = parameters
        return scipy.special.betainc(alpha, beta, x)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        alpha, beta = parameters
        return scipy.special.betaincc(alpha, beta, x)

    @staticmethod
    def ppf_of(p: Floats, /, *parameters: Any) -> Floats:
        alpha, beta = parameters
        x: Floats = scipy.special.betaincinv(alpha, beta, p)
        failed = np.isnan(x)
        return np.where(failed, _far_tail(alpha, beta, p), x) if failed.any() else x

    @staticmethod
    def isf_of(p: Floats, /, *parameters: Any) -> Floats:
        alpha, beta = parameters
        x: Floats = scipy.special.betainccinv(alpha, beta, p)
        failed = np.isnan(x)
        return np.where(failed, 1 - _far_tail(beta, alpha, p), x) if failed.any() else x

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        odds, precision, extra = math.exp(centre), spread**-2, 1 / (2 + spread)
        return (1 + odds) * precision + extra, (1 + 1 / odds) * precision + extra

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters:
        total = mean / sd * (1 - mean) / sd - 1
        return mean * total, (1 - mean) * total

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        return 1 + mode / width, 1 + (1 - mode) / width

    @staticmethod
    def log_pooled(parameters: Floats, weights: Floats) -> Parameters:
        return tuple(parameters @ weights)

    @property
    def tails(self) -> Tails:
        return power_tail(self.alpha), power_tail(self.beta)

    @property
    def sharpness(self) -> float:
        return math.sqrt(min(self.alpha, self.beta))

    @property
    def mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    @property
    def sd(self) -> float:
        total = self.alpha + self.beta
        return math.sqrt(self.alpha / total * self.beta / total / (total + 1))

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        return rng.beta(self.alpha, self.beta, count)


def _far_tail(alpha: Any, beta: Any, p: Floats) -> Floats:
    """SciPy's search for a quantile can fail very near 0, where the CDF is just a power of x."""
    x = np.exp((np.log(p) + np.log(alpha) + scipy.special.betaln(alpha, beta)) / alpha)
    return np.where(p < 1e-30, x, math.nan)

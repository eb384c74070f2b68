import math
from functools import cached_property
from typing import Any

import numpy as np

from elicitor.distributions.families.base import Composed, Fittable, Parameters, exp
from elicitor.distributions.families.normal import Normal
from elicitor.distributions.prior import Floats, Prior
from elicitor.distributions.stack import Stackable
from elicitor.distributions.transformed import Transformed


class LogNormal(Stackable, Composed, Fittable, frozen=True, tag="lognormal"):
    """A prior above 0 whose logarithm is Normal, with mean `mu` and sd `sigma`.

    >>> float(el.LogNormal(mu=0, sigma=0.5).ppf(0.5))
    1.0
    """

    mu: float
    sigma: float

    title = "Log-normal"
    positive = ("sigma",)
    simplified_by = "log"
    domain = "positive"

    @staticmethod
    def logpdf_of(x: Floats, /, *parameters: Any) -> Floats:
        logs = np.log(x)
        return np.where(x > 0, Normal.logpdf_of(logs, *parameters) - logs, -math.inf)

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        return Normal.cdf_of(np.log(x), *parameters)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        return Normal.sf_of(np.log(x), *parameters)

    @staticmethod
    def ppf_of(p: Floats, /, *parameters: Any) -> Floats:
        return np.exp(Normal.ppf_of(p, *parameters))

    @staticmethod
    def isf_of(p: Floats, /, *parameters: Any) -> Floats:
        return np.exp(Normal.isf_of(p, *parameters))

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        return centre, spread

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters:
        variance = math.log1p((sd / mean) ** 2)
        return math.log(mean) - variance / 2, math.sqrt(variance)

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        if mode == 0:
            return None
        variance = math.log1p(width / mode)
        return math.log(mode) + variance, math.sqrt(variance)

    @staticmethod
    def log_pooled(parameters: Floats, weights: Floats) -> Parameters:
        return Normal.log_pooled(parameters, weights)

    @property
    def sharpness(self) -> float:
        return abs(self.mu) / self.sigma

    @cached_property
    def composition(self) -> Prior:
        return Transformed(Normal(self.mu, self.sigma), "exp")

    @property
    def mean(self) -> float:
        return exp(self.mu + self.sigma * self.sigma / 2)

    @property
    def sd(self) -> float:
        variance = self.sigma * self.sigma
        return exp(self.mu + variance) * math.sqrt(-math.expm1(-variance))

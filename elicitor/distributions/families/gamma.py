import math
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.families.base import Mixable, Parameters
from elicitor.distributions.prior import Floats, Prior
from elicitor.distributions.tails import Tail, Tails, power_tail


class Gamma(Mixable, frozen=True, tag="gamma"):
    """A prior above 0, with mean `shape` / `rate`. Both are above 0, and the rate is 1 / scale.

    >>> el.Gamma(shape=4, rate=2).sd
    1.0
    """

    shape: float
    rate: float

    title = "Gamma"
    positive = ("shape", "rate")
    domain = "positive"

    @staticmethod
    def logpdf_of(x: Floats, /, *parameters: Any) -> Floats:
        shape, rate = parameters
        # An infinite z would be subtracted from its own infinite log.
        z = np.minimum(x * rate, 1e308)
        constant = np.log(rate) - scipy.special.gammaln(shape)
        return scipy.special.xlogy(shape - 1, z) - z + constant

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        shape, rate = parameters
        return scipy.special.gammainc(shape, x * rate)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        shape, rate = parameters
        return scipy.special.gammaincc(shape, x * rate)

    @staticmethod
    def ppf_of(p: Floats, /, *parameters: Any) -> Floats:
        shape, rate = parameters
        return scipy.special.gammaincinv(shape, p) / rate

    @staticmethod
    def isf_of(p: Floats, /, *parameters: Any) -> Floats:
        shape, rate = parameters
        return scipy.special.gammainccinv(shape, p) / rate

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        shape = spread**-2 + 1 / (2 + spread)
        # Close to the shape less a half, which is exp(digamma(shape)).
        return shape, shape * math.exp(-0.5 / shape - centre)

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters:
        return (mean / sd) ** 2, mean / sd / sd

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        return 1 + mode / width, 1 / width

    @staticmethod
    def log_pooled(parameters: Floats, weights: Floats) -> Parameters:
        return tuple(parameters @ weights)

    def rescaled(self, shift: float, scale: float) -> Prior | None:
        return Gamma(self.shape, self.rate / scale) if shift == 0 and scale > 0 else None

    @property
    def tails(self) -> Tails:
        return power_tail(self.shape), Tail(1, 1, self.rate)

    @property
    def sharpness(self) -> float:
        return math.sqrt(self.shape)

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def sd(self) -> float:
        return math.sqrt(self.shape) / self.rate

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        return rng.standard_gamma(self.shape, count) / self.rate

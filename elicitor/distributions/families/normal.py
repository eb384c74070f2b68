import math
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.families.base import Mixable, Parameters
from elicitor.distributions.prior import Floats, Prior
from elicitor.distributions.tails import Tail, Tails


class Normal(Mixable, frozen=True, tag="normal"):
    """The bell curve with this `mean` and standard deviation `sd`, which is above 0.

    >>> el.Normal(mean=5, sd=2).ppf([0.025, 0.975]).round(2).tolist()
    [1.08, 8.92]
    """

    mean: float
    sd: float

    title = "Normal"
    aliases = ("gaussian",)
    positive = ("sd",)
    domain = "real"

    @staticmethod
    def logpdf_of(x: Floats, /, *parameters: Any) -> Floats:
        mean, sd = parameters
        z = (x - mean) / sd
        return -0.5 * z * z - np.log(sd * math.sqrt(math.tau))

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        mean, sd = parameters
        return scipy.special.ndtr((x - mean) / sd)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        mean, sd = parameters
        return scipy.special.ndtr((mean - x) / sd)

    @staticmethod
    def ppf_of(p: Floats, /, *parameters: Any) -> Floats:
        mean, sd = parameters
        return mean + sd * scipy.special.ndtri(p)

    @staticmethod
    def isf_of(p: Floats, /, *parameters: Any) -> Floats:
        mean, sd = parameters
        return mean - sd * scipy.special.ndtri(p)

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        return centre, spread

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters:
        return mean, sd

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        return mode, width

    @staticmethod
    def log_pooled(parameters: Floats, weights: Floats) -> Parameters:
        means, sds = parameters
        precisions = weights * (sds.min() / sds) ** 2
        return np.average(means, weights=precisions), sds.min() / precisions.sum() ** 0.5

    def rescaled(self, shift: float, scale: float) -> Prior | None:
        return Normal(shift + scale * self.mean, abs(scale) * self.sd)

    @property
    def tails(self) -> Tails:
        tail = Tail(1, 2, 0.5).scaled(self.sd)
        return tail, tail

    @property
    def sharpness(self) -> float:
        return abs(self.mean) / self.sd

    def _named_after(self, transform: str) -> Prior | None:
        if transform != "exp":
            return None
        # Imported here, as the log-normal is built from this family.
        from elicitor.distributions.families.lognormal import LogNormal

        return LogNormal(self.mean, self.sd)

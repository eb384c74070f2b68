import math
from functools import cached_property
from typing import Any

import numpy as np

from elicitor.distributions.affine import affine
from elicitor.distributions.families.base import Bounded, Composed, Parameters
from elicitor.distributions.families.beta import Beta
from elicitor.distributions.mixture import Mixture
from elicitor.distributions.prior import Floats, Prior


class Triangular(Composed, Bounded, frozen=True, tag="triangular"):
    """A density that rises straight from 0 at `low` to a peak at `mode`, and falls to 0 at `high`.

    The mode may be on either end.

    >>> prior = el.Triangular(low=0, mode=1, high=5)
    >>> prior.mean, float(prior.cdf(1))
    (2.0, 0.2)
    """

    low: float
    mode: float
    high: float

    title = "Triangular"
    aliases = ("triangle",)
    domain = "real"
    freedom = 3
    usual_shape = "a most likely value midway between its ends"

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        low, mode, high = parameters
        width, x = high - low, np.minimum(np.maximum(x, low), high)
        rise, fall = np.minimum(x, mode) - low, np.maximum(x, mode) - mode
        # Adding the two sides' areas keeps the digits of a small probability on either.
        left = rise / (mode - low) * rise if mode > low else 0.0
        right = fall * (2 - fall / (high - mode)) if mode < high else 0.0
        return np.where(x < high, np.minimum((left + right) / width, 1.0), 1.0)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        low, mode, high = parameters
        return Triangular.cdf_of(-x, -high, -mode, -low)

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        peak = (1 + shape) / 2
        width = spread * math.sqrt(18 / (1 - peak * (1 - peak)))
        low = centre - width * (1 + peak) / 3
        return low, low + width * peak, low + width

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters:
        return Triangular.with_spread(mean, sd, 0)

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        return mode - width, mode, mode + width

    @cached_property
    def composition(self) -> Prior:
        """Each side is a ramp, Beta(1, 2), that runs from the mode down to its end."""
        runs = [end - self.mode for end in self.support if end != self.mode]
        sides = [affine(Beta(1, 2), self.mode, run) for run in runs]
        weights = [abs(run) / (self.high - self.low) for run in runs]
        return Mixture(sides, weights) if len(sides) == 2 else sides[0]

    @property
    def mean(self) -> float:
        return (self.low + self.mode + self.high) / 3

    def _logpdf(self, x: Floats) -> Floats:
        rising = (x - self.low) / (self.mode - self.low)
        falling = (self.high - x) / (self.high - self.mode)
        return np.log(2 * np.fmin(rising, falling) / (self.high - self.low))

    def _ppf(self, p: Floats) -> Floats:
        return _quantile(p, self.low, self.mode, self.high)

    def _isf(self, p: Floats) -> Floats:
        return _quantile(p, self.high, self.mode, self.low)


def _quantile(p: Floats, start: float, mode: float, stop: float) -> Floats:
    """The value with probability `p` between it and the end `start`."""
    peak = (mode - start) / (stop - start)
    # Beyond the peak this is 1 - √((1 - p)(1 - peak)), in a form that keeps its digits.
    beyond = (p + peak - p * peak) / (1 + np.sqrt((1 - p) * (1 - peak)))
    share = np.where(p < peak, np.sqrt(p * peak), beyond)
    return np.where(p < 1, start + (stop - start) * share, stop)

import math
from functools import cache
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.families.base import Fittable, Parameters
from elicitor.distributions.inversion import Rows, newton
from elicitor.distributions.prior import Floats
from elicitor.distributions.tails import Tail, Tails
from elicitor.errors import ElicitorError
from elicitor.numerals import exact

#: The skewness at a slant of 20, beyond which the shape hardly changes.
_MOST_SKEWNESS = 0.98509
_MOST_SLANT = 1e6
_HALF_NORMAL_MEAN = math.sqrt(2 / math.pi)


class SkewNormal(Fittable, frozen=True, tag="skew-normal"):
    """A Normal curve at `location` with this `scale`, tilted by `slant`.

    A positive slant gives a longer upper tail, and 0 gives the Normal itself.

    >>> round(float(el.SkewNormal(location=0, scale=1, slant=1).cdf(0)), 3)
    0.25
    """

    location: float
    scale: float
    slant: float

    title = "Skew-normal"
    positive = ("scale",)
    domain = "real"
    freedom = 3
    usual_shape = "no skew"

    @property
    def tails(self) -> Tails:
        low, high = (1 + max(side * self.slant, 0) ** 2 for side in (1, -1))
        return Tail(1, 2, low / 2).scaled(self.scale), Tail(1, 2, high / 2).scaled(self.scale)

    @property
    def sharpness(self) -> float:
        return 2 * abs(self.location) / self.scale

    def __post_init__(self) -> None:
        super().__post_init__()
        if abs(self.slant) > _MOST_SLANT:
            raise ElicitorError(
                f"A skew-normal's slant is at most {exact(_MOST_SLANT)} in size, but is "
                f"{exact(self.slant)}. Use a half-normal, which is then the same curve."
            )

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        location, scale, slant = parameters
        return _standard_cdf((x - location) / scale, slant)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        location, scale, slant = parameters
        return _standard_cdf((location - x) / scale, -slant)

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        # The shape is the skewness, as a search in the slant itself would stall at 0.
        ratio = math.cbrt(2 * shape * _MOST_SKEWNESS / (4 - math.pi))
        delta = ratio / math.hypot(1, ratio) / _HALF_NORMAL_MEAN
        return centre - spread * ratio, spread * math.hypot(1, ratio), delta / (1 - delta**2) ** 0.5

    @property
    def mean(self) -> float:
        return self.location + self.scale * _standard_mean(self.slant)

    @property
    def sd(self) -> float:
        return self.scale * math.sqrt(1 - _standard_mean(self.slant) ** 2)

    def _logpdf(self, x: Floats) -> Floats:
        return _standard_logpdf((x - self.location) / self.scale, self.slant) - math.log(self.scale)

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * _standard_quantile(p, self.slant)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * _standard_quantile(p, -self.slant)


def _standard_mean(slant: float) -> float:
    return _HALF_NORMAL_MEAN * slant / math.hypot(1, slant)


def _standard_logpdf(z: Floats, slant: float | Floats) -> Floats:
    return math.log(_HALF_NORMAL_MEAN) - z * z / 2 + scipy.special.log_ndtr(slant * z)


def _standard_cdf(z: Floats, slant: float | Floats) -> Floats:
    chance = scipy.special.ndtr(z) - 2 * scipy.special.owens_t(z, slant)
    if chance.min(initial=1) < 1e-7 and (far := (chance < 1e-7) & (z < 0) & (slant > 0)).any():
        # The difference has lost its digits in the short tail, so integrate the density there.
        end, slant = np.maximum(z[far, None], -40), np.broadcast_to(slant, z.shape)[far, None]
        decay = 100 * (
            _standard_logpdf(end, slant) - _standard_logpdf(end - 0.01 / (1 + slant), slant)
        )
        decay *= 1 + slant
        steps, weights = _laguerre()
        chance[far] = (
            np.exp(_standard_logpdf(end - steps / decay, slant) + steps) / decay
        ) @ weights
    return np.minimum(chance, 1.0)


@cache
def _laguerre() -> tuple[Floats, Floats]:
    return np.polynomial.laguerre.laggauss(20)


def _standard_quantile(p: Floats, slant: float) -> Floats:
    """Each is sought in its nearer tail. The log of that is concave, so it needs no bracket."""
    sides, tails = np.where(p > 0.5, -1, 1), np.maximum(np.minimum(p, 1 - p), 1e-280)
    slants = sides * slant

    def excess(z: Floats, rows: Rows) -> tuple[Floats, Floats]:
        chance = _standard_cdf(z, slants[rows])
        return np.log(chance / tails[rows]), np.exp(_standard_logpdf(z, slants[rows])) / chance

    # Both tails start from a bound, and the short one from the nearest Normal if that is closer.
    scores, mean = scipy.special.ndtri(tails), abs(_standard_mean(slant))
    short = np.maximum(scores / math.hypot(1, slant), mean + scores * math.sqrt(1 - mean**2))
    start = np.where(slants > 0, short, scipy.special.ndtri(tails / 2))
    start[(p == 0) | (p == 1)] = -math.inf
    endless = np.full_like(p, math.inf)
    return sides * newton(excess, start, -endless, endless, 1e-6 / (1 + abs(slant)))

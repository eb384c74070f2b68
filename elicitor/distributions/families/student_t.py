import math
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.families.base import Fittable, Parameters
from elicitor.distributions.prior import Floats
from elicitor.distributions.tails import Tails, power_tail


class StudentT(Fittable, frozen=True, tag="student-t"):
    """Student's t on `df` degrees of freedom, centred on `location` and stretched by `scale`.

    It has a mean if df is above 1, and an sd if df is above 2.

    >>> el.StudentT(df=2, location=1, scale=3).sd
    inf
    """

    df: float
    location: float
    scale: float

    title = "Student-t"
    eponym = True
    aliases = ("t", "student")
    positive = ("df", "scale")
    domain = "real"
    freedom = 3
    symmetric = True
    usual_shape = "3 degrees of freedom"

    @staticmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        df, location, scale = parameters
        return scipy.special.stdtr(df, (x - location) / scale)

    @staticmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        df, location, scale = parameters
        return scipy.special.stdtr(df, (location - x) / scale)

    @staticmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        # Shapes -1, 0 and 1 give 100, 3 and 1 degrees of freedom. BUGS takes no fewer.
        df = round(600 / (200 + 297 * shape + 103 * shape**2), 12)
        return df, centre, spread / (1 + 0.8 / df)

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        return 3.0, mode, width

    @property
    def tails(self) -> Tails:
        return power_tail(self.df), power_tail(self.df)

    @property
    def sharpness(self) -> float:
        return abs(self.location) / self.scale

    @property
    def mean(self) -> float:
        return self.location if self.df > 1 else math.inf

    @property
    def sd(self) -> float:
        return self.scale * math.sqrt(self.df / (self.df - 2)) if self.df > 2 else math.inf

    def _logpdf(self, x: Floats) -> Floats:
        z = (x - self.location) / (self.scale * math.sqrt(self.df))
        constant = scipy.special.betaln(self.df / 2, 0.5) + math.log(self.scale * self.df**0.5)
        return -(self.df + 1) * np.log(np.hypot(1, z)) - constant

    def _ppf(self, p: Floats) -> Floats:
        return self.location + self.scale * self._standard_quantile(p)

    def _isf(self, p: Floats) -> Floats:
        return self.location - self.scale * self._standard_quantile(p)

    def _standard_quantile(self, p: Floats) -> Floats:
        z = scipy.special.stdtrit(self.df, p)
        if not np.abs(z).max(initial=0) < 1e7:
            # Far out stdtrit fails or has the wrong sign, but there the CDF is just a power of z.
            constant = math.log(self.df) + scipy.special.betaln(self.df / 2, 0.5)
            far = self.df**0.5 * np.exp(-(np.log(np.minimum(p, 1 - p)) + constant) / self.df)
            z = np.where(far > 1e8 * self.df**0.5, far, z)
        return np.copysign(z, p - 0.5)

"""How quickly probability dies away towards an end, which decides the moments that exist."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


class Tail(NamedTuple):
    """Far out, the probability beyond a depth d is about exp(-rate × g^shape).

    The depth is the value's size or, towards a finite end, the reciprocal of the gap to it. g is
    d at level 1, log d at level 0, log log d at level -1, and so on. Heavier tails sort first.
    """

    level: int
    shape: float
    rate: float

    def is_like(self, other: "Tail") -> bool:
        """Whether the two differ in rate alone."""
        return (self.level, self.shape) == (other.level, other.shape)

    def has_moment(self, order: int) -> bool:
        """For a tail that runs to infinity."""
        return self > power_tail(order)

    def scaled(self, factor: float) -> "Tail":
        """The tail when depths are multiplied by `factor`."""
        if self.level < 1:
            return self
        if self.level > 1:
            return self._replace(shape=self.shape / factor)
        return self._replace(rate=_divided(self.rate, factor, self.shape))

    def raised(self, power: float) -> "Tail":
        """The tail when depths are raised to `power`."""
        if self.level == 0:
            return self._replace(rate=_divided(self.rate, power, self.shape))
        return self._replace(shape=self.shape / power) if self.level == 1 else self

    def logged(self) -> "Tail":
        return self._replace(level=self.level + 1)

    def exponentiated(self) -> "Tail":
        return self._replace(level=self.level - 1)


Tails = tuple[Tail, Tail]


def _divided(rate: float, factor: float, shape: float) -> float:
    with np.errstate(all="ignore"):
        return float(rate / np.float64(factor) ** shape) if rate < math.inf else rate


def power_tail(index: float) -> Tail:
    """A probability that falls as depth to the power of minus `index`."""
    return Tail(0, 1.0, index)


#: At a finite end where the density is neither 0 nor infinite.
ABRUPT = power_tail(1.0)


def measured_tail(logpdf: Callable[[Floats], Floats], end: float, outwards: int) -> Tail:
    """The tail at `end`, from the density at two great depths. `outwards` is 1 or -1."""
    if math.isinf(end):
        depths = np.array([1e60, 1e120])
        values, jacobian = outwards * depths, np.log(depths)
    else:
        gaps = abs(end) * np.array([1e-9, 1e-12]) if end else np.array([1e-60, 1e-120])
        values = end - outwards * gaps
        depths = 1 / np.abs(end - values)
        jacobian = -np.log(depths)
    near, far = (logpdf(values) + jacobian).tolist()
    if far == -math.inf:
        return Tail(1, 2.0, math.inf)
    span = math.log(depths[1] / depths[0])
    # Rounding lets an index of exactly 1 or 2 be recognised.
    index = round((near - far) / span, 7)
    if index > 1e6 and near < 0:
        shape = round(math.log(far / near) / span, 7)
        return Tail(1, shape, _divided(-far, depths[1], shape))
    return power_tail(index) if index > 0 else Tail(-1, 1.0, 1.0)


class FarTail(NamedTuple):
    """A tail of level 0 or 1, continued by its formula where floats cannot follow the prior."""

    tail: Tail
    #: 1 for an upper tail, and -1 for a lower one.
    outwards: float
    #: The last value that can be computed directly, and the probability beyond it.
    start: float
    chance: float

    def holds(self, values: Floats) -> NDArray[np.bool_]:
        return (values - self.start) * self.outwards > 0

    def chances(self, values: Floats) -> Floats:
        """The probability beyond each value."""
        return self.chance * np.exp(self._exponent(self.start) - self._exponent(values))

    def logpdf(self, values: Floats) -> Floats:
        depths, exponents = self.outwards * values, self._exponent(values)
        hazard = self.tail.shape * exponents / depths / (1 if self.tail.level else np.log(depths))
        return math.log(self.chance) + self._exponent(self.start) - exponents + np.log(hazard)

    def values(self, chances: Floats) -> Floats:
        """The reverse of `chances`."""
        exponents = self._exponent(self.start) + np.log(self.chance / chances)
        g = (exponents / self.tail.rate) ** (1 / self.tail.shape)
        return self.outwards * (g if self.tail.level else np.exp(g))

    def _exponent(self, values: float | Floats) -> Floats:
        depths = self.outwards * np.asarray(values)
        return self.tail.rate * (depths if self.tail.level else np.log(depths)) ** self.tail.shape

"""A prior seen on another scale."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.prior import Floats, Parts, Prior, StoredPrior, require_prior
from elicitor.distributions.tails import ABRUPT, FarTail, Tail, Tails
from elicitor.errors import ElicitorError, one_of
from elicitor.numerals import plain


@dataclass(frozen=True)
class Transform:
    """A strictly monotone map from x to y."""

    formula: str
    domain: tuple[float, float]
    forward: Callable[[Floats], Floats]
    backward: Callable[[Floats], Floats]
    #: log |dx/dy|, as a function of y.
    log_jacobian: Callable[[Floats], Floats]
    #: What becomes of a tail at either end of the domain.
    tail: Callable[[Tail], Tail]
    #: The key of the transform that undoes it.
    inverse: str
    rising: bool = True


def _power(power: float) -> Callable[[Tail], Tail]:
    return lambda tail: tail.raised(power)


def _logit(x: Floats) -> Floats:
    return scipy.special.logit(x)


def _expit(x: Floats) -> Floats:
    return scipy.special.expit(x)


_REAL, _POSITIVE, _UNIT = (-math.inf, math.inf), (0.0, math.inf), (0.0, 1.0)
#: How near to 0, and to 1, a value can be and still give its transform's digits.
_NEAREST = {0.0: 1e-140, 1.0: 1 - 2**-36}

TRANSFORMS = {
    "log": Transform("log({})", _POSITIVE, np.log, np.exp, lambda y: y, Tail.logged, "exp"),
    "exp": Transform(
        "exp({})", _REAL, np.exp, np.log, lambda y: -np.log(y), Tail.exponentiated, "log"
    ),
    "logit": Transform(
        "logit({})",
        _UNIT,
        _logit,
        _expit,
        lambda y: scipy.special.log_expit(y) + scipy.special.log_expit(-y),
        Tail.logged,
        "inverse-logit",
    ),
    "inverse-logit": Transform(
        "inverse logit({})",
        _REAL,
        _expit,
        _logit,
        lambda y: -np.log(y * (1 - y)),
        Tail.exponentiated,
        "logit",
    ),
    "odds": Transform(
        "odds({})",
        _UNIT,
        lambda x: x / (1 - x),
        lambda y: y / (1 + y),
        lambda y: -2 * np.log1p(y),
        _power(1),
        "inverse-odds",
    ),
    "square": Transform(
        "({})²", _POSITIVE, np.square, np.sqrt, lambda y: -0.5 * np.log(4 * y), _power(2), "sqrt"
    ),
    "sqrt": Transform(
        "√({})", _POSITIVE, np.sqrt, np.square, lambda y: np.log(2 * y), _power(0.5), "square"
    ),
    "reciprocal": Transform(
        "1/({})",
        _POSITIVE,
        np.reciprocal,
        np.reciprocal,
        lambda y: -2 * np.log(y),
        _power(1),
        "reciprocal",
        rising=False,
    ),
    "sd-to-precision": Transform(
        "1/({})²",
        _POSITIVE,
        lambda x: x**-2.0,
        lambda y: y**-0.5,
        lambda y: -1.5 * np.log(y) - math.log(2),
        _power(2),
        "precision-to-sd",
        rising=False,
    ),
    "precision-to-sd": Transform(
        "1/√({})",
        _POSITIVE,
        lambda x: x**-0.5,
        lambda y: y**-2.0,
        lambda y: math.log(2) - 3 * np.log(y),
        _power(0.5),
        "sd-to-precision",
        rising=False,
    ),
}


class Transformed(StoredPrior, frozen=True, tag="transformed"):
    """The distribution of a function of `base`, a prior. `transform` is a key of `TRANSFORMS`.

    >>> round(el.Transformed(el.Beta(1, 1), "logit").sd, 6)
    1.813799
    """

    base: Prior
    transform: str

    def __post_init__(self) -> None:
        one_of(self.transform, TRANSFORMS, "transform")
        if require_prior(self.base).atoms:
            raise ElicitorError("A point mass cannot be transformed. Give its new value instead.")
        (low, high), (start, stop) = self.base.support, self._map.domain
        if low < start or high > stop:
            raise ElicitorError(
                f"The {self.transform} scale needs values from {plain(start)} to {plain(stop)}, "
                f"but this prior runs from {plain(low)} to {plain(high)}. Give it such bounds."
            )

    @property
    def _map(self) -> Transform:
        return TRANSFORMS[self.transform]

    @cached_property
    def support(self) -> tuple[float, float]:
        with np.errstate(all="ignore"):
            ends = self._map.forward(np.array(self.base.support))
        return float(ends.min()), float(ends.max())

    @property
    def parameters(self) -> dict[str, Any]:
        return self.base.parameters

    def describe(self) -> str:
        return self._map.formula.format(self.base.describe())

    @property
    def tails(self) -> Tails:
        low, high = (
            self._map.tail(tail) if end in self._map.domain else tail
            for end, tail in zip(self.base.support, self.base.tails, strict=True)
        )
        return (low, high) if self._map.rising else (high, low)

    @property
    def smooth_parts(self) -> Parts:
        if len(parts := self.base.smooth_parts) == 1:
            return ((1.0, self),)
        return tuple((weight, Transformed(part, self.transform)) for weight, part in parts)

    def _moment(self, order: int, centre: float) -> float:
        if (named := self.base._named_after(self.transform)) is None:
            return super()._moment(order, centre)
        return named.mean if order == 1 else named.sd

    def _named_after(self, transform: str) -> Prior | None:
        return self.base if transform == self._map.inverse else None

    @cached_property
    def _far_tails(self) -> dict[bool, FarTail]:
        """By whether it is the upper: each infinite tail that comes from a base's end at 0 or 1.

        Half of Beta(0.01, 0.01) is too near 1 for a float, but its logit is of modest size.
        """
        found = {}
        for upper, end in zip((False, True), self.support, strict=True):
            if math.isinf(end) and (last := self._last_computable(upper == self._map.rising)):
                tail, start = self.tails[upper], float(self._map.forward(np.array(last[0])))
                if tail.level in (0, 1):
                    found[upper] = FarTail(tail, math.copysign(1, end), start, last[1])
        return found

    @property
    def _lost_tails(self) -> dict[bool, FarTail]:
        """Those that the way back to the base rounds onto its end, as no reciprocal's does."""
        return self._far_tails if self._map.rising else {}

    def _last_computable(self, top: bool) -> tuple[float, float] | None:
        """The base's value, and the probability beyond it, from which to continue a tail."""
        base = self.base
        if (near := _NEAREST.get(base.support[top])) is None:
            return None
        chance, quantile = (base._sf, base._isf) if top else (base._cdf, base._ppf)
        if (beyond := chance(np.array([near])).item()) > 0:
            return near, beyond
        # Just inside a truncation point, small probabilities are lost in a subtraction.
        if base.tails[top].is_like(ABRUPT):
            values = quantile(np.array([1e-90, 1e-10])).clip(*base.support)
            if not 0.5e-90 < chance(values)[0] < 2e-90:
                return values[1], 1e-10
        return None

    def _logpdf(self, x: Floats) -> Floats:
        result = self.base.logpdf(self._map.backward(x)) + self._map.log_jacobian(x)
        for far in self._lost_tails.values():
            result = np.where(far.holds(x), far.logpdf(x), result)
        # An end of the support can give infinity minus infinity.
        return np.where(np.isnan(result), -math.inf, result)

    def _cdf(self, x: Floats) -> Floats:
        return self._chance(x, upper=False)

    def _sf(self, x: Floats) -> Floats:
        return self._chance(x, upper=True)

    def _chance(self, x: Floats, upper: bool) -> Floats:
        own = self.base.sf if upper == self._map.rising else self.base.cdf
        chances = own(self._map.backward(x))
        for side, far in self._lost_tails.items():
            beyond = far.chances(x)
            chances = np.where(far.holds(x), beyond if side == upper else 1 - beyond, chances)
        return chances

    def _ppf(self, p: Floats) -> Floats:
        return self._value(p, upper=False)

    def _isf(self, p: Floats) -> Floats:
        return self._value(p, upper=True)

    def _value(self, p: Floats, upper: bool) -> Floats:
        own = self.base.isf if upper == self._map.rising else self.base.ppf
        values = self._map.forward(own(p))
        for side, far in self._far_tails.items():
            beyond = p if side == upper else 1 - p
            values = np.where(beyond < far.chance, far.values(beyond), values)
        return values

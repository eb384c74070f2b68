"""What every prior can do."""

import math
from abc import ABC, ABCMeta, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, overload

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from elicitor.distributions import quadrature
from elicitor.distributions.sampling import Seed, Size, generator, shape_of
from elicitor.distributions.tails import Floats as Floats
from elicitor.distributions.tails import Tails, measured_tail
from elicitor.errors import ElicitorError
from elicitor.frames import give_way
from elicitor.numerals import checked, exact

#: Beyond this size or its reciprocal, a parameter's square does not fit in a float.
_LARGEST = 1e150


class Prior(ABC):
    """An immutable distribution on the quantity's own scale.

    As in SciPy, `pdf`, `logpdf`, `cdf`, `sf`, `ppf` and `isf` take a number or an array, and `rvs`
    draws. `mean`, `sd` and `support` are properties.

    Subclasses write the underscored formulas. Those get arrays, may assume values inside the
    support, and run with floating-point warnings off.

    >>> prior = el.Beta(2, 1)
    >>> prior.cdf([0.5, 1]).tolist(), prior.support
    ([0.25, 1.0], (0.0, 1.0))
    """

    #: False for a density with no finite area, which has no probabilities.
    proper: ClassVar[bool] = True

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]:
        """The lowest and highest possible values, which may be infinite."""

    @property
    @abstractmethod
    def parameters(self) -> dict[str, Any]:
        """The parameters by name. Shifting or truncating a family leaves them as they are."""

    @abstractmethod
    def describe(self) -> str:
        """A short formula for an analyst, such as `Beta(25.65, 19.35)`."""

    @abstractmethod
    def _logpdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _cdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _sf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _ppf(self, p: Floats) -> Floats: ...

    @abstractmethod
    def _isf(self, p: Floats) -> Floats: ...

    @property
    @abstractmethod
    def family_key(self) -> str:
        """The family that `parameters` belong to, such as "beta", or else "mixture"."""

    @property
    def atoms(self) -> dict[float, float]:
        """Single values that have probability of their own. The density leaves them out."""
        return {}

    @property
    def tails(self) -> Tails:
        """The lower and the upper tail. A subclass that knows them need not have them measured."""
        low, high = self.support
        return measured_tail(self.logpdf, low, -1), measured_tail(self.logpdf, high, 1)

    @property
    def smooth_parts(self) -> "Parts":
        """Weighted parts with no gap or corner inside, over which quadrature is accurate.

        A smooth prior gives itself, and not a copy.
        """
        return ((1.0, self),)

    @property
    def _pieces(self) -> "Parts":
        """Its smooth parts, or none if it is smooth itself."""
        parts = self.smooth_parts
        return () if parts[0][1] is self else parts

    @property
    def mean(self) -> float:
        """Infinite where the mean does not exist, or is too large for a float."""
        if not (parts := self._pieces):
            return self._smooth_mean
        mean = sum(weight * part.mean for weight, part in parts)
        return math.inf if math.isnan(mean) else mean

    @property
    def sd(self) -> float:
        """Infinite where the standard deviation does not exist, or is too large for a float."""
        if math.isinf(mean := self.mean):
            return math.inf
        if not (parts := self._pieces):
            return abs(self._moment(2, mean))
        return math.hypot(*(w**0.5 * math.hypot(part.sd, part.mean - mean) for w, part in parts))

    @cached_property
    def _smooth_mean(self) -> float:
        """Kept, as the sd needs it too."""
        return self._moment(1, 0.0)

    def _moment(self, order: int, centre: float) -> float:
        values, weights = self.nodes
        if any(map(math.isinf, self.support)):
            for end, tail in zip(self.support[::-1], self.tails[::-1], strict=True):
                if math.isinf(end) and not tail.has_moment(order):
                    return end
        moment = quadrature.moment(values - centre, weights, order)
        if moment is None:
            return quadrature.deep_moment(self.ppf, self.isf, centre, order)
        return moment

    def _named_after(self, transform: str) -> "Prior | None":
        """This prior after one of `TRANSFORMS`, where that has formulas of its own."""
        return None

    @cached_property
    def nodes(self) -> tuple[Floats, Floats]:
        """Values and weights whose weighted sums are expectations of smooth functions."""
        if parts := self._pieces:
            return (
                np.concatenate([part.nodes[0] for _, part in parts]),
                np.concatenate([weight * part.nodes[1] for weight, part in parts]),
            )
        values = np.concatenate([self.ppf(quadrature.TAILS[::-1]), self.isf(quadrature.TAILS)])
        return values, quadrature.WEIGHTS

    @overload
    def logpdf(self, x: float) -> float: ...
    @overload
    def logpdf(self, x: ArrayLike) -> Floats: ...
    def logpdf(self, x: ArrayLike) -> float | Floats:
        """The log of the density at `x`."""
        return self._at(x, self._logpdf, -math.inf, -math.inf)

    @overload
    def pdf(self, x: float) -> float: ...
    @overload
    def pdf(self, x: ArrayLike) -> Floats: ...
    def pdf(self, x: ArrayLike) -> float | Floats:
        """The density at `x`. It leaves out any point mass."""
        return self._at(x, lambda inside: np.exp(self._logpdf(inside)), 0.0, 0.0)

    @overload
    def cdf(self, x: float) -> float: ...
    @overload
    def cdf(self, x: ArrayLike) -> Floats: ...
    def cdf(self, x: ArrayLike) -> float | Floats:
        """The probability of at most `x`."""
        return self._at(x, self._cdf, 0.0, 1.0)

    @overload
    def sf(self, x: float) -> float: ...
    @overload
    def sf(self, x: ArrayLike) -> Floats: ...
    def sf(self, x: ArrayLike) -> float | Floats:
        """The probability above `x`: precise in the upper tail, where 1 - cdf is not."""
        return self._at(x, self._sf, 1.0, 0.0)

    @overload
    def ppf(self, p: float) -> float: ...
    @overload
    def ppf(self, p: ArrayLike) -> Floats: ...
    def ppf(self, p: ArrayLike) -> float | Floats:
        """The least value that has probability `p` at or below it."""
        return self._quantile(p, self._ppf)

    @overload
    def isf(self, p: float) -> float: ...
    @overload
    def isf(self, p: ArrayLike) -> Floats: ...
    def isf(self, p: ArrayLike) -> float | Floats:
        """The value that has probability `p` above it."""
        return self._quantile(p, self._isf)

    def rvs(self, size: Size, rng: Seed = None) -> Floats:
        """An array of random draws.

        `size` is their number, or the array's shape. `rng` is a seed or a NumPy generator;
        without one, each call gives new draws.

        >>> el.Beta(2, 3).rvs(1000, rng=1).shape
        (1000,)
        """
        shape = shape_of(size)
        return self._rvs(math.prod(shape), generator(rng)).reshape(shape)

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        # Odd multiples of a power of 2 are never 0 or 1, whose quantiles may be infinite.
        return self.ppf((rng.integers(2**52, size=count) + 0.5) / 2**52)

    @np.errstate(all="ignore")
    def _at(
        self, x: ArrayLike, formula: Callable[[Floats], Floats], below: float, above: float
    ) -> float | Floats:
        give_way()
        values = as_floats(x)
        flat = values.ravel()
        lower, upper = self.support
        if flat.size and lower < flat[flat.argmin()] and flat[flat.argmax()] < upper:
            result = formula(flat)
        else:
            if np.isnan(flat).any():
                raise ElicitorError("A prior cannot be evaluated at NaN. Give numbers only.")
            result = np.where(flat < lower, below, above)
            result[flat == -math.inf] = below
            inside = (flat >= lower) & (flat <= upper) & np.isfinite(flat)
            result[inside] = formula(flat[inside])
        return result.reshape(values.shape)[()]

    @np.errstate(all="ignore")
    def _quantile(self, p: ArrayLike, formula: Callable[[Floats], Floats]) -> float | Floats:
        give_way()
        chances = as_floats(p)
        flat = chances.ravel()
        if not (valid := (flat >= 0) & (flat <= 1)).all():
            raise ElicitorError(
                f"A probability must be from 0 to 1, but is {exact(flat[~valid][0])}. "
                "Write 5% as 0.05."
            )
        lower, upper = self.support
        values = np.minimum(np.maximum(formula(flat), lower), upper)
        if np.isnan(values).any():
            raise ElicitorError(
                f"{self.describe()} is too extreme for its quantiles to be computed. "
                "Give it milder parameters, or use a point mass for a value that is certain."
            )
        return values.reshape(chances.shape)[()]


Parts = tuple[tuple[float, Prior], ...]


def as_floats(values: ArrayLike) -> Floats:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ElicitorError(f"Expected numbers, but got {values!r:.40}.") from None


def require_prior(value: object, name: str = "The prior") -> Prior:
    if not isinstance(value, Prior):
        raise ElicitorError(
            f"{name} must be a distribution such as Beta(2, 3) or a fit's .prior, "
            f"but is {value!r:.40}."
        )
    return value


class _AbstractStructMeta(msgspec.StructMeta, ABCMeta):
    pass


class StoredPrior(
    Prior, msgspec.Struct, metaclass=_AbstractStructMeta, frozen=True, dict=True,
    tag_field="family", forbid_unknown_fields=True,
):  # fmt: skip
    """The base of every concrete prior. Its tag and fields are also its JSON form."""

    @property
    def family_key(self) -> str:
        base = getattr(self, "base", None)
        return base.family_key if isinstance(base, Prior) else str(self.__struct_config__.tag)

    def _set(self, field: str, value: object) -> None:
        """Normalise a field while the prior is being made."""
        msgspec.structs.force_setattr(self, field, value)

    def _set_number(self, field: str, owner: str, *, divides: bool = False) -> float:
        """Check a parameter. One that `divides` in the formulas must not be tiny either."""
        value = getattr(self, field)
        if type(value) is float and 1 / _LARGEST <= abs(value) <= _LARGEST:
            return value  # Priors are made in every step of a search, and most need no more.
        value = checked(value, f"{owner}'s {field}")
        if abs(value) > _LARGEST or (divides and 0 < abs(value) < 1 / _LARGEST):
            raise ElicitorError(
                f"{owner}'s {field} ({exact(value)}) is too large or too small to compute with. "
                f"Sizes run from {exact(1 / _LARGEST)} to {exact(_LARGEST)}, so use other units."
            )
        self._set(field, value)
        return value

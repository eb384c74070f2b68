"""What a family declares, so that nothing else needs to know it by name."""

import math
from abc import abstractmethod
from typing import Any, ClassVar, Literal

import msgspec
import numpy as np

from elicitor.distributions.bounds import Bounds
from elicitor.distributions.prior import Floats, Parts, Prior, StoredPrior
from elicitor.distributions.stack import Stackable
from elicitor.distributions.tails import Tails
from elicitor.distributions.truncated import within
from elicitor.errors import ElicitorError
from elicitor.numerals import exact, list_separator, plain

Domain = Literal["real", "positive", "unit"]
Parameters = tuple[float, ...]

DOMAINS: dict[Domain, tuple[float, float]] = {
    "real": (-math.inf, math.inf),
    "positive": (0.0, math.inf),
    "unit": (0.0, 1.0),
}


class Family(StoredPrior, frozen=True):
    """A named family in its standard position. Its fields are its parameters.

    >>> el.Beta(2, 3).parameters
    {'alpha': 2.0, 'beta': 3.0}
    """

    title: ClassVar[str]
    #: Whether the title keeps its capital inside a sentence.
    eponym: ClassVar[bool] = False
    #: Other names by which it may be asked for, besides its key.
    aliases: ClassVar[tuple[str, ...]] = ()
    #: The parameters that must be above 0.
    positive: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def key(cls) -> str:
        """Its name in files and options, which is the class's tag."""
        return str(cls.__struct_config__.tag)

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            positive = name in self.positive
            value = self._set_number(name, self.title, divides=positive)
            if positive and value <= 0:
                raise ElicitorError(
                    f"{self.title}'s {name} must be above 0, but is {exact(value)}."
                )

    @property
    def parameters(self) -> dict[str, Any]:
        return msgspec.structs.asdict(self)

    def describe(self) -> str:
        values = list_separator().join(plain(value, 4) for value in self.parameters.values())
        return f"{self.title}({values})"

    @property
    def sharpness(self) -> float:
        """About how far the CDF moves for each unit of relative error in a parameter."""
        return 1.0

    def rescaled(self, shift: float, scale: float) -> Prior | None:
        """`shift + scale * self`, where that is in the same family."""
        return None


class Composed(Family, frozen=True):
    """A family that a target without its name can export as its `composition`.

    >>> el.Exponential(2).composition
    Gamma(shape=1.0, rate=2.0)
    """

    #: The key in `TRANSFORMS` that takes it back to a base family, if one does.
    simplified_by: ClassVar[str | None] = None

    @property
    @abstractmethod
    def composition(self) -> Prior:
        """The same distribution, from base families moved, transformed, truncated or mixed."""

    @property
    def tails(self) -> Tails:
        return self.composition.tails

    @property
    def smooth_parts(self) -> Parts:
        parts = self.composition.smooth_parts
        return parts if len(parts) > 1 else ((1.0, self),)

    @property
    def mean(self) -> float:
        return self.composition.mean

    @property
    def sd(self) -> float:
        return self.composition.sd

    def _named_after(self, transform: str) -> Prior | None:
        return self.composition._named_after(transform)

    def _logpdf(self, x: Floats) -> Floats:
        return self.composition._logpdf(x)

    def _rvs(self, count: int, rng: "np.random.Generator") -> Floats:
        return self.composition.rvs(count, rng)

    def _ppf(self, p: Floats) -> Floats:
        return self.composition._ppf(p)

    def _isf(self, p: Floats) -> Floats:
        return self.composition._isf(p)


class Fittable(Family, frozen=True):
    """A family whose CDF takes bare parameters, so that a search need not build a prior a step."""

    domain: ClassVar[Domain]
    #: How many of the arguments of `with_spread` it uses.
    freedom: ClassVar[int] = 2
    #: For a family with a shape: whether that sets both tails alike, rather than the skew.
    symmetric: ClassVar[bool] = False
    #: For a family with a shape: what shape 0 amounts to, to follow "so it was given".
    usual_shape: ClassVar[str] = ""

    @staticmethod
    @abstractmethod
    def cdf_of(x: Floats, /, *parameters: Any) -> Floats:
        """The CDF at values inside the domain."""

    @staticmethod
    @abstractmethod
    def sf_of(x: Floats, /, *parameters: Any) -> Floats:
        """The survival function at values inside the domain."""

    @staticmethod
    @abstractmethod
    def with_spread(centre: float, spread: float, shape: float) -> Parameters:
        """The member with roughly this mean and sd, on the domain's plain, log or logit scale.

        Searches move in these coordinates, which behave alike at every size. They must reach
        every member, with `shape` from -1 to 1.
        """

    @staticmethod
    def with_moments(mean: float, sd: float) -> Parameters | None:
        """The member with this mean and sd, where there is a formula for it."""
        return None

    @staticmethod
    def with_mode(mode: float, width: float) -> Parameters | None:
        """A member that peaks at `mode` and widens with `width`, where there is one."""
        return None

    @staticmethod
    def log_pooled(parameters: Floats, weights: Floats) -> Parameters | None:
        """The logarithmic pool of members, where that is one too. Each member is a column."""
        return None

    def cut_to(self, bounds: Bounds) -> Prior:
        """This prior, truncated at whichever bounds it would cross."""
        return within(self, bounds)

    @property
    def support(self) -> tuple[float, float]:
        return DOMAINS[self.domain]

    def _cdf(self, x: Floats) -> Floats:
        return self.cdf_of(x, *msgspec.structs.astuple(self))

    def _sf(self, x: Floats) -> Floats:
        return self.sf_of(x, *msgspec.structs.astuple(self))


class Bounded(Fittable, frozen=True):
    """A family whose first and last parameters are its ends, with any others between them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        low, high = self.support
        if not low < high:
            raise ElicitorError(
                f"{self.title}'s low end ({exact(low)}) must be below its high end "
                f"({exact(high)}). Change one of them."
            )
        for name, value in self.parameters.items():
            if not low <= value <= high:
                raise ElicitorError(
                    f"{self.title}'s {name} ({exact(value)}) must lie between its ends "
                    f"({exact(low)} and {exact(high)}). Move it or them."
                )

    @property
    def support(self) -> tuple[float, float]:
        values = msgspec.structs.astuple(self)
        return values[0], values[-1]


class Mixable(Stackable, Fittable, frozen=True):
    """A conjugate family."""


def exp(power: float) -> float:
    """A moment too large for a float is infinite, not an error."""
    return math.exp(power) if power < 709 else math.inf

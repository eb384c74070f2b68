"""One observation's information, where a Beta, a Gamma or a Normal is conjugate to it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from elicitor.distributions import Beta, Floats, Gamma, Normal, Prior, affine, parts_of
from elicitor.distributions.panels import finest_edges, gauss_legendre
from elicitor.errors import ElicitorError
from elicitor.likelihoods.conjugacy import beta_between
from elicitor.numerals import plain

#: Morita's baseline is a prior worth this much, as in RBesT.
_BASELINE = 0.01
#: What Jeffreys' prior adds to a count. With a count of 0 there would be no proper prior.
_HALF = 0.5
_BULK = np.arange(-8, 8.1, 1.0)
_FAR = 8 * 2.0 ** np.arange(0.5, 22)
_STEPS = np.concatenate([-_FAR[::-1], _BULK, _FAR])
_MOST_EDGES = 4000
_ORDER = 10

#: A conjugate component's two parameters.
Pair = tuple[float, float]


class UndefinedError(ElicitorError):
    """This method gives no sample size for this prior, though another may."""


class DivergingError(UndefinedError):
    """ELIR's integral is infinite."""


@dataclass(frozen=True, kw_only=True)
class UnitInformation(ABC):
    """What one observation tells about the quantity, and so what a prior is worth."""

    #: The key of the transform to the scale that the data inform, if it is not the quantity's.
    transform: str | None = None
    #: How the quantity is read, where that needs saying.
    reading: str = ""

    @abstractmethod
    def prior(self, mean: float, size: float) -> Prior:
        """The conjugate prior with this mean that is worth `size` observations."""

    def counts_none(self, mean: float) -> bool:
        """Whether this mean implies a count of 0, to which `prior` adds Jeffreys' half."""
        return False

    @abstractmethod
    def variance(self, x: Floats) -> Floats:
        """The reciprocal of one observation's Fisher information."""

    @abstractmethod
    def by_moments(self, mean: float, sd: float) -> float:
        """The implicit data of the conjugate prior with this mean and sd."""

    @abstractmethod
    def by_morita(self, prior: Prior, mode: float, information: float) -> float: ...

    @abstractmethod
    def conjugate(self, part: Prior) -> Pair | None:
        """The parameters of a part in its simplest form, if it is conjugate."""

    @abstractmethod
    def implicit(self, pair: Pair) -> float: ...

    @abstractmethod
    def _own_elir(self, pair: Pair) -> float: ...

    @abstractmethod
    def _places(self, a: Floats, b: Floats) -> tuple[Floats, Floats]:
        """Each component's centre and spread on the line."""

    @abstractmethod
    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Logs of each component's density and of the factors common to all, and its score."""

    def by_elir(self, weights: Sequence[float], pairs: Sequence[Pair]) -> float:
        """A conjugate mixture's ELIR: the mean of its components', less their disagreement.

        Only the second term needs quadrature. Unlike the whole, it has no pole at a bound.
        """
        own = sum(w * self._own_elir(pair) for w, pair in zip(weights, pairs, strict=True))
        if len(pairs) == 1:
            return own
        a, b = np.array(pairs).T[:, :, None]
        centres, spreads = self._places(a, b)
        wanted = centres + spreads * _STEPS
        places = np.unique(wanted)
        places = np.union1d(places[:: 1 + places.size // _MOST_EDGES], places[-1:])
        points, lengths = gauss_legendre(finest_edges(wanted, places), _ORDER)
        with np.errstate(all="ignore"):
            logs, scores = self._terms(a, b, points)
            logs = logs + np.log(weights)[:, None]
            top = logs.max(axis=0)
            shares = np.exp(logs - top)
            gaps = scores - (shares * scores).sum(axis=0) / shares.sum(axis=0)
            terms = np.where(top > -700, np.exp(top) * (shares * gaps * gaps).sum(axis=0), 0)
        return own - float(terms @ lengths)


def _diverging(shape: float) -> DivergingError:
    return DivergingError(f"ELIR's integral diverges, as a shape ({plain(shape, 4)}) is below 1")


@dataclass(frozen=True)
class BetaInformation(UnitInformation):
    """Successes and failures, where `low` means never and `high` always."""

    low: float
    high: float

    def prior(self, mean: float, size: float) -> Prior:
        share, added = self.share(mean), _HALF * self.counts_none(mean)
        width = self.high - self.low
        while self.low + width > self.high:
            width = math.nextafter(width, 0)
        return affine(Beta(size * share + added, size * (1 - share) + added), self.low, width)

    def counts_none(self, mean: float) -> bool:
        return not self.low < mean < self.high

    def variance(self, x: Floats) -> Floats:
        return (x - self.low) * (self.high - x)

    def share(self, x: float) -> float:
        return (x - self.low) / (self.high - self.low)

    def by_moments(self, mean: float, sd: float) -> float:
        return (mean - self.low) / sd * (self.high - mean) / sd - 1

    def by_morita(self, prior: Prior, mode: float, information: float) -> float:
        p, mean = self.share(mode), self.share(prior.mean)
        q = 1 - p
        baseline = (_BASELINE * p - 1) * q * q + (_BASELINE * q - 1) * p * p
        own = information * ((self.high - self.low) * p * q) ** 2
        return (own - baseline) / (mean * q * q + (1 - mean) * p * p)

    def conjugate(self, part: Prior) -> Pair | None:
        beta = beta_between(part, self.low, self.high)
        return None if beta is None else (beta.alpha, beta.beta)

    def implicit(self, pair: Pair) -> float:
        return sum(pair)

    def _own_elir(self, pair: Pair) -> float:
        alpha, beta = pair
        if min(pair) < 1:
            raise _diverging(min(pair))
        return beta * (alpha > 1) + alpha * (beta > 1)

    def _places(self, a: Floats, b: Floats) -> tuple[Floats, Floats]:
        return np.log(a / b), np.sqrt(1 / a + 1 / b)

    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        log_p, log_q = -np.logaddexp(0, -y), -np.logaddexp(0, y)
        logs = (a - 1) * log_p + (b - 1) * log_q - scipy.special.betaln(a, b)
        return logs, (a - 1) * np.exp(log_q) - (b - 1) * np.exp(log_p)


class _GammaInformation(UnitInformation):
    def conjugate(self, part: Prior) -> Pair | None:
        return (part.shape, part.rate) if isinstance(part, Gamma) else None

    def _places(self, a: Floats, b: Floats) -> tuple[Floats, Floats]:
        return np.log(a / b), a**-0.5

    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        """The density over x squared. Subclasses multiply it by their variance."""
        x = np.exp(np.minimum(y, 300))
        return (a - 2) * y - b * x + a * np.log(b) - scipy.special.gammaln(a), a - 1 - b * x


class ExposureInformation(_GammaInformation):
    """Poisson counts, one for each unit of exposure."""

    def prior(self, mean: float, size: float) -> Prior:
        return Gamma(size * mean or _HALF, size)

    def counts_none(self, mean: float) -> bool:
        return mean == 0

    def variance(self, x: Floats) -> Floats:
        return x

    def by_moments(self, mean: float, sd: float) -> float:
        return mean / sd / sd

    def by_morita(self, prior: Prior, mode: float, information: float) -> float:
        # In small units of exposure, a baseline of fixed size would outweigh the prior.
        baseline = _BASELINE if self.by_moments(prior.mean, prior.sd) >= 10 * _BASELINE else 0
        return (information * mode * mode + 1 - baseline * mode) / prior.mean

    def implicit(self, pair: Pair) -> float:
        return pair[1]

    def _own_elir(self, pair: Pair) -> float:
        shape, rate = pair
        if shape < 1:
            raise _diverging(shape)
        return rate * (shape > 1)

    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        logs, scores = super()._terms(a, b, y)
        return logs + y, scores


@dataclass(frozen=True)
class ShapeInformation(_GammaInformation):
    """Data of which `each` add 1 to a Gamma's shape: exponential times 1, Normal residuals 2."""

    each: int

    def prior(self, mean: float, size: float) -> Prior:
        return Gamma(size / self.each, size / self.each / mean)

    def variance(self, x: Floats) -> Floats:
        return self.each * x * x

    def by_moments(self, mean: float, sd: float) -> float:
        return self.each * (mean / sd) ** 2

    def by_morita(self, prior: Prior, mode: float, information: float) -> float:
        return self.each * (information * mode * mode + 1) - _BASELINE

    def implicit(self, pair: Pair) -> float:
        return self.each * pair[0]

    def _own_elir(self, pair: Pair) -> float:
        return self.each * (pair[0] - 1)

    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        logs, scores = super()._terms(a, b, y)
        return logs + 2 * y + math.log(self.each), scores


@dataclass(frozen=True)
class NormalInformation(UnitInformation):
    """Normal observations of a known sd."""

    sigma: float

    def prior(self, mean: float, size: float) -> Prior:
        return Normal(mean, self.sigma / math.sqrt(size))

    def variance(self, x: Floats) -> Floats:
        return np.full_like(x, self.sigma * self.sigma)

    def by_moments(self, mean: float, sd: float) -> float:
        return (self.sigma / sd) * (self.sigma / sd)

    def by_morita(self, prior: Prior, mode: float, information: float) -> float:
        widest = max(part.sd for _, part in parts_of(prior))
        return (information - _BASELINE / widest / widest) * self.sigma * self.sigma

    def conjugate(self, part: Prior) -> Pair | None:
        return (part.mean, part.sd) if isinstance(part, Normal) else None

    def implicit(self, pair: Pair) -> float:
        return self.by_moments(*pair)

    _own_elir = implicit

    def _places(self, a: Floats, b: Floats) -> tuple[Floats, Floats]:
        return a, b

    def _terms(self, a: Floats, b: Floats, y: Floats) -> tuple[Floats, Floats]:
        z = (y - a) / b
        return -z * z / 2 - np.log(b * math.sqrt(math.tau)), z * self.sigma / b

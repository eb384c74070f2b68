"""A prior with the same centre that is worth only a share of the data."""

import math
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np
import scipy

from elicitor.analysis.sample_size.ess import SampleSize, own_bounds
from elicitor.distributions import (
    TRANSFORMS,
    Affine,
    Beta,
    Bounds,
    Gamma,
    LogNormal,
    Mixture,
    Normal,
    NormalGamma,
    PointMass,
    Prior,
    Transformed,
    Truncated,
    affine,
    parts_of,
    within,
)
from elicitor.distributions.link import Link
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods import CountedIn
from elicitor.likelihoods.conjugacy import simplest
from elicitor.likelihoods.information import UndefinedError
from elicitor.likelihoods.likelihood import Context
from elicitor.numerals import checked, exact

USUAL_SHARE = 0.5
LEAST_SHARE = 0.01
_LEAST_SHAPE = 1.02


def require_share(share: float) -> None:
    if not LEAST_SHARE <= checked(share, "The share kept") <= 1:
        raise ElicitorError(
            f"The share kept must be from 0.01 to 1, but is {exact(share)}. Write 50% as 0.5."
        )


def discount(prior: Prior, share: float = USUAL_SHARE, *, data: CountedIn | None = None) -> Prior:
    """`prior`, worth `share` of what it was. A mixture keeps its weights and point masses.

    Its components are widened until the whole has that share of its effective sample size. That is
    counted in `data`, as for `ess`; by default, in those that suit its range.

    >>> el.discount(el.Beta(26, 18), 0.5).describe()
    'Beta(13, 9)'
    >>> mixture = el.Mixture([el.Beta(26, 18), el.Beta(10, 20)], [0.7, 0.3])
    >>> round(el.ess(el.discount(mixture, 0.5), "binomial") / el.ess(mixture, "binomial"), 3)
    0.5
    """
    require_share(share)
    if not require_prior(prior).proper or share == 1:
        return prior
    if len(parts_of(prior)) > 1:
        with suppress(UndefinedError):
            return _discounted_mixture(prior, share, data or _usual_data(prior))
    return _scaled(prior, share)


def _usual_data(prior: Prior) -> CountedIn:
    low, high = prior.support
    if all(isinstance(part, LogNormal) for _, part in parts_of(prior)):
        return "log-ratio"
    return "binomial" if math.isfinite(high - low) else "poisson" if low == 0 else "normal"


@lru_cache(maxsize=64)
def _discounted_mixture(prior: Prior, share: float, data: CountedIn) -> Prior:
    """Wider components overlap more and disagree less, so scaling each by `share` keeps too much.

    Shapes stay above 1 where that reaches the share, as ELIR has no figure for others.
    """
    context = Context(own_bounds(prior), 1.0)
    weights, parts = zip(*parts_of(prior), strict=True)

    def worth(candidate: Prior, method: str) -> float:
        return SampleSize(candidate, data, context).by(method)

    def solved(method: str, floors: list[float], wanted: float) -> Prior:
        def widened(log: float) -> Prior:
            shares = (max(math.exp(log), floor) for floor in floors)
            return Mixture(list(map(_scaled, parts, shares)), weights)

        @cache
        def excess(log: float) -> float:
            return worth(widened(log), method) - wanted

        for low in math.log(share) - np.array([0, 0.5, 2, 6]):
            if excess(low) <= 0 < excess(0):
                return widened(scipy.optimize.brentq(excess, low, 0, xtol=1e-7))
        raise UndefinedError("No widening gives this share")

    size = None
    with suppress(UndefinedError):
        size = worth(prior, "elir")
        return solved("elir", list(map(_least_share, parts)), share * size)
    return solved("moment", [0.0] * len(parts), share * (size or worth(prior, "moment")))


def _least_share(part: Prior) -> float:
    """The least share that leaves every shape above 1."""
    match simplest(part):
        case Affine(base):
            return _least_share(base)
        case Beta(alpha, beta):
            return min(_LEAST_SHAPE / min(alpha, beta), 1)
        case Gamma(shape):
            return min(_LEAST_SHAPE / shape, 1)
    return 0.0


def _scaled(prior: Prior, share: float) -> Prior:
    """Each component, worth `share` of what it was."""
    if share == 1:
        return prior
    if isinstance(prior, LogNormal):
        return LogNormal(prior.mu, prior.sigma / math.sqrt(share))
    match simplest(prior):
        case PointMass():
            return prior
        case Mixture(components, weights):
            return Mixture([_scaled(part, share) for part in components], weights)
        case Beta(alpha, beta):
            return Beta(share * alpha, share * beta)
        case Gamma(shape, rate):
            return Gamma(share * shape, share * rate)
        case Normal(mean, sd):
            return Normal(mean, sd / math.sqrt(share))
        case NormalGamma(mean, n, shape, rate):
            return NormalGamma(mean, share * n, share * shape, share * rate)
        case Affine(base, shift, scale):
            return affine(_scaled(base, share), shift, scale)
        case Truncated(base, lower, upper):
            return within(_scaled(base, share), Bounds(lower, upper))
        case Transformed(base, transform):
            return Transformed(_scaled(base, share), transform)
    return _stretched(prior, share**-0.5)


def _stretched(prior: Prior, factor: float) -> Prior:
    """Widened about its median, on a scale where it cannot pass its bounds."""
    link = Link(Bounds(*prior.support))
    if (back := link.inverse) is None:
        return _widened(prior, factor)
    there, (shift, scale) = TRANSFORMS[back].inverse, link.placement
    # Shifting before scaling keeps rounding from carrying an end past 0 or 1.
    standard = prior if (shift, scale) == (0, 1) else Affine(Affine(prior, -shift), 0, 1 / scale)
    return affine(Transformed(_widened(Transformed(standard, there), factor), back), shift, scale)


def _widened(prior: Prior, factor: float) -> Prior:
    return affine(prior, prior.ppf(0.5) * (1 - factor), factor)

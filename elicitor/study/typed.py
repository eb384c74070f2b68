"""A typed prior: a member of a family, perhaps shifted, scaled or truncated."""

import math
from functools import lru_cache

import numpy as np
from msgspec.structs import astuple, replace

from elicitor.distributions import (
    Affine,
    Bounds,
    Family,
    Floats,
    NormalGamma,
    PointMass,
    Prior,
    Truncated,
)
from elicitor.distributions.families.base import DOMAINS, Fittable
from elicitor.distributions.link import DOMAIN_LINKS
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Quantiles
from elicitor.fitting.families import default_family, suitable_families
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.options import FitOptions
from elicitor.numerals import required, significant

POINT_MASS = "point-mass"
#: The cumulative probabilities of the handles for the centre and the spread.
CENTRE, SPREAD = 0.5, 0.85
_LARGEST = 1e100
#: A precision with this shape is worth four observations.
_FIRST_SHAPE = 2.0
_LEVELS = (0.15, CENTRE, SPREAD)


def family_titles(bounds: Bounds) -> dict[str, str]:
    return {
        choice.key: choice.title
        for choice in suitable_families(bounds)
        if issubclass(choice.kind, Fittable) and not choice.mirrored
    }


def member_of(prior: Prior) -> Family | None:
    """None for a prior that has no parameters to type, such as a pool."""
    if isinstance(prior, (Affine, Truncated)):
        return member_of(prior.base)
    return prior if isinstance(prior, (Fittable, PointMass)) else None


def with_member(prior: Prior, member: Family) -> Prior:
    if isinstance(prior, (Affine, Truncated)):
        return replace(prior, base=with_member(prior.base, member))
    return member


def with_parameter(prior: Prior, name: str, value: float | None) -> Prior:
    member = member_of(prior)
    assert member is not None
    value = required(value)
    changed = type(member)(**{**member.parameters, name: value})
    if not (abs(value) < _LARGEST and np.all(changed.ppf(_LEVELS) > -math.inf)):
        raise ElicitorError(
            "That is too extreme to compute with. Use other units, or a point mass."
        )
    return with_member(prior, changed)


def starting_points(bounds: Bounds) -> Floats:
    """Quantiles of an unremarkable prior, for when there is nothing to start from."""
    low, high = bounds.limits
    if math.isfinite(high - low):
        return np.asarray(low + (high - low) * np.array([0.25, 0.5, 0.75]))
    steps = np.array([0.7, 1.7, 3.4])
    if math.isinf(low) and math.isinf(high):
        return np.array([-1.0364, 0.0, 1.0364])
    return np.asarray(low + steps if math.isfinite(low) else high - steps[::-1])


def typed_like(prior: Prior | None, bounds: Bounds, family: str | None = None) -> Prior:
    """A member of `family` that lies where `prior` does, with short parameters."""
    points = starting_points(bounds) if prior is None or prior.atoms else prior.ppf(_LEVELS)
    if family == POINT_MASS:
        return PointMass(significant(prior.ppf(CENTRE) if prior else points[1], 3))
    fitted = _through(_LEVELS, points, bounds, family or default_family(bounds).key)
    # The bounds truncate a stated prior themselves, and then say how much they cut off.
    return _shortened(fitted.base if isinstance(fitted, Truncated) else fitted)


def normal_gamma_like(prior: Prior | None, sd: float) -> NormalGamma:
    """One to start from, whose mean has the quartiles of `prior` and whose sd is about `sd`."""
    mean, n, rate = 0.0, 1.0, _FIRST_SHAPE * sd * sd
    if prior is not None and prior.proper:
        low, mean, high = prior.ppf([0.25, 0.5, 0.75]).tolist()
        if low == high:
            raise ElicitorError("A single value gives no spread to start from. Widen it.")
        n = (2 * NormalGamma(0, 1, _FIRST_SHAPE, rate).ppf(0.75) / (high - low)) ** 2
    return NormalGamma(significant(mean, 6), significant(n, 4), _FIRST_SHAPE, significant(rate, 4))


def typed_beside(prior: Prior | None, bounds: Bounds) -> Prior:
    """A new component, set apart from `prior` so that each can be seen and grabbed."""
    like = typed_like(prior, bounds)
    return like if prior is None or prior.atoms else dragged(like, CENTRE, like.ppf(0.95))


@lru_cache(maxsize=64)
def handle_positions(prior: Prior) -> dict[float, float]:
    """The value at each cumulative probability that can be dragged."""
    member = member_of(prior)
    if not isinstance(member, Fittable):
        return {} if member is None else {CENTRE: member.mean}
    levels = [CENTRE, SPREAD][: member.freedom]
    shift, scale = _placement(prior)
    return dict(zip(levels, (shift + scale * member.ppf(levels)).tolist(), strict=True))


def dragged(prior: Prior, level: float, value: float) -> Prior:
    """`prior` with its centre moved to `value`, or widened until its spread handle is there."""
    member = member_of(prior)
    if not isinstance(member, Fittable):
        return PointMass(value)
    shift, scale = _placement(prior)
    link = DOMAIN_LINKS[member.domain]
    with np.errstate(all="ignore"):
        linked, target = link.forward(member.ppf(_LEVELS)), link.forward((value - shift) / scale)
        centre = linked[1]
        if level == CENTRE:
            linked = linked + target - centre
        else:
            linked = centre + (linked - centre) * (target - centre) / (linked[2] - centre)
    points = link.backward(linked)
    # With two parameters, the two handles settle the prior exactly.
    first = 0 if member.freedom > 2 else 1
    domain = Bounds(*DOMAINS[member.domain])
    moved = member_of(_through(_LEVELS[first:], points[first:], domain, member.family_key))
    assert moved is not None
    return _shortened(with_member(prior, moved))


def _placement(prior: Prior) -> tuple[float, float]:
    if not isinstance(prior, (Affine, Truncated)):
        return 0.0, 1.0
    shift, scale = _placement(prior.base)
    if isinstance(prior, Truncated):
        return shift, scale
    return prior.shift + prior.scale * shift, prior.scale * scale


def _through(levels: tuple[float, ...], points: Floats, bounds: Bounds, family: str) -> Prior:
    answer = Quantiles(levels, tuple(points.tolist()))
    return fit_answer(answer, bounds, FitOptions(family)).prior


def _shortened(prior: Prior) -> Prior:
    """`prior` with the fewest digits that move no probability visibly."""
    member = member_of(prior)
    assert member is not None
    points = member.ppf(_LEVELS)
    for digits in range(3, 12):
        largest = max(map(abs, astuple(member)))
        values = [significant(v, digits) * (abs(v) > 1e-9 * largest) for v in astuple(member)]
        try:
            short = type(member)(*(value + 0.0 for value in values))
        except ElicitorError:
            continue
        if np.abs(short.cdf(points) - _LEVELS).max() < 0.002:
            return with_member(prior, short)
    return prior

"""Recognising a Beta, Gamma or Normal under another name."""

import math

from elicitor.distributions import (
    TRANSFORMS,
    Affine,
    Beta,
    Composed,
    Family,
    Improper,
    Mixture,
    Prior,
    Transformed,
    Truncated,
    Uniform,
    affine,
)
from elicitor.distributions.mixture import mixed, parts_of
from elicitor.errors import ElicitorError


def simplest(prior: Prior) -> Prior:
    """The same distribution, as a base family if it is one."""
    match prior:
        case Composed() if not isinstance(prior.composition, Mixture):
            return simplest(prior.composition)
        case Uniform(low, high):
            return affine(Beta(1, 1), low, high - low)
        case Affine(base, shift, scale):
            base = simplest(base)
            member = base.rescaled(shift, scale) if isinstance(base, Family) else None
            return member or affine(base, shift, scale)
        case Transformed(base, outer):
            inner = simplest(base)
            if isinstance(inner, Transformed) and TRANSFORMS[inner.transform].inverse == outer:
                return inner.base
            return Transformed(inner, outer)
    return prior


def simplest_parts(prior: Prior) -> Prior:
    """The same distribution, with each component in its simplest form."""
    return mixed([(weight, simplest(part)) for weight, part in parts_of(prior)])


def uncut(prior: Prior) -> Prior:
    """The simplest form of a prior before any truncation."""
    prior = simplest(prior)
    return uncut(prior.base) if isinstance(prior, Truncated) else prior


def beta_between(prior: Prior, low: float, high: float) -> Beta | None:
    """The Beta that, stretched from `low` to `high`, is the simplest form `prior`."""
    base, scale = (prior.base, prior.scale) if isinstance(prior, Affine) else (prior, 1.0)
    start, stop = prior.support
    if isinstance(base, Beta) and math.isclose(start, low) and math.isclose(stop, high):
        return base if scale > 0 else Beta(base.beta, base.alpha)
    return None


def seen_as(core: Prior, transform: str) -> Prior | None:
    """A transformed prior in its simplest form, through another transform that may undo it."""
    return simplest(Transformed(core, transform)) if isinstance(core, Transformed) else None


def improper_form(prior: Prior) -> str:
    """The form of an improper prior, or "flat" for a uniform one, or else nothing."""
    return prior.form if isinstance(prior, Improper) else "flat" * isinstance(prior, Uniform)


def require_proper(shape: float, needed: str) -> None:
    if shape <= 0:
        raise ElicitorError(
            f"Under this improper prior, the posterior stays improper until the data hold at "
            f"least {needed}. Add data, or choose a proper prior."
        )

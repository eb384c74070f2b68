"""Adding a vague component, so that data which conflict with a prior can overrule it."""

import math

from elicitor.distributions import (
    Beta,
    Bounds,
    Gamma,
    LogNormal,
    Normal,
    Prior,
    affine,
    parts_of,
    within,
)
from elicitor.distributions.link import Link
from elicitor.distributions.mixture import continuous_parts, mixed
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.kinds import bounds_for, find_kind
from elicitor.likelihoods.ratio import EVENT_SD
from elicitor.numerals import check_share, exact, plain, positive

VAGUE_WEIGHT = 0.2


def vague_component(
    prior: Prior, bounds: Bounds, sigma: float | None = None, kind: str | None = None
) -> Prior:
    """Uniform between two bounds, exponential against one, and a wide Normal with none.

    A ratio gets a log-normal about no effect, and any other log-normal prior one about its median.
    `sigma`, the sd of one observation, makes the Normal worth one observation.
    """
    low, high = bounds.limits
    if prior.support[0] < low or prior.support[1] > high:
        raise ElicitorError(
            f"The prior runs from {plain(prior.support[0])} to {plain(prior.support[1])}, beyond "
            f"the bounds {exact(low)} to {exact(high)}. Widen the bounds."
        )
    if kind is not None and find_kind(kind).key == "ratio":
        return within(_wide_lognormal(prior, 1.0), bounds)
    if math.isfinite(high - low):
        return affine(Beta(1, 1), low, high - low)
    smooth = [part for _, part in continuous_parts(prior)]
    if low == 0 and smooth and all(isinstance(part, LogNormal) for part in smooth):
        return _wide_lognormal(prior)
    centre, spread = prior.mean, prior.sd
    if math.isinf(spread):
        start, centre, stop = prior.ppf([0.025, 0.5, 0.975]).tolist()
        spread = (stop - start) / 4
    if math.isinf(low) and math.isinf(high):
        # One observation is not vague beside a prior that is itself worth under four.
        return Normal(centre, _usable(5 * spread if sigma is None else max(sigma, 2 * spread)))
    bound, direction = Link(bounds).placement
    return affine(Gamma(1, 1 / _usable(max(abs(centre - bound), 3 * spread))), bound, direction)


def _wide_lognormal(prior: Prior, median: float | None = None) -> Prior:
    """Halving is as likely as doubling. It is at least twice as wide as `prior`, and reaches it."""
    at_zero = prior.atoms.get(0.0, 0.0)
    values = prior.ppf([at_zero + (1 - at_zero) * level for level in (0.025, 0.5, 0.975)])
    low, middle, high = (math.log(max(value, 1e-30)) for value in values.tolist())
    centre = middle if median is None else math.log(median)
    return LogNormal(centre, max(EVENT_SD, (high - low) / 2, abs(middle - centre)))


def _usable(width: float) -> float:
    if width == 0:
        raise ElicitorError(
            "A single value gives no scale for a vague component. Add a component with a spread."
        )
    return width


def vague_bounds(
    prior: Prior, lower: float | None, upper: float | None, kind: str | None
) -> Bounds:
    """Those given, or else the kind's, or else the prior's own range."""
    low, high = prior.support
    if kind is None and low < high:
        lower, upper = (low if lower is None else lower), (high if upper is None else upper)
    return bounds_for(kind, lower, upper)


def require_kind_if_positive(kind: str | None, bounds: Bounds) -> None:
    """Before a study's prior is made robust. `robustify` alone assumes a rate or an amount."""
    if kind is None and bounds.limits == (0, math.inf):
        raise IncompleteError(
            "What is vague for a rate or an amount would favour one side for a ratio. First "
            "choose the kind of quantity, on the page where it was made."
        )


def require_vague_weight(weight: float) -> None:
    check_share(weight, "The vague weight", VAGUE_WEIGHT)


def robustify(
    prior: Prior,
    weight: float = VAGUE_WEIGHT,
    *,
    lower: float | None = None,
    upper: float | None = None,
    sigma: float | None = None,
    kind: str | None = None,
) -> Prior:
    """`prior` with `weight` moved to a vague component that suits the `kind` of quantity.

    The bounds `lower` and `upper` default to the kind's, or else to the prior's own range.
    `sigma`, the sd of one observation, sets the width where there are no bounds.

    >>> el.robustify(el.Gamma(20, 25), kind="ratio").components[1].ppf(0.5).item()
    1.0
    """
    require_prior(prior)
    require_vague_weight(weight)
    if sigma is not None:
        positive(sigma, "sigma")
    bounds = vague_bounds(prior, lower, upper, kind)
    kept = [((1 - weight) * share, part) for share, part in parts_of(prior)]
    return mixed([*kept, (weight, vague_component(prior, bounds, sigma, kind))])

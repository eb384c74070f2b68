"""From a prior and data to the posterior: exactly where they are conjugate."""

import math
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from elicitor.analysis.updating.posterior import Posterior
from elicitor.distributions import (
    Bounds,
    LogNormal,
    Mixture,
    PointMass,
    Prior,
    Transformed,
    Truncated,
    parts_of,
    within,
)
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods import Data
from elicitor.likelihoods.data import pooled, require_data, same_kind, with_whole
from elicitor.numerals import percent, plain

#: With more of a prior than this outside the data's domain, one of them is on the wrong scale.
_MOST_OUTSIDE = 0.05
#: Truncating a posterior to less than this would lose its precision, and engines' too.
_LEAST_KEPT = 1e-6


def update(prior: Prior, data: Data | Iterable[Data], *more: Data) -> Prior:
    """The posterior of `prior` after `data`, or a list of stages of data, and any `more`.

    A mixture keeps its components in order, each updated, with new weights.

    >>> el.update(el.Beta(1, 1), el.Binomial(22, 29), el.Binomial(5, 10)).describe()
    'Beta(28, 13)'
    """
    given = [*(data if isinstance(data, (list, tuple)) else [data]), *more]
    stages = [_suited(require_prior(prior), require_data(stage)) for stage in given]
    if stages[1:] and all(same_kind(stages[0], stage) for stage in stages):
        # Stages with an unknown sd or detection share it, which only pooling them respects.
        stages = [pooled(stages)]
    for stage in stages:
        _require_one_model(prior, stage)
        prior = _updated(prior, stage, weigh=False)[0]
    return prior


def _suited(prior: Prior, data: Data) -> Data:
    data = with_whole(data, prior.support)
    low, high = data.domain
    if prior.proper and not low <= prior.support[0] <= prior.support[1] <= high:
        outside = prior.cdf(math.nextafter(low, -math.inf)) + prior.sf(high)
        if outside > _MOST_OUTSIDE:
            raise ElicitorError(
                f"Such data ({data.describe()}) are about a quantity from {plain(low)} to "
                f"{plain(high)}, but {percent(outside)} of the prior lies outside that range. "
                "Give the quantity those bounds, or choose another kind of data."
            )
    return data


def _require_one_model(prior: Prior, data: Data) -> None:
    """Components that believe different things about an unknown sd cannot all be weighed."""
    if data.joint_prior:
        beliefs = {
            part.data if isinstance(part, Posterior) and same_kind(part.data, data) else
            isinstance(part, data.joint_prior)
            for _, part in parts_of(prior)
        }  # fmt: skip
        if len(beliefs) > 1:
            raise ElicitorError(
                "Only some components of this mixture hold a belief about the unknown sd, so "
                "they cannot be weighed against the rest. Give all the stages of data at once to "
                "the first prior, make every component Normal-Gamma, or give a known sd."
            )


def _updated(prior: Prior, data: Data, weigh: bool) -> tuple[Prior, float]:
    """The posterior and, if asked to `weigh`, the log of the prior's mean of the likelihood."""
    if found := data.exact_update(prior):
        return found
    if isinstance(prior, Mixture):
        return _updated_mixture(prior, data)
    if weigh and _is_ruled_out(prior, data):
        return prior, -math.inf
    if isinstance(prior, PointMass):
        if _is_ruled_out(prior, data):
            raise _impossible(prior, data)
        return prior, _log_likelihood(data, prior.value)
    if exact := _conjugate(prior, data):
        posterior, x = exact
        if not weigh:
            return posterior, 0.0
        # Bayes' rule holds at every point, so one point gives the constant for every family.
        return posterior, prior.logpdf(x) + _log_likelihood(data, x) - posterior.logpdf(x)
    if isinstance(prior, Posterior) and same_kind(prior.data, data):
        both = Posterior(prior.prior, pooled([prior.data, data]))
        x = both.ppf(0.5)
        return both, prior.logpdf(x) + _added_likelihood(prior, both, data, x) - both.logpdf(x)
    numerical = Posterior(prior, data)
    return numerical, numerical.log_evidence


def _added_likelihood(before: Posterior, after: Posterior, data: Data, x: float) -> float:
    if data.has_nuisance:
        return _log_likelihood(after.data, x) - _log_likelihood(before.data, x)
    return _log_likelihood(data, x)


def _log_likelihood(data: Data, x: float) -> float:
    with np.errstate(all="ignore"):
        value = float(data.log_likelihood(np.array([x]))[0])
    return -math.inf if math.isnan(value) else value


def _is_ruled_out(prior: Prior, data: Data) -> bool:
    (low, high), (start, stop) = prior.support, data.domain
    if low == high:
        return not start <= low <= stop or _log_likelihood(data, low) == -math.inf
    return high <= start or low >= stop


def _impossible(prior: Prior, data: Data) -> ElicitorError:
    return ElicitorError(
        f"The data ({data.describe()}) cannot happen under {prior.describe()}. "
        "Check the data, or add a component that allows them."
    )


def _updated_mixture(prior: Mixture, data: Data) -> tuple[Prior, float]:
    components, logs = list(prior.components), [-math.inf] * len(prior.weights)
    for index, weight in enumerate(prior.weights):
        if weight > 0:
            components[index], evidence = _updated(components[index], data, weigh=True)
            logs[index] = math.log(weight) + evidence
    top = max(logs)
    shares = [math.exp(log - top) for log in logs]
    if not math.isfinite(total := sum(shares)):
        raise _impossible(prior, data)
    return Mixture(components, [share / total for share in shares]), top + math.log(total)


def _conjugate(prior: Prior, data: Data) -> tuple[Prior, float] | None:
    """The posterior in closed form, cut to the prior's range, and a value well inside it."""
    if (whole := data.conjugate_update(prior)) is None:
        return None
    low, high = prior.support
    with suppress(ElicitorError):  # The data may leave no probability inside the range.
        cut = within(whole, Bounds(low, high))
        if cut is whole or (isinstance(cut, Truncated) and cut.mass > _LEAST_KEPT):
            # The median of a spike can round to its bound; the mean does not.
            centre = whole.ppf(0.5) if isinstance(whole, (Transformed, LogNormal)) else whole.mean
            return cut, centre if low < centre < high else cut.ppf(0.5)
    return None

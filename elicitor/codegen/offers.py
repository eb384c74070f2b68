"""Writing quantities for a target, with an approximation offered for any that it refuses."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from elicitor.analysis.scales import divided, transformed
from elicitor.analysis.updating.update import update
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Item, Script, described
from elicitor.codegen.simplifying import Simplify, one_curve, simplified
from elicitor.distributions import Beta, Gamma, Normal, NormalGamma, Prior, affine
from elicitor.distributions.mixture import continuous_parts, mixed
from elicitor.errors import ElicitorError
from elicitor.fitting.mixtures.approximate import approximate as conjugate_mixture
from elicitor.numerals import percent, plain, significant

#: The sd of the spike that stands in for a point mass, as a share of the rest's quartile range.
_SPIKE_WIDTH = 0.01
#: Where a stand-in would move the posterior further than this, the posterior is approximated.
_MOST_POSTERIOR_ERROR = 0.01


class _StandIn(NamedTuple):
    item: Item
    #: What it is, and how far from the prior. Empty if it is the prior itself.
    error: str = ""
    #: Whether it is near enough to be used unasked for a prior that Elicitor computed.
    close: bool = True
    #: The largest gap between the CDFs of its posterior and the prior's, where there are data.
    posterior_error: float = 0.0


def written(
    target: type[Script],
    whole: bool,
    items: Sequence[Item],
    approximate: bool = False,
    simplify: Simplify | None = None,
) -> Script:
    """The items as code, with fewer components if asked to `simplify`.

    One that is refused gives way to an approximation if `approximate`, or if it is `computed`.
    """
    chosen = [_simplified(target, item, simplify) for item in items]
    script = _with_stand_ins(target, whole, [each.item for each in chosen], approximate)
    script.approximations[:0] = _stated(items, chosen, "is")
    script.most_components = max((len(continuous_parts(i.prior)) for i in items), default=0)
    return script


def exactly(target: type[Script], whole: bool, items: Sequence[Item]) -> Script:
    script = target(whole)
    script.add_all(items)
    return script


def _with_stand_ins(
    target: type[Script], whole: bool, items: Sequence[Item], approximate: bool
) -> Script:
    try:
        return exactly(target, whole, items)
    except Refusal as refusal:
        reason = str(refusal)
    try:
        chosen = [_usable(target, whole, item) for item in items]
        script = exactly(target, whole, [each.item for each in chosen])
    except ElicitorError:
        raise _refusal(reason, "") from None
    unasked = [each.item.computed and each.close for each in chosen if each.error]
    if not (approximate or all(unasked)):
        raise _refusal(reason, " ".join(_stated(items, chosen, "can be")))
    script.approximations = _stated(items, chosen, "is")
    return script


def _stated(items: Sequence[Item], chosen: Sequence[_StandIn], verb: str) -> list[str]:
    pairs = zip(items, chosen, strict=True)
    return [
        f"“{item.name:.80}” {verb} approximated by {to.error}" for item, to in pairs if to.error
    ]


def _standing_in(item: Item, prior: Prior, error: str, close: bool = True) -> _StandIn:
    gap = _posterior_gap(item, prior) if item.data else 0.0
    if item.data:
        error += f" After the data, they differ by up to {percent(gap)}."
    note = f"APPROXIMATION to {described(item.prior)}: {error}"
    return _StandIn(replace(item, prior=prior, notes=(*item.notes, note)), error, close, gap)


def _posterior_gap(item: Item, stand_in: Prior) -> float:
    """Data can magnify a small error, as they do when they fall in a tail."""
    try:
        posteriors = [update(prior, item.data) for prior in (item.prior, stand_in)]
    except ElicitorError:
        return 1.0
    x = np.concatenate([each.ppf(np.arange(0.5, 200) / 200) for each in posteriors])
    return float(np.abs(posteriors[0].cdf(x) - posteriors[1].cdf(x)).max())


def _simplified(target: type[Script], item: Item, simplify: Simplify | None) -> _StandIn:
    found = simplify and simplified(item.prior, simplify, logs=not target.standard_only)
    return _standing_in(item, *found) if found else _StandIn(item)


def _refusal(reason: str, offer: str) -> Refusal:
    remedy = "To use it, add --approximate, or approximate=True in Python."
    refusal = Refusal(f"{reason} {offer} {remedy}" if offer else reason)
    refusal.reason, refusal.offer = reason, offer
    return refusal


def _usable(target: type[Script], whole: bool, item: Item) -> _StandIn:
    """The first that the target takes of the item and its approximations."""
    for candidate in _candidates(target, whole and target.has_whole, item):
        with suppress(Refusal):
            exactly(target, whole, [candidate.item])
            return candidate
    raise Refusal("No approximation will do.")


def _candidates(target: type[Script], whole: bool, item: Item) -> Iterator[_StandIn]:
    yield _StandIn(item)
    has_data = whole and item.data
    if not (has_data and target.standard_only and item.scale):
        for each in _approximations(target, item, ""):
            if not has_data or each.posterior_error <= _MOST_POSTERIOR_ERROR:
                yield each
    if has_data:
        data = "; ".join(each.describe() for each in item.data)
        posterior = replace(item, prior=update(item.prior, item.data), data=())
        yield from _approximations(target, posterior, f" It is the posterior, after {data}.")


def _approximations(target: type[Script], item: Item, caveat: str) -> Iterator[_StandIn]:
    prior = getattr(item.prior, "stand_in", item.prior)
    if target.standard_only and (scale := item.model_scale):
        notes = (*item.notes, f"This is on the {scale.key} scale.")
        prior = transformed(divided(prior, scale.whole), scale.key)
        item = replace(item, name=scale.name(item.name), notes=notes, scale=None, limits=None)
    if isinstance(prior, NormalGamma):
        caveat += " This is the mean alone, without the precision."
    item = replace(item, prior=prior)
    mixture, error = _approximation(prior, target.standard_only, item.limits == (0, 100))
    yield _standing_in(item, mixture, error + caveat)
    spiked, spikes = _with_spikes(mixture)
    if spikes:
        yield _standing_in(item, spiked, error + spikes + caveat)
    if not target.standard_only and continuous_parts(spiked):
        curve, miss = one_curve(spiked)
        lost = " It has no point mass." * bool(spikes)
        yield _standing_in(item, curve, miss + lost + caveat, close=False)


@lru_cache(maxsize=256)
def _approximation(prior: Prior, standard: bool, percentage: bool) -> tuple[Prior, str]:
    if standard and percentage:
        # It is written as a proportion, so Betas serve.
        found = conjugate_mixture(prior, lower=0, upper=100)
    else:
        found = conjugate_mixture(prior, family=_standard_family(prior) if standard else None)
    if found.error == 0:
        return found.prior, f"{found.family.title()} components, which are exact."
    return found.prior, f"{found.describe()}."


def _standard_family(prior: Prior) -> str:
    low, high = prior.support
    return "normal" if low < 0 else "beta" if high <= 1 else "gamma"


def _with_spikes(prior: Prior) -> tuple[Prior, str]:
    """Each point mass as a narrow component that keeps within the prior's range."""
    if not (prior.atoms and (rest := continuous_parts(prior))):
        return prior, ""
    lower, upper = mixed(rest).ppf([0.25, 0.75])
    sd = significant(_SPIKE_WIDTH * (upper - lower), 2)
    spikes = [(mass, _spike(value, sd, *prior.support)) for value, mass in prior.atoms.items()]
    spiked = mixed([*rest, *spikes])
    points = np.concatenate([[value, math.nextafter(value, -math.inf)] for value in prior.atoms])
    gap = float(np.abs(spiked.cdf(points) - prior.cdf(points)).max())
    return spiked, (
        f" But each point mass becomes a spike with sd {plain(sd)}, inside which cumulative "
        f"probabilities are out by up to {percent(gap)}."
    )


def _spike(value: float, sd: float, low: float, high: float) -> Prior:
    centre = min(max(value, low + sd), high - sd)
    if math.isfinite(width := high - low):
        mean = (centre - low) / width
        size = mean * (1 - mean) * (width / sd) ** 2 - 1
        return affine(Beta(mean * size, (1 - mean) * size), low, width)
    if math.isinf(low) and math.isinf(high):
        return Normal(value, sd)
    bound, side = (low, 1) if math.isfinite(low) else (high, -1)
    distance = abs(centre - bound)
    return affine(Gamma((distance / sd) ** 2, distance / sd**2), bound, side)

"""What a prior is worth, in words."""

import math
from typing import NamedTuple

from elicitor.analysis.sample_size.ess import (
    METHOD_TITLES,
    NOTHING,
    SampleSize,
    own_bounds,
    usual_data,
)
from elicitor.distributions import Bounds, NormalGamma, Prior
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.fitting.kinds import find_kind, on_own_scale
from elicitor.likelihoods import CountedIn, countable, find_countable
from elicitor.likelihoods.information import UndefinedError
from elicitor.likelihoods.likelihood import Context, about_so_many
from elicitor.numerals import digits_to_resolve, percent, plain, with_units
from elicitor.study.model import Quantity

#: ELIR this many times what the prior's whole spread implies describes only a small part of it.
_SWAYED = 10
_HOW = {
    "implicit": ": the conjugate prior's implicit data",
    "elir": ", by ELIR",
    "moment": ", by moments",
}


class Worth(NamedTuple):
    #: None where there is no figure; `sentence` then says why.
    size: float | None
    #: "implicit" for a single conjugate prior, "elir" or "moment"; "" with no figure.
    method: str
    data: CountedIn
    #: For the expert: "Like having seen 26 successes in 45 trials."
    sentence: str
    #: For the analyst: the figure, the data that it counts and its method.
    basis: str

    @property
    def brief(self) -> str:
        """The figure alone, or else why there is none."""
        return self.basis if self.size is None else f"Effective sample size {plain(self.size, 4)}."


def data_title(data: CountedIn) -> str:
    return countable()[data].counting.title


def plain_data_title(data: CountedIn) -> str:
    """Without the name of the data's distribution."""
    return data_title(data).partition(" (")[0]


def every_method(
    prior: Prior,
    bounds: Bounds,
    data: CountedIn | None = None,
    sigma: float | None = None,
    units: str = "",
    model_scale: str | None = None,
) -> dict[str, float | str]:
    """By each method's title, its figure or the reason that it has none."""
    data = data or usual_data(bounds, sigma, units, model_scale)
    context = Context(bounds, sigma, units, model_scale)
    figures: dict[str, float | str] = {}
    for method, title in METHOD_TITLES.items():
        try:
            figures[title] = SampleSize(prior, data, context).by(method)
        except ElicitorError as error:
            figures[title] = _sentence(error)
    return figures


def worth(
    prior: Prior,
    bounds: Bounds | None = None,
    data: CountedIn | None = None,
    sigma: float | None = None,
    units: str = "",
    model_scale: str | None = None,
    *,
    kind: str | None = None,
) -> Worth:
    """The one sample size to show for `prior`, in words: implicit data, else ELIR, else moments.

    `data` and `sigma` are as for `ess`; left out, the `kind` of quantity chooses the data.
    With no kind, a share of a whole is counted in trials, and nothing else is assumed.
    `bounds`, `units` and `model_scale` are the quantity's. With no figure, `.basis` says why.

    >>> el.worth(el.Beta(26, 19)).sentence
    'Like having seen 26 successes in 45 trials.'
    """
    if kind is not None:
        declared = find_kind(kind)
        prior = on_own_scale(require_prior(prior), declared.whole)
        bounds, data, units = (
            bounds or declared.bounds,
            data or declared.data,
            units or declared.units,
        )
    bounds = bounds or own_bounds(prior)
    data = data or usual_data(bounds, sigma, units, model_scale)
    if not prior.proper:
        basis = "An improper prior has no effective sample size."
        return Worth(None, "", data, "Meant to add nothing to the data.", basis)
    context = Context(bounds, sigma, units, model_scale)
    try:
        likelihood = find_countable(data)
        if likelihood.needs_sigma and sigma is None:
            return _without_sigma(prior, data, units)
        count = SampleSize(prior, data, context)
        size, method, caveat = _best_figure(count)
    except ElicitorError as error:
        nothing = "This prior cannot be put as an amount of data."
        return Worth(None, "", data, nothing, _sentence(error))
    centre = count.prior.mean
    seen, counted = likelihood.in_words(
        size, count.prior.ppf(0.5) if math.isinf(centre) else centre, context
    )
    if count.left_out:
        caveat += (
            f" The {percent(count.left_out)} at 0 is left out, as it has no place on that scale."
        )
    what = ", ".join(filter(None, [counted, count.information.reading]))
    basis = f"Effective sample size {plain(size, 4)} {what}{_HOW[method]}.{caveat}"
    return Worth(size, method, data, f"Like having seen {seen}.", basis)


def _sentence(error: ElicitorError) -> str:
    return f"{error}".rstrip(".") + "."


def _best_figure(count: SampleSize) -> tuple[float, str, str]:
    """The size, its method, and what the other method says if that matters."""
    elir, moment = (count.attempt(method) for method in ("elir", "moment"))
    if count.implicit is not None and not (isinstance(elir, str) and count.diverges):
        return count.implicit, "implicit", ""
    if isinstance(moment, str):
        if isinstance(elir, str) or elir < NOTHING:
            raise UndefinedError(moment)
        return elir, "elir", ""
    if isinstance(elir, str):
        return moment, "moment", f" {elir}."
    if elir < NOTHING or (elir < moment / 2 and not count.pairs):
        return moment, "moment", f" ELIR gives {plain(elir)}, as it misses what a sharp edge says."
    if elir > _SWAYED * moment and elir > _SWAYED * count.by_quartiles:
        return moment, "moment", f" ELIR gives {plain(elir)}, as a narrow peak rules it."
    return elir, "elir", f" By moments it is {plain(moment)}." if elir > 2 * moment else ""


def _without_sigma(prior: Prior, data: CountedIn, units: str) -> Worth:
    if isinstance(prior, NormalGamma):
        average = with_units(plain(prior.mean), units)
        seen = f"{about_so_many(prior.n, 'measurement')} averaging {average}"
        basis = (
            f"Effective sample size {plain(prior.n, 4)} Normal observations for the mean, and "
            f"{plain(2 * prior.shape, 4)} for the precision{_HOW['implicit']}."
        )
        return Worth(prior.n, "implicit", data, f"Like having seen {seen}.", basis)
    basis = "Give the sd of one observation to count this prior in observations."
    if not 0 < (sd := prior.sd) < math.inf:
        return Worth(None, "", data, "What this prior is worth depends on the data.", basis)
    mean = plain(prior.mean, digits_to_resolve(prior.mean, sd))
    found = f"{with_units(mean, units)}, with a standard error of {plain(sd)}"
    return Worth(None, "", data, f"Like one study that found {found}.", basis)


def sizes_in_words(prior: Prior, quantity: Quantity) -> tuple[str, str]:
    """The figure by each method, and a line on the data and on any method that has none."""
    context = (quantity.sigma, quantity.units, quantity.model_scale)
    data = quantity.counted_in or usual_data(quantity.bounds, *context)
    if countable()[data].needs_sigma and quantity.sigma is None:
        return "", "For an effective sample size, give the sd of one observation on the Prior page."
    sizes = every_method(prior, quantity.bounds, data, *context)
    figures = " · ".join(
        f"{method} {'none' if isinstance(size, str) else plain(size)}"
        for method, size in sizes.items()
    )
    reasons = dict.fromkeys(size for size in sizes.values() if isinstance(size, str))
    counted = f"What the prior is worth as data, by each method. The data: {data_title(data)}."
    return f"Effective sample size: {figures}", " ".join([counted, *reasons])


def worth_of(quantity: Quantity, prior: Prior) -> Worth:
    """`worth`, on the quantity's own terms."""
    q = quantity
    return worth(prior, q.bounds, q.counted_in, q.sigma, q.units, q.model_scale)

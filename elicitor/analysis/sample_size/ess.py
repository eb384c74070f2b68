"""Effective sample size: how much data a prior is worth."""

import math
from functools import cached_property

from elicitor.analysis.meta.priors import Predictive
from elicitor.analysis.sample_size.curvature import curvature
from elicitor.analysis.scales import transformed
from elicitor.distributions import Bounds, Prior, parts_of
from elicitor.distributions.mixture import mixed
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError, one_of
from elicitor.fitting.kinds import find_kind, on_own_scale
from elicitor.likelihoods import CountedIn, countable, find_countable
from elicitor.likelihoods.conjugacy import simplest, simplest_parts
from elicitor.likelihoods.data import whole_of
from elicitor.likelihoods.information import DivergingError, Pair, UndefinedError
from elicitor.likelihoods.likelihood import Context
from elicitor.numerals import plain

METHOD_TITLES = {"elir": "ELIR", "moment": "Moments", "morita": "Morita"}
#: A size this near 0 is 0 but for rounding.
NOTHING = 1e-9


class SampleSize:
    """A prior on the scale that one kind of data informs, to be counted by each method."""

    def __init__(self, prior: Prior, data: CountedIn, context: Context) -> None:
        kind = find_countable(data)
        if not prior.proper:
            raise ElicitorError("An improper prior has no effective sample size.")
        if need := kind.lacks(context.bounds):
            low, high = (plain(end, 6) for end in context.bounds.limits)
            raise ElicitorError(
                f"{data.capitalize()} data need a quantity with {need}, but this one runs from "
                f"{low} to {high}. Change its bounds, or choose other data."
            )
        self.information = kind.information(context)
        #: The weight of a point mass at 0 that is left out, as it has no log or reciprocal.
        self.left_out = 0.0
        if transform := self.information.transform:
            if 0 < prior.atoms.get(0.0, 0.0) < 1:
                self.left_out = prior.atoms[0.0]
                prior = mixed([(w, part) for w, part in parts_of(prior) if 0 not in part.atoms])
            # The log of a log-normal is a Normal, whose moments need no quadrature.
            prior = simplest_parts(transformed(prior, transform))
        self.prior = prior
        #: Whether an attempt has met an infinite integral.
        self.diverges = False

    @cached_property
    def pairs(self) -> list[Pair] | None:
        """Each component's parameters, if all are conjugate."""
        pairs = [self.information.conjugate(simplest(part)) for _, part in parts_of(self.prior)]
        return None if None in pairs else [pair for pair in pairs if pair]

    @property
    def implicit(self) -> float | None:
        return (
            self.information.implicit(self.pairs[0])
            if self.pairs and not (self.pairs[1:] or self.left_out)
            else None
        )

    def by(self, method: str) -> float:
        if method == "moment":
            size = self._by_moments()
        elif self.prior.atoms or self.left_out:
            raise UndefinedError(f"A point mass has no finite {METHOD_TITLES[method]} figure")
        elif method == "morita":
            size = self._by_morita()
        elif self.pairs:
            size = self.information.by_elir([w for w, _ in parts_of(self.prior)], self.pairs)
        elif isinstance(self.prior, Predictive):
            size = self.prior.elir(self.information.variance)
        else:
            size = curvature(self.prior).expected(self.information.variance)
        if not math.isfinite(size):
            raise UndefinedError("The prior is worth more data than can be counted")
        if size < -NOTHING:
            raise UndefinedError(f"{METHOD_TITLES[method]} gives no positive figure for this shape")
        return max(size, 0.0)

    def attempt(self, method: str) -> float | str:
        """The figure, or the reason that there is none."""
        try:
            return float(self.by(method))
        except UndefinedError as error:
            self.diverges |= isinstance(error, DivergingError)
            return str(error)

    @property
    def by_quartiles(self) -> float:
        """As by moments, but from the middle half of the prior, which no tail can sway."""
        low, median, high = self.prior.ppf([0.25, 0.5, 0.75]).tolist()
        return self.information.by_moments(median, (high - low) / 1.349) if low < high else math.inf

    def _by_moments(self) -> float:
        if (sd := self.prior.sd) == 0:
            raise UndefinedError("A single certain value outweighs any amount of data")
        if math.isinf(sd):
            raise UndefinedError("The prior's tails are too heavy for it to have a variance")
        return self.information.by_moments(self.prior.mean, sd)

    def _by_morita(self) -> float:
        mode, information, at_end = curvature(self.prior).peak()
        if at_end and not self.pairs:
            raise UndefinedError("Morita's method needs a peak inside the prior's range")
        return self.information.by_morita(self.prior, mode, information)


def suitable_data(bounds: Bounds) -> list[CountedIn]:
    return [key for key, kind in countable().items() if not kind.lacks(bounds)]


def own_bounds(prior: Prior) -> Bounds:
    low, high = require_prior(prior).support
    return Bounds(low, high) if low < high else Bounds(low, math.nextafter(high, math.inf))


def ess(
    prior: Prior,
    data: CountedIn | None = None,
    method: str | None = None,
    *,
    sigma: float | None = None,
    kind: str | None = None,
) -> float:
    """How many observations of `data` the `prior` is worth.

    `data` is "binomial", "poisson", "exponential", "precision", "log-ratio", or "normal" with
    `sigma`, the sd of one observation. Or give the `kind` of quantity, which chooses the data.

    `method` is "elir", "moment" or "morita". The default is ELIR, except that a single conjugate
    prior gives its implicit data: 2 for Beta(1, 1), where ELIR gives 0. A diverging integral raises
    an error either way.

    >>> robust = el.Mixture([el.Beta(1, 1), el.Beta(10, 2)], [0.2, 0.8])
    >>> round(el.ess(robust, "binomial"), 2), round(el.ess(robust, "binomial", "moment"), 2)
    (7.65, 3.16)
    """
    if method is not None:
        one_of(method, METHOD_TITLES, "method")
    if kind is not None:
        declared = find_kind(kind)
        prior = on_own_scale(require_prior(prior), declared.whole)
        data, context = data or declared.data, Context(declared.bounds, sigma, declared.units)
    elif data is None:
        raise ElicitorError('Say what is counted: give data, such as "binomial", or a kind.')
    else:
        context = Context(own_bounds(prior), sigma)
    count = SampleSize(prior, data, context)
    if isinstance(size := count.attempt(method or "elir"), float):
        return size if method else count.implicit or size
    if isinstance(moment := count.attempt("moment"), float):
        raise ElicitorError(f'{size}. By moments (method="moment") it is worth {plain(moment, 4)}.')
    raise ElicitorError(f"{size}." if size == moment else f"{size}. {moment}.")


def usual_data(
    bounds: Bounds, sigma: float | None = None, units: str = "", model_scale: str | None = None
) -> CountedIn:
    """The data that a quantity of no kind is counted in. A prior's shape says nothing of them."""
    if model_scale == "sd-to-precision" and bounds.limits[0] >= 0:
        return "precision"
    return "binomial" if sigma is None and whole_of(bounds.limits, units) else "normal"

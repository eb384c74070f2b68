"""What a trial measures, and the priors as its arithmetic needs them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from elicitor.analysis.robustify import vague_component
from elicitor.analysis.scales import divided, transformed
from elicitor.analysis.trials.score_test import Contrast
from elicitor.distributions import (
    Beta,
    Bounds,
    Floats,
    Gamma,
    Improper,
    LogNormal,
    Normal,
    PointMass,
    Prior,
    parts_of,
)
from elicitor.distributions.improper import GAMMA_SHAPES
from elicitor.distributions.mixture import mixed
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers.stated import truncate
from elicitor.fitting.kinds import rescaled
from elicitor.fitting.mixtures.approximate import approximate
from elicitor.likelihoods import Binomial, NormalData, Poisson
from elicitor.likelihoods.conjugacy import simplest_parts
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.likelihoods.ratio import RatioEstimate
from elicitor.numerals import checked, exact, percent, plain

OutcomeName = Literal["binomial", "poisson", "normal", "time-to-event"]


class Kind(NamedTuple):
    title: str
    likelihood: type[Likelihood]
    family: type[Beta | Gamma | Normal]
    contrasts: tuple[Contrast, ...]
    #: What an arm's true value is, what its size counts, and what its result is.
    value: str
    size: str
    result: str


KINDS: dict[str, Kind] = {
    "binomial": Kind(
        "Yes or no (binomial)", Binomial, Beta, ("difference", "ratio", "odds-ratio"),
        "rate", "patients", "responders",
    ),
    "poisson": Kind(
        "Count of events (Poisson)", Poisson, Gamma, ("difference", "ratio"),
        "rate", "units of exposure", "events",
    ),
    "normal": Kind(
        "Measurement (Normal)", NormalData, Normal, ("difference",), "mean", "patients", "mean"
    ),
    "time-to-event": Kind(
        "Time to an event", NormalData, Normal, ("ratio",),
        "hazard ratio", "events", "hazard ratio",
    ),
}  # fmt: skip

_TOLERANCE = 0.001
#: With more of a prior than this outside the possible values, it is on the wrong scale.
_MOST_OUTSIDE = 0.05
#: A size that tells nothing, for the kinds of data that cannot be empty.
_NEXT_TO_NONE = 1e-14


class Conjugate(NamedTuple):
    """A prior as a mixture of the outcome's conjugate family and of point masses."""

    prior: Prior
    #: At most the largest gap between its cumulative probabilities and the given prior's.
    error: float = 0.0


class Outcome(NamedTuple):
    """Users give values on their own scale. The arithmetic has proportions, and log ratios."""

    name: str
    #: The sd of one observation, or of the log hazard ratio after one event.
    sigma: float = 1.0
    #: 100 where rates are percentages.
    whole: float = 1.0

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    @property
    def logged(self) -> bool:
        return self.name == "time-to-event"

    @property
    def limits(self) -> tuple[float, float]:
        """Of a true value, on the user's scale."""
        low = -math.inf if self.name == "normal" else 0.0
        return low, self.whole if self.name == "binomial" else math.inf

    def inward(self, values: Floats) -> Floats:
        return np.log(values) if self.logged else values / self.whole

    def planned(self, size: float) -> Likelihood:
        """Data of this size, which may be 0."""
        return self.data(1.0 if self.logged else 0, size)

    def data(self, result: float, size: float) -> Likelihood:
        """The data of an arm with this count, mean or hazard ratio."""
        if self.name == "binomial":
            if checked(result, "The number of responders") > checked(size, "The size"):
                raise ElicitorError(
                    f"There cannot be more responders ({exact(result)}) than patients "
                    f"({exact(size)}). Lower the responders or raise the patients."
                )
            return Binomial(result, size, per=1)  # type: ignore[arg-type]
        if self.name == "poisson":
            return Poisson(result, size or _NEXT_TO_NONE)  # type: ignore[arg-type]
        if checked(size, "The size") < 0:
            raise ElicitorError(f"A size cannot be negative, but is {exact(size)}.")
        error = self.sigma / math.sqrt(size or _NEXT_TO_NONE)
        return (
            RatioEstimate(result, error).on_log_scale if self.logged else NormalData(result, error)
        )

    def read(self, seen: Likelihood | Sequence[float]) -> tuple[Likelihood, float]:
        """An arm's data, given as such or as a result and a size, and their size."""
        match seen, self.name:
            case (Binomial(result, size), "binomial") | (Poisson(result, size), "poisson"):
                return self.data(result, size), size
            case NormalData() as data, "normal":
                return data, data.n if data.n > 1 else (self.sigma / data.sd) ** 2
            case RatioEstimate() as ratio, "time-to-event":
                return ratio.on_log_scale, (self.sigma / ratio.log_se) ** 2
            case (result, size), _:
                return self.data(result, size), size
        kind = self.kind
        raise ElicitorError(
            f"Give each arm’s data as a pair, ({kind.result}, {kind.size}), not as {seen!r:.60}."
        )

    def vague(self, centre: float) -> Prior:
        """A prior that borrows nothing, on the user's scale, for values near `centre`."""
        if self.name == "binomial":
            return rescaled(Beta(1, 1), self.whole)
        if self.name == "poisson":
            return Gamma(0.5, 0.001 / (abs(centre) or 1))
        return LogNormal(0, 10) if self.logged else Normal(centre, 100 * self.sigma)

    def nearly_known(self, value: float) -> Prior:
        """A conjugate prior on the inner scale that is all but certain of `value`."""
        mean, worth = self.inner(value).mean, 1e8
        if self.name == "binomial":
            return Beta(worth * mean or 1e-3, worth * (1 - mean) or 1e-3)
        if self.name == "poisson":
            return Gamma(worth, worth / (mean or 1e-12))
        return Normal(mean, self.sigma / math.sqrt(worth))

    def robust_part(self, prior: Prior) -> Prior:
        """The vague component that robustifying adds to `prior`, on the user's scale."""
        sigma = self.sigma if self.name == "normal" else None
        return vague_component(prior, Bounds(*self.limits), sigma, "ratio" if self.logged else None)

    def is_vague(self, part: Prior) -> bool:
        """Whether a conjugate component is worth no more than two observations, or one event."""
        match part:
            case Beta(alpha, beta):
                return alpha + beta <= 2
            case Gamma(shape):
                return shape <= 1
        return part.sd >= self.sigma / math.sqrt(2)

    def inner(self, given: Prior | float) -> Prior:
        """A prior, or a known value, on the arithmetic's scale."""
        prior = given if isinstance(given, Prior) else PointMass(checked(given, "A true value"))
        return _inner(self, prior)

    def conjugate(self, given: Prior) -> Conjugate:
        if isinstance(require_prior(given), Improper):
            return Conjugate(self._proper(given))
        found = [(w, _conjugate(part, self.kind.family)) for w, part in parts_of(self.inner(given))]
        parts = [(w * share, part) for w, each in found for share, part in parts_of(each.prior)]
        return Conjugate(mixed(parts), math.fsum(w * each.error for w, each in found))

    def _proper(self, prior: Prior) -> Prior:
        """A conjugate prior whose posteriors are an improper one's, to six digits."""
        assert isinstance(prior, Improper)
        match self.name, prior.form if prior.support == self.limits else "":
            case ("normal", "flat") | ("time-to-event", "inverse"):
                return Normal(0, 1e6 * self.sigma)
            case "binomial", "flat":
                return Beta(1, 1)
            case "binomial", "haldane":
                return Beta(1e-6, 1e-6)
            case "poisson", "flat" | "inverse-root" | "inverse":
                return Gamma(GAMMA_SHAPES[prior.form] or 1e-6, 1e-9)
        raise ElicitorError(
            f"The improper prior {prior.describe()} does not suit a {self.kind.value}. "
            "Give a proper prior."
        )


@lru_cache(maxsize=64)
def _inner(outcome: Outcome, prior: Prior) -> Prior:
    (low, high), name = outcome.limits, outcome.kind.value
    if not prior.proper:
        raise ElicitorError(
            "An improper prior gives no chances to average over. Give a proper design prior."
        )
    if prior.support[0] < low or prior.support[1] > high:
        outside = float(prior.cdf(math.nextafter(low, -1)) + prior.sf(high))
        if outside > _MOST_OUTSIDE or not all(low <= value <= high for value in prior.atoms):
            reach = f"from 0 to {plain(high)}" if math.isfinite(high) else "above 0"
            found = f"{percent(outside)} of {prior.describe():.80} lies outside that"
            raise ElicitorError(
                f"A {name} is {reach}, but "
                f"{f'this is {exact(prior.mean)}' if isinstance(prior, PointMass) else found}. "
                "Check its scale, or choose another outcome."
            )
        prior = truncate(prior, Bounds(low, high))[0]
    if outcome.whole != 1:
        prior = divided(prior, outcome.whole)
    if outcome.logged:
        prior = transformed(prior, "log")
    return simplest_parts(prior)


@lru_cache(maxsize=256)
def _conjugate(part: Prior, family: type[Beta | Gamma | Normal]) -> Conjugate:
    """Components are approximated one by one, so that a vague one keeps its tails."""
    if isinstance(part, (family, PointMass)):
        return Conjugate(part)
    found = approximate(part, family=family.__name__, tolerance=_TOLERANCE)
    return Conjugate(found.prior, found.error)

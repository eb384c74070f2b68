"""The meta-analytic-predictive prior."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from elicitor.analysis.logs import log_sum
from elicitor.analysis.meta.conjugate import conjugate_mixture
from elicitor.analysis.meta.effects import Effect, shrunk
from elicitor.analysis.meta.evidence import Evidence, StudyData, checked_studies, evidence_of
from elicitor.analysis.meta.priors import Hierarchy, Predictive, tau_posterior
from elicitor.distributions import Floats, HalfNormal, Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.mixtures.approximate import Approximation
from elicitor.numerals import check_level, positive

Degree = Literal["small", "moderate", "substantial", "large", "very large"]
#: The scale of a half-Normal prior for tau, as a share of the sd of one observation.
DEGREES: dict[Degree, float] = {
    "small": 1 / 16,
    "moderate": 1 / 8,
    "substantial": 1 / 4,
    "large": 1 / 2,
    "very large": 1.0,
}
USUAL_DEGREE: Degree = "large"
#: Leaving a study out reuses the grid while this share of its points' worth remains.
_LEAST_OVERLAP = 0.6


class MetaAnalysis:
    """What past studies imply. `el.meta_analyse` makes one from a `model`.

    >>> past = el.meta_analyse([el.Binomial(6, 56), el.Binomial(9, 63), el.Binomial(18, 121)])
    >>> past.shrunk().shape, past.error < 0.002
    ((3, 3), True)
    """

    def __init__(self, model: Hierarchy) -> None:
        self.model = model
        self.evidence: Evidence = model.solved[0]
        #: The true value in one more study, exactly.
        self.predictive = Predictive(model)

    @cached_property
    def tau(self) -> Prior:
        """The posterior of the sd between studies, on the scale of the link."""
        return tau_posterior(self.model)

    @cached_property
    def approximation(self) -> Approximation:
        return conjugate_mixture(self.evidence, self.predictive.effect)

    @property
    def prior(self) -> Prior:
        """The conjugate mixture that approximates `predictive`."""
        return self.approximation.prior

    @property
    def error(self) -> float:
        """The largest gap between the cumulative probabilities of `prior` and `predictive`."""
        return self.approximation.error

    def shrunk(self, level: float = 0.95) -> Floats:
        """A row for each study: the low end, median and high end of its true value's posterior."""
        grid, levels = self.model.solved[1], _levels(level)
        with np.errstate(all="ignore"):
            effects = {
                study: shrunk(self.evidence, grid, index, levels)
                for study, index in {s: i for i, s in enumerate(self.model.studies)}.items()
            }
        return self.evidence.link.backward([effects[study] for study in self.model.studies])

    def typical(self, level: float = 0.95) -> Floats:
        """The same for the mean effect, taken back through the link."""
        grid = self.model.solved[1]
        return self._interval(Effect(grid._replace(tau=0 * grid.tau), grid.logs), level)

    def without(self, index: int, level: float = 0.95) -> Floats:
        """The same for `predictive`, had the study at `index` been left out."""
        model, grid = self.model, self.model.solved[1]
        logs = grid.logs - grid.marginals[index]
        logs = logs - log_sum(logs.ravel())
        unevenness = log_sum((2 * logs - grid.logs).ravel())
        if len(model.studies) < 2 or unevenness > -math.log(_LEAST_OVERLAP):
            others = model.studies[:index] + model.studies[index:][1:]
            afresh = Predictive(Hierarchy(others, model.tau, model.mean))
            return self._interval(afresh.effect, level)
        return self._interval(Effect(grid, logs), level)

    def _interval(self, effect: Effect, level: float) -> Floats:
        with np.errstate(all="ignore"):
            return self.evidence.link.backward(effect.quantile(_levels(level), 1))


def _levels(level: float) -> Floats:
    check_level(level)
    return np.array([(1 - level) / 2, 0.5, (1 + level) / 2])


def tau_in_words(degree: str, unit_sd: float | None) -> Prior:
    """The half-Normal prior for a `degree` of heterogeneity."""
    share = next((share for name, share in DEGREES.items() if name == degree), None)
    if share is None:
        raise ElicitorError(
            f"The heterogeneity is a prior or one of {', '.join(DEGREES)}, not {degree!r:.40}."
        )
    if unit_sd is None:
        raise IncompleteError(
            "Words for the heterogeneity compare it with the sd of one observation, which these "
            "estimates do not give. Give that sd, or a prior for the heterogeneity."
        )
    return HalfNormal(share * unit_sd)


def meta_analyse(
    studies: Iterable[StudyData] | Mapping[str, StudyData],
    tau: Prior | Degree = USUAL_DEGREE,
    mean: Prior | None = None,
    *,
    sigma: float | None = None,
) -> MetaAnalysis:
    """The prior for one more study like `studies`, by a random-effects meta-analysis.

    The studies are all `Binomial`, `Poisson`, `NormalData` or `RatioEstimate`. Their effects are
    Normal on the scale of the link: log odds, log rate, the value itself or log ratio. On that
    scale, `tau` is the prior for their sd, and `mean` a Normal prior for their mean, by default a
    vague one. `tau` may be "small", "moderate", "substantial", "large" or "very large" instead.
    For Normal data those compare it with `sigma`, the sd of one observation, by default theirs.

    >>> past = el.meta_analyse([el.Binomial(6, 56)], tau=el.HalfNormal(0.5), mean=el.Normal(0, 2))
    >>> past.predictive.ppf([0.025, 0.5, 0.975]).round(3).tolist(), round(past.prior.mean, 2)
    ([0.029, 0.118, 0.447], 0.14)
    """
    listed = checked_studies(studies)
    evidence = evidence_of(listed)
    if sigma is not None:
        positive(sigma, "sigma")
    spread = tau_in_words(tau, evidence.unit(sigma)) if isinstance(tau, str) else tau
    return _analysed(Hierarchy(listed, spread, evidence.usual_mean if mean is None else mean))


_analysed = lru_cache(maxsize=16)(MetaAnalysis)

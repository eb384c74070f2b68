"""Normal measurements of a known sd."""

import math
from functools import cached_property
from typing import Self

import numpy as np
import scipy
from msgspec.structs import replace

from elicitor.distributions import Floats, Normal, Prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods.conjugacy import improper_form, simplest, uncut
from elicitor.likelihoods.information import NormalInformation
from elicitor.likelihoods.likelihood import (
    ClosedForm,
    Context,
    Counting,
    Forecast,
    Likelihood,
    about_so_many,
    four_figures,
    scaled_count,
    whole_size,
)
from elicitor.likelihoods.model import Model, Spelling, Statement, Sufficient
from elicitor.numerals import plain, positive, rounded_like, significant, with_units


class Measurements(Likelihood, frozen=True):
    """The mean of `n` Normal observations, which is also the result."""

    mean: float
    sd: float
    n: int = 1

    about = "location"

    def __post_init__(self) -> None:
        self._number("mean", "The mean")
        self._count("n", "The number of observations", least=1)

    @classmethod
    def example(cls, middle: float, spread: float, context: Context) -> Self:
        spread = significant(min(max(spread, 1e-40), 1e40), 1)
        mean = rounded_like(middle, spread, 2)
        return cls(mean, context.sigma or significant(3 * spread, 1), 10)

    def pointing_to(self, value: float) -> Self:
        return replace(self, mean=value)

    def times(self, factor: float) -> Self:
        if self.n == 1:
            return replace(self, sd=four_figures(self.sd / math.sqrt(factor)))
        return replace(self, n=scaled_count(self.n, factor, 2))

    @property
    def estimate(self) -> float:
        return self.mean

    @property
    def standard_error(self) -> float:
        return self.sd / math.sqrt(self.n)

    def stabilised(self, x: Floats) -> Floats:
        return x / self.standard_error

    def unstabilised(self, z: Floats) -> Floats:
        return z * self.standard_error

    def _closed_form(self, means: Prior) -> ClosedForm:
        return ClosedForm(lambda y: means.logpdf(y) + math.log(self.standard_error), means.cdf)


class NormalData(Measurements, frozen=True, tag="normal"):
    """The `mean` of `n` observations of known `sd`. With n = 1, an estimate and its error.

    >>> el.update(el.Normal(5, 2), el.NormalData(mean=-3, sd=2)).describe()
    'Normal(1, 1.414)'
    """

    title = "Measurements, sd known (Normal)"
    labels = {"mean": "Mean", "sd": "Known sd", "n": "Observations"}
    counting = Counting(
        "Measurements of known sd (Normal)", "Measurements with a known sd", "mean", "observations"
    )
    forecast = Forecast(
        "A measurement, with this mean",
        "Result",
        "Expect a result of about {median}.",
        size="Average of",
        in_units=True,
    )
    needs_sigma = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self._positive("sd", "The standard deviation")

    def describe(self) -> str:
        mean, sd = plain(self.mean, 6), plain(self.sd, 4)
        if self.n == 1:
            return f"an estimate of {mean} with standard error {sd}"
        return f"{self.n} observations with mean {mean} and known sd {sd}"

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        return (Normal(self.mean, self.standard_error),) * 2

    def log_likelihood(self, x: Floats) -> Floats:
        return -0.5 * np.square((x - self.mean) / self.standard_error)

    def plus(self, other: Self) -> Self:
        both = self.combined(other.mean, other.standard_error)
        if self.sd == other.sd:
            return replace(self, mean=both.mean, n=self.n + other.n)
        return replace(self, mean=both.mean, sd=both.sd, n=1)

    def combined(self, mean: float, sd: float) -> Normal:
        """The precision-weighted mean of this estimate and an independent one."""
        error = self.standard_error
        both = math.hypot(sd, error)
        return Normal(
            mean * (error / both) ** 2 + self.mean * (sd / both) ** 2, sd * (error / both)
        )

    def exact_update(self, prior: Prior) -> tuple[Prior, float] | None:
        if type(prior) is not Normal:
            return None
        both = math.hypot(prior.sd, self.standard_error)
        score = (self.mean - prior.mean) / both
        evidence = math.log(self.standard_error / both) - score * score / 2
        return self.combined(prior.mean, prior.sd), evidence

    def conjugate_update(self, prior: Prior) -> Prior | None:
        if improper_form(prior) == "flat":
            return self.confidence[0]
        core = uncut(prior)
        return self.combined(core.mean, core.sd) if isinstance(core, Normal) else None

    @classmethod
    def information(cls, context: Context) -> NormalInformation:
        return NormalInformation(_checked_sigma(context.sigma))

    @classmethod
    def in_words(cls, size: float, centre: float, context: Context) -> tuple[str, str]:
        average = with_units(plain(centre), context.units)
        return (
            f"{about_so_many(size, 'measurement')} averaging {average}",
            f"Normal observations with sd {plain(_checked_sigma(context.sigma), 4)}",
        )

    @classmethod
    def planned(cls, size: float, sigma: float | None = None) -> Self:
        count = whole_size(size)
        if sigma is None:
            raise ElicitorError("Predicting a measurement needs sigma, the sd of one measurement.")
        return cls(0.0, _checked_sigma(sigma), count)

    def result_cdf(self, y: Floats, x: Floats) -> Floats:
        return scipy.special.ndtr((y - x) / self.standard_error)

    def result_logpdf(self, y: Floats, x: Floats) -> Floats:
        return -0.5 * (np.square((y - x) / self.standard_error) + math.log(math.tau))

    def conjugate_predictive(self, prior: Prior) -> ClosedForm | None:
        if not isinstance(normal := simplest(prior), Normal):
            return None
        return self._closed_form(Normal(normal.mean, math.hypot(normal.sd, self.standard_error)))

    def model(self, spell: Spelling) -> Model:
        mean, error = self.mean, self.standard_error
        return Model(
            {"estimate": mean, "se": error},
            (Statement("estimate", "normal", {"mean": "{q}", "sd": "{se}"}),),
            sufficient=Sufficient("normal", {"m": spell.number(mean), "se": spell.number(error)}),
        )


def _checked_sigma(sigma: float | None) -> float:
    if sigma is None:
        raise ElicitorError("Normal data need sigma, the sd of one observation. Give it.")
    return positive(sigma, "The sd of one observation")

"""Events counted over an exposure."""

import math
from functools import cached_property
from typing import Self

import numpy as np
import scipy
from msgspec.structs import replace

from elicitor.distributions import Floats, Gamma, PointMass, Prior
from elicitor.distributions.improper import GAMMA_SHAPES
from elicitor.likelihoods.conjugacy import improper_form, require_proper, simplest, uncut
from elicitor.likelihoods.information import ExposureInformation
from elicitor.likelihoods.likelihood import (
    LARGEST_COUNT,
    LOG_OF_ZERO,
    ClosedForm,
    Context,
    Counting,
    Forecast,
    Likelihood,
    about_so_many,
    four_figures,
    round_positive,
    scaled_count,
)
from elicitor.likelihoods.model import Model, Spelling, Statement, Sufficient
from elicitor.numerals import counted, plain


class Poisson(Likelihood, frozen=True, tag="poisson"):
    """`events` counted over an `exposure`. The quantity is their rate per unit of exposure.

    >>> el.update(el.Gamma(20, 4), el.Poisson(events=21, exposure=3)).describe()
    'Gamma(41, 7)'
    """

    events: int
    exposure: float = 1.0

    title = "Events in an exposure (Poisson)"
    about = "rate"
    labels = {"events": "Events", "exposure": "Exposure"}
    counting = Counting(title, "Events in an exposure", "rate", "units of exposure")
    forecast = Forecast(
        "A count of events, at this rate",
        "Number of events",
        "In an exposure of {size}, expect a count of about {median}.",
        size="Exposure",
    )
    reference = "jeffreys-count"
    discrete = True

    def __post_init__(self) -> None:
        self._count("events", "The number of events")
        self._positive("exposure", "The exposure")

    @classmethod
    def example(cls, middle: float, spread: float, context: Context) -> Self:
        return cls(10, round_positive(10 / round_positive(middle)))

    def describe(self) -> str:
        return f"{counted(self.events, 'event')} in an exposure of {plain(self.exposure, 6)}"

    def pointing_to(self, value: float) -> Self:
        return replace(self, events=round(min(max(value * self.exposure, 0), LARGEST_COUNT)))

    def times(self, factor: float) -> Self:
        events = scaled_count(self.events, factor, 0)
        return replace(self, events=events, exposure=four_figures(self.exposure * factor))

    @property
    def estimate(self) -> float:
        return self.events / self.exposure

    @property
    def step(self) -> float:
        return 1 / self.exposure

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        low = Gamma(self.events, self.exposure) if self.events else PointMass(0)
        return low, Gamma(self.events + 1, self.exposure)

    def log_likelihood(self, x: Floats) -> Floats:
        return scipy.special.xlogy(self.events, x) - self.exposure * x

    def plus(self, other: Self) -> Self:
        exposure = self.exposure + other.exposure
        return replace(self, events=self.events + other.events, exposure=exposure)

    def exact_update(self, prior: Prior) -> tuple[Prior, float] | None:
        if type(prior) is not Gamma:
            return None
        shape, rate = prior.shape + self.events, prior.rate + self.exposure
        evidence = math.lgamma(shape) - math.lgamma(prior.shape) - self.events * math.log(rate)
        return Gamma(shape, rate), evidence - prior.shape * math.log1p(self.exposure / prior.rate)

    def conjugate_update(self, prior: Prior) -> Prior | None:
        if (form := improper_form(prior)) in GAMMA_SHAPES:
            require_proper(GAMMA_SHAPES[form] + self.events, "one event")
            return Gamma(GAMMA_SHAPES[form] + self.events, self.exposure)
        if isinstance(core := uncut(prior), Gamma):
            return Gamma(core.shape + self.events, core.rate + self.exposure)
        return None

    @classmethod
    def information(cls, context: Context) -> ExposureInformation:
        return ExposureInformation()

    @classmethod
    def in_words(cls, size: float, centre: float, context: Context) -> tuple[str, str]:
        events, exposure = about_so_many(size * centre, "event"), about_so_many(size, "unit")
        return f"{events} in {exposure} of exposure", "units of Poisson exposure"

    @classmethod
    def planned(cls, size: float, sigma: float | None = None) -> Self:
        return cls(0, size)

    @property
    def result(self) -> float:
        return self.events

    @property
    def offsets(self) -> Floats:
        return np.arange(-10.0, 11)

    def result_mean(self, x: Floats) -> Floats:
        return self.exposure * x

    def result_cdf(self, y: Floats, x: Floats) -> Floats:
        return scipy.special.gammaincc(y + 1, self.exposure * x)

    def result_logpdf(self, y: Floats, x: Floats) -> Floats:
        mean = self.exposure * x
        return y * np.maximum(np.log(mean), LOG_OF_ZERO) - mean - scipy.special.gammaln(y + 1)

    def stabilised(self, x: Floats) -> Floats:
        return 2 * np.sqrt(self.exposure * x)

    def unstabilised(self, z: Floats) -> Floats:
        return (z.clip(min=0) / 2) ** 2 / self.exposure

    def stabilised_result(self, y: Floats) -> Floats:
        return 2 * np.sqrt(y + 0.5)

    def conjugate_predictive(self, prior: Prior) -> ClosedForm | None:
        """The negative binomial."""
        if not isinstance(gamma := simplest(prior), Gamma):
            return None
        shape, odds = gamma.shape, self.exposure / gamma.rate

        def logpdf(y: Floats) -> Floats:
            ways = -scipy.special.betaln(shape, y + 1) - np.log(shape + y)
            return ways - shape * math.log1p(odds) - y * math.log1p(1 / odds)

        return ClosedForm(logpdf, lambda y: scipy.special.betainc(shape, y + 1, 1 / (1 + odds)))

    def model(self, spell: Spelling) -> Model:
        return self.count_model(spell, "exposure")

    def count_model(self, spell: Spelling, exposure: str, note: str = ".") -> Model:
        """The model, with this name for the exposure."""
        size = spell.number(self.exposure)
        return Model(
            {"events": self.events, exposure: self.exposure},
            (Statement("events", "poisson", {"mean": f"{{Q}} * {{{exposure}}}"}),),
            note,
            sufficient=Sufficient("gamma", {"n": size, "m": f"{self.events} / {size}"}),
        )

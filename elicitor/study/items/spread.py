"""The sd of a population, and the sd between studies."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Literal

from elicitor.distributions import Bounds, Mixture, Prior
from elicitor.errors import IncompleteError
from elicitor.joint.spread import (
    RATIO_BOUNDS,
    PopulationRange,
    PopulationSd,
    fit_heterogeneity,
    fit_population_sd,
    sd_per_log_ratio,
)
from elicitor.numerals import exact, with_units
from elicitor.study.items.method import Page, RelatedMethod, RelatedQuestion, SingleMethod
from elicitor.study.items.records import Curves, RelatedRecord, RelatedResponse, StoredJoint

SD_NAMES = {"normal": "sd", "lognormal": "sd of the logarithm", "logit-normal": "sd of the logit"}
_SHARE, _RATIO = "share", "ratio"


class PopulationSpread(RelatedRecord, frozen=True, tag="population-spread"):
    """The share of individuals from `low` to `high` is judged, supposing `median` is right."""

    KIND = "Spread of a population"
    TERMS = ("units", "shape", "median", "low", "high", "fit")

    units: str = ""
    shape: Literal["normal", "lognormal", "logit-normal"] = "normal"
    median: float | None = None
    low: float | None = None
    high: float | None = None
    fit: Curves = "agreeing"


class Heterogeneity(RelatedRecord, frozen=True, tag="heterogeneity"):
    KIND = "Spread between studies"
    TERMS = ("family", "sigma")

    family: Literal["agreeing", "gamma", "lognormal", "half-normal"] = "agreeing"
    #: For a continuous outcome, the sd of one observation.
    sigma: float | None = None


class PopulationMethod(RelatedMethod[PopulationSpread, PopulationSd]):
    purpose = "How much individuals differ, from the share of them that lie in a range."
    in_percent = True

    @cached_property
    def population(self) -> PopulationRange:
        related = self.item
        if related.median is None:
            raise IncompleteError("Give the population's middle value, and a range to ask about.")
        return PopulationRange(related.median, related.low, related.high, related.shape)

    @cached_property
    def bounds(self) -> Bounds:
        return self.population.possible

    @property
    def premises(self) -> dict[str, Hashable]:
        ends = self.item.low, self.item.high
        return super().premises | {"median": self.item.median, "range": ends}

    def amount(self, value: float) -> str:
        return with_units(exact(value), self.units)

    @property
    def range(self) -> str:
        low, high = self.item.low, self.item.high
        if low is None:
            return "" if high is None else f"below {self.amount(high)}"
        return (
            f"above {self.amount(low)}"
            if high is None
            else f"from {exact(low)} to {self.amount(high)}"
        )

    def check_setup(self) -> None:
        _ = self.population

    @cached_property
    def pages(self) -> Sequence[Page]:
        median = self.amount(self.item.median or 0)
        prompt = (
            f"Suppose that half of all individuals are below {median}. "
            f"What share of individuals are {self.range}?"
        )
        return [Page(self.title, prompt, [RelatedQuestion(_SHARE, f"Share {self.range}")])]

    def derive(self, response: RelatedResponse) -> PopulationSd:
        asked = self.population
        return fit_population_sd(
            self.estimates(response)[_SHARE].values,
            median=asked.median,
            low=asked.low,
            high=asked.high,
            shape=asked.shape,
            coverage=response.coverage,
            components=1 if self.item.fit == "one-curve" else None,
        )

    def pool(self, priors: Sequence[PopulationSd], weights: Sequence[float]) -> PopulationSd:
        return PopulationSd(Mixture([prior.precision for prior in priors], weights))

    def store(self, prior: PopulationSd) -> StoredJoint:
        return StoredJoint(priors=(prior.precision,))

    def restore(self, stored: StoredJoint) -> PopulationSd:
        return PopulationSd(stored.priors[0])

    def single(self, prior: PopulationSd) -> tuple[str, Prior]:
        return f"{self.item.name or 'Population'} {SD_NAMES[self.item.shape]}", prior.sd


class HeterogeneityMethod(SingleMethod[Heterogeneity]):
    purpose = (
        "Heterogeneity for a meta-analysis, from the ratio of the largest effect to the smallest."
    )
    bounds = RATIO_BOUNDS

    def check_setup(self) -> None:
        sd_per_log_ratio(self.item.sigma)

    @cached_property
    def pages(self) -> Sequence[Page]:
        prompt = (
            "Think of the true odds or risk ratios in many such studies, leaving out the most "
            "extreme 1 in 40 at each end. How many times the smallest is the largest?"
        )
        return [Page(self.title, prompt, [RelatedQuestion(_RATIO, "Largest ÷ smallest")])]

    def derive(self, response: RelatedResponse) -> Prior:
        ratio, related = self.estimates(response)[_RATIO].values, self.item
        family = None if related.family == "agreeing" else related.family
        return fit_heterogeneity(
            ratio, coverage=response.coverage, family=family, sigma=related.sigma
        )

    def single(self, prior: Prior) -> tuple[str, Prior]:
        return self.item.name or "tau", prior

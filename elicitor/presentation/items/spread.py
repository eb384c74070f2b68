"""The curves and read-back of the sd of a population, and of the sd between studies."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from elicitor.distributions import Bounds, Floats, Prior, parts_of
from elicitor.joint.estimate import chances_for
from elicitor.joint.spread import PopulationSd, sd_per_log_ratio
from elicitor.numerals import exact, percent, plain, with_units
from elicitor.presentation.chart import Axis, Band, Chart, Line, across, density_chart, peaked
from elicitor.presentation.items.related import Feedback, RelatedPresentation, interval_sentence
from elicitor.presentation.items.script import Wording
from elicitor.presentation.parts import Table
from elicitor.study.items.method import RelatedQuestion
from elicitor.study.items.records import RelatedResponse
from elicitor.study.items.spread import SD_NAMES, HeterogeneityMethod, PopulationMethod

SHAPE_TITLES = {
    "normal": "Symmetric (Normal)",
    "lognormal": "Positive and skewed (log-normal)",
    "logit-normal": "Between 0 and 1 (logit-normal)",
}
# The usual words for the sd of a log odds ratio, and where each ends.
_GRADES = {"Low": 0.1, "Moderate": 0.5, "High": 1.0, "Extreme": math.inf}


@lru_cache(maxsize=4)
def _points(sd: Prior, coverage: float) -> tuple[float, ...]:
    """The low, median and high value. A mixture's are slow, so text and chart share them."""
    return tuple(sd.ppf(chances_for(coverage)).tolist())


def _one_row(title: str, axis: Axis, cdf: Callable[[Floats], Floats] | None) -> Chart:
    """A question's plot, with room under the density for the handles."""
    chart = density_chart(title, axis, cdf)
    chart.y = chart.y._replace(span=(-0.15, 1.2))
    return chart


class PopulationPresentation(RelatedPresentation[PopulationMethod, PopulationSd]):
    @property
    def axis_title(self) -> str:
        return f"Share of individuals {self.method.range}"

    def setup(self) -> list[str]:
        return [
            f"The share of individuals {self.method.range} was judged, supposing a median of "
            f"{self.method.amount(self.method.population.median)}.",
            f"Shape of the population: {SHAPE_TITLES[self.method.item.shape].lower()}.",
        ]

    def wording(self, question: RelatedQuestion) -> Wording:
        median = self.method.amount(self.method.population.median)
        return Wording(
            f"the share of individuals {self.method.range}",
            f"Suppose that half of all individuals are below {median}.",
        )

    def feedback(self, prior: PopulationSd, response: RelatedResponse) -> Feedback:
        units = self.method.units if self.method.item.shape == "normal" else ""
        points = [with_units(plain(sd), units) for sd in _points(prior.sd, response.coverage)]
        misses = {
            key: each.mapped(self.method.population.sd).miss(prior.sd)
            for key, each in self.method.estimates(response, every=False).items()
        }
        return Feedback(
            [
                interval_sentence(
                    f"The {SD_NAMES[self.method.item.shape]}", points, response.coverage
                ),
                f"The precision, 1 / sd², is {prior.precision.describe()}.",
            ],
            cautions=self.missed(misses, "A Gamma prior cannot be so lopsided."),
        )

    def values(
        self, page: int, prior: PopulationSd | None, response: RelatedResponse
    ) -> list[float]:
        return []

    def plot(
        self, page: int, prior: PopulationSd | None, response: RelatedResponse, axis: Axis
    ) -> Chart:
        if not prior:
            return _one_row(self.title, axis, None)
        # A mixture's quantiles are slow to find, and lie between its components'.
        ends = np.array([part.ppf([1e-4, 1 - 1e-4]) for _, part in parts_of(prior.precision)])
        ends = ends.clip(1e-300, 1e300) ** -0.5
        sds = np.geomspace(ends.min(), ends.max(), 600)
        shares, below = self.method.population.share(sds), prior.sd.cdf(sds)
        if shares[0] > shares[-1]:
            shares, below = shares[::-1], 1 - below[::-1]
        return _one_row(self.title, axis, lambda x: np.interp(x, shares, below))

    def outlook(self, prior: PopulationSd, focus: str | None = None) -> Chart:
        population = self.method.population
        sds = np.clip(_points(prior.sd, 0.9)[::2], 1e-100, 1e100).tolist()
        # A log scale stretches one tail so far that it would hide the rest.
        reach = np.array([-3, 3 if population.shape == "normal" else 1.7]) * sds[1]
        low, high = population.link.backward(population.centre + reach).clip(-1e100, 1e100).tolist()
        x = across((low, high))
        heights = np.array([population.link.prior(population.centre, sd).pdf(x) for sd in sds])
        heights = peaked(heights.ravel()).reshape(2, -1)
        axis = Axis((low, high), super().axis_title)
        chart = Chart("The population", axis, Axis((0, 1.1), names={}))
        start, stop = Bounds(population.low, population.high).limits
        inside = (x >= start) & (x <= stop)
        for series, y, label in zip(
            (0, 2), heights, ("Small sd (5%)", "Large sd (95%)"), strict=True
        ):
            chart.add(Line(x, y, series, label))
            chart.add(Band(x[inside], 0 * y[inside], y[inside], series))
        return chart


class HeterogeneityPresentation(RelatedPresentation[HeterogeneityMethod, Prior]):
    @property
    def axis_title(self) -> str:
        return "Largest effect ÷ smallest effect"

    def axis(self, values: Iterable[float]) -> Axis:
        return Axis((1, max(10, 1.3 * max(values, default=1))), self.axis_title)

    def setup(self) -> list[str]:
        sigma = self.method.item.sigma
        scale = (
            "a log odds, rate or hazard ratio"
            if sigma is None
            else f"a difference in means, where one observation has sd {exact(sigma)}"
        )
        return [
            "The ratio was judged of the 97.5% point of the studies' true effects to their 2.5% "
            f"point. The prior is for the between-study sd of {scale}."
        ]

    def wording(self, question: RelatedQuestion) -> Wording:
        return Wording(
            "the largest effect divided by the smallest", hint=self.method.pages[0].prompt
        )

    def feedback(self, prior: Prior, response: RelatedResponse) -> Feedback:
        scale = sd_per_log_ratio(self.method.item.sigma)
        points = [plain(sd) for sd in _points(prior, response.coverage)]
        ends = np.array([0, *_GRADES.values()]) * scale / sd_per_log_ratio()
        chances = np.diff(prior.cdf(ends)).tolist()
        rows = [
            (grade, f"{plain(low, 2)} to {plain(high, 2)}", percent(max(chance, 1e-9)))
            for grade, low, high, chance in zip(_GRADES, ends, ends[1:], chances, strict=False)
        ]
        misses = {
            key: each.mapped(lambda ratio: scale * math.log(ratio)).miss(prior)
            for key, each in self.method.estimates(response, every=False).items()
        }
        return Feedback(
            [
                interval_sentence("The between-study sd", points, response.coverage),
                f"Its prior is {prior.describe()}.",
            ],
            [Table("How much the studies differ", ("Heterogeneity", "Sd", "Chance"), rows)],
            self.missed(misses, "Another family may fit better."),
        )

    def plot(self, page: int, prior: Prior | None, response: RelatedResponse, axis: Axis) -> Chart:
        scale = sd_per_log_ratio(self.method.item.sigma)
        cdf = (lambda ratios: prior.cdf(scale * np.log(ratios))) if prior else None
        return _one_row(self.title, axis, cdf)

    def outlook(self, prior: Prior, focus: str | None = None) -> Chart:
        _, median, high = _points(prior, 0.9)
        axis = Axis((0, 1.2 * (2 * high - median)), "Between-study sd")
        return density_chart("The prior for the between-study sd", axis, prior.cdf)

"""The curves and read-back of a quantity judged under conditions."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from elicitor.distributions import Mixture, Prior
from elicitor.errors import ElicitorError
from elicitor.joint.conditioning import ConditionalPrior
from elicitor.joint.estimate import chances_for
from elicitor.numerals import percent
from elicitor.presentation.chart import Axis, Band, Chart, Line, density_chart, padded
from elicitor.presentation.densities import titled
from elicitor.presentation.items.related import (
    Feedback,
    RelatedPresentation,
    interval_band,
    interval_sentence,
)
from elicitor.presentation.items.ridges import ridge_chart
from elicitor.presentation.items.script import Wording
from elicitor.study.items.conditioning import ConditionalMethod, ScenariosMethod
from elicitor.study.items.method import RelatedQuestion
from elicitor.study.items.records import RelatedResponse

_BULK = (0.01, 0.99)
_NOTABLE_EXTRAPOLATION = 0.25
_LOPSIDED = "Its interval may be too lopsided for the bounds."


def _overall_chart(
    shown: RelatedPresentation[Any, Any], prior: Prior | ConditionalPrior, ends: Sequence[float]
) -> Chart:
    lowest, highest = shown.method.bounds.limits
    low, high = padded(min(ends), max(ends))
    axis = Axis((max(low, lowest), min(high, highest)), shown.axis_title)
    return density_chart("The overall prior", axis, prior.cdf)


class ScenariosPresentation(RelatedPresentation[ScenariosMethod, Mixture]):
    def setup(self) -> list[str]:
        names = ", ".join(scenario.name for scenario in self.method.item.scenarios)
        return [
            f"The quantity was judged in each of these scenarios, with its probability: {names}."
        ]

    def wording(self, question: RelatedQuestion) -> Wording:
        return Wording(
            f"“{self.title}”",
            f"Suppose that “{question.title}” comes true.",
            f"What is the chance, in percent, that “{question.title}” comes true?",
        )

    def feedback(self, prior: Mixture, response: RelatedResponse) -> Feedback:
        points = [
            self.method.show(value) for value in prior.ppf(chances_for(response.coverage)).tolist()
        ]
        said = self.method.estimates(response, every=False)
        misses = {key: each.miss(self.method.scenario_prior(each)) for key, each in said.items()}
        return Feedback(
            [interval_sentence("Over all the scenarios, it", points, response.coverage)],
            cautions=self.missed(misses, _LOPSIDED),
        )

    def values(self, page: int, prior: Mixture | None, response: RelatedResponse) -> list[float]:
        return super().values(page, prior, response) or (prior.ppf(_BULK).tolist() if prior else [])

    def plot(
        self, page: int, prior: Mixture | None, response: RelatedResponse, axis: Axis
    ) -> Chart:
        priors = {}
        with suppress(ElicitorError):
            said = self.method.estimates(response, every=False)
            priors = {key: self.method.scenario_prior(each) for key, each in said.items()}
        return ridge_chart(self.title, self.method.pages[0].questions, priors, axis)

    def outlook(self, prior: Mixture, focus: str | None = None) -> Chart:
        ends = [end for _, part in prior.parts for end in part.ppf(_BULK).tolist()]
        return _overall_chart(self, prior, ends)


class ConditionalPresentation(RelatedPresentation[ConditionalMethod, ConditionalPrior]):
    upright = True

    def setup(self) -> list[str]:
        values = ", ".join(question.title for question in self.method.pages[0].questions)
        return [f"The quantity was judged supposing in turn that {values}."]

    def wording(self, question: RelatedQuestion) -> Wording:
        return Wording(f"“{self.title}”", f"Suppose that {question.title}.")

    def feedback(self, prior: ConditionalPrior, response: RelatedResponse) -> Feedback:
        name, _ = self.method.given
        points = list(
            map(self.method.show, prior.quantiles(chances_for(response.coverage)).tolist())
        )
        said = self.method.estimates(response, every=False)
        misses = {key: each.miss(prior.at(float(key))) for key, each in said.items()}
        cautions = self.missed(misses, _LOPSIDED)
        if (beyond := prior.extrapolated) > _NOTABLE_EXTRAPOLATION:
            cautions.append(
                f"{name} has a {percent(beyond)} chance of lying beyond the values judged, where "
                "the line is only carried on. Add values further out."
            )
        subject = f"With {name} unknown, it"
        return Feedback([interval_sentence(subject, points, response.coverage)], (), cautions)

    def values(
        self, page: int, prior: ConditionalPrior | None, response: RelatedResponse
    ) -> list[float]:
        said = super().values(page, prior, response)
        return said or (prior.quantiles(_BULK).tolist() if prior else [])

    def plot(
        self, page: int, prior: ConditionalPrior | None, response: RelatedResponse, axis: Axis
    ) -> Chart:
        (name, units), values = self.method.given, self.method.item.values
        along = Axis(padded(min(values), max(values), 0.15), titled(name, units))
        chart = Chart(f"{self.title} against {name}", along, axis)
        if prior:
            x = np.union1d(np.linspace(*along.span, 40), values).clip(*prior.given.support)
            low, median, high = interval_band(prior.link, *prior.linear(x), response.coverage)
            chart.add(Band(x, low, high, label=f"{percent(response.coverage)} interval"))
            chart.add(Line(x, median))
        return chart

    def outlook(self, prior: ConditionalPrior, focus: str | None = None) -> Chart:
        return _overall_chart(self, prior, prior.quantiles(_BULK).tolist())

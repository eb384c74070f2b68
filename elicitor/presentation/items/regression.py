"""A regression's curves, coefficients and read-back."""

from contextlib import suppress
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from elicitor.distributions import Floats
from elicitor.distributions.link import LINKS
from elicitor.errors import ElicitorError
from elicitor.joint.regression import RegressionPrior
from elicitor.joint.terms import Categorical
from elicitor.numerals import exact, in_a_list, percent, plain
from elicitor.presentation.chart import Axis, Band, Chart, Line, padded
from elicitor.presentation.items.related import (
    Feedback,
    RelatedPresentation,
    interval_band,
    interval_sentence,
)
from elicitor.presentation.items.script import Wording
from elicitor.presentation.parts import Table
from elicitor.study.items.method import RelatedQuestion
from elicitor.study.items.records import RelatedResponse
from elicitor.study.items.regression import BASELINE, Layout, RegressionMethod, setting_words

SCALES = {"linear": "the response", "logistic": "the log odds", "poisson": "the log response"}
_SAMPLE_CURVES = 10
#: More conditions than this would bury the one that a question changes.
_MOST_SUPPOSED = 3
_LEVEL_WIDTH = np.array([-0.3, 0.3])


@lru_cache(maxsize=64)
def _sweep(layout: Layout, page: int) -> tuple[Floats, Floats]:
    """Positions across a covariate's plot, and the design matrix at them."""
    covariate, questions = layout.design.covariates[page], layout.pages[page].questions
    positions = np.array([question.position for question in questions])
    if isinstance(covariate, Categorical):
        return positions, np.array([layout.rows[question.key] for question in questions])
    x = np.union1d(np.linspace(*padded(positions[0], positions[-1]), 40), positions)
    return x, layout.design.sweep(layout.baseline, covariate, x)


@lru_cache(maxsize=64)
def _sample_scores(terms: int) -> Floats:
    # Mirrored pairs keep so few curves from all leaning one way.
    draws = np.random.default_rng(0).standard_normal((_SAMPLE_CURVES // 2, terms))
    return np.vstack([draws, -draws])


class RegressionPresentation(RelatedPresentation[RegressionMethod, RegressionPrior]):
    upright = True

    def setup(self) -> list[str]:
        shapes = {"straight": "a straight line", "piecewise": "straight between the values asked"}
        effects = [
            f"{each.name} ({shapes.get(each.shape, 'categorical')})"
            for each in self.method.item.covariates
        ]
        baseline = "; ".join(
            setting_words(name, at) for name, at in self.method.layout.baseline.items()
        )
        return [
            f"A {self.method.item.link.replace('poisson', 'Poisson')} regression on "
            f"{', '.join(effects)}.",
            f"One covariate was changed at a time, from a baseline at which {baseline}.",
        ]

    @property
    def _subject(self) -> str:
        return f"“{self.method.item.name}”" if self.method.item.name else "the response"

    def _supposed(self, key: str) -> str:
        setting = self.method.layout.settings[key]
        return in_a_list(setting_words(name, at) for name, at in setting.items())

    def introduction(self) -> str:
        several = len(self.method.item.covariates) > 1
        return (
            f"You will be asked what you expect for {self._subject} when {self._supposed(BASELINE)}"
            f", and {'with one of these changed at a time' if several else 'when that changes'}."
        )

    def wording(self, question: RelatedQuestion) -> Wording:
        hint = "Think of the average over many such cases, and not of any one."
        if len(self.method.item.covariates) <= _MOST_SUPPOSED:
            return Wording(
                self._subject, f"Suppose that {self._supposed(question.key)}.", hint=hint
            )
        changed = "" if question.key == BASELINE else f"Suppose that {question.title}."
        hint = f"Here {self._supposed(question.key)}. {hint}"
        return Wording(self._subject, changed or "Take the typical case.", hint=hint)

    def read_back(self, prior: RegressionPrior, response: RelatedResponse) -> Feedback:
        sentence = (
            "The line is your middle value. At each point, the truth has a "
            f"{percent(response.coverage)} chance of lying in the band. Each thin line is one way "
            "that it could be."
        )
        return Feedback([sentence], cautions=self.feedback(prior, response).cautions)

    def feedback(self, prior: RegressionPrior, response: RelatedResponse) -> Feedback:
        at_baseline = self._points(
            prior, self.method.layout.rows[BASELINE][None], response.coverage
        )
        points = [self.method.show(value) for value in at_baseline[:, 0].tolist()]
        sentences = [interval_sentence("At the baseline, the response", points, response.coverage)]
        finished = [
            key for key in self.method.questions if len(response.judgement(key).values) == 3
        ]
        remedy = (
            "A lopsided interval, or middle values that are not on a straight line, can cause this."
        )
        cautions = self.missed(dict(zip(finished, prior.misses, strict=False)), remedy)
        if unfinished := sum(0 < len(each.values) < 3 for each in response.judgements):
            cautions.append(f"Unfinished points are left out: there are {unfinished}.")
        rows = [
            (name, plain(mean), plain(sd))
            for name, mean, sd in zip(
                prior.names, prior.mean.tolist(), prior.sd.tolist(), strict=True
            )
        ]
        title = f"Coefficients for {SCALES[self.method.item.link]}"
        table = Table(title, ("Coefficient", "Mean", "Sd"), rows)
        return Feedback([*sentences, *prior.assumptions], [table], cautions)

    def correlations(self, prior: RegressionPrior) -> list[Table]:
        rows = [
            [f"{number}. {name}", *(exact(round(value, 2)) for value in row[:number])]
            + [""] * (len(row) - number)
            for number, (name, row) in enumerate(
                zip(prior.names, prior.correlation.tolist(), strict=True), 1
            )
        ]
        headings = ["Coefficient", *(str(number + 1) for number in range(len(rows)))]
        return (
            [Table("Correlations of the coefficients", headings, rows)] if len(rows) <= 12 else []
        )

    def values(
        self, page: int, prior: RegressionPrior | None, response: RelatedResponse
    ) -> list[float]:
        said = super().values(page, prior, response)
        if said or not prior:
            return said
        rows = np.array(
            [self.method.layout.rows[each.key] for each in self.method.pages[page].questions]
        )
        return list(self._points(prior, rows, response.coverage).ravel().tolist())

    def plot(
        self, page: int, prior: RegressionPrior | None, response: RelatedResponse, axis: Axis
    ) -> Chart:
        covariate = self.method.item.covariates[page]
        if prior is None and len(self.method.item.covariates) > 1:
            # One covariate's curve can be drawn before the others are judged.
            alone = replace(self.method.item, covariates=(covariate,))
            with suppress(ElicitorError):
                method = RegressionMethod(self.study, alone)
                return RegressionPresentation(method).plot(
                    0, method.derive(response), response, axis
                )
        x, matrix = _sweep(self.method.layout, page)
        if covariate.shape == "categorical":
            names = {float(place): level.name for place, level in enumerate(covariate.levels)}
            along = Axis((-0.6, len(x) - 0.4), covariate.name, names)
        else:
            along = Axis((x[0], x[-1]), covariate.name)
        chart = Chart(f"{self.title} against {covariate.name}", along, axis)
        if prior:
            self._draw(chart, prior, x, matrix, response.coverage)
        return chart

    def _points(self, prior: RegressionPrior, matrix: Floats, coverage: float) -> Floats:
        """The low, median and high response: three rows, with a column for each of `matrix`'s."""
        return interval_band(LINKS[prior.link], *prior.linear(matrix), coverage)

    def _draw(
        self, chart: Chart, prior: RegressionPrior, x: Floats, matrix: Floats, coverage: float
    ) -> None:
        low, median, high = self._points(prior, matrix, coverage)
        coefficients = prior.mean + _sample_scores(len(prior.mean)) @ prior.factor.T
        samples = LINKS[prior.link].backward(coefficients @ matrix.T)
        band_label = f"{percent(coverage)} interval"
        if chart.x.names is None:
            chart.add(Band(x, low, high, label=band_label))
            chart.add(Line(x, median))
        else:
            for place, *ends, middle in zip(x, low, high, median, strict=True):
                width, first = place + _LEVEL_WIDTH, place == 0
                bottom, top = np.repeat(ends, 2).reshape(2, 2)
                chart.add(Band(width, bottom, top, label=band_label if first else ""))
                chart.add(Line(width, [middle] * 2))
        chart.marks[:0] = [
            Line(x, sample, 7, "Sample curves" * (number == 0), width=1, opacity=0.35)
            for number, sample in enumerate(samples)
        ]

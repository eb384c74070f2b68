"""The draws and correlations of dependent quantities."""

from functools import lru_cache

import numpy as np
import scipy

from elicitor.distributions import Floats, Prior
from elicitor.distributions.integration_scale import at_scores
from elicitor.joint.dependence import Copula
from elicitor.numerals import exact
from elicitor.presentation.chart import Axis, Chart, Dots, Line, padded
from elicitor.presentation.densities import titled
from elicitor.presentation.items.related import Feedback, RelatedPresentation, question_rows
from elicitor.presentation.items.script import Wording
from elicitor.presentation.parts import Table
from elicitor.study.items.dependence import DependenceMethod
from elicitor.study.items.method import RelatedQuestion
from elicitor.study.items.records import RelatedResponse

_DOTS = 500
_SCORES = np.linspace(-4, 4, 81)


@lru_cache(maxsize=64)
def _curve(prior: Prior) -> Floats:
    """Quantiles to interpolate between, which is much quicker than asking for each dot's."""
    return at_scores(prior, _SCORES).clip(-1e100, 1e100)


class DependencePresentation(RelatedPresentation[DependenceMethod, Copula]):
    @property
    def axis_title(self) -> str:
        return "Chance that both are on the same side of their middle values"

    def setup(self) -> list[str]:
        return [
            f"For each pair among {', '.join(self.method.names)}, the chance was judged that both "
            "fall on the same side of their medians. A Gaussian copula joins their priors."
        ]

    def wording(self, question: RelatedQuestion) -> Wording:
        first, second = (self.method.names[place] for place in self.method.pairs[question.key])
        return Wording(
            chance=f"Suppose that “{first}” turns out above your middle value. What is the "
            f"chance, in percent, that “{second}” is above its middle value too?",
            hint="50% means that they are unrelated. Less means that they go opposite ways.",
        )

    def feedback(self, prior: Copula, response: RelatedResponse) -> Feedback:
        ranks = prior.rank_correlation
        rows = [
            (
                self.method.questions[key].title,
                *(exact(round(matrix[pair], 2)) for matrix in (prior.correlation, ranks)),
            )
            for key, pair in self.method.pairs.items()
        ]
        headings = ("Pair", "Correlation", "Of ranks")
        return Feedback(
            ["The answers are consistent. Each quantity keeps its own prior."],
            [Table("The Gaussian copula", headings, rows)],
        )

    def values(self, page: int, prior: Copula | None, response: RelatedResponse) -> list[float]:
        return []

    def plot(self, page: int, prior: Copula | None, response: RelatedResponse, axis: Axis) -> Chart:
        rows = question_rows(self.method.pages[page].questions)
        unrelated = Line([0.5, 0.5], rows.span, 7, "Unrelated", dashed=True, width=1)
        return Chart(self.title, axis, rows, [unrelated])

    def outlook(self, prior: Copula, focus: str | None = None) -> Chart:
        i, j = self.method.pairs.get(focus or "", (0, 1))
        rho = prior.correlation[i, j]
        first, other = np.random.default_rng(1).standard_normal((_DOTS, 2)).T
        second = rho * first + np.sqrt(1 - rho**2) * other
        axes, values, medians = [], [], []
        for place, scores in ((i, first), (j, second)):
            quantity = self.study.quantity(self.method.item.quantities[place])
            curve = _curve(prior.margins[place])
            low, median, high = np.interp(scipy.special.ndtri([0.01, 0.5, 0.99]), _SCORES, curve)
            axes.append(Axis(padded(low, high), titled(self.method.names[place], quantity.units)))
            values.append(np.interp(scores, _SCORES, curve))
            medians.append([median] * 2)
        x, y = axes
        lines = [
            Line(medians[0], y.span, 7, "Middle values", dashed=True, width=1),
            Line(x.span, medians[1], 7, "", dashed=True, width=1),
        ]
        dots = Dots(values[0], values[1], size=4, opacity=0.4)
        return Chart(
            f"Draws of {self.method.names[i]} and {self.method.names[j]}",
            x,
            y,
            [*lines, dots],
        )

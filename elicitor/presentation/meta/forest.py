"""Forest plots: each study alone and after shrinkage, and the prediction for one more."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.analysis.meta.evidence import StudyData
from elicitor.distributions import Floats
from elicitor.likelihoods import Binomial, NormalData, Poisson
from elicitor.numerals import abridged, counted, plain
from elicitor.presentation.chart import Axis, Band, Chart, Interval, Rule, padded, rows_axis
from elicitor.presentation.colours import GIVEN, POSTERIOR, PRIOR, Colour
from elicitor.presentation.densities import quantity_title
from elicitor.presentation.numbers import interval_texts
from elicitor.presentation.parts import Table
from elicitor.study.model import Quantity
from elicitor.study.recipes.meta import PastStudy

LEVELS = (0.025, 0.5, 0.975)
NEW_STUDY = "A new study"
_LONGEST_LABEL, _MOST_PREVIEWED = 28, 10
Triple = Sequence[float] | Floats


def briefly(data: StudyData) -> str:
    match data:
        case Binomial():
            return f"{data.successes}/{data.trials}"
        case Poisson():
            return f"{data.events} in {plain(data.exposure, 6)}"
        case NormalData():
            return f"{plain(data.mean, 5)} (se {plain(data.standard_error)})"
    return f"{plain(data.ratio, 4)} (log se {plain(data.log_se)})"


def in_words(interval: Triple) -> str:
    """A median, with an interval in brackets."""
    low, middle, high = interval_texts(interval)
    return f"{middle} ({low} to {high})"


@lru_cache(maxsize=2048)
def alone(data: StudyData) -> tuple[float, float, float]:
    """A study's own estimate, inside its exact 95% confidence interval."""
    below, above = data.confidence
    return float(below.ppf(LEVELS[0])), data.estimate, float(above.ppf(LEVELS[2]))


def interval_row(y: float, interval: Triple, colour: Colour, label: str = "") -> Interval:
    low, middle, high = map(float, interval)
    return Interval(y, low, middle, high, colour, label)


def forest_chart(title: str, axis: Axis, names: Sequence[str], behind: Triple) -> Chart:
    """Empty rows, over the interval that they are all compared with."""
    chart, (low, middle, high) = Chart(title, axis, rows_axis(names, 6)), map(float, behind)
    return chart.add(Band([low, high], *chart.y.span, POSTERIOR, opacity=0.08), Rule(middle))


def shortened(label: str) -> str:
    return abridged(label, _LONGEST_LABEL)


def interval_axis(quantity: Quantity, intervals: Sequence[Triple]) -> Axis:
    """An axis for every interval. It is a log axis for ratios."""
    values = np.array(intervals)
    low, high, title = float(values.min()), float(values.max()), quantity_title(quantity)
    if quantity.log_axis and low > 0:
        start, stop = np.exp(padded(np.log(low), np.log(high), 0.04)).tolist()
        return Axis((start, stop), title, log=True)
    return Axis(padded(low, high, 0.04), title)


def previewed(studies: Sequence[PastStudy]) -> tuple[str, Chart]:
    """A headline and a chart of studies that are about to be imported."""
    shown = studies[:_MOST_PREVIEWED]
    intervals = [alone(each.data) for each in shown]
    names = rows_axis([f"{shortened(each.label)}: {briefly(each.data)}" for each in shown], 4)
    chart = Chart("The studies", interval_axis(Quantity(""), intervals), names)
    chart.add(*(Interval(-row, *each, GIVEN) for row, each in enumerate(intervals)))
    return f"{counted(len(studies), 'study', 'studies')}: {studies[0].data.title}", chart


class Forest:
    def __init__(self, quantity: Quantity, labels: Sequence[str], past: MetaAnalysis) -> None:
        self._labels, self._studies = labels, past.model.studies
        self._alone, self._shrunk = [alone(each) for each in self._studies], past.shrunk()
        self.typical, self.predicted = past.typical(), past.predictive.ppf(LEVELS)
        self._axis = interval_axis(quantity, [*self._alone, *self._shrunk, self.predicted])

    def chart(self, rows: slice = slice(None)) -> Chart:
        names = [*map(shortened, self._labels[rows]), "The typical study", NEW_STUDY]
        title = "Each study alone and after shrinkage, and the prediction, with 95% intervals"
        chart = forest_chart(title, self._axis, names, self.predicted)
        studies = zip(self._alone[rows], self._shrunk[rows], strict=True)
        for row, (own, shrunk) in enumerate(studies):
            chart.add(interval_row(0.17 - row, own, GIVEN, "Alone"))
            chart.add(interval_row(-0.17 - row, shrunk, PRIOR, "With the others"))
        return chart.add(
            interval_row(2 - len(names), self.typical, PRIOR, "With the others"),
            interval_row(1 - len(names), self.predicted, POSTERIOR, "Prediction"),
        )

    def table(self) -> Table:
        each = zip(self._labels, self._studies, self._alone, self._shrunk, strict=True)
        rows = [[name, briefly(data), in_words(a), in_words(b)] for name, data, a, b in each]
        rows += [["The typical study", "", "", in_words(self.typical)]]
        rows += [[NEW_STUDY, "", "", in_words(self.predicted)]]
        return Table("Past studies", ["Study", "Data", "Alone", "With the others"], rows)

"""A prediction as bars and as sentences for an expert."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from elicitor.analysis.prediction.predictive import Prediction, predict
from elicitor.distributions import Floats, Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.likelihoods import LIKELIHOODS, predictable
from elicitor.likelihoods.data import whole_of
from elicitor.likelihoods.likelihood import Likelihood
from elicitor.numerals import digits_to_resolve, exact, percent, plain, with_units
from elicitor.presentation.chart import Axis, Bars, Chart, Span
from elicitor.presentation.colours import GIVEN, PRIOR
from elicitor.presentation.densities import titled
from elicitor.presentation.handle import threshold_handle
from elicitor.presentation.parts import Part, Sentence
from elicitor.presentation.scale import round_up
from elicitor.study.model import Quantity

_MOST_BARS = 60
_WHOLE_AXIS = 120


class Predicted(NamedTuple):
    chart: Chart
    expectation: Sentence
    #: The probability of a result of at least the threshold.
    beyond: Sentence
    #: What a threshold snaps to, if results are counts.
    step: float | None

    def parts(
        self, threshold: float | None, changed: Callable[[float | None, bool], object]
    ) -> list[Part]:
        """With a handle for any `threshold`, which may have moved on since this was worked out."""
        chart = self.chart
        if threshold is None:
            hint = Sentence("Click the plot for the chance of that result or more.")
            return [chart, self.expectation, hint]
        span, top = chart.x.span, chart.top
        chart.handles = [
            threshold_handle("At least", threshold, span, top, GIVEN, changed, self.step)
        ]
        return [chart, self.expectation, self.beyond]


@dataclass(frozen=True)
class Request:
    """What is predicted. It is a way of looking at the prior, so the study does not keep it."""

    data: str | None = None
    size: float | None = None
    threshold: float | None = None

    @property
    def kind(self) -> type[Likelihood]:
        return LIKELIHOODS[self.data or ""]

    def filled_in(self, quantity: Quantity) -> "Request":
        """With data that suit the quantity, and the usual size if it has none."""
        asked = self
        if self.data not in (possible := predictable_data(quantity)):
            asked = Request(quantity.counted_in if quantity.counted_in in possible else possible[0])
        return replace(asked, size=asked.size or asked.kind.forecast.usual_size)

    def answer(self, quantity: Quantity, prior: Prior, noun: str) -> Predicted:
        if self.kind.needs_sigma and quantity.sigma is None:
            raise IncompleteError(
                "Type the sd of one measurement above: how much single measurements differ."
            )
        per = _whole(quantity) if self.kind.about == "proportion" else 1
        prediction = predict(prior, self.data or "", self.size or 1, sigma=quantity.sigma, per=per)
        units = quantity.units if self.kind.forecast.in_units else ""
        return predicted(prediction, noun, units, self.threshold)


def _whole(quantity: Quantity) -> float:
    return whole_of(quantity.bounds.limits, quantity.units) or 1


def usual_noun(quantity: Quantity) -> str:
    """What is counted. They are patients only if the question speaks of any."""
    return "patients" if "patient" in f"{quantity.name} {quantity.definition}".lower() else "cases"


def predictable_data(quantity: Quantity) -> list[str]:
    (low, high), per = quantity.bounds.limits, _whole(quantity)
    domains = {key: kind.planned(1, sigma=1).domain for key, kind in predictable().items()}
    return [key for key, (start, stop) in domains.items() if start <= low and high <= per * stop]


def predicted(
    prediction: Prediction, noun: str = "", units: str = "", threshold: float | None = None
) -> Predicted:
    """`noun` is what is counted, and `units` are those of a waiting time or a measurement."""
    far_low, low, median, high, far_high = prediction.ppf(
        [0.001, 0.025, 0.5, 0.975, 0.999]
    ).tolist()
    if not math.isfinite(high):
        raise ElicitorError(
            "This prior is so vague that it predicts results too large to compute. Narrow it."
        )
    room = (high - low) / 2 or abs(high) + 1
    edges = _edges(prediction, max(far_low, low - room), min(far_high, high + room))
    chances = np.diff(prediction.cdf(edges)).clip(min=0)
    if prediction.counted:
        before, upto = prediction.cdf([low - 1, high]).tolist()
        coverage, units = upto - before, ""
    else:
        coverage = 0.95
    # Enough digits to tell the ends of the interval apart.
    digits = digits_to_resolve(median, room)

    def say(value: float) -> str:
        return plain(0.0 if abs(value) < 1e-9 * room and low < 0 else value, digits)

    interval = say(low) if low == high else f"{say(low)} to {say(high)}"
    sentence = (
        f"{_expectation(prediction, with_units(say(median), units), noun)} "
        f"The chance of {with_units(interval, units)} is {percent(coverage)}."
    )
    beyond = ""
    if threshold is not None:
        chance = 1 - prediction.cdf(math.ceil(threshold) - 1 if prediction.counted else threshold)
        beyond = (
            f"The chance of {with_units(exact(threshold), units)} or more is {percent(chance)}."
        )
    axis = Axis((edges[0], edges[-1]), _axis_title(prediction, noun, units))
    return Predicted(
        Chart("Predicted results", axis).add(*_bars(edges, chances, (low, high), threshold)),
        Sentence(sentence, "headline"),
        Sentence(beyond),
        max(1, (edges[1] - edges[0]) // 5) if prediction.counted else None,
    )


def _bars(edges: Floats, chances: Floats, central: Span, threshold: float | None) -> list[Bars]:
    """Darker within the `central` interval, and in another colour from the threshold up."""
    gap = 0.08 * (edges[1] - edges[0]) * (edges.size < 70)
    inside = (edges[1:] > central[0]) & (edges[:-1] < central[1])
    beyond = (edges[:-1] + edges[1:]) / 2 >= (math.inf if threshold is None else threshold)
    bars = []
    for dark, reaching in product((True, False), repeat=2):
        chosen = (inside == dark) & (beyond == reaching)
        sides = edges[:-1][chosen] + gap, edges[1:][chosen] - gap, chances[chosen]
        bars.append(Bars(*sides, GIVEN if reaching else PRIOR, opacity=0.75 if dark else 0.35))
    return bars


def _axis_title(prediction: Prediction, noun: str, units: str) -> str:
    return titled(
        prediction.data.forecast.axis.format(size=exact(prediction.size), noun=noun), units
    )


def _expectation(prediction: Prediction, median: str, noun: str) -> str:
    words = prediction.data.forecast.expectation
    return words.format(size=exact(prediction.size), noun=noun, median=median).replace(" ,", ",")


def _edges(prediction: Prediction, start: float, stop: float) -> Floats:
    """Edges on round numbers, so that bars and axis move little as the prior is dragged."""
    least, most = prediction.data.results
    if prediction.counted and most <= _WHOLE_AXIS:
        return np.arange(most + 2) - 0.5
    if start - least < (stop - start) / 2:
        start = least
    width = round_up((stop - start) / _MOST_BARS or 1)
    width = max(width, 1) if prediction.counted else width
    first, last = 5 * math.floor(start / width / 5), 5 * math.floor(stop / width / 5) + 5
    return np.arange(first, last + 1, dtype=float) * width - 0.5 * prediction.counted

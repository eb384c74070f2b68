"""Prior, likelihood and posterior, and the handles that move the data."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from elicitor.analysis.updating.posterior import Posterior
from elicitor.distributions import Mixture, NormalGamma, Prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods import Data
from elicitor.numerals import percent, plain
from elicitor.presentation.chart import Axis, Chart, Line
from elicitor.presentation.colours import GIVEN, POSTERIOR, PRIOR
from elicitor.presentation.curves import grid
from elicitor.presentation.densities import Density, heights, quantity_axis
from elicitor.presentation.handle import Handle
from elicitor.presentation.numbers import estimate_text
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.model import Quantity, Study
from elicitor.study.sources import moments_of
from elicitor.study.updating import Step, observed, steps_of

_MOST_EARLIER_CURVES = 4


#: New data from the old, and the value that a handle was dragged to.
Move = Callable[[Data, float], Data]
_MOST_UNNAMED = 6


class Updated(NamedTuple):
    chart: Chart
    beliefs: Table
    #: For a mixture, each component with its weight before and after.
    weights: Table
    remark: Sentence
    #: The likelihood's curve, where it has one.
    likelihood: Line | None

    @property
    def parts(self) -> list[Part]:
        return [self.chart, self.beliefs, self.weights, self.remark]


def updated(
    study: Study,
    quantity: Quantity,
    prior: Prior,
    stage: int = -1,
    axis: Axis | None = None,
    labels: Sequence[str] = (),
) -> Updated:
    """With the likelihood of one `stage`. `labels` name a mixture's components."""
    steps, stages = steps_of(quantity, prior), observed(quantity)
    if stated := steps[0].estimate:
        # The prior may stand in for a prediction that has no mean.
        mean, _ = moments_of(study, quantity.id, prior)
        steps[0] = steps[0]._replace(estimate=stated._replace(mean=mean))
    data = stages[stage]
    *earlier, posterior = (step.belief for step in steps[1:] if step.belief is not None)
    axis = axis or quantity_axis(quantity, [prior, posterior, *_guiding_priors(data)])
    after = Density(posterior, axis)
    before = Density(prior, axis, after.peak)
    between = [Density(each, axis) for each in earlier[-_MOST_EARLIER_CURVES:]]
    peaks = [each.peak for each in (before, after, *between)]

    marks = before.marks(PRIOR, "Prior" if prior.proper else "Prior (improper)")
    name = f"Likelihood of stage {stage % len(stages) + 1}" if len(stages) > 1 else "Likelihood"
    if likelihood := _likelihood(data, axis, name):
        marks.append(likelihood)
        peaks.append(float(np.asarray(likelihood.y).max()))
    key = "After stage 1" if len(between) == 1 else "After earlier stages"
    marks += [Line(each.x, each.y, POSTERIOR, key, width=1, opacity=0.6) for each in between]
    marks += after.marks(POSTERIOR, "Posterior", fill=True)
    title = f"Belief about “{quantity.title}” before and after the {data_noun(quantity)}"
    headings = ("Belief", "Mean", "Median", f"{percent(quantity.analysis.level)} interval")
    return Updated(
        Chart(title, axis, heights(*peaks), marks),
        Table("Prior and posterior", headings, [_row(step) for step in steps]),
        _weights(prior, posterior, labels),
        Sentence(_remark(posterior, data), "note"),
        likelihood,
    )


def data_noun(quantity: Quantity) -> str:
    return "data" if quantity.analysis.real else "hypothetical data"


def data_handles(
    shown: Updated, data: Data, highest: float, drag: Callable[[Move, float, bool], object]
) -> list[Handle]:
    """One for where the data point, and one for their amount. Neither is above `highest`."""
    if not (likelihood := shown.likelihood) or data.from_file:
        return []

    def handle(key: str, name: str, x: float, move: Move) -> Handle:
        x = float(np.clip(x, *shown.chart.x.span))
        return Handle(
            key,
            x,
            min(float(np.interp(x, np.asarray(likelihood.x), np.asarray(likelihood.y))), highest),
            lambda to, _, done: drag(move, to, done),
            name=name,
            limits=data.domain,
            inclusive=True,
            step=data.step if key == "estimate" else None,
            colour=GIVEN,
            hollow=key == "amount",
            stem=key == "estimate",
        )

    handles = [
        handle("estimate", "Where the data point", data.estimate, lambda old, x: old.pointing_to(x))
    ]
    if (edge := _flank(data)) is not None:
        handles.append(handle("amount", "How much data: drag inwards for more", edge, _reaching))
    return handles


def _reaching(data: Data, x: float) -> Data:
    """The amount of data whose standard error would put the likelihood's flank at `x`."""
    now = (_flank(data) or 0.0) - data.estimate
    return data.times(1 / max((x - data.estimate) / now, 0.05) ** 2) if now else data


def _guiding_priors(data: Data) -> list[Prior]:
    """Distributions that lie where the likelihood does. Data with no spread have none."""
    try:
        return [guide for guide in data.confidence if not guide.atoms]
    except ElicitorError:
        return []


def _likelihood(data: Data, axis: Axis, name: str) -> Line | None:
    """Scaled to unit area on the axis, so that it can be compared with the densities."""
    if not (guides := _guiding_priors(data)):
        return None
    low, high = data.domain
    x = grid(guides[-1], *axis.span, axis.log)
    x = x[(x >= low) & (x <= high)]
    with np.errstate(all="ignore"):
        logs = np.nan_to_num(data.log_likelihood(x), nan=-math.inf, neginf=-math.inf)
        y = np.exp(logs - logs.max(initial=-math.inf))
        y /= np.trapezoid(y, np.log(x) if axis.log else x)
    return Line(x, y, GIVEN, name, dashed=True) if x.size and np.isfinite(y).all() else None


def _flank(data: Data) -> float | None:
    """About one standard error from the estimate, on the side that has more room."""
    if not (guides := _guiding_priors(data)):
        return None
    low, high = data.domain
    upwards = high - data.estimate >= data.estimate - low
    return guides[-1].ppf(0.88) if upwards else guides[0].ppf(0.12)


def _row(step: Step) -> tuple[str, ...]:
    if (found := step.estimate) is None:
        return step.name, "improper", "", ""
    text = partial(estimate_text, found)
    return step.name, text(found.mean), text(found.median), text(found.low, found.high)


def _weights(prior: Prior, posterior: Prior, labels: Sequence[str]) -> Table:
    rows = []
    if isinstance(prior, Mixture) and isinstance(posterior, Mixture):
        labels = labels if len(labels) == len(prior.components) else [""] * len(prior.components)
        columns = zip(labels, prior.components, prior.weights, posterior.weights, strict=True)
        rows = [
            (label or part.describe(), percent(before), percent(after))
            for label, part, before, after in columns
        ]
    # A pool's many unnamed components would crowd out the plot, and tell little.
    rows *= len(rows) <= _MOST_UNNAMED or any(labels)
    return Table("Mixture weights", ("Component", "Prior weight", "New weight"), rows)


def _remark(posterior: Prior, data: Data) -> str:
    if remark := data.remark(posterior):
        return remark
    if isinstance(posterior, NormalGamma):
        high, low = posterior.precision.ppf([0.025, 0.975]) ** -0.5
        return (
            f"The posterior is {posterior.describe()}: the mean is {posterior.marginal.describe()}"
            f", and the sd has a 95% interval of {plain(low)} to {plain(high)}."
        )
    if isinstance(posterior, Mixture):
        return ""
    if isinstance(posterior, Posterior):
        return "The posterior has no closed form, so it is integrated numerically."
    return f"The posterior is exactly {posterior.describe()}."

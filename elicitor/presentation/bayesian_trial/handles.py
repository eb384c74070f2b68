"""What can be dragged in a design: a prior's weight, a true value, and the size."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from elicitor.analysis.trials.bayesian.outcomes import Outcome
from elicitor.analysis.trials.bayesian.settings import ARMS
from elicitor.analysis.trials.bayesian.sizing import MOST_SOUGHT
from elicitor.distributions import Floats, Prior
from elicitor.numerals import percent, plain
from elicitor.presentation.bayesian_trial import wording
from elicitor.presentation.chart import (
    Axis,
    Band,
    Chart,
    Dots,
    Line,
    Span,
    across,
    empty_chart,
    padded,
)
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.curves import finite_density, plausible_span
from elicitor.presentation.densities import masses
from elicitor.presentation.handle import Handle, Setter
from elicitor.study.bayesian_designs import ArmPrior, Design


@lru_cache(maxsize=8)
def _shape(prior: Prior, limits: Span) -> tuple[Span, Floats, Floats]:
    low, high = padded(*plausible_span([prior], False), 0.3)
    span = max(low, limits[0]), min(high, limits[1])
    x = across(span)
    return span, x, finite_density(prior, x)


def weight_chart(
    arms: Sequence[ArmPrior], outcome: Outcome, weigh: Callable[[int, float, bool], object]
) -> Chart:
    """The last prior that is borrowed, as tall as its weight.

    `weigh` gets its arm's index, the dragged weight, and whether the drag is done.
    """
    index = max((i for i, arm in enumerate(arms) if arm.borrowed), default=0)
    if not (arm := arms[index]).borrowed:
        return empty_chart("Nothing is borrowed yet. Choose a prior for an arm.")
    span, x, full = _shape(arm.borrowed, outcome.limits)
    peak = full.max() or 1
    title = f"Prior for the {outcome.kind.value}" + f" on {ARMS[index]}" * (len(arms) - 1)
    axis = Axis(span, title, percent=outcome.limits == (0, 1))
    chart = Chart("The borrowed prior, as tall as its weight", axis, Axis((0, 1.3), names={}))
    chart.handles.append(
        Handle(
            "weight",
            float(np.clip(x[full.argmax()], x[6], x[-7])),
            arm.weight,
            lambda _, y, done: weigh(index, y, done),
            f"Weight {percent(arm.weight)}",
            "Weight on the prior",
            moves="y",
            y_limits=(0, 1),
            inclusive=True,
            y_step=0.01,
        )
    )
    return chart.add(
        Band(x, 0, arm.weight * full / peak, PRIOR),
        Line(x, finite_density(arm.prior, x) / peak, PRIOR),
        *masses(arm.prior),
    )


def value_handle(design: Design, arm: int, chart: Chart, moved: Setter) -> Handle:
    """For a chart of the chance of a decision against an arm's true value."""
    handle = _on_the_dot("value", chart, moved)
    # A bare percentage would be read as the chance at which it stands.
    whose = ARMS[arm].capitalize() if design.arms[1:] else "Truth"
    label = f"{whose} {wording.value_text(design, handle.x)}"
    return replace(handle, label=label, limits=design.trial.outcome.limits)


def size_handle(design: Design, chart: Chart, moved: Setter) -> Handle:
    """For a chart of the chance of go against the size. Only an exposure need not be whole."""
    handle = _on_the_dot("size", chart, moved)
    most, step = (1e12, None) if design.plan.outcome == "poisson" else (MOST_SOUGHT, 1)
    return replace(handle, label=plain(handle.x, 6), limits=(0, most), step=step)


def _on_the_dot(key: str, chart: Chart, moved: Setter) -> Handle:
    """The chart's dot is the design as it is assumed."""
    dot = next(mark for mark in chart.marks if isinstance(mark, Dots))
    x, y = (float(np.ravel(each)[0]) for each in (dot.x, dot.y))
    return Handle(
        key,
        x,
        y,
        lambda to, _, done: moved(to, done),
        name=chart.x.title,
        lean=_lean(chart, x),
        stem=True,
    )


def _lean(chart: Chart, x: float) -> float:
    """A label moves to the side on which the chance of go is lower, to leave its curve whole."""
    for mark in chart.marks:
        if isinstance(mark, Line) and mark.colour == PRIOR:
            beside = x + np.array([-0.05, 0.05]) * np.ptp(chart.x.span)
            left, right = np.interp(beside, np.asarray(mark.x), np.asarray(mark.y))
            return float(np.clip(np.nan_to_num(left - right) / 0.05, -1, 1))
    return 0

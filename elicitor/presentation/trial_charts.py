"""A planned trial's assurance, power and size, as charts."""

import math

import numpy as np

from elicitor.analysis.trials.design import MOST_PATIENTS
from elicitor.numerals import exact, percent
from elicitor.presentation.chart import (
    CHANCES,
    FITTED,
    Axis,
    Bars,
    Chart,
    Dots,
    Label,
    Line,
    Rule,
    Span,
    empty_chart,
)
from elicitor.presentation.colours import GIVEN, PRIOR
from elicitor.presentation.handle import Handle, Setter
from elicitor.presentation.trial import TrialResult, size_name, size_text

_POWER_EDGES = np.linspace(0, 1, 21)
_SHARES = Axis(FITTED, "Chance", percent=True)


def assurance_chart(result: TrialResult, span: Span | None = None) -> Chart:
    """`span` is one to keep, as under a dragged handle."""
    plan, sizes, assurances = result.plan, result.sizes, result.assurances
    if span and span[1] != sizes[-1]:
        sizes = np.maximum(sizes * span[1] / sizes[-1], 1)
        assurances = result.trial.assurance_curve(sizes)
    span = span or (0.0, float(sizes[-1]))
    at = size_text(plan, result.size)
    title = f"The chance that the trial succeeds, by its size. The dot is at {at}"
    chart = Chart(title, Axis(span, size_name(plan)), CHANCES)
    chart.add(Line(sizes, assurances, PRIOR, "Assurance"))
    if result.classical:
        chart.add(
            Line(sizes, result.classical.assurance_curve(sizes), "muted", "Classical", width=1)
        )
    return chart.add(
        Line(span, result.trial.ceiling, 2, "Ceiling", dashed=True, width=1),
        Line(span, plan.assurance, GIVEN, "Wanted", dashed=True, width=1),
        Dots([result.size], [result.assurance]),
    )


def assurance_handles(
    result: TrialResult, widest: float, set_size: Setter, set_assurance: Setter
) -> list[Handle]:
    """For an assurance chart whose axis ends at `widest`."""
    size = Handle(
        "size",
        min(result.size, widest),
        result.assurance,
        lambda x, _, done: set_size(x, done),
        str(result.size),
        size_name(result.plan),
        limits=(1, MOST_PATIENTS),
        inclusive=True,
        step=max(10 ** math.floor(math.log10(widest / 100)), 1),
        stem=True,
    )
    wanted = Handle(
        "assurance",
        0.95 * widest,
        result.plan.assurance,
        lambda _, y, done: set_assurance(y, done),
        name="Assurance wanted",
        moves="y",
        y_limits=(0, 1),
        y_step=0.01,
        colour=GIVEN,
    )
    return [size, wanted]


def power_chart(result: TrialResult) -> Chart:
    plan, powers = result.plan, result.trial.powers(result.size)
    shares = np.histogram(powers, _POWER_EDGES.size - 1, (0, 1))[0] / powers.size
    axis = Axis((0, 1), f"Power with {size_text(plan, result.size)}", percent=True)
    return Chart("The chance of each power", axis, _SHARES).add(
        Bars(_POWER_EDGES[:-1] + 0.003, _POWER_EDGES[1:] - 0.003, shares),
        Rule(plan.power, "Wanted", GIVEN),
    )


def size_chart(result: TrialResult) -> Chart:
    plan, sizes = result.plan, result.trial.required_sizes
    possible = sizes[: sizes.searchsorted(MOST_PATIENTS)].clip(min=1)
    if not possible.size:
        hope = "a benefit" if plan.margin is None else "being within the margin"
        return empty_chart(f"No trial is large enough, as the prior gives no chance of {hope}.")
    start = math.floor(math.log10(possible[possible.size // 200]))
    stop = max(math.ceil(math.log10(possible[possible.size * 97 // 100] + 1)), start + 2)
    edges = np.logspace(start, stop, 8 * (stop - start) + 1)
    shares = np.diff(possible.searchsorted(edges)) / sizes.size
    beyond = 1 - possible.searchsorted(edges[-1]) / sizes.size
    axis = Axis(
        (edges[0], edges[-1]), f"{size_name(plan)} for {percent(plan.power)} power", log=True
    )
    chart = Chart("The chance of needing each size", axis, _SHARES)
    chart.add(Bars(edges[:-1] * 1.02, edges[1:] / 1.02, shares))
    if beyond >= 0.001:
        words = f"{percent(beyond)} chance that {exact(edges[-1])} is too few"
        chart.add(Label(edges[-1], chart.top, words, "muted", "left"))
    return chart

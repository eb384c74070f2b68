"""Chances as people count them: so many cases in a hundred."""

from collections.abc import Callable

import numpy as np

from elicitor.numerals import percent, significant
from elicitor.presentation.chart import Axis, Bars, Chart, Line
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.handle import Handle

CHANCE_AXIS = Axis((-0.02, 1.02), "Chance that it happens", percent=True, possible=(0, 1))
_LINE, _FOOT, _TOP = 0.1, 0.45, 0.95


def frequency(chance: float) -> tuple[int, int]:
    """The cases, and the fewest of 10, 100, 1,000 and so on that they are nearly a share of.

    >>> frequency(0.9), frequency(0.25), frequency(0.0004), frequency(0.999)
    ((9, 10), (25, 100), (4, 10000), (999, 1000))
    """
    rarer = min(chance, 1 - chance)
    whole = 10 if significant(10 * chance, 9) % 1 == 0 else 100
    while 0 < rarer * whole < 0.95 and whole < 10**9:
        whole *= 10
    return round(chance * whole), whole


def chances(chance: float) -> str:
    """Such as "is 1 chance in 10", to follow "There"."""
    cases, whole = frequency(chance)
    return f"is 1 chance in {whole:,}" if cases == 1 else f"are {cases:,} chances in {whole:,}"


def event_sentence(chance: float) -> str:
    if chance in (0, 1):
        return f"It is certain {'to' if chance else 'not to'} happen."
    cases, whole = frequency(chance)
    return (
        f"In {whole:,} situations like this one, it happens in {cases:,} "
        f"and does not in {whole - cases:,}."
    )


def event_chart(
    chance: float | None,
    moved: Callable[[float, bool], object],
    title: str = CHANCE_AXIS.title,
) -> Chart:
    """A line from 0 to 100%, under a hundred cases that fill from the left."""
    chart = Chart(title, CHANCE_AXIS._replace(title=title), Axis((0, 1.1), names={}))
    across, up = np.divmod(np.arange(100), 4)
    height = (_TOP - _FOOT) / 4
    left, bottom = across / 25 + 0.003, _FOOT + up * height
    filled = np.arange(100) < round(100 * (chance or 0))
    for cases, colour, opacity in ((filled, PRIOR, 0.8), (~filled, "muted", 0.14)):
        x, y = left[cases], bottom[cases]
        if cases.any():
            chart.add(Bars(x, x + 0.034, y + 0.88 * height, colour, bottom=y, opacity=opacity))
    return chance_line(chart, chance, _LINE, moved)


def chance_line(
    chart: Chart, chance: float | None, y: float, moved: Callable[[float, bool], object]
) -> Chart:
    """`chart` with a slider from 0 to 100% at the height `y`."""
    chart.add(Line([0, 1], [y, y], "border", width=4))
    if chance is not None:
        chart.add(Line([0, chance], [y, y], PRIOR, width=4))
        chart.handles.append(
            Handle(
                "probability",
                chance,
                y,
                lambda x, _, done: moved(x, done),
                percent(chance),
                chart.x.title,
                limits=(0, 1),
                inclusive=True,
                step=0.01,
                stem=True,
            )
        )
    return chart

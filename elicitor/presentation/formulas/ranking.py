"""Computed numbers with no more digits than they support, and a chart that ranks them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from elicitor.numerals import abridged, digits_to_resolve, percent, plain, significant
from elicitor.presentation.chart import Axis, Bars, Chart, Label, rows_axis
from elicitor.presentation.colours import GIVEN, PRIOR

MOST_BARS = 10
_LONGEST_NAME, _THICKEST = 34, 44


def supported(value: float, error: float, spread: float = 0, most: int | None = None) -> str:
    """`value` without any digit that is finer than its standard `error`.

    It has at `most` so many, and by default enough to place it within `spread`.

    >>> supported(3.26463, 0.00005), supported(3.26463, 0.04), supported(0.003, 0.04)
    ('3.26', '3.3', '0')
    """
    if not (value and math.isfinite(value)):
        return plain(value)
    digits = most or digits_to_resolve(value, spread)
    if 0 < error < math.inf:
        place = math.ceil(math.log10(error))
        digits = min(digits, math.floor(math.log10(abs(value))) - place + 1)
    if abs(value) <= error:
        return "0"
    return plain(significant(value, max(digits, 1)), 12)


def whole_percent(share: float) -> str:
    """Never 0% or 100% for what is only near them."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 - 1e-9 else percent(round(share, 2))


class Bar(NamedTuple):
    name: str
    value: float
    text: str
    group: bool = False


def ranked(bars: Sequence[Bar]) -> list[Bar]:
    return sorted(bars, key=lambda bar: (bar.group, -bar.value))


def ranking_chart(title: str, axis: Axis, bars: Sequence[Bar]) -> Chart:
    """The longest of the `ranked` bars of single inputs, and under them those of groups."""
    singles = [bar for bar in bars if not bar.group][:MOST_BARS]
    shown = singles + [bar for bar in bars if bar.group][: MOST_BARS // 2]
    chart = Chart(title, axis, rows_axis([shortened(bar.name) for bar in shown], least=3))
    rows, values = -np.arange(len(shown)), np.array([bar.value for bar in shown])
    single = rows > -len(singles)
    for which, colour, key in ((single, PRIOR, "One input"), (~single, GIVEN, "Inputs together")):
        if which.any():
            top, key = rows[which] + 0.32, "" if single.all() else key
            bottom = rows[which] - 0.32
            chart.add(Bars(0, values[which], top, colour, key, bottom, thickest=_THICKEST))
    for row, bar in enumerate(shown):
        chart.add(Label(bar.value, -row, bar.text, side="right", gap=6, plate=True))
    return chart


def shortened(name: str) -> str:
    return abridged(name, _LONGEST_NAME)


def left_out(bars: Sequence[Bar]) -> str:
    singles = sum(not bar.group for bar in bars)
    return f"The chart has the first {MOST_BARS} of {singles} inputs." * (singles > MOST_BARS)

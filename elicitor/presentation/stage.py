"""What the ways to answer draw with."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from elicitor.distributions import Bounds, Floats, Prior
from elicitor.fitting.agreement import TOLERANCE
from elicitor.fitting.answers import Answer
from elicitor.fitting.judgements import nearest
from elicitor.numerals import exact, percent, with_units
from elicitor.presentation.chart import Band, Chart, Label, Line
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.handle import Handle
from elicitor.presentation.scale import Scale

Mode = Literal["density", "cumulative", "dots"]

#: The plot's height runs from 0 to here, so that it can also be read as a probability.
CEILING = 1.14
_GUTTER = 96
_BARE_HANDLE_HEIGHT, _HEIGHT_OVER_DOTS = 0.3, 0.93
_BESIDE_OPEN_END, _HALF_LABEL = 40, 14
#: A curve lower than this runs through the labels of the ranges.
_LABELS_HEIGHT = 0.08
_BETWEEN_TIED_HANDLES = 0.08


@dataclass(frozen=True)
class Setting:
    """The quantity and the axis that an answer is given against."""

    bounds: Bounds
    units: str
    span: tuple[float, float]
    log: bool


@dataclass
class Stage:
    """One drawing of an answer. Heights run from 0 to `CEILING`."""

    chart: Chart
    setting: Setting
    scale: Scale
    mode: Mode
    prior: Prior | None
    #: The curve on show, if any.
    curve: tuple[Floats, Floats] | None
    #: The answer as it was before the drag in progress.
    origin: Answer
    edited: Callable[[Answer, bool], object]
    labels_ranges: bool = True

    def height(self, x: float, level: float | None = None) -> float:
        """Where a handle sits: on the curve, or at its stated cumulative probability."""
        if self.mode == "cumulative" and level is not None:
            return level
        if self.mode == "dots" and self.prior:
            return _HEIGHT_OVER_DOTS
        return _BARE_HANDLE_HEIGHT if self.curve is None else float(np.interp(x, *self.curve))

    def value_handle(
        self,
        key: str,
        name: str,
        x: float | None,
        put: Callable[[float], Answer],
        between: tuple[float | None, float | None] = (None, None),
        *,
        level: float | None = None,
        **look: Any,
    ) -> None:
        """A handle for a value of the quantity, which stays within the bounds and `between`."""
        if x is None:
            return
        low, high = self.setting.bounds.limits
        low = max(low, 0.0) if self.setting.log else low
        below, above = between
        limits = (
            low if below is None else max(below, low),
            high if above is None else min(above, high),
        )
        look = {"y": self.height(x, level), "label": self.words(x), "stem": True, **look}
        if tied := [each.y for each in self.chart.handles if each.x == x and each.stem]:
            # Each of several handles on one value must be within reach, under one label.
            look["label"] = ""
            if look["y"] in tied:
                step = _BETWEEN_TIED_HANDLES if tied[0] < 0.5 else -_BETWEEN_TIED_HANDLES
                look["y"] += step * len(tied)
        if self.curve is not None:
            beside = [self.scale.value(self.scale.pixel(x) + by) for by in (-20, 20)]
            left, right = np.interp(beside, *self.curve).tolist()
            look["lean"] = min(max((left - right) / 0.12, -1), 1)
        self.chart.handles.append(
            Handle(
                key,
                x,
                moved=lambda x, _, done: self.edited(put(x), done),
                name=name,
                limits=limits,
                **look,
            )
        )

    def height_handle(
        self,
        key: str,
        name: str,
        point: tuple[float, float],
        label: str,
        put: Callable[[float], Answer],
        **look: Any,
    ) -> None:
        """A handle that moves up and down, by default through the chances in whole percents."""
        look = {"y_limits": (0, 1), "y_step": 0.01, "colour": GIVEN, **look}

        def moved(_: float, y: float, done: bool) -> None:
            self.edited(put(y), done)

        self.chart.handles.append(
            Handle(key, *point, moved, label, name, "y", inclusive=True, **look)
        )

    def slider(
        self, key: str, name: str, height: float | None, label: str, put: Callable[[float], Answer]
    ) -> None:
        """An upright slider from 0 to 1 in a gutter beyond the values. None is not yet answered."""
        x = self.scale.value(self.scale.stop + 0.6 * _GUTTER)
        self.chart.x = self.chart.x._replace(gutter=_GUTTER)
        self.chart.add(Line([x, x], [0, 1], "border", width=4))
        if height is not None:
            self.chart.add(Line([x, x], [0, height], GIVEN, width=4))
        point = x, 0.02 if height is None else height
        self.height_handle(key, name, point, label, put, y_limits=(0.01, 1), hollow=height is None)

    def shade(self, ranges: Sequence[tuple[float, float, float]]) -> None:
        """Shade under the density within `ranges`: each a start, a stop and an opacity."""
        if self.curve is not None and self.mode == "density":
            x, y = self.curve
            self.chart.add(Band(x, 0, y, ranges=ranges))

    def ranges(self, cuts: Sequence[tuple[float, float]]) -> None:
        """Shade between (value, cumulative probability) cuts, and label each range."""
        cuts = sorted(cuts)
        values, levels = [x for x, _ in cuts], [level for _, level in cuts]
        edges = list(pairwise([-math.inf, *values, math.inf]))
        opacities = [0.1, *((0.19, 0.3)[index % 2] for index in range(len(cuts) - 1)), 0.1]
        self.shade([(*ends, opacity) for ends, opacity in zip(edges, opacities, strict=False)])
        if not cuts or self.mode == "dots":
            return
        below = levels
        if self.prior:
            each = zip(levels, self.prior.cdf(values).tolist(), values, strict=True)
            below = [nearest(said, got, -math.inf, x, self.prior.atoms) for said, got, x in each]
        stated, fitted = ([b - a for a, b in pairwise([0, *each, 1])] for each in (levels, below))
        missed = [abs(got - said) > TOLERANCE for said, got in zip(levels, below, strict=True)]
        for n, ((low, high), said, got) in enumerate(zip(edges, stated, fitted, strict=True)):
            if max(low, self.scale.low) >= min(high, self.scale.high):
                continue
            if self.labels_ranges:
                self._range_label(low, high, percent(_rounded(said)), "muted")
            # Two small misses can add up over a range of a prior that agrees.
            disagrees = any(missed[max(n - 1, 0) : n + 1]) or not said / 2 <= got <= 2 * said
            if disagrees and abs(got - said) > TOLERANCE:
                self._range_label(low, high, f"fit {percent(got)}", "warning")

    def words(self, x: float) -> str:
        return with_units(exact(x), self.setting.units if len(self.setting.units) == 1 else "")

    def _range_label(self, low: float, high: float, text: str, colour: str) -> None:
        """In the middle of the range, or beside an open one's end. It stands on a low curve."""
        scale = self.scale
        left, right = (min(max(scale.pixel(end), scale.start), scale.stop) for end in (low, high))
        reach = min(_BESIDE_OPEN_END, (right - left) / 2)
        centre = (left + right) / 2
        centre = right - reach if math.isinf(low) else left + reach if math.isinf(high) else centre
        under = [self.height(scale.value(centre + by)) for by in (-_HALF_LABEL, _HALF_LABEL)]
        y = 0.015 + (max(under) if min(under) < _LABELS_HEIGHT else 0)
        self.chart.add(Label(scale.value(centre), y, text, colour, "above", within=(low, high)))


def _rounded(chance: float) -> float:
    """Thirds and sixths go to a whole percent. Any chance that can be written exactly stays."""
    return round(chance, 2) if chance > 0.1 and abs(chance - round(chance, 3)) > 1e-9 else chance

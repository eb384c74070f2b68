"""A future result, marked on the quantity's axis beside what the prior predicts."""

import math
from functools import partial

import numpy as np
from msgspec.structs import replace

from elicitor.distributions import Bounds, Floats, Prior
from elicitor.fitting.answers import FutureResult, Range
from elicitor.fitting.answers.future_result import whole_of_bounds
from elicitor.numerals import exact, percent
from elicitor.presentation.chart import Bars, Line
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Cell, Column, Point, Way, field, neighbours, replied

_MARKS = ("low", "middle", "high")
_SIZES = (10, 20, 50, 100)
_MOST_BARS = 200


def _step(answer: FutureResult, bounds: Bounds) -> float:
    """How far along the axis one more in the count is."""
    return (whole_of_bounds(bounds) or 1) / answer.out_of if answer.out_of else 1.0


def _placed(answer: FutureResult, name: str, step: float, x: float) -> FutureResult:
    value = min(max(round(x / step), 0), answer.out_of) if answer.out_of else x
    return answer.replied(name, value)


def _resized(answer: FutureResult, size: float | None) -> FutureResult:
    """A count out of one group says nothing about another, so it is asked afresh."""
    if size in (None, answer.out_of):
        return answer
    blank = replace(FutureResult(), out_of=size)
    return _with_ranges(blank.out_of or 0) if answer.ranges else blank


def _with_ranges(size: int) -> FutureResult:
    starts = sorted({round(size * share / 5) for share in range(5)})
    ends = [start - 1 for start in starts[1:]] + [size]
    return FutureResult(out_of=size, ranges=tuple(map(Range, starts, ends)))


def _with_cut(index: int, answer: FutureResult, high: float | None) -> FutureResult:
    """Where one range ends, and so where the next starts."""
    if high is None:
        return answer
    ranges = list(answer.ranges)
    ranges[index] = replace(ranges[index], high=high)
    ranges[index + 1] = replace(ranges[index + 1], low=high + bool(answer.out_of))
    return replace(answer, ranges=tuple(ranges))


class FutureResultWay(Way[FutureResult]):
    hint = "The shaded results are what this prior predicts. Drag a handle, or type in the table."
    shows_fit = False

    def blank(self, setting: Setting) -> FutureResult:
        return FutureResult(out_of=20 if whole_of_bounds(setting.bounds) else None)

    def columns(self, answer: FutureResult) -> list[Column]:
        columns = []
        if answer.out_of:
            columns.append(
                Column("size", "Out of", {"Answer": Cell(answer.out_of, _resized, "number")})
            )
        asked = {each.key: each for each in answer.questions()}
        for key in ("sd", *_MARKS):
            if key in asked:
                cell = field(answer, key, "number")
                columns.append(Column(key, asked[key].name.capitalize(), {"Answer": cell}))
        for index, each in enumerate(answer.ranges):
            put = partial(replied, index)
            cells = {"Answer": Cell(each.probability, put, "probability")}
            if index + 1 < len(answer.ranges):
                cells["Up to"] = Cell(each.high, partial(_with_cut, index), "number")
            columns.append(Column(str(index), answer.range_name(each), cells))
        if answer.ranges:
            for column in columns:
                column.cells.setdefault("Up to", Cell(None))
        return columns

    def instruction(self, answer: FutureResult) -> str:
        if self.asked_key(answer) == "sd":
            return "Type it in the table."
        return (
            "Drag each handle up to its chance, or type in the table."
            if answer.ranges
            else self.how
        )

    def values(self, answer: FutureResult) -> list[float]:
        """Counts are left to the bounds, as their place depends on those."""
        ends = (end for each in answer.ranges for end in (each.low, each.high))
        said = (answer.low, answer.middle, answer.high, *ends)
        return [] if answer.out_of else [value for value in said if value is not None]

    def shows_whole(self, answer: FutureResult) -> bool:
        return bool(answer.out_of)

    def draw(self, answer: FutureResult, stage: Stage) -> None:
        step = _step(answer, stage.setting.bounds)
        if stage.prior and stage.curve is not None and stage.mode == "density":
            self._draw_predicted(answer, stage.prior, stage.curve, stage, step)
        for index in range(len(answer.ranges)):
            self._draw_range(answer, index, stage, step)
        values = [getattr(answer, name) for name in _MARKS]
        places = [None if value is None else value * step for value in values]
        names = {each.key: each.name.capitalize() for each in answer.questions()}
        for index, (key, value) in enumerate(zip(_MARKS, values, strict=True)):
            if value is not None:
                stage.value_handle(
                    key,
                    names.get(key, key),
                    value * step,
                    partial(_placed, answer, key, step),
                    neighbours(places, index),
                    label=f"{exact(value)} of {answer.out_of}"
                    if answer.out_of
                    else stage.words(value),
                    step=step if answer.out_of else None,
                    inclusive=True,
                    colour=GIVEN,
                )

    def _draw_predicted(
        self,
        answer: FutureResult,
        prior: Prior,
        curve: tuple[Floats, Floats],
        stage: Stage,
        step: float,
    ) -> None:
        """To the same scale as the prior's curve, so that it is seen to be the wider."""
        result, (x, y) = answer.result(stage.setting.bounds), curve
        middle = float(prior.ppf(0.5))
        scale = float(np.interp(middle, x, y)) / max(float(prior.pdf(middle)), 1e-300)
        if size := answer.out_of:
            counts = np.unique(np.linspace(-1, size, min(size + 2, _MOST_BARS)).round())
            edges, chances = (counts + 0.5) * step, result.cdf(prior, counts)
        else:
            edges = np.array(
                [
                    stage.scale.value(at)
                    for at in np.linspace(stage.scale.start, stage.scale.stop, 61)
                ]
            )
            chances = result.cdf(prior, edges)
        heights = np.diff(chances) / np.diff(edges) * scale
        heights = heights * (edges[1:] / middle if stage.setting.log else 1)
        gap = 0.05 * np.diff(edges) * bool(size)
        stage.chart.marks.insert(
            0, Bars(edges[:-1] + gap, edges[1:] - gap, heights, GIVEN, opacity=0.2)
        )

    def _draw_range(self, answer: FutureResult, index: int, stage: Stage, step: float) -> None:
        each, scale, room = answer.ranges[index], stage.scale, 0.4 * bool(answer.out_of)
        left = max(-math.inf if each.low is None else (each.low - room) * step, scale.low)
        right = min(math.inf if each.high is None else (each.high + room) * step, scale.high)
        height, name = each.probability or 0.0, answer.range_name(each)
        stage.chart.add(Line([left, right], [height, height], GIVEN))
        stage.height_handle(
            str(index),
            f"The chance of {name}",
            ((left + right) / 2, height),
            f"{name}: {'?' if each.probability is None else percent(height)}",
            partial(answer.replied, index),
            hollow=each.probability is None,
        )

    def sweep(
        self, answer: FutureResult, origin: FutureResult, start: Point, now: Point, setting: Setting
    ) -> FutureResult:
        if (key := self.asked_key(origin)) not in _MARKS:
            return origin
        return _placed(origin, str(key), _step(origin, setting.bounds), now[0])

    def variants(self, answer: FutureResult, setting: Setting) -> dict[str, FutureResult]:
        if not whole_of_bounds(setting.bounds):
            return {}
        size = answer.out_of or 20
        forms = {f"Out of {each}": _resized(answer, each) for each in _SIZES}
        counted = answer if answer.out_of and not answer.ranges else FutureResult(out_of=size)
        return forms | {
            "Fewest, middle and most": counted,
            "Chances of ranges": answer if answer.ranges else _with_ranges(size),
            "One measurement": FutureResult() if answer.out_of else answer,
        }


WAY = FutureResultWay(FutureResult)

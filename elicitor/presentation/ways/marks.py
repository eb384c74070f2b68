"""What the answers share that mark two ends of a range, and perhaps a value between."""

from functools import partial
from itertools import pairwise
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from elicitor.fitting.answers import Answer
from elicitor.numerals import percent, significant
from elicitor.presentation.chart import Line
from elicitor.presentation.handle import Handle
from elicitor.presentation.scale import decimal_sum, snapped
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import (
    Column,
    Point,
    Way,
    chance,
    field,
    neighbours,
    on_slider,
    slider_height,
)

A = TypeVar("A", bound=Answer)

_BAR_HEIGHT = 0.16
_CONFIDENCES = (0.5, 0.8, 0.9, 0.95)


class MarksWay(Way[A]):
    """The answer may also have a field called `confidence`, which gets a slider."""

    how = "Drag across the plot to mark the interval, or type in the table."
    hint = "Drag either end, or the bar between them to move the whole interval."
    #: The fields that hold values, from low to high, with their titles.
    marks: ClassVar[dict[str, str]] = {"low": "From", "high": "To"}

    def ends(self, answer: A) -> tuple[float | None, float | None]:
        low, *_, high = (getattr(answer, name) for name in self.marks)
        return low, high

    def odds(self, answer: A) -> str:
        """The label of the bar between the ends."""
        sure = getattr(answer, "confidence", None)
        return "" if sure is None else f"{percent(sure)} inside"

    def columns(self, answer: A) -> list[Column]:
        columns = [
            Column(name, title, {"Answer": field(answer, name)})
            for name, title in self.marks.items()
        ]
        if hasattr(answer, "confidence"):
            sure = field(answer, "confidence", "probability")
            fitted = chance(*self.ends(answer), sure.value)
            columns.append(Column("confidence", "Confidence", {"Answer": sure}, fitted))
        return columns

    def awaits_slider(self, answer: A) -> bool:
        return self.asked_key(answer) == "confidence"

    def draw(self, answer: A, stage: Stage) -> None:
        low, high = self.ends(answer)
        stage.ranges([])
        if low is not None and high is not None and low < high:
            stage.shade([(low, high, 0.2)])
            self._draw_bar(answer, low, high, stage)
        values = [getattr(answer, name) for name in self.marks]
        for index, (name, title) in enumerate(self.marks.items()):
            stage.value_handle(
                name,
                title,
                values[index],
                partial(answer.replied, name),
                neighbours(values, index),
                inclusive=True,
            )
        if hasattr(answer, "confidence") and None not in values:
            sure = answer.confidence
            label = "How sure?" if sure is None else f"{percent(sure)} sure"
            stage.slider(
                "confidence", "Confidence", sure, label, partial(answer.replied, "confidence")
            )

    def sweep(self, answer: A, origin: A, start: Point, now: Point, setting: Setting) -> A:
        first, *between, last = self.marks
        low, high = self.ends(origin)
        if low is None and high is None:
            low, high = sorted((start[0], now[0]))
            return replace(origin, **{first: low, last: high if high > low else None})
        if low is None or high is None:
            said = now[0] if (other := high if low is None else low) is None else other
            low, high = sorted((said, now[0]))
            return replace(origin, **{first: low, last: high}) if low < high else origin
        if (asked := self.asked_key(origin)) in between:
            return replace(origin, **{str(asked): now[0]})
        if self.awaits_slider(origin) and on_slider(start, setting):
            return replace(origin, confidence=slider_height(now))
        if low < start[0] < high:
            return self._moved(origin, start[0], now[0], setting.log)
        return origin

    def variants(self, answer: A, setting: Setting) -> dict[str, A]:
        if not hasattr(answer, "confidence"):
            return {}
        return {f"{percent(p)} sure": replace(answer, confidence=p) for p in _CONFIDENCES}

    def _moved(self, answer: A, start: float, now: float, log: bool) -> A:
        """The whole interval shifted, or on a log axis scaled, as `start` goes to `now`."""
        said = {name: v for name in self.marks if (v := getattr(answer, name)) is not None}
        if log:
            moved = {name: significant(v * now / start, 3) for name, v in said.items()}
        else:
            moved = {name: decimal_sum(v, now, -start) for name, v in said.items()}
        return answer if start == now else replace(answer, **moved)

    def _draw_bar(self, answer: A, low: float, high: float, stage: Stage) -> None:
        scale = stage.scale
        # In the widest gap between the values, so that no stem runs through it.
        said = (getattr(answer, name) for name in self.marks)
        pixels = [scale.pixel(value) for value in said if value is not None]
        middle = scale.value(sum(max(pairwise(pixels), key=lambda gap: gap[1] - gap[0])) / 2)
        grip = snapped(middle, scale.step(middle))
        floor, ceiling = stage.setting.bounds.limits
        if scale.log:
            limits = (
                (max(floor, 0) * grip / low, ceiling * grip / high) if low > 0 else (grip, grip)
            )
        else:
            limits = (floor + grip - low, ceiling - (high - grip))
        stage.chart.add(Line([low, high], [_BAR_HEIGHT] * 2, width=4))
        stage.chart.handles.append(
            Handle(
                "interval",
                grip,
                _BAR_HEIGHT,
                lambda x, _, done: stage.edited(self._moved(answer, grip, x, scale.log), done),
                self.odds(answer),
                "The whole interval",
                limits=limits,
                hollow=True,
            )
        )

"""Probabilities for fixed values and ranges."""

from functools import partial

from msgspec.structs import replace

from elicitor.fitting.answers import Probabilities, Range
from elicitor.numerals import exact, percent
from elicitor.presentation.chart import Bars, Line
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Cell, Column, Point, Way, chance

_BLANK = Range(None, None)


def _with(index: int, name: str, answer: Probabilities, value: float | None) -> Probabilities:
    """One part of one range changed. The index past the last adds a range, and a blank one goes."""
    ranges = [*answer.ranges, _BLANK]
    ranges[index] = replace(ranges[index], **{name: value})
    return Probabilities(tuple(each for each in ranges if each != _BLANK))


def _title(each: Range) -> str:
    if each.low is None:
        return "New range" if each.high is None else f"Below {exact(each.high)}"
    return (
        f"Above {exact(each.low)}"
        if each.high is None
        else f"{exact(each.low)} to {exact(each.high)}"
    )


class ProbabilitiesWay(Way[Probabilities]):
    how = "Click at a value, as high as the chance of being below it. Or drag across a range."
    hint = "Click to add the chance below a value, or drag across a range. Delete removes one."
    probability_axis = True

    def columns(self, answer: Probabilities) -> list[Column]:
        return [
            Column(
                str(index),
                _title(each),
                {
                    "From": Cell(each.low, partial(_with, index, "low")),
                    "To": Cell(each.high, partial(_with, index, "high")),
                    "Chance": Cell(
                        each.probability, partial(_with, index, "probability"), "probability"
                    ),
                },
                None if each.probability is None else chance(each.low, each.high, each.probability),
            )
            for index, each in enumerate((*answer.ranges, _BLANK))
        ]

    def draw(self, answer: Probabilities, stage: Stage) -> None:
        stage.ranges([])
        for index, each in enumerate(answer.ranges):
            if each.low is not None or each.high is not None:
                self._draw_range(answer, index, stage)

    def sweep(
        self,
        answer: Probabilities,
        origin: Probabilities,
        start: Point,
        now: Point,
        setting: Setting,
    ) -> Probabilities:
        low, high = sorted((start[0], now[0]))
        height = min(max(round(now[1], 2), 0.01), 0.99)
        return Probabilities((*origin.ranges, Range(low if low < high else None, high, height)))

    def _draw_range(self, answer: Probabilities, index: int, stage: Stage) -> None:
        each, scale = answer.ranges[index], stage.scale
        left = scale.low if each.low is None else each.low
        right = scale.high if each.high is None else each.high
        # On the cumulative plot, the chance above a value hangs from the top.
        hanging = stage.mode == "cumulative" and each.high is None
        stated = each.probability or 0.0
        height = 1 - stated if hanging else stated
        stage.chart.add(Bars(left, right, height, GIVEN, bottom=float(hanging), opacity=0.08))
        stage.chart.add(Line([left, right], [height, height], GIVEN))
        middle = scale.value((scale.pixel(left) + scale.pixel(right)) / 2)
        others = Probabilities(answer.ranges[:index] + answer.ranges[index + 1 :])
        removed = partial(stage.edited, others, True)
        stage.height_handle(
            str(index),
            _title(each),
            (middle, height),
            "How likely?" if each.probability is None else f"{percent(stated)} chance",
            lambda y: _with(index, "probability", answer, round(1 - y if hanging else y, 9)),
            removed=removed,
        )
        for name, between in (("low", (None, each.high)), ("high", (each.low, None))):
            stage.value_handle(
                f"{index} {name}",
                _title(each),
                getattr(each, name),
                partial(_with, index, name, answer),
                between,
                y=height,
                colour=GIVEN,
                hollow=True,
                removed=removed,
            )


WAY = ProbabilitiesWay(Probabilities)

"""A mean, and a standard deviation on each side of it."""

from functools import partial

from msgspec.structs import replace

from elicitor.fitting.answers import MeanSd
from elicitor.numerals import exact
from elicitor.presentation.scale import decimal_sum
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Cell, Column, Point, Way, field


def _distance(one: float, other: float) -> float | None:
    return abs(decimal_sum(one, -other)) or None


class MeanSdWay(Way[MeanSd]):
    how = "Drag from the mean out to one standard deviation, or type them."

    def columns(self, answer: MeanSd) -> list[Column]:
        spread = {"Answer": field(answer, "sd", "number")}
        return [
            Column("mean", "Mean", {"Answer": field(answer, "mean")}, lambda p: Cell(p.mean)),
            Column("sd", "Standard deviation", spread, lambda p: Cell(p.sd)),
        ]

    def values(self, answer: MeanSd) -> list[float]:
        mean, sd = answer.mean, answer.sd or 0
        return [] if mean is None else [mean - sd, mean, mean + sd]

    def draw(self, answer: MeanSd, stage: Stage) -> None:
        stage.ranges([])
        mean, sd = answer.mean, answer.sd
        stage.value_handle("mean", "Mean", mean, partial(answer.replied, "mean"))
        if mean is not None and sd is not None:
            stage.shade([(mean - sd, mean + sd, 0.2)])
            for key, sign, between in (("-sd", -1, (None, mean)), ("sd", 1, (mean, None))):
                stage.value_handle(
                    key,
                    "Standard deviation",
                    mean + sign * sd,
                    lambda x: replace(answer, sd=_distance(x, mean)),
                    between,
                    label=f"{'−' if sign < 0 else '+'} {exact(sd)}",
                    hollow=True,
                )

    def sweep(
        self, answer: MeanSd, origin: MeanSd, start: Point, now: Point, setting: Setting
    ) -> MeanSd:
        if origin.mean is None:
            return MeanSd(start[0], _distance(now[0], start[0]) or origin.sd)
        return replace(origin, sd=origin.sd or _distance(now[0], origin.mean))


WAY = MeanSdWay(MeanSd)

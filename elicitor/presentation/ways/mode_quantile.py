"""A most likely value and one quantile."""

from msgspec.structs import replace

from elicitor.fitting.answers import ModeQuantile
from elicitor.numerals import percent
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import (
    Column,
    Point,
    Way,
    chance,
    field,
    on_slider,
    slider_height,
)


class ModeQuantileWay(Way[ModeQuantile]):
    states_peak = True

    def columns(self, answer: ModeQuantile) -> list[Column]:
        below = {"Answer": field(answer, "probability", "probability")}
        return [
            Column("mode", "Most likely value", {"Answer": field(answer, "mode")}),
            Column("value", "Another value", {"Answer": field(answer, "value")}),
            Column(
                "probability",
                "Chance below that",
                below,
                chance(None, answer.value, answer.probability),
            ),
        ]

    def awaits_slider(self, answer: ModeQuantile) -> bool:
        return None not in (answer.mode, answer.value) and answer.probability is None

    def draw(self, answer: ModeQuantile, stage: Stage) -> None:
        value, below = answer.value, answer.probability
        stage.ranges([] if value is None or below is None else [(value, below)])
        stage.value_handle(
            "mode",
            "Most likely value",
            answer.mode,
            lambda x: replace(answer, mode=x),
            inclusive=True,
        )
        stage.value_handle(
            "value",
            "Another value",
            value,
            lambda x: replace(answer, value=x),
            level=below,
            hollow=True,
        )
        if value is not None:
            label = "How likely?" if below is None else f"{percent(below)} below"
            stage.slider(
                "probability",
                "Chance below",
                below,
                label,
                lambda p: replace(answer, probability=p),
            )

    def sweep(
        self, answer: ModeQuantile, origin: ModeQuantile, start: Point, now: Point, setting: Setting
    ) -> ModeQuantile:
        if origin.mode is None:
            return replace(origin, mode=now[0])
        if self.awaits_slider(origin) and on_slider(start, setting):
            return replace(origin, probability=slider_height(now))
        return replace(origin, value=now[0]) if origin.value is None else origin


WAY = ModeQuantileWay(ModeQuantile)

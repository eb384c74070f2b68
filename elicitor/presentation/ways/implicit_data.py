"""An estimate, and the number of observations that it is worth."""

import math

from msgspec.structs import replace

from elicitor.fitting.answers import ImplicitData
from elicitor.likelihoods import LIKELIHOODS, imaginable
from elicitor.numerals import exact, significant
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Column, Point, Way, field, on_slider, slider_height

#: The slider runs from 1 observation to ten to this power.
_DECADES = 4


def _position(answer: ImplicitData) -> float | None:
    """Where the estimate lies on the quantity's axis."""
    kind, estimate = answer.likelihood, answer.estimate
    if estimate is None or (kind.counting.indirect and estimate <= 1e-150):
        return None
    return kind.value_of(estimate)


def _placed(answer: ImplicitData, x: float) -> ImplicitData:
    if (kind := answer.likelihood).counting.indirect:
        return replace(answer, estimate=significant(kind.estimate_of(x), 3)) if x > 0 else answer
    return replace(answer, estimate=x)


def _worth(answer: ImplicitData, height: float) -> ImplicitData:
    return replace(answer, observations=significant(10 ** (_DECADES * height), 2))


class ImplicitDataWay(Way[ImplicitData]):
    shows_fit = False

    def blank(self, setting: Setting) -> ImplicitData:
        return ImplicitData(imaginable(setting.bounds)[0])

    def columns(self, answer: ImplicitData) -> list[Column]:
        words = answer.likelihood.counting
        titles = {
            "estimate": f"Estimated {words.estimated}",
            "observations": f"Worth, in {words.counted}",
        }
        if answer.likelihood.needs_sigma:
            titles["sigma"] = "Sd of one measurement"
        return [
            Column(
                name,
                title,
                {"Answer": field(answer, name, "value" if name == "estimate" else "number")},
            )
            for name, title in titles.items()
        ]

    def values(self, answer: ImplicitData) -> list[float]:
        return [] if (x := _position(answer)) is None else [x]

    def awaits_slider(self, answer: ImplicitData) -> bool:
        return answer.estimate is not None and answer.observations is None

    def draw(self, answer: ImplicitData, stage: Stage) -> None:
        stage.ranges([])
        if answer.estimate is None:
            return
        name = answer.likelihood.counting.indirect
        label = f"{name} {exact(answer.estimate)}" if name else stage.words(answer.estimate)
        stage.value_handle(
            "estimate", "Estimate", _position(answer), lambda x: _placed(answer, x), label=label
        )
        count = answer.observations
        stage.slider(
            "observations",
            "Worth in observations",
            None if count is None else min(math.log10(max(count, 1)) / _DECADES, 1),
            "How many?" if count is None else f"Worth {exact(count)}",
            lambda height: _worth(answer, height),
        )

    def sweep(
        self, answer: ImplicitData, origin: ImplicitData, start: Point, now: Point, setting: Setting
    ) -> ImplicitData:
        if self.awaits_slider(origin) and on_slider(start, setting):
            return _worth(origin, slider_height(now))
        return _placed(origin, now[0]) if origin.estimate is None else origin

    def variants(self, answer: ImplicitData, setting: Setting) -> dict[str, ImplicitData]:
        return {
            LIKELIHOODS[kind].counting.plain_title: answer
            if kind == answer.data
            else ImplicitData(kind)
            for kind in imaginable(setting.bounds)
        }


WAY = ImplicitDataWay(ImplicitData)

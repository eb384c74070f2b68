"""Chips painted into bins."""

from bisect import bisect_right
from functools import partial

import numpy as np
from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Roulette
from elicitor.numerals import exact, significant
from elicitor.presentation.chart import Bars, Label
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.scale import round_values
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Cell, Column, Point, Way, chance, replied

_MOST_DRAWN_CHIPS = 40


def _bins(setting: Setting, count: int) -> Roulette:
    """About `count` empty bins across the axis, with round edges."""
    floor, ceiling = setting.bounds.limits
    low, high = max(setting.span[0], floor), min(setting.span[1], ceiling)
    if setting.log:
        edges = sorted({significant(x, 2) for x in np.geomspace(low, high, count + 1)})
    else:
        edges = [significant(x, 12) for x in round_values(low, high, count)]
    edges = [edge for edge in edges if floor <= edge <= ceiling]
    return Roulette(tuple(edges), (0,) * (len(edges) - 1))


def _with_edge(index: int, answer: Roulette, edge: float | None) -> Roulette:
    if edge is None:
        raise ElicitorError("A bin needs both its edges. Type a value.")
    return replace(answer, edges=(*answer.edges[:index], edge, *answer.edges[index + 1 :]))


def _capacity(answer: Roulette) -> int:
    """How many chips reach the top of the plot."""
    return max(10, round(1.15 * max(answer.chips, default=0)))


class RouletteWay(Way[Roulette]):
    how = hint = "Click or paint to set each pile. Click at the foot of a pile to empty it."
    adjusting = "Click to change a pile"
    fills_axis = True

    def blank(self, setting: Setting) -> Roulette:
        return _bins(setting, 10)

    def columns(self, answer: Roulette) -> list[Column]:
        total = sum(answer.chips)
        return [
            Column(
                str(index),
                f"Bin\N{NO-BREAK SPACE}{index + 1}",
                {
                    "Chips": Cell(count, partial(replied, index), "number"),
                    "From": Cell(low, partial(_with_edge, index)),
                    "To": Cell(high, partial(_with_edge, index + 1)),
                    "Chance": Cell(count / total if total else None, kind="probability"),
                },
                chance(low, high, None),
            )
            for index, (low, high, count) in enumerate(answer.bins)
        ]

    def values(self, answer: Roulette) -> list[float]:
        return list(answer.edges)

    def density_scale(self, answer: Roulette, origin: Roulette, setting: Setting) -> float | None:
        if len(answer.edges) < 2 or (setting.log and answer.edges[0] <= 0):
            return None
        widths = np.diff(np.log(answer.edges) if setting.log else answer.edges)
        return float(sum(answer.chips) * np.median(widths) / _capacity(origin))

    def draw(self, answer: Roulette, stage: Stage) -> None:
        capacity = _capacity(stage.origin if isinstance(stage.origin, Roulette) else answer)
        scale, chip = stage.scale, 1 / capacity

        def piled(index: int, y: float) -> Roulette:
            return answer.replied(index, round(y / chip))

        piles: list[tuple[float, float, float, float]] = []
        for index, (low, high, count) in enumerate(answer.bins):
            left, right = scale.value(scale.pixel(low) + 2), scale.value(scale.pixel(high) - 2)
            stage.chart.add(Bars(left, right, 1, "muted", opacity=0.06))
            if capacity > _MOST_DRAWN_CHIPS:
                piles.append((left, right, 0, count * chip))
            else:
                piles += [(left, right, (n + 0.1) * chip, (n + 1) * chip) for n in range(count)]
            middle = scale.value((scale.pixel(low) + scale.pixel(high)) / 2)
            stage.chart.add(
                Label(middle, count * chip, str(count or ""), side="above", plate=count > 0)
            )
            stage.height_handle(
                str(index),
                f"Chips from {exact(low)} to {exact(high)}",
                (middle, count * chip),
                str(count),
                partial(piled, index),
                y_limits=(0, 2),
                y_step=chip,
                hidden=True,
            )
        if piles:
            lefts, rights, bottoms, tops = zip(*piles, strict=True)
            stage.chart.add(Bars(lefts, rights, tops, GIVEN, bottom=bottoms, opacity=0.45))

    def sweep(
        self, answer: Roulette, origin: Roulette, start: Point, now: Point, setting: Setting
    ) -> Roulette:
        index = bisect_right(answer.edges, now[0]) - 1
        if not 0 <= index < len(answer.chips):
            return answer
        # The chip under the pointer is filled, except at the very foot of the pile.
        return answer.replied(index, int(now[1] * _capacity(origin) + 0.7))

    def variants(self, answer: Roulette, setting: Setting) -> dict[str, Roulette]:
        choices = [_bins(setting, count) for count in (5, 10, 20)]
        return {f"{len(each.chips)} empty bins across the axis": each for each in choices}

    def offer(self, answer: Roulette) -> tuple[str, Roulette] | None:
        return ("Zoom in on this bin", bins) if (bins := answer.zoomed()) else None


WAY = RouletteWay(Roulette)

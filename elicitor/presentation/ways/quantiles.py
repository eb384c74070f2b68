"""Values for given probabilities."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import QUARTILES, TERTILES, Quantiles
from elicitor.fitting.wording import plain_quantile_name
from elicitor.numerals import exact
from elicitor.presentation.stage import Setting, Stage
from elicitor.presentation.ways.way import Cell, Column, Point, Way, chance, replied

SETS = {
    "Middle value and thirds": TERTILES,
    "Middle value and quarters": QUARTILES,
    "5%, 50% and 95% points": (0.05, 0.5, 0.95),
    "5%, 25%, 50%, 75% and 95% points": (0.05, 0.25, 0.5, 0.75, 0.95),
}
_MOST_POINTS = 25
#: The pixels that an offered limit keeps from a stated value.
_CLEARANCE = 20


@lru_cache(maxsize=1)
def _fitted_limits(prior: Prior, tail: float) -> tuple[float, ...]:
    """Found together and kept, since a mixture's quantiles are slow and it outlasts a frame."""
    return tuple(prior.ppf([tail, 1 - tail]).tolist())


class _Point(NamedTuple):
    """A quantile by its index, or a plausible limit by the name of its field."""

    place: int | str
    name: str
    level: float
    value: float | None


def _points(answer: Quantiles) -> list[_Point]:
    pairs = enumerate(zip(answer.probabilities, answer.values, strict=False))
    return [
        _Point("lowest", "Lowest plausible", answer.tail, answer.lowest),
        *(_Point(i, plain_quantile_name(p).capitalize(), p, value) for i, (p, value) in pairs),
        _Point("highest", "Highest plausible", 1 - answer.tail, answer.highest),
    ]


def _with_level(place: int | str, answer: Quantiles, level: float | None) -> Quantiles:
    if level is not None and not 0 <= level <= 1:
        raise ElicitorError(
            f"A probability must be between 0% and 100%, but is {exact(100 * level)}%."
        )
    if isinstance(place, str):
        if level is None:
            return replace(answer, tail=Quantiles().tail)
        return replace(answer, tail=level if place == "lowest" else round(1 - level, 12))
    pairs = list(zip(answer.probabilities, answer.values, strict=False))
    pairs[place : place + 1] = [] if level is None else [(level, pairs[place][1])]
    pairs.sort(key=lambda pair: pair[0])
    return replace(
        answer, probabilities=tuple(p for p, _ in pairs), values=tuple(v for _, v in pairs)
    )


def asking(answer: Quantiles, probabilities: Sequence[float]) -> Quantiles:
    said = dict(zip(answer.probabilities, answer.values, strict=False))
    levels = tuple(sorted(probabilities))
    return replace(answer, probabilities=levels, values=tuple(map(said.get, levels)))


def with_extreme(answer: Quantiles, value: float) -> Quantiles:
    """With one more plausible limit. The two may be given in either order."""
    other = answer.highest if answer.lowest is None else answer.lowest
    if other is None:
        return replace(answer, lowest=value)
    return replace(answer, lowest=min(other, value), highest=max(other, value))


def _neighbours(points: list[_Point], level: float) -> tuple[float | None, float | None]:
    said = [(point.level, point.value) for point in points if point.value is not None]
    return (
        max((value for other, value in said if other < level), default=None),
        min((value for other, value in said if other > level), default=None),
    )


class QuantilesWay(Way[Quantiles]):
    hint = "Drag a handle, or type in the table. Drag a grey ring to state a plausible limit."

    def columns(self, answer: Quantiles) -> list[Column]:
        return [
            Column(
                str(place),
                name,
                {
                    "Value": Cell(value, partial(replied, place)),
                    "Chance below": Cell(level, partial(_with_level, place), "probability"),
                },
                None if value is None else chance(None, value, level),
            )
            for place, name, level, value in _points(answer)
        ]

    def draw(self, answer: Quantiles, stage: Stage) -> None:
        points = _points(answer)
        stage.ranges([(point.value, point.level) for point in points if point.value is not None])
        for place, name, level, value in points:
            put = partial(answer.replied, place)
            between, limit = _neighbours(points, level), isinstance(place, str)
            if value is not None:
                removed = partial(stage.edited, put(None), True)
                stage.value_handle(
                    str(place),
                    name,
                    value,
                    put,
                    between,
                    level=level,
                    hollow=limit,
                    inclusive=True,
                    removed=removed,
                )
            elif limit and stage.prior and stage.mode != "dots" and None not in answer.values:
                fitted = _fitted_limits(stage.prior, answer.tail)[place == "highest"]
                taken = stage.scale.pixels([x for x in between if x is not None])
                if (abs(taken - stage.scale.pixel(fitted)) > _CLEARANCE).all():
                    stage.value_handle(
                        str(place), f"{name}: not stated", fitted, put, between,
                        level=level, hollow=True, colour="disabled", label="", stem=False,
                    )  # fmt: skip

    def sweep(
        self, answer: Quantiles, origin: Quantiles, start: Point, now: Point, setting: Setting
    ) -> Quantiles:
        """Answer the question asked, unless the value belongs on another side of those placed."""
        if not (question := origin.next_question()):
            return origin
        x, points = now[0], _points(origin)
        waiting = [point for point in points[1:-1] if point.value is None]
        for point in sorted(waiting, key=lambda point: point.place != question.key):
            below, above = _neighbours(points, point.level)
            in_order = (below is None or below < x) and (above is None or x < above)
            if in_order:
                return origin.replied(point.place, x)
        return origin.replied(question.key, x)

    def variants(self, answer: Quantiles, setting: Setting) -> dict[str, Quantiles]:
        variants = {title: asking(answer, levels) for title, levels in SETS.items()}
        free = [p / 100 for p in (90, 10, 95, 5, 75, 25, 50, 80, 20, *range(2, 99))]
        if len(answer.probabilities) < _MOST_POINTS:
            level = next(p for p in free if p not in answer.probabilities)
            variants["Add a point"] = asking(answer, (*answer.probabilities, level))
        return variants


WAY = QuantilesWay(Quantiles)

"""Values for stated probabilities, with plausible limits."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import ClassVar, Self

from msgspec.structs import replace

from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers.base import BaseAnswer, Question, extreme
from elicitor.fitting.answers.cells import Cells, Key, Value
from elicitor.fitting.certainty import Point, fit_with_certainties, read_points
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.judgements import (
    Judgements,
    cumulative,
    require_few,
    require_inside,
    require_probability,
    require_rising,
)
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import amounts, editable, plain_quantile_name, quantile_name
from elicitor.numerals import decimal_mark, exact, percent, with_units

TERTILES = (1 / 3, 0.5, 2 / 3)
QUARTILES = (0.25, 0.5, 0.75)
PERCENTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
EVEN_ODDS = "You should be as happy to bet on the truth being above this value as below it."
LOWEST = "lowest, lowest plausible, lower plausible limit, lowest plausible value, min, minimum"
HIGHEST = "highest, highest plausible, upper plausible limit, highest plausible value, max, maximum"

_LOWEST, _HIGHEST = "lowest plausible value", "highest plausible value"
_USUAL_TAIL = 0.01
#: For one curve, how far a quantile on a bound is read as lying towards its neighbour.
_INSET = 0.01
_MOST_SUMMARY_COLUMNS = 7


class Quantiles(BaseAnswer, frozen=True, tag="quantiles"):
    """The `values` that have the cumulative `probabilities`.

    `lowest` and `highest` are plausible limits, which each leave `tail` outside. Values that tie,
    or lie on a bound, put probability on that point. The 0% and 100% points are never passed.

    >>> prior = el.fit(el.Quantiles((0.05, 0.5, 0.95), (0, 0, 12)), lower=0).prior
    >>> prior.atoms
    {0.0: 0.5}
    """

    probabilities: tuple[float, ...] = TERTILES
    values: tuple[float | None, ...] = (None, None, None)
    lowest: float | None = None
    highest: float | None = None
    tail: float = _USUAL_TAIL

    title = "Quantiles"
    headings: ClassVar = {"lowest": LOWEST, "highest": HIGHEST, "tail": "tail"}
    columns = "quantiles"

    @property
    def blank(self) -> bool:
        # Wording the questions to find this out would slow a large study.
        return all(value is None for value in (*self.values, self.lowest, self.highest))

    def questions(self, units: str = "") -> list[Question]:
        odds = f"Leave only about 1 chance in {round(1 / (self.tail or _USUAL_TAIL))} of anything"
        points = list(enumerate(zip(self.probabilities, self.values, strict=False)))
        median = next((value for _, (level, value) in points if level == 0.5), None)
        middle = None if median is None else with_units(exact(median), units)
        # The median, then the other points from the outside in, low before high.
        points.sort(key=lambda point: (point[1][0] != 0.5, -round(abs(point[1][0] - 0.5), 6)))
        return [
            extreme("lowest", _LOWEST, self.lowest, low=True, hint=f"{odds} lower."),
            extreme("highest", _HIGHEST, self.highest, low=False, hint=f"{odds} higher."),
            *(
                Question(index, plain_quantile_name(level), *_ask(level, middle), value, rank=level)
                for index, (level, value) in points
            ),
        ]

    def next_question(self, units: str = "") -> Question | None:
        """The limits may be left out."""
        if None not in self.values:
            return None
        return next((each for each in self.questions(units)[2:] if each.value is None), None)

    def replied(self, key: str | int, value: float | None) -> Self:
        if isinstance(key, str):
            return replace(self, **{key: value})
        return replace(self, values=(*self.values[:key], value, *self.values[key + 1 :]))

    def check_lengths(self) -> None:
        if len(self.probabilities) != len(self.values):
            raise ElicitorError(
                f"There are {len(self.probabilities)} probabilities but {len(self.values)} "
                "values. Give one value for each probability."
            )

    def judgements(self, bounds: Bounds) -> Judgements:
        points = self._points()
        named = [(plain_quantile_name(chance), value) for chance, value in points]
        for name, value in named:
            require_inside(value, name, bounds, or_on=True)
        stated = len(points)
        assumptions = self._add_limits(bounds, points, named)
        require_rising(named)
        if question := self.next_question():
            inside = {value for _, value in points} - set(bounds.limits)
            if not stated or len(inside) < 2:
                raise IncompleteError(question.text)
        if not points:
            return cumulative([])
        return read_points(points, bounds, [(-inf, x, p) for p, x in points], *assumptions)

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        judgements = self.judgements(bounds)
        if not (options.one_curve and judgements.atoms):
            return fit_with_certainties(judgements, bounds, choice, options)
        answer, notes = self._off_bounds(bounds)
        fit = fit_with_certainties(answer.judgements(bounds), bounds, choice, options)
        return fit.assuming(*notes)

    def describe(self, units: str = "") -> list[str]:
        names = (quantile_name(each).capitalize() for each in self.probabilities)
        return amounts(
            units,
            (_LOWEST.capitalize(), self.lowest),
            *zip(names, self.values, strict=False),
            (_HIGHEST.capitalize(), self.highest),
        )

    def summary(self, units: str = "") -> dict[str, str]:
        names = _headings(tuple(self.probabilities), self.tail, decimal_mark())
        values = (self.lowest, *self.values, self.highest)
        if len(self.values) > _MOST_SUMMARY_COLUMNS or len(set(names)) != len(values):
            return {"Judgements": "; ".join(self.describe(units))}
        return {name: "" if x is None else exact(x) for name, x in zip(names, values, strict=True)}

    def cells(self) -> dict[Key, Value]:
        return {
            "lowest": self.lowest,
            **dict(zip(self.probabilities, self.values, strict=False)),
            "highest": self.highest,
            "tail": None if self.tail == _USUAL_TAIL else self.tail,
        }

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        parts = cells.parts
        probabilities = sorted(key for key in parts if isinstance(key, float))
        if not probabilities or not set(parts) <= {*probabilities, *cls.headings}:
            return None
        keys: list[Key] = [key for key in ("lowest", *probabilities, "highest") if key in parts]
        values = {key: cells.value(key) for key in keys}
        return cls(
            tuple(probabilities),
            tuple(values[key] for key in probabilities),
            values.get("lowest"),
            values.get("highest"),
            cells.probability("tail") if "tail" in parts else _USUAL_TAIL,
        )

    @classmethod
    def from_prior(
        cls, prior: Prior, bounds: Bounds, probabilities: Sequence[float] = PERCENTILES
    ) -> Self:
        """The prior's quantiles, rounded by too little to see. One on a point mass stays there."""
        levels = tuple(sorted(probabilities))
        low, high = bounds.limits
        edges = [low, *prior.ppf(levels).tolist(), high]
        values = (
            value if value in prior.atoms else editable(value, min(value - before, after - value))
            for before, value, after in zip(edges, edges[1:], edges[2:], strict=False)
        )
        return cls(levels, tuple(values))

    def _points(self) -> list[Point]:
        self.check_lengths()
        require_few(len(self.values), "quantiles")
        for chance in self.probabilities:
            require_probability(chance, "A quantile's probability", or_certain=True)
        pairs = zip(self.probabilities, self.values, strict=True)
        points = [(chance, value) for chance, value in pairs if value is not None]
        points.sort(key=lambda point: point[0])
        for (chance, value), (following, other) in pairwise(points):
            if chance == following:
                raise ElicitorError(
                    f"The {quantile_name(chance)} is given twice ({value} and {other}). Remove one."
                )
        return points

    def _add_limits(
        self, bounds: Bounds, points: list[Point], named: list[tuple[str, float]]
    ) -> list[str]:
        """Put the plausible limits at the ends of both lists, and say how they were read."""
        assumptions = []
        limits = (
            (_LOWEST, self.lowest, bounds.lower, self.tail),
            (_HIGHEST, self.highest, bounds.upper, 1 - self.tail),
        )
        for name, value, bound, chance in limits:
            if value is None:
                continue
            require_inside(value, name, bounds, or_on=True)
            first = name == _LOWEST
            named.insert(0 if first else len(named), (name, value))
            if value == bound:
                assumptions.append(f"The {name} is the physical bound, so it adds no judgement.")
                continue
            require_probability(self.tail, "The chance beyond a plausible limit", or_certain=True)
            if points and (chance >= points[0][0] if first else chance <= points[-1][0]):
                raise ElicitorError(
                    f"The {name} is read as the {quantile_name(chance)}, which must lie outside "
                    f"the {quantile_name(points[0 if first else -1][0])}. Leave less chance beyond "
                    "the limits, or remove one of the two."
                )
            points.insert(0 if first else len(points), (chance, value))
            assumptions.append(f"The {name} is read as the {quantile_name(chance)}.")
        return assumptions

    def _off_bounds(self, bounds: Bounds) -> tuple[Self, list[str]]:
        """One curve has nothing on its bound, so a lone quantile there is read just inside."""
        answer, notes, points = self, [], self._points()
        for bound, ordered in ((bounds.lower, points), (bounds.upper, points[::-1])):
            if len(ordered) < 2:
                continue
            (chance, value), (_, neighbour) = ordered[:2]
            if value == bound != neighbour and 0 < chance < 1:
                inside = value + _INSET * (neighbour - value)
                answer = answer.replied(self.probabilities.index(chance), inside)
                notes.append(
                    f"The {quantile_name(chance)} is on the bound of {exact(value)}, so for one "
                    f"curve it is read as {exact(inside)}."
                )
        return answer, notes


def _ask(level: float, median: str | None) -> tuple[str, str]:
    """The question about a quantile, and its hint."""
    side, tail = "below" if level < 0.5 else "above", round(min(level, 1 - level), 6)
    if level == 0.5:
        return "Which value is the truth equally likely to be above or below?", EVEN_ODDS
    if tail == 0:
        return f"Which value is the truth certain not to be {side}?", "Leave no chance at all."
    if tail == 0.25 and median is not None:
        return (
            f"Suppose that the truth is {side} {median}. Which value is it then equally likely to "
            "be above or below?",
            "This is usually nearer to your middle value than to your limit.",
        )
    if tail == 0.333333:
        return (
            f"Which value has one chance in three of the truth being {side} it?",
            "This is one of two values that cut your range into three equally likely parts. "
            "They usually lie close to your middle value.",
        )
    return (
        f"Which value has a {percent(tail)} chance of the truth being {side} it?",
        f"The truth should fall {side} it about once in {exact(round(1 / tail, 1))} "
        "such questions.",
    )


@lru_cache(maxsize=64)
def _headings(probabilities: tuple[float, ...], tail: float, _mark: str) -> tuple[str, ...]:
    """A study asks thousands of times at the same probabilities. `_mark` keys the cache."""
    return (
        f"Lowest plausible ({percent(tail)})",
        *(quantile_name(each).capitalize() for each in probabilities),
        f"Highest plausible ({percent(1 - tail)})",
    )

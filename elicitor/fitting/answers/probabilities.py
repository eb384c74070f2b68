"""Probabilities stated for fixed values and ranges."""

import math
from itertools import pairwise
from typing import Self

import msgspec
import numpy as np
import scipy
from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers.base import BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells, Key, Span, Value
from elicitor.fitting.certainty import fit_with_certainties, read_points
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.judgements import (
    Judgements,
    Statement,
    require_inside,
    require_probability,
)
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import range_name
from elicitor.numerals import exact, percent, with_units

MOST_RANGES = 100
_FIRM = 1e6


class Range(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The `probability` of lying from `low` to `high`. None is an open end.

    >>> el.Range(None, 3, 0.2).probability  # below 3
    0.2
    """

    low: float | None
    high: float | None
    probability: float | None = None


class Probabilities(BaseAnswer, frozen=True, tag="probabilities"):
    """The probability of each of some fixed `ranges`, which may overlap or leave gaps.

    >>> said = el.Probabilities((el.Range(None, 3, 0.1), el.Range(7, None, 0.1)))
    >>> el.fit(said).prior.describe()
    'Normal(5, 1.561)'
    """

    ranges: tuple[Range, ...] = ()

    title = "Probabilities for ranges"
    interview = "Limits, then chances below three values"
    columns = "probabilities"

    def questions(self, units: str = "") -> list[Question]:
        hint = "Think of every way in which that could happen, and in which it could not."
        questions = []
        for index, each in enumerate(self.ranges):
            where = with_units(range_name(each.low, each.high), units)
            text = f"How likely is it that the true value is {where}?"
            questions.append(Question(index, where, text, hint, each.probability, "probability"))
        return questions

    def replied(self, key: str | int, value: float | None) -> Self:
        return replace(self, ranges=with_probability(self.ranges, int(key), value))

    def judgements(self, bounds: Bounds) -> Judgements:
        solved = self._solved(bounds)
        if not {0, 1} & set(solved.chances):
            return solved
        points = list(zip(solved.chances, solved.values, strict=True))
        return read_points(points, bounds, solved.statements, *solved.assumptions)

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        # As in SHELF, one curve keeps the quantity's own bounds where it can.
        if options.one_curve and len((solved := self._solved(bounds)).levels) > 1:
            return fit_with_certainties(solved, bounds, choice, options)
        return super().fit(bounds, choice, options)

    def describe(self, units: str = "") -> list[str]:
        said = [each for each in self.questions(units) if each.value is not None]
        return [f"{each.reply_in_words()} {each.name}" for each in said]

    def cells(self) -> dict[Key, Value]:
        return {Span(each.low, each.high): each.probability for each in self.ranges}

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        spans = [key for key in cells.parts if isinstance(key, Span) and not key.chips]
        if spans != cells.parts:
            return None
        return cls(tuple(Range(span.low, span.high, cells.probability(span)) for span in spans))

    def _solved(self, bounds: Bounds) -> Judgements:
        if len(self.ranges) > MOST_RANGES:
            raise ElicitorError(
                f"There are {len(self.ranges)} ranges, but at most {MOST_RANGES} can be fitted. "
                "Use fewer."
            )
        statements = [each for stated in self.ranges if (each := _statement(stated, bounds))]
        start, stop = bounds.limits
        values = sorted({end for *ends, _ in statements for end in ends if start < end < stop})
        solved = _solve(values, statements) if statements else Judgements([], [], [])
        if len(solved.levels) < 2 and (question := self.next_question()):
            raise IncompleteError(question.text)
        if not statements:
            raise IncompleteError("Choose a value or a range, and say how likely it is.")
        # The probability on one side of one value is only the start of an answer.
        return solved._replace(finished=len(values) != 1)


def with_probability(
    ranges: tuple[Range, ...], index: int, probability: float | None
) -> tuple[Range, ...]:
    return (*ranges[:index], replace(ranges[index], probability=probability), *ranges[index + 1 :])


def _statement(stated: Range, bounds: Bounds) -> Statement | None:
    for end in (stated.low, stated.high):
        if end is not None:
            require_inside(end, "end of a range", bounds, or_on=True)
    low = -math.inf if stated.low is None else stated.low
    high = math.inf if stated.high is None else stated.high
    if not max(low, bounds.limits[0]) < min(high, bounds.limits[1]):
        raise ElicitorError(
            f"No possible value is {range_name(low, high)}. A range must run from a lower to a "
            "higher value, inside the bounds. Move one of its ends."
        )
    if stated.probability is None:
        return None
    name = f"The probability of lying {range_name(low, high)}"
    return low, high, require_probability(stated.probability, name, or_certain=True)


def _solve(values: list[float], statements: list[Statement]) -> Judgements:
    """Share the probability among the pieces between the values, as evenly as was left open."""
    pieces = list(pairwise([-math.inf, *values, math.inf]))
    covers = np.array(
        [[high > start and low < stop for start, stop in pieces] for low, high, _ in statements]
        + [[True] * len(pieces)],
        dtype=float,
    )
    totals = np.array([chance for *_, chance in statements] + [1.0])
    shares, _ = scipy.optimize.nnls(
        np.vstack([_FIRM * covers, np.eye(len(pieces))]),
        np.concatenate([_FIRM * totals, np.zeros(len(pieces))]),
        maxiter=100 * len(pieces),
    )
    if (gaps := abs(covers @ shares - totals)).max() > 1e-7:
        culprits = [each for each, gap in zip(statements, gaps, strict=False) if gap > 1e-8]
        said = ", ".join(f"{percent(p)} {range_name(low, high)}" for low, high, p in culprits)
        raise ElicitorError(
            f"These cannot all hold: {said}. A range is at least as likely as any range inside "
            "it, and ranges that share out the whole axis add up to 100%. Change one of them."
        )
    chances = shares.cumsum()[:-1].round(9).clip(0, 1).tolist()
    if np.linalg.matrix_rank(covers) == len(pieces):
        return Judgements(values, chances, statements)
    below = ", ".join(
        f"{percent(chance)} below {exact(value)}"
        for value, chance in zip(values, chances, strict=True)
    )
    note = (
        "The ranges leave some probability unplaced, so it is shared as evenly as they allow "
        f"(equal tails): {below}."
    )
    return Judgements(values, chances, statements, (note,))

"""A smooth prior through points on a cumulative distribution."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from elicitor.distributions.bounds import Bounds
from elicitor.distributions.integration_scale import IntegrationScale
from elicitor.distributions.inversion import Rows, newton
from elicitor.distributions.prior import Floats, StoredPrior
from elicitor.distributions.tails import Tail, Tails
from elicitor.errors import ElicitorError
from elicitor.numerals import plain

MOST_POINTS = 1000
_STEPS = np.linspace(0, 1, 16, endpoint=False)


def continued_line(x: Floats, knots: Floats, values: Floats) -> Floats:
    """The broken line through the points, carried on beyond the first and the last."""
    within, slopes = x.clip(knots[0], knots[-1]), np.diff(values) / np.diff(knots)
    return np.interp(x, knots, values) + (x - within) * np.where(x < within, slopes[0], slopes[-1])


def scale_for(support: tuple[float, float], quartiles: Sequence[float]) -> IntegrationScale:
    return IntegrationScale(*support, quartiles[1], 4 * (quartiles[2] - quartiles[0]) or 1.0)


class Traced(StoredPrior, frozen=True, tag="traced"):
    """The probability below each of `values` is that below its standard Normal score.

    It stands for a distribution that was computed, whose `moments` (the mean and the sd) and
    `ends` (each tail's level, shape and rate) were found apart from the curve. None is infinite.
    """

    values: tuple[float, ...]
    scores: tuple[float, ...]
    lower: float | None
    upper: float | None
    moments: tuple[float | None, float | None]
    ends: tuple[tuple[int, float, float], tuple[int, float, float]]

    def __post_init__(self) -> None:
        sized = 2 <= len(self.values) == len(self.scores) <= MOST_POINTS
        with np.errstate(all="ignore"):
            steps = np.diff([self._line, self.scores]) if sized else np.zeros(1)
        if not ((steps > 0) & np.isfinite(steps)).all():
            raise ElicitorError(
                f"A traced prior needs 2 to {MOST_POINTS} rising values within its bounds, and a "
                "rising score for each."
            )

    @cached_property
    def support(self) -> tuple[float, float]:
        return Bounds(self.lower, self.upper).limits

    @property
    def parameters(self) -> dict[str, Any]:
        return {"values": list(self.values), "scores": list(self.scores)}

    @property
    def tails(self) -> Tails:
        return Tail(*self.ends[0]), Tail(*self.ends[1])

    @property
    def mean(self) -> float:
        return math.inf if self.moments[0] is None else self.moments[0]

    @property
    def sd(self) -> float:
        return math.inf if self.moments[1] is None else self.moments[1]

    def describe(self) -> str:
        low, median, high = map(plain, self.ppf([0.05, 0.5, 0.95]))
        return f"Computed, with median {median} and 90% from {low} to {high}"

    @cached_property
    def _scale(self) -> IntegrationScale:
        return scale_for(
            self.support, np.interp([-0.67, 0, 0.67], self.scores, self.values).tolist()
        )

    @cached_property
    def _line(self) -> Floats:
        return self._scale.to_line(np.array(self.values))

    @cached_property
    def _curve(self) -> Any:
        return scipy.interpolate.PchipInterpolator(self._line, self.scores)

    def _score(self, line: Floats) -> tuple[Floats, Floats]:
        """The score at points of the unbounded scale, and its slope."""
        knots, scores = self._line, np.array(self.scores)
        within, slopes = line.clip(knots[0], knots[-1]), np.diff(scores) / np.diff(knots)
        outer = np.where(line < within, slopes[0], slopes[-1])
        slope = np.where(line == within, self._curve(within, 1), outer)
        return self._curve(within) + (line - within) * outer, slope.clip(0)

    def _logpdf(self, x: Floats) -> Floats:
        line = self._scale.to_line(x)
        score, slope = self._score(line)
        logs = np.log(slope / self._scale.from_line(line)[1]) - (score**2 + math.log(math.tau)) / 2
        return np.where(np.isnan(logs) | np.isinf(line), -math.inf, logs)

    def _cdf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(self._score(self._scale.to_line(x))[0])

    def _sf(self, x: Floats) -> Floats:
        return scipy.special.ndtr(-self._score(self._scale.to_line(x))[0])

    def _ppf(self, p: Floats) -> Floats:
        return self._at_scores(scipy.special.ndtri(p))

    def _isf(self, p: Floats) -> Floats:
        return self._at_scores(-scipy.special.ndtri(p))

    @cached_property
    def _grid(self) -> tuple[Floats, Floats]:
        knots = self._line
        line = np.append(knots[:-1, None] + np.diff(knots)[:, None] * _STEPS, knots[-1])
        return np.maximum.accumulate(self._curve(line)), line

    def _at_scores(self, scores: Floats) -> Floats:
        grid, lines = self._grid
        cell = grid.searchsorted(scores).clip(1, grid.size - 1)

        def excess(line: Floats, rows: Rows) -> tuple[Floats, Floats]:
            return self._curve(line) - scores[rows], self._curve(line, 1)

        start = np.interp(scores, grid, lines, left=math.inf, right=math.inf)
        line = newton(excess, start, lines[cell - 1], lines[cell], 1e-7 * (lines[-1] - lines[0]))
        beyond = continued_line(scores, np.array(self.scores), self._line)
        values = self._scale.from_line(np.where(np.isinf(line), beyond, line))[0]
        return np.where(np.isinf(scores), np.where(scores < 0, *self.support), values)

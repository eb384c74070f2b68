"""One model's posterior on a grid: the density of the level at one time, and the shapes given it.

No judgement enters here, so a drag finds the grid ready. The levels reach far beyond the data's,
and at each the shapes' nodes follow the ridge, so that it holds whatever an expert may say.
"""

import math
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import scipy

from elicitor.analysis.logs import log_sum
from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.fits import best_fit
from elicitor.analysis.survival.likelihood import IMPOSSIBLE, sample_of
from elicitor.analysis.survival.models import LOCATION_SD, MODELS, Parameters
from elicitor.analysis.survival.peaks import rough_peaks
from elicitor.distributions import Floats
from elicitor.distributions.inversion import Rows

#: Survival from 1 - 1e-7 down to 1e-236.
LOWEST_LEVEL, HIGHEST_LEVEL = -16.0, 6.3
_GRID_TIMES, _FINE, _CELLS = 60, 129, 1000
#: The standard Normal scores at which each shape's quantiles are kept.
_SCORES = np.linspace(-4.2, 4.2, 29)


class _Nodes(NamedTuple):
    """Nodes about a peak, in its sds: `width` times the sinh of `size` even steps to `reach`."""

    size: int
    width: float
    reach: float

    def at(self, steps: Floats) -> Floats:
        return self.width * np.sinh(steps)

    def steps(self, count: int | None = None) -> Floats:
        return _steps(self.reach, count or self.size)


_SHAPE, _INNER_SHAPE, _Q = _Nodes(19, 3, 1.8), _Nodes(11, 3, 1.6), _Nodes(15, 2, 2.4)


class Grid:
    """With `vague`, the location has its vague prior. Otherwise survival at `time` is flat."""

    def __init__(self, data: Survival, key: str, time: float, vague: bool) -> None:
        self._data, self.model, self._vague = data, MODELS[key], vague
        self._time, self._sample = math.log(time / data.follow_up), sample_of(data, _GRID_TIMES)
        fit = best_fit(data, key)
        with np.errstate(all="ignore"):
            fitted = np.log(self.model.cumulative_hazard(np.array([self._time]), fit.peak)[0])
            self._centre = float(np.nan_to_num(fitted).clip(LOWEST_LEVEL + 1, HIGHEST_LEVEL - 1))
            self._spread = min(data.event_count**-0.5, 0.5)
            ends = self._step(np.array([LOWEST_LEVEL, HIGHEST_LEVEL]))
            self._steps = np.linspace(ends[0], ends[1], self._level_count)
            self._tables: list[Floats] = []
            self._logs = self._integrate(np.array(fit.peak[1 : self.model.size]) * fit.converged)
        self._top = float(self._logs.max())

    @property
    def _level_count(self) -> int:
        """If the data leave almost nobody alive, a judgement lies far out, where Q turns fast."""
        if self.model.size < 3:
            return 49
        return 85 if self._centre > 1.5 else 37

    @cached_property
    def _curve(self) -> Any:
        return scipy.interpolate.CubicSpline(self._steps, _squeezed(self._top - self._logs))

    def log_density(self, levels: Floats) -> Floats:
        """The log of the prior times the likelihood, with the shapes integrated out."""
        return self._top - _unsqueezed(self._curve(self._step(levels)))

    @cached_property
    def edges(self) -> Floats:
        """Of cells of the level, so narrow that the density hardly changes within one."""
        return self._level(np.linspace(self._steps[0], self._steps[-1], _CELLS + 1))

    @cached_property
    def log_masses(self) -> Floats:
        return self.log_density((self.edges[1:] + self.edges[:-1]) / 2) + np.log(
            np.diff(self.edges)
        )

    @cached_property
    def log_evidence(self) -> float:
        """The log of the whole integral. An earlier time stands in if the levels overflow."""
        own = float(log_sum(self.log_masses))
        if self._time > 0 and self.log_masses[[0, -1]].max() > own - 14:
            return grid_of(self._data, self.model.key, self._data.follow_up, True).log_evidence
        return own

    def chance_below(self, levels: Floats) -> Floats:
        totals = np.exp(self.log_masses - self.log_evidence).cumsum().clip(max=1)
        return np.asarray(np.interp(levels, self.edges[1:], totals))

    def parameters(self, levels: Floats, shape_chances: Floats, q_chances: Floats) -> Parameters:
        """The curves with these levels, whose shapes are at these quantiles given the level."""
        row = (self._step(levels) - self._steps[0]) / (self._steps[1] - self._steps[0])
        shape, q = (
            (scipy.special.ndtri(chances) - _SCORES[0]) / (_SCORES[1] - _SCORES[0])
            for chances in (shape_chances, q_chances)
        )
        places = ([row, q, shape], [row, q]) if self.model.size == 3 else ([row, shape],)
        shapes = (
            scipy.ndimage.map_coordinates(table, place, order=1, mode="nearest")
            for table, place in zip(self._tables, places, strict=False)
        )
        return self.model.through(self._time, levels, *shapes)

    def _step(self, levels: Floats) -> Floats:
        return np.asarray(np.arcsinh((levels - self._centre) / self._spread))

    def _level(self, steps: Floats) -> Floats:
        return np.asarray(self._centre + self._spread * np.sinh(steps))

    def _log_posterior(self, level: Any, *shapes: Any) -> Floats:
        model = self.model
        at = model.through(self._time, level, *shapes)
        if self._vague:
            location = (at.location + math.log(self._data.follow_up)) / LOCATION_SD
            prior = model.log_slope(self._time, level, at) - location**2 / 2
        else:
            prior = level - np.exp(level)
        total = prior + model.log_shape_prior(at) + self._sample.log_likelihood(model, at)
        return np.where(np.isfinite(total), total, IMPOSSIBLE).clip(IMPOSSIBLE)

    def _integrate(self, start: Floats) -> Floats:
        """The log density at each level. It also fills the tables of the shapes' quantiles."""
        levels, limits = self._level(self._steps), self.model.limits[1 : self.model.size]
        if not start.size:
            return self._log_posterior(levels)

        def height(points: Floats, rows: Rows) -> Floats:
            return self._log_posterior(levels[rows, None], *points)

        centres, covariances = rough_peaks(height, np.tile(start, (levels.size, 1)), limits)
        if start.size == 1:
            sds = np.sqrt(covariances[:, 0, 0]).clip(max=limits[0] / 3)
            logs, table = self._across(_SHAPE, centres[:, 0], sds, levels)
            self._tables = [table]
            return logs
        # The shape's ridge bends with Q, so it is found afresh at each of Q's nodes.
        q_sds = np.sqrt(covariances[:, 1, 1]).clip(max=0.7)
        offsets = q_sds[:, None] * _Q.at(_Q.steps())
        leans = (covariances[:, 0, 1] / covariances[:, 1, 1]).clip(-1, 1)
        guesses = centres[:, :1] + (leans[:, None] * offsets).clip(-1, 1)
        each_level, each_q = levels.repeat(_Q.size), (centres[:, 1:] + offsets).ravel()

        def inner(points: Floats, rows: Rows) -> Floats:
            return self._log_posterior(each_level[rows, None], points[0], each_q[rows, None])

        ridge, variances = rough_peaks(inner, guesses.reshape(-1, 1), limits[:1], 0.2, 10)
        sds = np.sqrt(variances[:, 0, 0]).clip(max=2)
        given_q, shapes = self._across(_INNER_SHAPE, ridge[:, 0], sds, each_level, each_q)
        logs, steps = _quantiles(_Q, given_q.reshape(offsets.shape))
        nearest = np.rint((steps / _Q.reach + 1) * (_FINE - 1) / 2).astype(int)
        table = _refining(_Q.size)[nearest] @ shapes.reshape(*offsets.shape, -1)
        self._tables = [table, centres[:, 1:] + q_sds[:, None] * _Q.at(steps)]
        return np.asarray(logs + np.log(q_sds))

    def _across(
        self, nodes: _Nodes, centres: Floats, sds: Floats, levels: Floats, *q: Floats
    ) -> tuple[Floats, Floats]:
        """For each row, the log of the integral over the shape, and the shape's quantiles."""
        centres, widths = centres[:, None], sds[:, None]
        shapes = centres + widths * nodes.at(nodes.steps())
        heights = self._log_posterior(levels[:, None], shapes, *(each[:, None] for each in q))
        logs, steps = _quantiles(nodes, heights)
        return logs + np.log(sds), centres + widths * nodes.at(steps)


grid_of = lru_cache(maxsize=256)(Grid)


def level_of(survival: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(-np.log(survival)).clip(LOWEST_LEVEL, HIGHEST_LEVEL))


def _quantiles(nodes: _Nodes, heights: Floats) -> tuple[Floats, Floats]:
    """From log densities at the nodes: each row's log integral, and its steps at `_SCORES`."""
    top, fine = heights.max(axis=1, keepdims=True), nodes.steps(_FINE)
    depths = _unsqueezed(_squeezed((top - heights).clip(max=1e4)) @ _refining(nodes.size).T)
    density = np.exp(-depths) * (nodes.width * np.cosh(fine) * (fine[1] - fine[0]))
    totals = density.sum(axis=1, keepdims=True)
    below = ((density.cumsum(axis=1) - density / 2) / totals).clip(1e-12, 1 - 1e-12)
    # Moving each row clear of the last lets one interpolation serve them all.
    apart = 20 * np.arange(len(heights))[:, None]
    scores = (scipy.special.ndtri(below) + apart).ravel()
    wanted = np.clip(_SCORES + apart, scores[::_FINE, None], scores[_FINE - 1 :: _FINE, None])
    return (top + np.log(totals))[:, 0], np.interp(wanted, scores, np.tile(fine, len(heights)))


def _squeezed(depths: Floats) -> Floats:
    """A spline through the depths themselves would swing wildly beside a steep fall."""
    return np.log1p(depths / 16)


def _unsqueezed(values: Floats) -> Floats:
    return 16 * np.expm1(values)


@cache
def _steps(reach: float, count: int) -> Floats:
    return np.linspace(-reach, reach, count)


@cache
def _refining(count: int) -> Floats:
    """The matrix that takes values at `count` even steps to a spline's at `_FINE` of them."""
    return np.asarray(
        scipy.interpolate.CubicSpline(_steps(1, count), np.eye(count))(_steps(1, _FINE))
    )

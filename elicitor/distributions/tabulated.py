"""Priors whose density is known only up to a constant."""

import math
from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from elicitor.distributions import chebyshev
from elicitor.distributions.integration_scale import IntegrationScale, spaced_quantiles
from elicitor.distributions.prior import Floats, Prior, StoredPrior
from elicitor.distributions.tails import FarTail, power_tail
from elicitor.errors import ElicitorError

_SCORES = np.array([1.2, 2.5, 4.0, 5.5, 7.0, 8.2])
_OUTWARDS = np.array([-200, -60, -20, -6, -2, 2, 6, 20, 60, 200.0])
_SPLITS = np.linspace(0, 1, 7)
#: Panels are resolved down to this many natural logs below the largest.
_DEPTH = 50
#: Beyond this probability, the quantiles of a heavy tail come from its formula.
_LEAST_CHANCE = 1e-14
_STEEPEST = 12
_TOLERANCE = 1e-9
_MOST_ROUNDS = 24
_MOST_PANELS = 3000


class _Table(NamedTuple):
    link: IntegrationScale
    edges: Floats
    #: One row for each panel: the density against position in the panel, and its area.
    density: Floats
    #: The probability below and above each edge.
    below: Floats
    above: Floats
    log_area: float
    nodes: tuple[Floats, Floats]


class Tabulated(StoredPrior, frozen=True):
    """The density is exact; its constant and the probabilities come from adaptive quadrature."""

    @abstractmethod
    def _log_product(self, x: Floats) -> Floats:
        """The log of the density, up to a constant."""

    @abstractmethod
    def _guiding_priors(self) -> list[Prior]:
        """Priors whose quantiles show where the density may change quickly."""

    @abstractmethod
    def _log_end_masses(self, ends: Floats, logs: Floats) -> Floats:
        """The log of the area beyond each of `ends`. `logs` holds each panel's samples."""

    @abstractmethod
    def _no_overlap_message(self) -> str:
        """What to say if the density is 0 wherever floats can tell."""

    @property
    def nodes(self) -> tuple[Floats, Floats]:
        return self._table.nodes

    def _logpdf(self, x: Floats) -> Floats:
        return self._log_product(x) - self._table.log_area

    @cached_property
    def _table(self) -> _Table:
        with np.errstate(all="ignore"):
            link, edges = self._first_edges()
            if edges.size < 2:
                raise ElicitorError(self._no_overlap_message())
            edges, logs = self._refined(link, edges)
            ends = link.from_line(edges[[0, -1]])[0]
            caps = self._log_end_masses(ends, logs)
            top = max(logs.max(), caps.max())
            if not math.isfinite(top):
                raise ElicitorError(self._no_overlap_message())
            density, (low_cap, high_cap) = np.exp(logs - top), np.exp(caps - top)
        masses = np.concatenate([[low_cap], density @ chebyshev.WEIGHTS, [high_cap]])
        area = masses.sum()
        values = link.from_line(chebyshev.sample_points(edges[:-1], edges[1:]).ravel())[0]
        values = np.concatenate([ends[:1], values, ends[1:]])
        weights = np.concatenate([[low_cap], (density * chebyshev.WEIGHTS).ravel(), [high_cap]])
        kept = weights > 1e-200
        # The series of a panel too slight to resolve would dip below zero.
        slight = density.max(axis=1) < math.exp(-_DEPTH)
        density[slight] = masses[1:-1, None][slight] / 2
        return _Table(
            link,
            edges,
            density / area,
            np.cumsum(masses / area)[:-1],
            np.cumsum(masses[::-1] / area)[-2::-1],
            float(top + math.log(area)),
            (values[kept], weights[kept] / area),
        )

    def _first_edges(self) -> tuple[IntegrationScale, Floats]:
        """Panels that follow every guide, and reach far beyond them."""
        guides = self._guiding_priors()
        marks = [spaced_quantiles(guide, _SCORES) for guide in guides] or [
            np.zeros(2 * _SCORES.size + 1)
        ]
        middle = _SCORES.size
        sharpest = min(marks, key=lambda mark: mark[middle + 1] - mark[middle - 1])
        link = IntegrationScale(
            *self.support, sharpest[middle], sharpest[middle + 1] - sharpest[middle] or 1.0
        )
        reach = link.reach(1e-11)
        inner = link.to_line(np.concatenate(marks)).clip(*reach)
        outer = np.where(_OUTWARDS < 0, inner.min(), inner.max()) + _OUTWARDS
        return link, np.unique(np.concatenate([reach, inner, outer, _OUTWARDS]).clip(*reach))

    def _refined(self, link: IntegrationScale, edges: Floats) -> tuple[Floats, Floats]:
        """Split every panel that matters until its series has converged.

        Only the highest panels matter, so this also closes in on a peak that lies far from
        every guide.
        """

        def sample(starts: Floats, stops: Floats) -> Floats:
            x, slope = link.from_line(chebyshev.sample_points(starts, stops))
            product = self._log_product(x.ravel()).reshape(x.shape)
            return np.asarray(product + np.log(slope * (stops - starts)[:, None] / 2))

        starts, stops = edges[:-1], edges[1:]
        logs = sample(starts, stops)
        for _ in range(_MOST_ROUNDS):
            tops, top = logs.max(axis=1), logs.max()
            error = np.abs(np.exp(logs - top) @ chebyshev.TO_SERIES[:, -2:]).sum(axis=1)
            rough = (error > _TOLERANCE) | (tops - logs.min(axis=1) > _STEEPEST)
            rough &= (tops >= top - _DEPTH) & (stops - starts > 1e-13 * (np.abs(stops) + 1))
            if not rough.any() or starts.size > _MOST_PANELS or not math.isfinite(top):
                break
            cuts = starts[rough, None] + (stops - starts)[rough, None] * _SPLITS
            new_starts, new_stops = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
            starts = np.concatenate([starts[~rough], new_starts])
            stops = np.concatenate([stops[~rough], new_stops])
            logs = np.concatenate([logs[~rough], sample(new_starts, new_stops)])
        order = starts.argsort()
        return np.append(starts[order], edges[-1]), logs[order]

    def _cdf(self, x: Floats) -> Floats:
        return self._tail(x, upper=False)

    def _sf(self, x: Floats) -> Floats:
        return self._tail(x, upper=True)

    def _tail(self, x: Floats, upper: bool) -> Floats:
        table = self._table
        y = table.link.to_line(x)
        panel, position = chebyshev.locate(table.edges, y)
        if upper:
            beyond, density, position = table.above[panel + 1], table.density[:, ::-1], -position
        else:
            beyond, density = table.below[panel], table.density
        series = (density @ chebyshev.TO_INTEGRAL_SERIES)[panel]
        tail = beyond + chebyshev.evaluate(series, position).clip(min=0)
        return np.where(np.isinf(y), (y > 0) != upper, tail.clip(max=1))

    def _ppf(self, p: Floats) -> Floats:
        return self._solve(p, upper=False)

    def _isf(self, p: Floats) -> Floats:
        return self._solve(p, upper=True)

    def _solve(self, p: Floats, upper: bool) -> Floats:
        table, order = self._table, slice(None, None, -1 if upper else 1)
        edges, tails = table.edges[order], (table.above if upper else table.below)[order]
        panel = np.searchsorted(tails[1:-1], p)
        position = chebyshev.integral_reaches(table.density[order, order][panel], p - tails[panel])
        y = edges[panel] + (edges[panel + 1] - edges[panel]) * (position + 1) / 2
        first, last = sorted(self.support, reverse=upper)
        values = np.where(p == 0, first, np.where(p == 1, last, table.link.from_line(y)[0]))
        if math.isinf(first) and (unresolved := p < _LEAST_CHANCE).any():
            tail = self.tails[upper]
            start = float(self._solve(np.array([_LEAST_CHANCE]), upper)[0])
            if tail < power_tail(10) and tail.level == 0 and start * first > 0:
                far = FarTail(tail, math.copysign(1, first), start, _LEAST_CHANCE)
                values[unresolved] = far.values(p[unresolved])
        return values

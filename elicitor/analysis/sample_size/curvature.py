"""How sharply any prior's log density bends, by differentiating Chebyshev series."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from elicitor.distributions import Floats, Prior, chebyshev, parts_of
from elicitor.distributions.integration_scale import IntegrationScale, spaced_quantiles
from elicitor.likelihoods.information import UndefinedError

_SCORES = np.array([1.5, 3.0, 4.5, 6.2, 8.0])
_MOST_FIRST_PANELS = 60
_ROUNDS = 5
_SPLITS = np.linspace(0, 1, 4)
#: Three panels of equal width close each end, so that the tail beyond can be extrapolated.
_END = np.arange(4.0)
#: Takes a panel's samples to its values on a fine grid.
_TO_FINE = chebyshev.TO_SERIES @ chebvander(np.linspace(-1, 1, 2001), chebyshev.POINTS.size - 1).T


class Curvature(NamedTuple):
    """Arrays with one row for each panel."""

    x: Floats
    log_density: Floats
    #: The slope of x against position in the panel.
    slope: Floats
    #: Minus the second derivative of the log density, times `slope` squared.
    bend: Floats

    def expected(self, variance: Callable[[Floats], Floats]) -> float:
        """The prior's mean of its information times one observation's `variance`."""
        with np.errstate(all="ignore"):
            terms = np.exp(self.log_density) * self.bend * (variance(self.x) / self.slope)
            panels = terms @ chebyshev.WEIGHTS
            total, size = panels.sum(), np.abs(panels).sum()
            for outer, middle, inner in (panels[:3], panels[:-4:-1]):
                if abs(outer) > 1e-7 * size:
                    # A power of x is geometric on the line. Two ratios show whether this is one.
                    ratios = np.array([outer / middle, middle / inner])
                    rest, check = outer * ratios / (1 - ratios)
                    settled = abs(ratios).max() < 0.9995 and abs(rest - check) < 1e-3 * size
                    total += rest if settled else math.nan
        if not math.isfinite(total):
            raise UndefinedError(
                "ELIR's integral diverges, or is ruled by values too extreme to compute"
            )
        return float(total)

    def peak(self) -> tuple[float, float, bool]:
        """The highest mode, the information there, and whether it is at an end of the range."""
        best = self.log_density.max(axis=1)
        # A mode near an edge may lie in either of the two highest panels.
        panels = np.argsort(best)[-2:]
        heights = self.log_density[panels] @ _TO_FINE
        row, at = np.unravel_index(heights.argmax(), heights.shape)
        x, slope, bend = (
            rows[panels[row]] @ _TO_FINE[:, at] for rows in (self.x, self.slope, self.bend)
        )
        with np.errstate(all="ignore"):
            information = float(bend / slope / slope)
        return float(x), information, max(best[0], best[-1]) > best.max() - 1e-9


def curvature(prior: Prior) -> Curvature:
    with np.errstate(all="ignore"):
        link, edges = _first_edges(prior)
        for depth in range(_ROUNDS):
            y = chebyshev.sample_points(edges[:-1], edges[1:])
            half = np.diff(edges)[:, None] / 2
            x, slope = link.from_line(y)
            logs = np.nan_to_num(prior.logpdf(x), neginf=-1e4, posinf=1e4)
            error = np.abs(logs @ chebyshev.TO_SERIES[:, -2:]).sum(axis=1)
            # Rounding can put the two samples at an edge on either side of a step.
            error[1:] += np.abs(logs[1:, 0] - logs[:-1, -1])
            mass = (np.exp(logs) * slope * half).max(axis=1)
            # Differentiating twice magnifies an error by 9 each time that a panel is cut in three.
            rough = (error > 1e-7) & (error * mass > 1e-6 / 9**depth)
            rough[:3] = rough[-3:] = False
            if not rough.any():
                break
            cuts = edges[:-1][rough, None] + 2 * half[rough] * _SPLITS[1:-1]
            edges = np.union1d(edges, cuts)
        else:
            raise UndefinedError("The density has a step or a corner, so it has no curvature")
        first = (logs - logs[:, :1]) @ chebyshev.TO_DERIVATIVE
        bend = first * link.relative_curvature(y) * half - first @ chebyshev.TO_DERIVATIVE
        # Next to a bound, rounding would pass for a huge curvature.
        bend[np.abs(bend) < 2e-11 * np.maximum(np.abs(logs), 1)] = 0
    return Curvature(x, logs, slope * half, bend)


def _first_edges(prior: Prior) -> tuple[IntegrationScale, Floats]:
    marks = np.sort(
        np.concatenate([spaced_quantiles(part, _SCORES) for _, part in parts_of(prior)])
    )
    middle = marks.size // 2
    link = IntegrationScale(
        *prior.support, marks[middle], marks[middle + 1] - marks[middle - 1] or 1.0
    )
    reach, inner = link.reach(1e-7), link.to_line(marks)
    step = min(float(np.ptp(inner.clip(*reach))) / 8, 1.0)
    start = max(inner[0] - 3 * step, reach[0]) + step * _END
    stop = min(inner[-1] + 3 * step, reach[1]) - step * _END[::-1]
    if not (step > 1e-11 and start[-1] < stop[0]):
        raise UndefinedError("The prior is too narrow for its curvature to be computed")
    inner = inner[:: 1 + inner.size // _MOST_FIRST_PANELS]
    inner = np.union1d(inner, np.linspace(start[-1], stop[0], 9))
    # A sliver of a panel would magnify rounding.
    inner = inner[(np.diff(inner, prepend=-math.inf) > 1e-4 * step)]
    inner = inner[(inner > start[-1] + 1e-4 * step) & (inner < stop[0] - 1e-4 * step)]
    return link, np.concatenate([start, inner, stop])

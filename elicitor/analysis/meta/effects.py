"""The distribution of a study's effect, from the grid: a mixture of many Normals."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from elicitor.analysis.logs import log_sum
from elicitor.analysis.meta.evidence import Evidence
from elicitor.analysis.meta.grid import Grid
from elicitor.distributions import Floats
from elicitor.distributions.inversion import Rows, newton

#: Normals that are narrower than this many times their spacing would sum to a bumpy curve.
_NARROWEST = 0.8
_NEGLIGIBLE = 26.0
_BLOCK = 100


class Table(NamedTuple):
    """A density at points that are even in arcsinh, so that sums over them are integrals."""

    points: Floats
    log_density: Floats
    #: The length of axis that each point stands for.
    lengths: Floats


def stretched(
    centre: float, unit: float, low: float, high: float, step: float
) -> tuple[Floats, Floats]:
    """Points and lengths for a `Table`. They are `step` × `unit` apart at the `centre`."""
    start, stop = np.arcsinh(np.array([low - centre, high - centre]) / unit)
    places, step = np.linspace(start, stop, math.ceil((stop - start) / step) + 1, retstep=True)
    return centre + unit * np.sinh(places), unit * np.cosh(places) * step


class Effect:
    """A new study's effect, where `logs` are the log probabilities of the points of `grid`."""

    def __init__(self, grid: Grid, logs: Floats, sway: Floats | float = 0.0) -> None:
        """Where tau is below the spacing, the Normals are widened, and the weights drawn in to
        match by a formula that is exact where their log is quadratic. `sway` is the log of any
        factor that will later multiply a point's weight.
        """
        spacing, tau = grid.spacing[:, None], grid.tau[:, None]
        sds = np.maximum(tau, _NARROWEST * spacing)
        added = (sds * sds - tau * tau) / spacing**2
        slope, bend = (logs[:, 2:] - logs[:, :-2]) / 2, np.diff(logs, 2)
        slope[:, 1:-1] -= (bend[:, 2:] - bend[:, :-2]) / 12
        kept = np.maximum(1 + added * bend, 0.2)
        drawn_in = logs[:, 1:-1] - (np.log(kept) + added * slope * slope / kept) / 2
        matters = (logs + sway)[:, 1:-1] > -(_NEGLIGIBLE if np.ndim(sway) == 0 else _NEGLIGIBLE / 2)
        drawn_in = drawn_in[matters]
        self._logs = drawn_in - log_sum(drawn_in)
        self._means = grid.mu[:, 1:-1][matters]
        self._sds = np.broadcast_to(sds, matters.shape)[matters]
        self._weights = np.exp(self._logs)

    def _scores(self, x: Floats) -> Floats:
        return np.asarray((x[:, None] - self._means) / self._sds)

    def logpdf(self, x: Floats) -> Floats:
        heights = self._logs - np.log(self._sds * math.sqrt(math.tau))
        blocks = (x[start : start + _BLOCK] for start in range(0, x.size or 1, _BLOCK))
        return np.concatenate([log_sum(heights - self._scores(some) ** 2 / 2) for some in blocks])

    def tail(self, x: Floats, sign: int) -> Floats:
        """The probability below `x`, or with a `sign` of -1 above it."""
        blocks = (x[start : start + _BLOCK] for start in range(0, x.size or 1, _BLOCK))
        tails = [scipy.special.ndtr(sign * self._scores(some)) @ self._weights for some in blocks]
        return np.asarray(np.minimum(np.concatenate(tails), 1.0))

    def quantile(self, p: Floats, sign: int) -> Floats:
        """The reverse of `tail`."""
        x: Floats
        if (far := p > 0.5).any():
            x = np.empty_like(p)
            x[far], x[~far] = self.quantile(1 - p[far], -sign), self.quantile(p[~far], sign)
            return x
        wanted = np.log(p)

        def excess(x: Floats, rows: Rows) -> tuple[Floats, Floats]:
            tails = np.log(self.tail(x, sign))
            return sign * (tails - wanted[rows]), np.exp(self.logpdf(x) - tails)

        points, logs, lengths = (each[::sign] for each in self.table)
        masses = np.exp(logs) * lengths
        x = np.interp(wanted, np.log(masses.cumsum() - masses / 2 + 1e-300), points)
        x[p == 0] = -sign * math.inf
        # No Normal has any probability that a float can hold beyond 40 sds.
        ends = (self._means - 40 * self._sds).min(), (self._means + 40 * self._sds).max()
        low, high = (np.full_like(p, end) for end in ends)
        return newton(excess, x, low, high, 1e-4 * lengths.min())

    def draws(self, count: int, rng: np.random.Generator) -> Floats:
        chosen = rng.choice(self._weights.size, count, p=self._weights)
        return np.asarray(rng.normal(self._means[chosen], self._sds[chosen]))

    @cached_property
    def table(self) -> Table:
        precisions = self._weights / self._sds
        centre = float(precisions @ self._means / precisions.sum())
        unit = 1 / float(self._weights @ (1 / np.hypot(self._sds, self._means - centre)))
        reach = self._sds * np.sqrt(2 * np.maximum(self._logs + 23, 0))
        low, high = (self._means - reach).min(), (self._means + reach).max()
        points, lengths = stretched(centre, 1.5 * unit, low, high, 0.12)
        return Table(points, self.logpdf(points), lengths)

    def by_width(self, count: int) -> Floats:
        """The share, mean and sd of `count` groups of the Normals, from narrow to wide."""
        order = self._sds.argsort(kind="stable")
        weights, means, sds = self._weights[order], self._means[order], self._sds[order]
        # Later groups are smaller, as the tails need more components than the peak.
        beyond = (1 - weights.cumsum() + weights / 2).clip(0, 1)
        groups = np.minimum(((1 - beyond ** (1 / 2.2)) * count).astype(int), count - 1)
        shares = np.bincount(groups, weights, count) + 1e-9
        centres = np.bincount(groups, weights * means, count) / shares
        squares = np.bincount(groups, weights * (sds**2 + (means - centres[groups]) ** 2), count)
        return np.array([shares, centres, np.sqrt(squares / shares)])


def shrunk(evidence: Evidence, grid: Grid, index: int, levels: Floats) -> Floats:
    """Quantiles of one past study's effect: what the others predict, times its own likelihood."""
    own = grid.marginals[index]
    others = Effect(grid, grid.logs - own, own)
    variance, square = evidence.variances[index], grid.tau[:, None] ** 2
    pull = square / (square + variance)
    guesses, weights = grid.mu + pull * (evidence.estimates[index] - grid.mu), np.exp(grid.logs)
    centre = float((weights * guesses).sum())
    unit = math.sqrt((weights * ((guesses - centre) ** 2 + pull * variance)).sum())
    low, high, step = centre - 12 * unit, centre + 12 * unit, 0.3
    for _ in range(20):
        points, lengths = stretched(centre, unit, low, high, step)
        logs = others.logpdf(points) + evidence.log_likelihood(index, points) + np.log(lengths)
        masses = np.exp(logs - logs.max())
        if masses[0] > 1e-5 or masses[-1] > 1e-5:
            low -= 2 * (high - low) * (masses[0] > 1e-5)
            high += 2 * (high - low) * (masses[-1] > 1e-5)
        elif masses.sum() < 3:
            step /= 2
        else:
            break
    # The log of the masses is nearly a parabola, so a cubic through it is close.
    places = np.arange(points.size)
    fine = np.linspace(0, places[-1], 16 * points.size)
    masses = np.exp(scipy.interpolate.CubicSpline(places, np.maximum(logs - logs.max(), -40))(fine))
    found = np.interp(levels, (masses.cumsum() - masses / 2) / masses.sum(), fine)
    return centre + unit * np.sinh(np.interp(found, places, np.arcsinh((points - centre) / unit)))

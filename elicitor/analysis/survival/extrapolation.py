"""The whole survival curve, from one arm's data and judgements about later times."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from elicitor.analysis.quantile_tables import cdf_table
from elicitor.analysis.survival.curves import Curves, Group
from elicitor.analysis.survival.data import Survival, numbers_of, require_survival
from elicitor.analysis.survival.fits import akaike_weights
from elicitor.analysis.survival.grid import Grid, grid_of, level_of
from elicitor.analysis.survival.lattice import (
    POINTS,
    at_points,
    difference,
    even_quantiles,
    lattice,
    prior_of,
    quantiles_of,
)
from elicitor.analysis.survival.life_table import LifeTable
from elicitor.analysis.survival.models import AVERAGE, MODELS, model_key
from elicitor.distributions import Bounds, Floats, PointMass, Prior
from elicitor.distributions.prior import require_prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers.stated import truncate
from elicitor.fitting.result import Fit
from elicitor.numerals import checked, exact

Reading = Literal["seen", "prior", "factor"]
READINGS: dict[Reading, str] = {
    "seen": "The expert has seen the data",
    "prior": "The judgement as a prior",
    "factor": "An extra factor, as in expertsurv",
}
MOST_JUDGED, MOST_DRAWS = 5, 10_000
#: Enough curves for a band that follows a drag, and for one at rest.
SKETCH, DRAWING = 377, 4181
#: Below this conflict p, a model cannot pass through both the data and the judgement.
CONFLICT = 0.05
#: A judgement with less than this outside 0 to 1, such as a narrow Normal, is truncated.
_NEGLIGIBLE_OUTSIDE = 0.001
_FAR_CHANCES = (1e-7, 1e-5, 1e-4, 1 - 1e-4, 1 - 1e-5, 1 - 1e-7)
_FEWEST_EFFECTIVE = 100


class Judged(NamedTuple):
    time: float
    #: For survival; at a later time, for the share of those alive at the judged time before.
    prior: Prior


@dataclass(frozen=True)
class Extrapolation:
    """What `extrapolate` gives."""

    data: Survival
    model: str
    judged: tuple[Judged, ...]
    reading: Reading = "seen"
    life_table: LifeTable | None = None
    _made: dict[int, Curves] = field(default_factory=dict, init=False, compare=False, repr=False)

    def at(self, time: float) -> Prior:
        """The prior for survival at `time`."""
        time = _time(time, "The time", zero=True)
        if not time:
            return PointMass(1)
        exactly = self.reading == "seen" and self.judged and time == self.judged[0].time
        if exactly and not (self.life_table and self.curves().overruled):
            return self.judged[0].prior
        curves = self.curves()
        hazard = curves.cumulative_hazard(np.array([time]))[:, 0]
        return prior_of(np.exp(-hazard), curves.weights, 0, 1)

    def mean_survival(self, horizon: float | None = None) -> Prior:
        """The prior for the mean time alive up to `horizon`.

        By default that is 100 times the last judged time, if almost no curve lasts so long.
        """
        return self._restricted(0, horizon)

    def median_survival(self, horizon: float | None = None) -> Prior:
        """The prior for the time by which half have died, or `horizon` if that comes first."""
        return self._restricted(1, horizon)

    def minus(self, other: "Extrapolation") -> "Contrast":
        """The differences from an `other`, independent arm."""
        if not isinstance(other, Extrapolation):
            raise ElicitorError("Subtract another arm’s curve, from el.extrapolate.")
        return Contrast(self, other)

    def band(self, times: ArrayLike, count: int = POINTS) -> Floats:
        """Rows of the 2.5%, 50% and 97.5% points of survival at `times`, from `count` curves."""
        curves = self.curves(count)
        return quantiles_of(curves.survival(_times(times)), curves.weights, (0.025, 0.5, 0.975))

    def draws(self, times: ArrayLike, count: int = 1000, seed: int = 0) -> Floats:
        """A row of survival at `times` for each of `count` equally likely curves.

        `seed` only sets their order. Give each arm its own, so that their rows are independent.
        """
        if not (isinstance(count, int | np.integer) and 10 <= count <= MOST_DRAWS):
            raise ElicitorError(f"Draw from 10 to {MOST_DRAWS:,} curves, not {count!r:.20}.")
        curves, rows = self.curves(count), np.arange(count)
        if curves.weights is not None:
            rows = curves.weights.cumsum().searchsorted(lattice(count)[0])
        return np.asarray(
            curves.survival(_times(times))[np.random.default_rng(seed).permutation(rows)]
        )

    @property
    def parameter_means(self) -> dict[str, float]:
        """The posterior means of one model's parameters that have them, named as in flexsurv."""
        if self.model == AVERAGE:
            raise ElicitorError("An average over models has no parameters. Name one model.")
        curves = self.curves()
        ((model, _, at),) = curves.groups
        # A scale or a rate is the exponential of a location whose tails can be too heavy.
        named = model.named(at, self.data.follow_up)
        kept = [name for name in named if name != "scale" and (name != "rate" or model.size == 1)]
        return {name: float(np.average(named[name], weights=curves.weights)) for name in kept}

    def weights(self, count: int = POINTS) -> dict[str, float]:
        """Each model's share of the curves, given the data and the judgements."""
        curves = self.curves(count)
        each = np.full(curves.count, 1 / curves.count) if curves.weights is None else curves.weights
        shares = {group.model.key: float(each[group.rows].sum()) for group in curves.groups}
        return {key: shares.get(key, 0.0) for key in self._prior_weights}

    @cached_property
    def conflicts(self) -> dict[str, float]:
        """By model: twice the smaller chance that it puts survival above or below the expert."""
        return {key: _two_sided(chance) for key, chance in self._above_expert.items()}

    @property
    def conflict(self) -> float:
        """The conflict p of a judged curve as a whole: each model has its weight from the data."""
        return _two_sided(
            sum(self._prior_weights[key] * p for key, p in self._above_expert.items())
        )

    @property
    def later_conflicts(self) -> dict[float, float]:
        """The conflict p at each later judged time, if those judgements are extra factors."""
        if self.reading != "factor" or not self.judged[1:]:
            return {}
        shares = self._own_shares(self.curves())
        return {each.time: _two_sided(float(each.prior.cdf(own).mean())) for each, own in shares}

    def curves(self, count: int = POINTS) -> Curves:
        """About `count` curves, spread evenly over the posterior."""
        if self.reading == "factor" and self.judged[1:]:
            count = POINTS
        if count not in self._made:
            curves = self._draw(count)
            self._made[count] = self._weighed(curves) if self.reading == "factor" else curves
        return self._made[count]

    def grid(self, key: str, *, vague: bool | None = None) -> Grid:
        """The posterior of one model, about the first judged time."""
        time = self.judged[0].time if self.judged else self.data.follow_up
        usual = not (self.judged and self.reading == "prior")
        return grid_of(self.data, key, time, usual if vague is None else vague)

    @cached_property
    def _prior_weights(self) -> dict[str, float]:
        return akaike_weights(self.data) if self.model == AVERAGE else {self.model: 1.0}

    @cached_property
    def _above_expert(self) -> dict[str, float]:
        if not self.judged:
            return {}
        levels = self._experts_levels(SKETCH)
        grids = {key: self.grid(key, vague=True) for key in self._prior_weights}
        return {key: float(grid.chance_below(levels).mean()) for key, grid in grids.items()}

    def _experts_levels(self, count: int) -> Floats:
        return level_of(even_quantiles(self.judged[0].prior, count))

    def _log_densities(self, levels: Floats) -> Floats:
        """A row for each model. With the data alone, each integrates to its Akaike weight."""
        if self.model != AVERAGE:
            return self.grid(self.model).log_density(levels)[None]
        return np.array(
            [
                self.grid(key).log_density(levels)
                + (np.log(weight + 1e-300) - self.grid(key, vague=True).log_evidence)
                for key, weight in self._prior_weights.items()
            ]
        )

    def _levels(self, count: int) -> Floats:
        """Evenly spaced quantiles of the level at the first judged time."""
        if self.judged and self.reading == "seen":
            return self._experts_levels(count)
        edges = np.unique([self.grid(key).edges for key in self._prior_weights])
        if self.judged:
            starts, stops, masses = _cells(self.judged[0].prior, edges)
        else:
            starts, stops, masses = edges[:-1], edges[1:], np.diff(edges)
        middles = (starts + stops) / 2
        logs = np.logaddexp.reduce(self._log_densities(middles)) + np.log(masses)
        if self.judged and self.reading == "factor":
            # Near 0, one cell spans many powers of ten in survival, so its middle cannot stand in.
            logs -= _log_survival_per_level(starts, stops)
        elif self.judged:
            logs -= _log_survival_per_level(middles, middles)
        weights = scipy.special.softmax(logs)
        totals, chances = weights.cumsum(), 1 - lattice(count)[0]
        cell = totals.searchsorted(chances)
        return np.asarray(
            stops[cell] - (totals[cell] - chances) / weights[cell] * (stops - starts)[cell]
        )

    def _draw(self, count: int) -> Curves:
        _, for_shape, for_model, for_q, *for_shares = lattice(count)
        levels, chosen = self._levels(count), np.zeros(count, dtype=int)
        if self.model == AVERAGE:
            totals = scipy.special.softmax(self._log_densities(levels), axis=0).cumsum(axis=0)
            chosen = (totals[:-1] < for_model).sum(axis=0)
        groups = []
        for index, key in enumerate(self._prior_weights):
            if (rows := np.flatnonzero(chosen == index)).size:
                with np.errstate(all="ignore"):
                    at = self.grid(key).parameters(levels[rows], for_shape[rows], for_q[rows])
                groups.append(Group(MODELS[key], rows, at))
        later = () if self.reading == "factor" else self.judged[1:]
        shares = [at_points(each.prior, row) for each, row in zip(later, for_shares, strict=False)]
        times = tuple(each.time for each in self.judged)
        return Curves(self.data, groups, count, times, shares, self.life_table)

    def _own_shares(self, curves: Curves) -> list[tuple[Judged, Floats]]:
        """For each later judgement, the share that each curve's model gives."""
        shares = np.exp(-np.diff(curves.parametric(np.array(curves.judged)))).T
        return list(zip(self.judged[1:], shares.clip(1e-300, 1 - 1e-16), strict=True))

    def _weighed(self, curves: Curves) -> Curves:
        """With each later judgement as a further factor."""
        if not self.judged[1:]:
            return curves
        logs = np.sum([each.prior.logpdf(own) for each, own in self._own_shares(curves)], axis=0)
        weights = scipy.special.softmax(logs) if np.isfinite(logs.max()) else np.ones(1)
        if weights @ weights > 1 / _FEWEST_EFFECTIVE:
            raise ElicitorError(
                "With each judgement as an extra factor, almost no curve of this model passes "
                "through the data and them all. Try another model, or another reading."
            )
        return replace(curves, weights=weights)

    def _restricted(self, which: int, horizon: float | None) -> Prior:
        curves = self.curves()
        end = curves.lifetime if horizon is None else _time(horizon, "The horizon")
        values = _restricted(curves, end)[which]
        if horizon is None:
            # What is still to come at the end must be a negligible part of the whole.
            left = values >= end if which else curves.survival(np.array([end]))[:, 0]
            beyond, whole = np.average([end * left, values], axis=1, weights=curves.weights)
            if beyond > 0.005 * whole:
                raise ElicitorError(
                    f"Some of these curves last so long that {('mean', 'median')[which]} survival "
                    "may have no finite value. Give a horizon, or a life table."
                )
        return prior_of(values, curves.weights, 0, end)


class Contrast(NamedTuple):
    """One arm minus another. Its methods are as for one curve, and each gives a prior."""

    first: Extrapolation
    second: Extrapolation

    def at(self, time: float) -> Prior:
        return difference(*(arm.at(time) for arm in self))

    def mean_survival(self, horizon: float | None = None) -> Prior:
        return difference(*(arm.mean_survival(horizon) for arm in self))

    def median_survival(self, horizon: float | None = None) -> Prior:
        return difference(*(arm.median_survival(horizon) for arm in self))


def extrapolate(
    data: Survival,
    model: str = AVERAGE,
    judgements: Mapping[float, Prior | Fit] | None = None,
    reading: Reading = "seen",
    *,
    life_table: LifeTable | None = None,
) -> Extrapolation:
    """The survival curve of one arm, from its `data` and any `judgements` about later times.

    `model` is "exponential", "weibull", "gamma", "gompertz", "log-logistic", "log-normal",
    "generalised-gamma" or "average". `judgements` has a prior on 0 to 1 for each time: at the
    first for survival, and at a later one for the share of those alive at the time before.

    With the `reading` "seen", the expert knows the data, so survival at a judged time is exactly
    their distribution. With "prior" the data update it, and with "factor" it multiplies the
    posterior, as in expertsurv. A `life_table` sets a floor on the hazard after the follow-up.

    The result's `at`, `mean_survival` and `median_survival` each give a prior.

    >>> data = el.Survival([2, 3, 5, 8, 9, 12, 12, 12], [1, 1, 1, 0, 1, 0, 0, 0])
    >>> curve = el.extrapolate(data, "weibull", {36: el.Beta(10, 40)})
    >>> curve.at(36)
    Beta(alpha=10.0, beta=40.0)
    >>> round(curve.mean_survival(horizon=60).mean)
    19
    """
    require_survival(data)
    check_reading(reading)
    if not isinstance(life_table, LifeTable | None):
        raise ElicitorError("`life_table` must be an el.LifeTable.")
    if not isinstance(judgements, Mapping | None):
        raise ElicitorError("Give the judgements by their times, as in {300: el.Beta(10, 40)}.")
    pairs = (_judged(*each) for each in (judgements or {}).items())
    judged = tuple(sorted(pairs, key=lambda each: each.time))
    check_judged_times(data, [each.time for each in judged])
    if reading == "factor" and any(each.prior.atoms for each in judged[1:]):
        raise ElicitorError(
            "A point mass at a later time has no density to be an extra factor. "
            "Use another reading."
        )
    return Extrapolation(data, model_key(model), judged, reading, life_table)


def check_reading(reading: object) -> None:
    if reading not in tuple(READINGS):
        raise ElicitorError(f"There is no reading {reading!r:.40}. Use {', '.join(READINGS)}.")


def check_judged_times(data: Survival, times: list[float]) -> None:
    if len(times) > MOST_JUDGED:
        raise ElicitorError(f"An arm is judged at up to {MOST_JUDGED} times. Leave some out.")
    if times and times[0] <= data.follow_up:
        raise ElicitorError(
            f"The judged time {exact(times[0])} is inside the follow-up, which runs to "
            f"{exact(data.follow_up)}, so the data already speak for it. Choose a later time."
        )
    if times and not times[-1] <= 10_000 * data.follow_up:
        raise ElicitorError("A judged time is over 10,000 times the follow-up. Check its units.")
    if any(later <= earlier for earlier, later in pairwise(times)):
        raise ElicitorError("Each judged time must be later than the last. Choose a later time.")


def _judged(time: float, given: Prior | Fit) -> Judged:
    time = checked(time, "A judged time")
    prior = given.prior if isinstance(given, Fit) else require_prior(given, "A judgement")
    if prior.proper and not prior.atoms and prior.cdf(0) + prior.sf(1) < _NEGLIGIBLE_OUTSIDE:
        inside = prior.support[0] >= 0 and prior.support[1] <= 1
        prior = prior if inside else truncate(prior, Bounds(0, 1))[0]
    if not (prior.proper and 0 <= prior.support[0] <= prior.support[1] <= 1):
        raise ElicitorError(
            f"The judgement at {exact(time)} must be a proper prior within 0 to 1. Write 20% as "
            "0.2, and truncate a prior that runs beyond."
        )
    return Judged(time, prior)


def _cells(prior: Prior, edges: Floats) -> tuple[Floats, Floats, Floats]:
    """The starts, stops and probabilities of narrow cells of the level, and of point masses."""
    points = np.r_[np.exp(-np.exp(edges)), even_quantiles(prior, SKETCH), prior.ppf(_FAR_CHANCES)]
    values, below, own = (each[::-1] for each in cdf_table(prior, np.append(points, prior.support)))
    above = prior.sf(values) + own
    masses = np.where(below[1:] > 0.5, np.diff(above), -np.diff(below))
    # Beside a point mass, what is left of a difference may be only rounding.
    levels, held = level_of(values), masses > (1e-15 if prior.atoms else 0)
    return levels[:-1][held], levels[1:][held], masses[held]


_restricted = lru_cache(maxsize=8)(Curves.restricted)


def _log_survival_per_level(starts: Floats, stops: Floats) -> Floats:
    """The log of how fast survival falls across each cell, which may have no width."""
    exprel, hazards = scipy.special.exprel, np.exp(starts)
    shape = exprel(stops - starts) * exprel(hazards - np.exp(stops))
    return np.asarray(starts - hazards + np.log(shape))


def _two_sided(chance: float) -> float:
    return max(2 * min(chance, 1 - chance), 0.0)


def _time(value: float, name: str, zero: bool = False) -> float:
    time = checked(value, name)
    if not (1e-12 <= time <= 1e20 or (zero and time == 0)):
        least = "0 or more" if zero else "above 0"
        raise ElicitorError(f"{name} must be {least}, in the data’s units, but is {exact(time)}.")
    return time


def _times(values: ArrayLike) -> Floats:
    times = numbers_of(np.atleast_1d(values), "times")
    if not ((times >= 0) & np.isfinite(times)).all():
        raise ElicitorError("Every time must be a number, and 0 or more.")
    return times

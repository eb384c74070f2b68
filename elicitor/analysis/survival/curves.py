"""A set of whole survival curves that stands for a posterior, and each curve's summaries."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from elicitor.analysis.survival.data import Survival
from elicitor.analysis.survival.life_table import LifeTable
from elicitor.analysis.survival.models import Model, Parameters
from elicitor.distributions import Floats
from elicitor.distributions.inversion import Rows
from elicitor.distributions.panels import gauss_legendre

#: How many times the last judged time, or the follow-up, stands for a lifetime.
LIFETIME = 100
_ENDLESS = 1e250
#: The most that one time exceeds the last: between panels of an integral, and under a life table.
_PANEL, _MESH = 1.5, 1.05
_ORDER = 4


class Group(NamedTuple):
    """The curves that follow one model."""

    model: Model
    rows: Rows
    at: Parameters


@dataclass(frozen=True, eq=False)
class Curves:
    data: Survival
    groups: list[Group]
    count: int
    judged: tuple[float, ...]
    #: For each judged time after the first, every curve's share of those alive at the one before.
    shares: list[Floats]
    life_table: LifeTable | None
    #: None where they are equal.
    weights: Floats | None = None

    @property
    def lifetime(self) -> float:
        return LIFETIME * max((self.data.follow_up, *self.judged))

    def survival(self, times: Floats) -> Floats:
        """A row for each curve, and a column for each time."""
        return np.exp(-self.cumulative_hazard(times))

    def cumulative_hazard(self, times: Floats) -> Floats:
        if not self.life_table:
            return self._with_shares(times)
        (mesh, totals, _), later = self._floored, times > self.data.follow_up
        hazard, cell = np.empty((self.count, times.size)), mesh[:-1].searchsorted(times[later]) - 1
        hazard[:, ~later] = self.parametric(times[~later])
        share = (times[later] - mesh[cell]) / np.diff(mesh)[cell]
        hazard[:, later] = totals[:, cell] + share * (totals[:, cell + 1] - totals[:, cell])
        return hazard

    def parametric(self, times: Floats) -> Floats:
        """The models' own cumulative hazards."""
        hazard = np.empty((self.count, times.size))
        with np.errstate(all="ignore"):
            logs = np.log(times / self.data.follow_up)
            for model, rows, at in self.groups:
                columns = Parameters(*(np.asarray(each)[..., None] for each in at))
                hazard[rows] = model.cumulative_hazard(logs, columns)
        hazard[:, times == 0] = 0
        return np.fmin(hazard, _ENDLESS)

    @property
    def overruled(self) -> float:
        """The chance that the life table allows less survival than was judged."""
        return float(np.average(self._floored[2], weights=self.weights)) if self.life_table else 0

    def _with_shares(self, times: Floats) -> Floats:
        """After the first judged time, a model's hazard is scaled so as to meet each share."""
        if not self.shares:
            return self.parametric(times)
        own, knots = np.split(self.parametric(np.append(times, self.judged)), [times.size], axis=1)
        hazard = np.minimum(own, knots[:, :1])
        for index, (start, stop) in enumerate(pairwise(self.judged)):
            before, after = knots[:, index, None], knots[:, index + 1, None]
            # Where a model's hazard has vanished or overflowed, a constant one stands in.
            usable = (after - before > 1e-9 * after) & (after < _ENDLESS)
            rise = (own - before) / np.where(usable, after - before, 1)
            progress = np.where(usable, rise, (times - start) / (stop - start))
            most = _ENDLESS if stop == self.judged[-1] else 1
            hazard -= progress.clip(0, most) * np.log(self.shares[index].clip(1e-300))[:, None]
        return hazard

    @cached_property
    def _floored(self) -> tuple[Floats, Floats, Floats]:
        """Times from the end of the follow-up, the cumulative hazards, and which are overruled.

        Up to each judged time, any hazard above the floor shrinks to keep survival there as it was.
        """
        assert self.life_table
        start, changes = self.data.follow_up, self.life_table.changes
        changes = changes[(changes > start) & (changes < self.lifetime)]
        mesh = np.unique([*_spaced(start, self.lifetime, _MESH), *changes, *self.judged])
        totals = self._with_shares(mesh)
        steps, floor = np.diff(totals), np.diff(self.life_table.cumulative_hazard(mesh))
        excess, overruled = (steps - floor).clip(0), np.zeros(self.count)
        for first, last in pairwise(mesh.searchsorted([start, *self.judged])):
            room = (steps - floor)[:, first:last].sum(axis=1)
            kept = room.clip(0) / excess[:, first:last].sum(axis=1).clip(1e-300)
            excess[:, first:last] *= kept[:, None]
            overruled[room < 0] = 1
        totals[:, 1:] = totals[:, :1] + (floor + excess).cumsum(axis=1)
        return mesh, totals, overruled

    def restricted(self, horizon: float) -> tuple[Floats, Floats]:
        """Each curve's mean and median survival, counting no time beyond `horizon`."""
        times, events, _ = self.data.tally
        first = min(times[events.cumsum().searchsorted(self.data.event_count / 2)], horizon) / 25
        corners = [time for time in (self.data.follow_up, *self.judged) if time < horizon]
        edges = np.unique([0, *_spaced(first, horizon, _PANEL), *corners])
        points, lengths = gauss_legendre(edges, _ORDER)
        at = np.append(points, horizon)
        hazard = self.cumulative_hazard(at)
        means = np.exp(-hazard[:, :-1]) @ lengths
        # The log of the cumulative hazard is nearly straight against the log of time.
        alive = (hazard < math.log(2)).sum(axis=1)
        cell = (alive - 1).clip(0, at.size - 2)[:, None] + [0, 1]
        low, high = np.log(np.take_along_axis(hazard, cell, axis=1).clip(1e-300) / math.log(2)).T
        before, after = at[cell].T
        share = (-low / (high - low).clip(1e-12)).clip(-500, 1)
        return means, np.where(alive == at.size, horizon, before * (after / before) ** share)


def _spaced(start: float, stop: float, ratio: float) -> Floats:
    return np.geomspace(start, stop, math.ceil(math.log(stop / start, ratio)) + 1)

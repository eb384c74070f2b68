"""The power of the test of two proportions, summed over every pair of outcomes."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from elicitor.analysis.trials.score_test import ScoreTest
from elicitor.distributions import Floats
from elicitor.likelihoods import Binomial

#: Where an arm expects more of the rarer outcome than this, the Normal approximation serves.
SMALL = 100
#: Twice `SMALL`, which is the most that one arm then expects, and seven sds more.
_MOST_COUNT = 300
#: The table's step, in standard errors.
_STEP = 0.2

#: Patients on treatment, then on control.
Sizes = tuple[int, int]


def is_small(treated: Floats, control: Floats, sizes: Sizes) -> NDArray[np.bool_]:
    """Which pairs of rates give few enough events, or few enough without, to be summed."""
    events = treated * sizes[0] + control * sizes[1]
    return np.minimum(events, sum(sizes) - events) <= 2 * SMALL


def exact_power(treated: Floats, control: Floats, sizes: Sizes, test: ScoreTest) -> Floats:
    """The chance that `test` is significant, for each pair of rates that `is_small`."""
    if max(sizes) <= 2 * SMALL:
        # One table then holds every pair of rates.
        return _Sum(sizes, test, True).powers(treated, control)
    powers = np.empty_like(treated)
    rare = treated * sizes[0] + control * sizes[1] <= sum(sizes) / 2
    powers[rare] = _Sum(sizes, test, True).powers(treated[rare], control[rare])
    powers[~rare] = _Sum(sizes, test, False).powers(1 - treated[~rare], 1 - control[~rare])
    return powers


class _Sum(NamedTuple):
    """Counts the rarer outcome, which is either the events or the patients without one."""

    sizes: Sizes
    test: ScoreTest
    of_events: bool

    def powers(self, treated: Floats, control: Floats) -> Floats:
        if treated.size <= 1:
            return self.grid(treated, control).ravel() if treated.size else treated
        scores = _score_table(self)
        places = [
            np.arcsin(np.sqrt(rates)) * ((count - 1) / _widest_angle(size))
            for rates, size, count in zip((treated, control), self.sizes, scores.shape, strict=True)
        ]
        between = scipy.ndimage.map_coordinates(scores, places, float, order=1, mode="nearest")
        return np.asarray(scipy.special.ndtr(between))

    def grid(self, treated: Floats, control: Floats) -> Floats:
        """The power for each treated rate against each control rate."""
        (m, n), significant = self.sizes, _significant(self)
        return np.asarray(_binomial(m, treated) @ significant @ _binomial(n, control).T)


def _counts(size: int) -> Floats:
    return np.arange(min(size, _MOST_COUNT) + 1.0)


@lru_cache(maxsize=256)
def _significant(total: _Sum) -> NDArray[np.bool_]:
    """For each treated count against each control count."""
    (m, n), (x, y) = total.sizes, map(_counts, total.sizes)
    seen = (x[:, None] / m, y / n) if total.of_events else (1 - x[:, None] / m, 1 - y / n)
    score, critical, _ = total.test.terms(seen[0], seen[1], m / n)
    return score * math.sqrt(n) > critical


@lru_cache(maxsize=512)
def _score_table(total: _Sum) -> NDArray[np.float32]:
    """The power's Normal score is nearly straight in the arcsine of each rate's root."""
    powers = total.grid(*map(_table_rates, total.sizes)).clip(1e-9, 1 - 1e-9)
    return np.asarray(scipy.special.ndtri(powers), np.float32)


def _table_rates(size: int) -> Floats:
    angle = _widest_angle(size)
    count = max(math.ceil(2 * math.sqrt(size) * angle / _STEP), 100)
    return np.sin(np.linspace(0, angle, count)) ** 2


def _widest_angle(size: int) -> float:
    return math.asin(math.sqrt(min(2 * SMALL / size, 1)))


def _binomial(size: int, rates: Floats) -> Floats:
    """A row of probabilities for each rate."""
    rates = rates[:, None].clip(1e-300, 1 - 1e-16)
    return np.exp(Binomial.planned(size).result_logpdf(_counts(size), rates))

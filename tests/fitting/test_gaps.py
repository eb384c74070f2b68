"""Where the probability goes on each side of a range that was given none, or hardly any."""

import numpy as np
import pytest
from pytest import approx

import elicitor as el

BOUNDS = [(None, None), (0, None), (None, 100), (0, 100)]
TENTHS = tuple(range(0, 101, 10))


@pytest.mark.parametrize("bounds", BOUNDS)
@pytest.mark.parametrize(
    "chips", [(0, 1, 6, 2, 0, 0, 0, 7, 0, 0), (0, 0, 4, 0, 0, 4, 0, 0, 4, 0)], ids=["one", "three"]
)
def test_a_lone_pile_is_centred_in_its_bin(chips, bounds):
    prior = el.fit(el.Roulette(TENTHS, chips), *bounds).prior
    pile = max(np.flatnonzero(chips))
    median = prior.ppf(1 - chips[pile] / sum(chips) / 2)
    assert median == approx(10 * pile + 5, abs=0.5)


@pytest.mark.parametrize(
    "chips", [(6, 0, 0, 2, 5, 5, 2, 0, 0, 0), (19, 0, 1, 0, 0, 0, 0, 0, 0, 0), (4, 0, 3) + (0,) * 7]
)
def test_a_pile_against_a_bound_is_no_spike_on_it(chips):
    half = chips[0] / sum(chips) / 2
    assert 3 < el.fit(el.Roulette(TENTHS, chips), 0, 100).prior.ppf(half) < 7
    assert 93 < el.fit(el.Roulette(TENTHS, chips[::-1]), 0, 100).prior.ppf(1 - half) < 97


@pytest.mark.parametrize("bounds", BOUNDS)
@pytest.mark.parametrize("gap", [0, 0.01, 0.03])
@pytest.mark.parametrize("side", [1, -1], ids=["lower", "upper"])
def test_an_open_range_beyond_a_gap_stays_near(side, gap, bounds):
    edges, shares = (None, 20, 40, 60, None), (0.3, gap, 0.4 - gap, 0.3)[::side]
    ranges = tuple(map(el.Range, edges, edges[1:], shares))
    fit = el.fit(el.Probabilities(ranges), *bounds)
    assert fit.worst_miss <= 0.02
    low, high = fit.prior.ppf([0.15, 0.85])
    assert (2 if bounds[0] == 0 else -40) < low < 18
    assert 62 < high < (98 if bounds[1] else 150)

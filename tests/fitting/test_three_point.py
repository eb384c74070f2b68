import pytest
from pytest import approx
from scipy import stats

import elicitor as el


def test_it_is_a_pert():
    prior = el.fit(el.ThreePoint(2, 5, 14), lower=0).prior
    assert prior.mean == approx(6)
    assert prior.cdf([3, 5, 9]) == approx(stats.beta.cdf([3, 5, 9], 2, 4, 2, 12))


def test_the_likeliest_may_be_an_end_and_all_three_may_tie():
    assert el.fit(el.ThreePoint(0, 0, 6), lower=0).prior.mean == approx(1)
    assert el.fit(el.ThreePoint(1, 1, 1), 0, 1).prior == el.PointMass(1)


def test_another_family_follows_the_pert():
    fit = el.fit(el.ThreePoint(2, 5, 14), lower=0, family="gamma")
    assert fit.family == "gamma" and fit.prior.mean == approx(6, abs=0.1)


def test_a_triangular_takes_the_three_points_as_they_are():
    prior = el.fit(el.ThreePoint(30, 40, 55), 0, 100, family="triangular").prior
    assert prior.cdf([31, 40, 54]) == approx(stats.triang.cdf([31, 40, 54], 0.4, 30, 25))


def test_the_points_must_be_in_order():
    with pytest.raises(el.ElicitorError, match=r"\(14\) must not be below the most likely"):
        el.fit(el.ThreePoint(2, 15, 14))

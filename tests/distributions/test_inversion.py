import numpy as np
import pytest

import elicitor as el
from elicitor.distributions.inversion import newton

CHANCES = np.array([1e-12, 0.01, 0.3, 0.7, 0.99])


@pytest.mark.parametrize(
    "components",
    [
        (el.Beta(2, 30), el.Beta(0.3, 2)),
        (el.Normal(-5, 1), el.Normal(5e6, 1e5)),
        (el.Gamma(0.05, 1), el.Gamma(50, 1e-6)),
    ],
)
def test_a_mixtures_quantiles_invert_its_cdf(components):
    mixture = el.Mixture(components, [0.4, 0.6])
    np.testing.assert_allclose(mixture.cdf(mixture.ppf(CHANCES)), CHANCES, rtol=1e-9)
    np.testing.assert_allclose(mixture.sf(mixture.isf(CHANCES[1:])), CHANCES[1:], rtol=1e-9)
    assert tuple(mixture.ppf([0, 1])) == mixture.support


def test_a_quantile_is_the_least_value_that_reaches_its_probability():
    mixture = el.Mixture([el.Uniform(0, 1), el.PointMass(2), el.Uniform(3, 4)], [0.25, 0.25, 0.5])
    assert mixture.ppf([0.25, 0.26, 0.5, 0.75]) == pytest.approx([1, 2, 2, 3.5])


def test_newton_finds_roots_from_which_its_own_steps_would_fly_away():
    roots = np.array([0.3, -7.0, 2.0])

    def excess(x, rows):
        return np.arctan(x - roots[rows]), 1 / (1 + (x - roots[rows]) ** 2)

    found = newton(excess, np.array([9.0, 5.0, np.inf]), np.full(3, -10), np.full(3, 10), 1e-8)
    assert found == pytest.approx([0.3, -7, np.inf], abs=1e-13)


def test_a_quantile_average_stays_level_across_a_gap():
    gapped = el.Mixture([el.Uniform(0, 1), el.Uniform(3, 4)], [0.5, 0.5])
    average = el.pool([gapped, el.Normal(0, 1)], method="quantile")
    assert average.cdf([0.6, 1.0, 1.4]) == pytest.approx(0.5, abs=1e-9)
    assert average.pdf([0.6, 1.0, 1.4]).tolist() == [0, 0, 0]


def test_a_quantile_average_with_a_gap_is_updated_as_its_quantiles_are():
    gapped = el.Histogram([0, 0.2, 0.5, 1], [0.5, 0, 0.5])
    average = el.pool([gapped, el.Beta(2, 2)], method="quantile")
    values = average.ppf((np.arange(4000) + 0.5) / 4000)
    expected = np.average(values, weights=values**3 * (1 - values) ** 7)
    assert el.update(average, el.Binomial(3, 10)).mean == pytest.approx(expected, abs=1e-4)

"""Quantile averages with gaps and valleys, against sums over the experts' own quantiles."""

import numpy as np
import pytest
from scipy import stats

import elicitor as el
from tests.fitting.delft import read_rows

MIDDLES = (np.arange(4000) + 0.5) / 4000
GAPPED = {
    "empty bins": [
        el.Histogram([0, 0.2, 0.5, 0.7, 1], [0.3, 0, 0.5, 0.2]),
        el.Histogram([0, 0.3, 0.4, 0.9], [0.55, 0, 0.45]),
    ],
    "separate humps": [
        el.Mixture([el.Beta(20, 200), el.Beta(200, 20)], [0.3, 0.7]),
        el.Mixture([el.Beta(30, 200), el.Beta(300, 60)], [0.6, 0.4]),
    ],
    "one valley in both": [
        el.Mixture([el.Normal(0, 1), el.Normal(30, 1)], [0.5, 0.5]),
        el.Mixture([el.Normal(1, 1), el.Normal(50, 2)], [0.5, 0.5]),
    ],
}


def average(priors):
    return el.QuantileAverage(priors, [1 / len(priors)] * len(priors))


def check_consequences(priors, tolerance):
    pool, x = average(priors), np.mean([prior.ppf(MIDDLES) for prior in priors], axis=0)
    sd, results = (x[3000] - x[1000]) / 3, x[200::400]
    predicted = el.predict(pool, "normal", sigma=sd).cdf(results)
    assert predicted == pytest.approx(
        stats.norm.cdf(results[:, None], x, sd).mean(1), abs=tolerance
    )
    weights = stats.norm.pdf(x, x[1600], sd)
    posterior = el.update(pool, el.NormalData(mean=x[1600], sd=sd))
    assert posterior.mean == pytest.approx(np.average(x, weights=weights), abs=tolerance * sd)
    assert pool.cdf(x[::97]) == pytest.approx(MIDDLES[::97], abs=1e-9)
    assert pool.ppf(MIDDLES[::97]) == pytest.approx(x[::97], rel=1e-9)
    return pool, x


@pytest.mark.parametrize("priors", GAPPED.values(), ids=GAPPED)
def test_a_gap_spoils_no_prediction_posterior_or_sd(priors):
    pool, x = check_consequences(priors, 1e-5)
    assert pool.sd == pytest.approx(x.std(), rel=1e-5)


def test_pools_of_real_default_priors(shared_data):
    rows = read_rows(shared_data)
    for quantity in ("eBBP_q11", "CWD_q12"):
        priors = [row.fit().prior for row in rows if row.name[0] == quantity][:4]
        assert any(isinstance(prior, el.Mixture) for prior in priors)
        check_consequences(priors, 2e-4)


def test_the_density_is_right_in_a_valley_too_deep_for_probabilities_to_tell():
    pool = average([el.Mixture([el.Normal(0, 1), el.Normal(40, 1)], [0.5, 0.5]), el.Normal(0, 1)])
    # The second expert stands at the median while the first crosses, at twice the pool's value.
    x = np.array([4.0, 6, 9, 10, 13])
    expected = np.logaddexp(stats.norm.logpdf(2 * x), stats.norm.logpdf(2 * x, 40))
    assert pool.logpdf(x) == pytest.approx(expected, abs=1e-6)
    # So it is N(0, 0.5) there, and data in the valley pull it in as they would pull that.
    assert el.update(pool, el.NormalData(mean=8, sd=0.25)).mean == pytest.approx(6.4, abs=1e-6)


def test_an_empty_bin_stays_empty():
    pool = average(GAPPED["empty bins"])
    start = (0.2 + 0.3 * 0.3 / 0.55) / 2
    inside = start + np.array([1e-6, 0.07, 0.15 - 1e-6])
    assert pool.cdf(inside) == pytest.approx(0.3) and not pool.pdf(inside).any()

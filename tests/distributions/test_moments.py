"""A moment is finite exactly where it exists, and then right. The values are closed forms."""

import math

import numpy as np
import pytest
from scipy import special, stats

import elicitor as el
from elicitor.distributions.tails import measured_tail

INF = math.inf
T = el.Transformed


def of(frozen):
    return tuple(x if math.isfinite(x) else INF for x in (frozen.mean(), frozen.std()))


def raw(first, second):
    return first, math.sqrt(second - first**2) if second < INF else INF


def logit_beta(a, b):
    return special.digamma(a) - special.digamma(b), special.polygamma(1, [a, b]).sum() ** 0.5


def half_t(df):
    mean = 2 * df**0.5 / (df - 1) / special.beta(df / 2, 0.5)
    return raw(mean, df / (df - 2) if df > 2 else INF)


def log_pool(*priors):
    return el.LogPool(priors, [0.5, 0.5])


APART = el.Mixture([el.Normal(-50, 1), el.Normal(50, 1)], [0.3, 0.7])
CASES = {
    "uniform's logit": (el.on_scale(el.Beta(1, 1), "logit"), (0, 1.813799)),
    "flat logit": (T(el.Uniform(0, 1), "logit"), (0, 1.813799)),
    "Jeffreys' logit": (T(el.Beta(0.5, 0.5), "logit"), (0, math.pi)),
    "vague logit": (T(el.Beta(0.01, 0.02), "logit"), logit_beta(0.01, 0.02)),
    "vague log": (
        T(el.Gamma(0.001, 0.001), "log"),
        (special.digamma(0.001) + math.log(1000), special.polygamma(1, 0.001) ** 0.5),
    ),
    "log of a cut Normal": (
        T(el.Truncated(el.Normal(0, 1e12), 0), "log"),
        (math.log(1e12) - (np.euler_gamma + math.log(2)) / 2, math.pi / 8**0.5),
    ),
    "logit of a cut uniform": (T(el.Truncated(el.Uniform(-1, 2), 0, 1), "logit"), (0, 1.813799)),
    "logit undone": (T(el.LogitNormal(1, 100), "logit"), (1, 100)),
    "log undone": (T(el.LogT(1.5, 1, 2), "log"), (1, INF)),
    "odds": (T(el.Beta(3, 2.05), "odds"), of(stats.betaprime(3, 2.05))),
    "odds with no sd": (T(el.Beta(3, 2), "odds"), (3, INF)),
    "odds with no mean": (T(el.Beta(3, 1), "odds"), (INF, INF)),
    "vague exp": (T(el.Normal(0, 10), "exp"), of(stats.lognorm(10))),
    "exp of a slight t": (T(el.StudentT(100, 0, 0.001), "exp"), (INF, INF)),
    "exp of a gamma": (T(el.Gamma(3, 2.5), "exp"), raw((2.5 / 1.5) ** 3, 125)),
    "exp of a wider gamma": (T(el.affine(el.Gamma(3, 4), 0, 2), "exp"), (8, INF)),
    "exp of a Weibull": (T(el.Weibull(0.9, 0.001), "exp"), (INF, INF)),
    "exp of a mirrored gamma": (T(el.affine(el.Gamma(1, 0.5), 0, -1), "exp"), raw(1 / 3, 1 / 5)),
    "reciprocal near 0": (T(el.Truncated(el.Normal(50, 1), 0), "reciprocal"), (INF, INF)),
    "reciprocal of a gamma": (T(el.Gamma(2.01, 3), "reciprocal"), of(stats.invgamma(2.01, 0, 3))),
    "square of a t": (el.on_scale(el.StudentT(4, 0, 1), "square"), (2, INF)),
    "root of a Cauchy": (T(el.HalfCauchy(1), "sqrt"), (2**0.5, INF)),
    "sd of a precision": (T(el.Gamma(1, 1), "precision-to-sd"), (math.pi**0.5, INF)),
    "half t, barely a mean": (el.Truncated(el.StudentT(1.02, 0, 1), 0), half_t(1.02)),
    "half t, barely an sd": (el.Truncated(el.StudentT(2.02, 0, 1), 0), half_t(2.02)),
    "lower half Cauchy": (el.Truncated(el.StudentT(1, 0, 1), None, 0), (-INF, INF)),
    "cut log-t": (el.Truncated(el.LogT(100, 0, 0.01), 1), (INF, INF)),
    "cut wide log-normal": (
        el.Truncated(el.LogNormal(0, 10), 1),
        raw(2 * math.exp(50), 2 * math.exp(200)),
    ),
    "cut mixture": (el.Truncated(APART, -100), (20, 2101**0.5)),
    "log of a histogram": (
        T(el.Histogram([0, 1, 2, 3], [1, 0, 0]), "log"),
        (-1, 1),
    ),
    "log pool of ts": (
        log_pool(el.StudentT(1, 0, 1), el.StudentT(3, 0, 3**-0.5)),
        (0, INF),
    ),
    "log pool, barely an sd": (
        log_pool(el.InverseGamma(1.1, 1), el.InverseGamma(3, 3)),
        of(stats.invgamma(2.05, 0, 2)),
    ),
    "log pool with a light tail": (
        log_pool(el.Normal(0, 1), el.affine(el.Normal(0, 1), 2)),
        (1, 1),
    ),
    "logit of a log pool": (
        T(log_pool(el.Beta(1, 0.2), el.Beta(2, 0.6)), "logit"),
        logit_beta(1.5, 0.4),
    ),
    "quantile average": (
        el.QuantileAverage([el.StudentT(2.05, 0, 1), el.StudentT(2.05, 2, 3)], [0.5, 0.5]),
        of(stats.t(2.05, 1, 2)),
    ),
    "quantile average with no sd": (
        el.QuantileAverage([el.StudentT(2, 0, 1e-9), el.Normal(2, 1)], [0.5, 0.5]),
        (1, INF),
    ),
    "exp of a quantile average": (
        T(el.QuantileAverage([el.Gamma(1, 1), el.Gamma(1, 5)], [0.5, 0.5]), "exp"),
        (2.5, INF),
    ),
    "logit of a posterior": (
        T(el.Posterior(el.Uniform(0, 1), el.Binomial(4, 4)), "logit"),
        logit_beta(5, 1),
    ),
    "odds of a posterior": (T(el.Posterior(el.Uniform(0, 1), el.Binomial(3, 4)), "odds"), (4, INF)),
    "posterior that is a t": (
        el.Posterior(el.Improper("flat"), el.NormalSample.of([1, 2, 6])),
        (3, INF),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_mean_and_sd(name):
    prior, expected = CASES[name]
    assert (prior.mean, prior.sd) == pytest.approx(expected, rel=2e-4, abs=1e-7)


def test_a_logit_is_followed_where_its_probability_rounds_to_1():
    ours, mirror = T(el.Beta(0.02, 0.01), "logit"), stats.beta(0.01, 0.02)
    y = np.array([10, 30, 100, 500])
    gap = special.expit(-y)
    assert ours.sf(y) == pytest.approx(mirror.cdf(gap))
    assert ours.cdf(y) == pytest.approx(mirror.sf(gap))
    assert ours.pdf(y) == pytest.approx(mirror.pdf(gap) * gap * (1 - gap))
    assert ours.isf(mirror.cdf(gap)) == pytest.approx(y)
    assert ours.ppf(mirror.sf(gap)) == pytest.approx(y)


def test_odds_are_followed_there_too():
    ours, oracle = T(el.Beta(2, 0.1), "odds"), stats.betaprime(2, 0.1)
    assert ours.logpdf([1e13, 1e40]) == pytest.approx(oracle.logpdf([1e13, 1e40]))


@pytest.mark.parametrize(
    "prior",
    [
        el.Beta(0.3, 4),
        el.Gamma(2, 3),
        el.Normal(1, 3),
        el.StudentT(2.5, 1, 3),
        el.Weibull(1.5, 3),
        el.SkewNormal(0, 2, 3),
        el.InverseGamma(3, 2),
        el.Uniform(1, 2),
        el.Triangular(0, 0, 1),
        el.NormalGamma(2, 3, 2, 4),
        el.affine(el.InverseGamma(3, 2), 0, -5),
        T(el.Gamma(2, 3), "square"),
    ],
    ids=lambda prior: prior.describe(),
)
def test_declared_tails_are_those_of_the_density(prior):
    for declared, end, outwards in zip(prior.tails, prior.support, (-1, 1), strict=True):
        assert declared == pytest.approx(measured_tail(prior.logpdf, end, outwards), rel=1e-3)


@pytest.mark.parametrize(
    "change",
    [
        lambda p: el.affine(p, 1, -3),
        lambda p: el.Transformed(p, "sqrt"),
        lambda p: el.Truncated(p, 0.1),
    ],
)
def test_nodes_keep_to_the_bins_of_a_changed_histogram(change):
    prior = change(el.Histogram([0, 0.2, 0.5, 1], [0.3, 0, 0.7]))
    values, weights = prior.nodes
    assert weights @ values == pytest.approx(prior.ppf((np.arange(17_000) + 0.5) / 17_000).mean())

import math

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import elicitor as el
from elicitor import Beta, Binomial, Gamma, Mixture, Normal, PointMass, Posterior
from elicitor.distributions.codec import decode_prior

CHANCES = np.array([1e-9, 0.025, 0.5, 0.975])
VALUES = [4.1, 5.3, 6.2, 3.8, 5.9]


def test_stages_of_binomial_data():
    first = el.update(Beta(1, 1), Binomial(successes=22, trials=29))
    assert first == Beta(23, 8)
    assert el.update(first, Binomial(5, 10)) == Beta(28, 13)
    assert el.update(Beta(1, 1), [Binomial(22, 29), Binomial(5, 10)]) == Beta(28, 13)


@pytest.mark.parametrize(
    ("prior", "data", "posterior"),
    [
        (Beta(0.5, 0.5), Binomial(19, 57), Beta(19.5, 38.5)),
        (Beta(2, 2), Binomial(19, 57), Beta(21, 40)),
        (Beta(20, 1), Binomial(19, 57), Beta(39, 39)),
        (Beta(2, 3), Binomial(0, 0), Beta(2, 3)),
        (el.Uniform(0, 1), Binomial(1, 3), Beta(2, 3)),
        (el.affine(Beta(2, 2), 0, 100), Binomial(1, 3), el.affine(Beta(3, 4), 0, 100)),
        (el.Truncated(Beta(2, 2), 0.2), Binomial(1, 3), el.Truncated(Beta(3, 4), 0.2)),
        (el.Exponential(2), el.ExponentialTimes(4, 10), Gamma(5, 12)),
        (Gamma(20, 2000), el.Spread(10, 10), Gamma(25, 2500)),
        (el.Improper("haldane"), Binomial(19, 57), Beta(19, 38)),
        (el.Improper("inverse-root"), el.Poisson(0, 4), Gamma(0.5, 4)),
        (el.Improper("inverse"), el.ExponentialTimes(3, 4), Gamma(3, 4)),
        (el.Improper("inverse"), el.Spread(2, 6), Gamma(3, 12)),
        (el.Improper("inverse"), el.RatioEstimate(1, 0.2), el.LogNormal(0, 0.2)),
        (el.Improper("flat"), el.NormalData(3, 4, 16), Normal(3, 1)),
        (el.Improper("flat", 0), el.NormalData(1, 2), el.Truncated(Normal(1, 2), 0)),
        (el.Improper("flat"), el.NormalSample(3, 2, 5), el.NormalGamma(3, 5, 2, 8)),
    ],
)
def test_conjugate_posteriors_are_exact(prior, data, posterior):
    assert el.update(prior, data) == posterior


def test_a_possibly_biased_coin():
    posterior = el.update(Mixture([PointMass(0.5), Beta(1, 1)], [0.9, 0.1]), Binomial(15, 20))
    assert posterior.components == (PointMass(0.5), Beta(16, 6))
    assert posterior.weights[1] == pytest.approx(0.263539, abs=1e-6)
    assert posterior.mean == pytest.approx(0.559895, abs=1e-6)


@pytest.mark.parametrize(
    ("prior", "data", "weight", "parameters"),
    [
        (
            Mixture([Beta(1, 1), Beta(10, 2)], [0.2, 0.8]), Binomial(8, 20),
            0.761313, [9, 13, 18, 14],
        ),
        (
            Mixture([Gamma(20, 4), Gamma(50, 10)], [0.3, 0.7]), el.Poisson(21, 3),
            0.307013, [41, 7, 71, 13],
        ),
        (
            Mixture([Normal(5, 2), Normal(5, 10)], [0.8, 0.2]), el.NormalData(-3, 2),
            0.264339, [1, 1.414214, -2.692308, 1.961161],
        ),
    ],
)  # fmt: skip
def test_mixtures_match_rbest(prior, data, weight, parameters):
    posterior = el.update(prior, data)
    assert posterior.weights == pytest.approx([weight, 1 - weight], abs=1e-6)
    found = [value for part in posterior.components for value in part.parameters.values()]
    assert found == pytest.approx(parameters, abs=1e-6)


def test_normal_gamma_and_its_t_marginal():
    prior = el.NormalGamma(mean=2, n=3, shape=2, rate=4)
    posterior = el.update(prior, el.NormalSample.of(VALUES))
    expected = {"mean": 3.9125, "n": 8, "shape": 4.5, "rate": 15.064375}
    assert posterior.parameters == pytest.approx(expected)
    marginal = stats.t(9, 3.9125, math.sqrt(15.064375 / 4.5 / 8))
    assert posterior.marginal.df == 9
    assert posterior.ppf(CHANCES) == pytest.approx(marginal.ppf(CHANCES))
    for value in VALUES:
        prior = el.update(prior, el.NormalSample.of([value]))
    assert prior.parameters == pytest.approx(expected)


def test_normal_gamma_components_are_weighed_by_their_joint_predictive_density():
    parts = [el.NormalGamma(2, 3, 2, 4), el.NormalGamma(5, 0.5, 3, 1)]
    densities = [
        stats.multivariate_t(
            np.full(5, part.mean), part.rate / part.shape * (np.eye(5) + 1 / part.n), 2 * part.shape
        ).pdf(VALUES)
        for part in parts
    ]
    posterior = el.update(Mixture(parts, [0.5, 0.5]), el.NormalSample.of(VALUES))
    assert posterior.weights[0] == pytest.approx(densities[0] / sum(densities))


shapes = st.floats(-1, 5).map(lambda power: 10**power)


def assert_same(numerical, exact):
    values = exact.ppf(CHANCES)
    resolved = (values > 1e-100) & (np.abs(values - 1) > 1e-9)
    assert numerical.cdf(values)[resolved] == pytest.approx(CHANCES[resolved], rel=1e-4)
    assert numerical.ppf(CHANCES)[resolved] == pytest.approx(values[resolved], rel=1e-4)
    assert numerical.isf(1e-9) == pytest.approx(exact.isf(1e-9), rel=1e-5)
    assert numerical.mean == pytest.approx(exact.mean(), abs=1e-5 * exact.std())
    assert numerical.sd == pytest.approx(exact.std(), rel=1e-5)


@given(shapes, shapes, st.integers(0, 10**7), st.integers(0, 10**7))
def test_quadrature_matches_the_beta_however_sharp_or_conflicting(a, b, wins, losses):
    numerical = Posterior(Beta(a, b), Binomial(wins, wins + losses))
    assert_same(numerical, stats.beta(a + wins, b + losses))


@given(shapes, shapes, st.integers(0, 10**6), shapes)
def test_quadrature_matches_the_gamma(shape, rate, events, exposure):
    numerical = Posterior(Gamma(shape, rate), el.Poisson(events, exposure))
    assert_same(numerical, stats.gamma(shape + events, scale=1 / (rate + exposure)))


@given(shapes, st.floats(-1e3, 1e3), shapes)
def test_quadrature_matches_the_normal(sd, estimate, error):
    precision = sd**-2 + error**-2
    exact = stats.norm((7 / sd**2 + estimate / error**2) / precision, precision**-0.5)
    assert_same(Posterior(Normal(7, sd), el.NormalData(estimate, error)), exact)


CAPPED_NORMAL = el.Truncated(Normal(0.57, 0.073), 0, 1)
NOT_CONJUGATE = [
    (CAPPED_NORMAL, Binomial(19, 57), lambda x: stats.binom.pmf(19, 57, x), (0, 1)),
    (Normal(0.57, 0.073), Binomial(19, 57), lambda x: stats.binom.pmf(19, 57, x), (0, 1)),
    (el.affine(Beta(2, 3), 0, 0.5), Binomial(9, 20), lambda x: stats.binom.pmf(9, 20, x), (0, 0.5)),
    (
        el.affine(el.LogitNormal(0, 1), 0, 100), Binomial(3, 20),
        lambda x: stats.binom.pmf(3, 20, x / 100), (0, 100),
    ),
    (
        el.Histogram([0, 0.25, 0.5, 0.75, 1], [0.2, 0, 0.5, 0.3]), Binomial(4, 10),
        lambda x: stats.binom.pmf(4, 10, x), (0, 1),
    ),
    (el.LogNormal(0, 1), el.Poisson(7, 2), lambda x: stats.poisson.pmf(7, 2 * x), (0, 40)),
    (el.StudentT(3, 0, 1), el.NormalData(12, 3), lambda x: stats.norm.pdf(12, x, 3), (-30, 50)),
    (
        Normal(2, 1), el.NormalSample.of(VALUES),
        lambda x: np.sum((np.array(VALUES) - x) ** 2) ** -2.5, (-8, 12),
    ),
    (
        Gamma(4, 4), el.RatioEstimate(0.7, 0.2),
        lambda x: stats.norm.pdf(math.log(0.7), np.log(x), 0.2), (0, 8),
    ),
    (
        el.HalfNormal(5), el.Spread(3, 8, "sd"),
        lambda x: stats.chi2.pdf(72 / x**2, 8) / x**2, (0, 40),
    ),
    (el.Improper("inverse-root"), el.NormalData(4, 1), lambda x: stats.norm.pdf(4, x), (0, 16)),
]  # fmt: skip


@pytest.mark.parametrize(("prior", "data", "likelihood", "span"), NOT_CONJUGATE)
def test_other_priors_match_direct_integration(prior, data, likelihood, span):
    def area(stop, power=0):
        breaks = [x for x in np.linspace(*span, 5)[1:-1] if x < stop]
        return integrate.quad(
            lambda x: x**power * prior.pdf(x) * likelihood(x),
            span[0],
            stop,
            points=breaks,
            epsabs=0,
        )[0]

    posterior, total = el.update(prior, data), area(span[1])
    assert posterior.mean == pytest.approx(area(span[1], 1) / total, rel=1e-6)
    assert area(posterior.ppf(0.3)) / total == pytest.approx(0.3, abs=1e-6)
    stored = msgspec.json.encode(posterior)
    assert msgspec.json.decode(stored, type=el.Prior, dec_hook=decode_prior) == posterior


def test_components_of_every_sort_are_weighed_alike():
    first = el.update(el.LogitNormal(0, 1), Binomial(2, 9))
    parts = [
        PointMass(0.5),
        CAPPED_NORMAL,
        el.Truncated(Beta(2, 2), 0.6),
        el.Uniform(0, 0.5),
        first,
    ]
    evidence = [stats.binom.pmf(8, 20, 0.5)] + [
        integrate.quad(lambda x, p=p: p.pdf(x) * stats.binom.pmf(8, 20, x), *p.support)[0]
        for p in parts[1:]
    ]
    posterior = el.update(Mixture(parts, [0.2] * 5), Binomial(8, 20))
    assert posterior.weights == pytest.approx(np.array(evidence) / sum(evidence), rel=1e-6)


@pytest.mark.parametrize(
    ("prior", "stages"),
    [
        (CAPPED_NORMAL, [Binomial(9000, 10_000), Binomial(1000, 10_000)]),
        (el.StudentT(3, 0, 1), [el.NormalData(3, 2, 5), el.NormalData(1, 4, 9)]),
        (Normal(2, 1), [el.NormalSample.of(VALUES[:2]), el.NormalSample.of(VALUES[2:])]),
        (el.LogNormal(0, 1), [el.Poisson(3, 2), el.ExponentialTimes(4, 1)]),
    ],
)
def test_the_order_of_stages_makes_no_difference(prior, stages):
    together = el.update(prior, *stages).ppf(CHANCES)
    for first, second in (stages, stages[::-1]):
        assert el.update(el.update(prior, first), second).ppf(CHANCES) == pytest.approx(together)


def test_data_far_outside_a_truncated_prior_pile_up_at_its_bound():
    posterior = el.update(el.Truncated(Normal(0, 1), 0), el.NormalData(-100, 1))
    assert posterior.mean == pytest.approx(
        stats.truncnorm(50 * 2**0.5, np.inf, -50, 0.5**0.5).mean()
    )


def test_a_point_mass_that_the_data_rule_out_loses_all_its_weight():
    prior = Mixture([PointMass(0), Beta(1, 1)], [0.3, 0.7])
    assert el.update(prior, Binomial(1, 5)).weights == (0, 1)
    assert el.update(prior, Binomial(0, 6)).weights == pytest.approx((0.75, 0.25))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Binomial(21, 20), r"more successes \(21\) than trials \(20\)"),
        (lambda: Binomial(-1, 20), "whole number from 0"),
        (lambda: Binomial(2.5, 20), "whole number"),
        (lambda: Binomial("3", 20), "finite number"),
        (lambda: Binomial(3, math.nan), "finite number"),
        (lambda: Binomial(3, 10**30), "to a billion"),
        (lambda: el.Poisson(3, 0), "exposure must be above 0"),
        (lambda: el.ExponentialTimes(3, -1), "time must be above 0"),
        (lambda: el.NormalData(3, 0), "deviation must be above 0"),
        (lambda: el.NormalSample.of([]), "no observations"),
        (lambda: el.Spread(1, 3, "range"), "precision, sd or variance"),
        (lambda: el.update(Beta(1, 1), (15, 20)), "such as Binomial"),
        (lambda: el.update(None, Binomial(1, 2)), "must be a distribution"),
        (lambda: el.update(Normal(50, 10), Binomial(1, 2)), "outside that range"),
        (lambda: el.update(el.Uniform(10, 50), Binomial(1, 2)), "per=100"),
        (lambda: el.update(PointMass(0), Binomial(1, 2)), "cannot happen"),
        (lambda: el.update(Normal(0, 1), el.NormalSample.of([3])), "no spread"),
        (lambda: el.update(el.Improper("haldane"), Binomial(0, 9)), "one success and one failure"),
        (lambda: el.update(el.Improper("inverse"), el.Poisson(0)), "at least one event"),
        (lambda: el.update(el.Improper("inverse"), el.NormalData(2, 1)), "still improper"),
        (lambda: el.update(el.Improper("inverse"), el.NormalData(200, 1)), "still improper"),
        (lambda: Mixture([el.Improper("flat"), Normal(0, 1)], [0.5, 0.5]), "cannot be a component"),
        (lambda: Mixture([Beta(1, 1), Beta(2, 2)], [0.5, 0.6]), "sum to 1"),
        (lambda: el.Improper("flat").ppf(0.5), "no probabilities"),
    ],
)
def test_impossible_input_is_explained(attempt, message):
    with pytest.raises(el.ElicitorError, match=message):
        attempt()


@pytest.mark.parametrize(
    ("prior", "data"),
    [
        (el.Beta(2.5, 7), el.Binomial(8, 20)),
        (el.Gamma(3.5, 2), el.Poisson(9, 4.5)),
        (el.Normal(1, 2), el.NormalData(-0.5, 3, 7)),
    ],
)
def test_an_exact_evidence_is_the_priors_mean_of_the_likelihood(prior, data):
    posterior, log_evidence = data.exact_update(prior)
    numerical = el.Posterior(prior, data)
    assert log_evidence == pytest.approx(numerical.log_evidence, abs=1e-7)
    assert (posterior.mean, posterior.sd) == pytest.approx((numerical.mean, numerical.sd))


@pytest.mark.parametrize("stages", [[], el.Binomial(3, 9), [(3, 9)], [el.Binomial(3, 9), None]])
def test_pooling_what_is_not_a_list_of_data_shows_how_to_give_them(stages):
    with pytest.raises(el.ElicitorError, match="Binomial"):
        el.pooled(stages)

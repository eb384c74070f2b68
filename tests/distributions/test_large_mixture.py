import numpy as np
import pytest
from scipy import stats

import elicitor as el


@pytest.mark.parametrize("chances", [[0.5], [0.999, 0.001, 0.05], [0.05, 0.3]])
def test_a_large_mixtures_quantiles_invert_scipys_cdf(chances):
    shapes = np.random.default_rng(1).uniform(1, 30, (20, 2)).tolist()
    mixture = el.Mixture([el.Beta(*each) for each in shapes], [0.05] * 20)
    found = mixture.ppf(chances)
    truth = np.mean([stats.beta(*each).cdf(found) for each in shapes], axis=0)
    assert truth == pytest.approx(chances, rel=1e-9)


def members(kind, count=12):
    """Priors, each beside SciPy's."""
    pairs = np.random.default_rng(2).uniform(0.4, 9, (count, 2)).tolist()
    make = {
        "beta": lambda a, b: (el.affine(el.Beta(a, b), 5, 90), stats.beta(a, b, 5, 90)),
        "mirrored": lambda a, b: (el.affine(el.Beta(a, b), 1, -1), stats.beta(b, a)),
        "gamma": lambda a, b: (el.Gamma(a, 10 ** (b - 6)), stats.gamma(a, scale=10 ** (6 - b))),
        "normal": lambda a, b: (el.Normal(a - 5, b / 9), stats.norm(a - 5, b / 9)),
        "lognormal": lambda a, b: (el.LogNormal(a, b / 5), stats.lognorm(b / 5, scale=np.exp(a))),
        "uniform": lambda a, b: (el.Uniform(a, a + b), stats.uniform(a, b)),
    }
    return [make[each](*pair) for each in kind.split() for pair in pairs]


@pytest.mark.parametrize(
    "kind", ["beta", "mirrored", "gamma", "normal", "lognormal", "beta uniform gamma normal"]
)
def test_components_taken_together_give_scipys_weighted_sums(kind):
    priors, peers = zip(*members(kind), strict=True)
    weights = np.random.default_rng(3).dirichlet(np.ones(len(priors)))
    mixture = el.Mixture(priors, weights.tolist())

    def truth(formula, x):
        return weights @ [getattr(peer, formula)(x) for peer in peers]

    # So many values that they are taken in several blocks, and some outside every support.
    x = np.append(np.linspace(-20.01, 120, 4001), mixture.rvs(500, rng=1))
    for formula in ("cdf", "sf", "pdf"):
        assert getattr(mixture, formula)(x) == pytest.approx(truth(formula, x), 1e-9, 1e-300)
    chances = np.array([1e-4, 0.001, 0.03, 0.5, 0.8, 0.999])
    assert truth("cdf", mixture.ppf(chances)) == pytest.approx(chances, rel=1e-7)
    assert truth("sf", mixture.isf(chances)) == pytest.approx(chances, rel=1e-7)
    assert mixture.ppf([0, 1]).tolist() == pytest.approx(mixture.support)


def test_a_value_gets_the_same_probability_alone_as_among_others():
    priors = [prior for prior, _ in members("beta", 40)]
    mixture, x = el.Mixture(priors, [1 / 40] * 40), np.linspace(6, 94, 23)
    assert [mixture.cdf(each) for each in x] == mixture.cdf(x).tolist()


def test_a_quantile_in_a_gap_between_two_camps_is_the_gaps_lower_end():
    camps = [el.affine(el.Beta(1 + n / 8, 1), shift) for shift in (0, 5) for n in range(16)]
    assert el.Mixture(camps, [1 / 32] * 32).ppf([0.3, 0.5, 0.7])[1] == pytest.approx(1)


def test_a_large_pool_is_solved_in_few_evaluations(monkeypatch):
    priors, sizes, cdf = [prior for prior, _ in members("beta", 50)], [], el.Beta.cdf_of

    def counted(x, *parameters):
        sizes.append(x.size)
        return cdf(x, *parameters)

    monkeypatch.setattr(el.Beta, "cdf_of", staticmethod(counted))
    el.Mixture(priors, [0.02] * 50).ppf([0.1, 0.3, 0.5, 0.7, 0.9])
    assert 0 < len(sizes) < 10
    assert sum(sizes) < 50

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import elicitor as el
from elicitor.presentation.prediction import predicted

P = np.array([0.001, 0.026, 0.49, 0.974, 0.999])


def test_a_uniform_prior_makes_every_count_equally_likely():
    prediction = el.predict(el.Beta(1, 1), "binomial", 20)
    assert prediction.pmf(range(21)) == pytest.approx([1 / 21] * 21, abs=1e-8)
    assert list(prediction.pmf([-1, 2.5, 21])) == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "options", "exact"),
    [
        ((el.Beta(25.6, 19.3), "binomial", 100), {}, stats.betabinom(100, 25.6, 19.3)),
        ((el.Beta(0.5, 0.5), "binomial", 100), {}, stats.betabinom(100, 0.5, 0.5)),
        ((el.Beta(0.01, 0.01), "binomial", 10), {}, stats.betabinom(10, 0.01, 0.01)),
        ((el.Beta(2, 3), "binomial", 3000), {}, stats.betabinom(3000, 2, 3)),
        ((el.Beta(1, 1e4), "binomial", 1e5), {}, stats.betabinom(100_000, 1, 1e4)),
        ((el.affine(el.Beta(2, 3), 0, 100), "binomial", 9), {"per": 100}, stats.betabinom(9, 2, 3)),
        ((el.PointMass(0.3), "binomial", 20), {}, stats.binom(20, 0.3)),
        ((el.Gamma(20, 4), "poisson", 3), {}, stats.nbinom(20, 4 / 7)),
        ((el.Gamma(0.001, 0.001), "poisson"), {}, stats.nbinom(0.001, 0.001 / 1.001)),
        ((el.Gamma(3, 1e-4), "poisson"), {}, stats.nbinom(3, 1e-4 / 1.0001)),
        ((el.Gamma(20, 4), "exponential"), {}, stats.lomax(20, scale=4)),
        ((el.Gamma(0.5, 1), "exponential"), {}, stats.lomax(0.5)),
        ((el.InverseGamma(3, 8), "exponential-mean"), {}, stats.lomax(3, scale=8)),
        ((el.Normal(5, 2), "normal", 4), {"sigma": 10}, stats.norm(5, 29**0.5)),
        ((el.Normal(5, 2), "normal"), {"sigma": 1e-3}, stats.norm(5, math.hypot(2, 1e-3))),
    ],
)
def test_conjugate_predictions_match_their_closed_forms(arguments, options, exact):
    prediction = el.predict(*arguments, **options)
    results = exact.ppf(P)
    assert prediction.cdf(results) == pytest.approx(exact.cdf(results), abs=1e-6)
    assert prediction.ppf(P) == pytest.approx(results, rel=1e-5)
    assert prediction.mean == pytest.approx(exact.mean(), rel=1e-4)


@given(st.floats(0.05, 500), st.floats(0.05, 500), st.integers(1, 400))
def test_any_beta_gives_the_beta_binomial(alpha, beta, trials):
    counts = np.arange(trials + 1)
    found = el.predict(el.Beta(alpha, beta), "binomial", trials).pmf(counts)
    assert found == pytest.approx(stats.betabinom(trials, alpha, beta).pmf(counts), abs=1e-5)


def test_a_mixed_prior_agrees_with_simulation():
    prior = el.Mixture(
        [el.PointMass(0), el.LogitNormal(0, 10), el.Uniform(0.2, 0.3)], [0.3, 0.5, 0.2]
    )
    random = np.random.default_rng(1)
    rates = np.r_[
        np.zeros(120_000),
        special.expit(random.normal(0, 10, 200_000)),
        random.uniform(0.2, 0.3, 80_000),
    ]
    simulated = np.bincount(random.binomial(30, rates)) / rates.size
    assert el.predict(prior, "binomial", 30).pmf(range(31)) == pytest.approx(simulated, abs=0.002)


def bar_heights(shown):
    bars = sorted(
        bar for mark in shown.chart.marks for bar in zip(mark.left, mark.top, strict=True)
    )
    return np.array([top for _, top in bars])


def test_the_picture_speaks_in_the_experts_terms():
    shown = predicted(el.predict(el.Beta(25, 19), "binomial", 100), "birds", "%", threshold=65)
    exact = stats.betabinom(100, 25, 19)
    assert shown.expectation.text == (
        "Out of 100 birds, expect about 57. "
        f"The chance of 39 to 74 is {100 * (exact.cdf(74) - exact.cdf(38)):.1f}%."
    )
    assert shown.beyond.text == f"The chance of 65 or more is {100 * exact.sf(64):.1f}%."
    assert bar_heights(shown) == pytest.approx(exact.pmf(range(101)), abs=1e-8)


def test_the_picture_keeps_enough_digits():
    shown = predicted(el.predict(el.Normal(1000, 0.003), "normal", sigma=0.004), units="kg")
    assert "999.9902 to 1000.0098 kg" in shown.expectation.text


@given(
    st.sampled_from(["poisson", "exponential", "exponential-mean", "normal"]),
    st.floats(-12, 12),
    st.floats(0.01, 2),
)
def test_the_bars_hold_nearly_all_the_probability(data, centre, spread):
    shown = predicted(el.predict(el.LogNormal(centre, spread), data, sigma=1))
    assert 0.95 < bar_heights(shown).sum() < 1 + 1e-9
    assert bar_heights(shown).size <= 80


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((el.Normal(0, 1), "binomial", 10), "from 0 to 1"),
        ((el.Beta(1, 1), "binomial", 2.5), "whole number"),
        ((el.Beta(1, 1), "poisson", 0), "above 0"),
        ((el.Beta(1, 1), "normal"), "needs sigma"),
        ((el.Beta(1, 1), "weibull"), "no data"),
        ((el.PointMass(0), "exponential"), "no waiting time"),
        ((el.Improper("inverse"), "poisson"), "improper"),
    ],
)
def test_bad_input_is_explained(arguments, words):
    with pytest.raises(el.ElicitorError, match=words):
        el.predict(*arguments)


def test_no_probabilities_give_no_results():
    assert el.predict(el.HalfCauchy(1), "poisson", 10).ppf([]).shape == (0,)


def test_a_histograms_prediction_is_that_of_its_bins():
    prior, counts = el.Histogram([0, 0.2, 0.5, 1], [0.5, 0, 0.5]), np.arange(11)

    def within(low, high):
        return np.diff(special.betainc(counts + 1, 11 - counts, [[low], [high]]), axis=0)[0] / 11

    expected = 0.5 * within(0, 0.2) / 0.2 + 0.5 * within(0.5, 1) / 0.5
    assert el.predict(prior, "binomial", 10).pmf(counts) == pytest.approx(expected, abs=1e-6)

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

import elicitor as el

Z = stats.norm.ppf(0.975)
Z_TEST = el.TrialDesign(test="z")
PRECISION = el.TrialDesign(spread_scale="precision", test="z")
MAYBE_NOTHING = el.Mixture([el.PointMass(0), el.Normal(5, 2)], [0.3, 0.7])


def test_classical_size_and_power():
    assert el.classical_size(5, 10, Z_TEST) == pytest.approx(84.06, abs=0.005)
    assert el.Trial(5, 10, Z_TEST).assurance(84) == pytest.approx(0.8998, abs=5e-5)
    assert el.Trial(5, 10, Z_TEST).size_for_assurance(0.9) == 85


def test_binary_size_and_power_are_those_of_r():
    # The examples in R's ?power.prop.test.
    design = el.TrialDesign("binary", test="z")
    assert el.classical_size(0.25, 0.5, design) == pytest.approx(76.7, abs=0.05)
    assert el.Trial(0.25, 0.5, design).assurance(50) == pytest.approx(0.740, abs=5e-4)


def test_uncertain_effect_and_precision():
    trial = el.Trial(el.Normal(5, 2), el.Gamma(20, 2000), PRECISION)
    assert trial.power_quantiles(84, 0.5) == pytest.approx(0.889, abs=5e-4)
    assert trial.chance_of_power_below(84, 0.7) == pytest.approx(0.297, abs=5e-4)
    assert trial.assurance(84) == pytest.approx(0.773, abs=5e-4)
    assert trial.size_quantiles(0.5) == pytest.approx(87, abs=0.5)
    assert trial.size_quantiles(0.999) == math.inf


@given(st.floats(-3, 10), st.floats(0.1, 10), st.integers(2, 100_000))
def test_assurance_matches_its_closed_form(mean, sd, n):
    error = 10 * math.sqrt(2 / n)
    exact = stats.norm.cdf((mean - Z * error) / math.hypot(sd, error))
    trial = el.Trial(el.Normal(mean, sd), 10, Z_TEST)
    assert trial.assurance(n) == pytest.approx(exact, abs=5e-5)
    assert trial.assurance_curve(np.array([n])) == pytest.approx(exact, abs=0.002)


@pytest.mark.parametrize("n", [10, 84, 1000])
def test_assurance_matches_quadrature_over_the_precision(n):
    def given_precision(precision):
        error = math.sqrt(2 / n / precision)
        return special.ndtr((5 - Z * error) / math.hypot(2, error))

    exact = stats.gamma(20, scale=1 / 2000).expect(given_precision, lb=1e-4, ub=0.05)
    trial = el.Trial(el.Normal(5, 2), el.Gamma(20, 2000), PRECISION)
    assert trial.assurance(n) == pytest.approx(exact, abs=5e-5)


def test_a_known_effect_with_an_uncertain_sd():
    trial = el.Trial(5, el.LogNormal(2, 0.3), Z_TEST)
    sds = stats.lognorm(0.3, scale=math.exp(2)).ppf([0.1, 0.5, 0.9])
    exact = 2 * (sds * (Z + stats.norm.ppf(0.9)) / 5) ** 2
    assert trial.size_quantiles([0.1, 0.5, 0.9]) == pytest.approx(exact, rel=2e-4)


def test_a_chance_of_no_effect_sets_a_ceiling():
    trial = el.Trial(MAYBE_NOTHING, 10, Z_TEST)
    errors = 10 * np.sqrt(2 / np.arange(1, 1000))
    exact = 0.3 * 0.025 + 0.7 * special.ndtr((5 - Z * errors) / np.hypot(2, errors))
    assert trial.size_for_assurance(0.6) == 1 + np.argmax(exact >= 0.6)
    assert trial.ceiling == pytest.approx(0.3 * 0.025 + 0.7 * special.ndtr(2.5), abs=5e-5)
    assert trial.size_for_assurance(0.71) is None
    assert trial.size_for_assurance(0.9) is None


def test_simulated_normal_trials_succeed_as_often_as_assured():
    random, n, runs = np.random.default_rng(1), 84, 400_000
    effects = random.normal(5, 2, runs) * (random.random(runs) > 0.3)
    errors = np.sqrt(2 / n / random.gamma(20, 1 / 2000, runs))
    successes = random.normal(effects, errors) > Z * errors
    trial = el.Trial(MAYBE_NOTHING, el.Gamma(20, 2000), PRECISION)
    assert trial.assurance(n) == pytest.approx(successes.mean(), abs=0.003)


def test_simulated_binary_trials_succeed_as_often_as_assured():
    random, n, runs = np.random.default_rng(2), 200, 400_000
    control = random.beta(15, 35, runs)
    log_odds_ratio = random.normal(-0.6, 0.3, runs) * (random.random(runs) > 0.2)
    treated = special.expit(special.logit(control) + log_odds_ratio)
    first, second = random.binomial(n, control) / n, random.binomial(n, treated) / n
    pooled = (first + second) / 2
    successes = first - second > Z * np.sqrt(2 * pooled * (1 - pooled) / n)
    effect = el.Mixture([el.PointMass(1), el.LogNormal(-0.6, 0.3)], [0.2, 0.8])
    design = el.TrialDesign("binary", "odds-ratio", higher_is_better=False)
    trial = el.Trial(effect, el.Beta(15, 35), design)
    assert trial.assurance(n) == pytest.approx(successes.mean(), abs=0.005)
    assert trial.chance_of_no_effect == 0.2


@pytest.mark.parametrize(
    ("scale", "effect"),
    [
        ("points", 25),
        ("odds-ratio", 3),
        ("log-odds-ratio", math.log(3)),
        ("risk-ratio", 1.5),
        ("log-risk-ratio", math.log(1.5)),
        ("proportion", 0.75),
        ("percentage", 75),
    ],
)
def test_every_scale_describes_the_same_trial(scale, effect):
    size = el.classical_size(effect, 0.5, el.TrialDesign("binary", scale))
    assert size == pytest.approx(el.classical_size(0.25, 0.5, el.TrialDesign("binary")))


@pytest.mark.parametrize(
    ("effect", "spread", "design"),
    [
        (5, 100, {"spread_scale": "variance"}),
        (5, 0.01, {"spread_scale": "precision"}),
        (-5, 10, {"higher_is_better": False}),
        (5, 10, {"alpha": 0.025, "sides": 1}),
    ],
)
def test_equivalent_designs_agree(effect, spread, design):
    size = el.classical_size(effect, spread, el.TrialDesign(**design))
    assert size == pytest.approx(el.classical_size(5, 10))


def test_impossible_rates_are_counted():
    trial = el.Trial(el.Normal(0.1, 0.1), 0.8, el.TrialDesign("binary"))
    assert trial.impossible == pytest.approx(stats.norm.sf(1), abs=1e-4)


def test_the_typical_benefit_leaves_out_harm_only_where_harm_is_the_likelier():
    assert el.Trial(el.Normal(1, 2), 10).typical_benefit == pytest.approx(1, abs=1e-3)
    assert el.Trial(MAYBE_NOTHING, 10).typical_benefit == pytest.approx(5, abs=1e-3)
    mostly_nothing = el.Mixture([el.PointMass(0), el.Normal(1, 2)], [0.8, 0.2])
    assert el.Trial(mostly_nothing, 10).typical_benefit == pytest.approx(1, abs=1e-2)
    for mean in (0, -1):
        benefit = stats.truncnorm(-mean / 2, np.inf, mean, 2).median()
        assert el.Trial(el.Normal(mean, 2), 10).typical_benefit == pytest.approx(benefit, abs=1e-3)
    assert el.Trial(-1, 10).typical_benefit is None


def test_a_vague_precision_gives_numbers():
    trial = el.Trial(el.StudentT(1, 5, 2), el.Gamma(0.001, 0.001), PRECISION)
    assert 0.025 < trial.assurance(100) < 0.04


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: el.Trial(5, 0), "above 0"),
        (lambda: el.Trial(5, el.Normal(10, 1)), "above 0"),
        (lambda: el.Trial(0.1, 30, el.TrialDesign("binary")), "between 0 and 1"),
        (lambda: el.Trial(el.Normal(10, 3), 0.3, el.TrialDesign("binary")), "Choose what"),
        (lambda: el.Trial("5", 10), "finite number"),
        (lambda: el.Trial(el.Improper("flat"), 10), "improper"),
        (lambda: el.Trial(5, 10).assurance(0), "1 to 10,000,000"),
        (lambda: el.Trial(5, 10).size_for_assurance(60), "between 0% and 100%"),
        (lambda: el.classical_size(0, 10), "no benefit"),
        (lambda: el.TrialDesign(alpha=5), "significance level"),
        (lambda: el.TrialDesign(power=0.01), "above the significance"),
        (lambda: el.TrialDesign("survival"), "normal, binary"),
    ],
)
def test_bad_input_is_explained(action, words):
    with pytest.raises(el.ElicitorError, match=words):
        action()


def test_no_effect_is_taken_from_a_histograms_empty_bin():
    effects = np.r_[np.linspace(0, 0.2, 2001), np.linspace(0.5, 1, 2001)]
    trial = el.Trial(el.Histogram([0, 0.2, 0.5, 1], [0.5, 0, 0.5]), 1, Z_TEST)
    assert trial.assurance(50) == pytest.approx(special.ndtr(5 * effects - Z).mean(), abs=2e-5)

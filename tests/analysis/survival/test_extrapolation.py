import numpy as np
import pytest
from pytest import approx
from scipy import stats

import elicitor as el
from elicitor.analysis.survival.extrapolation import READINGS, SKETCH
from elicitor.analysis.survival.models import MODELS
from tests.analysis.survival.cases import simulated, veteran

DATA, JUDGED = simulated(), el.Beta(6, 40)
LUMPY = el.Mixture([el.PointMass(0), el.PointMass(0.1), el.Beta(20, 80)], [0.1, 0.3, 0.6])


@pytest.mark.parametrize(
    ("reading", "summary", "shape", "later", "mean"),
    [
        (None, [0.12179, 0.04819, 0.04397, 0.11637, 0.23006], 0.92123, 0.02377, 141.3),
        ("factor", [0.15578, 0.03726, 0.08995, 0.15339, 0.23518], 0.86583, 0.03696, 160.1),
        ("prior", [0.15875, 0.03721, 0.09286, 0.15640, 0.23792], 0.87288, 0.03754, 162.1),
    ],
)
def test_the_readings_match_plain_quadrature(shared_data, reading, summary, shape, later, mean):
    judged = {300: el.Beta(10, 40)} if reading else None
    curve = el.extrapolate(veteran(shared_data), "weibull", judged, reading or "seen")
    at = curve.at(300)
    assert [at.mean, at.sd, *at.ppf([0.025, 0.5, 0.975])] == approx(summary, abs=0.0005)
    assert curve.parameter_means["shape"] == approx(shape, abs=0.0005)
    assert curve.at(600).mean == approx(later, abs=0.0005)
    assert curve.mean_survival().mean == approx(mean, rel=0.005)


def test_by_default_the_data_are_not_counted_twice(shared_data):
    curve = el.extrapolate(veteran(shared_data), "weibull", {300: el.Beta(10, 40)})
    assert curve.at(300) == el.Beta(10, 40)
    assert curve.at(600).mean == approx(0.06429, abs=0.0005)


@pytest.mark.parametrize("model", [*MODELS, "average"])
def test_the_curves_themselves_hold_the_judgements_exactly(model):
    share = el.Beta(3, 5)
    curve = el.extrapolate(DATA, model, {60: LUMPY, 120: share})
    drawn = curve.curves(1000).survival(np.array([0, 10, 30, 60, 90, 120, 200.0]))
    chances = (np.arange(1000) + 0.5) / 1000
    assert np.sort(drawn[:, 3]) == approx(LUMPY.ppf(chances), abs=1e-4)
    assert np.sort(drawn[:, 5] / drawn[:, 3]) == approx(share.ppf(chances), abs=1e-8)
    assert (np.diff(drawn) <= 0).all() and (drawn[:, 0] == 1).all()


def test_an_exponential_matches_its_closed_forms():
    curve = el.extrapolate(DATA, "exponential", {60: JUDGED})
    alive = JUDGED.ppf([0.05, 0.5, 0.95])
    rates = -np.log(alive) / 60
    assert curve.at(120).ppf([0.05, 0.5, 0.95]) == approx(alive**2, abs=1e-4)
    assert curve.median_survival().ppf([0.05, 0.5, 0.95]) == approx(np.log(2) / rates, rel=0.002)
    means = -np.expm1(-100 * rates) / rates
    assert curve.mean_survival(100).ppf([0.05, 0.5, 0.95]) == approx(means, rel=0.002)


def test_a_prior_with_point_masses_is_updated_by_bayes_rule():
    events, at_risk = DATA.after(0)
    prior = el.Mixture([el.PointMass(0.05), el.Beta(2, 20)], [0.3, 0.7])

    def likelihood(alive):
        return stats.gamma.pdf(-np.log(alive) / 60, events + 1, scale=1 / at_risk)

    held, rest = 0.3 * likelihood(0.05), 0.7 * stats.beta(2, 20).expect(likelihood)
    found = el.extrapolate(DATA, "exponential", {60: prior}, "prior").at(60)
    assert list(found.atoms.items()) == [approx((0.05, held / (held + rest)), abs=0.001)]


def test_with_no_judgement_the_average_has_akaikes_weights():
    scores = np.exp([-fit.aic / 2 for fit in el.fit_survival(DATA).values()])
    assert list(el.extrapolate(DATA).weights().values()) == approx(scores / scores.sum(), abs=0.003)


def test_a_flat_factor_changes_nothing():
    flat = el.extrapolate(DATA, "average", {60: el.Beta(1, 1), 90: el.Beta(1, 1)}, "factor")
    assert flat.band([30, 60]) == approx(el.extrapolate(DATA).band([30, 60]), abs=0.005)


def test_a_flat_factor_adds_no_weight_where_survival_is_almost_0():
    """The values are from a plain grid over the three parameters."""
    data = simulated(size=40)
    curve = el.extrapolate(data, "generalised-gamma", {60: el.Beta(1, 1)}, "factor")
    assert (curve.at(60).mean, curve.at(60).sd) == approx((0.1775, 0.1219), abs=0.002)
    assert curve.parameter_means["Q"] == approx(0.210, abs=0.02)


def test_a_model_that_cannot_pass_through_both_says_so():
    high = {60: el.Beta(150, 350)}
    data = simulated(size=600)
    assert "cannot pass through" in el.extrapolate(data, "exponential", high).cautions()[0]
    assert "No model" in el.extrapolate(data, "average", {60: el.Beta(90, 10)}).cautions()[0]
    assert el.extrapolate(DATA, "weibull", {60: el.Beta(2, 30)}).cautions() == []
    later = el.extrapolate(DATA, "exponential", {60: JUDGED, 90: el.Beta(18, 2)}, "factor")
    assert later.cautions() == [
        "The model cannot pass through the judgement at 90 as well (conflict p below 0.001). "
        "Try another model, or another reading."
    ]


def test_a_life_table_is_a_floor_that_keeps_the_judgement():
    table = el.LifeTable([70, 75, 80], [0.1, 0.3, 0.5], age=70, year=12)
    times = np.linspace(24, 240, 37)
    free, floored = (
        el.extrapolate(DATA, "log-normal", {60: JUDGED}, life_table=each) for each in (None, table)
    )
    floor = np.diff(table.cumulative_hazard(times))
    own, kept = (each.curves(SKETCH).cumulative_hazard(times) for each in (free, floored))
    assert (np.diff(own) < floor).any() and (np.diff(kept) >= floor - 1e-9).all()
    assert kept[:, 6] == approx(own[:, 6])
    hopeful = el.extrapolate(DATA, "gompertz", {60: el.Beta(45, 55)}, life_table=table)
    assert "outlive the population" in hopeful.cautions(SKETCH)[-1]


def test_a_mean_that_may_not_exist_is_not_given():
    curve = el.extrapolate(DATA, "gompertz", {60: el.Beta(20, 60)})
    with pytest.raises(el.ElicitorError, match="no finite value"):
        curve.mean_survival()
    assert 0 < curve.mean_survival(240).mean < 240


def test_arms_are_independent_in_a_difference():
    one, other = (el.extrapolate(simulated(seed), "weibull", {60: JUDGED}) for seed in (1, 2))
    a, b, gain = (each.mean_survival(120) for each in (one, other, one.minus(other)))
    assert (gain.mean, gain.sd) == approx((a.mean - b.mean, np.hypot(a.sd, b.sd)), abs=0.01)
    rows = [curve.draws([60], 2000, seed)[:, 0] for seed, curve in enumerate((one, other))]
    assert abs(np.corrcoef(rows)[0, 1]) < 0.06


@pytest.mark.parametrize(
    "data",
    [
        el.Survival([4], [1]),
        el.Survival([5, 5, 5], [1, 1, 1]),
        el.Survival([1, *[9] * 40], [1, *[0] * 40]),
        simulated(3, 12, shape=0.3, end=9),
        simulated(4, 5000, shape=8, scale=6, end=9),
    ],
)
def test_awkward_data_give_falling_curves(data):
    for reading in READINGS:
        band = el.extrapolate(data, "average", {30: JUDGED}, reading).band([1, 5, 30, 90], SKETCH)
        assert ((band >= 0) & (band <= 1)).all() and (np.diff(band) <= 0).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("weibull", {12: JUDGED}), "inside the follow-up"),
        (("weibull", {60: el.Normal(0.2, 0.1)}), "within 0 to 1"),
        (("weibull", {60: 0.2}), "must be a distribution"),
        (("weibull", [JUDGED]), "by their times"),
        (("spline",), "no survival model"),
        (("weibull", {60: JUDGED}, "both"), "no reading"),
        (("weibull", {60: JUDGED, 90: LUMPY}, "factor"), "no density"),
    ],
)
def test_bad_requests_are_explained(arguments, message):
    with pytest.raises(el.ElicitorError, match=message):
        el.extrapolate(DATA, *arguments)


def test_a_generalised_gamma_far_from_its_data_matches_a_dense_sum():
    """The data end abruptly, so a judged 5% alive bends Q from above 0 to below it."""
    times = np.repeat([1.0, 2, 3, 4, 5, 6], [12, 17, 22, 14, 16, 12])
    curve = el.extrapolate(
        el.Survival(times, [1] * 93), "generalised-gamma", {18: el.PointMass(0.05)}
    )
    grid, level = curve.grid("generalised-gamma"), np.log(-np.log(0.05))
    shapes, qs = (
        each.ravel() for each in np.meshgrid(np.linspace(-4, 3, 141), np.linspace(-8, 8, 65))
    )
    with np.errstate(all="ignore"):
        weights = np.exp(grid._log_posterior(level, shapes, qs))
        at = grid.model.through(np.log(3), level, shapes, qs)
        alive = np.nan_to_num(np.exp(-grid.model.cumulative_hazard(np.log(0.5), at)))
    dense = np.quantile(alive, [0.025, 0.5, 0.975], weights=weights, method="inverted_cdf")
    assert curve.band([3], 4181)[:, 0] == approx(dense, abs=0.02)

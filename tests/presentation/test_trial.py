import json

import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.fitting.answers import Stated
from elicitor.locate import resource
from elicitor.presentation.trial import trial_result
from elicitor.study import file
from elicitor.study.analysis import Analysis
from elicitor.study.model import Quantity, Response, Study
from elicitor.study.trial import Estimate, Linked, TrialPlan, Typed
from elicitor.study.trial_defaults import plan_of


def stated(id_, prior, **fields):
    return Quantity(id_, responses=(Response("e1", "r1", Stated(prior)),), **fields)


def planned(prior, plan, *others):
    quantity = stated("q1", prior, trial=plan)
    return trial_result(Study(quantities=(quantity, *others)), quantity, prior)


def test_the_example_shows_the_published_figures():
    book = el.open_study(resource("examples", "trial-power.elicit"))
    result = trial_result(book.study, book.study.quantities[0], book.prior())
    text = " ".join(text for _, text in result.findings)
    for figure in (
        "77.3% chance of success with 84 per arm",
        "with 84 per arm is 88.9%",
        "under 70% is 29.7%",
        "90% power is about 87 per arm",
        "exactly 5, 90% power needs 85 per arm, and 84 give just under that",
    ):
        assert figure in text


def test_a_version_1_plan_keeps_the_z_test():
    response = {"expert": "e1", "round": "r1", "answer": {"method": "mean-sd", "mean": 5, "sd": 2}}
    plan = {"spread": {"source": "estimate", "value": 10}, "size": 4, "effect": 20}
    study = {"quantities": [{"id": "q1", "responses": [response], "trial": plan}]}
    stored = {"format": "elicitor-study", "version": 1, "written_by": "a test", "study": study}
    opened = file.decode(json.dumps(stored).encode()).study
    result = trial_result(opened, opened.quantities[0], el.Normal(5, 2))
    assert result.classical.assurance(4) == pytest.approx(0.8074, abs=5e-5)


def test_nothing_is_reported_until_a_trial_is_planned():
    assert not TrialPlan().planned
    with pytest.raises(el.ElicitorError, match="Give the outcome’s standard deviation"):
        planned(el.Normal(5, 2), TrialPlan())


def test_an_estimate_a_typed_prior_and_a_quantity_agree():
    effect, precision = el.Normal(5, 2), el.Gamma(20, 2000)
    plans = [
        TrialPlan(spread=Estimate(10, 40)),
        TrialPlan(spread=Typed(precision), spread_scale="precision"),
        TrialPlan(spread=Linked("q2"), spread_scale="precision"),
    ]
    findings = [planned(effect, plan, stated("q2", precision)).findings[:3] for plan in plans]
    assert findings[0] == findings[1] == findings[2]


def test_a_control_rate_may_be_a_percentage():
    control = stated("q2", el.affine(el.Beta(15, 35), 0, 100), bounds=el.Bounds(0, 100))
    plan = TrialPlan("binary", "points", control=Linked("q2"))
    linked = planned(el.Normal(10, 3), plan, control)
    estimated = planned(el.Normal(10, 3), replace(plan, control=Estimate(0.3, 50)))
    assert linked.assurance == pytest.approx(estimated.assurance)
    assert linked.assured_size == estimated.assured_size


def test_the_ceiling_is_explained():
    prior = el.Mixture([el.PointMass(0), el.Gamma(9, 2)], [0.5, 0.5])
    result = planned(prior, TrialPlan(spread=Estimate(10), assurance=0.6))
    assert result.headline.startswith("No trial reaches 60% assurance. The ceiling is 51.2%")
    assert result.headline.endswith("helps is 50%, and false successes add the rest.")
    result = planned(el.Normal(0, 2), TrialPlan(spread=Estimate(10)))
    assert result.headline.endswith("helps is 50%.")


def test_a_prior_that_expects_harm_queries_the_direction():
    result = planned(el.Normal(-5, 2), TrialPlan(spread=Estimate(10)))
    assert "Is lower better?" in result.warning


def test_a_point_mass_that_is_not_no_effect_is_queried():
    prior = el.Mixture([el.PointMass(0), el.LogNormal(0.5, 0.2)], [0.3, 0.7])
    result = planned(prior, TrialPlan("binary", "odds-ratio", control=Estimate(0.3)))
    assert "point mass at 0 counts as a real effect" in result.warning


def test_a_certain_lack_of_effect_has_only_false_successes():
    result = planned(el.PointMass(0), TrialPlan(spread=Estimate(10)))
    assert result.assurance == pytest.approx(0.025)
    assert result.classical is None


def test_a_plan_survives_saving(tmp_path):
    plan = TrialPlan("binary", "risk-ratio", spread=Typed(el.Gamma(2, 3)), control=Estimate(0.3, 9))
    study = Study(quantities=(stated("q1", el.LogNormal(0, 1), trial=plan),))
    file.save(tmp_path / "plan.elicit", study)
    assert file.load(tmp_path / "plan.elicit").study == study


def words_of(result):
    return " ".join([result.headline, *(text for _, text in result.assumptions + result.findings)])


HAZARD = el.LogNormal(-0.2876820725, 0.15)


def of_quantity(prior, **fields):
    quantity = stated("q1", prior, **fields)
    return trial_result(Study(quantities=(quantity,)), quantity, prior)


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "ratio"},
        {"kind": "ratio", "trial": TrialPlan(spread=Estimate(10))},
        {"name": "Hazard ratio for death", "bounds": el.Bounds(0)},
    ],
)
def test_a_ratio_is_sized_in_events_and_never_as_a_difference_in_means(fields):
    assert of_quantity(HAZARD, **fields).headline == "80% assurance needs 715 events."


@pytest.mark.parametrize(
    ("name", "kind", "prior", "scale", "higher"),
    [
        ("Odds ratio of response", "ratio", el.LogNormal(0.5, 0.2), "odds-ratio", True),
        ("Relative risk of stroke", "ratio", HAZARD, "risk-ratio", False),
        ("HR", "ratio", el.LogNormal(0.1, 0.2), "hazard-ratio", False),
        ("Log hazard ratio", None, el.Normal(-0.3, 0.1), "log-hazard-ratio", False),
        ("Change in waist-hip ratio", None, el.Normal(1, 1), "difference", True),
    ],
)
def test_a_ratios_name_gives_its_scale(name, kind, prior, scale, higher):
    plan = plan_of(stated("q1", prior, name=name, kind=kind), prior)
    assert (plan.effect_scale, plan.higher_is_better) == (scale, higher)


def test_events_come_with_the_critical_ratio_and_the_patients():
    plan = TrialPlan("time-to-event", "hazard-ratio", higher_is_better=False, size=379)
    text = words_of(planned(HAZARD, plan))
    assert "68.3% chance of success with 379 events" in text and "must be below 0.818" in text
    assert "log-rank" in text and "per arm" not in text
    known = replace(plan, control=Estimate(0.5), dropout=0.2)
    assert "About 948 in all" in words_of(planned(el.PointMass(1), known))


def test_unequal_arms_a_margin_and_dropout_are_worded():
    plan = TrialPlan(spread=Estimate(10), test="z", allocation=2, margin=5, dropout=0.1)
    text = words_of(planned(el.PointMass(0), plan))
    # (1.96 + 0.842)² × 10² × 1.5 / 5² / 0.9 = 52.3
    assert "needs 106 patients on treatment and 53 on control" in text
    assert "within the margin: the difference is above -5" in text and "per arm" not in text
    doubtful = planned(el.Mixture([el.Normal(-6, 2), el.PointMass(0)], [0.5, 0.5]), plan)
    assert "the treatment is within the margin is 65.4%" in doubtful.headline
    assert not doubtful.warning


def test_real_data_count_unless_the_plan_says_otherwise():
    plan, seen = TrialPlan(spread=Estimate(10)), (el.NormalData(3, 2),)
    real = of_quantity(el.Normal(5, 2), trial=plan, analysis=Analysis(seen, real=True))
    assert real.assured_size == planned(el.Normal(4, 2**0.5), plan).assured_size
    assert "updated with its real data" in real.basis and "real data" in words_of(real)
    before = planned(el.Normal(5, 2), plan).assured_size
    assert of_quantity(el.Normal(5, 2), trial=plan, analysis=Analysis(seen)).assured_size == before
    old = {"id": "q1", "trial": {"spread": {"source": "estimate", "value": 10}}}
    stored = {
        "format": "elicitor-study",
        "version": 1,
        "written_by": "",
        "study": {"quantities": [old]},
    }
    kept = replace(file.decode(json.dumps(stored).encode()).study.quantities[0].trial, test="t")
    unused = of_quantity(el.Normal(5, 2), trial=kept, analysis=Analysis(seen, real=True))
    assert unused.assured_size == before and "without its real data" in unused.basis

import numpy as np
import openpyxl
import pytest
from pytest import approx

import elicitor as el
from elicitor.analysis.survival.extrapolation import READINGS
from elicitor.analysis.survival.models import MODELS
from elicitor.codegen.survival import export_curve
from elicitor.presentation.chart import Chart, Line, Rule
from elicitor.presentation.dossier import evidence_of
from elicitor.presentation.survival.evidence import fits_parts
from elicitor.presentation.survival.judgement import implications, own_curve
from elicitor.presentation.survival.results import result_parts
from elicitor.study import edits, survival_edits
from elicitor.study.sources import Sources
from tests.analysis.survival.cases import invented_study, simulated
from tests.engines.runners import check_stan, inputs, run_jags

FIRST, LATER = "Overall survival at 60 months", "Overall survival from 60 to 120 months"


@pytest.fixture
def book():
    book = el.new_study("Invented")
    book.add_expert("Ann Quill")
    book.add_survival("Overall survival", simulated(), "months", [60, 120], model="Weibull")
    return book


def answered(book):
    for name, prior in ((FIRST, el.Beta(6, 40)), (LATER, el.Beta(3, 5))):
        book.answer(name, None, prior)
        book.accept(name)
    return book


def test_a_study_gives_the_same_curve_as_the_function_and_keeps_it(book, tmp_path):
    book.edit_survival(life_table=el.LifeTable([60, 70], [0.01, 0.03], 62, 12))
    answered(book).add_survival_prior("Late", "survival", 90)
    book.save(tmp_path / "a.elicit")
    again = el.open_study(tmp_path / "a.elicit")
    assert again.study == book.study
    table = book.study.survival[0].life_table
    judged = {60: el.Beta(6, 40), 120: el.Beta(3, 5)}
    direct = el.extrapolate(simulated(), "weibull", judged, life_table=table)
    assert again.extrapolate() == direct
    assert again.prior("Late").mean == approx(100 * direct.at(90).mean)


def test_a_derived_prior_follows_a_time_added_later(book):
    answered(book).add_survival_prior("Years", "mean", 240)
    before = book.prior("Years").mean
    (name,) = book.judge_survival(None, 150)
    book.answer(name, None, el.PointMass(0))
    assert len(book.study.derived[0].recipe.sources) == 3
    assert book.prior("Years").mean < before
    with pytest.raises(el.ElicitorError, match="made from it"):
        survival_edits.remove_survival(book.study, book.study.survival[0].id)


def test_bad_edits_are_explained(book):
    plan = book.study.survival[0]
    with pytest.raises(el.ElicitorError, match="inside the follow-up"):
        book.add_survival("Progression", simulated(), "months", [12])
    with pytest.raises(el.ElicitorError, match="later than the last"):
        book.judge_survival(None, 90)
    with pytest.raises(el.ElicitorError, match="under Survival"):
        edits.remove_quantity(book.study, plan.quantity_ids[0])
    with pytest.raises(el.ElicitorError, match="already worded in months"):
        survival_edits.edit_survival(book.study, plan.id, units="days")


def test_extrapolations_wait_for_the_answers_in_the_page_too(book, tmp_path):
    def shown():
        book.write_questionnaire("Ann Quill", tmp_path / "ann.html")
        page = (tmp_path / "ann.html").read_text(encoding="utf-8")
        (tmp_path / "ann.html").unlink()
        assert "Survival in the trial" in page and "The hazard over time" in page
        parts = evidence_of(book.study, book.study.quantities[0].id)
        on_desktop = any(isinstance(p, Chart) and "Models fitted" in p.title for p in parts)
        return (
            on_desktop,
            "Gompertz" in page,
            "stayed as it was" in page,
            "Curve and 95% band" in page,
        )

    assert shown() == (False, False, False, False)
    book.answer(FIRST, None, {0.05: 5, 0.5: 12, 0.95: 25})
    assert shown() == (False, False, False, True)
    book.answer(LATER, None, {0.05: 10, 0.5: 30, 0.95: 55})
    book.accept(FIRST), book.accept(LATER)
    assert shown() == (True, True, True, True)


def test_the_fits_say_which_model_is_not_drawn():
    [plan] = invented_study(answered=False).study.survival
    fewer, every = (fits_parts(plan, arm) for arm in plan.arms)
    assert (len(fewer[0].legend), len(every[0].legend)) == (7, 8)
    assert "Not drawn, for want of a best fit: Generalised Gamma." in fewer[1].text
    assert "Not drawn" not in every[1].text


def test_a_report_has_an_arms_extrapolations_once_and_its_legends_whole(book, tmp_path):
    el.report(answered(book).study, path := tmp_path / "report.html")
    page = path.read_text(encoding="utf-8")
    assert page.count("This is a scenario") == 1
    assert "Constant hazard, with 95% limits" in page


def test_each_marked_time_is_named(book):
    study = answered(book).study
    [plan] = study.survival
    own = own_curve(study, plan.quantity_ids[0], study.experts[0].id, study.rounds[0].id)
    for chart, *_ in (own, result_parts(Sources(study), plan)):
        assert [m.text for m in chart.marks if isinstance(m, Rule)] == ["60 months", "120 months"]


def test_an_experts_curve_stops_at_the_last_time_that_they_have_answered(book):
    book.answer(FIRST, None, el.Beta(6, 40))
    study = book.study
    chart, _ = own_curve(study, study.quantities[0].id, study.experts[0].id, study.rounds[0].id)
    assert max(np.max(mark.x) for mark in chart.marks if isinstance(mark, Line)) == 60


def test_an_answer_is_read_back_as_a_hazard_and_against_the_last_observed_survival(book):
    plan = book.study.survival[0]
    (arm,) = plan.arms
    halving = arm.data.last_survival * 0.5 ** ((60 - arm.data.follow_up) / 12)
    (said,) = implications(plan, arm, 0, el.PointMass(halving))
    assert "50% of survivors are lost each year" in said
    assert "above the" in implications(plan, arm, 0, el.Beta(5, 5))[-1]


def test_the_workbook_has_whole_curves_by_cycle(book, tmp_path):
    answered(book).edit_survival(cycle=6, draws=200)
    book.write_survival_curves(tmp_path / "curves.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "curves.xlsx")
    curves = np.array(list(sheets["All patients"].values)[1:])[:, 1:]
    assert curves.shape == (200, 41) and (np.diff(curves) <= 0).all()
    assert curves[:, 10].mean() == approx(6 / 46, abs=1e-3)
    assert list(sheets["Summary"].values)[11][:3] == approx((10, 60, curves[:, 10].mean()))


def test_the_report_has_a_section_at_any_stage(book, tmp_path):
    for words in ("There is no extrapolation", "Mean survival to 240 months is"):
        el.report(book.study, path := tmp_path / f"{len(words)}.html")
        text = path.read_text(encoding="utf-8")
        assert "Survival: Overall survival" in text and words in text and "Gompertz" in text
        answered(book)


def test_an_arm_named_after_an_expert_is_not_given_away(tmp_path):
    book = el.new_study()
    book.add_expert("Ann Quill")
    book.add_survival("Overall survival", {"Ann Quill": simulated()}, "months", model="weibull")
    book.save(tmp_path / "a.elicit", anonymous=True)
    book.write_survival_model("jags", tmp_path / "a.jags")
    assert not any("Quill" in path.read_text(encoding="utf-8") for path in tmp_path.iterdir())


@pytest.mark.parametrize("reading", READINGS)
def test_jags_agrees_with_each_reading(reading):
    curve = el.extrapolate(simulated(size=30), "weibull", {60: el.Beta(10, 40)}, reading)
    files = inputs(export_curve(curve, "jags", [90]))
    draws = run_jags(files.pop("model"), ["survival_90"], **files, draws=6000)["survival_90"]
    assert draws.mean() == approx(curve.at(90).mean, abs=0.004)


@pytest.mark.parametrize("model", MODELS)
def test_stan_accepts_every_model(model):
    curve = el.extrapolate(simulated(), model, {60: el.Beta(6, 40), 120: el.Beta(3, 5)})
    assert "rror" not in check_stan(export_curve(curve, "stan", [90]).files("m")[0].text)


def test_an_export_says_what_it_cannot_hold():
    assert "not the average" in el.export(el.extrapolate(simulated()), "bugs")
    with pytest.raises(el.Refusal, match="OpenBUGS stops"):
        el.export(el.extrapolate(simulated(), "generalised-gamma"), "bugs")
    with pytest.raises(el.Refusal, match="point mass"):
        el.export(el.extrapolate(simulated(), "weibull", {60: el.PointMass(0.1)}), "jags")

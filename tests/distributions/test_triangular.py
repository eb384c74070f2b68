"""A family that is one file reaches every part of the product."""

import pytest
from scipy import stats

import elicitor as el
from elicitor.study.typed import family_titles, typed_like, with_parameter

PRIOR, ORACLE = el.Triangular(0, 1, 5), stats.triang(0.2, 0, 5)


def test_it_ranks_first_on_its_own_quantiles():
    best = el.rank_families({p: ORACLE.ppf(p) for p in (0.05, 0.25, 0.5, 0.75, 0.95)})[0]
    assert best.family == "triangular"
    assert best.prior.parameters == pytest.approx(PRIOR.parameters, abs=1e-4)


def test_it_is_offered_and_typed_as_a_component():
    assert family_titles(el.Bounds(0, 1))["triangular"] == "Triangular"
    typed = typed_like(PRIOR, el.Bounds(), "triangular")
    assert with_parameter(typed, "mode", 2) == el.Triangular(0, 2, 5)


def test_it_is_saved_reopened_and_reported(tmp_path):
    book = el.new_study("Invented")
    book.add_quantity("Days", lower=0, upper=5)
    book.add_expert("Ann")
    book.answer("Days", "Ann", {p: ORACLE.ppf(p) for p in (0.1, 0.5, 0.9)}, family="triangular")
    book.save(tmp_path / "a.elicit")
    again = el.open_study(tmp_path / "a.elicit")
    prior = el.final_prior(again.study, again.study.quantities[0]).prior
    assert prior.cdf([1, 3]) == pytest.approx(ORACLE.cdf([1, 3]), abs=1e-4)
    el.report(again.study, tmp_path / "a.html")
    assert "Triangular(" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("prior", [PRIOR, el.Triangular(0.1, 0.3, 0.9)])
def test_the_exported_density_is_right_at_the_peak(prior):
    names = {}
    exec(el.export(prior, "scipy"), names)
    assert names["theta"].pdf(prior.mode) == pytest.approx(2 / (prior.high - prior.low))


def test_rbest_gets_an_approximation():
    assert "APPROXIMATION" in el.export(PRIOR, "rbest-r", approximate=True)

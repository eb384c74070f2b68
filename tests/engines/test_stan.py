"""Compiling is slow, so many cases share each of four programs."""

from functools import cache

import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.codegen.forms import form_of
from elicitor.codegen.targets import stan_density
from elicitor.codegen.targets.stan_density import STAN_LAWS
from tests.codegen import models
from tests.engines import cases
from tests.engines.agreement import assert_mixes, assert_sampled_from
from tests.engines.runners import check_stan, inputs, run_stan

FAULTY = replace(cases.PRIORS["xTruncatedParts"], name="faulty")


def group_of(item):
    """Jumps in a density shorten every step, and a Cauchy's tails need long ones."""
    if item.data or item.name == "xCauchy":
        return "updates"
    prior = item.prior.prior if isinstance(item.prior, el.Posterior) else item.prior
    return "rough" if len(form_of(prior, STAN_LAWS.keys())) > 1 else "smooth"


@cache
def sampled(group):
    items = [*map(cases.PRIORS.get, cases.expressed("stan")), *cases.UPDATES.values()]
    script = cases.written("stan", [item for item in items if group_of(item) == group])
    if group == "rough":
        with pytest.MonkeyPatch.context() as patch:
            write = stan_density._piece
            patch.setattr(
                stan_density, "_piece", lambda s, p, x: write(s, replace(p, lower=None), x)
            )
            script.add(FAULTY)
    return script, run_stan(**inputs(script), draws=6000)


@cache
def mixtures():
    script = cases.written("stan", cases.MIXTURES.values())
    models.add_to(script)
    return run_stan(**inputs(script), draws=2000, chains=2)


def check(item):
    script, draws = sampled(group_of(item))
    assert_sampled_from(draws[cases.variable(script, item)], cases.truth(item))


@pytest.mark.parametrize("name", cases.expressed("stan"))
def test_prior(name):
    check(cases.PRIORS[name])


@pytest.mark.parametrize("name", cases.UPDATES)
def test_posterior(name):
    check(cases.UPDATES[name])


@pytest.mark.parametrize("group", ["smooth", "rough", "updates"])
def test_hardly_a_draw_diverges(group):
    assert sampled(group)[1]["divergent__"].mean() < 0.01


@pytest.mark.parametrize("name", cases.MIXTURES)
def test_a_mixture_samples_well(name):
    assert_mixes(mixtures()[name], cases.truth(cases.MIXTURES[name]), 2)


def test_no_draw_of_a_mixture_diverges():
    assert mixtures()["divergent__"].sum() == 0


def test_a_model_written_in_the_common_statements():
    assert_sampled_from(mixtures()["centre"], models.CENTRE)
    assert_sampled_from(mixtures()["hazard"], models.HAZARD)


def test_the_coin_is_summed_out_to_the_exact_weight():
    assert sampled("updates")[1]["xCoin_weight.1"].mean() == pytest.approx(0.263539, abs=0.015)


def test_the_suite_catches_a_dropped_truncation_constant():
    with pytest.raises(AssertionError, match="the CDF is off"):
        check(FAULTY)


def test_a_snippet_is_legal_as_it_stands():
    items = [cases.PRIORS[name] for name in cases.expressed("stan")]
    assert "rror" not in check_stan(cases.written("stan", items, whole=False).text())


def test_a_model_that_holds_its_data_is_legal():
    items = [*cases.UPDATES.values(), *cases.MIXTURES.values()]
    assert "rror" not in check_stan(cases.written("stan", items).text())

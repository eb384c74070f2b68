import io
import re
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import elicitor as el
from elicitor.codegen.targets import TARGETS
from elicitor.numerals import use_decimal_mark
from tests.engines import cases, hostile
from tests.engines.agreement import LEVELS
from tests.engines.bugs_grammar import GrammarError, check_bugs

COIN = el.Mixture([el.PointMass(0.5), el.Beta(1, 1)], [0.9, 0.1])


def code(*arguments, **options):
    lines = el.export(*arguments, **options).splitlines()
    return [line.strip() for line in lines if line and not line.strip().startswith(("#", "//"))]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("jags", ["x ~ dnorm(5, 0.25) T(0,)"]),
        ("bugs", ["x ~ dnorm(5, 0.25)I(0,)"]),
        ("nimble", ["x ~ T(dnorm(mean = 5, sd = 2), 0, Inf)"]),
        (
            "stan",
            ["parameters {", "real<lower=0> x;", "}", "model {", "x ~ normal(5, 2) T[0, ];", "}"],
        ),
        ("brms", ['x_prior <- set_prior("normal(5, 2)", nlpar = "x", lb = 0)']),
        ("pymc", ['x = pm.TruncatedNormal("x", mu=5, sigma=2, lower=0)']),
    ],
)
def test_a_simple_prior_is_as_short_as_one_written_by_hand(target, expected):
    assert code(el.Truncated(el.Normal(5, 2), 0), target, "x") == expected


def test_a_prior_is_put_on_the_scale_where_it_is_simplest():
    assert code(el.LogNormal(-0.5, 0.5), "jags", "hr", scale="log") == [
        "log_hr ~ dnorm(-0.5, 4)",
        "hr <- exp(log_hr)",
    ]


def test_a_fit_brings_its_judgements_and_its_miss():
    text = el.export(el.fit({0.05: 2, 0.5: 5, 0.95: 120}, lower=0, components=1), "stan")
    assert "5% below 2; 50% below 5; 95% below 120" in text and "MISS. The prior puts" in text


def test_code_keeps_its_decimal_point_where_people_write_a_comma():
    expected = {target: code(COIN, target, whole=True) for target in ("jags", "stan", "r")}
    use_decimal_mark(",")
    try:
        assert {target: code(COIN, target, whole=True) for target in expected} == expected
    finally:
        use_decimal_mark(".")


@pytest.mark.parametrize("target", [key for key in TARGETS if not key.startswith("rbest")])
def test_exactly_the_stated_cells_are_refused(target):
    refused = set()
    for name, item in cases.PRIORS.items():
        try:
            cases.written(target, [item]).text()
        except el.Refusal as refusal:
            assert f"cannot express “{name}”" in str(refusal)
            refused.add(name)
    assert refused == cases.refused(target)


@pytest.mark.parametrize(
    ("target", "prior"),
    [
        ("rbest", el.LogNormal(0, 0.5)),
        ("rbest-r", el.Truncated(el.Normal(0.57, 0.073), 0, 1)),
        ("rbest", el.affine(el.Beta(20, 30), 0, 100)),
        ("xlsx", el.SkewNormal(0, 1, 3)),
        ("pymc", el.Truncated(el.SkewNormal(0, 1, 3), 0)),
        ("r", cases.PRIORS["xPosterior"].prior),
        ("bugs", el.StudentT(0.8, 0, 1)),
    ],
)
def test_a_refusal_offers_a_mixture_but_does_not_substitute_it(target, prior):
    with pytest.raises(el.Refusal, match=r"at most [\d.]+%.*approximate=True") as refusal:
        el.export(prior, target)
    accepted = el.export(prior, target, approximate=True)
    if target != "xlsx":
        error = re.search(r"most ([\d.]+%)", refusal.value.offer)[1]
        assert "APPROXIMATION" in accepted and error in accepted


def test_brms_warns_of_exactly_what_it_cannot_sample():
    texts = {n: cases.written("brms", [cases.PRIORS[n]]).text() for n in cases.expressed("brms")}
    assert {name for name, text in texts.items() if "WARNING" in text} == cases.BRMS_WARNS


def test_the_offered_error_is_the_real_one():
    prior = el.LogNormal(0, 1)
    text = el.export(prior, "rbest", approximate=True)
    x = prior.ppf(np.linspace(0.0005, 0.9995, 3000))
    gap = np.abs(el.read_prior(text).cdf(x) - prior.cdf(x)).max()
    assert 100 * gap == pytest.approx(float(re.search(r"at most ([\d.]+)%", text)[1]), abs=0.006)


def test_permission_to_approximate_changes_nothing_that_is_exact():
    assert el.export(COIN, "jags", approximate=True) == el.export(COIN, "jags")


def test_one_curve_is_not_said_to_have_a_spike():
    prior = el.Mixture([el.PointMass(0), el.Normal(5, 2)], [0.3, 0.7])
    code = " ".join(el.export(prior, "brms", approximate=True).replace("#", "").split())
    assert "It has no point mass." in code and "spike" not in code


@pytest.mark.parametrize("target", ["brms", "rbest"])
def test_a_point_mass_gets_the_choices_or_a_labelled_spike(target):
    with pytest.raises(el.Refusal, match=r"spike with sd 0\.005"):
        el.export(COIN, target)
    assert "spike" in el.export(COIN, target, approximate=True)


@pytest.mark.parametrize("value", [0, 0.5, 1])
def test_a_spike_keeps_within_the_bounds(value):
    prior = el.Mixture([el.PointMass(value), el.Beta(2, 2)], [0.4, 0.6])
    spiked = el.read_prior(el.export(prior, "rbest", approximate=True))
    x = np.array([0.1, 0.4, 0.6, 0.9])
    assert spiked.support == (0, 1) and spiked.cdf(x) == pytest.approx(prior.cdf(x), abs=1e-6)


@pytest.mark.parametrize(
    ("target", "form", "expected"),
    [
        ("bugs", "flat", ["theta ~ dflat()"]),
        ("bugs", "inverse", ["theta.base ~ dflat()", "theta <- exp(theta.base)"]),
        ("stan", "flat", ["parameters {", "real theta;", "}", "model {", "}"]),
        (
            "stan",
            "inverse",
            ["parameters {", "real<lower=0> theta;", "}", "model {", "target += -log(theta);", "}"],
        ),
        ("pymc", "flat", ['theta = pm.Flat("theta")']),
    ],
)
def test_an_improper_prior_takes_the_targets_own_form(target, form, expected):
    assert code(el.Improper(form), target) == expected


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("key", cases.IMPROPER)
def test_an_improper_prior_is_always_marked(target, key):
    script = cases.written(target, [cases.Item("theta", el.reference_prior(key))], whole=False)
    assert "mproper" in script.text()


sizes = st.floats(-9, 9).map(lambda power: 10**power)
shapes = st.floats(-0.3, 7).map(lambda power: 10**power)
centres = st.floats(-1e6, 1e6)
sharp_families = st.one_of(
    st.builds(el.Beta, shapes, shapes),
    st.builds(el.Gamma, shapes, sizes),
    st.builds(el.InverseGamma, shapes, sizes),
    st.builds(el.Weibull, st.floats(0.5, 5000), sizes),
    st.builds(lambda at, sd: el.Normal(at * sd, sd), centres, sizes),
    st.builds(lambda at, sd: el.StudentT(3.3, at * sd, sd), centres, sizes),
    st.builds(lambda at, sd: el.SkewNormal(at * sd, sd, 5.5), centres, sizes),
    st.builds(el.LogNormal, st.floats(-20, 20), st.floats(1e-5, 3)),
)


@given(sharp_families, st.sampled_from([None, 0.5, 0.999]), st.sampled_from([1, -1 / 3]))
def test_the_digits_keep_the_cdf_within_a_hundred_thousandth(family, cut, scale):
    prior = el.affine(el.Truncated(family, family.ppf(cut)) if cut else family, 0, scale)
    exec(el.export(prior, "scipy"), space := {})
    np.testing.assert_allclose(space["theta"].cdf(prior.ppf(LEVELS)), LEVELS, atol=1e-5)


@pytest.mark.parametrize(
    "line",
    [
        "x ~ dnorm(0, 1e-5)",
        "x ~ dnorm(0, 1.0E-100)",
        "x ~ dnorm(0, 1 / 4)",
        "x ~ dnorm(+1, 1)",
        "x ~ dnorm(3000000000, 1)",
        "x ~ dnorm (0, 1)",
        "x ~ dnorm(0, 1) T(0, )",
        "x ~ dt(0, 1, 0.5)",
        "x ~ dunif(0, 1)I(0.5,)",
        "x ~ dcat(c(0.5, 0.5))",
        "m ~ dnorm(0, 1); x ~ dnorm(m, 1)I(0,)",
        "y ~ dnorm(0, 1); x <- ilogit(y)",
        "y ~ dnorm(0, 1); x <- y^2",
        "y ~ dnorm(0, 1); x <- 1 - -y",
        "x. ~ dnorm(0, 1)",
        "deviance ~ dnorm(0, 1)",
        f"{'x' * 33} ~ dnorm(0, 1)",
        "x ~ dnorm(m, 1)",
        "x ~ dnorm(0, 1); x <- 2",
        "x ~ dnorm(0, 1)I(, 0)",
        "x ~ dnorm(0, 1)I(4, 5)",
        "x ~ dgamma(30, 2)I(, 6)",
        "x ~ dflat()I(0,)",
        "x ~ dflat()",
        "x ~ dt(0, 1, 4)I(0,)",
        "x ~ dgamma(0.001, 0.001)",
        "p[1] ~ dunif(0, 1); w[1] <- 1; component ~ dcat(w[]); x <- p[component]",
        "u ~ dunif(0, 1); p[1] <- 2 * u; w[1] <- 1; component ~ dcat(w[]); x <- p[component]",
    ],
)
def test_the_bugs_grammar_rejects(line):
    check_bugs("model { x ~ dnorm(0, 1.0E-5)I(0,) }")
    with pytest.raises(GrammarError):
        check_bugs(f"model {{ {line} }}")


def test_bugs_refuses_a_number_that_it_cannot_read():
    with pytest.raises(el.ElicitorError, match="beyond 1e-99"):
        el.export(el.Normal(0, 1e60), "bugs")


def test_no_text_becomes_a_formula():
    content = cases.written("xlsx", hostile.items(el.Beta(2, 3))).content()
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    formulas = re.findall("<f>(.*?)</f>", sheet)
    assert formulas == [f"Parameters!$J${row + 2}" for row in range(len(hostile.NAMES))]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((el.Beta(2, 3), "sas"), {}, "no target 'sas'. Use one of: jags"),
        ((el.Beta(2, 3), None), {}, "no target None"),
        (("beta", "jags"), {}, "must be a distribution"),
        ((el.Beta(2, 3), "jags", 5), {}, "name must be text"),
        ((el.Beta(2, 3), "jags"), {"scale": "probit"}, "no scale 'probit'"),
        ((el.Normal(0, 1), "jags"), {"scale": "log"}, "log scale needs values from 0"),
        ((el.Beta(2, 3), "jags"), {"data": el.Binomial(1, 2)}, "Only a whole model"),
        ((el.Beta(2, 3), "jags"), {"data": 5, "whole": True}, "The data must be"),
        ((el.Uniform(-2, -1), "jags"), {"data": el.Poisson(1), "whole": True}, "cannot arise"),
        ((el.Affine(el.Normal(0, 1e-100), 0, 1e-100), "jags"), {}, "too large or too small"),
        ((el.Affine(el.Normal(0, 1e100), 0, 1e100), "jags"), {}, "too large or too small"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(el.ElicitorError, match=message):
        el.export(*arguments, **options)


def test_a_constant_that_has_no_stand_in_is_refused():
    with pytest.raises(el.ElicitorError, match="brms"):
        el.export(el.PointMass(3), "brms", approximate=True)

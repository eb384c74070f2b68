"""R and SciPy give functions, so their values are compared exactly, and their draws as well."""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

import elicitor as el
from tests.engines import cases
from tests.engines.agreement import LEVELS, assert_functions_match, assert_sampled_from, checkpoints
from tests.engines.runners import run_r

#: What has no posterior of its own to start from, and no other unknown.
WITH_DATA = [name for name in cases.UPDATES if name not in ("xAgain", "xCaptures", "xPair")]


def points(item):
    """Values across the prior, and beyond each end of it."""
    prior = cases.truth(item)
    inside = checkpoints(prior)
    spread = np.ptp(inside)
    outside = [end + side * spread for end, side in zip(prior.support, (-1, 1), strict=True)]
    return np.append(inside, [value for value in outside if np.isfinite(value)])


def vector(values):
    return f"c({', '.join(map(repr, np.asarray(values).tolist()))})"


@cache
def in_r():
    lines = ["options(warn = 2)", "set.seed(1)", "results <- list()"]
    for name in cases.expressed("r"):
        script = cases.written("r", [item := cases.PRIORS[name]])
        called = cases.variable(script, item)
        lines += [
            script.text(),
            f"results${name}.pdf <- d_{called}({vector(points(item))})",
            f"results${name}.cdf <- p_{called}({vector(points(item))})",
            f"results${name}.ppf <- q_{called}({vector(LEVELS)})",
            f"results${name}.draws <- r_{called}(3000)",
        ]
    return run_r("\n".join(lines))


def in_scipy(item):
    script = cases.written("scipy", [item])
    space = {"__name__": "exported"}
    exec(script.text(), space)
    return space, cases.variable(script, item)


@pytest.mark.parametrize("name", cases.expressed("r"))
def test_r(name):
    item, results = cases.PRIORS[name], in_r()
    found = (results[f"{name}.{function}"] for function in ("pdf", "cdf", "ppf"))
    assert_functions_match(cases.truth(item), points(item), *found)
    assert_sampled_from(results[f"{name}.draws"], cases.truth(item))


@pytest.mark.parametrize("name", cases.expressed("scipy"))
def test_scipy(name):
    item = cases.PRIORS[name]
    space, called = in_scipy(item)
    frozen, x = space[called], points(item)
    density = frozen.pdf(x) if hasattr(frozen, "pdf") else 0 * x
    assert_functions_match(cases.truth(item), x, density, frozen.cdf(x), frozen.ppf(LEVELS))
    assert_sampled_from(frozen.rvs(size=4000, random_state=1), cases.truth(item))


def likelihood_points(item):
    values = cases.truth(replace(item, scale=None)).ppf([0.2, 0.5, 0.99])
    scaled = el.TRANSFORMS[item.scale].forward(values) if item.scale else values
    return scaled, item.data[0].log_likelihood(values)


@pytest.mark.parametrize("name", WITH_DATA)
def test_scipy_likelihood(name):
    space, called = in_scipy(item := cases.UPDATES[name])
    x, expected = likelihood_points(item)
    found = [space[f"{called}_log_likelihood"](value) for value in x]
    assert np.diff(found) == pytest.approx(np.diff(expected), abs=1e-8)


def test_r_likelihoods():
    lines, expected = ["results <- list()"], {}
    for name in WITH_DATA:
        script = cases.written("r", [item := cases.UPDATES[name]])
        x, expected[name] = likelihood_points(item)
        function = f"{cases.variable(script, item)}_log_likelihood"
        lines += [script.text(), f"results${name} <- sapply({vector(x)}, {function})"]
    for name, found in run_r("\n".join(lines)).items():
        assert np.diff(found) == pytest.approx(np.diff(expected.pop(name)), abs=1e-8), name
    assert not expected


@pytest.mark.parametrize("name", ["xCaptures", "xPair"])
def test_r_and_scipy_agree_on_a_likelihood_with_two_unknowns(name):
    item = cases.UPDATES[name]
    function = f"{name}_log_likelihood"
    code = cases.written("r", [item]).text() + f"results <- list(value = {function}(0.6, 0.7))"
    assert run_r(code)["value"] == pytest.approx(in_scipy(item)[0][function](0.6, 0.7))


def test_the_pair_is_drawn_together():
    item = cases.PRIORS["xPair"]
    code = cases.written("r", [item]).text() + "set.seed(1); results <- r_xPair_pair(4000)"
    in_python = in_scipy(item)[0]["xPair_pair"](4000, seed=1)
    for mean, precision in (run_r(code).values(), in_python):
        assert_sampled_from(precision, item.prior.precision)
        assert_sampled_from((mean - 2) * np.sqrt(3 * precision), el.Normal(0, 1))

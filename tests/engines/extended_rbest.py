"""Every RBesT export, read by RBesT's own functions.

RBEST_SOURCE=/path/to/RBesT python -m pytest tests/engines/extended_rbest.py
"""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.codegen.literals import r_text, r_value
from elicitor.codegen.offers import written
from elicitor.codegen.script import Item, Reference
from elicitor.codegen.targets import TARGETS
from elicitor.distributions import parts_of
from tests.engines import cases
from tests.engines.agreement import LEVELS
from tests.engines.runners import run_rbest

SIGMA = 2.0
_FAMILIES = {
    "Betas": lambda n: el.Beta(2 + 3 * n, 9),
    "Gammas": lambda n: el.Gamma(2 + 3 * n, 1.5),
    "Normals": lambda n: el.Normal(n, 1 + n / 4),
}
#: One to six components of each family, which RBesT takes exactly.
EXACT = {
    f"x{name}{size}": el.Mixture(list(map(make, range(size))), [1 / size] * size)
    for name, make in _FAMILIES.items()
    for size in range(1, 7)
}
ITEMS = {name: Item(name, prior) for name, prior in EXACT.items()} | cases.PRIORS
del ITEMS["xPoint"]
UPDATES = cases.UPDATES | cases.MIXTURES


@cache
def exported(name, target):
    item = replace(ITEMS[name], reference=Reference(sigma=SIGMA))
    return written(TARGETS[target], False, [item], approximate=True)


def prior_in(name):
    return el.read_prior(exported(name, "rbest").text())


@cache
def read_back():
    lines = ["results <- list()"]
    for name in ITEMS:
        code, x = exported(name, "rbest-r"), r_value(prior_in(name).ppf(LEVELS).tolist())
        lines += [
            f"read <- read_mix_json(textConnection({r_text(exported(name, 'rbest').text())}))",
            code.text(),
            "invisible(capture.output(print(read)))",
            f"results${name}.read <- read; results${name}.code <- {code.monitors[0]}",
            f"results${name}.cdf <- pmix(read, {x})",
            f'results${name}.moment <- ess(read, "moment")',
            *[f'results${name}.elir <- ess(read, "elir")'] * (name in EXACT),
            "write_mix_json(read, path <- tempfile(), digits = NA)",
            f"results${name}.written <- utf8ToInt(paste(readLines(path), collapse = ''))",
        ]
    return run_rbest("\n".join(lines))


def columns(prior):
    return [
        value for weight, part in parts_of(prior) for value in (weight, *part.parameters.values())
    ]


@pytest.mark.parametrize("name", ITEMS)
def test_it_reads_back_equal(name):
    prior, results = prior_in(name), read_back()
    assert results[f"{name}.read"] == pytest.approx(columns(prior), rel=1e-12)
    assert results[f"{name}.code"] == pytest.approx(columns(prior), rel=1e-6)
    assert results[f"{name}.cdf"] == pytest.approx(prior.cdf(prior.ppf(LEVELS)), abs=1e-5)
    again = el.read_prior("".join(chr(int(code)) for code in results[f"{name}.written"]))
    assert columns(again) == pytest.approx(columns(prior), rel=1e-12)


@pytest.mark.parametrize("name", ITEMS)
def test_its_sample_size_agrees(name):
    prior = prior_in(name)
    data = {"beta": "binomial", "gamma": "poisson", "normal": "normal"}[
        parts_of(prior)[0][1].family_key
    ]
    for method in ("moment", "elir") if name in EXACT else ("moment",):
        ours = el.ess(prior, method=method, data=data, sigma=SIGMA if data == "normal" else None)
        assert read_back()[f"{name}.{method}"] == pytest.approx(ours, rel=1e-3)


@cache
def updated():
    lines, scripts = ["results <- list()"], {}
    for name, item in UPDATES.items():
        scripts[name] = script = written(TARGETS["rbest-r"], True, [item], approximate=True)
        last, x = script.lines[-1].removeprefix("summary"), cases.truth(item).ppf(LEVELS)
        lines += [script.text(), f"results${name} <- pmix({last}, {r_value(x.tolist())})"]
    return scripts, run_rbest("\n".join(lines))


@pytest.mark.parametrize("name", UPDATES)
def test_a_whole_script_gives_the_posterior(name):
    scripts, results = updated()
    truth = cases.truth(UPDATES[name])
    x = truth.ppf(LEVELS)
    # A spike stands in for a point mass, and is as far out there as it says.
    away = np.array([all(abs(each - atom) > 0.05 for atom in truth.atoms) for each in x])
    allowed = 0.02 if "APPROXIMATION" in scripts[name].text() else 1e-5
    assert results[name][away] == pytest.approx(truth.cdf(x)[away], abs=allowed)

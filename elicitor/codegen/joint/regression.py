"""A joint Normal prior on regression coefficients, as code."""

import numpy as np

from elicitor.codegen.joint.sums import linear_sum
from elicitor.codegen.model import ModelScript
from elicitor.codegen.numbers import digits_for, number
from elicitor.codegen.script import Script
from elicitor.codegen.steps import plus
from elicitor.joint.regression import RegressionPrior
from elicitor.joint.terms import Term

_LEFT_SIDES = {"linear": "{}", "logistic": "logit({})", "poisson": "log({})"}


def add_regression(script: Script, prior: RegressionPrior, title: str) -> list[str]:
    """Each coefficient is a sum of standard Normals, which samples well however they correlate."""
    if not isinstance(script, ModelScript):
        script.define_regression(prior, title)
        return []
    names = [script.names.claim(f"b {term_words(term)}") for term in prior.design.terms]
    products = [
        f"{name} * {_meaning(term)}" if term.covariate else name
        for name, term in zip(names, prior.design.terms, strict=True)
    ]
    script.comment(
        f"{_LEFT_SIDES[prior.link].format(title)} = {' + '.join(products)}",
        "The covariates are as they were measured: do not centre or scale them.",
    )
    script.background("Shared standard Normals give the coefficients their correlations.")
    draws = [script.standard_normal(name, "z") for name in names]
    digits = digits_of(prior)
    for name, mean, sd, row in zip(names, prior.mean, prior.sd, factor_rows(prior), strict=True):
        note = f"{name} has mean {number(mean, 4)} and sd {number(sd, 4)}."
        script.deterministic(
            name, linear_sum(mean, zip(row, draws, strict=True), digits), note * script.whole
        )
    return names


def factor_rows(prior: RegressionPrior) -> list[list[float]]:
    """The factor, without the rounding error that stands where a zero belongs."""
    noise = np.abs(prior.factor) < 1e-14 * prior.sd[:, None]
    return list(np.where(noise, 0, prior.factor).tolist())


def digits_of(prior: RegressionPrior) -> int:
    """More where the coefficients nearly cancel, as they do when a covariate is a year."""
    own = np.maximum(np.diag(prior.factor), 1e-300)
    return digits_for(float(((np.abs(prior.mean) + prior.sd) / own).max()))


def term_words(term: Term) -> str:
    """Short enough that what tells two terms apart survives in a name."""
    if term.covariate is None:
        return "intercept"
    if term.knot is not None:
        return f"{term.covariate:.12} over {number(term.knot)}"
    return term.covariate if term.level is None else f"{term.covariate:.10} {term.level}"


def _meaning(term: Term) -> str:
    if term.knot is not None:
        return f"max({plus(str(term.covariate), -term.knot)}, 0)"
    return str(term.covariate) if term.level is None else f"({term.covariate} is {term.level})"

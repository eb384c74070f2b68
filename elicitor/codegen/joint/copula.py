"""A Gaussian copula as code: correlated standard Normals, each taken to its own margin."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import scipy

from elicitor.codegen.forms import form_of
from elicitor.codegen.joint.sums import broken_line, linear_sum, unlinked
from elicitor.codegen.model import ModelScript, as_model
from elicitor.codegen.numbers import number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Script, described
from elicitor.codegen.steps import forward_code
from elicitor.distributions import Bounds, Floats, Prior
from elicitor.distributions.integration_scale import at_scores
from elicitor.distributions.link import Link
from elicitor.joint.dependence import Copula
from elicitor.numerals import plain

_DIGITS = 10
_SCORES = np.linspace(-4.5, 4.5, 901).round(2)
# A traced margin keeps within this of the true CDF, and this many sds of it in the far tails.
_CDF_TOLERANCE, _SCORE_TOLERANCE = 5e-4, 0.02
_MOST_KNOTS, _WORST_ALLOWED = 80, 0.01
_LEAST_MASS = 1e-3


def add_copula(script: Script, copula: Copula, names: Sequence[str]) -> None:
    """`names` have been claimed for the copula's quantities."""
    model = as_model(script, "dependence between priors")
    script.background(
        "A Gaussian copula: correlated standard Normal scores give each its quantile."
    )
    draws = [model.standard_normal(name, "z") for name in names]
    rows = np.linalg.cholesky(copula.correlation).tolist()
    for name, title, margin, row in zip(names, copula.names, copula.margins, rows, strict=True):
        about = f": {described(margin)}" if script.whole else ""
        code = linear_sum(0, zip(row, draws, strict=True), _DIGITS)
        score = model.intermediate(f"{name} score", code, f"{name} is “{title}”{about}.")
        if exact := _exact(model, margin, score):
            model.deterministic(name, exact)
        else:
            _trace(model, margin, name, score)


def _exact(model: ModelScript, margin: Prior, score: str) -> str | None:
    pieces = []
    with suppress(Refusal):
        pieces = form_of(margin, {"normal", *model.quantiles})
    if len(pieces) != 1:
        return None
    piece = pieces[0]
    given = piece.family.parameters
    if piece.law == "normal" and not piece.truncated:
        sd = given["sd"] if piece.rising else -given["sd"]
        base = linear_sum(given["mean"], [(sd, score)], piece.digits)
    elif piece.law in model.quantiles and piece.mass > _LEAST_MASS:
        chance = model.phi.format(score if piece.rising else f"-{score}")
        below = 0.0 if piece.lower is None else piece.family.cdf(piece.lower)
        values = {key: number(value, piece.digits) for key, value in given.items()}
        p = linear_sum(below, [(piece.mass, chance)], _DIGITS)
        base = model.quantiles[piece.law].format(p=p, **values)
    else:
        return None
    return forward_code(piece.steps, base, model.maths)


def _trace(model: ModelScript, margin: Prior, name: str, score: str) -> None:
    """The quantile function as a broken line on an unbounded scale, so that the bounds hold."""
    link = Link(Bounds(*margin.support))
    linear = link.forward(at_scores(margin, _SCORES))
    scores, linear = _SCORES[np.isfinite(linear)], linear[np.isfinite(linear)]
    error = 1.0
    if len(scores) > 1:
        knots = _knots(scores, linear)
        # Measured between the grid's points too.
        probes = np.linspace(-3.5, 3.5, 2801)
        traced = link.backward(np.interp(probes, scores[knots], linear[knots]))
        error = float(np.abs(margin.cdf(traced) - scipy.special.ndtr(probes)).max())
    if error > _WORST_ALLOWED:
        raise Refusal(f"it has no quantile function for {margin.describe():.200}, nor one near it")
    note = (
        f"APPROXIMATION. This quantile function is traced with {len(knots) - 1} straight pieces, "
        f"as {model.title} has no formula for it. Its CDF is within {plain(error, 2, mark='.')}."
    )
    code = broken_line(score, scores[knots], linear[knots], level_ends=False, digits=_DIGITS)
    unbounded = model.intermediate(f"{name} line", code, note)
    model.deterministic(name, unlinked(link, unbounded, model.maths))


def _knots(scores: Floats, linear: Floats) -> list[int]:
    """The places of the points to join, each added where the line so far is worst."""
    rising = linear if linear[-1] > linear[0] else -linear
    knots = [0, len(scores) - 1]
    while len(knots) < _MOST_KNOTS:
        reached = np.interp(np.interp(scores, scores[knots], rising[knots]), rising, scores)
        errors = np.maximum(
            np.abs(scipy.special.ndtr(reached) - scipy.special.ndtr(scores)) / _CDF_TOLERANCE,
            np.abs(reached - scores) / _SCORE_TOLERANCE,
        )
        errors[knots] = 0
        if errors.max() <= 1:
            break
        knots = sorted([*knots, int(errors.argmax())])
    return knots


def check_continuous(copula: Copula) -> None:
    for name, margin in zip(copula.names, copula.margins, strict=True):
        if margin.atoms:
            raise Refusal(f"“{name}” has a point mass, and a copula's code needs smooth margins")

"""Log densities in Stan's language, which brms also takes."""

import math
from collections.abc import Sequence

from elicitor.codegen.forms import Piece, support_of
from elicitor.codegen.layout import indented, listed
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.script import Law, Script
from elicitor.codegen.steps import Maths, backward_code, forward_code

STAN_MATHS = Maths(inverse_logit="inv_logit({x})", square="square({x})", power="pow({x}, {y})")

STAN_LAWS = {
    "beta": Law("beta({alpha}, {beta})"),
    "gamma": Law("gamma({shape}, {rate})", "gamma takes the shape and the rate, not the scale."),
    "inverse-gamma": Law("inv_gamma({shape}, {scale})"),
    "exponential": Law("exponential({rate})", "exponential takes the rate, not the mean."),
    "normal": Law("normal({mean}, {sd})"),
    "lognormal": Law("lognormal({mu}, {sigma})", "lognormal takes the mean and sd of the log."),
    "student-t": Law(
        "student_t({df}, {location}, {scale})",
        "student_t takes the degrees of freedom, then the location and the scale.",
    ),
    "weibull": Law("weibull({shape}, {scale})"),
    "uniform": Law("uniform({low}, {high})"),
    "skew-normal": Law(
        "skew_normal({location}, {scale}, {slant})",
    ),
    "flat": Law(""),
    "half-flat": Law(""),
}

#: Stan's own truncation constants underflow where less probability than this is kept.
LEAST_MASS = 1e-4


def density_of(call: str, value: str, suffix: str = "lpdf") -> str:
    """`beta(2, 3)` as `beta_lpdf(value | 2, 3)`."""
    return call.replace("(", f"_{suffix}({value} | ", 1)


def log_density(script: Script, pieces: Sequence[Piece], x: str, start: str, end: str) -> list[str]:
    """Lines that put the whole log density at `x`, constants and all, between `start` and `end`."""
    if len(pieces) == 1:
        return [f"{start}{_piece(script, pieces[0], x)}{end}"]
    total, support = math.fsum(piece.weight for piece in pieces), support_of(pieces)
    terms = []
    for piece in pieces:
        term = f"log({number(piece.weight / total, 7)}) + {_piece(script, piece, x)}"
        # Outside its support a density rejects the whole draw, not only its own component.
        own, whole = (bounds_of(ends, f"{x} > ", f"{x} < ") for ends in (piece.support, support))
        guards = [guard for guard in own if guard not in whole]
        if guards and (piece.law != "uniform" or piece.steps):
            term = f"{' && '.join(guards)} ? {term} : negative_infinity()"
        terms.append(term)
    return listed(f"{start}log_sum_exp({{", terms, f"}}){end}")


def _piece(script: Script, piece: Piece, x: str) -> str:
    base, slope = backward_code(piece.steps, x, STAN_MATHS)
    text = density_of(script.spelled(piece), base)
    if piece.truncated:
        slope.append((number(piece.mass, 7), -1))
    for factor, power in slope:
        times = "" if abs(power) == 1 else f"{number(abs(power))} * "
        text += f" {'+' if power > 0 else '-'} {times}log({factor})"
    return text.removeprefix(" + ").replace(" - ", "-", text.startswith(" - ")) or "0"


def draw(script: Script, pieces: Sequence[Piece]) -> list[str]:
    """The body of a function that returns a random draw."""
    if len(pieces) == 1:
        return _draw(script, pieces[0])
    weights = listed(
        f"vector[{len(pieces)}] weights = [", [number(p.weight, 7) for p in pieces], "]';"
    )
    lines = [*weights, "int k = categorical_rng(weights / sum(weights));"]
    for index, piece in enumerate(pieces[:-1], 1):
        first, *rest = body = _draw(script, piece)
        lines += (
            [f"if (k == {index}) {{", *indented(body), "}"]
            if rest
            else [f"if (k == {index}) {first}"]
        )
    return lines + _draw(script, pieces[-1])


def _draw(script: Script, piece: Piece) -> list[str]:
    call = script.spelled(piece)
    if not piece.truncated:
        return [f"return {forward_code(piece.steps, call.replace('(', '_rng(', 1), STAN_MATHS)};"]
    # Bisection, since rejection might never end. It works in the tail that keeps its precision.
    low, high = piece.base.ppf([1e-12, 1 - 1e-12]).tolist()
    upper_tail = piece.family.cdf(low) > 0.5
    tail = piece.family.sf if upper_tail else piece.family.cdf
    least, most = (number(float(p), 10) for p in sorted(tail([low, high])))
    beyond = density_of(call, "middle", "lccdf" if upper_tail else "lcdf")
    return [
        f"real level = log(uniform_rng({least}, {most}));",
        f"real low = {number(low, piece.digits + 3)};",
        f"real high = {number(high, piece.digits + 3)};",
        "for (halving in 1:100) {",
        "  real middle = (low + high) / 2;",
        f"  if ({beyond} {'>' if upper_tail else '<'} level) low = middle; else high = middle;",
        "}",
        f"return {forward_code(piece.steps, 'low', STAN_MATHS)};",
    ]

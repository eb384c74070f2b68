"""Base R: density, distribution, quantile and sampling functions."""

import math
import re
from functools import partial

from elicitor.codegen.forms import Piece
from elicitor.codegen.functions import Function, Functions, in_standard_position
from elicitor.codegen.layout import indented, listed
from elicitor.codegen.literals import r_value
from elicitor.codegen.names import R_WORDS, Naming
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.script import Law, Node, Script
from elicitor.codegen.steps import Maths, grouped
from elicitor.distributions.families.normal_gamma import NormalGamma

R_NAMING = Naming(re.compile(r"[A-Za-z][A-Za-z0-9._]*"), R_WORDS | {"c", "T", "F", "pi"})
R_MATHS = Maths(logit="qlogis({x})", inverse_logit="plogis({x})")

_CALLS = {"pdf": "d", "cdf": "p", "sf": "p", "ppf": "q", "isf": "q"}
_STATEMENTS = {
    "binomial": "dbinom({0}, size = {size}, prob = {chance}, log = TRUE)",
    "poisson": "dpois({0}, lambda = {mean}, log = TRUE)",
    "normal": "dnorm({0}, mean = {mean}, sd = {sd}, log = TRUE)",
    "student-t": "dt(({0} - ({mean})) / {sd}, df = {df}, log = TRUE)",
    "gamma": "dgamma({0}, shape = {shape}, rate = {rate}, log = TRUE)",
}

_SKEW_NORMAL = """\
.dskew <- function(x, slant) 2 * dnorm(x) * pnorm(slant * x)  # The standard skew-normal.
.pskew <- Vectorize(function(q, slant, lower.tail = TRUE) {
  if (!lower.tail) return(.pskew(-q, -slant))
  owen <- function(angle) exp(-q^2 / (2 * cos(angle)^2)) / pi
  max(pnorm(q) - integrate(owen, 0, atan(slant), rel.tol = 1e-11, stop.on.error = FALSE)$value, 0)
})
.qskew <- Vectorize(function(p, slant, lower.tail = TRUE) {
  if (!lower.tail) return(-.qskew(p, -slant))
  if (p <= 0 || p >= 1) return(qnorm(p))
  uniroot(function(q) .pskew(q, slant) - p, c(-40, 40), tol = 1e-12)$root
})"""

_MIXTURE_QUANTILE = """\
.qmixture <- function(p, cdf, quantiles) vapply(p, function(p) {
  # A mixture's quantile lies between those of its components.
  ends <- range(quantiles(p))
  if (p == 0 || cdf(ends[1]) >= p) return(ends[1])
  if (p == 1 || cdf(ends[2]) <= p) return(ends[2])
  uniroot(function(q) cdf(q) - p, ends, tol = 1e-300)$root
}, 0)"""


class R(Script):
    key = "r"
    title = "R"
    usage = "Density, distribution, quantile and sampling functions. They need no package."
    suffix = ".R"
    lexer = "r"
    naming = R_NAMING
    maths = R_MATHS
    laws = {  # noqa: RUF012
        "beta": Law("beta(shape1 = {alpha}, shape2 = {beta})"),
        "gamma": Law("gamma(shape = {shape}, rate = {rate})"),
        "exponential": Law("exp(rate = {rate})"),
        "normal": Law("norm(mean = {mean}, sd = {sd})"),
        "lognormal": Law("lnorm(meanlog = {mu}, sdlog = {sigma})"),
        "student-t": Law("t(df = {df})", "R's t has no location or scale, so it is moved."),
        "weibull": Law("weibull(shape = {shape}, scale = {scale})"),
        "uniform": Law("unif(min = {low}, max = {high})"),
        "skew-normal": Law("skew(slant = {slant})"),
    }

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self._helpers: dict[str, None] = {}

    def define(self, node: Node) -> None:
        pieces = [in_standard_position(piece) for piece in node.pieces]
        self.explain(pieces)
        d, p, q, r = (self.names.claim(f"{prefix}_{node.name}") for prefix in "dpqr")
        if len(pieces) > 1:
            self._mixture(node.name, pieces, (d, p, q, r))
        else:
            plain = not (pieces[0].steps or pieces[0].truncated or pieces[0].atom is not None)
            direct = plain and pieces[0].law != "skew-normal"
            draws = self._base(pieces[0], "r", "n") if direct else f"{q}(runif(n))"
            self.lines += [
                *_function(d, "x", self._pdf(pieces[0])),
                *_function(p, "q", self._cdf(pieces[0])),
                *_function(q, "p", self._ppf(pieces[0])),
                *_function(r, "n", draws),
            ]
        self._observe(node)

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        self.comment("These are for the mean alone, and the last draws the two together.")
        self.define(node)
        mean, worth = self.values(node.pieces[0])["location"], number(prior.n, 7)
        self.lines += [
            f"{self.names.claim(f'r_{node.name}_pair')} <- function(n) {{",
            f"  precision <- r_{precision}(n)",
            f"  data.frame(mean = rnorm(n, mean = {mean}, sd = 1 / sqrt({worth} * precision)), "
            "precision)",
            "}",
        ]

    def _mixture(self, name: str, pieces: list[Piece], functions: tuple[str, ...]) -> None:
        d, p, q, r = functions
        self._helpers[_MIXTURE_QUANTILE] = None
        weights = [number(piece.weight, 7) for piece in pieces]
        pairs = list(zip(weights, pieces, strict=True))
        if any(piece.atom is not None for piece in pieces):
            self.comment("The density leaves out the point masses. The other functions hold them.")
        densities = [f"{w} * {self._pdf(piece)}" for w, piece in pairs if piece.atom is None]
        parts = self.names.claim(f"q_{name}_parts")
        self.lines += [
            *_function(d, "x", *densities or ["0 * x"]),
            *_function(p, "q", *(f"{w} * {self._cdf(piece)}" for w, piece in pairs)),
            *listed(f"{parts} <- function(p) cbind(", list(map(self._ppf, pieces)), ")"),
            f"{q} <- function(p) .qmixture(p, {p}, {parts})",
            f"{r} <- function(n) {{",
            *indented(listed("weights <- c(", weights, ")")),
            f"  component <- sample({len(pieces)}, n, replace = TRUE, prob = weights)",
            f"  {parts}(runif(n))[cbind(seq_len(n), component)]",
            "}",
        ]

    def _base(self, piece: Piece, prefix: str, value: str) -> str:
        if piece.law == "skew-normal":
            self._helpers[_SKEW_NORMAL] = None
            prefix = f".{prefix}"
        return prefix + self.spelled(piece).replace("(", f"({value}, ", 1)

    def _call(self, piece: Piece, function: Function, value: str) -> str:
        code = self._base(piece, _CALLS[function], value)
        return f"{code[:-1]}, lower.tail = FALSE)" if function in ("sf", "isf") else code

    def _functions_of(self, piece: Piece) -> Functions:
        return Functions(piece, self.maths, partial(self._call, piece))

    def _pdf(self, piece: Piece) -> str:
        if piece.atom is not None:
            return "0 * x"
        functions = self._functions_of(piece)
        inside = " & ".join(bounds_of(piece.support, "x > ", "x < "))
        if not (functions.needs_guard and inside):
            return functions.pdf("x")
        x = "x" if not piece.steps else _clamped(piece, "x")
        return f"ifelse({inside}, {functions.pdf(x)}, 0)"

    def _cdf(self, piece: Piece) -> str:
        if piece.atom is not None:
            return f"as.numeric(q >= {number(piece.atom)})"
        functions = self._functions_of(piece)
        return grouped(functions.cdf(_clamped(piece, "q") if functions.needs_guard else "q"), "+-")

    def _ppf(self, piece: Piece) -> str:
        if piece.atom is not None:
            return f"rep({number(piece.atom)}, length(p))"
        return self._functions_of(piece).ppf("p")

    def _observe(self, node: Node) -> None:
        for likelihood in node.likelihoods:
            self.comment(likelihood.note)
            self.lines += [f"{n} <- {r_value(value)}" for n, value in likelihood.named_data.items()]
            filled = likelihood.at(node.elicited(node.name, self.maths))
            terms = [_STATEMENTS[s.law].format(s.subject, **s.arguments) for s in filled.statements]
            function = self.names.helper(node.name, "log likelihood")
            arguments = ", ".join([node.name, *likelihood.other_unknowns])
            self.lines += [
                f"{function} <- function({arguments}) {{",
                *(f"  {term} <- {code}" for term, code in filled.terms.items()),
                *indented(listed("sum(", terms, ")")),
                "}",
            ]
        if node.likelihoods:
            self.lines.append(f"{self.names.helper(node.name, 'start')} <- q_{node.name}(0.5)")

    def text(self) -> str:
        summary = [
            f'cat("{name}: 2.5%, 50% and 97.5% points", q_{name}(c(0.025, 0.5, 0.975)), "\\n")'
            for name in self.monitors
        ]
        return self.framed(
            *([helper] for helper in self._helpers), self.lines, summary * self.whole
        )


def _function(name: str, argument: str, *terms: str) -> list[str]:
    """A function that returns the sum of the terms."""
    start = f"{name} <- function({argument})"
    if len(line := f"{start} {' + '.join(terms)}") <= 96:
        return [line]
    return [f"{start} {{", "  " + " +\n    ".join(terms), "}"]


def _clamped(piece: Piece, x: str) -> str:
    for function, end in zip(("pmax", "pmin"), piece.support, strict=True):
        x = f"{function}({x}, {number(end)})" if math.isfinite(end) else x
    return x

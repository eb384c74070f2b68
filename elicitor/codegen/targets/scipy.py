"""Frozen `scipy.stats` distributions."""

import keyword
import math
import re

from elicitor.codegen.forms import Piece, support_of
from elicitor.codegen.functions import Function, Functions
from elicitor.codegen.layout import indented, listed
from elicitor.codegen.literals import python_value
from elicitor.codegen.names import Naming
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.script import Law, Node, Script
from elicitor.codegen.steps import Maths, Rescale
from elicitor.distributions import Normal, Uniform
from elicitor.distributions.families.normal_gamma import NormalGamma

_USED = "np pm stats special optimize model trace Mixture print sum zip min max len float __debug__"
PYTHON_NAMING = Naming(
    re.compile(r"[A-Za-z][A-Za-z0-9_]*"), frozenset([*keyword.kwlist, *_USED.split()])
)

_STATEMENTS = {
    "binomial": "stats.binom.logpmf({0}, n={size}, p={chance})",
    "poisson": "stats.poisson.logpmf({0}, mu={mean})",
    "normal": "stats.norm.logpdf({0}, loc={mean}, scale={sd})",
    "student-t": "stats.t.logpdf({0}, df={df}, loc={mean}, scale={sd})",
    "gamma": "stats.gamma.logpdf({0}, a={shape}, scale=1 / ({rate}))",
}

_MIXTURE = '''
class Mixture(stats.rv_continuous):
    """Subclasses give `parts`: weights and distributions. The density leaves out point masses."""

    def _pdf(self, x):
        return sum(w * part.pdf(x) for w, part in self.parts if hasattr(part, "pdf"))

    def _cdf(self, x):
        return sum(w * part.cdf(x) for w, part in self.parts)

    def _ppf_single(self, p):
        quantiles = [part.ppf(p) for _, part in self.parts]
        low, high = min(quantiles), max(quantiles)
        if self._cdf(low) >= p or self._cdf(high) <= p:
            return low if self._cdf(low) >= p else high
        return optimize.brentq(lambda x: self._cdf(x) - p, low, high, xtol=1e-300, maxiter=2000)

    def _rvs(self, size=None, random_state=None):
        weights = np.array([w for w, _ in self.parts])
        chosen = random_state.choice(len(weights), size, p=weights / weights.sum())
        draws = np.array([part.ppf(random_state.uniform(size=size)) for _, part in self.parts])
        return np.take_along_axis(draws, np.array([chosen]), axis=0)[0]
'''


class SciPy(Script):
    key = "scipy"
    title = "SciPy"
    usage = "A frozen scipy.stats distribution, with pdf, cdf, ppf and rvs."
    suffix = ".py"
    lexer = "python"
    naming = PYTHON_NAMING
    maths = Maths(
        log="np.log({x})",
        exp="np.exp({x})",
        sqrt="np.sqrt({x})",
        logit="special.logit({x})",
        inverse_logit="special.expit({x})",
        square="{X}**2",
        power="{X} ** {Y}",
    )
    laws = {  # noqa: RUF012
        "beta": Law("stats.beta(a={alpha}, b={beta})"),
        "gamma": Law(
            "stats.gamma(a={shape}, scale=1 / {rate})", "a is the shape; scale is 1/rate."
        ),
        "inverse-gamma": Law("stats.invgamma(a={shape}, scale={scale})", "a is the shape."),
        "exponential": Law("stats.expon(scale=1 / {rate})", "scale is 1/rate."),
        "normal": Law("stats.norm(loc={mean}, scale={sd})", "loc is the mean; scale is the sd."),
        "half-normal": Law("stats.halfnorm(scale={scale})"),
        "half-cauchy": Law("stats.halfcauchy(scale={scale})"),
        "lognormal": Law(
            "stats.lognorm(s={sigma}, scale=np.exp({mu}))",
            "s is the sd of the log; scale is exp of the mean of the log.",
        ),
        "student-t": Law("stats.t(df={df}, loc={location}, scale={scale})", "scale is not the sd."),
        "weibull": Law("stats.weibull_min(c={shape}, scale={scale})", "c is the shape."),
        "uniform": Law("stats.uniform(loc={low}, scale={width})", "scale is the width."),
        "log-uniform": Law("stats.loguniform(a={low}, b={high})"),
        "skew-normal": Law(
            "stats.skewnorm(a={slant}, loc={location}, scale={scale})", "a is the slant."
        ),
    }

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self._mixes = False

    def values(self, piece: Piece) -> dict[str, str]:
        values = super().values(piece)
        if isinstance(piece.family, Uniform):
            values["width"] = number(piece.family.high - piece.family.low)
        return values

    def define(self, node: Node) -> None:
        self.explain(node.pieces)
        if len(node.pieces) == 1:
            frozen = self._frozen(node.pieces[0], node.name)
        else:
            frozen = self._mixture(node.pieces, node.name)
        self.lines.append(f"{node.name} = {frozen}")
        self._observe(node)

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        self.comment(
            f"{node.name} is the mean alone, and the last function draws the two together."
        )
        self.define(node)
        mean, worth = self.values(node.pieces[0])["location"], number(prior.n, 7)
        self._block(
            f"def {self.names.helper(node.name, 'pair')}(size, seed=None):",
            "    generator = np.random.default_rng(seed)",
            f"    precisions = {precision}.rvs(size, random_state=generator)",
            f"    return generator.normal({mean}, 1 / np.sqrt({worth} * precisions)), precisions",
        )

    def _block(self, *lines: str) -> None:
        """A class or function, which has room after it, and before it unless a comment is there."""
        if self.lines and self.lines[-1] and not self.lines[-1].startswith("#"):
            self.lines += ["", ""]
        self.lines += [*lines, "", ""]

    def _frozen(self, piece: Piece, stem: str) -> str:
        """An expression for the distribution, after any class that it needs."""
        if piece.atom is not None:
            return f"stats.rv_discrete(values=([{number(piece.atom)}], [1]))"
        if simple := self._built_in(piece):
            return simple
        functions = Functions(piece, self.maths, _call)
        kind = self.names.claim(_class_name(stem))
        body = [f"base = {self.spelled(piece)}"]
        for function, argument in (("pdf", "x"), ("cdf", "x"), ("ppf", "p")):
            code = getattr(functions, function)(argument)
            body += ["", f"def _{function}(self, {argument}):", f"    return {code}"]
        self._block(f"class {kind}(stats.rv_continuous):", *indented(body, "    "))
        return f"{kind}({_limits(*piece.support)})()"

    def _built_in(self, piece: Piece) -> str | None:
        code, steps, family = self.spelled(piece), piece.steps, piece.family
        if isinstance(family, Normal) and piece.truncated and not steps:
            mean, sd = self.values(piece).values()
            low, high = (
                f"({number(end)} - {mean}) / {sd}".replace("- -", "+ ")
                if math.isfinite(end)
                else open_end
                for end, open_end in zip(piece.support, ("-np.inf", "np.inf"), strict=True)
            )
            self.comment("a and b are the bounds, in sds from the mean.")
            return f"stats.truncnorm(a={low}, b={high}, loc={mean}, scale={sd})"
        if piece.truncated:
            return None
        match steps:
            case ():
                return code
            case (Rescale(shift, scale),) if scale > 0 and "scale=" not in code:
                return f"{code[:-1]}, loc={number(shift)}, scale={number(scale)})"
            case (Rescale(shift, 1),) if "loc=" not in code:
                return f"{code[:-1]}, loc={number(shift)})"
        return None

    def _mixture(self, pieces: list[Piece], name: str) -> str:
        self._mixes = True
        parts = [
            f"({number(piece.weight, 7)}, {self._frozen(piece, f'{name} part')})"
            for piece in pieces
        ]
        kind = self.names.claim(_class_name(name))
        self._block(
            f"class {kind}(Mixture):", *indented(listed("parts = [", parts, "]", "    "), "    ")
        )
        low, high = support_of(pieces)
        # SciPy takes the CDF to be 0 at the lower limit, which a point mass there would belie.
        limits = _limits(-math.inf if any(piece.atom == low for piece in pieces) else low, high)
        return f"{kind}({limits})()"

    def _observe(self, node: Node) -> None:
        for likelihood in node.likelihoods:
            self.comment(likelihood.note)
            self.lines += [f"{n} = {python_value(v)}" for n, v in likelihood.named_data.items()]
            filled = likelihood.at(node.elicited(node.name, self.maths))
            terms = [_STATEMENTS[s.law].format(s.subject, **s.arguments) for s in filled.statements]
            arguments = ", ".join([node.name, *likelihood.other_unknowns])
            body = [f"{term} = {code}" for term, code in filled.terms.items()]
            body += listed("return np.sum([", terms, "])", "    ")
            function = self.names.helper(node.name, "log likelihood")
            self._block(f"def {function}({arguments}):", *indented(body, "    "))
        if node.likelihoods:
            self.lines.append(f"{self.names.helper(node.name, 'start')} = {node.name}.ppf(0.5)")

    def text(self) -> str:
        body = "\n".join([_MIXTURE + "\n"] * self._mixes + self.lines).rstrip()
        code = "\n".join(line for line in body.splitlines() if not line.startswith("#"))
        modules = [name for name in ("optimize", "special") if f"{name}." in code] + ["stats"]
        imports = ["import numpy as np"] * ("np." in code) + [
            f"from scipy import {', '.join(modules)}"
        ]
        summary = [
            f'    print("{name}: 2.5%, 50% and 97.5% points", {name}.ppf([0.025, 0.5, 0.975]))'
            for name in self.monitors
        ]
        return self.framed(imports, [body], ['if __name__ == "__main__":', *summary] * self.whole)


def _call(function: Function, value: str) -> str:
    return f"self.base.{function}({value})"


def _class_name(stem: str) -> str:
    return "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", stem))[:50] + "Prior"


def _limits(low: float, high: float) -> str:
    return ", ".join(bounds_of((low, high), "a=", "b="))

"""brms passes a prior's text to Stan unchecked, so none of the user's text goes in it."""

import re

from elicitor.codegen.forms import EVERYWHERE, Piece, support_of
from elicitor.codegen.joint.regression import digits_of, factor_rows, term_words
from elicitor.codegen.layout import indented, listed, wrapped
from elicitor.codegen.likelihoods import LikelihoodCode
from elicitor.codegen.literals import r_text, r_value
from elicitor.codegen.mixing import PASSABLE, split, starting_part
from elicitor.codegen.model import base_start
from elicitor.codegen.names import R_WORDS, Naming
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import ModelScale
from elicitor.codegen.script import File, Item, Node, Script
from elicitor.codegen.steps import Maths, plus
from elicitor.codegen.targets.stan import Stan
from elicitor.codegen.targets.stan_density import LEAST_MASS, STAN_LAWS, draw, log_density
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.joint.regression import RegressionPrior
from elicitor.joint.terms import Term

# Names in brms's formulas, and the names of Stan functions that they may call.
_RESERVED = """
y mu sigma shape nu Intercept priors stanvars fit N Y K X b lprior c F
log exp sqrt
"""
_OTHER_TARGETS = "Stan, JAGS, BUGS, NIMBLE and PyMC can sample this prior"
#: brms cannot rescale a parameter, and Stan takes a step size above 1e7 for an improper posterior.
_WIDEST = 1e6
#: The response, the mean and the family. `{0}` is the observation.
_FORMULAS = {
    "binomial": ("{0} | trials({size})", "{chance}", 'binomial("identity")'),
    "poisson": ("{0}", "{mean}", 'poisson("identity")'),
    "normal": ("{0} | se({sd})", "{mean}", "gaussian()"),
    "student-t": ("{0} | se({sd})", "{mean}", "student()"),
    "gamma": ("{0}", "{shape} / ({rate})", 'Gamma("identity")'),
}
_FAMILIES = {"linear": "gaussian()", "logistic": "bernoulli()", "poisson": "poisson()"}


class Brms(Script):
    key = "brms"
    title = "brms"
    usage = "A set_prior call, with any Stan function that it needs. A whole model also calls brm."
    suffix = ".R"
    lexer = "r"
    # A non-linear parameter's name has no dots or underscores.
    naming = Naming(
        re.compile(r"[A-Za-z][A-Za-z0-9]*"),
        R_WORDS | Stan.naming.reserved | frozenset(_RESERVED.split()),
        separator="",
    )
    laws = STAN_LAWS
    # A formula is read by both Stan and R.
    maths = Maths(logit="log({X} / (1 - {X}))")

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        #: The priors and Stan functions written so far for the present quantity.
        self._priors: list[str] = []
        self._functions: list[str] = []
        self._starts: list[str] = []
        #: The lines that define each fit's data and its initial values.
        self._inputs: dict[str, list[str]] = {"data": [], "inits": []}

    def write_item(self, item: Item, name: str) -> None:
        self._priors, self._functions, self._starts = [], [], []
        if (
            isinstance(item.prior, NormalGamma)
            and not item.scale
            and not (item.data and self.whole)
        ):
            self._normal_gamma(name, item.prior)
        else:
            super().write_item(item, name)

    def define(self, node: Node) -> None:
        parts = split(node, lambda piece: "any", PASSABLE, walks=True)
        if any(part.atom is not None for part in parts):
            raise Refusal(f"a parameter cannot have a point mass. {_OTHER_TARGETS}")
        if sum(part.matters for part in parts) > 1:
            raise Refusal(
                f"its chains would each stay in one of the separate humps. {_OTHER_TARGETS}"
            )
        if len(node.likelihoods) > 1:
            raise Refusal("a model takes one set of data. Pool them first")
        self.explain(node.pieces)
        self._prior(node.name, node.pieces, f'nlpar = "{node.name}"')
        part = parts[starting_part(parts)]
        heaviest = part.first
        if support_of(node.pieces) == EVERYWHERE and heaviest.family.proper:
            low, high = heaviest.span(0.25)
            if high - low > _WIDEST:
                self.comment("WARNING. Stan cannot start at this scale. Use larger units.")
        start = number(heaviest.forward(base_start(heaviest, part.start)), heaviest.digits)
        self._starts.append(f"b_{node.name} = as.array({start})")
        if not self.whole and support_of(node.pieces) == EVERYWHERE:
            self.comment(
                f'In a linear formula, replace nlpar with class = "b", coef = "{node.name}".'
            )
        elif not self.whole:
            self.comment("Keep it a non-linear parameter: with coef, brms would drop the bounds.")
        elif node.likelihoods:
            self._fit_data(node, node.likelihoods[0])
        elif not node.supporting:
            self._fit_prior(node.name, "y | se(1)")

    def _normal_gamma(self, name: str, prior: NormalGamma) -> None:
        self.comment(
            f"The precision of one observation is {prior.precision.describe()}, written as the "
            f"prior that it gives sigma. Given sigma, the mean is worth {number(prior.n, 7)} "
            "observations."
        )
        sigma = self.form(prior.precision, EVERYWHERE, ModelScale("precision-to-sd"))
        self._prior(self.names.helper(name, "sigma"), sigma, 'class = "sigma"')
        mean = f"normal({number(prior.mean)}, sigma / sqrt({number(prior.n, 7)}))"
        self._set_prior(name, [f'"{mean}"', f'nlpar = "{name}"'])
        if self.whole:
            self._fit_prior(name, "y")

    def _prior(self, name: str, pieces: list[Piece], where: str) -> None:
        piece, support = pieces[0], support_of(pieces)
        if len(pieces) == 1 and not piece.steps and piece.mass > LEAST_MASS:
            density = self.spelled(piece)
        else:
            density = f"{name}_prior(1)"
            self._function(name, pieces)
        self._set_prior(name, [f'"{density}"', where, *bounds_of(support, "lb = ", "ub = ")])

    def _set_prior(self, name: str, arguments: list[str]) -> None:
        self._priors.append(f"{name}_prior")
        self.lines += listed(f"{name}_prior <- set_prior(", arguments, ")")

    def _function(self, name: str, pieces: list[Piece]) -> None:
        code = [
            f"real {name}_prior_lpdf(real x, real unused) {{",
            *indented(log_density(self, pieces, "x", "return ", ";")),
            "}",
            f"real {name}_prior_lpdf(vector x, real unused) {{",
            "  real total = 0;",
            f"  for (each in x) total += {name}_prior_lpdf(each | unused);",
            "  return total;",
            "}",
        ]
        if pieces[0].family.proper:
            code += [f"real {name}_prior_rng(real unused) {{", *indented(draw(self, pieces)), "}"]
        if bounds := bounds_of(support_of(pieces), "x > ", "x >= "):
            self.background("brms calls the last two functions at the bounds only, to normalise.")
            below = f"{bounds[0]} ? 0 : negative_infinity()"
            code += [
                f"real {name}_prior_lcdf(real x, real unused) {{ return {below}; }}",
                f"real {name}_prior_lccdf(real x, real unused) {{ return 0; }}",
            ]
        self._functions.append(f"{name}_functions")
        self.comment(f"Give brm() stanvars = {name}_functions." * (not self.whole))
        self.lines += [
            f'{name}_functions <- stanvar(block = "functions", scode = "',
            *indented(code),
            '")',
        ]

    def _fit_prior(self, name: str, response: str) -> None:
        formula = f"bf({response} ~ {name}, {name} ~ 1, nl = TRUE)"
        self._fit(name, formula, "data = data.frame(y = 0)", 'sample_prior = "only"')

    def _fit_data(self, node: Node, likelihood: LikelihoodCode) -> None:
        self.comment(likelihood.note)
        filled = likelihood.at(node.elicited(node.name, self.maths))
        (statement,) = filled.statements
        response, mean, family = (
            part.format(statement.subject, **statement.arguments)
            for part in _FORMULAS[statement.law]
        )
        for term, code in filled.terms.items():
            mean = re.sub(rf"\b{term}\b", f"({code})", mean)
        fixed = {"student-t": "nu = {df}", "gamma": "shape = {shape}"}.get(statement.law, "")
        # brms takes a fixed parameter as a number, so this one datum is also in the formula.
        values = likelihood.named_data
        fixed = re.sub(
            r"[A-Za-z]\w*(?![\w ]*=)",
            lambda name: r_value(values[name[0]]),
            fixed.format_map(statement.arguments),
        )
        unknowns = " + ".join([node.name, *likelihood.other_unknowns])
        columns = (f"{name} = {r_value(value)}" for name, value in likelihood.named_data.items())
        data, inits = f"{node.name}_data", f"{node.name}_inits"
        self._inputs["data"] += listed(f"{data} <- data.frame(", list(columns), ")")
        self._inputs["inits"] += listed(f"{inits} <- function() list(", self._starts, ")")
        self._fit(
            node.name,
            f"bf({response} ~ {mean}, {unknowns} ~ 1{f', {fixed}' * bool(fixed)}, nl = TRUE)",
            f"data = {data}",
            f"family = {family}",
            f"init = {inits}",
        )

    def _fit(self, name: str, *arguments: str) -> None:
        given = [*arguments, f"prior = {' + '.join(self._priors)}"]
        if self._functions:
            given.append(f"stanvars = {' + '.join(self._functions)}")
        self.lines += listed(f"{name}_fit <- brm(", given, ")")

    def define_regression(self, prior: RegressionPrior, title: str) -> None:
        """The columns are made here, so that their order cannot depend on how factors are coded."""
        stem, terms = self.names.claim(title), prior.design.terms[1:]
        columns = [f"x_{self.names.claim(term_words(term))}" for term in terms]
        prepare, formula, priors, values, mean, factor = (
            f"{stem}_{part}"
            for part in ("terms", "formula", "prior", "stanvars", "mean", "cholesky")
        )
        digits, size = digits_of(prior), len(prior.mean)
        self.comment(
            "One multivariate Normal for the coefficients, in the order of the formula's terms.",
            "Keep `0 + Intercept`, without which brms would centre the covariates.",
        )
        rows = [", ".join(number(value, digits) for value in row) for row in factor_rows(prior)]
        means = ", ".join(number(value, digits) for value in prior.mean.tolist())
        self.lines += [
            f"{prepare} <- function(data) {{",
            *(
                f"  data${name} <- {_r_column(term)}"
                for name, term in zip(columns, terms, strict=True)
            ),
            "  data",
            "}",
            *wrapped(f"{formula} <- ", " + ".join(["y ~ 0 + Intercept", *columns])),
            *listed(
                f"{priors} <- set_prior(",
                [f'"multi_normal_cholesky({mean}, {factor})"', 'class = "b"'],
                ")",
            ),
            f"{mean} <- array(c({means}))",
            *listed(f"{factor} <- matrix(c(", rows, f"), {size}, byrow = TRUE)"),
            f'{values} <- stanvar({factor}, "{factor}") +',
            f'  stanvar({mean}, "{mean}", scode = "vector[{size}] {mean};")',
        ]
        self.comment(
            "With your data in d, and the response in its column y:",
            f"brm({formula}, {prepare}(d), {_FAMILIES[prior.link]},",
            f"  prior = {priors}, stanvars = {values})",
        )
        if self.whole:
            placeholder = ", ".join(f"{name} = c(0, 1)" for name in ("y", *columns))
            arguments = [formula, f"data.frame({placeholder})", _FAMILIES[prior.link]]
            arguments += [f"prior = {priors}", f"stanvars = {values}", 'sample_prior = "only"']
            self.lines += listed(f"{stem}_fit <- brm(", arguments, ")")

    def text(self) -> str:
        return self.framed(["library(brms)"] * self.whole, *self._inputs.values(), self.lines)

    def files(self, stem: str) -> list[File]:
        beside = [
            File(title, f"{stem}.{key}.R", "\n".join(lines) + "\n", self.lexer)
            for title, (key, lines) in zip(
                ("Data", "Initial values"), self._inputs.items(), strict=True
            )
            if lines
        ]
        loading = [f"source({r_text(file.name)})" for file in beside]
        model = self.framed(["library(brms)"] * self.whole, loading, self.lines)
        return [File("Model", stem + self.suffix, model, self.lexer), *beside]


def _r_column(term: Term) -> str:
    column = f"data[[{r_text(term.covariate or '')}]]"
    if term.knot is not None:
        return f"pmax({plus(column, -term.knot)}, 0)"
    return column if term.level is None else f"as.numeric({column} == {r_text(term.level)})"

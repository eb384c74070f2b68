import json
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from elicitor.codegen.comments import commented
from elicitor.codegen.forms import Piece, support_of
from elicitor.codegen.layout import indented, listed, wrapped
from elicitor.codegen.likelihoods import LikelihoodCode
from elicitor.codegen.literals import json_values
from elicitor.codegen.mixing import Part
from elicitor.codegen.model import Datum, ModelScript, base_start, unindexed
from elicitor.codegen.names import Naming
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Node
from elicitor.codegen.targets.stan_density import (
    LEAST_MASS,
    STAN_LAWS,
    STAN_MATHS,
    density_of,
    log_density,
)
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.likelihoods.model import Statement
from elicitor.numerals import significant

_BLOCKS = ("parameters", "transformed parameters", "model", "generated quantities")
_RESERVED = """
lower upper offset multiplier target data model parameters functions transformed generated
quantities real int vector row_vector matrix array tuple complex complex_vector complex_row_vector
complex_matrix simplex unit_vector ordered positive_ordered cholesky_factor_corr
cholesky_factor_cov corr_matrix cov_matrix sum_to_zero_vector sum_to_zero_matrix
row_stochastic_matrix column_stochastic_matrix in for while if else repeat until then true false
var auto break continue export extern static struct typedef void return print reject fatal_error
profile jacobian get_lp increment_log_prob T
"""
_COUNTS = ("binomial", "poisson")


class Stan(ModelScript):
    key = "stan"
    title = "Stan"
    usage = "Paste each block of a snippet into yours. A whole model has data and initial values."
    suffix = ".stan"
    lexer = "stan"
    marker = "//"
    naming = Naming(
        re.compile(r"[A-Za-z][A-Za-z0-9_]*(?<!__)(?<!_lupdf)(?<!_lupmf)"),
        frozenset(_RESERVED.split()),
    )
    laws = STAN_LAWS
    maths = STAN_MATHS
    statements = {  # noqa: RUF012
        "binomial": "binomial({size}, {chance})",
        "poisson": "poisson({mean})",
        "normal": "normal({mean}, {sd})",
        "student-t": "student_t({df}, {mean}, {sd})",
        "gamma": "gamma({shape}, {rate})",
    }
    walks = True
    values_format = (".json", "json")
    phi = "Phi({})"
    quantiles = {  # noqa: RUF012
        "normal": "{mean} + {sd} * inv_Phi({p})",
        "beta": "inv_inc_beta({alpha}, {beta}, {p})",
    }

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self.blocks: dict[str, list[str]] = {name: [] for name in _BLOCKS} | {"model": self.lines}
        self._data_types: dict[str, str] = {}
        #: The nodes that exist only among the generated quantities, as their parts are summed out.
        self._generated: set[str] = set()
        #: The arrays that the open loop fills, which are declared before it: each line and block.
        self._arrays: list[tuple[str, list[str]]] = []

    def supply(self, name: str, value: Datum, size: str | None = None) -> None:
        super().supply(name, value)
        values = value if isinstance(value, Sequence) else [value]
        kind = "int" if all(isinstance(each, int) for each in values) else "real"
        if values is value:
            kind = f"array[{size or len(values)}] {kind}"
        self._data_types[name] = kind

    def write_stochastic(self, statement: Statement) -> None:
        kind = "real" if self.size is None else "vector"
        kind += "<lower=0>" * (statement.law == "gamma") + f"[{self.size}]" * (kind == "vector")
        self.blocks["parameters"].append(f"{kind} {unindexed(statement.subject)};")
        self.write_observed(statement)

    def write_observed(self, statement: Statement) -> None:
        call = self.statements[statement.law].format_map(statement.arguments)
        self._add_to_model(f"{statement.subject} ~ {call};")

    def log_likelihood(self, title: str, code: str) -> None:
        self._add_to_model(f"target += {code};")

    def _add_to_model(self, line: str) -> None:
        if self._uses_generated(line):
            raise Refusal(
                "a prior with a point mass or separate humps can be summed out only of data on "
                "that quantity alone. Use JAGS, BUGS, NIMBLE or PyMC"
            )
        self.lines.append(line)

    def _uses_generated(self, code: str) -> bool:
        return not self._generated.isdisjoint(re.findall(r"\w+", code))

    def write_deterministic(
        self, node: str, code: str, notes: Sequence[str], monitor: bool
    ) -> None:
        block = self.blocks["transformed parameters"]
        if self._uses_generated(code):
            block = self.blocks["generated quantities"]
            self._generated.add(unindexed(node))
        if self.size is not None:
            self._arrays.append((f"vector[{self.size}] {unindexed(node)};", block))
        start = f"{'real ' * (self.size is None)}{node} = "
        self._comment_in(block, *notes)
        block += wrapped(start, code, ";")

    def _comment_in(self, block: list[str], *paragraphs: str) -> None:
        if self.whole:
            block += commented(self.marker, *paragraphs)
        else:
            self.comment(*paragraphs)

    def looped_blocks(self) -> list[list[str]]:
        return [self.blocks[name] for name in _BLOCKS[-3:]]

    @contextmanager
    def loop(self, size: int | str) -> Iterator[str]:
        starts = {id(block): len(block) for block in self.looped_blocks()}
        with super().loop(size) as index:
            yield index
        while self._arrays:
            line, block = self._arrays.pop()
            block.insert(starts[id(block)], line)

    def dirichlet(self, name: str, alpha: Sequence[str], labels: Sequence[str]) -> None:
        self.blocks["parameters"].append(f"simplex[{len(alpha)}] {name};")
        self.comment(*(f"{name}[{n}] is “{label}”." for n, label in enumerate(labels, 1)))
        self.lines += listed(f"{name} ~ dirichlet([", alpha, "]');")

    def kind(self, piece: Piece) -> Hashable:
        return "any"

    def define(self, node: Node) -> None:
        self.explain(node.pieces)
        parts = self.parts_of(node)
        if len(parts) > 1 or parts[0].atom is not None:
            self._sum_out(node, parts)
        else:
            self._parameter(node.name, parts[0])
            self.finish(node)

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        mean, sd = self.values(node.pieces[0])["location"], f"{number(prior.n, 7)} * {precision}"
        self._declare(node.name, self.parts_of(node)[0])
        self.lines.append(f"{node.name} ~ normal({mean}, inv_sqrt({sd}));")
        self.finish(node)

    def _declare(self, name: str, part: Part) -> None:
        first = part.first
        terms = bounds_of(support_of(part.pieces), "lower=", "upper=")
        if not terms and first.family.proper:
            terms = _scaling(*max(part.pieces, key=lambda piece: piece.weight).span(0.16))
        self.blocks["parameters"].append(f"real<{', '.join(terms)}> {name};".replace("<>", ""))
        self.inits[name] = significant(first.forward(base_start(first, part.start)), first.digits)

    def _parameter(self, name: str, part: Part) -> None:
        self._declare(name, part)
        pieces, piece = part.pieces, part.first
        if len(pieces) > 1 or piece.steps:
            if any(piece.steps for piece in pieces):
                self.background("The log terms after a density make it exact on this scale.")
            lines = log_density(self, pieces, name, "target += ", ";")
            self.lines += lines if lines != ["target += 0;"] else []
        elif piece.family.proper:
            limits = ""
            if piece.truncated and piece.mass > LEAST_MASS:
                limits = f" T[{', '.join(piece.limits_code)}]"
            self.lines.append(f"{name} ~ {self.spelled(piece)}{limits};")

    def _sum_out(self, node: Node, parts: Sequence[Part]) -> None:
        """Each hump has a parameter, and the choice among humps and point masses is summed out."""
        name, count = node.name, len(parts)
        logs, chances = self.names.helper(name, "log weight"), self.names.helper(name, "weight")
        self.comment(
            f"Stan cannot jump between separate humps or to a point mass, so the choice of part is "
            f"summed out, and {name} is drawn afterwards with the chances in {chances}."
        )
        values = []
        for index, part in enumerate(parts, 1):
            if part.atom is None:
                values.append(self.names.helper(name, f"part {index}"))
                self._parameter(values[-1], part)
            else:
                values.append(number(part.atom))
        array, k = self.names.helper(name, "parts"), self._part_counter
        block = self.blocks["transformed parameters"]
        block += listed(f"vector[{count}] {array} = [", values, "]';")
        total, less = f"log_sum_exp({logs})", ""
        if any(part.pseudo_prior for part in parts):
            pseudo = self.names.helper(name, "pseudo")
            ratios = [
                part.pseudo_prior.log_ratio(node.elicited(value, self.maths), self.maths)
                if part.pseudo_prior
                else "0"
                for part, value in zip(parts, values, strict=True)
            ]
            block += listed(f"vector[{count}] {pseudo} = [", ratios, "]';")
            total, less = f"sum({pseudo}) + {total}", f" - {pseudo}"
        weights = [number(part.weight, 7) for part in parts]
        block += listed(f"vector[{count}] {logs} = log([", weights, f"]'){less};")
        quantity = node.elicited(f"{array}[{k}]", self.maths)
        for likelihood in node.likelihoods:
            body = self._added(likelihood, quantity, f"{logs}[{k}]")
            self._comment_in(block, likelihood.note)
            block += [f"for ({k} in 1:{count}) {{", *indented(body), "}"]
        if not node.likelihoods:
            hint = f"To use data, add their log likelihood at each {array}[{k}] to {logs}[{k}]."
            self._comment_in(block, hint)
        self.lines.append(f"target += {total};")
        self._generated.add(name)
        self.blocks["generated quantities"] += [
            f"vector[{count}] {chances} = softmax({logs});",
            f"real {name} = {array}[categorical_rng({chances})];",
        ]
        if node.derived:
            self.deterministic(*node.derived, monitor=False)

    @cached_property
    def _part_counter(self) -> str:
        return self.names.helper("k")

    def _added(self, likelihood: LikelihoodCode, quantity: str, total: str) -> list[str]:
        """Lines that add the whole log likelihood to `total`."""
        size = self.supply_data(likelihood)
        filled = likelihood.at(quantity, f"[{self.counter}]" if size else "")
        lines = [f"real {term} = {code};" for term, code in filled.terms.items()]
        for statement in filled.statements:
            suffix = "lpmf" if statement.law in _COUNTS else "lpdf"
            call = self.statements[statement.law].format_map(statement.arguments)
            lines.append(f"{total} += {density_of(call, statement.subject, suffix)};")
        return [f"for ({self.counter} in 1:{size}) {{", *indented(lines), "}"] if size else lines

    def text(self) -> str:
        data = [f"{kind} {n} = {_literal(self.data[n])};" for n, kind in self._data_types.items()]
        starts = self.whole and self.data and self.inits
        inits = [f"// Initial values: {json.dumps(self.inits)}"] if starts else []
        return self.framed(self._program({"transformed data": data}), inits)

    def model_text(self, beside: Mapping[str, str]) -> str:
        data = [f"{kind} {name};" for name, kind in self._data_types.items()]
        return self.framed(self.pointer(beside), self._program({"data": data}))

    def values_text(self, values: Mapping[str, Any]) -> str:
        return json_values(values)

    def _program(self, data: dict[str, list[str]]) -> list[str]:
        blocks = ((name, lines) for name, lines in (data | self.blocks).items() if lines)
        return [line for name, lines in blocks for line in (f"{name} {{", *indented(lines), "}")]


def _scaling(low: float, high: float) -> list[str]:
    """Stan starts within 2 of 0 and expects steps near 1, unless it is told otherwise."""
    centre, spread = (low + high) / 2, (high - low) / 2
    if 0.01 <= spread <= 100 and abs(centre) <= 100 * spread:
        return []
    digits = 3 + len(f"{abs(centre) / spread:.0f}")
    offset = number(centre, digits) if abs(centre) > spread else "0"
    return [f"offset={offset}", f"multiplier={number(spread, 2)}"]


def _literal(value: Datum) -> str:
    return f"{{{', '.join(map(number, value))}}}" if isinstance(value, Sequence) else number(value)

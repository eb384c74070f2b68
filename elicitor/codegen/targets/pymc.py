import math
import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from elicitor.codegen.forms import Piece
from elicitor.codegen.layout import indented, listed, wrapped
from elicitor.codegen.literals import json_values, python_value
from elicitor.codegen.mixing import Part, starting_part
from elicitor.codegen.model import Datum, ModelScript, base_start
from elicitor.codegen.names import Naming
from elicitor.codegen.numbers import bounds_of, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Law, Node
from elicitor.codegen.steps import Maths, forward_code
from elicitor.codegen.targets.scipy import PYTHON_NAMING
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.likelihoods.model import Statement
from elicitor.numerals import significant

_INDENT = "    "
_FAR_TAIL = 1e-9


class PyMC(ModelScript):
    key = "pymc"
    title = "PyMC"
    usage = "Paste a snippet inside “with pm.Model():”. A whole model is a script that samples."
    suffix = ".py"
    lexer = "python"
    # A trace has dimensions and transformed variables of its own.
    naming = Naming(
        re.compile(r"(?!.*_dim_\d+$)[A-Za-z][A-Za-z0-9_]*(?<!__)"),
        PYTHON_NAMING.reserved | {"chain", "draw", "sample", "data", "inits", "json", "Path"},
    )
    values_format = (".json", "json")
    statements = {  # noqa: RUF012
        "binomial": "Binomial(n={size}, p={chance})",
        "poisson": "Poisson(mu={mean})",
        "normal": "Normal(mu={mean}, sigma={sd})",
        "student-t": "StudentT(nu={df}, mu={mean}, sigma={sd})",
        "gamma": "Gamma(alpha={shape}, beta={rate})",
    }
    first_index = 0
    maths = Maths(
        log="pm.math.log({x})",
        exp="pm.math.exp({x})",
        sqrt="pm.math.sqrt({x})",
        logit="pm.math.logit({x})",
        inverse_logit="pm.math.invlogit({x})",
        square="{X}**2",
        power="{X} ** {Y}",
        step="pm.math.switch(pm.math.ge({x}, 0), 1, 0)",
    )
    laws = {  # noqa: RUF012
        "beta": Law("Beta(alpha={alpha}, beta={beta})"),
        "gamma": Law("Gamma(alpha={shape}, beta={rate})", "Gamma's beta is the rate."),
        "inverse-gamma": Law(
            "InverseGamma(alpha={shape}, beta={scale})", "InverseGamma's beta is the scale."
        ),
        "exponential": Law("Exponential(lam={rate})", "lam is the rate."),
        "normal": Law("Normal(mu={mean}, sigma={sd})"),
        "half-normal": Law("HalfNormal(sigma={scale})"),
        "half-cauchy": Law("HalfCauchy(beta={scale})", "HalfCauchy's beta is the scale."),
        "lognormal": Law("LogNormal(mu={mu}, sigma={sigma})", "mu and sigma are those of the log."),
        "student-t": Law(
            "StudentT(nu={df}, mu={location}, sigma={scale})", "sigma is t's scale, not its sd."
        ),
        "weibull": Law("Weibull(alpha={shape}, beta={scale})", "Weibull's beta is the scale."),
        "uniform": Law("Uniform(lower={low}, upper={high})"),
        "skew-normal": Law(
            "SkewNormal(mu={location}, sigma={scale}, alpha={slant})",
            "mu and sigma are the location and the scale, not the mean and the sd.",
        ),
        "flat": Law("Flat()"),
        "half-flat": Law("HalfFlat()"),
    }

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        #: The name that each line of data defines.
        self._data_lines: dict[str, str] = {}

    def supply(self, name: str, value: Datum, size: str | None = None) -> None:
        super().supply(name, value)
        self._data_lines[f"{name} = {python_value(value)}"] = name
        self.lines.append(f"{name} = {python_value(value)}")

    def write_stochastic(self, statement: Statement) -> None:
        call = self.statements[statement.law].format_map(statement.arguments)
        shape = "" if self.size is None else f", shape={self.length}"
        self._variable(statement.subject, f"{call[:-1]}{shape})")

    def write_observed(self, statement: Statement) -> None:
        call = self.statements[statement.law].format_map(statement.arguments)
        named = call.replace("(", f'("{statement.subject}", ', 1)
        self.lines.append(f"pm.{named[:-1]}, observed={statement.subject})")

    def write_deterministic(
        self, node: str, code: str, notes: Sequence[str], monitor: bool
    ) -> None:
        self.comment(*notes)
        start = f'{node} = pm.Deterministic("{node}", ' if monitor else f"{node} = ("
        self.lines += wrapped(start, code, ")")

    def log_likelihood(self, title: str, code: str) -> None:
        term = self.names.helper(title, "term")
        self.lines += wrapped(f'pm.Potential("{term}", ', code, ")")

    def subscript(self, counter: str) -> str:
        """PyMC works on whole arrays."""
        return ""

    def looped_blocks(self) -> list[list[str]]:
        return []

    def dirichlet(self, name: str, alpha: Sequence[str], labels: Sequence[str]) -> None:
        self.comment(*(f"{name}[{n}] is “{label}”." for n, label in enumerate(labels)))
        self.lines += listed(f'{name} = pm.Dirichlet("{name}", a=[', alpha, "])", _INDENT)

    def kind(self, piece: Piece) -> Hashable:
        """`pm.Mixture` finds a transform only for one family with fixed limits."""
        return None if piece.law == "uniform" or piece.truncated else (piece.law, piece.steps)

    def define(self, node: Node) -> None:
        self.explain(node.pieces)
        if len(parts := self.parts_of(node)) == 1:
            self._part(node.name, parts[0])
        else:
            self._choose(node, parts)
        self.finish(node)

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        mean = self.values(node.pieces[0])["location"]
        self._variable(node.name, f"Normal(mu={mean}, tau={number(prior.n, 7)} * {precision})")
        self.inits[node.name] = node.pieces[0].start
        self.finish(node)

    def _variable(self, name: str, call: str) -> None:
        named = call.replace("(", f'("{name}", ', 1).replace(", )", ")")
        self.lines.append(f"{name} = pm.{named}")

    def _derive(self, name: str, code: str) -> None:
        self._variable(name, f"Deterministic({code})")

    def _part(self, name: str, part: Part) -> None:
        piece = part.first
        if piece.atom is not None:
            self._derive(name, _constant(piece.atom))
            return
        base = self.names.helper(name, "base") if piece.steps else name
        if len(part.pieces) > 1:
            parts = self.names.helper(name, "parts")
            components = [_unnamed(self.spelled(each)) for each in part.pieces]
            self.lines += listed(f"{parts} = [", components, "]", _INDENT)
            weights = _weights([each.weight / part.weight for each in part.pieces])
            self._variable(base, f"Mixture(w={weights}, comp_dists={parts})")
        else:
            self._variable(base, self._truncated(piece) if piece.truncated else self.spelled(piece))
        self.inits[base] = base_start(piece, part.start)
        if piece.steps:
            self._derive(name, forward_code(piece.steps, base, self.maths))

    def _truncated(self, piece: Piece) -> str:
        if piece.law == "skew-normal":
            raise Refusal("it cannot truncate a skew-normal, for which it has no CDF")
        # The family's own ends are limits too, as PyMC's transform knows of no others.
        low, high = piece.base.support
        if piece.law == "student-t" and math.isinf(high - low):
            self.comment(
                "PyMC cannot draw from a t with only one limit. The far one removes a probability "
                f"of {_FAR_TAIL:g}."
            )
            far = (
                significant(f(_FAR_TAIL), piece.digits) for f in (piece.base.ppf, piece.base.isf)
            )
            low, high = (
                e if math.isfinite(e) else o for e, o in zip((low, high), far, strict=True)
            )
        limits, call = ", ".join(bounds_of((low, high), "lower=", "upper=")), self.spelled(piece)
        whole = f"Truncated{call[:-1]}" if piece.law == "normal" else f"Truncated({_unnamed(call)}"
        return f"{whole}, {limits})"

    def _choose(self, node: Node, parts: Sequence[Part]) -> None:
        name, values = node.name, []
        chosen = self.names.helper(name, "component")
        self.background(f"NUTS cannot move between these parts, so {chosen} picks one.")
        for index, part in enumerate(parts):
            if part.atom is None:
                values.append(self.names.helper(name, f"part {index}"))
                self._part(values[-1], part)
            else:
                values.append(_constant(part.atom))
        self._variable(chosen, f"Categorical(p={_weights([part.weight for part in parts])})")
        self.inits[chosen] = starting_part(parts)
        self._derive(name, f"pm.math.stack([{', '.join(values)}])[{chosen}]")
        unchosen = [f"pm.math.neq({chosen}, {index})" for index in range(len(parts))]
        self.add_pseudo_priors(node, parts, values, unchosen)

    def text(self) -> str:
        if not self.whole:
            return self.framed(self.lines, ["# np is NumPy."] * _uses_numpy(self.lines))
        starts = [f'"{name}": {python_value(value)}' for name, value in self.inits.items()]
        inits = listed("inits = {", starts, "}", _INDENT) if starts else []
        return self._script([], self.lines, inits)

    def model_text(self, beside: Mapping[str, str]) -> str:
        def read(name: str) -> str:
            entry, is_array = f'data["{name}"]', isinstance(self.data[name], Sequence)
            return f"{name} = np.array({entry})" if is_array else f"{name} = {entry}"

        lines = [read(self._data_lines[n]) if n in self._data_lines else n for n in self.lines]
        loading = [
            f"{key} = json.loads(Path(__file__).with_name({name!r}).read_text())"
            for key, name in beside.items()
        ]
        imports = ["import json", "from pathlib import Path"] * bool(beside)
        return self._script(imports, lines, loading)

    def values_text(self, values: Mapping[str, Any]) -> str:
        return json_values(values)

    def _script(self, imports: list[str], lines: list[str], values: list[str]) -> str:
        sampling = "pm.sample(initvals=inits)" if self.inits else "pm.sample_prior_predictive()"
        return self.framed(
            imports,
            ["import numpy as np"] * _uses_numpy(lines + values) + ["import pymc as pm"],
            values,
            ["with pm.Model() as model:", *indented(lines, _INDENT)],
            ['if __name__ == "__main__":', "    with model:", f"        trace = {sampling}"],
        )


def _uses_numpy(lines: Sequence[str]) -> bool:
    return any("np." in line and not line.startswith("#") for line in lines)


def _constant(value: float) -> str:
    return f'pm.math.constant({number(value)}, dtype="float64")'


def _unnamed(call: str) -> str:
    return "pm." + call.replace("(", ".dist(", 1)


def _weights(shares: Sequence[float]) -> str:
    """The largest takes up the rounding, since PyMC wants a sum of 1."""
    weights = [significant(share, 7) for share in shares]
    largest = weights.index(max(weights))
    weights[largest] += 1 - sum(weights)
    return f"[{', '.join(number(weight, 12) for weight in weights)}]"

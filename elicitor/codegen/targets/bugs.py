"""WinBUGS, OpenBUGS and MultiBUGS. What is written keeps to the rules of all three.

It also avoids the forms that OpenBUGS 3.2.3 samples wrongly or not at all.
"""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from elicitor.codegen.forms import FLAT, Piece
from elicitor.codegen.joint.sums import linear_sum
from elicitor.codegen.layout import terms_of
from elicitor.codegen.literals import r_list
from elicitor.codegen.model import unindexed
from elicitor.codegen.names import Naming
from elicitor.codegen.numbers import ALL_DIGITS, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import Law, Node
from elicitor.codegen.steps import Rescale, Transformation, forward_code, grouped, plus
from elicitor.codegen.targets.bugs_family import POSITIONAL_LAWS, BugsFamily
from elicitor.distributions import (
    Beta,
    Exponential,
    Gamma,
    LogNormal,
    Normal,
    Prior,
    StudentT,
    Uniform,
    Weibull,
)
from elicitor.errors import ElicitorError
from elicitor.numerals import significant

_NODE_OR_NUMBER = re.compile(r"[A-Za-z][\w.]*(\[[\w.]+\])?|-?[\d.]+(E-?\d+)?")
_LONG_EXPONENT = re.compile(r"^[^#\n]*\.\d+E-?\d{3}", re.MULTILINE)
#: WinBUGS refuses an expression that has too many constants or operators.
_MOST_TERMS = 8
#: OpenBUGS truncates by rejection, and stalls where the limits keep less than this of the prior,
#: or of what the data alone suggest.
_LEAST_KEPT, _LEAST_SUPPORTED = 0.05, 0.2
#: With a smaller shape and no data, OpenBUGS stops on a Gamma, and a Beta never moves.
_LEAST_SHAPE = 0.01
_RESERVED = "model data var for in if NA TRUE FALSE deviance list c structure I T C"


class Bugs(BugsFamily):
    key = "bugs"
    title = "BUGS"
    usage = "For WinBUGS, OpenBUGS and MultiBUGS. Paste a snippet inside your model { }."
    suffix = ".bug"
    lexer = "bugs"
    naming = Naming(
        re.compile(r"[A-Za-z][A-Za-z0-9]*([._][A-Za-z0-9]+)*"),
        frozenset(_RESERVED.split()),
        separator=".",
        longest=32,
    )
    laws = POSITIONAL_LAWS | {"flat": Law("dflat()"), "half-flat": Law("")}
    values_format = (".txt", "r")

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        #: The variable that is being defined.
        self._defining = Node("", [])
        #: The nodes for which BUGS cannot generate initial values.
        self._unstarted: list[str] = []

    def truncate(self, density: str, lower: str, upper: str) -> str:
        self.comment("I() truncates only while every parameter is a constant.")
        return f"{density}I({lower}, {upper})".replace(" )", ")")

    def can_index(self, piece: Piece) -> bool:
        # I() drops the constant of each component, which would change their weights.
        plain = not (piece.truncated or piece.law == "student-t" or _is_spiked(piece.family))
        return plain and super().can_index(piece)

    def argument(self, code: str, stem: str, index: str) -> str:
        if _NODE_OR_NUMBER.fullmatch(code):
            return code
        node = self.names.helper(stem) + index
        self.lines.append(f"{node} <- {code}")
        return node

    def write_deterministic(
        self, node: str, code: str, notes: Sequence[str], monitor: bool
    ) -> None:
        self.comment(*notes)
        while len(terms := terms_of(code)) > _MOST_TERMS:
            part = self.names.helper(unindexed(node), "sum") + self.index
            first, _, sign = " ".join(terms[:_MOST_TERMS]).rpartition(" ")
            super().write_deterministic(part, first, (), monitor=False)
            code = " ".join([part, sign, *terms[_MOST_TERMS:]])
        super().write_deterministic(node, code, (), monitor)

    def dirichlet(self, name: str, alpha: Sequence[str], labels: Sequence[str]) -> None:
        super().dirichlet(name, alpha, labels)
        self.comment("MultiBUGS spells ddirch as ddirich.")

    def define(self, node: Node) -> None:
        self._defining = node
        super().define(node)

    def define_piece(
        self, target: str, stem: str, piece: Piece, start: float | None = None
    ) -> None:
        family = piece.family
        if piece.atom is not None and self.whole and not self._is_mixture:
            self.comment("BUGS cannot monitor a constant, so this depends on a node in name only.")
            self.define_base(
                idle := self.names.helper(stem, "idle"), stem, Piece(1.0, Beta(1, 1)), 0.5
            )
            self.lines.append(f"{target} <- {number(piece.atom)} * step({idle}) + step({idle}) - 1")
            return
        if isinstance(family, StudentT) and family.df == 1:
            self._cauchy(
                target, stem, piece.standardised(StudentT(1, 0, 1), family.location, family.scale)
            )
            return
        if isinstance(family, StudentT) and family.df < 1:
            raise Refusal("its dt needs at least 1 degree of freedom, where JAGS and Stan do not")
        if isinstance(family, StudentT) and family.df < 2:
            self.comment(
                "WinBUGS may refuse under 2 degrees of freedom. Use OpenBUGS or MultiBUGS."
            )
        if isinstance(family, LogNormal) and piece.truncated:
            lower, upper = (None if e is None else math.log(e) for e in (piece.lower, piece.upper))
            steps = (Transformation("exp"), *piece.steps)
            piece = Piece(piece.weight, Normal(family.mu, family.sigma), lower, upper, steps)
            self.explain([piece])
        # Where it is not chosen, OpenBUGS takes a uniform for a conjugate prior with no precision.
        if isinstance(family, Uniform) and (self._is_mixture or self._is_pressed(piece)):
            piece = piece.standardised(Beta(1, 1), family.low, family.high - family.low)
        super().define_piece(target, stem, _cut_from_below(piece), start)

    def define_base(self, target: str, stem: str, piece: Piece, start: float) -> None:
        unobserved = self.whole and (self._is_mixture or not self._defining.data)
        if piece.law == "half-flat":
            signed = self.names.helper(stem, "signed")
            self.define_base(signed, stem, Piece(1.0, FLAT), start)
            self.lines.append(f"{target} <- abs({signed})")
        elif piece.truncated and self._stalls(piece):
            self._weighted(target, stem, piece, start)
        elif _is_spiked(piece.family) and unobserved and not piece.truncated:
            self._boosted(target, stem, piece.family)
        else:
            super().define_base(target, stem, piece, start)
            cut_t = piece.law == "student-t" and piece.truncated
            if cut_t or piece.law == "flat" or _is_spiked(piece.family):
                self._unstarted.append(unindexed(target))

    @property
    def _is_mixture(self) -> bool:
        return len(self._defining.pieces) > 1

    def _is_pressed(self, piece: Piece) -> bool:
        """Whether the data mostly point beyond the piece's range."""
        node, (low, high) = self._defining, piece.support
        if node.scale or not node.data:
            return False
        with suppress(ElicitorError):
            pairs = [each.confidence for each in node.data]
            return any(min(a.cdf(high), b.sf(low)) < _LEAST_SUPPORTED for a, b in pairs)
        return True

    def _stalls(self, piece: Piece) -> bool:
        if piece.law == "skew-normal" or (
            piece.law in ("normal", "student-t") and piece.upper is None
        ):
            return False
        return piece.mass < _LEAST_KEPT or self._is_pressed(piece)

    def _weighted(self, target: str, stem: str, piece: Piece, start: float) -> None:
        """A simple prior on the truncated range, times the ratio of the true density to it."""
        self.comment(
            f"{piece.base.describe()} is written with the zeros trick, as OpenBUGS would stall."
        )
        (low, high), middle = piece.base.support, piece.start
        terms = _log_kernel(piece.family, target, middle)
        if math.isfinite(high):
            simple = Piece(1.0, Beta(1, 1)).then(Rescale(low, high - low))
        else:
            rate = significant(1 / (middle - low), 2)
            simple = Piece(1.0, Exponential(rate)).then(Rescale(low, 1))
            terms.append((rate, grouped(plus(target, -middle))))
        super().define_piece(target, stem, simple, start)
        self.log_likelihood(stem, linear_sum(0, terms, ALL_DIGITS))

    def _boosted(self, target: str, stem: str, family: Prior) -> None:
        """A Gamma is one of the next shape up, times a uniform to the power of 1 over its shape."""
        self.comment("BUGS cannot draw with so small a shape, so this is built from larger ones.")

        def log_gamma(shape: float, rate: float) -> str:
            gamma, uniform = self.names.helper(stem, "gamma"), self.names.helper(stem, "uniform")
            self.define_piece(gamma, stem, Piece(1.0, Gamma(shape + 1, rate)))
            self.define_piece(uniform, stem, Piece(1.0, Beta(1, 1)))
            return f"log({gamma}) + log({uniform}) / {number(shape)}"

        if isinstance(family, Gamma):
            code = f"exp(max({log_gamma(family.shape, family.rate)}, -700))"
        else:
            first, second = (log_gamma(shape, 1) for shape in family.parameters.values())
            code = f"1 / (1 + exp(min({second} - ({first}), 700)))"
        self.lines.append(f"{target} <- {code}")

    def _cauchy(self, target: str, stem: str, piece: Piece) -> None:
        angle = self.names.helper(stem, "angle")
        self.background("With 1 degree of freedom, t is the tangent of a uniform angle.")
        self.define_piece(angle, stem, Piece(1.0, Uniform(*map(math.atan, piece.base.support))))
        tangent = forward_code(piece.steps, f"sin({angle}) / cos({angle})", self.maths)
        self.lines.append(f"{target} <- {tangent}")

    def text(self) -> str:
        if not self.whole:
            starts = r_list({name: self.inits[name] for name in self._unstarted})
            needed = [f"# {line}" for line in ("Give these initial values:", *starts)]
            return _readable(
                self.framed(self.lines, self.data_reminder(), needed * bool(self._unstarted))
            )
        lists = {"# Data": self.data, "# Initial values": self.inits}
        given = ([title, *r_list(values)] for title, values in lists.items() if values)
        return _readable(self.framed(self.model_block(), *given))

    def model_text(self, beside: Mapping[str, str]) -> str:
        return _readable(self.framed(self.pointer(beside), self.model_block()))

    def values_text(self, values: Mapping[str, Any]) -> str:
        return _readable("\n".join(r_list(values)) + "\n")


def _readable(text: str) -> str:
    if "E" in text and _LONG_EXPONENT.search(text):
        raise ElicitorError(
            "BUGS cannot read a number beyond 1e-99 or 1e99. "
            "Give the quantity in units that bring its values nearer to 1."
        )
    return text


def _is_spiked(family: Prior) -> bool:
    if isinstance(family, Beta):
        return min(family.alpha, family.beta) < _LEAST_SHAPE
    return isinstance(family, Gamma) and family.shape < _LEAST_SHAPE


def _cut_from_below(piece: Piece) -> Piece:
    """A Normal or t with only an upper limit, as minus its mirror image.

    OpenBUGS draws from the wrong side of such a limit if the mean, given any data, lies on it.
    """
    family = piece.family
    if piece.lower is not None or piece.upper is None or family.support[0] > -math.inf:
        return piece
    odd = ("mean", "location", "slant")
    mirrored = type(family)(**{k: -v if k in odd else v for k, v in family.parameters.items()})
    return Piece(piece.weight, mirrored, -piece.upper, None, (Rescale(0, -1), *piece.steps))


def _log_kernel(family: Prior, x: str, middle: float) -> list[tuple[float, str]]:
    """The weighted terms of a log density, less a constant that keeps it small near `middle`."""
    ratio, gap = f"log({x} / {number(middle)})", grouped(plus(x, -middle))

    def squared(centre: float, scale: float) -> str:
        return f"pow({grouped(plus(x, -centre))} / {number(scale)}, 2)"

    match family:
        case Beta():
            rest = f"log((1 - {x}) / {number(1 - middle)})"
            return [(family.alpha - 1, ratio), (family.beta - 1, rest)]
        case Gamma():
            return [(family.shape - 1, ratio), (-family.rate, gap)]
        case Exponential():
            return [(-family.rate, gap)]
        case Weibull():
            power = f"pow({x} / {number(family.scale)}, {number(family.shape)})"
            return [(family.shape - 1, ratio), (-1, power)]
        case StudentT():
            inner = f"1 + {squared(family.location, family.scale)} / {number(family.df)}"
            return [(-(family.df + 1) / 2, f"log({inner})")]
    return [(-0.5, squared(family.mean, family.sd))]

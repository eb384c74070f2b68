"""What BUGS, JAGS and NIMBLE share: one language, in three dialects."""

import math
import re
from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from elicitor.codegen.forms import Piece
from elicitor.codegen.layout import indented, wrapped
from elicitor.codegen.literals import r_list
from elicitor.codegen.mixing import Part, starting_part
from elicitor.codegen.model import ModelScript, base_start, unindexed
from elicitor.codegen.numbers import number
from elicitor.codegen.script import Law, Node
from elicitor.codegen.steps import Maths, forward_code, grouped, plus
from elicitor.distributions import LogNormal, Normal, Prior, SkewNormal, Weibull
from elicitor.distributions.families import Family
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.likelihoods.model import Statement
from elicitor.numerals import significant

#: BUGS reads exponents of two digits at most.
_LEAST_WEIGHT = 1e-99
_FAR_FROM_UNIT = 1e4
#: Above any one term of a log likelihood, so that the zeros trick's Poisson mean is positive.
_CEILING = 10000

#: With a third argument of 1, it does not matter that JAGS takes a rate and NIMBLE a scale.
QUANTILES = {
    "normal": "{mean} + {sd} * probit({p})",
    "beta": "qbeta({p}, {alpha}, {beta})",
    "gamma": "qgamma({p}, {shape}, 1) / {rate}",
}

POSITIONAL_LAWS = {
    "beta": Law("dbeta({alpha}, {beta})"),
    "gamma": Law("dgamma({shape}, {rate})", "dgamma takes the shape and the rate, not the scale."),
    "exponential": Law("dexp({rate})", "dexp takes the rate, not the mean."),
    "normal": Law(
        "dnorm({mean}, {precision})", "dnorm takes the mean and the precision, 1/sd^2, not the sd."
    ),
    "lognormal": Law(
        "dlnorm({mu}, {precision})", "dlnorm takes the mean and the precision, 1/sd^2, of the log."
    ),
    "student-t": Law(
        "dt({location}, {precision}, {df})",
        "dt takes the location, 1/scale^2 and then the degrees of freedom.",
    ),
    "weibull": Law(
        "dweib({shape}, {rate})", "dweib takes the shape and scale^(-shape), not the scale."
    ),
    "uniform": Law("dunif({low}, {high})"),
    "skew-normal": Law(""),
}


class BugsFamily(ModelScript):
    maths = Maths(square="pow({x}, 2)", power="pow({x}, {y})")
    statements: ClassVar[Mapping[str, str]] = {
        "binomial": "dbin({chance}, {size})",
        "poisson": "dpois({mean})",
        "normal": "dnorm({mean}, {precision})",
        "student-t": "dt({mean}, {precision}, {df})",
        "gamma": "dgamma({shape}, {rate})",
    }

    @abstractmethod
    def truncate(self, density: str, lower: str, upper: str) -> str:
        """A blank end is open."""

    def every(self, array: str, length: int) -> str:
        return f"{array}[]"

    def argument(self, code: str, stem: str, index: str) -> str:
        """An expression as the argument of a distribution."""
        return code

    def can_index(self, piece: Piece) -> bool:
        """Whether the piece's parameters may be picked by a random index."""
        return piece.law not in ("skew-normal", "uniform")

    def values(self, piece: Piece) -> dict[str, str]:
        values, given = super().values(piece), piece.family.parameters
        code = self.laws[piece.law].code
        if "{precision}" in code:
            scale = given.get("sd") or given.get("sigma") or given["scale"]
            # A precision that rounds to 0 is refused, like one that overflows.
            values["precision"] = number(1 / scale / scale or math.inf, 7)
        if isinstance(piece.family, Weibull) and "{rate}" in code:
            values["rate"] = number(piece.family.scale**-piece.family.shape, 7)
        return values

    def kind(self, piece: Piece) -> Hashable:
        return (piece.law, piece.lower, piece.upper, piece.steps) if self.can_index(piece) else None

    def define(self, node: Node) -> None:
        pieces = [_within_range(piece) for piece in node.pieces]
        if node.data:
            pieces = _near_unit_scale(pieces)
        node = replace(node, pieces=pieces, elicited_pieces=node.elicited_pieces or node.pieces)
        self.explain(node.pieces)
        if len(parts := self.parts_of(node)) == 1:
            self._define_part(node.name, node.name, parts[0])
        else:
            self._choose(node, parts)
        self.finish(node)

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        self.explain([Piece(1.0, Normal(0, 1))])
        piece = node.pieces[0]
        spread = {"mean": self.values(piece)["location"]}
        spread["precision"] = f"{number(prior.n, 7)} * {precision}"
        self._state(Statement(node.name, "normal", spread))
        self.inits[node.name] = piece.start
        self.finish(node)

    def define_piece(
        self, target: str, stem: str, piece: Piece, start: float | None = None
    ) -> None:
        """Give `target` the piece's distribution. Supporting nodes are named after `stem`."""
        if piece.atom is not None:
            self.lines.append(f"{target} <- {number(piece.atom)}")
            return
        base = self.names.helper(stem, "base") if piece.steps else target
        self.define_base(base, stem, piece, base_start(piece, start))
        if piece.steps:
            self.lines.append(f"{target} <- {forward_code(piece.steps, base, self.maths)}")

    def define_base(self, target: str, stem: str, piece: Piece, start: float) -> None:
        """As `define_piece`, without the steps."""
        if isinstance(piece.family, SkewNormal):
            self._skew_normal(target, stem, piece, piece.family)
        else:
            self._draw(target, self.spelled(piece), piece)
        self._start(target, start)

    def _draw(self, target: str, density: str, piece: Piece) -> None:
        if piece.truncated:
            density = self.truncate(density, *piece.limits_code)
        self.lines.append(f"{target} ~ {density}")

    def _start(self, target: str, value: float) -> None:
        name, _, index = target.rstrip("]").partition("[")
        if index:
            self.inits[name][int(index) - 1] = value
        else:
            self.inits[name] = value

    def _skew_normal(self, target: str, stem: str, piece: Piece, family: SkewNormal) -> None:
        if piece.truncated:
            self._tilted_normal(target, stem, piece, family)
            return
        half = self.names.helper(stem, "half")
        self.define_piece(half, stem, Piece(1.0, Normal(0, 1), 0.0))
        spread = family.scale / math.hypot(1, family.slant)
        mean = plus(f"{number(spread * family.slant, 7)} * {half}", family.location)
        arguments = {"mean": mean, "precision": number(1 / spread / spread, 7)}
        self._state(Statement(target, "normal", arguments), stem)

    def _tilted_normal(self, target: str, stem: str, piece: Piece, family: SkewNormal) -> None:
        """The mean of a truncated Normal cannot move without changing its constant."""
        kept, tried = self.names.helper(stem, "kept"), self.names.helper(stem, "tried")
        self.background("Under truncation, the skew comes from an invented observation of 1 in 1.")
        normal = Piece(1.0, Normal(family.location, family.scale))
        self._draw(target, self.spelled(normal), piece)
        slope = number(family.slant / family.scale, 7)
        chance = f"phi({slope} * ({plus(target, -family.location)}))"
        self._state(Statement(kept, "binomial", {"chance": chance, "size": tried}))
        self.data |= {kept: 1, tried: 1}
        self.observed.add(kept)

    def _define_part(self, target: str, stem: str, part: Part) -> None:
        """Where there are several pieces, a random index picks their parameters."""
        first = part.first
        if len(part.pieces) == 1:
            self.define_piece(target, stem, first, part.start)
            return
        code, weights = self.laws[first.law].code, self.names.helper(stem, "weight")
        arrays = {key: self.names.helper(stem, key) for key in re.findall(r"{(\w+)}", code)}
        for index, piece in enumerate(part.pieces, 1):
            values = self.values(piece)
            row = (f"{array}[{index}] <- {values[key]}" for key, array in arrays.items())
            share = f"{weights}[{index}] <- {_weight(piece.weight / part.weight)}"
            self.lines.append("; ".join([share, *row]))
        chosen = self._categorical(stem, weights, len(part.pieces), part.pieces.index(first))
        base = self.names.helper(stem, "base") if first.steps else target
        self._draw(base, code.format_map({k: f"{a}[{chosen}]" for k, a in arrays.items()}), first)
        self._start(base, base_start(first, part.start))
        if first.steps:
            self.lines.append(f"{target} <- {forward_code(first.steps, base, self.maths)}")

    def _choose(self, node: Node, parts: Sequence[Part]) -> None:
        name, places = node.name, range(1, len(parts) + 1)
        weights, array = self.names.helper(name, "weight"), self.names.helper(name, "part")
        values = [f"{array}[{index}]" for index in places]
        self.inits[array] = [None] * len(parts)
        for index, part, value in zip(places, parts, values, strict=True):
            self.lines.append(f"{weights}[{index}] <- {_weight(part.weight)}")
            self._define_part(value, f"{name} {index}", part)
        if all(value is None for value in self.inits[array]):
            del self.inits[array]
        chosen = self._categorical(name, weights, len(parts), starting_part(parts))
        self.lines.append(f"{name} <- {array}[{chosen}]")
        if not self.whole:
            self.comment(f"Under very sharp data, check that {chosen} still changes.")
        unchosen = [f"(1 - equals({chosen}, {index}))" for index in places]
        self.add_pseudo_priors(node, parts, values, unchosen)

    def _categorical(self, stem: str, weights: str, count: int, start: int) -> str:
        chosen = self.names.helper(stem, "component")
        self.lines.append(f"{chosen} ~ dcat({self.every(weights, count)})")
        self.inits[chosen] = start + 1
        return chosen

    def write_stochastic(self, statement: Statement) -> None:
        self._state(statement, unindexed(statement.subject), self.index)

    write_observed = write_stochastic

    def write_deterministic(
        self, node: str, code: str, notes: Sequence[str], monitor: bool
    ) -> None:
        self.comment(*notes)
        self.lines += wrapped(f"{node} <- ", code)

    def log_likelihood(self, title: str, code: str) -> None:
        """The zeros trick: a Poisson count of 0 has the log likelihood of minus its mean."""
        zero = self.names.helper(title, "zero")
        self.supply(zero, 0 if self.size is None else [0] * self.length)
        cost = self.intermediate(f"{title} cost", f"{_CEILING} - {grouped(code, '+-')}")
        self.observe(zero + self.index, "poisson", mean=cost)

    def dirichlet(self, name: str, alpha: Sequence[str], labels: Sequence[str]) -> None:
        weights, size = self.names.helper(name, "alpha"), len(alpha)
        for place, (value, label) in enumerate(zip(alpha, labels, strict=True), 1):
            self.comment(f"{name}[{place}] is “{label}”.")
            self.lines.append(f"{weights}[{place}] <- {value}")
        self.lines.append(f"{name}[1:{size}] ~ ddirch({weights}[1:{size}])")
        share = significant(1 / size, 6)
        self.inits[name] = [*[share] * (size - 1), significant(1 - share * (size - 1), 10)]

    def _state(self, statement: Statement, stem: str = "", index: str = "") -> None:
        code = self.statements[statement.law]
        arguments = {
            key: self.argument(value, f"{stem or statement.subject} {key}", index)
            for key, value in statement.arguments.items()
            if f"{{{key}}}" in code
        }
        self.lines.append(f"{statement.subject} ~ {code.format_map(arguments)}")

    def model_block(self) -> list[str]:
        return ["model {", *indented(self.lines), "}"]

    def data_reminder(self) -> list[str]:
        """What a snippet says of the data that it needs."""
        if not self.data:
            return []
        return ["# Add these to your data:", *(f"# {line}" for line in r_list(self.data))]


def _weight(value: float) -> str:
    return number(max(value, _LEAST_WEIGHT), 7)


def _near_unit_scale(pieces: list[Piece]) -> list[Piece]:
    """Samplers start with steps of 1, and take too long to adapt to a quantity in the millions."""
    heaviest = max(pieces, key=lambda piece: (piece.atom is None, piece.weight))
    if heaviest.atom is not None or not heaviest.family.proper:
        return pieces
    low, high = heaviest.base.ppf([0.25, 0.75]).tolist()
    if not high > low or 1 / _FAR_FROM_UNIT < high - low < _FAR_FROM_UNIT:
        return pieces
    # A vague Gamma's quartiles lie within 1e-100 of 0, and say nothing of the quantity's size.
    if 1e4 * (high - low) < heaviest.base.sd < math.inf:
        return pieces
    unit = 10.0 ** round(math.log10(high - low))

    def rescaled(piece: Piece) -> Piece:
        family = piece.family
        if isinstance(family, LogNormal):
            small: Prior | None = LogNormal(family.mu - math.log(unit), family.sigma)
        else:
            small = family.rescaled(0, 1 / unit) if isinstance(family, Family) else None
        return piece.standardised(small, 0, unit) if small and piece.atom is None else piece

    return [rescaled(piece) for piece in pieces]


def _within_range(piece: Piece) -> Piece:
    """A narrow Weibull's scale^(-shape) overflows, so it is drawn with scale 1 and rescaled."""
    family = piece.family
    if isinstance(family, Weibull) and abs(family.shape * math.log10(family.scale)) > 30:
        return piece.standardised(Weibull(family.shape, 1.0), 0.0, family.scale)
    return piece
